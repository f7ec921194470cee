//! Which entity each of the pipeline's slots stands for.

use bevy_ecs::prelude::*;
use graze2d::{
    Collider, Contact,
    internal::{Pair, Slot, Store},
};

use crate::Collision;

/// A collider's entity and owner.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub(crate) entity: Entity,
    pub(crate) owner: Entity,
}

const NOBODY: Identity = Identity { entity: Entity::PLACEHOLDER, owner: Entity::PLACEHOLDER };

/// The pipeline knows a collider or an owner by its entity's index.
#[derive(Default)]
pub(crate) struct Registry {
    /// By slot.
    identities: Vec<Identity>,
    /// By entity index. A slot counts only if its identity is that entity's.
    slots: Vec<Slot>,
    /// Whether a collider that may be in a pair has had its owner changed since the last report.
    pub(super) has_new_owners: bool,
}

impl Registry {
    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> Identity {
        self.identities[slot as usize]
    }

    pub(crate) fn collision(&self, pair: &Pair, contact: Contact) -> Collision {
        let [a, b] = pair.slots.map(|slot| self.get(slot));
        Collision::new(a.entity, b.entity, contact).with_owners(a.owner, b.owner)
    }

    /// The slot of a collider that is there, or has left since the last step.
    pub(super) fn slot_of(&self, store: &Store, entity: Entity) -> Option<Slot> {
        let slot = *self.slots.get(entity.index_u32() as usize)?;
        (self.identities.get(slot as usize)?.entity == entity && store.is_taken(slot))
            .then_some(slot)
    }

    /// As [`Store::reserve`], for both.
    pub(super) fn reserve(&mut self, store: &mut Store, count: usize) {
        store.reserve(count);
        self.identities.reserve(count.saturating_sub(self.identities.len()));
    }

    pub(super) fn insert(
        &mut self,
        store: &mut Store,
        identity: Identity,
        collider: &Collider,
    ) -> Slot {
        let slot = store.insert(identity.entity.index_u32(), collider);
        store.set_owner(slot, identity.owner.index_u32());
        self.identify(slot, identity, true);
        slot
    }

    /// Adds a collider that has left since the last step. If its entity is gone, its index may be
    /// another's, and it cannot be looked up.
    pub(super) fn insert_leaving(
        &mut self,
        store: &mut Store,
        entity: Entity,
        exists: bool,
    ) -> Slot {
        let slot = store.insert_leaving(entity.index_u32());
        self.identify(slot, Identity { entity, owner: entity }, exists);
        slot
    }

    fn identify(&mut self, slot: Slot, identity: Identity, can_be_looked_up: bool) {
        self.identities.resize(self.identities.len().max(slot as usize + 1), NOBODY);
        self.identities[slot as usize] = identity;
        if can_be_looked_up {
            let index = identity.entity.index_u32() as usize;
            self.slots.resize(self.slots.len().max(index + 1), 0);
            self.slots[index] = slot;
        }
    }

    pub(super) fn set_owner(&mut self, store: &mut Store, slot: Slot, owner: Entity) {
        if std::mem::replace(&mut self.identities[slot as usize].owner, owner) != owner {
            store.set_owner(slot, owner.index_u32());
            self.has_new_owners = true;
        }
    }
}
