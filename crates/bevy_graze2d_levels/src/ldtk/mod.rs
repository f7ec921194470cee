//! LDtk projects: their files, and where each level is.

mod convert;
pub(crate) mod model;

use std::path::Path;

use bevy_math::Vec2;
pub(crate) use convert::Converter;
use model::{Project, Room, World};
use serde::de::DeserializeOwned;

use crate::{
    Level, LevelError,
    files::{Kind, Sources, Storage, beside},
};

pub(crate) async fn load(
    sources: &mut Sources<'_, impl Storage>,
    text: String,
) -> Result<Level, LevelError> {
    let main = sources.main;
    let Project { defs, worlds, world_layout, levels } = parse(main, text)?;
    let own = World { identifier: None, world_layout, levels };
    let mut converter = Converter::new(&defs);
    for World { identifier, world_layout, levels } in [own].into_iter().chain(worlds) {
        // The levels of a linear layout have no place of their own, and are put side by side.
        let mut next = Vec2::ZERO;
        for mut room in levels {
            let corner = match world_layout.as_deref() {
                Some("LinearHorizontal") => Vec2::new(next.x, 0.0),
                Some("LinearVertical") => Vec2::new(0.0, -next.y),
                _ => Vec2::new(room.world_x, -room.world_y),
            };
            next += Vec2::new(room.px_wid, room.px_hei);
            let own_file =
                room.external_rel_path.as_ref().filter(|_| room.layer_instances.is_none());
            let path = own_file.map(|file| beside(main, file));
            if let Some(path) = &path {
                let whole: Room = parse(path, sources.read_as(path, Kind::LdtkLevel).await?)?;
                (room.layer_instances, room.field_instances) =
                    (whole.layer_instances, whole.field_instances);
            }
            let path = path.as_deref().unwrap_or(main);
            converter.add_room(path, identifier.as_deref(), &room, |_| corner, &mut sources.budget);
            sources.check_budget()?;
        }
    }
    Ok(converter.finish())
}

fn parse<T: DeserializeOwned>(path: &Path, text: String) -> Result<T, LevelError> {
    serde_json::from_str(&text).map_err(|error| LevelError::of_json(path, &error))
}
