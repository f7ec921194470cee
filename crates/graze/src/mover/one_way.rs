//! When a one-way platform blocks a body.

use super::{AllNear, Origin, Walk, obstacles::Obstacle, settle::TOUCHING};
use crate::{ConvexCore, ConvexPiece, Dimension, Vector};

/// A one-way obstacle blocks only with normals within 60° of its solid side, whose cosine this is.
const SOLID_SIDE: f32 = 0.5;

/// In skins: a body that has sunk this far into a platform stands on it.
const SUNK: f32 = 4.0;

/// The same for one that the game has just put there, by a level's rounded coordinates.
const PLACED_SUNK: f32 = 24.0;

/// In skins: how far a body goes into a platform that it drops through, so that it is not lifted back.
pub(super) const DROP: f32 = TOUCHING + SUNK + 1.0;

impl<D: Dimension> Obstacle<'_, D> {
    #[inline]
    pub(super) fn is_solid_towards(&self, normal: D::Vector) -> bool {
        self.one_way.is_none_or(|side| side.dot(normal) >= SOLID_SIDE)
    }
}

impl<D: Dimension> Walk<'_, D> {
    /// Whether `obstacle` blocks a piece of the `body` that touches it with `normal`.
    #[inline]
    pub(super) fn is_blocked_by(
        &self,
        obstacle: &Obstacle<D>,
        body: &D::Core<'_>,
        normal: D::Vector,
    ) -> bool {
        obstacle.one_way.is_none()
            || (obstacle.is_solid_towards(normal) && !self.passes_corner(obstacle, body, normal))
    }

    /// The corner of a platform is never a wall, and that of the next tile is nothing to a body that is
    /// within this one.
    fn passes_corner(&self, platform: &Obstacle<D>, body: &D::Core<'_>, normal: D::Vector) -> bool {
        let (core, skin) = (platform.shape.core(), self.skin());
        let Some(side) = platform.one_way.filter(|_| !core.has_face(normal)) else {
            return false;
        };
        let is_floor = |normal: D::Vector| self.options.is_floor(normal);
        let is_within = |other: &Obstacle<D>| {
            let tile = other.shape.core();
            (other.slot, other.part) != (platform.slot, platform.part)
                && other.one_way.is_some()
                && tile.projection(side)[1] >= core.projection(side)[1] - skin
                && tile.contact_within(body, 0.0).is_some_and(|contact| contact.depth > skin)
        };
        (is_floor(side) && !is_floor(normal)) || self.obstacles.within(body.bounds()).any(is_within)
    }

    /// Lifts a body that is about to make `motion` on to a platform that it is only just within.
    #[inline]
    pub(super) fn mount_one_way(&mut self, motion: D::Vector, near: &mut AllNear<D>) {
        let area = self.obstacles.area(self.at, D::Vector::ZERO, 0.0);
        if self.options.drops || self.obstacles.within(area).all(|other| other.one_way.is_none()) {
            return;
        }
        let skin = self.skin();
        let most = skin * if self.log.origin == Origin::Placed { PLACED_SUNK } else { SUNK };
        let lifts = self.obstacles.pairs(self.at, area).filter_map(|(body, platform)| {
            let side = platform.one_way.filter(|side| motion.dot(*side) <= 0.0)?;
            let contact = platform.shape.core().contact_within(&body, 0.0)?;
            (platform.is_solid_towards(contact.normal) && (skin..=most).contains(&contact.depth))
                .then(|| side * ((contact.depth + skin) / contact.normal.dot(side)))
        });
        if let Some(lift) = lifts.reduce(|a, b| if b.length() > a.length() { b } else { a }) {
            self.advance(lift);
            *near = self.near();
        }
    }
}
