//! Layers: which colliders may meet.

#[cfg(feature = "bevy")]
use {bevy_ecs::prelude::*, bevy_reflect::prelude::*};

/// The layers that a collider is on, and those that it accepts. There are 32.
///
/// Two colliders meet only if each accepts a layer that the other is on. By default a collider is
/// on bit 0 and accepts every layer.
///
/// ```
/// # use graze::{CollisionLayers, collision_layers};
/// collision_layers! {
///     enum Layer { Wall, Player, Coin }
/// }
///
/// let player = CollisionLayers::new(Layer::Player, [Layer::Wall, Layer::Coin]);
/// let coin = CollisionLayers::new(Layer::Coin, Layer::Player);
/// assert!(player.meets(coin));
/// assert!(!coin.meets(coin));
/// assert_eq!(coin, CollisionLayers::new(0b100, 0b010));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, Reflect),
    reflect(Component, Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
#[doc(alias("CollisionGroups", "mask"))]
pub struct CollisionLayers {
    /// One bit for each layer that the collider is on.
    pub memberships: u32,
    /// One bit for each layer that the collider accepts.
    pub filters: u32,
}

impl CollisionLayers {
    /// On bit 0, and accepts every layer: the layers of a collider that names none.
    pub const DEFAULT: Self = Self { memberships: 1, filters: u32::MAX };

    /// On no layer, and accepts none.
    pub const NONE: Self = Self { memberships: 0, filters: 0 };

    /// Layers from `u32` bits, a [`CollisionLayer`], or an array of those.
    pub fn new(memberships: impl LayerBits, filters: impl LayerBits) -> Self {
        Self { memberships: memberships.layer_bits(), filters: filters.layer_bits() }
    }

    /// On `layers`, and accepts every layer.
    pub fn on(layers: impl LayerBits) -> Self {
        Self::new(layers, u32::MAX)
    }

    /// No longer accepts `layers`.
    ///
    /// ```
    /// # use graze::{CollisionLayers, collision_layers};
    /// # collision_layers! { enum Layer { Wall, Bullet } }
    /// let bullet = CollisionLayers::on(Layer::Bullet).ignoring(Layer::Bullet);
    /// assert!(bullet.meets(CollisionLayers::on(Layer::Wall)) && !bullet.meets(bullet));
    /// ```
    #[must_use]
    pub fn ignoring(self, layers: impl LayerBits) -> Self {
        Self { filters: self.filters & !layers.layer_bits(), ..self }
    }

    /// Whether each side accepts a layer that the other is on.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.filters & other.memberships != 0) & (other.filters & self.memberships != 0)
    }

    /// Layers that meet whatever either of these meets.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            memberships: self.memberships | other.memberships,
            filters: self.filters | other.filters,
        }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// A game's own enum of layers. [`collision_layers!`](crate::collision_layers) writes one.
pub trait CollisionLayer: Copy + 'static {
    /// Every layer.
    const ALL: &'static [Self];

    /// The position of this layer's bit, from 0 to 31. A higher one stands for no layer.
    ///
    /// For the bit itself, as in a mask, use [`LayerBits::layer_bits`].
    fn index(self) -> u32;

    /// The name under which tools show this layer.
    fn name(self) -> &'static str;
}

/// A set of layers: `u32` bits, one [`CollisionLayer`], or an array of them.
pub trait LayerBits {
    /// One bit for each layer in the set.
    fn layer_bits(self) -> u32;
}

impl LayerBits for u32 {
    fn layer_bits(self) -> u32 {
        self
    }
}

impl<L: CollisionLayer> LayerBits for L {
    fn layer_bits(self) -> u32 {
        1_u32.checked_shl(self.index()).unwrap_or(0)
    }
}

impl<L: CollisionLayer, const N: usize> LayerBits for [L; N] {
    fn layer_bits(self) -> u32 {
        self.iter().fold(0, |bits, layer| bits | layer.layer_bits())
    }
}

/// Declares an enum of at most 32 layers, and implements [`CollisionLayer`] for it.
///
/// The variants take bits 0, 1, 2 and so on. Colliders that name no layers are on the first. The
/// enum derives `Clone`, `Copy`, `Debug`, `PartialEq`, `Eq` and `Hash`.
///
/// ```
/// # use graze::{CollisionLayer, collision_layers};
/// collision_layers! {
///     /// What collides in this game.
///     pub enum Layer { Wall, Player, Coin }
/// }
///
/// assert_eq!((Layer::Coin.index(), Layer::Coin.name()), (2, "Coin"));
/// ```
#[macro_export]
macro_rules! collision_layers {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident { $($(#[$layer_attribute:meta])* $layer:ident),+ $(,)? }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $name { $($(#[$layer_attribute])* $layer),+ }

        impl $crate::CollisionLayer for $name {
            const ALL: &'static [Self] = &[$(Self::$layer),+];

            fn index(self) -> u32 {
                self as u32
            }

            fn name(self) -> &'static str {
                match self { $(Self::$layer => stringify!($layer)),+ }
            }
        }

        const _: () = assert!(
            <$name as $crate::CollisionLayer>::ALL.len() <= 32,
            "there are only 32 collision layers",
        );
    };
}
