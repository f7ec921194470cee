//! The pairs, as plain data that every engine is given.

use std::f32::consts::TAU;

use fastrand::Rng;
use graze2d::{Collider, PlacedCollider, Pose, Vec2};

/// Few enough to stay in the cache.
const PAIRS: usize = 2048;

/// Each kind of pair: its name, its two shapes, and whether they are turned at random.
pub const KINDS: [(&str, [Shape; 2], bool); 9] = [
    ("circles", [Shape::Circle; 2], true),
    ("circle and axis-aligned box", [Shape::Circle, Shape::Box], false),
    ("circle and box", [Shape::Circle, Shape::Box], true),
    ("axis-aligned boxes", [Shape::Box; 2], false),
    ("boxes", [Shape::Box; 2], true),
    ("hexagons", [Shape::Regular(6); 2], true),
    ("capsules", [Shape::Capsule; 2], true),
    ("irregular hulls", [Shape::Hull(5), Shape::Hull(7)], true),
    ("32-gons", [Shape::Regular(32); 2], true),
];

#[derive(Clone, Copy)]
pub enum Shape {
    Circle,
    Box,
    Regular(u32),
    /// So many corners, unevenly spaced on an ellipse.
    Hull(u32),
    Capsule,
}

pub struct Sample {
    pub shape: Shape,
    /// Half the sides of a box or an ellipse. Otherwise X is the radius, and Y half a capsule's length.
    pub size: Vec2,
    pub position: Vec2,
    pub angle: f32,
}

impl Sample {
    pub fn placed(&self) -> PlacedCollider {
        let pose = Pose::new(self.position, self.angle, Vec2::ONE);
        self.collider().at(pose).expect("the sample is valid")
    }

    /// The corners of a polygon, in its own frame.
    pub fn corners(&self) -> Vec<Vec2> {
        self.collider().at(Vec2::ZERO).expect("the sample is valid").vertices().collect()
    }

    fn collider(&self) -> Collider {
        match self.shape {
            Shape::Circle => Collider::circle(self.size.x),
            Shape::Box => Collider::rectangle(2.0 * self.size.x, 2.0 * self.size.y),
            Shape::Regular(sides) => {
                let turns = (0..sides).map(|corner| corner as f32 / sides as f32);
                Collider::convex_hull(turns.map(|turn| direction(TAU * turn) * self.size.x))
                    .expect("the points are finite")
            }
            Shape::Hull(sides) => {
                let mut rng = Rng::with_seed(self.size.x.to_bits().into());
                let turns =
                    (0..sides).map(|corner| (corner as f32 + 0.6 * rng.f32()) / sides as f32);
                Collider::convex_hull(turns.map(|turn| direction(TAU * turn) * self.size))
                    .expect("the points are finite")
            }
            Shape::Capsule => Collider::capsule(self.size.x, 2.0 * self.size.y),
        }
    }
}

/// Pairs at random places, among those whose bounds overlap.
pub fn pairs(shapes: [Shape; 2], turns: bool) -> Vec<[Sample; 2]> {
    let mut rng = Rng::with_seed(7);
    let mut sample = |shape| Sample {
        shape,
        size: 4.0 + 4.0 * Vec2::new(rng.f32(), rng.f32()),
        position: 64.0 * Vec2::new(rng.f32(), rng.f32()),
        angle: if turns { TAU * rng.f32() } else { 0.0 },
    };
    std::iter::repeat_with(|| shapes.map(&mut sample))
        .filter(|[a, b]| a.placed().bounds().intersects(&b.placed().bounds()))
        .take(PAIRS)
        .collect()
}

/// The cosine and the sine of an angle.
pub fn direction(radians: f32) -> Vec2 {
    Pose::new(Vec2::ZERO, radians, Vec2::ONE).x_axis
}
