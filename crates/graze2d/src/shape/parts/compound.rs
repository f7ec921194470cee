//! Several shapes as one.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec3;
use graze::bvh::{Bvh, STOP};

use super::{
    assembly::Assembly,
    exposure::{Effort, Heap, LEAST_WORK},
};
use crate::{
    Bounds, Collider, Pose, Shape, ShapeError,
    limits::{MAX_NESTING, MAX_SIZE, MAX_VERTICES, MIN_SIZE},
    shape::error::check_size,
};

/// Several colliders, each at its own pose, as one. Clones share it.
///
/// Where parts overlap or lie flush, the edges between them are buried and give no normal. To
/// reflection it is one value: replace it whole.
///
/// ```
/// # use graze2d::{Collider, Part, Touching, Vec2};
/// let tile = Collider::rectangle(16.0, 16.0);
/// let floor = Collider::compound([(tile.clone(), Vec2::ZERO), (tile, Vec2::new(16.0, 0.0))])?;
///
/// // It is further into the floor than past the seam, and is still pushed up.
/// let player = Collider::rectangle(8.0, 8.0).at(Vec2::new(11.5, 10.0))?;
/// let contact = player.contact(&floor.at(Vec2::ZERO)?, Touching::Ignored).unwrap();
/// assert_eq!(contact.push_out(), Vec2::new(0.0, 2.0));
/// assert_eq!(contact.other_part(), Some(Part::Index(1)));
/// # Ok::<(), graze2d::ShapeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct Compound(Arc<Shared>);

struct Shared {
    parts: Vec<(Collider, Pose)>,
    nesting: usize,
    summary: Summary,
    /// It is built at once, unless the parts are [spaced out](spaced_out).
    assembly: OnceLock<Arc<Assembly>>,
}

/// What an outer compound needs to know of an inner one.
#[derive(Clone, Copy)]
struct Summary {
    vertices: usize,
    /// A box that holds it, if it was quick to assemble.
    bounds: Option<Bounds>,
}

impl Compound {
    /// Joins `parts`, which may be of any kind. If all are compounds that keep clear of each other, that work waits until it is
    /// first placed.
    ///
    /// # Errors
    ///
    /// If there are none, if one is invalid at its pose, if they have more than
    /// [`MAX_VERTICES`](crate::limits::MAX_VERTICES) in all, if they are nested more than [`MAX_NESTING`]
    /// deep, or if thousands lie on top of each other.
    pub fn new(
        parts: impl IntoIterator<Item = (Collider, impl Into<Pose>)>,
    ) -> Result<Self, ShapeError> {
        let (mut list, mut nesting, mut vertices) = (Vec::new(), 0, 0);
        for (collider, pose) in parts {
            nesting = nesting.max(nesting_around(&collider)?);
            vertices += summary_of(&collider).map_or(1, |inner| inner.vertices);
            if vertices > MAX_VERTICES {
                return Err(ShapeError::TooManyVertices);
            }
            list.push((collider, pose.into()));
        }
        if let bounds @ Some(_) = spaced_out(&list) {
            let (summary, assembly) = (Summary { vertices, bounds }, OnceLock::new());
            return Ok(Self(Arc::new(Shared { parts: list, nesting, summary, assembly })));
        }
        let mut heap = Heap::default();
        list.iter().try_for_each(|(collider, pose)| heap.add(&collider.at(*pose)?))?;
        let (vertices, (assembly, effort)) = (heap.vertices(), heap.cut(LEAST_WORK));
        if effort == Effort::TooGreat {
            return Err(ShapeError::TooTangled);
        } else if assembly.surfaces.is_empty() {
            return Err(ShapeError::NoParts);
        }
        check_size("extent", (assembly.bounds.max - assembly.bounds.min).max_element())?;
        let summary =
            Summary { vertices, bounds: (effort == Effort::Usual).then_some(assembly.bounds) };
        Ok(Self(Arc::new(Shared {
            parts: list,
            nesting,
            summary,
            assembly: Arc::new(assembly).into(),
        })))
    }

    /// The parts, as they were given.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&Collider, Pose)> {
        self.0.parts.iter().map(|(collider, pose)| (collider, *pose))
    }

    pub(crate) fn assembly(&self) -> &Arc<Assembly> {
        self.0.assembly.get_or_init(|| {
            let mut heap = Heap::default();
            // Parts that are spaced out are valid, and within the limits.
            _ = self.parts().try_for_each(|(collider, pose)| heap.add(&collider.at(pose)?));
            Arc::new(heap.cut(usize::MAX).0)
        })
    }
}

fn summary_of(collider: &Collider) -> Option<Summary> {
    if let Shape::Compound(compound) = &collider.shape { Some(compound.0.summary) } else { None }
}

/// The bounds of `parts`, if they are all compounds that are only turned and moved, and keep clear of each other.
///
/// Nothing can then go wrong in assembling them, so that waits until the compound is used. Copies of copies multiply, and
/// would otherwise be built a million strong on their way to being refused.
fn spaced_out(parts: &[(Collider, Pose)]) -> Option<Bounds> {
    let is_ordinary = |bounds: &Bounds| {
        bounds.half_size().max_element() > 1e3 * MIN_SIZE && bounds.magnitude() < 1e-3 * MAX_SIZE
    };
    let place = |(collider, pose): &(Collider, Pose)| {
        let own = summary_of(collider)?.bounds.filter(is_ordinary)?;
        let (x, y) = (pose.x_axis, pose.y_axis);
        let is_rigid =
            Vec3::new(x.dot(x), y.dot(y), x.dot(y)).abs_diff_eq(Vec3::new(1.0, 1.0, 0.0), 1e-3);
        let frame =
            Collider::from_corners(own.min, own.max).offset(collider.offset).at(*pose).ok()?;
        (is_rigid && collider.rounding == 0.0).then(|| frame.bounds())
    };
    let boxes = parts.iter().map(place).collect::<Option<Vec<Bounds>>>()?;
    let tree = Bvh::over(boxes.len(), |part| boxes[part]);
    let is_clear = |part: usize| {
        let mut is_clear = true;
        tree.search(boxes[part], 0.0, |other| {
            is_clear = other == part;
            if is_clear { 0.0 } else { STOP }
        });
        is_clear
    };
    tree.bounds().filter(|all| is_ordinary(all) && (0..boxes.len()).all(is_clear))
}

/// The levels of a compound or a grid that holds `collider`.
pub(super) fn nesting_around(collider: &Collider) -> Result<usize, ShapeError> {
    let within = match &collider.shape {
        Shape::Compound(compound) => compound.0.nesting,
        Shape::Grid(grid) => grid.nesting(),
        _ => 0,
    };
    if within < MAX_NESTING { Ok(within + 1) } else { Err(ShapeError::TooDeep) }
}

graze::declare_compound_traits!(f32, |degrees: f32| Pose::new(
    Vector::ZERO,
    degrees.to_radians(),
    Vector::ONE
));
