//! When two shapes first meet, if one of them turns or stretches on its way.
//!
//! Time is taken in spans. Seen from the target, the body goes nearly along a line in each, and what it
//! does besides is bounded by an *error*. The body, grown by that, is cast along the line. If it meets
//! nothing, the span is clear and the next is longer. If it does, time goes on as far as that, and the next
//! span is shorter, until the error is within the tolerance. So no meeting is missed, and none is found
//! between shapes that stay over twice the tolerance apart.

use crate::{Affine, ConvexCore, ConvexPiece, Dimension, Grazing, Path, PlacedShape, Vector};

/// In one span the two turn by no more than this many radians, so three looks show how far a path bends.
const MOST_TURN: f32 = 0.5;

/// Between those looks it bends by at most this many times as much.
const BETWEEN_LOOKS: f32 = 1.5;

/// A half turn that grazes a target all the way takes about a tenth of this many.
const MOST_SPANS: usize = 1 << 15;

/// The first touch of a body with a target.
#[derive(Clone, Copy)]
pub(crate) struct Touch<D: Dimension> {
    pub(crate) time: f32,
    /// In the frame.
    pub(crate) point: D::Vector,
    /// It points out of the target.
    pub(crate) normal: D::Vector,
    pub(crate) part: D::Part,
}

/// Two paths in the frame around `origin`. Each takes a shape from where it is placed to where it is at a time.
pub(crate) struct Turning<'a, D: Dimension> {
    pub(crate) origin: D::Vector,
    pub(crate) body_at: &'a dyn Fn(f32) -> D::Pose,
    pub(crate) target_at: &'a dyn Fn(f32) -> D::Pose,
    /// How far they turn and stretch in a unit of time, together.
    pub(crate) turn: f32,
    pub(crate) tolerance: f32,
}

impl<D: Dimension> Turning<'_, D> {
    /// When, between two times, `body` first comes towards `target` and touches it.
    pub(crate) fn first_touch(
        &self,
        body: D::Core<'_>,
        target: &D::Shape,
        [mut time, last]: [f32; 2],
    ) -> Option<Touch<D>> {
        let longest = MOST_TURN / self.turn;
        let mut length = longest;
        for _ in 0..MOST_SPANS {
            if time >= last {
                break;
            }
            length = length.min(last - time);
            let (target_now, body_now) = ((self.target_at)(time), (self.body_at)(time));
            // Each takes the body from where it is now to where the target would see it later, if that stood still.
            let looks = [1.0 / 3.0, 2.0 / 3.0, 1.0].map(|share| {
                let later = time + length * share;
                let seen = (self.target_at)(later).relative(&(self.body_at)(later));
                (share, target_now.compose(&seen).compose(&body_now.inverse()))
            });
            let start = body.mapped(&body_now);
            let center = start.form().0.translation();
            let way = looks[2].1.transform_point(center) - center;
            let errors =
                looks.map(|(share, map)| error_of::<D>(&start, &map, center + way * share));
            let error = BETWEEN_LOOKS * errors.into_iter().fold(0.0, f32::max);
            let is_exact = error <= self.tolerance || length <= 4.0 * f32::EPSILON;

            let grown = start.grown(error);
            let closes = |point: D::Vector, normal: D::Vector| {
                (looks[2].1.transform_point(point) - point).dot(normal) < 0.0
            };
            let touch = self.cast((grown, way), (target, &target_now), |point, normal| {
                !is_exact || closes(point, normal)
            });
            match touch {
                None => (time, length) = (time + length, (2.0 * length).min(longest)),
                Some(touch) if is_exact => {
                    let time = time + length * touch.time;
                    let since = (self.target_at)(time).compose(&target_now.inverse());
                    let normal = since.transform_normal(touch.normal).normalize_or(touch.normal);
                    return Some(Touch {
                        time,
                        point: since.transform_point(touch.point),
                        normal,
                        ..touch
                    });
                }
                Some(touch) => (time, length) = (time + length * touch.time, 0.25 * length),
            }
        }
        None
    }

    /// The first touch that `counts` of a body on a straight way, with a target that stands where `map` puts it.
    /// Its time is a share of that way.
    fn cast(
        &self,
        (body, way): (D::Core<'_>, D::Vector),
        (target, map): (&D::Shape, &D::Pose),
        counts: impl Fn(D::Vector, D::Vector) -> bool,
    ) -> Option<Touch<D>> {
        let (back, path, mut first) =
            (map.inverse(), Path::new(way, way.length()), None::<(f32, Touch<D>)>);
        let start = body.bounds().mapped(&back);
        target.visit_boundary_along(
            self.origin,
            start,
            back.transform_vector(way),
            |edge, part, _| {
                let edge = edge.core().mapped(map);
                // Of those that it touches from the start, the deepest is the first.
                let at_once = edge
                    .contact_within(&body, 0.0)
                    .map(|contact| (-contact.depth, contact.surface_point(), contact.normal));
                let on_the_way = || {
                    let (path, grazing) = (path?, Grazing::Shape { seams: [true; 2] });
                    let hit = body.cast(path, edge, self.origin.abs(), grazing)?;
                    Some((hit.distance / path.length, hit.point, hit.normal))
                };
                if let Some((rank, point, normal)) = at_once.or_else(on_the_way)
                    && counts(point, normal)
                    && first.is_none_or(|(first, touch)| (rank, part) < (first, touch.part))
                {
                    first = Some((rank, Touch { time: rank.max(0.0), point, normal, part }));
                }
                1.0
            },
        );
        first.map(|(_, touch)| touch)
    }
}

/// How far any point of `core`, under `map`, can be from `core` moved to `center`.
fn error_of<D: Dimension>(core: &D::Core<'_>, map: &D::Pose, center: D::Vector) -> f32 {
    let (own, radius) = core.form();
    let turned = |axis: D::Vector| map.transform_vector(axis).distance(axis);
    let pairs = (1..D::Vector::AXES)
        .flat_map(|a| (0..a).map(move |b| map.column(a).dot(map.column(b)).abs()));
    let shear: f32 = pairs.sum();
    // A radius is the same however it is turned.
    let stretch =
        map.columns().map(|axis| (axis.length() - 1.0).abs()).fold(f32::NAN, f32::max) + shear;
    let error = map.transform_point(own.translation()).distance(center);
    own.columns().fold(error, |error, axis| error + turned(axis)) + stretch * radius
}
