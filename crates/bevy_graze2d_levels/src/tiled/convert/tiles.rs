//! Layers of tiles.

use std::collections::BTreeMap;

use bevy_math::{Affine2, IVec2, UVec2, Vec2};

use super::{Converter, Place, images::Image};
use crate::{
    LevelError,
    error::quoted,
    item::Role,
    tiled::{
        figure::compose,
        layout::Y_UP,
        model::{Chunk, Orientation, Tileset},
    },
    tiles::{TileLayer, TileShape},
};

impl<'a> Converter<'a> {
    pub(super) fn tiles(&mut self, whole: &Chunk, place: Place<'a, '_>) {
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
}

/// In the world.
fn offset_of(tileset: &Tileset) -> Vec2 {
    Vec2::new(tileset.offset.x, -tileset.offset.y)
}

/// The cells that are not empty, with their numbers, row by row from the top.
fn cells_of(chunk: &Chunk) -> impl Iterator<Item = (IVec2, u32)> {
    let filled = (0..).zip(&chunk.data.gids).filter(|&(_, &gid)| gid != 0);
    let columns = chunk.size.x;
    filled.map(move |(index, &gid)| {
        (chunk.corner + UVec2::new(index % columns, index / columns).as_ivec2(), gid)
    })
}
