//! Where Tiled draws cells, tiles and objects. All is in its pixels, with Y down, unless it says so.

use bevy_math::{Affine2, IVec2, Vec2};

use super::{
    figure::{Figure, compose, turn},
    model::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Map, Orientation, THIRD_TURN, Tileset},
};
use crate::lattice::Lattice;

/// From Tiled's pixels to the world.
pub(super) const Y_UP: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::ZERO);

/// How a map is laid out. A crate that draws it otherwise than Tiled changes the public fields.
pub(crate) struct Layout<'a> {
    /// In the world.
    pub(crate) lattice: Lattice,
    /// From the centre of a cell to that of an image of the given size, before the tileset's offset.
    pub(crate) image_center: Box<dyn Fn(Option<&Tileset>, Vec2) -> Vec2 + 'a>,
    /// Whether tiles are drawn as they are, whatever the map says: objects from their lower left corner,
    /// layers at the size of their images, and hexagons flipped and never turned.
    pub(crate) is_plain: bool,
    pub(super) map: &'a Map,
    cell: Vec2,
}

impl<'a> Layout<'a> {
    pub(crate) fn of(map: &'a Map) -> Self {
        let cell = match map.orientation {
            Orientation::Staggered | Orientation::Hexagonal => 2.0 * slant_of(map) + side_of(map),
            _ => map.cell,
        };
        let center_of = |at: IVec2| match map.orientation {
            Orientation::Isometric => {
                projection(cell, map.rows).transform_point2((at.as_vec2() + 0.5) * cell.y)
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                staggered_corner(map, at) + cell / 2.0
            }
            Orientation::Orthogonal | Orientation::Oblique => skewed(map, at.as_vec2() + 0.5),
        };
        let lattice = match map.orientation {
            Orientation::Orthogonal => Lattice::axis_aligned(Vec2::ZERO, cell),
            _ => Lattice::through(IVec2::ZERO, |at| center_of(at) * Vec2::new(1.0, -1.0)),
        };
        // An image and its cell share their lower left corner.
        let corner = match map.orientation {
            Orientation::Oblique => skewed(map, Vec2::new(-0.5, 0.5)),
            _ => cell * Vec2::new(-0.5, 0.5),
        };
        let image_center =
            Box::new(move |_: Option<&Tileset>, size: Vec2| corner + size * Vec2::new(0.5, -0.5));
        Self { lattice, image_center, is_plain: false, map, cell }
    }

    /// From the coordinates of objects to pixels.
    pub(super) fn projection(&self) -> Affine2 {
        match self.map.orientation {
            Orientation::Isometric => projection(self.cell, self.map.rows),
            Orientation::Oblique => {
                let [x_axis, y_axis] =
                    [0, 1].map(|axis| skewed(self.map, Vec2::AXES[axis]) / self.cell[axis]);
                Affine2::from_cols(x_axis, y_axis, Vec2::ZERO)
            }
            _ => Affine2::IDENTITY,
        }
    }

    /// A whole cell around its centre, in the world.
    pub(super) fn whole_cell(&self) -> Figure {
        let (half, side) = (self.cell / 2.0, side_of(self.map) / 2.0);
        let corners = [(side.x, half.y), (half.x, side.y), (half.x, -side.y), (side.x, -half.y)]
            .map(Vec2::from);
        match self.map.orientation {
            Orientation::Orthogonal | Orientation::Oblique => {
                let corners = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)];
                Figure::Rectangle(corners.map(|corner| skewed(self.map, corner.into())))
                    .mapped(Y_UP)
            }
            _ => Figure::Polygon([corners, corners.map(|corner| -corner)].concat()),
        }
    }

    /// The size at which a layer shows an image of `size`.
    pub(super) fn frame_in_cell(&self, tileset: Option<&Tileset>, size: Vec2) -> Vec2 {
        if tileset.is_some_and(|tileset| tileset.fits_grid) && !self.is_plain {
            self.cell
        } else {
            size
        }
    }

    /// From the image of `size` of the tile `gid`, shown in `frame`, to around the centre of its cell.
    pub(super) fn in_cell(
        &self,
        tileset: Option<&Tileset>,
        (size, frame): (Vec2, Vec2),
        gid: u32,
    ) -> Affine2 {
        let is_transposed =
            gid & FLIP_DIAGONAL != 0 && self.map.orientation != Orientation::Hexagonal;
        let center = (self.image_center)(
            tileset,
            if is_transposed { Vec2::new(frame.y, frame.x) } else { frame },
        );
        self.drawn(tileset, (size, frame), gid, center)
    }

    /// As [`Self::in_cell`], to around the position of an object.
    pub(super) fn in_object(
        &self,
        tileset: Option<&Tileset>,
        (size, frame): (Vec2, Vec2),
        gid: u32,
    ) -> Affine2 {
        let anchor = match tileset.and_then(|tileset| tileset.alignment) {
            _ if self.is_plain => Vec2::Y,
            Some(alignment) => alignment.0,
            None if self.map.orientation == Orientation::Isometric => Vec2::new(0.5, 1.0),
            None => Vec2::Y,
        };
        self.drawn(tileset, (size, frame), gid & !THIRD_TURN, (0.5 - anchor) * frame)
    }

    /// Scales an image of `size` into `frame`, flips it, and puts its centre at `center`.
    fn drawn(
        &self,
        tileset: Option<&Tileset>,
        (size, frame): (Vec2, Vec2),
        gid: u32,
        center: Vec2,
    ) -> Affine2 {
        let scale = match tileset.is_some_and(|tileset| tileset.keeps_aspect) && !self.is_plain {
            true => (frame / size).abs().min_element() * frame.signum(),
            false => frame / size,
        };
        let has = |flag: u32| gid & flag != 0;
        let sign = |flag| if has(flag) { -1.0 } else { 1.0 };
        let mirror = Affine2::from_scale(Vec2::new(sign(FLIP_X), sign(FLIP_Y)));
        let flip = match (self.map.orientation, has(FLIP_DIAGONAL)) {
            (Orientation::Hexagonal, sixth) if !self.is_plain => compose(
                turn(60.0 * f32::from(u8::from(sixth) + 2 * u8::from(has(THIRD_TURN)))),
                mirror,
            ),
            (_, true) => compose(mirror, Affine2::from_cols(Vec2::Y, Vec2::X, Vec2::ZERO)),
            (_, false) => mirror,
        };
        let offset = tileset.map_or(Vec2::ZERO, |tileset| tileset.offset) * scale;
        let centered = compose(Affine2::from_scale(scale), Affine2::from_translation(-size / 2.0));
        compose(Affine2::from_translation(center + offset), compose(flip, centered))
    }
}

/// From columns and rows of an orthogonal or an oblique map to pixels.
fn skewed(map: &Map, at: Vec2) -> Vec2 {
    let skew = if map.orientation == Orientation::Oblique { map.skew } else { Vec2::ZERO };
    at * map.cell + Vec2::new(at.y, at.x) * skew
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
    let side = if map.orientation == Orientation::Hexagonal { map.side } else { 0.0 };
    side * if map.staggers_columns { Vec2::X } else { Vec2::Y }
}

/// How far a slanted side of a staggered cell reaches along each axis. Tiled rounds that down.
fn slant_of(map: &Map) -> Vec2 {
    ((map.cell - side_of(map)) / 2.0).trunc()
}

/// The upper left corner of the box around a staggered cell.
fn staggered_corner(map: &Map, cell: IVec2) -> Vec2 {
    let (side, axis) = (side_of(map), usize::from(!map.staggers_columns));
    let slant = slant_of(map);
    let (pitch, size) = (slant + side, 2.0 * slant + side);
    let is_shifted = (cell[axis] & 1 == 1) != map.staggers_even;
    let mut corner = cell.as_vec2() * size + pitch * f32::from(u8::from(is_shifted));
    corner[axis] = cell[axis] as f32 * pitch[axis];
    corner
}
