//! A duel under `bevy_ggrs`'s sync test, with no window. Each frame is rolled back and played again seven
//! times, and the session fails if anything comes out differently.
//!
//! Run it with `--features rollback`.

use std::{
    hash::{Hash, Hasher},
    time::Duration,
};

use bevy::{ecs::entity::MapEntities, prelude::*, time::TimeUpdateStrategy};
use bevy_ggrs::{
    LoadWorld, LoadWorldSystems, LocalInputs, RollbackEntityMap, RollbackFrameCount,
    checksum_hasher, prelude::*,
};
use bevy_graze2d::prelude::*;

const FRAMES: i32 = 600;

/// An input is a way to walk, and whether to jump and to fire.
type Config = GgrsConfig<(i8, bool, bool)>;

collision_layers! {
    enum Layer { Level, Fighter, Bullet }
}

#[derive(Component, Clone, Copy)]
struct Fighter(usize);

#[derive(Component, Clone, Copy)]
struct Bullet(Vec2);

#[derive(Component, Clone, Copy)]
struct Lift;

/// The game's own state.
#[derive(Resource, Clone, Default, Hash)]
struct Duel {
    spawned: u64,
    knockouts: [u32; 2],
    /// A hash of all that was heard and seen, in order, so that the sync test misses nothing.
    story: u64,
}

#[derive(Resource, Default)]
struct Mismatches(u32);

fn main() -> AppExit {
    let app = play(roll_back_collisions);
    let (duel, mismatches) = (app.world().resource::<Duel>(), app.world().resource::<Mismatches>());
    println!("knockouts {:?}, mismatches {}", duel.knockouts, mismatches.0);
    AppExit::from_code(u8::from(mismatches.0 > 0))
}

/// What a game adds to roll its collisions back.
fn roll_back_collisions(app: &mut App) {
    app.init_resource::<CollisionState>()
        .rollback_resource_with_clone::<CollisionState>()
        .update_resource_with_map_entities::<CollisionState>()
        .add_systems(LoadWorld, map_movers.in_set(LoadWorldSystems::Mapping));
}

/// `update_component_with_map_entities` passes over the entities that were respawned themselves.
fn map_movers(mut movers: Query<&mut Mover>, map: Res<RollbackEntityMap>) {
    movers.iter_mut().for_each(|mut mover| mover.map_entities(&mut &*map));
}

fn play<M>(extras: impl bevy::app::Plugins<M>) -> App {
    let session = SessionBuilder::<Config>::new().with_check_distance(7).start_synctest_session();
    let before = (refresh_spatial_query, respawn, fight, travel).chain().before(CollisionSystems);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default(), extras))
        .add_plugins(CollisionPlugin::in_schedule(GgrsSchedule))
        .insert_resource(Session::SyncTest(session.expect("the settings are valid")))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(17)))
        .init_resource::<Duel>()
        .init_resource::<Mismatches>()
        .rollback_resource_with_clone::<Duel>()
        .checksum_resource_with_hash::<Duel>()
        // All that a respawned entity needs, whether or not it ever changes.
        .rollback_component_with_copy::<Transform>()
        .rollback_component_with_clone::<Collider>()
        .rollback_component_with_copy::<CollisionKey>()
        .rollback_component_with_copy::<CollisionLayers>()
        .rollback_component_with_copy::<Swept>()
        .rollback_component_with_clone::<Mover>()
        .rollback_component_with_copy::<Fighter>()
        .rollback_component_with_copy::<Bullet>()
        .rollback_component_with_copy::<Lift>()
        .add_observer(|_: On<SyncTestMismatch>, mut count: ResMut<Mismatches>| count.0 += 1)
        .add_systems(Startup, spawn_room)
        .add_systems(ReadInputs, mash_buttons)
        .add_systems(GgrsSchedule, (before, resolve_hits.after(CollisionSystems)));
    for _ in 0..FRAMES {
        app.update();
    }
    app
}

impl Duel {
    /// A count of spawns that is rolled back gives the same keys on every machine, and in every replay.
    fn key(&mut self) -> CollisionKey {
        self.spawned += 1;
        CollisionKey(self.spawned)
    }

    fn note(&mut self, what: impl Hash) {
        let mut hasher = checksum_hasher();
        (self.story, what).hash(&mut hasher);
        self.story = hasher.finish();
    }
}

fn spawn_room(mut commands: Commands, mut duel: ResMut<Duel>) -> Result {
    let corners = [vec2(-150.0, 0.0), vec2(150.0, 0.0), vec2(150.0, 200.0), vec2(-150.0, 200.0)];
    commands.spawn((Collider::closed_polyline(corners)?, duel.key()));
    Ok(())
}

fn mash_buttons(mut commands: Commands, frame: Res<RollbackFrameCount>) {
    let input = |player: usize| {
        let beat = frame.0 + 37 * player as i32;
        (player, ((beat / 25 % 3 - 1) as i8, beat % 45 == 0, beat % 7 == 0))
    };
    commands.insert_resource(LocalInputs::<Config>([input(0), input(1)].into()));
}

/// Brings back who is out, and the lift, which crumbles under them now and then.
fn respawn(
    mut commands: Commands,
    mut duel: ResMut<Duel>,
    frame: Res<RollbackFrameCount>,
    fighters: Query<&Fighter>,
    lift: Option<Single<Entity, With<Lift>>>,
) {
    for player in (0..2).filter(|&player| fighters.iter().all(|fighter| fighter.0 != player)) {
        commands.spawn((
            (Rollback, Fighter(player), duel.key()),
            Collider::capsule(8.0, 16.0),
            Transform::from_xyz([-60.0, 60.0][player], 50.0, 0.0),
            CollisionLayers::on(Layer::Fighter),
            Mover::new(Layer::Level).with_options(MoveOptions::platformer()),
        ));
    }
    match lift {
        None => _ = commands.spawn((Rollback, Lift, duel.key(), Collider::rectangle(220.0, 8.0))),
        Some(lift) if frame.0 % 20 == 0 => commands.entity(*lift).despawn(),
        Some(_) => {}
    }
}

fn fight(
    mut commands: Commands,
    mut duel: ResMut<Duel>,
    inputs: Res<PlayerInputs<Config>>,
    spatial: SpatialQuery,
    mut fighters: Query<(Entity, &Fighter, &CollisionKey, &Transform, &mut Mover)>,
) {
    // A query's order differs after a respawn, and it decides who gets which key.
    for (entity, fighter, _, transform, mut mover) in fighters.iter_mut().sort::<&CollisionKey>() {
        let ((walks, jumps, fires), _) = inputs[fighter.0];
        mover.velocity.x = 90.0 * f32::from(walks);
        mover.velocity.y += if jumps && mover.is_on_floor() { 300.0 } else { -15.0 };

        let (position, aim) = (transform.translation.xy(), [Dir2::X, Dir2::NEG_X][fighter.0]);
        let target = spatial.cast_ray(position, aim, 400.0, &SpatialFilter::for_entity(entity));
        duel.note((position.x.to_bits(), target.map(|hit| hit.distance.to_bits())));
        if fires {
            let muzzle = position + aim * 12.0;
            commands.spawn((
                (Rollback, Bullet(aim * 30.0), duel.key(), SweptFrom(muzzle)),
                Collider::circle(2.0),
                Transform::from_translation(muzzle.extend(0.0)),
                CollisionLayers::new(Layer::Bullet, [Layer::Level, Layer::Fighter]),
            ));
        }
    }
}

fn travel(
    frame: Res<RollbackFrameCount>,
    mut things: Query<(&mut Transform, Option<&Bullet>), Or<(With<Bullet>, With<Lift>)>>,
) {
    let swing = (frame.0 % 120 - 60).abs() as f32 / 2.0;
    for (mut transform, bullet) in &mut things {
        transform.translation = match bullet {
            Some(bullet) => transform.translation + bullet.0.extend(0.0),
            None => vec3(swing - 15.0, 10.0 + swing / 4.0, 0.0),
        };
    }
}

/// Events are read after the step, in the same tick.
fn resolve_hits(
    mut commands: Commands,
    mut duel: ResMut<Duel>,
    hits: Collisions<With<Bullet>>,
    keys: Query<&CollisionKey>,
    fighters: Query<&Fighter>,
) {
    for ended in hits.ended() {
        duel.note((ended.step, keys.get(ended.other).ok()));
    }
    for hit in hits.started() {
        duel.note((keys.get_many([hit.entity, hit.other]).ok(), hit.fraction.to_bits()));
        commands.entity(hit.entity).try_despawn();
        if let Ok(fighter) = fighters.get(hit.other) {
            duel.knockouts[fighter.0] += 1;
            commands.entity(hit.other).try_despawn();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_replay_is_the_same() {
        let app = play(roll_back_collisions);
        assert_eq!(app.world().resource::<Mismatches>().0, 0);
        assert!(app.world().resource::<RollbackFrameCount>().0 >= FRAMES - 1);
        assert!(app.world().resource::<Duel>().knockouts.iter().all(|&count| count > 5));
    }

    #[test]
    fn without_the_state_it_is_not() {
        assert!(play(()).world().resource::<Mismatches>().0 > 0);
    }
}
