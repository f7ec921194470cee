//! The lines and triangles of a placed shape.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};

use crate::{
    PlacedCollider,
    narrow::{
        composite::Solid,
        convex::{Wanted, penetration},
        core::{Core, most_vertical_across},
    },
    pose::normal_matrix,
    shape::Kind,
};

/// A hull with more facets than this stands for something smooth. Only its creases and its outline are drawn.
const FEW_FACETS: usize = 40;

/// Facets with a cosine below this meet in a crease, which is 15°.
const CREASE: f64 = 0.966;

/// No more triangles of a surface are drawn.
const MOST_TRIANGLES: usize = 10_000;

/// A box that still holds more after so many is taken to be a point.
const MOST_HALVINGS: usize = 24;

impl PlacedCollider {
    /// Lines in world space that show the shape to a viewer at `eye`. What is round has `segments` to a full turn.
    ///
    /// They are its edges and, where it is smooth, its outline from there. Of a mesh or a heightfield they are the
    /// edges of up to 10,000 triangles near the eye, with no rounding.
    pub fn wireframe(&self, eye: Vec3, segments: u16) -> Vec<[Vec3; 2]> {
        let (solid, mut pen) =
            (Solid::new(self, Vec3::ZERO), Pen { lines: Vec::new(), segments: segments.max(4) });
        if self.kind == Kind::Surface {
            for index in triangles_near(&solid, eye.as_dvec3()) {
                let [a, b, c] = solid.piece(index).corners();
                [[a, b], [b, c], [c, a]].into_iter().for_each(|edge| pen.line(edge));
            }
        } else {
            solid.visit_all(|index| pen.piece(&solid.piece(index), eye.as_dvec3()));
        }
        pen.lines
    }

    /// Triangles in world space that cover each convex part, counter-clockwise from outside. What is round is within
    /// 0.5% of its radius. Those of a mesh or a heightfield are its own, with no rounding.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        let (solid, mut triangles) = (Solid::new(self, Vec3::ZERO), Vec::new());
        let is_mirrored = self.map.matrix().determinant() < 0.0;
        if self.kind == Kind::Surface {
            solid.visit_all(|index| {
                let [a, b, c] = solid.piece(index).corners().map(|corner| corner.as_vec3());
                triangles.push(if is_mirrored { [a, c, b] } else { [a, b, c] });
            });
        }
        for (hull, map) in self.faceted() {
            for facet in 0..hull.facets.len() as u32 {
                let corners = hull
                    .corners(facet)
                    .map(|corner| map.transform_point(hull.vertices[corner as usize]));
                let mut corners: Vec<Vec3> = corners.collect();
                if map.matrix().determinant() < 0.0 {
                    corners.reverse();
                }
                triangles
                    .extend(corners[1..].windows(2).map(|edge| [corners[0], edge[0], edge[1]]));
            }
        }
        triangles
    }
}

/// Those in the largest box around the nearest one that does not hold too many.
fn triangles_near(surface: &Solid, eye: DVec3) -> Vec<usize> {
    let mut nearest = (f64::INFINITY, Core::point(eye));
    surface.visit_nearest([eye, DVec3::ZERO], f64::INFINITY, |index| {
        let triangle = surface.piece(index);
        let distance = penetration(&Core::point(eye), &triangle, Wanted::ANY)
            .map_or(f64::MAX, |(_, depth)| -depth);
        nearest = if distance < nearest.0 { (distance, triangle) } else { nearest };
        nearest.0
    });
    let within = |half: f64| {
        let mut found = Vec::new();
        let has_all = surface.visit([nearest.1.center, DVec3::splat(half)], |index| {
            found.push(index);
            found.len() <= MOST_TRIANGLES
        });
        (found, has_all)
    };
    let (mut half, mut found) = (2.0 * surface.bounds()[1].max_element(), Vec::new());
    for _ in 0..MOST_HALVINGS {
        let has_all;
        (found, has_all) = within(half);
        if has_all {
            break;
        }
        half *= 0.5;
    }
    found
}

struct Pen {
    lines: Vec<[Vec3; 2]>,
    segments: u16,
}

impl Pen {
    fn piece(&mut self, core: &Core, eye: DVec3) {
        let normals: Vec<DVec3> = core.facet_normals().collect();
        if normals.is_empty() {
            return self.capsule(core, eye);
        }
        for edge in core.hull.edges().filter(|&edge| !core.hull.is_flat(edge)) {
            let ends = edge.ends.map(|end| core.vertex(end));
            let [left, right] = edge.facets.map(|facet| normals[facet as usize]);
            let is_outline = left.dot(eye - ends[0]) * right.dot(eye - ends[0]) <= 0.0;
            if normals.len() > FEW_FACETS && left.dot(right) > CREASE && !is_outline {
                continue;
            }
            self.line(ends.map(|end| end + left * core.radius));
            if core.radius > 0.0 {
                self.line(ends.map(|end| end + right * core.radius));
                for arc in core.arc(edge, &normal_matrix(&core.axes)).windows(2) {
                    ends.iter().for_each(|&end| self.arc(end, core.radius, [arc[0], arc[1]]));
                }
            }
        }
    }

    /// A segment or a point, with its radius.
    fn capsule(&mut self, core: &Core, eye: DVec3) {
        let (ends, radius) =
            ([0, core.hull.vertices.len() as u32 - 1].map(|end| core.vertex(end)), core.radius);
        if radius == 0.0 {
            return self.line(ends);
        }
        let (along, sight) = ((ends[1] - ends[0]).normalize_or(DVec3::Y), eye - core.center);
        if ends[0] == ends[1] {
            // The outline of a ball is a smaller circle, nearer to the eye.
            let (towards, distance) = sight.normalize_and_length();
            let near = (radius / distance).min(1.0);
            self.circle(
                ends[0] + towards * radius * near,
                radius * (1.0 - near * near).sqrt(),
                towards,
            );
            return DVec3::AXES[..2].iter().for_each(|&axis| self.circle(ends[0], radius, axis));
        }
        let side = along.cross(sight).normalize_or(most_vertical_across(along));
        for (end, outwards) in ends.into_iter().zip([-along, along]) {
            self.circle(end, radius, along);
            [side, -side].into_iter().for_each(|way| self.arc(end, radius, [way, outwards]));
        }
        [side, -side].into_iter().for_each(|way| self.line(ends.map(|end| end + way * radius)));
    }

    fn circle(&mut self, center: DVec3, radius: f64, axis: DVec3) {
        let up = most_vertical_across(axis);
        for arc in [up, axis.cross(up), -up, up.cross(axis), up].windows(2) {
            self.arc(center, radius, [arc[0], arc[1]]);
        }
    }

    /// The shorter way between two unit directions.
    fn arc(&mut self, center: DVec3, radius: f64, [from, to]: [DVec3; 2]) {
        let (across, sine) = to.reject_from_normalized(from).normalize_and_length();
        let angle = libm::atan2(sine, from.dot(to));
        let count = (angle / TAU * f64::from(self.segments)).ceil().max(1.0) as u16;
        let at = |index: u16| {
            let (sin, cos) = libm::sincos(angle * f64::from(index) / f64::from(count));
            center + (from * cos + across * sin) * radius
        };
        (0..count).for_each(|index| self.line([at(index), at(index + 1)]));
    }

    fn line(&mut self, ends: [DVec3; 2]) {
        self.lines.push(ends.map(|end| end.as_vec3()));
    }
}
