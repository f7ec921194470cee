//! The world as one of many bodies sees it: the store, and the members of the group where they have got to.

use super::{
    Carrier, Origin, Scene,
    bodies::Bodies,
    group::{Group, Member},
    obstacles::Slots,
};
use crate::{Bounds, Dimension, Vector, broad::Slot, motion::Motion, step::Pipeline, store::Store};

/// Which motions a body sees.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage<V: Vector> {
    /// All of the step, after the group has moved.
    Whole,
    /// The same while the world moves the group. A member that the viewer blocks stands still.
    World,
    /// None.
    Still,
    /// Only the last move of this member, which went this far.
    Push(usize, V),
}

pub(super) struct View<'a, D: Dimension> {
    pub(super) pipeline: &'a Pipeline<D>,
    pub(super) bodies: &'a Bodies<D>,
    pub(super) group: &'a Group<D>,
    pub(super) viewer: usize,
    pub(super) stage: Stage<D::Vector>,
}

impl<'a, D: Dimension> View<'a, D> {
    #[inline]
    fn member(&self, slot: Slot) -> Option<(usize, &'a Member<D>)> {
        let member = self.group.member_of(self.bodies.of_slot(slot)?)?;
        Some((member, &self.group.members[member]))
    }

    /// How far a member's collider is from where the store has it, at the start and at the end, and
    /// whether it also takes the store's path.
    fn shifts(&self, slot: Slot, index: usize, member: &Member<D>) -> ([D::Vector; 2], bool) {
        match self.stage {
            Stage::World if self.is_stopped(slot) => ([member.offset; 2], !member.follows_parent),
            Stage::World if !member.has_met_world => ([D::Vector::ZERO; 2], true),
            Stage::World | Stage::Whole => ([D::Vector::ZERO, member.offset], true),
            Stage::Push(pusher, travel) if pusher == index => {
                ([member.offset - travel, member.offset], false)
            }
            Stage::Push(..) | Stage::Still => ([member.offset; 2], false),
        }
    }

    /// What the viewer wishes to follow, if its floor takes the path that `path_of` gives.
    #[inline]
    pub(super) fn carrier(
        &self,
        origin: Origin,
        path_of: impl Fn(Slot) -> Option<Motion<D>>,
    ) -> Carrier<'a, D> {
        if origin != Origin::Continued {
            return Carrier::default();
        }
        let body = &self.bodies.list[self.viewer];
        Carrier {
            parent: body.parent.as_deref().map(|parent| (body.position, parent)),
            floor: self.floor().and_then(|(slot, point)| Some((slot, point, path_of(slot)?))),
            is_swept: true,
        }
    }

    /// The floor that the viewer last stood on, if that is still one and has not jumped.
    #[inline]
    pub(super) fn floor(&self) -> Option<(Slot, D::Vector)> {
        self.bodies.list[self.viewer].past.floor.filter(|&(slot, _)| {
            self.store().start(slot).is_some()
                && self.bodies.blocks(self.store(), slot, self.viewer)
        })
    }
}

impl<D: Dimension> Scene<D> for View<'_, D> {
    #[inline]
    fn store(&self) -> &Store<D> {
        &self.pipeline.store
    }

    fn colliders(&self, area: Bounds<D::Vector>) -> Slots<D::Vector> {
        let (store, blocked_by) = (self.store(), self.bodies.list[self.viewer].blocked_by);
        if blocked_by == 0 {
            return Slots::new();
        }
        let blocks = |slot| self.bodies.blocks(store, slot, self.viewer);
        let (_, space) = self.bodies.list[self.viewer].blockers(store);
        let query =
            self.pipeline.query((Some(blocked_by & self.group.other_layers), space), |slot, _| {
                self.member(slot).is_none() && blocks(slot)
            });
        let mut found: Slots<D::Vector> =
            query.admitted_in(area).map(|slot| (slot, D::Vector::ZERO)).collect();
        let count = found.len();
        self.group.tree.tree.visit(area, (Some(blocked_by), space), |index| {
            let member = &self.group.members[index];
            if self.stage == Stage::Still && !member.bounds.moved(member.offset).intersects(&area) {
                return;
            }
            for &slot in &self.bodies.list[member.body].colliders {
                let ([from, to], _) = self.shifts(slot, index, member);
                let bounds = store.proxies().get(slot).bounds.moved(to).along(from - to);
                if bounds.intersects(&area) && blocks(slot) {
                    found.push((slot, to));
                }
            }
        });
        if found.len() > count {
            found.sort_unstable_by_key(|&(slot, _)| store.id(slot));
        }
        found
    }

    #[inline]
    fn has_moved(&self, slot: Slot) -> bool {
        self.member(slot).is_some_and(|(_, member)| member.offset != D::Vector::ZERO)
            || self.store().has_moved(slot)
    }

    fn is_stopped(&self, slot: Slot) -> bool {
        self.bodies.is_stopped_by(self.store(), slot, self.viewer)
    }

    fn motion(&self, slot: Slot) -> Option<Motion<D>> {
        let (shifts, takes_path) = match self.member(slot) {
            Some((index, member)) => self.shifts(slot, index, member),
            None => ([D::Vector::ZERO; 2], matches!(self.stage, Stage::Whole | Stage::World)),
        };
        Motion::shifted(takes_path.then(|| self.store().motion(slot)).flatten(), shifts)
    }
}
