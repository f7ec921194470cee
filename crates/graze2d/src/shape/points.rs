//! Shapes that are compared, printed and stored as a list of points.

/// Implements that for a shape that wraps an `Arc`, is built by `new`, and gives its points by a method.
macro_rules! known_by_points {
    ($shape:ty, $points:ident) => {
        impl PartialEq for $shape {
            fn eq(&self, other: &Self) -> bool {
                std::sync::Arc::ptr_eq(&self.0, &other.0) || self.$points() == other.$points()
            }
        }

        impl std::fmt::Debug for $shape {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.$points().fmt(formatter)
            }
        }

        impl TryFrom<Vec<glam::Vec2>> for $shape {
            type Error = $crate::ShapeError;

            fn try_from(points: Vec<glam::Vec2>) -> Result<Self, Self::Error> {
                Self::new(points)
            }
        }

        impl From<$shape> for Vec<glam::Vec2> {
            fn from(shape: $shape) -> Self {
                shape.$points().to_vec()
            }
        }
    };
}

pub(super) use known_by_points;
