//! The surfaces that a body overlaps, each with the shortest way off it.

use glam::Vec2;
use graze::bvh::STOP;
use smallvec::SmallVec;

use super::{
    super::{contact::Contact, convex::Core, fast},
    Body, Meeting,
    crossings::Crossing,
    pieces::Convex,
};
use crate::{
    Bounds, Touching,
    shape::{MOST_AT_ONCE, PartId, SAME_DIRECTION, Surface},
};

/// Of the pieces that lie wholly inside the solid, only this many look for the way out.
const MOST_SEARCHES: usize = 64;

pub(super) type Touches = SmallVec<[Touch; 6]>;

/// A body that overlaps a surface.
pub(super) struct Touch {
    pub(super) body: usize,
    pub(super) edge: Convex<'static>,
    pub(super) part: PartId,
    pub(super) exit: Exit,
    /// The shortest way off the edge, whether or not the surface admits it.
    pub(super) shortest: Vec2,
    /// Whether only the radii overlap, and the cores are apart.
    pub(super) is_shallow: bool,
}

/// A way off a surface.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// It points out of the solid.
    pub(super) normal: Vec2,
    pub(super) depth: f32,
    pub(super) tolerance: f32,
    /// Along `normal.perp()`, the stretch of the surface that faces that way.
    pub(super) span: [f32; 2],
    /// Whether the body would then rest on this surface, and with a side of its own that is exposed.
    /// If not, it would hang beside it, and the depth is only that of the surface's line.
    pub(super) is_seated: bool,
    /// The body's part that would rest on it. A polygon's is known only if it is seated.
    pub(super) own_part: PartId,
    /// The point of the body that would.
    pub(super) rest: Vec2,
}

impl Meeting<'_> {
    #[inline]
    pub(super) fn touches(&self, touching: Touching) -> Touches {
        let (mut touches, mut searches) = (Touches::new(), 0);
        let (crossings, seen) =
            if self.whole.is_some() { self.crossings(touching) } else { (Vec::new(), 1) };
        let mut crossings = crossings.iter().peekable();
        for (index, body) in self.bodies[..seen].iter().enumerate() {
            let before = touches.len();
            while let Some(Crossing { surface, plain, .. }) =
                crossings.next_if(|it| it.body == index)
            {
                touches.extend(
                    self.solid.edge(surface).map(|edge| self.touch(index, (surface, edge), plain)),
                );
            }
            if self.whole.is_none() {
                self.visit_overlaps(body, touching, |surface, edge, plain| {
                    touches.push(self.touch(index, (surface, edge), &plain));
                    touches.len() < MOST_AT_ONCE
                });
            }
            // A body can graze a corner, or the back of a rounded edge, from within.
            let grazes = |touch: &Touch| touch.exit.depth <= touch.exit.tolerance;
            if touches[before..].iter().all(grazes)
                && searches < MOST_SEARCHES
                && self.is_inside(body)
            {
                let way_out = self.way_out_of_solid(index);
                if !way_out.iter().all(grazes) {
                    touches.truncate(before);
                }
                if touches.len() == before {
                    touches.extend(way_out);
                }
                searches += 1;
            }
        }
        touches
    }

    /// Visits each surface that `body` overlaps, with its edge and their plain contact, while `wants_more` says so.
    #[inline]
    pub(super) fn visit_overlaps(
        &self,
        body: &Body,
        touching: Touching,
        mut wants_more: impl FnMut(&Surface, Convex<'static>, Contact) -> bool,
    ) {
        self.solid.parts.visit_in(self.solid.origin, body.bounds, |surface| {
            if let Some(edge) = self.solid.edge(surface)
                && let Some(plain) = self.overlap(body, &edge.core(), surface, touching)
                && !wants_more(surface, edge, plain)
            {
                return STOP;
            }
            0.0
        });
    }

    /// The plain contact of `edge` with `body`, if they collide.
    #[inline]
    fn overlap(
        &self,
        body: &Body,
        edge: &Core,
        surface: &Surface,
        touching: Touching,
    ) -> Option<Contact> {
        if !body.is_thin() || touching == Touching::Counted {
            return fast::between(edge, &body.core, touching, 0.0);
        }
        // A line that goes in exactly where two edges meet only touches the end of each.
        let goes_in = |contact: &Contact| {
            let face = self.solid.parts.world_normal(surface.normal);
            let (level, [low, high]) = (edge.projection(face)[1], body.core.projection(face));
            let is_at_end = (contact.points()[0] - edge.map.translation).dot(edge.map.x_axis) > 0.0;
            let limit = self.solid.parts.world_normal(surface.limits[usize::from(is_at_end)]);
            let along = body.core.map.x_axis;
            low < level && level < high && along.dot(face) * along.dot(limit) > 0.0
        };
        let slack = self.solid.tolerance(edge, &body.core, Vec2::ONE);
        let contact = fast::between(edge, &body.core, Touching::Counted, slack)?;
        (contact.depth > slack || (!surface.is_arc() && edge.radius == 0.0 && goes_in(&contact)))
            .then_some(contact)
    }

    fn touch(
        &self,
        index: usize,
        (surface, edge): (&Surface, Convex<'static>),
        plain: &Contact,
    ) -> Touch {
        let (body, core) = (&self.bodies[index], edge.core());
        let face = self.solid.parts.world_normal(surface.normal);
        let is_face = plain.normal.abs_diff_eq(face, SAME_DIRECTION);
        let direct = (is_face || self.solid.admits(surface, plain.normal))
            .then(|| self.exit(body, &core, if is_face { face } else { plain.normal }));
        let is_shallow = plain.depth < core.radius + body.core.radius;
        let exit = match direct {
            Some(exit) if self.whole.is_none() => {
                Exit { depth: plain.depth, is_seated: true, ..exit }
            }
            Some(exit) if exit.is_seated => Exit { depth: plain.depth, ..exit },
            _ => {
                let exit = self.shortest_admitted(body, &core, surface, face);
                // Rounding may have the surface that owns a grazed corner miss what this one meets.
                let grazes =
                    is_shallow && !exit.is_seated && (0.0..=exit.tolerance).contains(&plain.depth);
                Exit {
                    depth: if grazes { plain.depth } else { exit.depth.max(plain.depth) },
                    ..exit
                }
            }
        };
        Touch { body: index, edge, part: surface.part, exit, shortest: plain.normal, is_shallow }
    }

    /// The depth is least at one of the surface's own normals, or at an edge normal between them.
    fn shortest_admitted(&self, body: &Body, edge: &Core, surface: &Surface, face: Vec2) -> Exit {
        let mut best = self.exit(body, edge, face);
        if surface.limits == [surface.normal; 2] {
            return best;
        }
        let limits = surface.limits.map(|limit| (self.solid.parts.world_normal(limit), true));
        let of_edge = edge.edge_normals().map(|normal| (normal, true));
        let of_body = body.core.edge_normals().map(|normal| (-normal, false));
        let between =
            of_edge.chain(of_body).filter(|&(normal, _)| self.solid.admits(surface, normal));
        for (normal, is_own) in limits.into_iter().chain(between) {
            // The earlier of two that only rounding tells apart is the more exact.
            let depth = depth_along(normal, edge, &body.core);
            let is_shorter = depth < best.depth - best.tolerance
                || (depth <= best.depth && normal.y.abs() > best.normal.y.abs() + SAME_DIRECTION);
            if self.whole.is_none() && is_shorter {
                best = self.exit(body, edge, normal);
            } else if self.whole.is_some() && (is_shorter || !best.is_seated) {
                // The shortest way off for a piece may be through one of its buried sides.
                let exit = self.exit(body, edge, normal);
                if exit.is_seated || (is_own && is_shorter && !best.is_seated) {
                    best = exit;
                }
            }
        }
        best
    }

    #[inline]
    pub(super) fn exit(&self, body: &Body, edge: &Core, normal: Vec2) -> Exit {
        let along = normal.perp();
        let [tolerance, slack] =
            [normal, along].map(|axis| self.solid.tolerance(edge, &body.core, axis));
        let (top, span) = edge.side_facing(normal, along, tolerance);
        let (bottom, foot) = body.core.side_facing(-normal, along, tolerance);
        let shared = [span[0].max(foot[0]), span[1].min(foot[1])];
        let is_over = shared[0] <= shared[1] + slack;
        let rest = along * shared[0].midpoint(shared[1]) - normal * bottom;
        let own_part = is_over.then(|| self.exposed_part(body, rest, -normal)).flatten();
        // Exits are sorted by their bits, and the sign of the lesser of two zeros differs between CPUs.
        Exit {
            normal,
            depth: top + bottom + 0.0,
            tolerance,
            span: span.map(|end| end + 0.0),
            is_seated: own_part.is_some(),
            own_part: own_part.unwrap_or(body.part),
            rest,
        }
    }

    /// The part of the bodies' shape that faces `outwards` at `point` of `body`, unless that is buried.
    #[inline]
    pub(super) fn exposed_part(&self, body: &Body, point: Vec2, outwards: Vec2) -> Option<PartId> {
        let Some(whole) = self.whole else { return Some(body.part) };
        let (along, mut part) = (outwards.perp(), None::<PartId>);
        let slack = 4.0 * whole.tolerance(&body.core, &body.core, Vec2::ONE);
        whole.parts.visit_in(
            whole.origin,
            Bounds::of_point(point).grown(Vec2::splat(slack)),
            |surface| {
                if let Some(edge) = whole.edge(surface).filter(|_| whole.admits(surface, outwards))
                {
                    let (top, [from, to]) = edge.core().side_facing(outwards, along, slack);
                    if (top - point.dot(outwards)).abs() <= slack
                        && (from - slack..=to + slack).contains(&point.dot(along))
                    {
                        part = Some(part.map_or(surface.part, |part| part.min(surface.part)));
                    }
                }
                0.0
            },
        );
        part
    }
}

/// How far `body` must move along `normal` to be clear of `edge`.
#[inline]
fn depth_along(normal: Vec2, edge: &Core, body: &Core) -> f32 {
    edge.projection(normal)[1] - body.projection(normal)[0]
}
