//! The plugin and its system sets.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::{
    prelude::*,
    schedule::{InternedScheduleLabel, ScheduleLabel},
};
use graze2d::{Collider, CollisionConfig, CollisionLayers};

use crate::{
    ColliderDisabled, Collision, CollisionEnded, CollisionKey, CollisionOwner, CollisionSpace,
    CollisionStarted, CollisionState, CollisionStats, Crowd, Hit, Mover, OneWay, Projectile,
    Pushable, ShapeOverlap, Swept, SweptFrom, Teleported, Types2d, projectiles::Impact,
};

/// Finds collisions once a frame, in `PostUpdate`, after animation and before transform propagation.
///
/// It needs no other plugin. It reads each collider's `Transform` and those of its ancestors, so a
/// collider that is spawned, moved or re-parented before the step is in its place in that step. It
/// writes no `Transform` but those of [`Mover`]s, [`Crowd`]s and
/// [`Projectile`]s.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// let mut app = App::new();
/// app.add_plugins(CollisionPlugin);
/// app.world_mut().spawn_batch([Collider::circle(1.0), Collider::rectangle(3.0, 1.0)]);
///
/// app.update();
/// assert_eq!(app.world().resource::<Messages<CollisionStarted>>().len(), 1);
/// ```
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

impl Plugin for ScheduledCollisionPlugin {
    fn name(&self) -> &str {
        CollisionPlugin.name()
    }

    fn build(&self, app: &mut App) {
        app.register_type::<(Collider, ColliderDisabled, CollisionLayers, CollisionOwner, CollisionSpace)>()
            .register_type::<(CollisionKey, Swept, SweptFrom, Teleported, OneWay)>()
            .register_type::<(Mover, Crowd, Pushable, Projectile, Impact)>()
            .register_type::<(CollisionConfig, CollisionState, CollisionStats)>()
            .register_type::<(Collision, CollisionStarted, CollisionEnded, Hit, ShapeOverlap)>();
        bevy_graze::add_step::<Types2d>(app, self.schedule);
    }
}

/// The whole step. Move things before it, and read collisions after it.
///
/// Give it a run condition to pause detection. The first step afterwards catches up.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # let mut app = App::new();
/// app.add_plugins((MinimalPlugins, CollisionPlugin));
/// app.configure_sets(PostUpdate, CollisionSystems.run_if(|time: Res<Time<Virtual>>| !time.is_paused()));
///
/// app.world_mut().resource_mut::<Time<Virtual>>().pause();
/// app.update();
/// assert_eq!(app.world().resource::<CollisionStats>().step, 0);
/// ```
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CollisionSystems;

/// The phases of a step, in order. Your own systems can run between them, as the example of
/// [`CandidatePairs`](crate::CandidatePairs) does.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CollisionPhase {
    /// Reads colliders, poses and the configuration. Later edits wait for the next step.
    Update,
    /// Finds the [`CandidatePairs`](crate::CandidatePairs) by their bounds, spaces, layers and owners.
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
