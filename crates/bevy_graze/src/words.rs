//! How messages and tools write entities and numbers.

use bevy_ecs::prelude::*;
use graze::Vector;

/// What to call `entity`: its `Name`, or else its id.
pub fn name_of(world: &World, entity: Entity) -> String {
    let name = world.get::<Name>(entity).filter(|name| !name.is_empty());
    name.map_or_else(|| format!("entity {entity}"), Name::to_string)
}

/// A number to three significant digits, which suits pixels and metres alike.
pub fn short(number: f32) -> String {
    let rounded: f32 = format!("{number:.2e}").parse().unwrap_or(number);
    let is_plain = rounded == 0.0 || (1e-4..1e7).contains(&rounded.abs());
    if is_plain { format!("{}", rounded + 0.0) } else { format!("{rounded:e}") }
}

/// A point or a direction, as such numbers in brackets.
pub fn coordinates<V: Vector>(vector: V) -> String {
    format!("({})", Vec::from_iter((0..V::AXES).map(|axis| short(vector[axis]))).join(", "))
}
