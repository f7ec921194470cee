//! Chains of segments.

use std::sync::Arc;

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec2;

use super::{
    PartId, Surface,
    assembly::{Assembly, Inside},
    surface::link_exactly,
};
use crate::{
    ShapeError,
    limits::MAX_VERTICES,
    shape::{
        error::{check_size, checked_points},
        points::known_by_points,
    },
};

/// A chain of segments that collides on both sides, and has no inside. Clones share it.
///
/// It is a closed loop if its last point is its first. Serde stores it as a list of points. To
/// reflection it is one value: replace it whole.
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<Vec2>", into = "Vec<Vec2>")
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct Polyline(Arc<Shared>);

struct Shared {
    points: Vec<Vec2>,
    assembly: Arc<Assembly>,
}

impl Polyline {
    /// The chain through `points`, which may repeat, be collinear, and cross.
    ///
    /// # Errors
    ///
    /// If there are fewer than two distinct points or more than [`MAX_VERTICES`], if one is not
    /// finite, or if the longer side is not a valid size.
    pub fn new(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        let points = checked_points(points, 2, MAX_VERTICES)?;
        let segments = points.array_windows().enumerate().filter(|(_, [a, b])| a != b);
        let both_sides = |(index, &[a, b]): (usize, &[Vec2; 2])| {
            [(a, b), (b, a)].map(|(start, end)| Surface::between(start, end, PartId::index(index)))
        };
        let mut surfaces: Vec<Surface> = segments.flat_map(both_sides).collect();
        if surfaces.is_empty() {
            return Err(ShapeError::TooFewVertices { found: 1, needed: 2 });
        }
        link_exactly(&mut surfaces);
        let assembly = Arc::new(Assembly::new(surfaces, Inside::Nothing));
        check_size("extent", (assembly.bounds.max - assembly.bounds.min).max_element())?;
        Ok(Self(Arc::new(Shared { points, assembly })))
    }

    /// The points, as they were given.
    pub fn points(&self) -> &[Vec2] {
        &self.0.points
    }

    pub(crate) fn assembly(&self) -> &Arc<Assembly> {
        &self.0.assembly
    }
}

known_by_points!(Polyline, points);
