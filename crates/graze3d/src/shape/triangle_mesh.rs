//! A surface of triangles.

use std::{array, fmt, sync::Arc};

use arrayvec::ArrayVec;
#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::{DVec3, Vec3};
use graze::{
    bvh::{Bvh, Node, Probe},
    ones,
};
use graze::{prefetch, unrolled};
use wide::f32x4;

use super::{ShapeError, error::check_size, surface::center_of};
use crate::{Bounds, limits::MAX_TRIANGLES};

/// A triangle has no area if its height is within the rounding of its corners, and below this share of its length.
const NEEDLE: f64 = 1e-3;

/// A surface of triangles, such as a level or a terrain. Clones share it, and to reflection it is one value.
///
/// It has two sides and no inside. Triangles that meet are one surface, whether or not they share their points, so
/// a flat or concave edge gives no normal. A contact or a hit names the triangle as a [`Part::Index`](crate::Part).
///
/// ```
/// # use graze3d::{Collider, Part, Touching, Vec3};
/// let corners = [[-5.0, 0.0, -5.0], [5.0, 0.0, -5.0], [5.0, 0.0, 5.0], [-5.0, 0.0, 5.0]].map(Vec3::from);
/// let floor = Collider::triangle_mesh(corners, [[0, 2, 1], [0, 3, 2]])?.at(Vec3::ZERO)?;
///
/// let ball = Collider::sphere(0.5).at(Vec3::new(0.1, 0.25, 0.0))?;
/// let contact = ball.contact(&floor, Touching::Ignored).unwrap();
/// assert_eq!((contact.push_out(), contact.other_part()), (Vec3::Y * 0.25, Some(Part::Index(0))));
/// # Ok::<(), graze3d::ShapeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze3d"
)]
pub struct TriangleMesh(Arc<Shared>);

struct Shared {
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// These are of the triangles that have an area, and the tree is over the packs.
    packs: Vec<Pack>,
    tree: Bvh<Vec3>,
    bounds: Bounds,
    center: Vec3,
}

/// Up to four triangles that are close together. A search finds all that it needs of them in one place in memory.
struct Pack {
    /// By corner, then by axis, with a lane for each triangle. The first also fills those that are left over.
    corners: [[f32x4; 3]; 3],
    triangles: [u32; 4],
}

impl Pack {
    #[inline]
    fn node(&self) -> Node<Vec3> {
        let [a, b, c] = &self.corners;
        let sides = |axis: usize| {
            [
                a[axis].fast_min(b[axis]).fast_min(c[axis]),
                a[axis].fast_max(b[axis]).fast_max(c[axis]),
            ]
        };
        Node::of_sides([sides(0), sides(1), sides(2)])
    }
}

impl TriangleMesh {
    /// Each of `triangles` has the indices of three `points`, counter-clockwise as seen from its front. Those with no
    /// area are ignored. It takes `O(n log n)`.
    ///
    /// # Errors
    ///
    /// If an index names no point, a point is not finite, no triangle has an area, or there are more than
    /// [`MAX_TRIANGLES`], or three times as many points.
    pub fn new(
        points: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, ShapeError> {
        let triangles = at_most(triangles, MAX_TRIANGLES)?;
        Self::build(at_most(points, 3 * MAX_TRIANGLES)?, triangles)
    }

    fn build(points: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Self, ShapeError> {
        if let Some(index) = points.iter().position(|point| !point.is_finite()) {
            return Err(ShapeError::NonFiniteVertex { index: index as u32 });
        }
        for (triangle, corners) in (0..).zip(&triangles) {
            if let Some(&index) = corners.iter().find(|&&index| index as usize >= points.len()) {
                return Err(ShapeError::BadIndex { triangle, index, points: points.len() as u32 });
            }
        }
        let corners = |triangle: usize| triangles[triangle].map(|index| points[index as usize]);
        let kept = (0..triangles.len()).filter(|&triangle| has_area(corners(triangle)));
        let order = Vec::from_iter(Bvh::in_fours(
            kept.map(|it| (it as u32, Bounds::of_points(corners(it)).center())),
        ));
        let pack = |four: &[u32]| {
            let triangles: [u32; 4] = array::from_fn(|lane| *four.get(lane).unwrap_or(&four[0]));
            let all = triangles.map(|triangle| corners(triangle as usize));
            Pack {
                corners: array::from_fn(|corner| {
                    array::from_fn(|axis| all.map(|it| it[corner][axis]).into())
                }),
                triangles,
            }
        };
        let packs: Vec<Pack> = order.chunks(4).map(pack).collect();
        let tree = Bvh::over(packs.len(), |pack| packs[pack].node().bounds());
        let bounds = tree.bounds().ok_or(ShapeError::NoTriangles)?;
        check_size("extent", (bounds.max - bounds.min).max_element())?;
        Ok(Self(Arc::new(Shared {
            points,
            triangles,
            packs,
            tree,
            bounds,
            center: center_of(bounds),
        })))
    }

    /// The points, as they were given.
    pub fn points(&self) -> &[Vec3] {
        &self.0.points
    }

    /// The triangles, as they were given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// Those of the triangle at this `place` among the packs.
    #[inline]
    pub(super) fn corners(&self, place: usize) -> [DVec3; 3] {
        let corners = self.given_corners(place);
        unrolled!(3, |corner| corners[corner].as_dvec3())
    }

    #[inline(always)]
    pub(super) fn given_corners(&self, place: usize) -> [Vec3; 3] {
        let corners = &self.0.packs[place / 4].corners;
        unrolled!(3, |corner| Vec3::from_array(
            unrolled!(3, |axis| corners[corner][axis].as_array()[place % 4])
        ))
    }

    /// Its number as it was given.
    #[inline]
    pub(super) fn triangle_at(&self, place: usize) -> u32 {
        self.0.packs[place / 4].triangles[place % 4]
    }

    /// As [`Bvh::search`], over those places.
    #[inline]
    pub(super) fn search<P: Probe<Vector = Vec3>>(
        &self,
        probe: P,
        mut limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let mut open = |index: usize, mut limit: f32| {
            let pack = &self.0.packs[index];
            let (distances, lanes) = probe.reach(&pack.node(), limit);
            for lane in ones(lanes.into()).map(|lane| lane % 4) {
                if distances.as_array()[lane] <= limit
                    && (lane == 0 || pack.triangles[lane] != pack.triangles[0])
                {
                    limit = visit(4 * index + lane);
                }
            }
            limit
        };
        // Where the order does not matter, several packs are asked for before the first is opened.
        let mut waiting = ArrayVec::<usize, 8>::new();
        self.0.tree.search(probe, limit, |index| {
            let pack = &self.0.packs[index];
            pack.corners.iter().for_each(prefetch);
            prefetch(&pack.triangles);
            waiting.push(index);
            if P::IS_ORDERED || waiting.is_full() {
                limit = waiting.drain(..).fold(limit, |limit, index| open(index, limit));
            }
            limit
        });
        waiting.into_iter().fold(limit, |limit, index| open(index, limit));
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        self.0.bounds
    }

    #[inline]
    pub(super) fn center(&self) -> Vec3 {
        self.0.center
    }
}

fn at_most<T>(items: impl IntoIterator<Item = T>, most: usize) -> Result<Vec<T>, ShapeError> {
    let items = Some(items.into_iter()).filter(|items| items.size_hint().0 <= most);
    let items = items.map(|items| items.take(most + 1).collect::<Vec<T>>());
    items.filter(|items| items.len() <= most).ok_or(ShapeError::TooManyTriangles)
}

fn has_area(corners: [Vec3; 3]) -> bool {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    let rounding = f64::from(f32::EPSILON * Bounds::of_points(corners).magnitude());
    let least_height = (rounding * rounding).min(NEEDLE * NEEDLE * longest);
    (b - a).cross(c - a).length_squared() > least_height * longest
}

impl PartialEq for TriangleMesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.points(), self.triangles()) == (other.points(), other.triangles())
    }
}

impl fmt::Debug for TriangleMesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} triangles", self.triangles().len())
    }
}

#[cfg(feature = "serde")]
mod text {
    use std::borrow::Cow;

    use glam::Vec3;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::TriangleMesh;

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "TriangleMesh", deny_unknown_fields)]
    struct Text<'a> {
        points: Cow<'a, [Vec3]>,
        triangles: Cow<'a, [[u32; 3]]>,
    }

    impl Serialize for TriangleMesh {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Text { points: self.points().into(), triangles: self.triangles().into() }
                .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for TriangleMesh {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Text { points, triangles } = Text::deserialize(deserializer)?;
            Self::new(points.into_owned(), triangles.into_owned()).map_err(Error::custom)
        }
    }
}
