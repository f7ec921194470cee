//! A valid shape at a valid pose.

use std::{hint::select_unpredictable, mem};

use glam::{Vec2, Vec4, Vec4Swizzles};
use graze::Affine;

use super::{Collider, PlacedParts, Polygon, Shape, ShapeError, form::Form, polygon::Stretched};
use crate::{Bounds, Pose};

/// A pose is collapsed when the angle between its axes is below this, in radians. Rounding leaves
/// about a tenth of it between the axes of a pose that is truly flat.
const COLLAPSED_ANGLE: f32 = 1e-6;

/// An axis within this many radians of one of the world's is aligned with that. A quarter turn in `f32` misses by less.
const ALIGNED_ANGLE: f32 = 2.5e-7;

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
    AlignedBox,
    Circle,
    /// Not convex. Its form is only the box around its parts.
    Parts,
}

/// A [`Collider`] that has been checked and placed, by [`Collider::at`]. Tests on it cannot fail.
///
/// A round shape under a non-uniform scale or a shear is tested as a polygon that lies within 0.5%
/// of its longer radius. Its normals are exact along its own axes, and step by 7.5° between them
/// before the distortion is applied.
///
/// ```
/// # use graze2d::{Collider, Touching, Vec2};
/// let wall = Collider::rectangle(2.0, 50.0).at(Vec2::new(10.0, 0.0))?;
/// let mut ball = Collider::circle(1.0).at(Vec2::ZERO)?;
/// assert_eq!(ball.cast(Vec2::X, 100.0, &wall).unwrap().distance, 8.0);
///
/// ball.set_pose(Vec2::new(8.5, 0.0))?;
/// assert!(ball.overlaps(&wall, Touching::Ignored));
/// # Ok::<(), graze2d::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
// What the fast paths read comes first, and lies in one cache line.
#[repr(C, align(32))]
pub struct PlacedCollider {
    /// Takes the form's unit polygon into the world.
    pub(crate) map: Pose,
    pub(crate) radius: f32,
    pub(crate) kind: Kind,

    pub(crate) is_sharp_rectangle: bool,
    /// Whether `form` is the flattened one, and the spare the exact one.
    is_flattened: bool,
    form: Form,
    rare: Option<Box<Rare>>,
}

/// What few colliders need. It is kept apart so that the others stay small.
#[derive(Clone, Debug, Default)]
struct Rare {
    spare: Option<Form>,
    parts: Option<PlacedParts>,
    /// Why a [placeholder](PlacedCollider::placeholder) takes no pose.
    fault: Option<ShapeError>,
}

impl PlacedCollider {
    /// A checked collider that must be given a pose before it is tested.
    pub(crate) fn unplaced(collider: &Collider) -> Result<Self, ShapeError> {
        let form = Form::new(collider)?;
        let is_rectangle =
            matches!(collider.shape, Shape::Rectangle { .. }) && form.core.polygon.len() == 4;
        let is_sharp_rectangle = is_rectangle && form.radius == 0.0;
        let parts = PlacedParts::unplaced(collider);
        Ok(Self {
            kind: if parts.is_some() { Kind::Parts } else { form.kind() },
            is_sharp_rectangle,
            rare: parts.map(|parts| Box::new(Rare { parts: Some(parts), ..Rare::default() })),
            ..Self::of_form(form)
        })
    }

    /// What a list holds in place of a collider that is invalid, or absent. It refuses every pose.
    pub(crate) fn placeholder(fault: Option<ShapeError>) -> Self {
        let form =
            Form { core: Stretched::point(Vec2::ZERO), radius: 0.0, scale_squared: [f32::NAN; 2] };
        let rare = fault.map(|fault| Box::new(Rare { fault: Some(fault), ..Rare::default() }));
        Self { rare, ..Self::of_form(form) }
    }

    #[inline]
    fn of_form(form: Form) -> Self {
        Self {
            map: form.core.map,
            radius: form.radius,
            kind: form.kind(),

            is_sharp_rectangle: false,
            is_flattened: false,
            form,
            rare: None,
        }
    }

    /// A convex piece of another shape, placed by that shape's `pose`.
    pub(super) fn piece(core: Stretched, radius: f32, pose: &Pose) -> Option<Self> {
        let mut piece = Self::of_form(Form::of_piece(core, radius));
        piece.move_to(pose).ok().map(|_| piece)
    }

    /// This convex shape, grown by `rounding`, as a piece of one at `pose`.
    pub(super) fn carried(&self, rounding: f32, pose: &Pose) -> Option<Self> {
        let core = Stretched { polygon: self.form.core.polygon.clone(), map: self.map };
        Self::piece(core, self.radius + rounding, pose)
    }

    /// The corners of a polygon that holds this convex shape, and lies within 0.25% of its radius.
    pub(super) fn circumscribed(&self) -> Vec<Vec2> {
        let core = Stretched { polygon: self.form.core.polygon.clone(), map: self.map };
        let form = Form::of_piece(core, self.radius);
        let Stretched { polygon, map } =
            if self.radius > 0.0 { form.flattened() } else { form }.core;
        polygon.vertices().map(|vertex| map.transform_point(vertex)).collect()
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
    ///
    /// It runs for everything that moves, so both axes go through it side by side, in one `Vec4`. Only
    /// what works lane by lane is used, which has the same bits on every machine.
    #[inline(always)]
    pub(crate) fn move_to(&mut self, pose: &Pose) -> Result<bool, ShapeError> {
        let axes = pose.axes();
        let axes =
            Vec4::select(axes.abs().cmplt(axes.abs().yxwz() * ALIGNED_ANGLE), Vec4::ZERO, axes);
        // Adding zero turns -0 into 0, so that poses that are equal give the same bits.
        let pose = &Pose::of_axes(axes, pose.translation + Vec2::ZERO);
        let squared = axes * axes + (axes * axes).yxwz();
        let products = axes.xyxy() * axes.zwwz();
        let (skew, area) = ((products.x + products.y).abs(), (products.z - products.w).abs());
        let [least, greatest] = self.form.scale_squared.map(Vec4::splat);
        let mut map = pose.compose(&self.form.core.map);
        // A NaN fails every one of these.
        let is_in_range = least.cmple(squared) & squared.cmple(greatest);
        let center = Vec4::from((map.translation, map.translation));
        if !((is_in_range & center.abs().cmple(Vec4::MAX)).all() & (area > COLLAPSED_ANGLE * skew))
        {
            let fault = self.rare.as_ref().and_then(|rare| rare.fault);
            return Err(fault.unwrap_or_else(|| fault_of(*pose, map.translation)));
        }

        let scale_squared = 0.5 * (squared.x + squared.z);
        let distortion = (squared.x - squared.z).abs() + 2.0 * skew;
        let is_distorted = distortion > DISTORTION_TOLERANCE * scale_squared;
        let swaps_form =
            is_distorted != self.is_flattened && (self.is_flattened || self.form.radius > 0.0);
        if swaps_form {
            self.swap_form();
            map = pose.compose(&self.form.core.map);
        }

        let radius = self.form.radius * scale_squared.sqrt();
        let rest = |map: &Pose, radius| Vec4::from((map.translation, radius, 0.0));
        let differs = map.axes().cmpne(self.map.axes())
            | rest(&map, radius).cmpne(rest(&self.map, self.radius));
        let has_changed = swaps_form | differs.any();
        (self.map, self.radius) = (map, radius);
        if self.kind == Kind::Parts {
            return Ok(self.move_parts(*pose, is_distorted) | has_changed);
        }
        // One bit for each axis of the map that has a zero, and so lies along one of the world's.
        let zeros = map.axes().cmpeq(Vec4::ZERO).bitmask();
        let is_aligned = (zeros | zeros >> 1) & 0b101 == 0b101;
        let of_rectangle = select_unpredictable(is_aligned, Kind::AlignedBox, Kind::Polygon);
        self.kind = select_unpredictable(self.is_sharp_rectangle, of_rectangle, self.kind);
        Ok(has_changed)
    }

    #[inline(never)]
    fn move_parts(&mut self, pose: Pose, is_distorted: bool) -> bool {
        let parts = self.rare.as_mut().and_then(|rare| rare.parts.as_mut());
        parts.is_some_and(|parts| parts.move_to(&pose, is_distorted))
    }

    #[cold]
    fn swap_form(&mut self) {
        let spare = &mut self.rare.get_or_insert_default().spare;
        let spare = spare.get_or_insert_with(|| self.form.flattened());
        mem::swap(&mut self.form, spare);
        self.is_flattened = !self.is_flattened;
        if self.kind != Kind::Parts {
            self.kind = self.form.kind();
        }
    }

    /// An axis-aligned box that holds the shape. It is tight for circles, capsules and rectangles.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let (axes, polygon) = (self.map.axes(), self.polygon());
        // The polygon lies within a box and within a circle, and so within the image of each.
        let by_box = axes.abs() * Vec4::from((polygon.half_size, polygon.half_size)).xxyy();
        let squared = axes * axes + (axes * axes).zwxy();
        let by_circle = squared.map(f32::sqrt) * polygon.circumradius;
        let reach = (by_box + by_box.zwxy()).min(by_circle) + self.radius;
        let reach = (reach + (reach + reach.yxwz()) * BOUNDS_PADDING).xy();
        Bounds { min: self.map.translation - reach, max: self.map.translation + reach }
    }

    /// Whether it is one convex shape. If not, it has [`pieces`](Self::pieces) that are.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.kind != Kind::Parts
    }

    /// Convex shapes that together make this one: at least those that reach into `area`.
    pub fn pieces(&self, area: Bounds) -> Vec<Self> {
        match self.parts() {
            Some(parts) => {
                parts.pieces(Vec2::ZERO, area).into_iter().map(|(piece, _)| piece).collect()
            }
            None => vec![self.clone()],
        }
    }

    /// The corners of the convex core that is really tested, in order around it and in world
    /// space. The shape is every point within [`Self::radius`] of that core.
    ///
    /// There are none unless it [is convex](Self::is_convex).
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + '_ {
        let vertices =
            self.polygon().vertices().take(if self.is_convex() { usize::MAX } else { 0 });
        vertices.map(|vertex| self.map.transform_point(vertex))
    }

    /// How far the shape extends beyond its core, in world space.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    #[inline(always)]
    pub(crate) fn fetch_own(&self) {
        graze::prefetch(&self.map);
        graze::prefetch(&self.rare);
    }

    /// Whether its core is the built-in segment.
    #[inline]
    pub(crate) fn is_capsule(&self) -> bool {
        std::ptr::eq(self.polygon(), Polygon::segment())
    }

    /// The point of local space that `map` puts at its origin.
    #[inline]
    pub(crate) fn local_center(&self) -> Vec2 {
        self.form.core.map.translation
    }

    #[inline]
    pub(crate) fn polygon(&self) -> &Polygon {
        &self.form.core.polygon
    }

    #[inline]
    pub(crate) fn parts(&self) -> Option<&PlacedParts> {
        self.rare.as_ref()?.parts.as_ref()
    }
}

/// Why `pose`, which puts a shape's centre at `center`, was refused.
#[cold]
fn fault_of(pose: Pose, center: Vec2) -> ShapeError {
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
