//! The body, and what is around it, as convex shapes.
//!
//! A collider of several parts gives one obstacle for each exposed edge, so that a grid and a row of
//! separate tiles are the same to the mover.

use smallvec::SmallVec;

use super::{LEAST_SKIN, MoveSettings};
use crate::{
    Bounds, ConvexCore, ConvexPiece, Dimension, Path, PlacedShape, Vector, broad::Slot,
    motion::Motion, store::Store,
};

/// As a fraction of a thin body's size, it is several times what a cast takes for a graze.
const THIN_PADDING: f32 = 1.0 / 4096.0;

/// Colliders, each with how far it is from where the store has it.
pub(super) type Slots<V> = SmallVec<[(Slot, V); 8]>;

/// The world as one body sees it.
pub(super) trait Scene<D: Dimension> {
    fn store(&self) -> &Store<D>;

    /// The colliders that block the body and may reach into `area`, in the order of their ids.
    fn colliders(&self, area: Bounds<D::Vector>) -> Slots<D::Vector>;

    /// Whether one of them may have a [`Self::motion`].
    fn has_moved(&self, slot: Slot) -> bool;

    /// Whether it is a body that this one blocks. Such a one never presses it.
    fn is_stopped(&self, _: Slot) -> bool {
        false
    }

    /// The path by which it came to where it is.
    fn motion(&self, slot: Slot) -> Option<Motion<D>>;
}

pub(super) struct Obstacle<'a, D: Dimension> {
    pub(super) shape: D::Piece<'a>,
    pub(super) bounds: Bounds<D::Vector>,
    pub(super) slot: Slot,
    pub(super) part: D::Part,
    /// The outward normal of its only solid side.
    pub(super) one_way: Option<D::Vector>,
    /// The outward normal, if it is a straight edge of a collider with parts.
    pub(super) face: Option<D::Vector>,
}

pub(super) struct Obstacles<'a, D: Dimension> {
    pub(super) scene: &'a dyn Scene<D>,
    /// Where the frame's origin is in the world.
    pub(super) origin: D::Vector,
    /// The body's pieces, and its bounds, at that origin.
    body: SmallVec<[D::Piece<'a>; 1]>,
    bounds: Bounds<D::Vector>,
    /// As [`ConvexCore::is_thin`].
    is_thin: bool,
    pub(super) heeds_one_way: bool,
    /// What has been gathered, in the order of ids, and from where.
    list: SmallVec<[Obstacle<'a, D>; 8]>,
    solids: SmallVec<[(Slot, &'a D::Shape, D::Vector); 2]>,
    covered: Bounds<D::Vector>,
    /// How much more is gathered than is asked for, so that most moves gather once.
    margin: f32,
}

impl<'a, D: Dimension> Obstacles<'a, D> {
    /// `None` if `shapes` are nothing that could be blocked.
    #[inline]
    pub(super) fn new(
        scene: &'a dyn Scene<D>,
        shapes: impl IntoIterator<Item = &'a D::Shape>,
        options: &MoveSettings<D::Vector>,
        motion: D::Vector,
    ) -> Option<Self> {
        let mut shapes = shapes.into_iter();
        let first = shapes.next()?;
        let origin = first.center();
        let mut body = first.convex_pieces(origin);
        shapes.for_each(|shape| body.extend(shape.convex_pieces(origin)));
        let bounds = body.iter().map(|piece| piece.core().bounds()).reduce(Bounds::union)?;
        let size = 2.0 * bounds.half_size().max_element();
        let is_thin = body.len() == 1 && body[0].core().is_thin();
        let reach = motion.abs().element_sum() + options.reach();
        Some(Self {
            scene,
            origin,
            body,
            bounds,
            is_thin,
            heeds_one_way: true,
            list: SmallVec::new(),
            solids: SmallVec::new(),
            covered: Bounds::NOWHERE,
            margin: reach.min(size) + size / 64.0,
        })
    }

    #[inline]
    pub(super) fn size(&self) -> D::Vector {
        self.bounds.max - self.bounds.min
    }

    /// The middle of the bounds of the body at `at`.
    #[inline]
    pub(super) fn middle(&self, at: D::Vector) -> D::Vector {
        at + self.bounds.center()
    }

    /// The pieces of the body at `at`.
    #[inline]
    pub(super) fn body(&self, at: D::Vector) -> impl Iterator<Item = D::Core<'_>> {
        let padding = self.padding(at);
        let pieces = self.body.iter().map(move |piece| piece.core().moved(at));
        pieces.map(move |piece| if padding > 0.0 { piece.grown(padding) } else { piece })
    }

    /// The radius that a thin body is given, so that rounding cannot put it on the other side of a triangle.
    #[inline]
    fn padding(&self, at: D::Vector) -> f32 {
        if D::Vector::AXES == 2 || !self.is_thin {
            return 0.0;
        }
        4.0 * LEAST_SKIN * (self.origin.abs() + at.abs()).max_element()
            + THIN_PADDING * self.size().max_element()
    }

    /// The least `point.dot(axis)` of the body at `at`.
    pub(super) fn lowest(&self, at: D::Vector, axis: D::Vector) -> f32 {
        self.body(at).map(|piece| piece.projection(axis)[0]).fold(f32::MAX, f32::min)
    }

    /// The bounds of the body on its way from `at` by `motion`, and `margin` more.
    #[inline]
    pub(super) fn area(&self, at: D::Vector, motion: D::Vector, margin: f32) -> Bounds<D::Vector> {
        self.bounds.moved(at).along(motion).grown(D::Vector::splat(margin + self.padding(at)))
    }

    /// Makes sure that all in `area` has been gathered.
    #[inline]
    pub(super) fn cover(&mut self, area: Bounds<D::Vector>) {
        if !self.covered.contains(&area) {
            let area = area.grown(D::Vector::splat(self.margin));
            self.take_up(self.colliders(area), area);
        }
    }

    /// Gathers the obstacles in `area`, of `colliders` that are all there are.
    pub(super) fn take_up(&mut self, colliders: Slots<D::Vector>, area: Bounds<D::Vector>) {
        let (scene, origin) = (self.scene, self.origin);
        self.list.clear();
        self.solids.clear();
        self.covered = area;
        for (slot, shift) in colliders {
            let (store, first) = (scene.store(), self.list.len());
            if !store.placed(slot).is_convex() && store.one_way(slot).is_none() {
                self.solids.push((slot, store.placed(slot), shift));
            }
            visit_obstacles(store, slot, origin - shift, area, |obstacle| self.list.push(obstacle));
            self.list[first..].sort_by_key(|obstacle| obstacle.part);
        }
    }

    /// The colliders that may reach into `area` of the frame.
    #[inline]
    pub(super) fn colliders(&self, area: Bounds<D::Vector>) -> Slots<D::Vector> {
        let rounding = self.origin.abs() * (2.0 * f32::EPSILON);
        self.scene.colliders(area.moved(self.origin).grown(rounding))
    }

    /// The obstacles that block, of those in `area`, which has been covered.
    #[inline]
    pub(super) fn within(&self, area: Bounds<D::Vector>) -> impl Iterator<Item = &Obstacle<'a, D>> {
        self.list.iter().filter(move |obstacle| {
            obstacle.bounds.intersects(&area) && (self.heeds_one_way || obstacle.one_way.is_none())
        })
    }

    /// Each piece of the body at `at`, with each obstacle in `area`.
    #[inline]
    pub(super) fn pairs(
        &self,
        at: D::Vector,
        area: Bounds<D::Vector>,
    ) -> impl Iterator<Item = (D::Core<'_>, &Obstacle<'a, D>)> {
        self.within(area).flat_map(move |obstacle| self.body(at).map(move |body| (body, obstacle)))
    }

    /// A point that is inside the body at `at`.
    #[inline]
    pub(super) fn center(&self, at: D::Vector) -> D::Vector {
        at + self.body[0].core().inner_point()
    }

    /// The colliders of several parts that hold `point`, which has been covered, in a part that is solid.
    /// Each comes with how far it is from where the store has it.
    #[inline]
    pub(super) fn solids_around(
        &self,
        point: D::Vector,
    ) -> impl Iterator<Item = (Slot, D::Vector)> {
        self.solids
            .iter()
            .filter(move |&&(_, shape, shift)| shape.blocks_at(self.origin - shift, point))
            .map(|&(slot, _, shift)| (slot, shift))
    }

    /// A bound on the numbers that obstacles were computed from.
    #[inline]
    pub(super) fn coordinates(&self) -> D::Vector {
        self.origin.abs() * 2.0
    }
}

/// Whether the way from `point` of `part` along `direction` leaves a surface by the back of another part, as it does
/// from within a closed mesh.
#[cold]
pub(super) fn ends_within<D: Dimension>(
    shape: &D::Shape,
    (point, part): (D::Vector, D::Part),
    direction: D::Vector,
) -> bool {
    let start = point + direction * (LEAST_SKIN * shape.bounds().magnitude());
    let hit = shape.hit_by_ray(start, Path { direction, length: f32::INFINITY });
    hit.is_some_and(|hit| hit.part != part && hit.is_back_face)
}

/// Visits what the collider in `slot` has near `area` of the frame around `origin`.
#[inline]
pub(super) fn visit_obstacles<'a, D: Dimension>(
    store: &'a Store<D>,
    slot: Slot,
    origin: D::Vector,
    area: Bounds<D::Vector>,
    mut visit: impl FnMut(Obstacle<'a, D>),
) {
    let (shape, whole) = (store.placed(slot), store.one_way(slot));
    shape.visit_boundary(origin, area, |piece, part, face| {
        let one_way = whole.or_else(|| shape.one_way(part));
        let obstacle = Obstacle::<D> {
            bounds: piece.core().bounds(),
            shape: piece,
            slot,
            part,
            one_way,
            face,
        };
        // An edge has two sides, and the underside of a platform must not catch what is within it.
        let is_underside = |side| {
            let point = origin + obstacle.shape.core().inner_point();
            shape.is_back_face(part, side) && ends_within::<D>(shape, (point, part), side)
        };
        if face.is_none_or(|face| obstacle.is_solid_towards(face))
            && !one_way.is_some_and(is_underside)
        {
            visit(obstacle);
        }
    });
}
