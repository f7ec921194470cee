//! What a member that is stopped by another asks of it.

use super::tasks::{MAKING_WAY, MOST_ASKED, OWN, Solver, Task, Turn};
use crate::{
    Dimension, Vector,
    mover::{
        Block, Walk,
        planes::{LEVEL, Need, Plane},
    },
};

/// One task asks the same member at most this often, as when that is turned aside by a slope.
const MOST_REPEATS: usize = 3;

impl<D: Dimension> Solver<'_, D> {
    /// Whether a member can be given `task`. One that waits for another to go first can still be forced
    /// out of the way.
    fn is_free(&self, index: usize, task: Task<D::Vector>) -> bool {
        let member = &self.group.members[index];
        let is_forced = matches!(task, Task::Escape(_) | Task::Follow(_));
        (member.busy[OWN] == 0 || is_forced)
            && member.busy[MAKING_WAY] == 0
            && member.asked < MOST_ASKED
    }

    fn has_yet_to_move(&self, index: usize) -> bool {
        self.group.members[index].shares[0].is_some() || self.lag(index) != D::Vector::ZERO
    }

    /// A rider waits for what it rides.
    pub(super) fn carrier_first(&self, turn: &Turn<D::Vector>) -> Option<(usize, Task<D::Vector>)> {
        let carrier = self.group.members[turn.member].carrier?;
        let waits = matches!(turn.task, Task::Own)
            && self.is_free(carrier, Task::Own)
            && self.has_yet_to_move(carrier);
        waits.then_some((carrier, Task::Own))
    }

    /// The member that stopped a task, if it can do something about that, and what.
    pub(super) fn request(
        &self,
        turn: &Turn<D::Vector>,
        block: &Block<D::Vector>,
    ) -> Option<(usize, Task<D::Vector>)> {
        let index = self.member_in(block.slot)?;
        let (member, body) = (&self.group.members[index], self.body(index));
        let (own, normal) = (self.body(turn.member), block.plane.normal);
        let is_mutual = self.bodies.is_stopped_by(
            &self.pipeline.store,
            block.slot,
            self.group.members[turn.member].body,
        );
        // One that did not budge is not asked again.
        let mut asked = turn.asked.iter().filter(|&&(other, _)| other == index);
        let may_push =
            asked.clone().count() < MOST_REPEATS && asked.all(|&(_, then)| then != member.offset);
        let is_coming =
            body.motion.dot(normal) > LEVEL * body.motion.length() && member.shares[0].is_some();

        let escape = Task::Escape(Some(Need {
            plane: Plane::new(-normal, &body.options),
            distance: -block.left.dot(normal),
        }));
        let task = match turn.task {
            _ if block.is_overlap => (may_push && is_mutual).then_some(escape)?,
            Task::World if is_mutual && !member.has_met_world => Task::World,
            Task::World | Task::Yield { .. } => return None,
            Task::Escape(_) if may_push && (is_mutual || body.is_pushable) => escape,
            Task::Escape(_) => return None,
            _ if member.carrier == Some(turn.member) && is_mutual => {
                may_push.then_some(Task::Follow(block.left))?
            }
            _ if self.has_yet_to_move(index) && !is_coming => Task::Own,
            _ if !may_push || block.plane.is_floor() => return None,
            _ if body.is_pushable && self.group.members[turn.member].carrier != Some(index) => {
                // Of two that push each other, the faster goes on by the difference.
                let away = -block.plane.push_axis(own.options.up);
                let against =
                    if self.is_walking(index) { body.motion.dot(away).min(0.0) } else { 0.0 };
                let distance = block.left.dot(away) + against;
                (distance > 0.0).then_some(Task::Push(away * distance))?
            }
            // A body with no up is a platform, and lifts what lands on it.
            _ => {
                let is_lifted =
                    is_mutual && own.options.up.is_none() && body.options.is_floor(-normal);
                let up = body.options.up.filter(|_| is_lifted)?;
                Task::Push(up * (block.left.dot(normal) / up.dot(normal)))
            }
        };
        self.is_free(index, task).then_some((index, task))
    }

    /// Whether a member's own motion is more than a fall.
    fn is_walking(&self, index: usize) -> bool {
        let body = self.body(index);
        body.options.up.is_none_or(|up| body.motion.reject_from_normalized(up) != D::Vector::ZERO)
    }
}

impl<D: Dimension> Walk<'_, D> {
    /// Moves by `motion` as if that were its own, so that it keeps to the ground.
    pub(super) fn be_pushed(&mut self, motion: D::Vector) {
        let (start, near) = (self.at, self.near());
        self.walk(motion, self.floor_among(&near));
        self.log.pushed += self.at - start;
    }
}
