//! The surface that is tested, as points and lines to be drawn.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::narrow::convex::Core;
use crate::{Bounds, PlacedCollider};

impl PlacedCollider {
    /// Points around the shape's surface, in world space. The last is not the first again.
    ///
    /// A full turn of its round parts takes about `segments_per_turn` segments. There are none unless
    /// it [is convex](Self::is_convex): [`Self::surface`] draws any shape.
    pub fn outline(&self, segments_per_turn: u16) -> impl Iterator<Item = Vec2> {
        let core = Core::new(self, Vec2::ZERO);
        let last = core.edge_normals().last();
        // A circle is one corner that turns all the way round.
        let normals = core.edge_normals().chain(last.is_none().then_some(Vec2::Y));
        let corners = normals.take(self.vertices().len()).enumerate().scan(
            last,
            move |before, (index, after)| {
                let turn = before.map_or(TAU, |before| angle_between(before, after));
                Some((core.vertex(index), before.replace(after).unwrap_or(after), turn))
            },
        );
        corners.flat_map(move |(vertex, start, turn)| {
            let normals = fan(start, core.winding * turn, segments_per_turn);
            let points =
                if core.radius > 0.0 { normals.len() - usize::from(turn == TAU) } else { 1 };
            normals.take(points).map(move |normal| vertex + normal * core.radius)
        })
    }

    /// Lines along what is exposed of any shape, in world space: at least those that reach into `area`.
    ///
    /// A full turn of its round parts takes about `segments_per_turn` segments.
    pub fn surface(&self, area: Bounds, segments_per_turn: u16) -> Vec<[Vec2; 2]> {
        let Some(parts) = self.parts() else {
            let points: Vec<Vec2> = self.outline(segments_per_turn).collect();
            return points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .map(|(&a, &b)| [a, b])
                .collect();
        };
        let (pose, mut lines) = (parts.pose(Vec2::ZERO), Vec::new());
        parts.visit_in(Vec2::ZERO, area, |surface| {
            let radius = parts.local_radius(surface);
            let at = |end: usize, normal: Vec2| {
                pose.transform_point(surface.ends[end] + normal * radius)
            };
            lines.extend(
                (!surface.is_arc()).then(|| [at(0, surface.normal), at(1, surface.normal)]),
            );
            // The corner before a face is that after another.
            for end in (usize::from(!surface.is_arc())..2).filter(|_| radius > 0.0) {
                let turn = angle_between(surface.normal, surface.limits[end]) * [-1.0, 1.0][end];
                let points =
                    fan(surface.normal, turn, segments_per_turn).map(|normal| at(end, normal));
                lines.extend(
                    points
                        .clone()
                        .zip(points.skip(1))
                        .filter(|(a, b)| a != b)
                        .map(<[Vec2; 2]>::from),
                );
            }
            0.0
        });
        lines
    }
}

fn angle_between(a: Vec2, b: Vec2) -> f32 {
    libm::atan2f(a.perp_dot(b).abs(), a.dot(b)).min(PI)
}

/// Directions from `start` through the angle `turn`, with both ends.
fn fan(
    start: Vec2,
    turn: f32,
    segments_per_turn: u16,
) -> impl ExactSizeIterator<Item = Vec2> + Clone {
    let segments = libm::ceilf(turn.abs() / TAU * f32::from(segments_per_turn)).max(1.0);
    (0..segments as u32 + 1).map(move |step| {
        let (sin, cos) = libm::sincosf(turn * step as f32 / segments);
        start * cos + start.perp() * sin
    })
}
