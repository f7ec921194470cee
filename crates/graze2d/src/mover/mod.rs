//! Moving a body through the world without going through anything.
//!
//! The body keeps a small gap, its *skin*, from all that it touches. It therefore floats over the seams
//! between colliders, and a move never ends in an overlap. One move is:
//!
//! 1. Follow the floor that it stood on, and yield to what has moved into it.
//! 2. [`recover`] from any overlap that is left.
//! 3. [`slide`]: sweep, stop a skin short, and turn what is left of the motion along all [`planes`]
//!    that touch. Then try to [step up or snap down](ground).
//! 4. [`settle`]: restore the skin, and say what touches.
//!
//! All of that works on the convex [`obstacles`] nearby, in a frame whose origin is where it began.

mod crowd;
mod ground;
mod obstacles;
mod options;
mod planes;
mod recover;
mod settle;
mod slide;

pub use crowd::Crowding;
use glam::Vec2;
pub use ground::Foothold;
use obstacles::Obstacles;
pub use options::MoveOptions;
pub use planes::Planes;
use planes::{Plane, Role};
use smallvec::SmallVec;

use crate::{CollisionLayers, Impact, PlacedCollider, broad::Slot, query::Query, shape::PartId};

/// The skin, as a fraction of the body's smaller side.
const SKIN: f32 = 1.0 / 512.0;

/// A line or a needle is taken to be this fraction as wide as it is long.
const THINNEST: f32 = 1.0 / 16.0;

/// The skin is also at least this fraction of the coordinates: eight roundings.
const LEAST_SKIN: f32 = 8.0 * f32::EPSILON;

/// No motion is longer, so that its square is finite.
const LONGEST: f32 = 1e18;

/// What one move did. Everything is in world space.
#[derive(Default)]
pub struct Move {
    /// How far the body went.
    pub offset: Vec2,
    /// What blocked or pushed it, in order.
    pub hits: SmallVec<[(Slot, Impact); 4]>,
    /// The floor that it ends on.
    pub floor: Option<(Slot, Impact)>,
    /// The wall that it ends at, or else the last that it hit.
    pub wall: Option<(Slot, Impact)>,
    /// The same for a ceiling.
    pub ceiling: Option<(Slot, Impact)>,
    /// Whether it overlaps something, and has no room to get out.
    pub is_crushed: bool,
    /// All that it hit or touches.
    pub planes: Planes,
    /// Where it stands on that floor.
    pub foothold: Option<Foothold>,
}

/// Where the body meets or nearly meets an obstacle, in the frame.
#[derive(Clone, Copy)]
struct Touch {
    slot: Slot,
    part: PartId,
    plane: Plane,
    point: Vec2,
    /// How far the body had travelled.
    travelled: f32,
    is_one_way: bool,
}

/// A move that is under way.
struct Walk<'a, F> {
    obstacles: Obstacles<'a, F>,
    options: &'a MoveOptions,
    at: Vec2,
    travelled: f32,
    hits: SmallVec<[Touch; 4]>,
}

impl<F: Fn(Slot, CollisionLayers) -> bool> Query<'_, F> {
    /// Moves `shape` by `motion`, sliding along what it meets. If it stood on a collider after its last
    /// move, it first follows that.
    pub fn move_and_slide(
        &self,
        shape: &PlacedCollider,
        motion: Vec2,
        options: &MoveOptions,
        ride: Option<(Slot, &Foothold)>,
    ) -> Move {
        let motion = within_reason(motion);
        let obstacles = Obstacles::new(self, shape, options, motion);
        let mut walk =
            Walk { obstacles, options, at: Vec2::ZERO, travelled: 0.0, hits: SmallVec::new() };
        if let Some((slot, foothold)) = ride {
            walk.ride(slot, foothold);
        }
        walk.yield_to_what_moved();
        let mut near = walk.near();
        let is_crushed = !walk.recover(&mut near);
        let stood = near
            .iter()
            .find(|near| walk.touches(near) && near.touch.plane.is_floor())
            .map(|near| near.touch);

        if motion != Vec2::ZERO || options.drops {
            near = walk.walk(motion, stood);
        }
        walk.settle(&mut near);
        walk.finish(&near, motion, is_crushed)
    }
}

/// What is not finite is no motion.
fn within_reason(motion: Vec2) -> Vec2 {
    let excess = (motion.abs().max_element() / LONGEST).max(1.0);
    if motion.is_finite() { motion / excess } else { Vec2::ZERO }
}

impl<F: Fn(Slot, CollisionLayers) -> bool> Walk<'_, F> {
    #[inline]
    fn skin(&self) -> f32 {
        let size = self.obstacles.size();
        let coordinates = (self.obstacles.origin.abs() + self.at.abs()).max_element();
        (SKIN * size.min_element().max(THINNEST * size.max_element()))
            .max(LEAST_SKIN * coordinates)
            .max(crate::limits::MIN_SIZE * SKIN)
    }

    /// Lists `touch` among the hits, unless it is there already.
    fn note(&mut self, touch: Touch) {
        let is_same = |hit: &Touch| {
            (hit.slot, hit.part) == (touch.slot, touch.part) && hit.plane.is_like(&touch.plane)
        };
        if !self.hits.iter().any(is_same) {
            self.hits.push(touch);
        }
    }

    fn finish(&self, near: &[settle::Near], motion: Vec2, is_crushed: bool) -> Move {
        let touching = || near.iter().filter(|near| self.touches(near)).map(|near| near.touch);
        let with_role = |role: Role| move |touch: &Touch| touch.plane.role == role;
        let most = |touches: &mut dyn Iterator<Item = Touch>, way: Vec2| {
            touches.reduce(
                |a, b| if b.plane.normal.dot(way) > a.plane.normal.dot(way) { b } else { a },
            )
        };
        let in_the_way = |role| {
            most(&mut touching().filter(with_role(role)), -motion).or(self
                .hits
                .iter()
                .copied()
                .rfind(with_role(role)))
        };
        let up = self.options.up.unwrap_or_default();
        let floor =
            most(&mut touching().filter(|touch| touch.plane.is_floor()), up).or_else(|| {
                // Two steep slopes that hold it between them are a floor too.
                let slopes =
                    || touching().filter(|touch| touch.plane.normal.dot(up) > planes::LEVEL);
                let leans =
                    |sign: f32| slopes().any(|touch| sign * touch.plane.normal.perp_dot(up) > 0.0);
                most(&mut slopes(), up).filter(|_| leans(1.0) && leans(-1.0))
            });

        let origin = self.obstacles.origin;
        let in_world = |touch: Touch| {
            let impact = Impact {
                distance: touch.travelled,
                point: origin + touch.point,
                normal: touch.plane.normal + Vec2::ZERO,
                started_inside: false,
                part: touch.part.get(),
                own_part: PartId::NONE,
            };
            (touch.slot, impact)
        };
        Move {
            offset: self.at,
            hits: self.hits.iter().copied().map(in_world).collect(),
            floor: floor.map(in_world),
            wall: in_the_way(Role::Wall).map(in_world),
            ceiling: in_the_way(Role::Ceiling).map(in_world),
            is_crushed,
            planes: Planes::new(
                self.options,
                self.hits.iter().copied().chain(touching()).map(|touch| touch.plane),
            ),
            foothold: floor.and_then(|floor| self.foothold(&floor)),
        }
    }
}
