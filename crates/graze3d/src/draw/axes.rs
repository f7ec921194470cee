//! The axes of the separating axis test, laid out to be shown.

use glam::{DVec3, Vec3};

use crate::{
    PlacedCollider,
    narrow::{composite::Solid, core::Core, patch::Feature},
};

/// Two directions are one axis if the sine between them is below this.
const SAME_AXIS: f64 = 1e-5;

/// Of each hull, so many normals and so many directions of edges are listed.
const MOST_FACES: usize = 24;
const MOST_EDGES: usize = 6;

/// One axis of the separating axis test, and the projection of each shape on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TestedAxis {
    /// The axis, of unit length. It points the way in which the second shape is nearer to escaping.
    pub direction: Vec3,
    /// The least and greatest `point.dot(direction)` of the first shape.
    pub projection: [f32; 2],
    /// The same of the second shape.
    pub other_projection: [f32; 2],
    /// Whether this axis gave the answer: it separates the shapes most, or they overlap least on it.
    pub is_decisive: bool,
    /// What gave the axis.
    pub source: AxisSource,
}

/// What gave a [`TestedAxis`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AxisSource {
    /// It is the normal of a face of the first shape.
    Face,
    /// It is the normal of a face of the second.
    OtherFace,
    /// It is at right angles to an edge of each. These are their ends, in world space.
    Edges([[Vec3; 2]; 2]),
    /// It runs through the closest points, of which one is a corner or the centre of something round.
    ClosestPoints,
}

impl TestedAxis {
    /// The space between the two projections. It is negative where they overlap.
    pub fn gap(&self) -> f32 {
        self.other_projection[0] - self.projection[1]
    }
}

impl PlacedCollider {
    /// The axes on which this shape and `other` are compared: the decisive one, then faces, then pairs of edges.
    ///
    /// This is for explaining a result, and is not quick. Of a large hull it has only some. There are none unless
    /// both shapes [are convex](Self::is_convex).
    pub fn tested_axes(&self, other: &Self) -> Vec<TestedAxis> {
        if !(self.is_convex() && other.is_convex()) {
            return Vec::new();
        }
        let [a, b] = [self, other].map(|shape| Solid::new(shape, Vec3::ZERO).piece(0));
        let decisive = self.separation(other).normal.as_dvec3();
        let mut axes = vec![(decisive, source_of(&a, &b, decisive))];
        for (core, source) in [(&a, AxisSource::Face), (&b, AxisSource::OtherFace)] {
            axes.extend(
                distinct(core.facet_normals(), |&normal| normal, MOST_FACES)
                    .into_iter()
                    .map(|it| (it, source)),
            );
        }
        let along = |[from, to]: &[DVec3; 2]| (to - from).normalize_or_zero();
        let [own, others] = [&a, &b].map(|core| {
            distinct(
                core.hull.edges().map(|edge| edge.ends.map(|end| core.vertex(end))),
                along,
                MOST_EDGES,
            )
        });
        for pair in own.iter().flat_map(|&edge| others.iter().map(move |&other| [edge, other])) {
            let (across, sine) = along(&pair[0]).cross(along(&pair[1])).normalize_and_length();
            axes.extend((sine > SAME_AXIS).then_some((across, edges(pair))));
        }

        let tested = |direction: DVec3, source| {
            let [projection, other_projection] =
                [&a, &b].map(|core| [-core.reach(-direction) as f32, core.reach(direction) as f32]);
            let is_decisive = direction == decisive;
            TestedAxis {
                direction: direction.as_vec3() + 0.0,
                projection,
                other_projection,
                is_decisive,
                source,
            }
        };
        let better_way = |(direction, source): (DVec3, AxisSource)| {
            let (forward, backward) = (tested(direction, source), tested(-direction, source));
            if forward.is_decisive || forward.gap() >= backward.gap() { forward } else { backward }
        };
        distinct(axes.into_iter(), |axis| axis.0, usize::MAX).into_iter().map(better_way).collect()
    }
}

fn source_of(a: &Core, b: &Core, normal: DVec3) -> AxisSource {
    let (on_a, on_b) = (Feature::of(a, normal), Feature::of(b, -normal));
    let is_square = |feature: &Feature| 1.0 - feature.alignment < SAME_AXIS * SAME_AXIS + 1e-7;
    let is_across =
        |[from, to]: [DVec3; 2]| (to - from).dot(normal).abs() < SAME_AXIS * from.distance(to);
    match () {
        () if is_square(&on_a) => AxisSource::Face,
        () if is_square(&on_b) => AxisSource::OtherFace,
        () if is_across(on_a.edge) && is_across(on_b.edge) => edges([on_a.edge, on_b.edge]),
        () => AxisSource::ClosestPoints,
    }
}

fn edges(pair: [[DVec3; 2]; 2]) -> AxisSource {
    AxisSource::Edges(pair.map(|edge| edge.map(|end| end.as_vec3())))
}

/// The first `most` of `items` whose directions are not parallel.
fn distinct<T>(
    items: impl Iterator<Item = T>,
    direction: impl Fn(&T) -> DVec3,
    most: usize,
) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in items {
        let is_new =
            kept.iter().all(|known| direction(known).cross(direction(&item)).length() > SAME_AXIS);
        if is_new && kept.len() < most {
            kept.push(item);
        }
    }
    kept
}
