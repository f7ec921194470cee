//! The inspector outlasts what a game does, and looking changes nothing.

use bevy::prelude::*;
use bevy_camera::{Camera, RenderTarget};
use bevy_egui::{
    PrimaryEguiContext,
    egui::{Key, accesskit::Role},
};
use bevy_graze2d::prelude::*;
use egui_kittest::kittest::Queryable;

use super::Rig;
use bevy_graze::inspector::{History, keep_a_context};

#[test]
fn it_moves_to_the_next_camera_that_draws_to_a_window() {
    let mut world = World::new();
    let minimap = (Camera { order: 9, ..default() }, RenderTarget::None { size: UVec2::ONE });
    let minimap = world.spawn(minimap).id();
    for _ in 0..2 {
        let camera = world.spawn(Camera::default()).id();
        world.run_system_cached(keep_a_context).unwrap();
        assert!(world.entity(camera).contains::<PrimaryEguiContext>());
        world.despawn(camera);
    }
    assert!(!world.entity(minimap).contains::<PrimaryEguiContext>());
}

#[test]
fn its_plots_go_on_after_an_earlier_state_is_put_back() {
    let mut rig = Rig::new();
    rig.world().init_resource::<CollisionState>();
    let saved = rig.world().resource::<CollisionState>().clone();
    rig.harness.run_steps(9);
    rig.world().insert_resource(saved.clone());
    rig.harness.run_steps(2);
    assert_eq!(
        rig.world().resource::<History<crate::Types>>().steps.back().unwrap().step,
        saved.step() + 2
    );
}

#[test]
fn passing_through_a_field_or_a_tab_changes_no_value() {
    let mut rig = Rig::new();
    let (ball, tiny) = (rig.ball, Collider::circle(0.000_012_345));
    rig.world().entity_mut(ball).insert(tiny.clone());
    rig.world().resource_mut::<CollisionDebug>().normal_scale = 100.0;
    rig.inspector().selected = Some(ball);
    rig.harness.run_steps(3);
    rig.harness.get_by_role_and_label(Role::SpinButton, "Radius").focus();
    rig.harness.run_steps(2);
    rig.harness.key_press(Key::Tab);
    rig.click("View");
    assert_eq!(rig.get::<Collider>(ball), tiny);
    assert_eq!(rig.world().resource::<CollisionDebug>().normal_scale, 100.0);
}
