//! Box2D's own C functions, as boxdd builds them. Its safe wrappers check every shape in every call,
//! which is no part of Box2D's time. Nor are its assertions, which `CFLAGS=-DNDEBUG` turns off.

use boxdd_sys::ffi::{self, b2Capsule, b2Circle, b2Polygon, b2Rot, b2Transform, b2Vec2};
use graze2d::Vec2;

use crate::{
    Found,
    samples::{Sample, Shape, direction},
};

const MAX_VERTICES: u32 = 8;

pub struct Body {
    form: Form,
    position: Vec2,
    /// The cosine and the sine of its angle.
    turn: Vec2,
}

enum Form {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygon(b2Polygon),
}

pub fn has(shape: Shape) -> bool {
    !matches!(shape, Shape::Regular(sides) if sides > MAX_VERTICES)
}

impl Body {
    pub fn new(sample: &Sample) -> Self {
        let (radius, end) = (sample.size.x, sample.size * Vec2::Y);
        let form = match sample.shape {
            Shape::Circle => Form::Circle(b2Circle { center: vector(Vec2::ZERO), radius }),
            Shape::Capsule => {
                Form::Capsule(b2Capsule { center1: vector(-end), center2: vector(end), radius })
            }
            Shape::Box | Shape::Regular(_) | Shape::Hull(_) => {
                let corners: Vec<b2Vec2> = sample.corners().into_iter().map(vector).collect();
                // SAFETY: the count is the list's length, and the hull is Box2D's own.
                Form::Polygon(unsafe {
                    ffi::b2MakePolygon(
                        &ffi::b2ComputeHull(corners.as_ptr(), corners.len() as _),
                        0.0,
                    )
                })
            }
        };
        Self { form, position: sample.position, turn: direction(sample.angle) }
    }
}

/// Box2D wants the polygon first, and the other shape's pose in the first one's frame.
pub fn contact(b: &Body, a: &Body) -> Found {
    let back = a.turn * Vec2::new(1.0, -1.0);
    let (offset, turn) = (back.rotate(b.position - a.position), back.rotate(b.turn));
    let relative = b2Transform { p: vector(offset), q: b2Rot { c: turn.x, s: turn.y } };
    // SAFETY: each function only reads the two shapes, which are valid and outlive it.
    let manifold = unsafe {
        match (&a.form, &b.form) {
            (Form::Circle(a), Form::Circle(b)) => ffi::b2CollideCircles(a, b, relative),
            (Form::Polygon(a), Form::Circle(b)) => ffi::b2CollidePolygonAndCircle(a, b, relative),
            (Form::Polygon(a), Form::Polygon(b)) => ffi::b2CollidePolygons(a, b, relative),
            (Form::Capsule(a), Form::Capsule(b)) => ffi::b2CollideCapsules(a, b, relative),
            _ => unreachable!("no kind of pair has these shapes"),
        }
    };
    let points = &manifold.points[..manifold.pointCount as usize];
    let depth = points.iter().map(|point| -point.separation).reduce(f32::max)?;
    Some((a.turn.rotate(Vec2::new(manifold.normal.x, manifold.normal.y)), depth))
}

fn vector(Vec2 { x, y }: Vec2) -> b2Vec2 {
    b2Vec2 { x, y }
}
