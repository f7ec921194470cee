//! What the 3D examples share: a camera that orbits, a light, and a solid for each collider.

use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit},
    mesh::PrimitiveTopology,
    prelude::*,
};
use bevy_egui::input::EguiWantsInput;
use bevy_graze3d::prelude::*;

/// A right-drag turns the camera round `target`, a middle-drag moves that, and the wheel zooms.
#[derive(Resource)]
pub(crate) struct Orbit {
    pub(crate) target: Vec3,
    pub(crate) distance: f32,
    /// The yaw and the pitch.
    pub(crate) angles: Vec2,
    /// Whether something else has the camera.
    pub(crate) is_paused: bool,
}

pub(crate) fn app(title: &str, target: Vec3, distance: f32, assets: AssetPlugin) -> App {
    let window = Window { title: title.into(), ..default() };
    let mut app = App::new();
    app.add_plugins((
        DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }).set(assets),
        CollisionPlugin,
    ))
    .insert_resource(ClearColor(Color::srgb_u8(24, 27, 34)))
    .insert_resource(Orbit { target, distance, angles: vec2(0.45, -0.5), is_paused: false })
    .add_systems(Startup, spawn_camera)
    .add_systems(Update, orbit.run_if(|orbit: Res<Orbit>| !orbit.is_paused));
    app
}

fn spawn_camera(mut commands: Commands) {
    let light = Transform::from_xyz(-2.0, 4.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight { illuminance: 2500.0, ..default() }, light));
    commands.spawn((
        Camera3d::default(),
        Tonemapping::None,
        DebandDither::Disabled,
        AmbientLight { brightness: 300.0, ..default() },
    ));
}

fn orbit(
    buttons: Res<ButtonInput<MouseButton>>,
    (motion, scroll): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    egui: Res<EguiWantsInput>,
    mut orbit: ResMut<Orbit>,
    camera: Single<(&mut Transform, &mut Projection), With<Camera3d>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    if !egui.wants_any_pointer_input() {
        let held = |button| motion.delta * f32::from(buttons.pressed(button));
        let shift = held(MouseButton::Middle) * vec2(-0.001, 0.001) * orbit.distance;
        orbit.target += transform.rotation * shift.extend(0.0);
        orbit.angles -= 0.006 * held(MouseButton::Right);
        orbit.angles.y = orbit.angles.y.clamp(-1.55, 1.55);
        let rate = if scroll.unit == MouseScrollUnit::Line { 0.12 } else { 0.003 };
        orbit.distance = (orbit.distance * ops::exp(-rate * scroll.delta.y)).clamp(1e-3, 1e8);
    }
    transform.rotation = Quat::from_euler(EulerRot::YXZ, orbit.angles.x, orbit.angles.y, 0.0);
    transform.translation = orbit.target + transform.back() * orbit.distance;
    *projection = lens(0.8, 0.01 * orbit.distance, 100.0 * orbit.distance);
}

pub(crate) fn lens(fov: f32, near: f32, far: f32) -> Projection {
    PerspectiveProjection {
        fov,
        near,
        far,
        near_clip_plane: vec4(0.0, 0.0, -1.0, -near),
        ..default()
    }
    .into()
}

/// Gives each collider a mesh of its shape, but for movers and what a model has given colliders.
pub(crate) fn solids(app: &mut App) {
    app.add_systems(PostUpdate, fill.before(CollisionSystems));
}

fn fill(
    colliders: Query<(Entity, &Collider), (Changed<Collider>, Without<Mover>)>,
    (parents, models): (Query<&ChildOf>, Query<(), With<MeshColliders>>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut commands: Commands,
) {
    for (entity, collider) in &colliders {
        if parents.iter_ancestors(entity).any(|it| models.contains(it)) {
            continue;
        }
        let triangles = collider.at(Vec3::ZERO).map_or(Vec::new(), |shape| shape.triangles());
        if triangles.is_empty() {
            commands.entity(entity).try_remove::<Mesh3d>();
            continue;
        }
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, triangles.concat())
            .with_computed_flat_normals();
        let base_color = Color::hsl(200.0 + 14.0 * (entity.index_u32() % 5) as f32, 0.2, 0.36);
        // A mirrored solid shows the backs of its triangles.
        let material = StandardMaterial {
            base_color,
            perceptual_roughness: 0.9,
            cull_mode: None,
            ..default()
        };
        commands
            .entity(entity)
            .try_insert((Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(material))));
    }
}
