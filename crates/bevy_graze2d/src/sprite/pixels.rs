//! Which pixels of an image are solid.

use bevy_color::Alpha;
use bevy_image::{Image, TextureFormatPixelInfo};
use bevy_math::{UVec2, Vec2};
use graze2d::{ShapeError, limits::MAX_MASK_SIDE};

use super::{Frame, ImageError};

/// For each pixel of `frame`, row by row, whether the pixel of `image` that is drawn there is solid.
pub(super) fn solid_pixels(
    image: &Image,
    frame: &Frame,
    threshold: f32,
) -> Result<Vec<bool>, ImageError> {
    if frame.size.max_element() > MAX_MASK_SIDE {
        return Err(ShapeError::MaskTooLarge { size: frame.size }.into());
    } else if image.size().min_element() == 0 {
        return Err(ShapeError::NoSolidPixels.into());
    }
    let alpha_at = alpha_reader(image)?;
    let mut solid = vec![false; frame.size.element_product() as usize];
    for [source, target] in &frame.patches {
        let [min, max] = [target.min, target.max].map(|it| it.round().as_uvec2().min(frame.size));
        // A sampler repeats the border of an image.
        let texel = |at: u32, axis: usize| {
            let share = (Vec2::splat(at as f32 + 0.5) - target.min) / target.size();
            (source.min + share * source.size()).as_uvec2().min(image.size() - 1)[axis]
        };
        let columns: Vec<u32> = (min.x..max.x).map(|x| texel(x, 0)).collect();
        for y in min.y..max.y {
            let (row, first) = (texel(y, 1), (y * frame.size.x + min.x) as usize);
            for (is_solid, &column) in solid[first..].iter_mut().zip(&columns) {
                let alpha = alpha_at(UVec2::new(column, row));
                *is_solid = alpha >= threshold && alpha > 0.0;
            }
        }
    }
    Ok(solid)
}

fn alpha_reader(image: &Image) -> Result<impl Fn(UVec2) -> f32, ImageError> {
    let (format, width) = (image.texture_descriptor.format, image.width() as usize);
    let unreadable = |_| ImageError::Format(format!("{format:?}"));
    let bytes = format.pixel_size().map_err(unreadable)?;
    let length = bytes * width * image.height() as usize;
    let data =
        image.data.as_deref().filter(|data| data.len() >= length).ok_or(ImageError::NotOnCpu)?;
    image.get_color_at(0, 0).map_err(unreadable)?;
    let channels = format.components();
    Ok(move |at: UVec2| match (channels, bytes) {
        // Bevy's reader is many times slower, and this is nearly every sprite.
        (4, 4) => f32::from(data[4 * (at.y as usize * width + at.x as usize) + 3]) / 255.0,
        // Bevy loads grey with alpha as red and green.
        (2, _) => image.get_color_at(at.x, at.y).map_or(0.0, |color| color.to_linear().green),
        _ => image.get_color_at(at.x, at.y).map_or(0.0, |color| color.alpha()),
    })
}
