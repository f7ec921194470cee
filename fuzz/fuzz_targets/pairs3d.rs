//! Any two 3D colliders at any poses. A contact is finite, flips when they are swapped, and is within their bounds. That
//! of two convex shapes has the depth that brute force finds from their vertices.

#![no_main]

#[path = "../../crates/graze3d/tests/geometry/oracle.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod oracle;
mod solids;

use graze3d::{PlacedCollider, Touching};
use libfuzzer_sys::{arbitrary::Unstructured, fuzz_target};
use oracle::Cloud;

fuzz_target!(|bytes: &[u8]| {
    let input = &mut Unstructured::new(bytes);
    let inputs = [(); 2].map(|()| (solids::collider(input, 2), solids::pose(input)));
    let [Ok(a), Ok(b)] = inputs.each_ref().map(|(collider, pose)| collider.at(*pose)) else {
        return;
    };
    let (contact, swapped) = (a.contact(&b, Touching::Counted), b.contact(&a, Touching::Counted));
    assert_eq!(contact.map(|it| it.depth), swapped.map(|it| it.depth), "{inputs:?}");
    assert_eq!(contact.is_some(), a.overlaps(&b, Touching::Counted), "{inputs:?}");
    for contact in a.contacts(&b, Touching::Counted) {
        assert!(
            contact.normal.is_normalized() && contact.depth >= 0.0 && contact.depth.is_finite(),
            "{inputs:?}"
        );
        assert!(contact.points().iter().all(|point| point.is_finite()), "{inputs:?}");
    }
    let way = solids::round_vector(input);
    assert!(
        a.cast(way, 99.0, &b).is_none_or(|hit| hit.distance <= 99.0 && hit.normal.is_normalized()),
        "{inputs:?}"
    );

    assert!(
        b.cast_ray(a.bounds().center(), way, 99.0)
            .is_none_or(|hit| hit.distance <= 99.0 && hit.normal.is_normalized()),
        "{inputs:?}"
    );

    let cloud = |shape: &PlacedCollider| Cloud {
        points: shape.vertices().map(|vertex| vertex.as_dvec3()).collect(),
        radius: shape.radius().into(),
    };
    let clouds = [&a, &b].map(cloud);
    let magnitude = f64::from(a.bounds().union(b.bounds()).magnitude());
    if clouds.iter().all(|cloud| (1..=8).contains(&cloud.points.len()))
        && (1e-20..1e20).contains(&magnitude)
    {
        let (depth, gap) = (oracle::depth(&clouds[0], &clouds[1]), a.separation(&b));
        let tolerance = 2e-5 * (clouds[0].size() + clouds[1].size()) + 1e-6 * magnitude;
        assert!(
            (f64::from(gap.distance) + depth).abs() <= tolerance,
            "{gap:?}, not {depth}: {inputs:?}"
        );
        assert!(contact.is_some() || depth <= tolerance, "{inputs:?}");
    }
});
