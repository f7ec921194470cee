//! Spaces in the inspector.

use bevy::prelude::*;
use bevy_egui::egui::{Modifiers, accesskit::Role};
use bevy_graze2d::prelude::*;

use super::Rig;

#[test]
fn a_collider_can_be_moved_to_a_space_and_that_shown_alone() {
    let mut rig = Rig::new();
    let (ball, wall) = (rig.ball, rig.wall);
    let [on_ball, on_wall] = [ball, wall].map(|it| rig.get::<Transform>(it).translation.xy());
    rig.select(ball);
    rig.click("Own space");
    rig.enter(Role::SpinButton, "Space", "2");
    assert_eq!(rig.get::<CollisionSpace>(ball), CollisionSpace(2));

    rig.click("View");
    rig.click("Only one space");
    rig.enter(Role::SpinButton, "Space", "2");
    assert_eq!(*rig.world().resource::<DebugSpace>(), DebugSpace(Some(2)));
    rig.click("Find");
    assert!(rig.shows("1 found") && rig.shows("ball"));
    rig.drag(Modifiers::NONE, &[on_wall]);
    assert_ne!(rig.inspector().selected, Some(wall));
    rig.drag(Modifiers::NONE, &[on_ball]);
    assert_eq!(rig.inspector().selected, Some(ball));

    rig.click("Undo");
    assert_eq!(rig.get::<CollisionSpace>(ball), CollisionSpace(0));
}
