//! From a layer of tiles to colliders.
//!
//! Tiles that agree on their collision layers become one grid. Those that cannot be in a grid, since
//! they reach out of their cell or the cells are not rectangles, become one compound.

use bevy_ecs::prelude::*;
use bevy_graze2d::{Collider, CollisionLayers, Part, ShapeError, Tile, TileGrid};
use bevy_math::{IRect, IVec2, UVec2, Vec2};
use bevy_transform::components::Transform;

use crate::{LevelItem, LevelRules, lattice::Lattice};

/// A tile in a compound takes a hundred times the memory of one in a grid.
pub(crate) const MOST_LOOSE_TILES: usize = 1 << 21;

#[derive(Clone, Debug)]
pub(crate) struct TileLayer {
    pub(crate) item: LevelItem,
    pub(crate) lattice: Lattice,
    /// The columns and rows of a layer that is not infinite.
    pub(crate) size: Option<UVec2>,
    /// The shapes of each kind of tile.
    pub(crate) kinds: Vec<Vec<TileShape>>,
    /// Each cell that is not empty, with its kind, row by row from the top. In LDtk tiles may be stacked.
    pub(crate) cells: Vec<(IVec2, u32)>,
}

#[derive(Clone, Debug)]
pub(crate) struct TileShape {
    pub(crate) item: LevelItem,
    /// Around the centre of the cell.
    pub(crate) collider: Collider,
    /// If not, it is the whole cell, for a tile that has no shape.
    pub(crate) is_drawn: bool,
}

/// On the collider of a layer of tiles: which tile each part or cell was made from.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # use bevy_graze2d_levels::prelude::*;
/// fn is_ice(hit: &Hit, layers: &Query<&LevelTiles>) -> Option<bool> {
///     Some(layers.get(hit.entity).ok()?.get(hit.part?)?.class() == "ice")
/// }
/// ```
#[derive(Component, Clone, Debug, Default)]
pub struct LevelTiles {
    /// For each kind of tile, its first shape that is in this collider.
    items: Vec<Option<LevelItem>>,
    /// Each part with its kind, in the order of [`rank_of`].
    parts: Vec<(u32, u32)>,
}

impl LevelTiles {
    /// What the level has at `part`: of a tile with several shapes, the first that is in this collider.
    /// It knows nothing of later edits to the grid.
    pub fn get(&self, part: Part) -> Option<&LevelItem> {
        let place = self.parts.binary_search_by_key(&rank_of(part)?, |&(rank, _)| rank).ok()?;
        self.items[self.parts[place].1 as usize].as_ref()
    }
}

/// Indices in their order, and cells row by row from the top.
fn rank_of(part: Part) -> Option<u32> {
    match part {
        Part::Index(index) => Some(index),
        Part::Cell(cell) => Some(
            u32::from(!u16::try_from(cell.y).ok()?) << 16 | u32::from(u16::try_from(cell.x).ok()?),
        ),
        _ => None,
    }
}

/// What each kind of tile adds to one set of collision layers.
struct Group<'a> {
    layer: &'a TileLayer,
    items: Vec<Option<LevelItem>>,
    /// Those that are still to be placed.
    shapes: Vec<Option<Collider>>,
    made: Vec<(Collider, Vec2, Vec<(u32, u32)>)>,
}

impl TileLayer {
    /// Each collider, and whether it is one-way. There is `room` for so many more tiles in compounds.
    pub(crate) fn colliders(
        &self,
        rules: &LevelRules,
        room: &mut usize,
    ) -> Vec<(impl Bundle + use<>, bool)> {
        let mut chosen: Vec<((CollisionLayers, bool), Vec<Vec<&TileShape>>)> = Vec::new();
        for (kind, shape) in self
            .kinds
            .iter()
            .enumerate()
            .flat_map(|(kind, shapes)| shapes.iter().map(move |shape| (kind, shape)))
        {
            if let Some(collides) =
                rules.choose(&shape.item).filter(|collides| collides.takes(shape.is_drawn))
            {
                let key = (collides.layers, collides.one_way);
                let group =
                    chosen.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
                        chosen.push((key, vec![Vec::new(); self.kinds.len()]));
                        chosen.len() - 1
                    });
                chosen[group].1[kind].push(shape);
            }
        }

        let mut bundles = Vec::new();
        for ((layers, is_one_way), kinds) in chosen {
            let mut group = Group::new(self, &kinds);
            group.fill_grid();
            let separate: Vec<_> = self
                .cells
                .iter()
                .copied()
                .filter(|&(_, kind)| group.shapes[kind as usize].is_some())
                .collect();
            if let Some(left) = room.checked_sub(separate.len()) {
                *room = left;
                group.join(&separate);
            } else {
                log::warn!(
                    "{} tiles in the layer {:?} are left out: a level may have at most \
                     {MOST_LOOSE_TILES} that collide and fit no grid. Split it.",
                    separate.len(),
                    self.item.path()
                );
            }
            let mut items = group.items.iter().flatten();
            let shared =
                items.next().filter(|first| items.all(|item| item.class() == first.class()));
            let item = self.item.with_class(shared.map_or("", LevelItem::class));
            bundles.extend(group.made.into_iter().map(|(collider, position, parts)| {
                let (name, tiles) =
                    (Name::new(self.item.path()), LevelTiles { items: group.items.clone(), parts });
                let transform = Transform::from_translation(position.extend(0.0));
                ((name, transform, collider, layers, item.clone(), tiles), is_one_way)
            }));
        }
        bundles
    }
}

/// The shapes of one tile or object of `item` as one collider.
pub(crate) fn as_one<'a>(
    shapes: impl Iterator<Item = &'a Collider>,
    item: &LevelItem,
) -> Option<Collider> {
    let mut shapes: Vec<_> = shapes.map(|shape| (shape.clone(), Vec2::ZERO)).collect();
    match shapes.len() {
        0 | 1 => shapes.pop().map(|(shape, _)| shape),
        _ => Collider::compound(shapes).inspect_err(|cause| warn(item, cause)).ok(),
    }
}

fn warn(item: &LevelItem, cause: &ShapeError) {
    log::warn!("A tile in the layer {:?} is left out: {cause}", item.path());
}

impl<'a> Group<'a> {
    fn new(layer: &'a TileLayer, kinds: &[Vec<&TileShape>]) -> Self {
        let joined = |shapes: &Vec<&TileShape>| {
            as_one(shapes.iter().map(|shape| &shape.collider), &layer.item)
        };
        let items = kinds.iter().map(|shapes| Some(shapes.first()?.item.clone())).collect();
        Self { layer, items, shapes: kinds.iter().map(joined).collect(), made: Vec::new() }
    }

    /// Places the tiles that fit in a grid, if the layer can be one.
    fn fill_grid(&mut self) -> Option<()> {
        let TileLayer { lattice, size, cells, .. } = self.layer;
        let area = match size {
            Some(size) => IRect::from_corners(IVec2::ZERO, size.as_ivec2() - 1),
            None => cells.iter().fold(IRect::EMPTY, |area, &(cell, _)| area.union_point(cell)),
        };
        let cell_size = lattice.cell_size()?;
        let mut grid = TileGrid::new(
            area.max.wrapping_sub(area.min).wrapping_add(IVec2::ONE).as_uvec2(),
            cell_size,
        )
        .ok()?;
        let take = |shape: &mut Option<Collider>| {
            let tile = grid.add_tile(shape.clone()?).ok()?;
            shape.take().map(|_| tile)
        };
        let tiles: Vec<Option<Tile>> = self.shapes.iter_mut().map(take).collect();

        let mut parts = Vec::new();
        for &(cell, kind) in cells {
            if let Some(tile) = tiles[kind as usize] {
                let cell = IVec2::new(cell.x - area.min.x, area.max.y - cell.y).as_uvec2();
                let rank = rank_of(Part::Cell(cell))?;
                grid.set(cell, tile).ok()?;
                // Of stacked tiles the last is on top.
                parts.pop_if(|(last, _)| *last == rank);
                parts.push((rank, kind));
            }
        }
        let corner = lattice.center_of(IVec2::new(area.min.x, area.max.y)) - cell_size / 2.0;
        (!parts.is_empty()).then(|| self.made.push((Collider::grid(grid), corner, parts)))
    }

    /// Places `cells` in a compound, or in several if one cannot hold them.
    fn join(&mut self, cells: &[(IVec2, u32)]) {
        let part = |&(cell, kind): &(IVec2, u32)| {
            Some((self.shapes[kind as usize].clone()?, self.layer.lattice.center_of(cell)))
        };
        match (Collider::compound(cells.iter().filter_map(part)), cells.len()) {
            (Ok(compound), _) => {
                let parts = (0..).zip(cells).map(|(index, &(_, kind))| (index, kind));
                self.made.push((compound, Vec2::ZERO, parts.collect()));
            }
            (Err(_), 0) => {}
            (Err(cause), 1) => warn(&self.layer.item, &cause),
            (Err(_), count) => cells.chunks(count.div_ceil(2)).for_each(|half| self.join(half)),
        }
    }
}
