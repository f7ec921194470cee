//! Conversions from Bevy's types. Nothing else in this crate names a Bevy primitive or transform.

mod poses;
mod primitives;
