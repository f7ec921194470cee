//! Which entity each of the pipeline's slots stands for.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use graze::{Dimension, Slot, Store};

/// A collider's entity and owner.
#[derive(Clone, Copy)]
pub struct Identity {
    /// The collider.
    pub entity: Entity,
    /// Its owner.
    pub owner: Entity,
}

/// Which entity each slot stands for. The pipeline knows a collider or an owner by its entity's index.
#[derive(Default)]
pub struct Registry {
    /// By slot.
    entities: Vec<Entity>,
    /// By slot, as far as the last that has had an owner other than itself.
    owners: Vec<Option<Entity>>,
    /// By entity index. A slot counts only if its identity is that entity's.
    slots: Vec<Slot>,
    /// By slot, as far as the last that has had one.
    parents: Vec<Option<Entity>>,
    /// The parents in the last step, of the colliders that may have had another since.
    pub(super) last_parents: BTreeMap<Slot, Option<Entity>>,
    /// Whether a collider that may be in a pair has had its owner changed since the last report.
    pub(super) has_new_owners: bool,
    /// Whether any collider has ever had an owner other than itself.
    pub(super) has_had_owners: bool,
}

impl Registry {
    /// The collider in `slot`.
    #[inline]
    pub fn get(&self, slot: Slot) -> Identity {
        let entity = self.entities[slot as usize];
        Identity {
            entity,
            owner: self.owners.get(slot as usize).copied().flatten().unwrap_or(entity),
        }
    }

    /// The slot of a collider that is there, or has left since the last step.
    #[inline]
    pub(super) fn slot_of(&self, store: &Store<impl Dimension>, entity: Entity) -> Option<Slot> {
        let slot = *self.slots.get(entity.index_u32() as usize)?;
        (*self.entities.get(slot as usize)? == entity && store.is_taken(slot)).then_some(slot)
    }

    /// As [`Store::reserve`], for both.
    pub(super) fn reserve<D: Dimension>(&mut self, store: &mut Store<D>, count: usize) {
        store.reserve(count);
        self.entities.reserve(count.saturating_sub(self.entities.len()));
    }

    pub(super) fn insert<D: Dimension>(
        &mut self,
        store: &mut Store<D>,
        identity: Identity,
        collider: &D::Collider,
    ) -> Slot {
        let slot = store.insert(identity.entity.index_u32(), collider);
        store.set_owner(slot, identity.owner.index_u32());
        self.has_had_owners |= identity.owner != identity.entity;
        self.identify(slot, identity, true);
        slot
    }

    /// Adds a collider that has left since the last step. If its entity is gone, its index may be
    /// another's, and it cannot be looked up.
    pub(super) fn insert_leaving<D: Dimension>(
        &mut self,
        store: &mut Store<D>,
        entity: Entity,
        exists: bool,
    ) -> Slot {
        let slot = store.insert_leaving(entity.index_u32());
        self.identify(slot, Identity { entity, owner: entity }, exists);
        slot
    }

    #[inline]
    fn identify(&mut self, slot: Slot, identity: Identity, can_be_looked_up: bool) {
        self.entities.resize(self.entities.len().max(slot as usize + 1), Entity::PLACEHOLDER);
        self.entities[slot as usize] = identity.entity;
        self.replace_owner(slot, identity.owner);
        if can_be_looked_up {
            let index = identity.entity.index_u32() as usize;
            self.slots.resize(self.slots.len().max(index + 1), 0);
            self.slots[index] = slot;
        }
    }

    #[inline]
    fn replace_owner(&mut self, slot: Slot, owner: Entity) {
        if self.get(slot).owner != owner {
            self.owners.resize(self.owners.len().max(slot as usize + 1), None);
            self.owners[slot as usize] = Some(owner);
        }
    }

    #[inline]
    pub(super) fn parent(&self, slot: Slot) -> Option<Entity> {
        self.parents.get(slot as usize).copied().flatten()
    }

    #[inline]
    pub(super) fn last_parent(&self, slot: Slot) -> Option<Entity> {
        self.last_parents.get(&slot).copied().unwrap_or(self.parent(slot))
    }

    /// Sets the parent of a collider, which had another in the last step unless it `is_new`.
    #[inline]
    pub(super) fn set_parent(&mut self, slot: Slot, parent: Option<Entity>, is_new: bool) {
        let last = self.parent(slot);
        if last != parent {
            self.parents.resize(self.parents.len().max(slot as usize + 1), None);
            self.parents[slot as usize] = parent;
            if !is_new {
                self.last_parents.entry(slot).or_insert(last);
            }
        }
    }

    /// The colliders that have another parent than in the last step.
    pub(super) fn reparented(&self) -> impl Iterator<Item = Slot> {
        let changed = self.last_parents.iter().filter(|&(&slot, &last)| last != self.parent(slot));
        changed.map(|(&slot, _)| slot)
    }

    pub(super) fn set_owner<D: Dimension>(
        &mut self,
        store: &mut Store<D>,
        slot: Slot,
        owner: Entity,
    ) {
        if self.get(slot).owner != owner {
            self.replace_owner(slot, owner);
            store.set_owner(slot, owner.index_u32());
            (self.has_new_owners, self.has_had_owners) = (true, true);
        }
    }
}
