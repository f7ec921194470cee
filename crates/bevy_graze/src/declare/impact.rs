//! What users are told of a projectile's flight.

/// Declares the `Impact` of a projectile.
#[macro_export]
macro_rules! declare_impact {
    ($crate_name:tt; $(Impact { $(#[$impact:meta])* })?) => {
        use bevy_ecs::prelude::*;
        use bevy_reflect::prelude::*;

        use crate::{Part, Response, types::Vector};

        /// A [`Projectile`](super::Projectile) met a surface. It is written as a message, and triggered on the projectile.
        ///
        /// There is one for each surface, in the order of time. Surfaces that are flush, of one collider or of several,
        /// are one. Observers' commands are applied after each, and a projectile that they despawn, or take the
        /// component from, has no later impact. They run when the step is reported, before those of collisions, so
        /// the projectile is then where its flight ended.
        ///
        $($(#[$impact])*)?
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct Impact {
            /// The projectile.
            pub entity: Entity,
            /// The collider that it met. An earlier impact in the same step may have despawned it.
            pub other: Entity,
            /// The [owner](crate::CollisionOwner) of `entity`.
            pub owner: Entity,
            /// The owner of `other`.
            pub other_owner: Entity,
            /// Where they met, in world space.
            pub point: Vector,
            /// The unit normal that points out of the surface that was hit.
            pub normal: Vector,
            /// The part or cell that was hit, unless the collider is convex.
            pub part: Option<Part>,
            /// Where the projectile's origin then was, in world space.
            pub position: Vector,
            /// The velocity that it came with.
            pub velocity: Vector,
            /// Whether it stopped, bounced or pierced.
            pub response: Response,
            /// When in the step they met, from 0 to 1.
            pub fraction: f32,
            /// The step, counted from 1.
            pub step: u64,
        }

        impl Impact {
            /// A stop at the end of step 0, of a point that is its own owner at a collider that is too, for tests.
            pub fn new(entity: Entity, other: Entity, point: Vector, normal: Vector) -> Self {
                Self {
                    entity,
                    other,
                    owner: entity,
                    other_owner: other,
                    point,
                    normal,
                    part: None,
                    position: point,
                    velocity: Vector::ZERO,
                    response: Response::Stop,
                    fraction: 1.0,
                    step: 0,
                }
            }

            /// Sets the two owners.
            #[must_use]
            pub fn with_owners(self, owner: Entity, other_owner: Entity) -> Self {
                Self { owner, other_owner, ..self }
            }

            /// Sets the part or cell that was hit.
            #[must_use]
            pub fn with_part(self, part: Part) -> Self {
                Self { part: Some(part), ..self }
            }

            /// Sets what the projectile did.
            #[must_use]
            pub fn with_response(self, response: Response) -> Self {
                Self { response, ..self }
            }

            /// Sets the step.
            #[must_use]
            pub fn with_step(self, step: u64) -> Self {
                Self { step, ..self }
            }
        }
    };
}
