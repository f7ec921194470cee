//! Cuts only what lies in a box around the cutter, so that the cut costs little in large ground.
//!
//! The rings are clipped to the box, and `i_overlay` cuts that. The cutter is clear of the box's border, so the result
//! comes in and goes out at the same *gates* as before. There it is joined to the stretches outside.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use crate::{
    Bounds,
    shape::{
        parts::key_of,
        rings::fill::{self, Lattice, Whole},
    },
};

/// The box is larger than the cutter by this fraction of its coordinates, which is about 30 roundings. Its lowest bits keep
/// the border off every vertex.
const MARGIN: f64 = 4.000_000_123e-6;

/// Where a corner of a changed ring comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// The ground had it, outside the window.
    Far,
    /// The ground had it, in the window.
    Near,
    New,
}

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) point: Vec2,
    pub(super) origin: Origin,
}

pub(super) struct Cut {
    /// The indices of the rings that lie outside the window.
    pub(super) kept: Vec<usize>,
    pub(super) changed: Vec<Vec<Corner>>,
}

pub(super) struct Window([DVec2; 2]);

/// A point of a clipped ring, and the ring's edge that goes on from it. With none, the way goes on along the border.
type Clipped = (DVec2, Option<usize>);

/// A stretch of a ring outside the window: the edges by which it leaves and comes back, and the gate of the second.
struct Outside<'a> {
    ring: &'a [Vec2],
    edges: [usize; 2],
    gate: Whole,
}

impl Window {
    pub(super) fn around(area: Bounds) -> Self {
        let margin = MARGIN * f64::from(area.magnitude());
        Self([area.min.as_dvec2() - margin, area.max.as_dvec2() + margin])
    }

    /// The same as [`Self::cut`] gives, at the cost of all the rings.
    pub(super) fn cut_whole(rings: &[Vec<Vec2>], hole: &[Vec<Vec2>]) -> Cut {
        let lattice = Lattice::new(rings.iter().chain(hole).flatten().copied());
        let ground: Vec<_> = rings.iter().map(|ring| lattice.ring(ring)).collect();
        let origins = Origins::new(rings.iter().flatten().copied());
        let ring =
            |ring: Vec<Whole>| ring.iter().map(|at| origins.corner(lattice.point(at))).collect();
        let changed = fill::difference(&ground, hole, &lattice).into_iter().map(ring).collect();
        Cut { kept: Vec::new(), changed }
    }

    /// `None` if the gates do not match, as when two edges that rounding has made cross pass the border.
    pub(super) fn cut(&self, rings: &[Vec<Vec2>], hole: &[Vec<Vec2>]) -> Option<Cut> {
        let lattice = Lattice::new(self.0.map(|corner| corner.as_vec2()));
        let (mut kept, mut ground, mut near) = (Vec::new(), Vec::new(), Vec::new());
        let mut outside = BTreeMap::new();
        for (index, ring) in rings.iter().enumerate() {
            let clipped = self.clip(ring);
            near.extend(clipped.iter().filter_map(|&(_, edge)| Some(ring[edge?])));
            kept.extend(clipped.iter().all(|(_, edge)| edge.is_none()).then_some(index));
            let point = |index: usize| clipped[index % clipped.len()];
            for exit in 1..=clipped.len() {
                if let ((_, Some(leaving)), (gate, None)) = (point(exit - 1), point(exit)) {
                    let (back, edge) =
                        (exit..).map(point).find_map(|(at, edge)| Some((at, edge?)))?;
                    let stretch =
                        Outside { ring, edges: [leaving, edge], gate: lattice.whole(back) };
                    outside.insert(lattice.whole(gate), stretch).is_none().then_some(())?;
                }
            }
            ground.push(clipped.iter().map(|&(point, _)| lattice.whole(point)).collect());
        }

        let [min, max] = self.0.map(|corner| lattice.whole(corner));
        let is_on_border =
            |at: &Whole| [min.x, max.x].contains(&at.x) || [min.y, max.y].contains(&at.y);
        let origins = Origins::new(near.into_iter());
        let corner = |at: &Whole| origins.corner(lattice.point(at));
        let (mut changed, mut inside) = (Vec::new(), BTreeMap::new());
        for mut ring in fill::difference(&ground, hole, &lattice) {
            let Some(first) = ring.iter().position(is_on_border) else {
                changed.push(ring.iter().map(corner).collect());
                continue;
            };
            ring.rotate_left(first);
            ring.push(ring[0]);
            let gates: Vec<usize> = (0..ring.len()).filter(|&at| is_on_border(&ring[at])).collect();
            for &[from, to] in gates.array_windows() {
                let (start, end) = (ring[from], ring[to]);
                let is_along_border = to == from + 1
                    && ((start.x == end.x && [min.x, max.x].contains(&start.x))
                        || (start.y == end.y && [min.y, max.y].contains(&start.y)));
                if !is_along_border {
                    let corners: Vec<Corner> = ring[from + 1..to].iter().map(corner).collect();
                    inside.insert(start, (corners, end)).is_none().then_some(())?;
                }
            }
        }

        while let Some((&first, _)) = inside.first_key_value() {
            let (mut ring, mut gate) = (Vec::new(), first);
            loop {
                let (corners, exit) = inside.remove(&gate)?;
                let stretch = outside.remove(&exit)?;
                ring.extend(corners);
                stretch.add_to(&mut ring);
                gate = stretch.gate;
                if gate == first {
                    break;
                }
            }
            changed.push(ring);
        }
        outside.is_empty().then_some(Cut { kept, changed })
    }

    /// Sutherland and Hodgman's method. What goes round the window outside goes round it along the border.
    fn clip(&self, ring: &[Vec2]) -> Vec<Clipped> {
        let ([min, max], bounds) = (self.0, Bounds::of_points(ring.iter().copied()));
        if bounds.max.as_dvec2().cmplt(min).any() || bounds.min.as_dvec2().cmpgt(max).any() {
            return Vec::new();
        }
        let whole = (0..ring.len()).map(|edge| (ring[edge].as_dvec2(), Some(edge)));
        let sides = [(0, max.x, -1.0), (1, min.y, 1.0), (1, max.y, -1.0)];
        let first = clip_by(whole, (0, min.x, 1.0));
        sides.into_iter().fold(first, |ring, side| clip_by(ring.iter().copied(), side))
    }
}

/// What lies beyond `level` on `axis`, towards `sign`.
fn clip_by(
    ring: impl DoubleEndedIterator<Item = Clipped> + Clone,
    (axis, level, sign): (usize, f64, f64),
) -> Vec<Clipped> {
    let mut clipped = Vec::new();
    let Some(mut last) = ring.clone().next_back() else { return clipped };
    let is_inside = |point: DVec2| sign * (point[axis] - level) > 0.0;
    for next in ring {
        let ((start, edge), (end, _)) = (last, next);
        if is_inside(start) != is_inside(end) {
            let mut gate = start + (end - start) * ((level - start[axis]) / (end - start)[axis]);
            gate[axis] = level;
            clipped.push((gate, edge.filter(|_| is_inside(end))));
        }
        clipped.extend(is_inside(end).then_some(next));
        last = next;
    }
    clipped
}

impl Outside<'_> {
    fn add_to(&self, corners: &mut Vec<Corner>) {
        let [first, last] = self.edges.map(|edge| edge + 1);
        let stretches = if first < last {
            [&self.ring[first..last], &[]]
        } else {
            [&self.ring[first..], &self.ring[..last]]
        };
        for stretch in stretches {
            corners.extend(stretch.iter().map(|&point| Corner { point, origin: Origin::Far }));
        }
    }
}

/// The keys of the ground's vertices in the window, in order.
struct Origins(Vec<u64>);

impl Origins {
    fn new(points: impl Iterator<Item = Vec2>) -> Self {
        let mut keys: Vec<u64> = points.map(key_of).collect();
        keys.sort_unstable();
        Self(keys)
    }

    fn corner(&self, point: Vec2) -> Corner {
        let is_old = self.0.binary_search(&key_of(point)).is_ok();
        Corner { point, origin: if is_old { Origin::Near } else { Origin::New } }
    }
}
