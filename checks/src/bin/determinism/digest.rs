//! Feeds every bit of every result, in the order given, to one hash.

use std::fmt;

use bevy_ecs::{prelude::*, schedule::ScheduleConfigs, system::ScheduleSystem};
use bevy_graze2d::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_transform::components::Transform;

use crate::stage::{Dice, at, turn};

/// The hash, and how much went into it, which shows that a scene is no empty test.
#[derive(Resource, Default)]
pub(crate) struct Digest {
    hash: u64,
    contacts: u64,
    events: u64,
    hits: u64,
    moves: u64,
    /// Where queries are made: a centre, and how far from it.
    pub(crate) area: (Vec2, f32),
}

impl Digest {
    fn word(&mut self, word: u64) {
        self.hash = (self.hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        numbers.into_iter().for_each(|number| self.word(number.to_bits().into()));
    }

    /// What has been despawned has no key any more.
    fn entities(&mut self, keys: &Keys, entities: impl IntoIterator<Item = Entity>) {
        for entity in entities {
            self.word(keys.get(entity).map_or(u64::MAX, |key| key.0));
        }
    }

    fn part(&mut self, part: Option<Part>) {
        self.word(match part {
            Some(Part::Index(index)) => index.into(),
            Some(Part::Cell(cell)) => u64::from(cell.y + 1) << 32 | u64::from(cell.x),
            _ => u64::MAX,
        });
    }

    fn contact(&mut self, contact: Contact) {
        self.numbers([contact.normal.x, contact.normal.y, contact.depth]);
        self.numbers(contact.points().iter().flat_map(Vec2::to_array));
        self.part(contact.part());
        self.part(contact.other_part());
    }

    fn hits(&mut self, keys: &Keys, hits: impl IntoIterator<Item = Hit>) {
        for hit in hits {
            self.entities(keys, [hit.entity, hit.owner]);
            self.numbers([hit.distance, hit.point.x, hit.point.y, hit.normal.x, hit.normal.y]);
            self.word(hit.started_inside.into());
            self.part(hit.part);
            self.hits += 1;
        }
        self.word(0);
    }

    fn moved(&mut self, keys: &Keys, moved: &Moved) {
        self.numbers(moved.position.to_array());
        self.numbers(moved.floor_velocity.to_array());
        self.word(moved.is_crushed.into());
        [moved.floor, moved.wall, moved.ceiling].into_iter().for_each(|hit| self.hits(keys, hit));
        self.hits(keys, moved.hits());
        self.moves += 1;
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { hash, contacts, events, hits, moves, .. } = self;
        write!(
            formatter,
            "{hash:016x}  {contacts} contacts, {events} events, {hits} hits, {moves} moves"
        )
    }
}

type Keys<'w, 's> = Query<'w, 's, &'static CollisionKey>;

pub(crate) fn systems() -> ScheduleConfigs<ScheduleSystem> {
    (pairs, impacts, queries, movers).chain()
}

fn pairs(mut digest: ResMut<Digest>, keys: Keys, collisions: Collisions) {
    for pair in collisions.iter() {
        digest.entities(&keys, [pair.entity, pair.other, pair.owner, pair.other_owner]);
        collisions.contacts(pair.entity, pair.other).for_each(|contact| digest.contact(contact));
        digest.contacts += 1;
    }
    for event in collisions.ended() {
        digest.entities(&keys, [event.entity, event.other]);
        digest.events += 1;
    }
    for event in collisions.started() {
        digest.entities(&keys, [event.entity, event.other]);
        digest.contact(event.contact);
        digest.numbers([event.fraction]);
        digest.events += 1;
    }
}

fn impacts(mut digest: ResMut<Digest>, keys: Keys, mut impacts: ResMut<Messages<Impact>>) {
    for hit in impacts.drain() {
        digest.entities(&keys, [hit.entity, hit.other]);
        digest.numbers([hit.point, hit.normal, hit.velocity].iter().flat_map(Vec2::to_array));
        digest.part(hit.part);
        digest.events += 1;
    }
}

fn queries(
    mut digest: ResMut<Digest>,
    keys: Keys,
    spatial: SpatialQuery,
    stats: Res<CollisionStats>,
) {
    let (mut dice, all) = (Dice(stats.step), &SpatialFilter::default());
    // How many queries there are chooses their index.
    for _ in 0..dice.below(3) {
        let origin = (digest.area.0 + dice.within(digest.area.1)).round();
        let (way, pose) = (dice.direction(), at(origin).with_rotation(turn(dice.within(1.0).x)));
        let shape = [Collider::capsule(3.0, 9.0), Collider::rectangle(12.0, 5.0)];
        let shape = &shape[dice.below(2) as usize];
        digest.hits(&keys, spatial.cast_ray(origin, way, f32::INFINITY, all));
        digest.hits(&keys, spatial.ray_hits(origin, way, 200.0, all));
        digest.hits(&keys, spatial.cast_shape(shape, pose, way, 200.0, all));
        digest.hits(&keys, spatial.shape_hits(shape, origin, way, 60.0, all));
        digest.hits(&keys, spatial.nearest(origin, 4, all));
        digest.entities(&keys, spatial.at_point(origin, all));
        digest.entities(&keys, spatial.in_box(Rect::from_corners(origin, origin + 40.0), all));
        for overlap in spatial.overlapping(shape, pose, all) {
            digest.entities(&keys, [overlap.entity]);
            digest.contact(overlap.contact);
        }
        let moved = spatial.move_and_slide(shape, pose, way * 50.0, &MoveOptions::default(), all);
        digest.moved(&keys, &moved);
    }
}

fn movers(
    mut digest: ResMut<Digest>,
    keys: Keys,
    bodies: Query<(&CollisionKey, &Transform, Option<&Mover>), Or<(With<Mover>, With<Crowd>)>>,
) {
    for (_, transform, mover) in bodies.iter().sort::<&CollisionKey>() {
        digest.numbers(transform.translation.to_array());
        if let Some(mover) = mover {
            digest.numbers(mover.velocity.to_array());
            digest.moved(&keys, mover.moved());
        }
    }
}
