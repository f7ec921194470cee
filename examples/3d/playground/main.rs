//! Opens a 3D scene with the inspector, or prints its contacts where there is no display.

#[path = "../common/printing.rs"]
mod printing;
#[path = "../common/report.rs"]
mod report;
mod stage;

use std::{path::PathBuf, process::ExitCode};

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use bevy_graze3d::{Bounds, prelude as plugin, prelude::*};
use bevy_graze3d_inspector::{CollisionInspector, CollisionInspectorPlugin, edit};
use clap::Parser;
use stage::Orbit;

const SHOWCASE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenes/showcase.collision3d.ron");

/// Opens a 3D scene with the inspector: drag, turn, add and delete shapes, and see why they collide. Where there
/// is no display, it prints the scene's contacts instead.
#[derive(Parser)]
#[command(name = "playground3d")]
struct Arguments {
    /// A .collision3d.ron scene, anywhere. By default, the showcase scene.
    file: Option<PathBuf>,
    #[command(flatten)]
    output: printing::Output,
}

fn main() -> ExitCode {
    let Arguments { file, output } = Arguments::parse();
    let scene = match CollisionScene::load(file.clone().unwrap_or(SHOWCASE.into())) {
        Ok(scene) => scene,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };
    if !output.is_window() {
        return output.print(&report::of(|world| {
            scene.spawn(world);
            Vec::new()
        }));
    }

    let mut app = stage::app("graze3d playground", Vec3::ZERO, 1.0);
    let save_path = file.unwrap_or("showcase.collision3d.ron".into());
    app.insert_resource(CollisionInspector::default().with_save_path(save_path))
        .add_plugins((CollisionInspectorPlugin, stage::solids))
        .add_systems(Startup, move |world: &mut World| _ = scene.spawn(world))
        .add_systems(PostStartup, frame_all.after(TransformSystems::Propagate))
        .add_systems(EguiPrimaryContextPass, toolbar);
    if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn frame_all(colliders: Query<(&Collider, &GlobalTransform)>, mut orbit: ResMut<Orbit>) {
    let all =
        colliders.iter().filter_map(|(collider, pose)| Some(collider.at(pose).ok()?.bounds()));
    let bounds = all.reduce(Bounds::union).unwrap_or_default();
    orbit.distance =
        Some(2.0 * bounds.half_size().length()).filter(|size| size.is_normal()).unwrap_or(10.0);
    // The inspector covers the right of the window.
    orbit.target = bounds.center()
        + Quat::from_rotation_y(orbit.angles.x) * vec3(0.16, -0.08, 0.0) * orbit.distance;
}

fn toolbar(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) -> Result {
    let context = contexts.single_mut(world)?.get_mut().clone();
    let &Orbit { target, distance, .. } = world.resource();
    let size = ops::exp2(ops::log2(0.06 * distance).round());
    let shapes = [
        ("sphere", Collider::sphere(0.5 * size)),
        ("cuboid", Collider::cuboid(size, size, size)),
        ("capsule", Collider::capsule(0.25 * size, size)),
        ("cylinder", Collider::cylinder(0.5 * size, size)),
        ("cone", Collider::cone(0.5 * size, size)),
    ];
    egui::Window::new("Playground").resizable(false).show(&context, |ui| {
        ui.horizontal(|ui| {
            ui.label("Add a");
            for (name, collider) in shapes {
                if ui.button(name).clicked() {
                    let place = Transform::from_translation((target / size + 2.0 * Vec3::Y).round() * size);
                    let added = edit::add(world, (Name::new(name), collider, place));
                    let mut inspector = world.resource_mut::<CollisionInspector>();
                    (inspector.selected, inspector.compared) = (Some(added), None);
                }
            }
        });
        ui.label("Click or drag a shape, and shift-click another.\nRight-drag orbits, middle-drag pans, the wheel zooms.");
    });
    Ok(())
}
