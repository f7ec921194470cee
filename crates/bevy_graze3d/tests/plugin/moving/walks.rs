//! Random walks through rough levels, checked against each triangle by itself.

use fastrand::Rng;

use super::*;

/// A closed room over rough ground, with solids of all kinds that cut into each other.
fn level(rng: &mut Rng) -> Vec<[Vec3; 3]> {
    let ground =
        Heightfield::new(UVec2::splat(10), Vec2::splat(1.5), |_| rng.f32() * rng.f32() * 1.5)
            .unwrap();
    let mut triangles =
        Collider::heightfield(ground).at(vec3(-7.5, 0.0, -7.5)).unwrap().triangles();
    triangles.extend(Collider::cuboid(14.0, 14.0, 14.0).at(Vec3::Y * 3.0).unwrap().triangles());
    for _ in 0..25 {
        let (size, place) = (vector(rng).abs() * 3.0, vector(rng) * vec3(6.0, 1.0, 6.0) + Vec3::Y);
        let (solid, turn) = match rng.u8(..4) {
            0 => (Collider::cuboid(size.x, size.y, size.z), Vec3::Y * rng.f32()),
            1 => (Collider::cuboid(size.x, 0.0, size.z + 1.0), vector(rng)),
            _ => (Collider::convex_hull((0..7).map(|_| vector(rng) * 1.5)).unwrap(), Vec3::ZERO),
        };
        triangles.extend(
            solid
                .at(Pose::new(place, Quat::from_scaled_axis(turn), Vec3::ONE))
                .unwrap()
                .triangles(),
        );
    }
    triangles
}

#[test]
fn a_walk_never_enters_or_crosses_a_triangle_and_is_never_stuck_in_the_open() {
    let rng = &mut Rng::with_seed(1);
    for case in 0..30 {
        let triangles = level(rng);
        let each = Vec::from_iter(
            triangles.iter().map(|&[a, b, c]| Collider::triangle(a, b, c).at(Vec3::ZERO).unwrap()),
        );
        let body = [
            Collider::capsule(0.3, 1.0),
            Collider::cuboid(0.6, 1.6, 0.6),
            Collider::sphere(0.4),
            Collider::cylinder(0.3, 1.6),
            Collider::convex_hull((0..9).map(|_| vector(rng) * 0.5).flat_map(|it| [it, -it]))
                .unwrap(),
        ][case % 5]
            .clone();
        let options = [
            MoveOptions::default(),
            platformer(),
            platformer().with_step_height(0.4).with_snap_distance(0.4),
        ][case % 3];
        let mut game = games().next().unwrap();
        let indices =
            (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
        game.app.world_mut().spawn(Collider::triangle_mesh(triangles.concat(), indices).unwrap());
        let (hero, mut way) = (game.body(body.clone(), Vec3::Y * 7.0, options), Vec3::ZERO);
        for step in 0..500 {
            if step % 20 == 0 {
                way = vector(rng) * [3.0, 8.0, 60.0][rng.usize(..3)];
            }
            let (from, jumps) =
                (game.place(hero), game.moved(hero).floor.is_some() && rng.u8(..30) == 0);
            let fall = if jumps { 6.0 } else { game.velocity(hero).y - 0.3 };
            game.set_velocity(hero, way.with_y(fall));
            game.app.update();

            let (to, moved) = (game.place(hero), game.moved(hero));
            let (start, end) = (body.at(from).unwrap(), body.at(to).unwrap());
            assert!(
                !moved.is_crushed && to.xz().abs().max_element() < 7.0 && to.y > 0.0,
                "{case}, {step}: {to}"
            );
            assert!(
                !each.iter().any(|it| it.overlaps(&end, Touching::Ignored)),
                "{case}, {step}: it is in a triangle"
            );
            // A longer move may go round something.
            let crosses =
                |it: &PlacedCollider| it.cast_ray(from, to - from, from.distance(to)).is_some();
            assert!(
                from.distance(to) > 0.4 || !each.iter().any(crosses),
                "{case}, {step}: it went through"
            );
            let motion = way.with_y(fall) / 60.0;
            let is_open = each.iter().all(|it| {
                start.cast(motion, motion.length(), it).is_none()
                    && it.separation(&start).distance > 0.01
            });
            assert!(
                !is_open || from.distance(to) > 0.5 * motion.length(),
                "{case}, {step}: it is stuck"
            );
        }
    }
}
