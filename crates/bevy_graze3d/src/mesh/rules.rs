//! The game's choice of which meshes collide, and how.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use graze3d::CollisionLayers;

use super::convert::Form;

/// Gives a [`Collider`](crate::Collider) to each `Mesh3d` on this entity and under it, such as those of a glTF scene.
///
/// It waits for the meshes to load, and follows every change to them, to the hierarchy and to the rules. Entities that
/// use one mesh share one collider's data. An entity that has a collider or layers of its own keeps them.
///
/// The primitives of a glTF node make one collider, on the node, so a hit's entity has the node's `Name`. That holds
/// for any meshes that have no children, transform, collider or layers, under a named entity with no mesh.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze3d::prelude::*;
/// collision_layers! {
///     enum Layer { Level, Pickup, Player }
/// }
///
/// MeshColliders::new(MeshRule::triangles().with_layers(CollisionLayers::new(Layer::Level, Layer::Player)))
///     .with_rule("Coin*", MeshRule::hull().with_layers(CollisionLayers::new(Layer::Pickup, Layer::Player)))
///     .with_rule("*grass*", MeshRule::none());
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[require(Transform)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze3d"]
#[doc(alias("gltf", "ColliderConstructorHierarchy", "AsyncSceneCollider"))]
pub struct MeshColliders {
    pub(super) otherwise: MeshRule,
    pub(super) rules: Vec<(String, MeshRule)>,
}

impl MeshColliders {
    /// `rule` is for all that no other rule names. The default has [`MeshRule::triangles`].
    pub fn new(rule: MeshRule) -> Self {
        Self { otherwise: rule, rules: Vec::new() }
    }

    /// Adds a rule for each entity whose `Name` is `pattern`, and for all under it. A `*` stands for any text.
    ///
    /// The name nearest to a mesh decides, and then the first rule that was added. One that matches no name gets a
    /// warning.
    #[must_use]
    pub fn with_rule(mut self, pattern: impl Into<String>, rule: MeshRule) -> Self {
        self.rules.push((pattern.into(), rule));
        self
    }

    /// The places of the rules that match `name`.
    pub(super) fn matching(&self, name: &str) -> impl Iterator<Item = usize> {
        (0..self.rules.len()).filter(move |&index| matches(&self.rules[index].0, name))
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut words = pattern.split('*');
    let (rest, last) = (name.strip_prefix(words.next().unwrap_or_default()), words.next_back());
    let rest =
        rest.and_then(|rest| words.try_fold(rest, |rest, word| Some(rest.split_once(word)?.1)));
    rest.is_some_and(|rest| last.map_or(rest.is_empty(), |last| rest.ends_with(last)))
}

/// What a mesh becomes, and on which layers.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze3d"]
pub struct MeshRule {
    pub(super) form: Option<Form>,
    pub(super) layers: Option<CollisionLayers>,
}

impl MeshRule {
    /// A triangle mesh, which has the exact shape and no inside. It suits a level.
    pub fn triangles() -> Self {
        Self { form: Some(Form::Triangles), layers: None }
    }

    /// A convex hull, which is solid and quicker. It suits what moves, and triggers.
    pub fn hull() -> Self {
        Self { form: Some(Form::Hull), layers: None }
    }

    /// No collider.
    pub fn none() -> Self {
        Self { form: None, layers: None }
    }

    /// Sets the layers. A rule that sets none has those of the rule above it.
    #[must_use]
    pub fn with_layers(self, layers: CollisionLayers) -> Self {
        Self { layers: Some(layers), ..self }
    }

    pub(super) fn within(self, outer: Self) -> Self {
        Self { layers: self.layers.or(outer.layers), ..self }
    }
}

impl Default for MeshRule {
    fn default() -> Self {
        Self::triangles()
    }
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stands_for_any_text() {
        for pattern in ["Crate.001", "Crate*", "*001", "*", "C*t*1", "*rate*", "Crate.001*"] {
            assert!(matches(pattern, "Crate.001"), "{pattern}");
        }
        for pattern in ["Crate", "", "crate*", "*00", "Crate.0*001", "*x*"] {
            assert!(!matches(pattern, "Crate.001"), "{pattern}");
        }
    }
}
