//! Random edits to a world, against a model that remembers nothing and compares all with all.

use std::collections::BTreeSet;

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemState},
    prelude::*,
};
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
    match rng.u8(..18) {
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
        14 => toggle(game, entity, CollisionKey(rng.u64(..)), rng.bool()),
        15 => toggle(game, entity, CollisionSpace(rng.u32(..3)), rng.bool()),
        13 if seldom => refresh_spatial_query(game),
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

/// A collider that takes part: its entity, owner, layers, shape and space.
type Described = (Entity, Entity, CollisionLayers, PlacedCollider, u32);

/// The colliders that should take part, in order.
fn colliders_of(world: &World, entities: &[Entity], heeds_dormant: bool) -> Vec<Described> {
    let describe = |&entity: &Entity| -> Option<Described> {
        let parts = world.entity(entity);
        let is_off = parts.contains::<ColliderDisabled>() || parts.contains::<Disabled>();
        if is_off || (heeds_dormant && parts.contains::<Dormant>()) {
            return None;
        }
        let local = |entity| GlobalTransform::from(*world.get::<Transform>(entity).unwrap());
        let pose = lineage(world, entity).map(local).reduce(|below, above| above * below)?;
        let owner = lineage(world, entity).find(|&e| world.get::<CollisionOwner>(e).is_some());
        let layers = parts.get().copied().unwrap_or_default();
        let space = lineage(world, entity)
            .find_map(|e| world.get::<CollisionSpace>(e))
            .map_or(0, |it| it.0);
        Some((
            entity,
            owner.unwrap_or(entity),
            layers,
            parts.get::<Collider>()?.at(pose).ok()?,
            space,
        ))
    };
    let mut colliders: Vec<_> = entities.iter().filter_map(describe).collect();
    colliders.sort_by_key(|&(entity, ..)| {
        let key = world.get::<CollisionKey>(entity);
        (key.is_none(), key, entity.index_u32())
    });
    colliders
}

fn collisions_of(colliders: &[Described], touching: Touching) -> Vec<Collision> {
    let bounds: Vec<_> = colliders.iter().map(|collider| collider.3.bounds()).collect();

    let mut collisions = Vec::new();
    for (i, (a, owner_a, layers_a, shape_a, space_a)) in colliders.iter().enumerate() {
        for j in (i + 1..colliders.len()).filter(|&j| bounds[i].intersects(&bounds[j])) {
            let (b, owner_b, layers_b, shape_b, space_b) = &colliders[j];
            if space_a == space_b && owner_a != owner_b && layers_a.meets(*layers_b) {
                let collision =
                    |contact| Collision::new(*a, *b, contact).with_owners(*owner_a, *owner_b);
                collisions.extend(shape_a.contact(shape_b, touching).map(collision));
            }
        }
    }
    collisions
}

/// Asks each kind of query none, one or several times, since how many there are chooses the index.
fn check_queries(game: &mut Game, colliders: &[Described], rng: &mut Rng, side: i32) {
    let touching = game.resource::<CollisionConfig>().touching;
    let mut state = SystemState::<SpatialQuery>::new(game);
    let spatial = state.get(game).unwrap();
    for _ in 0..[0, 1, 1, 4][rng.usize(..4)].min(colliders.len()) {
        let (actor, owner, own_layers, _, own_space) = colliders[rng.usize(..colliders.len())];
        let (kind, is_odd) = (rng.u8(..5), |entity: Entity| entity.index_u32() % 2 == 1);
        let filter = match kind {
            0 => SpatialFilter::default(),
            1 => SpatialFilter::for_entity(actor),
            2 => SpatialFilter::default()
                .with_layers(0b10)
                .without_entities([actor])
                .with_space(own_space),
            4 => SpatialFilter::for_entity(actor).with_layers(0b10),
            _ => SpatialFilter::default().without_owner(owner).with_all_spaces(),
        };
        let filter = filter.with_predicate(|entity| kind != 3 || is_odd(entity));
        let admitted = || {
            colliders.iter().filter(|&&(entity, its_owner, layers, _, space)| match kind {
                0 => space == 0,
                1 | 2 | 4 if space != own_space => false,
                1 => its_owner != owner && layers.meets(own_layers),
                2 => layers.memberships & 0b10 != 0 && entity != actor,
                4 => layers.memberships & 0b10 != 0 && its_owner != owner,
                _ => its_owner != owner && is_odd(entity),
            })
        };
        let by_distance = |measure: &dyn Fn(&PlacedCollider) -> Option<f32>| {
            let mut found: Vec<_> =
                admitted().filter_map(|c| Some((c.0, measure(&c.3)?))).collect();
            found.sort_by(|a, b| a.1.total_cmp(&b.1));
            found
        };
        let listed = |hit: Hit| (hit.entity, hit.distance);
        let those = |test: &dyn Fn(&PlacedCollider) -> bool| {
            admitted().filter(|c| test(&c.3)).map(|c| c.0).collect::<Vec<_>>()
        };

        let origin = transform(rng, side).translation.xy();
        let direction =
            [Dir2::X, Dir2::NEG_Y, Dir2::from_xy(rng.f32() - 0.5, rng.f32() - 0.5).unwrap()]
                [rng.usize(..3)];
        let length = [3.0, 20.0, f32::INFINITY][rng.usize(..3)];
        let shape = Collider::capsule(rng.i32(..2).max(0) as f32, 2.0);
        let (placed, dot) = (shape.at(origin).unwrap(), Collider::circle(0.0).at(origin).unwrap());

        let expected =
            by_distance(&|other| Some(other.cast_ray(origin, *direction, length)?.distance));
        assert_eq!(
            spatial.cast_ray(origin, direction, length, &filter).map(listed),
            expected.first().copied()
        );
        assert!(spatial.ray_hits(origin, direction, length, &filter).map(listed).eq(expected));
        let expected = by_distance(&|other| Some(placed.cast(*direction, length, other)?.distance));
        assert_eq!(
            spatial.cast_shape(&shape, origin, direction, length, &filter).map(listed),
            expected.first().copied()
        );
        assert!(
            spatial.shape_hits(&shape, origin, direction, length, &filter).map(listed).eq(expected)
        );
        let expected = by_distance(&|other| Some(other.separation(&dot).distance.max(0.0)));
        assert!(spatial.nearest(origin, 5, &filter).map(listed).eq(expected.into_iter().take(5)));

        assert!(spatial.at_point(origin, &filter).eq(those(&|other| other.contains_point(origin))));
        let area = Collider::from_corner_size(origin, vec2(5.0, 3.0)).at(Vec2::ZERO).unwrap();
        let in_box = spatial.in_box(Rect::from_corners(origin, origin + vec2(5.0, 3.0)), &filter);
        let (surely, maybe) = (
            those(&|other| area.separation(other).distance < -1e-4),
            those(&|other| area.separation(other).distance < 1e-4),
        );
        let in_box: Vec<Entity> = in_box.collect();
        assert!(
            surely.iter().all(|e| in_box.contains(e)) && in_box.iter().all(|e| maybe.contains(e))
        );
        let expected = admitted().filter_map(|c| Some((c.0, c.1, placed.contact(&c.3, touching)?)));
        assert!(
            spatial
                .overlapping(&shape, origin, &filter)
                .map(|o| (o.entity, o.owner, o.contact))
                .eq(expected)
        );
    }
}

/// A game, and what it should have told of so far. The fuzzer drives it too.
pub(crate) struct Model {
    game: Game,
    entities: Vec<Entity>,
    side: i32,
    heeds_dormant: bool,
    before: BTreeSet<(Entity, Entity)>,
    steps: usize,
    events: usize,
}

impl Model {
    pub(crate) fn new(rng: &mut Rng, population: usize, heeds_dormant: bool) -> Self {
        let mut game = Game::new();
        if heeds_dormant {
            game.register_disabling_component::<Dormant>();
        }
        game.observe(None);
        let side = 8 * population.isqrt() as i32;
        let spawn = |_| game.add((collider(rng), transform(rng, side)));
        let entities = (0..population).map(spawn).collect();
        Self { game, entities, side, heeds_dormant, before: BTreeSet::new(), steps: 0, events: 0 }
    }

    pub(crate) fn edit(&mut self, rng: &mut Rng) {
        edit(&mut self.game, &mut self.entities, rng, self.side);
    }

    /// Steps the game, and checks all that it then says.
    pub(crate) fn step(&mut self, rng: &mut Rng) {
        let Self { game, entities, side, heeds_dormant, before, steps, events } = self;
        let mut heard = game.step();
        let colliders = colliders_of(game, entities, *heeds_dormant);
        let expected = collisions_of(&colliders, game.resource::<CollisionConfig>().touching);
        check_queries(game, &colliders, rng, *side);
        assert!(game.collisions() == expected, "step {steps}");

        // A new key can turn a pair round, so events are compared whichever side is first.
        let sorted = |a: Entity, b: Entity| (a.min(b), a.max(b));
        let now: BTreeSet<_> = expected.iter().map(|hit| sorted(hit.entity, hit.other)).collect();
        for Heard::Ended(a, b) | Heard::Started(a, b) in &mut heard {
            (*a, *b) = sorted(*a, *b);
        }
        let ended = before.difference(&now).map(|&(a, b)| [Heard::Ended(a, b), Heard::Ended(b, a)]);
        let started =
            now.difference(before).map(|&(a, b)| [Heard::Started(a, b), Heard::Started(b, a)]);
        let sides: Vec<[Heard; 2]> = ended.chain(started).collect();
        heard.sort();
        assert!(heard.iter().eq(sides.iter().map(|[message, _]| message)), "step {steps}");

        let exists =
            |&(Heard::Ended(a, _) | Heard::Started(a, _)): &Heard| game.get_entity(a).is_ok();
        let mut triggers: Vec<Heard> = sides.concat().into_iter().filter(exists).collect();
        let mut observed = game.take_observed();
        triggers.sort();
        observed.sort();
        assert!(observed == triggers, "step {steps}");

        let entity = entities[rng.usize(..entities.len())];
        let its_own = expected
            .iter()
            .flat_map(|&hit| [hit, hit.flipped()])
            .filter(|hit| hit.entity == entity);
        let found =
            game.run(move |collisions: Collisions| collisions.with(entity).collect::<Vec<_>>());
        assert!(its_own.eq(found), "step {steps}");
        (*events, *steps, *before) = (*events + heard.len(), *steps + 1, now);
    }
}

#[cfg(test)]
fn check(seed: u64, population: usize, steps: usize, heeds_dormant: bool) {
    println!("seed {seed}");
    let rng = &mut Rng::with_seed(seed);
    let mut model = Model::new(rng, population, heeds_dormant);
    for _ in 0..steps {
        (0..[0, 1, 3, population / 4][rng.usize(..4)]).for_each(|_| model.edit(rng));
        model.step(rng);
    }
    assert!(model.events > steps, "{} events is no fair test", model.events);
}

#[test]
fn random_edits_give_the_events_and_query_results_of_the_model() {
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
