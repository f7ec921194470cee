//! What is said of a shape that is invalid, and the checks that say it.

use glam::{UVec2, Vec2};

use crate::limits::{
    MAX_CELLS, MAX_GRID_SIDE, MAX_MASK_SIDE, MAX_NESTING, MAX_SIZE, MAX_TILES, MAX_VERTICES,
    MIN_SIZE,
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
    /// The outline encloses nothing: its points are in line, or its holes cover it.
    #[error("its outline encloses no area; for a line, use a polyline")]
    NoArea,
    /// The outline crosses or retraces itself about [`MAX_VERTICES`] times or more, or has tens of
    /// thousands of long spikes. Or thousands of a compound's parts lie on top of each other.
    #[error("its edges cross, overlap or run beside each other too often")]
    TooTangled,
    /// The compound has no parts.
    #[error("it has no parts")]
    NoParts,
    /// Compounds and grids lie more than [`MAX_NESTING`] deep within each other.
    #[error("its parts are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// A grid has no cells, more than [`MAX_CELLS`], or more than [`MAX_GRID_SIDE`] along a side.
    #[error(
        "its grid is {} by {}, but a side has from 1 to {MAX_GRID_SIDE} cells, and a grid at most {MAX_CELLS}",
        size.x, size.y
    )]
    InvalidGridSize {
        /// The columns and rows that were refused.
        size: UVec2,
    },
    /// The cell is not in the grid.
    #[error("the cell {cell} is outside its grid of {} by {}", size.x, size.y)]
    NoSuchCell {
        /// The column and row that were refused.
        cell: UVec2,
        /// The columns and rows of the grid.
        size: UVec2,
    },
    /// The tile was added to another grid.
    #[error("the tile was not added to this grid")]
    NoSuchTile,
    /// More than [`MAX_TILES`] kinds of tile were added to one grid.
    #[error("its grid has more than {MAX_TILES} kinds of tile")]
    TooManyTiles,
    /// A tile's shape reaches out of the cell, whose centre is its origin.
    #[error("a tile reaches out of its cell, whose centre is the tile's origin")]
    TileTooLarge,
    /// The solid side of a one-way tile is zero, or is not finite.
    #[error("the solid side of a one-way tile is no direction")]
    NoDirection,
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
    /// The image that was to be traced is empty.
    #[error("none of its pixels is solid")]
    NoSolidPixels,
    /// The image has more than [`MAX_MASK_SIDE`] pixels along a side.
    #[error("its image is {} by {}, but a side has at most {MAX_MASK_SIDE} pixels", size.x, size.y)]
    MaskTooLarge {
        /// The width and height that were refused.
        size: UVec2,
    },
    /// The shape that was to be cut has lines of no thickness or one-way cells, which a polygon cannot keep.
    #[error("only a solid shape can be cut, but it has lines of no thickness or one-way cells")]
    NotSolid,
    /// The image that was to be traced is repeated too often, as by a tiled sprite.
    #[error("its image is repeated more than {most} times")]
    TooManyRepeats {
        /// The most that would do.
        most: u32,
    },
}

/// Returns `value` if it is a valid size.
pub(crate) fn check_size(name: &'static str, value: f32) -> Result<f32, ShapeError> {
    if value == 0.0 || (MIN_SIZE..=MAX_SIZE).contains(&value) {
        Ok(value)
    } else {
        Err(ShapeError::InvalidSize { name, value })
    }
}

/// Collects from `needed` to `most` finite points. An endless iterator is refused too.
pub(super) fn checked_points(
    points: impl IntoIterator<Item = Vec2>,
    needed: usize,
    most: usize,
) -> Result<Vec<Vec2>, ShapeError> {
    let points: Vec<Vec2> = points.into_iter().take(most + 1).collect();
    if points.len() > most {
        Err(ShapeError::TooManyVertices)
    } else if points.len() < needed {
        Err(ShapeError::TooFewVertices { found: points.len(), needed })
    } else if points.iter().all(|point| point.is_finite()) {
        Ok(points)
    } else {
        Err(ShapeError::NonFinitePoint)
    }
}
