//! A `bevy_picking` backend, so that pointer observers work on colliders. It needs the `picking`
//! feature.

use bevy_app::{App, Plugin, PreUpdate};
use bevy_camera::{Camera, visibility::RenderLayers};
use bevy_ecs::prelude::*;
use bevy_math::{Vec3, Vec3Swizzles};
use bevy_picking::{
    Pickable, PickingSystems,
    backend::{HitData, PointerHits, ray::RayMap},
};
use bevy_reflect::prelude::*;
use bevy_transform::components::GlobalTransform;

use crate::{LayerBits, SpatialFilter, SpatialQuery};

/// Makes colliders pickable. Add it beside the `CollisionPlugin`.
///
/// A pointer picks where its ray meets the plane Z = 0. Of several colliders there, the one whose Z
/// is nearest to the camera comes first. A camera picks only colliders on its `RenderLayers`, and in its own
/// [`CollisionSpace`](crate::CollisionSpace), which it inherits as any entity does.
/// `Pickable::IGNORE` lets the pointer through one, such as a large trigger.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # use bevy_picking::prelude::*;
/// # let mut world = World::new();
/// world.spawn(Collider::circle(20.0)).observe(|click: On<Pointer<Click>>| {
///     println!("{} was clicked", click.entity);
/// });
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionPickingPlugin;

/// Which colliders can be picked. By default, all.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[type_path = "bevy_graze2d"]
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
    colliders: Query<(&GlobalTransform, Option<&RenderLayers>, Has<Pickable>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    let filter =
        settings.layers.into_iter().fold(SpatialFilter::default(), SpatialFilter::with_layers);
    for (id, ray) in rays.iter() {
        let Ok((camera, seen)) = cameras.get(id.camera) else { continue };
        let distance_to = |z: f32| (z - ray.origin.z) / ray.direction.z;
        let point = ray.get_point(distance_to(0.0)).xy();
        let filter = filter.clone().with_space(spatial.spatial.space_of(id.camera));
        let pick = |entity| {
            let (transform, drawn_on, is_marked) = colliders.get(entity).ok()?;
            let is_seen = seen.unwrap_or_default().intersects(drawn_on.unwrap_or_default());
            let z = transform.translation().z;
            let hit = HitData::new(id.camera, distance_to(z), Some(point.extend(z)), Some(Vec3::Z));
            (is_seen && (is_marked || !settings.require_markers)).then_some((entity, hit))
        };
        let picks: Vec<_> = spatial.at_point(point, &filter).filter_map(pick).collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
