//! Selecting, moving, turning and reshaping colliders with the pointer.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Context, Modifiers, Order, Pos2};
use bevy_graze::{
    angles::{degrees_of, turn_of},
    live::{placed, pose_of},
};
use bevy_graze2d::Types2d;
use bevy_graze2d::prelude::*;
use bevy_math::{UVec2, Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;

use super::{Grips, Lens, Snapping, handles::with_handle_at};
use crate::{
    CollisionInspector,
    catalog::{AllColliders, is_in_view},
    edit::change_more,
};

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
    /// Whether a handle has moved the entity.
    has_moved: bool,
}

enum Grip {
    Body,
    Turn,
    /// With the collider and its pose as they were.
    Handle(usize, Collider, Pose),
    /// It puts this tile in the cells under the pointer.
    Brush(Tile),
}

pub(super) fn follow(
    context: &Context,
    world: &mut World,
    inspector: &mut CollisionInspector,
    drag: &mut Option<Drag>,
    lens: Lens,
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
        *drag = is_for_world.then(|| press(world, inspector, position, shift, lens)).flatten();
    }
    if let Some(drag) = drag {
        drag.has_begun |= position.distance(drag.pressed_at) > DRAG_THRESHOLD;
        if drag.has_begun {
            drag.move_to(
                world,
                lens.to_world(position),
                Snapping::new(inspector.snap, lens),
                lens,
                alt,
            );
        }
    }
    if !pointer.primary_down() {
        *drag = None;
    }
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
            let (grips, collider) =
                (Grips::of(world, entity, lens)?, world.get::<Collider>(entity)?);
            let pose = pose_of::<Types2d>(world, entity).ok()?;
            let handle = grips
                .handles
                .iter()
                .position(is_near)
                .map(|handle| Grip::Handle(handle, collider.clone(), pose));
            let brush = inspector.brush.filter(|_| cell_under(world, entity, from).is_some());
            Some((
                entity,
                handle.or(is_near(&grips.turn).then_some(Grip::Turn)).or(brush.map(Grip::Brush))?,
            ))
        });
    let Some((entity, grip)) = on_grip.or_else(|| {
        Some((pick(world, from, lens, inspector.selected.filter(|_| !shift))?, Grip::Body))
    }) else {
        if !shift {
            (inspector.selected, inspector.compared) = (None, None);
        }
        return None;
    };
    inspector.choose(entity, shift);
    Some(Drag {
        entity,
        has_begun: matches!(grip, Grip::Brush(_)),
        has_moved: false,
        grip,
        pressed_at: position,
        from,
        transform: *world.get(entity)?,
    })
}

/// The cell at `point` of the world, if `entity` has a grid there.
fn cell_under(world: &World, entity: Entity, point: Vec2) -> Option<UVec2> {
    let collider = world.get::<Collider>(entity)?;
    let local = pose_of::<Types2d>(world, entity).ok()?.inverse_transform_point(point);
    collider.as_grid()?.cell_at(local - collider.offset)
}

/// The smallest collider under the pointer, so that a coin inside a trigger can be had. Of equal ones it is the
/// `selected`, so that a copy can be dragged off its original.
///
/// It reads components and not the broad phase, so that disabled and invalid ones can be picked.
fn pick(world: &mut World, point: Vec2, lens: Lens, selected: Option<Entity>) -> Option<Entity> {
    let reach = REACH * lens.point_size();
    let probe = Collider::circle(0.0).at(point).ok()?;
    let mut colliders = world.query_filtered::<Entity, AllColliders>();
    let under_pointer =
        colliders.iter(world).filter(|&entity| is_in_view(world, entity)).filter_map(|entity| {
            let Ok(shape) = placed::<Types2d>(world, entity)? else {
                let mark = pose_of::<Types2d>(world, entity).ok()?.translation;
                return (mark.distance(point) <= 2.0 * reach).then_some((entity, 0.0));
            };
            let bounds = shape.bounds();
            let is_near = point.clamp(bounds.min, bounds.max).distance(point) <= reach
                && shape.separation(&probe).distance <= reach;
            is_near.then(|| (entity, (bounds.max - bounds.min).element_product()))
        });
    let is_other = |entity| Some(entity) != selected;
    under_pointer
        .min_by(|a, b| a.1.total_cmp(&b.1).then(is_other(a.0).cmp(&is_other(b.0))))
        .map(|(entity, _)| entity)
}

impl Drag {
    /// Follows the pointer `to` a point of the world.
    fn move_to(
        &mut self,
        world: &mut World,
        to: Vec2,
        snapping: Snapping,
        lens: Lens,
        keeps_center: bool,
    ) -> Option<()> {
        let parent = world
            .get::<ChildOf>(self.entity)
            .map(|parent| pose_of::<Types2d>(world, parent.parent()));
        let parent = parent.unwrap_or(Ok(Pose::IDENTITY)).ok()?;
        let origin = self.transform.translation.xy();
        let (mut transform, mut edited) = (*world.get::<Transform>(self.entity)?, None);
        match &self.grip {
            Grip::Body => {
                let position =
                    snapping.point(parent.transform_point(origin) + (to - self.from), &parent)?;
                transform.translation = position.extend(transform.translation.z);
            }
            Grip::Turn => {
                let [before, after] =
                    [self.from, to].map(|point| parent.inverse_transform_point(point) - origin);
                let (turn, old) =
                    (f64::from(before.angle_to(after).to_degrees()), self.transform.rotation);
                let rotation = if old.x == 0.0 && old.y == 0.0 {
                    turn_of(snapping.degrees(degrees_of(old) + turn) % 360.0)
                } else {
                    turn_of(snapping.degrees(turn)) * old
                };
                transform.rotation = rotation.is_finite().then_some(rotation)?;
            }
            &Grip::Brush(tile) => {
                // The pointer can pass several cells in one frame.
                let from = std::mem::replace(&mut self.from, to);
                let steps = (from.distance(to) / lens.point_size()).clamp(1.0, 4096.0) as u16;
                let along =
                    (0..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps)));
                let grid =
                    edited.insert(world.get::<Collider>(self.entity)?.clone()).as_grid_mut()?;
                let mut cells = along.filter_map(|point| cell_under(world, self.entity, point));
                cells.try_for_each(|cell| grid.set(cell, tile)).ok()?;
            }
            Grip::Handle(handle, collider, pose) => {
                let own = Pose { translation: pose.transform_point(collider.offset), ..*pose };
                let (shape, center) = with_handle_at(
                    &collider.shape,
                    *handle,
                    snapping.point(to, &own)?,
                    keeps_center,
                );
                let collider = edited.insert(collider.clone());
                collider.shape = shape;
                // Moving the entity would move its children, and an offset says that its origin matters.
                if collider.offset != Vec2::ZERO || world.get::<Children>(self.entity).is_some() {
                    collider.offset += center;
                } else if center != Vec2::ZERO || self.has_moved {
                    self.has_moved = true;
                    let shift = Pose::from(self.transform).transform_vector(center);
                    transform.translation = (origin + shift).extend(transform.translation.z);
                }
            }
        }
        change_more(world, self.entity, |entity| {
            entity.insert(transform);
            edited.into_iter().for_each(|collider| _ = entity.insert(collider));
        });
        Some(())
    }
}
