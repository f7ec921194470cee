//! Random edits to a world, against a model that remembers nothing and compares all with all.

use std::collections::BTreeSet;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_graze2d::{PlacedCollider, prelude::*};
use fastrand::Rng;

use crate::game::{Game, Heard};

#[derive(Component)]
struct Tag;

/// A game's own way of disabling. Stored like this, it keeps Bevy from handing out columns.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Dormant;

/// Every number is a small multiple of a power of two, so the model's matrices, which come from
/// glam, hold exactly what the plugin's do.
fn transform(rng: &mut Rng, side: i32) -> Transform {
    let [x, y] = [(); 2].map(|()| rng.i32(-side..side) as f32 / 4.0);
    let rotation =
        [Quat::IDENTITY, Quat::from_xyzw(0.0, 0.0, 1.0, 0.0), Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)];
    let scale = [1.0, 1.0, 1.0, 1.0, -1.0, 2.0, 0.5, 0.0][rng.usize(..7) + rng.usize(..8) / 7];
    Transform::from_xyz(x, y, 1.0)
        .with_rotation(rotation[rng.usize(..3)])
        .with_scale(vec3(scale, 1.0, 1.0))
}

fn collider(rng: &mut Rng) -> Collider {
    let size = rng.i32(1..6) as f32;
    match rng.u8(..21) {
        0..5 => Collider::circle(size / 2.0),
        5..10 => Collider::rectangle(size, 3.0),
        10..15 => Collider::capsule(1.0, size).offset(Vec2::X),
        15..20 => Collider::regular_polygon(size, 3),
        _ => Collider::circle(-1.0),
    }
}

fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| Some(world.get::<ChildOf>(entity)?.parent()))
}

fn toggle<C: Component>(game: &mut Game, entity: Entity, component: C, keep: bool) {
    if keep { game.set(entity, component) } else { game.unset::<C>(entity) }
}

fn edit(game: &mut Game, entities: &mut Vec<Entity>, rng: &mut Rng, side: i32) {
    let [entity, other] = [(); 2].map(|()| entities[rng.usize(..entities.len())]);
    let (often, seldom) = (rng.u8(..5) > 0, rng.u8(..5) == 0);
    match rng.u8(..16) {
        0..3 => entities.push(game.add((collider(rng), transform(rng, side)))),
        3 if entities.len() > 30 && lineage(game, other).all(|above| above != entity) => {
            game.despawn(entity);
            entities.retain(|&entity| game.get_entity(entity).is_ok());
        }
        4 if lineage(game, other).all(|above| above != entity) => {
            game.set(entity, transform(rng, 8));
            toggle(game, entity, ChildOf(other), rng.bool());
        }
        5 => toggle(game, entity, collider(rng), often),
        6 => toggle(game, entity, CollisionLayers::new(rng.u32(1..4), rng.u32(1..4)), rng.bool()),
        7 => toggle(game, entity, CollisionOwner, rng.bool()),
        8 => toggle(game, entity, ColliderDisabled, seldom),
        9 => toggle(game, entity, Disabled, seldom),
        10 => toggle(game, entity, Tag, rng.bool()),
        11 => toggle(game, entity, Dormant, seldom),
        12 if seldom => {
            let mut config = game.resource_mut::<CollisionConfig>();
            config.broad_phase =
                [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree][rng.usize(..3)];
            config.touching = if often { Touching::Ignored } else { Touching::Counted };
        }
        _ => *game.get_mut(entity).unwrap() = transform(rng, side),
    }
}

/// The collisions that the world should have, in order.
fn model(world: &World, entities: &[Entity], heeds_dormant: bool) -> Vec<Collision> {
    let describe = |&entity: &Entity| -> Option<(Entity, Entity, CollisionLayers, PlacedCollider)> {
        let parts = world.entity(entity);
        let is_off = parts.contains::<ColliderDisabled>() || parts.contains::<Disabled>();
        if is_off || (heeds_dormant && parts.contains::<Dormant>()) {
            return None;
        }
        let local = |entity| GlobalTransform::from(*world.get::<Transform>(entity).unwrap());
        let pose = lineage(world, entity).map(local).reduce(|below, above| above * below)?;
        let owner = lineage(world, entity).find(|&e| world.get::<CollisionOwner>(e).is_some());
        let layers = parts.get().copied().unwrap_or_default();
        Some((entity, owner.unwrap_or(entity), layers, parts.get::<Collider>()?.at(pose).ok()?))
    };
    let mut colliders: Vec<_> = entities.iter().filter_map(describe).collect();
    colliders.sort_by_key(|(entity, ..)| entity.index_u32());
    let bounds: Vec<_> = colliders.iter().map(|collider| collider.3.bounds()).collect();

    let touching = world.resource::<CollisionConfig>().touching;
    let mut collisions = Vec::new();
    for (i, (a, owner_a, layers_a, shape_a)) in colliders.iter().enumerate() {
        for j in (i + 1..colliders.len()).filter(|&j| bounds[i].intersects(&bounds[j])) {
            let (b, owner_b, layers_b, shape_b) = &colliders[j];
            if owner_a != owner_b && layers_a.meets(*layers_b) {
                let collision =
                    |contact| Collision::new(*a, *b, contact).with_owners(*owner_a, *owner_b);
                collisions.extend(shape_a.contact(shape_b, touching).map(collision));
            }
        }
    }
    collisions
}

fn check(seed: u64, population: usize, steps: usize, heeds_dormant: bool) {
    let mut rng = Rng::with_seed(seed);
    let mut game = Game::new();
    if heeds_dormant {
        game.register_disabling_component::<Dormant>();
    }
    game.observe(None);
    let side = 8 * population.isqrt() as i32;
    let spawn = |_| game.add((collider(&mut rng), transform(&mut rng, side)));
    let mut entities: Vec<Entity> = (0..population).map(spawn).collect();
    let (mut before, mut events) = (BTreeSet::new(), 0);
    for step in 0..steps {
        for _ in 0..[0, 1, 3, population / 4][rng.usize(..4)] {
            edit(&mut game, &mut entities, &mut rng, side);
        }
        let mut heard = game.step();
        let expected = model(&game, &entities, heeds_dormant);
        assert!(game.collisions() == expected, "seed {seed}, step {step}");

        let now: BTreeSet<_> = expected.iter().map(|hit| (hit.entity, hit.other)).collect();
        let ended = before.difference(&now).map(|&(a, b)| [Heard::Ended(a, b), Heard::Ended(b, a)]);
        let started =
            now.difference(&before).map(|&(a, b)| [Heard::Started(a, b), Heard::Started(b, a)]);
        let sides: Vec<[Heard; 2]> = ended.chain(started).collect();
        heard.sort();
        assert!(
            heard.iter().eq(sides.iter().map(|[message, _]| message)),
            "seed {seed}, step {step}"
        );

        let exists =
            |&(Heard::Ended(a, _) | Heard::Started(a, _)): &Heard| game.get_entity(a).is_ok();
        let mut triggers: Vec<Heard> = sides.concat().into_iter().filter(exists).collect();
        let mut observed = game.take_observed();
        triggers.sort();
        observed.sort();
        assert!(observed == triggers, "seed {seed}, step {step}");

        let entity = entities[rng.usize(..entities.len())];
        let its_own = expected
            .iter()
            .flat_map(|&hit| [hit, hit.flipped()])
            .filter(|hit| hit.entity == entity);
        let found =
            game.run(move |collisions: Collisions| collisions.with(entity).collect::<Vec<_>>());
        assert!(its_own.eq(found), "seed {seed}, step {step}");
        events += heard.len();
        before = now;
    }
    assert!(events > steps, "{events} events is no fair test");
}

#[test]
fn random_edits_give_the_events_of_the_model() {
    (0..12).for_each(|seed| check(seed, 60 + 20 * seed as usize, 250, false));
}

#[test]
fn so_do_they_in_a_world_large_enough_for_threads() {
    check(20, 8_000, 12, false);
}

#[test]
fn so_do_they_with_a_disabling_component_in_a_sparse_set() {
    (30..34).for_each(|seed| check(seed, 100, 250, true));
}
