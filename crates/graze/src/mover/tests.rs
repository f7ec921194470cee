//! The plane solver in three dimensions, against plain searches.

use fastrand::Rng;
use glam::Vec3;

use super::{
    MoveSettings,
    planes::{Need, Plane, deflect, least_push},
};

fn direction(rng: &mut Rng) -> Vec3 {
    (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize()
}

fn wall(normal: Vec3) -> Plane<Vec3> {
    Plane::new(normal, &MoveSettings::default())
}

/// The point nearest to `start` that meets all `needs`, by Dykstra's alternating projections.
fn projected(start: Vec3, needs: &[Need<Vec3>]) -> Vec3 {
    let (mut point, mut pushes) = (start.as_dvec3(), vec![0.0; needs.len()]);
    for _ in 0..20_000 {
        for (need, push) in needs.iter().zip(&mut pushes) {
            let normal = need.plane.normal.as_dvec3();
            let more = (f64::from(need.distance) - point.dot(normal)).max(-*push);
            (point, *push) = (point + normal * more, *push + more);
        }
    }
    point.as_vec3()
}

#[test]
fn the_least_push_lies_on_up_to_three_planes() {
    let (mut rng, mut corners) = (Rng::with_seed(1), 0);
    for _ in 0..300 {
        // All face up a little, so there is room.
        let mut need = || Need {
            plane: wall((direction(&mut rng) + Vec3::Y * 1.2).normalize()),
            distance: rng.f32() * 0.3 + 0.5,
        };
        let needs = [(); 5].map(|()| need());
        let push = least_push(&needs, 1e-6).unwrap();
        assert!(push.abs_diff_eq(projected(Vec3::ZERO, &needs), 2e-3), "{push}");
        corners += u32::from(
            needs
                .iter()
                .filter(|it| (push.dot(it.plane.normal) - it.distance).abs() < 1e-5)
                .count()
                == 3,
        );
    }
    assert!(corners > 20, "only {corners} were corners");
}

#[test]
fn a_motion_runs_along_a_crease_and_stops_in_a_corner() {
    let (motion, [x, y, z]) = (Vec3::new(-1.0, -2.0, -3.0), Vec3::AXES.map(wall));
    let left = |planes: &[_]| deflect(motion, planes, None, false);
    assert!(left(&[x]).abs_diff_eq(Vec3::new(0.0, -2.0, -3.0), 1e-6));
    assert!(left(&[x, y]).abs_diff_eq(Vec3::new(0.0, 0.0, -3.0), 1e-6));
    assert_eq!(left(&[x, y, z]), Vec3::ZERO);
}

#[test]
fn a_body_does_not_creep_along_a_wall_on_a_slope() {
    let options = MoveSettings::PLATFORMER;
    let planes = [Vec3::new(0.0, 0.8, 0.6), Vec3::X].map(|normal| Plane::new(normal, &options));
    assert_eq!(deflect(Vec3::new(-1.0, -1.0, 0.0), &planes, options.up, false), Vec3::ZERO);
}
