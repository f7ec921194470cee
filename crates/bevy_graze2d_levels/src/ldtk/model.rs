//! What LDtk's files say that matters to collisions. Lengths are pixels, with Y down.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub(super) defs: Definitions,
    /// A project has either one world of its own, or a list.
    #[serde(default)]
    pub(super) worlds: Vec<World>,
    pub(super) world_layout: Option<String>,
    #[serde(default)]
    pub(super) levels: Vec<Room>,
}

#[derive(Deserialize)]
pub(crate) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub(super) tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    pub(super) uid: i64,
    #[serde(default)]
    pub(super) int_grid_values: Vec<ValueDefinition>,
    #[serde(default)]
    pub(super) int_grid_values_groups: Vec<GroupDefinition>,
    /// The point that a tile shares with its cell, where their sizes differ.
    #[serde(default)]
    pub(super) tile_pivot_x: f32,
    #[serde(default)]
    pub(super) tile_pivot_y: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    pub(super) value: i32,
    pub(super) identifier: Option<String>,
    pub(super) group_uid: Option<i64>,
}

#[derive(Deserialize)]
pub(super) struct GroupDefinition {
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    pub(super) uid: i64,
    pub(super) tile_grid_size: Option<f32>,
    #[serde(default)]
    pub(super) enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    pub(super) tile_ids: Vec<i32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub(super) identifier: Option<String>,
    pub(super) world_layout: Option<String>,
    pub(super) levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Room {
    pub(super) identifier: String,
    pub(super) world_x: f32,
    pub(super) world_y: f32,
    #[serde(default)]
    pub(super) world_depth: i32,
    pub(super) px_wid: f32,
    pub(super) px_hei: f32,
    pub(super) external_rel_path: Option<String>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
    pub(super) layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__cWid")]
    pub(super) columns: i32,
    #[serde(rename = "__cHei")]
    pub(crate) rows: i32,
    #[serde(rename = "__gridSize")]
    pub(crate) cell_size: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset: Option<i64>,
    pub(super) layer_def_uid: i64,
    /// Row by row from the top. 0 is empty.
    #[serde(default)]
    pub(super) int_grid_csv: Vec<i32>,
    #[serde(default)]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub(super) entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    /// The upper left corner of its cell, which a rule may have shifted.
    pub(super) px: [i32; 2],
    #[serde(rename = "t")]
    pub(super) id: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    #[serde(default)]
    pub(super) iid: String,
    /// Where its pivot is.
    pub(super) px: [f32; 2],
    #[serde(rename = "__pivot", default)]
    pub(super) pivot: [f32; 2],
    pub(super) width: f32,
    pub(super) height: f32,
    #[serde(rename = "__tags", default)]
    pub(super) tags: Vec<String>,
    #[serde(default)]
    pub(super) field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub(super) name: String,
    /// It is parsed once its size has been checked.
    #[serde(rename = "__value")]
    pub(super) value: Option<Box<RawValue>>,
}
