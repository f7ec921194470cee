//! What a move reports: the floor, the wall and the ceiling, and the planes that clip a velocity.

use smallvec::SmallVec;

use super::{
    SLACK, Touch, Walk,
    planes::{LEVEL, Plane, Planes, Role, deflect},
    settle::{Near, TOUCHING},
    within_reason,
};
use crate::{CastHit, Dimension, PlacedShape, Vector, broad::Slot};

/// What one move did. Everything is in world space.
#[derive(Clone, Default)]
pub struct Move<D: Dimension> {
    /// How far the body went.
    pub offset: D::Vector,
    /// What blocked or pushed it, in order. What crushes it has `started_inside` set.
    pub hits: SmallVec<[(Slot, CastHit<D>); 2]>,
    /// The floor that it ends on.
    pub floor: Option<(Slot, CastHit<D>)>,
    /// The wall that it ends at, or else the last that it hit.
    pub wall: Option<(Slot, CastHit<D>)>,
    /// The same for a ceiling.
    pub ceiling: Option<(Slot, CastHit<D>)>,
    /// Whether something has moved into it, or overlaps it, and it has no room to get out.
    pub is_crushed: bool,
    /// All that it hit or touches.
    pub planes: Planes<D::Vector>,
    /// How far the point underfoot has come in this step.
    pub floor_travel: D::Vector,
    /// The terrain that it ends over.
    pub terrain: Option<Slot>,
    /// How far the floor that it began on carried it, other than with its parent.
    pub(super) carried: Option<D::Vector>,
}

impl<D: Dimension> Move<D> {
    /// The move of a body that nothing blocks.
    pub fn unblocked(motion: D::Vector) -> Self {
        Self { offset: within_reason(motion), ..Self::default() }
    }
}

impl<D: Dimension> Walk<'_, D> {
    /// The flattest floor that the body touches.
    #[inline]
    pub(super) fn floor_among(&self, near: &[Near<D>]) -> Option<Touch<D>> {
        let floors = near.iter().filter(|near| self.touches(near) && near.touch.plane.is_floor());
        most_towards(floors.map(|near| near.touch), self.options.up?)
    }

    pub(super) fn finish(&self, near: &[Near<D>]) -> Move<D> {
        let log = &self.log;
        // A body that is still rising through a one-way platform has not landed on it.
        let is_leaving = |touch: &Touch<D>| {
            touch.is_one_way
                && self.options.up.is_some_and(|up| {
                    log.wanted.dot(up) > 0.0 && log.wanted.dot(touch.plane.normal) > 0.0
                })
        };
        let touching = || {
            near.iter()
                .filter(|near| self.touches(near) && !is_leaving(&near.touch))
                .map(|near| near.touch)
        };
        let in_the_way = |role: Role| {
            let has_role = |touch: &Touch<D>| touch.plane.role == role;
            most_towards(touching().filter(has_role), -log.wanted)
                .or_else(|| log.hits.iter().copied().rfind(has_role))
        };
        let floor = self.options.up.and_then(|up| {
            most_towards(touching().filter(|touch| touch.plane.is_floor()), up).or_else(|| {
                // A steep slope is a floor too, where the body is wedged and can slide no further.
                let planes: SmallVec<[Plane<D::Vector>; 4]> =
                    touching().map(|touch| touch.plane).collect();
                let slopes = touching().filter(|touch| touch.plane.normal.dot(up) > LEVEL);
                most_towards(slopes, up)
                    .filter(|_| deflect(-up, &planes, Some(up), true) == D::Vector::ZERO)
            })
        });

        let in_world = |touch: Touch<D>, started_inside: bool| {
            let impact = CastHit {
                distance: touch.travelled,
                point: self.obstacles.origin + touch.point,
                normal: touch.plane.normal + D::Vector::ZERO,
                started_inside,
                part: touch.part,
                is_back_face: self
                    .obstacles
                    .scene
                    .store()
                    .placed(touch.slot)
                    .is_back_face(touch.part, touch.plane.normal),
                own_part: D::NO_PART,
            };
            (touch.slot, impact)
        };
        let from_outside = |touch: Touch<D>| in_world(touch, false);
        let crushers = || log.pressed.iter().map(|pressed| pressed.touch);
        let is_crusher = |hit: &Touch<D>| {
            crushers().any(|other| other.slot == hit.slot && other.plane.is_like(&hit.plane))
        };
        let hits = log.hits.iter().copied().filter(|hit| !is_crusher(hit)).map(from_outside);
        let all = log.hits.iter().copied().chain(touching()).chain(crushers());
        Move {
            offset: self.at,
            hits: hits.chain(crushers().map(|touch| in_world(touch, true))).collect(),
            floor: floor.map(from_outside),
            wall: in_the_way(Role::Wall).map(from_outside),
            ceiling: in_the_way(Role::Ceiling).map(from_outside),
            is_crushed: log.is_stuck || !log.pressed.is_empty(),
            planes: Planes::new(self.options, all.map(|touch| (touch.plane, self.give_of(&touch)))),
            floor_travel: floor.map_or(D::Vector::ZERO, |floor| self.floor_travel(&floor)),
            terrain: self.last_terrain(floor.map(|floor| floor.slot)),
            carried: log.carried,
        }
    }

    /// How far the point of `touch` has come in this step.
    #[inline]
    fn travel_of(&self, touch: &Touch<D>) -> D::Vector {
        let scene = self.obstacles.scene;
        let motion = scene.has_moved(touch.slot).then(|| scene.motion(touch.slot)).flatten();
        motion
            .map_or(D::Vector::ZERO, |motion| motion.travel_to(self.obstacles.origin + touch.point))
    }

    /// A floor that has leapt, and not with the body, has no speed to speak of.
    fn floor_travel(&self, floor: &Touch<D>) -> D::Vector {
        let (scene, travel) = (self.obstacles.scene, self.travel_of(floor));
        let limit = super::pushers::LEAP * self.obstacles.size().max_element();
        let has_leapt = || {
            let (point, bounds) =
                (self.obstacles.origin + floor.point, scene.store().placed(floor.slot).bounds());
            scene.motion(floor.slot).is_some_and(|motion| motion.leaps(point, bounds, limit))
        };
        if travel.length() > limit && self.log.carried.is_none() && has_leapt() {
            D::Vector::ZERO
        } else {
            travel
        }
    }

    /// The share of its own motion towards `touch` that the body made, if that has moved to let it.
    #[inline]
    fn give_of(&self, touch: &Touch<D>) -> f32 {
        let (plane, skin) = (touch.plane, self.skin());
        let travel = if plane.is_floor() { D::Vector::ZERO } else { self.travel_of(touch) };
        if travel == D::Vector::ZERO {
            return 0.0;
        }
        let towards = -plane.push_axis(self.options.up);
        let (wanted, walked) = (self.log.wanted.dot(towards), self.log.walked.dot(towards));
        match travel.dot(plane.normal) < -SLACK * skin {
            true if wanted - walked <= TOUCHING * skin => 1.0,
            true => (walked / wanted).max(0.0),
            false => {
                f32::from(wanted > 0.0 && wanted - walked <= (TOUCHING * skin).min(0.5 * wanted))
            }
        }
    }
}

/// The first of the touches whose normal is nearest to `way`.
#[inline]
fn most_towards<D: Dimension>(
    touches: impl Iterator<Item = Touch<D>>,
    way: D::Vector,
) -> Option<Touch<D>> {
    touches.reduce(|a, b| if b.plane.normal.dot(way) > a.plane.normal.dot(way) { b } else { a })
}
