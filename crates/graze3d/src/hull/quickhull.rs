//! Quickhull, in exact arithmetic.
//!
//! Start from a tetrahedron. Take the furthest point outside a triangle, remove all triangles that see it, and join
//! it to their rim. When no point is left outside, triangles that lie in one plane become one facet.

use glam::I64Vec3;

use super::{NONE, lattice::Node, outline::outline};

/// The nodes that are vertices, still in order, and the corners of each facet among those, counter-clockwise.
pub(super) fn hull_of(nodes: Vec<Node>) -> (Vec<Node>, Vec<Vec<u32>>) {
    let points: Vec<I64Vec3> = nodes.iter().map(|node| node.0).collect();
    // The first and the last in order are vertices.
    let (first, last) = (0, points.len() as u32 - 1);
    let furthest = |distance: &dyn Fn(I64Vec3) -> i128| {
        let all = (0..).zip(&points).map(|(index, &point)| (distance(point - points[0]), index));
        all.max().filter(|&(distance, _)| distance > 0).map(|(_, index): (_, u32)| index)
    };
    let line = points[last as usize] - points[0];
    let Some(third) = furthest(&|offset| line.cross(offset).abs().element_sum().into()) else {
        let mut ends = vec![nodes[0], nodes[last as usize]];
        ends.dedup();
        return (ends, Vec::new());
    };
    let normal = line.cross(points[third as usize] - points[0]);
    let mut facets = match furthest(&|offset| dot(normal, offset).abs()) {
        Some(apex) if dot(normal, points[apex as usize] - points[0]) < 0 => {
            Mesh::around(&points, [first, last, third, apex]).facets()
        }
        Some(apex) => Mesh::around(&points, [last, first, third, apex]).facets(),
        None => {
            let front = outline((0..=last).collect(), normal.as_dvec3(), |it| {
                points[it as usize].as_dvec3()
            });
            vec![front.iter().rev().copied().collect(), front]
        }
    };

    let mut places = vec![NONE; nodes.len()];
    facets.iter().flatten().for_each(|&corner| places[corner as usize] = 0);
    let mut kept = Vec::new();
    for (place, node) in places.iter_mut().zip(nodes).filter(|(place, _)| **place != NONE) {
        *place = kept.len() as u32;
        kept.push(node);
    }
    facets.iter_mut().flatten().for_each(|corner| *corner = places[*corner as usize]);
    (kept, facets)
}

#[inline]
fn dot(a: I64Vec3, b: I64Vec3) -> i128 {
    (0..3).map(|axis| i128::from(a[axis]) * i128::from(b[axis])).sum()
}

struct Triangle {
    corners: [u32; 3],
    /// The triangle across the edge that starts at each corner.
    neighbours: [u32; 3],
    normal: I64Vec3,
    /// Points that see it, and are in no other triangle's list.
    outside: Vec<u32>,
    is_removed: bool,
}

struct Mesh<'a> {
    points: &'a [I64Vec3],
    triangles: Vec<Triangle>,
    /// Removed triangles whose places can be used again.
    free: Vec<u32>,
    /// For each point on the present rim, the new triangle that starts there.
    starting_at: Vec<u32>,
}

impl<'a> Mesh<'a> {
    /// The hull of `points`. The fourth of those given is behind the first three.
    fn around(points: &'a [I64Vec3], [a, b, c, d]: [u32; 4]) -> Self {
        let starting_at = vec![NONE; points.len()];
        let mut mesh = Self { points, triangles: Vec::new(), free: Vec::new(), starting_at };
        let sides = [
            ([a, b, c], [1, 2, 3]),
            ([b, a, d], [0, 3, 2]),
            ([c, b, d], [0, 1, 3]),
            ([a, c, d], [0, 2, 1]),
        ];
        let mut waiting =
            Vec::from(sides.map(|(corners, neighbours)| mesh.add(corners, neighbours)));
        mesh.share_out(0..points.len() as u32, &waiting);
        while let Some(index) = waiting.pop() {
            let outside = &mesh.triangles[index as usize].outside;
            if let Some(&apex) = outside.iter().max_by_key(|&&point| mesh.height(index, point)) {
                waiting.extend(mesh.grow_to(apex, index));
            }
        }
        mesh
    }

    fn add(&mut self, corners: [u32; 3], neighbours: [u32; 3]) -> u32 {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize]);
        let normal = (b - a).cross(c - a);
        let triangle =
            Triangle { corners, neighbours, normal, outside: Vec::new(), is_removed: false };
        if let Some(index) = self.free.pop() {
            self.triangles[index as usize] = triangle;
            return index;
        }
        self.triangles.push(triangle);
        self.triangles.len() as u32 - 1
    }

    /// How far `point` is in front of a triangle, times twice its area.
    #[inline]
    fn height(&self, triangle: u32, point: u32) -> i128 {
        let Triangle { corners, normal, .. } = &self.triangles[triangle as usize];
        dot(*normal, self.points[point as usize] - self.points[corners[0] as usize])
    }

    fn share_out(&mut self, points: impl IntoIterator<Item = u32>, triangles: &[u32]) {
        for point in points {
            if let Some(&seen) =
                triangles.iter().find(|&&triangle| self.height(triangle, point) > 0)
            {
                self.triangles[seen as usize].outside.push(point);
            }
        }
    }

    /// Makes `apex`, which sees the triangle `seen`, a vertex. Returns the new triangles.
    fn grow_to(&mut self, apex: u32, seen: u32) -> Vec<u32> {
        let (mut removed, mut rim, mut orphans) = (vec![seen], Vec::new(), Vec::new());
        self.triangles[seen as usize].is_removed = true;
        while let Some(index) = removed.pop() {
            let Triangle { corners, neighbours, ref mut outside, .. } =
                self.triangles[index as usize];
            orphans.extend(std::mem::take(outside));
            self.free.push(index);
            for (side, neighbour) in neighbours.into_iter().enumerate() {
                if self.height(neighbour, apex) <= 0 {
                    rim.push((corners[side], corners[(side + 1) % 3], neighbour));
                } else if !std::mem::replace(
                    &mut self.triangles[neighbour as usize].is_removed,
                    true,
                ) {
                    removed.push(neighbour);
                }
            }
        }

        let mut added = Vec::with_capacity(rim.len());
        for &(from, to, behind) in &rim {
            let index = self.add([from, to, apex], [behind, NONE, NONE]);
            let behind = &mut self.triangles[behind as usize];
            let side = behind.corners.iter().position(|&corner| corner == to).unwrap_or(0);
            (behind.neighbours[side], self.starting_at[from as usize]) = (index, index);
            added.push(index);
        }
        for (&index, &(_, to, _)) in added.iter().zip(&rim) {
            let next = self.starting_at[to as usize];
            self.triangles[index as usize].neighbours[1] = next;
            self.triangles[next as usize].neighbours[2] = index;
        }
        self.share_out(orphans, &added);
        added
    }

    fn facets(mut self) -> Vec<Vec<u32>> {
        let (mut facets, mut waiting) = (Vec::new(), Vec::new());
        for first in 0..self.triangles.len() as u32 {
            let mut corners = Vec::new();
            waiting.push(first);
            while let Some(index) = waiting.pop() {
                let Triangle { corners: own, neighbours, is_removed, .. } =
                    self.triangles[index as usize];
                if !is_removed && own.iter().all(|&corner| self.height(first, corner) == 0) {
                    self.triangles[index as usize].is_removed = true;
                    corners.extend(own);
                    waiting.extend(neighbours);
                }
            }
            let normal = self.triangles[first as usize].normal.as_dvec3();
            match corners.len() {
                0 => {}
                3 => facets.push(corners),
                _ => {
                    facets.push(outline(corners, normal, |it| self.points[it as usize].as_dvec3()))
                }
            }
        }
        facets
    }
}
