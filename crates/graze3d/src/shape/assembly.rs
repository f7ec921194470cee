//! The convex pieces of a compound, with a tree over them.

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use glam::Vec3;
use graze::{
    Affine, PartId,
    bvh::{Bvh, STOP},
};

use super::{Body, PlacedCollider, ShapeError, TRIANGLE, round::flattened, triangle_map};
use crate::{Bounds, Pose, hull::Hull, limits::MAX_VERTICES};

/// A radius follows the mean scale, so a pose that is nearly uniform takes it this much beyond its mapped bounds.
const RADIUS_SLACK: f32 = 1.005;

#[derive(Clone)]
pub(crate) struct Piece {
    pub(crate) hull: Arc<Hull>,
    /// From the hull's unit space to the assembly's.
    pub(crate) map: Pose,
    pub(crate) radius: f32,
    pub(crate) part: PartId,
}

impl Piece {
    fn bounds(&self) -> Bounds {
        let half = self.hull.half_size();
        let reach = (0..3).map(|axis| self.map.column(axis).abs() * half[axis]).sum::<Vec3>();
        Bounds::of_point(self.map.translation).grown(reach + self.radius * RADIUS_SLACK)
    }
}

pub(crate) struct Assembly {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) tree: Bvh<Vec3>,
    /// The origin of its pieces, near the middle of its bounds.
    pub(super) center: Vec3,
    pub(crate) half_size: Vec3,
    pub(super) is_round: bool,
    flattened: OnceLock<Arc<Self>>,
}

/// Gathers the pieces of a compound's parts.
#[derive(Default)]
pub(super) struct Pieces {
    list: Vec<Piece>,
    vertices: usize,
}

impl Pieces {
    pub(super) fn add(&mut self, shape: &PlacedCollider, index: usize) -> Result<(), ShapeError> {
        let (first, part) = (self.list.len(), PartId::index(index));
        match shape.body() {
            Body::Convex(hull) => {
                self.list.push(Piece {
                    hull: hull.clone(),
                    map: shape.map,
                    radius: shape.radius,
                    part,
                });
            }
            Body::Parts(inner) => self.list.extend(inner.pieces.iter().map(|piece| Piece {
                hull: piece.hull.clone(),
                map: shape.map.compose(&piece.map),
                radius: piece.radius * shape.stretch,
                part,
            })),
            Body::Surface(surface) => surface.search(Bounds::EVERYWHERE, 0.0, |index| {
                let corners = surface
                    .corners(index)
                    .map(|it| shape.map.matrix() * (it - surface.center().as_dvec3()));
                let (axes, center) = triangle_map(corners);
                let center = center + shape.map.translation.as_dvec3();
                let map = Pose::from_columns(|axis| axes.col(axis).as_vec3(), center.as_vec3());
                self.list.push(Piece { hull: TRIANGLE.clone(), map, radius: shape.radius, part });
                if 3 * self.list.len() > MAX_VERTICES { STOP } else { 0.0 }
            }),
        }
        self.vertices +=
            self.list[first..].iter().map(|piece| piece.hull.vertices.len()).sum::<usize>();
        if self.vertices > MAX_VERTICES { Err(ShapeError::TooManyVertices) } else { Ok(()) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(super) fn assemble(mut self) -> Assembly {
        let center =
            self.list.iter().map(Piece::bounds).fold(Bounds::NOWHERE, Bounds::union).center();
        // That of a piece leaves whole coordinates exact.
        let nearest = self.list.iter().map(|piece| piece.map.translation);
        let center = nearest
            .min_by(|a, b| a.distance(center).total_cmp(&b.distance(center)))
            .unwrap_or(center);
        self.list.iter_mut().for_each(|piece| piece.map.translation -= center);
        Assembly::over(self.list, center)
    }
}

impl Assembly {
    fn over(pieces: Vec<Piece>, center: Vec3) -> Self {
        let Bounds { min, max } =
            pieces.iter().map(Piece::bounds).fold(Bounds::NOWHERE, Bounds::union);
        Self {
            tree: Bvh::over(pieces.len(), |index| pieces[index].bounds()),
            center,
            half_size: max.max(-min),
            is_round: pieces.iter().any(|piece| piece.radius > 0.0),
            flattened: OnceLock::new(),
            pieces,
        }
    }

    /// The same with `rounding` more radius on each piece.
    pub(super) fn rounded(&self, rounding: f32) -> Self {
        let grown = |piece: &Piece| Piece { radius: piece.radius + rounding, ..piece.clone() };
        Self::over(self.pieces.iter().map(grown).collect(), self.center)
    }

    /// The same with a hull in place of each round piece.
    pub(super) fn flattened(&self) -> Arc<Self> {
        let sharp = |piece: &Piece| {
            if piece.radius == 0.0 {
                return piece.clone();
            }
            let (hull, map) = flattened(&piece.hull, &piece.map, piece.radius);
            Piece { hull, map, radius: 0.0, part: piece.part }
        };
        let build = || Arc::new(Self::over(self.pieces.iter().map(sharp).collect(), self.center));
        self.flattened.get_or_init(build).clone()
    }
}

impl fmt::Debug for Assembly {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} pieces", self.pieces.len())
    }
}
