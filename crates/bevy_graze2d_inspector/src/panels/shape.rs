//! The editor of a collider's shape.

use bevy_egui::egui::{ComboBox, DragValue, Ui};
use bevy_graze2d::{Collider, ConvexHull, Shape};
use bevy_math::Vec2;

use super::widgets::{count, form, size_row, vector_row};

/// A hull with more vertices than this is edited in the world only.
const MOST_VERTICES_LISTED: usize = 12;

/// Each kind of shape, and how to make one that fills a box around the origin.
const KINDS: [(&str, fn(Vec2) -> Collider); 6] = [
    ("Circle", |size| Collider::circle(size.max_element() / 2.0)),
    ("Rectangle", |size| Collider::rectangle(size.x, size.y)),
    ("Capsule", |size| Collider::capsule(size.min_element() / 4.0, size.max_element() / 2.0)),
    ("Segment", |size| Collider::segment(-size / 2.0, size / 2.0)),
    ("Ellipse", |size| Collider::ellipse(size.x / 2.0, size.y / 3.0)),
    ("Regular polygon", |size| Collider::regular_polygon(size.max_element() / 2.0, 6)),
];

pub(super) fn edit(ui: &mut Ui, collider: &mut Collider) {
    form(ui, "shape", |ui| {
        kind(ui, &mut collider.shape);
        sizes(ui, &mut collider.shape);
        size_row(ui, "Rounding", &mut collider.rounding);
        vector_row(ui, "Offset", &mut collider.offset);
    });
}

fn kind(ui: &mut Ui, shape: &mut Shape) {
    let current = match shape {
        Shape::Circle { .. } => "Circle",
        Shape::Rectangle { .. } => "Rectangle",
        Shape::Capsule { .. } => "Capsule",
        Shape::Segment { .. } => "Segment",
        Shape::Ellipse { .. } => "Ellipse",
        Shape::RegularPolygon { .. } => "Regular polygon",
        Shape::ConvexHull(_) => "Convex hull",
        _ => "Other",
    };
    let label = ui.label("Kind");
    let choice = ComboBox::from_id_salt("kind").selected_text(current).show_ui(ui, |ui| {
        let outline: Vec<Vec2> = match Collider::from(shape.clone()).at(Vec2::ZERO) {
            Ok(placed) => placed.outline(8).collect(),
            Err(_) => vec![Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::Y],
        };
        let size = 2.0 * outline.iter().fold(Vec2::ZERO, |half, point| half.max(point.abs()));
        for (title, make) in KINDS {
            if ui.selectable_label(title == current, title).clicked() && title != current {
                *shape = make(size).shape;
            }
        }
        if ui.selectable_label(current == "Convex hull", "Convex hull").clicked() {
            set_hull(shape, outline);
        }
    });
    choice.response.labelled_by(label.id);
    ui.end_row();
}

fn sizes(ui: &mut Ui, shape: &mut Shape) {
    match shape {
        Shape::Circle { radius } => size_row(ui, "Radius", radius),
        Shape::Rectangle { width, height } => {
            size_row(ui, "Width", width);
            size_row(ui, "Height", height);
        }
        Shape::Capsule { radius, length } => {
            size_row(ui, "Radius", radius);
            size_row(ui, "Length", length);
        }
        Shape::Segment { a, b } => {
            vector_row(ui, "From", a);
            vector_row(ui, "To", b);
        }
        Shape::Ellipse { half_width, half_height } => {
            size_row(ui, "Half width", half_width);
            size_row(ui, "Half height", half_height);
        }
        Shape::RegularPolygon { circumradius, sides } => {
            size_row(ui, "Circumradius", circumradius);
            let label = ui.label("Sides");
            let sides =
                DragValue::new(sides).speed(0.1).range(3..=1000).clamp_existing_to_range(false);
            ui.add(sides).labelled_by(label.id);
            ui.end_row();
        }
        Shape::ConvexHull(hull) if hull.vertices().len() > MOST_VERTICES_LISTED => {
            ui.label("Vertices");
            ui.label(count(hull.vertices().len()));
            ui.end_row();
        }
        Shape::ConvexHull(hull) => {
            // A hull reorders and drops points, so the rows keep their own while one is being edited.
            let id = ui.id().with("vertices");
            let is_editing =
                ui.ctx().dragged_id().or(ui.memory(|memory| memory.focused())).is_some();
            let kept = ui.data(|data| data.get_temp::<Vec<Vec2>>(id)).filter(|points| {
                is_editing
                    && ConvexHull::new(points.iter().copied()).is_ok_and(|same| same == *hull)
            });
            let mut points = kept.unwrap_or_else(|| hull.vertices().to_vec());
            for (index, point) in points.iter_mut().enumerate() {
                vector_row(ui, &format!("Vertex {index}"), point);
            }
            ui.data_mut(|data| data.insert_temp(id, points.clone()));
            set_hull(shape, points);
        }
        _ => {}
    }
}

/// Points that have no hull, such as a typed NaN, leave the shape as it is.
fn set_hull(shape: &mut Shape, points: Vec<Vec2>) {
    if let Ok(hull) = ConvexHull::new(points) {
        *shape = Shape::ConvexHull(hull);
    }
}
