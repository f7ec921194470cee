//! All the bodies that move in one step.
//!
//! Those that can block or push another move first, one at a time, as a [`Group`]. To the rest they are
//! then platforms like any other, and each of those can be moved on any thread.

use smallvec::SmallVec;

use super::{
    Log, Move, MoveSettings, Obstacles, Origin, Past, Scene, Walk,
    group::{Group, Member},
    view::{Stage, View},
    within_reason,
};
use crate::{
    Bounds, Dimension, PlacedShape, Vector,
    broad::Slot,
    bvh::{Bvh, Leaf},
    motion::Motion,
    step::Pipeline,
    store::Store,
    threads::Threads,
};

/// Stands for no body.
const NONE: u32 = u32::MAX;

/// A filter is asked about what a body could snap or step on to, up to this many of its sizes away.
const MOST_REACH: f32 = 64.0;

/// A body that is to be moved.
#[derive(Clone, Default)]
pub struct Body<D: Dimension> {
    /// Where its origin is.
    pub position: D::Vector,
    /// The colliders that go where it goes. They all take part.
    pub colliders: SmallVec<[Slot; 2]>,
    /// How many of them, from the first, are its shape. With none, nothing blocks it.
    pub shapes: usize,
    /// The layers that block it.
    pub blocked_by: u32,
    /// How it moves.
    pub options: MoveSettings<D::Vector>,
    /// How far it wants to go.
    pub motion: D::Vector,
    /// Whether a body that it blocks pushes it along.
    pub is_pushable: bool,
    /// The nearest of its ancestors that is a body too.
    pub ancestor: Option<u32>,
    /// The path that its parent has taken since the last step.
    pub parent: Option<Box<Motion<D>>>,
    /// What its last move left.
    pub past: Past<D::Vector>,
}

impl<D: Dimension> Body<D> {
    #[inline]
    pub(super) fn shape(&self) -> &[Slot] {
        &self.colliders[..self.shapes]
    }

    #[inline]
    pub(super) fn placed<'a>(&self, store: &'a Store<D>) -> impl Iterator<Item = &'a D::Shape> {
        self.shape().iter().map(|&slot| store.placed(slot))
    }

    /// The bounds of its shape.
    #[inline]
    pub(super) fn bounds(&self, store: &Store<D>) -> Option<Bounds<D::Vector>> {
        self.placed(store).map(D::Shape::bounds).reduce(Bounds::union)
    }

    #[inline]
    pub(super) fn origin(&self, store: &Store<D>) -> Origin {
        let origin = |bounds| self.past.origin(self.position, bounds, self.parent.as_deref());
        self.bounds(store).map_or(Origin::Placed, origin)
    }

    /// The bounds of all its colliders' paths.
    pub(super) fn path_bounds(&self, store: &Store<D>) -> Bounds<D::Vector> {
        let proxies = self.colliders.iter().map(|&slot| store.proxies().get(slot).bounds);
        proxies.reduce(Bounds::union).unwrap_or_default()
    }

    /// Those of its own motion too, and the layers that its colliders are on.
    pub(super) fn leaf(&self, store: &Store<D>) -> Leaf<D::Vector> {
        let bounds = self.path_bounds(store);
        // What it stands on is a little below it.
        let margin =
            bounds.half_size().max_element() / 32.0 + 64.0 * f32::EPSILON * bounds.magnitude();
        let bounds = bounds.along(within_reason(self.motion)).grown(D::Vector::splat(margin));
        let spaces = self.colliders.iter().map(|&slot| Some(store.space(slot)));
        let space = spaces.reduce(|a, b| a.filter(|_| a == b)).unwrap_or(Some(0));
        Leaf { bounds, layers: layers_of(store, &self.colliders), space }
    }

    /// The layers and the space of what can block it. Its space is that of the first collider of its shape.
    #[inline]
    pub(super) fn blockers(&self, store: &Store<D>) -> (Option<u32>, Option<u32>) {
        (Some(self.blocked_by), Some(self.shape().first().map_or(0, |&slot| store.space(slot))))
    }
}

/// The layers that any of `slots` is on.
#[inline]
pub(super) fn layers_of<D: Dimension>(store: &Store<D>, slots: &[Slot]) -> u32 {
    slots.iter().fold(0, |all, &slot| all | store.proxies().get(slot).layers.memberships)
}

/// The bodies of one step, and what blocks each.
#[derive(Default)]
pub(super) struct Bodies<D: Dimension> {
    pub(super) list: Vec<Body<D>>,
    /// By slot, the body that it goes with.
    by_slot: Vec<u32>,
    /// Bodies, each with a collider that does not block it after all. It is sorted.
    pub(super) refused: Vec<(u32, Slot)>,
}

impl<D: Dimension> Bodies<D> {
    #[inline]
    pub(super) fn of_slot(&self, slot: Slot) -> Option<usize> {
        self.by_slot.get(slot as usize).filter(|&&body| body != NONE).map(|&body| body as usize)
    }

    /// Whether the collider in `slot` blocks a body. None that goes where the body goes does.
    #[inline]
    pub(super) fn blocks(&self, store: &Store<D>, slot: Slot, index: usize) -> bool {
        let (body, proxy) = (&self.list[index], store.proxies().get(slot));
        let ancestor = |&other: &usize| self.list[other].ancestor.map(|above| above as usize);
        proxy.layers.memberships & body.blocked_by != 0
            && body.shape().first().is_some_and(|&own| {
                store.proxies().get(own).owner != proxy.owner
                    && store.space(own) == store.space(slot)
            })
            && !std::iter::successors(self.of_slot(slot), ancestor).any(|other| other == index)
            && self.refused.binary_search(&(index as u32, slot)).is_err()
    }

    /// Whether the collider in `slot` is the shape of a body that body `index` blocks, and so cannot move into it.
    #[inline]
    pub(super) fn is_stopped_by(&self, store: &Store<D>, slot: Slot, index: usize) -> bool {
        self.of_slot(slot).is_some_and(|other| {
            self.list[other].shape().contains(&slot)
                && self.list[index].shape().iter().any(|&own| self.blocks(store, own, other))
        })
    }
}

/// Moves many bodies in one step. Add them all, [`solve`](Self::solve), and then ask for each one's move.
#[derive(Default)]
pub struct Movers<D: Dimension> {
    bodies: Bodies<D>,
    group: Group<D>,
}

impl<D: Dimension> Movers<D> {
    /// Forgets the bodies of the last step.
    pub fn clear(&mut self) {
        let Bodies { list, by_slot, refused } = &mut self.bodies;
        by_slot.fill(NONE);
        list.clear();
        refused.clear();
    }

    /// Adds a body. They are numbered from 0, and no result depends on that.
    #[inline]
    pub fn add(&mut self, body: Body<D>) {
        let Bodies { list, by_slot, .. } = &mut self.bodies;
        for &slot in &body.colliders {
            by_slot.resize(by_slot.len().max(slot as usize + 1), NONE);
            by_slot[slot as usize] = list.len() as u32;
        }
        list.push(body);
    }

    /// Says which of the bodies is the nearest among the ancestors of another. They must form no loop.
    pub fn set_ancestor(&mut self, body: usize, ancestor: usize) {
        self.bodies.list[body].ancestor = Some(ancestor as u32);
    }

    /// Keeps, of the colliders that could block each body in this step, those for which `keep` is true.
    /// They come in the order of ids.
    pub fn retain_blockers(
        &mut self,
        pipeline: &Pipeline<D>,
        mut keep: impl FnMut(usize, Slot) -> bool,
    ) {
        let (store, bodies) = (&pipeline.store, &self.bodies);
        let travel = |motion: &Motion<D>, at: D::Vector| motion.travel_to(at).length();
        let speeds = bodies.list.iter().map(|body| within_reason(body.motion).length());
        let fastest = speeds.fold(0.0, f32::max);
        let mut order: Vec<usize> = (0..bodies.list.len()).collect();
        order
            .sort_by_key(|&index| bodies.list[index].colliders.first().map(|&slot| store.id(slot)));
        let mut refused = Vec::new();
        for (index, body) in order.into_iter().map(|index| (index, &bodies.list[index])) {
            let Some(bounds) = body.bounds(store) else { continue };
            let size = 2.0 * bounds.half_size().max_element();
            let query =
                pipeline.query(body.blockers(store), |slot, _| bodies.blocks(store, slot, index));
            // Another body may come as far, or push it as far. So may anything that moves nearby.
            let reach = size
                + 2.0 * (fastest + within_reason(body.motion).length())
                + body.options.reach().min(MOST_REACH * size)
                + body.parent.as_ref().map_or(0.0, |parent| travel(parent, body.position));
            let near = |reach: f32| query.admitted_in(bounds.grown(D::Vector::splat(reach)));
            let pushes =
                near(reach).filter_map(|slot| Some(travel(&store.motion(slot)?, body.position)));
            let candidates = near(reach + 4.0 * pushes.fold(0.0, f32::max));
            refused.extend(
                candidates.filter(|&slot| !keep(index, slot)).map(|slot| (index as u32, slot)),
            );
        }
        self.bodies.refused.append(&mut refused);
        self.bodies.refused.sort_unstable();
    }

    /// Moves the bodies that others depend on. `has_moved` is whether anything that blocks a body has
    /// moved since the last step.
    pub fn solve(&mut self, pipeline: &Pipeline<D>, has_moved: bool, threads: &dyn Threads) {
        let members = self.members(&pipeline.store);
        self.group.solve(pipeline, &self.bodies, members, has_moved, threads);
    }

    /// The bodies that block another, could push another, or are moved with another.
    fn members(&self, store: &Store<D>) -> Vec<usize> {
        let list = &self.bodies.list;
        // The layers that block at least one body, and at least two.
        let (once, twice) = list.iter().fold((0, 0), |(once, twice), body| {
            (once | body.blocked_by, twice | (once & body.blocked_by))
        });
        let pushable: Vec<&Body<D>> =
            list.iter().filter(|body| body.is_pushable && body.shapes > 0).collect();
        let mut pushables = Bvh::default();
        pushables.build(0..pushable.len() as u32, &|index| pushable[index as usize].leaf(store));
        let could_push = |body: &Body<D>| {
            let (mut is_near, Leaf { bounds, .. }) = (false, body.leaf(store));
            pushables.visit(bounds.grown(bounds.half_size() * 2.0), body.blockers(store), |_| {
                is_near = true
            });
            is_near
        };

        let mut members = Vec::new();
        for (index, body) in list.iter().enumerate() {
            let blocks =
                layers_of(store, &body.colliders) & (twice | (once & !body.blocked_by)) != 0;
            if blocks || body.ancestor.is_some() || (!pushable.is_empty() && could_push(body)) {
                members.push(index);
            }
            members.extend(body.ancestor.map(|ancestor| ancestor as usize));
        }
        members.sort_unstable_by_key(|&index| {
            (list[index].colliders.first().map(|&slot| store.id(slot)), index)
        });
        members.dedup();
        members
    }

    /// The move of a body, and the part of its offset that its ancestors do not make for it.
    #[inline]
    pub fn move_of(&self, pipeline: &Pipeline<D>, index: usize) -> (Move<D>, D::Vector) {
        let (bodies, group) = (&self.bodies, &self.group);
        let (body, view) = (
            &bodies.list[index],
            View { pipeline, bodies, group, viewer: index, stage: Stage::Whole },
        );
        let above = group.offset_of(body.ancestor);
        let done = match group.member_of(index) {
            Some(member) => report(&view, body, &group.members[member], above),
            None => move_alone(&view, body),
        };
        let offset = done.offset - above;
        (done, offset)
    }
}

/// The move of a body that no other depends on.
fn move_alone<D: Dimension>(view: &View<D>, body: &Body<D>) -> Move<D> {
    let Some(bounds) = body.bounds(view.store()) else { return Move::unblocked(body.motion) };
    let origin = body.past.origin(body.position, bounds, body.parent.as_deref());
    let carrier = view.carrier(origin, |floor| view.motion(floor));
    let log = Log::new(origin, &body.past);
    Walk::run(
        view,
        (body.placed(view.store()), bounds),
        (&body.past, &carrier, log),
        body.motion,
        &body.options,
    )
}

/// What a member of the group has done. Its ancestors have gone by `above`.
fn report<D: Dimension>(
    view: &View<D>,
    body: &Body<D>,
    member: &Member<D>,
    above: D::Vector,
) -> Move<D> {
    let Some(mut obstacles) =
        Obstacles::new(view, body.placed(view.store()), &body.options, D::Vector::ZERO)
    else {
        return Move::unblocked(member.offset);
    };
    obstacles.heeds_one_way = !body.options.drops;
    let mut walk = Walk::new(obstacles, &body.options, member.offset, Log::clone(&member.log));
    let carrier = view.carrier(member.log.origin, |floor| view.motion(floor));
    walk.log.carried = carrier.carried(walk.skin()).map(|carried| carried - above);
    let near = walk.near();
    walk.finish(&near)
}
