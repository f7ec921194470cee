//! From the `tiled` crate's map, which `bevy_ecs_tiled` has read, to ours.

use std::{collections::BTreeMap, panic};

use bevy_graze2d::limits::MAX_CELLS;
use bevy_math::{IVec2, UVec2, Vec2};
use tiled::{
    ChunkData, LayerTileData, LayerType, ObjectData, ObjectShape, PropertyValue, TileLayer,
};

use crate::tiled::model::*;

/// The property by which a tileset says that its shapes are drawn on an isometric grid of this size.
const ISOMETRIC_GRID: &str = "isometric grid";

/// Its layers that lack tiles are left out, and their names are returned.
pub(super) fn model_of(map: &tiled::Map) -> (Map, Vec<String>) {
    let mut reader = Reader::default();
    map.tilesets().iter().for_each(|tileset| _ = reader.gid(tileset, 0, [false; 3]));
    let layers = map.layers().map(|layer| reader.layer(layer)).collect();
    let model = Map {
        orientation: match map.orientation {
            tiled::Orientation::Isometric => Orientation::Isometric,
            tiled::Orientation::Staggered => Orientation::Staggered,
            tiled::Orientation::Hexagonal => Orientation::Hexagonal,
            tiled::Orientation::Orthogonal | tiled::Orientation::Oblique => Orientation::Orthogonal,
        },
        rows: map.height,
        cell: UVec2::new(map.tile_width, map.tile_height).as_vec2(),
        is_infinite: map.infinite(),
        side: map.hex_side_length.unwrap_or(0) as f32,
        staggers_columns: map.stagger_axis == tiled::StaggerAxis::X,
        staggers_even: map.stagger_index == tiled::StaggerIndex::Even,
        skew: Vec2::ZERO,
        tilesets: reader.tilesets,
        layers,
        properties: value_of(&map.properties),
    };
    (model, reader.short_layers)
}

/// The crate keeps no first numbers, so tilesets get new ones as they are met.
#[derive(Default)]
struct Reader {
    tilesets: Vec<Tileset>,
    /// The first number and the count of each tileset, by its address.
    numbers: BTreeMap<usize, (u32, u32)>,
    next_gid: u32,
    short_layers: Vec<String>,
}

impl Reader {
    /// 0 for a tile that the tileset lacks, which is not drawn.
    fn gid(&mut self, tileset: &tiled::Tileset, id: u32, flips: [bool; 3]) -> u32 {
        let (first, count) =
            *self.numbers.entry(std::ptr::from_ref(tileset).addr()).or_insert_with(|| {
                let count = tileset
                    .tiles()
                    .map(|(id, _)| id.saturating_add(1))
                    .fold(tileset.tilecount, u32::max);
                let first_gid = self.next_gid.saturating_add(1);
                self.next_gid = self.next_gid.saturating_add(count);
                self.tilesets.push(Tileset { first_gid, ..tileset_of(tileset) });
                (first_gid, count)
            });
        let flags =
            [FLIP_X, FLIP_Y, FLIP_DIAGONAL].into_iter().zip(flips).filter(|&(_, is_set)| is_set);
        let number = first.checked_add(id).filter(|&number| id < count && number < THIRD_TURN);
        number.map_or(0, |number| flags.fold(number, |gid, (flag, _)| gid | flag))
    }

    fn layer(&mut self, layer: tiled::Layer) -> Layer {
        let mut model = Layer {
            labels: labels_of(&layer.name, &layer.user_type, &layer.properties),
            offset: Vec2::new(layer.offset_x, layer.offset_y),
            ..Layer::default()
        };
        let map = layer.map();
        match layer.layer_type() {
            LayerType::Group(group) => {
                model.layers = group.layers().map(|layer| self.layer(layer)).collect()
            }
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    let tile = object.get_tile();
                    let gid = tile.map(|tile| {
                        self.gid(
                            tile.get_tileset(),
                            tile.id(),
                            [tile.flip_h, tile.flip_v, tile.flip_d],
                        )
                    });
                    model.objects.push(Object { gid, ..object_of(&object) });
                }
            }
            LayerType::Tiles(TileLayer::Finite(tiles)) => {
                let size = UVec2::new(tiles.width(), tiles.height());
                // The crate reads a layer that lacks tiles, and panics when asked for one.
                let last = size.as_ivec2().wrapping_sub(IVec2::ONE);
                let has_last = || {
                    panic::catch_unwind(|| tiles.get_tile_data(last.x, last.y).is_some()).is_ok()
                };
                if size.as_u64vec2().element_product() <= MAX_CELLS as u64 && has_last() {
                    model.whole =
                        self.chunk(map, IVec2::ZERO, size, |x, y| tiles.get_tile_data(x, y));
                } else {
                    self.short_layers.push(layer.name.clone());
                }
            }
            LayerType::Tiles(TileLayer::Infinite(tiles)) => {
                let size = UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT);
                for (place, data) in tiles.chunk_data() {
                    let corner = IVec2::from(place) * size.as_ivec2();
                    model
                        .whole
                        .data
                        .chunks
                        .push(self.chunk(map, corner, size, |x, y| data.get_tile_data(x, y)));
                }
            }
            LayerType::Image(_) => {}
        }
        model
    }

    fn chunk<'t>(
        &mut self,
        map: &tiled::Map,
        corner: IVec2,
        size: UVec2,
        tile_at: impl Fn(i32, i32) -> Option<&'t LayerTileData>,
    ) -> Chunk {
        let gid_at = |index: u32| {
            tile_at((index % size.x).cast_signed(), (index / size.x).cast_signed()).map_or(
                0,
                |tile| {
                    self.gid(
                        &map.tilesets()[tile.tileset_index()],
                        tile.id(),
                        [tile.flip_h, tile.flip_v, tile.flip_d],
                    )
                },
            )
        };
        let gids = (0..size.element_product()).map(gid_at).collect();
        Chunk { corner, size, data: Box::new(Data { gids, ..Data::default() }) }
    }
}

/// That crate heeds no alignment, render size or fill mode.
fn tileset_of(tileset: &tiled::Tileset) -> Tileset {
    let tile_of = |(id, tile): (u32, tiled::Tile)| Tile {
        id,
        labels: labels_of("", &tile.user_type, &tile.properties),
        image: tile
            .image
            .as_ref()
            .map(|image| Image { size: IVec2::new(image.width, image.height).as_vec2() }),
        size: tile
            .image_rect
            .map_or(Vec2::ZERO, |area| IVec2::new(area.width, area.height).as_vec2()),
        shapes: tile.collision.as_ref().map(|shapes| {
            Box::new(Layer {
                objects: shapes.object_data().iter().map(object_of).collect(),
                ..Layer::default()
            })
        }),
    };
    let mut list: Vec<_> = tileset.tiles().map(tile_of).collect();
    list.sort_by_key(|tile| tile.id);
    Tileset {
        labels: labels_of(&tileset.name, &tileset.user_type, &tileset.properties),
        tile_size: UVec2::new(tileset.tile_width, tileset.tile_height).as_vec2(),
        image: tileset.image.as_ref().map(|_| Image::default()),
        offset: IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2(),
        grid: isometric_grid(tileset).unwrap_or_default(),
        tiles: Tiles { list, ..Tiles::default() },
        ..Tileset::default()
    }
}

fn isometric_grid(tileset: &tiled::Tileset) -> Option<Grid> {
    let PropertyValue::StringValue(size) = tileset.properties.get(ISOMETRIC_GRID)? else {
        return None;
    };
    let (width, height) = size.split_once(',')?;
    let cell = Vec2::new(width.trim().parse().ok()?, height.trim().parse().ok()?);
    Some(Grid { orientation: Orientation::Isometric, cell })
}

fn object_of(object: &ObjectData) -> Object {
    let (shape, size, points) = match &object.shape {
        &ObjectShape::Rect { width, height } => (None, (width, height), &[][..]),
        &ObjectShape::Ellipse { width, height } => (Some(Shape::Ellipse), (width, height), &[][..]),
        &ObjectShape::Capsule { width, height } => (Some(Shape::Capsule), (width, height), &[][..]),
        ObjectShape::Polygon { points } => (Some(Shape::Polygon), (0.0, 0.0), &points[..]),
        ObjectShape::Polyline { points } => (Some(Shape::Polyline), (0.0, 0.0), &points[..]),
        ObjectShape::Point(..) => (Some(Shape::Point), (0.0, 0.0), &[][..]),
        ObjectShape::Text { .. } => (Some(Shape::Text), (0.0, 0.0), &[][..]),
    };
    Object {
        id: object.id(),
        labels: labels_of(&object.name, &object.user_type, &object.properties),
        position: Vec2::new(object.x, object.y),
        size: size.into(),
        degrees: Some(object.rotation),
        shape,
        points: Points(points.iter().map(|&point| point.into()).collect()),
        ..Object::default()
    }
}

fn labels_of(name: &str, class: &str, properties: &tiled::Properties) -> Labels {
    Labels { name: name.into(), class: class.into(), properties: value_of(properties) }
}

fn value_of(properties: &tiled::Properties) -> Value {
    let sorted = BTreeMap::from_iter(properties).into_iter();
    let parts =
        sorted.map(|(name, value)| Property { name: Some(name.clone()), ..property_of(value) });
    Value { parts: parts.collect(), ..Value::default() }
}

fn property_of(value: &PropertyValue) -> Property {
    let text = match value {
        PropertyValue::BoolValue(value) => value.to_string(),
        PropertyValue::FloatValue(value) => value.to_string(),
        PropertyValue::IntValue(value) => value.to_string(),
        PropertyValue::ObjectValue(id) => id.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ColorValue(color) => {
            format!("#{:02x}{:02x}{:02x}{:02x}", color.alpha, color.red, color.green, color.blue)
        }
        PropertyValue::ListValue(list) => {
            let value = Value { parts: list.iter().map(property_of).collect(), ..Value::default() };
            return Property { kind: "list".into(), value, ..Property::default() };
        }
        PropertyValue::ClassValue { property_type, properties } => {
            let (kind, class) = ("class".into(), property_type.clone());
            return Property { kind, class, value: value_of(properties), ..Property::default() };
        }
    };
    Property { value: Value { text, parts: Vec::new() }, ..Property::default() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_layer_that_the_tiled_crate_accepted_is_left_out() {
        let text = r#"<map version="1.10" orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
            <layer name="Ground" width="4" height="4"><data encoding="csv">0</data></layer></map>"#;
        let read = |_: &std::path::Path| Ok::<_, std::io::Error>(text.as_bytes());
        let map = tiled::Loader::with_reader(read).load_tmx_map("map.tmx").unwrap();
        assert_eq!(super::model_of(&map).1, ["Ground"]);
    }
}
