//! Moving a body through the world without going through anything.
//!
//! The body keeps a small gap, its *skin*, from all that it touches. It therefore floats over the seams
//! between colliders, and a move never ends in an overlap. One move is:
//!
//! 1. Let the world move: the floor carries the body, and [`pushers`] are swept against it.
//! 2. Get out of the way of what found no room to push it into, or else be [crushed](crush).
//! 3. Come up out of [`terrain`] that has risen, and [`recover`] from any overlap that is left.
//! 4. [`slide`]: sweep, stop a skin short, and turn what is left of the motion along all [`planes`]
//!    that touch. Slip past [`corners`], and try to [step up or snap down](ground).
//! 5. [`settle`]: restore the skin, and report the [`footing`].
//!
//! All of that works on the convex [`obstacles`] nearby, in a frame whose origin is where it began. The
//! [`bodies`] that block each other take those stages in turns, as a [`group`].

mod bodies;
mod by_hand;
mod corners;
mod crowd;
mod crush;
mod footing;
mod ground;
mod group;
mod momentum;
mod obstacles;
mod one_way;
mod options;
mod planes;
mod pushers;
mod recover;
mod result;
#[cfg(feature = "serde")]
mod saved;
mod settle;
mod slide;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

pub use bodies::{Body, Movers};
pub use crowd::Crowding;
use crush::Pressed;
pub use footing::Move;
pub use momentum::Momentum;
use obstacles::{Obstacles, Scene};
pub use options::MoveSettings;
use planes::Plane;
pub use planes::Planes;
use pushers::Carrier;
#[cfg(feature = "serde")]
pub use saved::OldPlanes;
use settle::AllNear;
use smallvec::SmallVec;
use terrain::{altitude, terrain_under};

use crate::{Bounds, Dimension, Vector, broad::Slot, motion::Motion};

/// The skin, as a fraction of the body's smaller side.
const SKIN: f32 = 1.0 / 512.0;

/// A line or a needle is taken to be this fraction as wide as it is long.
const THINNEST: f32 = 1.0 / 16.0;

/// The skin is also at least this fraction of the coordinates: eight roundings.
const LEAST_SKIN: f32 = 8.0 * f32::EPSILON;

/// Distances that differ by less than this many skins are the same.
const SLACK: f32 = 1.0 / 64.0;

/// No motion is longer, so that its square is finite.
const LONGEST: f32 = 1e18;

/// What a body's last move leaves for its next.
#[derive(Clone, Default)]
pub struct Past<V: Vector> {
    /// Where the body's origin was in the last step, unless it is new or has jumped.
    pub position: Option<V>,
    /// The floor that it ended on, and the point underfoot.
    pub floor: Option<(Slot, V)>,
    /// What it ended crushed by, each with the direction in which that pushed.
    pub crushers: SmallVec<[(Slot, V); 1]>,
    /// The terrain that it ended over.
    pub terrain: Option<Slot>,
}

/// Where the body meets or nearly meets an obstacle, in the frame.
#[derive(Clone, Copy)]
struct Touch<D: Dimension> {
    slot: Slot,
    part: D::Part,
    plane: Plane<D::Vector>,
    point: D::Vector,
    /// How far the body had travelled.
    travelled: f32,
    is_one_way: bool,
}

/// What has happened to a body so far in one step.
#[derive(Clone, Default)]
struct Log<D: Dimension> {
    origin: Origin,
    /// The terrain that it began over, unless it has been put somewhere else since.
    terrain: Option<Slot>,
    /// Whether it has begun its own motion. That is noted only over terrain.
    has_walked: bool,
    travelled: f32,
    hits: SmallVec<[Touch<D>; 3]>,
    pressed: Vec<Pressed<D>>,
    /// Whether it overlaps something that it could not be freed from.
    is_stuck: bool,
    /// How far its floor has asked it to go, other than with its parent. `None` if it rides nothing.
    carried: Option<D::Vector>,
    /// How far it has been pushed. A push takes the place of as much of any motion that way.
    pushed: D::Vector,
    /// Its own motion, and how far that took it.
    wanted: D::Vector,
    walked: D::Vector,
}

/// How a body came to be where the step finds it.
#[derive(Clone, Copy, Default, PartialEq)]
enum Origin {
    /// It is where its last move left it, or where its ancestors have taken it from there.
    Continued,
    /// The game has moved it a little, or nothing is known of it.
    #[default]
    Shifted,
    /// It is new, or has been put somewhere else.
    Placed,
}

/// Where another collider stopped the body, and how much of the motion was then left.
#[derive(Clone, Copy)]
struct Block<V: Vector> {
    slot: Slot,
    plane: Plane<V>,
    left: V,
    /// Whether the body is stuck in it. What is left is then the overlap.
    is_overlap: bool,
}

/// A move that is under way.
struct Walk<'a, D: Dimension> {
    obstacles: Obstacles<'a, D>,
    options: &'a MoveSettings<D::Vector>,
    at: D::Vector,
    log: Log<D>,
    /// They are listed only for a body whose blockers can be asked to make way.
    blocks: Option<Vec<Block<D::Vector>>>,
}

/// What is not finite is no motion.
#[inline]
fn within_reason<V: Vector>(motion: V) -> V {
    let excess = (motion.abs().max_element() / LONGEST).max(1.0);
    if motion.is_finite() { motion / excess } else { V::ZERO }
}

/// The skin of a body of `size` whose coordinates are as large as `coordinates`.
#[inline]
fn skin_of<V: Vector>(size: V, coordinates: f32) -> f32 {
    (SKIN * size.min_element().max(THINNEST * size.max_element()))
        .max(LEAST_SKIN * coordinates)
        .max(crate::limits::MIN_SIZE * SKIN)
}

impl<V: Vector> Past<V> {
    /// How a body that is now at `position`, within `bounds`, got there. Its parent took the path `parent`.
    #[inline]
    fn origin<D: Dimension<Vector = V>>(
        &self,
        position: D::Vector,
        bounds: Bounds<D::Vector>,
        parent: Option<&Motion<D>>,
    ) -> Origin {
        let Some(last) = self.position else { return Origin::Placed };
        let size = bounds.max - bounds.min;
        let travel = parent.map_or(D::Vector::ZERO, |parent| parent.travel_to(position));
        let coordinates = bounds.magnitude().max(last.abs().max_element());
        let limit = pushers::LEAP * size.max_element();
        match (position - travel).distance(last) {
            _ if parent.is_some_and(|parent| parent.leaps(position, bounds, limit)) => {
                Origin::Placed
            }
            moved if moved <= 0.5 * skin_of(size, coordinates) => Origin::Continued,
            moved if moved <= 0.25 * size.max_element() => Origin::Shifted,
            _ => Origin::Placed,
        }
    }
}

impl<'a, D: Dimension> Walk<'a, D> {
    #[inline]
    fn new(
        obstacles: Obstacles<'a, D>,
        options: &'a MoveSettings<D::Vector>,
        at: D::Vector,
        log: Log<D>,
    ) -> Self {
        Self { obstacles, options, at, log, blocks: None }
    }

    /// The whole move of a body that no other has to make way for. Its `shapes` lie within `bounds`.
    #[inline]
    fn run(
        scene: &'a dyn Scene<D>,
        (shapes, bounds): (impl IntoIterator<Item = &'a D::Shape>, Bounds<D::Vector>),
        (past, carrier, log): (&Past<D::Vector>, &Carrier<D>, Log<D>),
        motion: D::Vector,
        options: &'a MoveSettings<D::Vector>,
    ) -> Move<D> {
        // Most moves search once, and many find nothing.
        let (size, motion) = (bounds.max - bounds.min, within_reason(motion));
        let (margin, reach) =
            (2.0 * settle::NEAR * skin_of(size, bounds.magnitude()), motion.length());
        let area = bounds
            .grown(D::Vector::splat(margin + (reach + options.reach()).min(size.max_element())));
        let found = scene.colliders(area);
        let is_under =
            |slot| altitude(scene, slot, bounds.center(), options.up).is_some_and(|it| it <= 0.0);
        let is_in_the_open = found.is_empty()
            && reach <= size.max_element()
            && !carrier.moves()
            && !log.terrain.is_some_and(is_under);
        let Some(obstacles) =
            (!is_in_the_open).then(|| Obstacles::new(scene, shapes, options, motion)).flatten()
        else {
            let end = (bounds.center() + motion, size);
            let terrain = terrain_under(scene, log.terrain, end, options.up);
            return Move { terrain, ..Move::unblocked(motion) };
        };
        let has_moving = found.iter().any(|&(slot, _)| scene.has_moved(slot));
        let mut walk = Self::new(obstacles, options, D::Vector::ZERO, log);
        walk.obstacles.take_up(
            found,
            area.moved(-walk.obstacles.origin).grown(D::Vector::splat(-0.25 * margin)),
        );
        if has_moving || carrier.moves() || !past.crushers.is_empty() {
            walk.at = carrier.start();
            walk.let_the_world_move(past, carrier);
            walk.escape(None);
        }
        let near = walk.go(motion);
        walk.finish(&near)
    }

    /// Makes the body's own `motion`, and returns what is then near.
    #[inline]
    fn go(&mut self, motion: D::Vector) -> AllNear<D> {
        let motion = self.log.less_pushes(within_reason(motion));
        self.stay_over_terrain();
        let mut near = self.near();
        self.recover(&mut near);
        self.mount_one_way(motion, &mut near);
        let start = self.at;
        if motion != D::Vector::ZERO || self.options.drops {
            near = self.walk(motion, self.floor_among(&near));
        }
        self.log.wanted += motion;
        self.log.walked += self.at - start;
        self.settle(&mut near);
        near
    }

    #[inline]
    fn skin(&self) -> f32 {
        skin_of(self.obstacles.size(), (self.obstacles.origin.abs() + self.at.abs()).max_element())
    }

    /// Lists `touch` among the hits, unless it is there already.
    fn note(&mut self, touch: Touch<D>) {
        let is_same = |hit: &Touch<D>| {
            (hit.slot, hit.part) == (touch.slot, touch.part) && hit.plane.is_like(&touch.plane)
        };
        if !self.log.hits.iter().any(is_same) {
            self.log.hits.push(touch);
        }
    }

    /// Notes that `touch` stopped the body with `left` still to go.
    fn note_block(&mut self, touch: Touch<D>, left: D::Vector) {
        self.note(touch);
        if let Some(blocks) = &mut self.blocks {
            blocks.push(Block { slot: touch.slot, plane: touch.plane, left, is_overlap: false });
        }
    }
}

impl<D: Dimension> Log<D> {
    #[inline]
    fn new(origin: Origin, past: &Past<D::Vector>) -> Self {
        Self {
            origin,
            terrain: past.terrain.filter(|_| origin != Origin::Placed),
            ..Self::default()
        }
    }

    /// What is left to do of `motion`, after the pushes that went its way. Those are then used up.
    #[inline]
    fn less_pushes(&mut self, motion: D::Vector) -> D::Vector {
        if self.pushed == D::Vector::ZERO {
            return motion;
        }
        let (way, length) = self.pushed.normalize_and_length();
        let done = way * motion.dot(way).min(length).max(0.0);
        self.pushed -= done;
        motion - done
    }
}
