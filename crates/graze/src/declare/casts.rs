//! Rays and shape casts against one shape.

/// Declares the casts of `PlacedCollider`, in a module that has `Path` and `Impact`.
#[macro_export]
macro_rules! declare_casts {
    ($(cast_ray { $(#[$cast_ray:meta])* })?) => {
        use crate::dimension::Vector;

        impl PlacedCollider {
            /// Where a ray first meets the shape, within `max_distance`. It hits what it only grazes.
            ///
            /// `direction` may have any length, and `max_distance` may be infinite. There is no hit if the
            /// direction is zero, the distance is negative, or anything else is not finite.
            ///
            $($(#[$cast_ray])*)?
            pub fn cast_ray(&self, origin: Vector, direction: Vector, max_distance: f32) -> Option<Impact> {
                self.hit_by_ray(origin, Path::new(direction, max_distance)?).map(Impact::from)
            }

            /// Where this shape first meets `target` if it moves along `direction`, without turning.
            ///
            /// It hits only what further motion would overlap, so it can slide along a surface and leave
            /// one that it touches. The arguments are as for [`Self::cast_ray`].
            #[doc(alias = "cast_shape")]
            pub fn cast(&self, direction: Vector, max_distance: f32, target: &Self) -> Option<Impact> {
                self.cast_along(Path::new(direction, max_distance)?, Vector::ZERO, target).map(Impact::from)
            }
        }
    };
}
