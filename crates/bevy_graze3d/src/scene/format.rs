//! The part of a scene file that is particular to 3D.

use bevy_graze::scene::{Placement, SceneTypes};
use bevy_math::{Dir3, Quat, Vec3};
use bevy_transform::components::Transform;
use graze3d::{
    Collider, Shape,
    angles::{exact_degrees, turned},
};

use super::CollisionSceneRoot;
use crate::{OneWay, Types3d};

/// Roughly, in bytes.
const PER_VERTEX: u64 = 250;
const PER_TRIANGLE: u64 = 60;
const PER_CELL: u64 = 7;

impl SceneTypes for Types3d {
    type Shape = Shape;
    type Degrees = [f64; 3];
    type Root = CollisionSceneRoot;

    const CRATE: &str = "bevy_graze3d";
    const EXTENSION: &str = "collision3d.ron";
    const MAX_NESTING: usize = graze3d::limits::MAX_NESTING;

    fn collider(shape: Shape, rounding: f32, offset: Vec3) -> Collider {
        Collider::from(shape).rounded(rounding).offset(offset)
    }

    fn describe(collider: &Collider) -> (&Shape, f32, Vec3) {
        (&collider.shape, collider.rounding, collider.offset)
    }

    fn bytes_of(shape: &Shape) -> u64 {
        match shape {
            Shape::Segment { .. } | Shape::Triangle { .. } => 3 * PER_VERTEX,
            Shape::ConvexHull(hull) => PER_VERTEX * hull.vertices().len() as u64,
            Shape::Compound(compound) => {
                compound.parts().map(|(part, _)| PER_VERTEX + Self::bytes_of(&part.shape)).sum()
            }
            Shape::TriangleMesh(mesh) => {
                12 * mesh.points().len() as u64 + PER_TRIANGLE * mesh.triangles().len() as u64
            }
            Shape::Heightfield(field) => PER_CELL * u64::from((field.size() + 8).element_product()),
            _ => 0,
        }
    }

    fn transform(
        Placement { position, degrees, quaternion, scale, .. }: Placement<Self>,
    ) -> Transform {
        let first = quaternion.unwrap_or(Quat::IDENTITY);
        let rotation = if degrees == [0.0; 3] { first } else { turned(first, degrees) };
        Transform { translation: position, rotation, scale: scale.unwrap_or(Vec3::ONE) }
    }

    fn placement(&Transform { translation, rotation, scale }: &Transform) -> Placement<Self> {
        let degrees = exact_degrees(rotation);
        Placement {
            position: translation,
            z: 0.0,
            degrees: degrees.unwrap_or_default(),
            quaternion: degrees.is_none().then_some(rotation),
            scale: Some(scale).filter(|&scale| scale != Vec3::ONE),
            scale_z: None,
        }
    }

    fn one_way(side: Vec3) -> Option<OneWay> {
        if side.is_normalized() { Some(Dir3::new_unchecked(side)) } else { Dir3::new(side).ok() }
            .map(OneWay)
    }
}
