//! Why two colliders do or do not collide.

/// Declares `explain_pair` and `Reason`.
#[macro_export]
macro_rules! declare_explain {
    ($(explain_pair { $(#[$explain_pair:meta])* })?) => {
        use std::fmt;

        use bevy_ecs::prelude::*;
        use bevy_graze::{
            live::{is_disabled, owner_of, placed, space_of},
            movers::mover_of,
            words::{coordinates, name_of, short},
        };
        use graze::Pair;

        use crate::{
            CollisionConfig, CollisionLayers, Contact, Hit, LayerNames, PlacedCollider, Separation,
            ShapeError, types::{Pairs, Step, Types},
        };

        mod movers {
            bevy_graze::declare_mover_remarks!();
        }

        /// Why two colliders do or do not collide. It prints as a sentence, and one more for each that is a
        /// [`Mover`](crate::Mover): a mistake in that, or whether the other blocks it, and its footing.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Explanation {
            /// The first thing that decides it.
            pub reason: Reason,
            sentence: String,
        }

        /// What decides whether two colliders collide, in the order in which a step would find it.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Reason {
            /// The two are one entity.
            SameEntity,
            /// This entity is gone, or lacks a `Collider` or a `Transform`.
            NoCollider(Entity),
            /// This collider, or its entity, is disabled.
            Disabled(Entity),
            /// This collider is skipped, for this cause.
            Invalid(Entity, ShapeError),
            /// They are in these two [spaces](crate::CollisionSpace).
            DifferentSpaces([u32; 2]),
            /// This collider accepts none of the other's layers.
            RefusedBy(Entity),
            /// Neither collider accepts any of the other's layers.
            RefusedByBoth,
            /// This entity owns both.
            SameOwner(Entity),
            /// The other has blocked the [`Mover`](crate::Mover) of this entity, which stays just short of it.
            Blocked(Entity, Hit),
            /// They are apart now, but one is [`Swept`](crate::Swept) and met the other in the last step.
            Crossed(Contact),
            /// Their bounds do not overlap, so the broad phase rules them out.
            BoundsApart(Separation),
            /// Their bounds overlap, but an axis separates their shapes.
            Separated(Separation),
            /// They touch with no depth, and [`Touching::Ignored`](crate::Touching::Ignored) is set.
            OnlyTouching(Separation),
            /// They overlap, but the last step had more than [`max_pairs`](CollisionConfig::max_pairs), and
            /// both were among the colliders with the most neighbours.
            Piled(Contact),
            /// They overlap, but a [`PairFilter`](crate::PairFilter) refused them in the last step.
            Filtered(Contact),
            /// They collide.
            Colliding(Contact),
        }

        impl fmt::Display for Explanation {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&self.sentence)
            }
        }

        /// Says why `a` and `b` do or do not collide, by the tests that a step uses. Normals point at `b`.
        ///
        /// It reads their components as they are now, so it also works before the first step and while the
        /// game is paused. Call it from a system that takes `&World`, or from a command.
        ///
        $($(#[$explain_pair])*)?
        pub fn explain_pair(world: &World, a: Entity, b: Entity) -> Explanation {
            let (Ok(reason) | Err(reason)) = find_reason(world, a, b);
            let is_apart =
                matches!(reason, Reason::BoundsApart(_) | Reason::Separated(_) | Reason::OnlyTouching(_));
            // A mover whose shape is its descendants' has no collider of its own.
            let is_bare =
                matches!(reason, Reason::NoCollider(one) if mover_of::<Types>(world, one).is_some());
            let sides = [(a, b), (b, a)].into_iter();
            let blocked = |(one, other)| Some(Reason::Blocked(one, movers::blocking(world, one, other)?.1));
            let reason = sides.clone().filter(|_| is_apart || is_bare).find_map(blocked).unwrap_or(reason);
            let remarks = sides.filter_map(|(one, other)| movers::remark(world, one, other));
            let sentences: Vec<String> =
                [sentence(world, a, b, reason)].into_iter().chain(remarks).collect();
            Explanation { reason, sentence: sentences.join(" ") }
        }

        /// An error is a reason that lies with one of the two alone.
        fn find_reason(world: &World, a: Entity, b: Entity) -> Result<Reason, Reason> {
            let (shape_a, shape_b) = (taking_part(world, a)?, taking_part(world, b)?);
            let accepts =
                |one, other| layers_of(world, one).filters & layers_of(world, other).memberships != 0;
            let config = world.get_resource::<CollisionConfig>().cloned().unwrap_or_default();
            let (owner, separation) = (owner_of::<Types>(world, a), shape_a.separation(&shape_b));
            let spaces = [a, b].map(|entity| space_of::<Types>(world, entity));
            Ok(match (accepts(a, b), accepts(b, a), shape_a.contact(&shape_b, config.touching)) {
                _ if a == b => Reason::SameEntity,
                _ if spaces[0] != spaces[1] => Reason::DifferentSpaces(spaces),
                (false, false, _) => Reason::RefusedByBoth,
                (false, true, _) => Reason::RefusedBy(a),
                (true, false, _) => Reason::RefusedBy(b),
                _ if owner == owner_of::<Types>(world, b) => Reason::SameOwner(owner),
                (.., None) if let Some(contact) = crossing(world, a, b) => Reason::Crossed(contact),
                _ if !shape_a.bounds().intersects(&shape_b.bounds()) => Reason::BoundsApart(separation),
                (.., None) if separation.distance > 0.0 => Reason::Separated(separation),
                (.., None) => Reason::OnlyTouching(separation),
                (.., Some(contact)) if were_over_limit(world, a, b) => Reason::Piled(contact),
                (.., Some(contact)) if was_filtered(world, a, b) => Reason::Filtered(contact),
                (.., Some(contact)) => Reason::Colliding(contact),
            })
        }

        fn taking_part(world: &World, entity: Entity) -> Result<PlacedCollider, Reason> {
            let shape = placed::<Types>(world, entity).ok_or(Reason::NoCollider(entity))?;
            if is_disabled::<Types>(world, entity) {
                return Err(Reason::Disabled(entity));
            }
            shape.map_err(|cause| Reason::Invalid(entity, cause))
        }

        fn layers_of(world: &World, entity: Entity) -> CollisionLayers {
            world.get(entity).copied().unwrap_or_default()
        }

        /// What the last step knew of the two.
        fn last_step(world: &World, a: Entity, b: Entity) -> Option<(&Step, &Pairs, Pair)> {
            let step = world.get_resource::<Step>()?;
            Some((step, world.get_resource()?, step.pair_of(a, b)?))
        }

        fn crossing(world: &World, a: Entity, b: Entity) -> Option<Contact> {
            let (_, pairs, pair) = last_step(world, a, b)?;
            let (overlap, sides) = pairs.0.get(&pair).filter(|(overlap, _)| overlap.has_crossed)?;
            Some(if sides.entities[0] == a { overlap.contact } else { overlap.contact.flipped() })
        }

        fn was_filtered(world: &World, a: Entity, b: Entity) -> bool {
            last_step(world, a, b).is_some_and(|(_, pairs, pair)| pairs.0.is_refused(&pair))
        }

        fn were_over_limit(world: &World, a: Entity, b: Entity) -> bool {
            last_step(world, a, b).is_some_and(|(step, _, pair)| {
                pair.slots.iter().all(|slot| step.pipeline.over_limit().binary_search(slot).is_ok())
            })
        }

        fn sentence(world: &World, a: Entity, b: Entity, reason: Reason) -> String {
            let name = |entity| name_of(world, entity);
            let both = format!("{} and {}", name(a), name(b));
            let layer_names = world.get_resource::<LayerNames>().cloned().unwrap_or_default();
            let refusal = |one: Entity| {
                let other = if one == a { b } else { a };
                let accepted = layer_names.describe(layers_of(world, one).filters);
                let offered = layer_names.describe(layers_of(world, other).memberships);
                format!("{} accepts {accepted}, but {} is on {offered}", name(one), name(other))
            };
            let along = |axis| format!("along {}", coordinates(axis));
            let overlap = |contact: Contact| {
                let parts = [(a, contact.part()), (b, contact.other_part())].into_iter();
                let places: String = parts
                    .filter_map(|(one, part)| Some(format!(", at {} of {}", part?, name(one))))
                    .collect();
                format!("{} deep {}{places}", short(contact.depth), along(contact.normal))
            };
            match reason {
                Reason::SameEntity => format!("{} does not collide with itself.", name(a)),
                Reason::NoCollider(one) if world.get_entity(one).is_err() => {
                    format!("{} is gone.", name(one))
                }
                Reason::NoCollider(one) => format!("{} lacks a Collider or a Transform.", name(one)),
                Reason::Disabled(one) => format!("{} is disabled.", name(one)),
                Reason::Invalid(one, cause) => format!("{} is invalid and skipped: {cause}.", name(one)),
                Reason::DifferentSpaces([own, other]) => format!(
                    "Spaces keep them apart: {} is in space {own}, but {} is in space {other}.",
                    name(a),
                    name(b)
                ),
                Reason::RefusedBy(one) => format!("Layers keep them apart: {}.", refusal(one)),
                Reason::RefusedByBoth => {
                    format!("Layers keep them apart: {}, and {}.", refusal(a), refusal(b))
                }
                Reason::SameOwner(owner) => {
                    format!("{both} have one owner, {}, so they never collide.", name(owner))
                }
                Reason::Blocked(..) => format!("{both} do not overlap, since a Mover stops just short."),
                Reason::Crossed(contact) => format!(
                    "{both} met {} during the last step, and are apart again.",
                    along(contact.normal)
                ),
                Reason::BoundsApart(gap) => {
                    format!("{both} are {} apart, and not even their bounds overlap.", short(gap.distance))
                }
                Reason::Separated(gap) => {
                    format!("{both} are separated by {} {}.", short(gap.distance), along(gap.normal))
                }
                Reason::OnlyTouching(_) => {
                    format!("{both} exactly touch, which is a collision only with Touching::Counted.")
                }
                Reason::Piled(contact) => format!(
                    "{both} overlap, {}, but the step had more pairs than CollisionConfig::max_pairs, and both have many neighbours.",
                    overlap(contact)
                ),
                Reason::Filtered(contact) => {
                    format!("{both} overlap, {}, but a pair filter refuses them.", overlap(contact))
                }
                Reason::Colliding(contact) => format!("{both} collide, {}.", overlap(contact)),
            }
        }
    };
}
