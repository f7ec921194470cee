//! Colliders for the maps that `bevy_ecs_tiled` spawns.

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs_tiled::prelude::{
    MapCreated, TilePos, TiledEvent, TiledMap, TiledMapAsset, TiledMapStorage, TilemapAnchor,
    TilemapTileSize,
};
use bevy_graze2d::internal::respawn;
use bevy_math::{IVec2, Vec2};
use tiled::{ChunkData, TileLayer};

use crate::{
    LevelRules,
    lattice::Lattice,
    tiled::{Layout, convert},
};

/// Gives colliders to each map that `bevy_ecs_tiled` spawns, by the [`LevelRules`] beside its `TiledMap`
/// or on its parent, such as a `TiledWorld`.
///
/// An object's collider goes on that crate's entity for it, and so moves and despawns with it. Where
/// that crate draws a tile elsewhere than Tiled does, the collider is where the tile is drawn. The
/// colliders of tiles are under the map, and do not follow a layer that the game moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct TiledCollisionPlugin;

impl Plugin for TiledCollisionPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<TiledEvent<MapCreated>>().add_systems(SpawnScene, add_colliders);
    }
}

fn add_colliders(
    mut created: MessageReader<TiledEvent<MapCreated>>,
    maps: Query<(&TiledMap, &TilemapAnchor, &TiledMapStorage, Option<&ChildOf>)>,
    rules: Query<&LevelRules>,
    assets: If<Res<Assets<TiledMapAsset>>>,
    mut commands: Commands,
) {
    for root in created.read().map(|event| event.origin) {
        let Ok((map, anchor, storage, parent)) = maps.get(root) else { continue };
        let Some(asset) = assets.get(&map.0) else { continue };
        let mut holders = [root].into_iter().chain(parent.map(ChildOf::parent));
        let rules = holders.find_map(|holder| rules.get(holder).ok().cloned()).unwrap_or_default();
        let (level, storage) = (convert(&asset.map, &layout_of(asset, anchor)), storage.clone());
        commands.queue(move |world: &mut World| {
            respawn(world, root, (), |world| level.spawn_tiles(world, &rules, root));
            for (object, collides) in level.chosen_objects(&rules) {
                if let Some(Ok(mut entity)) = storage
                    .get_object_entity(object.id())
                    .map(|entity| world.get_entity_mut(entity))
                {
                    object.attach(&rules, collides, &mut entity);
                }
            }
        });
    }
}

/// That crate centres each tile in its cell, and then anchors the layer by the size of its tiles.
fn layout_of<'a>(asset: &'a TiledMapAsset, anchor: &'a TilemapAnchor) -> Layout<'a> {
    let chunks = asset.map.layers().filter_map(|layer| match layer.as_tile_layer()? {
        TileLayer::Infinite(layer) => {
            layer.chunks().map(|(chunk, _)| IVec2::from(chunk)).reduce(IVec2::min)
        }
        TileLayer::Finite(_) => None,
    });
    let first = chunks.reduce(IVec2::min).unwrap_or_default() * ChunkData::WIDTH.cast_signed();
    let center_of = move |cell: IVec2, [width, height]: [u32; 2]| {
        let place = TilePos::new(
            (cell.x - first.x) as u32,
            asset.tilemap_size.y.saturating_add_signed(first.y - cell.y - 1),
        );
        asset.tile_relative_position(
            &place,
            &TilemapTileSize::new(width as f32, height as f32),
            anchor,
        )
    };
    let cell = [asset.map.tile_width, asset.map.tile_height];

    let mut layout = Layout::of(&asset.map);
    layout.lattice = Lattice::through(first, |at| center_of(at, cell));
    layout.is_plain = true;
    layout.image_center = Box::new(move |tileset, _| {
        (center_of(first, [tileset.tile_width, tileset.tile_height]) - center_of(first, cell))
            * Vec2::new(1.0, -1.0)
    });
    layout
}
