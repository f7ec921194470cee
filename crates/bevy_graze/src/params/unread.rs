//! Reading messages through a shared reference.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bevy_ecs::{prelude::*, system::SystemParam};

/// As `MessageReader`, but a loop over it leaves the rest of its system parameter free to use.
#[derive(SystemParam)]
pub(super) struct Unread<'w, 's, M: Message> {
    messages: Res<'w, Messages<M>>,
    next_id: Local<'s, AtomicUsize>,
}

impl<M: Message> Unread<'_, '_, M> {
    pub(super) fn read(&self) -> impl Iterator<Item = &M> {
        self.next_id.fetch_max(self.messages.oldest_message_count(), Relaxed);
        let message = |id| self.messages.get_message(id).map(|(message, _)| message);
        std::iter::from_fn(move || {
            message(
                self.next_id
                    .fetch_update(Relaxed, Relaxed, |id| message(id).map(|_| id + 1))
                    .ok()?,
            )
        })
    }
}
