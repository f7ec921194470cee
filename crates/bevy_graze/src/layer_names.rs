//! What tools call the layers.

use std::borrow::Cow;

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use graze::CollisionLayer;

/// The names under which explanations, the inspector and scene files show the 32 layers.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// collision_layers! {
///     enum Layer { Wall, Player }
/// }
///
/// let names = LayerNames::of::<Layer>();
/// assert_eq!(names.describe(0b111), "Wall, Player, layer 2");
/// # let mut app = App::new();
/// app.insert_resource(names);
/// ```
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze2d"]
pub struct LayerNames {
    /// By index. An empty one is no name.
    names: [String; 32],
}

impl LayerNames {
    /// The names of a game's own enum of layers.
    pub fn of<Layer: CollisionLayer>() -> Self {
        let mut names = Self::default();
        Layer::ALL.iter().for_each(|layer| names.set(layer.index(), layer.name()));
        names
    }

    /// Names the layer at `index`, from 0 to 31. There are no others to name.
    pub fn set(&mut self, index: u32, name: impl Into<String>) {
        if let Some(known) = self.names.get_mut(index as usize) {
            *known = name.into();
        }
    }

    /// The name of the layer at `index`, if it has one.
    pub fn get(&self, index: u32) -> Option<&str> {
        self.names.get(index as usize).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The layers in `bits`, in words.
    pub fn describe(&self, bits: u32) -> String {
        let label = |bit| self.get(bit).map_or_else(|| format!("layer {bit}").into(), Cow::from);
        let list = |bits: u32| {
            (0..32).filter(|bit| bits >> bit & 1 == 1).map(label).collect::<Vec<_>>().join(", ")
        };
        match bits.count_ones() {
            0 => "no layer".into(),
            1..=16 => list(bits),
            32 => "every layer".into(),
            _ => format!("every layer but {}", list(!bits)),
        }
    }
}
