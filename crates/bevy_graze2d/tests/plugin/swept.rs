//! Colliders that are tested along their path.

use bevy::prelude::*;
use bevy_graze2d::{explain_pair, prelude::*};
use fastrand::Rng;

use crate::game::{
    Game,
    Heard::{Ended, Started},
    at,
};

/// A bullet of radius 1 at X = -100, and a thin wall at X = 0, after one step.
fn range() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    let bullet = game.add((Collider::circle(1.0), Swept, at(-100.0, 0.0)));
    let wall = game.add(Collider::segment(vec2(0.0, -10.0), vec2(0.0, 10.0)));
    game.step();
    (game, bullet, wall)
}

fn starts(game: &mut Game) -> Vec<CollisionStarted> {
    game.app.update();
    game.resource_mut::<Messages<CollisionStarted>>().drain().collect()
}

#[test]
fn a_crossing_starts_at_its_impact_and_ends_in_the_next_step() {
    for broad_phase in [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree] {
        let (mut game, bullet, wall) = range();
        game.resource_mut::<CollisionConfig>().broad_phase = broad_phase;
        (0..10).for_each(|_| assert_eq!(game.step(), []));
        game.set(bullet, at(296.0, 0.0));
        let impact = CollisionStarted::new(bullet, wall, Contact::new(Vec2::X, 0.0, Vec2::ZERO));
        assert_eq!(starts(&mut game), [impact.with_fraction(0.25).with_step(12)]);
        assert!(explain_pair(&game, wall, bullet).to_string().contains("met along (-1, 0) during"));
        assert_eq!([game.step(), game.step()], [vec![Ended(bullet, wall)], vec![]]);
    }
}

#[test]
fn without_the_marker_it_passes_through_and_a_near_miss_is_no_hit() {
    let (mut game, bullet, _) = range();
    for place in
        [at(-100.0, 11.01), at(100.0, 11.01), at(100.0, 11.0), at(-100.0, 11.0), at(-1.01, 0.0)]
    {
        game.set(bullet, place);
        assert_eq!(game.step(), [], "{place:?}");
    }
    game.unset::<Swept>(bullet);
    game.set(bullet, at(100.0, 0.0));
    assert_eq!(game.step(), []);
}

#[test]
fn a_bullet_that_ends_past_the_middle_of_a_wall_has_the_normal_of_its_impact() {
    let (mut game, bullet, wall) = range();
    game.set(bullet, at(0.5, 0.0));
    assert_eq!(starts(&mut game)[0].contact.normal, Vec2::X);
    game.expect(bullet, wall, 0.5, Vec2::NEG_X);
    assert_eq!(game.step(), []);
    game.set(bullet, at(100.0, 0.0));
    assert_eq!(game.step(), [Ended(bullet, wall)], "leaving is no new crossing");
}

#[test]
fn crossing_back_at_once_is_a_second_hit() {
    let (mut game, bullet, wall) = range();
    game.set(bullet, at(100.0, 0.0));
    game.step();
    game.set(bullet, at(-100.0, 0.0));
    assert_eq!(game.step(), [Ended(bullet, wall), Started(bullet, wall)]);
}

#[test]
fn a_bullets_hits_come_in_the_order_of_time() {
    let (mut game, bullet, wall) = range();
    let [last, first, third] =
        [100.0, -50.0, 30.0].map(|x| game.add((Collider::circle(2.0), at(x, 0.0))));
    game.observe(Some(bullet));
    game.set(bullet, at(100.0, 0.0));
    let in_order = [first, wall, third, last].map(|target| Started(bullet, target));
    assert_eq!((game.step(), game.take_observed()), (in_order.to_vec(), in_order.to_vec()));
}

#[test]
fn only_relative_motion_counts() {
    let mut game = Game::new();
    let bullet = game.add((Collider::circle(1.0), Swept, at(-100.0, 0.0)));
    let paths = [
        // It keeps pace ahead, crosses the path too early, and meets the bullet halfway.
        (at(-90.0, 0.0), at(110.0, 0.0)),
        (at(50.0, -20.0), at(50.0, 180.0)),
        (at(0.0, 100.0), at(0.0, -100.0)),
    ];
    let others = paths.map(|(from, _)| game.add((Collider::circle(1.0), from)));
    game.step();
    game.set(bullet, at(100.0, 0.0));
    others.into_iter().zip(paths).for_each(|(other, (_, to))| game.set(other, to));
    let [hit] = starts(&mut game)[..] else { panic!("one should be hit") };
    let before = 2.0_f32.sqrt();
    assert!(
        hit.other == others[2] && (hit.fraction - (100.0 - before) / 200.0).abs() < 1e-6,
        "{hit:?}"
    );
    assert!(hit.contact.points()[0].abs_diff_eq(vec2(-before, before) / 2.0, 1e-4), "{hit:?}");
}

#[test]
fn spawning_enabling_fixing_and_teleporting_do_not_sweep() {
    let jumps: [fn(&mut Game, Entity); 4] = [
        |game, bullet| {
            game.set(bullet, ColliderDisabled);
            game.step();
            game.unset::<ColliderDisabled>(bullet);
        },
        |game, bullet| {
            game.set(bullet, at(f32::NAN, 0.0));
            game.step();
        },
        |game, bullet| game.set(bullet, Teleported),
        |game, bullet| {
            let parent = game.add(Transform::IDENTITY);
            game.set(bullet, ChildOf(parent));
            game.set(parent, Teleported);
        },
    ];
    for (index, jump) in jumps.into_iter().enumerate() {
        let (mut game, bullet, wall) = range();
        jump(&mut game, bullet);
        game.set(bullet, at(100.0, 0.0));
        game.add((Collider::circle(1.0), Swept, at(-50.0, 5.0)));
        assert_eq!(game.step(), [], "{index}");
        game.set(bullet, at(-100.0, 0.0));
        assert_eq!(game.step(), [Started(bullet, wall)], "{index}");
    }
}

#[test]
fn a_refresh_or_a_new_shape_does_not_shorten_the_path() {
    let (mut game, bullet, wall) = range();
    game.set(bullet, at(50.0, 0.0));
    refresh_spatial_query(&mut game);
    game.set(bullet, ColliderDisabled);
    refresh_spatial_query(&mut game);
    game.unset::<ColliderDisabled>(bullet);
    game.set(bullet, (at(100.0, 0.0), Collider::circle(2.0)));
    assert_eq!(game.step(), [Started(bullet, wall)]);
}

#[test]
fn a_bullet_that_ends_a_step_just_touching_hits_once() {
    for touching in [Touching::Ignored, Touching::Counted] {
        for stop in [-1.0, -1.000_001, -0.999_999] {
            let (mut game, bullet, wall) = range();
            game.resource_mut::<CollisionConfig>().touching = touching;
            let heard = [stop, 98.0, 197.0].map(|x| {
                game.set(bullet, at(x, 0.0));
                game.step()
            });
            assert_eq!(heard.concat(), [Started(bullet, wall), Ended(bullet, wall)], "{stop}");
            assert_eq!(
                heard[0].len(),
                usize::from(stop > -1.0 || (stop, touching) == (-1.0, Touching::Counted))
            );
        }
    }
}

#[test]
fn a_stick_that_turns_as_it_leaves_hits_the_wall_only_if_it_goes_through() {
    for (x, hits) in [(100.0, 1), (-100.0, 0)] {
        let (mut game, stick, _) = range();
        game.set(stick, (Collider::rectangle(1.0, 20.0), at(-5.0, 0.0)));
        assert_eq!(game.step(), []);
        game.set(stick, at(x, 0.0).with_rotation(Quat::from_rotation_z(1.57)));
        assert_eq!(game.step().len(), hits);
    }
}

#[test]
fn a_teleport_outlasts_a_pause_and_lets_a_bullet_be_put_back() {
    let (mut game, bullet, wall) = range();
    game.entity_mut(bullet).observe(|hit: On<CollisionStarted>, mut commands: Commands| {
        commands.entity(hit.entity).insert((at(-2.0, 0.0), Teleported));
    });
    game.set(bullet, at(100.0, 0.0));
    assert_eq!(game.step(), [Started(bullet, wall)]);
    let after_a_while = |mut frames: Local<u32>| {
        *frames += 1;
        *frames > 5
    };
    game.app.configure_sets(PostUpdate, CollisionSystems.run_if(after_a_while));
    assert_eq!([(); 8].map(|()| game.step()).concat(), [Ended(bullet, wall)]);
    assert!(!game.entity(bullet).contains::<Teleported>());
}

#[test]
fn a_filter_sees_the_normal_of_the_impact_wherever_the_bullet_ends() {
    for x in [-0.5, 0.5, 100.0] {
        let (mut game, bullet, wall) = range();
        let from_the_left =
            |mut filter: PairFilter| filter.retain(|hit| hit.contact.normal.x > 0.0);
        game.app.add_systems(PostUpdate, from_the_left.in_set(PairFilterSystems));
        game.set(bullet, at(x, 0.0));
        assert_eq!(game.step(), [Started(bullet, wall)]);
    }
}

/// Two moving circles are at their nearest where a quadratic is least.
#[test]
fn random_flights_of_circles_match_a_quadratic() {
    let mut rng = Rng::with_seed(1);
    let mut game = Game::new();
    let mut point = |reach: f32| (vec2(rng.f32(), rng.f32()) - 0.5) * reach;
    let mut places: Vec<Vec2> = (0..240).map(|_| point(400.0)).collect();
    let entities: Vec<Entity> =
        places.iter().map(|p| game.add((Collider::circle(1.5), at(p.x, p.y)))).collect();
    entities.iter().step_by(4).for_each(|&entity| game.set(entity, Swept));
    game.step();

    let mut crossings = 0;
    for step in 0..60 {
        // Half stand still for good, and the rest now and then.
        let moves = |index: usize| index < 120 && !(index + step).is_multiple_of(5);
        let motions: Vec<Vec2> =
            (0..240).map(|index| if moves(index) { point(90.0) } else { Vec2::ZERO }).collect();
        let before = places.clone();
        for ((place, motion), &entity) in places.iter_mut().zip(&motions).zip(&entities) {
            *place += *motion;
            game.set(entity, at(place.x, place.y));
        }
        let (events, now) = (starts(&mut game), game.collisions());
        for (i, j) in (0..240).flat_map(|i| (i + 1..240).map(move |j| (i, j))) {
            let (from, to) =
                ((before[j] - before[i]).as_dvec2(), (places[j] - places[i]).as_dvec2());
            let along = to - from;
            let nearest = (from
                + along * (-from.dot(along) / along.dot(along).max(1e-30)).clamp(0.0, 1.0))
            .length();
            if [from.length(), to.length(), nearest]
                .iter()
                .any(|distance| (distance - 3.0).abs() < 1e-2)
            {
                continue;
            }
            let meets_on_the_way =
                (i % 4 == 0 || j % 4 == 0) && from.length() > 3.0 && nearest < 3.0;
            let is_pair = |a, b| (a, b) == (entities[i], entities[j]);
            assert_eq!(
                now.iter().any(|hit| is_pair(hit.entity, hit.other)),
                meets_on_the_way || to.length() < 3.0
            );
            if meets_on_the_way {
                let hit = events.iter().find(|hit| is_pair(hit.entity, hit.other)).unwrap();
                let then = from + along * f64::from(hit.fraction);
                assert!((then / 3.0).as_vec2().abs_diff_eq(hit.contact.normal, 1e-3), "{hit:?}");
                crossings += 1;
            }
        }
        assert!(events.is_sorted_by_key(|hit| hit.fraction));
    }
    assert!(crossings > 300, "{crossings}");
}

#[test]
fn a_shape_with_parts_meets_one_that_is_larger_or_smaller_where_its_tip_does() {
    let fork = |size: f32| {
        let prong = |y: f32, x: f32| (Collider::regular_polygon(1.0, 4), vec2(x, y));
        Collider::compound([prong(-size, -3.0), prong(0.0, 0.0), prong(size, -3.0)]).unwrap()
    };
    let wall = Collider::polyline([vec2(0.0, -10.0), vec2(0.0, 5.0), vec2(3.0, 9.0)]).unwrap();
    for size in [2.0, 40.0] {
        let mut game = Game::new();
        let fork = game.add((fork(size), Swept, at(-101.0, 1.0)));
        game.add(wall.clone());
        game.step();
        game.set(fork, at(299.0, 1.0));
        let [hit] = starts(&mut game)[..] else { panic!("it should hit once") };
        assert!((hit.fraction - 0.25).abs() < 1e-6 && hit.contact.normal == Vec2::X, "{hit:?}");
        assert!(hit.contact.points()[0].abs_diff_eq(Vec2::Y, 1e-3), "{hit:?}");
        let parts = [hit.contact.part(), hit.contact.other_part()];
        assert_eq!(parts, [1, 0].map(|index| Some(Part::Index(index))));
    }
}

#[test]
fn a_new_bullet_is_swept_from_its_muzzle_once() {
    let (mut game, old, wall) = range();
    game.despawn(old);
    // Its origin goes from -100 to 296 in the world, and its centre from -96 to 300.
    let parent = game.add(at(96.0, 0.0).with_scale(Vec3::splat(2.0)));
    let shape = Collider::circle(0.5).offset(vec2(2.0, 0.0));
    let bullet = game.add((shape, SweptFrom(vec2(-100.0, 0.0)), at(100.0, 0.0), ChildOf(parent)));
    game.run(refresh_spatial_query);
    let [hit] = starts(&mut game)[..] else { panic!("it should hit once") };
    assert_eq!((hit.entity, hit.other, hit.contact.points()), (wall, bullet, &[Vec2::ZERO][..]));
    assert!((hit.fraction - 95.0 / 396.0).abs() < 1e-6, "{hit:?}");

    assert!(game.get::<SweptFrom>(bullet).is_none() && game.get::<Swept>(bullet).is_some());
    assert_eq!([game.step(), game.step()], [vec![Ended(wall, bullet)], vec![]]);
}

#[test]
fn a_bullet_that_is_used_again_takes_only_its_new_path() {
    let (mut game, bullet, wall) = range();
    for from in [vec2(50.0, 0.0), Vec2::NAN, Vec2::INFINITY] {
        game.set(bullet, (Teleported, at(-100.0, 0.0)));
        game.step();
        game.set(bullet, (SweptFrom(from), at(100.0, 0.0)));
        assert_eq!(game.step(), [], "{from}");
    }
    game.set(bullet, (Teleported, SweptFrom(vec2(-50.0, 0.0))));
    assert_eq!(game.step(), [Started(bullet, wall)]);
}
