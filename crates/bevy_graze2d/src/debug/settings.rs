//! What is drawn, and in which colours.

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use graze2d::LayerBits;

/// One kind of thing that the [`CollisionDebugPlugin`](super::CollisionDebugPlugin) can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
pub enum DebugPart {
    /// The geometry that is really tested, coloured by its state.
    Shapes,
    /// Each collider's bounds in the broad phase.
    Bounds,
    /// The nodes of the R-trees.
    Tree,
    /// The edges of the sweep's strips. They belong to no layer, so any one shows them.
    Strips,
    /// A line between the two sides of each candidate pair.
    Candidates,
    /// The path of each swept collider in the last step, and a faint shape where it began.
    Paths,
    /// Contact points.
    Points,
    /// Contact normals, as long as the depth times [`CollisionDebug::normal_scale`].
    Normals,
}

impl DebugPart {
    /// Every part.
    pub const ALL: &[Self] = &[
        Self::Shapes,
        Self::Bounds,
        Self::Tree,
        Self::Strips,
        Self::Candidates,
        Self::Paths,
        Self::Points,
        Self::Normals,
    ];
}

const PARTS: usize = DebugPart::ALL.len();

/// What is drawn. By default that is shapes, swept paths, contact points and normals, on every layer.
///
/// ```
/// # use bevy_graze2d::debug::{CollisionDebug, DebugPart};
/// let mut debug = CollisionDebug::default();
/// debug.show(DebugPart::Tree, true);
/// debug.show_on(DebugPart::Bounds, 0b110);
/// assert_eq!(debug.layers(DebugPart::Bounds), 0b110);
/// ```
#[derive(Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct CollisionDebug {
    /// Whether anything is drawn at all.
    pub enabled: bool,
    /// The length of a normal for each unit of depth. It is never shorter than a few pixels.
    pub normal_scale: f32,
    /// The colours.
    pub colors: DebugColors,
    /// For each part, the layers on which it is drawn.
    layers: [u32; PARTS],
}

impl CollisionDebug {
    /// Draws `part` on every layer, or on none.
    pub fn show(&mut self, part: DebugPart, is_shown: bool) {
        self.show_on(part, if is_shown { u32::MAX } else { 0 });
    }

    /// Draws `part` for colliders on any of `layers`, and for pairs with a side on one.
    pub fn show_on(&mut self, part: DebugPart, layers: impl LayerBits) {
        self.layers[part as usize] = layers.layer_bits();
    }

    /// The layers on which `part` is drawn.
    pub fn layers(&self, part: DebugPart) -> u32 {
        self.layers[part as usize]
    }
}

impl Default for CollisionDebug {
    fn default() -> Self {
        let colors = DebugColors::default();
        let mut debug = Self { enabled: true, normal_scale: 1.0, colors, layers: [0; PARTS] };
        for part in [DebugPart::Shapes, DebugPart::Paths, DebugPart::Points, DebugPart::Normals] {
            debug.show(part, true);
        }
        debug
    }
}

/// Shows or hides parts for one collider, whatever [`CollisionDebug`] says of its layers.
///
/// A pair is hidden if either side hides the part, and else shown if either side shows it.
///
/// ```
/// # use bevy_graze2d::debug::{ColliderDebug, DebugPart};
/// let only_bounds = ColliderDebug::HIDDEN.with(DebugPart::Bounds, true);
/// assert_eq!(only_bounds.get(DebugPart::Shapes), Some(false));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDebug {
    parts: [Option<bool>; PARTS],
}

impl ColliderDebug {
    /// Hides every part.
    pub const HIDDEN: Self = Self { parts: [Some(false); PARTS] };

    /// Shows or hides `part`. `None` leaves it to the layers.
    #[must_use]
    pub fn with(mut self, part: DebugPart, is_shown: impl Into<Option<bool>>) -> Self {
        self.parts[part as usize] = is_shown.into();
        self
    }

    /// Whether `part` is shown, if this decides it.
    pub fn get(&self, part: DebugPart) -> Option<bool> {
        self.parts[part as usize]
    }
}

/// The colours of debug drawing.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DebugColors {
    /// A shape that has moved lately, and collides with nothing.
    pub free: Color,
    /// A shape that collides.
    pub colliding: Color,
    /// A shape that rests, and collides with nothing.
    pub resting: Color,
    /// A shape that is disabled.
    pub disabled: Color,
    /// The crossed box that marks a collider that sits out.
    pub invalid: Color,
    /// Bounds.
    pub bounds: Color,
    /// The R-trees' roots. Each level below has another hue.
    pub tree: Color,
    /// The sweep's strips.
    pub strips: Color,
    /// Candidate pairs.
    pub candidates: Color,
    /// Swept paths.
    pub paths: Color,
    /// Contact points.
    pub points: Color,
    /// Contact normals.
    pub normals: Color,
}

impl Default for DebugColors {
    fn default() -> Self {
        Self {
            free: Color::srgb_u8(94, 224, 160),
            colliding: Color::srgb_u8(255, 150, 64),
            resting: Color::srgb_u8(100, 160, 240),
            disabled: Color::srgb_u8(115, 120, 130),
            invalid: Color::srgb_u8(255, 70, 130),
            bounds: Color::srgba_u8(200, 205, 220, 50),
            tree: Color::srgba_u8(150, 110, 255, 60),
            strips: Color::srgba_u8(90, 220, 220, 40),
            candidates: Color::srgba_u8(240, 120, 220, 200),
            paths: Color::srgba_u8(150, 240, 255, 90),
            points: Color::WHITE,
            normals: Color::srgb_u8(255, 232, 100),
        }
    }
}
