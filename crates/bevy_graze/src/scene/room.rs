//! The limit on what a scene takes once it is loaded, which can be hundreds of times its text.

use std::cell::Cell;

use serde::{Deserialize, Deserializer, de};

use super::{Node, SceneError, format::Entry};
use crate::scene::SceneTypes;

// Roughly, in bytes.
const ROOM: u64 = 1_000_000_000;
const PER_ENTITY: u64 = 500;

const TOO_LARGE: &str = "a scene may have at most 2,000,000 entities, or 4,000,000 vertices, or \
    500,000,000 cells, or a mix of them: split it";

thread_local! {
    /// What the scene that is being read has taken so far. Serde's derives pass no state along.
    static TAKEN: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn begin_reading() {
    TAKEN.set(0);
}

/// Reads a list of entities, and stops as soon as the scene is too large.
pub(super) fn entities<'de: 'a, 'a, P: SceneTypes, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Entry<'a, P>>, D::Error> {
    Ok(Vec::<Counted<P>>::deserialize(deserializer)?.into_iter().map(|entry| entry.0).collect())
}

struct Counted<'a, P: SceneTypes>(Entry<'a, P>);

impl<'de: 'a, 'a, P: SceneTypes> Deserialize<'de> for Counted<'a, P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = Entry::<P>::deserialize(deserializer)?;
        TAKEN.set(TAKEN.get() + PER_ENTITY + entry.shape.as_ref().map_or(0, P::bytes_of));
        if TAKEN.get() > ROOM { Err(de::Error::custom(TOO_LARGE)) } else { Ok(Self(entry)) }
    }
}

/// Refuses to write what could not be read again.
pub(super) fn check<P: SceneTypes>(roots: &[Node<P>]) -> Result<(), SceneError> {
    if of_nodes(roots) > ROOM { Err(SceneError::new(TOO_LARGE)) } else { Ok(()) }
}

fn of_nodes<P: SceneTypes>(nodes: &[Node<P>]) -> u64 {
    let of_collider =
        |node: &Node<P>| node.collider.as_ref().map_or(0, |own| P::bytes_of(P::describe(own).0));
    nodes.iter().map(|node| PER_ENTITY + of_collider(node) + of_nodes(&node.children)).sum()
}
