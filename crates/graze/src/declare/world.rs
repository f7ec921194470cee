//! The whole pipeline, for programs without an engine.

/// Declares `CollisionWorld`.
#[macro_export]
macro_rules! declare_world {
    ($(CollisionWorld { $(#[$collision_world:meta])* })?) => {
        use std::fmt;

        use graze::{Start, World};

        use crate::{
            Collider, CollisionConfig, CollisionCounts, CollisionLayers, Contact, Pose, ShapeError,
            dimension::{Dim, Vector},
        };

        /// A set of colliders that finds which of them collide, for programs that do not use Bevy.
        ///
        /// You name each collider by a `u32`. Edits take effect in the next [`step`](Self::step), which
        /// runs on the calling thread. Pairs come in the order of their ids, the lower id first, and a
        /// contact is seen from that side.
        ///
        /// Queries see the world of the last step, less what has been removed. They see space 0, unless they are made
        /// through [`space`](Self::space). Each takes a `filter` that says of an id whether it counts, and gives results by
        /// distance and then by id. Arguments that are not valid find nothing.
        ///
        /// A method that edits a collider returns whether there is one with that `id`.
        ///
        $($(#[$collision_world])*)?
        #[derive(Default)]
        pub struct CollisionWorld {
            /// The settings, which may change at any time.
            pub config: CollisionConfig,
            pub(crate) world: World<Dim>,
        }

        /// Two colliders of a [`CollisionWorld`] that began to collide.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct StartedPair {
            /// Their ids, the lower first.
            pub ids: [u32; 2],
            /// Their first contact, seen from the lower id.
            pub contact: Contact,
            /// When in the step they met, from 0 to 1. It is 1 unless a swept collider met the other on its
            /// way. The contact is then that at impact, and has no depth.
            pub fraction: f32,
        }

        impl CollisionWorld {
            /// Adds a collider, or gives the one with this `id` a new shape and pose. A new one is on the default layers,
            /// in space 0, and its own owner.
            pub fn insert(&mut self, id: u32, collider: &Collider, pose: impl Into<Pose>) {
                self.world.insert(id, collider, pose.into());
            }

            /// Removes a collider, which ends its pairs.
            pub fn remove(&mut self, id: u32) -> bool {
                self.world.remove(id)
            }

            /// The pose that a collider was last given, or has flown to.
            pub fn pose(&self, id: u32) -> Option<Pose> {
                self.world.pose(id)
            }

            /// Moves a collider.
            pub fn set_pose(&mut self, id: u32, pose: impl Into<Pose>) -> bool {
                self.world.set_pose(id, pose.into(), false)
            }

            /// As [`Self::set_pose`], but the collider jumps there, so that it sweeps and carries nothing on its way.
            pub fn teleport(&mut self, id: u32, pose: impl Into<Pose>) -> bool {
                self.world.set_pose(id, pose.into(), true)
            }

            /// Sets a collider's layers.
            pub fn set_layers(&mut self, id: u32, layers: CollisionLayers) -> bool {
                self.world.set_layers(id, layers)
            }

            /// Sets a collider's owner. Colliders of one owner never collide.
            ///
            /// Owners are numbered as colliders are, so a sword whose owner is the id of its hero does not hit that.
            pub fn set_owner(&mut self, id: u32, owner: u32) -> bool {
                self.world.set_owner(id, owner)
            }

            /// A collider's owner.
            pub fn owner(&self, id: u32) -> Option<u32> {
                self.world.owner(id)
            }

            /// Sets a collider's space. Colliders in different spaces never meet.
            pub fn set_space(&mut self, id: u32, space: u32) -> bool {
                self.world.set_space(id, space)
            }

            /// Sets whether a collider is tested along its path from where the last step found it, turns included,
            /// so that it passes through nothing.
            pub fn set_swept(&mut self, id: u32, is_swept: bool) -> bool {
                self.world.set_swept(id, is_swept)
            }

            /// Makes a collider block moves only on one side, whose outward normal this is in local space. With `None` it
            /// blocks on all sides. Pairs and other queries do not heed it.
            pub fn set_one_way(&mut self, id: u32, side: Option<Vector>) -> bool {
                self.world.set_one_way(id, side)
            }

            /// Finds the pairs that collide now, and how they differ from those of the last step. No time passes, so
            /// projectiles stay where they are.
            pub fn step(&mut self) -> CollisionCounts {
                self.step_by(0.0)
            }

            /// Flies the [projectiles](Self::set_projectile) for `seconds`, and then does as [`Self::step`].
            pub fn step_by(&mut self, seconds: f32) -> CollisionCounts {
                self.world.step(&(&self.config).into(), seconds)
            }

            /// The pairs that collided in the last step.
            pub fn contacts(&self) -> impl Iterator<Item = ([u32; 2], Contact)> {
                self.world.pairs().iter().map(|(overlap, &ids)| (ids, overlap.contact))
            }

            /// The pairs that began to collide in the last step, in the order of time and then of ids.
            pub fn started(&self) -> impl Iterator<Item = StartedPair> {
                let started = self.world.pairs().started();
                started.map(|(Start { fraction, contact }, &ids)| StartedPair { ids, contact, fraction })
            }

            /// The pairs that ceased to collide in the last step.
            pub fn ended(&self) -> impl Iterator<Item = [u32; 2]> {
                self.world.pairs().ended().copied()
            }

            /// The colliders that the last step newly found invalid. Each is skipped until it is fixed.
            pub fn new_faults(&self) -> impl Iterator<Item = (u32, ShapeError)> {
                self.world.new_faults().iter().copied()
            }
        }

        impl fmt::Debug for CollisionWorld {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut fields = formatter.debug_struct("CollisionWorld");
                fields
                    .field("config", &self.config)
                    .field("ids", &Vec::from_iter(self.world.ids()))
                    .finish_non_exhaustive()
            }
        }
    };
}
