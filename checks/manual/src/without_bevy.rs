//! Plays the game that has no engine.

use super::*;

#[test]
fn the_lift_takes_the_hero_to_the_coin_and_an_arrow_stops_at_the_wall() {
    let (mut world, mut hero) = (level(), Hero::default());
    shoot(&mut world, Vec2::new(0.0, 150.0));
    let mut impacts = Vec::new();
    for frame in 1..=100 {
        impacts.extend(tick(&mut world, &mut hero, 0.02 * frame as f32, 0.02));
        assert_eq!(world.pose(COIN).is_some(), frame < 74, "in frame {frame}");
    }
    assert!(world.pose(HERO).unwrap().translation.abs_diff_eq(Vec2::Y * 100.0, 0.1));
    assert_eq!(hero.last.floor.map(|(id, _)| id), Some(LIFT));
    assert_eq!(Vec::from_iter(impacts.iter().map(|at| at.round())), [Vec2::new(199.0, 150.0)]);
}
