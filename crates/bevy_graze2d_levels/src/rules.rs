//! The game's choice of what collides.

use std::{fmt, sync::Arc};

use bevy_ecs::prelude::*;
use bevy_graze2d::CollisionLayers;

use crate::LevelItem;

/// Chooses what in a level collides, and on which layers. Put it on the level's root entity.
///
/// The default takes every object, every shape that is drawn on a tile, and every `IntGrid` value. Tiles
/// with no shape and LDtk's entities collide only by [`Collides::with_whole_tiles`].
///
/// ```
/// # use bevy_graze2d_levels::prelude::*;
/// // Tiled: every tile of one layer, with or without a shape, and whatever has a property.
/// LevelRules::new(|item| {
///     (item.is_in("Walls") || item.is_set("solid")).then(|| Collides::default().with_whole_tiles(true))
/// });
/// // LDtk: two values of one level.
/// LevelRules::new(|item| {
///     (item.is_in("Cave") && matches!(item.value(), Some(1 | 3))).then(Collides::default)
/// });
/// ```
#[derive(Component, Clone)]
pub struct LevelRules(Arc<dyn Fn(&LevelItem) -> Option<Collides> + Send + Sync>);

impl LevelRules {
    /// `choose` is asked once for each object or entity, each shape of each kind of tile in a layer, each kind
    /// of tile that has none, and each `IntGrid` value. What it gives `None` for is left out.
    ///
    /// It can also leave out each shape of a tile object. Those that stay are on the object's layers.
    pub fn new(choose: impl Fn(&LevelItem) -> Option<Collides> + Send + Sync + 'static) -> Self {
        Self(Arc::new(choose))
    }

    /// Whether one is a clone of the other.
    #[cfg(any(feature = "bevy_ecs_ldtk", feature = "bevy_ecs_tiled"))]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn choose(&self, item: &LevelItem) -> Option<Collides> {
        (self.0)(item).map(|collides| Collides {
            one_way: collides.one_way || item.is_set("one_way"),
            ..collides
        })
    }
}

impl Default for LevelRules {
    fn default() -> Self {
        Self::new(|_| Some(Collides::default()))
    }
}

impl fmt::Debug for LevelRules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("LevelRules").finish_non_exhaustive()
    }
}

/// How a thing in a level collides. The default is as it is drawn, on the default layers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Collides {
    pub(crate) layers: CollisionLayers,
    pub(crate) whole_tiles: bool,
    pub(crate) one_way: bool,
}

impl Collides {
    /// As it is drawn, with these `layers`. The tiles of one layer of a level that agree on them become
    /// one collider.
    pub fn new(layers: CollisionLayers) -> Self {
        Self { layers, ..Self::default() }
    }

    /// Whether a shape collides that `is_drawn`, or else is only the box of a tile or an entity.
    pub(crate) fn takes(self, is_drawn: bool) -> bool {
        is_drawn || self.whole_tiles
    }

    /// Sets whether it is a `OneWay` platform, solid from above. The property `one_way` also makes it so.
    #[must_use]
    pub fn with_one_way(self, one_way: bool) -> Self {
        Self { one_way, ..self }
    }

    /// Sets whether a tile with no shape drawn on it fills its cell, and an LDtk entity its box. If not,
    /// the tile is left out, and the entity is spawned with no collider.
    #[must_use]
    pub fn with_whole_tiles(self, whole_tiles: bool) -> Self {
        Self { whole_tiles, ..self }
    }
}
