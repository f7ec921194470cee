//! A level that another crate has spawned, whose colliders follow its rules.

use std::sync::Arc;

use bevy_app::{App, Plugin, SpawnScene};
use bevy_ecs::prelude::*;
use bevy_graze::spawned::respawn;
use bevy_graze2d::{Collider, CollisionLayers, OneWay};

use crate::{Level, LevelItem, LevelRules};

/// On the other crate's entity for a map or a level.
#[derive(Component)]
pub(super) struct Adopted {
    level: Arc<Level>,
    /// That crate's entity for each of the level's objects.
    entities: Vec<Option<Entity>>,
    /// The rules that it has been spawned by, which may be the default.
    rules: Option<Option<LevelRules>>,
}

/// On an entity of the other crate's: what has been put on it, and so is taken off again.
#[derive(Component)]
struct Attached {
    collider: bool,
    one_way: bool,
}

impl Adopted {
    pub(super) fn new(level: Level, entities: Vec<Option<Entity>>) -> Self {
        Self { level: Arc::new(level), entities, rules: None }
    }
}

/// The systems that insert [`Adopted`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct AdoptSystems;

pub(super) struct AdoptedPlugin;

impl AdoptedPlugin {
    pub(super) fn add_once(app: &mut App) {
        if !app.is_plugin_added::<Self>() {
            app.add_plugins(Self);
        }
    }
}

impl Plugin for AdoptedPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(SpawnScene, follow_rules.after(AdoptSystems));
    }
}

fn follow_rules(
    mut roots: Query<(Entity, &mut Adopted, Option<&ChildOf>)>,
    holders: Query<&LevelRules>,
    mut commands: Commands,
) {
    for (root, mut adopted, parent) in &mut roots {
        let rules = holders.get(root).ok().or_else(|| holders.get(parent?.parent()).ok());
        let is_current = match (&adopted.rules, rules) {
            (Some(Some(old)), Some(new)) => old.is_same(new),
            (old, new) => matches!((old, new), (Some(None), None)),
        };
        if !is_current {
            adopted.rules = Some(rules.cloned());
            let (level, entities) = (adopted.level.clone(), adopted.entities.clone());
            let rules = rules.cloned().unwrap_or_default();
            commands.queue(move |world: &mut World| spawn(world, root, &level, &entities, &rules));
        }
    }
}

fn spawn(
    world: &mut World,
    root: Entity,
    level: &Level,
    entities: &[Option<Entity>],
    rules: &LevelRules,
) {
    entities.iter().flatten().for_each(|&entity| _ = detach(world, entity));
    // What the game has put on an entity is not ours to take off.
    let has = |world: &World, entity| {
        (world.get::<Collider>(entity).is_some(), world.get::<OneWay>(entity).is_some())
    };
    let before: Vec<_> =
        entities.iter().flatten().map(|&entity| (entity, has(world, entity))).collect();
    respawn(world, root, (), |world| {
        level.spawn_with(world, rules, root, |_, index| entities[index])
    });
    for (entity, (had_collider, had_one_way)) in before {
        let (collider, one_way) = has(world, entity);
        if world.get::<LevelItem>(entity).is_some() {
            let attached =
                Attached { collider: collider && !had_collider, one_way: one_way && !had_one_way };
            world.entity_mut(entity).insert(attached);
        }
    }
}

/// An observer of any removal may despawn the entity.
fn detach(world: &mut World, entity: Entity) -> Option<()> {
    let (attached, _) = world.get_entity_mut(entity).ok()?.take::<(Attached, LevelItem)>()?;
    if attached.collider {
        world.get_entity_mut(entity).ok()?.remove::<(Collider, CollisionLayers)>();
    }
    if attached.one_way {
        world.get_entity_mut(entity).ok()?.remove::<OneWay>();
    }
    Some(())
}
