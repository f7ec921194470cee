//! Keeping a body on terrain that an edit has raised past it.
//!
//! Terrain is a surface with two sides, so a body that is more than half under it would be freed downwards, and fall out
//! of the world. One that stood on it in the last step belongs on top.

use super::Walk;
use crate::{Bounds, Dimension, Path, PlacedShape, Vector};

/// The body's centre is lifted this share of its smaller side past the surface, so that the way out is upwards.
const CLEARANCE: f32 = 0.25;

impl<D: Dimension> Walk<'_, D> {
    /// Lifts the body until its centre is over the terrain that it began on. It then still overlaps that.
    #[inline]
    pub(super) fn stay_on_terrain(&mut self) {
        if let Some(way_up) = self.way_up_to_terrain() {
            self.at += way_up;
        }
    }

    #[inline]
    fn way_up_to_terrain(&mut self) -> Option<D::Vector> {
        // Only once: later in the step, the body may have gone under by itself.
        let slot = self.log.first_floor.take()?;
        let terrain = self.obstacles.scene.store().shape(slot)?;
        let axis = terrain.height_axis()?;
        let up = Path::new(axis * axis.dot(self.options.up?), 0.0)?.direction;

        // The ray comes from above, so that it meets the top of terrain that is rounded.
        let (center, bounds) = (self.obstacles.center(self.at), terrain.bounds());
        let (in_world, skin) = (self.obstacles.origin + center, self.skin());
        let to_middle = (bounds.min + bounds.half_size() - in_world).dot(up);
        let height = to_middle + bounds.half_size().dot(up.abs()) + skin;
        let hit = terrain.hit_by_ray(in_world + up * height, Path::new(-up, height)?)?;

        let rise = height - hit.distance;
        let near_hit = Bounds::of_point(center + up * rise).grown(D::Vector::splat(skin));
        let still_blocks = self.obstacles.colliders(near_hit).contains(&(slot, D::Vector::ZERO));
        still_blocks.then(|| up * (rise + CLEARANCE * self.obstacles.size().min_element()))
    }
}
