//! Small games, played for some seconds.

use super::*;

const LEVEL: u32 = 1;

fn block(min: [f32; 3], max: [f32; 3]) -> (Collider, Vec3) {
    (Collider::from_corners(min.into(), max.into()), Vec3::ZERO)
}

fn hero(app: &mut App, shape: Collider, place: Vec3) -> Entity {
    let mover = Mover::new(LEVEL).with_options(MoveOptions::platformer().with_step_height(0.3));
    app.world_mut()
        .spawn((
            shape,
            CollisionLayers::new(2, u32::MAX),
            mover,
            Transform::from_translation(place),
        ))
        .id()
}

/// Walks with gravity, and gives where the hero is after each frame.
fn walk(app: &mut App, hero: Entity, way: Vec3, frames: u32) -> Vec<Vec3> {
    let frame = |_| {
        let mut mover = app.world_mut().get_mut::<Mover>(hero).unwrap();
        mover.velocity = way.with_y(mover.velocity.y - 20.0 / 60.0);
        app.update();
        app.world().get::<Transform>(hero).unwrap().translation
    };
    (0..frames).map(frame).collect()
}

#[test]
fn a_hero_crosses_seams_climbs_a_step_and_slides_into_a_corner() {
    let bodies = [
        Collider::capsule(0.5, 1.0),
        Collider::cuboid(1.0, 2.0, 1.0),
        Collider::cylinder(0.5, 2.0),
    ];
    for (body, is_one_collider) in bodies.iter().flat_map(|body| [(body, false), (body, true)]) {
        let tiles = (0..100)
            .map(|it| [(it % 10) as f32, (it / 10) as f32])
            .map(|[x, z]| block([x, -1.0, z], [x + 1.0, 0.0, z + 1.0]));
        let rest = [
            block([6.0, 0.0, 0.0], [10.0, 0.25, 10.0]),
            block([10.0, 0.0, 0.0], [11.0, 5.0, 11.0]),
            block([0.0, 0.0, 10.0], [10.0, 5.0, 11.0]),
        ];
        let mut app = new_app();
        match is_one_collider {
            true => _ = app.world_mut().spawn(Collider::compound(tiles.chain(rest)).unwrap()),
            false => tiles.chain(rest).for_each(|(part, _)| _ = app.world_mut().spawn(part)),
        }
        let hero = hero(&mut app, body.clone(), vec3(1.0, 1.05, 1.0));
        let path = walk(&mut app, hero, vec3(3.0, 0.0, 2.0), 330);
        assert!(path[59].abs_diff_eq(vec3(4.0, 1.0, 3.0), 0.01), "{body:?}: {}", path[59]);
        assert!(path[329].abs_diff_eq(vec3(9.5, 1.25, 9.5), 0.01), "{body:?}: {}", path[329]);
        assert!(
            path[300..].iter().all(|place| place.abs_diff_eq(path[329], 1e-4)),
            "{body:?} shakes"
        );
        assert!(collisions(&mut app).iter().all(|hit| hit.entity != hero && hit.other != hero));
    }
}

#[test]
fn a_turning_lift_carries_its_rider() {
    let mut app = new_app();
    let lift = app.world_mut().spawn(Collider::cylinder(4.0, 1.0)).id();
    let hero = hero(&mut app, Collider::capsule(0.5, 1.0), vec3(2.0, 1.55, 0.0));
    walk(&mut app, hero, Vec3::ZERO, 20);
    for frame in 1..=200 {
        let time = frame as f32 / 60.0;
        let pose = Transform::from_xyz(0.0, ops::sin(time), time)
            .with_rotation(Quat::from_rotation_y(time));
        app.world_mut().entity_mut(lift).insert(pose);
        let place = walk(&mut app, hero, Vec3::ZERO, 1)[0];
        assert!(
            place.abs_diff_eq(pose.transform_point(vec3(2.0, 1.5, 0.0)), 0.01),
            "frame {frame}: {place}"
        );
    }
}

#[test]
fn balls_stay_in_a_room_of_thin_walls_at_any_speed() {
    let (mut app, rng) = (new_app(), &mut fastrand::Rng::with_seed(3));
    let room = app
        .world_mut()
        .spawn(Transform::from_rotation(Quat::from_scaled_axis(vec3(0.3, 0.5, 0.1))))
        .id();
    for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let half = (1.0 - way.abs()) * 5.0;
        app.world_mut()
            .spawn((Collider::from_corners(way * 5.0 - half, way * 5.0 + half), ChildOf(room)));
    }
    let speeds = (0..30).map(|index| 3.0 * ops::powf(1.3, index as f32));
    for (index, speed) in speeds.clone().enumerate() {
        let ball =
            [Collider::sphere(0.2), Collider::sphere(0.0), Collider::default()][index % 3].clone();
        app.world_mut().spawn((
            ball,
            CollisionLayers::new(2, LEVEL),
            Projectile::new(vector(rng).normalize() * speed).with_bounce(LEVEL),
        ));
    }
    let (mut balls, inverse) = (
        app.world_mut().query::<(&Projectile, &Transform)>(),
        app.world().get::<Transform>(room).unwrap().rotation.inverse(),
    );
    for frame in 0..200 {
        app.update();
        assert!(
            balls
                .iter(app.world())
                .all(|(_, at)| (inverse * at.translation).abs().max_element() < 5.0),
            "frame {frame}"
        );
    }
    let left: f32 = balls.iter(app.world()).map(|(ball, _)| ball.velocity.length()).sum();
    assert!((left / speeds.sum::<f32>() - 1.0).abs() < 1e-2, "{left}");
}

#[test]
fn a_swept_blade_hits_what_its_arc_passes_and_nothing_else() {
    let mut app = new_app();
    let world = app.world_mut();
    let swing =
        |angle: f32| Transform::from_rotation(Quat::from_axis_angle(vec3(0.0, 0.8, 0.6), angle));
    let arm = world
        .spawn((swing(-1.2), children![(Swept, Collider::segment(Vec3::X, Vec3::X * 3.0))]))
        .id();
    let places = [
        swing(0.3) * (Vec3::X * 2.9),
        swing(0.3) * (Vec3::X * 3.3),
        swing(2.0) * (Vec3::X * 2.0),
        vec3(2.0, 0.4, 0.3),
    ];
    let targets = places
        .map(|place| world.spawn((Collider::sphere(0.1), Transform::from_translation(place))).id());
    app.update();
    app.world_mut().entity_mut(arm).insert(swing(1.2));
    app.update();
    let hits = drain::<CollisionStarted>(&mut app);
    assert!(
        hits.len() == 1 && hits[0].other == targets[0] && (hits[0].fraction - 0.61).abs() < 0.01,
        "{hits:?}"
    );
}
