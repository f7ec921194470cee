//! Asking the world what is there.

use bevy_ecs::{entity::Entities, entity_disabling::Disabled, prelude::*, system::SystemParam};
use bevy_math::{Dir2, Rect, Vec2};
use graze2d::{
    Bounds, Collider, CollisionLayers, MoveOptions, Part, Pose,
    internal::{self, Move, Past, Slot, Traveller},
};

use super::SpatialFilter;
use crate::{CollisionOwner, Hit, Moved, ShapeOverlap, live::lineage, step::Step};

/// Rays, shape casts, overlaps and nearest colliders.
///
/// It sees the world of the last step, and before the first, the world as `Startup` left it. To see
/// later edits sooner, run [`refresh_spatial_query`](crate::refresh_spatial_query). It never returns
/// an entity that has been despawned. Results of equal distance, or of none, go by
/// [key](crate::CollisionKey), or else by entity index.
///
/// It can be shared between threads, and conflicts with no `Query<&mut Transform>`. It does read
/// `CollisionLayers`. Its index is built when first asked, so a game without queries pays nothing.
///
/// An iterator keeps what its pose and its predicate borrow. To change that in the loop, `collect` first.
///
/// | Argument | Result |
/// |---|---|
/// | A `max_distance` of 0 | Only what is met at once |
/// | An infinite `max_distance`, or box | No limit |
/// | A negative or NaN `max_distance` | Nothing |
/// | A point, origin or direction that is not finite, a zero direction, or a box with a NaN | Nothing |
/// | A shape or pose that would sit out as a collider | Nothing |
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # #[derive(Component)] struct Turret;
/// fn aim(spatial: SpatialQuery, turrets: Query<(Entity, &Transform), With<Turret>>) {
///     for (turret, transform) in &turrets {
///         let filter = SpatialFilter::for_entity(turret);
///         if let Some(hit) = spatial.cast_ray(transform.translation.xy(), Dir2::X, 500.0, &filter) {
///             println!("{} is {} away", hit.entity, hit.distance);
///         }
///     }
/// }
/// # App::new().add_plugins(CollisionPlugin).add_systems(Update, aim).update();
/// ```
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's> {
    step: Res<'w, Step>,
    entities: &'w Entities,
    actors: Query<
        'w,
        's,
        (Option<&'static CollisionLayers>, Option<&'static ChildOf>, Has<CollisionOwner>),
        Allow<Disabled>,
    >,
}

impl<'w, 's> SpatialQuery<'w, 's> {
    /// The first collider that a ray meets. It hits what it grazes, and what it starts inside.
    pub fn cast_ray(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter<impl Fn(Entity) -> bool>,
    ) -> Option<Hit> {
        let hit = self.query(filter).first_hit(Traveller::Ray(origin), *direction, max_distance);
        hit.map(|hit| self.step.hit(hit))
    }

    /// Every collider that a ray meets, nearest first.
    pub fn ray_hits<P: Fn(Entity) -> bool>(
        &self,
        origin: Vec2,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter<P>,
    ) -> impl Iterator<Item = Hit> + use<'_, 'w, 's, P> {
        let hits = self.query(filter).all_hits(Traveller::Ray(origin), *direction, max_distance);
        hits.into_iter().map(|hit| self.step.hit(hit))
    }

    /// The first collider that `shape` meets if it moves from `pose` without turning.
    ///
    /// It hits what it starts inside, and otherwise only what further motion would overlap. So it
    /// can slide along a surface, and leave one that it touches.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        pose: impl Into<Pose>,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter<impl Fn(Entity) -> bool>,
    ) -> Option<Hit> {
        let shape = shape.at(pose).ok()?;
        let hit = self.query(filter).first_hit(Traveller::Shape(&shape), *direction, max_distance);
        hit.map(|hit| self.step.hit(hit))
    }

    /// Every collider that a moving shape meets, nearest first.
    pub fn shape_hits<At: Into<Pose>, P: Fn(Entity) -> bool>(
        &self,
        shape: &Collider,
        pose: At,
        direction: Dir2,
        max_distance: f32,
        filter: &SpatialFilter<P>,
    ) -> impl Iterator<Item = Hit> + use<'_, 'w, 's, At, P> {
        let hits =
            |shape| self.query(filter).all_hits(Traveller::Shape(&shape), *direction, max_distance);
        shape.at(pose).map(hits).unwrap_or_default().into_iter().map(|hit| self.step.hit(hit))
    }

    /// The colliders that `point` is inside or on.
    pub fn at_point<P: Fn(Entity) -> bool>(
        &self,
        point: Vec2,
        filter: &SpatialFilter<P>,
    ) -> impl Iterator<Item = Entity> + use<'_, 'w, 's, P> {
        let slots = self.query(filter).at_point(point);
        slots.into_iter().map(|slot| self.step.registry.get(slot).entity)
    }

    /// The colliders whose shapes reach into or touch an upright box.
    pub fn in_box<P: Fn(Entity) -> bool>(
        &self,
        area: Rect,
        filter: &SpatialFilter<P>,
    ) -> impl Iterator<Item = Entity> + use<'_, 'w, 's, P> {
        let slots = self.query(filter).in_box(Bounds { min: area.min, max: area.max });
        slots.into_iter().map(|slot| self.step.registry.get(slot).entity)
    }

    /// The colliders that would collide with `shape` at `pose`, each with its contact.
    pub fn overlapping<At: Into<Pose>, P: Fn(Entity) -> bool>(
        &self,
        shape: &Collider,
        pose: At,
        filter: &SpatialFilter<P>,
    ) -> impl Iterator<Item = ShapeOverlap> + use<'_, 'w, 's, At, P> {
        let found = self.query(filter).overlapping(shape.at(pose).ok());
        let registry = &self.step.registry;
        found.map(|(slot, contact)| {
            let side = registry.get(slot);
            ShapeOverlap { entity: side.entity, owner: side.owner, contact }
        })
    }

    /// Every part or cell that would collide with `shape` at `pose`, buried ones too, each with its collider.
    ///
    /// Use it for a blast. See [`PlacedCollider::parts_overlapping`](crate::PlacedCollider::parts_overlapping).
    pub fn overlapping_parts(
        &self,
        shape: &Collider,
        pose: impl Into<Pose>,
        filter: &SpatialFilter<impl Fn(Entity) -> bool>,
    ) -> Vec<(Entity, Part)> {
        let parts = shape
            .at(pose)
            .map(|shape| self.query(filter).overlapping_parts(&shape))
            .unwrap_or_default();
        parts.into_iter().map(|(slot, part)| (self.step.registry.get(slot).entity, part)).collect()
    }

    /// The `count` colliders whose surfaces are nearest to `point`, nearest first.
    ///
    /// Each hit has the nearest point. One that holds `point` is at distance 0.
    pub fn nearest<P: Fn(Entity) -> bool>(
        &self,
        point: Vec2,
        count: usize,
        filter: &SpatialFilter<P>,
    ) -> impl Iterator<Item = Hit> + use<'_, 'w, 's, P> {
        self.query(filter).nearest(point, count).into_iter().map(|hit| self.step.hit(hit))
    }

    /// Moves `shape` from `pose` by `motion`, sliding along what it meets, and says where it ends.
    ///
    /// It passes through nothing, catches on no seam, and first frees a shape that starts inside
    /// something. It keeps a gap of about 0.2% of the shape's smaller side, so a blocked move overlaps
    /// nothing and gives no event. An invalid shape moves freely, and a motion that is not finite is none.
    ///
    /// The [`Mover`](crate::Mover) component does this for you.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_graze2d::prelude::*;
    /// # #[derive(Component)] struct Velocity(Vec2);
    /// fn walk(spatial: SpatialQuery, mut bodies: Query<(Entity, &Collider, &mut Transform, &mut Velocity)>) {
    ///     for (entity, collider, mut transform, mut velocity) in &mut bodies {
    ///         let (options, filter) = (MoveOptions::platformer(), SpatialFilter::for_entity(entity));
    ///         let moved = spatial.move_and_slide(collider, *transform, velocity.0 / 64.0, &options, &filter);
    ///         transform.translation = moved.position.extend(transform.translation.z);
    ///         velocity.0 = moved.clip_velocity(velocity.0);
    ///     }
    /// }
    /// # App::new().add_plugins(CollisionPlugin).add_systems(Update, walk).update();
    /// ```
    pub fn move_and_slide(
        &self,
        shape: &Collider,
        pose: impl Into<Pose>,
        motion: Vec2,
        options: &MoveOptions,
        filter: &SpatialFilter<impl Fn(Entity) -> bool>,
    ) -> Moved {
        self.move_after(None, shape, pose.into(), motion, options, filter)
    }

    /// As [`Self::move_and_slide`], but first follows the floor that the `last` move ended on, however
    /// that has moved or turned since. A shape that is no longer where that move left it follows nothing.
    pub fn ride_and_slide(
        &self,
        last: &Moved,
        shape: &Collider,
        pose: impl Into<Pose>,
        motion: Vec2,
        options: &MoveOptions,
        filter: &SpatialFilter<impl Fn(Entity) -> bool>,
    ) -> Moved {
        self.move_after(Some(last), shape, pose.into(), motion, options, filter)
    }

    #[inline]
    fn move_after(
        &self,
        last: Option<&Moved>,
        shape: &Collider,
        pose: Pose,
        motion: Vec2,
        options: &MoveOptions,
        filter: &SpatialFilter<impl Fn(Entity) -> bool>,
    ) -> Moved {
        let past = last.map(|last| Past { position: Some(last.position), ..last.past(&self.step) });
        let done = match shape.at(pose) {
            Ok(shape) => {
                let last = past.as_ref().map(|past| (past, last.and_then(|last| last.floor_pose)));
                self.query(filter).move_and_slide((&shape, pose.translation), motion, options, last)
            }
            Err(_) => Move::unblocked(motion),
        };
        let floor_pose = done.floor.and_then(|(slot, _)| self.step.pipeline.store.pose(slot));
        let mut moved = Moved::of(done, pose.translation, &self.step);
        moved.floor_pose = floor_pose;
        moved
    }

    #[inline]
    fn query<P: Fn(Entity) -> bool>(
        &self,
        filter: &SpatialFilter<P>,
    ) -> internal::Query<'_, impl Fn(Slot, CollisionLayers) -> bool> {
        let actor =
            filter.acting_as.map(|entity| (entity, self.owner_of(entity), self.layers_of(entity)));
        let layers = match (filter.layers, actor) {
            (None, Some((.., own))) => Some(own.filters),
            (layers, _) => layers,
        };
        self.step.pipeline.query(layers, move |slot, layers| {
            let side = self.step.registry.get(slot);
            actor.is_none_or(|(entity, owner, own)| {
                (filter.layers.is_some() || own.meets(layers))
                    && side.owner != owner
                    && side.entity != entity
            }) && !filter.excluded.contains(&side.entity)
                && !filter.excluded_owners.contains(&side.owner)
                && self.entities.get_spawned(side.entity).is_ok()
                && filter.predicate.as_ref().is_none_or(|predicate| predicate(side.entity))
        })
    }

    fn layers_of(&self, entity: Entity) -> CollisionLayers {
        self.actors.get(entity).ok().and_then(|(layers, ..)| layers.copied()).unwrap_or_default()
    }

    fn owner_of(&self, entity: Entity) -> Entity {
        // The step's word agrees with the other colliders', and sees through every kind of disabling.
        if let Some(slot) = self.step.slot_of(entity) {
            return self.step.registry.get(slot).owner;
        }
        let lineage = lineage(entity, self.entities, |entity| self.actors.get(entity).ok()?.1);
        (lineage.unwrap_or_default().into_iter())
            .find(|&above| self.actors.get(above).is_ok_and(|(.., is_owner)| is_owner))
            .unwrap_or(entity)
    }
}
