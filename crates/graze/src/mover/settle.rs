//! What the body touches where it is, and the gap that it keeps from that.

use smallvec::SmallVec;

use super::{
    SLACK, Touch, Walk,
    planes::{Need, least_push},
};
use crate::{ConvexCore, ConvexPiece, Dimension, Penetration, Vector};

/// In skins: what is this near touches.
pub(super) const TOUCHING: f32 = 2.0;

/// In skins: what is this near could be reached by settling.
pub(super) const NEAR: f32 = TOUCHING + 1.0;

/// A gap of less than this many skins is widened again.
const TOO_NEAR: f32 = 0.25;

/// The gaps that are tried for, in skins, until there is room for one.
const GAPS: [f32; 3] = [1.0, 1.0 / 3.0, 0.0];

/// Only the deepest of a heap of obstacles are solved together.
const MOST_NEAR: usize = 8;

/// An obstacle that the body touches or overlaps.
#[derive(Clone, Copy)]
pub(super) struct Near<D: Dimension> {
    pub(super) touch: Touch<D>,
    /// Negative where they overlap.
    pub(super) gap: f32,
}

pub(super) type AllNear<D> = SmallVec<[Near<D>; 4]>;

impl<D: Dimension> Walk<'_, D> {
    #[inline]
    pub(super) fn touches(&self, near: &Near<D>) -> bool {
        near.gap <= TOUCHING * self.skin()
    }

    /// What is near, nearest first. An obstacle that lies wholly behind a nearer one's plane is left
    /// out: the corner of the next floor tile is no wall.
    pub(super) fn near(&mut self) -> AllNear<D> {
        let skin = self.skin();
        let margin = NEAR * skin;
        let area = self.obstacles.area(self.at, D::Vector::ZERO, margin);
        self.obstacles.cover(area);
        let mut found = SmallVec::<[_; 4]>::new();
        for (body, obstacle) in self.obstacles.pairs(self.at, area) {
            let contact = obstacle.shape.core().contact_within(&body, margin);
            let counts = |contact: &Penetration<D::Vector>| {
                (obstacle.one_way.is_none() || contact.depth <= skin)
                    && self.is_blocked_by(obstacle, &body, contact.normal)
                    && !self.has_passed_into(obstacle, &obstacle.shape.core(), contact.normal)
            };
            found.extend(contact.filter(counts).map(|contact| (contact, body, obstacle)));
        }
        found.sort_by(|a, b| b.0.depth.total_cmp(&a.0.depth));

        let mut near = AllNear::new();
        for (contact, body, obstacle) in found {
            let (core, gap) = (obstacle.shape.core(), -contact.depth);
            let on_obstacle = contact.surface_point();
            let mut touch = self.touch(obstacle, self.at, contact.normal, on_obstacle);
            if touch.plane.is_floor() {
                touch.point = self.underfoot(&touch, &core, &body);
            }
            let hides = |nearer: &Near<D>| {
                let normal = nearer.touch.plane.normal;
                let is_opposite = gap >= 0.0 && normal.dot(contact.normal) < -0.5;
                !is_opposite
                    && core.projection(normal)[1] <= nearer.touch.point.dot(normal) + 0.5 * skin
            };
            let Some(nearer) = near.iter().position(hides) else {
                near.extend((near.len() < MOST_NEAR).then_some(Near { touch, gap }));
                continue;
            };
            // Of the pieces of one flat floor, the body stands on that under its middle.
            let (nearer, middle) = (&mut near[nearer], self.obstacles.middle(self.at));
            let aside = |touch: &Touch<D>| self.across(touch.point - middle).length();
            let is_flush =
                touch.plane.is_like(&nearer.touch.plane) && gap <= nearer.gap + 0.5 * skin;
            if is_flush && touch.plane.is_floor() && aside(&touch) < aside(&nearer.touch) {
                nearer.touch = touch;
            }
        }
        near
    }

    /// The point at which `body` touches `floor` that is nearest to being under the body's middle.
    fn underfoot(&self, touch: &Touch<D>, floor: &D::Core<'_>, body: &D::Core<'_>) -> D::Vector {
        let (normal, tolerance) = (touch.plane.normal, 0.25 * self.skin());
        normal.tangents(D::Vector::X).into_iter().fold(touch.point, |point, along| {
            let (top, foot) = (
                floor.side_range(normal, along, tolerance),
                body.side_range(-normal, along, tolerance),
            );
            let [from, to] = [top[0].max(foot[0]), top[1].min(foot[1])];
            let place = self.obstacles.middle(self.at).dot(along).max(from).min(to);
            if from < to { point + along * (place - point.dot(along)) } else { point }
        })
    }

    /// The part of `vector` that is neither up nor down.
    fn across(&self, vector: D::Vector) -> D::Vector {
        self.options.up.map_or(vector, |up| vector.reject_from_normalized(up))
    }

    /// The shortest push that satisfies `needs`, if any does. Where going straight up off a floor is
    /// enough, it is that, so that a body does not creep down a slope.
    pub(super) fn push_for(&self, needs: &[Need<D::Vector>]) -> Option<D::Vector> {
        let slack = SLACK * self.skin();
        let lift = self.options.up.filter(|_| !self.options.creeps).and_then(|up| {
            let floors = needs.iter().filter(|need| need.plane.is_floor() && need.distance > 0.0);
            floors
                .map(|need| need.distance / need.plane.normal.dot(up))
                .reduce(f32::max)
                .map(|lift| up * lift)
        });
        lift.filter(|&lift| needs.iter().all(|need| need.is_met_by(lift, slack)))
            .or_else(|| least_push(needs, slack))
    }

    /// Widens gaps that have become too narrow, as far as there is room.
    pub(super) fn settle(&mut self, near: &mut [Near<D>]) {
        let skin = self.skin();
        if near.iter().all(|near| near.gap >= TOO_NEAR * skin) {
            return;
        }
        let push_for = |gap: f32| {
            let need = |near: &Near<D>| {
                let wanted =
                    if near.gap < TOO_NEAR * skin { gap * skin } else { near.gap.min(gap * skin) };
                Need { plane: near.touch.plane, distance: wanted - near.gap }
            };
            let needs: SmallVec<[Need<D::Vector>; 4]> = near.iter().map(need).collect();
            let is_short = |push: &D::Vector| push.length() <= (TOUCHING + 0.5) * skin;
            self.push_for(&needs)
                .filter(is_short)
                .or_else(|| least_push(&needs, SLACK * skin).filter(is_short))
        };
        let push = GAPS.into_iter().find_map(push_for).unwrap_or_default();
        self.at += push;
        near.iter_mut().for_each(|near| near.gap += push.dot(near.touch.plane.normal));
    }
}
