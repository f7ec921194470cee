//! A collider from the solid pixels of an image: [`trace`] their edges, and then [`simplify`] those.

mod simplify;
mod trace;

use glam::{UVec2, Vec2};

use super::rings::fill::Tidy;
use crate::{Collider, ShapeError, limits::MAX_MASK_SIDE};

impl Collider {
    /// The solid pixels of an image, with its holes and islands.
    ///
    /// A unit is a pixel, row 0 is on top, and the image's centre is the origin, as for a sprite. Pixels that touch at a
    /// corner are joined.
    ///
    /// The outlines stay within `tolerance` pixels of the pixels' edges. They never cross, and no hole or island is lost.
    /// Below 0.5 they are exact. From 0.5 on, stairs of single pixels become slopes that a mover can walk up. 1 suits
    /// most art.
    ///
    /// ```
    /// # use graze2d::{Collider, UVec2, Vec2};
    /// let is_solid = |pixel: UVec2| (20.0..30.0).contains(&pixel.as_vec2().distance(Vec2::splat(31.5)));
    /// let ring = Collider::from_mask(UVec2::splat(64), is_solid, 1.0)?.at(Vec2::ZERO)?;
    /// assert!(ring.contains_point(Vec2::new(25.0, 0.0)) && !ring.contains_point(Vec2::ZERO));
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If no pixel is solid, if a side is over [`MAX_MASK_SIDE`], if `tolerance` is negative or not finite, or if the
    /// outlines have [too many](crate::limits::MAX_VERTICES) vertices, as those of noise do.
    pub fn from_mask(
        size: UVec2,
        is_solid: impl Fn(UVec2) -> bool,
        tolerance: f32,
    ) -> Result<Self, ShapeError> {
        if size.max_element() > MAX_MASK_SIDE {
            return Err(ShapeError::MaskTooLarge { size });
        } else if !(0.0..f32::INFINITY).contains(&tolerance) {
            return Err(ShapeError::InvalidSize { name: "tolerance", value: tolerance });
        }
        Self::of_pixels(&trace::Pixels::read(size, &is_solid), size, tolerance)
    }

    /// It is not generic, so that it is compiled here and not in the game.
    fn of_pixels(pixels: &trace::Pixels, size: UVec2, tolerance: f32) -> Result<Self, ShapeError> {
        let mut rings = pixels.rings()?;
        if rings.is_empty() {
            return Err(ShapeError::NoSolidPixels);
        } else if tolerance >= simplify::LEAST_TOLERANCE {
            rings = simplify::simplified(&rings, tolerance);
        }
        let center: Vec2 = 0.5 * size.as_vec2();
        rings.iter_mut().flatten().for_each(|point| *point -= center);
        Self::of_tidy(Tidy { rings, is_rounded: false })
    }
}
