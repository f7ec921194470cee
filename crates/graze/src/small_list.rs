//! Serde for a `SmallVec`. That crate's own feature would have every game rebuild all of Bevy.

#![expect(clippy::missing_errors_doc, reason = "they are serde's")]

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::{Array, SmallVec};

/// Writes it as a list.
pub fn serialize<T: Serialize, S: Serializer>(list: &[T], to: S) -> Result<S::Ok, S::Error> {
    list.serialize(to)
}

/// Reads it from a list.
pub fn deserialize<'de, A: Array<Item: Deserialize<'de>>, D: Deserializer<'de>>(
    from: D,
) -> Result<SmallVec<A>, D::Error> {
    Vec::deserialize(from).map(SmallVec::from_vec)
}
