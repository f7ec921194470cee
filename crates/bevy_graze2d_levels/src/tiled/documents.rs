//! The tilesets, templates and project that maps refer to.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy_math::Vec2;

use super::{
    convert::Converter,
    layout::Layout,
    model::{Labels, Map, Project, Template, Tileset, Value},
    syntax::{self, Node},
};
use crate::{
    Level, LevelError,
    error::Warnings,
    files::{Kind, Sources, Storage, beside, key_of},
};

const PROJECT_ENDING: &str = ".tiled-project";

/// Each file, or why it could not be read.
type Files<T> = BTreeMap<PathBuf, Result<T, LevelError>>;

#[derive(Default)]
pub(crate) struct Documents {
    tilesets: Files<Tileset>,
    templates: Files<Template>,
    /// Those of the project.
    pub(super) classes: Vec<Labels>,
    pub(super) warnings: Warnings,
}

pub(crate) async fn load_map(
    sources: &mut Sources<'_, impl Storage>,
    text: String,
) -> Result<Level, LevelError> {
    let (mut documents, path) = (Documents::default(), sources.main);
    let map = documents.add_map(sources, path, text).await?;
    documents.add_project(sources, path, &map.properties).await;
    let mut converter = Converter::new(&documents, &mut sources.budget);
    converter.add_map(path, &Layout::of(&map), Vec2::ZERO, None);
    Ok(converter.finish())
}

impl Documents {
    /// Reads a map, and all tilesets and templates that it leads to. It cannot do without its own tilesets.
    pub(super) async fn add_map(
        &mut self,
        sources: &mut Sources<'_, impl Storage>,
        path: &Path,
        text: String,
    ) -> Result<Map, LevelError> {
        let mut wanted = Vec::new();
        let map: Map = self.parse(sources, path, text, &mut wanted)?;
        while let Some((path, kind)) = wanted.pop() {
            let key = key_of(&path);
            if kind == Kind::Tileset && !self.tilesets.contains_key(&key) {
                let text = sources.read_as(&path, kind).await;
                let tileset = text.and_then(|text| self.parse(sources, &path, text, &mut wanted));
                self.tilesets.insert(key, tileset);
            } else if kind == Kind::Template && !self.templates.contains_key(&key) {
                let text = sources.read_as(&path, kind).await;
                let template = text.and_then(|text| self.parse(sources, &path, text, &mut wanted));
                self.templates.insert(key, template);
            }
            sources.check_budget()?;
        }
        for tileset in &map.tilesets {
            self.tileset(path, tileset)?;
        }
        Ok(map)
    }

    /// Reads the classes of the project that one of a map's `properties` names, or else of the nearest
    /// in a folder around it. A map can do without.
    pub(crate) async fn add_project(
        &mut self,
        sources: &mut Sources<'_, impl Storage>,
        map: &Path,
        properties: &Value,
    ) {
        let is_project = |name: &str| name.to_ascii_lowercase().ends_with(PROJECT_ENDING);
        let names = properties.parts.iter().map(|property| &property.value.text);
        let mut projects: Vec<_> =
            names.filter(|name| is_project(name)).map(|name| beside(map, name)).collect();
        let located = sources.storage.locate(map);
        for folder in located.ancestors().skip(1) {
            if projects.is_empty() {
                projects = sources.storage.list(folder).await.unwrap_or_default();
                projects.retain(|path| is_project(&path.to_string_lossy()));
                projects.sort();
            }
        }
        for path in projects {
            if let Some(name) = self.add_classes(sources, &path).await {
                self.add_classes(sources, &beside(&path, &name)).await;
            }
        }
    }

    /// Returns the file of object types that it names.
    async fn add_classes(
        &mut self,
        sources: &mut Sources<'_, impl Storage>,
        path: &Path,
    ) -> Option<String> {
        let text = sources.read(path).await;
        match text.and_then(|text| self.parse::<Project>(sources, path, text, &mut Vec::new())) {
            Ok(project) => {
                self.classes.extend(project.classes);
                project.object_types
            }
            Err(error) => {
                let cause = format!("the defaults of its classes are left out: {}", error.cause);
                self.warnings.add(LevelError { cause, ..error });
                None
            }
        }
    }

    fn parse<T: Node + Default>(
        &mut self,
        sources: &mut Sources<'_, impl Storage>,
        path: &Path,
        text: String,
        wanted: &mut Vec<(PathBuf, Kind)>,
    ) -> Result<T, LevelError> {
        let (document, mut references) =
            syntax::read(path, &text, &mut sources.budget, &mut self.warnings)?;
        references.dedup();
        wanted.extend(references.into_iter().rev().map(|(name, kind)| (beside(path, &name), kind)));
        Ok(document)
    }

    /// The tileset that the file at `path` has or refers to.
    pub(super) fn tileset<'a>(
        &'a self,
        path: &Path,
        entry: &'a Tileset,
    ) -> Result<&'a Tileset, LevelError> {
        entry.source.as_ref().map_or(Ok(entry), |source| find(&self.tilesets, path, source))
    }

    pub(super) fn template(&self, path: &Path, name: &str) -> Result<&Template, LevelError> {
        find(&self.templates, path, name)
    }
}

fn find<'a, T>(files: &'a Files<T>, path: &Path, name: &str) -> Result<&'a T, LevelError> {
    let path = beside(path, name);
    let file =
        files.get(&key_of(&path)).ok_or_else(|| LevelError::new(&path, "it was not read"))?;
    file.as_ref().map_err(Clone::clone)
}
