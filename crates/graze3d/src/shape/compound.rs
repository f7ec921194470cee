//! Several shapes as one.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;

use super::{Assembly, Collider, Shape, ShapeError, assembly::Pieces, error::check_size};
use crate::{Pose, limits::MAX_NESTING};

/// Several colliders, each at its own pose, as one. Clones share it.
///
/// Where parts overlap or lie flush, the faces and edges between them are buried and give no normal. To
/// reflection it is one value: replace it whole.
///
/// ```
/// # use graze3d::{Collider, Touching, Vec3};
/// let floor = Collider::compound([-1.0, 1.0].map(|x| (Collider::cuboid(2.0, 2.0, 2.0), Vec3::new(x, -1.0, 0.0))))?;
///
/// // It is further into the floor than past the seam, and is still pushed up.
/// let block = Collider::cuboid(1.0, 1.0, 1.0).at(Vec3::new(0.375, 0.25, 0.0))?;
/// let contact = block.contact(&floor.at(Vec3::ZERO)?, Touching::Ignored).unwrap();
/// assert_eq!(contact.push_out(), Vec3::Y * 0.25);
/// # Ok::<(), graze3d::ShapeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze3d"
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
    /// [`MAX_VERTICES`](crate::limits::MAX_VERTICES) in all, or if they are nested more than [`MAX_NESTING`] deep.
    pub fn new(
        parts: impl IntoIterator<Item = (Collider, impl Into<Pose>)>,
    ) -> Result<Self, ShapeError> {
        let (mut pieces, mut list, mut nesting) = (Pieces::default(), Vec::new(), 1);
        for (collider, pose) in parts {
            if let Shape::Compound(inner) = &collider.shape {
                nesting = nesting.max(inner.0.nesting + 1);
            }
            if nesting > MAX_NESTING {
                return Err(ShapeError::TooDeep);
            }
            let pose = pose.into();
            pieces.add(&collider.at(pose)?, list.len())?;
            list.push((collider, pose));
        }
        if pieces.is_empty() {
            return Err(ShapeError::NoParts);
        }
        let assembly = Arc::new(pieces.assemble());
        check_size("extent", 2.0 * assembly.half_size.max_element())?;
        Ok(Self(Arc::new(Shared { parts: list, nesting, assembly })))
    }

    /// The parts, as they were given.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&Collider, Pose)> {
        self.0.parts.iter().map(|(collider, pose)| (collider, *pose))
    }

    pub(super) fn assembly(&self) -> &Arc<Assembly> {
        &self.0.assembly
    }
}

graze::declare_compound_traits!([f64; 3], |degrees| {
    Pose::new(Vector::ZERO, crate::angles::rotation_of(degrees), Vector::ONE)
});
