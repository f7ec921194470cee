//! Triangle meshes and heightfields.

mod cases;
mod casts;
mod contacts;
mod heightfields;

use fastrand::Rng;
use graze3d::{Heightfield, Part, ShapeError, UVec2, Vec2};

use super::{oracle::Cloud, *};

type Triangles = Vec<[Vec3; 3]>;

/// With three points of its own for each triangle.
fn mesh_of(triangles: &[[Vec3; 3]]) -> Collider {
    let indices =
        (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    Collider::triangle_mesh(triangles.concat(), indices).unwrap()
}

/// A grid of `cells` each way, at the places that `point` gives for ±1.
fn sheet(cells: u32, point: impl Fn(f32, f32) -> Vec3) -> Triangles {
    let corner = |x: u32, z: u32| {
        point(2.0 * x as f32 / cells as f32 - 1.0, 2.0 * z as f32 / cells as f32 - 1.0)
    };
    let halves = |(x, z)| {
        let [a, b, c, d] = [corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)];
        [[a, b, c], [a, c, d]]
    };
    (0..cells * cells).map(|cell| (cell % cells, cell / cells)).flat_map(halves).collect()
}

/// The square ±5 at y = 0.
fn floor(cells: u32) -> Triangles {
    sheet(cells, |x, z| vec3(x, 0.0, z) * 5.0)
}

/// The sides of the cube ±1, which face out.
fn cube_sides(cells: u32) -> Triangles {
    let side = |up: Vec3| {
        sheet(cells, |x, z| up + vec3(up.y, up.z, up.x) * x + vec3(up.y, up.z, up.x).cross(up) * z)
    };
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).flat_map(side).collect()
}

fn hill(x: f32, z: f32) -> f32 {
    1.2 * libm::sinf(0.7 * x) * libm::cosf(0.5 * z)
}

fn hills(cells: u32) -> Triangles {
    sheet(cells, |x, z| vec3(8.0 * x, hill(8.0 * x, 8.0 * z), 8.0 * z))
}

fn baked(triangles: &[[Vec3; 3]], pose: Pose) -> Triangles {
    triangles.iter().map(|corners| corners.map(|corner| pose.transform_point(corner))).collect()
}

fn cloud_of(corners: &[Vec3]) -> Cloud {
    Cloud { points: corners.iter().map(|corner| corner.as_dvec3()).collect(), radius: 0.0 }
}

fn all(a: &PlacedCollider, b: &PlacedCollider) -> Vec<Contact> {
    a.contacts(b, Touching::Ignored).collect()
}

#[track_caller]
fn collides_once(a: &PlacedCollider, b: &PlacedCollider, normal: Vec3, depth: f32) -> Contact {
    let contact = collides(a, b, normal, depth);
    assert_eq!(all(a, b), [contact]);
    assert_eq!(all(b, a), [contact.flipped()]);
    contact
}
