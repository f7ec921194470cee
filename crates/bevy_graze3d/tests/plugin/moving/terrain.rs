//! Movers on a heightfield that is edited.

use super::*;

/// Where the hero stands on flat ground.
const START: Vec3 = vec3(170.0, 16.0, 200.0);

fn on_terrain() -> impl Iterator<Item = (Game, Collider, Entity)> {
    heroes().filter(|(game, _)| game.form == Form::Mesh).map(|(mut game, body)| {
        let field = Heightfield::new(UVec2::splat(12), Vec2::splat(32.0), |_| 0.0).unwrap();
        let parts = (Collider::heightfield(field), game.pose(Vec3::ZERO));
        let ground = game.app.world_mut().spawn(parts).id();
        (game, body, ground)
    })
}

impl Game {
    /// Edits each corner of `ground` within `reach` of its middle.
    fn edit(
        &mut self,
        ground: Entity,
        reach: u32,
        mut edit: impl FnMut(&mut Heightfield, UVec2) -> Result<(), ShapeError>,
    ) {
        let mut collider = self.app.world_mut().get_mut::<Collider>(ground).unwrap();
        for corner in (0..13 * 13).map(|index| uvec2(index % 13, index / 13)) {
            if corner.chebyshev_distance(UVec2::splat(6)) <= reach {
                edit(collider.as_heightfield_mut().unwrap(), corner).unwrap();
            }
        }
    }

    fn raise(&mut self, ground: Entity, reach: u32, height: f32) {
        self.edit(ground, reach, |field, corner| field.set_height(corner, height));
    }
}

/// A hero with company is moved in a group.
#[test]
fn a_hero_stays_on_ground_that_is_raised_past_it() {
    let cases = [10.0, 17.0, 40.0, 500.0].map(|rise| [(rise, 3, false), (rise, 9, true)]);
    for (rise, reach, has_company) in cases.into_iter().flatten() {
        for (mut game, body, ground) in on_terrain() {
            let hero = game.body(body.clone(), START, platformer());
            if has_company {
                game.body(body, START + Vec3::X * 17.0, platformer());
            }
            game.walk(hero, 0.0, 0.0, 3);
            game.raise(ground, reach, rise);
            for _ in 0..30 {
                game.walk(hero, 0.0, 0.0, 1);
                game.expect(hero, START + Vec3::Y * rise, 0.1);
                assert_eq!(game.moved(hero).floor.map(|floor| floor.entity), Some(ground));
            }

            // The game can still put it in a cave.
            game.shift(hero, 0.0, -60.0);
            game.walk(hero, 0.0, 0.0, 2);
            assert!(game.place(hero).y < rise - 40.0);
        }
    }
}

#[test]
fn so_does_one_that_jumps_flies_stands_on_a_crate_or_has_no_up() {
    let cases = [(platformer(), 0.0), (platformer(), 150.0), (default(), 0.0), (default(), 150.0)];
    for ((options, altitude), reach) in cases.into_iter().flat_map(|it| [(it, 3), (it, 9)]) {
        for (mut game, body, ground) in on_terrain() {
            let hero = game.body(body.clone(), START + Vec3::Y * altitude, options);
            let place = START + Vec3::X * 40.0;
            let parts = (Collider::cuboid(20.0, 32.0, 20.0), game.pose(place));
            game.app.world_mut().spawn(parts);
            let other = game.body(body, place + Vec3::Y * 32.0, platformer());
            (0..3).for_each(|_| _ = game.go(hero, Vec3::Y * 2.0));
            game.raise(ground, reach, 300.0);
            game.go(hero, Vec3::ZERO);
            game.expect(hero, START + Vec3::Y * 300.0, 0.1);
            game.expect(other, place + Vec3::Y * 300.0, 0.1);
        }
    }
}

#[test]
fn so_does_one_on_ground_that_is_upside_down() {
    for (mut game, body, ground) in on_terrain() {
        game.transform(ground).scale.y = -1.0;
        let hero = game.body(body, START, platformer());
        game.walk(hero, 0.0, 0.0, 3);
        game.raise(ground, 3, -100.0);
        game.walk(hero, 0.0, 0.0, 3);
        game.expect(hero, START + Vec3::Y * 100.0, 0.1);
    }
}

#[test]
fn so_does_one_that_is_moved_by_hand_less_often_than_the_step_runs() {
    for (mut game, body, ground) in on_terrain() {
        let mut moved = Moved::new(game.heading * (START + Vec3::Y * 40.0));
        for height in [0.0, 0.0, 200.0] {
            game.raise(ground, 3, height);
            (0..3).for_each(|_| game.app.update());
            let (body, rotation) = (body.clone(), game.heading);
            let ride = move |space: SpatialQuery| {
                let pose = Transform::from_translation(moved.position).with_rotation(rotation);
                let all = SpatialFilter::default();
                space.ride_and_slide(&moved, &body, pose, Vec3::NEG_Y, &platformer(), &all)
            };
            moved = game.app.world_mut().run_system_once(ride).unwrap();
        }
        assert!((moved.position.y - 216.0).abs() < 0.1, "{}", moved.position);
    }
}

#[test]
fn a_hero_in_a_house_or_a_pit_stays_there_and_one_under_a_bridge_does_not_fall_out() {
    for (mut game, body, ground) in on_terrain() {
        game.level([block(150.0, 1.0, 190.0, 5.0), block(150.0, 60.0, 250.0, 64.0)]);
        let housed = game.body(body.clone(), START + Vec3::Y * 5.0, platformer());
        let outdoors = game.body(body, START + Vec3::X * 60.0, platformer());
        game.walk(housed, 0.0, 0.0, 3);
        game.raise(ground, 9, 200.0);
        game.walk(housed, 0.0, 0.0, 3);
        game.expect(housed, START + Vec3::Y * 5.0, 0.1);
        game.expect(outdoors, START + vec3(60.0, 200.0, 0.0), 0.1);
    }
    for (mut game, body, ground) in on_terrain() {
        game.level([block(0.0, -90.0, 400.0, -80.0)]);
        let hero = game.body(body, START, platformer());
        for is_hole in [false, true, false] {
            game.edit(ground, 2, |field, cell| field.set_hole(cell, is_hole));
            game.walk(hero, 0.0, 0.0, 40);
        }
        game.raise(ground, 3, 50.0);
        game.walk(hero, 0.0, 0.0, 3);
        game.expect(hero, START - Vec3::Y * 80.0, 0.1);
    }
}

#[test]
fn ground_that_leaps_or_is_teleported_over_a_hero_does_not_lift_it() {
    for is_teleported in [false, true] {
        for (mut game, body, ground) in on_terrain() {
            let hero = game.body(body, START + Vec3::Y * 20.0, default());
            (0..3).for_each(|_| _ = game.go(hero, Vec3::ZERO));
            game.shift(ground, 0.0, 300.0);
            if is_teleported {
                game.insert(ground, Teleported);
            }
            (0..3).for_each(|_| _ = game.go(hero, Vec3::ZERO));
            game.expect(hero, START + Vec3::Y * 20.0, 0.1);
        }
    }
}

/// The ground is scaled and offset. A ray from the sky says where it is.
#[test]
fn a_hero_that_runs_and_jumps_through_an_earthquake_is_never_under_the_ground() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (mut game, body, ground) in on_terrain() {
        game.transform(ground).scale = vec3(3.0, 0.5, 2.0);
        let mut collider = game.app.world_mut().get_mut::<Collider>(ground).unwrap();
        *collider = collider.clone().offset(vec3(-190.0, -20.0, -190.0));
        let hero = game.body(body, Vec3::Y * 30.0, platformer());
        for step in 0..400 {
            if step % 7 == 6 {
                let level = 400.0 * rng.f32();
                game.edit(ground, 9, |field, at| field.set_height(at, level + 90.0 * rng.f32()));
            }
            if game.moved(hero).floor.is_some() && rng.bool() {
                game.set_velocity(hero, Vec3::Y * 300.0);
            }
            let way = (vector(&mut rng) * 200.0 - game.place(hero)).clamp_length_max(150.0);
            game.walk(hero, way.x, way.z, 1);
            let sky = game.transform(hero).translation + Vec3::Y * 1000.0;
            let look = move |space: SpatialQuery| {
                space.cast_ray(sky, Dir3::NEG_Y, 2000.0, &SpatialFilter::for_entity(hero))
            };
            let hit = game.app.world_mut().run_system_once(look).unwrap().unwrap();
            assert!(hit.distance > 1015.9, "{} in step {step}", hit.distance);
        }
    }
}
