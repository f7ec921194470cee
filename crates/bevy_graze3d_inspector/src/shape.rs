//! The editor of a collider's shape.

use bevy_egui::egui::{ComboBox, Ui};
use bevy_graze::inspector::widgets::{count, fact_row, form, size_row, vector_row};
use bevy_graze3d::{Collider, Shape};
use bevy_math::Vec3;

/// Each kind of shape, and how to make one that fills a box around the origin.
const KINDS: [(&str, fn(Vec3) -> Collider); 7] = [
    ("Sphere", |size| Collider::sphere(size.max_element() / 2.0)),
    ("Cuboid", |size| Collider::cuboid(size.x, size.y, size.z)),
    ("Capsule", |size| Collider::capsule(size.min_element() / 4.0, size.max_element() / 2.0)),
    ("Cylinder", |size| Collider::cylinder(size.x.max(size.z) / 2.0, size.y)),
    ("Cone", |size| Collider::cone(size.x.max(size.z) / 2.0, size.y)),
    ("Segment", |size| Collider::segment(-size / 2.0, size / 2.0)),
    ("Triangle", |size| {
        Collider::triangle(-size / 2.0, size.with_y(-size.y) / 2.0, Vec3::Y * size / 2.0)
    }),
];

const HULL: &str = "Convex hull";

pub(crate) fn edit(ui: &mut Ui, collider: &mut Collider) {
    form(ui, "shape", |ui| {
        kind(ui, &mut collider.shape);
        sizes(ui, &mut collider.shape);
        size_row(ui, "Rounding", &mut collider.rounding);
        vector_row(ui, "Offset", &mut collider.offset);
    });
}

fn kind(ui: &mut Ui, shape: &mut Shape) {
    let current = match shape {
        Shape::Sphere { .. } => "Sphere",
        Shape::Cuboid { .. } => "Cuboid",
        Shape::Capsule { .. } => "Capsule",
        Shape::Cylinder { .. } => "Cylinder",
        Shape::Cone { .. } => "Cone",
        Shape::Segment { .. } => "Segment",
        Shape::Triangle { .. } => "Triangle",
        Shape::ConvexHull(_) => HULL,
        Shape::Compound(_) => "Compound",
        Shape::TriangleMesh(_) => "Triangle mesh",
        Shape::Heightfield(_) => "Heightfield",
        _ => "Other",
    };
    let label = ui.label("Kind");
    let choice = ComboBox::from_id_salt("kind").selected_text(current).show_ui(ui, |ui| {
        for (title, make) in
            KINDS.map(|(title, make)| (title, Some(make))).into_iter().chain([(HULL, None)])
        {
            if ui.selectable_label(title == current, title).clicked() && title != current {
                let points = points_of(shape);
                let size =
                    2.0 * points.iter().fold(Vec3::ZERO, |half, point| half.max(point.abs()));
                let made =
                    make.map_or_else(|| Collider::convex_hull(points), |make| Ok(make(size)));
                made.into_iter().for_each(|made| *shape = made.shape);
            }
        }
    });
    choice.response.labelled_by(label.id);
    ui.end_row();
}

/// What a change of kind keeps of a shape.
fn points_of(shape: &Shape) -> Vec<Vec3> {
    let placed = Collider::from(shape.clone())
        .at(Vec3::ZERO)
        .or_else(|_| Collider::default().at(Vec3::ZERO));
    placed.map_or(Vec::new(), |placed| match shape {
        Shape::TriangleMesh(_) | Shape::Heightfield(_) => placed.triangles().concat(),
        _ => placed.wireframe(Vec3::splat(1e15), 8).concat(),
    })
}

fn sizes(ui: &mut Ui, shape: &mut Shape) {
    match shape {
        Shape::Sphere { radius } => size_row(ui, "Radius", radius),
        Shape::Cuboid { size } => {
            (0..3)
                .zip(["Width", "Height", "Depth"])
                .for_each(|(axis, title)| size_row(ui, title, &mut size[axis]));
        }
        Shape::Capsule { radius, length } => {
            size_row(ui, "Radius", radius);
            size_row(ui, "Length", length);
        }
        Shape::Cylinder { radius, height } | Shape::Cone { radius, height } => {
            size_row(ui, "Radius", radius);
            size_row(ui, "Height", height);
        }
        Shape::Segment { a, b } => {
            vector_row(ui, "From", a);
            vector_row(ui, "To", b);
        }
        Shape::Triangle { a, b, c } => {
            (0..)
                .zip([a, b, c])
                .for_each(|(index, corner)| vector_row(ui, &format!("Vertex {index}"), corner));
        }
        Shape::ConvexHull(hull) => fact_row(ui, "Vertices", count(hull.vertices().len())),
        Shape::Compound(compound) => fact_row(ui, "Parts", count(compound.parts().len())),
        Shape::TriangleMesh(mesh) => fact_row(ui, "Triangles", count(mesh.triangles().len())),
        Shape::Heightfield(field) => {
            fact_row(ui, "Cells", format!("{} × {}", field.size().x, field.size().y))
        }
        _ => {}
    }
}
