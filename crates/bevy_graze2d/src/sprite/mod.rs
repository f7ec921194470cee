//! Colliders from the pixels of sprites and images. It needs the `sprite` feature.

mod frame;
mod keep;
mod pixels;
mod slices;

use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Rect, Vec2};
use bevy_reflect::prelude::*;
use frame::Frame;
use graze2d::{Collider, Shape, ShapeError};
pub(crate) use keep::register;

/// Gives the entity a [`Collider`] in the shape of its own `Sprite`, and keeps it so.
///
/// It waits for the image to load, and follows hot reload. The collider lies where the sprite is drawn: it heeds the
/// `Anchor`, the flips, `custom_size`, `rect`, the image mode, and the frame of an atlas. Each frame is traced once, however
/// many sprites show it. A frame with no solid pixel has no collider.
///
/// If the pixels cannot be read, there is one warning that says why, and the entity keeps the collider that it has.
///
/// A change of the image or the frame replaces the collider. To edit the collider yourself, as with
/// [`Collider::subtract`], remove this component. The collider stays.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # use bevy_asset::AssetServer;
/// # use bevy_sprite::Sprite;
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((Sprite::from_image(assets.load("cave.png")), SpriteCollider::outline()));
///     commands.spawn((Sprite::from_image(assets.load("ship.png")), SpriteCollider::hull().with_tolerance(2.0)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(keep::Shown)]
#[type_path = "bevy_graze2d"]
#[non_exhaustive]
pub struct SpriteCollider {
    /// Whether the collider is the convex hull of the solid pixels, and not their outlines.
    pub is_hull: bool,
    /// A pixel is solid if its alpha, from 0 to 1, is at least this and is not 0. The default is 0.5.
    pub alpha_threshold: f32,
    /// How many pixels the collider may be off, as for [`Collider::from_mask`]. The default is 1.
    pub tolerance: f32,
}

impl Default for SpriteCollider {
    fn default() -> Self {
        Self::outline()
    }
}

impl SpriteCollider {
    /// The outlines of the solid pixels, with their holes and islands.
    pub const fn outline() -> Self {
        Self { is_hull: false, alpha_threshold: 0.5, tolerance: 1.0 }
    }

    /// Their convex hull. It is quicker to test, and suits what moves.
    pub const fn hull() -> Self {
        Self { is_hull: true, ..Self::outline() }
    }

    /// Sets [`alpha_threshold`](Self::alpha_threshold).
    #[must_use]
    pub const fn with_alpha_threshold(self, alpha_threshold: f32) -> Self {
        Self { alpha_threshold, ..self }
    }

    /// Sets [`tolerance`](Self::tolerance).
    #[must_use]
    pub const fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// The collider of a whole image, at once. A unit is a pixel, and its centre is the origin.
    ///
    /// # Errors
    ///
    /// If its pixels cannot be read, or as [`Collider::from_mask`].
    pub fn trace(&self, image: &Image) -> Result<Collider, ImageError> {
        self.trace_frame(image, &Frame::plain(Rect::from_corners(Vec2::ZERO, image.size_f32())))
    }

    fn trace_frame(&self, image: &Image, frame: &Frame) -> Result<Collider, ImageError> {
        let solid = pixels::solid_pixels(image, frame, self.alpha_threshold)?;
        let is_solid = |at: bevy_math::UVec2| solid[(at.y * frame.size.x + at.x) as usize];
        let traced = Collider::from_mask(frame.size, is_solid, self.tolerance)?;
        Ok(match &traced.shape {
            Shape::MultiPolygon(polygon) if self.is_hull => {
                Collider::convex_hull(polygon.rings().iter().flatten().copied())?
            }
            _ => traced,
        })
    }
}

/// Why an image gives no collider.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// It has no pixels, or has given them to the renderer.
    #[error(
        "the image's pixels are not on the CPU; keep them with `RenderAssetUsages::MAIN_WORLD`"
    )]
    NotOnCpu,
    /// The alpha of the format with this name cannot be read, as that of a compressed one cannot.
    #[error("the image's format, {0}, cannot be read; save it uncompressed, as a PNG")]
    Format(String),
    /// Its pixels make no valid shape.
    #[error("the image makes no collider: {0}")]
    Shape(#[from] ShapeError),
}
