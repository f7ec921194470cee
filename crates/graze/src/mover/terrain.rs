//! Keeping a body over terrain that an edit has raised past it.
//!
//! Terrain is a surface with two sides, so a body that is more than half under it would be freed downwards, and fall out
//! of the world. Each move therefore notes the terrain that it ends over. If the next finds the body under that, the
//! body belongs on top.

use super::{Scene, Walk, pushers::LEAP, settle::Near};
use crate::{Bounds, Dimension, Path, PlacedShape, Vector, broad::Slot};

/// The body's centre is lifted this share of its smaller side past the surface, so that the way out is upwards.
const CLEARANCE: f32 = 0.25;

/// A body looks for ground this many of its sizes down. Terrain that it has found is kept at any height.
const DEEPEST: f32 = 64.0;

/// The direction of the heights of `terrain`, and the sign that it has been given. A body that has an `up` may stand
/// on terrain that is upside down.
#[inline]
fn upwards<D: Dimension>(terrain: &D::Shape, up: Option<D::Vector>) -> Option<(D::Vector, f32)> {
    let axis = terrain.height_axis()?;
    let sign = if up.is_some_and(|up| axis.dot(up) < 0.0) { -1.0 } else { 1.0 };
    Some((axis * sign, sign))
}

/// How far `point` is over the collider in `slot`, if that is terrain which reaches there.
#[inline]
pub(super) fn altitude<D: Dimension>(
    scene: &dyn Scene<D>,
    slot: Slot,
    point: D::Vector,
    up: Option<D::Vector>,
) -> Option<f32> {
    let terrain = scene.store().shape(slot)?;
    let (_, sign) = upwards::<D>(terrain, up)?;
    Some(sign * terrain.altitude(point)?)
}

/// The terrain under a body of `size` whose centre is at `center`. That is `known` for as long as it stays over that.
#[inline]
pub(super) fn terrain_under<D: Dimension>(
    scene: &dyn Scene<D>,
    known: impl IntoIterator<Item = Slot>,
    (center, size): (D::Vector, D::Vector),
    up: Option<D::Vector>,
) -> Option<Slot> {
    if D::Vector::AXES == 2 || !scene.store().has_had_terrain {
        return None;
    }
    let over = |slot| Some((altitude(scene, slot, center, up).filter(|&it| it > 0.0)?, slot));
    let nearest = || {
        let down = up.unwrap_or(D::Vector::Y) * -(DEEPEST * size.max_element());
        let below = scene.colliders(Bounds::of_point(center).along(down));
        below.into_iter().filter_map(|(slot, _)| over(slot)).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    known.into_iter().find_map(over).or_else(nearest).map(|(_, slot)| slot)
}

impl<D: Dimension> Walk<'_, D> {
    /// Lifts the body until its centre is over the terrain that it began over. It then still overlaps that.
    #[inline]
    pub(super) fn stay_over_terrain(&mut self) {
        // Only once: later in the step, the body may have gone under by itself.
        if let Some(slot) = self.log.terrain
            && !std::mem::replace(&mut self.log.has_walked, true)
            && self.altitude(slot).is_some_and(|it| it <= 0.0)
            && let Some(way_up) = self.way_up_to(slot)
        {
            self.at += way_up;
        }
    }

    /// The terrain that the body ends over. Its `floor` comes first, if it is such.
    #[inline]
    pub(super) fn last_terrain(&self, floor: Option<Slot>) -> Option<Slot> {
        let known = floor.into_iter().chain(self.log.terrain);
        let body = (self.world_center(), self.obstacles.size());
        terrain_under(self.obstacles.scene, known, body, self.options.up)
    }

    /// The way up, if the body overlaps terrain that its centre is over. There is room somewhere that way.
    pub(super) fn way_off_terrain(&self, near: &[Near<D>]) -> Option<D::Vector> {
        near.iter().filter(|near| near.gap < 0.0).find_map(|near| {
            self.altitude(near.touch.slot).filter(|&it| it > 0.0)?;
            self.up_of(near.touch.slot)
        })
    }

    #[inline]
    fn altitude(&self, slot: Slot) -> Option<f32> {
        altitude(self.obstacles.scene, slot, self.world_center(), self.options.up)
    }

    fn up_of(&self, slot: Slot) -> Option<D::Vector> {
        let (axis, _) = upwards::<D>(self.obstacles.scene.store().shape(slot)?, self.options.up)?;
        Some(Path::new(axis, 0.0)?.direction)
    }

    #[inline]
    fn world_center(&self) -> D::Vector {
        self.obstacles.origin + self.obstacles.center(self.at)
    }

    #[cold]
    fn way_up_to(&self, slot: Slot) -> Option<D::Vector> {
        let (scene, size) = (self.obstacles.scene, self.obstacles.size());
        let (terrain, center) = (scene.store().shape(slot)?, self.world_center());
        let (up, bounds) = (self.up_of(slot)?, terrain.bounds());

        // Terrain that has been put over the body, and not raised, has not gone through it.
        scene.store().start(slot)?;
        if scene.motion(slot).is_some_and(|it| it.leaps(center, bounds, LEAP * size.max_element()))
        {
            return None;
        }

        // The ray comes from above, so that it meets the top of terrain that is rounded. It misses at a hole.
        let to_middle = (bounds.center() - center).dot(up);
        let height = to_middle + bounds.half_size().dot(up.abs()) + self.skin();
        let rise =
            height - terrain.hit_by_ray(center + up * height, Path::new(-up, height)?)?.distance;

        let near_hit = Bounds::of_point(center + up * rise).grown(D::Vector::splat(self.skin()));
        let still_blocks = scene.colliders(near_hit).contains(&(slot, D::Vector::ZERO));
        let is_indoors = self.meets_other_than(slot, up * rise)
            && self.meets_other_than(slot, up * -(DEEPEST * size.max_element()));
        (still_blocks && !is_indoors).then(|| up * (rise + CLEARANCE * size.min_element()))
    }

    /// Whether a ray from the body's centre along `way` meets something besides `terrain`.
    fn meets_other_than(&self, terrain: Slot, way: D::Vector) -> bool {
        let (scene, center) = (self.obstacles.scene, self.world_center());
        let Some(path) = Path::new(way, way.length()) else { return false };
        scene.colliders(Bounds::of_point(center).along(way)).into_iter().any(|(slot, shift)| {
            slot != terrain && scene.store().placed(slot).hit_by_ray(center - shift, path).is_some()
        })
    }
}
