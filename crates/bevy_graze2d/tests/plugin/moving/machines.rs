//! Random rooms full of pistons, paddles and movers, checked with the plain distances between shapes.

use bevy::prelude::*;
use bevy_graze2d::{PlacedCollider, prelude::*};
use fastrand::Rng;

use super::walks::{clutter, point};
use crate::play::*;

/// The half side of the room, in sizes of a body.
const ROOM: f32 = 7.0;

const STEPS: usize = 150;

struct Room {
    play: Play,
    size: f32,
    center: Vec2,
    walls: Vec<Entity>,
    /// Each with the velocity that it goes to and fro with, and its spin.
    machines: Vec<(Entity, Vec2, f32)>,
    movers: Vec<Entity>,
}

#[derive(Default)]
struct Tally {
    crushed: usize,
    pushed: usize,
    met: usize,
}

impl Room {
    /// Everything has a key, and is spawned from the first or from the last.
    fn new(seed: u64, size: f32, center: Vec2, is_reversed: bool) -> Self {
        let (rng, mut play) = (&mut Rng::with_seed(seed), Play::at_rate(RATES[seed as usize % 3]));
        let mut ids: Vec<Entity> = (0..22)
            .map(|key| play.add(CollisionKey(if is_reversed { 21 - key } else { key })))
            .collect();
        is_reversed.then(|| ids.reverse());
        let place = |at: Vec2, angle: f32| {
            Transform::from_translation((center + at * size).extend(0.0))
                .with_rotation(Quat::from_rotation_z(angle))
                .with_scale(Vec3::splat(size))
        };
        let corners = [vec2(-ROOM, -ROOM), vec2(ROOM, -ROOM), vec2(ROOM, ROOM), vec2(-ROOM, ROOM)];
        let mut solids =
            vec![(Collider::closed_polyline(corners).unwrap(), place(Vec2::ZERO, 0.0))];
        solids.extend((1..10).map(|_| {
            (clutter(rng), place(point(rng, ROOM), [0.0, 7.0 * rng.f32()][rng.usize(..2)]))
        }));
        let machine = |&entity: &Entity| {
            let (speed, spin) =
                (size * [3.0, 10.0, 25.0][rng.usize(..3)], [0.0, 0.0, 1.0, -4.0][rng.usize(..4)]);
            (entity, [point(rng, speed), Vec2::Y * speed, Vec2::X * speed][rng.usize(..3)], spin)
        };
        let machines = ids[5..10].iter().map(machine).collect();

        let bodies = [
            Collider::circle(0.5),
            Collider::rectangle(1.0, 0.8),
            Collider::capsule(0.4, 0.6),
            Collider::regular_polygon(0.6, 5),
        ];
        let kinds = [
            MoveOptions::default(),
            MoveOptions::platformer(),
            MoveOptions::platformer().with_step_height(0.3 * size).with_corner_nudge(0.1 * size),
        ];
        let options = kinds[rng.usize(..3)];
        for &mover in &ids[10..] {
            let body = bodies[rng.usize(..4)].clone();
            let is_free = |at: &Transform| {
                let own = body.at(at).unwrap();
                solids.iter().all(|(other, at)| {
                    own.separation(&other.at(at).unwrap()).distance > 0.01 * size
                })
            };
            let start =
                std::iter::repeat_with(|| place(point(rng, ROOM), 0.0)).find(is_free).unwrap();
            solids.push((body, start));
            play.set(mover, actor(options, Steer::Fly(Vec2::ZERO)));
            rng.bool().then(|| play.set(mover, Pushable));
        }
        ids.iter().zip(solids).for_each(|(&entity, solid)| play.set(entity, solid));
        play.tick();
        Self { play, size, center, walls: ids[..5].to_vec(), machines, movers: ids[10..].to_vec() }
    }

    fn shape(&self, entity: Entity) -> PlacedCollider {
        self.play
            .get::<Collider>(entity)
            .unwrap()
            .at(self.play.get::<Transform>(entity).unwrap())
            .unwrap()
    }

    fn places(&self) -> Vec<Vec2> {
        self.movers.iter().map(|&mover| self.play.place(mover)).collect()
    }

    fn steer(&mut self, rng: &mut Rng, step: usize) {
        for &(machine, velocity, spin) in &self.machines {
            let way = if (step + 10) % 40 < 20 { 1.0 } else { -1.0 };
            self.play.set(machine, Drive(velocity * way, spin));
        }
        for &mover in self.movers.iter().filter(|_| step.is_multiple_of(15)) {
            let speed = self.size * [0.0, 4.0, 10.0, 10.0, 900.0][rng.usize(..5)];
            self.play.set(mover, Steer::Fly(point(rng, speed) - Vec2::Y * 6.0 * self.size));
        }
    }

    fn check(&self, before: &[Vec2], case: &str, tally: &mut Tally) {
        let (play, size, after) = (&self.play, self.size, self.places());
        let rounding = 1e-4 * size + 4.0 * f32::EPSILON * self.center.length();
        for (index, &mover) in self.movers.iter().enumerate() {
            let (own, moved, way) =
                (self.shape(mover), play.moved(mover), after[index] - before[index]);
            let gap = |other: Entity| own.separation(&self.shape(other)).distance;
            let case = || format!("{case}, mover {index} from {}: {moved:?}", before[index]);
            assert!(
                (after[index] - self.center).abs().max_element() < ROOM * size,
                "out of the room: {}",
                case()
            );
            for &wall in &self.walls {
                assert!(gap(wall) >= -rounding, "{} in a wall: {}", gap(wall), case());
                // A short move leaves its centre no way round anything.
                let is_through =
                    self.shape(wall).cast_ray(before[index], way, way.length()).is_some();
                assert!(way.length() > 0.7 * size || !is_through, "through a wall: {}", case());
            }
            for &other in &self.movers[..index] {
                assert!(gap(other) >= -rounding, "{} in another mover: {}", gap(other), case());
            }
            for &(machine, ..) in &self.machines {
                assert!(
                    gap(machine) >= -0.005 * size || moved.is_crushed,
                    "{} in a machine: {}",
                    gap(machine),
                    case()
                );
            }
            tally.crushed += usize::from(moved.is_crushed);
            tally.pushed += usize::from(
                moved.hits().any(|hit| self.machines.iter().any(|it| it.0 == hit.entity)),
            );
            tally.met += usize::from(moved.hits().any(|hit| self.movers.contains(&hit.entity)));
        }
    }
}

fn worlds() -> impl Iterator<Item = (u64, (f32, Vec2))> {
    let worlds =
        [(16.0, Vec2::ZERO), (1.0, Vec2::ZERO), (0.01, Vec2::ZERO), (16.0, vec2(2e4, -1e4))];
    (0..).zip(worlds.into_iter().cycle())
}

#[test]
fn no_mover_is_ever_in_a_wall_or_in_another_or_in_a_machine_without_being_crushed() {
    let mut tally = Tally::default();
    for (seed, (size, center)) in worlds().take(24) {
        let (mut room, rng) = (Room::new(seed, size, center, false), &mut Rng::with_seed(seed));
        for step in 0..STEPS {
            let before = room.places();
            room.steer(rng, step);
            room.play.tick();
            room.check(&before, &format!("seed {seed}, step {step}"), &mut tally);
        }
    }
    let Tally { crushed, pushed, met } = tally;
    assert!(crushed > 500 && pushed > 3000 && met > 10_000, "{crushed} {pushed} {met}");
}

#[test]
fn with_keys_the_order_of_spawning_changes_no_bit() {
    for (seed, (size, center)) in worlds().take(6) {
        let [forwards, backwards] = [false, true].map(|is_reversed| {
            let (mut room, rng) =
                (Room::new(seed, size, center, is_reversed), &mut Rng::with_seed(seed));
            for step in 0..STEPS {
                room.steer(rng, step);
                room.play.tick();
            }
            room.places()
        });
        assert_eq!(forwards, backwards, "seed {seed}");
    }
}
