//! A collider that has been checked: a hull and a radius, pieces that each are, or a surface.

use std::sync::{Arc, LazyLock};

use glam::{BVec3, DMat3, DVec3, Vec3};
use graze::Affine;

use super::{
    Assembly, Collider, ConvexHull, Shape, ShapeError, Surface,
    error::check_size,
    round::{flattened, flattened_vertices, ring},
};
use crate::{
    Bounds, Pose,
    hull::Hull,
    limits::{MAX_SIZE, MAX_VERTICES, MIN_SIZE},
};

type Shared = LazyLock<Arc<Hull>>;

pub(crate) static POINT: Shared = LazyLock::new(|| shared([Vec3::ZERO]));
pub(crate) static TRIANGLE: Shared = LazyLock::new(|| {
    shared([[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, 1.0]].map(Vec3::from))
});
static AXIS: Shared = LazyLock::new(|| shared([Vec3::NEG_Y, Vec3::Y]));
static CUBE: Shared =
    LazyLock::new(|| shared(Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners()));
static CYLINDER: Shared = LazyLock::new(|| shared(rim(-1.0).chain(rim(1.0))));
static CONE: Shared = LazyLock::new(|| shared(rim(-1.0).chain([Vec3::Y])));

/// The squares of scales within these are normal numbers.
const SCALES: [f32; 2] = [1e-18, 1e18];

fn shared(points: impl IntoIterator<Item = Vec3>) -> Arc<Hull> {
    Arc::new(Hull::new(points.into_iter().collect()))
}

/// The axes and the centre that take [`TRIANGLE`] to these corners.
#[inline(always)]
pub(crate) fn triangle_map([a, b, c]: [DVec3; 3]) -> (DMat3, DVec3) {
    let (x, z) = (0.5 * (b - a), 0.5 * (c - a));
    // Normals need a third axis. It is short, so that it adds nothing to the size.
    let y = z.cross(x) * (1e-3 / (x.abs() + z.abs()).element_sum());
    (DMat3::from_cols(x, y, z), a + x + z)
}

fn rim(y: f32) -> impl Iterator<Item = Vec3> {
    ring().map(move |corner| Vec3::new(corner.x as f32, y, corner.y as f32))
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Convex(Arc<Hull>),
    Parts(Arc<Assembly>),
    Surface(Surface),
}

#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub(super) body: Body,
    /// These two take the body's own space to the collider's.
    pub(super) center: Vec3,
    pub(super) scale: Vec3,
    /// The box and the ball about `center` that hold the body.
    pub(super) half_size: Vec3,
    pub(super) circumradius: f32,
    /// How far it extends beyond a convex body or a surface.
    pub(super) radius: f32,
    /// The least and the greatest scale that keep its sizes valid.
    pub(super) scales: [f32; 2],
}

impl Form {
    pub(super) fn new(
        &Collider { ref shape, rounding, offset }: &Collider,
    ) -> Result<Self, ShapeError> {
        let mut scales = SCALES;
        let mut size = |name, value| {
            if check_size(name, value)? > 0.0 {
                scales = [scales[0].max(MIN_SIZE / value), scales[1].min(MAX_SIZE / value)];
            }
            Ok::<_, ShapeError>(value)
        };
        let rounding = size("rounding", rounding)?;
        let mut upright = |hull, radius, height| {
            let radius = size("radius", radius)?;
            Ok(Self::stretched(hull, Vec3::new(radius, 0.5 * size("height", height)?, radius)))
        };
        let mut form = match *shape {
            Shape::Cylinder { radius, height } => upright(&CYLINDER, radius, height)?,
            Shape::Cone { radius, height } => upright(&CONE, radius, height)?,
            Shape::Sphere { radius } => Self { radius: size("radius", radius)?, ..Self::point() },
            Shape::Capsule { radius, length } => Self {
                radius: size("radius", radius)?,
                ..Self::stretched(&AXIS, Vec3::Y * 0.5 * size("length", length)?)
            },
            Shape::Cuboid { size: Vec3 { x, y, z } } => {
                let full = Vec3::new(
                    size("size along X", x)?,
                    size("size along Y", y)?,
                    size("size along Z", z)?,
                );
                Self::stretched(&CUBE, 0.5 * full)
            }
            Shape::Segment { a, b } => Self::convex(ConvexHull::new([a, b])?.0, Vec3::ONE),
            Shape::Triangle { a, b, c } => Self::convex(ConvexHull::new([a, b, c])?.0, Vec3::ONE),
            Shape::ConvexHull(ref hull) => Self::convex(hull.0.clone(), Vec3::ONE),
            Shape::Compound(ref compound) if rounding == 0.0 => {
                Self::of_parts(compound.assembly().clone())
            }
            Shape::Compound(ref compound) => {
                Self::of_parts(Arc::new(compound.assembly().rounded(rounding)))
            }
            Shape::TriangleMesh(ref mesh) => Self::of_surface(Surface::Mesh(mesh.clone())),
            Shape::Heightfield(ref field) => Self::of_surface(Surface::Field(field.clone())),
        };
        if !matches!(form.body, Body::Parts(_)) {
            form.radius += rounding;
        }
        // Points may be as close together as they like.
        let extent = 2.0 * form.half_size.max_element();
        if matches!(
            shape,
            Shape::Segment { .. }
                | Shape::Triangle { .. }
                | Shape::ConvexHull(_)
                | Shape::Compound(_)
                | Shape::TriangleMesh(_)
                | Shape::Heightfield(_)
        ) && !(0.0..MIN_SIZE).contains(&extent)
        {
            // The centre of a surface is not quite its middle.
            let is_surface = matches!(form.body, Body::Surface(_));
            size("extent", if is_surface { extent.min(MAX_SIZE) } else { extent })?;
        }
        form.center += offset;
        if form.center.is_finite() {
            Ok(Self { scales, ..form })
        } else {
            Err(ShapeError::NonFinitePoint)
        }
    }

    pub(super) fn point() -> Self {
        Self::convex(POINT.clone(), Vec3::ZERO)
    }

    /// A shared hull with these half sizes. One that they flatten needs a hull of its own.
    fn stretched(hull: &Arc<Hull>, half: Vec3) -> Self {
        let is_kept: BVec3 = half.cmpgt(Vec3::ZERO) | hull.scale.cmpeq(Vec3::ZERO);
        if is_kept.all() {
            Self::convex(hull.clone(), half)
        } else {
            Self::convex(shared(hull.points.iter().map(|&point| point * half)), Vec3::ONE)
        }
    }

    fn convex(hull: Arc<Hull>, stretch: Vec3) -> Self {
        Self::mapped(hull.center * stretch, hull.scale * stretch, hull)
    }

    fn mapped(center: Vec3, scale: Vec3, hull: Arc<Hull>) -> Self {
        let half_size = hull.half_size() * scale;
        // A large hull is shared by many colliders, each of which would look at all of it.
        let furthest = if hull.vertices.len() > 128 {
            half_size.as_dvec3().length_squared()
        } else {
            hull.vertices
                .iter()
                .map(|&it| (it * scale).as_dvec3().length_squared())
                .fold(0.0, f64::max)
        };
        let circumradius = furthest.sqrt() as f32;
        Self {
            body: Body::Convex(hull),
            center,
            scale,
            half_size,
            circumradius,
            radius: 0.0,
            scales: SCALES,
        }
    }

    fn of_parts(assembly: Arc<Assembly>) -> Self {
        Self::in_box(assembly.center, assembly.half_size, Body::Parts(assembly))
    }

    fn of_surface(surface: Surface) -> Self {
        let (Bounds { min, max }, center) = (surface.bounds(), surface.center());
        Self::in_box(center, (max - center).max(center - min), Body::Surface(surface))
    }

    fn in_box(center: Vec3, half_size: Vec3, body: Body) -> Self {
        let circumradius = half_size.length();

        Self {
            body,
            center,
            scale: Vec3::ONE,
            half_size,
            circumradius,
            radius: 0.0,
            scales: SCALES,
        }
    }

    pub(super) fn is_cube(&self) -> bool {
        matches!(&self.body, Body::Convex(hull) if Arc::ptr_eq(hull, &CUBE))
    }

    pub(super) fn is_round(&self) -> bool {
        self.radius > 0.0 || matches!(&self.body, Body::Parts(assembly) if assembly.is_round)
    }

    /// Whether [`Self::flattened`] stays within the limit on vertices.
    pub(super) fn can_be_flattened(&self) -> bool {
        let vertices = match &self.body {
            Body::Convex(hull) => flattened_vertices(hull),
            Body::Parts(assembly) => assembly
                .pieces
                .iter()
                .filter(|piece| piece.radius > 0.0)
                .map(|piece| flattened_vertices(&piece.hull))
                .sum(),
            Body::Surface(_) => usize::MAX,
        };
        vertices <= MAX_VERTICES
    }

    /// A form with no radius that stands for this round one, under a pose that distorts it.
    pub(super) fn flattened(&self) -> Self {
        let sharp = match &self.body {
            Body::Surface(_) => self.clone(),
            Body::Parts(assembly) => {
                Self { center: self.center, ..Self::of_parts(assembly.flattened()) }
            }
            Body::Convex(hull) => {
                let map = Pose::from_columns(|axis| Vec3::AXES[axis] * self.scale, self.center);
                let (hull, map) = flattened(hull, &map, self.radius);
                Self::mapped(map.translation, map.transform_vector(Vec3::ONE), hull)
            }
        };
        Self { scales: self.scales, ..sharp }
    }
}
