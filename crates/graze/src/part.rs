//! Which part of a collider a contact or a hit concerns.

use std::fmt;

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::UVec2;

use crate::limits::MAX_GRID_SIDE;

/// Which part of a collider a contact or a hit concerns. A convex collider has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub enum Part {
    /// A compound's part, or the edge of a polygon or a polyline that starts at this vertex. It
    /// counts from 0 in the order given, and a polygon's holes follow its outline.
    Index(u32),
    /// A grid's cell, by its column and its row from the lower left.
    Cell(UVec2),
}

/// An `Option<Part>` in four bytes, since every contact has two.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Option<Part>", into = "Option<Part>")
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct PartId(u32);

impl PartId {
    /// That of a shape with no parts.
    pub const NONE: Self = Self(u32::MAX);

    /// Indices lie below this, and cells from it.
    const FIRST_CELL: u32 = MAX_GRID_SIDE * MAX_GRID_SIDE;

    /// That of [`Part::Index`].
    #[inline]
    pub fn index(index: usize) -> Self {
        Self(index.min(Self::FIRST_CELL as usize - 1) as u32)
    }

    /// That of [`Part::Cell`].
    #[inline]
    pub fn cell(cell: UVec2) -> Self {
        let cell = cell.min(UVec2::splat(MAX_GRID_SIDE - 1));
        Self(Self::FIRST_CELL + cell.y * MAX_GRID_SIDE + cell.x)
    }

    /// The part, if there is one.
    #[inline]
    pub fn get(self) -> Option<Part> {
        (self != Self::NONE).then(|| match self.0.checked_sub(Self::FIRST_CELL) {
            None => Part::Index(self.0),
            Some(cell) => Part::Cell(UVec2::new(cell % MAX_GRID_SIDE, cell / MAX_GRID_SIDE)),
        })
    }
}

impl From<Option<Part>> for PartId {
    fn from(part: Option<Part>) -> Self {
        match part {
            None => Self::NONE,
            Some(Part::Index(index)) => Self::index(index as usize),
            Some(Part::Cell(cell)) => Self::cell(cell),
        }
    }
}

impl From<PartId> for Option<Part> {
    fn from(id: PartId) -> Self {
        id.get()
    }
}

impl fmt::Debug for PartId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(formatter, "part {index}"),
            Self::Cell(cell) => write!(formatter, "cell ({}, {})", cell.x, cell.y),
        }
    }
}
