//! Movers in the inspector.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::Role;
use bevy_graze2d::prelude::*;
use egui_kittest::kittest::{NodeT, Queryable};

use super::{Layer, Rig};

#[test]
fn a_mover_that_nothing_blocks_is_pointed_out_and_then_shows_its_footing() {
    let mut rig = Rig::new();
    let ball = rig.ball;
    let mover = Mover::default().with_options(MoveOptions::platformer());
    rig.world().entity_mut(ball).insert((mover, Transform::from_xyz(0.0, 150.0, 0.0)));
    rig.world().spawn((Name::new("ghost"), Mover::new(Layer::Wall)));
    rig.click("Find");
    rig.harness.run_steps(5);
    assert!(rig.shows("2 with a Mover that nothing blocks"));
    assert!(rig.shows(
        "ghost: nothing blocks its Mover, since neither it nor a descendant has a Collider"
    ));

    rig.click("ball: nothing blocks its Mover, since blocked_by names no layer");
    rig.click("Edit");
    assert!(rig.shows("A mistake: nothing blocks its Mover"));
    rig.harness
        .get_all_by_label("Wall")
        .find(|it| it.accesskit_node().role() != Role::Label)
        .unwrap()
        .click();
    rig.harness.run_steps(3);
    assert!(rig.get::<Mover>(ball).blocked_by == 1 && !rig.shows("A mistake"));

    rig.world().get_mut::<Mover>(ball).unwrap().velocity.y = -9000.0;
    rig.harness.step();
    assert!(rig.shows("wall, normal (0, 1)") && rig.shows("by wall"));
}
