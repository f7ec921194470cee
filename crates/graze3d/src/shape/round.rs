//! Hulls that stand for round shapes.
//!
//! Their sides touch the true surface, and one faces along each axis, so normals and depths there are exact.

use std::{
    collections::VecDeque,
    f64::consts::TAU,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use glam::{DVec2, DVec3, Vec3};
use graze::Affine;

use crate::{Pose, hull::Hull};

/// The sides to a full turn. A ring is then within 0.22% of its radius, and a ball within 0.43%.
const SIDES: u32 = 48;

/// No direction is further from a vertex of the ball than the angle with this sine.
const BALL_SPACING: f64 = 0.1;

/// How many flattened shapes are remembered. Building one takes milliseconds, and a game squashes many alike.
const REMEMBERED: usize = 16;

static BALL: LazyLock<Arc<Hull>> = LazyLock::new(|| {
    let latitudes = ring().filter(|latitude| latitude.x > 0.0);
    let points =
        latitudes.flat_map(|up| ring().map(move |it| DVec3::new(it.x * up.x, up.y, it.y * up.x)));
    Arc::new(Hull::new(points.map(|point| point.as_vec3()).collect()))
});

/// The corners of a polygon around the unit circle.
pub(crate) fn ring() -> impl Iterator<Item = DVec2> + Clone {
    let step = TAU / f64::from(SIDES);
    (0..SIDES).map(move |corner| {
        let (sin, cos) = libm::sincos(step * (f64::from(corner) + 0.5));
        DVec2::new(cos, sin) / libm::cos(0.5 * step)
    })
}

/// About how many vertices [`flattened`] builds for a round `core`. A ball's are shared.
pub(super) fn flattened_vertices(core: &Hull) -> usize {
    if core.vertices.len() > 1 { (SIDES * SIDES / 2) as usize + 8 * core.vertices.len() } else { 0 }
}

/// A hull that stands for all points within `radius` of what `map` makes of `core`, with its own map.
pub(super) fn flattened(core: &Arc<Hull>, map: &Pose, radius: f32) -> (Arc<Hull>, Pose) {
    type Entry = (Arc<Hull>, [Vec3; 3], Arc<Hull>);
    static RECENT: Mutex<VecDeque<Entry>> = Mutex::new(VecDeque::new());

    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let axes = map.axes().map(|axis| axis / radius);
    let is_same = |(known, its_axes, _): &&Entry| Arc::ptr_eq(known, core) && *its_axes == axes;
    let known = recent().iter().find(is_same).map(|entry| entry.2.clone());
    let hull =
        known.or_else(|| (core.vertices.len() == 1).then(|| BALL.clone())).unwrap_or_else(|| {
            let hull = Arc::new(sum_with_ball(core, &Pose::of_axes(axes, Vec3::ZERO)));
            let mut recent = recent();
            recent.truncate(REMEMBERED - 1);
            recent.push_front((core.clone(), axes, hull.clone()));
            hull
        });
    let column = |axis: usize| Vec3::AXES[axis] * hull.scale * radius;
    let map = Pose::from_columns(column, map.translation + hull.center * radius);
    (hull, map)
}

/// The Minkowski sum. Each vertex takes only those of the ball that lie about as it faces.
fn sum_with_ball(core: &Hull, map: &Pose) -> Hull {
    let (matrix, mut points) = (map.matrix(), Vec::new());
    for index in 0..core.vertices.len() as u32 {
        let vertex = matrix * core.vertex(index);
        let edges = core.links(index).iter().map(|link| matrix * core.vertex(link.to) - vertex);
        let edges: Vec<DVec3> = edges.map(DVec3::normalize_or_zero).collect();
        let faces = |way: &DVec3| edges.iter().all(|edge| edge.dot(*way) <= BALL_SPACING);
        let ways = BALL.points.iter().map(|way| way.as_dvec3()).filter(faces);
        points.extend(ways.map(|way| (vertex + way).as_vec3()));
    }
    Hull::new(points)
}
