//! One entity as its components describe it now, for tools. A step reads them all at once instead.

use bevy_ecs::{entity_disabling::DefaultQueryFilters, prelude::*};
use bevy_transform::components::Transform;
use graze::{Dimension, PlacedShape};

use crate::{
    Frame, PluginTypes,
    step::{Inherited, Marks, Step, lineage},
};

/// The placed shape of a plugin.
pub type Shape<P> = <<P as PluginTypes>::Dim as Dimension>::Shape;
type Fault<P> = <<P as PluginTypes>::Dim as Dimension>::Fault;

/// The pose that the next step will give `entity`.
///
/// # Errors
///
/// If its ancestors form a loop.
pub fn pose_of<P: PluginTypes>(world: &World, entity: Entity) -> Result<P::Pose, Fault<P>> {
    let lineage = lineage(entity, world.entities(), |e| world.get(e)).ok_or(P::ANCESTOR_LOOP)?;
    let transforms = lineage.into_iter().filter_map(|e| world.get::<Transform>(e));
    Ok(transforms.rfold(P::Frame::IDENTITY, |frame, transform| frame.child(transform)).pose())
}

/// The collider of `entity` where the next step will put it, or why that will skip it.
pub fn placed<P: PluginTypes>(world: &World, entity: Entity) -> Option<Result<Shape<P>, Fault<P>>> {
    let collider =
        world.get::<P::Collider>(entity).filter(|_| world.get::<Transform>(entity).is_some())?;
    let mut shape = Shape::<P>::unplaced(collider);
    Some(pose_of::<P>(world, entity).and_then(|pose| shape.move_to(&pose)).map(|_| shape))
}

/// The owner of the collider of `entity`.
pub fn owner_of<P: PluginTypes>(world: &World, entity: Entity) -> Entity {
    inherited::<P>(world, entity).owner_of(entity)
}

/// The space of `entity`.
pub fn space_of<P: PluginTypes>(world: &World, entity: Entity) -> u32 {
    inherited::<P>(world, entity).space
}

fn inherited<P: PluginTypes>(world: &World, entity: Entity) -> Inherited {
    let read = |entity| {
        let space = world.get::<P::Space>(entity).map(|&space| space.into());
        Some((
            world.get(entity),
            Marks { is_owner: world.get::<P::Owner>(entity).is_some(), space },
        ))
    };
    Inherited::of(entity, world.entities(), read).unwrap_or_default()
}

/// Whether the collider of `entity`, or the entity itself, is disabled.
pub fn is_disabled<P: PluginTypes>(world: &World, entity: Entity) -> bool {
    let Ok(entity) = world.get_entity(entity) else { return false };
    let filters = world.get_resource::<DefaultQueryFilters>();
    entity.contains::<P::Disabled>()
        || filters.is_some_and(|filters| filters.disabling_ids().any(|id| entity.contains_id(id)))
}

/// The colliders that the last step skipped as invalid.
pub fn invalid_colliders<P: PluginTypes>(world: &World) -> impl Iterator<Item = Entity> {
    let step = world.get_resource::<Step<P>>().into_iter();
    step.flat_map(|step| step.pipeline.faulty().map(|slot| step.registry.get(slot).entity))
}
