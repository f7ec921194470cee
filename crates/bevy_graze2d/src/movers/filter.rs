//! A game's own rules for what blocks a mover.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::Plan;
use crate::step::Step;

/// Where systems that use a [`MoverFilter`] go: within [`MoveSystems`](crate::MoveSystems), just before
/// anything is moved, in the plugin's schedule.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoverFilterSystems;

/// A [`Mover`](crate::Mover), and a collider that its layers say would block it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocking {
    /// The entity that has the `Mover`.
    pub entity: Entity,
    /// The collider.
    pub other: Entity,
    /// The [owner](crate::CollisionOwner) of the mover's colliders.
    pub owner: Entity,
    /// That of the other collider.
    pub other_owner: Entity,
}

impl Blocking {
    /// A mover and a collider that are their own owners, for tests.
    pub fn new(entity: Entity, other: Entity) -> Self {
        Self { entity, other, owner: entity, other_owner: other }
    }

    /// Sets the owners.
    #[must_use]
    pub fn with_owners(self, owner: Entity, other_owner: Entity) -> Self {
        Self { owner, other_owner, ..self }
    }
}

/// Lets [`Mover`](crate::Mover)s through colliders by a rule of your own, from a system in
/// [`MoverFilterSystems`].
///
/// What the rule refuses does not block, push or carry that mover. Where `Mover::blocked_by` can say the
/// same, it is quicker. Events do not heed it: that is what a [`PairFilter`](crate::PairFilter) is for.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// #[derive(Component, PartialEq)]
/// struct Team(u8);
///
/// fn open_own_gates(mut filter: MoverFilter, teams: Query<&Team>) {
///     filter.retain(|pair| !teams.get_many([pair.entity, pair.other]).is_ok_and(|[a, b]| a == b));
/// }
///
/// # let mut app = App::new();
/// app.add_plugins(CollisionPlugin);
/// app.add_systems(PostUpdate, open_own_gates.in_set(MoverFilterSystems));
/// # app.update();
/// ```
#[derive(SystemParam)]
pub struct MoverFilter<'w, 's> {
    step: Res<'w, Step>,
    plan: ResMut<'w, Plan>,
    movers: Query<'w, 's, (), With<super::Mover>>,
    has_warned: Local<'s, bool>,
}

impl MoverFilter<'_, '_> {
    /// Lets each mover through the colliders for which `blocks` is false, for this step.
    ///
    /// It is asked once about each collider that a mover could reach in this step, and so also about some
    /// that it does not. Those that another filter has refused are left out. Outside [`MoverFilterSystems`]
    /// it only warns.
    pub fn retain(&mut self, mut blocks: impl FnMut(&Blocking) -> bool) {
        if self.plan.is_open() {
            let Plan { movers, entries, .. } = &mut *self.plan;
            movers.retain_blockers(&self.step.pipeline, |body, slot| {
                let (mover, other) = (entries[body], self.step.registry.get(slot));
                blocks(
                    &Blocking::new(mover.entity, other.entity)
                        .with_owners(mover.owner, other.owner),
                )
            });
        } else if !self.movers.is_empty() && !std::mem::replace(&mut *self.has_warned, true) {
            log::warn!(
                "A `MoverFilter` has no effect where it runs. Put its system in `MoverFilterSystems`, \
                 in the same schedule as the `CollisionPlugin`."
            );
        }
    }
}
