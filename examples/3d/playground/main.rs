//! Opens a 3D scene or a glTF model with the inspector, or prints its contacts where there is no display.

mod model;
#[path = "../../common/printing.rs"]
mod printing;
#[path = "../../common/report.rs"]
mod report;
#[path = "../stage.rs"]
mod stage;
#[path = "../walker.rs"]
mod walker;
mod walking;

use std::{fmt::Display, path::PathBuf, process::ExitCode};

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use bevy_graze3d::{Bounds, debug::CollisionGizmos, prelude as plugin, prelude::*};
use bevy_graze3d_inspector::{CollisionInspector, CollisionInspectorPlugin, edit};
use clap::Parser;
use model::Model;
use stage::Orbit;

const SHOWCASE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenes/showcase.collision3d.ron");

/// Opens a 3D scene or a model with the inspector: drag, turn, add and delete shapes, see why they collide, and walk
/// among them. Where there is no display, it prints the scene's contacts instead.
#[derive(Parser)]
#[command(name = "playground3d")]
struct Arguments {
    /// A .collision3d.ron scene, or a .glb or .gltf model, anywhere. By default, the showcase scene.
    file: Option<PathBuf>,
    #[command(flatten)]
    output: printing::Output,
}

enum Content {
    Scene(Box<CollisionScene>),
    Model(Model),
}

fn main() -> ExitCode {
    let Arguments { file, output } = Arguments::parse();
    let path = file.clone().unwrap_or(SHOWCASE.into());
    let content = match Model::of(&path) {
        Some(model) => Content::Model(model),
        None => match CollisionScene::load(&path) {
            Ok(scene) => Content::Scene(scene.into()),
            Err(error) => return fail(error),
        },
    };
    if output.is_window() {
        return if open_window(content, file).is_success() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        };
    }
    let mut outcome = Ok(());
    let report = report::of(|app| {
        match content {
            Content::Scene(scene) => _ = scene.spawn(app.world_mut()),
            Content::Model(model) => outcome = model.open_now(app),
        }
        Vec::new()
    });
    outcome.map_or_else(fail, |()| output.print(&report))
}

fn fail(error: impl Display) -> ExitCode {
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn open_window(content: Content, file: Option<PathBuf>) -> AppExit {
    let assets = if let Content::Model(model) = &content { model.assets() } else { default() };
    let mut app = stage::app("graze3d playground", Vec3::ZERO, 1.0, assets);
    let mut save_path = file.unwrap_or("showcase.collision3d.ron".into());
    match content {
        Content::Scene(scene) => {
            app.add_systems(Startup, move |world: &mut World| _ = scene.spawn(world))
                .add_systems(PostStartup, frame_all.after(TransformSystems::Propagate));
        }
        Content::Model(model) => {
            save_path.set_extension("collision3d.ron");
            model.open_in(&mut app);
            // The edges of a whole level would be a tangle if they showed through its walls.
            app.add_systems(Startup, |mut gizmos: ResMut<GizmoConfigStore>| {
                gizmos.config_mut::<CollisionGizmos>().0.depth_bias = -0.002;
            });
            // The first colliders are in their places at the end of the frame that makes them.
            app.add_systems(
                Last,
                (
                    frame_all.run_if(any_with_component::<Collider>.and_then(run_once)),
                    exit_on_failure,
                ),
            );
        }
    }
    app.insert_resource(CollisionInspector::default().with_save_path(save_path))
        .add_plugins((CollisionInspectorPlugin, stage::solids, walking::plugin))
        .add_systems(EguiPrimaryContextPass, toolbar)
        .run()
}

fn exit_on_failure(model: Res<Model>, mut exit: MessageWriter<AppExit>) {
    if let Some(Err(error)) = &model.outcome {
        fail(error);
        exit.write(AppExit::error());
    }
}

fn frame_all(colliders: Query<(&Collider, &GlobalTransform)>, mut orbit: ResMut<Orbit>) {
    let all =
        colliders.iter().filter_map(|(collider, pose)| Some(collider.at(pose).ok()?.bounds()));
    let bounds = all.reduce(Bounds::union).unwrap_or_default();
    orbit.distance =
        Some(2.5 * bounds.half_size().length()).filter(|size| size.is_normal()).unwrap_or(10.0);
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
                    let place =
                        Transform::from_translation((target / size + 2.0 * Vec3::Y).round() * size);
                    let added = edit::add(world, (Name::new(name), collider, place));
                    let mut inspector = world.resource_mut::<CollisionInspector>();
                    (inspector.selected, inspector.compared) = (Some(added), None);
                }
            }
        });
        walking::controls(ui, world);
    });
    Ok(())
}
