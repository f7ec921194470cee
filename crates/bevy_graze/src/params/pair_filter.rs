//! A game's own rules for which pairs collide.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::{
    PluginTypes,
    step::{Identity, Pairs, Refusals, Step},
};

/// Refuses pairs, between the narrow phase and the report.
#[derive(SystemParam)]
pub struct PairRefuser<'w, 's, P: PluginTypes> {
    step: Res<'w, Step<P>>,
    pairs: Res<'w, Pairs<P>>,
    refusals: ResMut<'w, Refusals<P>>,
    has_warned: Local<'s, bool>,
}

impl<P: PluginTypes> PairRefuser<'_, '_, P> {
    /// Refuses, for this step, each pair for which `keep` is false. At any other time it only warns.
    pub fn retain(&mut self, keep: &mut dyn FnMut([Identity; 2], P::Contact) -> bool) {
        if let Some(overlaps) = self.step.pipeline.overlaps() {
            self.refusals.0.resize(overlaps.count(), false);
            let open =
                overlaps.iter().zip(&mut self.refusals.0).filter(|(_, is_refused)| !**is_refused);
            for (overlap, is_refused) in open {
                let contact = self.step.pipeline.first_contact(overlap, &self.pairs.0);
                *is_refused =
                    !keep(overlap.pair.slots.map(|slot| self.step.registry.get(slot)), contact);
            }
        } else if !std::mem::replace(&mut *self.has_warned, true) {
            log::warn!(
                "A `PairFilter` has no effect where it runs. Put its system in `PairFilterSystems`, \
                 in the same schedule as the `CollisionPlugin`."
            );
        }
    }
}
