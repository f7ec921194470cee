//! Any outline with any holes is refused for a true cause, or holds the points that the even-odd rule
//! gives it. So do its convex pieces, and what is left when another outline is cut out of it.

#![no_main]

use glam::DVec2;
use graze2d::{Bounds, Collider, ShapeError, Touching, Vec2};
use graze2d_fuzz::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = &mut Source(bytes);
    let rings: Vec<Vec<Vec2>> = (0..=source.below(3)).map(|_| source.points(24)).collect();
    if std::env::var_os("SHOW").is_some() {
        eprintln!("{rings:?}");
    }
    let triangles = rings[0].as_chunks::<3>().0.iter().copied();
    if let Ok(mesh) = Collider::from_triangles(triangles).and_then(|mesh| mesh.at(Vec2::ZERO)) {
        mesh.pieces(Bounds::EVERYWHERE);
    }

    let built = Collider::polygon_with_holes(rings[0].clone(), rings[1..].to_vec());
    let ground = built.clone().ok();
    let shape = match built.and_then(|collider| collider.at(Vec2::ZERO)) {
        Ok(shape) => Some(shape),
        Err(ShapeError::NoArea) => None,
        Err(_) => return,
    };
    let pieces = shape.as_ref().map_or(Vec::new(), |shape| shape.pieces(Bounds::EVERYWHERE));
    let cutter = Collider::polygon(source.points(8)).ok().filter(|it| it.at(Vec2::ZERO).is_ok());
    let left =
        ground.zip(cutter.as_ref()).map(|(ground, cutter)| ground.subtract(cutter, Vec2::ZERO));
    let left = left.and_then(|left| left.ok()?.map(|left| left.at(Vec2::ZERO)).transpose().ok());
    let cut: Vec<_> = cutter
        .iter()
        .flat_map(|it| it.at(Vec2::ZERO).unwrap().outlines(8))
        .map(|it| it.points)
        .collect();
    let all = rings.concat();
    let margin = 1e-5 * all.iter().map(|point| point.abs().max_element()).fold(1e-9, f32::max);
    for corners in all.windows(3) {
        let point = corners[0] * 0.31 + corners[1] * 0.33 + corners[2] * 0.36;
        let is_clear = |edge| distance(point.into(), edge) > f64::from(margin);
        if !rings.iter().flat_map(|ring| edges(ring)).all(is_clear) {
            continue;
        }
        let is_in = |ring: &Vec<Vec2>| is_inside(point.into(), ring);
        let expected = is_in(&rings[0]) && !rings[1..].iter().any(is_in);
        assert_eq!(shape.as_ref().is_some_and(|it| it.contains_point(point)), expected, "{point}");
        let far = 1e-5 * cut.concat().iter().map(|it| it.abs().max_element()).fold(0.0, f32::max);
        let is_clear = |edge| distance(point.into(), edge) > f64::from(margin.max(far));
        if let Some(left) = &left
            && rings.iter().chain(&cut).flat_map(|ring| edges(ring)).all(is_clear)
        {
            let is_cut = cut.iter().filter(|ring| is_in(ring)).count() % 2 == 1;
            assert_eq!(
                left.as_ref().is_some_and(|it| it.contains_point(point)),
                expected && !is_cut,
                "{point}"
            );
        }
        // A point can fall into the crack between two pieces.
        if let Ok(ball) = Collider::circle(margin / 2.0).at(point) {
            let meets = |other: &_| ball.contact(other, Touching::Ignored).is_some();
            assert_eq!(shape.iter().any(meets), expected, "{point}");
            assert_eq!(pieces.iter().any(meets), expected, "{point}");
        }
    }
});

fn edges(ring: &[Vec2]) -> impl Iterator<Item = [DVec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&a, &b)| [a.into(), b.into()])
}

fn distance(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let fraction = (point - a).dot(b - a) / a.distance_squared(b).max(f64::MIN_POSITIVE);
    a.lerp(b, fraction.clamp(0.0, 1.0)).distance(point)
}

fn is_inside(point: DVec2, ring: &[Vec2]) -> bool {
    let crosses = |[a, b]: &[DVec2; 2]| {
        (a.y > point.y) != (b.y > point.y) && a.lerp(*b, (point.y - a.y) / (b.y - a.y)).x > point.x
    };
    edges(ring).filter(crosses).count() % 2 == 1
}
