//! The contact of two large grids, from only the cells that collide most deeply.

use glam::{UVec2, Vec2};

use super::{Body, Contact, Meeting, Solid, seen_from_first};
use crate::{Bounds, Part, PlacedCollider, Touching};

/// A contact is chosen among about so many cells. A grid with no more pieces is tested as any shape is.
const ENOUGH_CELLS: usize = 256;

/// So is one with more than this, which would take long to go through once.
const MOST_PIECES: usize = 1 << 20;

/// The deepest contact, if `shape` and `solid` are such grids.
pub(super) fn deepest(
    (shape, solid, is_swapped): (&PlacedCollider, &PlacedCollider, bool),
    touching: Touching,
) -> Option<Option<Contact>> {
    let (parts, origin) = ([shape.parts()?, solid.parts()?], shape.map.translation);
    let (own, other) = (parts[0].as_sharp_grid()?, parts[1].as_sharp_grid()?);
    if !(ENOUGH_CELLS..=MOST_PIECES).contains(&parts[0].piece_count()) {
        return None;
    }
    let ([whole, solid], poses) =
        (parts.map(|parts| Solid { parts, origin }), parts.map(|parts| parts.pose(origin)));
    let to_own = |Bounds { min, max }| {
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        parts[0].local_area(
            origin,
            Bounds::of_points(corners.map(|corner| poses[1].transform_point(corner))),
        )
    };
    let measure = |area| {
        let pieces = parts[0].pieces_of_cells(origin, [area]);
        Meeting { bodies: &Body::all(&pieces), whole: Some(whole), solid }.colliding_cells(touching)
    };
    let mut cells =
        own.deepest_cells((other, (poses, origin, touching)), ENOUGH_CELLS, to_own, measure);
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let pieces = parts[0].pieces_of_cells(
        origin,
        cells.into_iter().map(|cell| Bounds::of_point(own.center_of(cell))),
    );
    let contacts =
        Meeting { bodies: &Body::all(&pieces), whole: Some(whole), solid }.contacts(touching);
    Some(contacts.first().map(|&contact| seen_from_first(contact, shape, is_swapped)))
}

impl Meeting<'_> {
    /// The greatest depth of a body in a surface, and the cells of those that collide. One that is inside is the deepest.
    fn colliding_cells(&self, touching: Touching) -> (f32, Vec<UVec2>) {
        let (mut deepest, mut cells) = (0.0, Vec::new());
        for body in self.bodies {
            let mut depth = None;
            self.visit_overlaps(body, touching, |_, _, plain| {
                depth = Some(plain.depth).filter(|&own| Some(own) > depth).or(depth);
                true
            });
            let depth = depth.or_else(|| self.is_inside(body).then_some(f32::INFINITY));
            if let (Some(depth), Some(Part::Cell(cell))) = (depth, body.part.get()) {
                deepest = if depth > deepest { depth } else { deepest };
                cells.push(cell);
            }
        }
        cells.dedup();
        (deepest, cells)
    }
}
