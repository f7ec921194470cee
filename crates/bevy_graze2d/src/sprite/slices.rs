//! Which part of its image a tiled or a nine-sliced sprite shows where.

use bevy_math::{Rect, Vec2};
use bevy_sprite::{SliceScaleMode, SpriteImageMode, TextureSlicer};
use graze2d::ShapeError;

/// No sprite repeats its image more often, so that tracing one cannot hang.
const MOST_TILES: u32 = 1 << 20;

/// A part of the image, and the part of the sprite that it fills. Y is down in both.
pub(super) type Patch = [Rect; 2];

/// The patches of a sprite of `size` that shows `source`. The first is a corner or a tile.
pub(super) fn patches(
    source: Rect,
    size: Vec2,
    mode: &SpriteImageMode,
) -> Result<Vec<Patch>, ShapeError> {
    if let Some(value) = size.to_array().into_iter().find(|it| !(0.0..f32::INFINITY).contains(it)) {
        return Err(ShapeError::InvalidSize { name: "custom size", value });
    }
    let whole = [source, Rect { min: Vec2::ZERO, max: size }];
    match *mode {
        SpriteImageMode::Tiled { tile_x, tile_y, stretch_value } => {
            tiles(whole, [tile_x, tile_y], stretch_value)
        }
        SpriteImageMode::Sliced(ref slicer)
            if (slicer.border.min_inset + slicer.border.max_inset).cmplt(source.size()).all() =>
        {
            nine_slices(whole, slicer)
        }
        _ => Ok(vec![whole]),
    }
}

/// The corners keep their proportions. The sides and the centre fill the rest.
fn nine_slices([source, target]: Patch, slicer: &TextureSlicer) -> Result<Vec<Patch>, ShapeError> {
    let corner_scale = (target.size() / source.size()).min_element().min(slicer.max_corner_scale);
    let cuts = [(source, 1.0), (target, corner_scale)].map(|(Rect { min, max }, scale)| {
        [min, min + scale * slicer.border.min_inset, max - scale * slicer.border.max_inset, max]
    });
    let mut all = Vec::new();
    for (x, y) in (0..9).map(|index| (index % 3, index / 3)) {
        let corner = |cuts: [Vec2; 4], step: usize| Vec2::new(cuts[x + step].x, cuts[y + step].y);
        let slice = cuts.map(|cuts| Rect { min: corner(cuts, 0), max: corner(cuts, 1) });
        match if (x, y) == (1, 1) { slicer.center_scale_mode } else { slicer.sides_scale_mode } {
            SliceScaleMode::Stretch => all.push(slice),
            SliceScaleMode::Tile { stretch_value } => {
                all.extend(tiles(slice, [x == 1, y == 1], stretch_value)?);
            }
        }
    }
    Ok(all)
}

/// Repeats `source` from the upper left, along the axes for which `repeats` is true. The last tiles are cut off.
fn tiles(
    [source, target]: Patch,
    repeats: [bool; 2],
    scale: f32,
) -> Result<Vec<Patch>, ShapeError> {
    let tile = (source.size() * scale).max(Vec2::ONE).min(target.size());
    let tile = Vec2::select(repeats.into(), tile, target.size());
    let counts = (target.size() / tile).ceil();
    if counts.element_product() > MOST_TILES as f32 {
        return Err(ShapeError::TooManyRepeats { most: MOST_TILES });
    }
    let counts = counts.as_uvec2();
    let patch = |index: u32| {
        let min =
            target.min + tile * Vec2::new((index % counts.x) as f32, (index / counts.x) as f32);
        let max = (min + tile).min(target.max);
        [Rect { max: source.min + source.size() * (max - min) / tile, ..source }, Rect { min, max }]
    };
    Ok((0..counts.element_product()).map(patch).collect())
}
