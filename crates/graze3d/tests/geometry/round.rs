//! Round shapes that are tested as hulls.

use fastrand::Rng;
use glam::DVec3;

use super::*;

#[test]
fn distorted_and_faceted_shapes_are_within_half_a_percent_of_their_longest_radius() {
    let flat = |way: DVec3| way.with_y(0.0).length();
    let shapes: [(Collider, &dyn Fn(DVec3) -> f64); 6] = [
        (Collider::sphere(1.0), &|way| way.length()),
        (Collider::capsule(1.0, 3.0), &|way| way.length() + 1.5 * way.y.abs()),
        (cube().rounded(1.0), &|way| way.length() + way.abs().element_sum()),
        (Collider::cylinder(1.0, 3.0), &|way| flat(way) + 1.5 * way.y.abs()),
        (Collider::cone(1.0, 3.0), &|way| (flat(way) - 1.5 * way.y).max(1.5 * way.y)),
        (
            Collider::compound([
                (Collider::sphere(0.5), Vec3::X),
                (Collider::sphere(0.5), Vec3::NEG_X),
            ])
            .unwrap()
            .rounded(0.5),
            &|way| way.length() + way.x.abs(),
        ),
    ];
    let mut rng = Rng::with_seed(6);
    for (collider, reach) in shapes {
        let mut shape = at(collider.clone(), Vec3::ZERO);
        for round in 0..200 {
            let spread = [0.0, 0.003, 0.02, 0.9][round % 4];
            let scale = (random::vector(&mut rng) * spread + 1.0) * vec3(-1.0, 1.0, 1.0);
            let pose = Pose::new(Vec3::ZERO, rotation_of(random::degrees(&mut rng)), scale);
            shape.set_pose(pose).unwrap();
            let wall = turned(Vec3::ZERO, random::degrees(&mut rng));
            let local = Vec3::from_array(
                [pose.x_axis, pose.y_axis, pose.z_axis].map(|axis| axis.dot(wall.y_axis)),
            );
            let truth = reach(local.as_dvec3()) as f32;
            let slab =
                at(Collider::cuboid(99.0, 20.0, 99.0).offset(Vec3::Y * (truth + 9.95)), wall);
            let depth = shape.contact(&slab, Touching::Ignored).unwrap().depth;
            assert!(
                (depth - 0.05).abs() < 0.005 * scale.abs().max_element(),
                "{collider:?} at {pose:?}: {depth}"
            );
        }
    }
}

#[test]
fn a_squashed_ball_is_exact_along_its_axes() {
    let egg = at(Collider::sphere(1.0), scaled(vec3(2.0, 0.5, 1.0)));
    collides(&egg, &at(Collider::sphere(1.0), Vec3::Y * 1.25), Vec3::Y, 0.25);
    collides(&egg, &at(cube(), Vec3::X * -2.75), Vec3::NEG_X, 0.25);
}
