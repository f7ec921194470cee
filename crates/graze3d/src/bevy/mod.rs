//! Conversions from Bevy's types.

mod poses;
mod primitives;
