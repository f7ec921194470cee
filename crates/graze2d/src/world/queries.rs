//! Questions put to a [`CollisionWorld`].

use glam::Vec2;

use super::{CollisionWorld, Slide};
use crate::{
    CollisionLayers, Contact, Impact, MoveOptions, PlacedCollider,
    broad::Slot,
    query::{Query, Traveller},
};

impl CollisionWorld {
    /// The first collider that a ray meets, as in [`PlacedCollider::cast_ray`].
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Vec2,
        max_distance: f32,
        filter: impl Fn(u32) -> bool,
    ) -> Option<(u32, Impact)> {
        let hit = self.query(filter).first_hit(Traveller::Ray(origin), direction, max_distance);
        hit.map(|hit| self.with_id(hit))
    }

    /// The first collider that a moving shape meets, as in [`PlacedCollider::cast`].
    pub fn cast_shape(
        &self,
        shape: &PlacedCollider,
        direction: Vec2,
        max_distance: f32,
        filter: impl Fn(u32) -> bool,
    ) -> Option<(u32, Impact)> {
        let hit = self.query(filter).first_hit(Traveller::Shape(shape), direction, max_distance);
        hit.map(|hit| self.with_id(hit))
    }

    /// The colliders that `point` is inside or on.
    pub fn at_point(&self, point: Vec2, filter: impl Fn(u32) -> bool) -> impl Iterator<Item = u32> {
        self.query(filter).at_point(point).into_iter().map(|slot| self.id_of(slot))
    }

    /// The colliders that would collide with `shape`, each with the contact as seen from `shape`.
    pub fn overlapping<F: Fn(u32) -> bool>(
        &self,
        shape: &PlacedCollider,
        filter: F,
    ) -> impl Iterator<Item = (u32, Contact)> + use<'_, F> {
        self.query(filter).overlapping(Some(shape.clone())).map(|found| self.with_id(found))
    }

    /// Says how far `shape` gets by `motion`, sliding along what it meets. It changes nothing.
    ///
    /// The shape passes through nothing, catches on no seam, and is first freed if it starts inside
    /// something. It keeps a gap of about 0.2% of its smaller side.
    ///
    /// ```
    /// # use graze2d::{Collider, CollisionWorld, MoveOptions, Vec2};
    /// let floor = 1;
    /// let mut world = CollisionWorld::default();
    /// world.insert(floor, &Collider::rectangle(100.0, 2.0), Vec2::NEG_Y);
    /// world.step();
    ///
    /// let (hero, fall) = (Collider::circle(1.0).at(Vec2::new(0.0, 3.0))?, Vec2::new(5.0, -9.0));
    /// let slide = world.move_and_slide(&hero, fall, &MoveOptions::platformer(), |_| true);
    /// assert!(slide.offset.abs_diff_eq(Vec2::new(5.0, -2.0), 0.01));
    /// assert_eq!(slide.floor.unwrap().0, floor);
    /// assert_eq!(slide.clip_velocity(fall), Vec2::new(5.0, 0.0));
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    pub fn move_and_slide(
        &self,
        shape: &PlacedCollider,
        motion: Vec2,
        options: &MoveOptions,
        filter: impl Fn(u32) -> bool,
    ) -> Slide {
        let done = self.query(filter).move_and_slide((shape, Vec2::ZERO), motion, options, None);
        Slide::of(done, |hit| self.with_id(hit))
    }

    fn query<F: Fn(u32) -> bool>(
        &self,
        filter: F,
    ) -> Query<'_, impl Fn(Slot, CollisionLayers) -> bool> {
        self.pipeline.query(None, move |slot, _| filter(self.id_of(slot)))
    }

    fn with_id<T>(&self, (slot, found): (Slot, T)) -> (u32, T) {
        (self.id_of(slot), found)
    }

    fn id_of(&self, slot: Slot) -> u32 {
        self.entries[slot as usize].0
    }
}
