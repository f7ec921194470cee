//! The update phase: brings the pipeline's colliders into line with the world.

use bevy_ecs::{
    entity::Entities,
    prelude::*,
    schedule::ScheduleConfigs,
    system::{
        NonSendMarker, ParamBuilder, QueryParamBuilder, ScheduleSystem, SystemChangeTick,
        SystemParam,
    },
};
use bevy_platform::time::Instant;
use bevy_transform::components::Transform;
use graze2d::{CollisionConfig, Pose, ShapeError};

use super::{
    ComputeThreads, Step,
    hierarchy::{Ancestors, Hierarchy, include_disabled},
    scan::{Changes, Colliders, PoseColumns, Scan},
    tables::{Place, Tables},
};

/// What the phase remembers of the world.
#[derive(Default)]
struct Memory {
    tables: Tables,
    hierarchy: Hierarchy,
    /// Always empty: it keeps the memory of a list whose items live for one step.
    spare_poses: Vec<PoseColumns<'static>>,
}

#[derive(SystemParam)]
struct Inputs<'w, 's> {
    _main_thread: NonSendMarker,
    config: Res<'w, CollisionConfig>,
    colliders: Colliders<'w, 's>,
    names: Query<'w, 's, &'static Name>,
    entities: &'w Entities,
    ticks: SystemChangeTick,
}

pub(crate) fn update_system() -> ScheduleConfigs<ScheduleSystem> {
    (ParamBuilder, ParamBuilder, ParamBuilder, QueryParamBuilder::new(include_disabled))
        .build_system(update_colliders)
        .into_configs()
}

fn update_colliders(
    mut step: ResMut<Step>,
    mut memory: Local<Memory>,
    inputs: Inputs,
    ancestors: Ancestors,
) {
    let start = Instant::now();
    let Step { pipeline, registry, stats } = &mut *step;
    let Memory { tables, hierarchy, spare_poses } = &mut *memory;
    let Inputs { config, colliders, names, entities, ticks, .. } = inputs;
    hierarchy.begin_step();
    let (store, changes) = (&mut pipeline.store, Changes::new(&ticks));
    let mut scan = Scan { store, registry, tables, hierarchy, ancestors: &ancestors, changes };

    if let Ok(columns) = colliders.contiguous_iter() {
        let mut poses: Vec<PoseColumns> = std::mem::take(spare_poses);
        scan.tables(columns, entities, &mut poses);
        pipeline.update(&config, &ComputeThreads, |slot| {
            let Place { table, row } = tables.place_of(slot);
            let PoseColumns { transforms, parents } = poses[table as usize];
            pose_of(&transforms[row as usize], parents.get(row as usize), hierarchy)
        });
        // Collecting in place keeps the memory, and lets the borrow end.
        *spare_poses = poses.into_iter().map_while(|_| None).collect();
    } else {
        scan.one_by_one(&colliders);
        pipeline.update(&config, &ComputeThreads, |slot| {
            let row = colliders.get(registry.get(slot).entity);
            row.map_or(Pose::IDENTITY, |(_, _, transform, _, parent, _)| {
                pose_of(&transform, parent.as_deref(), hierarchy)
            })
        });
    }

    for &(slot, fault) in pipeline.store.new_faults() {
        let entity = registry.get(slot).entity;
        let parent =
            ancestors.get(entity).ok().and_then(|(_, parent, _)| hierarchy.get(parent?.parent()));
        let is_looped = parent.is_some_and(|parent| parent.is_looped);
        let fault = if is_looped { ShapeError::AncestorLoop } else { fault };
        let name = names.get(entity).map(|name| format!(" ({name})")).unwrap_or_default();
        log::warn!("The collider of {entity}{name} sits out until it is mended: {fault}");
    }
    stats.update_time = start.elapsed();
}

#[inline]
fn pose_of(transform: &Transform, parent: Option<&ChildOf>, hierarchy: &Hierarchy) -> Pose {
    match parent.and_then(|parent| hierarchy.get(parent.parent())) {
        Some(parent) => parent.frame.child(transform).pose,
        None => transform.into(),
    }
}
