//! What the games share: a window with the inspector on F12, plain shapes, and a line of text.

use bevy::{
    asset::RenderAssetUsages, mesh::PrimitiveTopology, platform::collections::HashMap, prelude::*,
};
use bevy_graze2d::{PlacedCollider, prelude::*};
use bevy_graze2d_inspector::{CollisionInspector, CollisionInspectorPlugin};

/// Fills the entity's collider with a colour.
#[derive(Component)]
#[require(Visibility)]
pub(crate) struct Paint(pub(crate) Srgba);

/// The entity that the camera follows, if there is one.
#[derive(Component)]
pub(crate) struct Player;

/// The text at the top of the window.
#[derive(Component)]
pub(crate) struct Status;

/// An app whose camera magnifies by `zoom`, and which shows `keys` at the bottom.
pub(crate) fn app(title: &str, keys: &str, zoom: f32) -> App {
    let window = Window { title: title.into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .insert_resource(CollisionInspector::default().with_open(false))
        .add_plugins((CollisionPlugin, CollisionInspectorPlugin))
        .insert_resource(ClearColor(Color::srgb_u8(17, 20, 28)))
        .add_systems(
            PostUpdate,
            (paint, follow).after(CollisionSystems).before(TransformSystems::Propagate),
        );
    let line = |text: String, y: f32| {
        (Text2d(text), TextFont::from_font_size(18.0), Transform::from_xyz(0.0, y, 9.0))
    };
    let lines = children![
        (Status, line(String::new(), 330.0)),
        line(format!("{keys}  F12 inspects."), -335.0)
    ];
    app.world_mut().spawn((
        Camera2d,
        Transform::from_scale(Vec2::splat(zoom.recip()).extend(1.0)),
        lines,
    ));
    app
}

/// Where the arrow keys or WASD point.
pub(crate) fn steering(keys: &ButtonInput<KeyCode>) -> Vec2 {
    use KeyCode::*;
    let axis = |more, less| f32::from(keys.any_pressed(more)) - f32::from(keys.any_pressed(less));
    vec2(axis([ArrowRight, KeyD], [ArrowLeft, KeyA]), axis([ArrowUp, KeyW], [ArrowDown, KeyS]))
}

fn follow(
    player: Single<&Transform, With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Player>)>,
) {
    camera.translation = player.translation.with_z(0.0);
}

/// Things that look alike share a mesh and a material, so that thousands are drawn at once.
fn paint(
    painted: Query<(Entity, &Collider, &Paint), Changed<Paint>>,
    mut shapes: Local<Vec<(Collider, Handle<Mesh>)>>,
    mut colors: Local<HashMap<[u8; 4], Handle<ColorMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut commands: Commands,
) {
    for (entity, collider, &Paint(color)) in &painted {
        let known = shapes.iter().position(|(shape, _)| shape == collider).unwrap_or_else(|| {
            shapes.push((collider.clone(), meshes.add(mesh_of(collider))));
            shapes.len() - 1
        });
        let material =
            colors.entry(color.to_u8_array()).or_insert_with(|| materials.add(Color::from(color)));
        commands
            .entity(entity)
            .try_insert((Mesh2d(shapes[known].1.clone()), MeshMaterial2d(material.clone())));
    }
}

fn mesh_of(collider: &Collider) -> Mesh {
    let triangles =
        |shape: PlacedCollider| shape.triangles((4.0 * shape.radius().sqrt()) as u16 + 2);
    let triangles = collider.at(Vec2::ZERO).map(triangles).unwrap_or_default();
    let corners: Vec<Vec3> =
        triangles.as_flattened().iter().map(|point| point.extend(0.0)).collect();
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
}
