//! What a move through a `CollisionWorld` did.

/// Declares `Slide`.
#[macro_export]
macro_rules! declare_slide {
    () => {
        use graze::{Move, Past, World};

        use crate::{
            Impact,
            dimension::{Dim, Vector},
        };

        graze::move_result! {
            dimension = Dim, vector = Vector, hit = (u32, Impact), surface = Impact;

            /// What [`CollisionWorld::move_and_slide`](crate::CollisionWorld::move_and_slide) did. Each hit comes with its
            /// collider's id.
            #[derive(Clone, Debug, Default, PartialEq)]
            #[non_exhaustive]
            pub struct Slide {
                /// How far the shape went.
                pub offset: Vector,
                /// How far the point underfoot came in the last step. It is zero without a floor.
                pub floor_travel: Vector,
                /// Where the shape's centre ended, unless this is the default value.
                center: Option<Vector>,
                /// The id of the terrain that it ended over.
                terrain: Option<u32>,
            }
        }

        impl Slide {
            /// The move of a shape whose centre was at `start`.
            pub(super) fn of(done: Move<Dim>, start: Vector, world: &World<Dim>) -> Self {
                Self {
                    offset: done.offset,
                    floor_travel: done.floor_travel,
                    center: Some(start + done.offset),
                    terrain: done.terrain.map(|slot| world.id_of(slot)),
                    floor_pose: done.floor.and_then(|(slot, _)| world.placed_pose(slot)),
                    ..Self::with_footing(done, |(slot, hit)| (world.id_of(slot), hit.into()))
                }
            }

            pub(super) fn past(&self, world: &World<Dim>) -> Past<Vector> {
                Past {
                    position: self.center,
                    terrain: self.terrain.and_then(|id| world.slot_of(id)),
                    ..self.left_for_next(|(id, hit)| Some((world.slot_of(id)?, hit)))
                }
            }
        }
    };
}
