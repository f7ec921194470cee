//! Remembers which entity was in each row of each table of colliders.
//!
//! Spawning, despawning, disabling, and adding or removing any component all change some row. So
//! comparing rows notices every one of them, in any schedule, with no hooks and no removal events.

use bevy_ecs::prelude::*;
use graze::Slot;

/// Where a collider's components are.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub(super) table: u32,
    pub(super) row: u32,
}

const NOWHERE: Place = Place { table: u32::MAX, row: 0 };

#[derive(Default)]
struct Table {
    /// The key that [`Tables::index_of`] was given.
    key: usize,
    entities: Vec<Entity>,
    slots: Vec<Slot>,
}

#[derive(Default)]
pub(super) struct Tables {
    tables: Vec<Table>,
    /// By key, an index into `tables`. It counts only if the table there has that key.
    indices: Vec<u32>,
    /// By slot.
    places: Vec<Place>,
    /// Slots that have left their row in this step. Some turn up in another.
    departed: Vec<Slot>,
}

impl Tables {
    pub(super) fn len(&self) -> usize {
        self.tables.len()
    }

    /// A small number for the table that the ECS knows by `key`.
    pub(super) fn index_of(&mut self, key: usize) -> u32 {
        self.indices.resize(self.indices.len().max(key + 1), 0);
        if self.tables.get(self.indices[key] as usize).is_none_or(|table| table.key != key) {
            self.indices[key] = self.tables.len() as u32;
            self.tables.push(Table { key, ..Table::default() });
        }
        self.indices[key]
    }

    /// Gives a table `rows` rows. New ones hold no entity.
    #[inline]
    pub(super) fn resize(&mut self, table: u32, rows: usize) {
        for row in rows..self.entities(table).len() {
            self.vacate(Place { table, row: row as u32 });
        }
        self.places.reserve(rows.saturating_sub(self.places.len()));
        let table = &mut self.tables[table as usize];
        table.entities.resize(rows, Entity::PLACEHOLDER);
        table.slots.resize(rows, Slot::MAX);
    }

    #[inline]
    pub(super) fn entities(&self, table: u32) -> &[Entity] {
        &self.tables[table as usize].entities
    }

    #[inline]
    pub(super) fn slots(&self, table: u32) -> &[Slot] {
        &self.tables[table as usize].slots
    }

    #[inline]
    pub(super) fn place_of(&self, slot: Slot) -> Place {
        self.places[slot as usize]
    }

    /// Notes that `entity` is at `place`, instead of whatever was.
    #[inline]
    pub(super) fn occupy(&mut self, place: Place, entity: Entity, slot: Slot) {
        self.vacate(place);
        let table = &mut self.tables[place.table as usize];
        table.entities[place.row as usize] = entity;
        table.slots[place.row as usize] = slot;
        self.places.resize(self.places.len().max(slot as usize + 1), NOWHERE);
        self.places[slot as usize] = place;
    }

    /// The slots that have left their row and are in no other.
    #[inline]
    pub(super) fn drain_gone(&mut self) -> impl Iterator<Item = Slot> {
        self.departed.drain(..).filter(|&slot| self.places[slot as usize] == NOWHERE)
    }

    #[inline]
    fn vacate(&mut self, place: Place) {
        let slot = self.slots(place.table)[place.row as usize];
        // The slot may already have turned up elsewhere.
        if let Some(known) = self.places.get_mut(slot as usize).filter(|known| **known == place) {
            *known = NOWHERE;
            self.departed.push(slot);
        }
    }
}
