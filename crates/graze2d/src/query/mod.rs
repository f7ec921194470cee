//! Questions put to a world of colliders: what is here, and what lies along this path.
//!
//! Results are in the order of distance and then of id, so they do not depend on the index.

mod found;
mod index;

use std::collections::BinaryHeap;

use found::Near;
pub use found::Overlapping;
use glam::Vec2;
pub(crate) use index::Index;
use smallvec::SmallVec;

use crate::{
    Bounds, Collider, CollisionLayers, Impact, Part, PlacedCollider, Touching,
    broad::Slot,
    limits::MIN_SIZE,
    narrow::Path,
    shape::PartId,
    store::Store,
    tree::{Around, MovingBox, Probe, Search},
};

/// A world, and which of its colliders are of interest.
#[derive(Clone, Copy)]
pub struct Query<'a, F> {
    pub(crate) store: &'a Store,
    pub(crate) index: &'a Index,
    pub(crate) touching: Touching,
    /// Unless it is `None`, only colliders on one of these layers count.
    pub(crate) layers: Option<u32>,
    /// It is asked only of colliders whose bounds the query reaches.
    pub(crate) admits: F,
}

/// What travels along a path.
#[derive(Clone, Copy)]
pub enum Traveller<'a> {
    /// A ray from this origin.
    Ray(Vec2),
    /// A shape, from where it is placed.
    Shape(&'a PlacedCollider),
}

/// A hit, ordered by distance and then by id.
struct Ranked {
    /// The bits of a distance, which sort as it does since it is not negative.
    rank: (u32, u32),
    hit: (Slot, Impact),
}

impl<'a, F: Fn(Slot, CollisionLayers) -> bool> Query<'a, F> {
    /// The same query, of a type that does not depend on the predicate's.
    pub(crate) fn erased(&self) -> Query<'_, &dyn Fn(Slot, CollisionLayers) -> bool> {
        let Self { store, index, touching, layers, .. } = *self;
        Query { store, index, touching, layers, admits: &self.admits }
    }

    /// The first collider that `traveller` meets.
    pub fn first_hit(
        &self,
        traveller: Traveller,
        direction: Vec2,
        max_distance: f32,
    ) -> Option<(Slot, Impact)> {
        let mut first: Option<Ranked> = None;
        self.cast(traveller, direction, max_distance, |hit| {
            let nearer = first.take().filter(|first| *first < hit).unwrap_or(hit);
            first.insert(nearer).distance()
        });
        first.map(|first| first.hit)
    }

    /// Every collider that `traveller` meets, nearest first.
    pub fn all_hits(
        &self,
        traveller: Traveller,
        direction: Vec2,
        max_distance: f32,
    ) -> Vec<(Slot, Impact)> {
        let mut hits = Vec::new();
        self.cast(traveller, direction, max_distance, |hit| {
            hits.push(hit);
            max_distance
        });
        hits.sort_unstable();
        hits.into_iter().map(|ranked| ranked.hit).collect()
    }

    /// The `count` colliders nearest to `point`, nearest first, each with its nearest point.
    pub fn nearest(&self, point: Vec2, count: usize) -> Vec<(Slot, Impact)> {
        let mut nearest = BinaryHeap::new();
        if let (Ok(dot), 1..) = (Collider::circle(0.0).at(point), count) {
            let measure = |shape: &PlacedCollider, _| {
                let gap = Some(shape.separation(&dot)).filter(|gap| gap.distance.is_finite())?;
                let started_inside = gap.distance < 0.0;
                let point = if started_inside { point } else { gap.point };
                Some(Impact {
                    distance: gap.distance.max(0.0),
                    point,
                    normal: gap.normal,
                    started_inside,
                    part: gap.part,
                    own_part: PartId::NONE,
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
    pub fn at_point(&self, point: Vec2) -> Vec<Slot> {
        let near = self.admitted_in(Bounds::of_point(point));
        near.filter(|&slot| self.store.placed(slot).contains_point(point)).collect()
    }

    /// The colliders that reach into or touch `area`, which may be infinite, by id.
    pub fn in_box(&self, area: Bounds) -> Vec<Slot> {
        let reaches_in = |shape: &PlacedCollider| {
            // Only the part of the area near the shape matters, and that is of a valid size.
            let bounds = shape.bounds();
            let (min, max) = (area.min.max(bounds.min), area.max.min(bounds.max));
            let size = (max - min).map(|side| if side < MIN_SIZE { 0.0 } else { side });
            let part = Collider::rectangle(size.x, size.y).at(min * 0.5 + max * 0.5);
            min.cmple(max).all()
                && part.map_or(true, |part| part.overlaps(shape, Touching::Counted))
        };
        self.admitted_in(area).filter(|&slot| reaches_in(self.store.placed(slot))).collect()
    }

    /// The colliders that collide with `shape`, by id, each with the contact as seen from `shape`.
    #[inline]
    pub fn overlapping(&self, shape: Option<PlacedCollider>) -> Overlapping<'a> {
        let near = self.admitted_in(shape.as_ref().map_or(Bounds::NOWHERE, PlacedCollider::bounds));
        Overlapping { store: self.store, touching: self.touching, shape, near }
    }

    /// Each part or cell that collides with `shape`, by its collider's id and then in order.
    pub fn overlapping_parts(&self, shape: &PlacedCollider) -> Vec<(Slot, Part)> {
        let parts_of = |slot| {
            self.store
                .placed(slot)
                .parts_overlapping(shape, self.touching)
                .map(move |part| (slot, part))
        };
        self.admitted_in(shape.bounds()).flat_map(parts_of).collect()
    }

    #[inline]
    fn cast(
        &self,
        traveller: Traveller,
        direction: Vec2,
        max_distance: f32,
        on_hit: impl FnMut(Ranked) -> f32,
    ) {
        let Some(path) = Path::new(direction, max_distance) else { return };
        match traveller {
            Traveller::Ray(origin) if origin.is_finite() => {
                let probe = MovingBox::new(Bounds::of_point(origin), path.direction);
                let test = |target: &_, length| Path { length, ..path }.of_ray(origin, target);
                self.search_ranked(probe, max_distance, test, on_hit);
            }
            Traveller::Ray(_) => {}
            Traveller::Shape(shape) => {
                let probe = MovingBox::new(shape.bounds(), path.direction);
                let test = |target: &_, length| {
                    Path { length, ..path }.of_shape(shape, Vec2::ZERO, target)
                };
                self.search_ranked(probe, max_distance, test, on_hit);
            }
        }
    }

    /// `test` is given the limit so far, and `on_hit` returns the limit from then on.
    #[inline]
    fn search_ranked(
        &self,
        probe: impl Probe,
        mut limit: f32,
        test: impl Fn(&PlacedCollider, f32) -> Option<Impact>,
        mut on_hit: impl FnMut(Ranked) -> f32,
    ) {
        self.search(probe, limit, |slot, least| {
            self.store.fetch(slot);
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
        start: Bounds,
        path: Path,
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
    pub(crate) fn admitted_in(&self, area: Bounds) -> Near {
        let mut near = SmallVec::new();
        self.search(area, 0.0, |slot, _| {
            near.push(u64::from(slot));
            0.0
        });
        // In a large world each lookup misses the cache. In one short loop, the misses overlap.
        let (entries, mut count) = (near.as_mut_slice(), 0);
        for index in 0..entries.len() {
            let slot = entries[index] as Slot;
            self.store.fetch(slot);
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
    fn search(&self, probe: impl Probe, limit: f32, visit: impl FnMut(Slot, f32) -> f32) {
        self.index
            .search(self.store.proxies(), Search { probe, layers: self.layers, limit, visit });
    }

    /// The id and shape of the collider in `slot`, if it is of interest.
    #[inline(always)]
    fn admit(&self, slot: Slot) -> Option<(u32, &PlacedCollider)> {
        let (shape, proxy) = (self.store.shape(slot)?, self.store.proxies().get(slot));
        (self.admits)(slot, proxy.layers).then_some((proxy.id, shape))
    }
}

impl Ranked {
    fn distance(&self) -> f32 {
        f32::from_bits(self.rank.0)
    }
}

impl PartialEq for Ranked {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl Eq for Ranked {}

impl PartialOrd for Ranked {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Ranked {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank.cmp(&other.rank)
    }
}
