//! The first stage of a move: the world goes from where it was to where it is, and takes the body along.
//!
//! Time goes from 0 to 1 in spans. In each, the body wishes to follow its floor or its parent. Every
//! obstacle that it would meet on that way, by their relative motion, gives a plane that it must end in
//! front of, and the way becomes the nearest one that satisfies them all. A plane stands for its obstacle
//! only nearby, so a span is halved if something turns far in it, if the body ends away from what pushed
//! it, or if there is no way. If there is none although all of them touch, the body is [pressed](super::crush).

use smallvec::SmallVec;

use super::{
    Past, Pressed, SLACK, Touch, Walk,
    corners::lip,
    obstacles::{Obstacle, visit_obstacles},
    planes::Need,
    settle::TOUCHING,
    slide::GRAZING,
};
use crate::{
    Affine, ConvexCore, ConvexPiece, Dimension, Path, PlacedShape, Vector, broad::Slot,
    motion::Motion,
};

/// What suddenly goes more than this many of a body's sizes in one step has leapt, and pushes nothing.
pub(super) const LEAP: f32 = 2.0;

/// Nothing turns by more than this many radians in one span.
const MOST_TURN: f32 = 1.0 / 8.0;

/// The most spans that are tried in one step, and the most planes in one span.
const MOST_SPANS: usize = 512;
const MOST_PLANES: usize = 8;

/// A plane is good while its obstacle ends within this fraction of the body's size.
const ASTRAY: f32 = 1.0 / 128.0;

/// Two normals whose cosine is above this are those of one surface.
const SAME_SURFACE: f32 = 0.9;

/// What a body wishes to follow.
#[derive(Default)]
pub(super) struct Carrier<'a, D: Dimension> {
    /// The body's origin in the world, and the path of its parent.
    pub(super) parent: Option<(D::Vector, &'a Motion<D>)>,
    /// Its floor, the point underfoot at the start, and the floor's path.
    pub(super) floor: Option<(Slot, D::Vector, Motion<D>)>,
    /// Whether the body was there for the whole step. If not, it is pushed only by what ends up in it.
    pub(super) is_swept: bool,
}

impl<D: Dimension> Carrier<'_, D> {
    #[inline]
    pub(super) fn moves(&self) -> bool {
        self.parent.is_some() || self.floor.is_some()
    }

    /// Where the body starts, from where its parent has put it.
    pub(super) fn start(&self) -> D::Vector {
        self.with_parent(0.0)
    }

    fn with_parent(&self, time: f32) -> D::Vector {
        self.parent
            .map_or(D::Vector::ZERO, |(origin, parent)| parent.back_to(time, origin).translation())
    }

    /// How far the floor has taken it by `time`, other than with its parent.
    fn with_floor(&self, time: f32, skin: f32) -> D::Vector {
        let Some((_, point, floor)) = &self.floor else { return D::Vector::ZERO };
        let travel = floor.travel_from(*point, time);
        let Some((_, parent)) = self.parent else { return travel };
        let own = travel - parent.travel_from(*point, time);
        if own.length() > 0.5 * skin { own } else { D::Vector::ZERO }
    }

    /// How far the floor takes it in all, other than with its parent.
    pub(super) fn carried(&self, skin: f32) -> Option<D::Vector> {
        self.floor.as_ref().map(|_| self.with_floor(1.0, skin))
    }

    fn turn(&self) -> f32 {
        let floor = self.floor.as_ref().map_or(0.0, |(.., floor)| floor.turn());
        self.parent.map_or(floor, |(_, parent)| parent.turn().max(floor))
    }
}

/// A stretch of time, and the body's way in it.
#[derive(Clone, Copy)]
struct Span<V: Vector> {
    times: [f32; 2],
    way: V,
    /// Where it would be at the end of the step, if nothing were in its way.
    goal: V,
}

/// An obstacle in one span.
struct SweptObstacle<'s, 'a, D: Dimension> {
    obstacle: &'s Obstacle<'a, D>,
    motion: Option<&'s Motion<D>>,
    /// They take it from where it ends the step to where it starts and ends the span.
    maps: [D::Pose; 2],
}

/// A plane that the body must end a span in front of.
#[derive(Clone, Copy)]
struct Constraint<D: Dimension> {
    touch: Touch<D>,
    /// How far along the normal the body must go to touch it, and the gap between them at the start.
    need: f32,
    gap: f32,
    /// How far it advances along the normal in the span, and in the rest of the step after that.
    advance: [f32; 2],
    /// Whether it is a lip, and how far the body goes until they meet.
    rank: (bool, f32),
}

type Constraints<D> = SmallVec<[Constraint<D>; 4]>;

enum Outcome<V: Vector> {
    Way(V),
    TooLong,
    /// The span can be tried again, now that something no longer pushes.
    Pressed,
}

impl<D: Dimension> Walk<'_, D> {
    /// Takes the body from where it was at the start of the step to where the world leaves it.
    #[inline(never)]
    pub(super) fn let_the_world_move(&mut self, past: &Past<D::Vector>, carrier: &Carrier<D>) {
        self.recall_crushers(past);
        let skin = self.skin();
        let wish = |time: f32| carrier.with_parent(time) + carrier.with_floor(time, skin);
        let (mut time, mut length) = (0.0_f32, (MOST_TURN / carrier.turn()).min(1.0));
        // It is kept apart from the wish, so that a body that meets nothing ends exactly there.
        let first = self.at - wish(0.0);
        let mut astray = first;
        for _ in 0..MOST_SPANS {
            let end = (time + length).min(1.0);
            let way = wish(end) - wish(time);
            match self.find_way(Span { times: [time, end], way, goal: wish(1.0) + astray }, carrier)
            {
                Outcome::Way(found) => {
                    astray += found - way;
                    self.log.travelled += found.length();
                    (self.at, time) = (wish(end) + astray, end);
                    length = (2.0 * length).min(MOST_TURN / carrier.turn());
                }
                Outcome::TooLong => length = 0.5 * (end - time),
                Outcome::Pressed => {}
            }
            if time >= 1.0 {
                break;
            }
        }
        self.log.pushed += astray - first;
        self.log.carried = carrier.carried(skin);
        // The body does not turn with its floor, so a corner that stood on that may have been left behind.
        if let Some(up) =
            self.options.up.filter(|_| carrier.floor.is_some() && carrier.turn() > 0.0)
        {
            let drop = carrier.turn().min(1.0) * self.obstacles.size().element_sum();
            self.land(up, drop, (D::Vector::ZERO, 0.0));
        }
        self.measure_crushers();
    }

    fn find_way(&mut self, wished: Span<D::Vector>, carrier: &Carrier<D>) -> Outcome<D::Vector> {
        let (mut span, mut constraints, skin) = (wished, Constraints::new(), self.skin());
        loop {
            let Ok(found) = self.first_conflict(span, carrier, &constraints) else {
                return Outcome::TooLong;
            };
            let Some(constraint) = found else { break };
            constraints.push(constraint);
            let way = self.satisfy(wished.way, &constraints);
            match way.filter(|_| constraints.len() <= MOST_PLANES) {
                Some(way) => span.way = way,
                None => return self.squeeze(wished, &constraints),
            }
        }

        let way = span.way;
        constraints.retain(|plane| way.dot(plane.touch.plane.normal) <= plane.need + 1.5 * skin);
        let size = self.obstacles.size().max_element();
        let is_near = |plane: &Constraint<D>| {
            self.ends_near(span, carrier, plane, 2.0 * skin + ASTRAY * size)
        };
        if way.distance(wished.way) > ASTRAY * size + 2.0 * skin && !constraints.iter().all(is_near)
        {
            return Outcome::TooLong;
        }
        constraints.iter().for_each(|plane| self.note_block(plane.touch, wished.way - way));
        Outcome::Way(way)
    }

    /// The way nearest to `wish` that satisfies `constraints`, with as much of a skin as there is room for.
    fn satisfy(&self, wish: D::Vector, constraints: &[Constraint<D>]) -> Option<D::Vector> {
        let skin = self.skin();
        [1.0, 1.0 / 3.0, 0.0].into_iter().find_map(|share| {
            let needs = constraints.iter().map(|Constraint { touch, need, gap, .. }| {
                // What it was already within does not throw it out.
                let gap = if *gap < -skin { *gap } else { share * skin };
                Need { plane: touch.plane, distance: need + gap - wish.dot(touch.plane.normal) }
            });
            let push = self.push_for(&needs.collect::<SmallVec<[Need<D::Vector>; 4]>>())?;
            let fastest = constraints.iter().map(|plane| plane.advance[0]).fold(0.0, f32::max);
            self.is_gentle(wish + push, fastest, wish.length()).then_some(wish + push)
        })
    }

    /// What becomes of a span in which no way satisfies `constraints`.
    fn squeeze(
        &mut self,
        span: Span<D::Vector>,
        constraints: &[Constraint<D>],
    ) -> Outcome<D::Vector> {
        let skin = self.skin();
        let fastest = constraints.iter().map(|plane| plane.advance[0]).fold(0.0, f32::max);
        let is_short = fastest + span.way.length() <= skin;
        if !is_short && constraints.iter().any(|plane| plane.gap > TOUCHING * skin) {
            return Outcome::TooLong;
        }
        constraints.iter().for_each(|plane| self.note_block(plane.touch, span.way));
        // What rests never gives. Of the others, it is the one without which there is room, and a floor last.
        let rank = |index: usize| {
            let (plane, mut others) = (&constraints[index], Constraints::from(constraints));
            others.remove(index);
            let has_room = self.satisfy(span.way, &others).is_some();
            (has_room, !plane.touch.plane.is_floor(), plane.advance[0])
        };
        let pushers = (0..constraints.len()).filter(|&index| constraints[index].advance[0] > 0.0);
        let Some(index) = pushers.reduce(|a, b| if rank(b) > rank(a) { b } else { a }) else {
            return Outcome::Way(D::Vector::ZERO);
        };
        let Constraint { touch, need, advance, .. } = constraints[index];
        let level = self.at.dot(touch.plane.normal) + need + advance[1];
        self.log.pressed.push(Pressed { touch, level: Some(level) });
        Outcome::Pressed
    }

    /// The first plane that the way of `span` does not satisfy, besides `known`. It fails if the span is too long.
    fn first_conflict(
        &self,
        span: Span<D::Vector>,
        carrier: &Carrier<D>,
        known: &[Constraint<D>],
    ) -> Result<Option<Constraint<D>>, ()> {
        let (mut first, skin) = (None::<Constraint<D>>, self.skin());
        self.visit_span(span, carrier, skin, |swept| {
            for body in self.obstacles.body(self.at) {
                let Some(plane) = self.constraint(&swept, body, span, carrier) else { continue };
                let is_known = |other: &Constraint<D>| {
                    other.touch.plane.is_like(&plane.touch.plane)
                        && other.need >= plane.need - SLACK * skin
                };
                let order = |plane: &Constraint<D>| (plane.rank, plane.touch.part);
                if !known.iter().any(is_known)
                    && first.is_none_or(|first| order(&plane) < order(&first))
                {
                    first = Some(plane);
                }
            }
        })?;
        Ok(first)
    }

    /// The plane that keeps a piece of the `body` clear of an obstacle, if it would not be without one.
    fn constraint(
        &self,
        swept: &SweptObstacle<D>,
        body: D::Core<'_>,
        span: Span<D::Vector>,
        carrier: &Carrier<D>,
    ) -> Option<Constraint<D>> {
        let &SweptObstacle { obstacle, motion, maps: [before, after] } = swept;
        let (skin, coordinates) = (self.skin(), self.obstacles.coordinates());
        let [then, now] = [before, after].map(|map| obstacle.shape.core().mapped(&map));
        let middle = self.obstacles.middle(self.at);
        let relative =
            before.transform_point(after.inverse_transform_point(middle + span.way)) - middle;
        let turns = !before.has_axes_of(&after);

        // The two are swept as they are turned at the start. What only the turn brings together is
        // found by its overlap at the end.
        let path = Path::new(relative, relative.length() + 0.5 * skin)
            .filter(|_| relative.length() > SLACK * SLACK * skin);
        let impact = path.and_then(|path| body.cast(path, then, coordinates, GRAZING));
        let (mut normal, point, distance) = match impact
            .filter(|hit| hit.normal.dot(relative) < 0.0)
        {
            Some(impact) => (impact.normal, impact.point, impact.distance),
            None if turns && now.contact_within(&body.moved(span.way), 0.25 * skin).is_some() => {
                let nearest = then.contact_within(&body, f32::INFINITY)?;
                let point = nearest.surface_point();
                (nearest.normal, point, (-nearest.depth).max(0.0))
            }
            None => return None,
        };
        let direction = relative.normalize_or_zero();
        let there = body.moved(direction * distance);
        let gap = body.projection(normal)[0] - then.projection(normal)[1];
        let is_inside = gap < -skin;
        let at_rest = before.inverse();
        let own_normal = at_rest.transform_normal(normal).normalize_or(normal);
        if (is_inside && (obstacle.one_way.is_some() || !carrier.is_swept))
            || !self.is_blocked_by(obstacle, &there.mapped(&at_rest), own_normal)
            || self.has_passed_into(obstacle, &then, normal)
        {
            return None;
        }
        let lip = lip::<D>((&there, &then), (normal, direction), false, skin)
            .filter(|_| impact.is_some());
        normal = lip.map_or(normal, |(way, _)| way);

        // A flat side's normal turns with it. That of the body's own side, or of a wheel, does not.
        let need_along = |normal: D::Vector| now.projection(normal)[1] - body.projection(normal)[0];
        let shortfall = |normal: D::Vector| need_along(normal) - span.way.dot(normal);
        if turns && lip.is_none() {
            let turned = after.transform_normal(own_normal).normalize_or(normal);
            normal = if shortfall(turned) < shortfall(normal) { turned } else { normal };
        }
        if shortfall(normal) + gap.min(skin) <= SLACK * skin && shortfall(normal) <= 0.0 {
            return None;
        }
        let end = at_rest.transform_point(point);
        let point_after = after.transform_point(end);
        let advance = [point_after - point, end - point_after].map(|way| way.dot(normal));
        let advance = if motion.is_some() { advance } else { [0.0; 2] };
        Some(Constraint {
            touch: self.touch(obstacle, self.at + span.way, normal, point_after),
            need: need_along(normal),
            gap: if lip.is_some() { 0.0 } else { gap },
            advance,
            rank: (lip.is_some(), distance / relative.length().max(skin)),
        })
    }

    /// Whether the body ends `span` within `reach` of a surface like that of `plane`.
    fn ends_near(
        &self,
        span: Span<D::Vector>,
        carrier: &Carrier<D>,
        plane: &Constraint<D>,
        reach: f32,
    ) -> bool {
        let mut is_near = false;
        let visited =
            self.visit_span(span, carrier, reach, |SweptObstacle { obstacle, maps, .. }| {
                let core = obstacle.shape.core().mapped(&maps[1]);
                let mut contacts = self
                    .obstacles
                    .body(self.at + span.way)
                    .filter_map(|body| core.contact_within(&body, reach));
                is_near |= contacts
                    .any(|contact| contact.normal.dot(plane.touch.plane.normal) > SAME_SURFACE);
            });
        is_near && visited.is_ok()
    }

    /// Visits each obstacle that comes within `margin` of the body. It fails if one turns too far in `span`.
    fn visit_span(
        &self,
        span: Span<D::Vector>,
        carrier: &Carrier<D>,
        margin: f32,
        mut visit: impl FnMut(SweptObstacle<D>),
    ) -> Result<(), ()> {
        let (scene, origin) = (self.obstacles.scene, self.obstacles.origin);
        let ends = [self.at, self.at + span.way]
            .map(|at| self.obstacles.area(at, D::Vector::ZERO, margin));
        let (area, length) = (ends[0].union(ends[1]), span.times[1] - span.times[0]);
        for (slot, shift) in self.obstacles.colliders(area) {
            let is_floor = carrier.floor.as_ref().is_some_and(|(floor, ..)| *floor == slot);
            let motion = scene.motion(slot);
            let mut in_own_place = area;
            let mut maps = [D::Pose::default(); 2];
            if let Some(motion) = &motion {
                let (middle, size) =
                    (self.obstacles.middle(self.at), self.obstacles.size().max_element());
                if !is_floor
                    && motion.leaps(
                        origin + middle,
                        scene.store().placed(slot).bounds(),
                        LEAP * size,
                    )
                {
                    continue;
                } else if motion.turn() * length > 1.01 * MOST_TURN {
                    return Err(());
                }
                maps = span.times.map(|time| motion.back_to(time, origin));
                let [from, to] = [0, 1].map(|end| ends[end].mapped(&maps[end].inverse()));
                in_own_place = from.union(to);
                // A turn moves a point along each axis by what it has on the others.
                let half = in_own_place.half_size();
                let arm = (2..D::Vector::AXES)
                    .fold(half.starting_at(1), |arm, axis| arm + half.starting_at(axis));
                in_own_place = in_own_place.grown(arm * motion.turn() * length);
            }
            visit_obstacles(scene.store(), slot, origin - shift, in_own_place, |obstacle| {
                let pushes = motion.is_some()
                    && (carrier.is_swept
                        || is_floor
                        || self.overlaps_core(&obstacle.shape.core(), span.goal));
                let (motion, maps, area) = if pushes {
                    (motion.as_ref(), maps, in_own_place)
                } else {
                    (None, [D::Pose::default(); 2], area)
                };
                if obstacle.bounds.intersects(&area) {
                    visit(SweptObstacle { obstacle: &obstacle, motion, maps });
                }
            });
        }
        Ok(())
    }
}
