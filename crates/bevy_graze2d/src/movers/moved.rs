//! What a move did.

use bevy_ecs::entity::{EntityMapper, MapEntities};
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use graze::{Momentum, Move, OldPlanes, Past, Planes};
use graze2d::{Dim2, Pose};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Hit, types::Step};

graze::move_result! {
    dimension = Dim2, vector = Vec2, hit = Hit, surface = Hit;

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
    #[derive(Clone, Debug, Default, PartialEq, Reflect)]
    #[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[non_exhaustive]
    #[type_path = "bevy_graze2d"]
    pub struct Moved {
        /// Where the origin of the body's pose now is.
        pub position: Vec2,
        /// The velocity of the point underfoot in the last step, for each second. It is zero without a floor.
        pub floor_velocity: Vec2,
        pub(super) momentum: Momentum<Vec2>,
    }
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
    #[serde(with = "graze::small_list")]
    hits: SmallVec<[Hit; 2]>,
    planes: Planes<Vec2>,
    floor_pose: Option<Pose>,
    momentum: Momentum<Vec2>,
}

graze::grown!(for Moved, Fields, {
    type First = Vec2;
    type Rest = (
        Option<Hit>,
        Option<Hit>,
        Option<Hit>,
        bool,
        Vec<Hit>,
        OldPlanes<Vec2>, Option<(Vec2, Vec2, Vec2)>,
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

    /// What crushes the body, and then its floor, its wall and its ceiling, each with that word, for tools.
    pub fn footing(&self) -> impl Iterator<Item = (&'static str, Hit)> {
        let crushers = self.hits().filter(|hit| hit.started_inside).map(|hit| ("crusher", hit));
        let sides = [("floor", self.floor), ("wall", self.wall), ("ceiling", self.ceiling)];
        crushers.chain(sides.into_iter().filter_map(|(role, hit)| Some((role, hit?))))
    }

    #[inline]
    pub(crate) fn of(done: Move<Dim2>, start: Vec2, step: &Step) -> Self {
        Self {
            position: start + done.offset,
            floor_velocity: done.floor_velocity(step.seconds),
            ..Self::with_footing(done, |hit| Hit::of(step, hit))
        }
    }

    /// What it leaves for the next move, of the colliders that are still there. That lacks the position.
    #[inline]
    pub(crate) fn past(&self, step: &Step) -> Past<Vec2> {
        self.left_for_next(|hit| Some((step.slot_of(hit.entity)?, hit)))
    }
}

impl MapEntities for Moved {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        let footing = [&mut self.floor, &mut self.wall, &mut self.ceiling].into_iter().flatten();
        footing.chain(&mut self.hits).for_each(|hit| hit.map_entities(mapper));
    }
}
