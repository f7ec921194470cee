//! What the inspector draws over the world, and what the pointer does there.

mod axes;
mod handles;
mod lens;
mod pointer;
mod snapping;

pub(crate) use axes::{decisive_color, shown_axes};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, Context, Id, LayerId, Order, Painter, Pos2, Shape};
use bevy_graze::live::{placed, pose_of};
use bevy_graze2d::Types2d;
use bevy_graze2d::{Bounds, Collider, PlacedCollider};
use bevy_math::Vec2;
pub(crate) use lens::{Lens, is_shown};
pub(crate) use pointer::Drag;
use snapping::Snapping;

use crate::CollisionInspector;

/// The colours of the selected collider, and of the one that it is compared with.
pub(crate) const SIDE_COLORS: [Color32; 2] =
    [Color32::from_rgb(90, 205, 255), Color32::from_rgb(255, 125, 200)];

/// How far the grip that turns a collider stands off it, in points.
const TURN_GRIP_CLEARANCE: f32 = 24.0;

/// A shape with more lines than this in view is left to the debug drawing.
const MOST_LINES: usize = 20_000;

pub(crate) fn show(
    context: &Context,
    world: &mut World,
    inspector: &mut CollisionInspector,
    drag: &mut Option<Drag>,
    lens: Lens,
) {
    if inspector.picks_in_world {
        pointer::follow(context, world, inspector, drag, lens);
    }

    let painter = context.layer_painter(LayerId::new(Order::Background, Id::new("graze2d")));
    Snapping::new(inspector.snap, lens).paint(&painter);
    let shapes = [inspector.selected, inspector.compared]
        .map(|entity| placed::<Types2d>(world, entity?)?.ok());
    if inspector.pair().is_some() {
        // The rest of the world steps back, so that the axes can be read.
        painter.rect_filled(painter.clip_rect(), 0.0, Color32::from_black_alpha(130));
    }
    for (shape, color) in shapes.iter().zip(SIDE_COLORS) {
        shape.iter().for_each(|shape| highlight(&painter, shape, color, lens));
    }
    match (inspector.selected, inspector.compared, shapes) {
        (Some(a), Some(b), [Some(first), Some(second)]) => {
            let (axes, _) = shown_axes(world, a, b).unwrap_or_default();
            axes::paint(&painter, &[first, second], &axes, lens);
        }
        (Some(entity), None, _) if inspector.picks_in_world => {
            paint_grips(&painter, world, entity, lens)
        }
        _ => {}
    }
}

fn highlight(painter: &Painter, shape: &PlacedCollider, color: Color32, lens: Lens) {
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

fn paint_grips(painter: &Painter, world: &World, entity: Entity, lens: Lens) {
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
