//! Which stretches of several shapes' boundaries the others leave exposed.
//!
//! 1. From each straight face, cut what another part covers or lies flush against.
//! 2. Along each round corner, look for where it passes into another part.
//! 3. [Link](link) the faces that are left, which finds the corners between them.

use std::f32::consts::TAU;

use glam::Vec2;
use graze::bvh::STOP;

use super::{
    PartId, Surface,
    assembly::{Assembly, FLUSH, Piece, Pieces, slack_of},
    surface::link,
};
use crate::{
    Bounds, PlacedCollider, ShapeError,
    limits::{MAX_VERTICES, MIN_SIZE},
    shape::hull::hull_of,
};

/// An arc is looked at this many times to a full turn. What lies between two looks sticks out by at
/// most 0.2% of the radius.
const LOOKS_PER_TURN: f32 = 48.0;

/// It is also looked at this many radians before and after each edge that crosses it.
const BESIDE: f32 = 1e-3;

/// The end of an exposed arc is found to one part in 2 to this power of a look's angle.
const HALVINGS: usize = 14;

/// Comparing two bounds is one unit of work, and a test against a piece this many.
const WORK_PER_TEST: usize = 20;

/// The work allowed is about a second's, and a hundred tests more for each surface that is done.
pub(super) const LEAST_WORK: usize = 200_000_000;
const WORK_PER_SURFACE: usize = 100 * WORK_PER_TEST;

/// How much work it took to compare the boundaries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// No more than each surface brings.
    Usual,
    Great,
    /// It was given up, and there are no surfaces.
    TooGreat,
}

/// Shapes whose boundaries have not been compared yet.
#[derive(Default)]
pub(super) struct Heap {
    parts: usize,
    vertices: usize,
    pieces: Vec<Piece>,
    /// Each piece's group. Nothing in a group buries a surface of that group.
    groups: Vec<usize>,
    boundary: Vec<Stretch>,
}

#[derive(Clone, Copy)]
struct Stretch {
    surface: Surface,
    group: usize,
    slack: f32,
}

impl Heap {
    pub(super) fn add(&mut self, shape: &PlacedCollider) -> Result<(), ShapeError> {
        let part = PartId::index(self.parts);
        self.parts += 1;
        let Some(parts) = shape.parts() else { return self.add_piece(shape.clone(), part, None) };
        if parts.piece_count() > MAX_VERTICES {
            return Err(ShapeError::TooManyVertices);
        }
        // A sharp shape's own surfaces serve, which spares comparing its pieces with each other.
        let faces = parts.sharp_faces();
        let (group, slack) = (self.pieces.len(), slack_of(shape));
        for (piece, _) in parts.pieces(Vec2::ZERO, Bounds::EVERYWHERE) {
            self.add_piece(piece, part, faces.is_some().then_some(group))?;
        }
        let stretch = |face| Stretch { surface: Surface { part, ..face }, group, slack };
        self.boundary.extend(faces.into_iter().flatten().map(stretch));
        Ok(())
    }

    /// Unless it joins a `group`, the piece is one of its own, and brings its own boundary.
    pub(super) fn add_piece(
        &mut self,
        shape: PlacedCollider,
        part: PartId,
        group: Option<usize>,
    ) -> Result<(), ShapeError> {
        self.vertices += shape.vertices().len();
        if self.vertices > MAX_VERTICES {
            return Err(ShapeError::TooManyVertices);
        }
        if group.is_none() {
            let (group, slack) = (self.pieces.len(), slack_of(&shape));
            let stretch = |surface| Stretch { surface, group, slack };
            self.boundary.extend(boundary_of(&shape, part).into_iter().map(stretch));
        }
        self.groups.push(group.unwrap_or(self.pieces.len()));
        self.pieces.push(Piece { shape, part });
        Ok(())
    }

    pub(super) fn vertices(&self) -> usize {
        self.vertices
    }

    pub(super) fn assemble(self) -> Result<Assembly, ShapeError> {
        let (assembly, effort) = self.cut(LEAST_WORK);
        if effort == Effort::TooGreat { Err(ShapeError::TooTangled) } else { Ok(assembly) }
    }

    /// It may do so much `work` beyond what each surface brings.
    pub(super) fn cut(self, work: usize) -> (Assembly, Effort) {
        let pieces = Pieces::new(self.pieces);
        let mut cutter =
            Cutter { pieces: &pieces, groups: &self.groups, work, exposed: Vec::new() };
        for stretch in &self.boundary {
            cutter.work = cutter.work.saturating_add(WORK_PER_SURFACE);
            if stretch.surface.is_arc() {
                cutter.cut_arc(stretch)
            } else {
                cutter.cut_face(stretch)
            }
            if cutter.work == 0 || cutter.exposed.len() > 4 * MAX_VERTICES {
                return (Assembly::of_pieces(Vec::new(), pieces), Effort::TooGreat);
            }
        }
        let is_usual = cutter.work >= work && cutter.exposed.len() <= 3 * self.vertices;
        let exposed = cutter.exposed;
        let mut surfaces: Vec<Surface> = exposed.iter().map(|stretch| stretch.surface).collect();
        link(&mut surfaces, |index| exposed[index].slack);
        (
            Assembly::of_pieces(surfaces, pieces),
            if is_usual { Effort::Usual } else { Effort::Great },
        )
    }
}

/// The faces of a convex shape and, if it is round or a point, its arcs.
fn boundary_of(shape: &PlacedCollider, part: PartId) -> Vec<Surface> {
    // Placing the vertices rounds them, which can leave a dent.
    let (corners, radius) = (hull_of(shape.vertices().collect()), shape.radius());
    let arc = |at: Vec2, normal, limits| Surface { ends: [at; 2], normal, limits, radius, part };
    if let [center] = corners[..] {
        return vec![arc(center, Vec2::Y, [Vec2::NEG_Y; 2])];
    }
    let face = |index: usize| {
        let [start, end] = [index, index + 1].map(|index| corners[index % corners.len()]);
        Surface { radius, ..Surface::between(start, end, part) }
    };
    let mut surfaces: Vec<Surface> = (0..corners.len()).map(face).collect();
    for index in (0..corners.len()).filter(|_| radius > 0.0) {
        let (before, after) = (face(index), face(index + 1).normal);
        let middle = (before.normal + after + (before.normal - after).perp()).normalize();
        surfaces.push(arc(before.ends[1], middle, [before.normal, after]));
    }
    surfaces
}

struct Cutter<'a> {
    pieces: &'a Pieces,
    groups: &'a [usize],
    /// How much more may be done.
    work: usize,
    exposed: Vec<Stretch>,
}

impl Cutter<'_> {
    /// Visits the pieces of other groups near `area`, each with the slack, until `visit` is done.
    fn visit_others(
        &mut self,
        stretch: &Stretch,
        area: Bounds,
        mut is_done: impl FnMut(&PlacedCollider, f32) -> bool,
    ) {
        if self.work == 0 {
            return;
        }
        self.pieces.tree.search(area.grown(Vec2::splat(stretch.slack)), 0.0, |index| {
            let (piece, is_other) =
                (&self.pieces.list[index].shape, self.groups[index] != stretch.group);
            let work = if is_other { WORK_PER_TEST + piece.vertices().len() } else { 1 };
            self.work = self.work.saturating_sub(work);
            if is_other && is_done(piece, stretch.slack.max(slack_of(piece))) { STOP } else { 0.0 }
        });
    }

    fn cut_face(&mut self, stretch: &Stretch) {
        let Surface { ends, normal, radius, .. } = stretch.surface;
        let line = ends.map(|end| end + normal * radius);
        let length = (ends[1] - ends[0]).dot(normal.perp());
        let mut covered = Vec::new();
        self.visit_others(stretch, Bounds::of_points(line), |piece, slack| {
            let Some([from, to]) = covered_by(piece, line, (normal, length), slack) else {
                return false;
            };
            let [from, to] = [
                if from <= slack { 0.0 } else { from },
                if to >= length - slack { length } else { to },
            ];
            if to - from > slack.min(0.5 * length) {
                covered.push([from, to]);
            }
            from == 0.0 && to == length
        });
        covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let at =
            |along: f32| if along < length { ends[0] + normal.perp() * along } else { ends[1] };
        if covered.is_empty() {
            return self.exposed.push(*stretch);
        }
        for range in uncovered([0.0, length], covered, 2.0 * stretch.slack) {
            let surface = Surface { ends: range.map(at), ..stretch.surface };
            self.exposed.push(Stretch { surface, ..*stretch });
        }
    }

    fn cut_arc(&mut self, stretch: &Stretch) {
        let Surface { ends: [center, _], normal, limits, radius, .. } = stretch.surface;
        let half = libm::atan2f(normal.perp_dot(limits[1]).abs(), normal.dot(limits[1]));
        let direction = |angle: f32| match angle {
            _ if angle <= -half => limits[0],
            _ if angle >= half => limits[1],
            _ => Vec2::new(libm::cosf(angle), libm::sinf(angle)).rotate(normal),
        };
        let steps = libm::ceilf(2.0 * half / TAU * LOOKS_PER_TURN).max(1.0);
        let step = |step: u32| half * ((2 * step + 1) as f32 / steps - 1.0);
        let mut looks: Vec<f32> = (0..steps as u32).map(step).collect();
        // A thin piece could pass between two of those, so look beside each of its crossings too.
        self.visit_others(stretch, stretch.surface.bounds(), |piece, _| {
            let corners = piece.vertices().map(|corner| corner - center);
            let edges = corners.clone().zip(corners.cycle().skip(1));
            let crossings = edges.flat_map(|(a, b)| {
                [entry_into_circle(a, b, radius), entry_into_circle(b, a, radius)]
            });
            let angles =
                crossings.flatten().map(|at| libm::atan2f(normal.perp_dot(at), normal.dot(at)));
            looks.extend(
                angles
                    .flat_map(|angle| [angle - BESIDE, angle + BESIDE])
                    .filter(|angle| angle.abs() < half),
            );
            false
        });
        looks.sort_by(f32::total_cmp);
        let mut is_exposed = |angle: f32| {
            let (outwards, mut is_buried) = (direction(angle), false);
            self.visit_others(
                stretch,
                Bounds::of_point(center + outwards * radius),
                |piece, slack| {
                    // Two points at the origin have no slack, and would bury each other.
                    let reach = (radius + 2.0 * slack).max(FLUSH * MIN_SIZE);
                    is_buried = piece.is_within(center + outwards * reach, slack);
                    is_buried
                },
            );
            !is_buried
        };

        // The angles at which it comes out and goes in, by turns.
        let (mut changes, mut last) = (Vec::new(), -half);
        for (look, &angle) in looks.iter().enumerate() {
            let was_exposed = changes.len() % 2 == 1;
            if is_exposed(angle) != was_exposed {
                let mut range = [last, angle];
                for _ in (0..HALVINGS).filter(|_| look > 0) {
                    let middle = range[0].midpoint(range[1]);
                    range[usize::from(is_exposed(middle) != was_exposed)] = middle;
                }
                changes.push(range[0]);
            }
            last = angle;
        }
        changes.push(half);
        for &[from, to] in changes.as_chunks().0 {
            let (normal, limits) = (direction(from.midpoint(to)), [from, to].map(direction));
            self.exposed.push(Stretch {
                surface: Surface { normal, limits, ..stretch.surface },
                ..*stretch
            });
        }
    }
}

/// Where the segment from `from` to `to` passes into the circle of `radius` around the origin.
fn entry_into_circle(from: Vec2, to: Vec2, radius: f32) -> Option<Vec2> {
    let (along, length) = (to - from).normalize_and_length();
    let aside = along.perp_dot(from);
    let distance = -along.dot(from) - ((radius - aside) * (radius + aside)).sqrt();
    (0.0..length).contains(&distance).then(|| from + along * distance)
}

/// From where to where along `line`, which faces `normal`, a convex `piece` covers it.
fn covered_by(
    piece: &PlacedCollider,
    line: [Vec2; 2],
    (normal, length): (Vec2, f32),
    slack: f32,
) -> Option<[f32; 2]> {
    let along = normal.perp();
    let corners = piece
        .vertices()
        .map(|corner| Vec2::new((corner - line[0]).dot(along), (corner - line[0]).dot(normal)));
    let reach = Bounds::of_points(corners.clone()).grown(Vec2::splat(piece.radius()));
    if reach.max.y <= slack || reach.min.y > slack {
        None
    } else if reach.min.y >= -slack {
        let flush =
            Bounds::of_points(corners.filter(|corner| corner.y - piece.radius() <= 2.0 * slack));
        Some([flush.min.x, flush.max.x])
    } else {
        let from = piece.cast_ray(line[0], along, length)?.distance;
        Some([from, length - piece.cast_ray(line[1], -along, length)?.distance])
    }
}

/// The stretches of `whole` longer than `slack` that none of `covered` reaches. Those are in order.
#[inline]
pub(super) fn uncovered(
    whole: [f32; 2],
    covered: impl IntoIterator<Item = [f32; 2]>,
    slack: f32,
) -> impl Iterator<Item = [f32; 2]> {
    let mut start = whole[0];
    covered.into_iter().chain([[whole[1]; 2]]).filter_map(move |[from, to]| {
        let gap = [start, from.min(whole[1])];
        start = start.max(to);
        (gap[1] - gap[0] > slack).then_some(gap)
    })
}
