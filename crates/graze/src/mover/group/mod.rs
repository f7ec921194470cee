//! Bodies that block, carry or push each other.
//!
//! They move one at a time, and each move is swept against the others where they then are, so two that
//! block each other never overlap or pass. What remains is to choose the order, and to say who makes way.
//! A move that another member stops is not kept at once: that member is first [asked](requests) to move,
//! and the move is tried again. The rounds are:
//!
//! 1. The world carries and pushes each.
//! 2. Those that it has pressed against others get out of its way, and push those along.
//! 3. Those that are on course to meet go as far as that, so that they meet in the middle.
//! 4. Each makes the rest of its own motion.
//! 5. Riders catch up with what carries them.

mod requests;
mod tasks;

use tasks::{Solver, Task};

use super::{
    Log, Origin,
    bodies::{Bodies, layers_of},
    view::Stage,
    within_reason,
};
use crate::{
    Bounds, Dimension, Path, PlacedShape, Vector,
    bvh::GrowingBvh,
    step::Pipeline,
    threads::{Threads, share, useful_threads},
};

/// Riders that block each other can need more than one round to catch up.
const CATCH_UP_ROUNDS: usize = 2;

/// With more kinds of member than this, by their layers, any of them is taken to push any other.
const MOST_KINDS: usize = 64;

/// Work on this many members takes about as long as waking a thread, or as a look at every collider.
const MANY: usize = 256;

#[derive(Default)]
pub(super) struct Member<D: Dimension> {
    pub(super) body: usize,
    /// The bounds that the store has for its colliders, and how far it is from there.
    pub(super) bounds: Bounds<D::Vector>,
    pub(super) offset: D::Vector,
    /// Whether it starts where it was before its parent moved, and then follows that.
    pub(super) follows_parent: bool,
    pub(super) has_met_world: bool,
    pub(super) log: Box<Log<D>>,
    /// The member that it rides, and how much of that one's offset it has followed.
    carrier: Option<usize>,
    followed: D::Vector,
    /// The shares of its own motion that it has yet to make, the next one first.
    shares: [Option<f32>; 2],
    /// Whether it can move into a member that does not block it.
    is_unstoppable: bool,
    /// How many of its tasks of each kind are under way, and how often it has been asked to make way in this round.
    busy: [u32; 2],
    asked: u32,
}

#[derive(Default)]
pub(super) struct Group<D: Dimension> {
    /// In the order of ids.
    pub(super) members: Vec<Member<D>>,
    /// The bounds of each member hold all of its way so far.
    pub(super) tree: GrowingBvh<D::Vector>,
    /// By body, unless there are no members.
    places: Vec<Option<u32>>,
    /// No collider but those of members is on any other layer.
    pub(super) other_layers: u32,
}

impl<D: Dimension> Group<D> {
    #[inline]
    pub(super) fn member_of(&self, body: usize) -> Option<usize> {
        self.places.get(body).copied().flatten().map(|member| member as usize)
    }

    /// How far a body has gone, if it is a member.
    #[inline]
    pub(super) fn offset_of(&self, body: Option<u32>) -> D::Vector {
        let member = body.and_then(|body| self.member_of(body as usize));
        member.map_or(D::Vector::ZERO, |member| self.members[member].offset)
    }

    pub(super) fn solve(
        &mut self,
        pipeline: &Pipeline<D>,
        bodies: &Bodies<D>,
        members: Vec<usize>,
        has_moved: bool,
        threads: &dyn Threads,
    ) {
        self.places.clear();
        self.other_layers = u32::MAX;
        self.members.clear();
        self.members.extend(members.iter().map(|&body| Member { body, ..Member::default() }));
        self.tree.build(members.len(), &|index| {
            bodies.list[members[index as usize]].leaf(&pipeline.store)
        });
        if members.is_empty() {
            return;
        }
        self.places.resize(bodies.list.len(), None);
        (0..).zip(&members).for_each(|(index, &body)| self.places[body] = Some(index));

        if members.len() >= MANY {
            let proxies = pipeline.store.proxies();
            let others = proxies.active().filter(|&slot| {
                bodies.of_slot(slot).and_then(|body| self.member_of(body)).is_none()
            });
            self.other_layers =
                others.fold(0, |all, slot| all | proxies.get(slot).layers.memberships);
        }

        let mut solver = Solver { pipeline, bodies, group: self, stack: Vec::new() };
        solver.prepare(has_moved);
        solver.find_unstoppable();
        let order = solver.carriers_first();
        solver.round(&order, |member, _| (!member.has_met_world).then_some(Task::World));
        solver.escape_all();
        solver.split_motions(threads);
        solver.round(&order, |member, _| member.shares[1].map(|_| Task::Own));
        solver.round(&order, |member, _| member.shares[0].map(|_| Task::Own));
        for _ in 0..CATCH_UP_ROUNDS {
            solver.round(&order, |_, lag| (lag != D::Vector::ZERO).then_some(Task::Own));
        }
    }
}

impl<D: Dimension> Solver<'_, D> {
    /// Finds what each member rides, and takes it back to where its last move left it.
    fn prepare(&mut self, has_moved: bool) {
        let store = &self.pipeline.store;
        for index in 0..self.group.members.len() {
            let (body, view) = (self.body(index), self.view(index, Stage::Whole));
            let origin = body.origin(store);
            let floor = view.floor().filter(|_| origin == Origin::Continued).map(|(slot, _)| slot);
            let of_floor = floor.and_then(|slot| self.member_in(slot));
            let of_ancestor =
                body.ancestor.and_then(|ancestor| self.group.member_of(ancestor as usize));
            let carrier = view.carrier(origin, |floor| store.motion(floor));
            let (offset, is_carried) = (carrier.start(), carrier.floor.is_some());
            let has_met_world = !(has_moved || carrier.moves()) && body.past.crushers.is_empty();
            let log = Log::new(origin, &body.past);

            let member = &mut self.group.members[index];
            member.bounds = body.path_bounds(store);
            member.carrier = of_floor.or(of_ancestor.filter(|_| !is_carried));
            (member.follows_parent, member.has_met_world) =
                (offset != D::Vector::ZERO, has_met_world);
            (*member.log, member.shares[0]) = (log, Some(1.0));
            self.place(index, offset);
        }
    }

    fn find_unstoppable(&mut self) {
        let store = &self.pipeline.store;
        let kind =
            |index| (layers_of(store, self.body(index).shape()), self.body(index).blocked_by);
        let mut kinds: Vec<(u32, u32)> = (0..self.group.members.len()).map(kind).collect();
        kinds.sort_unstable();
        kinds.dedup();
        for index in 0..self.group.members.len() {
            let body = self.body(index);
            let layers = layers_of(store, &body.colliders);
            let passes = |&(own, blocked_by): &(u32, u32)| {
                blocked_by & layers != 0 && body.blocked_by & own == 0
            };
            let is_special = body.colliders.len() > body.shapes || !self.bodies.refused.is_empty();
            self.group.members[index].is_unstoppable |=
                is_special || kinds.len() > MOST_KINDS || kinds.iter().any(passes);
            // What is below a body never blocks it.
            let mut above = body.ancestor;
            while let Some(member) =
                above.and_then(|ancestor| self.group.member_of(ancestor as usize))
            {
                self.group.members[member].is_unstoppable = true;
                above = self.body(member).ancestor;
            }
        }
    }

    /// The members, each after the one that it rides. Of some that ride each other, one rides nothing.
    fn carriers_first(&mut self) -> Vec<usize> {
        let members = &mut self.group.members;
        let (mut order, mut reached_from) = (Vec::new(), vec![usize::MAX; members.len()]);
        for first in 0..members.len() {
            let (start, mut next) = (order.len(), Some(first));
            while let Some(index) = next.filter(|&index| reached_from[index] == usize::MAX) {
                reached_from[index] = first;
                order.push(index);
                members[index].carrier.take_if(|carrier| reached_from[*carrier] == first);
                next = members[index].carrier;
            }
            order[start..].reverse();
        }
        order
    }

    /// Gives each member the task that `task_of` has for it and for how far it lags behind its carrier.
    fn round(
        &mut self,
        order: &[usize],
        task_of: impl Fn(&Member<D>, D::Vector) -> Option<Task<D::Vector>>,
    ) {
        self.group.members.iter_mut().for_each(|member| member.asked = 0);
        for &index in order {
            if let Some(task) = task_of(&self.group.members[index], self.lag(index)) {
                self.run(index, task);
            }
        }
    }

    /// In a row, the deepest is the last, and frees all the others on its way.
    fn escape_all(&mut self) {
        let depth = |member: &Member<D>| {
            let depths = member.log.pressed.iter().map(|pressed| {
                pressed.level.unwrap_or_default() - member.offset.dot(pressed.touch.plane.normal)
            });
            depths.reduce(f32::max)
        };
        let members = self.group.members.iter().enumerate();
        let mut pressed: Vec<(f32, usize)> =
            members.filter_map(|(index, member)| Some((depth(member)?, index))).collect();
        pressed.sort_by(|a, b| b.0.total_cmp(&a.0));
        let order: Vec<usize> = pressed.iter().map(|&(_, index)| index).collect();
        self.round(&order, |_, _| Some(Task::Escape(None)));

        // A member that the game has moved into another is the one that must get out.
        for index in order {
            let (bodies, store, member) =
                (self.bodies, &self.pipeline.store, &mut self.group.members[index]);
            member
                .log
                .pressed
                .retain(|pressed| !bodies.is_stopped_by(store, pressed.touch.slot, member.body));
        }
    }

    /// Cuts each member's motion in two at the time when it would meet another that is coming towards it.
    fn split_motions(&mut self, threads: &dyn Threads) {
        let mut times = vec![1.0; self.group.members.len()];
        let workers = 0..useful_threads(threads, times.len(), MANY);
        share(threads, workers, times.chunks_mut(MANY).enumerate(), |_, (task, times)| {
            (task * MANY..).zip(times).for_each(|(index, time)| *time = self.first_meeting(index));
        });
        for (member, time) in
            self.group.members.iter_mut().zip(times).filter(|&(_, time)| time < 1.0)
        {
            member.shares = [Some(time), Some(1.0 - time)];
        }
    }

    fn first_meeting(&self, index: usize) -> f32 {
        let (store, body, member) =
            (&self.pipeline.store, self.body(index), &self.group.members[index]);
        let Some(bounds) = body.bounds(store).filter(|_| body.motion != D::Vector::ZERO) else {
            return 1.0;
        };
        let (motion, mut first) = (within_reason(body.motion), 1.0_f32);
        self.group.tree.tree.visit(
            bounds.moved(member.offset).along(motion),
            body.blockers(store),
            |other| {
                let (other, offset) = (self.body(other), self.group.members[other].offset);
                let relative = motion - within_reason(other.motion);
                let Some(path) = Path::new(relative, relative.length())
                    .filter(|_| other.motion != D::Vector::ZERO)
                else {
                    return;
                };
                for &slot in other
                    .shape()
                    .iter()
                    .filter(|&&slot| self.bodies.blocks(store, slot, member.body))
                {
                    let hits = body.placed(store).filter_map(|own| {
                        own.cast_along(path, member.offset - offset, store.placed(slot))
                    });
                    let head_on = hits.filter(|hit| {
                        motion.dot(hit.normal) < 0.0 && other.motion.dot(hit.normal) > 0.0
                    });
                    // Two that already touch have no gap to share.
                    let apart = head_on.filter(|hit| {
                        -hit.distance * hit.normal.dot(path.direction)
                            > bounds.half_size().min_element() / 64.0
                    });
                    first = apart.fold(first, |first, hit| first.min(hit.distance / path.length));
                }
            },
        );
        first
    }
}
