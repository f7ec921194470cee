//! A `bevy_picking` backend.

/// Declares `CollisionPickingPlugin` and `CollisionPicking`, in a module that has `under_ray`. That gives the
/// colliders which a pointer's ray picks, each with its depth, its point and its normal.
#[macro_export]
macro_rules! declare_picking {
    ($crate_name:tt; CollisionPickingPlugin { $(#[$plugin:meta])* }) => {
        use bevy_app::{App, Plugin, PreUpdate};
        use bevy_camera::{Camera, visibility::RenderLayers};
        use bevy_ecs::prelude::*;
        use bevy_picking::{
            Pickable, PickingSystems,
            backend::{HitData, PointerHits, ray::RayMap},
        };
        use bevy_reflect::prelude::*;
        use bevy_transform::components::GlobalTransform;

        use crate::{LayerBits, SpatialFilter, SpatialQuery};

        /// Makes colliders pickable. Add it beside the `CollisionPlugin`.
        ///
        /// A camera picks only colliders on its `RenderLayers`, and in its own
        /// [`CollisionSpace`](crate::CollisionSpace), which it inherits as any entity does.
        /// `Pickable::IGNORE` lets the pointer through one, such as a large trigger.
        ///
        $(#[$plugin])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct CollisionPickingPlugin;

        /// Which colliders can be picked. By default, all.
        #[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Reflect)]
        #[reflect(Resource, Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct CollisionPicking {
            /// If given, only colliders on one of these layers.
            pub layers: Option<u32>,
            /// Whether only colliders with a `Pickable` component.
            pub require_markers: bool,
        }

        impl CollisionPicking {
            /// Keeps picking to colliders on one of `layers`.
            #[must_use]
            pub fn with_layers(self, layers: impl LayerBits) -> Self {
                Self { layers: Some(layers.layer_bits()), ..self }
            }

            /// Sets whether only colliders with a `Pickable` component can be picked.
            #[must_use]
            pub fn with_require_markers(self, require_markers: bool) -> Self {
                Self { require_markers, ..self }
            }
        }

        impl Plugin for CollisionPickingPlugin {
            fn build(&self, app: &mut App) {
                app.register_type::<CollisionPicking>()
                    .init_resource::<CollisionPicking>()
                    .add_systems(PreUpdate, pick.in_set(PickingSystems::Backend));
            }
        }

        fn pick(
            rays: Res<RayMap>,
            settings: Res<CollisionPicking>,
            spatial: SpatialQuery,
            cameras: Query<(&Camera, Option<&RenderLayers>)>,
            (colliders, poses): (Query<(Option<&RenderLayers>, Has<Pickable>)>, Query<&GlobalTransform>),
            mut hits: MessageWriter<PointerHits>,
        ) {
            let filter = settings.layers.into_iter().fold(SpatialFilter::default(), SpatialFilter::with_layers);
            for (id, ray) in rays.iter() {
                let Ok((camera, seen)) = cameras.get(id.camera) else { continue };
                let filter = filter.clone().with_space(spatial.spatial.space_of(id.camera));
                let pick = |(entity, depth, point, normal)| {
                    let (drawn_on, is_marked) = colliders.get(entity).ok()?;
                    let is_seen = seen.unwrap_or_default().intersects(drawn_on.unwrap_or_default());
                    let hit = HitData::new(id.camera, depth, Some(point), Some(normal));
                    (is_seen && (is_marked || !settings.require_markers)).then_some((entity, hit))
                };
                let picks: Vec<_> = under_ray(*ray, &spatial, &filter, &poses).into_iter().filter_map(pick).collect();
                if !picks.is_empty() {
                    hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
                }
            }
        }
    };
}
