//! What is said of a shape that is invalid, and the checks that say it.

use glam::UVec2;

use crate::limits::{
    MAX_CELLS, MAX_GRID_SIDE, MAX_NESTING, MAX_SIZE, MAX_TRIANGLES, MAX_VERTICES, MIN_SIZE,
};

/// Why a collider cannot be built, or cannot be placed at a pose.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A size is negative, not finite, or neither zero nor from [`MIN_SIZE`] to [`MAX_SIZE`].
    #[error("its {name} is {value:?}, but a size must be 0 or from {MIN_SIZE:e} to {MAX_SIZE:e}")]
    InvalidSize {
        /// Which size it is, such as `"radius"`.
        name: &'static str,
        /// The value that was refused.
        value: f32,
    },
    /// A vertex or the offset is infinite or NaN.
    #[error("a vertex or its offset is not finite")]
    NonFinitePoint,
    /// The hull has no points.
    #[error("it has no points")]
    NoPoints,
    /// There are more than [`MAX_VERTICES`] points.
    #[error("it has more than {MAX_VERTICES} vertices")]
    TooManyVertices,
    /// A point of a mesh is infinite or NaN.
    #[error("its point {index} is not finite")]
    NonFiniteVertex {
        /// The first such point.
        index: u32,
    },
    /// A triangle names a point that the mesh does not have.
    #[error("its triangle {triangle} has the index {index}, but there are only {points} points")]
    BadIndex {
        /// The first such triangle.
        triangle: u32,
        /// The index that names no point.
        index: u32,
        /// How many points there are.
        points: u32,
    },
    /// A mesh or a heightfield has no triangle with an area.
    #[error("it has no triangle with an area")]
    NoTriangles,
    /// There are more than [`MAX_TRIANGLES`], or three times as many points.
    #[error("it has more than {MAX_TRIANGLES} triangles, or three times as many points")]
    TooManyTriangles,
    /// A heightfield has no cells, more than [`MAX_CELLS`], or more than [`MAX_GRID_SIDE`] along a side.
    #[error("it has {} by {} cells, but must have 1 to {MAX_GRID_SIDE} along a side, and at most {MAX_CELLS} in all", size.x, size.y)]
    InvalidGridSize {
        /// The size that was refused.
        size: UVec2,
    },
    /// A height is not finite, or is further than half of [`MAX_SIZE`] from 0.
    #[error("its height at {corner} is {height:?}, but must be within {:e} of 0", 0.5 * MAX_SIZE)]
    InvalidHeight {
        /// Where it is.
        corner: UVec2,
        /// The value that was refused.
        height: f32,
    },
    /// An edit names a cell or a corner that the heightfield does not have.
    #[error("{place} is outside a heightfield of {} by {} cells", size.x, size.y)]
    OutsideGrid {
        /// The cell or the corner.
        place: UVec2,
        /// The heightfield's size.
        size: UVec2,
    },
    /// The compound has no parts.
    #[error("it has no parts")]
    NoParts,
    /// Compounds lie more than [`MAX_NESTING`] deep within each other.
    #[error("its parts are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// The position, rotation or scale is infinite or NaN.
    #[error("its position, rotation or scale is not finite")]
    NonFinitePose,
    /// The pose flattens space to a plane, a line or a point, as a scale of zero does.
    #[error("its pose is collapsed to a plane, a line or a point, as by a scale of 0")]
    CollapsedPose,
    /// The scale along an axis takes a size outside [`MIN_SIZE`] to [`MAX_SIZE`].
    #[error("its scale takes a size outside {MIN_SIZE:e} to {MAX_SIZE:e}")]
    ScaleOutOfRange,
    /// The pose distorts a rounded mesh or heightfield, or hundreds of round parts, whose hulls would have more than
    /// [`MAX_VERTICES`] in all.
    #[error("it has too many round parts or corners for a scale that is not uniform")]
    TooRoundToDistort,
    /// The entity is its own ancestor, so it has no pose.
    #[error("its ancestors form a loop")]
    AncestorLoop,
}

/// Returns `value` if it is a valid size.
pub(crate) fn check_size(name: &'static str, value: f32) -> Result<f32, ShapeError> {
    let is_valid = value == 0.0 || (MIN_SIZE..=MAX_SIZE).contains(&value);
    if is_valid { Ok(value) } else { Err(ShapeError::InvalidSize { name, value }) }
}
