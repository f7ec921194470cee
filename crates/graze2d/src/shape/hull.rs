//! Convex hulls.

use std::sync::Arc;

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec2;

use super::{
    Polygon, ShapeError,
    error::{check_size, checked_points},
    points::known_by_points,
    polygon::Stretched,
};
use crate::{Bounds, limits::MAX_VERTICES};

/// A convex polygon of any number of vertices, which its clones share.
///
/// It may be as thin as a segment or as small as a point. Serde stores it as a list of points. To
/// reflection it is one value: replace it whole.
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<Vec2>", into = "Vec<Vec2>")
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct ConvexHull(Arc<Polygon>);

impl ConvexHull {
    /// The hull of the points, which may repeat, be collinear, and come in any order.
    ///
    /// # Errors
    ///
    /// If there are no points or more than [`MAX_VERTICES`], if one is not finite, or if the
    /// hull's longer side is not a valid size.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        let points = checked_points(points, 1, MAX_VERTICES)?;
        let vertices = hull_of(points);
        check_size("extent", size_of(&vertices))?;
        Ok(Self(Arc::new(Polygon::fitted(&vertices))))
    }

    /// The corners, counter-clockwise from the leftmost, without repeated or collinear ones.
    pub fn vertices(&self) -> &[Vec2] {
        self.0.points()
    }

    /// The longer side of the hull's bounds.
    pub(super) fn size(&self) -> f32 {
        let ends = Vec2::AXES
            .map(|axis| [axis, -axis].map(|way| self.vertices()[self.0.lowest_vertex(way)]));
        size_of(ends.as_flattened())
    }

    pub(super) fn core(&self) -> Stretched {
        Stretched::restored(self.0.clone())
    }
}

known_by_points!(ConvexHull, vertices);

/// Andrew's monotone chain over finite points.
///
/// Turns are judged in `f64`, which holds the product of two `f32` differences. No tolerance welds
/// points, so a hull is as good at one scale as at any other.
pub(super) fn hull_of(mut points: Vec<Vec2>) -> Vec<Vec2> {
    // Adding zero turns -0 into 0, which the total order would otherwise tell apart.
    points.iter_mut().for_each(|point| *point += Vec2::ZERO);
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    points.dedup();
    if points.len() <= 2 {
        return points;
    }
    let mut hull = Vec::with_capacity(points.len() + 1);
    append_chain(&mut hull, points.iter().copied());
    append_chain(&mut hull, points.iter().rev().copied());
    hull
}

/// Appends the chain of left turns through sorted points, without its last point.
fn append_chain(hull: &mut Vec<Vec2>, points: impl Iterator<Item = Vec2>) {
    let start = hull.len();
    for point in points {
        while let [.., a, b] = hull[start..] {
            let (a, b) = (a.as_dvec2(), b.as_dvec2());
            if (b - a).perp_dot(point.as_dvec2() - b) > 0.0 {
                break;
            }
            hull.pop();
        }
        hull.push(point);
    }
    hull.pop();
}

/// The longer side of the bounds of `points`.
fn size_of(points: &[Vec2]) -> f32 {
    let Bounds { min, max } = Bounds::of_points(points.iter().copied());
    (max - min).max_element()
}
