//! The surface that is tested, as points to be drawn.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::core::Core;
use crate::PlacedCollider;

impl PlacedCollider {
    /// Points around the shape's surface, in world space. The last is not the first again.
    ///
    /// A full turn of its round parts takes about `segments_per_turn` segments.
    pub fn outline(&self, segments_per_turn: u16) -> impl Iterator<Item = Vec2> {
        let core = Core::new(self, Vec2::ZERO);
        let last = core.edge_normals().last();
        // A circle is one corner that turns all the way round.
        let normals = core.edge_normals().chain(last.is_none().then_some(Vec2::Y));
        let corners = normals.enumerate().scan(last, move |before, (index, after)| {
            let turn = before.map_or(TAU, |before| {
                libm::atan2f(before.perp_dot(after).abs(), before.dot(after)).min(PI)
            });
            Some((core.vertex(index), before.replace(after).unwrap_or(after), turn))
        });
        corners.flat_map(move |(vertex, start, turn)| {
            let segments = libm::ceilf(turn / TAU * f32::from(segments_per_turn)).max(1.0);
            let points =
                if core.radius > 0.0 { segments as u32 + u32::from(turn < TAU) } else { 1 };
            (0..points).map(move |step| {
                let (sin, cos) = libm::sincosf(core.winding * turn * step as f32 / segments);
                vertex + (start * cos + start.perp() * sin) * core.radius
            })
        })
    }
}
