//! What an editor says of a thing.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;

/// What an editor says of an object, an entity, a tile, a tile's shape or an `IntGrid` value, and of all that it is in.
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
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct LevelItem(Arc<Labels>);

/// The text of each property, by its name.
pub(crate) type Properties = Arc<BTreeMap<String, String>>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) tags: Vec<String>,
    /// The first that has a property gives it.
    pub(crate) properties: Vec<Properties>,
    pub(crate) within: Option<LevelItem>,
    /// It gives what nothing else does.
    pub(crate) tileset: Option<LevelItem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    /// A world, a map of one, an LDtk level, a layer or a group of layers.
    Container,
    /// A group of `IntGrid` values.
    ValueGroup,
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
    pub(crate) fn container(
        name: &str,
        properties: Option<Properties>,
        within: Option<&Self>,
    ) -> Self {
        let (properties, within) = (Vec::from_iter(properties), within.cloned());
        Labels { role: Role::Container, name: name.into(), properties, within, ..Labels::default() }
            .into()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class. Without one of its own, that of its tile, else its layer, its group or its tileset,
    /// else `""`.
    ///
    /// That of an `IntGrid` value or an LDtk entity is its identifier, and that of an LDtk tile its first
    /// enum tag. A collider of tiles has the class that all of them share, or else its layer's.
    pub fn class(&self) -> &str {
        self.sources()
            .map(|labels| labels.class.as_str())
            .find(|class| !class.is_empty())
            .unwrap_or("")
    }

    /// A custom property or an LDtk field as text, found as the class is, or else among the defaults of
    /// a class. A member is `"property.member"`. A list is its length, and its items are `"list.0"` and so on.
    ///
    /// An LDtk level has its depth as `"worldDepth"`, and an entity its `"iid"`.
    pub fn property(&self, name: &str) -> Option<&str> {
        let mut tables = self.sources().flat_map(|labels| &labels.properties);
        tables.find_map(|table| table.get(name)).map(String::as_str)
    }

    /// Whether it is an LDtk entity with this tag, or an LDtk tile with this enum tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.0.tags.iter().any(|own| own == tag)
    }

    /// Whether `name` is its name, its class, its tileset's class, a tag, the number of its `IntGrid` value,
    /// or something that it [is in](Self::is_in). It may also be a property that is `true`, or
    /// `property=value`.
    pub fn matches(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
            || self.value().is_some_and(|value| name.parse() == Ok(value))
            || self.is_set(name)
            || name.split_once('=').is_some_and(|(name, value)| self.property(name) == Some(value))
    }

    /// Whether a custom property is `true`.
    pub fn is_set(&self, property: &str) -> bool {
        self.property(property) == Some("true")
    }

    /// The name of its layer.
    pub fn layer(&self) -> &str {
        self.containers().next().unwrap_or("")
    }

    /// Whether it is in a layer, a group of layers or of `IntGrid` values, or an LDtk level or world of this
    /// name. A map of a Tiled world has the name of its file, without the ending.
    pub fn is_in(&self, name: &str) -> bool {
        self.surroundings().any(|container| container == name)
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

    /// The words that it [`matches`](Self::matches), but for its properties and its number.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let tileset =
            self.outwards().find_map(|labels| labels.tileset.as_ref()).map_or("", Self::class);
        let own = [self.name(), self.class(), tileset]
            .into_iter()
            .chain(self.0.tags.iter().map(String::as_str));
        own.chain(self.surroundings()).filter(|name| !name.is_empty())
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

    fn surroundings(&self) -> impl Iterator<Item = &str> {
        self.outwards()
            .filter(|labels| matches!(labels.role, Role::Container | Role::ValueGroup))
            .map(|labels| labels.name.as_str())
    }

    /// Where its class and properties may come from, in order.
    fn sources(&self) -> impl Iterator<Item = &Labels> {
        self.outwards()
            .chain(self.outwards().filter_map(|labels| Some(&*labels.tileset.as_ref()?.0)))
    }

    fn outwards(&self) -> impl Iterator<Item = &Labels> {
        std::iter::successors(Some(&*self.0), |labels| Some(&labels.within.as_ref()?.0))
    }
}
