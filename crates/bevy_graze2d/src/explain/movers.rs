//! What tools say of a mover: its mistakes, its footing, and what blocks it.

use std::fmt;

use bevy_ecs::prelude::*;
use graze2d::Collider;

use super::layers_of;
use crate::{
    Hit, LayerNames, Mover,
    live::lineage,
    words::{coordinates, name_of},
};

/// Why nothing can block a [`Mover`].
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
pub fn mistake_of(world: &World, entity: Entity) -> Option<Mistake> {
    let mover = world.get::<Mover>(entity)?;
    let (mut below, mut most) = (vec![entity], world.entities().len());
    // Children that form a loop would never end.
    while let Some(next) = below.pop().filter(|_| most > 0) {
        if world.get::<Collider>(next).is_some() {
            return (mover.blocked_by == 0).then_some(Mistake::NoLayers);
        }
        let children = world.get::<Children>(next).into_iter().flatten();
        below.extend(children.filter(|&&child| world.get::<Mover>(child).is_none()));
        most -= 1;
    }
    Some(Mistake::NoCollider)
}

/// The entity whose mover `entity` is, or whose shape the collider of `entity` is a part of.
pub fn mover_of(world: &World, entity: Entity) -> Option<Entity> {
    let mut lineage = lineage(entity, world.entities(), |e| world.get(e)).ok()?.into_iter();
    let mover = lineage.find(|&above| world.get::<Mover>(above).is_some())?;
    (mover == entity || world.get::<Collider>(mover).is_none()).then_some(mover)
}

/// The floor, the wall and the ceiling of a mover's last move, and what crushes it, each with that word.
pub fn footing_of(mover: &Mover) -> impl Iterator<Item = (&'static str, Hit)> {
    let moved = mover.moved();
    let crushers = moved.hits().filter(|hit| hit.started_inside).map(|hit| ("crusher", hit));
    let sides = [("floor", moved.floor), ("wall", moved.wall), ("ceiling", moved.ceiling)];
    crushers.chain(sides.into_iter().filter_map(|(role, hit)| Some((role, hit?))))
}

/// Where `other` blocked the mover of `entity` in its last move, and as what.
pub(super) fn blocking(
    world: &World,
    entity: Entity,
    other: Entity,
) -> Option<(&'static str, Hit)> {
    let mover = world.get::<Mover>(mover_of(world, entity)?)?;
    let mut all = footing_of(mover).chain(mover.moved().hits().map(|hit| ("obstacle", hit)));
    all.find(|(_, hit)| hit.entity == other || mover_of(world, hit.entity) == Some(other))
}

/// The sentence on how the mover of `entity`, if there is one, stands to `other`.
pub(super) fn remark(world: &World, entity: Entity, other: Entity) -> Option<String> {
    let own = mover_of(world, entity).filter(|&own| mover_of(world, other) != Some(own))?;
    let (mover, [name, other_name]) =
        (world.get::<Mover>(own)?, [own, other].map(|e| name_of(world, e)));
    if let Some(mistake) = mistake_of(world, own) {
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
