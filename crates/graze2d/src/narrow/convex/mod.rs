//! The one convex form that every test works on: a polygon and a radius.

mod core;
mod order;

pub(crate) use self::core::Core;
pub(crate) use crate::shape::Vectors;
pub(crate) use order::{Ordered, numbers_of};
