//! What only 3D has: creases, corners of three planes, and walls that are met at an angle.

use super::*;

fn floor() -> Collider {
    block(-900.0, -20.0, 900.0, 0.0)
}

/// A wall through `foot` that faces `normal`.
fn wall(foot: Vec3, normal: Vec3) -> Collider {
    let (normal, along) = (normal.normalize(), normal.cross(Vec3::Y).normalize());
    let corners =
        Bounds { min: vec3(-600.0, -200.0, -30.0), max: vec3(600.0, 200.0, 0.0) }.corners();
    Collider::convex_hull(
        corners.map(|it| foot + along * it.x + along.cross(normal) * it.y + normal * it.z),
    )
    .unwrap()
}

#[test]
fn a_velocity_is_turned_along_a_wall() {
    for (mut game, body) in heroes() {
        game.level([floor(), block(20.0, 0.0, 40.0, 90.0)]);
        let hero = game.hero(body, 0.0, 16.0);
        game.set_velocity(hero, vec3(120.0, 0.0, 90.0));
        for _ in 0..60 {
            let velocity = game.velocity(hero);
            game.walk(hero, velocity.x, velocity.z, 1);
        }
        game.expect(hero, vec3(12.0, 16.0, 90.0), 0.2);
        assert!(game.velocity(hero).abs_diff_eq(Vec3::Z * 90.0, 0.1), "{}", game.velocity(hero));
    }
}

#[test]
fn a_corner_of_any_angle_holds_a_hero_still() {
    for spread in [0.2, 1.0, 6.0] {
        for (mut game, body) in heroes() {
            let sides = [-1.0, 1.0].map(|z| wall(Vec3::X * 100.0, vec3(-spread, 0.0, z)));
            game.level(sides.into_iter().chain([floor()]));
            let hero = game.hero(body, 0.0, 16.0);
            game.walk(hero, 200.0, 10.0, 90);
            let place = game.place(hero);
            assert!(place.z.abs() < 0.1 && place.x > 45.0, "{spread}: {place}");
            for _ in 0..30 {
                game.walk(hero, 200.0, 10.0, 1);
                game.expect(hero, place, 1e-3);
                assert!(game.moved(hero).floor.is_some() && game.moved(hero).wall.is_some());
            }
            game.set_velocity(hero, Vec3::Y * 300.0);
            game.walk(hero, 200.0, 10.0, 20);
            assert!(game.place(hero).y > 63.0, "{spread}: {}", game.place(hero));
        }
    }
}

#[test]
fn a_seam_between_overlapping_solids_is_no_step() {
    for mut game in games() {
        game.level([block(-4.0, -1.0, 0.1, 0.0), block(-0.1, -1.0, 4.0, 0.0)]);
        let body = game.hero(Collider::default(), -2.0, 0.5);
        game.go(body, vec3(4.0, -0.1, 0.0));
        game.expect(body, vec3(2.0, 0.5, 0.0), 0.01);
    }
}

#[test]
fn stepping_adds_no_speed_along_a_leaning_wall() {
    for lean in [-0.3, 0.0, 0.3] {
        for (mut game, body) in heroes() {
            let rise = 700.0 * ops::tan(20_f32.to_radians());
            game.level([
                prism([(-700.0, -rise), (700.0, rise), (700.0, -rise)]),
                wall(Vec3::Z * 25.0, vec3(0.0, lean, -1.0)),
            ]);
            let hero = game.body(body, Vec3::Y * 22.0, platformer().with_step_height(8.0));
            game.walk(hero, 0.0, 0.0, 10);
            for step in 0..200 {
                let (before, way) = (game.place(hero), if step < 100 { 96.0 } else { -96.0 });
                game.walk(hero, way, 72.0, 1);
                let gone = (game.place(hero) - before).xz();
                assert!(gone.length() < 2.001 && gone.x * way > 0.0, "{lean}, {step}: {gone}");
                assert!(game.moved(hero).floor.is_some(), "{lean}, {step}");
            }
        }
    }
}

#[test]
fn the_foot_of_a_steep_ramp_is_walked_along_without_jitter() {
    for step_height in [0.0, 8.0] {
        for (mut game, body) in heroes() {
            game.level([
                floor(),
                wall(Vec3::X * 20.0, vec3(-ops::tan(70_f32.to_radians()), 1.0, 0.0)),
            ]);
            let hero = game.body(body, Vec3::Y * 16.0, platformer().with_step_height(step_height));
            game.walk(hero, 0.0, 0.0, 2);
            let height = game.place(hero).y;
            for _ in 0..100 {
                game.walk(hero, 100.0, 100.0, 1);
                assert!(
                    (game.place(hero).y - height).abs() < 0.02 && game.moved(hero).floor.is_some(),
                    "{}",
                    game.place(hero)
                );
            }
            assert!((game.place(hero).z - 166.7).abs() < 0.2, "{}", game.place(hero));
        }
    }
}

#[test]
fn a_step_is_climbed_while_sliding_along_a_wall() {
    for (mut game, body) in heroes() {
        let rail = Collider::from_corners(vec3(-99.0, 0.0, 20.0), vec3(300.0, 90.0, 40.0));
        game.level([floor(), rail, block(40.0, 0.0, 300.0, 8.0)]);
        let hero = game.body(body, Vec3::Y * 16.0, platformer().with_step_height(8.0));
        game.walk(hero, 60.0, 150.0, 90);
        game.expect(hero, vec3(90.0, 24.0, 12.0), 0.5);
    }
}

#[test]
fn a_pit_of_three_steep_sides_is_a_floor() {
    for (mut game, body) in heroes() {
        let sides =
            (0..3).map(|side| Quat::from_rotation_y(2.1 * side as f32) * vec3(2.0, 1.0, 0.0));
        game.level(sides.map(|normal| wall(Vec3::ZERO, normal)));
        let hero = game.hero(body, 5.0, 90.0);
        game.walk(hero, 0.0, 0.0, 90);
        let place = game.place(hero);
        game.walk(hero, 0.0, 0.0, 30);
        game.expect(hero, place, 1e-3);
        assert!(
            game.moved(hero).floor.is_some() && game.velocity(hero).y > -20.0,
            "{:?}",
            game.mover(hero)
        );
    }
}

#[test]
fn a_jump_is_nudged_past_a_corner_and_a_walk_into_a_doorway() {
    for (mut game, body) in heroes() {
        let post =
            |z: f32| Collider::from_corners(vec3(60.0, 0.0, 9.0 * z), vec3(70.0, 90.0, 90.0 * z));
        game.level([floor(), post(1.0), post(-1.0)]);
        let hero = game.body(
            body.clone(),
            vec3(0.0, 16.0, 3.0),
            MoveOptions::default().with_corner_nudge(4.0),
        );
        (0..50).for_each(|_| _ = game.go(hero, Vec3::X * 2.0));
        game.expect(hero, vec3(100.0, 16.0, 0.0), 1.1);

        game.level([block(-300.0, 50.0, -106.0, 60.0)]);
        let jumper = game.body(body, vec3(-100.0, 16.0, 0.0), platformer().with_corner_nudge(4.0));
        (0..20).for_each(|_| _ = game.go(jumper, Vec3::Y * 3.0));
        game.expect(jumper, vec3(-98.0, 76.0, 0.0), 0.2);
    }
}

#[test]
fn a_pointed_body_that_is_put_into_a_corner_is_freed() {
    for mut game in games() {
        game.level([floor(), block(-90.0, 0.0, -20.0, 90.0)]);
        let cone = game.hero(Collider::cone(4.0, 10.0), -16.5, 4.5);
        assert!(!game.go(cone, Vec3::ZERO).is_crushed);
        game.expect(cone, vec3(-16.0, 5.0, 0.0), 0.05);
    }
    let mut game = games().next().unwrap();
    game.app.world_mut().spawn(mesh_of(&[block(-20.0, 0.0, 20.0, 40.0)]));
    let cone = game.hero(Collider::cone(4.0, 10.0), -16.5, 4.5);
    game.go(cone, Vec3::ZERO);
    game.expect(cone, vec3(-16.0, 5.0, 0.0), 0.05);
}

#[test]
fn a_snap_off_a_ledge_beside_a_steep_bank_throws_nothing_aside() {
    for (mut game, body) in heroes() {
        game.level([floor(), block(-200.0, 0.0, 0.0, 6.0), wall(Vec3::ZERO, vec3(0.0, 1.0, -1.2))]);
        let hero = game.body(
            body,
            vec3(-30.0, 22.0, -10.0),
            platformer().with_step_height(8.0).with_snap_distance(8.0),
        );
        for step in 0..60 {
            let before = game.place(hero);
            game.walk(hero, 80.0, 60.0, 1);
            let gone = game.place(hero) - before;
            assert!(gone.z > -1.9 && gone.x > 0.0, "{step}: {gone}");
        }
    }
}

#[test]
fn a_point_or_a_segment_stays_in_a_ball_of_triangles() {
    let corner = |index: u16| {
        let (around, down) = (f32::from(index % 32) * 11.25, f32::from(index / 32) * 11.25);
        Quat::from_rotation_y(around.to_radians())
            * Quat::from_rotation_z(down.to_radians())
            * Vec3::Y
            * 5.0
    };
    let (mut game, rng) = (games().next().unwrap(), &mut fastrand::Rng::with_seed(1));
    game.app
        .world_mut()
        .spawn(mesh_of(&[Collider::convex_hull((0..32 * 17).map(corner)).unwrap()]));
    for shape in [Collider::sphere(0.0), Collider::segment(Vec3::ZERO, Vec3::Y * 0.2)] {
        let body = game.body(shape, Vec3::Y * 2.0, default());
        for step in 0..300 {
            game.go(body, (vector(rng) * 2.0).round() * 8.0);
            assert!(game.place(body).length() < 5.0, "{step}: {}", game.place(body));
        }
        game.app.world_mut().despawn(body);
    }
}
