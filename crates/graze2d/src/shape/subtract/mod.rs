//! Cutting one shape out of another.
//!
//! 1. Both become rings.
//! 2. Only the ground in a [`window`] around the cutter is cut, and joined to the rest again.
//! 3. The corners that are too flat to matter are taken out, so that many cuts do not pile them up.

mod window;

use std::{borrow::Cow, f32::consts::PI};

use glam::Vec2;
use window::{Corner, Origin, Window};

use super::{
    PlacedCollider,
    parts::{FLUSH, PlacedParts},
    rings::{edges_of, fill::Tidy, height_of, prune, side_of},
};
use crate::{Bounds, Collider, Pose, Shape, ShapeError, Touching};

/// Round ground is followed to within this fraction of its size, as depths are. What stands on it does not notice.
const GROUND_ERROR: f32 = 1e-5;

/// A ridge between two round cuts is taken off if it is lower than this fraction of their radius. The corners of the
/// polygon that cuts stick out by as much.
const LOW_RIDGE: f32 = 0.0022;

/// A number is taken to be exact if this many of its lowest bits are zero.
const SPARE_BITS: u32 = 6;

impl Collider {
    /// What is left of this shape when `cutter` is cut out of it, or `None` if nothing is. `pose` places the cutter in this
    /// collider's local space.
    ///
    /// The result is a [`MultiPolygon`](crate::MultiPolygon), which may have holes and islands, or a hull. Vertices away
    /// from the cut stay exactly as they are. A round cutter is a polygon that holds it, and is at most 0.25% of its radius
    /// larger. One that misses, or has no thickness, changes nothing.
    ///
    /// ```
    /// # use graze2d::{Collider, Vec2};
    /// let ground = Collider::rectangle(100.0, 20.0);
    /// let left = ground.subtract(&Collider::circle(8.0), Vec2::new(0.0, 10.0))?.unwrap().at(Vec2::ZERO)?;
    /// assert!(left.contains_point(Vec2::new(0.0, 1.0)) && !left.contains_point(Vec2::new(0.0, 3.0)));
    ///
    /// assert_eq!(ground.subtract(&Collider::circle(60.0), Vec2::ZERO)?, None);
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either is invalid, if this one is [not solid](ShapeError::NotSolid), or if the result has
    /// [too many](crate::limits::MAX_VERTICES) vertices.
    pub fn subtract(
        &self,
        cutter: &Self,
        pose: impl Into<Pose>,
    ) -> Result<Option<Self>, ShapeError> {
        self.subtract_at(cutter, pose.into())
    }

    fn subtract_at(&self, cutter: &Self, pose: Pose) -> Result<Option<Self>, ShapeError> {
        // The offset stays apart, so that it rounds no vertex.
        let ground = self.at(-self.offset)?;
        let cutter = cutter.at(Pose { translation: pose.translation - self.offset, ..pose })?;
        if !ground.lines().is_empty() || ground.parts().is_some_and(PlacedParts::has_one_way_cells)
        {
            return Err(ShapeError::NotSolid);
        }
        let mut hole = cutter.islands(PlacedCollider::circumscribed).concat();
        if hole.is_empty() || !ground.overlaps(&cutter, Touching::Ignored) {
            return Ok(Some(self.clone()));
        }
        let rings = match &self.shape {
            Shape::MultiPolygon(polygon) if self.rounding == 0.0 => Cow::from(polygon.rings()),
            Shape::Polygon(polygon) if self.rounding == 0.0 => polygon.assembly().rings().into(),
            _ => rings_of(&ground).into(),
        };

        let flush = FLUSH * cutter.bounds().magnitude().min(ground.bounds().magnitude());
        widen(&mut hole, flush);
        let cut =
            Window::around(Bounds::of_points(hole.iter().flatten().copied())).cut(&rings, &hole);
        let cut = cut.unwrap_or_else(|| Window::cut_whole(&rings, &hole));

        let ridge = LOW_RIDGE * if cutter.is_convex() { cutter.radius() } else { 0.0 };
        let near = cut.changed.iter().flatten().filter(|corner| corner.origin != Origin::Far);
        let near: Vec<Vec2> = near.map(|corner| corner.point).collect();
        let mut left: Vec<Vec<Vec2>> =
            cut.kept.into_iter().map(|ring| rings[ring].clone()).collect();
        for mut ring in cut.changed {
            prune(&mut ring, |corner| is_needless(corner, [0.5 * flush, ridge], &near));
            left.extend(
                (!ring.is_empty()).then(|| ring.iter().map(|corner| corner.point).collect()),
            );
        }
        if left.is_empty() {
            return Ok(None);
        }
        Ok(Some(Self::of_tidy(Tidy { rings: left, is_rounded: true })?.offset(self.offset)))
    }
}

fn rings_of(ground: &PlacedCollider) -> Vec<Vec<Vec2>> {
    let error = GROUND_ERROR * 2.0 * ground.bounds().half_size().max_element();
    let ring = |piece: &PlacedCollider| {
        // A multiple of 4 has a vertex at the top of a circle.
        let quarter = (0.25 * PI * (0.5 * piece.radius() / error).sqrt()) as u16 + 1;
        piece.outline(4 * quarter).collect()
    };
    ground.islands(ring).concat()
}

/// Moves the edges out by `flush`, so that rounding leaves no hairline of ground between two cuts side by side. Corners
/// with few digits have not been rounded, and stay exact.
fn widen(rings: &mut [Vec<Vec2>], flush: f32) {
    let is_short = |value: f32| value.to_bits().trailing_zeros() >= SPARE_BITS;
    if rings.iter().flatten().all(|point| is_short(point.x) && is_short(point.y)) {
        return;
    }
    for ring in rings {
        let normals: Vec<Vec2> =
            edges_of(ring).map(|[a, b]| (a - b).perp().normalize_or_zero()).collect();
        let before = normals.last().into_iter().chain(&normals);
        for ((point, before), after) in ring.iter_mut().zip(before).zip(&normals) {
            // The tip of a needle must not shoot out.
            *point += (before + after) * (flush / (1.0 + before.dot(*after)).max(0.25));
        }
    }
}

/// Whether a corner at the cut is flat within the `slack` of rounding, or is a `ridge` that holds nothing else.
fn is_needless(corner: [Corner; 3], [slack, ridge]: [f32; 2], near: &[Vec2]) -> bool {
    let origins = corner.map(|corner| corner.origin);
    if !origins.contains(&Origin::New) {
        return false;
    }
    let points @ [before, at, after] = corner.map(|corner| corner.point);
    let height = height_of(points) as f32;
    let is_within = |&point: &Vec2| {
        let edges = [[before, at], [at, after], [after, before]];
        !points.contains(&point) && edges.into_iter().all(|edge| side_of(edge, point) >= 0.0)
    };
    let is_ridge = origins[1] == Origin::New
        && !origins.contains(&Origin::Far)
        && (0.0..=ridge).contains(&height);
    (origins[1] != Origin::Far && height.abs() <= slack)
        || (is_ridge && !near.iter().any(is_within))
}
