//! Edits that the inspector can undo and save.

mod change;
mod log;

use crate::scene::SceneTypes;
use crate::scene::{Deleted, SceneMember};
use crate::scene::{Node, OpenScenes};
use bevy_ecs::{entity::EntityHashSet, prelude::*};
use bevy_transform::components::Transform;
use change::{Change, State, What};
pub(crate) use log::Log;

/// Lets `edit` change the name, the transform and the collision components of `entity`, as one step.
pub fn change<P: SceneTypes>(
    world: &mut World,
    entity: Entity,
    edit: impl FnOnce(&mut EntityWorldMut),
) {
    as_one_step::<P, _>(world, |world| change_more::<P>(world, entity, edit));
}

/// Spawns `bundle` as one step. It joins the scene that Save writes, at the top.
pub fn add<P: SceneTypes>(world: &mut World, bundle: impl Bundle) -> Entity {
    as_one_step::<P, _>(world, |world| {
        let scene = current_scene::<P>(world);
        let root = scene.and_then(|id| world.resource::<OpenScenes<P>>().get(id)?.root());
        let entity = world.spawn(Transform::IDENTITY).id();
        root.inspect(|&root| _ = world.entity_mut(entity).insert(ChildOf(root)));
        world.entity_mut(entity).insert(bundle);
        record_new::<P>(world, entity, scene);
        entity
    })
}

/// Copies `entity` and its descendants as one step, with the components that a scene keeps.
pub fn duplicate<P: SceneTypes>(world: &mut World, entity: Entity) -> Option<Entity> {
    as_one_step::<P, _>(world, |world| {
        let mut copies = bevy_ecs::entity::EntityHashMap::new();
        for original in family(world, entity) {
            let parent = world.get::<ChildOf>(original).map(ChildOf::parent);
            let parent = parent.map(|parent| *copies.get(&parent).unwrap_or(&parent));
            let (node, copy) = (
                Node::<P>::of(world, original).without_key(),
                world.spawn(Transform::IDENTITY).id(),
            );
            parent.inspect(|&parent| _ = world.entity_mut(copy).insert(ChildOf(parent)));
            node.write(world, copy);
            record_new::<P>(
                world,
                copy,
                world.get::<SceneMember<P>>(original).map(|member| member.scene),
            );
            copies.insert(original, copy);
        }
        copies.get(&entity).copied()
    })
}

/// Deletes `entity` and its descendants as one step. They lose their `Collider` and get Bevy's
/// `Disabled`, so that an undo brings back the same entities with all that they had.
pub fn delete<P: SceneTypes>(world: &mut World, entity: Entity) {
    as_one_step::<P, _>(world, |world| {
        for entity in family(world, entity) {
            let change = Change::<P>::of(world, entity, What::Deleted);
            change.apply(world, true);
            world.resource_mut::<Log<P>>().record(change);
        }
    });
}

/// Takes back the last step, if there is one.
pub fn undo<P: SceneTypes>(world: &mut World) {
    world.try_resource_scope(|world, mut log: Mut<Log<P>>| log.undo(world));
}

/// Makes the last step again that was taken back.
pub fn redo<P: SceneTypes>(world: &mut World) {
    world.try_resource_scope(|world, mut log: Mut<Log<P>>| log.redo(world));
}

/// Whether a step has been made or taken back since it was last saved.
pub fn has_unsaved<P: SceneTypes>(world: &World) -> bool {
    world.get_resource::<Log<P>>().is_some_and(Log::has_unsaved)
}

/// Forgets all steps and open scenes, and despawns what was deleted. Call it before the world is
/// filled with something else.
pub fn forget<P: SceneTypes>(world: &mut World) {
    if let Some(mut log) = world.remove_resource::<Log<P>>() {
        log.despawn_deleted(world);
    }
    world.init_resource::<Log<P>>();
    world.get_resource_mut::<OpenScenes<P>>().into_iter().for_each(|mut open| open.scenes.clear());
}

fn as_one_step<P: SceneTypes, T>(world: &mut World, edit: impl FnOnce(&mut World) -> T) -> T {
    world.get_resource_or_init::<Log<P>>().end_step();
    let result = edit(world);
    world.resource_mut::<Log<P>>().end_step();
    result
}

/// As [`change`], but it adds to the step that a drag or some typing has begun.
pub fn change_more<P: SceneTypes>(
    world: &mut World,
    entity: Entity,
    edit: impl FnOnce(&mut EntityWorldMut),
) {
    let before = State::<P>::of(world, entity);
    let Ok(mut edited) = world.get_entity_mut(entity) else { return };
    edit(&mut edited);
    let after = State::<P>::of(world, entity);
    if world.get_entity(entity).is_ok() && before.clone().follow(&before, &after) {
        let change = Change::<P>::of(world, entity, What::Changed(Box::new([before, after])));
        world.resource_mut::<Log<P>>().record(change);
    }
}

/// Sets the configuration, as part of the step that has begun.
pub(crate) fn configure<P: SceneTypes>(world: &mut World, config: P::Config) {
    let before = world.resource::<P::Config>().clone();
    world.insert_resource(config.clone());
    let change = Change::<P>::of_config(current_scene::<P>(world), [before, config]);
    world.resource_mut::<Log<P>>().record(change);
}

/// The scene of the last selection that had one, or else the last that was opened.
pub(crate) fn current_scene<P: SceneTypes>(world: &World) -> Option<u32> {
    let open = world.get_resource::<OpenScenes<P>>()?;
    let chosen = world.get_resource::<Log<P>>().and_then(|log| open.get(log.chosen_scene?));
    chosen.or(open.scenes.last()).map(|scene| scene.id)
}

fn record_new<P: SceneTypes>(world: &mut World, entity: Entity, scene: Option<u32>) {
    let member = scene
        .and_then(|id| Some(world.get_resource_mut::<OpenScenes<P>>()?.get_mut(id)?.add_member()));
    let Ok(mut new) = world.get_entity_mut(entity) else { return };
    member.into_iter().for_each(|member| _ = new.insert(member));
    let parent = world
        .get::<ChildOf>(entity)
        .and_then(|parent| world.get::<SceneMember<P>>(parent.parent()));
    let parent = parent.filter(|parent| Some(parent.scene) == scene).map(|parent| parent.node);
    let change =
        Change::<P>::of(world, entity, What::Added(Box::new(Node::<P>::of(world, entity)), parent));
    world.resource_mut::<Log<P>>().record(change);
}

/// `entity` and its descendants that are not deleted, each after its parent.
fn family(world: &World, entity: Entity) -> Vec<Entity> {
    let is_there = |entity: &Entity| {
        world.get_entity(*entity).is_ok_and(|entity| !entity.contains::<Deleted>())
    };
    let (mut family, mut next) = (Vec::from_iter(Some(entity).filter(is_there)), 0);
    // Ancestors may form a loop.
    let mut seen = EntityHashSet::from([entity]);
    while let Some(&parent) = family.get(next) {
        let children = world.get::<Children>(parent).into_iter().flatten().copied();
        family.extend(children.filter(is_there).filter(|&child| seen.insert(child)));
        next += 1;
    }
    family
}
