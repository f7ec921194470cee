//! Projectiles and sweeps against meshes.

use super::*;

fn sheet(cells: u32, side: f32) -> (Collider, Transform) {
    let field =
        Heightfield::new(UVec2::splat(cells), Vec2::splat(side / cells as f32), |_| 0.0).unwrap();
    (Collider::heightfield(field), Transform::from_translation(vec3(-0.5, 0.0, -0.5) * side))
}

fn shoot(app: &mut App, shape: Collider, from: Vec3, flight: Projectile) -> Entity {
    app.world_mut()
        .spawn((shape, CollisionLayers::new(2, 1), flight, Transform::from_translation(from)))
        .id()
}

#[test]
fn a_seam_or_a_vertex_gives_one_impact_with_the_true_normal() {
    for shape in [
        Collider::sphere(0.0),
        Collider::sphere(0.4),
        Collider::default(),
        Collider::capsule(0.2, 0.5),
    ] {
        for (target, drift) in
            [(Vec3::ZERO, 0.0), (vec3(0.5, 0.0, 0.5), 0.0), (Vec3::X * 0.1, 0.0), (Vec3::ZERO, 3.0)]
        {
            for response in [Response::Bounce, Response::Pierce, Response::Stop] {
                let (mut app, velocity) = (new_app(), vec3(drift, -6.0, 0.0));
                app.world_mut().spawn(sheet(16, 16.0));
                let flight = Projectile::new(velocity)
                    .with_bounce(u32::from(response == Response::Bounce))
                    .with_pierce(u32::from(response == Response::Pierce));
                let ball = shoot(&mut app, shape.clone(), target - 0.4 * velocity, flight);
                let impacts = Vec::from_iter((0..50).flat_map(|_| {
                    app.update();
                    drain::<Impact>(&mut app)
                }));
                let expected = match response {
                    Response::Bounce => velocity.with_y(6.0),
                    Response::Pierce => velocity,
                    _ => Vec3::ZERO,
                };
                assert!(
                    impacts.len() == 1 && impacts[0].normal.abs_diff_eq(Vec3::Y, 1e-5),
                    "{shape:?} {target} {impacts:?}"
                );
                assert!(
                    app.world()
                        .get::<Projectile>(ball)
                        .unwrap()
                        .velocity
                        .abs_diff_eq(expected, 1e-4)
                );
            }
        }
    }
}

#[test]
fn balls_stay_in_a_closed_mesh_at_any_speed_even_if_it_turns() {
    for turn in [0.0, 0.01] {
        let (mut app, rng) = (new_app(), &mut fastrand::Rng::with_seed(1));
        let solid = Collider::convex_hull((0..60).map(|_| vector(rng).normalize() * 5.0)).unwrap();
        let room = app.world_mut().spawn(mesh_of(std::slice::from_ref(&solid))).id();
        let corners = Vec::from_iter(solid.at(Vec3::ZERO).unwrap().vertices());
        let ball = |index: usize| {
            let shape =
                [Collider::sphere(0.2), Collider::sphere(0.0), Collider::cuboid(0.3, 0.3, 0.3)]
                    [index % 3]
                    .clone();
            // Each is first aimed at a vertex.
            shoot(
                &mut app,
                shape,
                Vec3::ZERO,
                Projectile::new(corners[index] * ops::powf(1.3, index as f32)).with_bounce(1),
            )
        };
        let balls = Vec::from_iter((0..21).map(ball));
        for frame in 0..150 {
            app.world_mut().get_mut::<Transform>(room).unwrap().rotate_y(turn);
            app.update();
            let transform = |entity| *app.world().get::<Transform>(entity).unwrap();
            let inside = solid.at(transform(room)).unwrap();
            assert!(
                balls.iter().all(|&ball| inside.contains_point(transform(ball).translation)),
                "{turn}: frame {frame}"
            );
        }
    }
}

#[test]
fn a_piercing_bullet_has_an_impact_at_each_side_that_it_crosses_in_order() {
    let mut app = new_app();
    app.world_mut().spawn(mesh_of(&[10.0, 4.0].map(|x| Collider::default().offset(Vec3::X * x))));
    shoot(
        &mut app,
        Collider::sphere(0.1),
        Vec3::ZERO,
        Projectile::new(Vec3::X * 6000.0).with_pierce(1),
    );
    app.update();
    assert_eq!(
        Vec::from_iter(drain::<Impact>(&mut app).iter().map(|hit| (hit.point.x * 10.0).round())),
        [35.0, 45.0, 95.0, 105.0]
    );
}

#[test]
fn a_swept_collider_meets_a_mesh_on_a_line_or_an_arc() {
    let mut app = new_app();
    let ground = app.world_mut().spawn(sheet(8, 8.0)).id();
    let [bullet, blade, short] = [
        Collider::sphere(0.1),
        Collider::segment(Vec3::X, Vec3::X * 1.5),
        Collider::segment(Vec3::ZERO, Vec3::X * 0.9),
    ]
    .map(|shape| {
        app.world_mut()
            .spawn((shape, Swept, CollisionLayers::new(2, 1), Transform::from_xyz(0.0, 1.0, 0.0)))
            .id()
    });
    let swing = |angle: f32| {
        Transform::from_xyz(0.0, 1.0, 0.0).with_rotation(Quat::from_rotation_z(-angle))
    };
    app.world_mut().entity_mut(blade).insert((swing(0.2), Teleported));
    app.update();
    app.world_mut().entity_mut(bullet).insert(Transform::from_xyz(0.0, -9.0, 0.0));
    [blade, short].into_iter().for_each(|it| _ = app.world_mut().entity_mut(it).insert(swing(2.9)));
    app.update();
    let hits = drain::<CollisionStarted>(&mut app);
    assert_eq!(
        Vec::from_iter(hits.iter().map(|hit| [hit.entity, hit.other])),
        [[ground, bullet], [ground, blade]]
    );
    for (hit, fraction) in hits.iter().zip([0.09, (ops::asin(1.0 / 1.5) - 0.2) / 2.7]) {
        assert!(
            (hit.fraction - fraction).abs() < 2e-3 && hit.contact.normal.abs_diff_eq(Vec3::Y, 1e-4),
            "{hit:?}"
        );
    }
}
