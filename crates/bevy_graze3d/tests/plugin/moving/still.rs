//! The cases of 2D on ground that stands still.

use super::*;

fn tiles(count: u8) -> impl Iterator<Item = Collider> {
    let tile =
        |x: f32, z: f32| Collider::from_corner_size(vec3(x, -1.0, z) * 16.0, Vec3::splat(16.0));
    (0..count).flat_map(move |x| (-2..3).map(move |z| tile(x.into(), z as f32)))
}

fn slope(degrees: f32) -> Vec<Collider> {
    let rise = 700.0 * ops::tan(degrees.to_radians());
    vec![prism([(-700.0, -rise), (700.0, rise), (700.0, -rise)])]
}

#[test]
fn tiles_have_no_seam_to_catch_on() {
    for options in [MoveOptions::default(), platformer()] {
        for (mut game, body) in heroes() {
            game.level(tiles(10));
            let hero = game.body(body, vec3(8.0, 16.0, -8.0), options);
            for _ in 0..60 {
                let moved = game.go(hero, vec3(2.0, -1.0, 0.5));
                let mut all =
                    moved.hits().chain(moved.floor).chain(moved.wall).chain(moved.ceiling);
                assert!(
                    moved.hits().count() > 0
                        && all.all(|hit| hit.normal.abs_diff_eq(Vec3::Y, 1e-3)),
                    "{moved:?}"
                );
            }
            game.expect(hero, vec3(128.0, 16.0, 22.0), 0.1);
        }
    }
}

#[test]
fn a_wedge_holds_a_ball_without_jitter_and_lets_it_along_the_crease() {
    for mut game in games() {
        game.level([50.0, -50.0].map(|y| prism([(0.0, 0.0), (100.0, y), (0.0, y)])));
        let ball = game.body(Collider::sphere(5.0), vec3(30.0, 1.0, 0.0), default());
        for step in 1..=30 {
            game.go(ball, vec3(-3.0, 0.0, 1.0));
            if step > 10 {
                game.expect(ball, vec3(11.1803, 0.0, step as f32), 0.08);
            }
        }
    }
}

#[test]
fn a_slope_is_slid_down_from_above_and_stood_on_from_the_side_at_any_scale() {
    for (scale, mut game) in
        [1.0, 100.0, 0.01].into_iter().flat_map(|scale| games().map(move |game| (scale, game)))
    {
        for ramp in game.level(slope(30.0)) {
            game.transform(ramp).scale = Vec3::splat(0.1 * scale);
        }
        let [slider, stander] =
            [(0.0, MoveOptions::default()), (5.0, platformer())].map(|(z, options)| {
                game.body(Collider::sphere(scale), vec3(0.0, 1.1547, z) * scale, options)
            });
        game.go(slider, Vec3::NEG_Y * scale);
        game.expect(slider, vec3(-0.433, 0.9047, 0.0) * scale, 0.02 * scale);
        assert!((0..100).all(|_| game.go(stander, Vec3::NEG_Y * scale).floor.is_some()));
        game.expect(stander, vec3(0.0, 1.1547, 5.0) * scale, 0.02 * scale);
    }
}

#[test]
fn a_one_way_platform_blocks_only_from_above() {
    for (from, by, to) in [
        ((39.5, 20.0), (0.0, -30.0), (39.5, 8.0)),
        ((16.0, -20.0), (0.0, 40.0), (16.0, 20.0)),
        ((-20.0, -2.0), (70.0, 0.0), (50.0, -2.0)),
    ] {
        for mut game in games() {
            let plank = game.thing(block(0.0, -4.0, 32.0, 0.0), 0.0, 0.0);
            game.insert(plank, OneWay(Dir3::Y));
            let body = game.hero(Collider::cuboid(16.0, 16.0, 16.0), from.0, from.1);
            game.go(body, Vec2::from(by).extend(0.0));
            game.expect(body, Vec2::from(to).extend(0.0), 0.1);
        }
    }
}

#[test]
fn a_jump_that_ends_within_a_one_way_platform_falls_back_through_it() {
    for (mut game, body) in heroes() {
        let plank = game.thing(block(-50.0, -20.0, 50.0, 0.0), 0.0, 0.0);
        game.insert(plank, OneWay(Dir3::Y));
        let hero = game.hero(body, 0.0, -60.0);
        game.go(hero, Vec3::Y * 66.0);
        game.go(hero, Vec3::Y * -66.0);
        game.expect(hero, Vec3::Y * -60.0, 0.1);
    }
}

#[test]
fn no_speed_goes_through_a_thin_wall() {
    for (shape, x) in [
        (Collider::sphere(1.0), 499.0),
        (Collider::sphere(0.0), 500.0),
        (Collider::segment(Vec3::ZERO, Vec3::X), 499.0),
    ] {
        for (speed, mut game) in
            [1000.0, 1e9].into_iter().flat_map(|speed| games().map(move |game| (speed, game)))
        {
            game.level([block(500.0, 0.0, 500.1, 9.0), block(500.0, -9.0, 500.1, 0.0)]);
            let body = game.body(shape.clone(), Vec3::ZERO, default());
            game.go(body, Vec3::X * speed);
            assert!(
                (x - 0.02..x).contains(&game.place(body).x),
                "{shape:?} {speed} {}",
                game.place(body)
            );
        }
    }
}

#[test]
fn a_corner_is_floor_and_wall_whatever_the_motion() {
    for (mut game, body) in heroes() {
        game.level([block(-90.0, -90.0, 90.0, 0.0), block(-90.0, 0.0, 0.0, 90.0)]);
        let hero = game.hero(body, 8.0, 16.0);
        for motion in [0.0, -0.001, -5.0, 0.0] {
            let moved = game.go(hero, vec3(motion, motion, 0.0));
            game.expect(hero, vec3(8.0, 16.0, 0.0), 0.1);
            let sides = [moved.floor, moved.wall]
                .map(|hit| (game.heading.inverse() * hit.unwrap().normal).round());
            assert_eq!((sides, moved.ceiling), ([Vec3::Y, Vec3::X], None));
        }
    }
}

#[test]
fn a_steep_slope_is_slid_down_as_fast_at_any_frame_rate() {
    for hertz in [30.0, 60.0, 144.0] {
        for (game, body) in heroes() {
            let mut game = game.at(hertz);
            game.level(slope(50.0));
            let hero = game.hero(body, 0.0, 40.0);
            game.go(hero, Vec3::Y * -30.0);
            game.set_velocity(hero, Vec3::ZERO);
            let start = game.place(hero);
            game.walk(hero, 0.0, 0.0, hertz as u32);
            let way = game.place(hero) - start;
            assert!((-290.0..-263.0).contains(&way.y) && way.z.abs() < 0.1, "{hertz}: {way}");
        }
    }
}

#[test]
fn running_down_a_slope_into_a_steep_wall_never_leaves_the_floor() {
    for along in [0.0, 150.0] {
        for (mut game, body) in heroes() {
            game.level(ground(&[(-300.0, 173.2), (0.0, 0.0), (200.0, 238.4)]));
            let hero = game.hero(body, -200.0, 140.0);
            game.walk(hero, 0.0, 0.0, 20);
            for step in 0..60 {
                game.walk(hero, 600.0, along, 1);
                assert!(game.moved(hero).floor.is_some(), "{step}: {}", game.place(hero));
            }
            assert!((game.place(hero).z - along).abs() < 1.0, "{}", game.place(hero));
        }
    }
}

#[test]
fn hills_of_45_degrees_are_walked_at_full_speed_without_leaving_the_floor() {
    let hills = [
        (0.0, 0.0),
        (80.0, 0.0),
        (144.0, 64.0),
        (208.0, 0.0),
        (272.0, 32.0),
        (320.0, 32.0),
        (384.0, -32.0),
        (600.0, -32.0),
    ];
    for (speed, along) in [(2.0, 0.0), (14.0, 0.0), (4.0, 3.0)] {
        for (mut game, body) in heroes() {
            game.level(ground(&hills));
            let hero = game.hero(body, 20.0, 16.0);
            for _ in 0..(420.0 / speed) as u32 {
                let moved = game.go(hero, vec3(speed, -0.2, along));
                assert!(
                    moved.floor.is_some() && moved.wall.is_none(),
                    "{speed} {} {moved:?}",
                    game.place(hero)
                );
            }
            game.expect(hero, vec3(440.0, -16.0, 420.0 * along / speed), 0.2);
        }
    }
}

#[test]
fn stairs_are_walked_up_and_down_at_any_angle_but_a_higher_step_blocks() {
    let stairs = |rise: f32| {
        let heights = [0.0, rise, 2.0 * rise, rise, 0.0].into_iter().zip([
            (-40.0, 40.0),
            (40.0, 64.0),
            (64.0, 88.0),
            (88.0, 112.0),
            (112.0, 200.0),
        ]);
        heights.map(|(height, (left, right))| block(left, -20.0, right, height))
    };
    let options = platformer().with_step_height(10.0).with_snap_distance(10.0);
    for (speed, along, rise) in
        [(0.5, 0.0, 10.0), (2.0, 0.0, 4.0), (12.0, 0.0, 10.0), (2.0, 2.0, 10.0), (0.5, 1.5, 7.0)]
    {
        for (mut game, body) in heroes() {
            game.level(stairs(rise));
            let hero = game.body(body, vec3(20.0, 16.0, 0.0), options);
            for _ in 0..(120.0 / speed) as u32 {
                let moved = game.go(hero, vec3(speed, -0.2, along));
                assert!(
                    moved.floor.is_some(),
                    "{speed} {along} {rise} {} {moved:?}",
                    game.place(hero)
                );
            }
            println!("{speed} {along} {rise}");
            game.expect(hero, vec3(140.0, 16.0, 120.0 * along / speed), 0.5);
        }
    }
    for (mut game, body) in heroes() {
        game.level(stairs(10.4));
        let hero = game.body(body, vec3(20.0, 16.0, 0.0), options);
        (0..30).for_each(|_| _ = game.go(hero, vec3(2.0, -0.2, 1.0)));
        game.expect(hero, vec3(32.0, 16.0, 30.0), 0.1);
    }
}

#[test]
fn a_jump_that_only_just_reaches_one_way_tiles_catches_on_no_seam() {
    for height in [-0.5, -0.02, 0.02] {
        for (mut game, body) in heroes() {
            for tile in game.level(tiles(12)) {
                game.insert(tile, OneWay(Dir3::Y));
            }
            let hero = game.hero(body, 20.0, 16.0 + height - 45.0);
            game.set_velocity(hero, Vec3::Y * (ops::sqrt(2.0 * 900.0 * 45.0) + 7.5));
            for _ in 0..50 {
                game.walk(hero, 150.0, 10.0, 1);
                assert!(game.moved(hero).wall.is_none(), "{height}: {:?}", game.moved(hero));
            }
            assert!((game.place(hero).x - 145.0).abs() < 0.1, "{height}: {}", game.place(hero));
        }
    }
}

#[test]
fn a_hero_that_starts_just_within_a_one_way_plank_stands_on_it() {
    for (mut game, body) in heroes() {
        let plank = game.thing(block(-50.0, -4.0, 50.0, 0.0), 0.0, 0.0);
        game.insert(plank, OneWay(Dir3::Y));
        let hero = game.hero(body, 0.0, 15.95);
        game.walk(hero, 0.0, 0.0, 30);
        game.expect(hero, Vec3::Y * 16.0, 0.1);
    }
}

#[test]
fn a_body_fits_a_gap_of_exactly_its_size() {
    for body in
        [Collider::sphere(12.0), Collider::cuboid(24.0, 24.0, 24.0), Collider::cylinder(12.0, 24.0)]
    {
        for mut game in games() {
            game.level(tiles(12).chain([block(60.0, 24.0, 100.0, 60.0)]));
            let hero = game.hero(body.clone(), 20.0, 12.0);
            game.walk(hero, 120.0, 6.0, 60);
            game.expect(hero, vec3(140.0, 12.0, 6.0), 0.2);
        }
    }
}

#[test]
fn the_floor_is_the_cell_under_the_middle() {
    let mut game = games().next().unwrap();
    let field = Heightfield::new(UVec2::splat(9), Vec2::splat(16.0), |_| 0.0).unwrap();
    game.app.world_mut().spawn(Collider::heightfield(field));
    let hero = game.hero(Collider::cuboid(14.0, 32.0, 14.0), 70.0, 16.0);
    for (x, z) in [(70.0, 30.0), (63.0, 33.0), (65.0, 47.0), (81.0, 49.0)] {
        game.transform(hero).translation = vec3(x, 16.0, z);
        game.walk(hero, 0.0, 0.0, 2);
        assert_eq!(
            game.moved(hero).floor.unwrap().part,
            Some(Part::Cell((vec2(x, z) / 16.0).as_uvec2()))
        );
    }
}

#[test]
fn an_infinite_snap_is_no_limit() {
    for (mut game, body) in heroes() {
        game.level(ground(&[(-50.0, 0.0), (40.0, 0.0), (40.0, -20.0), (200.0, -20.0)]));
        let hero = game.body(body, Vec3::Y * 16.0, platformer().with_snap_distance(f32::INFINITY));
        for _ in 0..40 {
            game.walk(hero, 150.0, 60.0, 1);
            assert!(game.moved(hero).floor.is_some(), "{}", game.place(hero));
        }
        assert!((game.place(hero).y + 4.0).abs() < 0.1);
    }
}

#[test]
fn a_hero_that_is_put_into_the_floor_is_lifted_out() {
    for (mut game, body) in heroes() {
        game.level(tiles(10));
        let hero = game.hero(body, 64.0, 9.0);
        assert!(!game.go(hero, Vec3::ZERO).is_crushed);
        game.expect(hero, vec3(64.0, 16.0, 0.0), 0.1);
    }
}

#[test]
fn a_disabled_collider_a_childs_collider_and_a_bad_velocity_still_move() {
    for mut game in games() {
        game.level([block(48.0, -50.0, 60.0, 50.0)]);
        let (pose, world) = (game.pose(Vec3::ZERO), game.app.world_mut());
        let parent = world.spawn(Transform::from_scale(Vec3::splat(2.0))).id();
        let ghost = world
            .spawn((Collider::default(), ColliderDisabled, Mover::new(LEVEL), ChildOf(parent)))
            .id();
        let hero = world
            .spawn((pose, Mover::new(LEVEL), children![Collider::cuboid(16.0, 16.0, 16.0)]))
            .id();
        game.go(hero, Vec3::NAN);
        game.set_velocity(ghost, Vec3::X * 60.0);
        (0..60).for_each(|_| _ = game.go(hero, Vec3::X));
        game.expect(hero, Vec3::X * 40.0, 0.1);
        game.expect(ghost, Vec3::X * 30.0, 0.01);
    }
}
