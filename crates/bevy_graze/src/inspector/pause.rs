//! Pausing, and stepping once.

use crate::scene::SceneTypes;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, Virtual};
use std::marker::PhantomData;

use crate::inspector::{Inspector, edit::Log, state::Advance};

#[derive(Resource, Default)]
pub(crate) struct Pause<P: SceneTypes> {
    /// Whether collision detection runs in this frame of a paused game.
    is_stepping: bool,
    /// Whether it was the inspector that paused virtual time, and not the game.
    holds_time: bool,
    /// The count of edits that collision detection has seen.
    edits: u64,
    plugin: PhantomData<P>,
}

pub(crate) fn may_step<P: SceneTypes>(inspector: Res<Inspector<P>>, pause: Res<Pause<P>>) -> bool {
    !inspector.is_paused || pause.is_stepping
}

pub(crate) fn hold_time<P: SceneTypes>(
    mut inspector: ResMut<Inspector<P>>,
    mut pause: ResMut<Pause<P>>,
    log: Res<Log<P>>,
    mut clock: ResMut<Time<Virtual>>,
    mut time: ResMut<Time>,
    fixed: Res<Time<Fixed>>,
) {
    if inspector.is_paused && !clock.is_paused() {
        clock.pause();
        pause.holds_time = true;
    } else if !inspector.is_paused && std::mem::take(&mut pause.holds_time) {
        clock.unpause();
    }

    let request = inspector.bypass_change_detection().request.take();
    pause.is_stepping =
        std::mem::replace(&mut pause.edits, log.edits) != log.edits || request.is_some();
    if inspector.is_paused && request == Some(Advance::Time) {
        // Exactly one tick, so that a game on a fixed timestep and one on frames both step once.
        clock.advance_by(fixed.timestep());
        *time = clock.as_generic();
    }
}
