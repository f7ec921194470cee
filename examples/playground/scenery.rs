//! Fills and names for the shapes, in place of a game's sprites.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32},
};
use bevy_graze2d::prelude::*;

/// A scene with more colliders than this is left to the debug drawing.
const MOST_PAINTED: usize = 1000;

/// A shape narrower than this many pixels has no room for its name.
const NARROWEST_NAMED: f32 = 44.0;

/// By the lowest layer that a collider is on.
const FILLS: [[u8; 3]; 5] =
    [[175, 125, 255], [70, 190, 255], [255, 95, 95], [255, 205, 70], [120, 135, 170]];

pub(crate) fn paint(
    mut contexts: EguiContexts,
    camera: Single<(&Camera, &GlobalTransform)>,
    colliders: Query<(
        &Collider,
        &GlobalTransform,
        Option<&CollisionLayers>,
        Option<&Name>,
        Has<ColliderDisabled>,
    )>,
) -> Result {
    if colliders.count() > MOST_PAINTED {
        return Ok(());
    }
    let context = contexts.ctx_mut()?;
    let painter = context.layer_painter(egui::LayerId::background());
    let on_screen = |point: Vec2| {
        let point =
            camera.0.world_to_viewport(camera.1, point.extend(0.0)).ok()? / context.zoom_factor();
        Some(egui::pos2(point.x, point.y))
    };
    for (collider, transform, layers, name, is_disabled) in &colliders {
        let Ok(shape) = collider.at(transform) else { continue };
        let points: Vec<egui::Pos2> = shape.outline(48).filter_map(on_screen).collect();
        let area = egui::Rect::from_points(&points);
        let layer = layers.map_or(0, |layers| layers.memberships.trailing_zeros() as usize);
        let [red, green, blue] = FILLS[layer % FILLS.len()];
        let color =
            Color32::from_rgb(red, green, blue).gamma_multiply(if is_disabled { 0.4 } else { 1.0 });

        // A mesh, since egui's own polygons grow spikes at sharp corners.
        let mut fill = egui::Mesh::default();
        points.iter().for_each(|&point| fill.colored_vertex(point, color.gamma_multiply(0.2)));
        (2..points.len() as u32).for_each(|last| fill.add_triangle(0, last - 1, last));
        painter.add(fill);

        if let Some(name) = name.filter(|_| area.width() > NARROWEST_NAMED && points.len() > 2) {
            let middle = points.iter().fold(egui::Vec2::ZERO, |sum, point| sum + point.to_vec2())
                / points.len() as f32;
            let font = egui::FontId::proportional(12.0);
            painter.text(
                middle.to_pos2(),
                egui::Align2::CENTER_CENTER,
                name,
                font,
                color.lerp_to_gamma(Color32::WHITE, 0.3),
            );
        }
    }
    Ok(())
}
