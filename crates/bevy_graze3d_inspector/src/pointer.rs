//! Selecting, moving and turning colliders with the pointer.

use bevy_ecs::prelude::*;
use bevy_egui::egui::Pos2;
use bevy_graze::{
    inspector::{self, AllColliders, Drag, REACH, Snapping, edit::change_more, is_in_view},
    live::{placed, pose_of},
};
use bevy_graze3d::{
    Collider, Pose, Types3d,
    angles::{degrees_of, rotation_of},
};
use bevy_math::{Quat, Vec3, ops};
use bevy_transform::components::Transform;

use crate::lens::Lens;

/// Sizes on the screen, in points.
const ARROW: [f32; 2] = [24.0, 95.0];
const RING: f32 = 62.0;

const SEGMENTS: u8 = 48;

/// A plane that is seen more nearly edge-on than this cosine would fling what is dragged in it.
const EDGE_ON: f32 = 0.05;

/// The arrows and rings of the selection, along and about the world's axes.
pub(crate) struct Handles {
    origin: Vec3,
    point_size: f32,
}

impl Handles {
    pub(crate) fn around(origin: Vec3, lens: Lens) -> Self {
        Self { origin, point_size: lens.point_size(origin) }
    }

    pub(crate) fn arrow(&self, axis: usize) -> [Vec3; 2] {
        ARROW.map(|length| self.origin + Vec3::AXES[axis] * (length * self.point_size))
    }

    pub(crate) fn ring(&self, axis: usize) -> impl Iterator<Item = [Vec3; 2]> {
        let at = move |index: u8| {
            let (sin, cos) =
                ops::sin_cos(std::f32::consts::TAU * f32::from(index) / f32::from(SEGMENTS));
            self.origin
                + (Vec3::AXES[(axis + 1) % 3] * cos + Vec3::AXES[(axis + 2) % 3] * sin)
                    * (RING * self.point_size)
        };
        (0..SEGMENTS).map(move |index| [at(index), at(index + 1)])
    }
}

/// The pointer is followed in the plane through `from` that has this `normal`.
pub(crate) struct Grip {
    kind: Kind,
    from: Vec3,
    normal: Vec3,
}

enum Kind {
    Body,
    Along(usize),
    About(usize),
}

impl Grip {
    fn new(kind: Kind, through: Vec3, normal: Vec3, position: Pos2, lens: Lens) -> Option<Self> {
        let plane = Self { kind, from: through, normal };
        Some(Self { from: plane.under(position, lens)?, ..plane })
    }

    fn under(&self, position: Pos2, lens: Lens) -> Option<Vec3> {
        let (origin, direction) = lens.ray(position);
        let distance = (self.from - origin).dot(self.normal) / direction.dot(self.normal);
        (distance > 0.0 && direction.dot(self.normal).abs() > 0.2 * EDGE_ON)
            .then(|| origin + direction * distance)
    }
}

impl inspector::Grip<Lens> for Grip {
    fn on_handle(
        world: &World,
        entity: Entity,
        _: Option<usize>,
        position: Pos2,
        lens: Lens,
    ) -> Option<Self> {
        let origin = pose_of::<Types3d>(world, entity).ok()?.translation;
        let (handles, (_, sight)) = (Handles::around(origin, lens), lens.ray(position));
        let is_near = |ends| {
            lens.line(ends).is_some_and(|[from, to]| {
                let share = ((position - from).dot(to - from) / from.distance_sq(to).max(1e-6))
                    .clamp(0.0, 1.0);
                from.lerp(to, share).distance(position) <= REACH
            })
        };
        if let Some(axis) = (0..3).find(|&axis| is_near(handles.arrow(axis))) {
            let facing = sight.reject_from_normalized(Vec3::AXES[axis]).try_normalize()?;
            return Self::new(Kind::Along(axis), origin, facing, position, lens);
        }
        let axis =
            (0..3).find(|&axis| sight[axis].abs() > EDGE_ON && handles.ring(axis).any(is_near))?;
        Self::new(Kind::About(axis), origin, Vec3::AXES[axis], position, lens)
    }

    /// The nearest one, but for those that the camera is inside.
    fn on_body(
        world: &mut World,
        selected: Option<Entity>,
        position: Pos2,
        lens: Lens,
    ) -> Option<(Entity, Self)> {
        let (origin, sight) = lens.ray(position);
        let mut colliders = world.query_filtered::<Entity, AllColliders<Types3d>>();
        let hits = colliders
            .iter(world)
            .filter(|&entity| is_in_view::<Types3d>(world, entity))
            .filter_map(|entity| {
                let mark = || {
                    Collider::sphere(0.0)
                        .at(pose_of::<Types3d>(world, entity).ok()?.translation)
                        .ok()
                };
                let shape = placed::<Types3d>(world, entity)?.ok().or_else(mark)?;
                // What is thin or small is taken from a little way off.
                let beside = || {
                    let probe = Collider::sphere(REACH * lens.point_size(shape.bounds().center()))
                        .at(origin)
                        .ok()?;
                    probe
                        .cast(sight, f32::INFINITY, &shape)
                        .filter(|_| shape.vertices().len() < 3 && shape.is_convex())
                };
                let hit = shape.cast_ray(origin, sight, f32::INFINITY).or_else(beside)?;
                (!hit.started_inside).then_some((hit.distance, Some(entity) != selected, entity))
            });
        let (distance, _, entity) = hits.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        let normal = if sight.y.abs() > 2.0 * EDGE_ON {
            Vec3::Y
        } else {
            Vec3::AXES[sight.abs().max_position()]
        };
        Some((entity, Self { kind: Kind::Body, from: origin + sight * distance, normal }))
    }

    fn follow(
        drag: &mut Drag<Self>,
        world: &mut World,
        to: Pos2,
        snapping: Snapping,
        lens: Lens,
        _: bool,
    ) -> Option<()> {
        let Drag { entity, transform: before, ref grip, .. } = *drag;
        let parent =
            world.get::<ChildOf>(entity).map(|parent| pose_of::<Types3d>(world, parent.parent()));
        let (parent, to) = (parent.unwrap_or(Ok(Pose::IDENTITY)).ok()?, grip.under(to, lens)?);
        let (origin, mut transform) =
            (parent.transform_point(before.translation), *world.get::<Transform>(entity)?);
        if let Kind::About(axis) = grip.kind {
            let (start, end) = (grip.from - origin, to - origin);
            let degrees = snapping
                .degrees(ops::atan2(start.cross(end)[axis], start.dot(end)).to_degrees().into());
            let local = Pose { translation: Vec3::ZERO, ..parent }
                .inverse_transform_point(Vec3::AXES[axis]);
            let handedness = parent.x_axis.cross(parent.y_axis).dot(parent.z_axis).signum();
            let turn = Quat::from_axis_angle(
                local.try_normalize()? * handedness,
                (degrees as f32).to_radians(),
            );
            // By its angles, so that a saved scene has short numbers.
            let angles =
                degrees_of(turn * before.rotation).map(|angle| (angle * 100.0).round() / 100.0);
            transform.rotation =
                Some(rotation_of(angles)).filter(|rotation| rotation.is_finite())?;
        } else {
            let free = if let Kind::Along(axis) = grip.kind {
                Vec3::AXES[axis]
            } else {
                1.0 - grip.normal
            };
            let moved = origin + (to - grip.from) * free;
            let snapped = snapping.point(moved, &Pose::IDENTITY, lens.point_size(moved))?;
            let local = parent.inverse_transform_point(Vec3::select(
                free.cmpgt(Vec3::ZERO),
                snapped,
                origin,
            ));
            let fine = Snapping::new(None).point(
                parent.transform_point(local),
                &parent,
                0.01 * lens.point_size(moved),
            )?;
            // A coordinate that only rounding would change stays as it is.
            let is_same =
                (local - before.translation).abs().cmple(Vec3::splat(1e-6 * origin.length()));
            transform.translation = Vec3::select(
                is_same,
                before.translation,
                if parent == Pose::IDENTITY { local } else { fine },
            );
        }
        change_more::<Types3d>(world, entity, |entity| _ = entity.insert(transform));
        Some(())
    }
}
