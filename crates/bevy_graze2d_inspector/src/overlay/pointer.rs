//! Selecting, moving, turning and reshaping colliders with the pointer.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Context, Order, Pos2};
use bevy_graze2d::{
    Shape,
    internal::{degrees_of, placed, pose_of, turn_of},
    prelude::*,
};
use bevy_math::{UVec2, Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;

use super::{Grips, Lens, handles::with_handle_at};
use crate::{CollisionInspector, catalog::AllColliders};

/// How near the pointer must be to a handle or a shape, in points.
const REACH: f32 = 7.0;

/// A press becomes a drag once the pointer has moved this far, so a click edits nothing.
const DRAG_THRESHOLD: f32 = 3.0;

/// A drag always starts again from how things were, so a vertex that leaves a hull can come back.
pub(crate) struct Drag {
    entity: Entity,
    grip: Grip,
    pressed_at: Pos2,
    /// Where that was in the world.
    from: Vec2,
    transform: Transform,
    has_begun: bool,
}

enum Grip {
    Body,
    Turn,
    Handle(usize, Shape),
    /// It puts this tile in the cells under the pointer.
    Brush(Tile),
}

/// Returns whether a collider was edited.
pub(super) fn follow(
    context: &Context,
    world: &mut World,
    inspector: &mut CollisionInspector,
    drag: &mut Option<Drag>,
    lens: Lens,
) -> bool {
    let (pointer, shift) = context.input(|input| (input.pointer.clone(), input.modifiers.shift));
    let Some(position) = pointer.interact_pos() else { return false };
    if pointer.primary_pressed() {
        let position = pointer.press_origin().unwrap_or(position);
        // Only the pointer's state is read, so egui does not claim the world from the game.
        let is_over_egui =
            context.layer_id_at(position).is_some_and(|layer| layer.order != Order::Background);
        let is_for_world = !is_over_egui && !context.any_popup_open();
        *drag = is_for_world.then(|| press(world, inspector, position, shift, lens)).flatten();
    }
    let has_edited =
        drag.as_mut().is_some_and(|drag| drag.move_to(world, position, lens).is_some());
    if !pointer.primary_down() {
        *drag = None;
    }
    has_edited
}

fn press(
    world: &mut World,
    inspector: &mut CollisionInspector,
    position: Pos2,
    shift: bool,
    lens: Lens,
) -> Option<Drag> {
    let from = lens.to_world(position);
    let is_near = |point: &Pos2| point.distance(position) <= REACH;
    let on_grip =
        inspector.selected.filter(|_| !shift && inspector.compared.is_none()).and_then(|entity| {
            let (grips, shape) =
                (Grips::of(world, entity, lens)?, &world.get::<Collider>(entity)?.shape);
            let handle = grips
                .handles
                .iter()
                .position(is_near)
                .map(|handle| Grip::Handle(handle, shape.clone()));
            let brush = inspector.brush.filter(|_| cell_under(world, entity, from).is_some());
            Some((
                entity,
                handle.or(is_near(&grips.turn).then_some(Grip::Turn)).or(brush.map(Grip::Brush))?,
            ))
        });
    let Some((entity, grip)) = on_grip.or_else(|| Some((pick(world, from, lens)?, Grip::Body)))
    else {
        if !shift {
            (inspector.selected, inspector.compared) = (None, None);
        }
        return None;
    };
    inspector.choose(entity, shift);
    Some(Drag {
        entity,
        has_begun: matches!(grip, Grip::Brush(_)),
        grip,
        pressed_at: position,
        from,
        transform: *world.get(entity)?,
    })
}

/// The cell at `point` of the world, if `entity` has a grid there.
fn cell_under(world: &World, entity: Entity, point: Vec2) -> Option<UVec2> {
    let collider = world.get::<Collider>(entity)?;
    let local = pose_of(world, entity).ok()?.inverse_transform_point(point);
    collider.as_grid()?.cell_at(local - collider.offset)
}

/// The smallest collider under the pointer, so that a coin inside a trigger can be had.
///
/// It reads components and not the broad phase, so that disabled and invalid ones can be picked.
fn pick(world: &mut World, point: Vec2, lens: Lens) -> Option<Entity> {
    let reach = REACH * lens.point_size();
    let probe = Collider::circle(0.0).at(point).ok()?;
    let mut colliders = world.query_filtered::<Entity, AllColliders>();
    let under_pointer = colliders.iter(world).filter_map(|entity| {
        let Ok(shape) = placed(world, entity)? else {
            let mark = pose_of(world, entity).ok()?.translation;
            return (mark.distance(point) <= 2.0 * reach).then_some((entity, 0.0));
        };
        let bounds = shape.bounds();
        let is_near = point.clamp(bounds.min, bounds.max).distance(point) <= reach
            && shape.separation(&probe).distance <= reach;
        is_near.then(|| (entity, (bounds.max - bounds.min).element_product()))
    });
    under_pointer.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(entity, _)| entity)
}

impl Drag {
    /// Returns `None` if nothing was edited.
    fn move_to(&mut self, world: &mut World, position: Pos2, lens: Lens) -> Option<()> {
        self.has_begun |= position.distance(self.pressed_at) > DRAG_THRESHOLD;
        let to = self.has_begun.then(|| lens.to_world(position))?;
        let parent =
            world.get::<ChildOf>(self.entity).map(|parent| pose_of(world, parent.parent()));
        let parent = parent.unwrap_or(Ok(Pose::IDENTITY)).ok()?;
        let [local_from, local_to] =
            [self.from, to].map(|point| parent.inverse_transform_point(point));
        let origin = self.transform.translation.xy();
        match &self.grip {
            Grip::Body => {
                let position = tidy(origin + (local_to - local_from), &parent, lens)?;
                world.get_mut::<Transform>(self.entity)?.translation =
                    position.extend(self.transform.translation.z);
            }
            Grip::Turn => {
                let (before, after) = (local_from - origin, local_to - origin);
                let turn = f64::from(before.angle_to(after).to_degrees()).round();
                let old = self.transform.rotation;
                let is_flat = old.x == 0.0 && old.y == 0.0;
                let rotation = if is_flat {
                    turn_of((degrees_of(old).round() + turn) % 360.0)
                } else {
                    turn_of(turn) * old
                };
                world.get_mut::<Transform>(self.entity)?.rotation =
                    rotation.is_finite().then_some(rotation)?;
            }
            &Grip::Brush(tile) => {
                // The pointer can pass several cells in one frame.
                let from = std::mem::replace(&mut self.from, to);
                let steps = (from.distance(to) / lens.point_size()).clamp(1.0, 4096.0) as u16;
                let along =
                    (0..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps)));
                let cells: Vec<UVec2> =
                    along.filter_map(|point| cell_under(world, self.entity, point)).collect();
                let mut collider = world.get_mut::<Collider>(self.entity)?;
                let grid = collider.as_grid_mut()?;
                cells.into_iter().try_for_each(|cell| grid.set(cell, tile)).ok()?;
            }
            Grip::Handle(handle, shape) => {
                let pose = pose_of(world, self.entity).ok()?;
                let mut collider = world.get_mut::<Collider>(self.entity)?;
                let local = tidy(pose.inverse_transform_point(to) - collider.offset, &pose, lens)?;
                collider.shape = with_handle_at(shape, *handle, local);
            }
        }
        Some(())
    }
}

/// Rounds a point in the space of `pose` to the decimals that the screen can tell apart, so that a
/// saved scene has short numbers. Returns `None` if that space is collapsed.
fn tidy(point: Vec2, pose: &Pose, lens: Lens) -> Option<Vec2> {
    let finest =
        f64::from(1.001 * lens.point_size() / pose.x_axis.length().max(pose.y_axis.length()));
    let powers_of_ten = std::iter::successors(Some(1e-15), |unit| Some(unit * 10.0)).take(30);
    let unit: f64 = powers_of_ten.take_while(|&unit| unit <= finest).last()?;
    Some(((point.as_dvec2() / unit).round() * unit).as_vec2()).filter(|point| point.is_finite())
}
