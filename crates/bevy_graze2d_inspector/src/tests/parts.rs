//! Shapes of several parts in the inspector.

use bevy::prelude::*;
use bevy_egui::egui::Modifiers;
use bevy_graze2d::prelude::*;

use super::Rig;

fn rig_with(collider: Collider) -> Rig {
    let mut rig = Rig::new();
    let wall = rig.wall;
    rig.world().entity_mut(wall).insert(collider);
    rig.select(wall);
    rig
}

#[test]
fn a_polygon_keeps_a_vertex_that_is_dragged_inwards_and_gains_one_in_a_hole() {
    let [a, b, c, d] =
        [vec2(-200.0, -100.0), vec2(0.0, -100.0), vec2(0.0, 100.0), vec2(-200.0, 100.0)];
    let hole = [vec2(-60.0, -80.0), vec2(-20.0, -80.0), vec2(-20.0, -40.0)];
    let mut rig = rig_with(Collider::polygon_with_holes([a, b, c, d], [hole]).unwrap());
    rig.drag(Modifiers::NONE, &[d, vec2(-60.0, 0.0)]);
    rig.drag(Modifiers::NONE, &[vec2(-40.0, -80.0), vec2(-40.0, -90.0)]);
    let hole = [hole[0], vec2(-40.0, -90.0), hole[1], hole[2]];
    assert_eq!(
        Ok(rig.get(rig.wall)),
        Collider::polygon_with_holes([a, b, c, vec2(-60.0, 0.0)], [hole])
    );
}

#[test]
fn a_loop_stays_closed_and_a_compounds_part_moves_alone() {
    let fence =
        |first| Collider::closed_polyline([first, vec2(0.0, -100.0), vec2(0.0, 100.0)]).unwrap();
    let mut rig = rig_with(fence(vec2(-100.0, 0.0)));
    rig.drag(Modifiers::NONE, &[vec2(-100.0, 0.0), vec2(-150.0, 10.0)]);
    assert_eq!(rig.get::<Collider>(rig.wall), fence(vec2(-150.0, 10.0)));

    let balls =
        |x| Collider::compound([x, 0.0].map(|x| (Collider::circle(20.0), vec2(x, 0.0)))).unwrap();
    let mut rig = rig_with(balls(-100.0));
    rig.drag(Modifiers::NONE, &[vec2(-100.0, 0.0), vec2(-50.0, 0.0)]);
    assert_eq!(rig.get::<Collider>(rig.wall), balls(-50.0));
}

#[test]
fn cells_are_painted_along_a_drag_and_the_pair_names_them() {
    let grid = TileGrid::new(UVec2::new(4, 2), Vec2::splat(50.0)).unwrap();
    let mut rig = rig_with(Collider::grid(grid).offset(vec2(-100.0, -80.0)));
    rig.click("Edit");
    rig.click("Paint");
    rig.click("Solid");
    assert_eq!(rig.contacts(), 0);
    rig.drag(Modifiers::NONE, &[vec2(-25.0, -55.0), vec2(75.0, -55.0)]);
    let level = rig.get::<Collider>(rig.wall);
    let row = [0, 1, 2, 3].map(|x| level.as_grid().unwrap().get(UVec2::new(x, 0)));
    assert_eq!(row, [Tile::EMPTY, Tile::SOLID, Tile::SOLID, Tile::SOLID]);

    let ball = rig.ball;
    rig.inspector().compared = Some(ball);
    rig.click("Pair");
    assert!(
        rig.shows("10 deep along (0, 1), at cell (3, 0) of wall")
            && rig.shows("Surfaces that touch")
    );
}
