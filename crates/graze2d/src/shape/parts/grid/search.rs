//! Finding the cells that a probe reaches.
//!
//! A few cells are simply looked at. More are quartered, nearer quarters first, as if the grid were
//! a tree, and chunks that hold no surface are passed over.

use glam::{IVec2, Vec2};
use graze::bvh::{Node, Probe, Search};

use super::{
    super::{PartId, Surface},
    Grid, TileGrid,
    cells::{CHUNK, Chunk},
};
use crate::{Bounds, PlacedCollider};

/// Up to this many cells are looked at one by one. A probe that can end early takes a quarter of it.
const FEW_CELLS: i32 = 16;

/// The cells from `first` to `last`, with both.
#[derive(Clone, Copy)]
pub(super) struct Region {
    first: IVec2,
    last: IVec2,
}

impl Region {
    /// The same with a chunk for a cell.
    pub(super) fn in_chunks(self) -> Self {
        Self { first: self.first / CHUNK as i32, last: self.last / CHUNK as i32 }
    }

    #[inline]
    pub(super) fn visit_cells(self, mut visit: impl FnMut(IVec2)) {
        for y in self.first.y..=self.last.y {
            (self.first.x..self.last.x + 1).for_each(|x| visit(IVec2::new(x, y)));
        }
    }

    /// Cuts fall on the roundest numbers, so that smaller regions lie within one chunk. A quarter
    /// may be inside out.
    fn quarters(self) -> [Self; 4] {
        let cut = |first: i32, last: i32| match (first ^ last).checked_ilog2() {
            Some(bit) => last >> bit << bit,
            None => last + 1,
        };
        let Self { first, last } = self;
        let cut = IVec2::new(cut(first.x, last.x), cut(first.y, last.y));
        [
            Self { first, last: cut - 1 },
            Self { first: first.with_x(cut.x), last: last.with_y(cut.y - 1) },
            Self { first: first.with_y(cut.y), last: last.with_x(cut.x - 1) },
            Self { first: cut, last },
        ]
    }
}

impl TileGrid {
    /// Visits the surfaces that `probe`, which stays within `area`, reaches within `limit`. `visit`
    /// returns the limit from then on.
    #[inline]
    pub(in super::super) fn search(
        &self,
        probe: impl Probe<Vector = Vec2>,
        area: Bounds,
        mut limit: f32,
        mut visit: impl FnMut(&Surface) -> f32,
    ) {
        if let Some(region) = self.0.region_of(area) {
            self.0.descend(region, probe, &mut limit, &mut |surface, limit| {
                if *limit >= 0.0 && surface.bounds().intersects(&area) {
                    *limit = visit(surface);
                }
            });
        }
    }

    /// Visits the pieces near `area`, each with the centre of its cell.
    pub(in super::super) fn visit_pieces(
        &self,
        area: Bounds,
        mut visit: impl FnMut(&PlacedCollider, Vec2, PartId),
    ) {
        let Some(region) = self.0.region_of(area) else { return };
        region.visit_cells(|cell| {
            for piece in self.0.kind_at(cell).iter().flat_map(|kind| &kind.assembly.pieces().list) {
                visit(&piece.shape, self.0.center_of(cell), PartId::cell(cell.as_uvec2()));
            }
        });
    }
}

impl Grid {
    #[inline]
    pub(super) fn region_of(&self, area: Bounds) -> Option<Region> {
        let size = self.cells.size.as_vec2();
        let (min, max) = (area.min / self.cell_size, area.max / self.cell_size);
        // A cell that only touches the area counts, on either side.
        let first = (min * (1.0 - f32::EPSILON)).max(Vec2::ZERO).min(size - 1.0).as_ivec2();
        let last = (max * (1.0 + f32::EPSILON)).max(Vec2::ZERO).min(size - 1.0).as_ivec2();
        (max.cmpge(Vec2::ZERO) & min.cmple(size + 1.0)).all().then_some(Region { first, last })
    }

    fn descend<P: Probe<Vector = Vec2>>(
        &self,
        region: Region,
        probe: P,
        limit: &mut f32,
        visit: &mut impl FnMut(&Surface, &mut f32),
    ) {
        let few = if P::IS_ORDERED { FEW_CELLS / 4 } else { FEW_CELLS };
        if (region.last - region.first + 1).element_product() <= few {
            return region
                .visit_cells(|cell| self.visit_cell(cell, &mut |surface| visit(surface, limit)));
        }
        if self.is_featureless(region) {
            return;
        }
        let quarters = region.quarters();
        let bounds_of = |quarter: u32| {
            let Region { first, last } = quarters[quarter as usize];
            Bounds {
                min: first.as_vec2() * self.cell_size,
                max: (last + 1).as_vec2() * self.cell_size,
            }
            .into()
        };
        let is_real = |&quarter: &u32| {
            quarters[quarter as usize].first.cmple(quarters[quarter as usize].last).all()
        };
        let node = Node::over((0..4).filter(is_real), bounds_of);
        let start = *limit;
        let visit = |quarter: u32, _| {
            self.descend(quarters[quarter as usize], probe, limit, visit);
            *limit
        };
        Search { probe, layers: None, limit: start, visit }.run(&node, &[], |_| true);
    }

    /// Whether `region` lies in one chunk that is empty, or solid among solid ones.
    #[inline]
    fn is_featureless(&self, region: Region) -> bool {
        let is_solid = |step: IVec2| {
            self.cells.chunk(region.first + step * CHUNK as i32).is_some_and(Chunk::is_solid)
        };
        (region.first ^ region.last).max_element() < CHUNK as i32
            && (self.cells.chunk(region.first).is_none_or(Chunk::is_empty)
                || [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                    .into_iter()
                    .all(is_solid))
    }
}
