//! Fills and names for the shapes, in place of a game's sprites.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Color32},
};
use bevy_graze2d::{Bounds, prelude::*};

/// A scene with more colliders than this is left to the debug drawing.
const MOST_PAINTED: usize = 1000;

/// So is a grid with more cells than this in view.
const MOST_CELLS: f32 = 40_000.0;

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
    let in_world = |point: egui::Pos2| {
        camera.0.viewport_to_world_2d(camera.1, vec2(point.x, point.y) * context.zoom_factor()).ok()
    };
    let screen = context.content_rect();
    let Some((min, max)) = in_world(screen.left_bottom()).zip(in_world(screen.right_top())) else {
        return Ok(());
    };
    let view = Bounds { min, max };
    for (collider, transform, layers, name, is_disabled) in &colliders {
        let Ok(shape) = collider.at(transform) else { continue };
        let layer = layers.map_or(0, |layers| layers.memberships.trailing_zeros() as usize);
        let [red, green, blue] = FILLS[layer % FILLS.len()];
        let color =
            Color32::from_rgb(red, green, blue).gamma_multiply(if is_disabled { 0.4 } else { 1.0 });

        // A mesh, since egui's own polygons grow spikes at sharp corners.
        let mut fill = egui::Mesh::default();
        let is_too_fine = collider.as_grid().is_some_and(|grid| {
            ((view.max - view.min) / grid.cell_size()).min(grid.size().as_vec2()).element_product()
                > MOST_CELLS
        });
        for piece in if is_too_fine { Vec::new() } else { shape.pieces(view) } {
            let first = fill.vertices.len() as u32;
            let points = piece.outline(48).filter_map(on_screen);
            points.for_each(|point| fill.colored_vertex(point, color.gamma_multiply(0.2)));
            (first + 2..fill.vertices.len() as u32)
                .for_each(|last| fill.add_triangle(first, last - 1, last));
        }
        let (area, points) =
            (fill.calc_bounds(), fill.vertices.iter().map(|vertex| vertex.pos.to_vec2()));
        let middle =
            points.fold(egui::Vec2::ZERO, |sum, point| sum + point) / fill.vertices.len() as f32;
        let has_room = area.width() > NARROWEST_NAMED && !fill.indices.is_empty();
        painter.add(fill);

        let is_on_it =
            || in_world(middle.to_pos2()).is_some_and(|point| shape.contains_point(point));
        if let Some(name) = name.filter(|_| has_room && is_on_it()) {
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
