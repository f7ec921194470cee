//! What a move did.

/// Declares `Moved`.
#[macro_export]
macro_rules! declare_moved {
    ($crate_name:tt; $(Moved { $(#[$moved:meta])* })?) => {
        use bevy_ecs::entity::{Entity, EntityMapper, MapEntities};
        use bevy_reflect::prelude::*;
        use graze::{Momentum, Move, OldPlanes, Past, Planes};
        use serde::{Deserialize, Serialize};
        use smallvec::SmallVec;

        use crate::{Hit, Pose, types::{Dim, Step, Vector}};

        graze::move_result! {
            dimension = Dim, vector = Vector, hit = Hit, surface = Hit;

            /// What a move did. Everything is in world space.
            ///
            /// The `distance` of a hit is how far the body had gone by then. To reflection it is one value.
            ///
            $($(#[$moved])*)?
            #[derive(Clone, Debug, Default, PartialEq, Reflect)]
            #[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
            #[non_exhaustive]
            #[type_path = $crate_name]
            pub struct Moved {
                /// Where the origin of the body's pose now is.
                pub position: Vector,
                /// The velocity of the point underfoot in the last step, for each second. It is zero without a floor.
                pub floor_velocity: Vector,
                pub(super) momentum: Momentum<Vector>,
                /// The terrain that it ended over.
                terrain: Option<Entity>,
            }
        }

        #[derive(Serialize, Deserialize)]
        #[serde(remote = "Moved", rename = "Moved", default = "Moved::default")]
        struct Fields {
            position: Vector,
            floor: Option<Hit>,
            wall: Option<Hit>,
            ceiling: Option<Hit>,
            floor_velocity: Vector,
            is_crushed: bool,
            #[serde(with = "graze::small_list")]
            hits: SmallVec<[Hit; 2]>,
            planes: Planes<Vector>,
            floor_pose: Option<Pose>,
            momentum: Momentum<Vector>,
            terrain: Option<Entity>,
        }

        graze::grown!(for Moved, Fields, {
            type First = Vector;
            type Rest = (
                Option<Hit>,
                Option<Hit>,
                Option<Hit>,
                bool,
                Vec<Hit>,
                OldPlanes<Vector>, Option<(Vector, Vector, Vector)>,
            );
            const MARK: Vector = Vector::MIN;

            fn upgrade(
                position: Vector,
                (floor, wall, ceiling, is_crushed, hits, planes, _): Self::Rest,
            ) -> Self {
                Self {
                    floor,
                    wall,
                    ceiling,
                    is_crushed,
                    hits: hits.into(),
                    planes: planes.into(),
                    ..Self::new(position)
                }
            }
        });

        impl Moved {
            /// A move to `position` that met nothing, for tests.
            pub fn new(position: Vector) -> Self {
                Self { position, ..Self::default() }
            }

            /// What crushes the body, and then its floor, its wall and its ceiling, each with that word, for tools.
            pub fn footing(&self) -> impl Iterator<Item = (&'static str, Hit)> {
                let crushers = self.hits().filter(|hit| hit.started_inside).map(|hit| ("crusher", hit));
                let sides = [("floor", self.floor), ("wall", self.wall), ("ceiling", self.ceiling)];
                crushers.chain(sides.into_iter().filter_map(|(role, hit)| Some((role, hit?))))
            }

            #[inline]
            pub(crate) fn of(done: Move<Dim>, start: Vector, step: &Step) -> Self {
                Self {
                    position: start + done.offset,
                    floor_velocity: done.floor_velocity(step.seconds),
                    terrain: done.terrain.map(|slot| step.registry.get(slot).entity),
                    ..Self::with_footing(done, |hit| Hit::of(step, hit))
                }
            }

            /// What it leaves for the next move, of the colliders that are still there. That lacks the position.
            #[inline]
            pub(crate) fn past(&self, step: &Step) -> Past<Vector> {
                Past {
                    terrain: self.terrain.and_then(|entity| step.slot_of(entity)),
                    ..self.left_for_next(|hit| Some((step.slot_of(hit.entity)?, hit)))
                }
            }
        }

        impl MapEntities for Moved {
            fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
                let footing = [&mut self.floor, &mut self.wall, &mut self.ceiling].into_iter().flatten();
                footing.chain(&mut self.hits).for_each(|hit| hit.map_entities(mapper));
                self.terrain.map_entities(mapper);
            }
        }
    };
}
