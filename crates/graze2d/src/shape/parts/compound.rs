//! Several shapes as one.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;

use super::{assembly::Assembly, exposure::Heap};
use crate::{Collider, Pose, Shape, ShapeError, limits::MAX_NESTING, shape::error::check_size};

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
    assembly: Arc<Assembly>,
}

impl Compound {
    /// Joins `parts`, which may be of any kind.
    ///
    /// # Errors
    ///
    /// If there are none, if one is invalid at its pose, if they have more than
    /// [`MAX_VERTICES`](crate::limits::MAX_VERTICES) in all, if they are nested more than [`MAX_NESTING`]
    /// deep, or if thousands lie on top of each other.
    pub fn new(
        parts: impl IntoIterator<Item = (Collider, impl Into<Pose>)>,
    ) -> Result<Self, ShapeError> {
        let (mut heap, mut list, mut nesting) = (Heap::default(), Vec::new(), 0);
        for (collider, pose) in parts {
            let pose = pose.into();
            nesting = nesting.max(nesting_around(&collider)?);
            heap.add(&collider.at(pose)?)?;
            list.push((collider, pose));
        }
        let assembly = Arc::new(heap.assemble()?);
        if assembly.surfaces.is_empty() {
            return Err(ShapeError::NoParts);
        }
        check_size("extent", (assembly.bounds.max - assembly.bounds.min).max_element())?;
        Ok(Self(Arc::new(Shared { parts: list, nesting, assembly })))
    }

    /// The parts, as they were given.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&Collider, Pose)> {
        self.0.parts.iter().map(|(collider, pose)| (collider, *pose))
    }

    pub(crate) fn assembly(&self) -> &Arc<Assembly> {
        &self.0.assembly
    }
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
