//! The systems of a step, which translate between the ECS and `graze`'s pipeline.
//!
//! Each takes a `NonSendMarker` to run on the main thread. That thread only waits while systems
//! run elsewhere, so this gives the step one more core than Bevy's compute pool has.

mod ancestry;
mod changes;
mod hierarchy;
mod inherited;
mod jumps;
mod observers;
mod registry;
mod report;
mod scan;
mod siblings;
mod state;
mod stats;
mod tables;
mod threads;
mod update;
mod warnings;

use std::marker::PhantomData;

use ancestry::Ancestry;
use bevy_app::App;
use bevy_diagnostic::{Diagnostic, RegisterDiagnostic};
use bevy_ecs::{change_detection::CheckChangeTicks, prelude::*, system::NonSendMarker};
use bevy_platform::time::Instant;
use graze::{Pair, Pipeline, Slot};
pub(crate) use hierarchy::{Ancestors, even_if_disabled};
pub(crate) use inherited::{Inherited, Marks, lineage};
pub(crate) use jumps::AllChildren;
pub(crate) use observers::trigger;
pub use registry::{Identity, Registry};
pub(crate) use report::report_collisions;
pub use report::{Pairs, Sides, StartArchetypes};
pub(crate) use siblings::Siblings;
pub use state::SavedState;
pub use stats::StepStats;
pub(crate) use threads::ComputeThreads;
pub use update::refresh;
pub(crate) use update::{Memory, refresh_system, update_system};
pub(crate) use warnings::VelocityWarnings;
use warnings::Warnings;

use crate::PluginTypes;

/// All that passes from one phase to the next.
#[derive(Resource, Default)]
pub struct Step<P: PluginTypes> {
    /// The colliders, by slot.
    pub pipeline: Pipeline<P::Dim>,
    /// The entity in each slot.
    pub registry: Registry,
    pub(crate) ancestry: Ancestry<P>,
    /// How long the step takes that the colliders were last read for.
    pub seconds: f32,
    last_seconds: f32,
    /// Those of the step that is under way.
    stats: StepStats,
    /// The entities whose `Teleported` or `SweptFrom` this step has heeded, and removes when it ends.
    jumped: Vec<Entity>,
}

impl<P: PluginTypes> Step<P> {
    /// The slot of a collider that is there, or has left since the last step.
    #[inline]
    pub fn slot_of(&self, entity: Entity) -> Option<Slot> {
        self.registry.slot_of(&self.pipeline.store, entity)
    }

    /// The slot of a collider that takes part.
    #[inline]
    pub(crate) fn active_slot(&self, entity: Entity) -> Option<Slot> {
        self.slot_of(entity).filter(|&slot| self.pipeline.store.is_active(slot))
    }

    /// The pair of two colliders, whether or not they collide.
    pub fn pair_of(&self, a: Entity, b: Entity) -> Option<Pair> {
        Some(self.pipeline.store.pair(self.slot_of(a)?, self.slot_of(b)?))
    }
}

pub(crate) fn register<P: PluginTypes>(app: &mut App) {
    app.init_resource::<Memory<P>>()
        .init_resource::<P::Config>()
        .init_resource::<P::Stats>()
        .add_message::<P::Started>()
        .add_message::<P::Ended>()
        .add_message::<Siblings<P>>()
        .init_resource::<Step<P>>()
        .init_resource::<Pairs<P>>()
        .init_resource::<Refusals<P>>()
        .init_resource::<observers::ObserverQueues<P>>()
        .init_resource::<state::StateTick<P>>()
        .init_resource::<warnings::Said<P>>()
        .add_observer(|check: On<CheckChangeTicks>, mut memory: ResMut<Memory<P>>| {
            memory.age(check.present_tick());
        });
    for (path, (unit, _)) in P::DIAGNOSTICS.into_iter().zip(StepStats::default().values()) {
        app.register_diagnostic(Diagnostic::new(path).with_suffix(unit));
    }
}

/// For each of this step's overlaps, whether a filter has refused it. Empty if none has run.
///
/// It is apart from [`Step`] so that a filter can use the system parameters that read that.
#[derive(Resource, Default)]
pub(crate) struct Refusals<P: PluginTypes>(pub(crate) Vec<bool>, PhantomData<P>);

pub(crate) fn find_candidates<P: PluginTypes>(
    _: NonSendMarker,
    mut step: ResMut<Step<P>>,
    pairs: Res<Pairs<P>>,
    mut warnings: Warnings<P>,
) {
    let start = Instant::now();
    step.pipeline.find_candidates(&pairs.0, &ComputeThreads);
    warnings.check_pair_limit(&step);
    step.stats.times[1] = start.elapsed();
}

pub(crate) fn find_contacts<P: PluginTypes>(
    _: NonSendMarker,
    mut step: ResMut<Step<P>>,
    pairs: Res<Pairs<P>>,
    mut refusals: ResMut<Refusals<P>>,
) {
    let start = Instant::now();
    refusals.0.clear();
    step.pipeline.find_overlaps(&pairs.0, &ComputeThreads);
    step.stats.times[2] = start.elapsed();
}
