//! A valid shape at a valid pose.

use std::{mem, sync::Arc};

use glam::{DVec3, Vec3};
use graze::{Affine, Reach, prefetch};

use super::{Body, Collider, Form, ShapeError, round::flattened};
use crate::{
    Bounds, Pose,
    hull::{Hull, packed::Packed},
};

/// A pose is collapsed when its axes, at unit length, span less than this volume.
const COLLAPSED_VOLUME: f64 = 1e-6;

/// A coordinate of an axis that is below this fraction of its length is zero. A quarter turn in `f32` leaves less.
const ALIGNED_ANGLE: f32 = 2.5e-7;

/// Axes are at right angles while their cosines are below this. Rounding leaves about a quarter of it.
pub(crate) const SQUARE_COSINE: f32 = 1e-6;

/// A pose keeps spheres round while its squared axes differ by less than this fraction. The radius is then
/// within 0.3%, closer than a hull would be.
const DISTORTION_TOLERANCE: f32 = 0.008;

/// Bounds grow by this fraction of their size, which exceeds the rounding of the map.
const BOUNDS_PADDING: f32 = 2e-6;

/// Which fast path a placed shape can take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Sphere,
    Capsule,
    /// With axes at right angles.
    Cuboid,
    Hull,
    /// One of a surface.
    Triangle,
    Parts,
    Surface,
}

/// A [`Collider`] that has been checked and placed, by [`Collider::at`]. Tests on it cannot fail.
///
/// A round shape under a non-uniform scale or a shear is tested as a hull that lies within 0.5% of its longest
/// radius. Its normals are exact along its own axes, and step by 7.5° between them before the distortion.
#[derive(Clone, Debug)]
// What the fast paths read comes first.
#[repr(C)]
pub struct PlacedCollider {
    /// Takes the body's own space into the world.
    pub(crate) map: Pose,
    pub(crate) radius: f32,
    /// The radius of a ball about its centre that holds it.
    pub(crate) bounding_radius: f32,
    pub(crate) kind: Kind,
    /// The kind under a pose that is not sheared.
    square_kind: Kind,
    /// Whether `form` is the flattened one, and the spare the exact one.
    is_flattened: bool,
    is_round: bool,
    /// The pose's mean scale.
    pub(crate) stretch: f32,
    form: Form,
    /// From its centre to the sides of its bounds.
    reach: Vec3,
    rare: Option<Box<Rare>>,
}

/// What few colliders need. It is kept apart so that the others stay small.
#[derive(Clone, Debug)]
enum Rare {
    Spare(Form),
    /// Why a [placeholder](PlacedCollider::placeholder) takes no pose.
    Fault(ShapeError),
}

impl PlacedCollider {
    /// A checked collider that must be given a pose before it is tested.
    pub(crate) fn unplaced(collider: &Collider) -> Result<Self, ShapeError> {
        Form::new(collider).map(Self::of_form)
    }

    /// What a list holds in place of a collider that is invalid, or absent. It refuses every pose.
    pub(crate) fn placeholder(fault: Option<ShapeError>) -> Self {
        let rare = fault.map(|fault| Box::new(Rare::Fault(fault)));
        Self { rare, ..Self::of_form(Form { scales: [f32::NAN; 2], ..Form::point() }) }
    }

    /// A sphere with no radius, if `point` is finite.
    pub(crate) fn point(point: Vec3) -> Option<Self> {
        let map = Pose::from_columns(|_| Vec3::ZERO, point + Vec3::ZERO);
        point.is_finite().then(|| Self { map, ..Self::of_form(Form::point()) })
    }

    #[inline]
    fn of_form(form: Form) -> Self {
        let kind = kind_of(&form);
        Self {
            map: Pose::IDENTITY,
            radius: 0.0,
            bounding_radius: 0.0,
            kind,
            square_kind: kind,
            is_flattened: false,
            is_round: form.is_round(),
            stretch: 1.0,
            form,
            reach: Vec3::ZERO,
            rare: None,
        }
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
    #[inline(always)]
    pub(crate) fn move_to(&mut self, pose: &Pose) -> Result<bool, ShapeError> {
        let squared = Vec3::from_array(pose.axes().map(Vec3::length_squared));
        let lengths = squared.map(f32::sqrt);
        let aligned = |axis: usize| {
            let (column, least) = (pose.column(axis), ALIGNED_ANGLE * lengths[axis]);
            column.map(|value| if value.abs() < least { 0.0 } else { value })
        };
        // Adding zero turns -0 into 0, so that poses that are equal give the same bits.
        let pose = Pose::from_columns(aligned, pose.translation + Vec3::ZERO);
        let [x, y, z] = pose.axes();
        let skews = Vec3::new(y.dot(z), z.dot(x), x.dot(y)).abs();
        let products =
            Vec3::new(lengths.y * lengths.z, lengths.z * lengths.x, lengths.x * lengths.y);
        let is_square = skews.cmple(products * SQUARE_COSINE).all();
        // A NaN fails each of these.
        let [least, greatest] = self.form.scales.map(Vec3::splat);
        let is_in_range = (least.cmple(lengths) & lengths.cmple(greatest)).all();
        let center = pose.transform_point(self.form.center);
        if !(is_in_range && center.is_finite() && (is_square || !is_collapsed(&pose))) {
            return Err(self.fault_at(&pose, center));
        }

        let (mean, skew) = (squared.element_sum() / 3.0, skews.element_sum());
        let distortion = squared.max_element() - squared.min_element() + 2.0 * skew;
        let swaps_form =
            (self.is_round & (distortion > DISTORTION_TOLERANCE * mean)) != self.is_flattened;
        if swaps_form {
            self.swap_form()?;
        }
        let Form { center, scale, half_size, circumradius, radius, .. } = self.form;
        let map = Pose::from_columns(
            |axis| pose.column(axis) * scale[axis],
            pose.transform_point(center),
        );
        self.stretch = mean.sqrt();
        let radius = radius * self.stretch;
        let has_changed = swaps_form | (map != self.map) | (radius != self.radius);

        // The body lies within a box and within a ball, and so within the image of each.
        let by_box = x.abs() * half_size.x + y.abs() * half_size.y + z.abs() * half_size.z;
        let by_ball = circumradius * (squared.max_element() + skew).sqrt();
        let reach = by_box.min(Vec3::splat(by_ball)) + radius;
        self.reach = reach + reach.element_sum() * BOUNDS_PADDING;
        self.bounding_radius = (by_ball + radius) * (1.0 + BOUNDS_PADDING);
        self.kind = if is_square | (self.square_kind != Kind::Cuboid) {
            self.square_kind
        } else {
            Kind::Hull
        };
        (self.map, self.radius) = (map, radius);
        Ok(has_changed)
    }

    #[cold]
    fn swap_form(&mut self) -> Result<(), ShapeError> {
        if self.rare.is_none() && !self.form.can_be_flattened() {
            return Err(ShapeError::TooRoundToDistort);
        }
        let rare = self.rare.get_or_insert_with(|| Box::new(Rare::Spare(self.form.flattened())));
        if let Rare::Spare(spare) = &mut **rare {
            mem::swap(&mut self.form, spare);
        }
        self.is_flattened = !self.is_flattened;
        self.square_kind = kind_of(&self.form);
        Ok(())
    }

    /// Why `pose`, which puts the shape's centre at `center`, is refused.
    #[cold]
    fn fault_at(&self, pose: &Pose, center: Vec3) -> ShapeError {
        match self.rare.as_deref() {
            Some(&Rare::Fault(fault)) => fault,
            _ if !(pose.is_finite() && center.is_finite()) => ShapeError::NonFinitePose,
            _ if is_collapsed(pose) => ShapeError::CollapsedPose,
            _ => ShapeError::ScaleOutOfRange,
        }
    }

    /// An axis-aligned box that holds the shape. It is tight for spheres, capsules and cuboids.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds::of_point(self.map.translation).grown(self.reach)
    }

    /// Whether it is one convex shape, and not a compound, a mesh or a heightfield.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.kind < Kind::Parts
    }

    /// The corners of the convex core that is really tested, in world space. The shape is every point within
    /// [`Self::radius`] of that core.
    ///
    /// There are none unless it [is convex](Self::is_convex).
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone + '_ {
        let vertices = if let Body::Convex(hull) = self.body() { &hull.vertices[..] } else { &[] };
        vertices.iter().map(|&vertex| self.map.transform_point(vertex))
    }

    /// How far the shape extends beyond its core, in world space.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The same shape with a hull in place of all that is round, for drawing. A surface has none.
    pub(crate) fn faceted(&self) -> Vec<(Arc<Hull>, Pose)> {
        let sharp = |hull: &Arc<_>, map: Pose, radius: f32| {
            if radius > 0.0 { flattened(hull, &map, radius) } else { (hull.clone(), map) }
        };
        match self.body() {
            Body::Convex(hull) => vec![sharp(hull, self.map, self.radius)],
            Body::Parts(assembly) => (assembly.pieces.iter())
                .map(|piece| {
                    sharp(&piece.hull, self.map.compose(&piece.map), piece.radius * self.stretch)
                })
                .collect(),
            Body::Surface(_) => Vec::new(),
        }
    }

    /// The point of local space that `map` puts at its origin.
    #[inline]
    pub(crate) fn local_center(&self) -> Vec3 {
        self.form.center
    }

    /// The point of its body's own space that `map` puts at its origin.
    #[inline(always)]
    pub(crate) fn body_center(&self) -> Vec3 {
        if let Body::Surface(surface) = self.body() { surface.center() } else { Vec3::ZERO }
    }

    /// From there to the sides of a box that holds the body.
    #[inline(always)]
    pub(crate) fn body_half_size(&self) -> Vec3 {
        if let Body::Convex(hull) = self.body() { hull.half_size() } else { self.form.half_size }
    }

    #[inline(always)]
    pub(crate) fn body(&self) -> &Body {
        &self.form.body
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, reach: Reach) {
        match reach {
            Reach::Own => {
                prefetch(&self.map);
                prefetch(&self.stretch);
                prefetch(self.body());
            }
            Reach::Shared => {
                if let Body::Convex(hull) = self.body() {
                    prefetch(&hull.packed)
                }
            }
            Reach::Lists => self.packed().into_iter().for_each(Packed::prefetch),
        }
    }

    #[inline(always)]
    pub(crate) fn packed(&self) -> Option<&Packed> {
        if let Body::Convex(hull) = self.body() { hull.packed.as_ref() } else { None }
    }

    /// The ends of a capsule's core in its unit space, or a sphere's centre twice.
    #[inline(always)]
    pub(crate) fn unit_ends(&self) -> [Vec3; 2] {
        let Body::Convex(hull) = self.body() else { return [Vec3::ZERO; 2] };
        [hull.vertices[0], hull.vertices[hull.vertices.len() - 1]]
    }

    /// The first of those in the frame whose zero is at `origin`, and the way to the second.
    #[inline(always)]
    pub(crate) fn line_from(&self, origin: Vec3) -> (DVec3, DVec3) {
        let (matrix, [start, end]) = (self.map.matrix(), self.unit_ends());
        (
            matrix * start.as_dvec3() + self.center_from(origin),
            matrix * (end.as_dvec3() - start.as_dvec3()),
        )
    }

    /// Its centre in the frame whose zero is at `origin`.
    #[inline(always)]
    pub(crate) fn center_from(&self, origin: Vec3) -> DVec3 {
        self.map.translation.as_dvec3() - origin.as_dvec3()
    }
}

fn kind_of(form: &Form) -> Kind {
    match &form.body {
        Body::Parts(_) => Kind::Parts,
        Body::Surface(_) => Kind::Surface,
        Body::Convex(_) if form.is_cube() => Kind::Cuboid,
        Body::Convex(hull) => match hull.vertices.len() {
            1 => Kind::Sphere,
            2 => Kind::Capsule,
            _ => Kind::Hull,
        },
    }
}

#[inline(never)]
fn is_collapsed(pose: &Pose) -> bool {
    let [x, y, z] = pose.axes().map(|axis| axis.as_dvec3().normalize_or_zero());
    x.cross(y).dot(z).abs() <= COLLAPSED_VOLUME
}
