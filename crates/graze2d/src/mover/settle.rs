//! What the body touches where it is, and the gap that it keeps from that.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Touch, Walk, planes::least_push};
use crate::{CollisionLayers, broad::Slot};

/// In skins: what is this near touches, and what is a skin further could be reached by settling.
const TOUCHING: f32 = 2.0;

/// A gap of less than this many skins is widened again.
const TOO_NEAR: f32 = 0.25;

/// The gaps that are tried for, in skins, until there is room for one.
const GAPS: [f32; 3] = [1.0, 1.0 / 3.0, 0.0];

/// Only the deepest of a pile of obstacles are solved together.
const MOST_NEAR: usize = 8;

/// An obstacle that the body touches or overlaps.
#[derive(Clone, Copy)]
pub(super) struct Near {
    pub(super) touch: Touch,
    /// Negative where they overlap.
    pub(super) gap: f32,
}

pub(super) type AllNear = SmallVec<[Near; 4]>;

impl<F: Fn(Slot, CollisionLayers) -> bool> Walk<'_, F> {
    #[inline]
    pub(super) fn touches(&self, near: &Near) -> bool {
        near.gap <= TOUCHING * self.skin()
    }

    /// What is near, nearest first. An obstacle that lies wholly behind a nearer one's plane is left
    /// out: the corner of the next floor tile is no wall.
    pub(super) fn near(&mut self) -> AllNear {
        let skin = self.skin();
        let margin = (TOUCHING + 1.0) * skin;
        let area = self.obstacles.area(self.at, Vec2::ZERO, margin);
        self.obstacles.cover(area);
        let mut found = SmallVec::<[_; 4]>::new();
        for (body, obstacle) in self.obstacles.pairs(self.at, area) {
            let contact = obstacle.shape.core().contact_within(&body, margin);
            let counts = |contact: &crate::Contact| {
                obstacle.one_way.is_none()
                    || (contact.depth <= skin && obstacle.blocks_with(contact.normal))
            };
            found.extend(contact.filter(counts).map(|contact| (contact, obstacle)));
        }
        found.sort_by(|a, b| b.0.depth.total_cmp(&a.0.depth));

        let mut near = AllNear::new();
        for (contact, obstacle) in found {
            let hides = |nearer: &Near| {
                let normal = nearer.touch.plane.normal;
                obstacle.shape.core().shadow(normal)[1]
                    <= nearer.touch.point.dot(normal) + 0.5 * skin
            };
            if near.len() < MOST_NEAR && !near.iter().any(hides) {
                let on_obstacle = contact.points()[0] + contact.normal * (0.5 * contact.depth);
                near.push(Near {
                    touch: self.touch(obstacle, self.at, contact.normal, on_obstacle),
                    gap: -contact.depth,
                });
            }
        }
        near
    }

    /// Widens gaps that have become too narrow, as far as there is room.
    pub(super) fn settle(&mut self, near: &mut [Near]) {
        let skin = self.skin();
        if near.iter().all(|near| near.gap >= TOO_NEAR * skin) {
            return;
        }
        let push_for = |gap: f32| {
            let need = |near: &Near| {
                let wanted =
                    if near.gap < TOO_NEAR * skin { gap * skin } else { near.gap.min(gap * skin) };
                (near.touch.plane.normal, wanted - near.gap)
            };
            let needs: SmallVec<[(Vec2, f32); 4]> = near.iter().map(need).collect();
            // Going straight up off a slope is no creep.
            let lift = self
                .options
                .up
                .filter(|_| near[0].touch.plane.is_floor())
                .map(|up| up * (needs[0].1 / needs[0].0.dot(up)));
            let is_enough = |push: &Vec2| {
                needs.iter().all(|&(normal, need)| push.dot(normal) >= need - skin / 64.0)
            };
            let pushes = lift.filter(is_enough).into_iter().chain(least_push(&needs, skin / 64.0));
            pushes.into_iter().find(|push| push.length() <= (TOUCHING + 0.5) * skin)
        };
        let push = GAPS.into_iter().find_map(push_for).unwrap_or_default();
        self.at += push;
        near.iter_mut().for_each(|near| near.gap += push.dot(near.touch.plane.normal));
    }
}
