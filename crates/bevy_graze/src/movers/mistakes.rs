//! What tools say of a mover that nothing can block.

use std::fmt;

use bevy_ecs::prelude::*;

use super::MoverComponent;
use crate::{PluginTypes, step::lineage};

/// Why nothing can block a mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Neither it nor any of its descendants has a collider.
    NoCollider,
    /// It names no layer.
    NoLayers,
}

impl fmt::Display for Mistake {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::NoCollider => {
                "nothing blocks its Mover, since neither it nor a descendant has a Collider"
            }
            Self::NoLayers => "nothing blocks its Mover, since blocked_by names no layer",
        })
    }
}

/// What is wrong with the mover of `entity`, if it has one.
pub fn mistake_of<P: PluginTypes>(world: &World, entity: Entity) -> Option<Mistake> {
    let mover = world.get::<P::Mover>(entity)?;
    let (mut below, mut most) = (vec![entity], world.entities().len());
    // Children that form a loop would never end.
    while let Some(next) = below.pop().filter(|_| most > 0) {
        if world.get::<P::Collider>(next).is_some() {
            return (mover.blocked_by() == 0).then_some(Mistake::NoLayers);
        }
        let children = world.get::<Children>(next).into_iter().flatten();
        below.extend(children.filter(|&&child| world.get::<P::Mover>(child).is_none()));
        most -= 1;
    }
    Some(Mistake::NoCollider)
}

/// The entity whose mover `entity` is, or whose shape the collider of `entity` is a part of.
pub fn mover_of<P: PluginTypes>(world: &World, entity: Entity) -> Option<Entity> {
    let mut lineage = lineage(entity, world.entities(), |e| world.get(e))?.into_iter();
    let mover = lineage.find(|&above| world.get::<P::Mover>(above).is_some())?;
    (mover == entity || world.get::<P::Collider>(mover).is_none()).then_some(mover)
}
