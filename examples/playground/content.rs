//! What a file holds: a scene, or a level from an editor.

use std::path::Path;

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;

/// The endings of editors' files. Some cannot be read, and get an error that says what to do.
const LEVEL_ENDINGS: [&str; 7] = ["tmx", "xml", "tmj", "json", "tsx", "ldtk", "ldtkl"];

pub(crate) enum Content {
    Scene(Box<CollisionScene>),
    Level(Level, LevelRules),
}

impl Content {
    pub(crate) fn load(path: &Path, rules: &LevelRules) -> Result<Self, String> {
        let ending = path.extension().unwrap_or_default();
        if LEVEL_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            Level::load(path)
                .map(|level| Self::Level(level, rules.clone()))
                .map_err(|error| error.to_string())
        } else {
            CollisionScene::load(path)
                .map(Box::new)
                .map(Self::Scene)
                .map_err(|error| error.to_string())
        }
    }

    pub(crate) fn spawn(&self, world: &mut World) {
        match self {
            Self::Scene(scene) => drop(scene.spawn(world)),
            Self::Level(level, rules) => _ = level.spawn(world, rules),
        }
    }

    pub(crate) fn warnings(&self) -> Vec<String> {
        match self {
            Self::Scene(_) => Vec::new(),
            Self::Level(level, _) => level.warnings().iter().map(ToString::to_string).collect(),
        }
    }
}

/// Leaves out what is in or of one of `skipped`, and fills the cells of what is in or of one of `solid`.
pub(crate) fn rules(skipped: Vec<String>, solid: Vec<String>) -> LevelRules {
    LevelRules::new(move |item| {
        let is_among =
            |names: &[String]| names.iter().any(|name| item.is_in(name) || item.class() == name);
        match (is_among(&skipped), is_among(&solid)) {
            (true, _) => None,
            (_, true) => Some(Collides::default().with_whole_tiles(true)),
            _ => Some(Collides::default()),
        }
    })
}
