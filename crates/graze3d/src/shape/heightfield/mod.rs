//! Terrain from a grid of heights.

mod quadtree;
#[cfg(feature = "serde")]
mod text;

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::{DVec3, UVec2, Vec2, Vec3};
use graze::bvh::Probe;
use quadtree::Quadtree;

use super::{ShapeError, error::check_size};
use crate::{
    Bounds,
    limits::{MAX_CELLS, MAX_GRID_SIDE, MAX_SIZE, MIN_SIZE},
};

/// Terrain: a grid over X and Z, with a height at each corner of a cell. It collides as a
/// [`TriangleMesh`](crate::TriangleMesh) does, and names a [`Part::Cell`](crate::Part).
///
/// A `UVec2` or a `Vec2` here is (X, Z), and corner (0, 0) is at the origin. A cell is two triangles, which meet
/// between its corners (1, 0) and (0, 1), as in Bevy's mesh of a `Plane3d`. Their front is up.
///
/// Clones share it, and an edit copies only the few cells around it. To reflection it is one value.
///
/// ```
/// # use graze3d::{Collider, Heightfield, Part, UVec2, Vec2, Vec3};
/// let slope = Heightfield::new(UVec2::new(64, 32), Vec2::ONE, |corner| 0.5 * corner.x as f32)?;
/// let mut ground = Collider::heightfield(slope);
///
/// // Open a hole where a ray hits.
/// let drop = |ground: &Collider| ground.at(Vec3::ZERO).ok()?.cast_ray(Vec3::new(4.5, 10.0, 7.5), Vec3::NEG_Y, 99.0);
/// let hit = drop(&ground).unwrap();
/// assert_eq!((hit.distance, hit.part), (7.75, Some(Part::Cell(UVec2::new(4, 7)))));
/// if let (Some(Part::Cell(cell)), Some(field)) = (hit.part, ground.as_heightfield_mut()) {
///     field.set_hole(cell, true)?;
/// }
/// assert_eq!(drop(&ground), None);
/// # Ok::<(), graze3d::ShapeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze3d"
)]
pub struct Heightfield(Arc<Quadtree>);

impl Heightfield {
    /// A field of `size` cells. `height` is asked once for each corner, from (0, 0) to `size` itself, along X first.
    ///
    /// # Errors
    ///
    /// If it has no cells, more than [`MAX_CELLS`], or more than [`MAX_GRID_SIDE`] along a side. If a side of a cell
    /// is 0, or that or the whole is not a valid size. If a height is not finite, or is beyond half of [`MAX_SIZE`].
    pub fn new(
        size: UVec2,
        cell_size: Vec2,
        mut height: impl FnMut(UVec2) -> f32,
    ) -> Result<Self, ShapeError> {
        Self::build(size, cell_size, &mut height)
    }

    fn build(
        size: UVec2,
        cell_size: Vec2,
        height: &mut dyn FnMut(UVec2) -> f32,
    ) -> Result<Self, ShapeError> {
        let is_side = |cells: u32| (1..=MAX_GRID_SIDE).contains(&cells);
        if !(is_side(size.x) && is_side(size.y) && size.element_product() as usize <= MAX_CELLS) {
            return Err(ShapeError::InvalidGridSize { size });
        }
        for (name, value) in
            [("cell size along X", cell_size.x), ("cell size along Z", cell_size.y)]
        {
            if check_size(name, value)? < MIN_SIZE {
                return Err(ShapeError::NoTriangles);
            }
        }
        check_size("extent", (size.as_vec2() * cell_size).max_element())?;
        let heights = grid(size + 1).map(|corner| checked(corner, height(corner)));
        let heights: Vec<f32> = heights.collect::<Result<_, _>>()?;
        let height = |corner: UVec2| heights[(corner.y * (size.x + 1) + corner.x) as usize];
        Ok(Self(Arc::new(Quadtree::new(size, cell_size, &height))))
    }

    /// The numbers of cells along X and along Z. There is one corner more each way.
    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    /// The size of a cell along X and along Z.
    pub fn cell_size(&self) -> Vec2 {
        self.0.cell_size
    }

    /// The height at `corner`, if there is such a one.
    pub fn height(&self, corner: UVec2) -> Option<f32> {
        corner.cmple(self.size()).all().then(|| self.0.height(corner))
    }

    /// Sets the height at `corner`.
    ///
    /// # Errors
    ///
    /// If there is no such corner, or the height is not finite or is beyond half of [`MAX_SIZE`].
    pub fn set_height(&mut self, corner: UVec2, height: f32) -> Result<(), ShapeError> {
        let old = self.height(corner).ok_or(self.outside(corner))?;
        if checked(corner, height)? != old {
            Arc::make_mut(&mut self.0).set_height(corner, height);
        }
        Ok(())
    }

    /// Whether `cell` has no triangles. One outside the field has none.
    pub fn is_hole(&self, cell: UVec2) -> bool {
        cell.cmpge(self.size()).any() || self.0.is_hole(cell)
    }

    /// Opens or closes a hole.
    ///
    /// # Errors
    ///
    /// If there is no such cell.
    pub fn set_hole(&mut self, cell: UVec2, is_hole: bool) -> Result<(), ShapeError> {
        if cell.cmpge(self.size()).any() {
            return Err(self.outside(cell));
        } else if self.is_hole(cell) != is_hole {
            Arc::make_mut(&mut self.0).set_hole(cell, is_hole);
        }
        Ok(())
    }

    /// The cell that is under or over a point of the field's own space, if any is.
    pub fn cell_at(&self, point: Vec3) -> Option<UVec2> {
        let place = Vec2::new(point.x, point.z) / self.cell_size();
        (place.cmpge(Vec2::ZERO).all() && place.cmplt(self.size().as_vec2()).all())
            .then(|| place.as_uvec2())
    }

    /// The height of the surface under or over a point of the field's own space, as if it had no holes.
    #[inline]
    pub(crate) fn height_at(&self, point: Vec3) -> Option<f32> {
        let cell = self.cell_at(point)?;
        let Vec2 { x, y: z } = Vec2::new(point.x, point.z) / self.cell_size() - cell.as_vec2();
        let [[first, along_x], [along_z, last]] = self.0.heights_around(cell);
        Some(if x + z <= 1.0 {
            first + x * (along_x - first) + z * (along_z - first)
        } else {
            last + (1.0 - x) * (along_z - last) + (1.0 - z) * (along_x - last)
        })
    }

    fn outside(&self, place: UVec2) -> ShapeError {
        ShapeError::OutsideGrid { place, size: self.size() }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec3 {
        self.0.center
    }

    /// The number of the first triangle of `cell`.
    #[inline]
    fn triangle_in(cell: UVec2) -> usize {
        2 * (cell.y * MAX_GRID_SIDE + cell.x) as usize
    }

    #[inline]
    pub(super) fn cell_of(triangle: usize) -> UVec2 {
        let cell = (triangle / 2) as u32;
        UVec2::new(cell % MAX_GRID_SIDE, cell / MAX_GRID_SIDE)
    }

    #[inline]
    pub(super) fn corners(&self, triangle: usize) -> [DVec3; 3] {
        let cell = Self::cell_of(triangle);
        let heights = self.0.heights_around(cell);
        let corner = |x: u32, z: u32| {
            let place = (cell + UVec2::new(x, z)).as_dvec2() * self.cell_size().as_dvec2();
            DVec3::new(place.x, heights[z as usize][x as usize].into(), place.y)
        };
        if triangle.is_multiple_of(2) {
            [corner(0, 0), corner(0, 1), corner(1, 0)]
        } else {
            [corner(1, 1), corner(1, 0), corner(0, 1)]
        }
    }

    /// As [`Bvh::search`](graze::bvh::Bvh::search), over its triangles.
    #[inline]
    pub(super) fn search(
        &self,
        probe: impl Probe<Vector = Vec3>,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        self.0.search(probe, limit, |cell| {
            let limit = visit(Self::triangle_in(cell));
            if limit < 0.0 { limit } else { visit(Self::triangle_in(cell) + 1) }
        });
    }
}

/// Each place of a grid, along X first.
fn grid(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |z| (0..size.x).map(move |x| UVec2::new(x, z)))
}

fn checked(corner: UVec2, height: f32) -> Result<f32, ShapeError> {
    let is_valid = height.abs() <= 0.5 * MAX_SIZE;
    if is_valid { Ok(height) } else { Err(ShapeError::InvalidHeight { corner, height }) }
}

impl PartialEq for Heightfield {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

impl fmt::Debug for Heightfield {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} cells of {}", self.size(), self.cell_size())
    }
}
