//! What an editor says of a thing.

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;

/// What an editor says of an object, a tile's shape or an `IntGrid` value, and of all that it is in.
///
/// [`LevelRules`](crate::LevelRules) choose by it, and it is a component of what is spawned.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct LevelItem(Arc<Labels>);

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Labels {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: BTreeMap<String, String>,
    pub(crate) within: Option<LevelItem>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    /// An LDtk level, or a layer or a group of them.
    Container,
    Value(i32),
    #[default]
    Other,
}

impl From<Labels> for LevelItem {
    fn from(labels: Labels) -> Self {
        Self(Arc::new(labels))
    }
}

impl LevelItem {
    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its class. Without one of its own, that of its tile, else its layer, else its group, else `""`.
    ///
    /// That of an `IntGrid` value is its identifier.
    pub fn class(&self) -> &str {
        self.outwards()
            .map(|labels| labels.class.as_str())
            .find(|class| !class.is_empty())
            .unwrap_or("")
    }

    /// A custom property as text, found as the class is. A member of a class is `"property.member"`.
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

    /// Whether it is in a layer, a group of layers or an LDtk level of this name.
    pub fn is_in(&self, name: &str) -> bool {
        self.containers().any(|container| container == name)
    }

    /// The number of an `IntGrid` value.
    pub fn value(&self) -> Option<i32> {
        if let Role::Value(value) = self.0.role { Some(value) } else { None }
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
