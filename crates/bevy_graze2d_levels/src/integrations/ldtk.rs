//! Colliders for the levels that `bevy_ecs_ldtk` spawns.

use std::{collections::BTreeMap, path::Path};

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs_ldtk::{
    EntityIid, LdtkProjectHandle, LevelEvent, LevelIid,
    assets::{LdtkExternalLevel, LdtkProject, LdtkProjectData},
    ldtk::{LdtkJson, loaded_level::LoadedLevel},
};
use bevy_graze2d::{Collider, Shape};
use bevy_math::{Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;
use serde::{Serialize, de::DeserializeOwned};

use super::adopted::{AdoptSystems, Adopted, AdoptedPlugin};
use crate::{
    Level,
    files::Budget,
    ldtk::{
        Converter,
        model::{Layer, Room},
    },
};

/// Gives colliders to each level that `bevy_ecs_ldtk` spawns, by the [`LevelRules`](crate::LevelRules)
/// beside its `LdtkProjectHandle`, and again when those change.
///
/// The colliders of cells are children of the level, and go with it. That of an entity goes on that
/// crate's entity for it.
#[derive(Clone, Copy, Debug, Default)]
pub struct LdtkCollisionPlugin;

impl Plugin for LdtkCollisionPlugin {
    fn build(&self, app: &mut App) {
        AdoptedPlugin::add_once(app);
        app.add_message::<LevelEvent>().add_systems(SpawnScene, adopt_levels.in_set(AdoptSystems));
    }
}

fn adopt_levels(
    mut events: MessageReader<LevelEvent>,
    levels: Query<(Entity, &LevelIid, &ChildOf)>,
    worlds: Query<&LdtkProjectHandle>,
    (children, entities): (Query<&Children>, Query<(Entity, &EntityIid, &Transform)>),
    projects: If<Res<Assets<LdtkProject>>>,
    files: If<Res<Assets<LdtkExternalLevel>>>,
    mut commands: Commands,
) {
    for event in events.read() {
        let LevelEvent::Spawned(spawned) = event else { continue };
        for (root, iid, parent) in levels.iter().filter(|(_, iid, _)| *iid == spawned) {
            let Ok(handle) = worlds.get(parent.parent()) else { continue };
            let Some(project) = projects.get(handle) else { continue };
            let loaded = match project.data() {
                LdtkProjectData::Standalone(project) => project.get_loaded_level_by_iid(iid.get()),
                LdtkProjectData::Parent(project) => {
                    project.get_external_level_by_iid(&files, iid.get())
                }
            };
            let Some(loaded) = loaded else { continue };
            let path = handle.handle.path().map_or(Path::new(""), |path| path.path());
            let mut level = match level_of(path, project.json_data(), &loaded) {
                Ok(level) => level,
                Err(cause) => {
                    log::error!(
                        "{}: {} gets no colliders: {cause}",
                        path.display(),
                        loaded.identifier()
                    );
                    continue;
                }
            };

            // A `Worldly` entity leaves its level for the world.
            let near = children
                .iter_descendants(root)
                .chain(children.relationship_sources(parent.parent()));
            let by_iid: BTreeMap<&str, _> = near
                .filter_map(|entity| entities.get(entity).ok())
                .map(|(entity, iid, place)| (iid.as_str(), (entity, place)))
                .collect();
            let found = level.objects.iter_mut().map(|object| {
                let &(entity, transform) = by_iid.get(object.item.property("iid")?)?;
                object.shapes.iter_mut().for_each(|(_, collider)| fit(collider, transform));
                Some(entity)
            });
            let found = found.collect();
            commands.entity(root).try_insert(Adopted::new(level, found));
        }
    }
}

/// That crate has an entity's origin at its centre, and scales it from the size of its sprite.
fn fit(collider: &mut Collider, transform: &Transform) {
    if let Shape::Rectangle { width, height } = collider.shape {
        let size = (Vec2::new(width, height) / transform.scale.xy()).abs();
        *collider = Collider::rectangle(size.x, size.y);
    }
}

/// That crate puts the lower left corner of each layer at the origin of its level.
fn level_of(path: &Path, project: &LdtkJson, loaded: &LoadedLevel) -> Result<Level, BevyError> {
    let has_it = |world: &&bevy_ecs_ldtk::ldtk::World| {
        world.levels.iter().any(|room| room.iid == *loaded.iid())
    };
    let world = project.worlds.iter().find(has_it).map(|world| world.identifier.as_str());
    let (definitions, room): (_, Room) = (as_ours(&project.defs)?, as_ours(loaded.raw())?);
    let (mut converter, mut budget) = (Converter::new(&definitions), Budget::default());
    let corner_of = |layer: &Layer| Vec2::new(0.0, layer.rows as f32 * layer.cell_size);
    converter.add_room(path, world, &room, corner_of, &mut budget);
    budget.check()?;
    Ok(Level { path: path.to_owned(), ..converter.finish() })
}

/// Both crates' types are LDtk's JSON.
fn as_ours<T: DeserializeOwned>(theirs: &impl Serialize) -> serde_json::Result<T> {
    serde_json::from_str(&serde_json::to_string(theirs)?)
}
