//! What is said of a shape that is invalid, and the checks that say it.

use crate::limits::{MAX_NESTING, MAX_SIZE, MAX_VERTICES, MIN_SIZE};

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
    /// The pose distorts hundreds of round parts, whose hulls would have more than [`MAX_VERTICES`] in all.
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
