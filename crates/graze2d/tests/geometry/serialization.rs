//! What is serialized comes back whole, and what is written by hand is checked.

use std::fmt::Debug;

use graze2d::{BroadPhase, Collider, CollisionConfig, CollisionLayers, Pose, Touching, Vec2};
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
    ] {
        let message = ron::from_str::<Collider>(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let negative: Collider = ron::from_str("(shape: Circle(radius: -1))").unwrap();
    assert!(negative.at(Pose::IDENTITY).is_err());
}
