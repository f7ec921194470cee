//! Convex hulls, with the adjacency that the narrow phase walks.
//!
//! Points are snapped to a lattice of 2²⁵ steps along each side of their box, where every test is exact in whole
//! numbers. So a hull is exactly convex, however flat or repeated its points are, and a walk over its edges never
//! ends at a false summit.
//!
//! A *facet* is an exactly flat side. Facets that are flat together but for rounding also form a [`Face`].

mod compass;
mod faces;
mod lattice;
mod outline;
pub(crate) mod packed;
mod quickhull;

use compass::Compass;
use glam::{DVec3, Vec3};
use lattice::Lattice;
use packed::Packed;

/// In place of a facet or a face.
const NONE: u32 = u32::MAX;

/// Up to this many vertices, looking at all is quicker than walking. It is a power of two.
const FEW_VERTICES: usize = 16;

/// A point, a segment, a polygon or a polyhedron.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Hull {
    /// It comes first, since most tests read nothing else.
    pub(crate) packed: Option<Packed>,
    /// Within ±1 on each axis, which is the hull's *unit space*.
    pub(crate) vertices: Box<[Vec3]>,
    /// Where the links of each vertex start, and where the last end.
    starts: Box<[u32]>,
    links: Box<[Link]>,
    /// A polygon has two, back to back.
    pub(crate) facets: Box<[Facet]>,
    faces: Box<[Face]>,
    /// Whether it is all of unit space.
    pub(crate) is_box: bool,
    /// Its centroid, or if it is flat the mean of its vertices.
    pub(crate) inner_point: Vec3,
    /// The least and the greatest vertex on each axis, from which walks start.
    extremes: [u32; 6],
    compass: Option<Box<Compass>>,
    /// The vertices as they were given. Each is `center + scale * vertex`, to within a step of the lattice.
    pub(crate) points: Box<[Vec3]>,
    pub(crate) center: Vec3,
    pub(crate) scale: Vec3,
}

/// An edge, seen from one of its ends. Those of a vertex go round it counter-clockwise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub(crate) to: u32,
    /// The facet on its left.
    facet: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Facet {
    /// Outwards, and of unit length in unit space.
    pub(crate) normal: Vec3,
    /// One of its corners.
    pub(crate) vertex: u32,
    /// The face that it shares with others, or [`NONE`].
    face: u32,
}

/// Several facets that are one side, such as the two triangles on a side of a turned cube.
#[derive(Debug)]
struct Face {
    normal: Vec3,
    corners: Box<[u32]>,
}

/// An edge, with the facets on its left and its right. Those of a segment are not valid.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) ends: [u32; 2],
    pub(crate) facets: [u32; 2],
}

impl Hull {
    /// The hull of one or more finite points. That of its own `points` is the same, bit for bit.
    pub(crate) fn new(mut points: Vec<Vec3>) -> Self {
        loop {
            let lattice = Lattice::around(&points);
            let (kept, mut facets) = quickhull::hull_of(lattice.snap(&points));
            points = kept.iter().map(|&(_, point)| point).collect();
            // It differs only if a point that was dropped stuck out by less than a step.
            if Lattice::around(&points) != lattice {
                continue;
            }
            for corners in &mut facets {
                let first = (0..corners.len()).min_by_key(|&index| corners[index]).unwrap_or(0);
                corners.rotate_left(first);
            }
            facets.sort_unstable();
            let vertices = kept.iter().map(|&(node, _)| Lattice::unit(node)).collect();
            let mut hull = Self::linked(vertices, &facets, points, lattice);
            hull.compass =
                Compass::new(hull.vertices.len(), |from, direction| hull.walk(&[from], direction));
            faces::merge(&mut hull);
            hull.packed = Packed::new(&hull);
            return hull;
        }
    }

    fn linked(
        vertices: Box<[Vec3]>,
        facets: &[Vec<u32>],
        points: Vec<Vec3>,
        lattice: Lattice,
    ) -> Self {
        let (starts, links) = links_of(vertices.len(), facets);
        let facet = |corners: &Vec<u32>| {
            let [a, b, c] = [0, 1, 2].map(|index| vertices[corners[index] as usize].as_dvec3());
            Facet {
                normal: (b - a).cross(c - a).normalize().as_vec3(),
                vertex: corners[0],
                face: NONE,
            }
        };
        let extreme = |side: usize| {
            let height = |&index: &usize| vertices[index][side / 2] * [-1.0, 1.0][side % 2];
            (0..vertices.len()).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(0) as u32
        };

        Self {
            starts,
            links,
            facets: facets.iter().map(facet).collect(),
            faces: Box::default(),
            is_box: vertices.len() == 8 && vertices.iter().all(|vertex| vertex.abs() == Vec3::ONE),
            inner_point: centroid(&vertices, facets),
            extremes: std::array::from_fn(extreme),
            compass: None,
            packed: None,
            points: points.into(),
            center: lattice.center,
            scale: lattice.scale(!facets.is_empty()),
            vertices,
        }
    }

    #[inline(always)]
    pub(crate) fn vertex(&self, index: u32) -> DVec3 {
        self.vertices[index as usize].as_dvec3()
    }

    #[inline(always)]
    pub(crate) fn normal(&self, facet: u32) -> DVec3 {
        self.facets[facet as usize].normal.as_dvec3()
    }

    /// The box around its vertices, from its centre.
    pub(crate) fn half_size(&self) -> Vec3 {
        let extremes = self.extremes.iter().map(|&index| self.vertices[index as usize].abs());
        extremes.fold(Vec3::ZERO, Vec3::max)
    }

    #[inline(always)]
    pub(crate) fn links(&self, vertex: u32) -> &[Link] {
        &self.links
            [self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// The edges that start at `vertex`.
    #[inline]
    pub(crate) fn edges_from(&self, vertex: u32) -> impl Iterator<Item = Edge> {
        let links = self.links(vertex);
        let mut right = links.last().map_or(NONE, |link| link.facet);
        links.iter().map(move |link| Edge {
            ends: [vertex, link.to],
            facets: [link.facet, std::mem::replace(&mut right, link.facet)],
        })
    }

    /// Each edge once.
    #[inline]
    pub(crate) fn edges(&self) -> impl Iterator<Item = Edge> {
        let all = (0..self.vertices.len() as u32).flat_map(|vertex| self.edges_from(vertex));
        all.filter(|edge| edge.ends[0] < edge.ends[1])
    }

    /// A vertex that is furthest along `direction`.
    #[inline(always)]
    pub(crate) fn support(&self, direction: DVec3) -> u32 {
        if self.is_box {
            return (0..3).fold(0, |index, axis| 2 * index + u32::from(direction[axis] > 0.0));
        }
        if self.vertices.len() > FEW_VERTICES {
            return self.walk_to_support(direction);
        }
        // With its index in the last bits of each height, the greatest is found without a branch.
        let mask = FEW_VERTICES as u64 - 1;
        let heights = (0..).zip(&self.vertices).map(|(index, vertex)| {
            f64::from_bits(vertex.as_dvec3().dot(direction).to_bits() & !mask | index)
        });
        (heights
            .fold(f64::from_bits(f64::MIN.to_bits() & !mask), |most, height| {
                if height > most { height } else { most }
            })
            .to_bits()
            & mask) as u32
    }

    #[inline(never)]
    fn walk_to_support(&self, direction: DVec3) -> u32 {
        match &self.compass {
            Some(compass) => self.walk(&[compass.start(direction)], direction),
            None => self.walk(&self.extremes, direction),
        }
    }

    /// Goes uphill from the highest of `starts`.
    #[inline(always)]
    fn walk(&self, starts: &[u32], direction: DVec3) -> u32 {
        let higher = |best: (u32, f64), index| {
            let height = self.vertex(index).dot(direction);
            std::hint::select_unpredictable(height > best.1, (index, height), best)
        };
        let mut best = starts.iter().copied().fold((0, f64::NEG_INFINITY), higher);
        loop {
            let next = self.links(best.0).iter().map(|link| link.to).fold(best, higher);
            if next.0 == best.0 {
                return best.0;
            }
            best = next;
        }
    }

    /// The corners of a facet, counter-clockwise.
    #[inline]
    pub(crate) fn corners(&self, facet: u32) -> impl Iterator<Item = u32> {
        let first = self.facets[facet as usize].vertex;
        std::iter::successors(Some(first), move |&corner| {
            let link = self.links(corner).iter().find(|link| link.facet == facet)?;
            (link.to != first).then_some(link.to)
        })
    }

    /// The normal of the whole side that `facet` is in.
    #[inline]
    pub(crate) fn side_normal(&self, facet: u32) -> Vec3 {
        let facet = &self.facets[facet as usize];
        self.faces.get(facet.face as usize).map_or(facet.normal, |face| face.normal)
    }

    /// Visits the corners of that side, in order.
    #[inline]
    pub(crate) fn visit_side(&self, facet: u32, visit: impl FnMut(u32)) {
        if self.is_box {
            // The bits of a vertex's index are its sides along X, Y and Z.
            let normal = self.facets[facet as usize].normal;
            let axis = normal.abs().max_position();
            let [out, first, second] = [0, 1, 2].map(|next| 4 >> ((axis + next) % 3));
            let corners = if normal[axis] > 0.0 {
                [0, first, first | second, second].map(|it| it | out)
            } else {
                [0, second, first | second, first]
            };
            return corners.into_iter().for_each(visit);
        }
        match self.faces.get(self.facets[facet as usize].face as usize) {
            Some(face) => face.corners.iter().copied().for_each(visit),
            None => self.corners(facet).for_each(visit),
        }
    }

    /// Whether `edge` lies within a side.
    pub(crate) fn is_flat(&self, edge: Edge) -> bool {
        let [left, right] =
            edge.facets.map(|it| self.facets.get(it as usize).map_or(NONE, |it| it.face));
        left == right && left != NONE
    }
}

fn centroid(vertices: &[Vec3], facets: &[Vec<u32>]) -> Vec3 {
    let mean =
        vertices.iter().map(|vertex| vertex.as_dvec3()).sum::<DVec3>() / vertices.len() as f64;
    let (mut moment, mut volume) = (DVec3::ZERO, 0.0);
    for corners in facets.iter().filter(|_| facets.len() > 2) {
        for edge in corners[1..].windows(2) {
            let [a, b, c] =
                [corners[0], edge[0], edge[1]].map(|it| vertices[it as usize].as_dvec3() - mean);
            let own = a.dot(b.cross(c)).abs();
            (moment, volume) = (moment + (a + b + c) * (0.25 * own), volume + own);
        }
    }
    (mean + if volume > 0.0 { moment / volume } else { DVec3::ZERO }).as_vec3()
}

/// The links of all vertices, and where those of each start.
fn links_of(vertices: usize, facets: &[Vec<u32>]) -> (Box<[u32]>, Box<[Link]>) {
    if vertices == 2 {
        return ([0, 1, 2].into(), [1, 0].map(|to| Link { to, facet: NONE }).into());
    }
    // A vertex, the next in a facet, the one before, and the facet.
    let mut corners = Vec::new();
    for (facet, ring) in (0..).zip(facets) {
        let at = |index: usize| ring[index % ring.len()];
        corners
            .extend((0..ring.len()).map(|index| [at(index + 1), at(index + 2), at(index), facet]));
    }
    corners.sort_unstable();
    let (mut starts, mut links) = (vec![0], Vec::with_capacity(corners.len()));
    for around in corners.chunk_by(|a, b| a[0] == b[0]) {
        let mut place = 0;
        for _ in around {
            let [_, to, before, facet] = around[place];
            links.push(Link { to, facet });
            place = around.partition_point(|corner| corner[1] < before);
        }
        starts.push(links.len() as u32);
    }
    starts.resize(vertices + 1, 0);
    (starts.into(), links.into())
}
