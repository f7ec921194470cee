//! Colliders for the maps that `bevy_ecs_tiled` spawns.

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs_tiled::prelude::{
    MapCreated, TilePos, TiledEvent, TiledMap, TiledMapAsset, TiledMapStorage, TilemapAnchor,
    TilemapTileSize,
};
use bevy_math::{IVec2, Vec2};
use bevy_tasks::futures_lite::future::block_on;
use tiled::{ChunkData, TileLayer};

use super::{
    adopted::{AdoptSystems, Adopted, AdoptedPlugin},
    tiled_model::model_of,
};
use crate::{
    Level, LevelError,
    error::quoted,
    files::{AssetFolder, Sources},
    lattice::Lattice,
    tiled::{Converter, Documents, Layout, model::Map},
};

/// Gives colliders to each map that `bevy_ecs_tiled` spawns, by the [`LevelRules`](crate::LevelRules) beside
/// its `TiledMap` or on its parent, such as a `TiledWorld`, and again when those change.
///
/// An object's collider goes on that crate's entity for it, and so moves and despawns with it. Where
/// that crate draws a tile elsewhere than Tiled does, the collider is where the tile is drawn. The
/// colliders of tiles are under the map, and do not follow a layer that the game moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct TiledCollisionPlugin;

impl Plugin for TiledCollisionPlugin {
    fn build(&self, app: &mut App) {
        AdoptedPlugin::add_once(app);
        app.add_message::<TiledEvent<MapCreated>>()
            .add_systems(SpawnScene, adopt_maps.in_set(AdoptSystems));
    }
}

fn adopt_maps(
    mut created: MessageReader<TiledEvent<MapCreated>>,
    maps: Query<(&TiledMap, &TilemapAnchor, &TiledMapStorage)>,
    assets: If<Res<Assets<TiledMapAsset>>>,
    server: If<Res<AssetServer>>,
    mut commands: Commands,
) {
    for root in created.read().map(|event| event.origin) {
        let Ok((map, anchor, storage)) = maps.get(root) else { continue };
        let Some(asset) = assets.get(&map.0) else { continue };
        let folder = AssetFolder {
            server: &server,
            asset: map.0.path().cloned().unwrap_or_default(),
            context: None,
        };
        match level_of(asset, anchor, folder) {
            Ok(level) => {
                let entities = level
                    .objects
                    .iter()
                    .map(|object| storage.get_object_entity(object.id()))
                    .collect();
                commands.entity(root).try_insert(Adopted::new(level, entities));
            }
            Err(error) => log::error!("{error}"),
        }
    }
}

fn level_of(
    asset: &TiledMapAsset,
    anchor: &TilemapAnchor,
    folder: AssetFolder,
) -> Result<Level, LevelError> {
    let (path, (map, short_layers)) = (folder.asset.path().to_owned(), model_of(&asset.map));
    let (mut sources, mut documents) = (Sources::new(folder, &path), Documents::default());
    // A web page cannot wait for a file.
    if !cfg!(target_family = "wasm") {
        block_on(documents.add_project(&mut sources, &path, &map.properties));
    }
    let mut converter = Converter::new(&documents, &mut sources.budget);
    converter.add_map(&path, &layout_of(&map, asset, anchor), Vec2::ZERO, None);
    let mut level = converter.finish();
    level.warnings.extend(short_layers.iter().map(|name| {
        LevelError::new(
            &path,
            format!("the layer {} is left out: it has fewer tiles than cells", quoted(name)),
        )
    }));
    sources.check_budget()?;
    Ok(Level { path, ..level })
}

/// That crate centres each tile in its cell, and then anchors the layer by the size of its tiles.
fn layout_of<'a>(map: &'a Map, asset: &'a TiledMapAsset, anchor: &'a TilemapAnchor) -> Layout<'a> {
    let chunks = asset.map.layers().filter_map(|layer| match layer.as_tile_layer()? {
        TileLayer::Infinite(layer) => {
            layer.chunks().map(|(chunk, _)| IVec2::from(chunk)).reduce(IVec2::min)
        }
        TileLayer::Finite(_) => None,
    });
    let first = chunks.reduce(IVec2::min).unwrap_or_default() * ChunkData::WIDTH.cast_signed();
    let center_of = move |cell: IVec2, size: Vec2| {
        let place = TilePos::new(
            (cell.x - first.x) as u32,
            asset.tilemap_size.y.saturating_add_signed(first.y - cell.y - 1),
        );
        asset.tile_relative_position(&place, &TilemapTileSize::new(size.x, size.y), anchor)
    };
    let cell = map.cell;

    let mut layout = Layout::of(map);
    layout.lattice = Lattice::through(first, |at| center_of(at, cell));
    layout.is_plain = true;
    layout.image_center = Box::new(move |tileset, _| {
        let size = tileset.map_or(cell, |tileset| tileset.tile_size);
        (center_of(first, size) - center_of(first, cell)) * Vec2::new(1.0, -1.0)
    });
    layout
}
