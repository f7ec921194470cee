//! The 3D plugin, in an app.

mod both;
#[cfg(feature = "debug")]
mod drawing;
mod games;
mod impacts;
#[cfg(feature = "interpolation")]
mod interpolation;
#[cfg(feature = "mesh")]
mod meshes;
mod model;
mod moving;
#[cfg(feature = "picking")]
mod picking;
mod queries;
mod saved;
mod saving;

use std::time::Duration;

use bevy::{ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy};
use bevy_graze3d::prelude::*;

/// An app with no window, at 60 frames a second.
fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, CollisionPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.update();
    app
}

fn collisions(app: &mut App) -> Vec<Collision> {
    app.world_mut().run_system_once(|all: Collisions| Vec::from_iter(all.iter())).unwrap()
}

fn drain<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut().resource_mut::<Messages<M>>().drain().collect()
}

fn vector(rng: &mut fastrand::Rng) -> Vec3 {
    vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

fn any_pose(rng: &mut fastrand::Rng, reach: f32) -> Transform {
    let scale = [Vec3::ONE, Vec3::ONE, vec3(-1.0, 1.0, 1.0), vec3(0.5, 1.5, 1.0)][rng.usize(..4)];
    Transform {
        translation: vector(rng) * reach,
        rotation: Quat::from_scaled_axis(vector(rng) * 3.0),
        scale,
    }
}

fn any_shape(rng: &mut fastrand::Rng) -> Collider {
    match rng.u8(..9) {
        0 => Sphere::new(0.8).into(),
        1 => Capsule3d::new(0.4, 1.0).into(),
        2 => Collider::from(Cuboid::new(1.0, 2.0, 0.5)).offset(Vec3::X),
        3 => Cylinder::new(0.6, 1.5).into(),
        4 => Cone::new(0.7, 1.5).into(),
        5 => Triangle3d::new(vector(rng), vector(rng), vector(rng)).into(),
        6 => Collider::segment(vector(rng), vector(rng)),
        7 => {
            Collider::compound([(); 2].map(|()| (Collider::default(), any_pose(rng, 0.7)))).unwrap()
        }
        _ => Collider::convex_hull((0..10).map(|_| vector(rng))).unwrap(),
    }
}

/// All the sides of `solids` as one mesh, buried ones too.
fn mesh_of(solids: &[Collider]) -> Collider {
    let corners: Vec<Vec3> =
        solids.iter().flat_map(|it| it.at(Vec3::ZERO).unwrap().triangles().concat()).collect();
    let triangles = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]);
    Collider::triangle_mesh(corners, triangles).unwrap()
}
