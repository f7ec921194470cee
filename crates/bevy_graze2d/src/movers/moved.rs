//! What a move did.

use bevy_ecs::entity::MapEntities;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use graze2d::{
    Pose,
    internal::{Momentum, Move, OldPlanes, Past, Planes, read_small_list, write_small_list},
};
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
#[derive(Clone, Debug, Default, PartialEq, MapEntities, Reflect)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[type_path = "bevy_graze2d"]
pub struct Moved {
    /// Where the origin of the body's pose now is.
    pub position: Vec2,
    /// The floor that it ends on, whether or not it moved against that. Of two, it is the flatter, and
    /// then that under its middle. A steep slope counts where the body is wedged against it.
    #[entities]
    pub floor: Option<Hit>,
    /// The wall that it ends at, or else the last that it hit.
    #[entities]
    pub wall: Option<Hit>,
    /// The ceiling that it ends at, or else the last that it hit.
    #[entities]
    pub ceiling: Option<Hit>,
    /// The velocity of the point underfoot in the last step, for each second. It is zero without a floor.
    pub floor_velocity: Vec2,
    /// Whether it has no room to get out of something, as between a piston and a wall.
    ///
    /// It then stays against what is at rest, and what moves goes on into it. It can still walk out sideways.
    /// Among the [`hits`](Self::hits), each that moved into it has `started_inside` set.
    pub is_crushed: bool,
    #[entities]
    hits: SmallVec<[Hit; 2]>,
    planes: Planes,
    /// Where the floor was, for a move by hand.
    pub(crate) floor_pose: Option<Pose>,
    pub(super) momentum: Momentum,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Moved", rename = "Moved", default = "Moved::default")]
struct Fields {
    position: Vec2,
    floor: Option<Hit>,
    wall: Option<Hit>,
    ceiling: Option<Hit>,
    floor_velocity: Vec2,
    is_crushed: bool,
    #[serde(serialize_with = "write_small_list", deserialize_with = "read_small_list")]
    hits: SmallVec<[Hit; 2]>,
    planes: Planes,
    floor_pose: Option<Pose>,
    momentum: Momentum,
}

graze2d::grown!(Moved, Fields, {
    type First = Vec2;
    type Rest = (
        Option<Hit>,
        Option<Hit>,
        Option<Hit>,
        bool,
        Vec<Hit>,
        OldPlanes,
        Option<(Vec2, Vec2, Vec2)>,
    );
    const MARK: Vec2 = Vec2::MIN;

    fn upgrade(
        position: Vec2,
        (floor, wall, ceiling, is_crushed, hits, planes, _): Self::Rest,
    ) -> Self {
        Self {
            floor,
            wall,
            ceiling,
            is_crushed,
            hits: hits.into(),
            planes: planes.into(),
            ..Self::new(position)
        }
    }
});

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
    /// A floor takes away only the fall, so a body that runs up a slope is not thrown off its top. A
    /// steep slope takes none of the fall. What moved away from the body takes only what it did not make room for.
    pub fn clip_velocity(&self, velocity: Vec2) -> Vec2 {
        self.planes.clip(velocity)
    }

    #[inline]
    pub(crate) fn of(done: Move, start: Vec2, step: &Step) -> Self {
        let hit = |hit| step.hit(hit);
        Self {
            position: start + done.offset,
            floor: done.floor.map(hit),
            wall: done.wall.map(hit),
            ceiling: done.ceiling.map(hit),
            floor_velocity: done.floor_velocity(step.seconds),
            is_crushed: done.is_crushed,
            hits: done.hits.iter().copied().map(hit).collect(),
            planes: done.planes,
            floor_pose: None,
            momentum: Momentum::default(),
        }
    }

    /// What it leaves for the next move, of the colliders that are still there. That lacks the position.
    #[inline]
    pub(crate) fn past(&self, step: &Step) -> Past {
        let crushers = self.hits.iter().filter(|hit| self.is_crushed && hit.started_inside);
        Past {
            position: None,
            floor: self.floor.and_then(|floor| Some((step.slot_of(floor.entity)?, floor.point))),
            crushers: crushers
                .filter_map(|hit| Some((step.slot_of(hit.entity)?, hit.normal)))
                .collect(),
        }
    }
}
