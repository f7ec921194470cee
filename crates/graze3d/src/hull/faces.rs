//! Joins facets that are flat together but for rounding, so that a contact spans the whole side.

use glam::DVec3;

use super::{Face, Hull, NONE, outline::outline};

/// A facet joins a side if its corners are within this fraction of the hull's size from that side's plane.
const FLATNESS: f64 = 1e-5;

/// The points' own rounding, as a fraction of their coordinates, is allowed too, up to this many times that.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;
const MOST_ALLOWED: f64 = 100.0;

/// The rim of a thin plate is that near to its top too, but faces another way.
const LEAST_COSINE: f64 = 0.99;

pub(super) fn merge(hull: &mut Hull) {
    let scale = hull.scale.as_dvec3();
    let flatness = FLATNESS * (hull.half_size().as_dvec3() * scale).max_element();
    let rounding = ROUNDING * f64::from(hull.center.abs().max_element());
    let tolerance = flatness + rounding.min(MOST_ALLOWED * flatness);
    let point = |vertex| hull.vertex(vertex) * scale;
    let normals: Vec<DVec3> = hull
        .facets
        .iter()
        .map(|facet| (facet.normal.as_dvec3() / scale).normalize_or_zero())
        .collect();
    let are_alike = |a: u32, b: u32| normals[a as usize].dot(normals[b as usize]) > LEAST_COSINE;

    let mut alike = Vec::new();
    for edge in hull.edges().filter(|edge| edge.facets[0] != NONE) {
        let [left, right] = edge.facets;
        alike.extend([[left, right], [right, left]].into_iter().filter(|_| are_alike(left, right)));
    }
    alike.sort_unstable();
    let area = |facet| {
        let first = point(hull.facets[facet as usize].vertex);
        let spokes = hull.corners(facet).map(|corner| point(corner) - first);
        spokes
            .fold((0.0, DVec3::ZERO), |(sum, last), next| (sum + last.cross(next).length(), next))
            .0
    };
    // The largest facet of a side has the truest plane.
    let mut seeds: Vec<(f64, u32)> =
        alike.chunk_by(|a, b| a[0] == b[0]).map(|run| (area(run[0][0]), run[0][0])).collect();
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut faces, mut face_of) = (Vec::new(), vec![NONE; normals.len()]);
    for (_, seed) in seeds {
        let (facet, normal) = (hull.facets[seed as usize], normals[seed as usize]);
        let is_level = |corner| normal.dot(point(facet.vertex) - point(corner)) <= tolerance;
        let (mut members, mut waiting) = (Vec::new(), vec![seed]);
        while let Some(next) = waiting.pop() {
            if face_of[next as usize] == NONE
                && are_alike(seed, next)
                && hull.corners(next).all(is_level)
            {
                face_of[next as usize] = faces.len() as u32;
                members.push(next);
                let beside = alike[alike.partition_point(|pair| pair[0] < next)..].iter();
                waiting.extend(beside.take_while(|pair| pair[0] == next).map(|pair| pair[1]));
            }
        }
        if let [alone] = members[..] {
            face_of[alone as usize] = NONE;
        } else if !members.is_empty() {
            let corners = members.iter().flat_map(|&member| hull.corners(member)).collect();
            faces.push(Face {
                normal: facet.normal,
                corners: outline(corners, normal, point).into(),
            });
        }
    }
    hull.facets.iter_mut().zip(face_of).for_each(|(facet, face)| facet.face = face);
    hull.faces = faces.into();
}
