//! Describes each mover as a body for `graze`.

use bevy_ecs::{
    prelude::*,
    schedule::ScheduleConfigs,
    system::{NonSendMarker, ParamBuilder, ScheduleSystem, SystemParam},
};
use bevy_transform::components::Transform;
use graze::{Affine, Body, Movers, Vector};

use super::{MoverComponent, MoverFields, crowds::Pushes};
use crate::{
    Frame, PluginTypes,
    step::{AllChildren, Ancestors, Memory, Step, VelocityWarnings, even_if_disabled},
};

/// The movers of this step.
#[derive(Resource, Default)]
pub(crate) struct Plan<P: PluginTypes> {
    pub(super) movers: Movers<P::Dim>,
    /// By body.
    pub(super) entries: Vec<Entry<P>>,
    /// By entity index, a body. It counts only if its entry is that entity's.
    bodies: Vec<u32>,
    /// Until they are moved: whether anything that blocks one of them has moved.
    has_moved: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry<P: PluginTypes> {
    pub(super) entity: Entity,
    pub(super) owner: Entity,
    pub(super) position: P::Vector,
    pub(super) parent: Option<P::Pose>,
}

impl<P: PluginTypes> Plan<P> {
    #[inline]
    pub(super) fn entry(&self, entity: Entity) -> Option<(usize, &Entry<P>)> {
        let body = *self.bodies.get(entity.index_u32() as usize)? as usize;
        Some((body, self.entries.get(body).filter(|entry| entry.entity == entity)?))
    }

    /// Whether the movers have been gathered, and not yet moved.
    pub(super) fn is_open(&self) -> bool {
        self.has_moved.is_some()
    }

    pub(super) fn begin_moves(&mut self) -> Option<bool> {
        self.has_moved.take()
    }

    fn add(&mut self, entry: Entry<P>, body: Body<P::Dim>) {
        let index = entry.entity.index_u32() as usize;
        self.bodies.resize(self.bodies.len().max(index + 1), 0);
        self.bodies[index] = self.entries.len() as u32;
        self.entries.push(entry);
        self.movers.add(body);
    }
}

type Parts<P> = (
    Entity,
    &'static mut <P as PluginTypes>::Mover,
    &'static Transform,
    Option<&'static ChildOf>,
    Has<<P as PluginTypes>::Collider>,
    Has<<P as PluginTypes>::Pushable>,
);

#[derive(SystemParam)]
struct Inputs<'w, 's, P: PluginTypes> {
    _main_thread: NonSendMarker,
    step: ResMut<'w, Step<P>>,
    memory: ResMut<'w, Memory<P>>,
    pushes: Res<'w, Pushes<P>>,
    is_mover: Query<'w, 's, (), With<<P as PluginTypes>::Mover>>,
    warnings: VelocityWarnings<'w, 's, P>,
}

pub(super) fn gather_system<P: PluginTypes>() -> ScheduleConfigs<ScheduleSystem> {
    let parameters =
        (ParamBuilder, ParamBuilder, ParamBuilder, even_if_disabled(), even_if_disabled());
    parameters.build_system(gather::<P>).into_configs()
}

fn gather<P: PluginTypes>(
    mut plan: ResMut<Plan<P>>,
    inputs: Inputs<P>,
    mut movers: Query<Parts<P>>,
    ancestors: Ancestors<P>,
    children: AllChildren,
) {
    let Inputs { mut step, mut memory, pushes, is_mover, mut warnings, .. } = inputs;
    let plan = &mut *plan;
    warnings.begin_step();
    plan.movers.clear();
    plan.entries.clear();
    let (mut blocking, mut nested, mut below) = (0, Vec::new(), Vec::new());

    for (entity, mut mover, transform, parent, has_collider, is_pushable) in &mut movers {
        let (blocked_by, past) = (mover.blocked_by(), mover.past(&step));
        let MoverFields { velocity, momentum, drops, options, .. } = mover.fields();
        if !velocity.is_finite() {
            warnings.fix("Mover", entity, velocity);
        }
        momentum.resume(velocity, options);
        let own = step.active_slot(entity);
        let mut body = Body {
            colliders: own.into_iter().collect(),
            blocked_by,
            options: *options,
            motion: pushes.motion(&step, own, *velocity * step.seconds),
            is_pushable,
            past,
            ..Body::default()
        };
        body.options.drops |= std::mem::take(drops);
        blocking |= body.blocked_by;

        // Every collider below it goes where it goes, as far down as another mover.
        below.extend(memory.has_colliders_below(entity).then_some(entity));
        while let Some(above) = below.pop() {
            for &child in children
                .get(above)
                .into_iter()
                .flatten()
                .filter(|&&child| !is_mover.contains(child))
            {
                body.colliders.extend(step.active_slot(child));
                below.extend(memory.has_colliders_below(child).then_some(child));
            }
        }
        let store = &step.pipeline.store;
        body.colliders[usize::from(own.is_some())..].sort_unstable_by_key(|&slot| store.id(slot));
        body.shapes = if has_collider { usize::from(own.is_some()) } else { body.colliders.len() };

        let frame = parent.map(|parent| memory.resolve(parent.parent(), &ancestors));
        let above = parent.and_then(|parent| {
            memory.lineage(parent.parent()).find(|&above| is_mover.contains(above))
        });
        nested.extend(above.map(|above| (plan.entries.len(), above)));
        body.position = frame
            .map_or(P::Vector::from_fn(|axis| transform.translation[axis]), |frame| {
                frame.child(transform).pose().translation()
            });
        body.parent = parent.and_then(|parent| memory.motion(&step, parent.parent())).map(Box::new);
        let last_pose = match own {
            Some(own) => store.start(own).map(|start| start.pose),
            None if body.colliders.iter().any(|&slot| store.start(slot).is_some()) => {
                step.ancestry.last_pose(entity)
            }
            None => None,
        };
        body.past.position = last_pose.map(|pose| pose.translation());
        momentum.drift(&mut body, store, step.seconds);
        let owner = body.colliders.first().map(|&slot| step.registry.get(slot));
        let owner =
            owner.filter(|first| first.owner != first.entity).map_or(entity, |first| first.owner);
        plan.add(
            Entry {
                entity,
                owner,
                position: body.position,
                parent: frame.map(|frame| frame.pose()),
            },
            body,
        );
    }

    for (body, above) in nested {
        if let Some((ancestor, _)) = plan.entry(above) {
            plan.movers.set_ancestor(body, ancestor);
        }
    }
    plan.has_moved = Some(blocking != 0 && memory.trace(&mut step, blocking));
}
