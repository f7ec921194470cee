//! What a sprite shows of its image, and where Bevy draws that.

use std::hash::{Hash, Hasher};

use bevy_math::{Rect, UVec2, Vec2};
use bevy_sprite::{Sprite, SpriteImageMode, SpriteScalingMode, TextureSlice};
use graze2d::{ShapeError, limits::MAX_MASK_SIDE};
use smallvec::{SmallVec, smallvec};

/// A sliced or a tiled sprite is traced with at most about this many pixels.
const MOST_PIXELS: f32 = (1 << 24) as f32;

/// The picture that is traced. Its pixels are about as large as the image's.
#[derive(Clone)]
pub(super) struct Frame {
    pub(super) size: UVec2,
    /// Each is a part of the image, and the part of the picture that it fills. Y is down in both.
    pub(super) patches: SmallVec<[[Rect; 2]; 1]>,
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
                let (frame, size) = sliced(source, sprite.custom_size, whole, mode)?;
                let given = sprite.custom_size.unwrap_or(sprite.rect.unwrap_or_default().size());
                (frame, size, -anchor * given)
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

/// The frame and its size.
fn sliced(
    source: Rect,
    custom_size: Option<Vec2>,
    whole: Vec2,
    mode: &SpriteImageMode,
) -> Result<(Frame, Vec2), ShapeError> {
    // Bevy would cut slices for ever.
    if let Some(size) = custom_size.filter(|size| !size.is_finite()) {
        return Err(ShapeError::InvalidSize { name: "custom size", value: size.element_sum() });
    }
    let slices = match *mode {
        SpriteImageMode::Sliced(ref slicer) => slicer.compute_slices(source, custom_size),
        SpriteImageMode::Tiled { tile_x, tile_y, stretch_value } => {
            let draw_size = custom_size.unwrap_or(whole);
            TextureSlice { texture_rect: source, draw_size, offset: Vec2::ZERO }
                .tiled(stretch_value, (tile_x, tile_y))
        }
        _ => Vec::new(),
    };
    let reach = |slice: &TextureSlice| 2.0 * slice.offset.abs() + slice.draw_size;
    let size = slices.iter().map(reach).fold(Vec2::ZERO, Vec2::max);
    // The first slice is a corner or a whole tile.
    let density = slices.first().map_or(Vec2::ONE, |it| it.texture_rect.size() / it.draw_size);
    let density =
        if density.is_finite() && density.min_element() > 0.0 { density } else { Vec2::ONE };
    let pixels = (size * density).min(Vec2::splat(MAX_MASK_SIDE as f32));
    let pixels = (pixels * (MOST_PIXELS / pixels.element_product()).sqrt().min(1.0)).round();
    let patch = |slice: &TextureSlice| {
        let center = slice.offset * Vec2::new(1.0, -1.0) + 0.5 * size;
        let [min, max] = [-0.5, 0.5].map(|side| (center + side * slice.draw_size) * pixels / size);
        [slice.texture_rect, Rect { min, max }]
    };
    Ok((Frame { size: pixels.as_uvec2(), patches: slices.iter().map(patch).collect() }, size))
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
