//! Lines, triangles and axes, for showing shapes and their tests. No step uses them.

mod axes;
mod wireframe;

pub use axes::{AxisSource, TestedAxis};
