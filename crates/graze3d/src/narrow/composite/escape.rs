//! The nearest exposed side, for pieces whose own contacts are buried.
//!
//! The sides of those pieces are tried in the order of how far the other shape must go to be clear of them. A side
//! that is buried where the two would then touch adds the sides of the piece that buries it.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use glam::DVec3;

use super::{
    super::{
        convex::{Overlap, Wanted, penetration},
        patch::{Feature, Point},
    },
    Pair, SAME_DIRECTION, Touch,
    solid::holds,
};

/// The search gives up after so many pairs of pieces, and tries so many of the nearest sides of each piece.
const MOST_PAIRS: usize = 4096;
const MOST_SIDES: usize = 64;

/// A side that is nearer than this to parallel with another does not cut across it.
const LEAST_SINE: f64 = 0.01;

/// A side of one of two pieces.
#[derive(Clone, Copy)]
struct Way {
    pieces: [usize; 2],
    normal: DVec3,
    depth: f64,
    /// Whether it is known to be exposed a little aside, so that only its turn is awaited.
    is_found: bool,
}

#[derive(Default)]
struct Ways {
    all: Vec<Way>,
    /// By cost, then the most vertical first. The bits of numbers that are not negative are in order.
    waiting: BinaryHeap<Reverse<(u32, Reverse<u32>, usize)>>,
    seen: BTreeSet<[usize; 2]>,
}

impl Ways {
    fn push(&mut self, way: Way, cost: f64) {
        let [cost, height] = [cost, way.normal.y].map(|value| (value as f32).abs().to_bits());
        self.waiting.push(Reverse((cost, Reverse(height), self.all.len())));
        self.all.push(way);
    }

    fn add_sides(&mut self, pair: &Pair, pieces: [usize; 2], guess: DVec3) {
        if self.seen.len() == MOST_PAIRS || !self.seen.insert(pieces) {
            return;
        }
        let [a, b] = pair.cores(pieces);
        // A round piece has no sides, and is left by an axis or the way that led to it.
        let is_round = a.hull.facets.is_empty() && b.hull.facets.is_empty();
        let axes = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter(|_| is_round);
        let way = |normal| Way {
            pieces,
            normal,
            depth: a.reach(normal) + b.reach(-normal),
            is_found: false,
        };
        // Each has its own share, or the many sides of a cylinder would crowd out the floor.
        let groups: [Vec<DVec3>; 3] = [
            a.facet_normals().collect(),
            b.facet_normals().map(|normal| -normal).collect(),
            axes.chain([guess]).collect(),
        ];
        for normals in groups {
            let mut ways: Vec<Way> =
                normals.into_iter().map(way).filter(|way| way.depth >= 0.0).collect();
            ways.sort_by(|a, b| a.depth.total_cmp(&b.depth));
            ways.into_iter().take(MOST_SIDES).for_each(|way| self.push(way, way.depth));
        }
    }
}

/// The way out for the `stuck` pieces, as it is seen once the two shapes have been parted by `push`.
pub(super) fn after_push(pair: &Pair, stuck: &[Touch], push: DVec3) -> Option<Touch> {
    let mut way = nearest(&Pair([pair.0[0].moved(-push), pair.0[1]]), stuck)?;
    let more = way.overlap.normal.dot(push).max(-way.overlap.depth);
    way.overlap = deepened(way.overlap, more);
    Some(way)
}

/// The same contact, once the first shape has gone `more` into the second.
fn deepened(mut overlap: Overlap, more: f64) -> Overlap {
    overlap.depth += more;
    for point in &mut overlap.patch {
        *point = Point { at: point.at + overlap.normal * (0.5 * more), depth: point.depth + more };
    }
    overlap
}

fn nearest(pair: &Pair, stuck: &[Touch]) -> Option<Touch> {
    let mut ways = Ways::default();
    stuck.iter().for_each(|touch| ways.add_sides(pair, touch.pieces, touch.overlap.normal));
    while let Some(Reverse((.., index))) = ways.waiting.pop() {
        let way @ Way { pieces, normal, depth, is_found } = ways.all[index];
        let ([a, b], tolerance) = (pair.cores(pieces), pair.tolerance(pieces));
        // Pushed this way, it may pass beside the side.
        let freed = a.moved(-normal * depth);
        if penetration(&freed, &b, Wanted::within(tolerance)).is_none() {
            continue;
        }
        let touch =
            Touch { pieces, overlap: deepened(Overlap::along(&freed, &b, normal, 0.0), depth) };
        if is_found || pair.is_exposed(&touch) {
            return Some(touch);
        }
        for (side, &point) in
            (0..2).flat_map(|side| touch.overlap.patch.iter().map(move |point| (side, point)))
        {
            let (surface, outwards) = touch.surface(side, point);
            let Some(cover) = pair.0[side].cover(pieces[side], (surface, tolerance), outwards)
            else {
                continue;
            };
            let mut next = pieces;
            next[side] = cover;
            ways.add_sides(pair, next, normal);
            if let Some(aside) = exposed_aside(pair, &touch, (side, cover), point) {
                ways.push(Way { is_found: true, ..way }, (depth * depth + aside * aside).sqrt());
            }
        }
    }
    None
}

/// How far from a buried `point` its side comes out from under its `cover`, as a floor does from under a wall.
fn exposed_aside(
    pair: &Pair,
    touch: &Touch,
    (side, cover): (usize, usize),
    point: Point,
) -> Option<f64> {
    let (solid, own) = (pair.0[side], touch.pieces[side]);
    let ((start, outwards), tolerance, cover) =
        (touch.surface(side, point), solid.tolerance(own), solid.piece(cover));
    if Feature::of(&solid.piece(own), outwards).alignment < SAME_DIRECTION {
        return None;
    }
    let exits = cover.facet_normals().take(MOST_SIDES).filter_map(|normal| {
        let along = Some(normal.reject_from_normalized(outwards))
            .filter(|it| it.length() > LEAST_SINE)?
            .normalize();
        let distance =
            (cover.reach(normal) - start.dot(normal) + 4.0 * tolerance) / along.dot(normal);
        let end = start + along * distance;
        (holds(&solid.piece(own), end, tolerance) && solid.is_exposed(own, end, outwards))
            .then_some(distance)
    });
    exits.min_by(f64::total_cmp)
}
