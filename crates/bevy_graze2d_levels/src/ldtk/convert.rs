//! From LDtk's layers to a level.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    path::Path,
};

use bevy_graze2d::{Collider, ShapeError, TileGrid};
use bevy_math::{IVec2, UVec2, Vec2};
use bevy_transform::components::Transform;
use serde_json::Value;

use super::model::{Definitions, Entity, Field, Layer, LayerDefinition, Room};
use crate::{
    Level, LevelError, LevelItem,
    error::{Warnings, quoted},
    files::Budget,
    item::{Labels, Properties, Role},
    lattice::Lattice,
    level::{BYTES_PER_OBJECT, Object},
    tiles::{TileLayer, TileShape},
};

/// A layer counts as at least this many cells.
const CELLS_PER_LAYER: usize = 256;

/// The most memory that JSON takes once it is parsed, for each byte of it.
const BYTES_PER_BYTE: usize = 16;

const Y_UP: Vec2 = Vec2::new(1.0, -1.0);

pub(crate) struct Converter<'a> {
    layers: BTreeMap<i64, &'a LayerDefinition>,
    /// The size of the tiles of each tileset.
    tile_sizes: BTreeMap<i64, f32>,
    /// The enum tags of each tile, by its tileset and its id.
    tags: BTreeMap<(i64, i32), Vec<&'a str>>,
    /// The identifier and the group of each `IntGrid` value, by its layer and its number.
    values: BTreeMap<(i64, i32), [Option<&'a str>; 2]>,
    level: Level,
    warnings: Warnings,
}

/// A layer's cells, in the world.
struct Grid {
    item: LevelItem,
    corner: Vec2,
    size: UVec2,
    cell_size: Vec2,
}

impl<'a> Converter<'a> {
    pub(crate) fn new(definitions: &'a Definitions) -> Self {
        let (mut tags, mut values) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for tileset in &definitions.tilesets {
            for tag in &tileset.enum_tags {
                let tag_tile = |&id| {
                    tags.entry((tileset.uid, id)).or_default().push(tag.enum_value_id.as_str())
                };
                tag.tile_ids.iter().for_each(tag_tile);
            }
        }
        for layer in &definitions.layers {
            let groups = layer.int_grid_values_groups.iter();
            let groups: BTreeMap<_, _> =
                groups.map(|group| (group.uid, group.identifier.as_deref())).collect();
            for value in &layer.int_grid_values {
                let group = value.group_uid.and_then(|uid| *groups.get(&uid)?);
                values.insert((layer.uid, value.value), [value.identifier.as_deref(), group]);
            }
        }
        let tile_sizes = definitions
            .tilesets
            .iter()
            .filter_map(|tileset| Some((tileset.uid, tileset.tile_grid_size?)));
        Self {
            layers: definitions.layers.iter().map(|layer| (layer.uid, layer)).collect(),
            tile_sizes: tile_sizes.collect(),
            tags,
            values,
            level: Level::default(),
            warnings: Warnings::default(),
        }
    }

    /// Adds a level of `world`, from the file at `path`, with the upper left corner of each layer at
    /// `corner_of` it. It stops when the budget is spent.
    pub(crate) fn add_room(
        &mut self,
        path: &Path,
        world: Option<&str>,
        room: &Room,
        corner_of: impl Fn(&Layer) -> Vec2,
        budget: &mut Budget,
    ) {
        let world = world.map(|name| LevelItem::container(name, None, None));
        let fields = properties_of(
            &room.field_instances,
            ("worldDepth", room.world_depth.to_string()),
            budget,
        );
        let within = LevelItem::container(&room.identifier, Some(fields), world.as_ref());
        for layer in room.layer_instances.iter().flatten() {
            let item = LevelItem::container(&layer.name, None, Some(&within));
            let corner = corner_of(layer) + Vec2::new(layer.offset_x, -layer.offset_y);
            let title =
                || format!("the layer {} of {}", quoted(&layer.name), quoted(&room.identifier));
            for entity in &layer.entity_instances {
                match object_of(entity, &item, corner, budget) {
                    Ok(object) => self.level.objects.push(object),
                    Err(cause) => {
                        let cause = format!(
                            "an entity {} in {} is left out: {cause}",
                            quoted(&entity.name),
                            title()
                        );
                        self.warnings.add(LevelError::new(path, cause));
                    }
                }
                if budget.is_spent() {
                    return;
                }
            }
            if layer.kind != "Entities"
                && let Err(cause) = self.add_cells(layer, item, corner, budget)
            {
                self.warnings
                    .add(LevelError::new(path, format!("{} is left out: {cause}", title())));
            }
        }
    }

    pub(crate) fn finish(self) -> Level {
        Level { warnings: self.warnings.into_list(), ..self.level }
    }

    fn add_cells(
        &mut self,
        layer: &Layer,
        item: LevelItem,
        corner: Vec2,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let size = IVec2::new(layer.columns, layer.rows).max(IVec2::ZERO).as_uvec2();
        let grid = Grid { item, corner, size, cell_size: Vec2::splat(layer.cell_size) };
        let cells = (size.as_u64vec2().element_product() as usize, layer.int_grid_csv.len());
        if layer.kind == "IntGrid" {
            budget.add_cells(cells.1.max(CELLS_PER_LAYER) as u64)?;
            TileGrid::new(size, grid.cell_size).map_err(|cause| cause.to_string())?;
            if cells.0 != cells.1 {
                return Err(format!(
                    "it has {} values for {} by {} cells",
                    cells.1, size.x, size.y
                ));
            }
            self.add_values(layer, &grid, budget);
        }
        self.add_tiles(layer, &grid, budget)
    }

    fn add_values(&mut self, layer: &Layer, grid: &Grid, budget: &mut Budget) {
        let filled = (0..).zip(&layer.int_grid_csv).filter(|&(_, &value)| value != 0);
        let cells = filled.map(|(index, &value)| {
            (IVec2::new(index % layer.columns, index / layer.columns), value)
        });
        let made = grid.layer_of(cells, budget, |value| {
            let [class, group] =
                self.values.get(&(layer.layer_def_uid, value)).copied().unwrap_or_default();
            let within = Some(grid.item.clone());
            let group = group.map(|name| {
                Labels {
                    role: Role::ValueGroup,
                    name: name.into(),
                    within: within.clone(),
                    ..Labels::default()
                }
                .into()
            });
            let (role, class) = (Role::Value(value), class.unwrap_or_default().into());
            let item = Labels { role, class, within: group.or(within), ..Labels::default() }.into();
            TileShape {
                item,
                collider: Collider::rectangle(grid.cell_size.x, grid.cell_size.y),
                is_drawn: true,
            }
        });
        self.level.layers.push(made);
    }

    fn add_tiles(&mut self, layer: &Layer, grid: &Grid, budget: &mut Budget) -> Result<(), String> {
        let tileset = layer.tileset.unwrap_or(-1);
        let tags_of = |id| self.tags.get(&(tileset, id)).map_or(&[][..], Vec::as_slice);
        // The tiles of an `IntGrid` layer only draw its values, unless a tag says more.
        let tiles = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles);
        let tiles: Vec<_> =
            tiles.filter(|tile| layer.kind != "IntGrid" || !tags_of(tile.id).is_empty()).collect();
        if tiles.is_empty() {
            return Ok(());
        }
        budget.add_cells(grid.size.as_u64vec2().element_product().max(CELLS_PER_LAYER as u64))?;
        TileGrid::new(grid.size, grid.cell_size).map_err(|cause| cause.to_string())?;

        let size = Vec2::splat(self.tile_sizes.get(&tileset).copied().unwrap_or(layer.cell_size));
        Collider::rectangle(size.x, size.y).at(Vec2::ZERO).map_err(|cause| cause.to_string())?;
        let definition = self.layers.get(&layer.layer_def_uid);
        let pivot = definition
            .map_or(Vec2::ZERO, |layer| Vec2::new(layer.tile_pivot_x, layer.tile_pivot_y));
        let seat = (pivot - 0.5) * (grid.cell_size - size);

        // Tiles are of one kind if they have the same tags, and are as far from their cells.
        let mut cells: Vec<_> = (tiles.iter())
            .map(|tile| {
                let place = IVec2::from(tile.px).as_vec2();
                let cell = (place / grid.cell_size)
                    .floor()
                    .as_ivec2()
                    .clamp(IVec2::ZERO, grid.size.as_ivec2() - 1);
                let shift = (place - cell.as_vec2() * grid.cell_size).as_ivec2().to_array();
                (cell, (tags_of(tile.id), shift))
            })
            .collect();
        cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
        let made = grid.layer_of(cells.into_iter(), budget, |(tags, shift)| {
            let (class, tags) = (
                tags.first().copied().unwrap_or_default().into(),
                tags.iter().map(|&tag| tag.into()),
            );
            let item = Labels {
                class,
                tags: tags.collect(),
                within: Some(grid.item.clone()),
                ..Labels::default()
            };
            let center = (IVec2::from(shift).as_vec2() + seat) * Y_UP;
            TileShape {
                item: item.into(),
                collider: Collider::rectangle(size.x, size.y).offset(center),
                is_drawn: false,
            }
        });
        self.level.layers.push(made);
        Ok(())
    }
}

impl Grid {
    /// The layer of `cells`, with the `shape_of` each kind among them. It stops when the budget is spent.
    fn layer_of<Kind: Ord + Copy>(
        &self,
        cells: impl Iterator<Item = (IVec2, Kind)>,
        budget: &mut Budget,
        shape_of: impl Fn(Kind) -> TileShape,
    ) -> TileLayer {
        let (mut kinds, mut known) = (Vec::new(), BTreeMap::new());
        let numbered = |(cell, kind)| {
            if let Entry::Vacant(place) = known.entry(kind) {
                let shape = shape_of(kind);
                budget.add_memory(
                    BYTES_PER_OBJECT
                        + shape.item.names().map(|name| 32 + name.len()).sum::<usize>(),
                );
                budget.check().ok()?;
                place.insert(kinds.len() as u32);
                kinds.push(vec![shape]);
            }
            Some((cell, known[&kind]))
        };
        let cells = cells.map_while(numbered).collect();
        let lattice = Lattice::axis_aligned(self.corner, self.cell_size);
        TileLayer { item: self.item.clone(), lattice, size: Some(self.size), kinds, cells }
    }
}

/// An entity has its origin at its pivot.
fn object_of(
    entity: &Entity,
    layer: &LevelItem,
    corner: Vec2,
    budget: &mut Budget,
) -> Result<Object, ShapeError> {
    budget.add_memory(BYTES_PER_OBJECT);
    let size = Vec2::new(entity.width, entity.height);
    let collider =
        Collider::rectangle(size.x, size.y).offset((0.5 - Vec2::from(entity.pivot)) * size * Y_UP);
    let transform =
        Transform::from_translation((corner + Vec2::from(entity.px) * Y_UP).extend(0.0));
    collider.at(transform)?;
    let item = LevelItem::from(Labels {
        name: entity.name.clone(),
        class: entity.name.clone(),
        tags: entity.tags.clone(),
        properties: vec![properties_of(
            &entity.field_instances,
            ("iid", entity.iid.clone()),
            budget,
        )],
        within: Some(layer.clone()),
        ..Labels::default()
    });
    Ok(Object { shapes: vec![(item.clone(), collider)], item, transform, is_drawn: false })
}

/// The table of `fields`, and of one more that LDtk itself gives.
fn properties_of(
    fields: &[Field],
    (name, text): (&str, String),
    budget: &mut Budget,
) -> Properties {
    let mut table = BTreeMap::new();
    add_value(&mut table, name.into(), &Value::String(text), budget);
    for (name, json) in
        fields.iter().filter_map(|field| Some((&field.name, field.value.as_ref()?.get())))
    {
        // A string takes no more than its text.
        budget.add_memory(if json.starts_with('"') { 0 } else { BYTES_PER_BYTE * json.len() });
        if !budget.is_spent()
            && let Ok(value) = serde_json::from_str(json)
        {
            add_value(&mut table, name.clone(), &value, budget);
        }
    }
    table.into()
}

fn add_value(
    table: &mut BTreeMap<String, String>,
    name: String,
    value: &Value,
    budget: &mut Budget,
) {
    let mut add_part = |part: &dyn std::fmt::Display, value| {
        if !budget.is_spent() {
            add_value(table, format!("{name}.{part}"), value, budget);
        }
    };
    let text = match value {
        Value::Null => return,
        Value::Object(members) => {
            return members.iter().for_each(|(member, value)| add_part(member, value));
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, value)| add_part(&index, value));
            items.len().to_string()
        }
        Value::String(text) => text.clone(),
        // So that 2.0 is "2", as LDtk writes it.
        Value::Number(number) => number.as_f64().unwrap_or_default().to_string(),
        Value::Bool(value) => value.to_string(),
    };
    budget.add_property(&name, &text);
    table.insert(name, text);
}
