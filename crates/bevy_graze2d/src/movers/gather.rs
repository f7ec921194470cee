//! Describes each mover as a body for `graze2d`.

use bevy_ecs::{
    entity::EntityHashSet,
    prelude::*,
    schedule::ScheduleConfigs,
    system::{NonSendMarker, ParamBuilder, ScheduleSystem, SystemParam},
};
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use graze2d::{
    Collider, Pose,
    internal::{Body, Movers},
};

use super::{Mover, Pushable, crowds::Pushes, finite_part};
use crate::step::{AllChildren, Ancestors, Memory, Step, Warnings, even_if_disabled};

/// The movers of this step.
#[derive(Resource, Default)]
pub(crate) struct Plan {
    pub(super) movers: Movers,
    /// By body.
    pub(super) entries: Vec<Entry>,
    /// By entity index, a body. It counts only if its entry is that entity's.
    bodies: Vec<u32>,
    /// Until they are moved: whether anything that blocks one of them has moved.
    has_moved: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) entity: Entity,
    pub(super) owner: Entity,
    pub(super) position: Vec2,
    pub(super) parent: Option<Pose>,
}

impl Plan {
    #[inline]
    pub(super) fn entry(&self, entity: Entity) -> Option<(usize, &Entry)> {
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

    fn add(&mut self, entry: Entry, body: Body) {
        let index = entry.entity.index_u32() as usize;
        self.bodies.resize(self.bodies.len().max(index + 1), 0);
        self.bodies[index] = self.entries.len() as u32;
        self.entries.push(entry);
        self.movers.add(body);
    }
}

type Parts = (
    Entity,
    &'static mut Mover,
    &'static Transform,
    Option<&'static ChildOf>,
    Has<Collider>,
    Has<Pushable>,
);

#[derive(SystemParam)]
struct Inputs<'w, 's> {
    _main_thread: NonSendMarker,
    step: ResMut<'w, Step>,
    memory: ResMut<'w, Memory>,
    pushes: Res<'w, Pushes>,
    is_mover: Query<'w, 's, (), With<Mover>>,
    warnings: Warnings<'w, 's>,
    /// The movers whose velocity was not finite in the last step.
    warned: Local<'s, EntityHashSet>,
}

pub(super) fn gather_system() -> ScheduleConfigs<ScheduleSystem> {
    let parameters =
        (ParamBuilder, ParamBuilder, ParamBuilder, even_if_disabled(), even_if_disabled());
    parameters.build_system(gather).into_configs()
}

fn gather(
    mut plan: ResMut<Plan>,
    inputs: Inputs,
    mut movers: Query<Parts>,
    ancestors: Ancestors,
    children: AllChildren,
) {
    let Inputs { mut step, mut memory, pushes, is_mover, warnings, mut warned, .. } = inputs;
    let (plan, were_warned) = (&mut *plan, std::mem::take(&mut *warned));
    plan.movers.clear();
    plan.entries.clear();
    let (mut blocking, mut nested, mut below) = (0, Vec::new(), Vec::new());

    for (entity, mut mover, transform, parent, has_collider, is_pushable) in &mut movers {
        let Mover { velocity, blocked_by, options, moved, drops } = &mut *mover;
        if !velocity.is_finite() {
            if !were_warned.contains(&entity) {
                warnings.bad_velocity("Mover", entity, *velocity);
            }
            warned.insert(entity);
            *velocity = finite_part(*velocity);
        }
        moved.momentum.resume(velocity, options);
        let own = step.active_slot(entity);
        let mut body = Body {
            colliders: own.into_iter().collect(),
            blocked_by: *blocked_by,
            options: if std::mem::take(drops) { options.with_drop_through(true) } else { *options },
            motion: pushes.motion(&step, own, *velocity * step.seconds),
            is_pushable,
            past: moved.past(&step),
            ..Body::default()
        };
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
        body.position = frame.map_or(transform.translation.truncate(), |frame| {
            frame.child(transform).pose.translation
        });
        body.parent = parent.and_then(|parent| memory.motion(&step, parent.parent())).map(Box::new);
        let last_pose = match own {
            Some(own) => store.start(own).map(|start| start.pose),
            None if body.colliders.iter().any(|&slot| store.start(slot).is_some()) => {
                step.ancestry.last_pose(entity)
            }
            None => None,
        };
        body.past.position = last_pose.map(|pose| pose.translation);
        moved.momentum.drift(&mut body, store, step.seconds);
        let owner = body.colliders.first().map(|&slot| step.registry.get(slot));
        let owner =
            owner.filter(|first| first.owner != first.entity).map_or(entity, |first| first.owner);
        plan.add(
            Entry { entity, owner, position: body.position, parent: frame.map(|frame| frame.pose) },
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
