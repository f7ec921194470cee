//! What tools say of a mover: its mistakes, its footing, and what blocks it.

/// Declares what `explain_pair` says of a mover.
#[macro_export]
macro_rules! declare_mover_remarks {
    () => {
        use bevy_ecs::prelude::*;
        use bevy_graze::{
            movers::{mistake_of, mover_of},
            words::{coordinates, name_of},
        };

        use super::layers_of;
        use crate::{Collider, Hit, LayerNames, Mover, types::Types};

        /// Where `other` blocked the mover of `entity` in its last move, and as what.
        pub(super) fn blocking(
            world: &World,
            entity: Entity,
            other: Entity,
        ) -> Option<(&'static str, Hit)> {
            let mover = world.get::<Mover>(mover_of::<Types>(world, entity)?)?;
            let mut all = mover.moved().footing().chain(mover.moved().hits().map(|hit| ("obstacle", hit)));
            all.find(|(_, hit)| {
                hit.entity == other || mover_of::<Types>(world, hit.entity) == Some(other)
            })
        }

        /// The sentence on how the mover of `entity`, if there is one, stands to `other`.
        pub(super) fn remark(world: &World, entity: Entity, other: Entity) -> Option<String> {
            let own = mover_of::<Types>(world, entity)
                .filter(|&own| mover_of::<Types>(world, other) != Some(own))?;
            let (mover, [name, other_name]) =
                (world.get::<Mover>(own)?, [own, other].map(|e| name_of(world, e)));
            if let Some(mistake) = mistake_of::<Types>(world, own) {
                return Some(format!("As for {name}, {mistake}."));
            }
            let footing = match mover.moved().floor {
                Some(floor) => format!("stands on {}", name_of(world, floor.entity)),
                None => "is on no floor".to_owned(),
            };
            let names = world.get_resource::<LayerNames>().cloned().unwrap_or_default();
            let layers = layers_of(world, other).memberships;
            Some(match blocking(world, entity, other) {
                Some(("crusher", hit)) => {
                    format!("{other_name} crushes the Mover of {name}, along {}.", coordinates(hit.normal))
                }
                Some(("floor", hit)) => {
                    format!(
                        "{other_name} blocks the Mover of {name} as its floor, with the normal {}.",
                        coordinates(hit.normal)
                    )
                }
                Some((role, hit)) => format!(
                    "{other_name} blocks the Mover of {name} as its {role}, with the normal {}, and that {footing}.",
                    coordinates(hit.normal)
                ),
                None if layers & mover.blocked_by == 0 && world.get::<Collider>(other).is_some() => {
                    format!(
                        "The Mover of {name} is blocked by {}, but {other_name} is on {}.",
                        names.describe(mover.blocked_by),
                        names.describe(layers)
                    )
                }
                None => format!("The Mover of {name} {footing}."),
            })
        }
    };
}
