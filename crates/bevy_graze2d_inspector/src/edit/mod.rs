//! Edits that the inspector can undo and save, for a game's own tools.
//!
//! The inspector's Save writes what was done through its window or through these functions. What the
//! game does in other ways, such as moving a lift, is not written into the scene's file.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_graze2d::prelude::*;
//! use bevy_graze2d_inspector::edit;
//!
//! let mut world = World::new();
//! let ball = edit::add(&mut world, Collider::circle(8.0));
//! edit::change(&mut world, ball, |ball| _ = ball.insert(Collider::circle(9.0)));
//! edit::undo(&mut world);
//! assert_eq!(world.get(ball), Some(&Collider::circle(8.0)));
//! ```

mod change;
mod log;

use crate::scene::{Node, OpenScenes};
use bevy_ecs::{entity::EntityHashSet, prelude::*};
use bevy_graze::scene::{Deleted, SceneMember};
use bevy_graze2d::CollisionConfig;
use bevy_transform::components::Transform;
use change::{Change, State, What};
pub(crate) use log::Log;

/// Lets `edit` change the name, the transform and the collision components of `entity`, as one step.
pub fn change(world: &mut World, entity: Entity, edit: impl FnOnce(&mut EntityWorldMut)) {
    as_one_step(world, |world| change_more(world, entity, edit));
}

/// Spawns `bundle` as one step. It joins the scene that Save writes, at the top.
pub fn add(world: &mut World, bundle: impl Bundle) -> Entity {
    as_one_step(world, |world| {
        let scene = current_scene(world);
        let root = scene.and_then(|id| world.resource::<OpenScenes>().get(id)?.root());
        let entity = world.spawn(Transform::IDENTITY).id();
        root.inspect(|&root| _ = world.entity_mut(entity).insert(ChildOf(root)));
        world.entity_mut(entity).insert(bundle);
        record_new(world, entity, scene);
        entity
    })
}

/// Copies `entity` and its descendants as one step, with the components that a scene keeps.
pub fn duplicate(world: &mut World, entity: Entity) -> Option<Entity> {
    as_one_step(world, |world| {
        let mut copies = bevy_ecs::entity::EntityHashMap::new();
        for original in family(world, entity) {
            let parent = world.get::<ChildOf>(original).map(ChildOf::parent);
            let parent = parent.map(|parent| *copies.get(&parent).unwrap_or(&parent));
            let (node, copy) =
                (Node::of(world, original).without_key(), world.spawn(Transform::IDENTITY).id());
            parent.inspect(|&parent| _ = world.entity_mut(copy).insert(ChildOf(parent)));
            node.write(world, copy);
            record_new(world, copy, world.get::<SceneMember>(original).map(|member| member.scene));
            copies.insert(original, copy);
        }
        copies.get(&entity).copied()
    })
}

/// Deletes `entity` and its descendants as one step. They lose their `Collider` and get Bevy's
/// `Disabled`, so that an undo brings back the same entities with all that they had.
pub fn delete(world: &mut World, entity: Entity) {
    as_one_step(world, |world| {
        for entity in family(world, entity) {
            let change = Change::of(world, entity, What::Deleted);
            change.apply(world, true);
            world.resource_mut::<Log>().record(change);
        }
    });
}

/// Takes back the last step, if there is one.
pub fn undo(world: &mut World) {
    world.try_resource_scope(|world, mut log: Mut<Log>| log.undo(world));
}

/// Makes the last step again that was taken back.
pub fn redo(world: &mut World) {
    world.try_resource_scope(|world, mut log: Mut<Log>| log.redo(world));
}

/// Whether a step has been made or taken back since it was last saved.
pub fn has_unsaved(world: &World) -> bool {
    world.get_resource::<Log>().is_some_and(Log::has_unsaved)
}

/// Forgets all steps and open scenes, and despawns what was deleted. Call it before the world is
/// filled with something else.
pub fn forget(world: &mut World) {
    if let Some(mut log) = world.remove_resource::<Log>() {
        log.despawn_deleted(world);
    }
    world.init_resource::<Log>();
    world.get_resource_mut::<OpenScenes>().into_iter().for_each(|mut open| open.scenes.clear());
}

fn as_one_step<T>(world: &mut World, edit: impl FnOnce(&mut World) -> T) -> T {
    world.get_resource_or_init::<Log>().end_step();
    let result = edit(world);
    world.resource_mut::<Log>().end_step();
    result
}

/// As [`change`], but it adds to the step that a drag or some typing has begun.
pub(crate) fn change_more(
    world: &mut World,
    entity: Entity,
    edit: impl FnOnce(&mut EntityWorldMut),
) {
    let before = State::of(world, entity);
    let Ok(mut edited) = world.get_entity_mut(entity) else { return };
    edit(&mut edited);
    let after = State::of(world, entity);
    if world.get_entity(entity).is_ok() && before.clone().follow(&before, &after) {
        let change = Change::of(world, entity, What::Changed(Box::new([before, after])));
        world.resource_mut::<Log>().record(change);
    }
}

/// Sets the configuration, as part of the step that has begun.
pub(crate) fn configure(world: &mut World, config: CollisionConfig) {
    let before = std::mem::replace(&mut *world.resource_mut::<CollisionConfig>(), config.clone());
    let change = Change::of_config(current_scene(world), [before, config]);
    world.resource_mut::<Log>().record(change);
}

/// The scene of the last selection that had one, or else the last that was opened.
pub(crate) fn current_scene(world: &World) -> Option<u32> {
    let open = world.get_resource::<OpenScenes>()?;
    let chosen = world.get_resource::<Log>().and_then(|log| open.get(log.chosen_scene?));
    chosen.or(open.scenes.last()).map(|scene| scene.id)
}

fn record_new(world: &mut World, entity: Entity, scene: Option<u32>) {
    let member = scene
        .and_then(|id| Some(world.get_resource_mut::<OpenScenes>()?.get_mut(id)?.add_member()));
    let Ok(mut new) = world.get_entity_mut(entity) else { return };
    member.into_iter().for_each(|member| _ = new.insert(member));
    let parent =
        world.get::<ChildOf>(entity).and_then(|parent| world.get::<SceneMember>(parent.parent()));
    let parent = parent.filter(|parent| Some(parent.scene) == scene).map(|parent| parent.node);
    let change = Change::of(world, entity, What::Added(Box::new(Node::of(world, entity)), parent));
    world.resource_mut::<Log>().record(change);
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
