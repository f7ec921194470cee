//! Colliders for the levels that `bevy_ecs_ldtk` spawns.

use std::path::Path;

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs_ldtk::{
    LdtkProjectHandle, LevelEvent, LevelIid,
    assets::{LdtkExternalLevel, LdtkProject, LdtkProjectData},
    ldtk::{LdtkJson, Type, loaded_level::LoadedLevel},
};
use bevy_graze2d::internal::respawn;
use bevy_math::{IVec2, Vec2};

use crate::{Level, LevelRules, ldtk::IntGrid};

/// Gives colliders to the `IntGrid` layers of each level that `bevy_ecs_ldtk` spawns, by the
/// [`LevelRules`] beside its `LdtkProjectHandle`. They are children of the level, and go with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct LdtkCollisionPlugin;

impl Plugin for LdtkCollisionPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<LevelEvent>().add_systems(SpawnScene, add_colliders);
    }
}

fn add_colliders(
    mut events: MessageReader<LevelEvent>,
    levels: Query<(Entity, &LevelIid, &ChildOf)>,
    worlds: Query<(&LdtkProjectHandle, Option<&LevelRules>)>,
    projects: If<Res<Assets<LdtkProject>>>,
    files: If<Res<Assets<LdtkExternalLevel>>>,
    mut commands: Commands,
) {
    for event in events.read() {
        let LevelEvent::Spawned(spawned) = event else { continue };
        for (entity, iid, parent) in levels.iter().filter(|(_, iid, _)| *iid == spawned) {
            let Ok((handle, rules)) = worlds.get(parent.parent()) else { continue };
            let Some(project) = projects.get(handle) else { continue };
            let loaded = match project.data() {
                LdtkProjectData::Standalone(project) => project.get_loaded_level_by_iid(iid.get()),
                LdtkProjectData::Parent(project) => {
                    project.get_external_level_by_iid(&files, iid.get())
                }
            };
            let Some(loaded) = loaded else { continue };
            let path = handle.handle.path().map_or(Path::new(""), |path| path.path());
            let (level, rules) =
                (level_of(path, project.json_data(), &loaded), rules.cloned().unwrap_or_default());
            commands.queue(move |world: &mut World| {
                respawn(world, entity, (), |world| level.spawn_tiles(world, &rules, entity));
            });
        }
    }
}

/// That crate puts the lower left corner of each layer at the origin of its level.
fn level_of(path: &Path, project: &LdtkJson, loaded: &LoadedLevel) -> Level {
    let mut level = Level::default();
    let world = project
        .worlds
        .iter()
        .find(|world| world.levels.iter().any(|room| room.iid == *loaded.iid()));
    for layer in
        loaded.layer_instances().iter().filter(|layer| layer.layer_instance_type == Type::IntGrid)
    {
        let definitions =
            project.defs.layers.iter().filter(|definition| definition.uid == layer.layer_def_uid);
        let values = definitions.flat_map(|definition| &definition.int_grid_values);
        let (cell_size, offset) = (
            layer.grid_size as f32,
            IVec2::new(layer.px_total_offset_x, layer.px_total_offset_y).as_vec2(),
        );
        let grid = IntGrid {
            world: world.map(|world| world.identifier.as_str()),
            depth: *loaded.world_depth(),
            names: [loaded.identifier(), &layer.identifier],
            size: IVec2::new(layer.c_wid, layer.c_hei),
            cell_size,
            corner: Vec2::new(offset.x, layer.c_hei as f32 * cell_size - offset.y),
            values: &layer.int_grid_csv,
            identifiers: values
                .filter_map(|value| Some((value.value, value.identifier.as_deref()?)))
                .collect(),
        };
        grid.add_to(&mut level, path);
    }
    level
}
