//! What an editor says of a thing.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;

/// What an editor says of an object, a tile's shape or an `IntGrid` value, and of all that it is in.
///
/// [`LevelRules`](crate::LevelRules) choose by it, and it is a component of what is spawned.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d_levels::prelude::*;
/// # #[derive(Component)] struct Coin;
/// fn mark_coins(items: Query<(Entity, &LevelItem), Added<LevelItem>>, mut commands: Commands) {
///     for (entity, _) in items.iter().filter(|(_, item)| item.class() == "coin") {
///         commands.entity(entity).insert(Coin);
///     }
/// }
/// # App::new().add_systems(Update, mark_coins).update();
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct LevelItem(Arc<Labels>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Labels {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: BTreeMap<String, String>,
    pub(crate) within: Option<LevelItem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    /// An LDtk world or level, or a layer or a group of them.
    Container,
    Value(i32),
    /// One of Tiled's, with its id.
    Object(u32),
    #[default]
    Other,
}

impl From<Labels> for LevelItem {
    fn from(labels: Labels) -> Self {
        Self(Arc::new(labels))
    }
}

impl LevelItem {
    /// About how much memory it takes, without what it is in.
    pub(crate) fn own_bytes(&self) -> usize {
        let texts = self.0.properties.iter().map(|(name, text)| 64 + name.len() + text.len());
        size_of::<Labels>() + self.0.name.len() + self.0.class.len() + texts.sum::<usize>()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class. Without one of its own, that of its tile, else its layer, else its group, else `""`.
    ///
    /// That of an `IntGrid` value is its identifier. A collider of tiles has the class that all of them
    /// share, or else its layer's.
    pub fn class(&self) -> &str {
        self.outwards()
            .map(|labels| labels.class.as_str())
            .find(|class| !class.is_empty())
            .unwrap_or("")
    }

    /// A custom property as text, found as the class is. A member of a class is `"property.member"`.
    ///
    /// An LDtk level has its depth as `"worldDepth"`.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.outwards().find_map(|labels| labels.properties.get(name)).map(String::as_str)
    }

    /// Whether a custom property is `true`.
    pub fn is_set(&self, property: &str) -> bool {
        self.property(property) == Some("true")
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        self.containers().next().unwrap_or("")
    }

    /// Whether it is in a layer, a group of layers or an LDtk level or world of this name.
    pub fn is_in(&self, name: &str) -> bool {
        self.containers().any(|container| container == name)
    }

    /// The number of an `IntGrid` value.
    pub fn value(&self) -> Option<i32> {
        if let Role::Value(value) = self.0.role { Some(value) } else { None }
    }

    /// The id of one of Tiled's objects, which is what a property that refers to it holds.
    pub fn id(&self) -> Option<u32> {
        if let Role::Object(id) = self.0.role { Some(id) } else { None }
    }

    /// The same with another class, unless that is empty.
    pub(crate) fn with_class(&self, class: &str) -> Self {
        let class = if class.is_empty() { &self.0.class } else { class };
        Labels { class: class.into(), ..Labels::clone(&self.0) }.into()
    }

    /// The same, but within `outer`.
    pub(crate) fn moved_into(&self, outer: &Self) -> Self {
        Labels { within: Some(outer.clone()), ..Labels::clone(&self.0) }.into()
    }

    /// The names of all that it is in, from the outermost, with slashes between them.
    pub(crate) fn path(&self) -> String {
        let mut names: Vec<&str> = self.containers().collect();
        names.reverse();
        names.join("/")
    }

    fn containers(&self) -> impl Iterator<Item = &str> {
        self.outwards()
            .filter(|labels| labels.role == Role::Container)
            .map(|labels| labels.name.as_str())
    }

    fn outwards(&self) -> impl Iterator<Item = &Labels> {
        std::iter::successors(Some(&*self.0), |labels| Some(&labels.within.as_ref()?.0))
    }
}
