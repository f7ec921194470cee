//! Any 3D points have a hull, unless one is not finite. It reaches as far as they do, and is its own hull.

#![no_main]

mod solids;

use graze3d::{Bounds, ConvexHull, Vec3};
use libfuzzer_sys::{arbitrary::Unstructured, fuzz_target};

fuzz_target!(|bytes: &[u8]| {
    let input = &mut Unstructured::new(bytes);
    let (ways, points) =
        ([(); 4].map(|()| solids::round_vector(input)), solids::points(input, 200));
    let Ok(hull) = ConvexHull::new(points.clone()) else {
        return assert!(points.iter().any(|point| !point.is_finite()));
    };
    assert_eq!(ConvexHull::new(hull.vertices().to_vec()).as_ref(), Ok(&hull));
    let Bounds { min, max } = Bounds::of_points(points.clone());
    let size = min.as_dvec3().distance(max.as_dvec3());
    for way in ways.into_iter().filter_map(|way| way.as_dvec3().try_normalize()) {
        let height = |point: &Vec3| (point.as_dvec3() - min.as_dvec3()).dot(way);
        let reach = |points: &[Vec3]| points.iter().map(height).fold(f64::MIN, f64::max);
        assert!(reach(&points) - reach(hull.vertices()) <= 2e-7 * size + 1e-36, "{points:?}");
    }
});
