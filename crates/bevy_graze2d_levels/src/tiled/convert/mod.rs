//! From Tiled's maps to a level.

mod images;
mod objects;
mod tiles;

use std::{fmt::Display, path::Path};

use bevy_math::Vec2;

use super::{
    documents::Documents,
    layout::{Layout, Y_UP},
    model::{self, Layer, Tileset},
    properties::Tables,
};
use crate::{
    Level, LevelError, LevelItem,
    error::{Warnings, quoted},
    files::Budget,
    item::{Labels, Role},
};

pub(crate) struct Converter<'a> {
    documents: &'a Documents,
    budget: &'a mut Budget,
    tables: Tables<'a>,
    level: Level,
    warnings: Warnings,
}

/// A layer, in its map.
#[derive(Clone, Copy)]
struct Place<'a, 'p> {
    path: &'p Path,
    layout: &'p Layout<'a>,
    item: &'p LevelItem,
    /// That of the map, the layer and its groups, in the world.
    offset: Vec2,
}

impl<'a> Converter<'a> {
    pub(crate) fn new(documents: &'a Documents, budget: &'a mut Budget) -> Self {
        let (tables, warnings) = (Tables::new(&documents.classes), documents.warnings.clone());
        Self { documents, budget, tables, level: Level::default(), warnings }
    }

    /// Adds the map of `layout`, with its origin at the pixel `corner`. It stops when the budget is spent.
    pub(crate) fn add_map(
        &mut self,
        path: &Path,
        layout: &Layout<'a>,
        corner: Vec2,
        within: Option<&LevelItem>,
    ) {
        for layer in &layout.map.layers {
            self.layer(layer, (path, layout), within, Y_UP.transform_vector2(corner));
        }
    }

    pub(crate) fn finish(self) -> Level {
        Level { warnings: self.warnings.into_list(), ..self.level }
    }

    fn layer(
        &mut self,
        layer: &'a Layer,
        (path, layout): (&Path, &Layout<'a>),
        within: Option<&LevelItem>,
        offset: Vec2,
    ) {
        let item = self.item(Role::Container, &[&layer.labels], None, within);
        let offset = offset + Vec2::new(layer.offset.x, -layer.offset.y);
        let place = Place { path, layout, item: &item, offset };
        self.tiles(&layer.whole, place);
        for object in layer.objects.iter().filter(|object| !object.is_broken) {
            if self.budget.is_spent() {
                return;
            }
            if let Err(cause) = self.object(object, place) {
                let layer = quoted(&layer.labels.name);
                self.warn(object, path, format!("of the layer {layer} is left out: {cause}"));
            }
        }
        layer
            .layers
            .iter()
            .for_each(|inner| self.layer(inner, (path, layout), Some(&item), offset));
    }

    /// The item of a thing with `labels`, of which the first that has something wins.
    fn item(
        &mut self,
        role: Role,
        labels: &[&'a model::Labels],
        tileset: Option<&'a Tileset>,
        within: Option<&LevelItem>,
    ) -> LevelItem {
        let first = |text: fn(&model::Labels) -> &String| {
            labels
                .iter()
                .map(|labels| text(labels))
                .find(|text| !text.is_empty())
                .cloned()
                .unwrap_or_default()
        };
        let (name, class) = (first(|labels| &labels.name), first(|labels| &labels.class));
        self.budget.add_memory(size_of::<Labels>() + name.len() + class.len());
        let mut properties: Vec<_> = labels
            .iter()
            .filter_map(|labels| self.tables.of(&labels.properties, self.budget))
            .collect();
        properties.extend(self.tables.defaults(&class, self.budget));
        let says_something = |labels: &&model::Labels| {
            !(labels.class.is_empty() && labels.properties.parts.is_empty())
        };
        let tileset = tileset.map(|tileset| &tileset.labels).filter(says_something);
        let tileset = tileset.map(|labels| self.item(Role::Other, &[labels], None, None));
        Labels {
            role,
            name,
            class,
            properties,
            tileset,
            within: within.cloned(),
            ..Labels::default()
        }
        .into()
    }

    /// Says something of an object, which is in the file at `path` if it knows no better.
    fn warn(&mut self, object: &model::Object, path: &Path, what: impl Display) {
        let cause = format!("{} {what}", object.title());
        self.warnings.add(match &object.origin {
            Some((path, line)) => LevelError::new(path, cause).at_line(*line),
            None => LevelError::new(path, cause),
        });
    }
}
