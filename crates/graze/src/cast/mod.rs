//! What shape casts take and give, and casts of shapes that turn.

mod turning;

pub(crate) use turning::{Touch, Turning};

use crate::{Dimension, Vector};

/// The straight path of a ray or a shape.
#[derive(Clone, Copy, Debug)]
pub struct Path<V> {
    /// Of unit length.
    pub direction: V,
    /// How far it goes. It may be infinite.
    pub length: f32,
}

impl<V: Vector> Path<V> {
    /// `direction` may have any length. There is no path if it is zero or not finite, or if `length` is negative.
    #[inline]
    pub fn new(direction: V, length: f32) -> Option<Self> {
        let scale = direction.wide_length();
        let direction = V::from_fn(|axis| (f64::from(direction[axis]) / scale) as f32);
        (direction.is_finite() && length >= 0.0).then_some(Self { direction, length })
    }
}

/// What a cast does where it only grazes its target.
#[derive(Clone, Copy, Debug)]
pub enum Grazing {
    /// It hits.
    Ray,
    /// It passes, unless it has no width and the target goes on in another at that side.
    Shape {
        /// Whether the target does so to the right of the path, and to the left.
        seams: [bool; 2],
    },
}

/// Where a ray or a moving shape first meets a shape.
#[derive(Clone, Copy, Debug)]
pub struct CastHit<D: Dimension> {
    /// How far it travelled.
    pub distance: f32,
    /// Where they meet. If it started inside, a point where they overlap.
    pub point: D::Vector,
    /// The unit normal that points out of the surface that was hit. From inside, the shortest way out.
    pub normal: D::Vector,
    /// Whether it overlapped the shape from the start. The distance is then 0.
    pub started_inside: bool,
    /// The part that was hit.
    pub part: D::Part,
    /// Whether that is the back of a surface that has two sides.
    pub is_back_face: bool,
    /// The part of the moving shape that hit it.
    pub own_part: D::Part,
}
