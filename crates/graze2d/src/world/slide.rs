//! What a move through a `CollisionWorld` did.

use glam::Vec2;
use smallvec::SmallVec;

use crate::{
    Impact,
    broad::Slot,
    mover::{Move, Planes},
};

/// What [`CollisionWorld::move_and_slide`](crate::CollisionWorld::move_and_slide) did. Each hit comes
/// with its collider's id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// How far the shape went.
    pub offset: Vec2,
    /// The floor that it ends on, whether or not it slide against that.
    pub floor: Option<(u32, Impact)>,
    /// The wall that it ends at, or else the last that it hit.
    pub wall: Option<(u32, Impact)>,
    /// The ceiling that it ends at, or else the last that it hit.
    pub ceiling: Option<(u32, Impact)>,
    /// Whether it overlaps something, and has no room to get out.
    pub is_crushed: bool,
    hits: SmallVec<[(u32, Impact); 4]>,
    planes: Planes,
}

impl Slide {
    /// All that blocked or pushed the shape, in order.
    pub fn hits(&self) -> impl Iterator<Item = (u32, Impact)> + '_ {
        self.hits.iter().copied()
    }

    /// What is left of `velocity` among all that the shape hit or touches.
    pub fn clip_velocity(&self, velocity: Vec2) -> Vec2 {
        self.planes.clip(velocity)
    }

    pub(super) fn of(done: Move, with_id: impl Fn((Slot, Impact)) -> (u32, Impact)) -> Self {
        let Move { offset, is_crushed, planes, .. } = done;
        let [floor, wall, ceiling] =
            [done.floor, done.wall, done.ceiling].map(|hit| hit.map(&with_id));
        let hits = done.hits.into_iter().map(with_id).collect();
        Self { offset, floor, wall, ceiling, is_crushed, hits, planes }
    }
}
