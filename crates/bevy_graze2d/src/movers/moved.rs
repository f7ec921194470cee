//! What a move did.

use bevy_ecs::entity::MapEntities;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use graze2d::internal::{Foothold, Move, Planes, Slot, read_small_list, write_small_list};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Hit, step::Step};

/// What a move did. Everything is in world space.
///
/// The `distance` of a hit is how far the body had gone by then. To reflection it is one value.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// fn drop_a_ball(spatial: SpatialQuery) -> Moved {
///     let (ball, options) = (Collider::circle(4.0), MoveOptions::platformer());
///     spatial.move_and_slide(&ball, vec2(0.0, 50.0), vec2(0.0, -100.0), &options, &SpatialFilter::default())
/// }
///
/// # let mut app = App::new();
/// # app.add_plugins(CollisionPlugin);
/// let ground = app.world_mut().spawn(Collider::rectangle(200.0, 20.0)).id();
/// app.update();
///
/// let moved = app.world_mut().run_system_cached(drop_a_ball)?;
/// assert_eq!(moved.position.round(), vec2(0.0, 14.0));
/// assert_eq!(moved.floor.map(|hit| hit.entity), Some(ground));
/// assert_eq!(moved.clip_velocity(vec2(3.0, -9.0)), vec2(3.0, 0.0));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, MapEntities, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
#[type_path = "bevy_graze2d"]
pub struct Moved {
    /// Where the origin of the body's pose now is.
    pub position: Vec2,
    /// The floor that it ends on, whether or not it moved against that. Of two, it is the flatter. Two
    /// steep slopes that hold it between them count as one.
    #[entities]
    pub floor: Option<Hit>,
    /// The wall that it ends at, or else the last that it hit.
    #[entities]
    pub wall: Option<Hit>,
    /// The ceiling that it ends at, or else the last that it hit.
    #[entities]
    pub ceiling: Option<Hit>,
    /// Whether it overlaps something and has no room to get out, as between a piston and a wall. It then
    /// goes no further in, until its centre is inside too: then it takes the nearest way out.
    pub is_crushed: bool,
    #[entities]
    #[serde(serialize_with = "write_small_list", deserialize_with = "read_small_list")]
    hits: SmallVec<[Hit; 2]>,
    planes: Planes,
    foothold: Option<Foothold>,
}

impl Moved {
    /// A move to `position` that met nothing, for tests.
    pub fn new(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// All that blocked or pushed the body, in order.
    pub fn hits(&self) -> impl Iterator<Item = Hit> + '_ {
        self.hits.iter().copied()
    }

    /// What is left of `velocity` among all that the body hit or touches.
    ///
    /// A floor takes away only the fall, so a body that runs up a slope is not thrown off its top.
    pub fn clip_velocity(&self, velocity: Vec2) -> Vec2 {
        self.planes.clip(velocity)
    }

    pub(crate) fn unblocked(start: Vec2, motion: Vec2) -> Self {
        Self::new(if motion.is_finite() { start + motion } else { start })
    }

    #[inline]
    pub(crate) fn of(done: Move, start: Vec2, step: &Step) -> Self {
        let hit = |hit| step.hit(hit);
        Self {
            position: start + done.offset,
            floor: done.floor.map(hit),
            wall: done.wall.map(hit),
            ceiling: done.ceiling.map(hit),
            is_crushed: done.is_crushed,
            hits: done.hits.iter().copied().map(hit).collect(),
            planes: done.planes,
            foothold: done.foothold,
        }
    }

    /// The floor to follow in the next move, if it is still there.
    pub(crate) fn ride(&self, step: &Step) -> Option<(Slot, &Foothold)> {
        step.slot_of(self.floor?.entity).zip(self.foothold.as_ref())
    }
}
