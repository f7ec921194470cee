//! What a query finds.

/// Declares `Hit` and `ShapeOverlap`. A dimension that has surfaces with two sides names the field for the side.
#[macro_export]
macro_rules! declare_hits {
    ($crate_name:tt $(, $is_back_face:ident)?; $(new { $(#[$new:meta])* })?) => {
        use bevy_ecs::{entity::MapEntities, prelude::*};
        use bevy_graze::step::Identity;
        use bevy_reflect::prelude::*;
        use graze::{CastHit, Slot};
        use serde::{Deserialize, Serialize};

        use crate::{Contact, Part, types::{Dim, Step, Vector}};

        /// Where a ray or a moving shape meets a collider, or the point of one that is nearest.
        #[derive(Clone, Copy, Debug, PartialEq, MapEntities, Reflect, Serialize, Deserialize)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct Hit {
            /// The collider.
            #[entities]
            pub entity: Entity,
            /// Its [owner](crate::CollisionOwner).
            #[entities]
            pub owner: Entity,
            /// How far the ray or the shape travelled.
            pub distance: f32,
            /// Where they meet, in world space. For a ray that started inside, its origin.
            pub point: Vector,
            /// The unit normal that points out of the surface that was hit. From inside, the shortest way out.
            pub normal: Vector,
            /// Whether it overlapped the collider from the start. The distance is then 0.
            pub started_inside: bool,
            /// The part or cell that was hit, unless the collider is convex.
            pub part: Option<Part>,
            $(
                /// Whether that is a triangle, hit on the side from which its corners go clockwise, or a heightfield
                /// hit from below.
                pub $is_back_face: bool,
            )?
        }

        impl Hit {
            #[inline]
            pub(crate) fn of(step: &Step, (slot, hit): (Slot, CastHit<Dim>)) -> Self {
                let (
                    Identity { entity, owner },
                    CastHit { distance, point, normal, started_inside, part, $($is_back_face,)? .. },
                ) = (step.registry.get(slot), hit);
                Self { entity, owner, distance, point, normal, started_inside, part: part.into(), $($is_back_face)? }
            }

            /// A hit from outside on a collider that is its own owner, for tests.
            ///
            $($(#[$new])*)?
            pub fn new(entity: Entity, distance: f32, point: Vector, normal: Vector) -> Self {
                Self { entity, owner: entity, distance, point, normal, started_inside: false, part: None, $($is_back_face: false)? }
            }

            /// Sets the owner.
            #[must_use]
            pub fn with_owner(self, owner: Entity) -> Self {
                Self { owner, ..self }
            }

            /// Sets the part or cell that was hit.
            #[must_use]
            pub fn with_part(self, part: Part) -> Self {
                Self { part: Some(part), ..self }
            }

            $(
                /// Sets whether it is on the back of a triangle.
                #[must_use]
                pub fn with_back_face(self, $is_back_face: bool) -> Self {
                    Self { $is_back_face, ..self }
                }
            )?

            /// Sets whether it started inside.
            #[must_use]
            pub fn with_started_inside(self, started_inside: bool) -> Self {
                Self { started_inside, ..self }
            }
        }

        /// A collider that overlaps a query's shape.
        #[derive(Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct ShapeOverlap {
            /// The collider.
            pub entity: Entity,
            /// Its [owner](crate::CollisionOwner).
            pub owner: Entity,
            /// The contact, seen from the query's shape, which `push_out()` would free. Of several, it is
            /// the deepest.
            pub contact: Contact,
        }

        impl ShapeOverlap {
            /// An overlap with a collider that is its own owner, for tests.
            pub fn new(entity: Entity, contact: Contact) -> Self {
                Self { entity, owner: entity, contact }
            }

            /// Sets the owner.
            #[must_use]
            pub fn with_owner(self, owner: Entity) -> Self {
                Self { owner, ..self }
            }
        }
    };
}
