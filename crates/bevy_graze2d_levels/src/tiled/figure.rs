//! A shape that was drawn in Tiled, on its way through flips, scales and projections.

use bevy_graze2d::{Bounds, Collider, PlacedCollider, Pose, ShapeError};
use bevy_math::{Affine2, Vec2};

use super::model::Shape;

#[derive(Clone)]
pub(super) enum Figure {
    Rectangle([Vec2; 4]),
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Round(Collider, Affine2),
}

impl Figure {
    /// An object's shape around its own position, with Y down. Points and text have none.
    pub(super) fn of(
        shape: Option<Shape>,
        size: Vec2,
        points: &[Vec2],
    ) -> Result<Option<Self>, ShapeError> {
        // A negative size reaches the other way from the position.
        let (extent, center) = (size.abs(), Affine2::from_translation(size / 2.0));
        let figure = match shape {
            Some(Shape::Polygon) => return Ok(Some(Self::Polygon(points.into()))),
            Some(Shape::Polyline) => return Ok(Some(Self::Polyline(points.into()))),
            Some(Shape::Point | Shape::Text) => return Ok(None),
            Some(Shape::Ellipse) => {
                Self::Round(Collider::ellipse(extent.x / 2.0, extent.y / 2.0), center)
            }
            Some(Shape::Capsule) => {
                let half = (extent - extent.min_element()) / 2.0;
                Self::Round(
                    Collider::segment(-half, half).rounded(extent.min_element() / 2.0),
                    center,
                )
            }
            None => Self::rectangle(size),
        };
        Collider::rectangle(extent.x, extent.y).at(Vec2::ZERO)?;
        // A shape of no size at all is a point.
        Ok((size != Vec2::ZERO).then_some(figure))
    }

    /// The box from the origin to `size`.
    pub(super) fn rectangle(size: Vec2) -> Self {
        Self::Rectangle([Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)])
    }

    pub(super) fn mapped(self, map: Affine2) -> Self {
        match self {
            Self::Round(collider, pose) => Self::Round(collider, compose(map, pose)),
            outline => outline.with_corners(|corner| Pose::from(map).transform_point(corner)),
        }
    }

    /// Moves each corner that misses a side of a tile of `size` by under a pixel on to that side.
    ///
    /// Where the tile is shown at a larger `scale`, that is a pixel of the map. A shape that would be
    /// left with no area stays as it is.
    pub(super) fn snapped(self, size: Vec2, scale: Vec2) -> Self {
        let reach = (size / 4.0).min(scale.abs().max(Vec2::ONE).recip());
        if let Self::Round(collider, pose) = &self
            && let Ok(Bounds { min, max }) = collider.at(*pose).map(|placed| tight_bounds(&placed))
            && (-min).max(max - size).cmplt(reach).all()
        {
            // It keeps its proportions, and is only brought within the tile.
            let scale = (size / (max - min)).min_element().min(1.0);
            let (center, half) = (min.midpoint(max), ((max - min) * (scale / 2.0)).min(size / 2.0));
            let shift = center.clamp(half, size - half) - center * scale;
            return self.mapped(Affine2::from_cols(Vec2::X * scale, Vec2::Y * scale, shift));
        }
        let snap = |corner: Vec2| {
            let side = Vec2::select(corner.cmplt(size / 2.0), Vec2::ZERO, size);
            Vec2::select((corner - side).abs().cmplt(reach), side, corner)
        };
        let snapped = self.clone().with_corners(snap);
        if snapped.to_collider().is_ok() { snapped } else { self }
    }

    fn with_corners(self, change: impl Fn(Vec2) -> Vec2) -> Self {
        match self {
            Self::Rectangle(corners) => Self::Rectangle(corners.map(change)),
            Self::Polygon(corners) => Self::Polygon(corners.into_iter().map(change).collect()),
            Self::Polyline(corners) => Self::Polyline(corners.into_iter().map(change).collect()),
            round => round,
        }
    }

    /// The simplest collider of this shape, which has been checked.
    pub(super) fn to_collider(&self) -> Result<Collider, ShapeError> {
        let collider = match self {
            &Self::Rectangle([a, b, c, d])
                if [[b, d], [d, b]].contains(&[a.with_x(c.x), a.with_y(c.y)]) =>
            {
                Collider::from_corners(a, c)
            }
            Self::Rectangle(corners) => Collider::convex_hull(*corners)?,
            Self::Polygon(corners) => Collider::polygon(corners.iter().copied())?,
            Self::Polyline(corners) => Collider::polyline(corners.iter().copied())?,
            Self::Round(collider, pose) => {
                let placed = collider.at(*pose)?;
                let is_axis_aligned = pose.matrix2.abs() == Affine2::IDENTITY.matrix2;
                match placed.vertices().collect::<Vec<_>>()[..] {
                    [center] => Collider::circle(placed.radius()).offset(center),
                    [a, b] => Collider::segment(a, b).rounded(placed.radius()),
                    _ if is_axis_aligned => collider.clone().offset(pose.translation),
                    ref corners => Collider::convex_hull(corners.iter().copied())?,
                }
            }
        };
        collider.at(Vec2::ZERO).map(|_| collider)
    }
}

fn tight_bounds(shape: &PlacedCollider) -> Bounds {
    let (min, max) =
        (shape.vertices().fold(Vec2::MAX, Vec2::min), shape.vertices().fold(Vec2::MIN, Vec2::max));
    Bounds { min: min - shape.radius(), max: max + shape.radius() }
}

/// The map that applies `inner` first. Glam's own product differs in its last bit between CPUs.
pub(super) fn compose(outer: Affine2, inner: Affine2) -> Affine2 {
    let (outer, axes) = (Pose::from(outer), inner.matrix2);
    let [x_axis, y_axis] = [axes.x_axis, axes.y_axis].map(|axis| outer.transform_vector(axis));
    Affine2::from_cols(x_axis, y_axis, outer.transform_point(inner.translation))
}

/// A turn that is clockwise where Y points down. Quarter turns are exact.
pub(super) fn turn(degrees: f32) -> Affine2 {
    let half = bevy_graze::angles::turn_of(2.0 * f64::from(degrees));
    Affine2::from_cols(Vec2::new(half.w, half.z), Vec2::new(-half.z, half.w), Vec2::ZERO)
}
