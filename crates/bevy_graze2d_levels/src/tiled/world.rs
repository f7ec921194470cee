//! `.world` files, which place maps side by side.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy_math::Vec2;
use regex_lite::Regex;
use serde::Deserialize;

use super::{convert::Converter, documents::Documents, layout::Layout};
use crate::{
    Level, LevelError, LevelItem,
    error::quoted,
    files::{Kind, Sources, Storage, beside, key_of},
};

/// Each is tried on every file of the folder.
const MAX_PATTERNS: usize = 256;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Entry>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

/// It places each map beside the world by the two numbers that it finds in the file's name.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

pub(crate) async fn load_world(
    sources: &mut Sources<'_, impl Storage>,
    text: &str,
) -> Result<Level, LevelError> {
    let main = sources.main;
    let world: World =
        serde_json::from_str(text).map_err(|error| LevelError::of_json(main, &error))?;
    let mut documents = Documents::default();
    let place = |entry: &Entry| (beside(main, &entry.file_name), Vec2::new(entry.x, entry.y));
    let mut places: Vec<_> = world.maps.iter().map(place).collect();
    if world.patterns.len() > MAX_PATTERNS {
        return Err(LevelError::new(
            main,
            format!("a world may have at most {MAX_PATTERNS} patterns"),
        ));
    }
    if !world.patterns.is_empty() {
        let listing = sources.storage.list(main.parent().unwrap_or(main)).await;
        let mut files = listing.map_err(|cause| {
            LevelError::new(
                main,
                format!("its patterns cannot be used, since {cause}: list its maps"),
            )
        })?;
        files.sort();
        for pattern in &world.patterns {
            let found = pattern.places(&files).map_err(|cause| LevelError::new(main, cause))?;
            if found.is_empty() {
                let cause =
                    format!("no file beside it fits the pattern {}", quoted(&pattern.regexp));
                documents.warnings.add(LevelError::new(main, cause));
            }
            places.extend(found);
        }
    }

    // Each map, with the cells and the elements that every use of it costs.
    let mut maps = BTreeMap::new();
    for (path, _) in &places {
        if let Some(&(_, cells, elements)) = maps.get(&key_of(path)) {
            sources.budget.cells += cells;
            sources.budget.elements += elements;
            sources.check_budget()?;
            continue;
        }
        let before = sources.budget;
        let text = sources.read_as(path, Kind::Map).await?;
        let map = documents.add_map(sources, path, text).await?;
        if maps.is_empty() {
            documents.add_project(sources, path, &map.properties).await;
        }
        let after = sources.budget;
        maps.insert(
            key_of(path),
            (map, after.cells - before.cells, 1 + after.elements - before.elements),
        );
    }

    let mut converter = Converter::new(&documents, &mut sources.budget);
    for (path, corner) in &places {
        let item = LevelItem::container(
            &path.file_stem().unwrap_or_default().to_string_lossy(),
            None,
            None,
        );
        converter.add_map(path, &Layout::of(&maps[&key_of(path)].0), *corner, Some(&item));
    }
    Ok(converter.finish())
}

impl Pattern {
    fn places(&self, files: &[PathBuf]) -> Result<Vec<(PathBuf, Vec2)>, String> {
        let title = format!("the pattern {}", quoted(&self.regexp));
        let regex =
            Regex::new(&self.regexp).map_err(|cause| format!("{title} is broken: {cause}"))?;
        if regex.captures_len() != 3 {
            return Err(format!("{title} needs two groups in brackets, for x and y"));
        }
        let scale = Vec2::new(self.multiplier_x.unwrap_or(1.0), self.multiplier_y.unwrap_or(1.0));
        let place = |file: &Path| {
            let name = file.file_name()?.to_string_lossy();
            let groups = regex.captures(&name)?;
            let number = |group| groups.get(group).and_then(|found| found.as_str().parse().ok());
            let cell = Vec2::new(number(1).unwrap_or(0.0), number(2).unwrap_or(0.0));
            Some(cell * scale + Vec2::new(self.offset_x, self.offset_y))
        };
        Ok(files.iter().filter_map(|file| Some((file.clone(), place(file)?))).collect())
    }
}
