//! Asking the world what is there.

/// Declares `SpatialQuery`.
#[macro_export]
macro_rules! declare_spatial_query {
    (
        $(SpatialQuery { $(#[$spatial_query:meta])* })?
        $(move_and_slide { $(#[$move_and_slide:meta])* })?
    ) => {
        use bevy_ecs::{prelude::*, system::SystemParam};
        use bevy_graze::{
            params::{ErasedFilter, Spatial},
            step::Identity,
        };
        use graze::{CastHit, CastShape, Move, Overlapping, Past, Slot};

        use crate::{
            Bounds, Collider, Hit, MoveOptions, Moved, Part, Pose, ShapeOverlap, SpatialFilter,
            types::{Area, Dim, Direction, Step, Types, Vector},
        };

        /// Rays, shape casts, overlaps and nearest colliders.
        ///
        /// It sees the world of the last step, and before the first, the world as `Startup` left it. To see
        /// later edits sooner, run [`refresh_spatial_query`](crate::refresh_spatial_query). It never returns
        /// an entity that has been despawned. Results of equal distance, or of none, go by
        /// [key](crate::CollisionKey), or else by entity index.
        ///
        /// It can be shared between threads, and conflicts with no `Query<&mut Transform>`. It does read
        /// `CollisionLayers` and `CollisionSpace`. Its index is built when first asked, so a game without queries pays nothing.
        ///
        /// An iterator keeps what its pose and its predicate borrow. To change that in the loop, `collect` first.
        ///
        /// | Argument | Result |
        /// |---|---|
        /// | A `max_distance` of 0 | Only what is met at once |
        /// | An infinite `max_distance`, or box | No limit |
        /// | A negative or NaN `max_distance` | Nothing |
        /// | A point, origin or direction that is not finite, a zero direction, or a box with a NaN | Nothing |
        /// | A shape or pose that would be invalid as a collider | Nothing |
        ///
        $($(#[$spatial_query])*)?
        #[derive(SystemParam)]
        pub struct SpatialQuery<'w, 's> {
            pub(crate) spatial: Spatial<'w, 's, Types>,
        }

        impl<'w, 's> SpatialQuery<'w, 's> {
            /// The first collider that a ray meets. It hits what it grazes, and what it starts inside.
            #[doc(alias = "raycast")]
            pub fn cast_ray(
                &self,
                origin: Vector,
                direction: Direction,
                max_distance: f32,
                filter: &SpatialFilter<impl Fn(Entity) -> bool>,
            ) -> Option<Hit> {
                self.first_hit(CastShape::Ray(origin), direction, max_distance, filter.into())
            }

            /// Every collider that a ray meets, nearest first.
            pub fn ray_hits<P: Fn(Entity) -> bool>(
                &self,
                origin: Vector,
                direction: Direction,
                max_distance: f32,
                filter: &SpatialFilter<P>,
            ) -> impl Iterator<Item = Hit> + use<'_, 'w, 's, P> {
                self.all_hits(CastShape::Ray(origin), direction, max_distance, filter.into()).into_iter()
            }

            /// The first collider that `shape` meets if it moves from `pose` without turning.
            ///
            /// It hits what it starts inside, and otherwise only what further motion would overlap. So it
            /// can slide along a surface, and leave one that it touches.
            pub fn cast_shape(
                &self,
                shape: &Collider,
                pose: impl Into<Pose>,
                direction: Direction,
                max_distance: f32,
                filter: &SpatialFilter<impl Fn(Entity) -> bool>,
            ) -> Option<Hit> {
                self.first_hit(
                    CastShape::Shape(&shape.at(pose).ok()?),
                    direction,
                    max_distance,
                    filter.into(),
                )
            }

            /// Every collider that a moving shape meets, nearest first.
            pub fn shape_hits<At: Into<Pose>, P: Fn(Entity) -> bool>(
                &self,
                shape: &Collider,
                pose: At,
                direction: Direction,
                max_distance: f32,
                filter: &SpatialFilter<P>,
            ) -> impl Iterator<Item = Hit> + use<'_, 'w, 's, At, P> {
                let hits =
                    |shape| self.all_hits(CastShape::Shape(&shape), direction, max_distance, filter.into());
                shape.at(pose).map(hits).unwrap_or_default().into_iter()
            }

            /// The colliders that `point` is inside or on.
            pub fn at_point<P: Fn(Entity) -> bool>(
                &self,
                point: Vector,
                filter: &SpatialFilter<P>,
            ) -> impl Iterator<Item = Entity> + use<'_, 'w, 's, P> {
                self.all_at(point, filter.into()).into_iter().map(|slot| self.entity(slot))
            }

            /// The colliders whose shapes reach into or touch an axis-aligned box.
            pub fn in_box<P: Fn(Entity) -> bool>(
                &self,
                area: Area,
                filter: &SpatialFilter<P>,
            ) -> impl Iterator<Item = Entity> + use<'_, 'w, 's, P> {
                self.all_in(area, filter.into()).into_iter().map(|slot| self.entity(slot))
            }

            /// The colliders that would collide with `shape` at `pose`, each with its contact.
            pub fn overlapping<At: Into<Pose>, P: Fn(Entity) -> bool>(
                &self,
                shape: &Collider,
                pose: At,
                filter: &SpatialFilter<P>,
            ) -> impl Iterator<Item = ShapeOverlap> + use<'_, 'w, 's, At, P> {
                self.all_overlapping(shape, pose.into(), filter.into())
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
                self.all_parts(shape, pose.into(), filter.into())
            }

            /// The `count` colliders whose surfaces are nearest to `point`, nearest first.
            ///
            /// Each hit has the nearest point. One that holds `point` is at distance 0.
            pub fn nearest<P: Fn(Entity) -> bool>(
                &self,
                point: Vector,
                count: usize,
                filter: &SpatialFilter<P>,
            ) -> impl Iterator<Item = Hit> + use<'_, 'w, 's, P> {
                self.all_nearest(point, count, filter.into()).into_iter()
            }

            /// Moves `shape` from `pose` by `motion`, sliding along what it meets, and says where it ends.
            ///
            /// It passes through nothing, catches on no seam, and first frees a shape that starts inside
            /// something. It keeps a gap of about 0.2% of the shape's smaller side, so a blocked move overlaps
            /// nothing and gives no event. An invalid shape moves freely, and a motion that is not finite is none.
            ///
            /// The [`Mover`](crate::Mover) component does this for you.
            ///
            $($(#[$move_and_slide])*)?
            pub fn move_and_slide(
                &self,
                shape: &Collider,
                pose: impl Into<Pose>,
                motion: Vector,
                options: &MoveOptions,
                filter: &SpatialFilter<impl Fn(Entity) -> bool>,
            ) -> Moved {
                self.move_after(None, shape, pose.into(), motion, options, filter.into())
            }

            /// As [`Self::move_and_slide`], but first follows the floor that the `last` move ended on, however
            /// that has moved or turned since. A shape that is no longer where that move left it follows nothing.
            pub fn ride_and_slide(
                &self,
                last: &Moved,
                shape: &Collider,
                pose: impl Into<Pose>,
                motion: Vector,
                options: &MoveOptions,
                filter: &SpatialFilter<impl Fn(Entity) -> bool>,
            ) -> Moved {
                self.move_after(Some(last), shape, pose.into(), motion, options, filter.into())
            }
        }

        /// The searches. None is generic or inline, so they are compiled in this crate and not in the game's.
        impl SpatialQuery<'_, '_> {
            fn first_hit(
                &self,
                cast: CastShape<Dim>,
                direction: Direction,
                max_distance: f32,
                filter: ErasedFilter,
            ) -> Option<Hit> {
                self.spatial
                    .query(filter)
                    .first_hit(cast, *direction, max_distance)
                    .map(|hit| self.hit(hit))
            }

            fn all_hits(
                &self,
                cast: CastShape<Dim>,
                direction: Direction,
                max_distance: f32,
                filter: ErasedFilter,
            ) -> Vec<Hit> {
                let hits = self.spatial.query(filter).all_hits(cast, *direction, max_distance);
                hits.into_iter().map(|hit| self.hit(hit)).collect()
            }

            fn all_at(&self, point: Vector, filter: ErasedFilter) -> Vec<Slot> {
                self.spatial.query(filter).at_point(point)
            }

            fn all_in(&self, area: Area, filter: ErasedFilter) -> Vec<Slot> {
                self.spatial.query(filter).in_box(Bounds { min: area.min.into(), max: area.max.into() })
            }

            fn all_overlapping<'a>(
                &'a self,
                shape: &Collider,
                pose: Pose,
                filter: ErasedFilter,
            ) -> Overlaps<'a> {
                Overlaps {
                    found: self.spatial.query(filter).overlapping(shape.at(pose).ok()),
                    step: &self.spatial.step,
                }
            }

            fn all_parts(&self, shape: &Collider, pose: Pose, filter: ErasedFilter) -> Vec<(Entity, Part)> {
                let parts =
                    shape.at(pose).map(|shape| self.spatial.query(filter).overlapping_parts(&shape));
                let parts = parts.unwrap_or_default().into_iter();
                parts.filter_map(|(slot, part)| Some((self.entity(slot), Option::from(part)?))).collect()
            }

            fn all_nearest(&self, point: Vector, count: usize, filter: ErasedFilter) -> Vec<Hit> {
                self.spatial
                    .query(filter)
                    .nearest(point, count)
                    .into_iter()
                    .map(|hit| self.hit(hit))
                    .collect()
            }

            fn move_after(
                &self,
                last: Option<&Moved>,
                shape: &Collider,
                pose: Pose,
                motion: Vector,
                options: &MoveOptions,
                filter: ErasedFilter,
            ) -> Moved {
                let step = &*self.spatial.step;
                let past = last.map(|last| Past { position: Some(last.position), ..last.past(step) });
                let done = match shape.at(pose) {
                    Ok(shape) => {
                        let last = past.as_ref().map(|past| (past, last.and_then(|last| last.floor_pose)));
                        self.spatial.query(filter).move_and_slide(
                            (&shape, pose.translation),
                            motion,
                            options.as_ref(),
                            last,
                        )
                    }
                    Err(_) => Move::unblocked(motion),
                };
                let floor_pose = done.floor.and_then(|(slot, _)| step.pipeline.store.pose(slot));
                let mut moved = Moved::of(done, pose.translation, step);
                moved.floor_pose = floor_pose;
                moved
            }

            fn hit(&self, hit: (Slot, CastHit<Dim>)) -> Hit {
                Hit::of(&self.spatial.step, hit)
            }

            fn entity(&self, slot: Slot) -> Entity {
                self.spatial.step.registry.get(slot).entity
            }
        }

        /// Each contact is computed when it is asked for.
        struct Overlaps<'a> {
            found: Overlapping<'a, Dim>,
            step: &'a Step,
        }

        impl Iterator for Overlaps<'_> {
            type Item = ShapeOverlap;

            fn next(&mut self) -> Option<ShapeOverlap> {
                let (slot, contact) = self.found.next()?;
                let Identity { entity, owner } = self.step.registry.get(slot);
                Some(ShapeOverlap { entity, owner, contact })
            }
        }
    };
}
