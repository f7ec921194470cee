//! Questions put to a [`CollisionWorld`].

/// Declares `Space`, and the queries of `CollisionWorld`.
#[macro_export]
macro_rules! declare_world_queries {
    (
        $(move_and_slide { $(#[$move_and_slide:meta])* })?
        $(space { $(#[$space:meta])* })?
    ) => {
        use graze::{CastHit, CastShape, Past, PlacedShape, Slot, World};

        use crate::{
            CollisionWorld, Contact, Impact, MoveOptions, PlacedCollider, Slide,
            dimension::{Dim, Vector},
        };

        /// A filter whose type is hidden, so that searches are compiled in this crate and not in the game's.
        type Filter<'a> = &'a dyn Fn(u32) -> bool;

        /// The queries of one space of a [`CollisionWorld`], from [`CollisionWorld::space`].
        #[derive(Clone, Copy)]
        pub struct Space<'a> {
            world: &'a World<Dim>,
            space: u32,
        }

        graze::world_queries! {
            /// The first collider that a ray meets, as in [`PlacedCollider::cast_ray`].
            fn cast_ray(origin: Vector, direction: Vector, max_distance: f32) -> Option<(u32, Impact)> = first_on_ray;

            /// The first collider that a moving shape meets, as in [`PlacedCollider::cast`].
            fn cast_shape(shape: &PlacedCollider, direction: Vector, max_distance: f32) -> Option<(u32, Impact)> = first_on_path;

            /// The colliders that `point` is inside or on.
            fn at_point(point: Vector) -> std::vec::IntoIter<u32> = all_at;

            /// The colliders that would collide with `shape`, each with the contact as seen from `shape`.
            fn overlapping(shape: &PlacedCollider) -> std::vec::IntoIter<(u32, Contact)> = all_overlapping;

            /// Says how far `shape` gets by `motion`, sliding along what it meets. It changes nothing.
            ///
            /// The shape passes through nothing, catches on no seam, and is first freed if it starts inside
            /// something. It keeps a gap of about 0.2% of its smaller side.
            ///
            $($(#[$move_and_slide])*)?
            fn move_and_slide(shape: &PlacedCollider, motion: Vector, options: &MoveOptions) -> Slide = slide;

            /// As [`Self::move_and_slide`], but first follows the floor that the `last` move ended on, however that has
            /// moved or turned since. A shape that is no longer where that move left it follows nothing.
            fn ride_and_slide(last: &Slide, shape: &PlacedCollider, motion: Vector, options: &MoveOptions) -> Slide = ride;
        }

        impl CollisionWorld {
            /// The same queries, for the colliders in `space`.
            ///
            $($(#[$space])*)?
            pub fn space(&self, space: u32) -> Space<'_> {
                Space { world: &self.world, space }
            }
        }

        impl Space<'_> {
            fn first_on_ray(
                self,
                origin: Vector,
                direction: Vector,
                max_distance: f32,
                filter: Filter,
            ) -> Option<(u32, Impact)> {
                let query = self.world.query(self.space, filter);
                query
                    .first_hit(CastShape::Ray(origin), direction, max_distance)
                    .map(|hit| self.with_id(hit))
            }

            fn first_on_path(
                self,
                shape: &PlacedCollider,
                direction: Vector,
                max_distance: f32,
                filter: Filter,
            ) -> Option<(u32, Impact)> {
                let query = self.world.query(self.space, filter);
                query
                    .first_hit(CastShape::Shape(shape), direction, max_distance)
                    .map(|hit| self.with_id(hit))
            }

            fn all_at(self, point: Vector, filter: Filter) -> std::vec::IntoIter<u32> {
                let slots = self.world.query(self.space, filter).at_point(point).into_iter();
                Vec::from_iter(slots.map(|slot| self.world.id_of(slot))).into_iter()
            }

            fn all_overlapping(
                self,
                shape: &PlacedCollider,
                filter: Filter,
            ) -> std::vec::IntoIter<(u32, Contact)> {
                let found = self.world.query(self.space, filter).overlapping(Some(shape.clone()));
                Vec::from_iter(found.map(|(slot, contact)| (self.world.id_of(slot), contact))).into_iter()
            }

            fn slide(
                self,
                shape: &PlacedCollider,
                motion: Vector,
                options: &MoveOptions,
                filter: Filter,
            ) -> Slide {
                self.move_after(None, shape, motion, options, filter)
            }

            fn ride(
                self,
                last: &Slide,
                shape: &PlacedCollider,
                motion: Vector,
                options: &MoveOptions,
                filter: Filter,
            ) -> Slide {
                self.move_after(Some(last), shape, motion, options, filter)
            }

            fn move_after(
                self,
                last: Option<&Slide>,
                shape: &PlacedCollider,
                motion: Vector,
                options: &MoveOptions,
                filter: Filter,
            ) -> Slide {
                let past = last.map(|last| (last.past(self.world), last.floor_pose));
                let past = past.as_ref().map(|(past, pose): &(Past<Vector>, _)| (past, *pose));
                let (query, center) = (self.world.query(self.space, filter), shape.center());
                let done = query.move_and_slide((shape, center), motion, options.as_ref(), past);
                Slide::of(done, center, self.world)
            }

            fn with_id(self, (slot, hit): (Slot, CastHit<Dim>)) -> (u32, Impact) {
                (self.world.id_of(slot), hit.into())
            }
        }
    };
}

/// Declares each query once, for a `Space` and for space 0 of a `CollisionWorld`.
#[macro_export]
macro_rules! world_queries {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $search:ident;)*) => {
        impl CollisionWorld {$(
            $(#[$doc])*
            pub fn $name<F: Fn(u32) -> bool>(&self, $($argument: $type,)* filter: F) -> $result {
                self.space(0).$name($($argument,)* filter)
            }
        )*}

        impl Space<'_> {$(
            #[doc = concat!("As [`CollisionWorld::", stringify!($name), "`].")]
            pub fn $name<F: Fn(u32) -> bool>(self, $($argument: $type,)* filter: F) -> $result {
                self.$search($($argument,)* &filter)
            }
        )*}
    };
}
