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

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.parts == other.0.parts
    }
}

impl fmt::Debug for Compound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.parts.fmt(formatter)
    }
}

/// A compound for serde: a list of shapes, each with only the fields that it needs. A binary format
/// cannot leave fields out, and has a list of colliders and poses.
#[cfg(feature = "serde")]
mod text {
    use glam::Vec2;
    use graze::Affine;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::Compound;
    use crate::{Collider, Pose, Shape};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Part", deny_unknown_fields)]
    struct Entry {
        shape: Shape,
        #[serde(default, skip_serializing_if = "is_default")]
        rounding: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        offset: Vec2,
        #[serde(default, skip_serializing_if = "is_default")]
        position: Vec2,
        #[serde(default = "aligned", skip_serializing_if = "is_aligned")]
        axes: [Vec2; 2],
        /// Only for those who write by hand: axes are exact.
        #[serde(default, skip_serializing_if = "is_default")]
        degrees: f32,
    }

    fn is_default<T: Default + PartialEq>(value: &T) -> bool {
        *value == T::default()
    }

    fn aligned() -> [Vec2; 2] {
        Vec2::AXES
    }

    fn is_aligned(axes: &[Vec2; 2]) -> bool {
        *axes == Vec2::AXES
    }

    impl Serialize for Compound {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            if !serializer.is_human_readable() {
                return serializer.collect_seq(&self.0.parts);
            }
            serializer.collect_seq(self.parts().map(|(collider, pose)| Entry {
                shape: collider.shape.clone(),
                rounding: collider.rounding,
                offset: collider.offset,
                position: pose.translation,
                axes: [pose.x_axis, pose.y_axis],
                degrees: 0.0,
            }))
        }
    }

    impl<'de> Deserialize<'de> for Compound {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            if !deserializer.is_human_readable() {
                let parts = Vec::<(Collider, Pose)>::deserialize(deserializer)?;
                return Self::new(parts).map_err(Error::custom);
            }
            let part =
                |Entry { shape, rounding, offset, position, axes: [x_axis, y_axis], degrees }| {
                    let turn = Pose::new(position, degrees.to_radians(), Vec2::ONE);
                    let pose = turn.compose(&Pose { x_axis, y_axis, translation: Vec2::ZERO });
                    (Collider { shape, rounding, offset }, pose)
                };
            Self::new(Vec::deserialize(deserializer)?.into_iter().map(part)).map_err(Error::custom)
        }
    }
}
