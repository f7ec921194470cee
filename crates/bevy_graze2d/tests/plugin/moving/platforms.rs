//! One-way and moving platforms, and the component form.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use super::{Walker, block, position, timed_game};
use crate::game::{Game, at};

/// The one-way box from (0, -4) to (32, 0): as a box, turned over, as a grid, and as cells of one.
fn platforms() -> [(Collider, Option<OneWay>, Transform); 4] {
    let row = |tile: fn(&mut TileGrid) -> Tile| {
        let mut grid = TileGrid::new(UVec2::new(2, 1), vec2(16.0, 4.0)).unwrap();
        let tile = tile(&mut grid);
        (0..2).for_each(|x| grid.set(UVec2::new(x, 0), tile).unwrap());
        Collider::grid(grid)
    };
    let turned = Transform::from_scale(vec3(-2.0, -1.0, 1.0));
    [
        (block(0.0, -4.0, 32.0, 0.0), Some(OneWay(Dir2::Y)), at(0.0, 0.0)),
        (block(0.0, 4.0, -16.0, 0.0), Some(OneWay(Dir2::NEG_Y)), turned),
        (row(|_| Tile::SOLID), Some(OneWay(Dir2::Y)), at(0.0, -4.0)),
        (
            row(|grid| grid.add_one_way_tile(Collider::rectangle(16.0, 4.0), Dir2::Y).unwrap()),
            None,
            at(0.0, -4.0),
        ),
    ]
}

#[test]
fn a_one_way_platform_blocks_only_what_comes_from_above() {
    for (collider, side, transform) in platforms() {
        let mut walker = Walker::new(
            Collider::rectangle(16.0, 16.0),
            Vec2::ZERO,
            MoveOptions::platformer(),
            [(collider, transform)],
        );
        let platform =
            walker.game.query_filtered::<Entity, With<Collider>>().single(&walker.game).unwrap();
        side.inspect(|&side| walker.game.set(platform, side));
        walker.game.step();
        for (from, by, to) in [
            ((39.5, 20.0), (0.0, -30.0), (39.5, 8.0)),
            ((16.0, -20.0), (0.0, 40.0), (16.0, 20.0)),
            ((-20.0, -2.0), (70.0, 0.0), (50.0, -2.0)),
            ((16.0, 7.0), (0.0, -30.0), (16.0, -23.0)),
            ((4.0, 8.0), (20.0, -1.0), (24.0, 8.0)),
        ] {
            walker.at = from.into();
            assert_eq!(walker.go(by.0, by.1).floor.is_some(), to.1 == 8.0);
            walker.expect(to.0, to.1);
        }
        walker.options = walker.options.with_drop_through(true);
        assert_eq!(walker.go(0.0, -0.001).floor, None);
        walker.options = walker.options.with_drop_through(false);
        walker.go(0.0, -9.0);
        walker.expect(24.0, -1.1);
    }
}

#[test]
fn a_one_way_cell_hides_neither_the_wall_beside_it_nor_the_platform_below() {
    let mut grid = TileGrid::new(UVec2::splat(2), Vec2::splat(16.0)).unwrap();
    let rung = grid.add_one_way_tile(Collider::rectangle(16.0, 16.0), Dir2::Y).unwrap();
    for y in 0..2 {
        grid.set(UVec2::new(0, y), rung).and(grid.set(UVec2::new(1, y), Tile::SOLID)).unwrap();
    }
    let mut walker = Walker::new(
        Collider::circle(2.0),
        vec2(4.0, 24.0),
        MoveOptions::platformer(),
        [Collider::grid(grid)],
    );
    walker.go(30.0, -30.0);
    walker.expect(14.0, 18.0);
}

/// An 8 by 8 box on layer 1, which layer 0 blocks.
fn hero(x: f32, y: f32) -> impl Bundle {
    let mover = Mover::new(1).with_options(MoveOptions::platformer());
    (Collider::rectangle(8.0, 8.0), CollisionLayers::new(0b10, u32::MAX), mover, at(x, y))
}

fn mover(game: &mut Game, entity: Entity) -> Mut<'_, Mover> {
    game.get_mut(entity).unwrap()
}

#[test]
fn only_the_layers_that_it_names_block_a_mover_and_never_its_owners_colliders() {
    let mut game = timed_game();
    game.add(block(20.0, -50.0, 30.0, 50.0));
    let coin =
        game.add((Collider::circle(2.0), CollisionLayers::new(0b100, u32::MAX), at(10.0, 0.0)));
    let turned = game
        .add(Transform::from_rotation(Quat::from_rotation_z(1.0)).with_scale(vec3(-2.0, 2.0, 1.0)));
    let shield = children![(Collider::circle(1.0), at(0.5, 0.0))];
    let hero = game.add((
        Collider::circle(2.0),
        Mover::new(1).with_velocity(vec2(80.0, 8.0)),
        CollisionOwner,
        shield,
        ChildOf(turned),
    ));
    let heard: Vec<_> = (0..4).flat_map(|_| game.step()).collect();

    let end = game.get::<GlobalTransform>(hero).unwrap().translation().xy();
    assert!(end.abs_diff_eq(vec2(16.0, 4.0), 0.05), "{end}");
    assert!(mover(&mut game, hero).moved().position.abs_diff_eq(end, 1e-4));
    assert_eq!(mover(&mut game, hero).velocity, vec2(0.0, 8.0));
    assert!(
        heard.contains(&crate::game::Heard::Started(coin, hero)) && game.collisions().is_empty()
    );

    game.set(hero, ColliderDisabled);
    mover(&mut game, hero).velocity = vec2(80.0, 0.0);
    game.step();
    assert!(game.get::<GlobalTransform>(hero).unwrap().translation().x > 25.0);
}

#[test]
fn a_mover_rides_a_platform_any_way_that_it_goes_and_drops_through_it() {
    for is_one_way in [false, true] {
        for (step, turn) in [
            (vec2(3.0, 0.0), 0.0),
            (vec2(-1.0, 5.0), 0.0),
            (vec2(2.0, -9.0), 0.0),
            (Vec2::ZERO, 0.02),
        ] {
            let mut game = timed_game();
            let (platform, hero) =
                (game.add(block(-30.0, -4.0, 30.0, 0.0)), game.add(hero(10.0, 4.0)));
            is_one_way.then(|| game.set(platform, OneWay::default()));
            for frame in (0..=10).map(|frame| frame as f32) {
                let place = at(step.x * frame, step.y * frame)
                    .with_rotation(Quat::from_rotation_z(turn * frame));
                game.set(platform, place);
                mover(&mut game, hero).velocity.y -= 8.0;
                assert_eq!(game.step(), [], "{is_one_way} {step} {frame}");
                assert_eq!(mover(&mut game, hero).moved().floor.unwrap().entity, platform);
            }
            let expected =
                if turn == 0.0 { vec2(10.0, 4.0) + step * 10.0 } else { vec2(9.75, 6.8) };
            assert!(
                position(&game, hero).abs_diff_eq(expected, 0.1),
                "{step} {}",
                position(&game, hero)
            );

            mover(&mut game, hero).drop_through();
            game.step();
            game.step();
            assert_eq!(mover(&mut game, hero).is_on_floor(), !is_one_way);
        }
    }
}

#[test]
fn a_rising_one_way_platform_catches_what_falls_on_it() {
    for height in (0..12).map(|height| 30.0 + 0.7 * height as f32) {
        let mut game = timed_game();
        let (platform, hero) = (
            game.add((block(-30.0, -1.0, 30.0, 0.0), OneWay::default())),
            game.add(hero(0.0, height)),
        );
        for frame in 0..8 {
            game.set(platform, at(0.0, 5.0 * frame as f32));
            mover(&mut game, hero).velocity.y = -24.0;
            game.step();
        }
        assert!(position(&game, hero).abs_diff_eq(vec2(0.0, 39.0), 0.05), "{height}");
    }
}

#[test]
fn a_piston_pushes_a_mover_and_crushes_it_against_a_wall_that_it_never_enters() {
    let mut game = timed_game();
    game.add(block(-99.0, -9.0, 99.0, 0.0));
    game.add(block(30.0, 0.0, 31.0, 40.0));
    let (piston, hero) = (game.add(block(-2.0, 0.0, 0.0, 30.0)), game.add(hero(8.0, 4.0)));
    for front in [0.0, 7.0, 14.0, 21.0, 23.0, 25.0] {
        game.set(piston, at(front, 0.0));
        game.step();
        let moved = mover(&mut game, hero).moved().clone();
        assert!(
            moved.position.abs_diff_eq(vec2((front + 4.0).clamp(8.0, 26.0), 4.0), 0.05),
            "{front} {moved:?}"
        );
        assert_eq!(moved.is_crushed, front > 22.0);
        assert_eq!(moved.hits().any(|hit| hit.entity == piston), front > 4.0);
    }
}

#[test]
fn a_move_by_hand_follows_its_last_floor_once() {
    let mut game = Game::new();
    let platform = game.add(block(-30.0, -4.0, 30.0, 0.0));
    let mut last = Moved::new(vec2(0.0, 4.0));
    for x in [0.0, 5.0, 5.0, 12.0] {
        game.set(platform, at(x, 0.0));
        game.step();
        last = game.run(move |spatial: SpatialQuery| {
            let (body, options) = (Collider::rectangle(8.0, 8.0), MoveOptions::platformer());
            spatial.ride_and_slide(
                &last,
                &body,
                last.position,
                Vec2::NEG_Y,
                &options,
                &SpatialFilter::default(),
            )
        });
        assert_eq!(last.position.x, x);
    }
}
