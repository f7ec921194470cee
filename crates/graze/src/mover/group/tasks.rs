//! The things that a member is given to do, and the stack on which one waits for another.

use smallvec::SmallVec;

use super::{Group, Member};
use crate::{
    Dimension, Vector,
    broad::Slot,
    motion::Motion,
    mover::{
        Block, Body, Carrier, Log, Obstacles, Past, Scene, Walk,
        bodies::Bodies,
        corners::Nudge,
        planes::Need,
        view::{Stage, View},
        within_reason,
    },
    step::Pipeline,
};

/// A task is tried at most this often. What then still stops it is a wall.
const MOST_ATTEMPTS: usize = 24;

/// A member is asked to make way at most this often in one round, which bounds the work in a packed heap.
pub(super) const MOST_ASKED: u32 = 16;

#[derive(Clone, Copy)]
pub(super) enum Task<V: Vector> {
    /// Be carried and pushed by what the game has moved.
    World,
    /// The same for one move of a member that it does not block.
    Yield { pusher: usize, travel: V },
    /// Get out of the way of what presses it, and perhaps of a member that is itself pressed.
    Escape(Option<Need<V>>),
    /// Catch up with its carrier, and make the next share of its own motion.
    Own,
    /// Go ahead of its carrier, which it blocks, by this much.
    Follow(V),
    /// Be pushed this far.
    Push(V),
}

/// The two kinds of task: a member's own, and those in which it makes way for another.
pub(super) const OWN: usize = 0;
pub(super) const MAKING_WAY: usize = 1;

impl<V: Vector> Task<V> {
    pub(super) fn kind(self) -> usize {
        if matches!(self, Self::World | Self::Own) { OWN } else { MAKING_WAY }
    }
}

/// A task that is under way.
pub(super) struct Turn<V: Vector> {
    pub(super) member: usize,
    pub(super) task: Task<V>,
    has_begun: bool,
    attempts: usize,
    /// The members that it has asked to make way, each with where that then was.
    pub(super) asked: SmallVec<[(usize, V); 2]>,
}

/// What would come of a task.
struct Attempt<D: Dimension> {
    offset: D::Vector,
    log: Log<D>,
    blocks: Vec<Block<D::Vector>>,
}

pub(super) struct Solver<'a, D: Dimension> {
    pub(super) pipeline: &'a Pipeline<D>,
    pub(super) bodies: &'a Bodies<D>,
    pub(super) group: &'a mut Group<D>,
    /// A row of crates is as deep as it is long, so this is not the thread's own stack.
    pub(super) stack: Vec<Turn<D::Vector>>,
}

impl<'a, D: Dimension> Solver<'a, D> {
    pub(super) fn body(&self, member: usize) -> &'a Body<D> {
        &self.bodies.list[self.group.members[member].body]
    }

    /// The member that the collider in `slot` goes with.
    pub(super) fn member_in(&self, slot: Slot) -> Option<usize> {
        self.group.member_of(self.bodies.of_slot(slot)?)
    }

    pub(super) fn view(&self, member: usize, stage: Stage<D::Vector>) -> View<'_, D> {
        let viewer = self.group.members[member].body;
        View { pipeline: self.pipeline, bodies: self.bodies, group: self.group, viewer, stage }
    }

    fn walk<'v>(
        &'v self,
        view: &'v View<D>,
        index: usize,
        motion: D::Vector,
    ) -> Option<Walk<'v, D>> {
        let (body, member) = (self.body(index), &self.group.members[index]);
        let obstacles =
            Obstacles::new(view, body.placed(&self.pipeline.store), &body.options, motion)?;
        Some(Walk::new(obstacles, &body.options, member.offset, Log::clone(&member.log)))
    }

    /// How far a member is behind the one that it rides.
    pub(super) fn lag(&self, index: usize) -> D::Vector {
        let member = &self.group.members[index];
        member
            .carrier
            .map_or(D::Vector::ZERO, |carrier| self.group.members[carrier].offset - member.followed)
    }

    pub(super) fn place(&mut self, index: usize, offset: D::Vector) {
        if std::mem::replace(&mut self.group.members[index].offset, offset) != offset {
            for &slot in &self.body(index).colliders {
                self.group
                    .tree
                    .grow(index, self.pipeline.store.proxies().get(slot).bounds.moved(offset));
            }
        }
    }

    /// Does a task, and all that it calls for.
    pub(super) fn run(&mut self, member: usize, task: Task<D::Vector>) {
        self.queue(member, task);
        while let Some(mut turn) = self.stack.pop() {
            turn.attempts += 1;
            let may_ask = turn.attempts < MOST_ATTEMPTS;
            let mut request = self.carrier_first(&turn).filter(|_| may_ask);
            if request.is_none() {
                if !std::mem::replace(&mut turn.has_begun, true) {
                    self.group.members[turn.member].busy[turn.task.kind()] += 1;
                }
                let attempt = self.attempt(turn.member, turn.task);
                request = attempt
                    .blocks
                    .iter()
                    .filter(|_| may_ask)
                    .find_map(|block| self.request(&turn, block));
                if request.is_none() {
                    self.keep(turn.member, turn.task, attempt);
                }
            }
            if let Some((other, task)) = request {
                if task.kind() == MAKING_WAY {
                    turn.asked.push((other, self.group.members[other].offset));
                }
                self.group.members[other].asked += 1;
                self.stack.push(turn);
                self.queue(other, task);
            }
        }
    }

    fn queue(&mut self, member: usize, task: Task<D::Vector>) {
        self.stack.push(Turn {
            member,
            task,
            has_begun: false,
            attempts: 0,
            asked: SmallVec::new(),
        });
    }

    fn attempt(&self, index: usize, task: Task<D::Vector>) -> Attempt<D> {
        let (body, member) = (self.body(index), &self.group.members[index]);
        let (stage, motion) = match task {
            Task::World => (Stage::World, D::Vector::ZERO),
            Task::Yield { pusher, travel } => (Stage::Push(pusher, travel), D::Vector::ZERO),
            Task::Escape(_) => (Stage::Still, D::Vector::ZERO),
            Task::Own => {
                (Stage::Still, within_reason(body.motion) * member.shares[0].unwrap_or(0.0))
            }
            Task::Follow(motion) | Task::Push(motion) => (Stage::Still, motion),
        };
        let view = self.view(index, stage);
        let Some(mut walk) = self.walk(&view, index, motion) else {
            let lag = if matches!(task, Task::Own) { self.lag(index) } else { D::Vector::ZERO };
            return Attempt {
                offset: member.offset + motion + lag,
                log: Log::default(),
                blocks: Vec::new(),
            };
        };
        walk.blocks = Some(Vec::new());
        match task {
            Task::World => {
                let path_of = |floor| match view.is_stopped(floor) {
                    true => view.store().motion(floor),
                    false => view.motion(floor),
                };
                walk.let_the_world_move(&body.past, &view.carrier(member.log.origin, path_of));
            }
            Task::Yield { pusher, travel } => {
                let path = Motion::shifted(None, [D::Vector::ZERO, travel])
                    .filter(|_| member.carrier == Some(pusher));
                let floor = path.map(|path| (Slot::MAX, body.position, path));
                let carrier = Carrier { parent: None, floor, is_swept: true };
                walk.let_the_world_move(&Past::default(), &carrier);
                if carrier.moves() {
                    walk.log.pushed = member.log.pushed;
                }
            }
            Task::Escape(need) => walk.escape(need),
            Task::Own => {
                let lag = walk.log.less_pushes(self.lag(index));
                walk.slide(lag, Nudge::Never);
                if member.shares[0].is_some() {
                    walk.go(motion);
                }
            }
            Task::Follow(_) => walk.slide(motion, Nudge::Never),
            Task::Push(_) => walk.be_pushed(motion),
        }
        Attempt { offset: walk.at, log: walk.log, blocks: walk.blocks.unwrap_or_default() }
    }

    fn keep(
        &mut self,
        index: usize,
        task: Task<D::Vector>,
        Attempt { offset, log, .. }: Attempt<D>,
    ) {
        let (store, members) = (&self.pipeline.store, &self.group.members);
        let Member { body, carrier, offset: before, .. } = members[index];
        let followed = match (task, carrier) {
            // Its floor's path held all that its carrier had done by then, unless the two block each other.
            (Task::World, Some(carrier)) if members[carrier].has_met_world => {
                let floor = self
                    .body(index)
                    .past
                    .floor
                    .filter(|&(slot, _)| self.member_in(slot) == Some(carrier));
                let has_followed =
                    floor.is_some_and(|(slot, _)| !self.bodies.is_stopped_by(store, slot, body));
                if has_followed { self.lag(index) } else { D::Vector::ZERO }
            }
            (Task::Yield { pusher, .. }, _) if carrier == Some(pusher) => offset - before,
            (Task::Follow(_), _) => offset - before,
            _ => D::Vector::ZERO,
        };
        let member = &mut self.group.members[index];
        (*member.log, member.followed) = (log, member.followed + followed);
        member.busy[task.kind()] -= 1;
        match task {
            Task::World => member.has_met_world = true,
            Task::Own => member.shares = [member.shares[1], None],
            Task::Yield { .. } => {
                member.asked += u32::from(offset != before);
                if !member.log.pressed.is_empty() {
                    self.queue(index, Task::Escape(None));
                }
            }
            _ => {}
        }
        if let (Task::Own, Some(carrier)) = (task, carrier) {
            self.group.members[index].followed = self.group.members[carrier].offset;
        }
        self.place(index, offset);
        // Those that it does not wait for have seen it on its parent's path.
        self.push_the_rest(
            index,
            offset - if matches!(task, Task::World) { D::Vector::ZERO } else { before },
        );
    }

    /// Has each member that `pusher` has just moved into or carried, and that did not stop it, yield to that.
    fn push_the_rest(&mut self, pusher: usize, travel: D::Vector) {
        let (store, body, member) =
            (&self.pipeline.store, self.body(pusher), &self.group.members[pusher]);
        if !member.is_unstoppable || travel == D::Vector::ZERO {
            return;
        }
        let mut pushed = SmallVec::<[usize; 4]>::new();
        for &slot in &body.colliders {
            let area = store.proxies().get(slot).bounds.moved(member.offset).along(-travel);
            self.group.tree.tree.visit(area, (None, Some(store.space(slot))), |index| {
                let other = &self.group.members[index];
                if other.has_met_world
                    && other.asked < MOST_ASKED
                    && self.bodies.blocks(store, slot, other.body)
                    && !self.bodies.is_stopped_by(store, slot, other.body)
                {
                    pushed.push(index);
                }
            });
        }
        pushed.sort_unstable();
        pushed.dedup();
        pushed
            .into_iter()
            .rev()
            .for_each(|index| self.queue(index, Task::Yield { pusher, travel }));
    }
}
