//! Freeing a body that overlaps something which did not move into it: it was put there, or one of the two
//! has appeared or changed its shape.

use smallvec::SmallVec;

use super::{
    Block, Origin, Pressed, SLACK, Touch, Walk,
    planes::{Need, Plane, least_push},
    settle::AllNear,
    slide::GRAZING,
};
use crate::{ConvexCore, ConvexPiece, Dimension, Grazing, Path, PlacedShape, Vector, broad::Slot};

/// A push out of some obstacles can lead into others, and is then solved again with those too.
const MOST_PUSHES: usize = 4;

/// No more faces are looked at of one obstacle, or solved together.
const MOST_FACES: usize = 8;

/// A body that is not buried is pushed at most this many of its sizes, as out of a narrow wedge.
const FURTHEST: f32 = 2.0;

/// It also tries straight ways out of up to this many times its deepest overlap. In a floor of separate
/// tiles, none of them need have the true way as its shortest.
const STRAIGHT_PER_DEPTH: f32 = 4.0;

/// A straight way out is looked for in this many strides, each this much longer than the last.
const MOST_STRIDES: usize = 96;
const GROWTH: f32 = 1.15;

/// The best free place so far.
struct Best<V> {
    place: V,
    /// Whether the way there crosses something, and how long it is. The least is best.
    rank: Option<(bool, f32)>,
    may_cross: bool,
}

impl<V> Best<V> {
    /// Whether a place of this `rank` would be better, by more than `skin`.
    fn yields_to(&self, rank: (bool, f32), skin: f32) -> bool {
        (self.may_cross || !rank.0) && self.rank.is_none_or(|best| rank < (best.0, best.1 - skin))
    }
}

impl<D: Dimension> Walk<'_, D> {
    /// Moves the body to the nearest place where it overlaps nothing, and brings `near` up to date.
    /// If there is no room, it stays where it is, and is stuck.
    #[inline]
    pub(super) fn recover(&mut self, near: &mut AllNear<D>) {
        self.log.is_stuck = false;
        if self.overlaps(near) {
            self.recover_from_overlap(near);
        } else if near.first().is_some_and(|nearest| nearest.gap < 0.0) {
            self.settle(near);
        }
    }

    /// A collider of several parts that holds the body's centre, and does not press it.
    #[inline]
    fn solid_around(&self) -> Option<(Slot, D::Vector)> {
        let presses =
            |slot: Slot| self.log.pressed.iter().any(|pressed| pressed.touch.slot == slot);
        self.obstacles
            .solids_around(self.obstacles.center(self.at))
            .find(|&(slot, _)| !presses(slot))
    }

    /// Whether the body, which `near` is of, is in deeper than settling can fix.
    fn overlaps(&self, near: &AllNear<D>) -> bool {
        near.first().is_some_and(|nearest| nearest.gap < -self.skin())
            || self.solid_around().is_some()
    }

    /// Whether it overlaps nothing, but for rounding.
    fn is_free(&self, near: &AllNear<D>) -> bool {
        let rounding =
            2.0 * SLACK * self.skin() + f32::EPSILON * self.obstacles.coordinates().max_element();
        near.first().is_none_or(|nearest| nearest.gap >= -rounding) && self.solid_around().is_none()
    }

    #[cold]
    fn recover_from_overlap(&mut self, near: &mut AllNear<D>) {
        let (start, center, size) =
            (self.at, self.obstacles.center(self.at), self.obstacles.size().max_element());
        let solid = self.solid_around();
        let holds_center =
            |core: D::Core<'_>| core.contact_within(&D::point_core(center), 0.0).is_some();
        let area = self.obstacles.area(start, D::Vector::ZERO, 0.0);
        let is_buried = solid.is_some()
            || self
                .obstacles
                .within(area)
                .any(|other| other.one_way.is_none() && holds_center(other.shape.core()));
        let deepest = near.first().map_or(0.0, |nearest| -nearest.gap);
        let reach =
            if is_buried { f32::INFINITY } else { (STRAIGHT_PER_DEPTH * deepest).min(0.5 * size) };

        let pushed = self
            .pushed_out(near)
            .filter(|place| is_buried || place.distance(start) <= FURTHEST * size);

        // It is never put through a wall. Only one that was itself put deep within what rests, where nothing
        // tells which side it belongs on, may be if there is no other way.
        let scene = self.obstacles.scene;
        let overlapped = near.iter().filter(|near| near.gap < 0.0).map(|near| near.touch.slot);
        let may_cross = is_buried
            && self.log.origin != Origin::Continued
            && self.log.pressed.is_empty()
            && !overlapped.chain(solid.map(|(slot, _)| slot)).any(|slot| scene.has_moved(slot));
        let mut best = Best { place: start, rank: None, may_cross };
        pushed.inspect(|&place| self.consider(start, place, &mut best));
        if D::Vector::AXES > 2
            && let Some(place) = self.pushed_off_faces(FURTHEST * size)
        {
            self.consider(start, place, &mut best);
        }

        if best.rank.is_none_or(|(crosses, _)| crosses) || near.len() > 1 || solid.is_some() {
            let from_solid = solid.and_then(|(slot, shift)| self.way_out_of(slot, center - shift));
            let axes = (0..D::Vector::AXES)
                .flat_map(|axis| [D::Vector::unit(axis), D::Vector::ZERO - D::Vector::unit(axis)]);
            let axes = [self.options.up.unwrap_or(D::Vector::Y)].into_iter().chain(axes);
            let ways =
                near.iter().map(|near| near.touch.plane.normal).chain(from_solid).chain(axes);
            let ways: SmallVec<[D::Vector; 16]> = ways.collect();
            for (index, &way) in ways.iter().enumerate() {
                if !ways[..index].contains(&way)
                    && let Some(place) = self.straight_out(start, (way, reach), &best)
                {
                    self.consider(start, place, &mut best);
                }
            }
        }
        if best.rank.is_none()
            && let Some(up) = self.way_off_terrain(near)
            && let Some(place) = self.straight_out(start, (up, f32::INFINITY), &best)
        {
            self.consider(start, place, &mut best);
        }
        self.at = best.place;
        *near = self.near();
        let (push, skin) = (self.at - start, self.skin());
        self.log.is_stuck = best.rank.is_none();
        for near in near.iter() {
            if near.touch.plane.normal.dot(push) > 0.0 || near.gap < 0.0 {
                self.note(near.touch);
            }
            if let Some(blocks) = self.blocks.as_mut().filter(|_| near.gap < -skin) {
                let Touch { slot, plane, .. } = near.touch;
                blocks.push(Block {
                    slot,
                    plane,
                    left: plane.normal * (near.gap - skin),
                    is_overlap: true,
                });
            }
            if near.gap < -skin
                && scene.store().has_moved(near.touch.slot)
                && !scene.is_stopped(near.touch.slot)
            {
                let level = Some(self.at.dot(near.touch.plane.normal) - near.gap);
                self.log.pressed.push(Pressed { touch: near.touch, level });
            }
        }
    }

    fn consider(&mut self, start: D::Vector, place: D::Vector, best: &mut Best<D::Vector>) {
        let rank = (self.crosses_something(start, place - start), place.distance(start));
        if best.yields_to(rank, self.skin()) {
            (best.place, best.rank) = (place, Some(rank));
        }
    }

    /// Where the least push that satisfies every plane leads, if there is one.
    fn pushed_out(&mut self, near: &AllNear<D>) -> Option<D::Vector> {
        let (start, skin, mut near) = (self.at, self.skin(), near.clone());
        let (mut needs, mut place) = (SmallVec::<[Need<D::Vector>; 8]>::new(), None);
        for _ in 0..MOST_PUSHES {
            let gone = self.at - start;
            needs.extend(near.iter().map(|near| Need {
                plane: near.touch.plane,
                distance: gone.dot(near.touch.plane.normal) - near.gap,
            }));
            let with_gap = |gap: f32| {
                needs
                    .iter()
                    .map(|&need| Need { distance: need.distance + gap, ..need })
                    .collect::<Vec<_>>()
            };
            let Some(push) =
                [skin, 0.0].into_iter().find_map(|gap| least_push(&with_gap(gap), SLACK * skin))
            else {
                break;
            };
            self.at = start + push;
            near = self.near();
            if self.is_free(&near) {
                place = Some(self.at);
                break;
            }
        }
        self.at = start;
        place
    }

    /// The same within `reach`, for the face of each obstacle that the body's centre is furthest in front of. A tip that
    /// is through a corner has the shortest way out of each side round the edge, where there is no room.
    fn pushed_off_faces(&mut self, reach: f32) -> Option<D::Vector> {
        let (start, center, skin) = (self.at, self.obstacles.center(self.at), self.skin());
        let (mut needs, mut place) = (SmallVec::<[Need<D::Vector>; MOST_FACES]>::new(), None);
        for _ in 0..MOST_PUSHES {
            let area = self.obstacles.area(self.at, D::Vector::ZERO, 0.0);
            for obstacle in
                self.obstacles.within(area).filter(|obstacle| obstacle.one_way.is_none())
            {
                let core = obstacle.shape.core();
                let ahead = |face: &D::Vector| center.dot(*face) - core.projection(*face)[1];
                let face = core
                    .face_normals()
                    .take(MOST_FACES)
                    .max_by(|a, b| ahead(a).total_cmp(&ahead(b)));
                let Some(face) = face.filter(|_| self.overlaps_core(&core, self.at)) else {
                    continue;
                };
                let (plane, distance) = (
                    Plane::new(face, self.options),
                    core.projection(face)[1] - self.obstacles.lowest(start, face) + skin,
                );
                if needs.len() < MOST_FACES
                    && !needs
                        .iter()
                        .any(|need| need.plane.is_like(&plane) && need.distance >= distance - skin)
                {
                    needs.push(Need { plane, distance });
                }
            }
            let Some(push) = least_push(&needs, SLACK * skin).filter(|push| push.length() <= reach)
            else {
                break;
            };
            self.at = start + push;
            let near = self.near();
            if self.is_free(&near) {
                place = Some(self.at);
                break;
            }
        }
        self.at = start;
        place
    }

    /// The first free place from `start` along `way`, within `reach`, unless that cannot be the `best`.
    fn straight_out(
        &mut self,
        start: D::Vector,
        (way, reach): (D::Vector, f32),
        best: &Best<D::Vector>,
    ) -> Option<D::Vector> {
        let travelled = self.log.travelled;
        let (mut distance, mut stride) =
            (0.0, (self.obstacles.size().max_element() / 4.0).max(4.0 * self.skin()));
        let mut place = None;
        for _ in 0..MOST_STRIDES {
            // It does not stride over the first place that is clear of all that it overlaps.
            self.at = start + way * distance;
            let step = self.way_off_overlaps(way).map_or(stride, |way_off| way_off.min(stride));
            distance = (distance + step).min(reach + self.skin());
            self.at = start + way * distance;
            let near = self.near();
            if self.is_free(&near) {
                // It comes back until it touches what it has left.
                self.obstacles.heeds_one_way = false;
                self.advance(way * -step.min(distance));
                self.obstacles.heeds_one_way = true;
                place = Some(self.at);
            }
            if place.is_some() || distance >= reach {
                break;
            }
            // Any place further on is further away, and beyond all that has been crossed.
            let may_win = |crosses| best.yields_to((crosses, distance), 0.0);
            if !may_win(false) || (!may_win(true) && self.crosses_something(start, way * distance))
            {
                break;
            }
            stride *= GROWTH;
        }
        (self.at, self.log.travelled) = (start, travelled);
        place
    }

    /// How far along `way` the body is a skin beyond all that it overlaps, if it overlaps any edge.
    fn way_off_overlaps(&mut self, way: D::Vector) -> Option<f32> {
        let (area, skin) = (self.obstacles.area(self.at, D::Vector::ZERO, 0.0), self.skin());
        self.obstacles.cover(area);
        let pairs = self
            .obstacles
            .pairs(self.at, area)
            .map(|(body, obstacle)| (body, obstacle.shape.core()));
        let overlaps = pairs.filter(|(body, core)| {
            core.contact_within(body, 0.0).is_some_and(|it| it.depth > SLACK * skin)
        });
        overlaps
            .map(|(body, core)| core.projection(way)[1] - body.projection(way)[0] + skin)
            .reduce(f32::max)
    }

    /// The direction from `point` to the nearest exposed edge of the collider in `slot`.
    fn way_out_of(&self, slot: Slot, point: D::Vector) -> Option<D::Vector> {
        let dot = D::Shape::point(self.obstacles.origin + point)?;
        Some(self.obstacles.scene.store().shape(slot)?.gap(&dot).normal)
    }

    /// Whether the body goes through anything on its way from `start` by `motion`: something that it was clear
    /// of, or something that it overlapped but that its centre was outside of. For terrain, only its centre counts.
    fn crosses_something(&mut self, start: D::Vector, motion: D::Vector) -> bool {
        let (area, center) =
            (self.obstacles.area(start, motion, 0.0), self.obstacles.center(start));
        self.obstacles.cover(area);
        let Some(path) = Path::new(motion, motion.length()) else { return false };
        let around: SmallVec<[Slot; 2]> =
            self.obstacles.solids_around(center).map(|(slot, _)| slot).collect();
        let (center, skin) = (D::point_core(center), self.skin());
        let is_terrain = |slot| self.obstacles.scene.store().placed(slot).height_axis().is_some();
        self.obstacles.pairs(start, area).filter(|(_, obstacle)| obstacle.one_way.is_none()).any(
            |(body, obstacle)| {
                let core = obstacle.shape.core();
                // The centre leaves a solid that holds it through the back of an edge.
                let is_way_out = around.contains(&obstacle.slot)
                    && obstacle.face.is_none_or(|face| face.dot(motion) >= 0.0);
                let by_center = || {
                    center
                        .cast(path, core, D::Vector::ZERO, Grazing::Ray)
                        .is_some_and(|hit| hit.distance > skin)
                };
                let by_body = || {
                    let hit = body.cast(path, core, self.obstacles.coordinates(), GRAZING);
                    hit.is_some_and(|hit| {
                        !hit.started_inside
                            && (hit.distance - path.length) * hit.normal.dot(path.direction) > skin
                    })
                };
                !is_way_out
                    && (by_center()
                        || (self.log.origin == Origin::Continued
                            && !around.contains(&obstacle.slot)
                            && !is_terrain(obstacle.slot)
                            && by_body()))
            },
        )
    }
}
