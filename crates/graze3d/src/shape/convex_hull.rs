//! The hull of a user's points.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec3;

use super::ShapeError;
use crate::{hull::Hull, limits::MAX_VERTICES};

/// The smallest convex shape that holds some points. Clones share it, and to reflection it is one value.
///
/// ```
/// # use graze3d::{ConvexHull, Vec3};
/// let lawn = (0..100).map(|index| Vec3::new((index % 10) as f32, 0.0, (index / 10) as f32));
/// assert_eq!(ConvexHull::new(lawn)?.vertices().len(), 4);
/// # Ok::<(), graze3d::ShapeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<Vec3>", into = "Vec<Vec3>")
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze3d"
)]
pub struct ConvexHull(pub(super) Arc<Hull>);

impl ConvexHull {
    /// The hull of `points`, in any order. They may be repeated, in one plane or in one line, and anywhere.
    ///
    /// It takes `O(n log n)` on average, and is within 1e-7 of its own size from the true hull.
    ///
    /// # Errors
    ///
    /// If there are none, or more than [`MAX_VERTICES`], or one is not finite.
    pub fn new(points: impl IntoIterator<Item = Vec3>) -> Result<Self, ShapeError> {
        let points: Vec<Vec3> = points.into_iter().take(MAX_VERTICES + 1).collect();
        match points.len() {
            0 => Err(ShapeError::NoPoints),
            count if count > MAX_VERTICES => Err(ShapeError::TooManyVertices),
            _ if !points.iter().all(|point| point.is_finite()) => Err(ShapeError::NonFinitePoint),
            _ => Ok(Self(Arc::new(Hull::new(points)))),
        }
    }

    /// Those of the points that are its corners, in the order of X, then Y, then Z.
    #[expect(clippy::misnamed_getters, reason = "those of the hull are in its unit space")]
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.points
    }
}

impl PartialEq for ConvexHull {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.vertices() == other.vertices()
    }
}

impl fmt::Debug for ConvexHull {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.vertices().fmt(formatter)
    }
}

impl TryFrom<Vec<Vec3>> for ConvexHull {
    type Error = ShapeError;

    fn try_from(points: Vec<Vec3>) -> Result<Self, ShapeError> {
        Self::new(points)
    }
}

impl From<ConvexHull> for Vec<Vec3> {
    fn from(hull: ConvexHull) -> Self {
        hull.vertices().to_vec()
    }
}
