//! A game's own rules for which pairs collide.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    Collision,
    step::{Pairs, Refusals, Step},
};

/// Refuses pairs by a rule of your own, from a system in
/// [`PairFilterSystems`](crate::PairFilterSystems).
///
/// The rule sees every pair that overlaps, resting ones included, in every step. So a pair ends as
/// soon as the rule refuses it, and starts as soon as it no longer does. Where
/// [layers](crate::CollisionLayers) can say the same they are quicker, since no shapes are tested.
/// Queries do not heed it, and movers have a [`MoverFilter`](crate::MoverFilter).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// #[derive(Component, PartialEq)]
/// struct Team(u8);
///
/// fn no_friendly_fire(mut filter: PairFilter, teams: Query<&Team>) {
///     filter.retain(|pair| match teams.get_many([pair.owner, pair.other_owner]) {
///         Ok([a, b]) => a != b,
///         Err(_) => true,
///     });
/// }
///
/// # let mut app = App::new();
/// app.add_plugins(CollisionPlugin);
/// app.add_systems(PostUpdate, no_friendly_fire.in_set(PairFilterSystems));
/// # app.update();
/// ```
#[derive(SystemParam)]
pub struct PairFilter<'w, 's> {
    step: Res<'w, Step>,
    pairs: Res<'w, Pairs>,
    refusals: ResMut<'w, Refusals>,
    has_warned: Local<'s, bool>,
}

impl PairFilter<'_, '_> {
    /// Refuses, for this step, each pair for which `keep` is false.
    ///
    /// It sees each pair once, with the lower key or index as `entity`, but not those that another filter
    /// has refused. A [`Swept`](crate::Swept) pair that has just met has its contact at impact.
    /// Outside [`PairFilterSystems`](crate::PairFilterSystems) it only warns.
    pub fn retain(&mut self, mut keep: impl FnMut(&Collision) -> bool) {
        if let Some(overlaps) = self.step.pipeline.overlaps() {
            self.refusals.0.resize(overlaps.count(), false);
            let open =
                overlaps.iter().zip(&mut self.refusals.0).filter(|(_, is_refused)| !**is_refused);
            for (overlap, is_refused) in open {
                let contact = self.step.pipeline.first_contact(overlap, &self.pairs.0);
                *is_refused = !keep(&self.step.registry.collision(&overlap.pair, contact));
            }
        } else if !std::mem::replace(&mut *self.has_warned, true) {
            log::warn!(
                "A `PairFilter` has no effect where it runs. Put its system in `PairFilterSystems`, \
                 in the same schedule as the `CollisionPlugin`."
            );
        }
    }
}
