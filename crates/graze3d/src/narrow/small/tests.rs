//! Whatever is said for certain is what the general test says.

use fastrand::Rng;
use glam::{Quat, Vec3};

use super::Verdict;
use crate::{
    Collider, PlacedCollider, Pose, Touching,
    narrow::{composite::Solid, convex},
};

fn shape(rng: &mut Rng, is_whole: bool) -> PlacedCollider {
    let mut vector = || {
        Vec3::from_array([(); 3].map(|()| {
            if is_whole { f32::from(rng.i8(-2..3)) / 2.0 } else { 2.0 * rng.f32() - 1.0 }
        }))
    };
    let (size, place, turn, points) =
        (vector().abs() + 0.5, vector(), vector() * 3.0, [(); 14].map(|()| vector()));
    let collider = match rng.u8(..9) {
        0 => Collider::sphere(0.5 * size.x),
        1 | 2 => Collider::capsule(0.25 * size.x, size.y),
        3 | 4 => Collider::cuboid(size.x, size.y, size.z),
        5 => Collider::cuboid(size.x, size.y, size.z).rounded(0.25),
        _ => Collider::convex_hull(points.into_iter().take(rng.usize(4..15))).unwrap(),
    };
    let rotation = if is_whole { Quat::IDENTITY } else { Quat::from_scaled_axis(turn) };
    collider
        .at(Pose::new(place, rotation, Vec3::new([1.0, -1.0][rng.usize(..2)], 1.0, 1.0)))
        .unwrap()
}

#[test]
fn small_shapes_equal_the_general_test() {
    let (mut rng, mut touches, mut unsure, mut unlike) = (Rng::with_seed(1), 0, 0, 0);
    for round in 0..60_000 {
        let is_whole = round % 3 == 0;
        let mut shapes = [(); 2].map(|()| shape(&mut rng, is_whole));
        shapes.sort_by_key(|shape| shape.kind);
        let ([a, b], origin) = (&shapes, shapes[0].map.translation);
        let cores = [a, b].map(|shape| Solid::new(shape, origin).piece(0));
        let general = convex::overlap(&cores[0], &cores[1], Touching::Counted.into())
            .map(|it| it.contact(origin));
        let verdict = super::contact(a, b);
        let case = || format!("round {round}: {verdict:?}\n{general:?}\n{:?} {:?}", a.kind, b.kind);
        let (normal, depth) = match verdict {
            Verdict::Unsure => {
                unsure += usize::from(!is_whole);
                continue;
            }
            Verdict::Apart => {
                assert!(general.is_none(), "{}", case());
                continue;
            }
            Verdict::Axis(normal, depth) => (normal, depth),
            Verdict::Touch(contact) => (contact.normal, contact.depth),
        };
        let general = general.unwrap_or_else(|| panic!("{}", case()));
        let along = cores[0].reach(normal.as_dvec3()) + cores[1].reach(-normal.as_dvec3());
        assert!(
            (depth - general.depth).abs() < 5e-5 && (depth - along as f32).abs() < 5e-5,
            "{}",
            case()
        );
        let Verdict::Touch(contact) = verdict else { continue };

        touches += 1;
        let has_normal = normal.abs_diff_eq(general.normal, 2e-3);
        let is_aligned = |normal: Vec3| normal.abs().max_element() == 1.0;
        assert!(
            has_normal || !(is_whole && (is_aligned(normal) || is_aligned(general.normal))),
            "{}",
            case()
        );
        let is_among =
            |point: &Vec3, points: &[Vec3]| points.iter().any(|it| it.abs_diff_eq(*point, 1e-3));
        // Another side may be as near to the normal, and a corner as far from the first.
        assert!(
            !has_normal || is_whole || is_among(&contact.points()[0], general.points()),
            "{}",
            case()
        );
        unlike += usize::from(
            !(has_normal && general.points().iter().all(|it| is_among(it, contact.points()))),
        );
    }
    assert!(
        touches > 15_000 && unsure < 3000 && unlike < touches / 50,
        "{touches} touch, {unsure} unsure, {unlike} unlike"
    );
}
