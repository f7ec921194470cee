//! What scene files ask of a plugin's types.

use std::fmt::Debug;

use bevy_ecs::prelude::*;
use bevy_math::Quat;
use bevy_transform::components::Transform;
use serde::{Serialize, de::DeserializeOwned};

use crate::PluginTypes;

/// The part of a scene file that depends on its dimension.
pub trait SceneTypes: PluginTypes<Config: Serialize + DeserializeOwned> {
    /// A collider without its rounding and its offset.
    type Shape: Clone + PartialEq + Debug + Serialize + DeserializeOwned;
    /// A rotation as users write it.
    type Degrees: Copy + Default + PartialEq + Serialize + DeserializeOwned;
    /// The component under whose entity a scene asset is spawned.
    type Root: Component;

    /// The crate that a user upgrades to read a newer format.
    const CRATE: &str;

    /// What the name of a file ends with.
    const EXTENSION: &str;

    /// The most levels of shapes within each other.
    const MAX_NESTING: usize;

    /// A collider from its shape, its rounding and its offset.
    fn collider(shape: Self::Shape, rounding: f32, offset: Self::Vector) -> Self::Collider;

    /// Those three of a collider.
    fn describe(collider: &Self::Collider) -> (&Self::Shape, f32, Self::Vector);

    /// Roughly how many bytes a shape takes once it is loaded.
    fn bytes_of(shape: &Self::Shape) -> u64;

    /// The transform that a file describes.
    fn transform(placement: Placement<Self>) -> Transform;

    /// The fields that read back as exactly `transform`.
    fn placement(transform: &Transform) -> Placement<Self>;

    /// The component for a solid `side`, if that is a direction. One of unit length is kept bit for bit.
    fn one_way(side: Self::Vector) -> Option<Self::OneWay>;
}

/// The fields of a scene's entity that give its transform. Each is left out of a file while it has its default.
pub struct Placement<P: SceneTypes> {
    /// The translation.
    pub position: P::Vector,
    /// In 2D, that along Z.
    pub z: f32,
    /// The rotation.
    pub degrees: P::Degrees,
    /// A rotation that comes before that.
    pub quaternion: Option<Quat>,
    /// The scale.
    pub scale: Option<P::Vector>,
    /// In 2D, that along Z.
    pub scale_z: Option<f32>,
}
