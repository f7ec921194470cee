//! When and where queries work. Their results are checked against brute force in `model`.

use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::game::{Game, Heard::Started, at};

fn along_x(spatial: SpatialQuery) -> Option<(Entity, f32)> {
    let hit = spatial.cast_ray(Vec2::ZERO, Dir2::X, f32::INFINITY, &SpatialFilter::default())?;
    Some((hit.entity, hit.distance))
}

#[test]
fn before_the_first_step_queries_see_what_startup_left() {
    #[derive(Resource)]
    struct Seen(Option<f32>);

    let mut game = Game::with(CollisionPlugin::in_schedule(FixedPostUpdate));
    let look = |spatial: SpatialQuery, mut commands: Commands| {
        commands.insert_resource(Seen(along_x(spatial).map(|hit| hit.1)));
    };
    game.app.add_systems(Update, look).add_systems(Startup, |mut commands: Commands| {
        commands.spawn((at(4.0, 0.0), children![(Collider::circle(1.0), at(6.0, 0.0))]));
    });
    game.step();
    assert_eq!((game.resource::<Seen>().0, game.resource::<CollisionStats>().step), (Some(9.0), 0));
}

#[test]
fn queries_see_the_last_step_until_refreshed_and_never_a_despawned_entity() {
    let mut game = Game::new();
    let [near, far] = [5.0, 10.0].map(|x| game.add((Collider::circle(1.0), at(x, 0.0))));
    game.step();
    game.set(far, at(3.5, 0.0));
    assert_eq!(game.run(along_x), Some((near, 4.0)));
    game.run(|mut commands: Commands| commands.queue(refresh_spatial_query));
    assert_eq!((game.run(along_x), game.collisions()), (Some((far, 2.5)), vec![]));
    assert_eq!(game.step(), [Started(near, far)], "the step still notices the move");

    game.despawn(far);
    assert_eq!(game.run(along_x), Some((near, 4.0)));
}

#[test]
fn a_refresh_after_each_edit_finds_every_collider_where_it_is() {
    let (mut game, mut rng, mut all) = (Game::new(), fastrand::Rng::with_seed(1), Vec::new());
    for round in 0..4000 {
        let place = Vec2::new(rng.f32(), rng.f32()) * 200.0;
        match rng.u8(..6) {
            4 if round > 1200 => {
                let (entity, _) = all.swap_remove(rng.usize(..all.len()));
                game.despawn(entity);
            }
            5 if round > 1200 => {
                let index = rng.usize(..all.len());
                all[index].1 = place;
                game.set(all[index].0, at(place.x, place.y));
            }
            _ => all.push((
                game.add((Collider::circle(9.0), CollisionLayers::new(1, 2), at(place.x, place.y))),
                place,
            )),
        }
        if round < 1200 {
            continue;
        } else if round % 300 == 0 {
            game.step();
        }
        refresh_spatial_query(&mut game);
        let mut found = game
            .run(move |spatial: SpatialQuery| Vec::from_iter(spatial.at_point(place, &default())));
        let mut expected =
            Vec::from_iter(all.iter().filter(|it| it.1.distance(place) <= 9.0).map(|it| it.0));
        [&mut found, &mut expected].into_iter().for_each(|list| list.sort());
        assert_eq!(found, expected, "round {round}");
    }
}

#[test]
fn a_resting_collider_is_still_found_after_a_refresh_has_given_it_a_new_owner() {
    let mut game = Game::new();
    let parent = game.add(at(0.0, 0.0));
    let wall = game.add((Collider::circle(1.0), at(5.0, 0.0), ChildOf(parent)));
    for _ in 0..12 {
        game.step();
        (0..12).for_each(|_| assert_eq!(game.run(along_x), Some((wall, 4.0))));
    }
    game.set(parent, CollisionOwner);
    refresh_spatial_query(&mut game);
    assert_eq!(game.run(along_x), Some((wall, 4.0)));
}

#[test]
fn queries_work_while_paused_in_parallel_and_in_observers() {
    static HITS: AtomicUsize = AtomicUsize::new(0);

    let mut game = Game::new();
    game.app.configure_sets(PostUpdate, CollisionSystems.run_if(run_once));
    game.add_observer(|hit: On<CollisionStarted>, spatial: SpatialQuery| {
        HITS.fetch_add(
            spatial.at_point(hit.contact.points()[0], &default()).count(),
            Ordering::Relaxed,
        );
    });
    game.add_pair();
    game.spawn_batch((1..=3_000).map(|index| (Collider::circle(1.0), at(0.0, 5.0 * index as f32))));
    (0..3).for_each(|_| drop(game.step()));
    assert_eq!(HITS.swap(0, Ordering::Relaxed), 4);

    game.run(|spatial: SpatialQuery, mut all: Query<(Entity, &mut Transform), With<Collider>>| {
        all.par_iter_mut().for_each(|(entity, transform)| {
            let hit = spatial.cast_ray(
                transform.translation.xy(),
                Dir2::Y,
                4.5,
                &SpatialFilter::for_entity(entity),
            );
            HITS.fetch_add(
                usize::from(hit.is_some_and(|hit| hit.distance == 4.0)),
                Ordering::Relaxed,
            );
        });
    });
    assert_eq!(HITS.load(Ordering::Relaxed), 2_999);
}

#[test]
fn a_filter_can_act_for_an_owner_that_has_no_collider() {
    let mut game = Game::new();
    let ship = game.add((CollisionOwner, CollisionLayers::new(1, !0b10), Transform::IDENTITY));
    game.add((Collider::circle(1.0), ChildOf(ship)));
    game.add((Collider::circle(1.0), at(3.0, 0.0), CollisionLayers::new(0b10, u32::MAX)));
    game.add((Collider::circle(1.0), at(6.0, 0.0), CollisionLayers::new(1, 0b10)));
    let rock = game.add((Collider::circle(1.0), at(9.0, 0.0)));
    game.step();
    let hit = game.run(move |spatial: SpatialQuery| {
        spatial.cast_shape(
            &Collider::circle(1.0),
            Vec2::ZERO,
            Dir2::X,
            99.0,
            &SpatialFilter::for_entity(ship),
        )
    });
    assert_eq!(hit, Some(Hit::new(rock, 7.0, vec2(8.0, 0.0), Vec2::NEG_X)));
}

#[test]
fn odd_arguments_have_their_stated_results() {
    let mut game = Game::new();
    game.add((Collider::circle(1.0), CollisionLayers::NONE));
    game.add((Collider::rectangle(2.0, 2.0), at(0.0, 1e30)));
    game.step();
    game.run(|spatial: SpatialQuery| {
        let (all, ball) = (&SpatialFilter::default(), &Collider::circle(1.0));
        // Often enough for both the scan and the tree to answer.
        for _ in 0..3 {
            let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
            assert_eq!(spatial.in_box(everywhere, all).count(), 2);
            assert_eq!(spatial.in_box(Rect::from_corners(Vec2::X, Vec2::X), all).count(), 1);
            assert_eq!(spatial.nearest(Vec2::ZERO, usize::MAX, all).count(), 2);
            assert_eq!(spatial.nearest(Vec2::ZERO, 0, all).count(), 0);
            assert_eq!(spatial.ray_hits(Vec2::ZERO, Dir2::Y, f32::INFINITY, all).count(), 2);
            assert_eq!(spatial.ray_hits(Vec2::ZERO, Dir2::Y, 0.0, all).count(), 1);
            for length in [-1.0, f32::NAN] {
                assert_eq!(spatial.cast_ray(Vec2::ZERO, Dir2::Y, length, all), None);
                assert_eq!(spatial.cast_shape(ball, Vec2::ZERO, Dir2::Y, length, all), None);
            }
            for bad in [Vec2::NAN, vec2(0.0, f32::NEG_INFINITY)] {
                assert_eq!(spatial.cast_ray(bad, Dir2::Y, f32::INFINITY, all), None);
                assert_eq!(spatial.shape_hits(ball, bad, Dir2::Y, f32::INFINITY, all).count(), 0);
                assert_eq!(
                    spatial.at_point(bad, all).count() + spatial.nearest(bad, 1, all).count(),
                    0
                );
                assert_eq!(spatial.in_box(Rect { min: bad, max: bad }, all).count(), 0);
            }
            assert_eq!(spatial.overlapping(&Collider::circle(-1.0), Vec2::ZERO, all).count(), 0);
        }
    });
}

#[test]
fn a_refresh_works_after_a_teardown_has_despawned_everything() {
    let mut game = Game::new();
    refresh_spatial_query(&mut game);
    let mut all = game.query_filtered::<Entity, Without<bevy::ecs::resource::IsResource>>();
    all.iter(&game).collect::<Vec<_>>().into_iter().for_each(|entity| _ = game.despawn(entity));
    let wall = game.add((Collider::circle(1.0), at(5.0, 0.0)));
    refresh_spatial_query(&mut game);
    assert_eq!(game.run(along_x), Some((wall, 4.0)));
}

#[test]
fn an_owner_that_a_game_disables_in_its_own_way_still_owns_and_teleports() {
    #[derive(Component)]
    struct Dormant;

    let mut game = Game::new();
    game.register_disabling_component::<Dormant>();
    let owner = game.add((CollisionOwner, Dormant, at(0.0, 0.0)));
    let eye = game.add((Collider::circle(1.0), Swept, ChildOf(owner)));
    game.add((Collider::circle(1.0), at(3.0, 0.0), ChildOf(owner)));
    let wall = game.add((Collider::circle(1.0), at(9.0, 0.0)));
    game.step();
    let seen = game.run(move |spatial: SpatialQuery| {
        spatial.cast_ray(Vec2::ZERO, Dir2::X, 99.0, &SpatialFilter::for_entity(eye))
    });
    assert_eq!(seen.map(|hit| hit.entity), Some(wall));
    game.set(owner, (at(50.0, 0.0), Teleported));
    assert_eq!(game.step(), []);
}
