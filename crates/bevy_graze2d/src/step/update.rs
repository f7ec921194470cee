//! The update phase: brings the pipeline's colliders into line with the world.

use bevy_ecs::{
    change_detection::Tick,
    entity::Entities,
    prelude::*,
    schedule::ScheduleConfigs,
    system::{
        NonSendMarker, ParamBuilder, ScheduleSystem, SystemChangeTick, SystemId, SystemParam,
    },
};
use bevy_platform::time::Instant;
use bevy_time::Time;
use bevy_transform::components::Transform;
use graze2d::{
    CollisionConfig, Pose, ShapeError,
    internal::{Frame, Motion},
};

use super::{
    ComputeThreads, Pairs, Step,
    changes::{Changes, Run},
    hierarchy::{Ancestors, Hierarchy, Node, even_if_disabled},
    jumps::{AllChildren, Jumps, mark_jumps},
    scan::{Colliders, PoseColumns, Scan},
    state::StateSync,
    tables::{Place, Tables},
    warnings::Warnings,
};
use crate::{Mover, OneWay, SweptFrom, projectiles::Projectile};

/// What the phase remembers of the world.
#[derive(Resource, Default)]
pub(crate) struct Memory {
    tables: Tables,
    hierarchy: Hierarchy,
    /// A step and a refresh are different systems, so neither's own last run will do. It is forgotten
    /// once it is too old to compare.
    pub(super) last_scan: Option<Tick>,
    runs: Vec<Run>,
    /// Always empty: it keeps the memory of a list whose items live for one step.
    spare_poses: Vec<PoseColumns<'static>>,
}

impl Memory {
    /// Ticks wrap around, in hours, while detection may be paused. Bevy ages only its own.
    pub(super) fn age(&mut self, now: Tick) {
        self.last_scan.take_if(|last| now.get().wrapping_sub(last.get()) > Tick::MAX.get() / 2);
    }

    /// The pose of a collider's ancestor, as the colliders were last read.
    pub(crate) fn pose_of(&self, ancestor: Entity) -> Option<Pose> {
        Some(self.hierarchy.get(ancestor)?.frame.pose)
    }

    /// The frame of any entity.
    pub(crate) fn resolve(&mut self, entity: Entity, ancestors: &Ancestors) -> Frame {
        let known = self.hierarchy.get(entity).copied();
        known.unwrap_or_else(|| self.hierarchy.0[0].resolve(entity, ancestors)).frame
    }

    /// An entity that has been resolved and its ancestors, nearest first, unless they form a loop.
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let first = self.hierarchy.get(entity).filter(|node| !node.is_looped);
        std::iter::successors(first, |node| self.hierarchy.get(node.parent?))
            .map(|node| node.entity)
    }

    /// Whether an entity may have a collider among its descendants, and they form no loop.
    #[inline]
    pub(crate) fn has_colliders_below(&self, entity: Entity) -> bool {
        self.hierarchy.get(entity).is_some_and(|node| !node.is_looped)
    }

    /// The path of a collider's ancestor since the last step, if it has moved.
    pub(crate) fn motion(&self, step: &Step, ancestor: Entity) -> Option<Motion> {
        step.ancestry.motion(&self.hierarchy, ancestor, step.pipeline.store.pace())
    }

    /// Works out the paths of the colliders on `layers`, and returns whether any has moved.
    pub(crate) fn trace(&self, step: &mut Step, layers: u32) -> bool {
        let Step { pipeline, registry, ancestry, .. } = step;
        !pipeline.is_stepping()
            && pipeline.store.trace(layers, |slot, chain| {
                ancestry.chain(&self.hierarchy, registry.parent(slot), chain);
            })
    }
}

#[derive(SystemParam)]
struct Inputs<'w, 's> {
    _main_thread: NonSendMarker,
    memory: ResMut<'w, Memory>,
    config: Res<'w, CollisionConfig>,
    time: Option<Res<'w, Time>>,
    colliders: Colliders<'w, 's>,
    movers: Query<'w, 's, (), Or<(With<Mover>, With<Projectile>)>>,
    one_ways:
        Query<'w, 's, (Entity, &'static OneWay, &'static Transform, Option<&'static ChildOf>)>,
    pairs: ResMut<'w, Pairs>,
    state: StateSync<'w>,
    warnings: Warnings<'w, 's>,
    entities: &'w Entities,
    ticks: SystemChangeTick,
}

pub(crate) fn update_system() -> ScheduleConfigs<ScheduleSystem> {
    (
        ParamBuilder,
        ParamBuilder,
        even_if_disabled(),
        even_if_disabled(),
        even_if_disabled(),
        ParamBuilder,
    )
        .build_system(update_colliders)
        .into_configs()
}

fn update_colliders(
    mut step: ResMut<Step>,
    mut inputs: Inputs,
    ancestors: Ancestors,
    teleported: Jumps,
    children: AllChildren,
    launched: Query<(Entity, &SweptFrom)>,
) {
    let start = Instant::now();
    read_colliders(&mut step, &mut inputs, &ancestors, (&teleported, &children));

    let Step { pipeline, registry, ancestry, stats, jumped, seconds, last_seconds } = &mut *step;
    jumped.clear();
    jumped.extend(&teleported);
    for (entity, &SweptFrom(from)) in &launched {
        jumped.push(entity);
        if let Some(slot) = registry.slot_of(&pipeline.store, entity) {
            pipeline.store.set_start(slot, from);
        }
    }
    pipeline.begin(|slot, chain| {
        ancestry.chain(&inputs.memory.hierarchy, registry.parent(slot), chain)
    });
    ancestry.record(&inputs.memory.hierarchy);
    registry.last_parents.clear();
    *last_seconds = *seconds;
    stats.update_time = start.elapsed();
}

/// Lets [`SpatialQuery`](crate::SpatialQuery) see the colliders as they are now, and not as the last
/// step left them. It causes no event, and changes none. It also takes up a
/// [`CollisionState`](crate::CollisionState) that has been put back.
///
/// Add it as a system, queue it as a command, or call it. It costs what a step's first phase does.
/// Between two phases of a step it does nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # fn move_doors() {}
/// # fn look_around() {}
/// # let mut app = App::new();
/// app.add_plugins(CollisionPlugin);
/// app.add_systems(Update, (move_doors, refresh_spatial_query, look_around).chain());
/// # app.update();
/// ```
pub fn refresh_spatial_query(world: &mut World) {
    // A game that tears a level down may despawn the system's entity with the rest.
    let known = world.get_resource::<Refresher>().map(|refresher| refresher.0);
    let system =
        known.filter(|system| world.get_entity(system.entity()).is_ok()).unwrap_or_else(|| {
            let system = world.register_system(refresh_system());
            world.insert_resource(Refresher(system));
            system
        });
    if let Err(error) = world.run_system(system) {
        log::warn!("Queries cannot be refreshed. Has the `CollisionPlugin` been added? {error}");
    }
}

pub(crate) fn refresh_system() -> impl System<In = (), Out = ()> {
    let refresh = |mut step: ResMut<Step>,
                   mut inputs: Inputs,
                   ancestors: Ancestors,
                   teleported: Jumps,
                   children: AllChildren| {
        if !step.pipeline.is_stepping() {
            read_colliders(&mut step, &mut inputs, &ancestors, (&teleported, &children));
        }
    };
    let parameters =
        (ParamBuilder, ParamBuilder, even_if_disabled(), even_if_disabled(), even_if_disabled());
    IntoSystem::into_system(parameters.build_system(refresh))
}

#[derive(Resource)]
struct Refresher(SystemId);

fn read_colliders(
    step: &mut Step,
    inputs: &mut Inputs,
    ancestors: &Ancestors,
    jumps: (&Jumps, &AllChildren),
) {
    if inputs.state.is_kept() || !inputs.movers.is_empty() {
        step.pipeline.store.keep_paths();
    }
    place_colliders(step, inputs, ancestors);
    let Inputs { memory, pairs, state, warnings, time, entities, .. } = inputs;
    step.seconds = time.as_ref().map_or(0.0, |time| time.delta_secs());
    if step.pipeline.reorder(&mut pairs.0) {
        warnings.check_keys(step);
    }
    state.restore_if_replaced(step, pairs);
    step.pipeline.store.set_durations(step.seconds, step.last_seconds);
    for lineage in &mut memory.hierarchy.0 {
        step.ancestry.suspects.append(&mut lineage.rehung);
    }
    mark_jumps(step, &memory.hierarchy, jumps, entities.len() as usize);

    for &(slot, fault) in step.pipeline.store.new_faults() {
        let parent = ancestors.get(step.registry.get(slot).entity).ok().and_then(|parts| parts.1);
        let parent = parent.and_then(|parent| memory.hierarchy.get(parent.parent()));
        let is_looped = parent.is_some_and(|parent| parent.is_looped);
        warnings.sits_out(step, slot, if is_looped { ShapeError::AncestorLoop } else { fault });
    }
}

fn place_colliders(step: &mut Step, inputs: &mut Inputs, ancestors: &Ancestors) {
    let Step { pipeline, registry, .. } = step;
    let Inputs { memory, config, colliders, one_ways, entities, ticks, .. } = inputs;
    let Memory { tables, hierarchy, last_scan, runs, spare_poses } = &mut **memory;
    hierarchy.begin_step();
    let (store, changes) = (&mut pipeline.store, Changes::new(*last_scan, ticks.this_run()));
    *last_scan = Some(ticks.this_run());
    let mut scan = Scan { store, registry, tables, hierarchy, ancestors, changes, runs };

    if let Ok(columns) = colliders.contiguous_iter() {
        let mut poses: Vec<PoseColumns> = std::mem::take(spare_poses);
        scan.tables(columns, entities, &mut poses);
        pipeline.place(config, &ComputeThreads, |slot| {
            let Place { table, row } = tables.place_of(slot);
            let PoseColumns { transforms, parents, .. } = poses[table as usize];
            let node =
                |parent: &ChildOf| hierarchy.0[Hierarchy::share_of(row)].get(parent.parent());
            pose_of(&transforms[row as usize], parents.get(row as usize).and_then(node))
        });
        // Collecting in place keeps the memory, and lets the borrow end.
        *spare_poses = poses.into_iter().map_while(|_| None).collect();
    } else {
        scan.one_by_one(colliders);
        pipeline.place(config, &ComputeThreads, |slot| {
            let row = colliders.get(registry.get(slot).entity);
            row.map_or(Pose::IDENTITY, |(_, _, transform, _, parent, _)| {
                pose_of(&transform, parent.and_then(|parent| hierarchy.get(parent.parent())))
            })
        });
    }

    let slot_of = |entity| registry.slot_of(&pipeline.store, entity);
    let sides = one_ways.iter().filter_map(|(entity, side, transform, parent)| {
        Some((
            slot_of(entity)?,
            pose_of(transform, parent.and_then(|parent| hierarchy.get(parent.parent()))),
            *side.0,
        ))
    });
    let sides: Vec<_> = sides.collect();
    pipeline.store.set_one_ways(sides.into_iter());
}

#[inline(always)]
fn pose_of(transform: &Transform, parent: Option<&Node>) -> Pose {
    match parent {
        Some(parent) => parent.frame.child(transform).pose,
        None => transform.into(),
    }
}
