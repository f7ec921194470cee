//! An image, and the collider that is traced from it.

use std::path::Path;

use bevy::{
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};
use bevy_egui::egui;
use bevy_graze2d::{Shape, prelude::*};

pub(crate) type Traced<'a> = (&'a mut SpriteCollider, Option<&'a Collider>);

pub(crate) fn load(path: &Path) -> Result<Image, String> {
    let read = || -> Result<Image, Box<dyn std::error::Error>> {
        let (png, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
        let bytes = std::fs::read(path)?;
        Ok(Image::from_buffer(&bytes, png, formats, true, ImageSampler::nearest(), default())?)
    };
    read().map_err(|error| format!("{}: {error}", path.display()))
}

/// Returns what is wrong with the image, if anything.
pub(crate) fn spawn(world: &mut World, image: &Image, tracing: SpriteCollider) -> Option<String> {
    let traced = tracing.trace(image);
    let handle = world.get_resource_mut::<Assets<Image>>().map(|mut all| all.add(image.clone()));
    let mut entity = world.spawn((Name::new("image"), Transform::default()));
    // With no window there are no assets, and nothing to draw.
    if let Some(image) = handle {
        entity
            .insert((Sprite { image, color: Color::WHITE.with_alpha(0.5), ..default() }, tracing));
    }
    traced.map(|collider| _ = entity.insert(collider)).err().map(|error| error.to_string())
}

/// The next image is traced in the same way, so the `choice` changes too.
pub(crate) fn controls(
    ui: &mut egui::Ui,
    (mut tracing, collider): (Mut<SpriteCollider>, Option<&Collider>),
    choice: &mut SpriteCollider,
) {
    let vertices = collider.map_or(0, |collider| match &collider.shape {
        Shape::MultiPolygon(polygon) => polygon.rings().iter().map(Vec::len).sum(),
        Shape::ConvexHull(hull) => hull.vertices().len(),
        _ => 0,
    });
    ui.horizontal(|ui| {
        let tolerance = egui::Slider::new(&mut choice.tolerance, 0.0..=10.0);
        ui.add(tolerance.clamping(egui::SliderClamping::Edits).text("Tolerance"));
        ui.add(egui::Slider::new(&mut choice.alpha_threshold, 0.0..=1.0).text("Alpha"));
        ui.checkbox(&mut choice.is_hull, "Hull");
        ui.label(format!("{vertices} vertices"));
    });
    tracing.set_if_neq(*choice);
}
