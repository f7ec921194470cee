//! The update phase: brings the pipeline's colliders into line with the world.

use std::marker::PhantomData;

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
use graze::{Dimension, Motion, Pipeline, Slot, StepConfig};

use super::{
    ComputeThreads, Pairs, Step,
    changes::{Changes, Run, aged},
    hierarchy::{Ancestors, Hierarchy, Node, even_if_disabled, share_of},
    jumps::{AllChildren, Jumps, mark_jumps},
    scan::{Colliders, PoseColumns, Scan},
    state::StateSync,
    tables::{Place, Tables},
    warnings::Warnings,
};
use crate::{Frame, PluginTypes};

/// What the phase remembers of the world.
#[derive(Resource, Default)]
pub(crate) struct Memory<P: PluginTypes> {
    tables: Tables,
    hierarchy: Hierarchy<P>,
    /// A step and a refresh are different systems, so neither's own last run will do. It is forgotten
    /// once it is too old to compare.
    last_scan: Option<Tick>,
    runs: Vec<Run>,
    /// Always empty: it keeps the memory of a list whose items live for one step.
    spare_poses: Vec<PoseColumns<'static>>,
}

impl<P: PluginTypes> Memory<P> {
    pub(super) fn age(&mut self, now: Tick) {
        self.last_scan = aged(self.last_scan, now);
    }

    /// The pose of a collider's ancestor, as the colliders were last read.
    pub(crate) fn pose_of(&self, ancestor: Entity) -> Option<P::Pose> {
        Some(self.hierarchy.get(ancestor)?.frame.pose())
    }

    /// The frame of any entity.
    pub(crate) fn resolve(&mut self, entity: Entity, ancestors: &Ancestors<P>) -> P::Frame {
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
    pub(crate) fn motion(&self, step: &Step<P>, ancestor: Entity) -> Option<Motion<P::Dim>> {
        step.ancestry.motion(&self.hierarchy, ancestor, step.pipeline.store.pace())
    }

    /// Works out the paths of the colliders on `layers`, and returns whether any has moved.
    pub(crate) fn trace(&self, step: &mut Step<P>, layers: u32) -> bool {
        let Step { pipeline, registry, ancestry, .. } = step;
        !pipeline.is_stepping()
            && pipeline.store.trace(layers, |slot, chain| {
                ancestry.chain(&self.hierarchy, registry.parent(slot), chain);
            })
    }
}

#[derive(SystemParam)]
struct Inputs<'w, 's, P: PluginTypes> {
    _main_thread: NonSendMarker,
    memory: ResMut<'w, Memory<P>>,
    config: Res<'w, <P as PluginTypes>::Config>,
    time: Option<Res<'w, Time>>,
    colliders: Colliders<'w, 's, P>,
    movers: Query<
        'w,
        's,
        (),
        Or<(With<<P as PluginTypes>::Mover>, With<<P as PluginTypes>::Projectile>)>,
    >,
    one_ways: Query<
        'w,
        's,
        (Entity, &'static <P as PluginTypes>::OneWay, &'static Transform, Option<&'static ChildOf>),
    >,
    pairs: ResMut<'w, Pairs<P>>,
    state: StateSync<'w, 's, P>,
    warnings: Warnings<'w, 's, P>,
    entities: &'w Entities,
    ticks: SystemChangeTick,
}

pub(crate) fn update_system<P: PluginTypes>() -> ScheduleConfigs<ScheduleSystem> {
    (
        ParamBuilder,
        ParamBuilder,
        even_if_disabled(),
        even_if_disabled(),
        even_if_disabled(),
        ParamBuilder,
    )
        .build_system(update_colliders::<P>)
        .into_configs()
}

fn update_colliders<P: PluginTypes>(
    mut step: ResMut<Step<P>>,
    mut inputs: Inputs<P>,
    ancestors: Ancestors<P>,
    teleported: Jumps<P>,
    children: AllChildren,
    launched: Query<(Entity, &P::SweptFrom)>,
) {
    let start = Instant::now();
    read_colliders(&mut step, &mut inputs, &ancestors, (&teleported, &children), Purpose::Step);

    let Step { pipeline, registry, ancestry, stats, jumped, seconds, last_seconds } = &mut *step;
    jumped.clear();
    jumped.extend(&teleported);
    for (entity, &from) in &launched {
        jumped.push(entity);
        if let Some(slot) = registry.slot_of(&pipeline.store, entity) {
            pipeline.store.set_start(slot, from.into());
        }
    }
    pipeline.begin(|slot, chain| {
        ancestry.chain(&inputs.memory.hierarchy, registry.parent(slot), chain)
    });
    ancestry.record(&inputs.memory.hierarchy);
    registry.last_parents.clear();
    *last_seconds = *seconds;
    stats.times[0] = start.elapsed();
}

/// Reads the colliders as they are now, for queries. It causes no event, and does nothing during a step.
pub fn refresh<P: PluginTypes>(world: &mut World) {
    // A game that tears a level down may despawn the system's entity with the rest.
    let known = world.get_resource::<Refresher<P>>().map(|refresher| refresher.0);
    let system =
        known.filter(|system| world.get_entity(system.entity()).is_ok()).unwrap_or_else(|| {
            let system = world.register_system(reading_system::<P>(Purpose::Queries));
            world.insert_resource(Refresher::<P>(system, PhantomData));
            system
        });
    if let Err(error) = world.run_system(system) {
        log::warn!("Queries cannot be refreshed. Has the `CollisionPlugin` been added? {error}");
    }
}

/// Reads them before movers or projectiles move.
pub(crate) fn refresh_system<P: PluginTypes>() -> impl System<In = (), Out = ()> {
    reading_system::<P>(Purpose::Step)
}

/// What the colliders are read for.
#[derive(Clone, Copy)]
enum Purpose {
    Step,
    Queries,
}

fn reading_system<P: PluginTypes>(purpose: Purpose) -> impl System<In = (), Out = ()> {
    let refresh = move |mut step: ResMut<Step<P>>,
                        mut inputs: Inputs<P>,
                        ancestors: Ancestors<P>,
                        teleported: Jumps<P>,
                        children: AllChildren| {
        if !step.pipeline.is_stepping() {
            read_colliders(&mut step, &mut inputs, &ancestors, (&teleported, &children), purpose);
        }
    };
    let parameters =
        (ParamBuilder, ParamBuilder, even_if_disabled(), even_if_disabled(), even_if_disabled());
    IntoSystem::into_system(parameters.build_system(refresh))
}

#[derive(Resource)]
struct Refresher<P: PluginTypes>(SystemId, PhantomData<P>);

fn read_colliders<P: PluginTypes>(
    step: &mut Step<P>,
    inputs: &mut Inputs<P>,
    ancestors: &Ancestors<P>,
    jumps: (&Jumps<P>, &AllChildren),
    purpose: Purpose,
) {
    if inputs.state.is_kept() || !inputs.movers.is_empty() {
        step.pipeline.store.keep_paths();
    }
    place_colliders(step, inputs, ancestors, purpose);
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
        warnings.skipped(step, slot, if is_looped { P::ANCESTOR_LOOP } else { fault });
    }
}

fn place_colliders<P: PluginTypes>(
    step: &mut Step<P>,
    inputs: &mut Inputs<P>,
    ancestors: &Ancestors<P>,
    purpose: Purpose,
) {
    let Step { pipeline, registry, .. } = step;
    let Inputs { memory, config, colliders, one_ways, entities, ticks, .. } = inputs;
    let Memory { tables, hierarchy, last_scan, runs, spare_poses } = &mut **memory;
    hierarchy.begin_step();
    let (store, changes) = (&mut pipeline.store, Changes::new(*last_scan, ticks.this_run()));
    *last_scan = Some(ticks.this_run());
    let mut scan = Scan::<P> { store, registry, tables, hierarchy, ancestors, changes, runs };

    if let Ok(columns) = colliders.contiguous_iter() {
        let mut poses: Vec<PoseColumns> = std::mem::take(spare_poses);
        scan.tables(columns, entities, &mut poses);
        purpose.place(pipeline, &P::step_config(config), |slot| {
            let Place { table, row } = tables.place_of(slot);
            let PoseColumns { transforms, parents, .. } = poses[table as usize];
            let node = |parent: &ChildOf| hierarchy.0[share_of(row)].get(parent.parent());
            pose_of(&transforms[row as usize], parents.get(row as usize).and_then(node))
        });
        // Collecting in place keeps the memory, and lets the borrow end.
        *spare_poses = poses.into_iter().map_while(|_| None).collect();
    } else {
        scan.one_by_one(colliders);
        purpose.place(pipeline, &P::step_config(config), |slot| {
            let row = colliders.get(registry.get(slot).entity);
            row.map_or(P::Pose::default(), |(_, _, transform, _, parent, _)| {
                pose_of(&transform, parent.and_then(|parent| hierarchy.get(parent.parent())))
            })
        });
    }

    let slot_of = |entity| registry.slot_of(&pipeline.store, entity);
    let sides = one_ways.iter().filter_map(|(entity, side, transform, parent)| {
        Some((
            slot_of(entity)?,
            pose_of(transform, parent.and_then(|parent| hierarchy.get(parent.parent()))),
            (*side).into(),
        ))
    });
    let sides: Vec<_> = sides.collect();
    pipeline.store.set_one_ways(sides.into_iter());
}

impl Purpose {
    fn place<D: Dimension>(
        self,
        pipeline: &mut Pipeline<D>,
        config: &StepConfig,
        pose_of: impl Fn(Slot) -> D::Pose + Sync,
    ) {
        match self {
            Self::Step => pipeline.place(config, &ComputeThreads, pose_of),
            Self::Queries => pipeline.refresh(config, &ComputeThreads, pose_of),
        }
    }
}

#[inline(always)]
fn pose_of<P: PluginTypes>(transform: &Transform, parent: Option<&Node<P>>) -> P::Pose {
    match parent {
        Some(parent) => parent.frame.child(transform).pose(),
        None => transform.into(),
    }
}
