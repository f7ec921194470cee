//! The description of a shape.

/// Declares `Collider`, in a module that has `Shape` and `Collider::of_size`.
#[macro_export]
macro_rules! declare_collider {
    ($crate_name:tt; $(Collider { $(#[$collider:meta])* })?) => {
        use crate::dimension::Vector;

        /// A shape that collides. In Bevy it is a component, placed by the entity's `Transform`.
        ///
        /// Sizes are full sizes, in any unit. Cloning never allocates.
        ///
        /// A collider is checked when it is placed, not when it is built or edited. One with a negative
        /// size, or a size other than zero outside [`MIN_SIZE`](crate::limits::MIN_SIZE) to
        /// [`MAX_SIZE`](crate::limits::MAX_SIZE), collides with nothing until it is fixed.
        ///
        $($(#[$collider])*)?
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(deny_unknown_fields)
        )]
        #[cfg_attr(
            feature = "bevy",
            derive(Component, Reflect),
            require(Transform),
            reflect(Component, Clone, Debug, Default, PartialEq),
            type_path = $crate_name
        )]
        #[non_exhaustive]
        #[doc(alias("sensor", "trigger", "hitbox", "Area2D", "Area3D"))]
        pub struct Collider {
            /// The shape before it is rounded and offset.
            pub shape: Shape,
            /// How far the shape is grown outwards, which rounds its corners.
            #[cfg_attr(feature = "serde", serde(default))]
            pub rounding: f32,
            /// Where the shape's origin is in local space.
            #[cfg_attr(feature = "serde", serde(default))]
            pub offset: Vector,
        }

        impl Collider {
            /// A box from any two opposite corners, in either order.
            pub fn from_corners(a: Vector, b: Vector) -> Self {
                let size = (b - a).abs();
                Self::of_size(size).offset(a * 0.5 + b * 0.5)
            }

            /// A box from the corner with the least coordinates, and its full size.
            pub fn from_corner_size(min_corner: Vector, size: Vector) -> Self {
                Self::of_size(size).offset(min_corner + size * 0.5)
            }

            /// A capsule along Y, with `length` between the centres of its two ends.
            pub fn capsule(radius: f32, length: f32) -> Self {
                Shape::Capsule { radius, length }.into()
            }

            /// A line segment. Round it to get a capsule in any direction.
            pub fn segment(a: Vector, b: Vector) -> Self {
                Shape::Segment { a, b }.into()
            }

            /// The smallest convex shape that holds all the points, which may come in any order.
            ///
            /// # Errors
            ///
            /// As [`ConvexHull::new`].
            pub fn convex_hull(points: impl IntoIterator<Item = Vector>) -> Result<Self, ShapeError> {
                Ok(Shape::ConvexHull(ConvexHull::new(points)?).into())
            }

            /// Several colliders, each at its own pose, as one.
            ///
            /// # Errors
            ///
            /// As [`Compound::new`].
            pub fn compound(
                parts: impl IntoIterator<Item = (Self, impl Into<Pose>)>,
            ) -> Result<Self, ShapeError> {
                Ok(Shape::Compound(Compound::new(parts)?).into())
            }

            /// Grows the shape outwards by `radius`, which rounds its corners. Repeated calls add up.
            #[must_use]
            pub fn rounded(mut self, radius: f32) -> Self {
                self.rounding += radius;
                self
            }

            /// Moves the shape in local space. Repeated calls add up.
            #[must_use]
            pub fn offset(mut self, offset: Vector) -> Self {
                self.offset += offset;
                self
            }

            /// Checks the collider and places it, ready to be tested against another.
            ///
            /// # Errors
            ///
            /// If the shape is invalid, or the pose is not finite, is collapsed, or scales a size out of
            /// range.
            pub fn at(&self, pose: impl Into<Pose>) -> Result<PlacedCollider, ShapeError> {
                let mut placed = PlacedCollider::unplaced(self)?;
                placed.set_pose(pose)?;
                Ok(placed)
            }
        }

        impl Default for Collider {
            /// A box of side 1, as Bevy's default `Rectangle` and `Cuboid` are.
            fn default() -> Self {
                Self::of_size(Vector::ONE)
            }
        }

        impl From<Shape> for Collider {
            fn from(shape: Shape) -> Self {
                Self { shape, rounding: 0.0, offset: Vector::ZERO }
            }
        }
    };
}
