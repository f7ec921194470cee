//! Work on shapes that must not grow faster than its input. Each job is timed at a usual size, and at ten times that.

use std::time::Duration;

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::{
    markdown::{milliseconds, print_table, with_commas},
    measure::{median, timed},
};

/// What is timed, what its size counts, the usual size, and one turn.
type Job = (&'static str, &'static str, usize, fn(usize) -> Duration);

const JOBS: &[Job] = &[
    ("Trace an image of caves", "pixels", 2048 * 2048, trace),
    ("Cut a crater", "vertices", 10_000, crater),
];

pub fn study(rounds: u32) {
    let row = |&(name, unit, size, turn): &Job| {
        let turns = Vec::from_iter((0..rounds).map(|_| [turn(size), turn(10 * size)]));
        let [usual, large] = [0, 1].map(|side| median(turns.iter().map(|turn| turn[side])));
        let (size, growth) = (with_commas(size), large.div_duration_f64(usual));
        let times = [milliseconds(usual), milliseconds(large)];
        [name.into(), format!("{size} {unit}")]
            .into_iter()
            .chain(times)
            .chain([format!("{growth:.1}×")])
            .collect()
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
