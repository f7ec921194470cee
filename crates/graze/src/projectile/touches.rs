//! What a projectile touches on one leg, and which of those touches is with a true surface.

use super::{Flyer, LEAST_SKIN, Response, SKIN, targets::Target};
use crate::{
    Affine, CastHit, ConvexCore, ConvexPiece, Dimension, Grazing, Path, PlacedShape, Vector,
    cast::Turning,
};

/// Two normals whose cosine is above this are those of one flat surface.
pub(super) const FLUSH: f32 = 1.0 - 1e-6;

/// An edge is met from behind, by a body that is within its collider, at a cosine below this.
const BEHIND: f32 = -0.1;

/// An entry into what turns is found to this fraction of the body's size. No gap depends on it.
const ENTRY_TOLERANCE: f32 = 1.0 / 512.0;

/// The body's first touch with one convex piece or edge.
pub(super) struct Touch<'a, D: Dimension> {
    pub(super) target: Target<'a, D>,
    pub(super) part: D::Part,
    pub(super) time: f32,
    /// The time that it takes to close the gap that it keeps, and that gap.
    pub(super) lead: f32,
    pub(super) skin: f32,
    pub(super) point: D::Vector,
    pub(super) normal: D::Vector,
    /// Whether they overlap from the start of the leg.
    pub(super) is_inside: bool,
    /// Whether the normal is that of a flat side, and the piece. Neither is known of a target that turns.
    pub(super) is_on_face: bool,
    piece: Option<D::Piece<'a>>,
}

impl<D: Dimension> Touch<'_, D> {
    /// The range of the piece along `axis`, when it is touched.
    fn projection(&self, axis: D::Vector) -> Option<[f32; 2]> {
        let shift = self.target.at(self.time, D::Vector::ZERO).translation();
        Some(self.piece.as_ref()?.core().moved(shift).projection(axis))
    }

    /// Whether all of the piece of `other` lies behind the plane of this touch, as the next tile of a wall does.
    pub(super) fn hides(&self, other: &Self) -> bool {
        other
            .projection(self.normal)
            .is_some_and(|[_, top]| top <= self.point.dot(self.normal) + self.skin)
    }

    /// The order of two that are met at once: by how far the piece is to the side of `center`, then by id.
    pub(super) fn rank(&self, center: D::Vector) -> (f32, u32, D::Part) {
        let aside = |along: D::Vector| {
            let place = center.dot(along);
            self.projection(along)
                .map_or(0.0, |[low, high]| (low - place).max(place - high).max(0.0))
        };
        let aside = self.normal.tangents(D::Vector::X).into_iter().map(aside).fold(0.0, f32::max);
        (aside, self.target.id, self.part)
    }
}

impl<'a, D: Dimension> Flyer<'a, D> {
    /// The touches that would block the body and those that it would pierce, at least as far as the first block.
    pub(super) fn touches(&self) -> (Vec<Touch<'a, D>>, Vec<Touch<'a, D>>) {
        let (mut blocking, mut entering, mut end) = (Vec::new(), Vec::new(), 1.0_f32);
        self.visit_targets(|target| {
            if self.is_passing_through(target) {
                return end;
            }
            let mut add = |touch: Touch<'a, D>| {
                if touch.target.response == Response::Pierce {
                    entering.push(touch);
                } else if touch.time - touch.lead <= 1.0 {
                    end = end.min(touch.time + touch.lead);
                    blocking.push(touch);
                }
                end
            };
            let is_buried = self.buried_in(target).map(&mut add).is_some();
            if target.turning.is_some() && !is_buried {
                self.touch_turning(target).map(add);
            } else if target.turning.is_none()
                && (!is_buried || target.response == Response::Pierce)
            {
                self.body
                    .iter()
                    .for_each(|piece| self.touch_straight(piece.core(), target, &mut add));
            }
            end
        });
        for touches in [&mut blocking, &mut entering] {
            touches.sort_by(|a, b| {
                a.time.total_cmp(&b.time).then((a.target.id, a.part).cmp(&(b.target.id, b.part)))
            });
        }
        (blocking, entering)
    }

    /// The surface that blocks the body, of touches in the order of time, and the time at which it is a gap short.
    pub(super) fn first_block(
        &self,
        mut touches: Vec<Touch<'a, D>>,
    ) -> Option<(f32, Touch<'a, D>)> {
        let first = touches.first()?;
        let (time, latest) =
            ((first.time - first.lead).clamp(self.time, 1.0), first.time + first.lead);
        touches.retain(|touch| touch.time <= latest);
        // At a seam it also touches the corner of the next piece, which is no surface.
        let is_false = |touch: &Touch<'a, D>| {
            touches
                .iter()
                .filter(|other| other.normal != touch.normal && other.hides(touch))
                .any(|other| !touch.hides(other) || (other.is_on_face && !touch.is_on_face))
        };
        let normal = touches.iter().find(|touch| !is_false(touch)).unwrap_or(&touches[0]).normal;
        let center = self.at(time) + self.bounds.center();
        let flush = touches.into_iter().filter(|touch| touch.normal.dot(normal) >= FLUSH);
        let touch = flush.reduce(|a, b| if b.rank(center) < a.rank(center) { b } else { a })?;
        Some((time, Touch { normal, ..touch }))
    }

    /// Gives `add` each touch of a `piece` of the body with a target that does not turn. That returns how long
    /// the leg is.
    fn touch_straight(
        &self,
        piece: D::Core<'_>,
        target: Target<'a, D>,
        add: &mut impl FnMut(Touch<'a, D>) -> f32,
    ) {
        let (now, at) = (self.time, self.flight.offset);
        let padding = SKIN * (self.bounds.max - self.bounds.min).max_element();
        let piece = if piece.is_thin() { piece.grown(padding) } else { piece };
        let (shift, relative) =
            (target.at(now, self.origin).translation(), self.pace() - target.pace);
        let (body, speed, left) = (piece.moved(at - shift), relative.length(), 1.0 - now);
        // It looks further than it goes, so that it never ends within its gap.
        let reach = 2.0 * speed * left + self.skin(at);
        let path =
            Path::new(relative, reach).unwrap_or(Path { direction: D::Vector::X, length: 0.0 });
        let far_origin = self
            .pipeline
            .store
            .pose(target.slot)
            .map_or(D::Vector::ZERO, |pose| pose.translation().abs());
        let coordinates = self.origin.abs() + at.abs() + far_origin;
        let (start, mut end) =
            (body.bounds().grown(D::Vector::splat(4.0 * self.skin(at + relative))), 1.0);

        target.shape.visit_boundary_along(
            self.origin,
            start,
            relative * left,
            |edge, part, face| {
                let core = edge.core();
                let hit = body.cast(path, core, coordinates, Grazing::Shape { seams: [true; 2] });
                let is_wedged =
                    |hit: &CastHit<D>| hit.started_inside && target.response == Response::Bounce;
                if let Some(hit) = hit.map(|hit| {
                    if is_wedged(&hit) { self.seen_from(at - shift, core, hit) } else { hit }
                }) && face.is_none_or(|face| face.dot(hit.normal) > BEHIND)
                    && (relative.dot(hit.normal) < 0.0
                        || (hit.started_inside && target.response != Response::Bounce))
                    && !(is_wedged(&hit) && self.pace().dot(hit.normal) >= 0.0)
                {
                    let time = if hit.distance > 0.0 { now + hit.distance / speed } else { now };
                    let size = core.bounds().min.abs().max(core.bounds().max.abs());
                    // Time is rounded too.
                    let skin = self.skin(D::Vector::ZERO).max(
                        LEAST_SKIN
                            * hit.normal.abs().dot(coordinates + size + relative.abs() * 0.125),
                    );
                    let lead =
                        if hit.started_inside { 0.0 } else { skin / -relative.dot(hit.normal) };
                    let is_on_face = core.has_face(hit.normal);
                    if time <= target.until || target.until == 1.0 {
                        end = add(Touch {
                            target,
                            part,
                            time,
                            lead,
                            skin,
                            point: hit.point + shift + target.pace * (time - now),
                            normal: hit.normal,
                            is_inside: hit.started_inside,
                            is_on_face,
                            piece: Some(edge),
                        });
                    }
                }
                if left > 0.0 { ((end - now) / left).clamp(0.0, 1.0) } else { 0.0 }
            },
        );
    }

    /// The `hit` of a body that starts within `edge`, with the normal from that to its `center`.
    ///
    /// The game may turn or grow a body into a wall. The shortest way out can then lead past the wall's
    /// end, so it is the centre that is kept from coming nearer.
    fn seen_from(&self, center: D::Vector, edge: D::Core<'_>, hit: CastHit<D>) -> CastHit<D> {
        let gap = edge.contact_within(&D::point_core(center), 2.0 * self.bounds.magnitude());
        gap.filter(|gap| gap.depth < 0.0).map_or(hit, |gap| {
            let point = gap.surface_point();
            CastHit { point, normal: gap.normal, ..hit }
        })
    }

    /// The gap at which the body counts as touching a target that turns, and to within which that is found.
    pub(super) fn turning_skin(&self, target: Target<D>) -> f32 {
        let size =
            target.shape.bounds().moved(-self.origin).magnitude() + self.pace().abs().max_element();
        let share = if target.response == Response::Pierce { ENTRY_TOLERANCE } else { 0.0 };
        self.skin(self.flight.offset)
            .max(4.0 * LEAST_SKIN * (size + self.origin.abs().max_element()))
            .max(share * (self.bounds.max - self.bounds.min).max_element())
    }

    fn touch_turning(&self, target: Target<'a, D>) -> Option<Touch<'a, D>> {
        let skin = self.turning_skin(target);
        let turning = Turning::<D> {
            origin: self.origin,
            body_at: &|time| self.at(time).into(),
            target_at: &|time| target.at(time, self.origin),
            turn: target.turning?.turn(),
            tolerance: skin,
        };
        let gap = if target.response == Response::Pierce { 0.0 } else { skin };
        let grown = self.body.iter().map(|piece| piece.core().grown(gap));
        let touches =
            grown.filter_map(|piece| turning.first_touch(piece, target.shape, [self.time, 1.0]));
        let first = touches.reduce(|a, b| if b.time < a.time { b } else { a })?;
        Some(Touch {
            target,
            part: first.part,
            time: first.time,
            lead: 0.0,
            skin,
            point: first.point,
            normal: first.normal,
            is_inside: first.time == self.time
                && self.is_near(target, self.time, self.flight.offset, -skin),
            is_on_face: false,
            piece: None,
        })
    }

    /// The touch of a body whose centre starts the step within a target, where it may touch no edge or be on its way out.
    fn buried_in(&self, target: Target<'a, D>) -> Option<Touch<'a, D>> {
        let is_plain = target.shape.is_convex() && target.turning.is_none();
        if is_plain || self.time > 0.0 || target.response == Response::Bounce {
            return None;
        }
        let point = self.flight.offset + self.body.first()?.core().inner_point();
        let map = target.at(0.0, self.origin);
        let own = self.origin + map.inverse_transform_point(point);
        let skin = self.skin(point);
        let is_within = target.shape.is_convex() || target.shape.encloses(own, D::Vector::ZERO);
        let dot = is_within.then(|| D::Shape::point(own)).flatten()?;
        let way_out = Some(target.shape.gap(&dot)).filter(|gap| gap.distance < -skin)?;
        Some(Touch {
            target,
            part: way_out.part,
            time: 0.0,
            lead: 0.0,
            skin,
            point,
            normal: map.transform_normal(way_out.normal).normalize_or(way_out.normal),
            is_inside: true,
            is_on_face: false,
            piece: None,
        })
    }

    /// Whether the body at `at` is within `margin` of where `target` is at `time`. A negative one is a depth.
    pub(super) fn is_near(&self, target: Target<D>, time: f32, at: D::Vector, margin: f32) -> bool {
        let back = target.at(time, self.origin).inverse();
        self.body.iter().map(|piece| piece.core().moved(at).mapped(&back)).any(|body| {
            let mut is_near = target.shape.encloses(self.origin, body.inner_point());
            target.shape.visit_boundary(
                self.origin,
                body.bounds().grown(D::Vector::splat(margin.max(0.0))),
                |edge, _, _| {
                    is_near |= edge
                        .core()
                        .contact_within(&body, margin.max(0.0))
                        .is_some_and(|it| it.depth >= -margin);
                },
            );
            is_near
        })
    }
}
