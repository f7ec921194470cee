//! Makes outlines of pixels smooth and short, without making them cross.
//!
//! 1. The two corners of each step of one pixel give way to its middle. The line through such middles is nowhere steeper
//!    than 45° on a slope that is not, and so neither is any chord of it.
//! 2. Douglas and Peucker's method replaces stretches of that line by chords. A chord is refused if a corner of the pixels
//!    is too far from it, or if another vertex lies between it and its stretch. Two chords can only cross if one has.

use glam::Vec2;
use graze::bvh::{Bvh, MovingBox, STOP};

use crate::{
    Bounds,
    shape::rings::{height_of, prune, side_of},
};

/// The middle of a step is this far from its corners.
pub(super) const LEAST_TOLERANCE: f32 = 0.5;

/// From this depth on, a stretch is only split near its middle. That bounds the work for combs and spirals.
const FREE_SPLITS: u32 = 24;

/// A point that the result may keep, and the one or two corners that it stands for.
#[derive(Clone, Copy)]
struct Vertex {
    point: Vec2,
    corners: [Vec2; 2],
}

struct Simplifier {
    /// Each ring's, with its first again at its end.
    vertices: Vec<Vertex>,
    tree: Bvh<Vec2>,
    tolerance: f64,
}

pub(super) fn simplified(rings: &[Vec<Vec2>], tolerance: f32) -> Vec<Vec<Vec2>> {
    let (mut vertices, mut stretches) = (Vec::new(), Vec::new());
    for ring in rings {
        let first = vertices.len();
        vertices.extend(without_steps(ring));
        // The extreme vertex is kept in any case, so it is a good one to begin with.
        let key = |index: &usize| vertices[*index].point.to_array().map(f32::to_bits);
        let extreme = (first..vertices.len()).min_by_key(key).unwrap_or(first);
        vertices[first..].rotate_left(extreme - first);
        vertices.push(vertices[first]);
        stretches.push([first, vertices.len() - 1]);
    }
    let tree = Bvh::over(vertices.len(), |index| Bounds::of_point(vertices[index].point));
    let simplifier = Simplifier { vertices, tree, tolerance: tolerance.into() };
    let ring = |stretch| {
        let mut ring = Vec::new();
        simplifier.add(stretch, 0, &mut ring);
        prune(&mut ring, |corner| height_of(corner) == 0.0);
        ring
    };
    stretches.into_iter().map(ring).collect()
}

fn without_steps(ring: &[Vec2]) -> impl Iterator<Item = Vertex> {
    let corner = move |index: usize| ring[index % ring.len()];
    // Whether the edge from this corner is one pixel long, and the outline goes on after it as it did before.
    let is_step = move |index: usize| {
        let [before, start, end, after] = [ring.len() - 1, 0, 1, 2].map(|on| corner(index + on));
        start.distance_squared(end) == 1.0 && (start - before).dot(after - end) > 0.0
    };
    (0..ring.len()).filter_map(move |index| {
        let (start, end) = (corner(index), corner(index + 1));
        if is_step(index) {
            Some(Vertex { point: start.midpoint(end), corners: [start, end] })
        } else {
            (!is_step(index + ring.len() - 1))
                .then_some(Vertex { point: start, corners: [start; 2] })
        }
    })
}

impl Simplifier {
    /// Adds what is kept of the vertices from `first` up to, but without, `last`.
    fn add(&self, [first, last]: [usize; 2], depth: u32, ring: &mut Vec<Vec2>) {
        // Every ring is split twice, so that it keeps an area.
        if last - first < 2 || (depth >= 2 && self.allows([first, last])) {
            return ring.push(self.vertices[first].point);
        }
        let margin = if depth < FREE_SPLITS { 0 } else { (last - first) / 4 };
        let chord = [first, last].map(|index| self.vertices[index].point);
        let distance = |index: usize| (distance_squared(chord, self.vertices[index].point), index);
        let inner = (first + 1 + margin..last - margin).map(distance);
        let (_, split) = inner.fold((-1.0, first + 1), |a, b| if b.0 > a.0 { b } else { a });
        self.add([first, split], depth + 1, ring);
        self.add([split, last], depth + 1, ring);
    }

    fn allows(&self, [first, last]: [usize; 2]) -> bool {
        let chord @ [start, end] = [first, last].map(|index| self.vertices[index].point);
        let inner = &self.vertices[first + 1..last];
        let is_near = |&corner| distance_squared(chord, corner) <= self.tolerance * self.tolerance;
        if start == end || !inner.iter().flat_map(|vertex| &vertex.corners).all(is_near) {
            return false;
        }
        // A box along the chord that holds the stretch. These products of half pixels are exact.
        let way = (end - start).as_dvec2();
        let place = |point: Vec2| [way.dot((point - start).as_dvec2()), side_of(chord, point)];
        let (mut low, mut high) = ([0.0; 2], [way.length_squared(), 0.0]);
        for place in inner.iter().map(|vertex| place(vertex.point)) {
            low = [0, 1].map(|axis| place[axis].min(low[axis]));
            high = [0, 1].map(|axis| place[axis].max(high[axis]));
        }
        let beyond = (-low[0]).max(high[0] - way.length_squared()) + (-low[1]).max(high[1]);
        let around =
            Bounds::of_point(start).grown(Vec2::splat((beyond / way.length()) as f32 + 0.25));
        let mut is_clear = true;
        self.tree.search(MovingBox::new(around, end - start), 1.0, |index| {
            let point = self.vertices[index].point;
            let is_within = |axis: usize| (low[axis]..=high[axis]).contains(&place(point)[axis]);
            is_clear = (first..=last).contains(&index)
                || chord.contains(&point)
                || !(is_within(0) && is_within(1));
            if is_clear { 1.0 } else { STOP }
        });
        is_clear
    }
}

fn distance_squared(chord: [Vec2; 2], point: Vec2) -> f64 {
    let [way, to_point] = [chord[1], point].map(|it| (it - chord[0]).as_dvec2());
    match way.dot(to_point) {
        ..=0.0 => to_point.length_squared(),
        along if along >= way.length_squared() => to_point.distance_squared(way),
        _ => way.perp_dot(to_point) * way.perp_dot(to_point) / way.length_squared(),
    }
}
