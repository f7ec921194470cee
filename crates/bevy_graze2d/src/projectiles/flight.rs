//! Flies every projectile through one step, and keeps its impacts until that is reported.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::{
    entity::EntityHashSet,
    prelude::*,
    schedule::ScheduleConfigs,
    system::{NonSendMarker, ParamBuilder, ScheduleSystem, SystemParam},
};
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use graze2d::{
    CollisionLayers, Response,
    internal::{Flight, Launch, Slot, Traffic},
};
use smallvec::SmallVec;

use super::{Impact, Projectile};
use crate::{
    movers::{finite_part, shift},
    step::{Ancestors, ComputeThreads, Memory, Pairs, Step, Warnings, even_if_disabled, trigger},
};

/// Flying this many takes about as long as waking a thread.
const FEW_PROJECTILES: usize = 64;

/// The impacts of the last flights, in the order of time and then of the projectiles' ids.
#[derive(Resource, Default)]
pub(crate) struct Flights {
    pub(crate) impacts: Vec<Impact>,
    /// Whether they have yet to be told.
    pub(crate) are_new: bool,
    /// Whether one projectile can meet another, and the courses that they then have.
    can_meet: bool,
    traffic: Traffic,
    /// The layers that any of them accepts.
    accepted: u32,
}

impl Flights {
    /// Tells of each impact of a projectile that is still one.
    pub(crate) fn tell(world: &mut World) {
        let impacts = std::mem::take(&mut world.resource_mut::<Self>().impacts);
        for &impact in &impacts {
            if world.get::<Projectile>(impact.entity).is_some() {
                world.write_message(impact);
                trigger(world, [impact]);
            }
        }
        world.resource_mut::<Self>().impacts = impacts;
    }
}

#[derive(SystemParam)]
struct Inputs<'w, 's> {
    _main_thread: NonSendMarker,
    step: Res<'w, Step>,
    pairs: Res<'w, Pairs>,
    memory: Res<'w, Memory>,
    warnings: Warnings<'w, 's>,
    /// The projectiles whose velocity was not finite in the last step.
    warned: Local<'s, EntityHashSet>,
}

type Projectiles<'w, 's> = Query<
    'w,
    's,
    (Entity, &'static mut Projectile, &'static mut Transform, Option<&'static ChildOf>),
>;

pub(super) fn fly_system() -> ScheduleConfigs<ScheduleSystem> {
    let parameters = (ParamBuilder, ParamBuilder, ParamBuilder, ParamBuilder, even_if_disabled());
    (parameters.build_system(prepare), fly).chain()
}

/// Works out the paths of all that a projectile can meet, and the poses of their parents.
fn prepare(
    (mut step, mut memory): (ResMut<Step>, ResMut<Memory>),
    mut flights: ResMut<Flights>,
    layers: Query<Option<&CollisionLayers>, With<Projectile>>,
    parents: Query<&ChildOf, With<Projectile>>,
    ancestors: Ancestors,
) {
    let (on, accepted) = layers.iter().fold((0, 0), |(on, accepted), layers| {
        let layers = layers.copied().unwrap_or_default();
        (on | layers.memberships, accepted | layers.filters)
    });
    (flights.can_meet, flights.accepted) = (on & accepted != 0, accepted);
    for parent in &parents {
        memory.resolve(parent.parent(), &ancestors);
    }
    memory.trace(&mut step, accepted);
}

fn fly(mut flights: ResMut<Flights>, inputs: Inputs, mut projectiles: Projectiles) {
    let Inputs { step, pairs, memory, warnings, mut warned, .. } = inputs;
    let (sky, flights) = (Sky { step: &step, memory: &memory }, &mut *flights);
    flights.impacts.clear();
    flights.traffic.clear();
    if step.seconds <= 0.0 {
        return;
    }
    if flights.can_meet {
        let launches = projectiles
            .iter()
            .filter_map(|(entity, projectile, _, parent)| sky.launch(entity, projectile, parent));
        let launches: Vec<_> = launches.collect();
        flights.traffic.plan(&step.pipeline, launches.into_iter());
    } else {
        flights.traffic.survey(&step.pipeline, flights.accepted, projectiles.count());
    }

    let (traffic, were_warned) = (&flights.traffic, std::mem::take(&mut *warned));
    let mut near = Vec::new();
    projectiles.iter_mut().for_each(|(entity, mut projectile, transform, parent)| {
        if !projectile.velocity.is_finite() {
            if !were_warned.contains(&entity) {
                warnings.bad_velocity("Projectile", entity, projectile.velocity);
            }
            warned.insert(entity);
            projectile.velocity = finite_part(projectile.velocity);
        }
        let motion = projectile.velocity * step.seconds;
        let is_plain = parent.is_none() && projectile.inside.is_empty() && !projectile.has_stopped;
        if is_plain
            && step
                .active_slot(entity)
                .is_none_or(|slot| traffic.is_clear(&step.pipeline, slot, motion))
        {
            shift(transform, None, motion);
        } else if !projectile.has_stopped || projectile.velocity != Vec2::ZERO {
            near.push((entity, projectile, transform, parent));
        }
    });

    let impacts = Mutex::new(Vec::new());
    ComputeThreads::for_each(
        &mut near,
        FEW_PROJECTILES,
        |(entity, projectile, transform, parent)| {
            let pose = parent.and_then(|parent| memory.pose_of(parent.parent()));
            let Some(launch) = sky.launch(*entity, projectile, *parent) else {
                return shift(transform.reborrow(), pose, projectile.velocity * step.seconds);
            };
            let inside: SmallVec<[Slot; 4]> =
                projectile.inside.iter().filter_map(|&e| step.slot_of(e)).collect();
            let flight = step.pipeline.fly(&Launch { inside: &inside, ..launch }, traffic);
            if !flight.strikes.is_empty() {
                let own = sky.impacts(launch.slot, &flight, pairs.0.step().wrapping_add(1));
                let id = step.pipeline.store.id(launch.slot);
                impacts
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .extend(own.map(|impact| (id, impact)));
            }
            sky.land(projectile, &flight);
            shift(transform.reborrow(), pose, flight.offset);
        },
    );

    // Those of one projectile are together and in order, and the sort keeps that.
    let mut impacts = impacts.into_inner().unwrap_or_else(PoisonError::into_inner);
    impacts.sort_by(|a, b| a.1.fraction.total_cmp(&b.1.fraction).then(a.0.cmp(&b.0)));
    flights.impacts.extend(impacts.into_iter().map(|(_, impact)| impact));
    flights.are_new = !flights.impacts.is_empty();
}

/// Translates between projectiles and `graze2d`'s flights.
#[derive(Clone, Copy)]
struct Sky<'a> {
    step: &'a Step,
    memory: &'a Memory,
}

impl Sky<'_> {
    /// `None` if its collider takes no part.
    #[inline]
    fn launch(
        self,
        entity: Entity,
        projectile: &Projectile,
        parent: Option<&ChildOf>,
    ) -> Option<Launch<'static>> {
        let (step, slot) = (self.step, self.step.active_slot(entity)?);
        let carried = |parent: &ChildOf| {
            let position =
                step.pipeline.store.start(slot).and(step.pipeline.store.pose(slot))?.translation;
            Some(self.memory.motion(step, parent.parent())?.travel_to(position))
        };
        let owner =
            |shooter| step.slot_of(shooter).map_or(shooter, |slot| step.registry.get(slot).owner);
        // The index of one that has been despawned may be another's.
        let is_there = |&owner: &Entity| {
            step.slot_of(owner).is_some() || self.memory.has_colliders_below(owner)
        };
        Some(Launch {
            slot,
            velocity: finite_part(projectile.velocity),
            seconds: step.seconds,
            carried: parent.and_then(carried).unwrap_or_default(),
            bounce: projectile.bounce,
            pierce: projectile.pierce,
            restitution: projectile.restitution,
            ignored: projectile.shooter.map(owner).filter(is_there).map(Entity::index_u32),
            inside: &[],
        })
    }

    fn impacts(self, slot: Slot, flight: &Flight, step: u64) -> impl Iterator<Item = Impact> {
        let (own, store) = (self.step.registry.get(slot), &self.step.pipeline.store);
        let origin = store.pose(slot).unwrap_or_default().translation;
        flight.strikes.iter().map(move |strike| {
            let other = self.step.registry.get(strike.slot);
            Impact {
                part: strike.part,
                position: origin + strike.offset,
                velocity: strike.velocity,
                response: strike.response,
                fraction: strike.time,
                step,
                ..Impact::new(own.entity, other.entity, strike.point, strike.normal)
                    .with_owners(own.owner, other.owner)
            }
        })
    }

    /// A flight that changes nothing of the component does not mark it as changed.
    fn land(self, projectile: &mut Mut<Projectile>, flight: &Flight) {
        let inside = flight.inside.iter().map(|&slot| self.step.registry.get(slot).entity);
        let has_stopped =
            flight.strikes.last().is_some_and(|strike| strike.response == Response::Stop);
        if (projectile.velocity, projectile.has_stopped) != (flight.velocity, has_stopped)
            || !inside.clone().eq(projectile.inside.iter().copied())
        {
            (projectile.velocity, projectile.has_stopped) = (flight.velocity, has_stopped);
            projectile.inside = inside.collect();
        }
    }
}
