//! The bar of scenes and shapes, and the keys.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui, input::egui_wants_any_keyboard_input};
use bevy_graze2d::prelude::*;
use bevy_graze2d_inspector::{CollisionInspector, edit};

use crate::{
    ASSETS, Choice,
    camera::ShowAll,
    picture::{self, Traced},
    window::{self, Open},
};

const HINTS: &str = "Drag to move.  Shift-click a second shape to explain the pair.  \
    M mirrors, Ctrl+D duplicates, Ctrl+Z undoes.  Right-drag pans, the wheel zooms.";

/// Each shape that can be added, for a size that suits the zoom.
const SHAPES: [(&str, fn(f32) -> Collider); 10] = [
    ("circle", |size| Collider::circle(size)),
    ("rectangle", |size| Collider::rectangle(3.0 * size, 2.0 * size)),
    ("capsule", |size| Collider::capsule(size / 2.0, 2.0 * size)),
    ("segment", |size| Collider::segment(vec2(-2.0 * size, 0.0), vec2(2.0 * size, 0.0))),
    ("ellipse", |size| Collider::ellipse(1.5 * size, size)),
    ("hexagon", |size| Collider::regular_polygon(size, 6)),
    ("triangle", |size| {
        Triangle2d::new(Vec2::splat(-size), vec2(2.0, -1.0) * size, vec2(-size, size)).into()
    }),
    ("polygon", |size| Collider::polygon(zigzag(size)).unwrap_or_default()),
    ("polyline", |size| Collider::polyline(zigzag(size)).unwrap_or_default()),
    ("grid", |size| floor(size).unwrap_or_default()),
];

fn zigzag(size: f32) -> [Vec2; 5] {
    [(-2.0, -1.0), (-1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (2.0, -1.0)].map(|at| Vec2::from(at) * size)
}

/// A grid to paint in, whose lowest row is solid.
fn floor(size: f32) -> Result<Collider, ShapeError> {
    let mut grid = TileGrid::new(UVec2::new(12, 8), Vec2::splat(size))?;
    (0..12).try_for_each(|x| grid.set(UVec2::new(x, 0), Tile::SOLID))?;
    Ok(Collider::grid(grid).offset(vec2(-6.0, -4.0) * size))
}

/// Whether the free shapes turn, which keeps events coming.
#[derive(Resource, Default, PartialEq)]
struct Spin(bool);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Spin>()
        .add_systems(EguiPrimaryContextPass, toolbar)
        .add_systems(Update, keys.run_if(not(egui_wants_any_keyboard_input)))
        .add_systems(Update, spin.run_if(resource_equals(Spin(true))));
}

fn toolbar(
    mut contexts: EguiContexts,
    mut open: ResMut<Open>,
    mut spin: ResMut<Spin>,
    mut inspector: ResMut<CollisionInspector>,
    picture: Option<Single<Traced>>,
    mut choice: ResMut<Choice>,
    mut commands: Commands,
) -> Result {
    let context = contexts.ctx_mut()?;
    let bar = egui::Window::new("toolbar").title_bar(false).auto_sized().fixed_pos([10.0, 10.0]);
    bar.show(context, |ui| {
        ui.horizontal(|ui| {
            ui.menu_button(format!("Scene: {}", title(&open.path)), |ui| {
                for path in built_in_scenes() {
                    if ui.button(title(&path)).clicked() {
                        commands.queue(move |world: &mut World| window::ask_to_open(world, path));
                    }
                }
            });
            ui.menu_button("Add a shape", |ui| {
                for (index, (name, _)) in SHAPES.into_iter().enumerate() {
                    if ui.button(name).clicked() {
                        commands.run_system_cached_with(add_shape, index);
                    }
                }
            });
            if ui.button("Show all").clicked() {
                commands.insert_resource(ShowAll);
            }
            ui.checkbox(&mut spin.0, "Spin")
                .on_hover_text("Turns the free shapes, but not the level.");
            ui.checkbox(&mut inspector.is_open, "Inspector");
        });
        if let Some(picture) = picture {
            picture::controls(ui, picture.into_inner(), &mut choice.tracing);
        }
        if let Some(path) = open.waiting.clone() {
            ui.horizontal(|ui| {
                let news = if path == open.path { "The file has changed. " } else { "" };
                ui.colored_label(
                    ui.visuals().warn_fg_color,
                    format!("{news}Opening it loses your unsaved edits."),
                );
                if ui.button("Open it").clicked() {
                    commands.queue(move |world: &mut World| window::open(world, path));
                } else if ui.button("Keep my edits").clicked() {
                    open.waiting = None;
                }
            });
        }
        let more = (open.warnings.len() > 3).then(|| "There are more in the log.".to_owned());
        for message in open.error.iter().chain(open.warnings.iter().take(3)).chain(&more) {
            ui.set_max_width(600.0);
            ui.colored_label(ui.visuals().error_fg_color, message);
        }
    });

    let corner = context.content_rect().left_bottom() + egui::vec2(12.0, -8.0);
    let (painter, font) =
        (context.layer_painter(egui::LayerId::background()), egui::FontId::proportional(13.0));
    painter.text(corner, egui::Align2::LEFT_BOTTOM, HINTS, font, egui::Color32::GRAY);
    Ok(())
}

fn built_in_scenes() -> Vec<PathBuf> {
    let folders = ["scenes", "levels", "images"]
        .map(|folder| std::fs::read_dir(Path::new(ASSETS).join(folder)));
    let files = folders.into_iter().flatten().flatten().flatten().map(|entry| entry.path());
    let is_whole = |path: &PathBuf| {
        path.extension()
            .is_some_and(|end| ["ron", "tmx", "ldtk", "png"].iter().any(|known| end == *known))
    };
    let mut paths: Vec<PathBuf> = files.filter(is_whole).collect();
    paths.sort();
    paths
}

fn title(path: &Path) -> String {
    path.file_prefix().unwrap_or_default().to_string_lossy().into_owned()
}

fn add_shape(
    In(index): In<usize>,
    camera: Single<&Transform, With<Camera>>,
    mut commands: Commands,
) {
    let (name, make) = SHAPES[index];
    // A power of two near 32 pixels, which keeps the numbers in a saved scene short.
    let size = ops::exp2(ops::log2(32.0 * camera.scale.x).round());
    let place = Transform::from_translation((camera.translation / size).round() * size);
    commands.queue(move |world: &mut World| {
        let added = edit::add(world, (Name::new(name), make(size), place));
        let mut inspector = world.resource_mut::<CollisionInspector>();
        (inspector.selected, inspector.compared) = (Some(added), None);
    });
}

fn keys(
    keys: Res<ButtonInput<KeyCode>>,
    inspector: Res<CollisionInspector>,
    mut commands: Commands,
) {
    let Some(selected) = inspector.selected else { return };
    if keys.just_pressed(KeyCode::Backspace) {
        commands.queue(move |world: &mut World| edit::delete(world, selected));
    }
    if keys.just_pressed(KeyCode::KeyM) {
        let mirror = |entity: &mut EntityWorldMut| {
            entity.entry::<Transform>().and_modify(|mut transform| transform.scale.x *= -1.0);
        };
        commands.queue(move |world: &mut World| edit::change(world, selected, mirror));
    }
}

fn spin(
    time: Res<Time>,
    names: Res<LayerNames>,
    mut shapes: Query<
        (Entity, &mut Transform, Option<&CollisionLayers>),
        (With<Collider>, Without<ChildOf>, Without<Children>),
    >,
) {
    for (entity, mut transform, layers) in &mut shapes {
        let layer = layers.and_then(|layers| names.get(layers.memberships.trailing_zeros()));
        if layer != Some("Level") {
            let turn = [0.5, -0.7, 0.9][entity.index_u32() as usize % 3] * time.delta_secs();
            transform.rotation = (Quat::from_rotation_z(turn) * transform.rotation).normalize();
        }
    }
}
