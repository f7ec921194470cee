//! Polygons that may be concave, and may have holes.

use std::{fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec2;
use graze::bvh::{Around, Bvh};

use super::{
    PartId, Surface,
    assembly::{Assembly, Inside},
    surface::link_exactly,
};
use crate::{
    Bounds, Collider, ConvexHull, Pose, ShapeError,
    limits::MAX_VERTICES,
    shape::{
        error::{check_size, checked_points},
        rings::{counter_clockwise, edges_of, fill, is_convex, side_of},
    },
};

/// The crossings of one edge in this many are counted. A run of edges that falls between two of
/// them cannot cross itself [`MAX_VERTICES`] times.
const EDGES_PER_SAMPLE: usize = 499;

/// This many pairs of edges whose bounds overlap take as long as one crossing.
const NEIGHBOURS_PER_CROSSING: u64 = 200;

/// The edges may together be this many times as long as the shape. `i_overlay` cuts each into up to a
/// thousand columns, and keeps them all.
const MOST_LENGTHS: f64 = 10_000.0;

/// The inside of an outline, less the insides of its holes. Clones share it.
///
/// Serde stores it as a list of rings, the outline first. To reflection it is one value: replace it
/// whole.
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
pub struct ConcavePolygon(Arc<Shared>);

struct Shared {
    /// As they were given, the outline first.
    rings: Vec<Vec<Vec2>>,
    assembly: Arc<Assembly>,
    convex: Option<ConvexHull>,
}

impl ConcavePolygon {
    /// The inside of `outline`, less the insides of `holes`.
    ///
    /// Each may run either way round, and have repeated, closing and collinear vertices. They may
    /// touch and overlap each other. One that crosses itself is filled as editors fill it, by the
    /// even-odd rule. A polygon that turns out convex is tested as a hull, and has no parts.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_VERTICES`] points in all, if one is not finite, if nothing is
    /// enclosed, if the longer side is not a valid size, or if it is
    /// [too tangled](ShapeError::TooTangled).
    pub fn new(
        outline: impl IntoIterator<Item = Vec2>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>,
    ) -> Result<Self, ShapeError> {
        let rings = checked_rings(vec![checked_points(outline, 3, MAX_VERTICES)?], holes)?;
        let given = Edges::new(rings.iter().flat_map(|ring| edges_of(ring)).collect())?;
        let tidy = fill::tidy(&rings);
        let mut last = 0;
        let mut surfaces: Vec<Surface> = (tidy.rings.iter().flat_map(|ring| edges_of(ring)))
            .map(|[start, end]| {
                last = given.source_of([start, end], last);
                Surface::between(start, end, PartId::index(last))
            })
            .collect();
        link_exactly(&mut surfaces);
        let convex = match &tidy.rings[..] {
            [] => return Err(ShapeError::NoArea),
            [ring] if is_convex(ring) => Some(ConvexHull::new(ring.iter().copied())?),
            _ => None,
        };
        let assembly = Arc::new(Assembly::new(surfaces, Inside::Rings(tidy)));
        Ok(Self(Arc::new(Shared { rings, assembly, convex })))
    }

    /// The outline, as it was given.
    pub fn outline(&self) -> &[Vec2] {
        &self.0.rings[0]
    }

    /// The holes, as they were given.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = &[Vec2]> {
        self.0.rings[1..].iter().map(Vec::as_slice)
    }

    pub(crate) fn assembly(&self) -> &Arc<Assembly> {
        &self.0.assembly
    }

    pub(crate) fn as_convex(&self) -> Option<&ConvexHull> {
        self.0.convex.as_ref()
    }
}

impl Collider {
    /// What triangles cover, such as those of a mesh: a polygon, or a compound of one for each island.
    ///
    /// They may run either way round, and may overlap.
    ///
    /// # Errors
    ///
    /// If there are more than [`MAX_VERTICES`] triangles, or as [`ConcavePolygon::new`].
    pub fn from_triangles(
        triangles: impl IntoIterator<Item = [Vec2; 3]>,
    ) -> Result<Self, ShapeError> {
        let corners = checked_points(triangles.into_iter().flatten(), 3, 3 * MAX_VERTICES)?;
        let (triangles, _) = corners.as_chunks::<3>();
        Edges::new(triangles.iter().flat_map(|corners| edges_of(corners)).collect())?;
        let polygon = |rings| Ok(crate::Shape::Polygon(ConcavePolygon::try_from(rings)?).into());
        let rings: Vec<_> = triangles.iter().map(|it| counter_clockwise(it.to_vec())).collect();
        let mut islands: Vec<Self> =
            fill::union(&rings).into_iter().map(polygon).collect::<Result<_, _>>()?;
        match islands.len() {
            0 | 1 => islands.pop().ok_or(ShapeError::NoArea),
            _ => Self::compound(islands.into_iter().map(|island| (island, Pose::IDENTITY))),
        }
    }
}

/// `rings` and `more`, which have at most [`MAX_VERTICES`] finite points and a valid extent.
pub(super) fn checked_rings(
    mut rings: Vec<Vec<Vec2>>,
    more: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>,
) -> Result<Vec<Vec<Vec2>>, ShapeError> {
    let mut left = MAX_VERTICES - rings.iter().map(Vec::len).sum::<usize>();
    for ring in more {
        let ring = checked_points(ring, 0, left)?;
        left = left.checked_sub(ring.len().max(1)).ok_or(ShapeError::TooManyVertices)?;
        rings.push(ring);
    }
    let bounds = Bounds::of_points(rings.iter().flatten().copied());
    check_size("extent", (bounds.max - bounds.min).max_element().max(0.0))?;
    Ok(rings)
}

/// The edges as they were given.
pub(super) struct Edges {
    list: Vec<[Vec2; 2]>,
    tree: Bvh<Vec2>,
}

impl Edges {
    /// Refuses a scribble, which could take all memory or many minutes.
    pub(super) fn new(list: Vec<[Vec2; 2]>) -> Result<Self, ShapeError> {
        let sides = |bounds: Bounds| bounds.half_size().as_dvec2().max_element();
        let length: f64 = list.iter().map(|&edge| sides(Bounds::of_points(edge))).sum();
        if length
            > MOST_LENGTHS * sides(Bounds::of_points(list.as_flattened().iter().copied())).max(0.0)
        {
            return Err(ShapeError::TooTangled);
        }

        let tree = Bvh::over(list.len(), |index| Bounds::of_points(list[index]));
        let straddles = |a: [Vec2; 2], b: [Vec2; 2]| side_of(a, b[0]) * side_of(a, b[1]) < 0.0;
        let is_on = |edge: [Vec2; 2], point: Vec2| {
            side_of(edge, point) == 0.0 && (edge[0] - point).dot(edge[1] - point) < 0.0
        };
        let is_real = |edge: &&[Vec2; 2]| edge[0] != edge[1];
        let mut work = 0;
        for &edge in list.iter().filter(is_real).step_by(EDGES_PER_SAMPLE) {
            tree.search(Bounds::of_points(edge), 0.0, |other| {
                if let Some(&other) = Some(&list[other]).filter(is_real) {
                    let is_cut = (straddles(edge, other) && straddles(other, edge))
                        || other.iter().any(|&end| is_on(edge, end));
                    work += if is_cut { NEIGHBOURS_PER_CROSSING } else { 1 };
                }
                0.0
            });
            if work * EDGES_PER_SAMPLE as u64 / 2 > MAX_VERTICES as u64 * NEIGHBOURS_PER_CROSSING {
                return Err(ShapeError::TooTangled);
            }
        }
        Ok(Self { list, tree })
    }

    /// The edge that `tidy` is, or is a stretch of. It is mostly a neighbour of the `last`.
    fn source_of(&self, tidy: [Vec2; 2], last: usize) -> usize {
        let is_same = |&index: &usize| {
            self.list.get(index).is_some_and(|&edge| edge == tidy || edge == [tidy[1], tidy[0]])
        };
        [last + 1, last.wrapping_sub(1)].into_iter().find(is_same).unwrap_or_else(|| {
            let middle = tidy[0].as_dvec2().midpoint(tidy[1].as_dvec2());
            let mut nearest = (f64::INFINITY, 0);
            self.tree.search(Around(Bounds::of_points(tidy)), 0.0, |index| {
                let [start, end] = self.list[index].map(|end| end.as_dvec2());
                let fraction = (middle - start).dot(end - start) / start.distance_squared(end);
                let rank = (start.lerp(end, fraction.clamp(0.0, 1.0)).distance(middle), index);
                nearest = if rank < nearest { rank } else { nearest };
                0.0
            });
            nearest.1
        })
    }
}

impl PartialEq for ConcavePolygon {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.rings == other.0.rings
    }
}

impl fmt::Debug for ConcavePolygon {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rings.fmt(formatter)
    }
}

impl TryFrom<Vec<Vec<Vec2>>> for ConcavePolygon {
    type Error = ShapeError;

    /// From an outline and then its holes.
    fn try_from(rings: Vec<Vec<Vec2>>) -> Result<Self, ShapeError> {
        let mut rings = rings.into_iter();
        Self::new(rings.next().unwrap_or_default(), rings)
    }
}

impl From<ConcavePolygon> for Vec<Vec<Vec2>> {
    /// The outline and then the holes.
    fn from(polygon: ConcavePolygon) -> Self {
        polygon.0.rings.clone()
    }
}
