//! The systems of a step, which translate between the ECS and `graze2d`'s pipeline.
//!
//! Each takes a `NonSendMarker` to run on the main thread. That thread only waits while systems
//! run elsewhere, so this gives the step one more core than Bevy's compute pool has.

mod ancestry;
mod changes;
mod hierarchy;
mod jumps;
mod observers;
mod registry;
mod report;
mod scan;
mod siblings;
mod state;
mod tables;
mod threads;
mod update;
mod warnings;

use ancestry::Ancestry;
use bevy_app::App;
use bevy_ecs::{change_detection::CheckChangeTicks, prelude::*, system::NonSendMarker};
use bevy_platform::time::Instant;
use graze2d::{
    Impact,
    internal::{Pair, Pipeline, Slot},
};
pub(crate) use hierarchy::{Ancestors, even_if_disabled};
pub(crate) use jumps::AllChildren;
pub(crate) use observers::trigger;
use registry::Registry;
pub(crate) use report::{Pairs, Sides, report_collisions};
pub(crate) use siblings::Siblings;
pub use state::CollisionState;
pub(crate) use threads::ComputeThreads;
pub use update::refresh_spatial_query;
pub(crate) use update::{Memory, refresh_system, update_system};
pub(crate) use warnings::Warnings;

use crate::{CollisionStats, Hit};

/// All that passes from one phase to the next.
#[derive(Resource, Default)]
pub(crate) struct Step {
    pub(crate) pipeline: Pipeline,
    pub(crate) registry: Registry,
    pub(crate) ancestry: Ancestry,
    /// How long the step takes that the colliders were last read for, and how long the last took.
    pub(crate) seconds: f32,
    last_seconds: f32,
    /// Those of the step that is under way.
    stats: CollisionStats,
    /// The entities whose `Teleported` or `SweptFrom` this step has heeded, and removes when it ends.
    jumped: Vec<Entity>,
}

impl Step {
    pub(crate) fn hit(&self, (slot, impact): (Slot, Impact)) -> Hit {
        let (side, Impact { distance, point, normal, started_inside, part, .. }) =
            (self.registry.get(slot), impact);
        Hit {
            entity: side.entity,
            owner: side.owner,
            distance,
            point,
            normal,
            started_inside,
            part,
        }
    }

    #[inline]
    pub(crate) fn slot_of(&self, entity: Entity) -> Option<Slot> {
        self.registry.slot_of(&self.pipeline.store, entity)
    }

    /// The slot of a collider that takes part.
    #[inline]
    pub(crate) fn active_slot(&self, entity: Entity) -> Option<Slot> {
        self.slot_of(entity).filter(|&slot| self.pipeline.store.is_active(slot))
    }

    pub(crate) fn pair_of(&self, a: Entity, b: Entity) -> Option<Pair> {
        Some(self.pipeline.store.pair(self.slot_of(a)?, self.slot_of(b)?))
    }
}

pub(crate) fn register(app: &mut App) {
    app.init_resource::<Memory>()
        .add_message::<Siblings>()
        .init_resource::<Step>()
        .init_resource::<Pairs>()
        .init_resource::<Refusals>()
        .init_resource::<observers::ObserverQueues>()
        .init_resource::<state::StateTick>()
        .init_resource::<warnings::Said>()
        .add_observer(|check: On<CheckChangeTicks>, mut memory: ResMut<Memory>| {
            memory.age(check.present_tick());
        });
}

/// For each of this step's overlaps, whether a filter has refused it. Empty if none has run.
///
/// It is apart from [`Step`] so that a filter can use the system parameters that read that.
#[derive(Resource, Default)]
pub(crate) struct Refusals(pub(crate) Vec<bool>);

pub(crate) fn find_candidates(
    _: NonSendMarker,
    mut step: ResMut<Step>,
    pairs: Res<Pairs>,
    mut warnings: warnings::Warnings,
) {
    let start = Instant::now();
    step.pipeline.find_candidates(&pairs.0, &ComputeThreads);
    warnings.check_pile(&step);
    step.stats.broad_time = start.elapsed();
}

pub(crate) fn find_contacts(
    _: NonSendMarker,
    mut step: ResMut<Step>,
    pairs: Res<Pairs>,
    mut refusals: ResMut<Refusals>,
) {
    let start = Instant::now();
    refusals.0.clear();
    step.pipeline.find_overlaps(&pairs.0, &ComputeThreads);
    step.stats.narrow_time = start.elapsed();
}
