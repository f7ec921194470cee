//! The plugin and its system sets.

use bevy_app::{AnimationSystems, App, Plugin, PostStartup, PostUpdate};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
};
use bevy_transform::TransformSystems;
use graze2d::{Collider, CollisionConfig, CollisionLayers};

use crate::{
    ColliderDisabled, Collision, CollisionEnded, CollisionKey, CollisionOwner, CollisionStarted,
    CollisionState, CollisionStats, Hit, LayerNames, MoveSystems, OneWay, Swept, Teleported,
    diagnostics, movers, step,
};

/// Finds collisions once a frame, in `PostUpdate`, after animation and before transform propagation.
///
/// It needs no other plugin. It reads each collider's `Transform` and those of its ancestors, so a
/// collider that is spawned, moved or re-parented before the step is in its place in that step. It
/// writes no `Transform` but those of [`Mover`](crate::Mover)s and [`Crowd`](crate::Crowd)s.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionPlugin;

impl CollisionPlugin {
    /// The same plugin, stepping whenever `schedule` runs.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_graze2d::prelude::*;
    /// # let mut app = App::new();
    /// app.add_plugins(CollisionPlugin::in_schedule(FixedPostUpdate));
    /// assert!(app.is_plugin_added::<CollisionPlugin>());
    /// ```
    pub fn in_schedule(schedule: impl ScheduleLabel) -> ScheduledCollisionPlugin {
        ScheduledCollisionPlugin { schedule: schedule.intern() }
    }
}

impl Plugin for CollisionPlugin {
    fn build(&self, app: &mut App) {
        Self::in_schedule(PostUpdate).build(app);
    }
}

/// The [`CollisionPlugin`] in a schedule of your choice, from [`CollisionPlugin::in_schedule`].
#[derive(Clone, Copy, Debug)]
pub struct ScheduledCollisionPlugin {
    schedule: InternedScheduleLabel,
}

/// The schedule in which the step runs.
#[derive(Resource)]
pub struct StepSchedule(pub InternedScheduleLabel);

impl Plugin for ScheduledCollisionPlugin {
    fn name(&self) -> &str {
        CollisionPlugin.name()
    }

    fn build(&self, app: &mut App) {
        use CollisionPhase::{Broad, Narrow, Report, Update};

        app.register_type::<Collider>()
            .register_type::<ColliderDisabled>()
            .register_type::<CollisionLayers>()
            .register_type::<CollisionOwner>()
            .register_type::<CollisionConfig>()
            .register_type::<CollisionStats>()
            .register_type::<Collision>()
            .register_type::<CollisionStarted>()
            .register_type::<CollisionEnded>()
            .init_resource::<CollisionConfig>()
            .register_type::<LayerNames>()
            .insert_resource(StepSchedule(self.schedule))
            .init_resource::<LayerNames>()
            .init_resource::<CollisionStats>()
            .register_type::<Swept>()
            .register_type::<Hit>()
            .register_type::<CollisionKey>()
            .register_type::<CollisionState>()
            .add_systems(
                PostStartup,
                step::refresh_spatial_query
                    .in_set(CollisionSystems)
                    .before(Update)
                    .before(TransformSystems::Propagate),
            )
            .register_type::<Teleported>()
            .register_type::<OneWay>()
            .add_message::<CollisionStarted>()
            .add_message::<CollisionEnded>();
        step::register(app);
        diagnostics::register(app);
        movers::register(app, self.schedule);

        let whole_step =
            CollisionSystems.after(AnimationSystems).before(TransformSystems::Propagate);
        let phases = (MoveSystems, Update, Broad, Narrow, PairFilterSystems, Report).chain();
        app.configure_sets(self.schedule, (whole_step, phases.in_set(CollisionSystems)));
        app.add_systems(
            self.schedule,
            (
                step::update_system().in_set(Update),
                step::find_candidates.in_set(Broad),
                step::find_contacts.in_set(Narrow),
                step::report_collisions.in_set(Report),
            ),
        );
    }
}

/// The whole step. Move things before it, and read collisions after it.
///
/// Give it a run condition to pause detection. The first step afterwards catches up.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CollisionSystems;

/// The phases of a step, in order. Your own systems can run between them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CollisionPhase {
    /// Reads colliders, poses and the configuration. Later edits wait for the next step.
    Update,
    /// Finds the [`CandidatePairs`](crate::CandidatePairs) by their bounds, layers and owners.
    Broad,
    /// Tests the candidates' shapes, and computes their contacts.
    Narrow,
    /// Updates [`Collisions`](crate::Collisions), writes messages and triggers observers.
    Report,
}

/// Where systems that use a [`PairFilter`](crate::PairFilter) go: between
/// [`CollisionPhase::Narrow`] and [`CollisionPhase::Report`], in the plugin's schedule.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PairFilterSystems;
