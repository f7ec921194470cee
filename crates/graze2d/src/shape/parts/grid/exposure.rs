//! The exposed surfaces of one cell. They are worked out from its neighbours whenever they are
//! needed, so an edit has nothing to bring up to date.

use glam::{IVec2, Vec2};

use super::{
    super::{PartId, Surface, exposure::uncovered, surface::turn},
    Grid, Tile,
    tile::{SIDES, slack_in},
};
use crate::Bounds;

/// The way to the neighbour on each of the [`SIDES`].
const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

impl Grid {
    /// Visits the exposed surfaces of `cell`, in the grid's space.
    #[inline]
    pub(super) fn visit_cell(&self, cell: IVec2, visit: &mut impl FnMut(&Surface)) {
        match self.cells.get(cell) {
            Tile::EMPTY => {}
            Tile::SOLID if self.visit_plain_block(cell, visit) => {}
            _ => self.visit_any_tile(cell, visit),
        }
    }

    /// What [`Self::visit_any_tile`] does, for a solid cell among solid and empty ones. Among others
    /// it does nothing, and returns `false`.
    #[inline]
    fn visit_plain_block(&self, cell: IVec2, visit: &mut impl FnMut(&Surface)) -> bool {
        let beside = STEPS.map(|step| self.cells.get(cell + step));
        if beside == [Tile::SOLID; 4] {
            return true;
        }
        // What is across the corner at the end of a side matters only if both sides there are open.
        let across = [0, 1, 2, 3].map(|side| match [side, (side + 1) % 4] {
            sides if sides.map(|side| beside[side]) != [Tile::EMPTY; 2] => Tile::SOLID,
            [side, next] => self.cells.get(cell + STEPS[side] + STEPS[next]),
        });
        if beside.iter().chain(&across).any(|tile| tile.0 > Tile::SOLID.0) {
            return false;
        }
        let (center, half) = (self.center_of(cell), self.cell_size * 0.5);
        for side in (0..4).filter(|&side| beside[side] == Tile::EMPTY) {
            let (before, after) = ((side + 3) % 4, (side + 1) % 4);
            let ends = [before, after].map(|end| center + (SIDES[side] + SIDES[end]) * half);
            let limits = [(before, before), (side, after)].map(|(corner, next)| {
                SIDES[if across[corner] == Tile::EMPTY { next } else { side }]
            });
            visit(&Surface {
                limits,
                ..Surface::face(ends, SIDES[side], PartId::cell(cell.as_uvec2()))
            });
        }
        true
    }

    fn visit_any_tile(&self, cell: IVec2, visit: &mut impl FnMut(&Surface)) {
        let (center, part) = (self.center_of(cell), PartId::cell(cell.as_uvec2()));
        self.visit_uncovered(
            cell,
            |_| true,
            |mut surface| {
                for end in 0..2 {
                    if surface.is_sharp_face()
                        && surface.ends[end].abs().cmpeq(self.cell_size * 0.5).any()
                    {
                        surface.limits[end] = self.limit_at(cell, &surface, end);
                    }
                }
                visit(&Surface { ends: surface.ends.map(|end| center + end), part, ..surface });
            },
        );
    }

    /// Visits what the neighbours leave of those surfaces of `cell` that are `wanted`, in its space.
    #[inline]
    fn visit_uncovered(
        &self,
        cell: IVec2,
        wanted: impl Fn(&Surface) -> bool,
        mut visit: impl FnMut(Surface),
    ) {
        let Some(kind) = self.kind_at(cell) else { return };
        let cover_on = |side: usize| {
            self.kind_at(cell + STEPS[side]).filter(|other| other.can_bury(kind, SIDES[side]))
        };
        for &(surface, side) in kind.surfaces.iter().filter(|(surface, _)| wanted(surface)) {
            let Some((side, neighbour)) = side.and_then(|side| Some((side, cover_on(side)?)))
            else {
                visit(surface);
                continue;
            };
            let along = SIDES[side].perp();
            let across = surface.ends[0] * SIDES[side].abs();
            let cover = neighbour.cover[(side + 2) % 4].iter().copied();
            for range in
                uncovered(surface.ends.map(|end| end.dot(along)), cover, slack_in(self.cell_size))
            {
                visit(Surface { ends: range.map(|distance| across + along * distance), ..surface });
            }
        }
    }

    /// The last normal around an `end` of `surface` that lies on a side of `cell`.
    fn limit_at(&self, cell: IVec2, surface: &Surface, end: usize) -> Vec2 {
        let (point, slack) = (surface.ends[end], slack_in(self.cell_size));
        let towards = (point / (self.cell_size * 0.5)).as_ivec2();
        let mut sharpest: Option<(f32, Vec2)> = None;
        let steps = [IVec2::ZERO, towards.with_y(0), towards.with_x(0), towards];
        for (index, &step) in steps.iter().enumerate() {
            if steps[..index].contains(&step) {
                continue;
            }
            let point = point - step.as_vec2() * self.cell_size;
            let around = Bounds::of_point(point).grown(Vec2::splat(slack));
            let is_near =
                |other: &Surface| other.is_sharp_face() && other.bounds().intersects(&around);
            self.visit_uncovered(cell + step, is_near, |other| {
                if other.ends[1 - end].abs_diff_eq(point, slack) {
                    let [from, to] = if end == 0 { [&other, surface] } else { [surface, &other] };
                    let turn = turn(from.normal, to.normal);
                    sharpest =
                        sharpest.filter(|&(least, _)| least <= turn).or(Some((turn, other.normal)));
                }
            });
        }
        sharpest.filter(|&(turn, _)| turn > 0.0).map_or(surface.normal, |(_, normal)| normal)
    }
}
