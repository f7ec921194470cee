//! The separating axis test of the selected pair, drawn around it.

use bevy_egui::egui::{Align2, Color32, FontId, Painter, Shape, Stroke};
use bevy_graze::{
    inspector::{SIDE_COLORS, ShownAxis},
    words::short,
};
use bevy_graze2d::PlacedCollider;
use bevy_math::Vec2;

use super::Lens;

/// Sizes on the screen, in points.
const CLEARANCE: f32 = 22.0;
const WIDEST_RING: f32 = 260.0;
const OVERHANG: f32 = 14.0;
const BAR: f32 = 4.0;

pub(crate) fn paint_axes(
    painter: &Painter,
    shapes: &[PlacedCollider; 2],
    axes: &[ShownAxis<Vec2>],
    lens: Lens,
) {
    let point = lens.point_size();
    let [a, b] = shapes.each_ref().map(PlacedCollider::bounds);
    let (min, max) = (a.min.min(b.min), a.max.max(b.max));
    let (mut center, mut distance) =
        (min.midpoint(max), min.distance(max) / 2.0 + CLEARANCE * point);
    if distance > WIDEST_RING * point {
        // A ring around a long floor would be off the screen, so it goes around where the two meet.
        let gap = shapes[0].separation(&shapes[1]);
        (center, distance) = (gap.point.midpoint(gap.other_point), 0.6 * WIDEST_RING * point);
    }

    // An axis could lie on either side. The decisive one takes that with more room, and the others
    // take turns, which spreads them around the pair.
    let room = lens.to_world(painter.clip_rect().center()) - center;
    for (index, axis) in axes.iter().enumerate() {
        let across = axis.direction.perp() * axis.direction.x.signum();
        let is_across = if axis.is_decisive { across.dot(room) > 0.0 } else { index % 2 == 0 };
        let side = if is_across { across } else { -across };
        let at = |along: f32, out: f32| {
            lens.to_screen(
                axis.direction * along + side * (center.dot(side) + distance + out * point),
            )
        };
        let [first, second] = axis.projections;
        let strength = if axis.is_decisive { 1.0 } else { 0.45 };
        let ends = [
            first[0].min(second[0]) - OVERHANG * point,
            first[1].max(second[1]) + OVERHANG * point,
        ];
        painter.line_segment(
            ends.map(|along| at(along, 0.0)),
            (1.0, Color32::GRAY.gamma_multiply(strength)),
        );
        for ((projection, color), out) in
            [first, second].into_iter().zip(SIDE_COLORS).zip([-BAR, BAR])
        {
            painter.line_segment(
                projection.map(|along| at(along, out)),
                (BAR, color.gamma_multiply(strength)),
            );
        }
        if axis.is_decisive {
            let (color, edges) = (axis.decisive_color(), [first[1], second[0]]);
            painter.line_segment(edges.map(|along| at(along, 0.0)), (BAR, color));
            for along in edges {
                let line = [at(along, 2.0 * BAR), at(along, -2.0 * distance / point)];
                if line.iter().all(|&end| painter.clip_rect().expand(4000.0).contains(end)) {
                    painter.extend(Shape::dashed_line(&line, Stroke::new(1.0, color), 4.0, 4.0));
                }
            }
            let verdict = if axis.gap() > 0.0 { "gap" } else { "least overlap" };
            let outwards = lens.to_screen(center + side) - lens.to_screen(center);
            let text = format!("{verdict} {}", short(axis.gap().abs()));
            let anchor = at(edges[0].midpoint(edges[1]), 4.0 * BAR);
            painter.text(
                anchor,
                label_side(Vec2::new(outwards.x, outwards.y)),
                text,
                FontId::proportional(14.0),
                color,
            );
        }
    }
}

/// The corner of a label that keeps it clear of a line, on the side `outwards`.
fn label_side(outwards: Vec2) -> Align2 {
    match (outwards.x > 0.0, outwards.y > 0.0) {
        (true, true) => Align2::LEFT_TOP,
        (true, false) => Align2::LEFT_BOTTOM,
        (false, true) => Align2::RIGHT_TOP,
        (false, false) => Align2::RIGHT_BOTTOM,
    }
}
