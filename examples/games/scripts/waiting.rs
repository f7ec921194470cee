//! Waiting, in the games that load their levels.

use std::time::Instant;

use bevy::prelude::*;

use super::Console;

impl Console {
    /// Plays `frames` with exactly these keys down.
    pub(crate) fn hold(&mut self, keys: &[KeyCode], frames: u32) {
        (0..frames).for_each(|_| self.frame(keys));
    }

    /// Lets no time pass until assets have loaded, and there is an entity with `C`.
    pub(crate) fn wait_for<C: Component>(&mut self) {
        let began = Instant::now();
        while self.places::<C>().is_empty() {
            assert!(began.elapsed().as_secs() < 60, "the level does not load");
            self.world_mut().resource_mut::<Time<Virtual>>().pause();
            self.frame(&[]);
        }
        self.world_mut().resource_mut::<Time<Virtual>>().unpause();
    }
}
