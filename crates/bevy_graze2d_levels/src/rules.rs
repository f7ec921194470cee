//! The game's choice of what collides.

use std::{fmt, sync::Arc};

use bevy_ecs::prelude::*;
use bevy_graze2d::CollisionLayers;

use crate::LevelItem;

/// Chooses what in a level collides, and on which layers. Put it on the level's root entity.
///
/// The default takes every object, every shape that is drawn on a tile, and every `IntGrid` value.
///
/// ```
/// # use bevy_graze2d_levels::prelude::*;
/// // Tiled: every tile of one layer, with or without a shape, and whatever has a property.
/// LevelRules::new(|item| {
///     (item.is_in("Walls") || item.is_set("solid")).then(|| Collides::default().with_whole_tiles())
/// });
/// // LDtk: two values of one level.
/// LevelRules::new(|item| {
///     (item.is_in("Cave") && matches!(item.value(), Some(1 | 3))).then(Collides::default)
/// });
/// ```
#[derive(Component, Clone)]
pub struct LevelRules(Arc<dyn Fn(&LevelItem) -> Option<Collides> + Send + Sync>);

impl LevelRules {
    /// `choose` is asked once for each object, each shape of each kind of tile in a layer, each kind
    /// of tile that has none, and each `IntGrid` value. What it gives `None` for is left out.
    ///
    /// It can also leave out each shape of a tile object. Those that stay are on the object's layers.
    pub fn new(choose: impl Fn(&LevelItem) -> Option<Collides> + Send + Sync + 'static) -> Self {
        Self(Arc::new(choose))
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

/// How a thing in a level collides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collides {
    /// Its collision layers. The tiles of one layer that agree on them become one collider.
    pub layers: CollisionLayers,
    /// Whether a tile with no shape drawn on it fills its cell. If not, it is left out.
    pub whole_tiles: bool,
    /// Whether it is a `OneWay` platform, solid from above. The property `one_way` also makes it so.
    pub one_way: bool,
}

impl Collides {
    /// As it is drawn, on `layers`.
    pub fn on(layers: CollisionLayers) -> Self {
        Self { layers, ..Self::default() }
    }

    /// Makes it a `OneWay` platform, solid from above.
    #[must_use]
    pub fn with_one_way(self) -> Self {
        Self { one_way: true, ..self }
    }

    /// Has a tile with no shape drawn on it fill its cell.
    #[must_use]
    pub fn with_whole_tiles(self) -> Self {
        Self { whole_tiles: true, ..self }
    }
}
