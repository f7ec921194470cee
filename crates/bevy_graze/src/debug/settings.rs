//! What is drawn, and in which colours.

use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;
use graze::LayerBits;

/// One kind of thing that the `CollisionDebugPlugin` can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_graze2d"]
pub enum DebugElement {
    /// The geometry that is really tested, coloured by its state.
    Shapes,
    /// Each collider's bounds in the broad phase.
    Bounds,
    /// The nodes of the R-trees.
    Tree,
    /// The edges of sweep-and-prune's strips. They belong to no layer, so any one shows them.
    Strips,
    /// A line between the two sides of each candidate pair.
    Candidates,
    /// The path of each projectile and swept collider in the last step, and a faint shape where the second began.
    Paths,
    /// Contact points.
    Points,
    /// Contact normals, as long as the depth times [`CollisionDebug::normal_scale`].
    Normals,
}

impl DebugElement {
    /// Every element.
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

/// There is room for more, so that settings that were saved through reflection keep their form.
const ELEMENTS: usize = 16;

/// What is drawn, in 2D and in 3D. By default that is shapes, swept paths, contact points and normals, on every layer.
///
/// ```
/// # use bevy_graze2d::debug::{CollisionDebug, DebugElement};
/// let mut debug = CollisionDebug::default();
/// debug.show(DebugElement::Tree, true);
/// debug.show_on(DebugElement::Bounds, 0b110);
/// assert_eq!(debug.layers(DebugElement::Bounds), 0b110);
/// ```
#[derive(Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze2d"]
pub struct CollisionDebug {
    /// Whether anything is drawn at all.
    pub enabled: bool,
    /// The length of a normal for each unit of depth. It is never shorter than a few pixels.
    pub normal_scale: f32,
    /// The colours.
    pub colors: DebugColors,
    /// For each element, the layers on which it is drawn.
    layers: [u32; ELEMENTS],
}

impl CollisionDebug {
    /// Draws `element` on every layer, or on none.
    pub fn show(&mut self, element: DebugElement, is_shown: bool) {
        self.show_on(element, if is_shown { u32::MAX } else { 0 });
    }

    /// Draws `element` for colliders on any of `layers`, and for pairs with a side on one.
    pub fn show_on(&mut self, element: DebugElement, layers: impl LayerBits) {
        self.layers[element as usize] = layers.layer_bits();
    }

    /// The layers on which `element` is drawn.
    pub fn layers(&self, element: DebugElement) -> u32 {
        self.layers[element as usize]
    }
}

impl Default for CollisionDebug {
    fn default() -> Self {
        let colors = DebugColors::default();
        let mut debug = Self { enabled: true, normal_scale: 1.0, colors, layers: [0; ELEMENTS] };
        for element in
            [DebugElement::Shapes, DebugElement::Paths, DebugElement::Points, DebugElement::Normals]
        {
            debug.show(element, true);
        }
        debug
    }
}

/// The one `CollisionSpace` that is drawn, and that the inspector shows. With `None`, the
/// default, all are.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze2d"]
pub struct DebugSpace(pub Option<u32>);

/// Shows or hides elements for one collider, whatever [`CollisionDebug`] says of its layers.
///
/// A pair is hidden if either side hides the element, and else shown if either side shows it.
///
/// ```
/// # use bevy_graze2d::debug::{ColliderDebug, DebugElement};
/// let only_bounds = ColliderDebug::HIDDEN.with(DebugElement::Bounds, true);
/// assert_eq!(only_bounds.get(DebugElement::Shapes), Some(false));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze2d"]
pub struct ColliderDebug {
    elements: [Option<bool>; ELEMENTS],
}

impl ColliderDebug {
    /// Hides every element.
    pub const HIDDEN: Self = Self { elements: [Some(false); ELEMENTS] };

    /// Shows or hides `element`. `None` leaves it to the layers.
    #[must_use]
    pub fn with(mut self, element: DebugElement, is_shown: impl Into<Option<bool>>) -> Self {
        self.elements[element as usize] = is_shown.into();
        self
    }

    /// Whether `element` is shown, if this decides it.
    pub fn get(&self, element: DebugElement) -> Option<bool> {
        self.elements[element as usize]
    }
}

/// The colours of debug drawing.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[type_path = "bevy_graze2d"]
pub struct DebugColors {
    /// A shape that has moved lately, and collides with nothing.
    pub free: Color,
    /// A shape that collides.
    pub colliding: Color,
    /// A shape that rests, and collides with nothing.
    pub resting: Color,
    /// A shape that is disabled.
    pub disabled: Color,
    /// The crossed box that marks an invalid collider.
    pub invalid: Color,
    /// Bounds.
    pub bounds: Color,
    /// The R-trees' roots. Each level below has another hue.
    pub tree: Color,
    /// Sweep-and-prune's strips.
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
