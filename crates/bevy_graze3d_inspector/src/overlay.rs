//! What the inspector draws over the world.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Align2, Color32, FontId, Painter, Shape, Stroke};
use bevy_graze::{
    inspector::{SIDE_COLORS, ShownAxis},
    live::pose_of,
    words::short,
};
use bevy_graze3d::{AxisSource, PlacedCollider, Types3d};
use bevy_math::Vec3;

use crate::{lens::Lens, pointer::Handles};

/// A shape with more lines than this is left to the debug drawing.
const MOST_LINES: usize = 20_000;

/// Those of X, Y and Z.
const AXIS_COLORS: [Color32; 3] = [
    Color32::from_rgb(255, 105, 105),
    Color32::from_rgb(130, 225, 110),
    Color32::from_rgb(110, 160, 255),
];

/// Sizes on the screen, in points.
const CLEARANCE: f32 = 22.0;
const FURTHEST_ASIDE: f32 = 150.0;
const LONGEST_BAR: f32 = 400.0;
const BAR: f32 = 4.0;

fn line(painter: &Painter, ends: [Vec3; 2], stroke: impl Into<Stroke>, lens: Lens) {
    lens.line(ends).map(|ends| painter.line_segment(ends, stroke));
}

pub(crate) fn highlight(painter: &Painter, shape: &PlacedCollider, color: Color32, lens: Lens) {
    let lines = shape.wireframe(lens.eye(shape.bounds().center()), 64);
    if lines.len() <= MOST_LINES {
        lines.into_iter().for_each(|ends| line(painter, ends, (2.0, color), lens));
    }
}

pub(crate) fn paint_grips(painter: &Painter, world: &World, entity: Entity, lens: Lens) {
    let Ok(pose) = pose_of::<Types3d>(world, entity) else { return };
    let handles = Handles::around(pose.translation, lens);
    for (axis, color) in AXIS_COLORS.into_iter().enumerate() {
        handles
            .ring(axis)
            .for_each(|ends| line(painter, ends, (1.5, color.gamma_multiply(0.7)), lens));
        line(painter, handles.arrow(axis), (2.5, color), lens);
        lens.to_screen(handles.arrow(axis)[1])
            .map(|tip| painter.circle(tip, 5.0, color, (1.0, Color32::BLACK)));
    }
}

/// The axis that gave the answer, beside the pair, with the projection of each shape on it.
pub(crate) fn paint_axis(
    painter: &Painter,
    [a, b]: &[PlacedCollider; 2],
    axis: &ShownAxis<Vec3>,
    lens: Lens,
) {
    let (gap, color, along) = (a.separation(b), axis.decisive_color(), axis.direction);
    let middle = gap.point.midpoint(gap.other_point);
    let point = lens.point_size(middle);
    if let Some(AxisSource::Edges(edges)) = a.tested_axes(b).first().map(|axis| axis.source) {
        edges.into_iter().for_each(|edge| line(painter, edge, (BAR, color), lens));
    }

    // It stands on the side that is nearer to the middle of the screen.
    let across =
        along.cross(lens.eye(middle) - middle).normalize_or(along.any_orthonormal_vector());
    let (origin, sight) = lens.ray(lens.viewport.center());
    let side = across * across.dot((origin - middle).reject_from_normalized(sight)).signum();
    let reach = |shape: &PlacedCollider| {
        shape.vertices().map(|vertex| side.dot(vertex - middle)).fold(0.0, f32::max)
            + shape.radius()
    };
    let aside = (reach(a).max(reach(b)) / point + CLEARANCE).min(FURTHEST_ASIDE);
    let at = |place: f32, out: f32| {
        let offset = (place - along.dot(middle)).clamp(-LONGEST_BAR * point, LONGEST_BAR * point);
        middle + along * offset + side * (out * point)
    };
    for ((projection, color), out) in axis.projections.into_iter().zip(SIDE_COLORS).zip([-BAR, BAR])
    {
        line(painter, projection.map(|place| at(place, aside + out)), (BAR, color), lens);
    }
    let edges = [axis.projections[0][1], axis.projections[1][0]];
    line(painter, edges.map(|place| at(place, aside)), (BAR, color), lens);
    for ends in edges
        .into_iter()
        .filter_map(|place| lens.line([at(place, 0.0), at(place, aside + 2.0 * BAR)]))
    {
        painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, color), 4.0, 4.0));
    }
    if let Some([inner, outer]) =
        lens.line([0.0, aside + 5.0 * BAR].map(|out| at(edges[0].midpoint(edges[1]), out)))
    {
        let verdict = if axis.gap() > 0.0 { "gap" } else { "least overlap" };
        let anchor = if outer.x < inner.x { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        painter.text(
            outer,
            anchor,
            format!("{verdict} {}", short(axis.gap().abs())),
            FontId::proportional(14.0),
            color,
        );
    }
}
