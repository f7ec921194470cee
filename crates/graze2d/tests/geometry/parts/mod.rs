//! Shapes of several parts: polygons, polylines, compounds and grids.

mod boundaries;
mod buried;
mod cases;
mod craters;
mod grids;
mod lattice;
mod limits;
mod masks;
mod outlines;
mod properties;
mod solids;
mod ties;

use graze2d::{Bounds, Collider, Contact, Pose, Shape, Tile, TileGrid, Touching, UVec2, Vec2};

use crate::v;

fn points(list: &[(f32, f32)]) -> Vec<Vec2> {
    list.iter().map(|&(x, y)| v(x, y)).collect()
}

fn polygon(list: &[(f32, f32)]) -> Collider {
    Collider::polygon(points(list)).unwrap()
}

/// A grid of 16-unit cells from a picture, whose top row comes first.
fn grid(rows: &[&str]) -> Collider {
    let size = UVec2::new(rows[0].len() as u32, rows.len() as u32);
    let mut grid = TileGrid::new(size, Vec2::splat(16.0)).unwrap();
    for (row, y) in rows.iter().rev().zip(0..) {
        for (letter, x) in row.chars().zip(0..) {
            let tile = match letter {
                '#' => Tile::SOLID,
                'J' => Tile::LOWER_RIGHT,
                'L' => Tile::LOWER_LEFT,
                _ => Tile::EMPTY,
            };
            grid.set(UVec2::new(x, y), tile).unwrap();
        }
    }
    Collider::grid(grid)
}

/// The contacts of `shape` with `solid`, which is at the origin.
fn contacts(shape: &Collider, at: impl Into<Pose>, solid: &Collider) -> Vec<Contact> {
    shape.at(at).unwrap().contacts(&solid.at(Vec2::ZERO).unwrap(), Touching::Ignored).collect()
}

fn pushes(shape: &Collider, at: impl Into<Pose>, solid: &Collider) -> Vec<Vec2> {
    contacts(shape, at, solid).iter().map(Contact::push_out).collect()
}

/// The sum of the pieces' areas. None may be flat.
fn area_of(collider: &Collider) -> f64 {
    let pieces = collider.at(Vec2::ZERO).unwrap().pieces(Bounds::EVERYWHERE);
    let areas = pieces.iter().map(|piece| shoelace(&piece.vertices().collect::<Vec<_>>()));
    areas.inspect(|&area| assert!(area > 0.0)).sum()
}

fn shoelace(ring: &[Vec2]) -> f64 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| 0.5 * a.as_dvec2().perp_dot(b.as_dvec2())).sum()
}

/// Those of a traced or a cut shape as they are stored, or else its outlines.
fn rings(collider: &Collider) -> Vec<Vec<Vec2>> {
    match &collider.shape {
        Shape::MultiPolygon(polygon) => polygon.rings().to_vec(),
        _ => {
            collider.at(Vec2::ZERO).unwrap().outlines(48).into_iter().map(|it| it.points).collect()
        }
    }
}

fn edges(rings: &[Vec<Vec2>]) -> Vec<[Vec2; 2]> {
    let pairs = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    pairs.map(|(&a, &b)| [a, b]).collect()
}

fn crossings(edges: &[[Vec2; 2]]) -> usize {
    let straddles =
        |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| shoelace(&[a, b, c]) * shoelace(&[a, b, d]) < 0.0;
    let pairs = edges.iter().flat_map(|&a| edges.iter().map(move |&b| (a, b)));
    pairs.filter(|&(a, b)| straddles(a, b) && straddles(b, a)).count()
}
