//! The step in any schedule, and what it costs.

use bevy::{
    diagnostic::DiagnosticsStore,
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_graze2d::prelude::*;

use crate::game::{
    Game,
    Heard::{Ended, Started},
    at,
};

#[test]
fn no_system_order_is_ambiguous() {
    for label in [PostUpdate.intern(), FixedPostUpdate.intern()] {
        let mut game = Game::with(CollisionPlugin::in_schedule(label));
        let mover = |_: Query<&mut Transform>, _: Collisions, _: CandidatePairs| {};
        let filter = |_: PairFilter, _: CandidatePairs, _: Query<&mut Transform>, _: Collisions| {};
        game.app
            .add_systems(label, (mover.before(CollisionSystems), filter.in_set(PairFilterSystems)));
        game.schedule_scope(label, |world, schedule| {
            let strict =
                ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
            schedule.set_build_settings(strict).initialize(world).unwrap();
        });
    }
}

#[test]
fn the_plugin_needs_no_other() {
    let mut game = Game { app: App::new() };
    game.app.add_plugins(CollisionPlugin);
    let (a, b) = game.add_pair();
    assert_eq!(game.step(), [Started(a, b)]);
}

#[test]
fn every_reader_sees_each_event_once_however_often_the_step_runs() {
    /// For each of two readers, the step of each event and whether it is a start.
    #[derive(Resource, Default)]
    struct Seen([Vec<(u64, bool)>; 2]);

    fn read<const READER: usize>(collisions: Collisions, mut seen: ResMut<Seen>) {
        seen.0[READER].extend(collisions.started().map(|event| (event.step, true)));
        seen.0[READER].extend(collisions.ended().map(|event| (event.step, false)));
    }

    for (label, frames) in [
        (FixedPostUpdate.intern(), [0, 0, 3, 1, 0, 0]),
        (FixedPostUpdate.intern(), [1, 0, 0, 0, 1, 1]),
        (PostUpdate.intern(), [0, 0, 0, 0, 0, 2]),
    ] {
        let mut game = Game::with(CollisionPlugin::in_schedule(label));
        let (_, b) = game.add_pair();
        let leave = move |stats: Res<CollisionStats>, mut commands: Commands| {
            commands.entity(b).insert(at(1.0 + 9.0 * stats.step as f32, 0.0));
        };
        game.app.init_resource::<Seen>().add_systems(label, leave.before(CollisionSystems));
        game.app.add_systems(Update, read::<0>).add_systems(FixedUpdate, read::<1>);
        // Time's first update only starts its clock.
        game.resource_mut::<Time<Real>>().update_with_duration(default());
        for ticks in frames {
            game.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks));
            game.app.update();
        }
        assert_eq!(game.resource::<Seen>().0, [[(1, true), (2, false)]; 2], "{frames:?}");
    }
}

#[test]
fn a_despawn_is_not_missed_while_the_step_or_one_phase_is_paused() {
    #[derive(Resource)]
    struct Paused;

    let phases = [
        CollisionPhase::Update,
        CollisionPhase::Broad,
        CollisionPhase::Narrow,
        CollisionPhase::Report,
    ];
    for set in phases.map(|phase| phase.intern()).into_iter().chain([CollisionSystems.intern()]) {
        let mut game = Game::new();
        game.app.configure_sets(PostUpdate, set.run_if(not(resource_exists::<Paused>)));
        let (a, b) = game.add_pair();
        game.step();
        game.insert_resource(Paused);
        game.despawn(b);
        assert_eq!(game.step(), []);
        let c = game.add((Collider::circle(1.0), at(0.0, 1.0)));
        (0..5).for_each(|_| assert_eq!(game.step(), []));
        game.remove_resource::<Paused>();
        assert_eq!(game.step(), [Ended(a, b), Started(a, c)], "{set:?}");
    }
}

#[test]
fn times_and_counts_are_diagnostics() {
    let mut game = Game::new();
    game.add_pair();
    game.add((Collider::circle(1.0), at(-1.9, 1.9)));
    game.step();
    let stats = *game.resource::<CollisionStats>();
    let value = |path| game.resource::<DiagnosticsStore>().get(&path).unwrap().value().unwrap();
    let counts = [CollisionStats::COLLIDERS, CollisionStats::CANDIDATES, CollisionStats::CONTACTS];
    assert_eq!(counts.map(value), [3.0, 2.0, 1.0]);
    assert_eq!([CollisionStats::STARTED, CollisionStats::ENDED].map(value), [1.0, 0.0]);
    for (path, time) in [
        (CollisionStats::UPDATE_TIME, stats.update_time),
        (CollisionStats::BROAD_TIME, stats.broad_time),
        (CollisionStats::NARROW_TIME, stats.narrow_time),
        (CollisionStats::REPORT_TIME, stats.report_time),
    ] {
        assert_eq!(value(path), time.as_secs_f64() * 1000.0);
    }
}

/// Spawning a task allocates, so this also shows that a small world never touches the pool.
#[test]
fn a_steady_step_of_a_small_world_allocates_nothing() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Tick;

    fn shake(
        stats: Res<CollisionStats>,
        collisions: Collisions,
        mut all: Query<(Entity, &mut Transform)>,
    ) {
        for (entity, mut transform) in &mut all {
            let neighbours = collisions.with(entity).count() as f32;
            transform.translation.y =
                (stats.step % 2 * u64::from(entity.index_u32() % 2)) as f32 * 3.0;
            transform.translation.z = neighbours;
        }
    }

    let mut game = Game::with(CollisionPlugin::in_schedule(Tick));
    game.app.add_systems(Tick, shake.before(CollisionSystems));
    game.schedule_scope(Tick, |_, schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    game.add_observer(|_: On<CollisionStarted>| {});
    let parent = game.add(Transform::IDENTITY);
    for index in 0..500 {
        game.add((Collider::regular_polygon(1.0, 6), at(index as f32, 0.0), ChildOf(parent)));
    }
    let mut cycle = || {
        for _ in 0..130 {
            game.run_schedule(Tick);
            game.resource_mut::<Messages<CollisionStarted>>().clear();
            game.resource_mut::<Messages<CollisionEnded>>().clear();
        }
    };
    // The still half goes into the tree on the way.
    cycle();
    assert_eq!(allocation_counter::measure(cycle).count_total, 0);
    let counts = game.resource::<CollisionStats>().counts;
    assert_eq!(counts.started + counts.ended, 499);
}
