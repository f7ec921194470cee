//! Work on shapes that must not grow faster than its input. Each job is timed at a usual size, and at ten times that.

use std::time::Duration;

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::{
    markdown::{milliseconds, print_table, ratio, spread, with_commas},
    measure::{median, timed},
};

/// What is timed, what its size counts, the usual size, and one turn.
type Job = (&'static str, &'static str, usize, fn(usize) -> Duration);

const JOBS: &[Job] = &[
    ("Trace an image of caves", "pixels", 2048 * 2048, trace),
    ("Cut a crater", "vertices", 10_000, crater),
    ("Step two rough polygons that overlap at their rims", "vertices each", 1000, rims),
    ("Edit a cell of a grid that lies over another, and step", "cells each", 10_000, grids),
    ("Refresh and query before each spawn", "spawns", 1000, spawns),
    ("Refuse compounds that are nested past the limit", "parts in each", 10, nested),
];

pub fn study(rounds: u32) {
    let row = |&(name, unit, size, turn): &Job| {
        let turns = Vec::from_iter((0..rounds).map(|_| [turn(size), turn(10 * size)]));
        let [usual, large] =
            [0, 1].map(|side| spread(turns.iter().map(|turn| turn[side]), milliseconds));
        let growth =
            spread(turns.iter().map(|[usual, large]| large.div_duration_f64(*usual)), ratio);
        vec![name.into(), format!("{} {unit}", with_commas(size)), usual, large, growth]
    };
    let titles = ["Work", "Size", "Time", "At ten times the size", "Growth"];
    print_table("Median milliseconds", &titles, JOBS.iter().map(row));
}

fn trace(pixels: usize) -> Duration {
    let side = pixels.isqrt() as u32;
    let is_solid = |index: u32| {
        let Vec2 { x, y } = uvec2(index % side, index / side).as_vec2();
        ops::sin(x / 17.0) + ops::sin(y / 13.0 + 3.0 * ops::sin(x / 41.0)) > 0.3
    };
    let (traced, time) = timed(Vec::from_iter((0..side * side).map(is_solid)), |mask| {
        Collider::from_mask(UVec2::splat(side), |at| mask[(at.y * side + at.x) as usize], 1.0)
    });
    traced.expect("the caves are valid");
    time
}

/// The median of fifty craters of radius 30, one after the other, in rough ground with a vertex every 4 pixels.
fn crater(vertices: usize) -> Duration {
    let (mut rng, width) = (Rng::with_seed(1), 4.0 * vertices as f32);
    let hill = |x: f32| vec2(x - 0.5 * width, 60.0 * ops::sin(x / 120.0));
    let top = (0..vertices).map(|index| hill(4.0 * index as f32) + Vec2::Y * 4.0 * rng.f32());
    let corners = [0.5, -0.5].map(|side| vec2(side * width, -500.0));
    let mut ground = Collider::polygon(top.chain(corners)).expect("the ground is valid");
    median((0..50).map(|_| {
        let cut = |center| {
            ground = ground
                .subtract(&Collider::circle(30.0), center)
                .ok()
                .flatten()
                .expect("ground is left")
        };
        timed(hill(width * rng.f32()), cut).1
    }))
}

fn new_app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, CollisionPlugin)).update();
    app
}

/// The median of twenty frames, each after an `edit`. One pair must collide.
fn frames(app: &mut App, mut edit: impl FnMut(&mut World, u32)) -> Duration {
    app.update();
    let time = median((0..20).map(|frame| {
        timed((), |()| {
            edit(app.world_mut(), frame);
            app.update();
        })
        .1
    }));
    assert_eq!(app.world().resource::<CollisionStats>().counts.contacts, 1);
    time
}

/// Discs of radius 1,000 with a tenth of that as random teeth, which overlap by as much. One of them moves.
fn rims(vertices: usize) -> Duration {
    let (mut app, mut rng) = (new_app(), Rng::with_seed(1));
    let [_, moving] = [0.0, 1900.0].map(|x| {
        let turns = (0..vertices).map(|index| Rot2::turn_fraction(index as f32 / vertices as f32));
        let rim = turns.map(|turn| turn * Vec2::X * (1000.0 - 100.0 * rng.f32()));
        let rock = Collider::polygon(rim).expect("the rim is valid");
        app.world_mut().spawn((rock, Transform::from_xyz(x, 0.0, 0.0))).id()
    });
    frames(&mut app, |world, _| {
        world.get_mut::<Transform>(moving).expect("it has one").translation.x -= 0.1;
    })
}

/// Two layers of a map, each with a random quarter of its cells solid.
fn grids(cells: usize) -> Duration {
    let (mut app, mut rng, side) = (new_app(), Rng::with_seed(1), cells.isqrt() as u32);
    let mut anywhere = move || uvec2(rng.u32(..side), rng.u32(..side));
    let layers = [(); 2].map(|()| {
        let mut grid =
            TileGrid::new(UVec2::splat(side), Vec2::splat(16.0)).expect("the size is valid");
        (0..cells / 4).for_each(|_| grid.set(anywhere(), Tile::SOLID).expect("the cell is in it"));
        app.world_mut().spawn(Collider::grid(grid)).id()
    });
    frames(&mut app, |world, frame| {
        let mut layer = world.get_mut::<Collider>(layers[frame as usize % 2]).expect("it has one");
        let (grid, cell) = (layer.as_grid_mut().expect("it is a grid"), anywhere());
        let tile = if grid.get(cell) == Tile::EMPTY { Tile::SOLID } else { Tile::EMPTY };
        grid.set(cell, tile).expect("the cell is in it");
    })
}

/// Circles are strewn, each only if its place is free.
fn spawns(count: usize) -> Duration {
    let (mut rng, side) = (Rng::with_seed(1), 100.0 * (count as f32).sqrt());
    let is_free = |In(place): In<Vec2>, spatial: SpatialQuery| {
        spatial
            .overlapping(&Collider::circle(8.0), place, &SpatialFilter::default())
            .next()
            .is_none()
    };
    let (_, time) = timed(new_app(), |mut app| {
        let world = app.world_mut();
        for place in (0..count).map(|_| vec2(rng.f32(), rng.f32()) * side) {
            refresh_spatial_query(world);
            if world.run_system_cached_with(is_free, place).expect("the plugin was added") {
                world
                    .spawn((Collider::circle(8.0), Transform::from_translation(place.extend(0.0))));
            }
        }
        app
    });
    time
}

/// Each compound is a row of so many of the last, until one has too many vertices.
fn nested(parts: usize) -> Duration {
    let (refusal, time) = timed((), |()| {
        (0..16).try_fold((Collider::circle(1.0), 3.0), |(inner, width), _| {
            let row = (0..parts).map(|index| (inner.clone(), Vec2::X * width * index as f32));
            Ok((Collider::compound(row)?, width * parts as f32))
        })
    });
    assert_eq!(refusal, Err(ShapeError::TooManyVertices));
    time
}
