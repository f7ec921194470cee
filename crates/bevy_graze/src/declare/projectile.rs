//! What a game sets to have an entity fly.

/// Declares `Projectile`.
#[macro_export]
macro_rules! declare_projectile {
    ($crate_name:tt; $(Projectile { $(#[$projectile:meta])* })?) => {
        use bevy_ecs::prelude::*;
        use bevy_graze::{
            projectiles::{ProjectileComponent, Trace},
            step::Identity,
        };
        use bevy_reflect::prelude::*;
        use graze::{Shot, Strike};

        use crate::{
            Collider, LayerBits, projectiles::Impact, types::{Dim, Types, Vector, point_collider},
        };

        /// Flies its entity by `velocity` before each step, and tells of each surface that it meets with an
        /// [`Impact`]. It passes through nothing, from the place where it was spawned on.
        ///
        /// It meets what its [`CollisionLayers`](crate::CollisionLayers) meet in its space, but not its owner's colliders, and meets
        /// what moves where that is at the instant. It stops at those, unless it bounces off their layers or pierces
        /// them. It stays a small gap short of what blocks it, so that gives no `CollisionStarted`. Without a
        /// [`Collider`] it gets a point. It needs no [`Swept`](crate::Swept), whose one line would cut its corners.
        ///
        $($(#[$projectile])*)?
        #[derive(Component, Clone, Debug, PartialEq, bevy_ecs::entity::MapEntities, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[require(Collider = point_collider())]
        #[non_exhaustive]
        #[type_path = $crate_name]
        #[doc(alias("bullet", "ricochet", "Ccd"))]
        pub struct Projectile {
            /// In the world's units for each second. A bounce turns it, and a stop sets it to zero.
            ///
            /// One that has stopped meets nothing more until it is given a velocity again. A part that is not
            /// finite is set to 0, with a warning.
            pub velocity: Vector,
            /// The layers that it bounces off. What moves adds its own speed, as a bat does.
            pub bounce: u32,
            /// The layers that it flies through, with an impact each time that it enters. They win over `bounce`.
            pub pierce: u32,
            /// The share of its speed into a surface that it bounces back with. With 0 it slides along.
            pub restitution: f32,
            /// An entity whose colliders it never meets, nor those that the entity [owns](crate::CollisionOwner).
            #[entities]
            pub shooter: Option<Entity>,
            /// What it has pierced and is still within.
            #[entities]
            inside: Vec<Entity>,
            has_stopped: bool,
        }

        impl Projectile {
            /// One that stops at the first thing that it meets.
            pub fn new(velocity: Vector) -> Self {
                Self {
                    velocity,
                    bounce: 0,
                    pierce: 0,
                    restitution: 1.0,
                    shooter: None,
                    inside: Vec::new(),
                    has_stopped: false,
                }
            }

            /// Sets the layers that it bounces off.
            #[must_use]
            pub fn with_bounce(self, layers: impl LayerBits) -> Self {
                Self { bounce: layers.layer_bits(), ..self }
            }

            /// Sets the layers that it pierces.
            #[must_use]
            pub fn with_pierce(self, layers: impl LayerBits) -> Self {
                Self { pierce: layers.layer_bits(), ..self }
            }

            /// Sets the restitution, which is 1 by default.
            #[must_use]
            pub fn with_restitution(self, restitution: f32) -> Self {
                Self { restitution, ..self }
            }

            /// Has it never meet `shooter`, so that it can be fired from within that.
            #[must_use]
            pub fn with_shooter(self, shooter: Entity) -> Self {
                Self { shooter: Some(shooter), ..self }
            }
        }

        impl Default for Projectile {
            fn default() -> Self {
                Self::new(Vector::ZERO)
            }
        }

        impl ProjectileComponent<Types> for Projectile {
            type Impact = Impact;

            #[inline]
            fn shot(&self) -> Shot<Vector, Entity> {
                let Self { velocity, bounce, pierce, restitution, shooter, .. } = *self;
                Shot { velocity, bounce, pierce, restitution, shooter }
            }

            #[inline]
            fn inside(&self) -> &[Entity] {
                &self.inside
            }

            #[inline]
            fn has_stopped(&self) -> bool {
                self.has_stopped
            }

            #[inline]
            fn fields(&mut self) -> (&mut Vector, &mut Vec<Entity>, &mut bool) {
                (&mut self.velocity, &mut self.inside, &mut self.has_stopped)
            }

            fn trace(impact: &Impact) -> Trace<Vector> {
                let Impact { entity, point, normal, position, velocity, fraction, step, .. } = *impact;
                Trace { entity, point, normal, position, velocity, fraction, step }
            }

            fn impact(
                [own, other]: [Identity; 2],
                strike: &Strike<Dim>,
                start: Vector,
                step: u64,
            ) -> Impact {
                Impact {
                    part: strike.part.into(),
                    position: start + strike.offset,
                    velocity: strike.velocity,
                    response: strike.response,
                    fraction: strike.time,
                    step,
                    ..Impact::new(own.entity, other.entity, strike.point, strike.normal)
                        .with_owners(own.owner, other.owner)
                }
            }
        }
    };
}
