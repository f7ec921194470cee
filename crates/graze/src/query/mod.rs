//! Questions put to a world of colliders: what is here, and what lies along this path.
//!
//! Results are in the order of distance and then of id, so they do not depend on the index.

mod found;
mod index;

use std::collections::BinaryHeap;

use found::Near;
pub use found::Overlapping;
pub(crate) use index::Index;
use smallvec::SmallVec;

use crate::{
    Bounds, CastHit, CollisionLayers, Dimension, Path, PlacedShape, Reach, Touching, Vector,
    broad::{RestingSet, Slot},
    bvh::{Around, MovingBox, Probe, Search},
    limits::MIN_SIZE,
    prefetch,
    store::Store,
};

/// A world, and which of its colliders are of interest.
#[derive(Clone, Copy)]
pub struct Query<'a, D: Dimension, F> {
    pub(crate) store: &'a Store<D>,
    pub(crate) index: &'a Index<D::Vector>,
    pub(crate) resting: &'a RestingSet<D::Vector>,
    pub(crate) touching: Touching,
    /// Unless it is `None`, only colliders on one of these layers count.
    pub(crate) layers: Option<u32>,
    /// Unless it is `None`, only colliders in this space count.
    pub(crate) space: Option<u32>,
    /// It is asked only of colliders whose bounds the query reaches.
    pub(crate) admits: F,
}

/// What is cast along a path.
pub enum CastShape<'a, D: Dimension> {
    /// A ray from this origin.
    Ray(D::Vector),
    /// A shape, from where it is placed.
    Shape(&'a D::Shape),
}

/// A hit, ordered by distance and then by id.
struct Ranked<D: Dimension> {
    /// The bits of a distance, which sort as it does since it is not negative.
    rank: (u32, u32),
    hit: (Slot, CastHit<D>),
}

impl<'a, D: Dimension, F: Fn(Slot, CollisionLayers) -> bool> Query<'a, D, F> {
    /// The same query, of a type that does not depend on the predicate's.
    pub(crate) fn erased(&self) -> Query<'_, D, &dyn Fn(Slot, CollisionLayers) -> bool> {
        let Self { store, index, resting, touching, layers, space, .. } = *self;
        Query { store, index, resting, touching, layers, space, admits: &self.admits }
    }

    /// The first collider that `cast` meets.
    pub fn first_hit(
        &self,
        cast: CastShape<D>,
        direction: D::Vector,
        max_distance: f32,
    ) -> Option<(Slot, CastHit<D>)> {
        let mut first: Option<Ranked<D>> = None;
        self.cast(cast, direction, max_distance, |hit| {
            let nearer = first.take().filter(|first| *first < hit).unwrap_or(hit);
            first.insert(nearer).distance()
        });
        first.map(|first| first.hit)
    }

    /// Every collider that `cast` meets, nearest first.
    pub fn all_hits(
        &self,
        cast: CastShape<D>,
        direction: D::Vector,
        max_distance: f32,
    ) -> Vec<(Slot, CastHit<D>)> {
        let mut hits = Vec::new();
        self.cast(cast, direction, max_distance, |hit| {
            hits.push(hit);
            max_distance
        });
        hits.sort_unstable();
        hits.into_iter().map(|ranked| ranked.hit).collect()
    }

    /// The `count` colliders nearest to `point`, nearest first, each with its nearest point.
    pub fn nearest(&self, point: D::Vector, count: usize) -> Vec<(Slot, CastHit<D>)> {
        let mut nearest = BinaryHeap::new();
        if let (Some(dot), 1..) = (D::Shape::point(point), count) {
            let measure = |shape: &D::Shape, _| {
                let gap = Some(shape.gap(&dot)).filter(|gap| gap.distance.is_finite())?;
                let started_inside = gap.distance < 0.0;
                let point = if started_inside { point } else { gap.point };
                Some(CastHit {
                    distance: gap.distance.max(0.0),
                    point,
                    normal: gap.normal,
                    started_inside,
                    part: gap.part,
                    is_back_face: shape.is_back_face(gap.part, gap.normal),
                    own_part: D::NO_PART,
                })
            };
            self.search_ranked(Around(Bounds::of_point(point)), f32::INFINITY, measure, |hit| {
                nearest.push(hit);
                if nearest.len() > count {
                    nearest.pop();
                }
                nearest
                    .peek()
                    .filter(|_| nearest.len() == count)
                    .map_or(f32::INFINITY, Ranked::distance)
            });
        }
        nearest.into_sorted_vec().into_iter().map(|ranked| ranked.hit).collect()
    }

    /// The colliders that `point` is inside or on, by id.
    pub fn at_point(&self, point: D::Vector) -> Vec<Slot> {
        let near = self.admitted_in(Bounds::of_point(point));
        near.filter(|&slot| self.store.placed(slot).contains_point(point)).collect()
    }

    /// The colliders that reach into or touch `area`, which may be infinite, by id.
    pub fn in_box(&self, area: Bounds<D::Vector>) -> Vec<Slot> {
        let reaches_in = |shape: &D::Shape| {
            // Only the part of the area near the shape matters, and that is of a valid size.
            let bounds = shape.bounds();
            let (min, max) = (area.min.max(bounds.min), area.max.min(bounds.max));
            let size = D::Vector::from_fn(|axis| {
                if max[axis] - min[axis] < MIN_SIZE { 0.0 } else { max[axis] - min[axis] }
            });
            let part = D::Shape::aabb(min * 0.5 + max * 0.5, size);
            min.all_le(max) && part.is_none_or(|part| part.overlaps(shape, Touching::Counted))
        };
        self.admitted_in(area).filter(|&slot| reaches_in(self.store.placed(slot))).collect()
    }

    /// The colliders that collide with `shape`, by id, each with the contact as seen from `shape`.
    #[inline]
    pub fn overlapping(&self, shape: Option<D::Shape>) -> Overlapping<'a, D> {
        let near = self.admitted_in(shape.as_ref().map_or(Bounds::NOWHERE, D::Shape::bounds));
        Overlapping { store: self.store, touching: self.touching, shape, near }
    }

    /// Each part or cell that collides with `shape`, by its collider's id and then in order.
    pub fn overlapping_parts(&self, shape: &D::Shape) -> Vec<(Slot, D::Part)> {
        let parts_of = |slot| {
            self.store
                .placed(slot)
                .parts_overlapping(shape, self.touching)
                .into_iter()
                .map(move |part| (slot, part))
        };
        self.admitted_in(shape.bounds()).flat_map(parts_of).collect()
    }

    #[inline]
    fn cast(
        &self,
        cast: CastShape<D>,
        direction: D::Vector,
        max_distance: f32,
        on_hit: impl FnMut(Ranked<D>) -> f32,
    ) {
        let Some(path) = Path::new(direction, max_distance) else { return };
        match cast {
            CastShape::Ray(origin) if origin.is_finite() => {
                let probe = MovingBox::new(Bounds::of_point(origin), path.direction);
                let test =
                    |target: &D::Shape, length| target.hit_by_ray(origin, Path { length, ..path });
                self.search_ranked(probe, max_distance, test, on_hit);
            }
            CastShape::Ray(_) => {}
            CastShape::Shape(shape) => {
                let probe = MovingBox::new(shape.bounds(), path.direction);
                let test = |target: &_, length| {
                    shape.cast_along(Path { length, ..path }, D::Vector::ZERO, target)
                };
                self.search_ranked(probe, max_distance, test, on_hit);
            }
        }
    }

    /// `test` is given the limit so far, and `on_hit` returns the limit from then on.
    #[inline]
    fn search_ranked(
        &self,
        probe: impl Probe<Vector = D::Vector>,
        mut limit: f32,
        test: impl Fn(&D::Shape, f32) -> Option<CastHit<D>>,
        mut on_hit: impl FnMut(Ranked<D>) -> f32,
    ) {
        self.search(probe, limit, |slot, least| {
            self.store.fetch(slot, Reach::Own);
            if let Some((id, shape)) = self.admit(slot)
                && let Some(impact) = test(shape, limit)
            {
                // A search is cut short by distances to bounds, so a hit never ranks before its own.
                let distance = impact.distance.max(least) + 0.0;
                limit = on_hit(Ranked { rank: (distance.to_bits(), id), hit: (slot, impact) });
            }
            limit
        });
    }

    /// Visits those whose bounds are near the `path` of `start`, roughly in order. `visit` returns how far
    /// the path goes from then on.
    pub(crate) fn visit_along(
        &self,
        start: Bounds<D::Vector>,
        path: Path<D::Vector>,
        mut visit: impl FnMut(Slot) -> f32,
    ) {
        let mut limit = path.length;
        self.search(MovingBox::new(start, path.direction), limit, |slot, _| {
            if self.admit(slot).is_some() {
                limit = visit(slot);
            }
            limit
        });
    }

    /// The colliders of interest whose bounds reach into `area`, by id.
    #[inline]
    pub(crate) fn admitted_in(&self, area: Bounds<D::Vector>) -> Near {
        let mut near = SmallVec::new();
        self.search(area, 0.0, |slot, _| {
            self.store.fetch(slot, Reach::Own);
            prefetch(self.store.proxies().get(slot));
            near.push(u64::from(slot));
            0.0
        });
        // In a large world each lookup misses the cache. In one short loop, the misses overlap.
        let (entries, mut count) = (near.as_mut_slice(), 0);
        for index in 0..entries.len() {
            let slot = entries[index] as Slot;
            self.store.fetch(slot, Reach::Shared);
            if let Some((id, _)) = self.admit(slot) {
                entries[count] = u64::from(id) << 32 | u64::from(slot);
                count += 1;
            }
        }
        near.truncate(count);
        near.sort_unstable();
        Near(near.into_iter())
    }

    #[inline]
    fn search(
        &self,
        probe: impl Probe<Vector = D::Vector>,
        limit: f32,
        visit: impl FnMut(Slot, f32) -> f32,
    ) {
        self.index.search(
            (self.store.proxies(), self.resting),
            self.space,
            Search { probe, layers: self.layers, limit, visit },
        );
    }

    /// The id and shape of the collider in `slot`, if it is of interest.
    #[inline(always)]
    fn admit(&self, slot: Slot) -> Option<(u32, &D::Shape)> {
        let (shape, proxy) = (self.store.shape(slot)?, self.store.proxies().get(slot));
        (self.admits)(slot, proxy.layers).then_some((proxy.id, shape))
    }
}

impl<D: Dimension> Ranked<D> {
    fn distance(&self) -> f32 {
        f32::from_bits(self.rank.0)
    }
}

impl<D: Dimension> PartialEq for Ranked<D> {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl<D: Dimension> Eq for Ranked<D> {}

impl<D: Dimension> PartialOrd for Ranked<D> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<D: Dimension> Ord for Ranked<D> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank.cmp(&other.rank)
    }
}
