//! Polygons of any number of islands and holes.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec2;

use super::{
    PartId, Surface,
    assembly::{Assembly, Inside},
    concave::{Edges, checked_rings},
    surface::{key_of, link_exactly},
};
use crate::{
    Collider, Pose, Shape, ShapeError,
    limits::MAX_VERTICES,
    shape::{
        error::check_size,
        rings::{edges_of, fill, is_convex},
    },
};

/// Any number of islands and holes, as [`Collider::from_mask`] and [`Collider::subtract`] make. Clones share it.
///
/// Serde stores it as a list of rings. To reflection it is one value: replace it whole.
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<Vec<Vec2>>", into = "Vec<Vec<Vec2>>")
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct MultiPolygon(Arc<Assembly>);

impl MultiPolygon {
    /// What lies inside an odd number of `rings`. They may come in any order, run either way round, touch and cross.
    ///
    /// # Errors
    ///
    /// As [`ConcavePolygon::new`](crate::ConcavePolygon::new).
    pub fn new(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>,
    ) -> Result<Self, ShapeError> {
        let given = checked_rings(Vec::new(), rings)?;
        Edges::new(given.iter().flat_map(|ring| edges_of(ring)).collect())?;
        let mut tidy = fill::even_odd(&given);
        let sorted_edges = |rings: &[Vec<Vec2>]| {
            let edges = rings.iter().flat_map(|ring| edges_of(ring));
            let mut keys: Vec<_> = edges.map(|edge| edge.map(key_of)).collect();
            keys.sort_unstable();
            keys
        };
        // What was saved keeps its order, and so gives the same bits as before.
        if sorted_edges(&given) == sorted_edges(&tidy.rings) {
            tidy.rings = given;
        }
        Self::of_tidy(tidy)
    }

    fn of_tidy(tidy: fill::Tidy) -> Result<Self, ShapeError> {
        let mut surfaces = match tidy.rings.iter().map(Vec::len).sum() {
            0 => return Err(ShapeError::NoArea),
            count @ ..=MAX_VERTICES => Vec::with_capacity(count),
            _ => return Err(ShapeError::TooManyVertices),
        };
        for ring in &tidy.rings {
            let edges = edges_of(ring).zip(surfaces.len()..);
            surfaces
                .extend(edges.map(|([a, b], index)| Surface::between(a, b, PartId::index(index))));
        }
        link_exactly(&mut surfaces);
        let assembly = Assembly::new(surfaces, Inside::Rings(tidy));
        check_size("extent", (assembly.bounds.max - assembly.bounds.min).max_element())?;
        Ok(Self(Arc::new(assembly)))
    }

    /// The outlines of its islands, which run counter-clockwise, and of its holes, which run clockwise.
    ///
    /// A [`Part::Index`](crate::Part::Index) counts their edges in this order.
    pub fn rings(&self) -> &[Vec<Vec2>] {
        self.0.rings()
    }

    /// The same, moved, turned, scaled or mirrored by `pose`.
    ///
    /// # Errors
    ///
    /// If it is invalid at that pose.
    pub fn transformed(&self, pose: impl Into<Pose>) -> Result<Self, ShapeError> {
        let pose = pose.into();
        Collider::from(Shape::MultiPolygon(self.clone())).at(pose)?;
        let ring = |ring: &Vec<Vec2>| {
            let mut ring: Vec<Vec2> = ring.iter().map(|&at| pose.transform_point(at)).collect();
            if pose.winding() < 0.0 {
                ring.reverse();
            }
            fill::without_repeats(ring)
        };
        let rings = self.rings().iter().map(ring).filter(|ring| ring.len() > 2).collect();
        Self::of_tidy(fill::Tidy { rings, is_rounded: true })
    }

    pub(crate) fn assembly(&self) -> &Arc<Assembly> {
        &self.0
    }
}

impl Collider {
    /// A hull if that is all that the rings are, and else a [`MultiPolygon`].
    pub(in crate::shape) fn of_tidy(tidy: fill::Tidy) -> Result<Self, ShapeError> {
        match &tidy.rings[..] {
            [ring] if is_convex(ring) => Self::convex_hull(ring.iter().copied()),
            _ => Ok(Shape::MultiPolygon(MultiPolygon::of_tidy(tidy)?).into()),
        }
    }
}

impl PartialEq for MultiPolygon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.rings() == other.rings()
    }
}

impl fmt::Debug for MultiPolygon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rings().fmt(formatter)
    }
}

impl TryFrom<Vec<Vec<Vec2>>> for MultiPolygon {
    type Error = ShapeError;

    fn try_from(rings: Vec<Vec<Vec2>>) -> Result<Self, ShapeError> {
        Self::new(rings)
    }
}

impl From<MultiPolygon> for Vec<Vec<Vec2>> {
    fn from(polygon: MultiPolygon) -> Self {
        polygon.rings().to_vec()
    }
}
