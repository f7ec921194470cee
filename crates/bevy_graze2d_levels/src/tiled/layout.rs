//! Where Tiled draws cells, tiles and objects. All is in its pixels, with Y down, unless it says so.

use bevy_math::{Affine2, IVec2, Vec2};
use tiled::{
    FillMode, Map, ObjectAlignment, Orientation, StaggerAxis, StaggerIndex, TileRenderSize, Tileset,
};

use super::figure::{Figure, compose, turn};
use crate::lattice::Lattice;

/// From Tiled's pixels to the world.
pub(super) const Y_UP: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::ZERO);

/// How a map is laid out. A crate that draws it otherwise than Tiled changes the public fields.
pub(crate) struct Layout<'a> {
    /// In the world.
    pub(crate) lattice: Lattice,
    /// From the centre of a cell to that of an image of the given size, before the tileset's offset.
    pub(crate) image_center: Box<dyn Fn(&Tileset, Vec2) -> Vec2 + 'a>,
    /// Whether tiles are drawn as they are, whatever the map says: objects from their lower left corner,
    /// layers at the size of their images, and hexagons flipped and never turned.
    pub(crate) is_plain: bool,
    /// The number of each tileset's first tile, if they are known.
    pub(super) first_ids: Vec<u32>,
    pub(super) map: &'a Map,
    cell: Vec2,
}

/// How a tile is flipped.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Flips {
    pub(super) horizontal: bool,
    pub(super) vertical: bool,
    /// On a hexagonal map, it is a turn by 60°.
    pub(super) diagonal: bool,
    /// A turn by 120°, on a hexagonal map only.
    pub(super) third: bool,
}

impl<'a> Layout<'a> {
    pub(crate) fn of(map: &'a Map) -> Self {
        let cell = match map.orientation {
            Orientation::Staggered | Orientation::Hexagonal => 2.0 * slant_of(map) + side_of(map),
            _ => Vec2::new(map.tile_width as f32, map.tile_height as f32),
        };
        let center_of = |at: IVec2| match map.orientation {
            Orientation::Isometric => {
                projection(cell, map.height).transform_point2((at.as_vec2() + 0.5) * cell.y)
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                staggered_corner(map, at) + cell / 2.0
            }
            Orientation::Orthogonal | Orientation::Oblique => (at.as_vec2() + 0.5) * cell,
        };
        let lattice = match map.orientation {
            Orientation::Orthogonal | Orientation::Oblique => Lattice::upright(Vec2::ZERO, cell),
            _ => Lattice::through(IVec2::ZERO, |at| center_of(at) * Vec2::new(1.0, -1.0)),
        };
        // An image and its cell share their lower left corner.
        let image_center =
            Box::new(move |_: &Tileset, size: Vec2| (size - cell) * Vec2::new(0.5, -0.5));
        Self { lattice, image_center, is_plain: false, first_ids: Vec::new(), map, cell }
    }

    /// From the coordinates of objects to pixels.
    pub(super) fn projection(&self) -> Affine2 {
        match self.map.orientation {
            Orientation::Isometric => projection(self.cell, self.map.height),
            _ => Affine2::IDENTITY,
        }
    }

    /// A whole cell, around its centre.
    pub(super) fn whole_cell(&self) -> Figure {
        let (half, side) = (self.cell / 2.0, side_of(self.map) / 2.0);
        let corners = [(side.x, half.y), (half.x, side.y), (half.x, -side.y), (side.x, -half.y)]
            .map(Vec2::from);
        match self.map.orientation {
            Orientation::Orthogonal | Orientation::Oblique => {
                Figure::rectangle(self.cell).mapped(Affine2::from_translation(-half))
            }
            _ => Figure::Polygon([corners, corners.map(|corner| -corner)].concat()),
        }
    }

    /// From a tile's image of `size` to around the centre of its cell.
    pub(super) fn in_cell(&self, tileset: &Tileset, size: Vec2, flips: Flips) -> Affine2 {
        let frame = if tileset.tile_render_size == TileRenderSize::Grid && !self.is_plain {
            self.cell
        } else {
            size
        };
        let is_transposed = flips.diagonal && self.map.orientation != Orientation::Hexagonal;
        let center = (self.image_center)(
            tileset,
            if is_transposed { Vec2::new(frame.y, frame.x) } else { frame },
        );
        self.drawn(tileset, (size, frame), flips, center)
    }

    /// From a tile's image of `size` to around the position of an object that shows it in `frame`.
    pub(super) fn in_object(
        &self,
        tileset: &Tileset,
        (size, frame): (Vec2, Vec2),
        flips: Flips,
    ) -> Affine2 {
        use ObjectAlignment::*;
        let (x, y) = match tileset.object_alignment {
            _ if self.is_plain => (0.5, -0.5),
            Unspecified if self.map.orientation == Orientation::Isometric => (0.0, -0.5),
            TopLeft => (0.5, 0.5),
            Top => (0.0, 0.5),
            TopRight => (-0.5, 0.5),
            Left => (0.5, 0.0),
            Center => (0.0, 0.0),
            Right => (-0.5, 0.0),
            BottomLeft | Unspecified => (0.5, -0.5),
            Bottom => (0.0, -0.5),
            BottomRight => (-0.5, -0.5),
        };
        self.drawn(tileset, (size, frame), flips, Vec2::new(x, y) * frame)
    }

    /// Scales an image of `size` into `frame`, flips it, and puts its centre at `center`.
    fn drawn(
        &self,
        tileset: &Tileset,
        (size, frame): (Vec2, Vec2),
        flips: Flips,
        center: Vec2,
    ) -> Affine2 {
        let scale = match tileset.fill_mode {
            FillMode::PreserveAspectFit if !self.is_plain => {
                Vec2::splat((frame / size).min_element())
            }
            _ => frame / size,
        };
        let sign = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
        let mirror = Affine2::from_scale(Vec2::new(sign(flips.horizontal), sign(flips.vertical)));
        let flip = match (self.map.orientation, flips.diagonal) {
            (Orientation::Hexagonal, sixth) if !self.is_plain => {
                compose(turn(60.0 * f32::from(u8::from(sixth) + 2 * u8::from(flips.third))), mirror)
            }
            (_, true) => compose(mirror, Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO)),
            (_, false) => mirror,
        };
        let offset = Vec2::new(tileset.offset_x as f32, tileset.offset_y as f32) * scale;
        let centered = compose(Affine2::from_scale(scale), Affine2::from_translation(-size / 2.0));
        compose(Affine2::from_translation(center + offset), compose(flip, centered))
    }
}

/// From an isometric map's coordinates, in which a cell is `cell.y` along both axes, to pixels.
pub(super) fn projection(cell: Vec2, rows: u32) -> Affine2 {
    let across = cell.x / cell.y / 2.0;
    Affine2::from_cols(
        Vec2::new(across, 0.5),
        Vec2::new(-across, 0.5),
        Vec2::new(rows as f32 * cell.x / 2.0, 0.0),
    )
}

/// The length of a hexagon's sides that lie along X, and of those along Y. One of the two is 0.
fn side_of(map: &Map) -> Vec2 {
    let side = map.hex_side_length.filter(|_| map.orientation == Orientation::Hexagonal);
    side.unwrap_or(0) as f32 * if map.stagger_axis == StaggerAxis::X { Vec2::X } else { Vec2::Y }
}

/// How far a slanted side of a staggered cell reaches along each axis. Tiled rounds that down.
fn slant_of(map: &Map) -> Vec2 {
    ((Vec2::new(map.tile_width as f32, map.tile_height as f32) - side_of(map)) / 2.0).trunc()
}

/// The upper left corner of the box around a staggered cell.
fn staggered_corner(map: &Map, cell: IVec2) -> Vec2 {
    let (side, axis) = (side_of(map), usize::from(map.stagger_axis == StaggerAxis::Y));
    let slant = slant_of(map);
    let (pitch, size) = (slant + side, 2.0 * slant + side);
    let is_shifted = (cell[axis] & 1 == 1) != (map.stagger_index == StaggerIndex::Even);
    let mut corner = cell.as_vec2() * size + pitch * f32::from(u8::from(is_shifted));
    corner[axis] = cell[axis] as f32 * pitch[axis];
    corner
}
