//! Small games in a `CollisionWorld`: owners, spaces, one-way platforms, lifts and projectiles.

use fastrand::Rng;
use graze2d::{
    Collider, CollisionLayers, CollisionWorld, MoveOptions, Projectile, Response, Slide, Vec2,
};

const STEP: f32 = 1.0 / 60.0;

fn block(left: f32, bottom: f32, right: f32, top: f32) -> Collider {
    Collider::from_corners(Vec2::new(left, bottom), Vec2::new(right, top))
}

/// A box of 16 that falls.
#[derive(Default)]
struct Hero {
    position: Vec2,
    velocity: Vec2,
    last: Slide,
}

impl Hero {
    fn walk(&mut self, world: &CollisionWorld, options: MoveOptions) {
        self.velocity.y -= 900.0 * STEP;
        let shape = Collider::rectangle(16.0, 16.0).at(self.position).unwrap();
        self.last =
            world.ride_and_slide(&self.last, &shape, self.velocity * STEP, &options, |_| true);
        self.position += self.last.offset;
        self.velocity = self.last.clip_velocity(self.velocity);
    }

    fn floor(&self) -> Option<u32> {
        self.last.floor.map(|(id, _)| id)
    }
}

#[test]
fn colliders_of_one_owner_or_of_two_spaces_do_not_collide() {
    let mut world = CollisionWorld::default();
    (1..=3).for_each(|id| world.insert(id, &Collider::circle(1.0), Vec2::ZERO));
    assert!(world.set_owner(2, 1) && !world.set_owner(9, 1) && !world.set_space(9, 1));
    assert_eq!([2, 3, 9].map(|id| world.owner(id)), [Some(1), Some(3), None]);
    world.step();
    assert!(world.contacts().map(|(ids, _)| ids).eq([[1, 3], [2, 3]]));

    world.set_space(1, 8);
    assert!(world.at_point(Vec2::ZERO, |_| true).eq([1, 2, 3]), "an edit waits for the step");
    world.step();
    assert!(world.ended().eq([[1, 3]]) && world.space(8).at_point(Vec2::ZERO, |_| true).eq([1]));

    // A new collider in the same slot inherits nothing.
    world.remove(1);
    world.step();
    world.insert(4, &Collider::circle(1.0), Vec2::ZERO);
    world.step();
    assert!(world.started().map(|pair| pair.ids).eq([[2, 4], [3, 4]]));
}

#[test]
fn a_hero_jumps_up_through_a_plank_stands_on_it_and_drops() {
    let (ground, plank) = (1, 2);
    let mut world = CollisionWorld::default();
    world.insert(ground, &block(-99.0, -10.0, 99.0, 0.0), Vec2::ZERO);
    world.insert(plank, &block(-30.0, 36.0, 30.0, 40.0), Vec2::ZERO);
    world.set_one_way(plank, Some(Vec2::Y));
    world.step();
    let mut hero = Hero { position: Vec2::Y * 8.1, velocity: Vec2::Y * 350.0, ..Hero::default() };
    let options = MoveOptions::platformer();
    (0..90).for_each(|_| hero.walk(&world, options));
    assert_eq!((hero.floor(), hero.position.y.round()), (Some(plank), 48.0));

    hero.walk(&world, options.with_drop_through(true));
    (0..90).for_each(|_| hero.walk(&world, options));
    assert_eq!((hero.floor(), hero.position.y.round()), (Some(ground), 8.0));

    world.set_one_way(plank, None);
    world.step();
    hero.velocity.y = 350.0;
    (0..90).for_each(|_| hero.walk(&world, options));
    assert_eq!(hero.floor(), Some(ground));
}

#[test]
fn a_hero_rides_a_lift_but_not_its_teleport() {
    let mut world = CollisionWorld::default();
    world.insert(1, &block(-99.0, -10.0, 99.0, 0.0), Vec2::ZERO);
    world.step();
    let mut hero = Hero { position: Vec2::Y * 8.03, ..Hero::default() };
    hero.walk(&world, MoveOptions::platformer());
    let mut lift = Vec2::ZERO;
    for step in 0..240 {
        let travel = Vec2::new(2.0, if step < 120 { 3.0 } else { -5.0 });
        lift += travel;
        world.set_pose(1, lift);
        world.step();
        hero.walk(&world, MoveOptions::platformer());
        assert!(
            (hero.position - lift).abs_diff_eq(Vec2::Y * 8.0, 0.1),
            "{} at {step}",
            hero.position - lift
        );
        assert!(step == 0 || hero.last.floor_travel.abs_diff_eq(travel, 1e-3));
    }
    world.teleport(1, lift + Vec2::X * 20.0);
    world.step();
    hero.walk(&world, MoveOptions::platformer());
    assert!((hero.position - lift).abs_diff_eq(Vec2::Y * 8.0, 0.1));
}

#[test]
fn balls_keep_their_speed_and_never_leave_a_room() {
    let (mut world, mut rng) = (CollisionWorld::default(), Rng::with_seed(1));
    let corners = [[-99.0, -99.0], [99.0, -99.0], [99.0, 99.0], [-99.0, 99.0], [-99.0, -99.0]];
    world.insert(0, &Collider::polyline(corners.map(Vec2::from)).unwrap(), Vec2::ZERO);
    let speed = |id: u32| 100.0 * id as f32 * id as f32;
    for id in 1..30 {
        let way = Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5);
        world.insert(id, &Collider::circle(2.0), way * 150.0);
        world.set_layers(id, CollisionLayers::new(2, 1));
        world.set_projectile(id, Some(Projectile::new(way.normalize() * speed(id)).with_bounce(1)));
    }
    let mut impacts = 0;
    for _ in 0..300 {
        assert_eq!(world.step_by(STEP).contacts, 0);
        assert!(world.impacts().is_sorted_by_key(|impact| impact.fraction));
        impacts += world.impacts().count();
    }
    for id in 1..30 {
        assert!(world.pose(id).unwrap().translation.abs().max_element() <= 97.0);
        assert!((world.projectile(id).unwrap().velocity().length() / speed(id) - 1.0).abs() < 1e-3);
    }
    assert!(impacts > 10_000, "{impacts}");
}

#[test]
fn an_arrow_leaves_its_archer_pierces_once_and_sticks_in_a_wall_of_its_own_space() {
    let (archer, bow, enemy, ghost, wall, arrow) = (1, 2, 3, 4, 5, 6);
    let mut world = CollisionWorld::default();
    for (id, x) in [(archer, 0.0), (bow, 12.0), (enemy, 50.0), (ghost, 80.0), (wall, 110.0)] {
        world.insert(id, &Collider::rectangle(20.0, 20.0), Vec2::X * x);
    }
    world.set_owner(bow, archer);
    world.set_layers(enemy, CollisionLayers::on(2));
    world.set_space(ghost, 1);
    world.insert(arrow, &Collider::circle(0.0), Vec2::ZERO);
    world.set_projectile(
        arrow,
        Some(Projectile::new(Vec2::X * 300.0).with_pierce(2).with_shooter(bow)),
    );
    world.step();
    assert_eq!(world.pose(arrow).unwrap().translation, Vec2::ZERO);

    let mut met = Vec::new();
    for _ in 0..60 {
        world.step_by(STEP);
        met.extend(world.impacts().map(|hit| (hit.other, hit.response, hit.point.x.round())));
    }
    assert_eq!(met, [(enemy, Response::Pierce, 40.0), (wall, Response::Stop, 100.0)]);
    assert_eq!(world.projectile(arrow).unwrap().velocity(), Vec2::ZERO);
}

#[test]
fn a_projectile_with_bad_numbers_spoils_nothing() {
    let mut world = CollisionWorld::default();
    world.insert(1, &Collider::circle(-1.0), Vec2::ZERO);
    world.insert(2, &Collider::circle(1.0), Vec2::ZERO);
    world.set_projectile(1, Some(Projectile::new(Vec2::X)));
    world.set_projectile(2, Some(Projectile::new(Vec2::new(f32::NAN, 3.0))));
    assert!(
        !world.set_projectile(3, Some(Projectile::new(Vec2::X))) && world.projectile(3).is_none()
    );
    world.step_by(1.0);
    assert_eq!(world.new_faults().count(), 1);
    for seconds in [f32::NAN, f32::INFINITY, -1.0] {
        world.step_by(seconds);
    }
    assert_eq!([1, 2].map(|id| world.pose(id).unwrap().translation), [Vec2::X, Vec2::Y * 3.0]);
}
