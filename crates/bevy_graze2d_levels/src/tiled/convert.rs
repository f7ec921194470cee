//! From Tiled's maps to a level.

use std::{collections::BTreeMap, fmt::Display, path::Path};

use bevy_graze2d::{Collider, internal::turn_of};
use bevy_math::{Affine2, IVec2, UVec2, Vec2};
use bevy_transform::components::Transform;

use super::{
    documents::Documents,
    figure::{Figure, compose, turn},
    layout::{Layout, Y_UP, projection},
    model::{self, Chunk, Layer, Orientation, Shape, THIRD_TURN, Tile, Tileset},
    properties::Tables,
};
use crate::{
    Level, LevelError, LevelItem,
    error::{Warnings, quoted},
    files::Budget,
    item::{Labels, Role},
    level::{BYTES_PER_OBJECT, Object},
    tiles::{TileLayer, TileShape},
};

const BYTES_PER_VERTEX: usize = 250;

pub(crate) struct Converter<'a> {
    documents: &'a Documents,
    budget: &'a mut Budget,
    tables: Tables<'a>,
    level: Level,
    warnings: Warnings,
}

/// A layer, in its map.
#[derive(Clone, Copy)]
struct Place<'a, 'p> {
    path: &'p Path,
    layout: &'p Layout<'a>,
    item: &'p LevelItem,
    /// That of the map, the layer and its groups, in the world.
    offset: Vec2,
}

/// An object with what its template adds.
struct Instance<'a> {
    own: &'a model::Object,
    template: Option<&'a model::Template>,
}

/// A tile that a layer or an object shows.
struct Image<'a> {
    /// If the tile is in none, it is drawn as a plain one of the size of a cell.
    tileset: Option<&'a Tileset>,
    id: u32,
    tile: Option<&'a Tile>,
    size: Vec2,
    /// Why it may not be where the user expects.
    doubt: Option<String>,
}

impl<'a> Converter<'a> {
    pub(crate) fn new(documents: &'a Documents, budget: &'a mut Budget) -> Self {
        let (tables, warnings) = (Tables::new(&documents.classes), documents.warnings.clone());
        Self { documents, budget, tables, level: Level::default(), warnings }
    }

    /// Adds the map of `layout`, with its origin at the pixel `corner`. It stops when the budget is spent.
    pub(crate) fn add_map(
        &mut self,
        path: &Path,
        layout: &Layout<'a>,
        corner: Vec2,
        within: Option<&LevelItem>,
    ) {
        for layer in &layout.map.layers {
            self.layer(layer, (path, layout), within, Y_UP.transform_vector2(corner));
        }
    }

    pub(crate) fn finish(self) -> Level {
        Level { warnings: self.warnings.into_list(), ..self.level }
    }

    fn layer(
        &mut self,
        layer: &'a Layer,
        (path, layout): (&Path, &Layout<'a>),
        within: Option<&LevelItem>,
        offset: Vec2,
    ) {
        let item = self.item(Role::Container, &[&layer.labels], None, within);
        let offset = offset + Vec2::new(layer.offset.x, -layer.offset.y);
        let place = Place { path, layout, item: &item, offset };
        self.tiles(&layer.whole, place);
        for object in layer.objects.iter().filter(|object| !object.is_broken) {
            if self.budget.is_spent() {
                return;
            }
            if let Err(cause) = self.object(object, place) {
                let layer = quoted(&layer.labels.name);
                self.warn(object, path, format!("of the layer {layer} is left out: {cause}"));
            }
        }
        layer
            .layers
            .iter()
            .for_each(|inner| self.layer(inner, (path, layout), Some(&item), offset));
    }

    /// The item of a thing with `labels`, of which the first that has something wins.
    fn item(
        &mut self,
        role: Role,
        labels: &[&'a model::Labels],
        tileset: Option<&'a Tileset>,
        within: Option<&LevelItem>,
    ) -> LevelItem {
        let first = |text: fn(&model::Labels) -> &String| {
            labels
                .iter()
                .map(|labels| text(labels))
                .find(|text| !text.is_empty())
                .cloned()
                .unwrap_or_default()
        };
        let (name, class) = (first(|labels| &labels.name), first(|labels| &labels.class));
        self.budget.add_memory(size_of::<Labels>() + name.len() + class.len());
        let mut properties: Vec<_> = labels
            .iter()
            .filter_map(|labels| self.tables.of(&labels.properties, self.budget))
            .collect();
        properties.extend(self.tables.defaults(&class, self.budget));
        let says_something = |labels: &&model::Labels| {
            !(labels.class.is_empty() && labels.properties.parts.is_empty())
        };
        let tileset = tileset.map(|tileset| &tileset.labels).filter(says_something);
        let tileset = tileset.map(|labels| self.item(Role::Other, &[labels], None, None));
        Labels {
            role,
            name,
            class,
            properties,
            tileset,
            within: within.cloned(),
            ..Labels::default()
        }
        .into()
    }

    /// Says something of an object, which is in the file at `path` if it knows no better.
    fn warn(&mut self, object: &model::Object, path: &Path, what: impl Display) {
        let cause = format!("{} {what}", object.title());
        self.warnings.add(match &object.origin {
            Some((path, line)) => LevelError::new(path, cause).at_line(*line),
            None => LevelError::new(path, cause),
        });
    }

    fn tiles(&mut self, whole: &Chunk, place: Place<'a, '_>) {
        let Place { path, layout, item, offset } = place;
        let chunks = || [whole].into_iter().chain(&whole.data.chunks);
        let mut cells: Vec<(IVec2, u32)> = chunks().flat_map(cells_of).collect();
        if !whole.data.chunks.is_empty() {
            cells.sort_by_key(|(cell, _)| (cell.y, cell.x));
            cells.dedup_by_key(|(cell, _)| *cell);
        }
        let Some(&(_, first)) = cells.first() else { return };

        // The cells move with the offset of a tileset, so that its tiles still fit them.
        let image = |gid| self.image(gid, &layout.map.tilesets, path, layout);
        let shift = image(first).ok().and_then(|image| image.tileset).map_or(Vec2::ZERO, offset_of);
        let (mut kinds, mut known, mut doubt) = (Vec::new(), BTreeMap::new(), None);
        for (_, gid) in &mut cells {
            *gid = *known.entry(*gid).or_insert_with(|| {
                let image = self.image(*gid, &layout.map.tilesets, path, layout).ok();
                let image = image.filter(|_| !self.budget.is_spent());
                kinds.push(
                    image
                        .as_ref()
                        .map_or(Vec::new(), |image| self.tile_shapes(image, *gid, shift, place)),
                );
                doubt = doubt.take().or(image.and_then(|image| image.doubt));
                kinds.len() as u32 - 1
            });
        }
        if let Some(doubt) = doubt {
            self.warnings.add(LevelError::new(
                path,
                format!("in the layer {}, {doubt}", quoted(item.name())),
            ));
        }
        let is_whole =
            !layout.map.is_infinite && whole.data.chunks.is_empty() && whole.corner == IVec2::ZERO;
        self.level.layers.push(TileLayer {
            item: item.clone(),
            lattice: layout.lattice.translated(offset + shift),
            size: is_whole.then_some(whole.size),
            kinds,
            cells,
        });
    }

    /// The tile with the number `gid` among the `tilesets` of the file at `path`.
    fn image(
        &self,
        gid: u32,
        tilesets: &'a [Tileset],
        path: &Path,
        layout: &Layout,
    ) -> Result<Image<'a>, LevelError> {
        let number = gid & (THIRD_TURN - 1);
        let Some(entry) =
            tilesets[..tilesets.partition_point(|entry| entry.first_gid <= number)].last()
        else {
            let doubt = format!(
                "tile number {number} is in no tileset, so it has no shape. Add its tileset in Tiled"
            );
            return Ok(Image {
                tileset: None,
                id: number,
                tile: None,
                size: layout.map.cell,
                doubt: Some(doubt),
            });
        };
        let (tileset, id) = (self.documents.tileset(path, entry)?, number - entry.first_gid);
        let tile = tileset.tile(id);
        let has_area = |size: &Vec2| size.min_element() > 0.0;
        let own =
            tile.and_then(|tile| [tile.size, tile.image.as_ref()?.size].into_iter().find(has_area));
        let size = own.or(Some(tileset.tile_size).filter(has_area)).unwrap_or(layout.map.cell);
        let title = || format!("tile {id} of {}", quoted(&tileset.labels.name));
        let is_in_image =
            tileset.image.is_some() && tileset.tile_count.is_none_or(|count| id < count);
        let doubt = match tile {
            None if !is_in_image => {
                Some(format!("there is no {}, so it has no shape. Replace it in Tiled", title()))
            }
            Some(Tile { image: Some(_), .. }) if own.is_none() => Some(format!(
                "the image of {} has no size, and is taken to be {} by {}. Save its tileset in Tiled",
                title(),
                size.x,
                size.y
            )),
            _ => None,
        };
        Ok(Image { tileset: Some(tileset), id, tile, size, doubt })
    }

    fn tile_shapes(
        &mut self,
        image: &Image<'a>,
        gid: u32,
        shift: Vec2,
        place: Place<'a, '_>,
    ) -> Vec<TileShape> {
        let Place { path, layout, item: layer, .. } = place;
        let labels = Vec::from_iter(image.tile.map(|tile| &tile.labels));
        let item = self.item(Role::Other, &labels, image.tileset, Some(layer));
        let frame = layout.frame_in_cell(image.tileset, image.size);
        let in_cell = compose(
            Affine2 { translation: -shift, ..Y_UP },
            layout.in_cell(image.tileset, (image.size, frame), gid),
        );
        let figures = match self.figures_on(image, frame, &item, path) {
            Some(figures) => figures
                .into_iter()
                .map(|(item, figure)| (item, figure.mapped(in_cell), true))
                .collect(),
            None => {
                // On a slanted map an offset only seats a tall image on its cell.
                let is_orthogonal = layout.map.orientation == Orientation::Orthogonal;
                let own = image.tileset.filter(|_| is_orthogonal).map_or(Vec2::ZERO, offset_of);
                vec![(
                    item,
                    layout.whole_cell().mapped(Affine2::from_translation(own - shift)),
                    false,
                )]
            }
        };
        let mut shapes = Vec::new();
        for (item, figure, is_drawn) in figures {
            match figure.to_collider() {
                Ok(collider) => shapes.push(TileShape { item, collider, is_drawn }),
                Err(cause) => self
                    .warnings
                    .add(LevelError::new(path, format!("{} is left out: {cause}", image.title()))),
            }
        }
        shapes
    }

    /// The shapes of a tile that is shown in `frame`, in the pixels of its image, or none if it is bare.
    /// One with only bad shapes is not.
    fn figures_on(
        &mut self,
        image: &Image<'a>,
        frame: Vec2,
        item: &LevelItem,
        path: &Path,
    ) -> Option<Vec<(LevelItem, Figure)>> {
        let (grid, objects) = (&image.tileset?.grid, &image.tile?.shapes.as_ref()?.objects);
        // A slanted grid is one cell, which shares its lower left corner with the image.
        let slant = match grid.orientation {
            Orientation::Isometric => compose(
                Affine2::from_translation(Vec2::new(0.0, image.size.y - grid.cell.y)),
                projection(grid.cell, 1),
            ),
            _ => Affine2::IDENTITY,
        };
        let (mut figures, mut is_bare) =
            (Vec::new(), !objects.iter().any(|object| object.is_broken));
        for object in objects.iter().filter(|object| !object.is_broken) {
            if self.budget.is_spent() {
                break;
            }
            let made = self.instance(object).and_then(|instance| {
                let Some(figure) = self.figure(&instance, slant) else { return Ok(None) };
                let placed = compose(
                    Affine2::from_translation(position_of(object, slant)),
                    turn(instance.degrees()),
                );
                let figure = figure?.mapped(placed).snapped(image.size, frame / image.size);
                figure.to_collider().map_err(|cause| cause.to_string())?;
                Ok(Some((
                    self.item(Role::Object(object.id), &instance.labels(), None, Some(item)),
                    figure,
                )))
            });
            is_bare &= matches!(made, Ok(None));
            match made {
                Ok(figure) => figures.extend(figure),
                Err(cause) => {
                    self.warn(object, path, format!("of {} is left out: {cause}", image.title()))
                }
            }
        }
        (!is_bare).then_some(figures)
    }

    fn instance(&mut self, own: &'a model::Object) -> Result<Instance<'a>, String> {
        self.budget.add_memory(BYTES_PER_OBJECT);
        let Some((name, (path, _))) = own.template.as_ref().zip(own.origin.as_ref()) else {
            return Ok(Instance { own, template: None });
        };
        match self.documents.template(path, name).map_err(|error| error.to_string())? {
            template if template.object.template.is_some() => {
                Err("a template cannot use a template".into())
            }
            template if template.object.is_broken => {
                Err(format!("its template {} is broken", quoted(name)))
            }
            template => Ok(Instance { own, template: Some(template) }),
        }
    }

    /// An object's shape around its position, before it is turned. Points and text have none.
    fn figure(
        &mut self,
        instance: &Instance,
        projection: Affine2,
    ) -> Option<Result<Figure, String>> {
        let drawn =
            instance.objects().find(|object| object.shape.is_some()).unwrap_or(instance.own);
        self.budget.add_memory(BYTES_PER_VERTEX * drawn.points.0.len());
        let figure = Figure::of(drawn.shape, instance.size(), &drawn.points.0).transpose()?;
        let slant = Affine2::from_mat2(projection.matrix2);
        Some(figure.map(|figure| figure.mapped(slant)).map_err(|cause| cause.to_string()))
    }

    fn object(&mut self, object: &'a model::Object, place: Place<'a, '_>) -> Result<(), String> {
        let Place { path, layout, item: layer, offset } = place;
        let instance = self.instance(object)?;
        if instance.objects().find_map(|object| object.shape) == Some(Shape::Text) {
            return Ok(());
        }
        let (role, projection) = (Role::Object(object.id), layout.projection());
        let (item, figures) =
            if let Some((gid, tilesets, file)) = instance.tile(&layout.map.tilesets, path) {
                let image =
                    self.image(gid, tilesets, file, layout).map_err(|error| error.to_string())?;
                if let Some(doubt) = &image.doubt {
                    self.warn(object, path, format!("may be misplaced: {doubt}"));
                }
                let mut labels = instance.labels();
                labels.extend(image.tile.map(|tile| &tile.labels));
                let item = self.item(role, &labels, image.tileset, Some(layer));
                let frame =
                    Vec2::select(instance.size().cmpeq(Vec2::ZERO), image.size, instance.size());
                let in_object = layout.in_object(image.tileset, (image.size, frame), gid);
                let figures = self.figures_on(&image, frame, &item, path);
                let figures =
                    figures.unwrap_or_else(|| vec![(item.clone(), Figure::rectangle(image.size))]);
                (
                    item,
                    figures
                        .into_iter()
                        .map(|(item, figure)| (item, figure.mapped(in_object)))
                        .collect(),
                )
            } else {
                let item = self.item(role, &instance.labels(), None, Some(layer));
                let figure = self.figure(&instance, projection).transpose()?;
                (item.clone(), Vec::from_iter(figure.map(|figure| (item, figure))))
            };
        let shape = |(item, figure): (LevelItem, Figure)| {
            figure.mapped(Y_UP).to_collider().map(|shape| (item, shape))
        };
        let shapes = figures.into_iter().map(shape).collect::<Result<_, _>>();
        let position = position_of(object, projection) * Vec2::new(1.0, -1.0) + offset;
        let transform = Transform::from_translation(position.extend(0.0))
            .with_rotation(turn_of(-f64::from(instance.degrees())));
        let shapes =
            Collider::default().at(transform).and(shapes).map_err(|cause| cause.to_string())?;
        self.level.objects.push(Object { item, transform, shapes, is_drawn: true });
        Ok(())
    }
}

impl<'a> Instance<'a> {
    /// Its own, and then its template's.
    fn objects(&self) -> impl Iterator<Item = &'a model::Object> + use<'a> {
        [self.own].into_iter().chain(self.template.map(|template| &template.object))
    }

    fn labels(&self) -> Vec<&'a model::Labels> {
        self.objects().map(|object| &object.labels).collect()
    }

    fn degrees(&self) -> f32 {
        self.objects().find_map(|object| object.degrees).unwrap_or(0.0)
    }

    /// Tiled lets an object override its template's size only with both a width and a height.
    fn size(&self) -> Vec2 {
        let template = self.template.filter(|_| self.own.size.min_element() <= 0.0);
        template.map_or(self.own.size, |template| template.object.size)
    }

    /// The number of its tile, with the tilesets and the file in which that counts.
    fn tile<'p>(
        &self,
        tilesets: &'a [Tileset],
        path: &'p Path,
    ) -> Option<(u32, &'a [Tileset], &'p Path)>
    where
        'a: 'p,
    {
        let is_tile = |gid: &u32| *gid != 0;
        self.own.gid.filter(is_tile).map(|gid| (gid, tilesets, path)).or_else(|| {
            let model::Template { tilesets, object } = self.template?;
            Some((object.gid.filter(is_tile)?, &tilesets[..], &*object.origin.as_ref()?.0))
        })
    }
}

impl Image<'_> {
    fn title(&self) -> String {
        format!(
            "tile {} of {}",
            self.id,
            quoted(self.tileset.map_or("", |tileset| &tileset.labels.name))
        )
    }
}

/// In the world.
fn offset_of(tileset: &Tileset) -> Vec2 {
    Vec2::new(tileset.offset.x, -tileset.offset.y)
}

fn position_of(object: &model::Object, projection: Affine2) -> Vec2 {
    compose(projection, Affine2::from_translation(object.position)).translation
}

/// The cells that are not empty, with their numbers, row by row from the top.
fn cells_of(chunk: &Chunk) -> impl Iterator<Item = (IVec2, u32)> {
    let filled = (0..).zip(&chunk.data.gids).filter(|&(_, &gid)| gid != 0);
    let columns = chunk.size.x;
    filled.map(move |(index, &gid)| {
        (chunk.corner + UVec2::new(index % columns, index / columns).as_ivec2(), gid)
    })
}
