//! One collider as its components describe it now, for tools. A step reads them all at once instead.

use bevy_ecs::{entity::Entities, entity_disabling::DefaultQueryFilters, prelude::*};
use bevy_transform::components::Transform;
use graze2d::{Collider, PlacedCollider, Pose, ShapeError, internal::Frame};
use smallvec::SmallVec;

use crate::{ColliderDisabled, CollisionOwner, step::Step};

/// An entity and its ancestors, nearest first.
pub(crate) fn lineage<'a>(
    entity: Entity,
    entities: &Entities,
    child_of: impl Fn(Entity) -> Option<&'a ChildOf>,
) -> Result<SmallVec<[Entity; 8]>, ShapeError> {
    let parent = |&entity: &Entity| child_of(entity).map(ChildOf::parent);
    // A chain that is longer than there are entities has met one of them twice.
    let most = entities.len() as usize;
    let lineage: SmallVec<_> = std::iter::successors(Some(entity), parent).take(most + 2).collect();
    if lineage.len() > most + 1 { Err(ShapeError::AncestorLoop) } else { Ok(lineage) }
}

/// The pose that the next step will give `entity`.
///
/// # Errors
///
/// If its ancestors form a loop.
pub fn pose_of(world: &World, entity: Entity) -> Result<Pose, ShapeError> {
    let lineage = lineage(entity, world.entities(), |e| world.get(e))?;
    let transforms = lineage.into_iter().filter_map(|e| world.get::<Transform>(e));
    Ok(transforms.rfold(Frame::IDENTITY, |frame, transform| frame.child(transform)).pose)
}

/// The collider of `entity` where the next step will put it, or why it will sit out.
pub fn placed(world: &World, entity: Entity) -> Option<Result<PlacedCollider, ShapeError>> {
    let collider =
        world.get::<Collider>(entity).filter(|_| world.get::<Transform>(entity).is_some())?;
    Some(pose_of(world, entity).and_then(|pose| collider.at(pose)))
}

/// The owner of the collider of `entity`.
pub fn owner_of(world: &World, entity: Entity) -> Entity {
    let lineage = lineage(entity, world.entities(), |e| world.get(e)).unwrap_or_default();
    lineage
        .into_iter()
        .find(|&above| world.get::<CollisionOwner>(above).is_some())
        .unwrap_or(entity)
}

/// Whether the collider of `entity`, or the entity itself, is disabled.
pub fn is_disabled(world: &World, entity: Entity) -> bool {
    let Ok(entity) = world.get_entity(entity) else { return false };
    let filters = world.get_resource::<DefaultQueryFilters>();
    entity.contains::<ColliderDisabled>()
        || filters.is_some_and(|filters| filters.disabling_ids().any(|id| entity.contains_id(id)))
}

/// The colliders that sat out in the last step.
pub fn invalid_colliders(world: &World) -> impl Iterator<Item = Entity> {
    let step = world.get_resource::<Step>().into_iter();
    step.flat_map(|step| step.pipeline.faulty().map(|slot| step.registry.get(slot).entity))
}
