//! The editor of a collider's shape.

use bevy_egui::egui::{ComboBox, DragValue, Ui};
use bevy_graze2d::{Bounds, Collider, ConvexHull, Shape, ShapeError, TileGrid};
use bevy_math::Vec2;

use bevy_graze::inspector::widgets::{count, fact_row, form, size_row, vector_row};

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

/// Each kind that is made from an outline.
const OUTLINED: [(&str, fn(Vec<Vec2>) -> Result<Collider, ShapeError>); 3] = [
    ("Convex hull", Collider::convex_hull),
    ("Polygon", Collider::polygon),
    ("Polyline", Collider::polyline),
];

/// The names of a grid's constant tiles, in their order.
const TILES: [&str; 6] =
    ["Empty", "Solid", "Lower right", "Lower left", "Upper right", "Upper left"];

/// `brush` is the place, among its tiles, of the one that is painted into a grid.
pub(crate) fn edit(ui: &mut Ui, collider: &mut Collider, brush: &mut Option<usize>) {
    form(ui, "shape", |ui| {
        kind(ui, &mut collider.shape);
        sizes(ui, &mut collider.shape);
        collider.as_grid().inspect(|grid| choose_brush(ui, grid, brush));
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
        Shape::Polygon(_) => "Polygon",
        Shape::MultiPolygon(_) => "Multi-polygon",
        Shape::Polyline(_) => "Polyline",
        Shape::Compound(_) => "Compound",
        Shape::Grid(_) => "Grid",
        _ => "Other",
    };
    let label = ui.label("Kind");
    let choice = ComboBox::from_id_salt("kind").selected_text(current).show_ui(ui, |ui| {
        let outline = outline_of(shape);
        let size = 2.0 * outline.iter().fold(Vec2::ZERO, |half, point| half.max(point.abs()));
        for (title, make) in KINDS {
            if ui.selectable_label(title == current, title).clicked() && title != current {
                *shape = make(size).shape;
            }
        }
        for (title, make) in OUTLINED {
            if ui.selectable_label(title == current, title).clicked()
                && title != current
                && let Ok(made) = make(outline.clone())
            {
                *shape = made.shape;
            }
        }
    });
    choice.response.labelled_by(label.id);
    ui.end_row();
}

/// What a change of kind keeps of a shape.
fn outline_of(shape: &Shape) -> Vec<Vec2> {
    match (shape, Collider::from(shape.clone()).at(Vec2::ZERO)) {
        (Shape::Polygon(polygon), _) => polygon.outline().to_vec(),
        (Shape::Polyline(line), _) => line.points().to_vec(),
        (_, Ok(placed)) if placed.is_convex() => placed.outline(8).collect(),
        (_, Ok(placed)) => {
            let Bounds { min, max } = placed.bounds();
            vec![min, min.with_x(max.x), max, max.with_x(min.x)]
        }
        (_, Err(_)) => vec![Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::Y],
    }
}

fn choose_brush(ui: &mut Ui, grid: &TileGrid, brush: &mut Option<usize>) {
    let name = |index: usize| {
        TILES
            .get(index)
            .map_or_else(|| format!("Tile {}", index + 1 - TILES.len()), |&name| name.into())
    };
    let current = brush.map_or("Nothing".into(), name);
    let label = ui.label("Paint");
    let choice = ComboBox::from_id_salt("brush").selected_text(current).show_ui(ui, |ui| {
        ui.selectable_value(brush, None, "Nothing");
        for index in 0..grid.tiles().count() {
            ui.selectable_value(brush, Some(index), name(index));
        }
    });
    choice.response.labelled_by(label.id).on_hover_text("What a click in the grid puts there.");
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
            fact_row(ui, "Vertices", count(hull.vertices().len()));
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
            // Points that have no hull, such as a typed NaN, leave the shape as it is.
            if let Ok(edited) = ConvexHull::new(points) {
                *hull = edited;
            }
        }
        Shape::Polygon(polygon) => {
            fact_row(ui, "Vertices", count(polygon.outline().len()));
            fact_row(ui, "Holes", count(polygon.holes().len()));
        }
        Shape::MultiPolygon(polygon) => {
            fact_row(ui, "Vertices", count(polygon.rings().iter().map(Vec::len).sum()));
            fact_row(ui, "Outlines", count(polygon.rings().len()));
        }
        Shape::Polyline(line) => fact_row(ui, "Vertices", count(line.points().len())),
        Shape::Compound(compound) => fact_row(ui, "Parts", count(compound.parts().len())),
        Shape::Grid(grid) => {
            let (size, cell) = (grid.size(), grid.cell_size());
            fact_row(ui, "Cells", format!("{} × {}, each {} × {}", size.x, size.y, cell.x, cell.y));
        }
        _ => {}
    }
}
