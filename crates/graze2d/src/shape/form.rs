//! The one convex form that every shape is compiled to: a polygon and a radius.

use glam::Vec2;

use super::{
    Collider, Kind, Shape, ShapeError,
    error::check_size,
    hull::hull_of,
    polygon::{Polygon, Stretched, disc},
};
use crate::Bounds;
use crate::limits::{MAX_SIZE, MAX_VERTICES, MIN_SIZE};

/// A valid shape in local space: all points within `radius` of a convex core.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) core: Stretched,
    pub(super) radius: f32,
    /// The least and greatest squared scale that keep every size within the limits.
    pub(super) scale_squared: [f32; 2],
}

impl Form {
    pub(super) fn new(collider: &Collider) -> Result<Self, ShapeError> {
        let mut sizes = Sizes::new();
        let (mut core, radius) = core_and_radius(&collider.shape, &mut sizes)?;
        let radius = radius + sizes.check("rounding", collider.rounding)?;
        core.map.translation += collider.offset;
        if !core.map.translation.is_finite() {
            return Err(ShapeError::NonFinitePoint);
        }
        Ok(Self { core, radius, scale_squared: sizes.allowed_scale_squared() })
    }

    /// A piece of a shape whose sizes have been checked as a whole.
    pub(super) fn of_piece(core: Stretched, radius: f32) -> Self {
        Self { core, radius, scale_squared: [0.0, f32::INFINITY] }
    }

    /// Its kind, unless it is an axis-aligned box or has parts.
    #[inline]
    pub(super) fn kind(&self) -> Kind {
        if self.core.polygon.has_edges() { Kind::Polygon } else { Kind::Circle }
    }

    /// A polygon with no radius that follows this form's outline, for poses under which a circle
    /// is no longer a circle. The sides of a capsule or a rounded box stay exact.
    pub(super) fn flattened(&self) -> Self {
        let Stretched { polygon, map } = &self.core;
        let mut core = if !polygon.has_edges() {
            Stretched::ellipse(Vec2::splat(self.radius))
        } else {
            let vertex = |index: usize| map.transform_vector(polygon.vertex(index % polygon.len()));
            let corners = disc().vertices().map(|outward| {
                let axis = Vec2::new(map.x_axis.dot(outward), map.y_axis.dot(outward));
                vertex(polygon.lowest_vertex(-axis)) + outward * self.radius
            });
            let sides = (0..polygon.len()).flat_map(|edge| {
                let (start, end) = (vertex(edge), vertex(edge + 1));
                let shift =
                    (start - end).perp().normalize_or_zero() * (self.radius * map.winding());
                [start + shift, end + shift]
            });
            Stretched::restored(Polygon::fitted(&hull_of(corners.chain(sides).collect())).into())
        };
        core.map.translation += map.translation;
        Self { core, radius: 0.0, scale_squared: self.scale_squared }
    }
}

fn core_and_radius(shape: &Shape, sizes: &mut Sizes) -> Result<(Stretched, f32), ShapeError> {
    Ok(match *shape {
        Shape::Circle { radius } => (Stretched::point(Vec2::ZERO), sizes.check("radius", radius)?),
        Shape::Rectangle { width, height } => {
            let size = Vec2::new(sizes.check("width", width)?, sizes.check("height", height)?);
            (Stretched::rectangle(size * 0.5), 0.0)
        }
        Shape::Capsule { radius, length } => {
            let half = Vec2::new(0.0, sizes.check("length", length)? * 0.5);
            (Stretched::segment(Vec2::ZERO, half), sizes.check("radius", radius)?)
        }
        Shape::Segment { a, b } => {
            if !(a.is_finite() && b.is_finite()) {
                return Err(ShapeError::NonFinitePoint);
            }
            sizes.check("length", (b - a).as_dvec2().length() as f32)?;
            (Stretched::segment(a * 0.5 + b * 0.5, (b - a) * 0.5), 0.0)
        }
        Shape::Ellipse { half_width, half_height } => {
            let x = sizes.check("half width", half_width)?;
            let y = sizes.check("half height", half_height)?;
            if x == y {
                (Stretched::point(Vec2::ZERO), x)
            } else {
                (Stretched::ellipse(Vec2::new(x, y)), 0.0)
            }
        }
        Shape::RegularPolygon { circumradius, sides } => {
            let radius = sizes.check("circumradius", circumradius)?;
            match sides as usize {
                found @ ..3 => return Err(ShapeError::TooFewVertices { found, needed: 3 }),
                3..=MAX_VERTICES => (Stretched::regular(sides, radius), 0.0),
                _ => return Err(ShapeError::TooManyVertices),
            }
        }
        Shape::ConvexHull(ref hull) => {
            sizes.check("extent", hull.size())?;
            (hull.core(), 0.0)
        }
        Shape::Polygon(ref polygon) => match polygon.as_convex() {
            Some(hull) => core_and_radius(&Shape::ConvexHull(hull.clone()), sizes)?,
            None => box_around(polygon.assembly().bounds, sizes)?,
        },
        Shape::MultiPolygon(ref polygon) => box_around(polygon.assembly().bounds, sizes)?,
        Shape::Polyline(ref line) => box_around(line.assembly().bounds, sizes)?,
        Shape::Compound(ref compound) => box_around(compound.assembly().bounds, sizes)?,
        Shape::Grid(ref grid) => {
            sizes.check("cell size", grid.cell_size().min_element())?;
            box_around(grid.bounds(), sizes)?
        }
    })
}

fn box_around(bounds: Bounds, sizes: &mut Sizes) -> Result<(Stretched, f32), ShapeError> {
    sizes.check("extent", (bounds.max - bounds.min).max_element())?;
    // The centre is rounded, and the box must still hold both corners.
    let center = bounds.center();
    let mut core = Stretched::rectangle((bounds.max - center).max(center - bounds.min));
    core.map.translation = center;
    Ok((core, 0.0))
}

/// The range of a shape's sizes other than zero.
struct Sizes {
    smallest: f32,
    largest: f32,
}

impl Sizes {
    /// A rotation stretches a pose's axes by rounding, which must not push a size over a limit.
    const SLACK: f64 = 1.01;

    /// No squared scale lies outside this and its reciprocal, so products of two axes stay finite.
    const MAX_SCALE_SQUARED: f64 = 1e30;

    fn new() -> Self {
        Self { smallest: f32::INFINITY, largest: 0.0 }
    }

    fn check(&mut self, name: &'static str, value: f32) -> Result<f32, ShapeError> {
        if check_size(name, value)? > 0.0 {
            self.smallest = self.smallest.min(value);
            self.largest = self.largest.max(value);
        }
        Ok(value)
    }

    fn allowed_scale_squared(&self) -> [f32; 2] {
        let least = f64::from(MIN_SIZE) / f64::from(self.smallest);
        let greatest = f64::from(MAX_SIZE) / f64::from(self.largest);
        [
            (least * least / Self::SLACK).max(1.0 / Self::MAX_SCALE_SQUARED) as f32,
            (greatest * greatest * Self::SLACK).min(Self::MAX_SCALE_SQUARED) as f32,
        ]
    }
}
