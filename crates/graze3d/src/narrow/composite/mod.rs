//! Contacts in which a shape is a compound, or a [`surface`].
//!
//! Each two pieces that overlap have a contact. One is *buried* if another piece goes on past its plane at all of
//! its points, as at a seam in a floor. The exposed ones that lie in one plane are joined, and one that a
//! shallower contact's push would free too is dropped. Pieces that are then still stuck [`escape`] by the nearest
//! exposed side.

mod escape;
mod first_hit;
mod nearest;
mod solid;
mod surface;

pub(crate) use first_hit::FirstHit;
use glam::{DVec3, Vec3};
pub(crate) use nearest::nearest;
use smallvec::SmallVec;
pub(crate) use solid::Solid;

use super::{
    Contact,
    convex::{self, Overlap, Wanted},
    core::Core,
    patch::{Point, spanning},
};
use crate::Touching;

/// Of more pairs of pieces that overlap, or more planes, only so many count.
const MOST_TOUCHES: usize = 1 << 16;
const MOST_PLANES: usize = 64;

/// Pieces that are still stuck after so many ways out are left so.
const MOST_ESCAPES: usize = 4;

/// Normals with a cosine above this are one.
const SAME_DIRECTION: f64 = 1.0 - 1e-9;

/// The contact of two pieces, by their places in each solid.
#[derive(Clone)]
pub(crate) struct Touch {
    pub(crate) pieces: [usize; 2],
    pub(crate) overlap: Overlap,
}

impl Touch {
    /// Where `point` is on the surface of one side, and the way out of that.
    fn surface(&self, side: usize, point: Point) -> (DVec3, DVec3) {
        let outwards = self.overlap.normal * [1.0, -1.0][side];
        (point.at + outwards * (0.5 * point.depth), outwards)
    }
}

/// Two shapes in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a>(pub(crate) [Solid<'a>; 2]);

/// The touches that lie in one plane, the deepest first.
type Plane = SmallVec<[Touch; 1]>;

impl<'a> Pair<'a> {
    #[inline(always)]
    pub(crate) fn cores(&self, pieces: [usize; 2]) -> [Core<'a>; 2] {
        [self.0[0].piece(pieces[0]), self.0[1].piece(pieces[1])]
    }

    /// Visits each two pieces whose bounds overlap, while `visit` wants more.
    #[inline]
    pub(crate) fn visit_near(&self, mut visit: impl FnMut([usize; 2], &Core, &Core) -> bool) {
        let [a, b] = &self.0;
        a.visit_near(b, |own| {
            let core = a.piece(own);
            b.visit(solid::bounds_of(&core), |other| visit([own, other], &core, &b.piece(other)))
        });
    }

    /// The first of its [`contacts`](Self::contacts).
    pub(super) fn deepest(&self, touching: Touching, origin: Vec3) -> Option<Contact> {
        if !self.0[1].is_surface() {
            return self.contacts(touching, origin).into_iter().next();
        }
        surface::planes(self, touching, true).first().map(|plane| plane.contact(self, origin))
    }

    /// One contact for each exposed plane in which they touch, deepest first.
    pub(super) fn contacts(&self, touching: Touching, origin: Vec3) -> Vec<Contact> {
        let [a, b] = self.0;
        if b.is_surface() {
            let planes = surface::planes(self, touching, false);
            planes.iter().map(|plane| plane.contact(self, origin)).collect()
        } else if a.is_surface() {
            Self([b, a]).contacts(touching, origin).into_iter().map(Contact::flipped).collect()
        } else {
            self.contacts_of_solids(touching, origin)
        }
    }

    fn contacts_of_solids(&self, touching: Touching, origin: Vec3) -> Vec<Contact> {
        let mut touches = Vec::new();
        self.visit_near(|pieces, a, b| {
            touches.extend(
                convex::overlap(a, b, touching.into()).map(|overlap| Touch { pieces, overlap }),
            );
            touches.len() < MOST_TOUCHES
        });
        touches.sort_by(|a, b| {
            b.overlap.depth.total_cmp(&a.overlap.depth).then(a.pieces.cmp(&b.pieces))
        });

        let (mut planes, mut stuck) = (Vec::new(), Vec::new());
        for touch in touches {
            if self.is_exposed(&touch) { self.join(&mut planes, touch) } else { stuck.push(touch) }
        }
        for _ in 0..MOST_ESCAPES {
            stuck.retain(|touch| !planes.iter().any(|plane| self.frees(&plane[0].overlap, touch)));
            let Some(deepest) = stuck.first() else { break };
            let push = planes
                .iter()
                .map(|plane: &Plane| plane[0].overlap.normal * plane[0].overlap.depth)
                .sum();
            let way = escape::after_push(self, &stuck, push)
                .or_else(|| planes.is_empty().then(|| deepest.clone()));
            let Some(way) = way else { break };
            stuck.remove(0);
            self.join(&mut planes, way);
        }

        // Of two that are equally deep and free each other, the more vertical stays.
        let order = |plane: &Plane| {
            (plane[0].overlap.depth as f32, -plane[0].overlap.normal.y.abs() as f32)
        };
        planes.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut kept: Vec<&Plane> = Vec::new();
        for plane in &planes {
            let is_freed =
                |by: &&Plane| plane.iter().all(|touch| self.frees(&by[0].overlap, touch));
            if !kept.iter().any(is_freed) {
                kept.push(plane);
            }
        }
        kept.iter().rev().map(|plane| self.contact_of(plane, origin)).collect()
    }

    /// How far apart things may be that are meant to be flush.
    fn tolerance(&self, pieces: [usize; 2]) -> f64 {
        (0..2).map(|side| self.0[side].tolerance(pieces[side])).sum()
    }

    fn is_exposed(&self, touch: &Touch) -> bool {
        let patch = &touch.overlap.patch;
        let share = 1.0 / patch.len() as f64;
        let middle = patch.iter().fold(Point { at: DVec3::ZERO, depth: 0.0 }, |sum, point| Point {
            at: sum.at + point.at * share,
            depth: sum.depth + point.depth * share,
        });
        let mut points = patch.iter().copied().chain((patch.len() > 1).then_some(middle));
        points.any(|point| {
            (0..2).all(|side| {
                let (surface, outwards) = touch.surface(side, point);
                self.0[side].is_exposed(touch.pieces[side], surface, outwards)
            })
        })
    }

    /// Whether the push of `by` leaves the pieces of `touch` with no overlap.
    fn frees(&self, by: &Overlap, touch: &Touch) -> bool {
        let [a, b] = self.cores(touch.pieces);
        let push = by.normal * (by.depth + self.tolerance(touch.pieces));
        convex::penetration(&a, &b.moved(push), Touching::Ignored.into()).is_none()
    }

    fn join(&self, planes: &mut Vec<Plane>, touch: Touch) {
        let (normal, tolerance) = (touch.overlap.normal, self.tolerance(touch.pieces));
        let levels = |touch: &Touch| {
            let Point { at, depth } = touch.overlap.patch[0];
            [at.dot(normal) + 0.5 * depth, at.dot(normal) - 0.5 * depth]
        };
        let is_same = |plane: &&mut Plane| {
            let is_level =
                |side: usize| (levels(&plane[0])[side] - levels(&touch)[side]).abs() <= tolerance;
            plane[0].overlap.normal.dot(normal) > SAME_DIRECTION && (is_level(0) || is_level(1))
        };
        if let Some(plane) = planes.iter_mut().find(is_same) {
            plane.push(touch);
            if plane[plane.len() - 1].overlap.depth > plane[0].overlap.depth {
                plane.rotate_right(1);
            }
        } else if planes.len() < MOST_PLANES {
            planes.push(Plane::from([touch]));
        }
    }

    /// Its parts are those under the middle.
    fn contact_of(&self, plane: &Plane, origin: Vec3) -> Contact {
        let parts_of = |touch: &Touch| [0, 1].map(|side| self.0[side].part(touch.pieces[side]));
        if let [only] = &plane[..] {
            return only.overlap.contact(origin).with_part_ids(parts_of(only));
        }
        let Overlap { normal, depth, .. } = plane[0].overlap;
        let points: Vec<Point> =
            plane.iter().flat_map(|touch| touch.overlap.patch.clone()).collect();
        let patch = spanning(&points, normal, self.tolerance(plane[0].pieces));
        let middle = patch.iter().map(|point| point.at).sum::<DVec3>() / patch.len() as f64;
        let distance = |touch: &Touch| {
            let gap = |core: &Core| convex::penetration(core, &Core::point(middle), Wanted::ANY);
            let gaps = self
                .cores(touch.pieces)
                .map(|core| gap(&core).map_or(0.0, |(_, depth)| (-depth).max(0.0)));
            gaps[0] + gaps[1]
        };
        let distances = plane.iter().map(|touch| (distance(touch), touch));
        let under =
            distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(&plane[0], |(_, touch)| touch);
        Overlap { normal, depth, patch }.contact(origin).with_part_ids(parts_of(under))
    }
}
