//! What a projectile can meet, and where each of those is at any time of the step.

use super::{Flyer, Launch, Response, occupancy::Occupancy, skin_of};
use crate::{
    Affine, Bounds, CollisionLayers, Dimension, Path, Vector,
    broad::Slot,
    bvh::{Bvh, Leaf},
    motion::Motion,
    step::Pipeline,
};

/// The speed of a surface that turns is measured over this share of a step.
const MOMENT: f32 = 1.0 / 256.0;

/// Fewer projectiles search the trees in less time than a map takes to make.
const FEWEST_FOR_MAP: usize = 1024;

/// The courses of projectiles that can meet each other. To another, each flies straight on until it meets
/// something that is no projectile.
#[derive(Default)]
pub struct Traffic<V: Vector> {
    /// By slot.
    courses: Vec<Course<V>>,
    tree: Bvh<V>,
    occupancy: Occupancy,
}

#[derive(Clone, Copy)]
struct Course<V: Vector> {
    slot: Slot,
    start: V,
    pace: V,
    until: f32,
}

impl<V: Vector> Traffic<V> {
    /// Gets ready for the flights of `count` projectiles, whose layers together are `layers`. What they accept
    /// must have been traced. `launches` lists them all, and is called only if one can meet another.
    pub fn prepare<'a, D: Dimension<Vector = V>>(
        &mut self,
        pipeline: &Pipeline<D>,
        layers: CollisionLayers,
        count: usize,
        launches: impl FnOnce() -> Vec<Launch<'a, D::Vector>>,
    ) {
        self.clear();
        if layers.meets(layers) {
            self.plan(pipeline, launches().into_iter());
        } else {
            self.survey(pipeline, layers.filters, count);
        }
    }

    /// Works out the courses of all the projectiles there are.
    fn plan<'a, D: Dimension<Vector = V>>(
        &mut self,
        pipeline: &Pipeline<D>,
        launches: impl Iterator<Item = Launch<'a, D::Vector>> + Clone,
    ) {
        let course = |launch: Launch<D::Vector>| Course {
            slot: launch.slot,
            start: -launch.carried,
            pace: launch.carried + launch.velocity * launch.seconds,
            until: 1.0,
        };
        self.courses.extend(launches.clone().map(course));
        self.courses.sort_unstable_by_key(|course| course.slot);
        // With no tree yet, they pass through each other.
        for launch in launches {
            let strikes = pipeline.fly(&launch, self).strikes;
            let block = strikes.iter().find(|strike| strike.response != Response::Pierce);
            if let Some((index, block)) = self.index_of(launch.slot).zip(block) {
                self.courses[index].until = block.time;
            }
        }
        self.tree.build(0..self.courses.len() as u32, &|index| {
            let Course { slot, start, pace, until } = self.courses[index as usize];
            let leaf = pipeline.store.proxies().leaf(slot);
            let way = Some(pace * until).filter(|way| way.is_finite()).unwrap_or_default();
            Leaf { bounds: leaf.bounds.moved(start).along(way), ..leaf }
        });
    }

    fn clear(&mut self) {
        self.courses.clear();
        self.occupancy.clear();
        self.tree.build(std::iter::empty(), &|_| Bounds::default().into());
    }

    /// Maps the colliders on `layers`, if that pays for so many `projectiles`.
    fn survey<D: Dimension<Vector = V>>(
        &mut self,
        pipeline: &Pipeline<D>,
        layers: u32,
        projectiles: usize,
    ) {
        let proxies = pipeline.store.proxies();
        if projectiles >= FEWEST_FOR_MAP.max(proxies.flags.len() / 8) {
            let all = proxies.active().map(|slot| proxies.get(slot));
            let met = all.filter(|proxy| proxy.layers.memberships & layers != 0);
            self.occupancy.map(met.map(|proxy| proxy.bounds));
        }
    }

    /// Whether the map shows that the projectile in `slot` meets nothing in a `motion`, and so needs no flight.
    #[inline]
    pub fn is_clear<D: Dimension<Vector = V>>(
        &self,
        pipeline: &Pipeline<D>,
        slot: Slot,
        motion: D::Vector,
    ) -> bool {
        let bounds = pipeline.store.proxies().get(slot).bounds;
        let area = bounds.along(motion);
        self.occupancy
            .is_clear(area.grown(D::Vector::splat(4.0 * skin_of(bounds, area.magnitude()))))
    }

    fn index_of(&self, slot: Slot) -> Option<usize> {
        self.courses.binary_search_by_key(&slot, |course| course.slot).ok()
    }
}

pub(super) struct Target<'a, D: Dimension> {
    pub(super) slot: Slot,
    pub(super) id: u32,
    pub(super) shape: &'a D::Shape,
    pub(super) response: Response,
    /// How far from where the store has it it starts, and how far it goes in a whole step, unless it turns.
    start: D::Vector,
    pub(super) pace: D::Vector,
    pub(super) turning: Option<&'a Motion<D>>,
    /// Its way is not known after this time.
    pub(super) until: f32,
    pub(super) is_projectile: bool,
}

impl<D: Dimension> Clone for Target<'_, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: Dimension> Copy for Target<'_, D> {}

impl<D: Dimension> Target<'_, D> {
    pub(super) fn moves(&self) -> bool {
        self.pace != D::Vector::ZERO || self.turning.is_some()
    }

    /// What takes it from where the store has it to where it is at `time`, in the frame around `origin`.
    pub(super) fn at(&self, time: f32, origin: D::Vector) -> D::Pose {
        match self.turning {
            Some(path) => path.back_to(time, origin),
            None => (self.start + self.pace * time).into(),
        }
    }

    /// How far its surface at `point` would go in a whole step, at the speed that it has at `time`.
    pub(super) fn pace_at(&self, point: D::Vector, time: f32, origin: D::Vector) -> D::Vector {
        if self.turning.is_none() {
            return self.pace;
        }
        let own = self.at(time, origin).inverse_transform_point(point);
        let first = (time - 0.5 * MOMENT).clamp(0.0, 1.0 - MOMENT);
        let [from, to] =
            [first, first + MOMENT].map(|time| self.at(time, origin).transform_point(own));
        (to - from) / MOMENT
    }
}

impl<'a, D: Dimension> Flyer<'a, D> {
    /// The collider in `slot`, if the body can meet it.
    pub(super) fn target(&self, slot: Slot) -> Option<Target<'a, D>> {
        let (store, launch) = (&self.pipeline.store, self.launch);
        let (shape, proxy) = (store.shape(slot)?, store.proxies().get(slot));
        let is_ignored = Some(proxy.owner) == launch.ignored || self.done_with.contains(&slot);
        let is_elsewhere = store.space(slot) != store.space(launch.slot);
        if is_ignored || is_elsewhere || !proxy.may_meet(store.proxies().get(launch.slot)) {
            return None;
        }
        let response = match proxy.layers.memberships {
            layers if layers & launch.pierce != 0 => Response::Pierce,
            layers if layers & launch.bounce != 0 => Response::Bounce,
            _ => Response::Stop,
        };
        let course = self.traffic.index_of(slot).map(|index| self.traffic.courses[index]);
        let travel = store.travel(slot).unwrap_or_default();
        let Course { start, pace, until, .. } =
            course.unwrap_or(Course { slot, start: -travel, pace: travel, until: 1.0 });
        let (turning, is_projectile) =
            (store.turning(slot).filter(|_| course.is_none()), course.is_some());
        Some(Target {
            slot,
            id: proxy.id,
            shape,
            response,
            start,
            pace,
            turning,
            until,
            is_projectile,
        })
    }

    /// Visits the targets near the rest of this leg, roughly in order. `visit` returns the time at which
    /// the leg ends, as far as is known.
    pub(super) fn visit_targets(&self, mut visit: impl FnMut(Target<'a, D>) -> f32) {
        let (at, way) = (self.flight.offset, self.pace() * (1.0 - self.time));
        let margin = 4.0 * self.skin(at.abs().max((at + way).abs()));
        let start = self.bounds.moved(at + self.origin).grown(D::Vector::splat(margin));
        let (proxies, own) = (self.pipeline.store.proxies(), self.launch.slot);
        let wanted = (Some(proxies.get(own).layers.filters), Some(proxies.space(own)));
        let path =
            Path::new(way, way.length()).unwrap_or(Path { direction: D::Vector::X, length: 0.0 });

        let (speed, mut length) = (self.pace().length(), path.length);
        let query = self.pipeline.query(wanted, |slot, _| self.traffic.index_of(slot).is_none());
        query.visit_along(start, path, |slot| {
            if let Some(target) = self.target(slot) {
                length = length.min((visit(target) - self.time) * speed).max(0.0);
            }
            length
        });
        self.traffic.tree.visit(start.along(path.direction * length), wanted, |index| {
            self.target(self.traffic.courses[index].slot).map(&mut visit);
        });
    }
}
