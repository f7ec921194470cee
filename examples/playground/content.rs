//! What a file holds: a scene, a level from an editor, or an image.

use std::path::Path;

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;

use crate::picture;

/// The endings of editors' files. Those that are no level get an error that says what to open.
const LEVEL_ENDINGS: [&str; 12] = [
    "tmx",
    "tmj",
    "world",
    "ldtk",
    "json",
    "xml",
    "tsx",
    "tsj",
    "tx",
    "tj",
    "ldtkl",
    "tiled-project",
];

/// A warning lists no more of a level's names.
const MOST_NAMES: usize = 40;

/// What the command line chose.
#[derive(Resource, Clone)]
pub(crate) struct Choice {
    pub(crate) skipped: Vec<String>,
    pub(crate) solid: Vec<String>,
    /// How an image is traced.
    pub(crate) tracing: SpriteCollider,
}

pub(crate) enum Content {
    Scene(Box<CollisionScene>),
    Level(Level),
    Picture(Box<Image>),
}

impl Content {
    pub(crate) fn load(path: &Path) -> Result<Self, String> {
        let ending = path.extension().unwrap_or_default();
        if LEVEL_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)) {
            Level::load(path).map(Self::Level).map_err(|error| error.to_string())
        } else if ending.eq_ignore_ascii_case("png") {
            picture::load(path).map(Box::new).map(Self::Picture)
        } else {
            CollisionScene::load(path)
                .map(Box::new)
                .map(Self::Scene)
                .map_err(|error| error.to_string())
        }
    }

    /// Returns the warnings, which have been logged.
    pub(crate) fn spawn(&self, world: &mut World, choice: &Choice) -> Vec<String> {
        let (mut warnings, mut advice) = (Vec::new(), Vec::new());
        let named = [("--skip", &choice.skipped), ("--solid", &choice.solid)];
        let named =
            named.into_iter().flat_map(|(flag, names)| names.iter().map(move |name| (flag, name)));
        match self {
            Self::Scene(scene) => {
                scene.spawn(world);
                advice.extend(named.map(|(flag, name)| {
                    format!("{flag} {name:?} does nothing: this is a scene, and not a level")
                }));
            }
            Self::Picture(image) => {
                advice.extend(picture::spawn(world, image, choice.tracing));
                advice.extend(named.map(|(flag, name)| {
                    format!("{flag} {name:?} does nothing: this is an image, and not a level")
                }));
            }
            Self::Level(level) => {
                let rules = choice.rules();
                level.spawn(world, &rules);
                let empty = level.why_empty(&rules);
                warnings.extend(empty.iter().chain(level.warnings()).map(ToString::to_string));
                let unmatched =
                    named.filter(|(_, name)| !level.items().any(|item| item.matches(name)));
                advice.extend(unmatched.map(|(flag, name)| {
                    format!("{flag} {name:?} matches nothing. {}", names_in(level))
                }));
                let all = LevelRules::new(|_| Some(Collides::default().with_whole_tiles(true)));
                if empty.is_some()
                    && choice.skipped.is_empty()
                    && advice.is_empty()
                    && level.why_empty(&all).is_none()
                {
                    advice
                        .push(format!("Here, choose them with --solid NAME. {}", names_in(level)));
                }
            }
        }
        advice.iter().for_each(|advice| warn!("{advice}"));
        [warnings, advice].concat()
    }
}

fn names_in(level: &Level) -> String {
    let names = level.names();
    let listed: Vec<String> =
        names.iter().take(MOST_NAMES).map(|name| format!("{name:?}")).collect();
    match names.len() {
        0 => "Nothing in the level has a name".into(),
        1..=MOST_NAMES => format!("Try one of {}", listed.join(", ")),
        all => format!("Try one of {} and {} more", listed.join(", "), all - MOST_NAMES),
    }
}

impl Choice {
    /// Leaves out what is skipped, and fills the cells and the boxes of what is solid.
    fn rules(&self) -> LevelRules {
        let Self { skipped, solid, .. } = self.clone();
        LevelRules::new(move |item| {
            let is_among = |names: &[String]| names.iter().any(|name| item.matches(name));
            (!is_among(&skipped)).then(|| Collides::default().with_whole_tiles(is_among(&solid)))
        })
    }
}
