//! Flies every projectile through one step, and keeps its impacts until that is reported.

use std::sync::{Mutex, PoisonError};

use bevy_app::App;
use bevy_ecs::{
    component::Mutable,
    event::EntityTrigger,
    prelude::*,
    schedule::InternedScheduleLabel,
    system::{NonSendMarker, ParamBuilder, SystemParam},
};
use bevy_transform::components::Transform;
use graze::{Affine, CollisionLayers, Flight, Launch, Shot, Slot, Strike, Traffic, Vector};
use smallvec::SmallVec;

use crate::{
    PluginTypes,
    movers::{MoverSystems, shift},
    step::{
        Ancestors, ComputeThreads, Identity, Memory, Pairs, Step, VelocityWarnings,
        even_if_disabled, refresh_system, trigger,
    },
};

/// Flying this many takes about as long as waking a thread.
const FEW_PROJECTILES: usize = 64;

/// A plugin's projectile.
pub trait ProjectileComponent<P: PluginTypes>: Component<Mutability = Mutable> {
    /// The message and the event of each surface that it meets. It is triggered on the projectile.
    type Impact: Message + Copy + for<'a> EntityEvent<Trigger<'a> = EntityTrigger>;

    /// How it flies.
    fn shot(&self) -> Shot<P::Vector, Entity>;

    /// What it has pierced and is still within.
    fn inside(&self) -> &[Entity];

    /// Whether its last flight ended at a stop.
    fn has_stopped(&self) -> bool;

    /// Its velocity, and those two, to be changed.
    fn fields(&mut self) -> (&mut P::Vector, &mut Vec<Entity>, &mut bool);

    /// The impact of `strike` in `step`, between the projectile and the other of `sides`. The flight began with
    /// its origin at `start`.
    fn impact(
        sides: [Identity; 2],
        strike: &Strike<P::Dim>,
        start: P::Vector,
        step: u64,
    ) -> Self::Impact;

    /// What debug drawing shows of one.
    fn trace(impact: &Self::Impact) -> Trace<P::Vector>;
}

/// What debug drawing shows of an impact. The fields are those of the event.
#[expect(missing_docs, reason = "the event has them")]
pub struct Trace<V> {
    pub entity: Entity,
    pub point: V,
    pub normal: V,
    pub position: V,
    pub velocity: V,
    pub fraction: f32,
    pub step: u64,
}

type Impact<P> = <<P as PluginTypes>::Projectile as ProjectileComponent<P>>::Impact;

/// What the projectiles did in the last step.
#[derive(Resource)]
pub struct Flights<P: PluginTypes> {
    /// In the order of time, and then of the projectiles' ids.
    pub impacts: Vec<Impact<P>>,
    /// Whether they have yet to be told.
    pub(crate) are_new: bool,
    traffic: Traffic<P::Vector>,
    /// The layers of all projectiles together.
    layers: CollisionLayers,
}

pub(crate) fn register<P: PluginTypes>(app: &mut App, schedule: InternedScheduleLabel) {
    let parameters = (ParamBuilder, ParamBuilder, ParamBuilder, ParamBuilder, even_if_disabled());
    // They must see where the game, and then the movers, have just put things.
    let systems = (refresh_system::<P>(), parameters.build_system(prepare::<P>), fly::<P>).chain();
    let systems = systems.run_if(any_with_component::<P::Projectile>).in_set(P::sets().moves);
    let (impacts, traffic, layers) = Default::default();
    app.add_message::<Impact<P>>()
        .insert_resource(Flights::<P> { impacts, are_new: false, traffic, layers })
        .add_systems(schedule, systems.after(MoverSystems::<P>::default()));
}

impl<P: PluginTypes> Flights<P> {
    /// Tells of each impact of a projectile that is still one.
    pub(crate) fn tell(world: &mut World) {
        let impacts = std::mem::take(&mut world.resource_mut::<Self>().impacts);
        for &impact in &impacts {
            if world.get::<P::Projectile>(impact.event_target()).is_some() {
                world.write_message(impact);
                trigger(world, [impact]);
            }
        }
        world.resource_mut::<Self>().impacts = impacts;
    }
}

#[derive(SystemParam)]
struct Inputs<'w, 's, P: PluginTypes> {
    _main_thread: NonSendMarker,
    step: Res<'w, Step<P>>,
    pairs: Res<'w, Pairs<P>>,
    memory: Res<'w, Memory<P>>,
    warnings: VelocityWarnings<'w, 's, P>,
}

type Projectiles<'w, 's, P> = Query<
    'w,
    's,
    (
        Entity,
        &'static mut <P as PluginTypes>::Projectile,
        &'static mut Transform,
        Option<&'static ChildOf>,
    ),
>;

/// Works out the paths of all that a projectile can meet, and the poses of their parents.
fn prepare<P: PluginTypes>(
    (mut step, mut memory): (ResMut<Step<P>>, ResMut<Memory<P>>),
    mut flights: ResMut<Flights<P>>,
    layers: Query<Option<&CollisionLayers>, With<P::Projectile>>,
    parents: Query<&ChildOf, With<P::Projectile>>,
    ancestors: Ancestors<P>,
) {
    let layers = layers.iter().map(|layers| layers.copied().unwrap_or_default());
    flights.layers = layers.fold(CollisionLayers::NONE, CollisionLayers::union);
    for parent in &parents {
        memory.resolve(parent.parent(), &ancestors);
    }
    memory.trace(&mut step, flights.layers.filters);
}

fn fly<P: PluginTypes>(
    mut flights: ResMut<Flights<P>>,
    inputs: Inputs<P>,
    mut projectiles: Projectiles<P>,
) {
    let Inputs { step, pairs, memory, mut warnings, .. } = inputs;
    let (launcher, flights) = (Launcher { step: &step, memory: &memory }, &mut *flights);
    flights.impacts.clear();
    if step.seconds <= 0.0 {
        return;
    }
    flights.traffic.prepare(&step.pipeline, flights.layers, projectiles.count(), || {
        let all = projectiles.iter();
        all.filter_map(|(entity, projectile, _, parent)| {
            launcher.launch(entity, projectile, parent)
        })
        .collect()
    });

    let (traffic, mut near) = (&flights.traffic, Vec::new());
    warnings.begin_step();
    projectiles.iter_mut().for_each(|(entity, mut projectile, transform, parent)| {
        if !projectile.shot().velocity.is_finite() {
            warnings.fix("Projectile", entity, projectile.fields().0);
        }
        let (velocity, has_stopped) = (projectile.shot().velocity, projectile.has_stopped());
        let is_plain = parent.is_none() && projectile.inside().is_empty() && !has_stopped;
        let is_clear = |slot| traffic.is_clear(&step.pipeline, slot, velocity * step.seconds);
        if is_plain && step.active_slot(entity).is_none_or(is_clear) {
            shift::<P::Pose>(transform, None, velocity * step.seconds);
        } else if !has_stopped || velocity != P::Vector::ZERO {
            near.push((entity, projectile, transform, parent));
        }
    });

    let impacts = Mutex::new(Vec::new());
    ComputeThreads::for_each(
        &mut near,
        FEW_PROJECTILES,
        |(entity, projectile, transform, parent)| {
            let pose = parent.and_then(|parent| memory.pose_of(parent.parent()));
            let Some(launch) = launcher.launch(*entity, &**projectile, *parent) else {
                return shift(
                    transform.reborrow(),
                    pose,
                    projectile.shot().velocity * step.seconds,
                );
            };
            let inside: SmallVec<[Slot; 4]> =
                projectile.inside().iter().filter_map(|&e| step.slot_of(e)).collect();
            let flight = step.pipeline.fly(&Launch { inside: &inside, ..launch }, traffic);
            if !flight.strikes.is_empty() {
                let (store, number) = (&step.pipeline.store, pairs.0.step().wrapping_add(1));
                let start = store.pose(launch.slot).unwrap_or_default().translation();
                let own = flight.strikes.iter().map(|strike| {
                    let sides = [launch.slot, strike.slot].map(|slot| step.registry.get(slot));
                    (
                        strike.time,
                        store.id(launch.slot),
                        P::Projectile::impact(sides, strike, start, number),
                    )
                });
                impacts.lock().unwrap_or_else(PoisonError::into_inner).extend(own);
            }
            launcher.land(projectile, &flight);
            shift(transform.reborrow(), pose, flight.offset);
        },
    );

    // Those of one projectile are together and in order, and the sort keeps that.
    let mut impacts = impacts.into_inner().unwrap_or_else(PoisonError::into_inner);
    impacts.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    flights.impacts.extend(impacts.into_iter().map(|(.., impact)| impact));
    flights.are_new = !flights.impacts.is_empty();
}

/// Translates between projectiles and `graze`'s flights.
#[derive(Clone, Copy)]
struct Launcher<'a, P: PluginTypes> {
    step: &'a Step<P>,
    memory: &'a Memory<P>,
}

impl<P: PluginTypes> Launcher<'_, P> {
    /// `None` if its collider takes no part.
    #[inline]
    fn launch(
        self,
        entity: Entity,
        projectile: &P::Projectile,
        parent: Option<&ChildOf>,
    ) -> Option<Launch<'static, P::Vector>> {
        let (step, slot) = (self.step, self.step.active_slot(entity)?);
        let carried = |parent: &ChildOf| {
            let position =
                step.pipeline.store.start(slot).and(step.pipeline.store.pose(slot))?.translation();
            Some(self.memory.motion(step, parent.parent())?.travel_to(position))
        };
        let owner =
            |shooter| step.slot_of(shooter).map_or(shooter, |slot| step.registry.get(slot).owner);
        // The index of one that has been despawned may be another's.
        let is_there = |&owner: &Entity| {
            step.slot_of(owner).is_some() || self.memory.has_colliders_below(owner)
        };
        let shot = projectile.shot();
        let ignored = shot.shooter.map(owner).filter(is_there).map(Entity::index_u32);
        let carried = parent.and_then(carried).unwrap_or_default();
        Some(Launch { carried, ..shot.launch(slot, step.seconds, ignored) })
    }

    /// A flight that changes nothing of the component does not mark it as changed.
    fn land(self, projectile: &mut Mut<P::Projectile>, flight: &Flight<P::Dim>) {
        let inside = flight.inside.iter().map(|&slot| self.step.registry.get(slot).entity);
        if (projectile.shot().velocity, projectile.has_stopped())
            != (flight.velocity, flight.has_stopped())
            || !inside.clone().eq(projectile.inside().iter().copied())
        {
            let fields = projectile.fields();
            (*fields.0, *fields.1, *fields.2) =
                (flight.velocity, inside.collect(), flight.has_stopped());
        }
    }
}
