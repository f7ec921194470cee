//! Shapes and tests, laid out to be drawn. No step uses them.

mod axes;
mod outline;

pub use axes::TestedAxis;
