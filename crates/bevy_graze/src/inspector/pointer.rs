//! Selecting and dragging in the world.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Context, Modifiers, Order, Pos2};
use bevy_transform::components::Transform;
use graze::{Affine, Vector};

use super::{Editor, Inspector};
use crate::scene::SceneTypes;

/// How near the pointer must be to a handle or a shape, in points.
pub const REACH: f32 = 7.0;

/// A press becomes a drag once the pointer has moved this far, so a click edits nothing.
const DRAG_THRESHOLD: f32 = 3.0;

/// With snapping, a turn goes in steps of this many degrees.
const DEGREES_PER_STEP: f64 = 15.0;

/// A drag always starts again from how things were, so a vertex that leaves a hull can come back.
#[derive(Resource)]
pub struct Drag<G: Send + Sync + 'static> {
    /// What is dragged.
    pub entity: Entity,
    /// Its transform when the drag began.
    pub transform: Transform,
    /// Where it is held.
    pub grip: G,
    pressed_at: Pos2,
    has_begun: bool,
}

/// A place at which a collider can be held.
pub trait Grip<Lens>: 'static + Sized + Send + Sync {
    /// The handle of the selected `entity` that is at `position`.
    fn on_handle(
        world: &World,
        entity: Entity,
        brush: Option<usize>,
        position: Pos2,
        lens: Lens,
    ) -> Option<Self>;

    /// The collider at `position`. Of equal ones it is the `selected`, so that a copy can be dragged off its original.
    ///
    /// It reads components and not the broad phase, so that disabled and invalid ones can be picked.
    fn on_body(
        world: &mut World,
        selected: Option<Entity>,
        position: Pos2,
        lens: Lens,
    ) -> Option<(Entity, Self)>;

    /// Whether a click with no drag edits.
    fn acts_at_once(&self) -> bool {
        false
    }

    /// Edits the entity so that it follows the pointer `to` a place.
    fn follow(
        drag: &mut Drag<Self>,
        world: &mut World,
        to: Pos2,
        snapping: Snapping,
        lens: Lens,
        alt: bool,
    ) -> Option<()>;
}

/// Selects what is pressed, and has what is held follow the pointer.
pub(super) fn follow<P: SceneTypes, E: Editor<P>>(
    context: &Context,
    world: &mut World,
    inspector: &mut Inspector<P>,
    drag: &mut Option<Drag<E::Grip>>,
    lens: E::Lens,
) {
    let (pointer, Modifiers { shift, alt, .. }) =
        context.input(|input| (input.pointer.clone(), input.modifiers));
    let Some(position) = pointer.interact_pos() else { return };
    if pointer.primary_pressed() {
        let position = pointer.press_origin().unwrap_or(position);
        // Only the pointer's state is read, so egui does not claim the world from the game.
        let is_over_egui =
            context.layer_id_at(position).is_some_and(|layer| layer.order != Order::Background);
        let is_for_world = !is_over_egui && !context.any_popup_open();
        *drag =
            is_for_world.then(|| press::<P, E>(world, inspector, position, shift, lens)).flatten();
    }
    if let Some(drag) = drag {
        drag.has_begun |= position.distance(drag.pressed_at) > DRAG_THRESHOLD;
        if drag.has_begun {
            E::Grip::follow(drag, world, position, Snapping::new(inspector.snap), lens, alt);
        }
    }
    if !pointer.primary_down() {
        *drag = None;
    }
}

fn press<P: SceneTypes, E: Editor<P>>(
    world: &mut World,
    inspector: &mut Inspector<P>,
    position: Pos2,
    shift: bool,
    lens: E::Lens,
) -> Option<Drag<E::Grip>> {
    let selected = inspector.selected.filter(|_| !shift);
    let on_handle = selected.filter(|_| inspector.compared.is_none()).and_then(|entity| {
        Some((entity, E::Grip::on_handle(world, entity, inspector.brush, position, lens)?))
    });
    let Some((entity, grip)) =
        on_handle.or_else(|| E::Grip::on_body(world, selected, position, lens))
    else {
        if !shift {
            (inspector.selected, inspector.compared) = (None, None);
        }
        return None;
    };
    inspector.choose(entity, shift);
    Some(Drag {
        entity,
        transform: *world.get(entity)?,
        has_begun: grip.acts_at_once(),
        grip,
        pressed_at: position,
    })
}

/// Where a dragged point comes to rest.
#[derive(Clone, Copy)]
pub struct Snapping {
    /// That of the grid in the world, if there is one.
    pub spacing: Option<f32>,
}

impl Snapping {
    /// A grid with this spacing, if it is valid.
    pub fn new(spacing: Option<f32>) -> Self {
        Self { spacing: spacing.filter(|spacing| spacing.is_normal() && *spacing > 0.0) }
    }

    /// A `point` of the world in the space of `pose`, unless that is collapsed.
    ///
    /// It is on the grid. Without one it has the decimals that a screen with this `point_size` can tell apart, so that
    /// a saved scene has short numbers.
    pub fn point<A: Affine>(
        self,
        point: A::Vector,
        pose: &A,
        point_size: f32,
    ) -> Option<A::Vector> {
        let round = |point: A::Vector, unit: f64| {
            A::Vector::from_fn(|axis| ((f64::from(point[axis]) / unit).round() * unit) as f32)
        };
        let local = match self.spacing {
            // By its decimals, so that a tenth is one.
            Some(spacing) => {
                pose.inverse_transform_point(round(point, spacing.to_string().parse().ok()?))
            }
            None => {
                let finest = f64::from(
                    1.001 * point_size / pose.columns().map(Vector::length).fold(0.0, f32::max),
                );
                let powers_of_ten =
                    std::iter::successors(Some(1e-15), |unit| Some(unit * 10.0)).take(30);
                round(
                    pose.inverse_transform_point(point),
                    powers_of_ten.take_while(|&unit| unit <= finest).last()?,
                )
            }
        };
        // The sum turns -0 into 0.
        local.is_finite().then_some(local + Vector::ZERO)
    }

    /// An angle in whole degrees, or with a grid in steps of 15.
    pub fn degrees(self, degrees: f64) -> f64 {
        let step = if self.spacing.is_some() { DEGREES_PER_STEP } else { 1.0 };
        (degrees / step).round() * step
    }
}
