//! How the types of this plugin meet the systems of `bevy_graze`.

pub(crate) use Types2d as Types;
pub(crate) use bevy_math::{Dir2 as Direction, Rect as Area, Vec2 as Vector};
pub(crate) use graze2d::Dim2 as Dim;

use crate::frame::Frame;

/// This plugin, as the [`PluginTypes`] of `bevy_graze`. Tools such as the inspector name it, and no game needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types2d;

bevy_graze::declare_types!();

/// The shape of a projectile that is given none.
pub(crate) fn point_collider() -> Collider {
    Collider::circle(0.0)
}
