//! The limits on shapes, and what is said of a shape that breaks them.

/// The smallest size other than zero. Its square is still far from underflowing an `f32`.
pub const MIN_SIZE: f32 = 1e-9;

/// The largest size. Its square is still far from overflowing an `f32`.
pub const MAX_SIZE: f32 = 1e12;

/// The most points that one shape can be built from.
pub const MAX_VERTICES: usize = 1_000_000;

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
    /// There are not enough points or sides for this kind of shape.
    #[error("it has {found} vertices, but needs at least {needed}")]
    TooFewVertices {
        /// How many there are.
        found: usize,
        /// The fewest that would do.
        needed: usize,
    },
    /// There are more than [`MAX_VERTICES`] points or sides.
    #[error("it has more than {MAX_VERTICES} vertices")]
    TooManyVertices,
    /// The position, rotation or scale is infinite or NaN.
    #[error("its position, rotation or scale is not finite")]
    NonFinitePose,
    /// The pose flattens the plane to a line or a point, as a scale of zero does.
    #[error("its pose is collapsed to a line or a point, as by a scale of 0")]
    CollapsedPose,
    /// The scale along X or Y takes a size outside [`MIN_SIZE`] to [`MAX_SIZE`].
    #[error("its scale takes a size outside {MIN_SIZE:e} to {MAX_SIZE:e}")]
    ScaleOutOfRange,
    /// The entity is its own ancestor, so it has no pose.
    #[error("its ancestors form a loop")]
    AncestorLoop,
}

/// Returns `value` if it is a valid size.
pub(super) fn check_size(name: &'static str, value: f32) -> Result<f32, ShapeError> {
    if value == 0.0 || (MIN_SIZE..=MAX_SIZE).contains(&value) {
        Ok(value)
    } else {
        Err(ShapeError::InvalidSize { name, value })
    }
}
