//! A valid shape at a valid pose.

use std::mem;

use glam::{Vec2, Vec2Swizzles};

use super::{Collider, Polygon, Shape, ShapeError, form::Form};
use crate::{Bounds, Pose};

/// A pose is collapsed when the angle between its axes is below this, in radians. Rounding leaves
/// about a tenth of it between the axes of a pose that is truly flat.
const COLLAPSED_ANGLE: f32 = 1e-6;

/// An axis within this many radians of upright is upright. A quarter turn in `f32` misses by less.
const UPRIGHT_ANGLE: f32 = 2.5e-7;

/// A pose keeps circles round while its squared axes differ by less than this fraction. The radius
/// is then within 0.2%, as close as a polygon would be, and the normals are much closer.
const DISTORTION_TOLERANCE: f32 = 0.008;

/// Bounds grow by this fraction of their size, which exceeds the narrow phase's rounding. No pair
/// that it would accept is therefore lost by the broad phase.
const BOUNDS_PADDING: f32 = 2e-6;

/// Which fast path a placed shape can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Polygon,
    /// A rectangle with sharp corners and its sides along the world's axes.
    UprightBox,
    Circle,
}

/// A [`Collider`] that has been checked and placed, by [`Collider::at`]. Tests on it cannot fail.
///
/// A round shape under a non-uniform scale or a shear is tested as a polygon that lies within 0.5%
/// of its longer radius. Its normals are exact along its own axes, and step by 7.5° between them
/// before the distortion is applied.
#[derive(Clone, Debug)]
pub struct PlacedCollider {
    /// Takes the form's unit polygon into the world.
    pub(crate) map: Pose,
    pub(crate) radius: f32,
    pub(crate) kind: Kind,
    is_sharp_rectangle: bool,
    /// Whether `form` is the flattened one, and `spare` the exact one.
    is_flattened: bool,
    form: Form,
    spare: Option<Box<Form>>,
}

impl PlacedCollider {
    /// A checked collider that must be given a pose before it is tested.
    pub(crate) fn unplaced(collider: &Collider) -> Result<Self, ShapeError> {
        let form = Form::new(collider)?;
        let is_rectangle = matches!(collider.shape, Shape::Rectangle { .. })
            && form.core.polygon.vertices.len() == 4;
        Ok(Self {
            map: form.core.map,
            radius: form.radius,
            kind: Kind::Polygon,
            is_sharp_rectangle: is_rectangle && form.radius == 0.0,
            is_flattened: false,
            form,
            spare: None,
        })
    }

    /// Moves the collider, which is cheaper than placing it anew.
    ///
    /// # Errors
    ///
    /// If the pose is not finite, is collapsed, or scales a size out of range. The collider then
    /// stays where it was.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<(), ShapeError> {
        self.move_to(&pose.into()).map(drop)
    }

    /// As [`Self::set_pose`], and tells whether the shape now covers other points than before.
    #[inline]
    pub(crate) fn move_to(&mut self, pose: &Pose) -> Result<bool, ShapeError> {
        let pose = &Pose { x_axis: snapped(pose.x_axis), y_axis: snapped(pose.y_axis), ..*pose };
        let (x_squared, y_squared) = (pose.x_axis.length_squared(), pose.y_axis.length_squared());
        let skew = pose.x_axis.dot(pose.y_axis).abs();
        let [least, greatest] = self.form.scale_squared;
        let mut map = pose.compose(&self.form.core.map);
        // A NaN fails every one of these.
        let is_valid = (least <= x_squared)
            & (x_squared <= greatest)
            & (least <= y_squared)
            & (y_squared <= greatest)
            & (pose.x_axis.perp_dot(pose.y_axis).abs() > COLLAPSED_ANGLE * skew)
            & (map.translation.x.abs() <= f32::MAX)
            & (map.translation.y.abs() <= f32::MAX);
        if !is_valid {
            return Err(fault_of(pose, map.translation));
        }

        let scale_squared = 0.5 * (x_squared + y_squared);
        let distortion = (x_squared - y_squared).abs() + 2.0 * skew;
        let is_distorted = distortion > DISTORTION_TOLERANCE * scale_squared;
        let is_round = self.is_flattened | (self.form.radius > 0.0);
        let swaps_form = is_round & (is_distorted != self.is_flattened);
        if swaps_form {
            self.swap_form();
            map = pose.compose(&self.form.core.map);
        }

        let radius = self.form.radius * scale_squared.sqrt();
        let has_changed = swaps_form | (map != self.map) | (radius != self.radius);
        let is_along_an_axis = |side: Vec2| (side.x == 0.0) | (side.y == 0.0);
        let is_upright =
            self.is_sharp_rectangle & is_along_an_axis(map.x_axis) & is_along_an_axis(map.y_axis);
        let is_circle = self.polygon().edges.is_empty();
        self.kind = [Kind::Polygon, Kind::UprightBox, Kind::Circle]
            [usize::from(is_upright).max(2 * usize::from(is_circle))];
        (self.map, self.radius) = (map, radius);
        Ok(has_changed)
    }

    #[cold]
    fn swap_form(&mut self) {
        let spare = self.spare.get_or_insert_with(|| Box::new(self.form.flattened()));
        mem::swap(&mut self.form, spare);
        self.is_flattened = !self.is_flattened;
    }

    /// An upright box that holds the shape. It is tight for circles, capsules and rectangles.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let Pose { x_axis, y_axis, translation } = self.map;
        let polygon = self.polygon();
        // The polygon lies within a box and within a circle, and so within the image of each.
        let by_box = x_axis.abs() * polygon.half_size.x + y_axis.abs() * polygon.half_size.y;
        let by_circle = (x_axis * x_axis + y_axis * y_axis).map(f32::sqrt) * polygon.circumradius;
        let reach = by_box.min(by_circle) + self.radius;
        let reach = reach + reach.element_sum() * BOUNDS_PADDING;
        Bounds { min: translation - reach, max: translation + reach }
    }

    /// The corners of the convex core that is really tested, in order around it and in world
    /// space. The shape is every point within [`Self::radius`] of that core.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + '_ {
        self.polygon().vertices.iter().map(|&vertex| self.map.transform_point(vertex))
    }

    /// How far the shape extends beyond its core, in world space.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    #[inline]
    pub(crate) fn polygon(&self) -> &Polygon {
        &self.form.core.polygon
    }
}

#[inline]
fn snapped(axis: Vec2) -> Vec2 {
    Vec2::select(axis.abs().cmplt(axis.yx().abs() * UPRIGHT_ANGLE), Vec2::ZERO, axis)
}

/// Why `pose`, which puts a shape's centre at `center`, was refused.
#[cold]
fn fault_of(pose: &Pose, center: Vec2) -> ShapeError {
    let (x_axis, y_axis) = (pose.x_axis.as_dvec2(), pose.y_axis.as_dvec2());
    // Twice the limit, so that a pose refused in `f32` is not found sound in `f64`.
    let flat = 2.0 * f64::from(COLLAPSED_ANGLE) * x_axis.dot(y_axis).abs();
    if !(pose.is_finite() && center.is_finite()) {
        ShapeError::NonFinitePose
    } else if x_axis.perp_dot(y_axis).abs() <= flat {
        ShapeError::CollapsedPose
    } else {
        ShapeError::ScaleOutOfRange
    }
}
