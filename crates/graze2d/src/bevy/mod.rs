//! Conversions from Bevy's types. Nothing else in this crate names a Bevy primitive or transform.

mod primitives;
mod transform;

pub use transform::{Frame, degrees_of, turn_of};
