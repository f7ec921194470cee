//! The projectiles of a [`CollisionWorld`].

/// Declares `Projectile`, and the methods of `CollisionWorld` for it.
#[macro_export]
macro_rules! declare_world_projectiles {
    ($(set_projectile { $(#[$set_projectile:meta])* })?) => {
        use graze::Shot;

        use crate::{CollisionWorld, LayerBits, Part, Response, dimension::Vector};

        /// How a collider of a [`CollisionWorld`] flies. It passes through nothing.
        ///
        /// It meets what its layers meet in its space, but not its owner's colliders, and meets what moves where that is at
        /// the instant. It stops at those, unless it bounces off their layers or pierces them.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Projectile(Shot<Vector, u32>);

        impl Projectile {
            /// One that stops at the first thing that it meets. A part of `velocity` that is not finite counts as 0.
            pub fn new(velocity: Vector) -> Self {
                Self(Shot { velocity, bounce: 0, pierce: 0, restitution: 1.0, shooter: None })
            }

            /// In the world's units for each second. A bounce turns it, and a stop sets it to zero.
            pub fn velocity(&self) -> Vector {
                self.0.velocity
            }

            /// Sets the velocity.
            #[must_use]
            pub fn with_velocity(self, velocity: Vector) -> Self {
                Self(Shot { velocity, ..self.0 })
            }

            /// Sets the layers that it bounces off. What moves adds its own speed, as a bat does.
            #[must_use]
            pub fn with_bounce(self, layers: impl LayerBits) -> Self {
                Self(Shot { bounce: layers.layer_bits(), ..self.0 })
            }

            /// Sets the layers that it flies through, with an impact each time that it enters. They win over a bounce.
            #[must_use]
            pub fn with_pierce(self, layers: impl LayerBits) -> Self {
                Self(Shot { pierce: layers.layer_bits(), ..self.0 })
            }

            /// Sets the share of its speed into a surface that it bounces back with, which is 1 by default.
            #[must_use]
            pub fn with_restitution(self, restitution: f32) -> Self {
                Self(Shot { restitution, ..self.0 })
            }

            /// Has it never meet the collider `shooter`, nor any other of that one's owner.
            #[must_use]
            pub fn with_shooter(self, shooter: u32) -> Self {
                Self(Shot { shooter: Some(shooter), ..self.0 })
            }
        }

        /// A [`Projectile`] met a surface. Surfaces that are flush are one.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct ProjectileImpact {
            /// The projectile.
            pub id: u32,
            /// The collider that it met.
            pub other: u32,
            /// Where they met.
            pub point: Vector,
            /// The unit normal that points out of the surface that was hit.
            pub normal: Vector,
            /// The part or cell that was hit, unless the collider is convex.
            pub part: Option<Part>,
            /// The velocity that it came with.
            pub velocity: Vector,
            /// Whether it stopped, bounced or pierced.
            pub response: Response,
            /// When in the step they met, from 0 to 1.
            pub fraction: f32,
        }

        impl CollisionWorld {
            /// Has [`Self::step_by`] fly a collider, changes how it flies, or with `None` leaves it where it is.
            ///
            $($(#[$set_projectile])*)?
            pub fn set_projectile(&mut self, id: u32, projectile: Option<Projectile>) -> bool {
                self.world.set_shot(id, projectile.map(|projectile| projectile.0))
            }

            /// How a collider now flies, if it does.
            pub fn projectile(&self, id: u32) -> Option<Projectile> {
                self.world.shot(id).map(Projectile)
            }

            /// The surfaces that projectiles met in the last step, in the order of time and then of ids.
            pub fn impacts(&self) -> impl Iterator<Item = ProjectileImpact> {
                self.world.strikes().iter().map(|&([id, other], strike)| ProjectileImpact {
                    id,
                    other,
                    point: strike.point,
                    normal: strike.normal,
                    part: strike.part.get(),
                    velocity: strike.velocity,
                    response: strike.response,
                    fraction: strike.time,
                })
            }
        }
    };
}
