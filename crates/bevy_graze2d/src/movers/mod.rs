//! Components that the plugin moves, just before each step.

mod components;
mod moved;

use bevy_app::App;
use bevy_ecs::{prelude::*, schedule::InternedScheduleLabel};
use bevy_math::Vec2;
use bevy_time::Time;
use bevy_transform::components::Transform;
pub use components::{Crowd, Mover};
use graze2d::{
    Pose,
    internal::{Crowding, Slot},
};
pub use moved::Moved;

use crate::step::{CollisionState, Memory, Pairs, Step, refresh_system};

/// Where [`Mover`]s and [`Crowd`]s are moved: the first thing within [`CollisionSystems`](crate::CollisionSystems).
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSystems;

/// The pushes among the crowd, from the last step's contacts.
#[derive(Resource, Default)]
struct Pushes(Crowding);

impl Pushes {
    fn motion(&self, step: &Step, slot: Option<Slot>, motion: Vec2) -> Vec2 {
        slot.map_or(motion, |slot| self.0.motion(&step.pipeline.store, slot, motion))
    }
}

pub(crate) fn register(app: &mut App, schedule: InternedScheduleLabel) {
    let has_any = |movers: Query<(), Or<(With<Mover>, With<Crowd>)>>| !movers.is_empty();
    // Movers must see the platforms where the game has just put them, and crowds the pairs of a state
    // that has just been put back.
    let refresh = refresh_system()
        .run_if(any_with_component::<Mover>.or_else(resource_exists::<CollisionState>));
    app.register_type::<Mover>().register_type::<Crowd>().init_resource::<Pushes>().add_systems(
        schedule,
        (refresh, push_crowds, move_movers).chain().in_set(MoveSystems).run_if(has_any),
    );
}

/// Works out every push, and moves those of the crowd that are no movers.
fn push_crowds(
    step: Res<Step>,
    (pairs, memory): (Res<Pairs>, Res<Memory>),
    mut pushes: ResMut<Pushes>,
    members: Query<(Entity, &Crowd, Option<&Mover>)>,
    mut loose: Query<(Entity, &mut Transform, Option<&ChildOf>), (With<Crowd>, Without<Mover>)>,
) {
    if members.is_empty() {
        return pushes.0.clear();
    }
    let members = members.iter().filter_map(|(entity, crowd, mover)| {
        Some((
            step.slot_of(entity)?,
            crowd.weight,
            mover.map_or(Vec2::ZERO, |mover| mover.velocity),
        ))
    });
    pushes.0.solve(&step.pipeline.store, members, pairs.0.iter().map(|(overlap, _)| overlap));
    for (entity, transform, parent) in &mut loose {
        let push = pushes.motion(&step, step.slot_of(entity), Vec2::ZERO);
        shift(transform, parent.and_then(|parent| memory.pose_of_parent(parent)), push);
    }
}

fn move_movers(
    step: Res<Step>,
    (pushes, memory, time): (Res<Pushes>, Res<Memory>, Option<Res<Time>>),
    mut movers: Query<(Entity, &mut Mover, &mut Transform, Option<&ChildOf>)>,
) {
    let seconds = time.map_or(0.0, |time| time.delta_secs());
    let move_one = |(entity, mut mover, transform, parent): (
        Entity,
        Mut<Mover>,
        Mut<Transform>,
        Option<&ChildOf>,
    )| {
        let parent = parent.and_then(|parent| memory.pose_of_parent(parent));
        let start = parent.unwrap_or_default().transform_point(transform.translation.truncate());
        let slot = step.slot_of(entity);
        let motion = pushes.motion(&step, slot, mover.velocity * seconds);
        let drops = std::mem::take(&mut mover.drops);
        let offset;
        (offset, mover.moved) = match slot.and_then(|slot| step.pipeline.collider(slot)) {
            Some(own) => {
                let owner = step.registry.get(own.slot).owner;
                let query = step.pipeline.query(Some(mover.blocked_by), |other, _| {
                    step.registry.get(other).owner != owner
                });
                let options =
                    if drops { mover.options.with_drop_through(true) } else { mover.options };
                let done =
                    query.move_and_slide(own.shape, motion, &options, mover.moved.ride(&step));
                (done.offset, Moved::of(done, start, &step))
            }
            None => (motion, Moved::unblocked(start, motion)),
        };
        mover.velocity = mover.moved.clip_velocity(mover.velocity);
        shift(transform, parent, offset);
    };
    if bevy_tasks::ComputeTaskPool::try_get().is_some() && movers.count() > FEW_MOVERS {
        movers.par_iter_mut().for_each(move_one);
    } else {
        movers.iter_mut().for_each(move_one);
    }
}

/// Moving this many takes about as long as waking a thread.
const FEW_MOVERS: usize = 64;

/// Moves an entity by an `offset` of the world. One that stays where it is can come to rest.
fn shift(mut transform: Mut<Transform>, parent: Option<Pose>, offset: Vec2) {
    let local = parent.map_or(offset, |parent| {
        Pose { translation: Vec2::ZERO, ..parent }.inverse_transform_point(offset)
    });
    if local != Vec2::ZERO && local.is_finite() {
        transform.translation += local.extend(0.0);
    }
}
