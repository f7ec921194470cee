//! Components that the plugin moves, just before each step.

mod components;
mod crowds;
mod filter;
mod gather;
mod moved;

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::InternedScheduleLabel, system::NonSendMarker};
use bevy_math::Vec2;
use bevy_transform::components::Transform;
pub use components::{Crowd, Mover, Pushable};
pub use filter::{Blocking, MoverFilter, MoverFilterSystems};
use gather::Plan;
use graze2d::Pose;
pub use moved::Moved;

use crate::step::{CollisionState, ComputeThreads, Step, refresh_system};

/// Where [`Mover`]s, [`Crowd`]s and then [`Projectile`](crate::projectiles::Projectile)s are moved: the first thing within [`CollisionSystems`](crate::CollisionSystems).
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSystems;

/// The systems of [`MoveSystems`] that move movers and crowds.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MoverSystems;

/// Moving this many takes about as long as waking a thread.
const FEW_MOVERS: usize = 64;

pub(crate) fn register(app: &mut App, schedule: InternedScheduleLabel) {
    let has_any = |movers: Query<(), Or<(With<Mover>, With<Crowd>)>>| !movers.is_empty();
    // Movers must see the platforms where the game has just put them, and crowds the pairs of a state
    // that has just been put back.
    let needs_refresh = any_with_component::<Mover>.or_else(resource_exists::<CollisionState>);
    let prepare =
        (refresh_system().run_if(needs_refresh), crowds::push_crowds, gather::gather_system());
    let systems =
        (prepare.chain().before(MoverFilterSystems), move_movers.after(MoverFilterSystems));
    app.register_type::<(Mover, Crowd, Pushable)>()
        .init_resource::<crowds::Pushes>()
        .init_resource::<Plan>()
        .configure_sets(
            schedule,
            (MoverSystems.in_set(MoveSystems), MoverFilterSystems.in_set(MoverSystems)),
        )
        .add_systems(schedule, systems.chain().in_set(MoverSystems).run_if(has_any));
}

fn move_movers(
    _: NonSendMarker,
    step: Res<Step>,
    mut plan: ResMut<Plan>,
    mut movers: Query<(Entity, &mut Mover, &mut Transform)>,
) {
    let Some(has_moved) = plan.begin_moves() else { return };
    plan.movers.solve(&step.pipeline, has_moved, &ComputeThreads);
    let mut movers: Vec<_> = movers.iter_mut().collect();
    ComputeThreads::for_each(&mut movers, FEW_MOVERS, |(entity, mover, transform)| {
        let Some((index, entry)) = plan.entry(*entity) else { return };
        let (done, offset) = plan.movers.move_of(&step.pipeline, index);
        let Mover { velocity, options, moved, .. } = &mut **mover;
        let momentum =
            moved.momentum.after(&done, (velocity, moved.floor.is_some()), options, step.seconds);
        *moved = Moved::of(done, entry.position, &step);
        moved.momentum = momentum;
        shift(transform.reborrow(), entry.parent, offset);
    });
}

/// `velocity`, with 0 for a part that is not finite.
#[inline]
pub(crate) fn finite_part(velocity: Vec2) -> Vec2 {
    Vec2::select(velocity.is_finite_mask(), velocity, Vec2::ZERO)
}

/// Moves an entity by an `offset` of the world. One that stays where it is can come to rest.
#[inline]
pub(crate) fn shift(mut transform: Mut<Transform>, parent: Option<Pose>, offset: Vec2) {
    let local = parent.map_or(offset, |parent| {
        Pose { translation: Vec2::ZERO, ..parent }.inverse_transform_point(offset)
    });
    if local != Vec2::ZERO && local.is_finite() {
        transform.translation += local.extend(0.0);
    }
}
