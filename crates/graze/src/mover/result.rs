//! The type in which a dimension tells its users what a move did.

/// Declares a struct with the footing of a [`Move`](crate::Move), and its methods.
///
/// A macro keeps its fields concrete for users. `hit` is how the struct names a surface, and `surface` is the
/// type within that which has a `point`, a `normal` and `started_inside`. The struct must be `Default`.
#[macro_export]
macro_rules! move_result {
    (
        dimension = $dimension:ty, vector = $vector:ty, hit = $hit:ty, surface = $surface:ty;
        $(#[$attribute:meta])*
        pub struct $name:ident { $($field:tt)* }
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($field)*
            /// The floor that it ends on, whether or not it moved against that. Of two, it is the flatter, and
            /// then that under its middle. A steep slope counts where the body is wedged against it.
            pub floor: Option<$hit>,
            /// The wall that it ends at, or else the last that it hit.
            pub wall: Option<$hit>,
            /// The ceiling that it ends at, or else the last that it hit.
            pub ceiling: Option<$hit>,
            /// Whether it has no room to get out of something, as between a piston and a wall.
            ///
            /// It then stays against what is at rest, and what moves goes on into it. It can still walk out
            /// sideways. Among the [`hits`](Self::hits), each that moved into it has `started_inside` set.
            pub is_crushed: bool,
            hits: smallvec::SmallVec<[$hit; 2]>,
            planes: $crate::Planes<$vector>,
            /// Where the floor was, for a move by hand.
            pub(crate) floor_pose: Option<<$dimension as $crate::Dimension>::Pose>,
        }

        impl $name {
            /// All that blocked or pushed the body, in order.
            pub fn hits(&self) -> impl Iterator<Item = $hit> + '_ {
                self.hits.iter().copied()
            }

            /// What is left of `velocity` among all that the body hit or touches.
            ///
            /// A floor takes away only the fall, so a body that runs up a slope is not thrown off its top. A steep
            /// slope takes none of the fall. What moved away from the body takes only what it did not make room for.
            pub fn clip_velocity(&self, velocity: $vector) -> $vector {
                self.planes.clip(velocity)
            }

            /// The footing of `done`. The struct's own fields have their defaults.
            #[inline]
            fn with_footing(
                done: $crate::Move<$dimension>,
                hit: impl Fn(($crate::Slot, $crate::CastHit<$dimension>)) -> $hit,
            ) -> Self {
                Self {
                    floor: done.floor.map(&hit),
                    wall: done.wall.map(&hit),
                    ceiling: done.ceiling.map(&hit),
                    is_crushed: done.is_crushed,
                    hits: done.hits.iter().copied().map(&hit).collect(),
                    planes: done.planes,
                    ..Self::default()
                }
            }

            /// What it leaves for the next move, of the colliders that `find` finds. That lacks the position and
            /// the terrain.
            #[inline]
            fn left_for_next(
                &self,
                find: impl Fn($hit) -> Option<($crate::Slot, $surface)>,
            ) -> $crate::Past<$vector> {
                let hits = self.hits().filter(|_| self.is_crushed).filter_map(&find);
                let crushers = hits.filter(|(_, hit)| hit.started_inside);
                $crate::Past {
                    position: None,
                    floor: self.floor.and_then(&find).map(|(slot, hit)| (slot, hit.point)),
                    crushers: crushers.map(|(slot, hit)| (slot, hit.normal)).collect(),
                    terrain: None,
                }
            }
        }
    };
}
