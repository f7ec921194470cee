//! Puts the systems of a step into a schedule.

use std::marker::PhantomData;

use bevy_app::{AnimationSystems, App, PostStartup};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, InternedSystemSet},
};
use bevy_transform::TransformSystems;

use crate::{LayerNames, PluginTypes, movers, projectiles, step};

/// The system sets of one plugin.
#[derive(Clone, Copy, Debug)]
pub struct Sets {
    /// The whole step.
    pub whole: InternedSystemSet,
    /// Where movers, crowds and projectiles are moved, before the phases.
    pub moves: InternedSystemSet,
    /// Where a game refuses what would block a mover, within that.
    pub mover_filters: InternedSystemSet,
    /// Update, broad phase, narrow phase and report.
    pub phases: [InternedSystemSet; 4],
    /// Where a game refuses pairs, before the report.
    pub pair_filters: InternedSystemSet,
}

/// The schedule in which a plugin's step runs.
#[derive(Resource)]
pub struct StepSchedule<P: PluginTypes>(pub InternedScheduleLabel, PhantomData<P>);

/// Adds all the resources, messages and systems of a plugin, which steps whenever `schedule` runs.
pub fn add_step<P: PluginTypes>(app: &mut App, schedule: InternedScheduleLabel) {
    let Sets { whole, moves, phases: [update, broad, narrow, report], pair_filters, .. } =
        P::sets();
    app.insert_resource(StepSchedule::<P>(schedule, PhantomData))
        .register_type::<LayerNames>()
        .init_resource::<LayerNames>();
    step::register::<P>(app);
    movers::register::<P>(app, schedule);
    projectiles::register::<P>(app, schedule);
    #[cfg(feature = "interpolation")]
    crate::interpolation::register::<P>(app, schedule);

    let whole_step = whole.after(AnimationSystems).before(TransformSystems::Propagate);
    let phases = (moves, update, broad, narrow, pair_filters, report).chain();
    app.configure_sets(schedule, (whole_step, phases.in_set(whole)));
    app.add_systems(
        schedule,
        (
            step::update_system::<P>().in_set(update),
            step::find_candidates::<P>.in_set(broad),
            step::find_contacts::<P>.in_set(narrow),
            step::report_collisions::<P>.in_set(report),
        ),
    );
    // So that queries work before the first step.
    let first_look = step::refresh::<P>.in_set(whole).before(update);
    app.add_systems(PostStartup, first_look.before(TransformSystems::Propagate));
}
