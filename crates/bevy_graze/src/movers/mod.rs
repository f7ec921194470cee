//! Components that the plugin moves, just before each step.

mod crowds;
mod filter;
mod gather;
mod mistakes;

use std::marker::PhantomData;

use bevy_app::App;
use bevy_ecs::{
    component::Mutable, prelude::*, schedule::InternedScheduleLabel, system::NonSendMarker,
};
use bevy_math::Vec3;
use bevy_transform::components::Transform;
pub use filter::{BlockRefuser, Blocking};
use gather::Plan;
use graze::{Affine, Momentum, Move, MoveSettings, Past, Vector};
pub use mistakes::{Mistake, mistake_of, mover_of};

use crate::{
    PluginTypes, Sets,
    step::{ComputeThreads, Step, refresh_system},
};

/// A plugin's character controller.
pub trait MoverComponent<P: PluginTypes>: Component<Mutability = Mutable> {
    /// For each second.
    fn velocity(&self) -> P::Vector;

    /// The layers that block it.
    fn blocked_by(&self) -> u32;

    /// The same, to be changed.
    fn blocked_by_mut(&mut self) -> &mut u32;

    /// What its last move met, for tools.
    fn footing(&self) -> Footing<P::Vector>;

    /// What a move changes of it.
    fn fields(&mut self) -> MoverFields<'_, P::Vector>;

    /// What its last move left for the next.
    fn past(&self, step: &Step<P>) -> Past<P::Vector>;

    /// Takes note of a move from `start`. That keeps its momentum.
    fn finish(&mut self, done: Move<P::Dim>, start: P::Vector, step: &Step<P>);
}

/// What the last move of a [`MoverComponent`] met.
pub struct Footing<V> {
    /// Its floor, wall, ceiling and crusher, each by that word and with its normal.
    pub surfaces: Vec<(&'static str, Entity, V)>,
    /// All that blocked or pushed it, in order.
    pub blockers: Vec<Entity>,
    /// Whether it has no room to get out of something.
    pub is_crushed: bool,
    /// That of the point underfoot.
    pub floor_velocity: V,
}

/// What a move changes of a [`MoverComponent`], and needs for that.
pub struct MoverFields<'a, V: Vector> {
    /// For each second.
    pub velocity: &'a mut V,
    /// The part of its motion that is not in that.
    pub momentum: &'a mut Momentum<V>,
    /// Whether its next move drops through a one-way platform.
    pub drops: &'a mut bool,
    /// How it moves.
    pub options: &'a MoveSettings<V>,
    /// Whether its last move ended on a floor.
    pub is_on_floor: bool,
}

/// The systems that move one plugin's movers and crowds.
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MoverSystems<P: PluginTypes>(PhantomData<P>);

/// Moving this many takes about as long as waking a thread.
const FEW_MOVERS: usize = 64;

pub(crate) fn register<P: PluginTypes>(app: &mut App, schedule: InternedScheduleLabel) {
    let (Sets { moves, mover_filters, .. }, own) = (P::sets(), MoverSystems::<P>::default());
    let has_any = |movers: Query<(), Or<(With<P::Mover>, With<P::Crowd>)>>| !movers.is_empty();
    // Movers must see the platforms where the game has just put them. Crowds must see the pairs of a state that has
    // just been put back, and who has just left for another space.
    let needs_refresh = any_with_component::<P::Mover>
        .or_else(resource_exists::<P::State>)
        .or_else(any_with_component::<P::Space>);
    let prepare = (
        refresh_system::<P>().run_if(needs_refresh),
        crowds::push_crowds::<P>,
        gather::gather_system::<P>(),
    );
    let systems = (prepare.chain().before(mover_filters), move_movers::<P>.after(mover_filters));
    app.init_resource::<crowds::Pushes<P>>()
        .init_resource::<Plan<P>>()
        .configure_sets(schedule, (own.in_set(moves), mover_filters.in_set(own)))
        .add_systems(schedule, systems.chain().in_set(own).run_if(has_any));
}

fn move_movers<P: PluginTypes>(
    _: NonSendMarker,
    step: Res<Step<P>>,
    mut plan: ResMut<Plan<P>>,
    mut movers: Query<(Entity, &mut P::Mover, &mut Transform)>,
) {
    let Some(has_moved) = plan.begin_moves() else { return };
    plan.movers.solve(&step.pipeline, has_moved, &ComputeThreads);
    let mut movers: Vec<_> = movers.iter_mut().collect();
    ComputeThreads::for_each(&mut movers, FEW_MOVERS, |(entity, mover, transform)| {
        let Some((index, entry)) = plan.entry(*entity) else { return };
        let (done, offset) = plan.movers.move_of(&step.pipeline, index);
        let MoverFields { velocity, momentum, options, is_on_floor, .. } = mover.fields();
        *momentum = momentum.after(&done, (velocity, is_on_floor), options, step.seconds);
        mover.finish(done, entry.position, &step);
        shift(transform.reborrow(), entry.parent, offset);
    });
}

/// Moves an entity by an `offset` of the world. One that stays where it is can come to rest.
#[inline]
pub(crate) fn shift<A: Affine>(
    mut transform: Mut<Transform>,
    parent: Option<A>,
    offset: A::Vector,
) {
    let local = parent.map_or(offset, |parent| {
        parent.with_translation(Vector::ZERO).inverse_transform_point(offset)
    });
    if local != Vector::ZERO && local.is_finite() {
        transform.translation +=
            Vec3::from_fn(|axis| if axis < A::Vector::AXES { local[axis] } else { 0.0 });
    }
}
