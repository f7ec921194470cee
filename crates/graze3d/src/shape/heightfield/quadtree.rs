//! The heights of a field, in tiles at the leaves of a quadtree.
//!
//! The tree is both the storage and the index. An edit copies one path from the root, and shares the rest with clones.

use std::{array, sync::Arc};

use glam::{UVec2, Vec2, Vec3};
use graze::{
    bvh::{Node, Probe},
    ones, prefetch, unrolled,
};
use wide::f32x4;

use super::grid;
use crate::{Bounds, shape::surface::center_of};

/// The cells along each side of a tile.
const TILE: u32 = 8;

/// It also has the corners that it shares with the next tiles.
#[derive(Clone, PartialEq)]
struct Tile {
    /// By Z, then by X. Those beyond the field are 0.
    heights: [[f32; TILE as usize + 1]; TILE as usize + 1],
    /// A bit for each cell. Those beyond the field are set.
    holes: u64,
    /// The least and the greatest height in each quarter.
    ranges: [f32x4; 2],
}

impl Tile {
    fn measure(&mut self) {
        for lane in 0..4 {
            let quarter = Square { first: UVec2::ZERO, side: TILE }.quarter(lane);
            let heights = grid(UVec2::splat(quarter.side + 1))
                .map(|corner| corner + quarter.first)
                .map(|at| self.heights[at.y as usize][at.x as usize]);
            let range = heights.fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], it| {
                [low.min(it), high.max(it)]
            });
            (0..2).for_each(|end| self.ranges[end].as_mut_array()[lane] = range[end]);
        }
    }
}

#[derive(Clone)]
struct Branch {
    /// The bounds of the children.
    node: Node<Vec3>,
    children: [Quad; 4],
}

#[derive(Clone)]
enum Quad {
    Outside,
    Tile(Arc<Tile>),
    Branch(Arc<Branch>),
}

/// The cells that a quad stands for.
#[derive(Clone, Copy)]
struct Square {
    first: UVec2,
    side: u32,
}

impl Square {
    fn quarter(self, lane: usize) -> Self {
        let side = self.side / 2;
        Self { first: self.first + UVec2::new(lane as u32 % 2, lane as u32 / 2) * side, side }
    }
}

#[derive(Clone)]
pub(super) struct Quadtree {
    pub(super) size: UVec2,
    pub(super) cell_size: Vec2,
    pub(super) bounds: Bounds,
    pub(super) center: Vec3,
    root: Quad,
}

impl Quadtree {
    pub(super) fn new(size: UVec2, cell_size: Vec2, height: &dyn Fn(UVec2) -> f32) -> Self {
        let mut tree = Self {
            size,
            cell_size,
            bounds: Bounds::NOWHERE,
            center: Vec3::ZERO,
            root: Quad::Outside,
        };
        tree.set_root(tree.build(tree.whole(), height));
        tree
    }

    fn build(&self, square: Square, height: &dyn Fn(UVec2) -> f32) -> Quad {
        if square.first.cmpge(self.size).any() {
            return Quad::Outside;
        } else if square.side > TILE {
            let children = array::from_fn(|lane| self.build(square.quarter(lane), height));
            return self.branch(square, children);
        }
        let (mut tile, cells) = (
            Tile { heights: Default::default(), holes: u64::MAX, ranges: Default::default() },
            self.cells_in(square),
        );
        for corner in grid(cells + 1) {
            tile.heights[corner.y as usize][corner.x as usize] = height(square.first + corner);
        }
        grid(cells).for_each(|cell| tile.holes ^= bit_of(cell));
        tile.measure();
        Quad::Tile(Arc::new(tile))
    }

    fn branch(&self, square: Square, children: [Quad; 4]) -> Quad {
        let bounds = |lane: u32| {
            self.bounds_of(&children[lane as usize], square.quarter(lane as usize)).into()
        };
        Quad::Branch(Arc::new(Branch { node: Node::over(0..4, bounds), children }))
    }

    fn set_root(&mut self, root: Quad) {
        (self.bounds, self.root) = (self.bounds_of(&root, self.whole()), root);
        self.center = center_of(self.bounds);
    }

    #[inline]
    fn whole(&self) -> Square {
        Square { first: UVec2::ZERO, side: self.size.max_element().next_power_of_two().max(TILE) }
    }

    fn cells_in(&self, square: Square) -> UVec2 {
        (self.size - square.first).min(UVec2::splat(square.side))
    }

    fn bounds_of(&self, quad: &Quad, square: Square) -> Bounds {
        match quad {
            Quad::Outside => Bounds::NOWHERE,
            Quad::Branch(branch) => branch.node.bounds(),
            Quad::Tile(tile) => Bounds::of_points(grid(self.cells_in(square) + 1).map(|corner| {
                let place = (square.first + corner).as_vec2() * self.cell_size;
                Vec3::new(place.x, tile.heights[corner.y as usize][corner.x as usize], place.y)
            })),
        }
    }

    /// The tile of a cell of the field.
    #[inline]
    fn tile(&self, cell: UVec2) -> &Tile {
        let (mut quad, mut side) = (&self.root, self.whole().side);
        loop {
            side /= 2;
            let lane = usize::from(cell.x & side != 0) + 2 * usize::from(cell.y & side != 0);
            match quad {
                Quad::Branch(branch) => quad = &branch.children[lane],
                Quad::Tile(tile) => return tile,
                Quad::Outside => unreachable!("each cell of the field has a tile"),
            }
        }
    }

    /// Those at the corners of `cell`, by Z and then by X.
    #[inline]
    pub(super) fn heights_around(&self, cell: UVec2) -> [[f32; 2]; 2] {
        let (heights, [x, z]) =
            (&self.tile(cell).heights, (cell % TILE).to_array().map(|it| it as usize));
        [[heights[z][x], heights[z][x + 1]], [heights[z + 1][x], heights[z + 1][x + 1]]]
    }

    pub(super) fn height(&self, corner: UVec2) -> f32 {
        let cell = corner.min(self.size - 1);
        self.heights_around(cell)[(corner.y - cell.y) as usize][(corner.x - cell.x) as usize]
    }

    pub(super) fn is_hole(&self, cell: UVec2) -> bool {
        self.tile(cell).holes & bit_of(cell) != 0
    }

    pub(super) fn set_height(&mut self, corner: UVec2, height: f32) {
        self.edit([corner.saturating_sub(UVec2::ONE), corner], &|tile, first| {
            tile.heights[(corner.y - first.y) as usize][(corner.x - first.x) as usize] = height;
            tile.measure();
        });
    }

    pub(super) fn set_hole(&mut self, cell: UVec2, is_hole: bool) {
        self.edit([cell; 2], &|tile, _| {
            tile.holes = tile.holes & !bit_of(cell) | (bit_of(cell) * u64::from(is_hole));
        });
    }

    /// Gives `change` each tile that has a cell from the first of `cells` to the last, with its own first cell.
    fn edit(&mut self, cells: [UVec2; 2], change: &dyn Fn(&mut Tile, UVec2)) {
        let mut root = std::mem::replace(&mut self.root, Quad::Outside);
        self.edit_within(&mut root, self.whole(), cells, change);
        self.set_root(root);
    }

    /// Returns whether `quad` has any of the cells.
    fn edit_within(
        &self,
        quad: &mut Quad,
        square: Square,
        cells: [UVec2; 2],
        change: &dyn Fn(&mut Tile, UVec2),
    ) -> bool {
        if (cells[1].cmplt(square.first) | cells[0].cmpge(square.first + square.side)).any() {
            return false;
        }
        match quad {
            Quad::Outside => {}
            Quad::Tile(tile) => change(Arc::make_mut(tile), square.first),
            Quad::Branch(branch) => {
                let Branch { node, children } = Arc::make_mut(branch);
                for (lane, child) in children.iter_mut().enumerate() {
                    if self.edit_within(child, square.quarter(lane), cells, change) {
                        node.set_bounds(lane, self.bounds_of(child, square.quarter(lane)));
                    }
                }
            }
        }
        true
    }

    /// Visits each cell that is no hole and that `probe` reaches. `visit` returns the limit from then on.
    #[inline]
    pub(super) fn search(
        &self,
        probe: impl Probe<Vector = Vec3>,
        mut limit: f32,
        mut visit: impl FnMut(UVec2) -> f32,
    ) {
        self.search_within(&self.root, self.whole(), &probe, &mut limit, &mut visit);
    }

    fn search_within<P: Probe<Vector = Vec3>>(
        &self,
        quad: &Quad,
        square: Square,
        probe: &P,
        limit: &mut f32,
        visit: &mut impl FnMut(UVec2) -> f32,
    ) {
        match quad {
            Quad::Outside => {}
            Quad::Tile(tile) => self.search_tile(tile, square, probe, limit, visit),
            Quad::Branch(branch) => {
                nearest_first(probe, &branch.node, limit, |lane, limit| {
                    self.search_within(
                        &branch.children[lane],
                        square.quarter(lane),
                        probe,
                        limit,
                        visit,
                    );
                });
            }
        }
    }

    #[inline]
    fn search_tile(
        &self,
        tile: &Tile,
        square: Square,
        probe: &impl Probe<Vector = Vec3>,
        limit: &mut f32,
        visit: &mut impl FnMut(UVec2) -> f32,
    ) {
        tile.heights.iter().step_by(2).for_each(prefetch);
        let (first, half) = (square.first.as_vec2(), (TILE / 2) as f32);
        let (x, z) = (
            f32x4::from([0.0, half, 0.0, half]) + first.x,
            f32x4::from([0.0, 0.0, half, half]) + first.y,
        );
        let quarters = Node::of_sides([
            [x * self.cell_size.x, (x + half) * self.cell_size.x],
            tile.ranges,
            [z * self.cell_size.y, (z + half) * self.cell_size.y],
        ]);
        nearest_first(probe, &quarters, limit, |lane, limit| {
            self.search_quarter(tile, square.quarter(lane).first, probe, limit, visit)
        });
    }

    /// It tests four cells of a row at once.
    #[inline]
    fn search_quarter(
        &self,
        tile: &Tile,
        start: UVec2,
        probe: &impl Probe<Vector = Vec3>,
        limit: &mut f32,
        visit: &mut impl FnMut(UVec2) -> f32,
    ) {
        let first = start / TILE * TILE;
        for run in (0..TILE / 2).map(|row| start % TILE + UVec2::Y * row) {
            let four = |x: u32, z: u32| {
                let row = &tile.heights[(run.y + z) as usize];
                f32x4::from(unrolled!(4, |lane| row[(run.x + x) as usize + lane]))
            };
            let [a, b, c, d] = [four(0, 0), four(1, 0), four(0, 1), four(1, 1)];
            let place = (first + run).as_vec2();
            let (x, z) = (f32x4::from([0.0, 1.0, 2.0, 3.0]) + place.x, f32x4::splat(place.y));
            let (distances, lanes) = probe.reach(
                &Node::of_sides([
                    [x * self.cell_size.x, (x + 1.0) * self.cell_size.x],
                    [a.fast_min(b).fast_min(c.fast_min(d)), a.fast_max(b).fast_max(c.fast_max(d))],
                    [z * self.cell_size.y, (z + 1.0) * self.cell_size.y],
                ]),
                *limit,
            );
            for lane in ones(u64::from(lanes) & !(tile.holes >> (run.y * TILE + run.x))) {
                if distances.as_array()[lane] <= *limit {
                    *limit = visit(first + run + UVec2::X * lane as u32);
                }
            }
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (self.size, self.cell_size) == (other.size, other.cell_size) && self.root == other.root
    }
}

impl PartialEq for Quad {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tile(a), Self::Tile(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Branch(a), Self::Branch(b)) => Arc::ptr_eq(a, b) || a.children == b.children,
            _ => matches!((self, other), (Self::Outside, Self::Outside)),
        }
    }
}

/// Visits the children of `node` that `probe` reaches.
#[inline(always)]
fn nearest_first(
    probe: &impl Probe<Vector = Vec3>,
    node: &Node<Vec3>,
    limit: &mut f32,
    mut visit: impl FnMut(usize, &mut f32),
) {
    let (distances, mut lanes) = probe.reach(node, *limit);
    let distances = distances.to_array();
    while let Some(lane) =
        ones(lanes.into()).reduce(|a, b| if distances[b] < distances[a] { b } else { a })
        && distances[lane] <= *limit
    {
        lanes ^= 1 << lane;
        visit(lane, limit);
    }
}

fn bit_of(cell: UVec2) -> u64 {
    1 << (cell.y % TILE * TILE + cell.x % TILE)
}
