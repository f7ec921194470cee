//! A world that is put back, in every way that games do it, against one that never was.

use std::time::Duration;

use bevy::{
    ecs::{
        entity::{EntityHashMap, MapEntities},
        schedule::ScheduleLabel,
    },
    prelude::*,
    reflect::serde::{ReflectDeserializer, ReflectSerializer},
};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::game::{Game, Heard, at};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

#[derive(Component, Clone, PartialEq)]
struct Tag;

/// Every result, with keys for entities.
#[derive(Resource, Default)]
struct Log(Vec<String>);

type Keys<'w, 's> = Query<'w, 's, &'static CollisionKey>;

/// It reads what the last step left before this one, and is refreshed as the manual says.
fn look(mut log: ResMut<Log>, keys: Keys, collisions: Collisions, spatial: SpatialQuery) {
    let key = |entity| keys.get(entity).ok().map(|key| key.0);
    for hit in collisions.iter() {
        let own: Vec<_> = collisions.with(hit.other).map(|hit| key(hit.other)).collect();
        assert_eq!(collisions.between(hit.entity, hit.other), Some(hit));
        let sides = [hit.entity, hit.other, hit.owner, hit.other_owner].map(key);
        log.0.push(format!("{sides:?} {:?} {own:?}", hit.contact));
    }
    for hit in spatial.ray_hits(vec2(-30.0, 0.0), Dir2::X, 60.0, &SpatialFilter::default()) {
        log.0.push(format!("ray {:?} {}", key(hit.entity), hit.distance));
    }
}

fn listen(mut log: ResMut<Log>, keys: Keys, all: Collisions, movers: Query<(&Mover, Entity)>) {
    let key = |entity| keys.get(entity).ok().map(|key| key.0);
    for e in all.ended() {
        log.0.push(format!("{} ended {:?}", e.step, [e.entity, e.other, e.owner].map(key)));
    }
    for e in all.started() {
        let sides = [e.entity, e.other, e.owner].map(key);
        log.0.push(format!("{} started {sides:?} {} {:?}", e.step, e.fraction, e.contact));
    }
    let mut movers: Vec<_> = movers.iter().collect();
    movers.sort_by_key(|&(_, entity)| key(entity));
    for moved in movers.iter().map(|(mover, _)| mover.moved()) {
        log.0.push(format!("{} on {:?}", moved.position, moved.floor.map(|hit| key(hit.entity))));
    }
}

fn hear_impact(hit: On<Impact>, mut log: ResMut<Log>, keys: Keys) {
    let sides = [hit.entity, hit.other, hit.other_owner]
        .map(|entity| keys.get(entity).ok().map(|key| key.0));
    log.0.push(format!(
        "{} impact {sides:?} {} {} {}",
        hit.step, hit.fraction, hit.point, hit.normal
    ));
}

fn refuse_some(mut filter: PairFilter, keys: Keys, tags: Query<&Tag>) {
    filter.retain(|pair| {
        !tags.contains(pair.entity) || keys.get(pair.other).unwrap().0.is_multiple_of(2)
    });
}

fn new_game() -> Game {
    let mut game = Game::with(CollisionPlugin::in_schedule(Tick));
    game.app.init_resource::<Log>().init_resource::<CollisionState>().add_systems(
        Tick,
        (refuse_some.in_set(PairFilterSystems), (listen, look).chain().after(CollisionSystems)),
    );
    game.add_observer(hear_impact);
    game.resource_mut::<Time>().advance_by(Duration::from_millis(20));
    game
}

fn by_key(game: &mut Game) -> Vec<Entity> {
    let mut all = game.query::<(&CollisionKey, Entity)>();
    all.iter(game).sort::<&CollisionKey>().map(|(_, entity)| entity).collect()
}

fn edit(game: &mut Game, rng: &mut Rng) {
    let place = at(rng.i32(-12..12) as f32, rng.i32(-8..8) as f32);
    let size = rng.i32(1..5) as f32;
    let shape = [Collider::circle(size / 2.0), Collider::rectangle(2.0 * size, 2.0)];
    let (shape, all) = (shape[rng.usize(..2)].clone(), by_key(game));
    if all.len() < 40 {
        let key = CollisionKey(rng.u64(..));
        let mut entity = game.spawn((shape, place, key));
        match rng.u8(..8) {
            0 => entity.insert((
                Mover::new(1).with_options(MoveOptions::platformer()),
                CollisionLayers::new(2, 3),
            )),
            3 => entity.insert((
                Mover::new(3)
                    .with_options(MoveOptions::platformer().with_floor_velocity_kept(true)),
                CollisionLayers::new(2, 3),
                Pushable,
            )),
            1 => entity.insert((Crowd::default(), at(0.0, 0.0))),
            2 => entity.insert(Swept),
            4 => entity.insert(
                Projectile::new(vec2(90.0, size * 9.0))
                    .with_bounce(rng.u32(..2))
                    .with_pierce(rng.u32(..4)),
            ),
            _ => &mut entity,
        };
        return;
    }
    let [entity, other] = [(); 2].map(|()| all[rng.usize(..all.len())]);
    let is_leaf = game.get::<Children>(entity).is_none() && entity != other;
    let mut entity = game.entity_mut(entity);
    match rng.u8(..16) {
        0 | 1 => entity.despawn(),
        2 => _ = entity.insert(ColliderDisabled),
        3..6 => _ = entity.remove::<ColliderDisabled>(),
        6 => _ = entity.insert((shape, Tag)),
        7 => _ = entity.remove::<Tag>().insert(Swept),
        8 => _ = entity.insert((place, Teleported)),
        9 if is_leaf => _ = entity.insert((ChildOf(other), at(1.0, 1.0))),
        10 => _ = entity.insert(CollisionOwner),
        11 => _ = entity.insert(place),
        12 => entity.get_mut::<Transform>().unwrap().rotate_z(size),
        _ => entity.get_mut::<Transform>().unwrap().translation += vec3(size - 2.5, 0.5, 0.0),
    }
}

/// Games edit the world after the step too, and so before a snapshot.
fn tick(game: &mut Game, seed: u64) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    refresh_spatial_query(game);
    game.run(look);
    for _ in 0..[0, 2, 10][rng.usize(..3)] {
        edit(game, rng);
    }
    for mut mover in game.query::<&mut Mover>().iter_mut(game) {
        mover.velocity = vec2((seed % 7) as f32 * 10.0 - 30.0, -30.0);
    }
    game.run_schedule(Tick);
    for _ in 0..[0, 0, 6][rng.usize(..3)] {
        edit(game, rng);
    }
    std::mem::take(&mut game.resource_mut::<Log>().0)
}

/// Puts one component of one entity back.
type Restorer = Box<dyn Fn(&mut EntityWorldMut, &mut EntityHashMap<Entity>)>;

fn restorer<C: Component + Clone + PartialEq>(entity: EntityRef) -> Restorer {
    let saved = entity.get::<C>().cloned();
    Box::new(move |entity, map| {
        let mut saved = saved.clone();
        saved.iter_mut().for_each(|component| C::map_entities(component, map));
        // What has not changed is left alone, so that it goes on resting.
        match saved {
            _ if entity.get::<C>() == saved.as_ref() => {}
            Some(component) => _ = entity.insert(component),
            None => _ = entity.remove::<C>(),
        }
    })
}

const RESTORERS: [fn(EntityRef) -> Restorer; 14] = [
    restorer::<Transform>,
    restorer::<ChildOf>,
    restorer::<Collider>,
    restorer::<ColliderDisabled>,
    restorer::<CollisionKey>,
    restorer::<CollisionLayers>,
    restorer::<CollisionOwner>,
    restorer::<Crowd>,
    restorer::<Mover>,
    restorer::<Projectile>,
    restorer::<Pushable>,
    restorer::<Swept>,
    restorer::<Teleported>,
    restorer::<Tag>,
];

struct Snapshot {
    entities: Vec<(Entity, [Restorer; 14])>,
    state: CollisionState,
}

impl Snapshot {
    fn of(game: &mut Game) -> Self {
        let save = |entity| (entity, RESTORERS.map(|save| save(game.entity(entity))));
        let mut all = game.try_query_filtered::<Entity, With<CollisionKey>>().unwrap();
        let entities = all.iter(game).map(save).collect();
        Self { entities, state: game.resource::<CollisionState>().clone() }
    }

    /// Respawns what is gone, and what `keeps` does not want.
    fn restore(mut self, game: &mut Game, mut keeps: impl FnMut() -> bool) {
        let mut map = EntityHashMap::new();
        for entity in by_key(game) {
            game.entity_mut(entity).detach_all_children();
            if self.entities.iter().any(|saved| saved.0 == entity) && keeps() {
                map.insert(entity, entity);
            } else {
                game.despawn(entity);
            }
        }
        for &(entity, _) in self.entities.iter().rev() {
            map.entry(entity).or_insert_with(|| game.spawn_empty().id());
        }
        // What was gone already must not be taken for one of another world's entities.
        self.state.map_entities(&mut OrDead { game, map: &mut map });
        for (entity, restorers) in &self.entities {
            let mut entity = game.entity_mut(map[entity]);
            restorers.iter().for_each(|restore| restore(&mut entity, &mut map));
        }
        game.insert_resource(self.state);
    }
}

struct OrDead<'a> {
    game: &'a mut Game,
    map: &'a mut EntityHashMap<Entity>,
}

impl EntityMapper for OrDead<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        *self.map.entry(source).or_insert_with(|| {
            let dead = self.game.spawn_empty().id();
            self.game.despawn(dead);
            dead
        })
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

#[test]
fn a_world_that_is_put_back_repeats_one_that_never_was() {
    for seed in 0..6 {
        let (mut steady, mut game, mut rng) = (new_game(), new_game(), Rng::with_seed(seed));
        let mut lines = 0;
        for step in 0..300 {
            let tick_seed = seed << 32 | step;
            let expected = tick(&mut steady, tick_seed);
            assert_eq!(tick(&mut game, tick_seed), expected, "seed {seed}, step {step}");
            lines += expected.iter().filter(|line| line.contains("ed [")).count();

            let (mut snapshot, way) = (Snapshot::of(&mut game), rng.u8(..8));
            // A future that does not come to pass. In a long one, things come to rest.
            for _ in 0..[0, 1, 3, 8][rng.usize(..4)] {
                tick(&mut game, rng.u64(..));
            }
            if way == 0 {
                snapshot.state = ron::from_str(&ron::to_string(&snapshot.state).unwrap()).unwrap();
                game = new_game();
            }
            snapshot.restore(&mut game, || way > 3 || rng.bool());
        }
        assert!(lines > 1000, "{lines} events is no fair test");
    }
}

#[test]
fn a_side_that_was_despawned_before_the_snapshot_still_matches_when_its_pair_ends() {
    let mut game = Game::new();
    let (wall, bullet) = game.add_pair();
    game.set(bullet, Tag);
    game.step();
    game.despawn(bullet);
    game.init_resource::<CollisionState>();
    let saved = game.resource::<CollisionState>().clone();
    assert_eq!(saved.step(), 1);

    let ended = game.register_system(|hits: Collisions<With<Tag>>| {
        hits.ended().map(|event| (event.entity, event.other, event.step)).collect::<Vec<_>>()
    });
    for _ in 0..3 {
        game.app.update();
        assert_eq!(game.run_system(ended).unwrap(), [(bullet, wall, 2)]);
        game.insert_resource(saved.clone());
    }
}

#[test]
fn putting_a_state_back_leaves_what_rests_at_rest() {
    let mut game = Game::new();
    game.init_resource::<CollisionState>();
    game.spawn_batch((0..500).map(|x| (Collider::circle(0.6), at(x as f32, 9.0))));
    let (a, b) = game.add_pair();
    (0..10).for_each(|_| _ = game.step());
    let saved = game.resource::<CollisionState>().clone();
    game.set(b, at(5.0, 0.0));
    assert_eq!(game.step(), [Heard::Ended(a, b)]);

    game.insert_resource(saved);
    assert_eq!(game.step(), [Heard::Ended(a, b)]);
    let counts = game.resource::<CollisionStats>().counts;
    assert_eq!((counts.changed, counts.candidates, counts.contacts), (1, 0, 499));
}

#[test]
fn a_state_that_is_nonsense_is_forgotten_in_one_step() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    let far = game.add((Collider::circle(1.0), at(50.0, 0.0), Swept, Crowd::default()));
    game.set(a, Crowd::default());
    game.step();
    let pair = |a: Entity, b: Entity| {
        let sides = format!("({}, {})", a.to_bits(), b.to_bits());
        let contact =
            "(normal: (NaN, inf), depth: -1, points: ((0, 0), (0, 0)), parts: (None, None))";
        format!(
            "(entities: {sides}, owners: {sides}, keys: (None, Some(1)), contact: {contact}, \
             has_crossed: false, is_refused: false)"
        )
    };
    let pairs = [(a, a), (a, b), (b, a), (a, b), (far, a), (Entity::PLACEHOLDER, b)];
    let pairs = pairs.map(|(a, b)| pair(a, b)).join(",");
    let text =
        format!("(step: {}, centers: [({}, (inf, 0))], pairs: [{pairs}])", u64::MAX, far.to_bits());
    game.insert_resource(ron::from_str::<CollisionState>(&text).unwrap());
    game.step();
    game.step();
    assert_eq!(game.collisions().len(), 1);
    assert_eq!(game.resource::<CollisionStats>().counts.contacts, 1);
    game.expect(a, b, 1.0, Vec2::X);
}

#[test]
fn a_crowd_is_pushed_by_the_pairs_that_were_put_back() {
    let mut game = Game::new();
    game.init_resource::<CollisionState>();
    let (a, b) = game.add_pair();
    [a, b].into_iter().for_each(|member| game.set(member, Crowd::default()));
    game.step();
    let saved = game.resource::<CollisionState>().clone();
    for _ in 0..2 {
        assert_eq!(game.step(), [Heard::Ended(a, b)]);
        assert_eq!(game.get::<Transform>(b).unwrap().translation.x, 1.5);
        game.set(a, at(0.0, 0.0));
        game.set(b, at(1.0, 0.0));
        game.insert_resource(saved.clone());
    }
}

#[test]
fn reflection_puts_back_all_of_a_mover() {
    let mut game = new_game();
    game.add((Collider::rectangle(2.0, 9.0), at(3.0, 0.0)));
    let body = game.add((Collider::circle(1.0), Mover::new(1).with_velocity(Vec2::X * 40.0)));
    let [free, blocked] = [(); 2].map(|()| {
        game.run_schedule(Tick);
        game.get::<Mover>(body).unwrap().clone()
    });
    assert_eq!([&free, &blocked].map(|mover| mover.moved().hits().count()), [0, 1]);

    let registry = game.resource::<AppTypeRegistry>().read();
    for (mut mover, wanted) in [(free.clone(), &blocked), (blocked.clone(), &free)] {
        let text = ron::to_string(&ReflectSerializer::new(wanted, &registry)).unwrap();
        let read =
            ron::Options::default().from_str_seed(&text, ReflectDeserializer::new(&registry));
        mover.apply(&*read.unwrap());
        assert_eq!(mover, *wanted);
    }
}
