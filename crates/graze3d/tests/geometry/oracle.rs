//! Brute force in `f64`, on the points that a shape was made from. It knows no hull, face or edge.

use glam::DVec3;

/// All within a radius of the hull of some points.
#[derive(Clone, Debug)]
pub(crate) struct Cloud {
    pub(crate) points: Vec<DVec3>,
    pub(crate) radius: f64,
}

impl Cloud {
    pub(crate) fn of_point(point: DVec3) -> Self {
        Self { points: vec![point], radius: 0.0 }
    }

    pub(crate) fn moved(&self, offset: DVec3) -> Self {
        Self { points: self.points.iter().map(|point| point + offset).collect(), ..*self }
    }

    pub(crate) fn size(&self) -> f64 {
        self.pairs().map(|[a, b]| a.distance(b)).fold(0.0, f64::max) + 2.0 * self.radius
    }

    pub(crate) fn reach(&self, direction: DVec3) -> f64 {
        self.points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// Each two points, and each with itself.
    fn pairs(&self) -> impl Iterator<Item = [DVec3; 2]> {
        let points = &self.points;
        (0..points.len()).flat_map(move |a| points[a..].iter().map(move |&b| [points[a], b]))
    }

    fn plane_normals(&self) -> impl Iterator<Item = DVec3> {
        self.pairs().flat_map(|[a, b]| self.points.iter().map(move |c| (b - a).cross(c - a)))
    }
}

/// How far they overlap along `normal`.
pub(crate) fn overlap(a: &Cloud, b: &Cloud, normal: DVec3) -> f64 {
    a.reach(normal) + b.reach(-normal)
}

/// The depth, or minus the distance: the least overlap on every axis that any feature of the two could give.
pub(crate) fn depth(a: &Cloud, b: &Cloud) -> f64 {
    let mut axes: Vec<DVec3> =
        a.plane_normals().chain(b.plane_normals()).chain(DVec3::AXES).collect();
    for ([p, q], [r, s]) in a.pairs().flat_map(|own| b.pairs().map(move |other| (own, other))) {
        let (own, other) = (q - p, s - r);
        axes.extend([
            own.cross(other),
            r - p,
            own.cross(r - p).cross(own),
            other.cross(r - p).cross(other),
        ]);
        axes.extend([own, other].map(|line| line.any_orthogonal_vector()));
    }
    least(axes.into_iter(), |normal| overlap(a, b, normal))
}

/// The same, as the signed distance from the origin to their Minkowski difference.
pub(crate) fn minkowski_depth(a: &Cloud, b: &Cloud) -> f64 {
    let points = a.points.iter().flat_map(|p| b.points.iter().map(move |q| p - q)).collect();
    let difference = Cloud { points, radius: a.radius + b.radius };
    let to_edges = difference
        .pairs()
        .flat_map(|[p, q]| [p, (q - p).cross(p).cross(q - p), (q - p).any_orthogonal_vector()]);
    least(difference.plane_normals().chain(to_edges).chain(DVec3::AXES), |normal| {
        difference.reach(normal)
    })
}

fn least(axes: impl Iterator<Item = DVec3>, overlap: impl Fn(DVec3) -> f64) -> f64 {
    axes.filter_map(DVec3::try_normalize)
        .flat_map(|axis| [overlap(axis), overlap(-axis)])
        .fold(f64::MAX, f64::min)
}
