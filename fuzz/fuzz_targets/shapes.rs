//! Two shapes from any constructors, at any poses: their contacts, distance and casts are sound, and
//! those of convex shapes agree with the Minkowski difference in `f64`.

#![no_main]

#[path = "../../crates/graze2d/tests/geometry/oracle.rs"]
mod oracle;

use graze2d::{Impact, PlacedCollider, Touching, Vec2};
use graze2d_fuzz::Source;
use oracle::Body;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let source = &mut Source(bytes);
    let [a, b] = [(); 2].map(|()| Some((source.collider(2)?, source.pose())));
    let (origin, way, length) = (source.point(), source.point(), source.number());
    if std::env::var_os("SHOW").is_some() {
        eprintln!("{a:?}\n{b:?}\nfrom {origin:?} along {way:?} for {length:?}");
    }
    let [a, b] = [a, b].map(|side| side.and_then(|(collider, pose)| collider.at(pose).ok()));
    if let Some((a, b)) = a.zip(b) {
        check_contacts(&a, &b);
        check_cast(a.cast(way, length, &b), body_of(&a), way, length, &b);
        check_cast(
            b.cast_ray(origin, way, length),
            Some(Body::point(origin.into())),
            way,
            length,
            &b,
        );
    }
});

fn body_of(shape: &PlacedCollider) -> Option<Body> {
    let points = shape.vertices().map(Into::into).collect();
    shape.is_convex().then(|| Body { points, radius: shape.radius().into() })
}

/// What is promised, and the rounding of the vertices that the oracle is given.
fn tolerance(a: &Body, b: &Body) -> f64 {
    let coordinates = a.magnitude().max(b.magnitude());
    1e-5 * a.size().max(b.size()) + 4.0 * f64::from(f32::EPSILON) * coordinates + 1e-14
}

fn check_contacts(a: &PlacedCollider, b: &PlacedCollider) {
    let (contact, gap) = (a.contact(b, Touching::Ignored), a.separation(b));
    assert_eq!(contact.is_some(), a.overlaps(b, Touching::Ignored));
    assert!(contact.is_none() || a.bounds().intersects(&b.bounds()));
    assert!(gap.normal.is_normalized() && !gap.distance.is_nan(), "{gap:?}");
    for contact in a.contacts(b, Touching::Counted).chain(contact) {
        assert!(contact.normal.is_normalized(), "{contact:?}");
        assert!((0.0..f32::INFINITY).contains(&contact.depth), "{contact:?}");
        assert!(contact.points().iter().all(|point| point.is_finite()), "{contact:?}");
    }

    let Some((body, other)) = body_of(a).zip(body_of(b)) else { return };
    let (depth, tolerance) = (oracle::depth(&body, &other), tolerance(&body, &other));
    let swapped = b.contact(a, Touching::Ignored);
    assert_eq!(contact.map(|contact| contact.depth), swapped.map(|contact| contact.depth));
    let found = contact.map_or(0.0, |contact| f64::from(contact.depth));
    assert!((found - depth.max(0.0)).abs() <= tolerance, "{contact:?}, but {depth} deep");
    if let Some(contact) = contact {
        let left = oracle::depth(&body.moved(contact.push_out().into()), &other);
        assert!(left.abs() <= tolerance, "{contact:?} leaves {left}");
    }
    let is_right = (f64::from(gap.distance) + depth).abs() <= tolerance + 1e-5 * depth.abs();
    assert!(is_right || depth < -f64::from(f32::MAX), "{gap:?}, but {depth} deep");
}

fn check_cast(
    hit: Option<Impact>,
    mover: Option<Body>,
    way: Vec2,
    length: f32,
    at: &PlacedCollider,
) {
    let Some(hit) = hit else { return };
    assert!(hit.normal.is_normalized() && hit.point.is_finite(), "{hit:?}");
    assert!((0.0..=length).contains(&hit.distance), "{hit:?}");
    let Some((mover, target)) = mover.zip(body_of(at)) else { return };
    let there = mover.moved(way.as_dvec2().normalize() * f64::from(hit.distance));
    let (depth, tolerance) = (oracle::depth(&there, &target), 3.0 * tolerance(&mover, &target));
    assert!(depth >= -tolerance && (hit.started_inside || depth <= tolerance), "{hit:?}: {depth}");
}
