//! The part of a scene file that is particular to 2D.

use bevy_graze::{
    angles::{exact_degrees, turn_of},
    scene::{Placement, SceneTypes},
};
use bevy_math::{Dir2, Quat, Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;
use graze2d::{Collider, Shape};

use super::CollisionSceneRoot;
use crate::{OneWay, Types2d};

// Roughly, in bytes.
const PER_VERTEX: u64 = 250;
const PER_GRID: u64 = 16_000;
const PER_CELL: u64 = 2;

impl SceneTypes for Types2d {
    type Shape = Shape;
    type Degrees = f64;
    type Root = CollisionSceneRoot;

    const CRATE: &str = "bevy_graze2d";
    const EXTENSION: &str = "collision.ron";
    const MAX_NESTING: usize = graze2d::limits::MAX_NESTING;

    fn collider(shape: Shape, rounding: f32, offset: Vec2) -> Collider {
        Collider::from(shape).rounded(rounding).offset(offset)
    }

    fn describe(collider: &Collider) -> (&Shape, f32, Vec2) {
        (&collider.shape, collider.rounding, collider.offset)
    }

    fn bytes_of(shape: &Shape) -> u64 {
        let vertices = |count: usize| PER_VERTEX * count as u64;
        match shape {
            // Those with fewer sides share their vertices, and one with too many is skipped.
            &Shape::RegularPolygon { sides: sides @ 65..=1_000_000, .. } => {
                vertices(sides as usize)
            }
            Shape::ConvexHull(hull) => vertices(hull.vertices().len()),
            Shape::Polygon(polygon) => {
                vertices(polygon.outline().len() + polygon.holes().map(<[_]>::len).sum::<usize>())
            }
            Shape::MultiPolygon(polygon) => vertices(polygon.rings().iter().map(Vec::len).sum()),
            Shape::Polyline(line) => vertices(line.points().len()),
            Shape::Compound(compound) => {
                compound.parts().map(|(part, _)| vertices(4) + Self::bytes_of(&part.shape)).sum()
            }
            Shape::Grid(grid) => {
                let tiles = grid.tiles().filter_map(|tile| grid.shape_of(tile));
                let cells = (grid.size() + 15).as_u64vec2().element_product();
                PER_GRID
                    + PER_CELL * cells
                    + tiles.map(|tile| Self::bytes_of(&tile.shape)).sum::<u64>()
            }
            _ => 0,
        }
    }

    fn transform(
        Placement { position, z, degrees, quaternion, scale, scale_z }: Placement<Self>,
    ) -> Transform {
        let rotation = match quaternion {
            Some(rotation) if degrees == 0.0 => rotation,
            Some(rotation) => turned(rotation, turn_of(degrees)),
            None => turn_of(degrees),
        };
        let scale = scale.unwrap_or(Vec2::ONE).extend(scale_z.unwrap_or(1.0));
        Transform { translation: position.extend(z), rotation, scale }
    }

    fn placement(&Transform { translation, rotation, scale }: &Transform) -> Placement<Self> {
        let degrees = exact_degrees(rotation);
        Placement {
            position: translation.xy(),
            z: translation.z,
            degrees: degrees.unwrap_or(0.0),
            quaternion: degrees.is_none().then_some(rotation),
            scale: Some(scale.xy()).filter(|&scale| scale != Vec2::ONE),
            scale_z: Some(scale.z).filter(|&scale| scale != 1.0),
        }
    }

    fn one_way(side: Vec2) -> Option<OneWay> {
        if side.is_normalized() { Some(Dir2::new_unchecked(side)) } else { Dir2::new(side).ok() }
            .map(OneWay)
    }
}

/// `rotation`, and then a `turn` about Z. The last bit of glam's product differs between CPUs.
fn turned(rotation: Quat, turn: Quat) -> Quat {
    let ([x, y, z, w], sin, cos) = (rotation.to_array(), turn.z, turn.w);
    Quat::from_xyzw(cos * x - sin * y, cos * y + sin * x, cos * z + sin * w, cos * w - sin * z)
}
