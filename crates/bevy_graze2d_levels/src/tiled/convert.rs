//! From the `tiled` crate's map to a level.

use std::{collections::BTreeMap, fmt::Display, panic};

use bevy_graze2d::{Collider, ShapeError, internal::turn_of, limits::MAX_CELLS};
use bevy_math::{Affine2, IVec2, UVec2, Vec2};
use bevy_transform::components::Transform;
use tiled::{
    ChunkData, Layer, LayerTileData, LayerType, Map, ObjectData, ObjectShape, Orientation,
    Properties, PropertyValue, Tileset,
};

use super::{
    ISOMETRIC_GRID,
    figure::{Figure, compose, turn},
    layout::{Flips, Layout, Y_UP, projection},
    properties::{item_of, item_of_object},
};
use crate::{
    Level, LevelError, LevelItem,
    item::Role,
    level::Object,
    tiles::{TileLayer, TileShape},
};

/// The bit of a tile's number that turns it by 120°. The `tiled` crate takes it for part of the number.
pub(super) const THIRD_TURN: u32 = 1 << 28;

/// Each tile object gets a copy of its tile's shapes and properties. Those may take about this many bytes.
const ROOM_FOR_COPIES: usize = 1 << 30;
const BYTES_PER_VERTEX: usize = 250;

pub(crate) fn convert(map: &Map, layout: &Layout) -> Level {
    let mut converter = Converter { layout, level: Level::default(), copied: 0 };
    if map.orientation == Orientation::Oblique && (map.skew_x, map.skew_y) != (0, 0) {
        converter.warn(
            "the whole map",
            "oblique maps are not supported; make it orthogonal or isometric",
        );
    } else {
        map.layers().for_each(|layer| converter.layer(layer, None, Vec2::ZERO));
    }
    // A tile's bad shape is met once for each use of it.
    converter.level.warnings.sort_by(|a, b| a.cause.cmp(&b.cause));
    converter.level.warnings.dedup();
    converter.level
}

struct Converter<'a> {
    layout: &'a Layout<'a>,
    level: Level,
    /// How much of [`ROOM_FOR_COPIES`] is taken.
    copied: usize,
}

/// A tile of a tileset, as one layer sees it.
struct Image {
    item: LevelItem,
    size: Vec2,
    /// In the pixels of the image.
    shapes: Vec<(LevelItem, Figure)>,
    /// Whether none was drawn on it, not even a bad one.
    is_bare: bool,
}

impl Converter<'_> {
    fn warn(&mut self, subject: impl Display, cause: impl Display) {
        let warning =
            LevelError::new(&self.layout.map.source, format!("{subject} is left out: {cause}"));
        self.level.warnings.push(warning);
    }

    /// `offset` is that of the groups around the layer, in the world.
    fn layer(&mut self, layer: Layer, within: Option<&LevelItem>, offset: Vec2) {
        let item =
            item_of(Role::Container, [&layer.name, &layer.user_type], &layer.properties, within);
        let offset = offset + Vec2::new(layer.offset_x, -layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => {
                group.layers().for_each(|layer| self.layer(layer, Some(&item), offset))
            }
            LayerType::Tiles(tiles) => match cells_of(&tiles) {
                Some(cells) => self.tiles(item, &tiles, &cells, offset),
                None => self
                    .warn(format!("the layer {:?}", layer.name), "it has fewer tiles than cells"),
            },
            LayerType::Objects(objects) => {
                for object in objects
                    .objects()
                    .filter(|object| !matches!(object.shape, ObjectShape::Text { .. }))
                {
                    if self.copied > ROOM_FOR_COPIES {
                        let cause = "the map's tiles have too many shapes for so many objects";
                        return self.warn(format!("the rest of the layer {:?}", layer.name), cause);
                    }
                    match self.object(&object, &item, offset) {
                        Ok(object) => self.level.objects.push(object),
                        Err(cause) => self.warn(
                            format!(
                                "{} of the layer {:?}",
                                title(object.id(), &object.name),
                                layer.name
                            ),
                            cause,
                        ),
                    }
                }
            }
            LayerType::Image(_) => {}
        }
    }

    fn tiles(
        &mut self,
        item: LevelItem,
        layer: &tiled::TileLayer,
        cells: &[(IVec2, &LayerTileData)],
        offset: Vec2,
    ) {
        // The cells move with the offset of a tileset, so that its tiles still fit them.
        let tileset = cells.first().map(|(_, tile)| source_of(self.layout, tile).0);
        let shift = tileset.map_or(Vec2::ZERO, offset_of);
        let (mut kinds, mut known) = (Vec::new(), BTreeMap::new());
        let mut kind_of = |tile: &LayerTileData| {
            *known
                .entry((tile.tileset_index(), tile.id(), [tile.flip_h, tile.flip_v, tile.flip_d]))
                .or_insert_with(|| {
                    kinds.push(self.tile_shapes(tile, &item, shift));
                    kinds.len() as u32 - 1
                })
        };
        let cells = cells.iter().map(|&(cell, tile)| (cell, kind_of(tile))).collect();
        let size = layer.width().zip(layer.height()).map(UVec2::from);
        self.level.layers.push(TileLayer {
            item,
            lattice: self.layout.lattice.translated(offset + shift),
            size,
            kinds,
            cells,
        });
    }

    fn tile_shapes(
        &mut self,
        tile: &LayerTileData,
        layer: &LevelItem,
        shift: Vec2,
    ) -> Vec<TileShape> {
        let (tileset, id, third) = source_of(self.layout, tile);
        let flips =
            Flips { horizontal: tile.flip_h, vertical: tile.flip_v, diagonal: tile.flip_d, third };
        let Image { item, size, shapes, is_bare } = self.image(tileset, id, layer);
        let in_cell = compose(
            Affine2 { translation: -shift, ..Y_UP },
            self.layout.in_cell(tileset, size, flips),
        );
        let mut figures: Vec<_> =
            shapes.into_iter().map(|(item, figure)| (item, figure.mapped(in_cell), true)).collect();
        if is_bare {
            // On a slanted map an offset only seats a tall image on its cell.
            let is_upright = self.layout.map.orientation == Orientation::Orthogonal;
            let own = if is_upright { offset_of(tileset) } else { Vec2::ZERO };
            let cell = self.layout.whole_cell().mapped(Affine2::from_translation(own - shift));
            figures.push((item, cell, false));
        }
        let mut shape = |(item, figure, is_drawn): (LevelItem, Figure, bool)| {
            let collider = figure
                .to_collider()
                .map_err(|cause| self.warn(format!("tile {id} of {:?}", tileset.name), cause));
            Some(TileShape { item, collider: collider.ok()?, is_drawn })
        };
        figures.into_iter().filter_map(&mut shape).collect()
    }

    fn image(&mut self, tileset: &Tileset, id: u32, layer: &LevelItem) -> Image {
        let usual = Vec2::new(tileset.tile_width as f32, tileset.tile_height as f32);
        let Some(tile) = tileset.get_tile(id) else {
            return Image {
                item: item_of(Role::Other, ["", ""], &Properties::new(), Some(layer)),
                size: usual,
                shapes: Vec::new(),
                is_bare: true,
            };
        };
        let own = tile.image_rect.map(|area| Vec2::new(area.width as f32, area.height as f32));
        let size = own.filter(|size| size.min_element() > 0.0).unwrap_or(usual);
        let item = item_of(Role::Other, ["", &tile.user_type], &tile.properties, Some(layer));
        self.copied = self.copied.saturating_add(item.own_bytes());

        // A slanted grid is one cell, which shares its lower left corner with the image.
        let slant = isometric_grid(tileset).map_or(Affine2::IDENTITY, |cell| {
            compose(Affine2::from_translation(Vec2::new(0.0, size.y - cell.y)), projection(cell, 1))
        });
        let (mut shapes, warnings) = (Vec::new(), self.level.warnings.len());
        for object in tile.collision.iter().flat_map(|layer| layer.object_data()) {
            let placed = compose(
                Affine2::from_translation(position_of(object, slant)),
                turn(object.rotation),
            );
            let figure = figure_of(object, slant)
                .map(|figure| figure.map(|figure| figure.mapped(placed).snapped(size)));
            match figure.and_then(|figure| {
                figure.iter().try_for_each(|figure| figure.to_collider().map(drop)).map(|()| figure)
            }) {
                Ok(None) => {}
                Ok(Some(figure)) => {
                    let item = item_of_object(object, &item);
                    let bytes = item.own_bytes() + BYTES_PER_VERTEX * figure.vertices();
                    self.copied = self.copied.saturating_add(bytes);
                    shapes.push((item, figure));
                }
                Err(cause) => self.warn(
                    format!(
                        "{} of tile {id} of {:?}",
                        title(object.id(), &object.name),
                        tileset.name
                    ),
                    cause,
                ),
            }
        }
        Image {
            item,
            size,
            is_bare: shapes.is_empty() && warnings == self.level.warnings.len(),
            shapes,
        }
    }

    fn object(
        &mut self,
        object: &tiled::Object,
        layer: &LevelItem,
        offset: Vec2,
    ) -> Result<Object, ShapeError> {
        let projection = self.layout.projection();
        let (item, figures) = match (object.get_tile(), &object.shape) {
            (Some(tile), &ObjectShape::Rect { width, height }) => {
                let Image { item, size, shapes, is_bare } =
                    self.image(tile.get_tileset(), tile.id(), layer);
                Figure::of(&object.shape)?;
                let frame = Some(Vec2::new(width, height))
                    .filter(|frame| frame.min_element() > 0.0)
                    .unwrap_or(size);
                let flips = Flips {
                    horizontal: tile.flip_h,
                    vertical: tile.flip_v,
                    diagonal: tile.flip_d,
                    third: false,
                };
                let in_object = self.layout.in_object(tile.get_tileset(), (size, frame), flips);
                let item = item_of_object(object, &item);
                let whole = is_bare.then(|| (item.clone(), Figure::rectangle(size)));
                let shapes =
                    shapes.into_iter().map(|(shape, figure)| (shape.moved_into(&item), figure));
                let figures = shapes
                    .chain(whole)
                    .map(|(shape, figure)| (shape, figure.mapped(in_object)))
                    .collect();
                (item, figures)
            }
            _ => {
                let item = item_of_object(object, layer);
                (
                    item.clone(),
                    Vec::from_iter(figure_of(object, projection)?.map(|figure| (item, figure))),
                )
            }
        };
        let shape =
            |(item, figure): (LevelItem, Figure)| Ok((item, figure.mapped(Y_UP).to_collider()?));
        let shapes = figures.into_iter().map(shape).collect::<Result<_, ShapeError>>()?;
        let position = position_of(object, projection) * Vec2::new(1.0, -1.0) + offset;
        let transform = Transform::from_translation(position.extend(0.0))
            .with_rotation(turn_of(-f64::from(object.rotation)));
        Collider::default().at(transform)?;
        Ok(Object { item, transform, shapes })
    }
}

/// How an object is named in a warning.
pub(super) fn title(id: impl Display, name: &str) -> String {
    if name.is_empty() { format!("object {id}") } else { format!("object {id} ({name:?})") }
}

/// In the world.
fn offset_of(tileset: &Tileset) -> Vec2 {
    Vec2::new(tileset.offset_x as f32, -(tileset.offset_y as f32))
}

fn position_of(object: &ObjectData, projection: Affine2) -> Vec2 {
    compose(projection, Affine2::from_translation(Vec2::new(object.x, object.y))).translation
}

/// An object's shape around its position, before it is turned.
fn figure_of(object: &ObjectData, projection: Affine2) -> Result<Option<Figure>, ShapeError> {
    Ok(Figure::of(&object.shape)?
        .map(|figure| figure.mapped(Affine2::from_mat2(projection.matrix2))))
}

fn isometric_grid(tileset: &Tileset) -> Option<Vec2> {
    let PropertyValue::StringValue(size) = tileset.properties.get(ISOMETRIC_GRID)? else {
        return None;
    };
    let (width, height) = size.split_once(',')?;
    Some(Vec2::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// The tileset and the number of a tile, and whether it is turned by 120°.
fn source_of<'a>(layout: &Layout<'a>, tile: &LayerTileData) -> (&'a Tileset, u32, bool) {
    let (tilesets, last) = (layout.map.tilesets(), tile.tileset_index());
    if tile.id() < THIRD_TURN / 2 {
        return (&tilesets[last], tile.id(), false);
    }
    // It was counted from the start of the last tileset. Tiled numbers them with no gaps when it saves.
    let count = |index: usize| match layout.first_ids.get(index..index + 2) {
        Some(&[first, next]) => next.saturating_sub(first),
        _ => tilesets[index]
            .tiles()
            .map(|(id, _)| id.saturating_add(1))
            .fold(tilesets[index].tilecount, u32::max),
    };
    let (mut index, mut id) = (last, tile.id().wrapping_sub(THIRD_TURN).cast_signed());
    while id < 0 && index > 0 {
        index -= 1;
        id = id.saturating_add_unsigned(count(index));
    }
    (&tilesets[index], id.cast_unsigned(), true)
}

/// The cells that are not empty, row by row from the top, unless the layer lacks some.
fn cells_of<'a>(layer: &'a tiled::TileLayer) -> Option<Vec<(IVec2, &'a LayerTileData)>> {
    let rows =
        |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)));
    match layer {
        tiled::TileLayer::Finite(layer) => {
            let size = UVec2::new(layer.width(), layer.height());
            if size.min_element() == 0 {
                return Some(Vec::new());
            }
            // The crate reads a layer that lacks tiles, and panics when asked for one.
            let last = size.as_ivec2().wrapping_sub(IVec2::ONE);
            let has_last =
                || panic::catch_unwind(|| layer.get_tile_data(last.x, last.y).is_some()).is_ok();
            (size.as_u64vec2().element_product() <= MAX_CELLS as u64 && has_last()).then(|| {
                rows(size.as_ivec2())
                    .filter_map(|cell| Some((cell, layer.get_tile_data(cell.x, cell.y)?)))
                    .collect()
            })
        }
        tiled::TileLayer::Infinite(layer) => {
            let size = UVec2::new(ChunkData::WIDTH, ChunkData::HEIGHT).as_ivec2();
            let of_chunk = |(chunk, data): ((i32, i32), &'a ChunkData)| {
                rows(size).filter_map(move |cell| {
                    Some((IVec2::from(chunk) * size + cell, data.get_tile_data(cell.x, cell.y)?))
                })
            };
            let mut cells: Vec<_> = layer.chunk_data().flat_map(of_chunk).collect();
            cells.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
            Some(cells)
        }
    }
}
