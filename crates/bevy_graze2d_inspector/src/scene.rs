//! The types of an open 2D scene.

use bevy_graze::scene;
use bevy_graze2d::Types2d;

pub(crate) type Node = scene::Node<Types2d>;
pub(crate) type OpenScene = scene::OpenScene<Types2d>;
pub(crate) type OpenScenes = scene::OpenScenes<Types2d>;
pub(crate) type SceneEdit<'a> = scene::SceneEdit<'a, Types2d>;
