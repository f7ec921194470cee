//! The surfaces that are nearest to a body which overlaps none.

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    super::{contact::Contact, convex::Core, fast, sat::FAR},
    Body, Meeting, Solid,
    pieces::Convex,
    select::{are_in_line, in_order_of_trust},
    touch::{Exit, Touch, Touches},
};
use crate::{
    Bounds, Touching,
    shape::{PartId, Surface},
};

/// A surface near a body.
struct Near {
    surface: Surface,
    edge: Convex<'static>,
    /// From the edge to the body. Its depth is minus the distance.
    gap: Contact,
}

impl Solid<'_> {
    /// The nearest surface within `reach`, and those that only rounding tells from it, in a fixed order.
    fn nearest(&self, body: &Core, bounds: Bounds, mut reach: f32) -> SmallVec<[Near; 4]> {
        let mut found = SmallVec::<[Near; 4]>::new();
        self.parts.visit_around(self.origin, bounds, reach, |&surface| {
            if let Some(edge) = self.edge(&surface)
                && let Some(gap) = fast::between(&edge.core(), body, Touching::Counted, FAR)
                    .filter(|gap| -gap.depth <= reach)
            {
                let within = self.tolerance(&edge.core(), body, gap.normal) - gap.depth;
                if within < reach {
                    reach = within;
                    found.retain(|near| -near.gap.depth <= reach);
                }
                found.push(Near { surface, edge, gap });
            }
            reach
        });
        found.sort_by(|a, b| {
            b.gap.depth.total_cmp(&a.gap.depth).then(a.surface.part.cmp(&b.surface.part))
        });
        found
    }
}

impl Meeting<'_> {
    /// The closest approach of shapes that are apart, if within `reach`, as a contact of negative depth.
    pub(super) fn gap(&self, reach: f32) -> Option<Contact> {
        let mut best: Option<(&Body, Near)> = None;
        for body in self.bodies {
            let reach = best.as_ref().map_or(reach, |(_, near)| -near.gap.depth);
            let nearest = self.solid.nearest(&body.core, body.bounds, reach).into_iter().next();
            best = nearest.map(|near| (body, near)).or(best);
        }
        let (body, Near { surface, gap, .. }) = best?;
        let own_point = gap.points()[0] - gap.normal * (0.5 * gap.depth);
        Some(gap.flipped().with_part_ids([self.nearest_part(body, own_point), surface.part]))
    }

    /// The part of the bodies' shape at `point` of `body`. A polygon's pieces have none of their own.
    pub(super) fn nearest_part(&self, body: &Body, point: Vec2) -> PartId {
        let nearest = |whole: Solid| {
            let found = whole.nearest(&Core::point(point), Bounds::of_point(point), f32::INFINITY);
            found.first().map(|near| near.surface.part)
        };
        self.whole.filter(|_| body.part == PartId::NONE).and_then(nearest).unwrap_or(body.part)
    }

    /// The way out through the nearest surfaces, for a body that is inside and overlaps none.
    #[cold]
    pub(super) fn way_out_of_solid(&self, index: usize) -> Touches {
        let body = &self.bodies[index];
        let mut touches = Touches::new();
        for Near { surface, edge, gap } in
            self.solid.nearest(&body.core, body.bounds, f32::INFINITY)
        {
            let mut exit =
                self.exit(body, &edge.core(), self.solid.parts.world_normal(surface.normal));
            let (is_behind, is_face) = (exit.depth > 0.0, exit.is_seated && !surface.is_arc());
            let is_outside =
                !is_behind || (edge.core().radius > 0.0 && self.solid.admits(&surface, gap.normal));
            // Only the end of a line may be on it, so it is a point within that must be.
            let is_on_it = || {
                fast::between(
                    &edge.core(),
                    &Core::point(body.core.inner_point()),
                    Touching::Counted,
                    exit.tolerance,
                )
                .is_some()
            };
            if is_outside && body.is_thin() && -gap.depth <= exit.tolerance && is_on_it() {
                // A point or a line can lie along a surface, where being inside means nothing.
                return Touches::new();
            }
            if !is_face {
                // The nearest point is a corner that turns inwards, and the way out leads through it.
                let radius = edge.core().radius;
                let corner = gap.points()[0] + gap.normal * (0.5 * gap.depth - radius);
                let through = self.exit(body, &Core { radius, ..Core::point(corner) }, -gap.normal);
                exit = Exit { is_seated: false, ..through };
            }
            let (part, shortest) = (surface.part, exit.normal);
            touches.push(Touch { body: index, edge, part, exit, shortest, is_shallow: false });
        }
        touches.retain(|touch| touch.exit.depth > 0.0);
        let best = touches.iter().min_by(|a, b| in_order_of_trust(a, b)).map(|touch| touch.exit);
        touches.retain(|touch| best.is_some_and(|best| are_in_line(&best, &touch.exit)));
        touches
    }
}
