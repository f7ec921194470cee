//! The tile that a number stands for, and the shapes that are drawn on it.

use std::path::Path;

use bevy_math::{Affine2, Vec2};

use super::{Converter, objects::position_of};
use crate::{
    LevelError, LevelItem,
    error::quoted,
    item::Role,
    tiled::{
        figure::{Figure, compose, turn},
        layout::{Layout, projection},
        model::{Orientation, THIRD_TURN, Tile, Tileset},
    },
};

/// A tile that a layer or an object shows.
pub(super) struct Image<'a> {
    /// If the tile is in none, it is drawn as a plain one of the size of a cell.
    pub(super) tileset: Option<&'a Tileset>,
    pub(super) id: u32,
    pub(super) tile: Option<&'a Tile>,
    pub(super) size: Vec2,
    /// Why it may not be where the user expects.
    pub(super) doubt: Option<String>,
}

impl<'a> Converter<'a> {
    /// The tile with the number `gid` among the `tilesets` of the file at `path`.
    pub(super) fn image(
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

    /// The shapes of a tile that is shown in `frame`, in the pixels of its image, or none if it is bare.
    /// One with only bad shapes is not.
    pub(super) fn figures_on(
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
}

impl Image<'_> {
    pub(super) fn title(&self) -> String {
        format!(
            "tile {} of {}",
            self.id,
            quoted(self.tileset.map_or("", |tileset| &tileset.labels.name))
        )
    }
}
