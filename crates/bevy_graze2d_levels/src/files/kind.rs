//! What a file is, by its content: both editors also save with the ending `.json`.

use std::{fmt, path::Path};

use quick_xml::{Reader, events::Event};
use serde::{Deserialize, de::IgnoredAny};

use crate::LevelError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Map,
    Tileset,
    Template,
    World,
    TiledProject,
    LdtkProject,
    LdtkLevel,
}

/// The members by which JSON files differ. Old ones have no `type`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Members {
    r#type: Option<String>,
    defs: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    folders: Option<IgnoredAny>,
}

impl Kind {
    pub(crate) fn of(path: &Path, text: &str) -> Result<Self, LevelError> {
        let kind = if text.trim_start().starts_with('{') {
            Self::of_json(
                serde_json::from_str(text).map_err(|error| LevelError::of_json(path, &error))?,
            )
        } else {
            Self::of_xml(text)
        };
        kind.ok_or_else(|| LevelError::new(path, "this is not one of Tiled's or LDtk's files"))
    }

    fn named(name: &str) -> Option<Self> {
        match name {
            "map" => Some(Self::Map),
            "tileset" => Some(Self::Tileset),
            "template" => Some(Self::Template),
            "world" => Some(Self::World),
            _ => None,
        }
    }

    fn of_xml(text: &str) -> Option<Self> {
        let mut reader = Reader::from_str(text);
        loop {
            match reader.read_event().ok()? {
                Event::Start(root) | Event::Empty(root) => {
                    return Self::named(root.name().as_ref());
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    }

    fn of_json(members: Members) -> Option<Self> {
        let by_members = [
            (members.defs, Self::LdtkProject),
            (members.layer_instances, Self::LdtkLevel),
            (members.layers.and(members.tilewidth), Self::Map),
            (members.tilewidth, Self::Tileset),
            (members.maps.or(members.patterns), Self::World),
            (members.folders, Self::TiledProject),
        ];
        let by_type = members.r#type.as_deref().and_then(Self::named);
        by_type.or_else(|| by_members.into_iter().find_map(|(member, kind)| member.map(|_| kind)))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Map => "a map",
            Self::Tileset => "a tileset",
            Self::Template => "a template",
            Self::World => "a world",
            Self::TiledProject => "a Tiled project",
            Self::LdtkProject => "an LDtk project",
            Self::LdtkLevel => "an LDtk level",
        })
    }
}
