//! LDtk projects: their `IntGrid` layers, and where each level is.

use std::{collections::BTreeMap, path::Path};

use bevy_graze2d::{Collider, TileGrid, limits::MAX_CELLS};
use bevy_math::{IVec2, Vec2};
use serde::Deserialize;

use crate::{
    Level, LevelError, LevelItem,
    item::{Labels, Role},
    lattice::Lattice,
    paths::{Files, beside, key_of},
    tiles::{TileLayer, TileShape},
};

pub(crate) enum Document {
    Project(Project),
    Level(Room),
}

#[derive(Deserialize)]
pub(crate) struct Project {
    defs: Definitions,
    /// A project has either one world of its own, or a list.
    #[serde(default)]
    worlds: Vec<World>,
    #[serde(rename = "worldLayout")]
    world_layout: Option<String>,
    #[serde(default)]
    levels: Vec<Room>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    #[serde(default)]
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    value: i32,
    identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct World {
    identifier: Option<String>,
    world_layout: Option<String>,
    levels: Vec<Room>,
}

/// What LDtk calls a level.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Room {
    identifier: String,
    world_x: f32,
    world_y: f32,
    #[serde(default)]
    world_depth: i32,
    px_wid: f32,
    px_hei: f32,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__type")]
    kind: String,
    #[serde(rename = "__cWid")]
    columns: i32,
    #[serde(rename = "__cHei")]
    rows: i32,
    #[serde(rename = "__gridSize")]
    cell_size: f32,
    #[serde(rename = "__pxTotalOffsetX")]
    offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY")]
    offset_y: f32,
    #[serde(rename = "layerDefUid")]
    definition: i64,
    #[serde(rename = "intGridCsv")]
    values: Vec<i32>,
}

impl Document {
    pub(crate) fn read(path: &Path, text: &str, is_project: bool) -> Result<Self, LevelError> {
        if is_project
            && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ldtkl"))
        {
            return Err(LevelError::new(
                path,
                "this is one level of a project: open its .ldtk file",
            ));
        }
        let read = match is_project {
            true => serde_json::from_str(text).map(Self::Project),
            false => serde_json::from_str(text).map(Self::Level),
        };
        read.map_err(|error| {
            LevelError::new(
                path,
                format!("{error}. Open it in LDtk 1.0 or later, and save it again"),
            )
            .at_line(error.line())
        })
    }

    pub(crate) fn references(&self) -> Vec<String> {
        let Self::Project(project) = self else { return Vec::new() };
        let rooms = project.worlds().flat_map(|(.., rooms)| rooms);
        rooms.filter_map(|room| room.own_file().cloned()).collect()
    }
}

impl Project {
    /// The name, the layout and the levels of each world.
    fn worlds(&self) -> impl Iterator<Item = (Option<&str>, Option<&str>, &[Room])> {
        let others = self.worlds.iter().map(|world| {
            (world.identifier.as_deref(), world.world_layout.as_deref(), &world.levels[..])
        });
        [(None, self.world_layout.as_deref(), &self.levels[..])].into_iter().chain(others)
    }
}

impl Room {
    fn own_file(&self) -> Option<&String> {
        self.external_rel_path.as_ref().filter(|_| self.layer_instances.is_none())
    }
}

/// A layer counts as at least this many cells.
const CELLS_PER_LAYER: usize = 256;

pub(crate) fn into_level(main: &Path, files: Files<Document>) -> Result<Level, LevelError> {
    let wrong =
        |path: &Path| LevelError::new(path, "a level of this project is the project itself");
    let document = |path: &Path| {
        files.get(&key_of(path)).ok_or_else(|| wrong(path))?.as_ref().map_err(Clone::clone)
    };
    let Document::Project(project) = document(main)? else { return Err(wrong(main)) };

    let (mut level, mut cells) = (Level::default(), 0);
    for (world, layout, rooms) in project.worlds() {
        // The levels of a linear layout have no place of their own, and are put side by side.
        let mut next = Vec2::ZERO;
        for room in rooms {
            let corner = match layout {
                Some("LinearHorizontal") => Vec2::new(next.x, 0.0),
                Some("LinearVertical") => Vec2::new(0.0, -next.y),
                _ => Vec2::new(room.world_x, -room.world_y),
            };
            next += Vec2::new(room.px_wid, room.px_hei);
            let path = room.own_file().map(|file| beside(main, file));
            let whole = match path.as_deref().map(document).transpose()? {
                Some(Document::Level(whole)) => whole,
                Some(Document::Project(_)) => return Err(wrong(main)),
                None => room,
            };
            for layer in
                whole.layer_instances.iter().flatten().filter(|layer| layer.kind == "IntGrid")
            {
                cells += layer.values.len().max(CELLS_PER_LAYER);
                if cells > MAX_CELLS {
                    let limit =
                        format!("a project may have at most {MAX_CELLS} cells in all its layers");
                    return Err(LevelError::new(main, format!("{limit}: split it")));
                }
                let definitions = project
                    .defs
                    .layers
                    .iter()
                    .filter(|definition| definition.uid == layer.definition);
                let values = definitions.flat_map(|definition| &definition.int_grid_values);
                let grid = IntGrid {
                    world,
                    names: [&room.identifier, &layer.name],
                    depth: room.world_depth,
                    size: IVec2::new(layer.columns, layer.rows),
                    cell_size: layer.cell_size,
                    corner: corner + Vec2::new(layer.offset_x, -layer.offset_y),
                    values: &layer.values,
                    identifiers: values
                        .filter_map(|value| Some((value.value, value.identifier.as_deref()?)))
                        .collect(),
                };
                grid.add_to(&mut level, path.as_deref().unwrap_or(main));
            }
        }
    }
    Ok(level)
}

/// One `IntGrid` layer of one level, whoever has read it.
pub(crate) struct IntGrid<'a> {
    /// The name of the world, in a project of several.
    pub(crate) world: Option<&'a str>,
    /// The level's and the layer's.
    pub(crate) names: [&'a str; 2],
    pub(crate) depth: i32,
    pub(crate) size: IVec2,
    pub(crate) cell_size: f32,
    /// The upper left.
    pub(crate) corner: Vec2,
    /// Row by row from the top. 0 is empty.
    pub(crate) values: &'a [i32],
    pub(crate) identifiers: BTreeMap<i32, &'a str>,
}

impl IntGrid<'_> {
    /// Adds the layer to `level`, or else a warning about the file at `path`.
    pub(crate) fn add_to(&self, level: &mut Level, path: &Path) {
        match self.to_layer() {
            Ok(layer) => level.layers.push(layer),
            Err(cause) => {
                let [room, layer] = self.names;
                level.warnings.push(LevelError::new(
                    path,
                    format!("the layer {layer:?} of {room:?} is left out: {cause}"),
                ));
            }
        }
    }

    fn to_layer(&self) -> Result<TileLayer, String> {
        let (size, cell_size) =
            (self.size.max(IVec2::ZERO).as_uvec2(), Vec2::splat(self.cell_size));
        TileGrid::new(size, cell_size).map_err(|cause| cause.to_string())?;
        if self.values.len() != size.element_product() as usize {
            return Err(format!(
                "it has {} values for {} by {} cells",
                self.values.len(),
                size.x,
                size.y
            ));
        }
        let container = |within, name: &&str| {
            Some(LevelItem::from(Labels {
                role: Role::Container,
                name: (*name).into(),
                properties: [("worldDepth".into(), self.depth.to_string())].into(),
                within,
                class: String::new(),
            }))
        };
        let item = self.world.iter().chain(&self.names).fold(None, container).unwrap_or_default();

        let (mut kinds, mut known) = (Vec::new(), BTreeMap::new());
        let mut kind_of = |value: i32| {
            *known.entry(value).or_insert_with(|| {
                let class = self.identifiers.get(&value).copied().unwrap_or_default().to_owned();
                let labels = Labels {
                    role: Role::Value(value),
                    class,
                    within: Some(item.clone()),
                    ..Labels::default()
                };
                let collider = Collider::rectangle(cell_size.x, cell_size.y);
                kinds.push(vec![TileShape { item: labels.into(), collider, is_drawn: true }]);
                kinds.len() as u32 - 1
            })
        };
        let filled = (0..).zip(self.values).filter(|&(_, &value)| value != 0);
        let cells = filled
            .map(|(index, &value)| {
                (IVec2::new(index % self.size.x, index / self.size.x), kind_of(value))
            })
            .collect();
        Ok(TileLayer {
            item,
            lattice: Lattice::upright(self.corner, cell_size),
            size: Some(size),
            kinds,
            cells,
        })
    }
}
