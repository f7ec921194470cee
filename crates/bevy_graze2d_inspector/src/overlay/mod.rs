//! What the inspector draws over the world, and what the pointer does there.

mod axes;
mod handles;
mod lens;
mod pointer;

pub(crate) use axes::paint_axes;
use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, Painter, Pos2, Shape};
use bevy_graze::{
    inspector::{SIDE_COLORS, Snapping},
    live::{placed, pose_of},
};
use bevy_graze2d::{Bounds, Collider, PlacedCollider, Types2d};
use bevy_math::Vec2;
pub(crate) use lens::Lens;
pub(crate) use pointer::Grip;

/// Lines of the grid that are closer than this many points are not drawn.
const CLOSEST_LINES: f32 = 6.0;

/// How far the grip that turns a collider stands off it, in points.
const TURN_GRIP_CLEARANCE: f32 = 24.0;

/// A shape with more lines than this in view is left to the debug drawing.
const MOST_LINES: usize = 20_000;

/// The grid that drags snap to.
pub(crate) fn paint_grid(painter: &Painter, snapping: Snapping, lens: Lens) {
    let is_visible = |spacing: &f32| spacing / lens.point_size() >= CLOSEST_LINES;
    let Some(spacing) = snapping.spacing.filter(is_visible) else { return };
    let Bounds { min, max } = lens.view_of(painter.clip_rect());
    let (first, lines) = ((min / spacing).ceil(), ((max - min) / spacing).ceil());
    for axis in 0..2 {
        for line in 0..lines[axis] as u16 {
            let ends = [min, max].map(|mut end| {
                end[axis] = (first[axis] + f32::from(line)) * spacing;
                lens.to_screen(end)
            });
            painter.line_segment(ends, (1.0, Color32::from_white_alpha(14)));
        }
    }
}

pub(crate) fn highlight(painter: &Painter, shape: &PlacedCollider, color: Color32, lens: Lens) {
    if !shape.is_convex() {
        let lines = shape.surface(lens.view_of(painter.clip_rect()), 64);
        for line in lines.iter().filter(|_| lines.len() <= MOST_LINES) {
            painter.line_segment(line.map(|point| lens.to_screen(point)), (2.0, color));
        }
        return;
    }
    let mut points: Vec<Pos2> = shape.outline(64).map(|point| lens.to_screen(point)).collect();
    points.dedup_by(|a, b| a.distance(*b) < 0.5);
    if let [a, b] = points[..] {
        painter.line_segment([a, b], (2.0, color));
    } else {
        painter.add(Shape::convex_polygon(points, color.gamma_multiply(0.1), (2.0, color)));
    }
}

/// Where a collider can be taken hold of, on the screen.
struct Grips {
    origin: Pos2,
    turn: Pos2,
    handles: Vec<Pos2>,
}

impl Grips {
    fn of(world: &World, entity: Entity, lens: Lens) -> Option<Self> {
        let (collider, shape) =
            (world.get::<Collider>(entity)?, placed::<Types2d>(world, entity)?.ok()?);
        let pose = pose_of::<Types2d>(world, entity).ok()?;
        let up = pose.y_axis.normalize_or(Vec2::Y);
        let Bounds { min, max } = shape.bounds();
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)]
            .into_iter()
            .filter(|_| !shape.is_convex());
        let top = shape
            .vertices()
            .chain(corners)
            .map(|vertex| (vertex - pose.translation).dot(up))
            .fold(0.0, f32::max);
        let height = top + shape.radius() + TURN_GRIP_CLEARANCE * lens.point_size();
        let on_screen =
            |handle: Vec2| lens.to_screen(pose.transform_point(handle + collider.offset));
        Some(Self {
            origin: lens.to_screen(pose.translation),
            turn: lens.to_screen(pose.translation + up * height),
            handles: handles::handles(&collider.shape).into_iter().map(on_screen).collect(),
        })
    }
}

pub(crate) fn paint_grips(painter: &Painter, world: &World, entity: Entity, lens: Lens) {
    let (Some(grips), Some(collider)) =
        (Grips::of(world, entity, lens), world.get::<Collider>(entity))
    else {
        return;
    };
    let color = SIDE_COLORS[0];
    painter.line_segment([grips.origin, grips.turn], (1.0, color.gamma_multiply(0.5)));
    painter.circle(grips.turn, 5.0, Color32::BLACK, (2.0, color));
    for (handle, &at) in grips.handles.iter().enumerate() {
        if handles::adds_vertex(&collider.shape, handle) {
            painter.circle(at, 3.0, Color32::BLACK, (1.0, color));
        } else {
            painter.circle(at, 4.5, Color32::WHITE, (1.5, color));
        }
    }
}
