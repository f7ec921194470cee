//! What is serialized comes back whole, and what is written by hand is checked.

use std::fmt::Debug;

use graze2d::{
    BroadPhase, Collider, CollisionConfig, CollisionLayers, Pose, TileGrid, Touching, UVec2, Vec2,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{random::pairs, v};

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&ron::from_str::<T>(&ron::to_string(value).unwrap()).unwrap(), value);
}

#[test]
fn values_survive_a_round_trip() {
    for (a, b) in pairs(12, 10.0, Vec2::ZERO).take(200) {
        round_trip(&(a.collider.clone(), a.pose, a.contact(&b)));
    }
    round_trip(&Collider::ellipse(1.0, 2.0));
    round_trip(&CollisionLayers::new(0b10, u32::MAX));
    let config = CollisionConfig::default().with_touching(Touching::Counted);
    round_trip(&config.with_broad_phase(BroadPhase::RTree));
}

#[test]
fn optional_fields_may_be_left_out() {
    assert_eq!(ron::from_str("(shape: Circle(radius: 2.0))"), Ok(Collider::circle(2.0)));
    assert_eq!(ron::from_str("(memberships: 4)"), Ok(CollisionLayers::new(4, u32::MAX)));
    assert_eq!(ron::from_str("()"), Ok(CollisionConfig::default()));
}

#[test]
fn a_hull_written_by_hand_is_built_as_any_other() {
    let read = ron::from_str::<Collider>("(shape: ConvexHull([(0, 0), (0, 2), (1, 1), (2, 0)]))");
    assert_eq!(read.ok(), Collider::convex_hull([v(2.0, 0.0), v(0.0, 2.0), Vec2::ZERO]).ok());
}

#[test]
fn bad_data_is_refused_with_its_cause() {
    for (text, cause) in [
        ("(shape: ConvexHull([]))", "needs at least 1"),
        ("(shape: ConvexHull([(NaN, 0)]))", "not finite"),
        ("(shape: Circle(radius: 1), ofset: (1, 1))", "ofset"),
        ("(shape: Polygon([[(0, 0), (1, 1), (2, 2)]]))", "no area"),
        ("(shape: Grid((cell_size: (1, 1), rows: [\"#\", \"#x\"])))", "row 2 of the grid has 'x'"),
        ("(shape: Grid((cell_size: (1, 1), rows: [])))", "0 by 0"),
    ] {
        let message = ron::from_str::<Collider>(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let negative: Collider = ron::from_str("(shape: Circle(radius: -1))").unwrap();
    assert!(negative.at(Pose::IDENTITY).is_err());
}

#[test]
fn shapes_of_several_parts_come_back_whole_and_can_be_written_by_hand() {
    let text = r##"(shape: Compound([
        (shape: Polygon([[(0, 0), (9, 0), (9, 9), (0, 9)], [(1, 1), (2, 1), (1, 2)]]), position: (0, -20), degrees: 90),
        (shape: MultiPolygon([[(40, 0), (49, 0), (40, 9)], [(50, 0), (50, 9), (59, 0)]])),
        (shape: Polyline([(0, 0), (1, 1), (2, 0)]), rounding: 0.5, axes: ((-1, 0), (0, 1))),
        (shape: Grid((cell_size: (2, 2), tiles: {'o': (shape: Circle(radius: 1))}, rows: ["o", "J# L"])), position: (10, 0)),
    ]))"##;
    let collider: Collider = ron::from_str(text).unwrap();
    round_trip(&collider);
    let placed = collider.at(Vec2::ZERO).unwrap();
    for point in
        [v(-8.0, -12.0), v(-1.0, 1.4), v(11.0, 3.0), v(11.8, 1.0), v(16.2, 1.0), v(51.0, 1.0)]
    {
        assert!(placed.contains_point(point), "{point}");
    }
    for point in [v(-1.2, -18.8), v(1.0, 1.0), v(10.1, 2.1), v(10.2, 1.0), v(15.0, 1.0)] {
        assert!(!placed.contains_point(point), "{point}");
    }
    round_trip(
        &placed
            .contact(&Collider::circle(1.0).at(v(13.0, 2.5)).unwrap(), Touching::Ignored)
            .unwrap(),
    );
}

#[test]
fn a_grid_with_more_kinds_of_tile_than_letters_comes_back_whole() {
    let mut grid = TileGrid::new(UVec2::new(300, 1), Vec2::splat(1000.0)).unwrap();
    for x in 0..300 {
        let tile = grid.add_tile(Collider::rectangle(1.0 + x as f32, 1.0)).unwrap();
        grid.set(UVec2::new(x, 0), tile).unwrap();
    }
    round_trip(&Collider::grid(grid));
}
