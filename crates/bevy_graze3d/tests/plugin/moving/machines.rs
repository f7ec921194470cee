//! The cases of 2D among things that move.

use super::*;

fn cube(side: f32) -> Collider {
    Collider::cuboid(side, side, side)
}

/// Each hero, at rest on a floor.
fn riders() -> impl Iterator<Item = (Game, Entity, Entity)> {
    heroes().map(|(mut game, body)| {
        let (floor, hero) =
            (game.thing(block(-100.0, -8.0, 100.0, 0.0), 0.0, 0.0), game.hero(body, 0.0, 16.0));
        game.walk(hero, 0.0, 0.0, 3);
        (game, floor, hero)
    })
}

#[test]
fn a_rider_that_the_game_moves_is_not_carried_too() {
    for is_marked in [false, true] {
        for (mut game, floor, hero) in riders() {
            for entity in [floor, hero] {
                game.shift(entity, 1000.0, 0.0);
                is_marked.then(|| game.insert(entity, Teleported));
            }
            game.walk(hero, 0.0, 0.0, 2);
            game.expect(hero, vec3(1000.0, 16.0, 0.0), 0.1);
            game.shift(floor, 5.0, 0.0);
            game.shift(hero, -50.0, 0.0);
            game.walk(hero, 0.0, 0.0, 1);
            game.expect(hero, vec3(950.0, 16.0, 0.0), 0.1);
        }
    }
}

#[test]
fn a_rider_on_a_ship_keeps_its_place() {
    for (mut game, floor, hero) in riders() {
        let ship =
            game.app.world_mut().spawn(Transform::default()).add_children(&[floor, hero]).id();
        for _ in 0..60 {
            game.shift(ship, 1.0, 0.3);
            game.transform(ship).rotate_y(0.01);
            game.walk(hero, 0.0, 0.0, 1);
        }
        game.expect(hero, Vec3::Y * 16.0, 0.1);
    }
}

#[test]
fn a_new_shape_or_a_teleport_carries_nothing() {
    for (mut game, floor, hero) in riders() {
        game.insert(floor, game.formed(&[block(-100.0, -8.0, 900.0, 0.0)]));
        game.walk(hero, 0.0, 0.0, 2);
        game.shift(floor, -500.0, 0.0);
        game.insert(floor, Teleported);
        game.walk(hero, 0.0, 0.0, 2);
        game.expect(hero, Vec3::Y * 16.0, 0.1);
    }
}

#[test]
fn a_platform_carries_by_the_point_underfoot_however_it_turns() {
    for (mut game, floor, hero) in riders() {
        game.walk(hero, 120.0, 0.0, 30);
        for _ in 0..90 {
            game.shift(floor, 1.0, -0.5);
            game.transform(floor).rotate_y(0.03);
            game.walk(hero, 0.0, 0.0, 1);
            let expected = game.heading.inverse()
                * game.transform(floor).transform_point(vec3(60.0, 16.0, 0.0));
            game.expect(hero, expected, 0.3);
            assert!(game.moved(hero).floor.is_some());
        }
    }
    for (mut game, body) in heroes() {
        let (wheel, hero) =
            (game.thing(Collider::sphere(200.0), 0.0, -200.0), game.hero(body, 0.0, 16.0));
        game.walk(hero, 0.0, 0.0, 10);
        for _ in 0..60 {
            game.transform(wheel).rotate_local_z(-0.005);
            game.walk(hero, 0.0, 0.0, 1);
        }
        assert!((54.0..66.0).contains(&game.place(hero).x), "{}", game.place(hero));
    }
}

#[test]
fn a_stack_rides_a_lift_that_is_a_mover_without_lag() {
    for mut game in games() {
        let deck = game.formed(&[Collider::cuboid(100.0, 8.0, 100.0)]);
        let lift = game.body(deck, Vec3::Y * -4.0, default());
        game.insert(lift, Mover::new(0));
        let boxes = [8.0, 24.1].map(|y| game.hero(cube(16.0), 0.0, y));
        for step in 0..70 {
            boxes.iter().for_each(|&it| game.steer(it, 0.0, 0.0));
            game.go(lift, vec3(2.0, 1.0 / 3.0, -1.0) * f32::from(step >= 10));
        }
        game.expect(boxes[0], vec3(120.0, 28.0, -60.0), 0.15);
        game.expect(boxes[1], vec3(120.0, 44.0, -60.0), 0.15);
    }
}

#[test]
fn two_that_meet_head_on_stop_just_apart() {
    for speed in [300.0, 3000.0] {
        // Askew, rounding would let two that are round slip past each other.
        for (mut game, body) in heroes().filter(|(game, body)| {
            game.heading == Quat::IDENTITY || matches!(body.shape, Shape::Cuboid { .. })
        }) {
            let two = [-1.0, 1.0]
                .map(|side| (game.body(body.clone(), Vec3::X * 61.0 * side, default()), side));
            for _ in 0..12 {
                two.iter()
                    .for_each(|&(it, side)| game.set_velocity(it, Vec3::NEG_X * speed * side));
                game.app.update();
                assert!(collisions(&mut game.app).is_empty());
            }
            two.iter().for_each(|&(it, side)| game.expect(it, Vec3::X * 8.0 * side, 0.2));
        }
    }
}

#[test]
fn a_wall_of_any_thickness_pushes_a_body_ahead_unless_it_wraps() {
    for (thickness, speed, body, half) in [
        (2.0, 20.0, cube(16.0), 8.0),
        (0.0, 10.0, Collider::sphere(4.0), 4.0),
        (16.0, 80.0, cube(16.0), 8.0),
    ] {
        for mut game in games() {
            let wall = game.thing(block(-thickness, -50.0, 0.0, 50.0), -4.0 * speed, 0.0);
            let body = game.body(body.clone(), Vec3::ZERO, default());
            game.app.update();
            for _ in 0..8 {
                game.shift(wall, speed, 0.0);
                game.app.update();
            }
            game.expect(body, Vec3::X * (4.0 * speed + half), 0.1);
        }
    }
    for mut game in games() {
        let (wall, body) = (
            game.thing(block(-8.0, -50.0, 8.0, 50.0), -780.0, 0.0),
            game.body(cube(16.0), Vec3::ZERO, default()),
        );
        for step in 0..9 {
            game.shift(wall, if step == 5 { 1600.0 } else { -4.0 }, 0.0);
            game.app.update();
        }
        game.expect(body, Vec3::ZERO, 0.0);
    }
}

#[test]
fn a_bar_that_turns_pushes_a_ball_ahead() {
    for axis in [Vec3::Z, Vec3::NEG_Y] {
        for mut game in games() {
            let bar = game.thing(Collider::cuboid(400.0, 8.0, 8.0), 0.0, 0.0);
            let ball = game.body(
                Collider::sphere(8.0),
                Quat::from_axis_angle(axis, 0.3) * Vec3::X * 150.0,
                default(),
            );
            game.app.update();
            for _ in 0..12 {
                game.transform(bar).rotate_local_axis(Dir3::new(axis).unwrap(), 5.0 / 60.0);
                game.app.update();
            }
            let ahead =
                game.place(ball).dot(axis.cross(Quat::from_axis_angle(axis, 1.0) * Vec3::X));
            assert!((11.9..13.0).contains(&ahead), "{ahead}");
        }
    }
}

#[test]
fn a_crusher_crushes_a_hero_where_it_stands_and_lets_it_go() {
    for speed in [1.0, 5.0, 16.0] {
        for (mut game, _, hero) in riders() {
            let crusher = game.thing(cube(64.0), 5.0, 80.0);
            game.walk(hero, 0.0, 0.0, 1);
            for way in [-1.0, 1.0] {
                for _ in 0..(48.0 / speed) as u32 {
                    game.shift(crusher, 0.0, way * speed);
                    game.walk(hero, 0.0, 0.0, 1);
                    game.expect(hero, Vec3::Y * 16.0, 0.1);
                    let bottom = game.place(crusher).y - 32.0;
                    assert!(
                        (bottom - 32.0).abs() < 0.2
                            || game.moved(hero).is_crushed == (bottom < 32.0),
                        "{speed}: {bottom}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_crushed_hero_can_walk_out() {
    for depth in [20, 48] {
        for (mut game, _, hero) in riders() {
            let crusher = game.thing(cube(64.0), 0.0, 80.0);
            for _ in 0..depth {
                game.walk(hero, 0.0, 0.0, 1);
                game.shift(crusher, 0.0, -1.0);
            }
            game.walk(hero, 60.0, 30.0, 60);
            game.expect(hero, vec3(60.0, 16.0, 30.0), 0.1);
            assert!(!game.moved(hero).is_crushed);
        }
    }
}

#[test]
fn a_hero_pushes_a_row_of_crates_at_full_speed_until_the_last_meets_a_wall() {
    for (mut game, body) in heroes() {
        game.level([block(-100.0, -8.0, 300.0, 0.0), block(200.0, 0.0, 220.0, 50.0)]);
        let hero = game.hero(body, 0.0, 16.0);
        let crates = [30.0, 60.0].map(|x| game.hero(cube(20.0), x, 10.0));
        crates.iter().for_each(|&it| game.insert(it, Pushable));
        for x in [120.0, 152.0] {
            for _ in 0..60 {
                crates.iter().for_each(|&it| game.steer(it, 0.0, 0.0));
                game.walk(hero, 120.0, 0.0, 1);
            }
            game.expect(hero, vec3(x, 16.0, 0.0), 0.3);
            game.expect(crates[1], vec3(x + 38.0, 10.0, 0.0), 0.3);
        }
    }
}

#[test]
fn a_crowd_on_one_point_spreads_over_the_floor_and_stays_on_it() {
    for mut game in games() {
        game.level([block(-300.0, -8.0, 300.0, 0.0)]);
        let crowd: Vec<Entity> =
            (0..20).map(|_| game.hero(Collider::capsule(8.0, 16.0), 0.0, 16.0)).collect();
        crowd.iter().for_each(|&it| {
            game.insert(it, (Crowd::default(), Mover::new(LEVEL).with_options(platformer())))
        });
        for step in 0..150 {
            crowd.iter().for_each(|&it| game.steer(it, 0.0, 0.0));
            game.app.update();
            assert!(crowd.iter().all(|&it| (game.place(it).y - 16.0).abs() < 0.1), "{step}");
        }
        assert!(collisions(&mut game.app).iter().all(|hit| hit.contact.depth < 0.5));
        let spread = Bounds::of_points(crowd.iter().map(|&it| game.place(it))).half_size();
        assert!(spread.x.min(spread.z) > 15.0, "{spread}");
    }
}
