//! Piles, deep hierarchies and a long run.

use bevy_app::{App, TaskPoolPlugin};
use bevy_ecs::{prelude::*, system::SystemState};
use bevy_graze2d::{CollisionCounts, prelude::*};
use bevy_math::{Dir2, Vec2};
use bevy_transform::components::Transform;

use crate::{Trial, kilobytes};

pub(crate) const TRIALS: &[Trial] = &[
    ("pile of 2,000, just within the pairs", 20, || pile(2000, BroadPhase::Auto, false)),
    ("pile of 50,000", 10, || pile(50_000, BroadPhase::Auto, false)),
    ("pile of 50,000 in the tree", 10, || pile(50_000, BroadPhase::RTree, false)),
    ("pile of 50,000 with one owner", 10, || pile(50_000, BroadPhase::Auto, true)),
    ("pile of 1,000,000", 60, || pile(1_000_000, BroadPhase::Auto, false)),
    ("chain of 100,000 children", 10, chain),
    ("100,000 steps of churn", 600, soak),
];

pub(crate) fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), CollisionPlugin));
    app
}

pub(crate) fn step(app: &mut App) -> CollisionCounts {
    app.update();
    app.world().resource::<CollisionStats>().counts
}

/// Three steps with the pile, and one after it is gone. A pair beside it must never be missed.
fn pile(count: usize, broad_phase: BroadPhase, has_owner: bool) -> String {
    let mut app = new_app();
    app.insert_resource(CollisionConfig::default().with_broad_phase(broad_phase));
    let world = app.world_mut();
    world.add_observer(|_: On<CollisionStarted>| {});
    world.spawn_batch([Collider::circle(1.0), Collider::circle(1.0)]);
    // On the edge between two strips, so that sweep-and-prune sees the pile twice.
    let root = world.spawn(Transform::from_xyz(0.0, 120.0, 0.0)).id();
    if has_owner {
        world.entity_mut(root).insert(CollisionOwner);
    }
    world.spawn_batch((0..count).map(|_| (Collider::circle(1.0), ChildOf(root))));

    let pairs = count * (count - 1) / 2;
    let is_within = pairs < CollisionConfig::default().max_pairs as usize;
    let expected = if is_within { (pairs + 1, 0) } else { (1, count) };
    for _ in 0..3 {
        app.world_mut().get_mut::<Transform>(root).unwrap().translation.x += 1.0;
        let counts = step(&mut app);
        assert_eq!((counts.contacts, counts.piled), expected);
    }
    app.world_mut().despawn(root);
    let counts = step(&mut app);
    assert_eq!((counts.contacts, counts.piled, counts.ended), (1, 0, expected.0 - 1));
    format!("contacts {}, over the limit {}", expected.0, expected.1)
}

fn chain() -> String {
    let mut app = new_app();
    let world = app.world_mut();
    let link = (Collider::circle(0.6), Transform::from_xyz(1.0, 0.0, 0.0));
    let root = world.spawn(link.clone()).id();
    (1..100_000).fold(root, |parent, _| world.spawn((link.clone(), ChildOf(parent))).id());
    let contacts = step(&mut app).contacts;
    assert_eq!(contacts, 99_999);
    format!("contacts {contacts}")
}

/// A thousand colliders of every role drift ever further, and 2% are replaced in each step.
fn soak() -> String {
    const COUNT: u32 = 1000;
    let mut app = new_app();
    app.init_resource::<CollisionState>().add_observer(|_: On<CollisionEnded>| {});
    let mut queries = SystemState::<SpatialQuery>::new(app.world_mut());
    let mut entities = vec![Entity::PLACEHOLDER; COUNT as usize];
    let (mut events, mut early, mut rng) = (0, 0, fastrand::Rng::with_seed(1));
    for serial in 0..100_000 * COUNT / 50 {
        let at = Vec2::new((rng.u32(..512) + serial / 200) as f32, rng.u32(..512) as f32);
        let world = app.world_mut();
        // One in four lasts long enough to come to rest.
        let place = rng.u32(..COUNT).min(rng.u32(..COUNT)) as usize;
        let _ = world.try_despawn(entities[place]);
        let shape = Collider::regular_polygon(6.0, 3 + serial % 70);
        let pose = Transform::from_translation(at.extend(0.0));
        let mut entity = world.spawn((shape, pose, CollisionKey(serial.into())));
        match serial % 16 {
            0 => entity.insert((Swept, Teleported)),
            1 => entity.insert((Mover::new(1), Crowd::default())),
            2 => entity.insert(CollisionOwner).with_child(Collider::circle(9.0)),
            _ => &mut entity,
        };
        entities[place] = entity.id();
        queries.get(world).unwrap().cast_ray(at, Dir2::X, 99.0, &SpatialFilter::default());
        if serial % (COUNT / 50) == 0 {
            events += step(&mut app).started;
        }
        if serial == 20_000 * COUNT / 50 {
            early = kilobytes("RssAnon");
        }
    }
    let late = kilobytes("RssAnon");
    assert!(events > 1_000_000 && late < early + early / 10, "{events}: {early} kB, then {late}");
    format!("{early} kB after 20,000 steps, and {late} at the end")
}
