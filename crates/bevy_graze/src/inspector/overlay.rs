//! What the inspector draws over the world.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, Context, Id, LayerId, Order};

use super::{Editor, Inspector, SIDE_COLORS, Snapping, shown_axes};
use crate::live::placed;
use crate::scene::SceneTypes;

pub(super) fn paint<P: SceneTypes, E: Editor<P>>(
    context: &Context,
    world: &World,
    inspector: &Inspector<P>,
    lens: E::Lens,
) {
    let painter = context.layer_painter(LayerId::new(Order::Background, Id::new(P::CRATE)));
    E::paint_grid(&painter, Snapping::new(inspector.snap), lens);
    let shapes =
        [inspector.selected, inspector.compared].map(|entity| placed::<P>(world, entity?)?.ok());
    if inspector.pair().is_some() {
        // The rest of the world steps back, so that the axes can be read.
        painter.rect_filled(painter.clip_rect(), 0.0, Color32::from_black_alpha(130));
    }
    for (shape, color) in shapes.iter().zip(SIDE_COLORS) {
        shape.iter().for_each(|shape| E::highlight(&painter, shape, color, lens));
    }
    match (inspector.selected, inspector.compared, shapes) {
        (Some(a), Some(b), [Some(first), Some(second)]) => {
            let (axes, _) = shown_axes::<P, E>(world, a, b).unwrap_or_default();
            E::paint_axes(&painter, &[first, second], &axes, lens);
        }
        (Some(entity), None, _) if inspector.picks_in_world => {
            E::paint_grips(&painter, world, entity, lens)
        }
        _ => {}
    }
}
