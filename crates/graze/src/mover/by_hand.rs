//! Moves that a game makes itself, at any time between two steps.

use super::{
    Carrier, Log, Move, MoveSettings, Origin, Past, Scene, Walk, obstacles::Slots, pushers::LEAP,
};
use crate::{
    Affine, Bounds, CollisionLayers, Dimension, PlacedShape, Vector, broad::Slot, motion::Motion,
    query::Query, store::Store,
};

/// A floor may have made this many steps, each as long as its last, between two moves of its rider.
const MOST_STEPS_BETWEEN: f32 = 16.0;

struct ByHand<'a, D: Dimension> {
    query: Query<'a, D, &'a dyn Fn(Slot, CollisionLayers) -> bool>,
    /// The floor, and its path since the last move.
    floor: Option<(Slot, Option<Motion<D>>)>,
}

impl<D: Dimension> Scene<D> for ByHand<'_, D> {
    fn store(&self) -> &Store<D> {
        self.query.store
    }

    fn colliders(&self, area: Bounds<D::Vector>) -> Slots<D::Vector> {
        self.query.admitted_in(area).map(|slot| (slot, D::Vector::ZERO)).collect()
    }

    fn has_moved(&self, slot: Slot) -> bool {
        self.query.store.has_moved(slot)
    }

    fn motion(&self, slot: Slot) -> Option<Motion<D>> {
        match &self.floor {
            Some((floor, motion)) if *floor == slot => motion.clone(),
            _ => self.query.store.motion(slot),
        }
    }
}

impl<D: Dimension, F: Fn(Slot, CollisionLayers) -> bool> Query<'_, D, F> {
    /// Moves a shape, whose pose has its origin at the point given, by `motion`, sliding along what it meets.
    ///
    /// `last` is what its last move left, and the pose that its floor then had.
    pub fn move_and_slide(
        &self,
        body: (&D::Shape, D::Vector),
        motion: D::Vector,
        options: &MoveSettings<D::Vector>,
        last: Option<(&Past<D::Vector>, Option<D::Pose>)>,
    ) -> Move<D> {
        ByHand { query: self.erased(), floor: None }.run(body, motion, options, last)
    }
}

impl<D: Dimension> ByHand<'_, D> {
    fn run(
        mut self,
        (shape, position): (&D::Shape, D::Vector),
        motion: D::Vector,
        options: &MoveSettings<D::Vector>,
        last: Option<(&Past<D::Vector>, Option<D::Pose>)>,
    ) -> Move<D> {
        self.store().keep_paths();
        let origin = last
            .map_or(Origin::Shifted, |(past, _)| past.origin::<D>(position, shape.bounds(), None));
        let no_past = Past::default();
        let (past, floor_pose) = last.unwrap_or((&no_past, None));
        let is_here = |slot| self.query.space.is_none_or(|space| space == self.store().space(slot));
        let floor = past.floor.filter(|&(slot, _)| origin == Origin::Continued && is_here(slot));
        self.floor =
            floor.map(|(slot, point)| (slot, self.path_since(floor_pose, slot, point, shape)));
        let floor = floor.and_then(|(slot, point)| Some((slot, point, self.motion(slot)?)));
        // The paths of the last step may have been seen by an earlier move, so they are not swept again.
        let carrier = Carrier { floor, ..Carrier::default() };
        let log = Log::new(origin, past);
        let mut done =
            Walk::run(&self, ([shape], shape.bounds()), (past, &carrier, log), motion, options);
        if let Some((slot, hit)) = done.floor {
            let last_step = self.store().motion(slot);
            done.floor_travel =
                last_step.map_or(D::Vector::ZERO, |motion| motion.travel_to(hit.point));
        }
        done
    }

    /// The path of a floor from the pose `then`, at which `shape` stood on `point` of it.
    fn path_since(
        &self,
        then: Option<D::Pose>,
        slot: Slot,
        point: D::Vector,
        shape: &D::Shape,
    ) -> Option<Motion<D>> {
        let (start, now) = (self.store().start(slot)?, self.store().pose(slot)?);
        // Only the last step is known to have been no jump. What came before it must be likely.
        let is_likely = |then: &D::Pose| {
            let local = then.inverse_transform_point(point);
            let limit = LEAP * 2.0 * shape.bounds().half_size().max_element()
                + MOST_STEPS_BETWEEN * start.change.transform_point(local).length();
            *then == now || start.pose.transform_point(local).distance(point) <= limit
        };
        Motion::new(then.filter(is_likely).unwrap_or(start.pose), now)
    }
}
