//! What a sprite shows of its image, and where Bevy draws that.

use std::hash::{Hash, Hasher};

use bevy_math::{Rect, UVec2, Vec2};
use bevy_sprite::{Sprite, SpriteImageMode, SpriteScalingMode};
use graze2d::{ShapeError, limits::MAX_MASK_SIDE};
use smallvec::{SmallVec, smallvec};

use super::slices::{self, Patch};

/// A sliced or a tiled sprite is traced with at most about this many pixels.
const MOST_PIXELS: f32 = (1 << 24) as f32;

/// The picture that is traced. Its pixels are about as large as the image's.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) size: UVec2,
    pub(super) patches: SmallVec<[Patch; 1]>,
}

/// What takes a traced frame into the entity's space.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    pub(super) scale: Vec2,
    pub(super) offset: Vec2,
}

impl Frame {
    pub(super) fn plain(source: Rect) -> Self {
        let size = source.size().ceil();
        let target = Rect { min: Vec2::ZERO, max: size };
        Self { size: size.as_uvec2(), patches: smallvec![[source, target]] }
    }

    /// `whole` is the size of the image, and `cell` the sprite's cell of an atlas.
    pub(super) fn of(
        (sprite, anchor): (&Sprite, Vec2),
        whole: Vec2,
        cell: Option<Rect>,
    ) -> Result<(Self, Placement), ShapeError> {
        let all = cell.unwrap_or(Rect { min: Vec2::ZERO, max: whole });
        let own = sprite.rect.map(|rect| Rect { min: all.min + rect.min, max: all.min + rect.max });
        let (frame, size, offset) = match &sprite.image_mode {
            SpriteImageMode::Auto => stretched(own.unwrap_or(all), sprite, anchor),
            &SpriteImageMode::Scale(mode) => scaled(own.unwrap_or(all), sprite, anchor, mode),
            // Bevy cuts these from the whole cell of an atlas, and anchors them only by a size that is given.
            mode => {
                let source = cell.or(own).unwrap_or(all);
                let is_tiled = matches!(mode, SpriteImageMode::Tiled { .. });
                let size =
                    sprite.custom_size.unwrap_or(if is_tiled { whole } else { source.size() });
                let given = sprite.custom_size.unwrap_or(sprite.rect.unwrap_or_default().size());
                (sliced(source, size, mode)?, size, -anchor * given)
            }
        };
        let flip = Vec2::from([sprite.flip_x, sprite.flip_y].map(|it| if it { -1.0 } else { 1.0 }));
        let scale = flip * size / frame.size.max(UVec2::ONE).as_vec2();
        Ok((frame, Placement { scale, offset }))
    }

    fn bits(&self) -> impl Iterator<Item = u32> {
        let corners = self.patches.iter().flatten().flat_map(|rect| [rect.min, rect.max]);
        corners.flat_map(|corner| corner.to_array().map(f32::to_bits)).chain(self.size.to_array())
    }
}

/// The frame, its size and its centre.
fn stretched(source: Rect, sprite: &Sprite, anchor: Vec2) -> (Frame, Vec2, Vec2) {
    let size = sprite.custom_size.unwrap_or(source.size());
    (Frame::plain(source), size, -anchor * size)
}

fn scaled(
    source: Rect,
    sprite: &Sprite,
    anchor: Vec2,
    mode: SpriteScalingMode,
) -> (Frame, Vec2, Vec2) {
    use SpriteScalingMode::*;
    let quad = sprite.custom_size.unwrap_or(source.size());
    let scales = quad / source.size();
    if let FillStart | FillCenter | FillEnd = mode {
        let share = f32::from(mode != FillStart).midpoint(f32::from(mode == FillEnd));
        // The image is cropped after it is flipped.
        let share = [sprite.flip_x, sprite.flip_y].map(|it| if it { 1.0 - share } else { share });
        let seen = quad / scales.max_element();
        let min = source.min + (source.size() - seen) * Vec2::from(share);
        return stretched(Rect { min, max: min + seen }, sprite, anchor);
    }
    let size = source.size() * scales.min_element();
    let way = f32::from(mode == FitStart) - f32::from(mode == FitEnd);
    let shift = (quad - size) * Vec2::new(-way, way) * (anchor + 0.5);
    (Frame::plain(source), size, shift - anchor * size)
}

fn sliced(source: Rect, size: Vec2, mode: &SpriteImageMode) -> Result<Frame, ShapeError> {
    let patches = slices::patches(source, size, mode)?;
    let density = patches.first().map(|[source, target]| source.size() / target.size());
    let density =
        density.filter(|it| it.is_finite() && it.min_element() > 0.0).unwrap_or(Vec2::ONE);
    let pixels = (size * density).min(Vec2::splat(MAX_MASK_SIDE as f32));
    let pixels = (pixels * (MOST_PIXELS / pixels.element_product()).sqrt().min(1.0)).round();
    let in_pixels = |[source, Rect { min, max }]: Patch| {
        [source, Rect { min: min * pixels / size, max: max * pixels / size }]
    };
    Ok(Frame { size: pixels.as_uvec2(), patches: patches.into_iter().map(in_pixels).collect() })
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.bits().eq(other.bits())
    }
}

impl Eq for Frame {}

impl Hash for Frame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().for_each(|bits| bits.hash(state));
    }
}
