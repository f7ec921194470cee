//! Selecting, moving, turning and reshaping colliders with the pointer.

use bevy_ecs::prelude::*;
use bevy_egui::egui::Pos2;
use bevy_graze::{
    angles::{degrees_of, turn_of},
    inspector::{self, AllColliders, Drag, REACH, Snapping, edit::change_more, is_in_view},
    live::{placed, pose_of},
};
use bevy_graze2d::{Types2d, prelude::*};
use bevy_math::{UVec2, Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;

use super::{Grips, Lens, handles::with_handle_at};

pub(crate) struct Grip {
    kind: Kind,
    /// Where it was pressed, in the world.
    from: Vec2,
    /// Whether a handle has moved the entity.
    has_moved: bool,
}

enum Kind {
    Body,
    Turn,
    /// With the collider and its pose as they were.
    Handle(usize, Collider, Pose),
    /// It puts this tile in the cells under the pointer.
    Brush(Tile),
}

/// The cell at `point` of the world, if `entity` has a grid there.
fn cell_under(world: &World, entity: Entity, point: Vec2) -> Option<UVec2> {
    let collider = world.get::<Collider>(entity)?;
    let local = pose_of::<Types2d>(world, entity).ok()?.inverse_transform_point(point);
    collider.as_grid()?.cell_at(local - collider.offset)
}

/// The smallest collider under the pointer, so that a coin inside a trigger can be had.
fn pick(world: &mut World, point: Vec2, lens: Lens, selected: Option<Entity>) -> Option<Entity> {
    let reach = REACH * lens.point_size();
    let probe = Collider::circle(0.0).at(point).ok()?;
    let mut colliders = world.query_filtered::<Entity, AllColliders<Types2d>>();
    let under_pointer = colliders
        .iter(world)
        .filter(|&entity| is_in_view::<Types2d>(world, entity))
        .filter_map(|entity| {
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

impl inspector::Grip<Lens> for Grip {
    fn on_handle(
        world: &World,
        entity: Entity,
        brush: Option<usize>,
        position: Pos2,
        lens: Lens,
    ) -> Option<Self> {
        let (grips, collider) = (Grips::of(world, entity, lens)?, world.get::<Collider>(entity)?);
        let (from, pose) = (lens.to_world(position), pose_of::<Types2d>(world, entity).ok()?);
        let is_near = |point: &Pos2| point.distance(position) <= REACH;
        let handle = grips
            .handles
            .iter()
            .position(is_near)
            .map(|handle| Kind::Handle(handle, collider.clone(), pose));
        let brush = || {
            cell_under(world, entity, from)
                .and(collider.as_grid()?.tiles().nth(brush?).map(Kind::Brush))
        };
        let kind = handle.or(is_near(&grips.turn).then_some(Kind::Turn)).or_else(brush)?;
        Some(Self { kind, from, has_moved: false })
    }

    fn on_body(
        world: &mut World,
        selected: Option<Entity>,
        position: Pos2,
        lens: Lens,
    ) -> Option<(Entity, Self)> {
        let from = lens.to_world(position);
        Some((
            pick(world, from, lens, selected)?,
            Self { kind: Kind::Body, from, has_moved: false },
        ))
    }

    fn acts_at_once(&self) -> bool {
        matches!(self.kind, Kind::Brush(_))
    }

    fn follow(
        drag: &mut Drag<Self>,
        world: &mut World,
        to: Pos2,
        snapping: Snapping,
        lens: Lens,
        keeps_center: bool,
    ) -> Option<()> {
        let (to, grip) = (lens.to_world(to), &mut drag.grip);
        let parent = world
            .get::<ChildOf>(drag.entity)
            .map(|parent| pose_of::<Types2d>(world, parent.parent()));
        let parent = parent.unwrap_or(Ok(Pose::IDENTITY)).ok()?;
        let origin = drag.transform.translation.xy();
        let (mut transform, mut edited) = (*world.get::<Transform>(drag.entity)?, None);
        match &grip.kind {
            Kind::Body => {
                let position = snapping.point(
                    parent.transform_point(origin) + (to - grip.from),
                    &parent,
                    lens.point_size(),
                )?;
                transform.translation = position.extend(transform.translation.z);
            }
            Kind::Turn => {
                let [before, after] =
                    [grip.from, to].map(|point| parent.inverse_transform_point(point) - origin);
                let (turn, old) =
                    (f64::from(before.angle_to(after).to_degrees()), drag.transform.rotation);
                let rotation = if old.x == 0.0 && old.y == 0.0 {
                    turn_of(snapping.degrees(degrees_of(old) + turn) % 360.0)
                } else {
                    turn_of(snapping.degrees(turn)) * old
                };
                transform.rotation = rotation.is_finite().then_some(rotation)?;
            }
            &Kind::Brush(tile) => {
                // The pointer can pass several cells in one frame.
                let from = std::mem::replace(&mut grip.from, to);
                let steps = (from.distance(to) / lens.point_size()).clamp(1.0, 4096.0) as u16;
                let along =
                    (0..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps)));
                let grid =
                    edited.insert(world.get::<Collider>(drag.entity)?.clone()).as_grid_mut()?;
                let mut cells = along.filter_map(|point| cell_under(world, drag.entity, point));
                cells.try_for_each(|cell| grid.set(cell, tile)).ok()?;
            }
            Kind::Handle(handle, collider, pose) => {
                let own = Pose { translation: pose.transform_point(collider.offset), ..*pose };
                let (shape, center) = with_handle_at(
                    &collider.shape,
                    *handle,
                    snapping.point(to, &own, lens.point_size())?,
                    keeps_center,
                );
                let collider = edited.insert(collider.clone());
                collider.shape = shape;
                // Moving the entity would move its children, and an offset says that its origin matters.
                if collider.offset != Vec2::ZERO || world.get::<Children>(drag.entity).is_some() {
                    collider.offset += center;
                } else if center != Vec2::ZERO || grip.has_moved {
                    grip.has_moved = true;
                    let shift = Pose::from(drag.transform).transform_vector(center);
                    transform.translation = (origin + shift).extend(transform.translation.z);
                }
            }
        }
        change_more::<Types2d>(world, drag.entity, |entity| {
            entity.insert(transform);
            edited.into_iter().for_each(|collider| _ = entity.insert(collider));
        });
        Some(())
    }
}
