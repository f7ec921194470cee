//! Pair tracking: which pairs overlap in this step, and how that differs from the last.
//!
//! Every list is in the order of its pairs' ids, so no result depends on the broad phase, on
//! threads or on where a collider is stored. Nothing here sees a shape.

mod changes;
mod finder;
mod list;
mod sort;
#[cfg(test)]
mod tests;
mod tracker;

pub use changes::Start;
pub(crate) use finder::{OverlapFinder, Tester};
pub use list::{Overlap, OverlapList};
pub use tracker::{Flip, Tracker};
