//! Opens a `.glb` or `.gltf` file, with a collider for each of its meshes.

use std::path::{self, Path};

use bevy::{
    asset::{AssetPath, LoadState},
    gltf::GltfPlugin,
    image::{CompressedImageFormatSupport, CompressedImageFormats},
    mesh::MeshPlugin,
    prelude::*,
    world_serialization::WorldSerializationPlugin,
};
use bevy_graze3d::prelude::*;

/// A file that is being opened.
#[derive(Resource)]
pub(crate) struct Model {
    pub(crate) path: path::PathBuf,
    handle: Option<Handle<Gltf>>,
    /// It is there once the scene has been spawned, or could not be.
    pub(crate) outcome: Option<Result<(), String>>,
}

impl Model {
    /// There is none for a file of another kind.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let is_model = ["glb", "gltf"]
            .iter()
            .any(|kind| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind)));
        is_model.then(|| Self {
            path: path::absolute(path).unwrap_or(path.into()),
            handle: None,
            outcome: None,
        })
    }

    /// Its own folder is the asset folder. It may use files beside that, such as shared textures.
    pub(crate) fn assets(&self) -> AssetPlugin {
        AssetPlugin {
            file_path: self.path.parent().unwrap_or(&self.path).to_string_lossy().into(),
            unapproved_path_mode: bevy::asset::UnapprovedPathMode::Allow,
            ..default()
        }
    }

    pub(crate) fn open_in(self, app: &mut App) {
        app.insert_resource(self).add_systems(Update, open);
    }

    /// Opens it in an app with no renderer, and waits for that.
    pub(crate) fn open_now(self, app: &mut App) -> Result<(), String> {
        app.add_plugins((
            self.assets(),
            WorldSerializationPlugin,
            MeshPlugin,
            ImagePlugin::default(),
            GltfPlugin::default(),
        ))
        .insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE));
        self.open_in(app);
        app.finish();
        loop {
            app.update();
            if let Some(outcome) = app.world().resource::<Self>().outcome.clone() {
                return outcome;
            }
            std::thread::yield_now();
        }
    }
}

fn open(
    mut model: ResMut<Model>,
    server: Res<AssetServer>,
    files: Res<Assets<Gltf>>,
    mut commands: Commands,
) {
    if model.outcome.is_some() {
        return;
    }
    let name = AssetPath::from_path_buf(model.path.file_name().unwrap_or_default().into());
    let id = model.handle.get_or_insert_with(|| server.load(name)).id();
    let scene = match (files.get(id), server.load_state(id)) {
        (Some(file), _) => file
            .default_scene
            .clone()
            .or(file.scenes.first().cloned())
            .ok_or("it has no scene".to_string()),
        (None, LoadState::Failed(error)) => Err(error.to_string()),
        _ => return,
    };
    // With one owner, its pieces do not collide with each other.
    let spawn = |scene| {
        _ = commands.spawn((WorldAssetRoot(scene), MeshColliders::default(), CollisionOwner))
    };
    model.outcome =
        Some(scene.map(spawn).map_err(|cause| format!("{}: {cause}", model.path.display())));
}
