//! Vertices, cells and parts.

use bevy_graze2d::{
    limits::{MAX_CELLS, MAX_MASK_SIDE, MAX_NESTING, MAX_VERTICES},
    prelude::*,
};
use bevy_math::{UVec2, Vec2};
use bevy_transform::components::Transform;

use crate::{
    Trial, refused,
    worlds::{new_app, step},
};

pub(crate) const TRIALS: &[Trial] = &[
    ("hull of 1,000,000 vertices", 10, || meet(Collider::convex_hull(around(MAX_VERTICES, 0.0)))),
    ("polygon of 1,000,000 vertices", 30, || meet(Collider::polygon(around(MAX_VERTICES, 1e-5)))),
    ("polyline of 1,000,000 vertices", 30, || meet(Collider::polyline(around(MAX_VERTICES, 1e-5)))),
    ("star of 30,000 vertices", 30, || meet(Collider::polygon(around(30_000, 0.5)))),
    ("two polygons of 200,000 vertices", 60, || {
        let polygon = Collider::polygon(around(200_000, 1e-5)).unwrap();
        collide(polygon.clone(), polygon, 1.999 * RADIUS)
    }),
    ("star of 1,000,000 vertices", 10, || {
        refused(Collider::polygon(around(MAX_VERTICES, 0.5)), "too often")
    }),
    ("outline that retraces one line 5,000 times", 10, || {
        let to_and_fro = |index: usize| Vec2::X * (index as f32 * [1.0, -1.0][index % 2]);
        let outline = (0..10_000).map(to_and_fro).chain([Vec2::Y]);
        refused(Collider::polygon(outline), "too often")
    }),
    ("comb of 250,000 long teeth", 10, || {
        let corner = |index: usize| Vec2::new([0.0, 1e6, 1e6, 0.0][index % 4], (index / 2) as f32);
        refused(Collider::polygon((0..MAX_VERTICES).map(corner)), "too often")
    }),
    ("scribble of 1,000,000 vertices", 10, || {
        let scatter = |index: usize| (index * index % 10_007) as f32;
        let scribble = (0..MAX_VERTICES).map(|i| Vec2::new(scatter(i), scatter(3 * i + 1)));
        refused(Collider::polygon(scribble), "too often")
    }),
    ("endless outline", 10, || {
        refused(Collider::polygon(std::iter::repeat(Vec2::X)), "more than 1000000 vertices")
    }),
    ("image of 16,384 by 16,384", 30, || {
        let is_solid = |pixel: UVec2| (pixel.x / 64 + pixel.y / 64).is_multiple_of(2);
        collide(
            Collider::from_mask(UVec2::splat(MAX_MASK_SIDE), is_solid, 1.0).unwrap(),
            Collider::circle(6.0),
            0.0,
        )
    }),
    ("image of noise", 10, || {
        let is_solid = |pixel: UVec2| (pixel.x * 31 + pixel.y * pixel.y * 17) % 7 < 3;
        refused(Collider::from_mask(UVec2::splat(4096), is_solid, 1.0), "vertices")
    }),
    ("crater in a polygon of 1,000,000 vertices", 30, || {
        let polygon = Collider::polygon(around(MAX_VERTICES, 1e-5)).unwrap();
        meet(polygon.subtract(&Collider::circle(90.0), Vec2::Y * RADIUS).map(Option::unwrap))
    }),
    ("compound of 250,000 boxes", 30, || {
        let at = |index: usize| Vec2::new((index % 500) as f32, (index / 500) as f32) * 10.0;
        let brick = |index| (Collider::rectangle(10.0, 10.0), at(index) + Vec2::X * RADIUS);
        meet(Collider::compound((0..MAX_VERTICES / 4).map(brick)))
    }),
    ("compound of 250,000 boxes on one spot", 10, || {
        let brick = |index| (Collider::rectangle(10.0, 10.0), Vec2::splat(index as f32 * 1e-5));
        refused(Collider::compound((0..MAX_VERTICES / 4).map(brick)), "too often")
    }),
    ("compounds 16 deep, two in each", 30, || meet(nested(MAX_NESTING, 2))),
    ("compounds 16 deep, ten in each", 10, || refused(nested(MAX_NESTING, 10), "vertices")),
    ("compounds 17 deep", 10, || refused(nested(MAX_NESTING + 1, 1), "nested more than 16")),
    ("grid of 33,554,432 cells", 30, || meet(Ok(chequered(8192, MAX_CELLS as u32 / 8192)))),
    ("grid of one row more", 10, || {
        refused(TileGrid::new(UVec2::new(8192, 4097), Vec2::ONE), "at most 33554432")
    }),
    ("two such grids on each other", 60, || {
        let grid = chequered(8192, MAX_CELLS as u32 / 8192);
        collide(grid.clone(), grid, 3.0)
    }),
    ("a box over all of such a grid", 10, || {
        collide(chequered(8192, MAX_CELLS as u32 / 8192), Collider::rectangle(1e6, 1e6), 0.0)
    }),
];

const RADIUS: f32 = 1e4;

/// Points round a circle. Every other one is nearer to its centre by the fraction `notch`.
fn around(count: usize, notch: f32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| {
        let angle = std::f32::consts::TAU * (index as f32 / count as f32);
        let turn = Pose::new(Vec2::ZERO, angle, Vec2::ONE);
        turn.x_axis * RADIUS * (1.0 - notch * (index % 2) as f32)
    })
}

fn nested(depth: usize, copies: u8) -> Result<Collider, ShapeError> {
    let mut width = 3.0;
    let inner = (1..depth).try_fold(Collider::circle(1.0), |inner, _| {
        let row = (0..copies).map(|copy| (inner.clone(), Vec2::Y * width * f32::from(copy)));
        let row = Collider::compound(row);
        width *= f32::from(copies);
        row
    })?;
    Collider::compound([(inner, Vec2::X * RADIUS)])
}

fn chequered(columns: u32, rows: u32) -> Collider {
    let mut grid = TileGrid::new(UVec2::new(columns, rows), Vec2::splat(8.0)).unwrap();
    for cell in (0..rows).flat_map(|y| (y % 2..columns).step_by(2).map(move |x| UVec2::new(x, y))) {
        grid.set(cell, Tile::SOLID).unwrap();
    }
    Collider::grid(grid)
}

/// Steps the shape with a ball on its edge.
fn meet(shape: Result<Collider, ShapeError>) -> String {
    collide(shape.unwrap(), Collider::circle(6.0), RADIUS)
}

fn collide(shape: Collider, other: Collider, x: f32) -> String {
    let mut app = new_app();
    app.world_mut().spawn(shape);
    app.world_mut().spawn((other, Transform::from_xyz(x, 0.0, 0.0)));
    assert_eq!(step(&mut app).contacts, 1);
    "it collides".into()
}
