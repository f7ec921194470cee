//! The axes of the separating axis test, as an inspector shows them.

use bevy_ecs::prelude::*;
use bevy_egui::egui::Color32;

use super::Editor;
use crate::scene::SceneTypes;
use crate::{live::placed, words::name_of};

/// The colours of the selected collider, and of the one that it is compared with.
pub const SIDE_COLORS: [Color32; 2] =
    [Color32::from_rgb(90, 205, 255), Color32::from_rgb(255, 125, 200)];

/// More axes than this cannot be told apart.
const MOST_AXES: usize = 10;

/// One axis on which two shapes are compared.
pub struct ShownAxis<V> {
    /// Of unit length.
    pub direction: V,
    /// The least and the greatest of each shape along it.
    pub projections: [[f32; 2]; 2],
    /// Whether it gave the answer.
    pub is_decisive: bool,
    /// What gave it, such as "the normal of a face of wall", where that is not plain to see.
    pub source: Option<String>,
}

impl<V> ShownAxis<V> {
    /// The space between the two projections. It is negative where they overlap.
    pub fn gap(&self) -> f32 {
        self.projections[1][0] - self.projections[0][1]
    }

    /// Green for an axis that separates, and yellow for one of least penetration.
    pub fn decisive_color(&self) -> Color32 {
        if self.gap() > 0.0 {
            Color32::from_rgb(120, 240, 150)
        } else {
            Color32::from_rgb(255, 232, 100)
        }
    }
}

/// The axes to show for a pair, the decisive one among them, and how many there are in all.
pub fn shown_axes<P: SceneTypes, E: Editor<P>>(
    world: &World,
    a: Entity,
    b: Entity,
) -> Option<(Vec<ShownAxis<P::Vector>>, usize)> {
    let shapes = [placed::<P>(world, a)?.ok()?, placed::<P>(world, b)?.ok()?];
    let axes = E::axes(&shapes, [&name_of(world, a), &name_of(world, b)]);
    let (total, decisive) = (axes.len(), axes.iter().position(|axis| axis.is_decisive)?);
    let stride = total.div_ceil(MOST_AXES);
    Some((axes.into_iter().skip(decisive % stride).step_by(stride).collect(), total))
}
