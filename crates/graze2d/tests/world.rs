//! Whole steps, with no engine: their results, and the work that they take.

use std::collections::BTreeMap;

use fastrand::Rng;
use graze2d::{
    BroadPhase, Collider, CollisionCounts, CollisionLayers, CollisionWorld, Contact, Impact,
    MoveOptions, PlacedCollider, Pose, ShapeError, Touching, Vec2,
};

const BROAD_PHASES: [BroadPhase; 3] =
    [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree];

fn world(broad_phase: BroadPhase) -> CollisionWorld {
    let mut world = CollisionWorld::default();
    world.config.broad_phase = broad_phase;
    world
}

fn shape(id: u32) -> Collider {
    match id % 4 {
        0 => Collider::circle(6.0),
        1 => Collider::rectangle(12.0, 9.0),
        2 => Collider::regular_polygon(7.0, 6),
        _ => Collider::capsule(3.0, 8.0),
    }
}

fn pose(rng: &mut Rng, side: f32) -> Pose {
    Pose::new(Vec2::new(rng.f32(), rng.f32()) * side, rng.f32() * 7.0, Vec2::ONE)
}

fn come_to_rest(world: &mut CollisionWorld) -> CollisionCounts {
    (0..10).map(|_| world.step()).last().unwrap()
}

#[test]
fn every_broad_phase_gives_the_contacts_of_testing_all_pairs_in_order() {
    let mut rng = Rng::with_seed(1);
    let mut worlds = BROAD_PHASES.map(world);
    let mut placed = BTreeMap::new();
    let mut before: Vec<([u32; 2], Contact)> = Vec::new();
    for step in 0..60 {
        for _ in 0..if step % 30 == 0 { 900 } else { rng.usize(..8) } {
            // Ids of every size, so that the sort meets all its digits.
            let id = rng.u32(..600).wrapping_mul(if step < 30 { 1 } else { 0x00F1_2345 });
            let pose = pose(&mut rng, 300.0);
            placed.insert(id, shape(id).at(pose).unwrap());
            worlds.iter_mut().for_each(|world| world.insert(id, &shape(id), pose));
        }
        let gone = *placed.keys().nth(rng.usize(..placed.len())).unwrap();
        placed.remove(&gone);

        let pairs = placed.iter().flat_map(|a| placed.range(a.0..).skip(1).map(move |b| (a, b)));
        let now: Vec<_> = pairs
            .filter_map(|((&i, a), (&j, b))| Some(([i, j], a.contact(b, Touching::Ignored)?)))
            .collect();
        let lacks =
            |list: &[([u32; 2], Contact)], ids| list.binary_search_by_key(&ids, |p| p.0).is_err();
        assert!(now.len() > 300);
        for world in &mut worlds {
            assert!(world.remove(gone) && !world.set_pose(gone, Vec2::ZERO));
            assert_eq!(world.step().contacts, now.len());
            assert!(world.contacts().eq(now.iter().copied()), "step {step}");
            let started = world.started().map(|pair| (pair.ids, pair.contact));
            assert!(started.eq(now.iter().copied().filter(|p| lacks(&before, p.0))));
            assert!(world.ended().eq(before.iter().map(|p| p.0).filter(|&ids| lacks(&now, ids))));
        }
        before = now;
    }
}

#[test]
fn an_idle_step_over_flush_tiles_tests_no_pair_and_edits_no_tree() {
    for broad_phase in BROAD_PHASES {
        let mut world = world(broad_phase);
        world.config.touching = Touching::Counted;
        for id in 0..10_000 {
            let place = Vec2::new((id % 100) as f32, (id / 100) as f32) * 16.0;
            world.insert(id, &Collider::rectangle(16.0, 16.0), place);
        }
        let idle = come_to_rest(&mut world);
        // Neighbours along the rows, the columns, and both diagonals.
        assert_eq!(idle.contacts, 2 * 99 * 100 + 2 * 99 * 99);
        assert_eq!((idle.candidates, idle.tree_edits, idle.changed), (0, 0, 0));
        assert_eq!(idle.in_tree, if broad_phase == BroadPhase::SweepAndPrune { 0 } else { 10_000 });

        world.set_pose(0, Vec2::ZERO);
        assert_eq!(world.step().candidates, 0, "a pose set to what it was wakes nothing");
        world.set_pose(0, Vec2::new(-1.0, 0.0));
        let woken = world.step();
        assert_eq!((woken.candidates, woken.ended), (1, 2));

        world.config.touching = Touching::Ignored;
        assert_eq!(world.step().contacts, 0, "a new policy applies to resting pairs");
    }
}

#[test]
fn a_row_and_a_column_of_circles_have_no_candidates() {
    for (broad_phase, direction) in
        BROAD_PHASES.into_iter().flat_map(|b| [(b, Vec2::X), (b, Vec2::Y)])
    {
        let mut world = world(broad_phase);
        (0..13_000)
            .for_each(|id| world.insert(id, &Collider::circle(1.0), direction * 3.0 * id as f32));
        let counts = world.step();
        assert_eq!((counts.colliders, counts.candidates), (13_000, 0));
    }
}

#[test]
fn coincident_circles_whose_layer_ignores_itself_form_no_pair() {
    for broad_phase in BROAD_PHASES {
        let mut world = world(broad_phase);
        for id in 0..10_000 {
            world.insert(id, &Collider::circle(1.0), Vec2::ZERO);
            world.set_layers(id, CollisionLayers::new(0b10, 0b01));
        }
        assert_eq!(world.step().candidates, 0);
        world.insert(10_000, &Collider::circle(1.0), Vec2::X);
        assert_eq!(world.step().candidates, 10_000);
    }
}

#[test]
fn auto_files_what_rests_and_sweeps_what_moves() {
    let mut rng = Rng::with_seed(2);
    let mut world = world(BroadPhase::Auto);
    (0..2_000).for_each(|id| world.insert(id, &shape(id), pose(&mut rng, 1000.0)));
    let mut step_moving = |count: u32, steps: usize| {
        let step = |_| {
            (0..count).for_each(|id| assert!(world.set_pose(id, pose(&mut rng, 1000.0))));
            world.step().in_tree
        };
        (0..steps).map(step).last().unwrap()
    };
    assert_eq!(step_moving(20, 10), 1_980);
    assert_eq!(step_moving(300, 1), 1_700);
    assert_eq!(step_moving(1_900, 1), 0, "a tree for so few does not pay");
    assert_eq!(step_moving(20, 70), 1_980);
}

#[test]
fn a_level_enters_the_tree_at_once_and_a_crowd_that_stops_a_little_at_a_time() {
    let (mut rng, mut world) = (Rng::with_seed(5), world(BroadPhase::Auto));
    (0..6_000).for_each(|id| world.insert(id, &shape(id), pose(&mut rng, 9000.0)));
    assert_eq!((0..10).map(|_| world.step().in_tree).last(), Some(6_000));

    (0..6_000).for_each(|id| assert!(world.set_pose(id, pose(&mut rng, 9000.0))));
    assert_eq!(world.step().in_tree, 0);
    let steps = Vec::from_iter((0..500).map(|_| world.step()));
    assert!(steps.iter().all(|step| step.tree_edits < 60));
    assert_eq!(steps[499].in_tree, 6_000);
}

#[test]
fn auto_does_not_waver_when_things_move_only_in_some_steps() {
    let mut rng = Rng::with_seed(4);
    let mut world = world(BroadPhase::Auto);
    (0..1_800).for_each(|id| world.insert(id, &shape(id), pose(&mut rng, 1000.0)));
    for step in 0..100 {
        if step % 4 == 1 {
            (0..1_000).for_each(|id| assert!(world.set_pose(id, pose(&mut rng, 1000.0))));
        }
        // They enter the tree when they are spawned, and leave it when most first move.
        assert_eq!(world.step().tree_edits > 0, step < 2, "step {step}");
    }
}

#[test]
fn flush_tiles_give_no_events_at_any_quarter_turn() {
    let mut world = CollisionWorld::default();
    for id in 0..400 {
        let place = Vec2::new((id % 20) as f32, (id / 20) as f32) * 16.0;
        let turn = std::f32::consts::FRAC_PI_2 * (id % 9 % 5) as f32;
        world.insert(id, &Collider::rectangle(16.0, 16.0), Pose::new(place, turn, Vec2::ONE));
    }
    assert_eq!(world.step().contacts, 0);
}

#[test]
fn an_invalid_collider_is_reported_once_and_comes_back_when_fixed() {
    let mut world = CollisionWorld::default();
    world.insert(1, &Collider::circle(1.0), Vec2::ZERO);
    world.insert(2, &Collider::circle(1.0), Vec2::X);
    world.step();
    for expected in [vec![(2, ShapeError::NonFinitePose)], vec![]] {
        world.set_pose(2, Vec2::NAN);
        assert_eq!(world.step().contacts, 0);
        assert_eq!(world.new_faults().collect::<Vec<_>>(), expected);
    }
    world.set_pose(2, Vec2::X);
    assert_eq!(world.step().started, 1);
}

#[test]
fn a_steady_step_allocates_nothing() {
    let mut world = CollisionWorld::default();
    let mut rng = Rng::with_seed(3);
    (0..6_000).for_each(|id| world.insert(id, &shape(id), pose(&mut rng, 1000.0)));
    let mut cycle = || {
        for seed in 0..10 {
            let mut rng = Rng::with_seed(seed);
            (0..1_000).for_each(|id| assert!(world.set_pose(id, pose(&mut rng, 1000.0))));
            assert!(world.step().started > 500);
        }
    };
    cycle();
    cycle();
    assert_eq!(allocation_counter::measure(cycle).count_total, 0);
}

#[test]
fn circles_and_boxes_are_built_cloned_and_placed_without_allocating() {
    let hull = Collider::convex_hull([Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap();
    let place_all = || {
        for collider in (0..4).map(shape).chain([hull.clone()]) {
            assert!(collider.clone().at(Vec2::ONE).is_ok());
        }
    };
    place_all();
    assert_eq!(allocation_counter::measure(place_all).count_total, 0);
}

#[test]
fn queries_find_what_asking_each_collider_of_the_last_step_finds() {
    let (mut rng, mut world) = (Rng::with_seed(5), CollisionWorld::default());
    let (mut next, mut found) = (BTreeMap::new(), 0);
    for step in 0..20 {
        world.step();
        let mut last = next.clone();
        for _ in 0..if step == 0 { 400 } else { 10 } {
            let (id, pose, shape) = (rng.u32(..400), pose(&mut rng, 200.0), shape(rng.u32(..)));
            world.insert(id, &shape, pose);
            next.insert(id, shape.at(pose).unwrap());
            let gone = rng.u32(..800);
            assert_eq!(world.remove(gone), next.remove(&gone).is_some());
            last.remove(&gone);
        }

        let is_even = |id: u32| id.is_multiple_of(2);
        last.retain(|&id, _| is_even(id));
        let first = |cast: &dyn Fn(&PlacedCollider) -> Option<Impact>| {
            let hits = last.iter().filter_map(|(&id, target)| Some((id, cast(target)?)));
            hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
        };
        for _ in 0..20 {
            let pose = pose(&mut rng, 200.0);
            let (point, way, probe) = (pose.translation, pose.x_axis, shape(1).at(pose).unwrap());
            let ray = first(&|target| target.cast_ray(point, way, 50.0));
            assert_eq!(world.cast_ray(point, way, 50.0, is_even), ray);
            let cast = first(&|target| probe.cast(way, 50.0, target));
            assert_eq!(world.cast_shape(&probe, way, 50.0, is_even), cast);
            let holders = last.iter().filter(|(_, shape)| shape.contains_point(point));
            assert!(world.at_point(point, is_even).eq(holders.map(|(&id, _)| id)));
            let contact = |(&id, other)| Some((id, probe.contact(other, Touching::Ignored)?));
            assert!(world.overlapping(&probe, is_even).eq(last.iter().filter_map(contact)));
            found += usize::from(ray.is_some());
        }
    }
    assert!(found > 100, "{found} hits are no fair test");
}

#[test]
fn a_swept_bullet_meets_walls_in_the_order_of_time_unless_it_jumps() {
    let mut world = CollisionWorld::default();
    world.insert(0, &Collider::circle(1.0), Vec2::ZERO);
    for (id, x) in [(1, 600.0), (2, 300.0)] {
        world.insert(id, &Collider::rectangle(0.1, 9.0), Vec2::X * x);
    }
    assert!(world.set_swept(0, true) && !world.set_swept(3, true));
    world.step();

    world.set_pose(0, Vec2::X * 1000.0);
    world.step();
    let started = world.started().map(|pair| (pair.ids, (pair.fraction * 1000.0).round()));
    assert!(started.eq([([0, 2], 299.0), ([0, 1], 599.0)]));
    assert_eq!(world.step().ended, 2);
    assert!(world.teleport(0, Vec2::ZERO) && !world.teleport(3, Vec2::ZERO));
    assert_eq!(world.step().started, 0);
}

#[test]
fn a_move_crosses_the_seams_of_separate_tiles_and_stops_at_a_wall() {
    let mut world = CollisionWorld::default();
    // Ids that are not the order of insertion.
    for column in 0..10 {
        let corner = Vec2::new(16.0 * column as f32, -16.0);
        world.insert(
            50 - column,
            &Collider::from_corner_size(corner, Vec2::splat(16.0)),
            Vec2::ZERO,
        );
    }
    world.insert(7, &Collider::rectangle(2.0, 99.0), Vec2::new(141.0, 0.0));
    world.step();

    let body = Collider::rectangle(8.0, 8.0).at(Vec2::new(8.0, 4.0)).unwrap();
    let go = |filter: fn(u32) -> bool| {
        world.move_and_slide(&body, Vec2::new(145.0, -9.0), &MoveOptions::platformer(), filter)
    };
    let blocked = go(|_| true);
    assert!(blocked.offset.abs_diff_eq(Vec2::new(128.0, 0.0), 0.05), "{blocked:?}");
    let ids = [blocked.floor, blocked.wall, blocked.ceiling].map(|hit| Some(hit?.0));
    assert_eq!(ids, [Some(42), Some(7), None]);
    assert!(blocked.hits().any(|(id, hit)| (id, hit.normal) == (7, Vec2::NEG_X)));
    assert!(go(|id| id != 7).offset.abs_diff_eq(Vec2::new(145.0, 0.0), 0.05));
}

#[test]
fn new_layers_do_not_hide_a_resting_collider_from_queries() {
    let mut world = CollisionWorld::default();
    let place = |id: u32| Vec2::X * 3.0 * id as f32;
    (0..200).for_each(|id| world.insert(id, &Collider::circle(1.0), place(id)));
    let found = |world: &CollisionWorld| {
        (0..200).flat_map(|id| world.at_point(place(id), |_| true)).count()
    };
    for _ in 0..20 {
        world.step();
        assert_eq!(found(&world), 200);
    }
    assert!(
        world.set_layers(7, CollisionLayers::NONE) && !world.set_layers(200, CollisionLayers::NONE)
    );
    assert_eq!(found(&world), 200);
}
