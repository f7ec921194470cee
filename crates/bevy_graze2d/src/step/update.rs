//! The update phase: brings the pipeline's colliders into line with the world.

use std::ops::Range;

use bevy_ecs::{
    change_detection::Tick,
    entity::Entities,
    prelude::*,
    query::{ContiguousQueryData, QueryData},
    system::{NonSendMarker, SystemChangeTick},
};
use bevy_platform::time::Instant;
use bevy_transform::components::Transform;
use graze2d::{
    Collider, CollisionConfig, CollisionLayers, Pose, ShapeError,
    internal::{Slot, Store},
};

use super::{
    ComputeThreads, Step,
    hierarchy::{Ancestors, Hierarchy},
    registry::{Identity, Registry},
    tables::{Place, Tables},
};
use crate::{ColliderDisabled, CollisionOwner};

/// Rows are checked in runs of this many, so that those at rest are passed over with SIMD.
const RUN: usize = 128;

type Parts = (
    Entity,
    Ref<'static, Collider>,
    Ref<'static, Transform>,
    Option<Ref<'static, CollisionLayers>>,
    Option<Ref<'static, ChildOf>>,
    Has<CollisionOwner>,
);
type Row<'w, 's> = <Parts as QueryData>::Item<'w, 's>;
type Columns<'w, 's> = <Parts as ContiguousQueryData>::Contiguous<'w, 's>;
type Colliders<'w, 's> = Query<'w, 's, Parts, Without<ColliderDisabled>>;

/// What the phase remembers of the world.
#[derive(Default)]
pub(crate) struct Memory {
    tables: Tables,
    hierarchy: Hierarchy,
    /// Always empty: it keeps the memory of a list whose items live for one step.
    spare_poses: Vec<PoseColumns<'static>>,
}

/// The columns of one table that poses come from. Roots have no parents.
#[derive(Clone, Copy, Default)]
struct PoseColumns<'w> {
    transforms: &'w [Transform],
    parents: &'w [ChildOf],
}

#[expect(clippy::too_many_arguments, reason = "they are system parameters")]
pub(crate) fn update_colliders(
    _: NonSendMarker,
    mut step: ResMut<Step>,
    mut memory: Local<Memory>,
    config: Res<CollisionConfig>,
    colliders: Colliders,
    ancestors: Ancestors,
    names: Query<NameOrEntity>,
    entities: &Entities,
    ticks: SystemChangeTick,
) {
    let start = Instant::now();
    let Step { pipeline, registry, stats } = &mut *step;
    let Memory { tables, hierarchy, spare_poses } = &mut *memory;
    hierarchy.begin_step();
    let changes = Changes::new(&ticks);
    let store = &mut pipeline.store;
    let mut scan = Scan { store, registry, tables, hierarchy, ancestors: &ancestors, changes };

    if let Ok(columns) = colliders.contiguous_iter() {
        let mut poses: Vec<PoseColumns> = std::mem::take(spare_poses);
        scan.tables(columns, entities, &mut poses);
        pipeline.update(&config, &ComputeThreads, |slot| {
            let Place { table, row } = tables.place_of(slot);
            let PoseColumns { transforms, parents } = poses[table as usize];
            pose_of(&transforms[row as usize], parents.get(row as usize), hierarchy)
        });
        // Collecting in place keeps the memory, and lets the borrow end.
        *spare_poses = poses.into_iter().filter_map(|_| None).collect();
    } else {
        scan.one_by_one(&colliders);
        pipeline.update(&config, &ComputeThreads, |slot| {
            colliders
                .get(registry.get(slot).entity)
                .map_or(Pose::IDENTITY, |row: Row| pose_of(&row.2, row.4.as_deref(), hierarchy))
        });
    }

    for &(slot, fault) in pipeline.store.new_faults() {
        let entity = registry.get(slot).entity;
        let parent = colliders.get(entity).ok().and_then(|row| hierarchy.get(row.4?.parent()));
        let is_looped = parent.is_some_and(|parent| parent.is_looped);
        let fault = if is_looped { ShapeError::AncestorLoop } else { fault };
        let name = names.get(entity).ok().and_then(|named| named.name);
        let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
        log::warn!("The collider of {entity}{name} sits out until it is mended: {fault}");
    }
    stats.update_time = start.elapsed();
}

#[inline]
fn pose_of(transform: &Transform, parent: Option<&ChildOf>, hierarchy: &Hierarchy) -> Pose {
    match parent.and_then(|parent| hierarchy.get(parent.parent())) {
        Some(parent) => parent.frame.child(transform).pose,
        None => transform.into(),
    }
}

/// Tells which ticks are later than this system's last run, in a form that compiles to SIMD.
#[derive(Clone, Copy)]
struct Changes {
    now: u32,
    since: u32,
}

impl Changes {
    fn new(ticks: &SystemChangeTick) -> Self {
        let now = ticks.this_run().get();
        Self { now, since: now.wrapping_sub(ticks.last_run().get()) }
    }

    #[inline]
    fn has(self, tick: Tick) -> bool {
        self.now.wrapping_sub(tick.get()) < self.since
    }

    /// Whether any of `rows` has changed in a column. A column that the table lacks is empty.
    #[inline]
    fn any(self, ticks: &[Tick], rows: Range<usize>) -> bool {
        ticks.get(rows).is_some_and(|ticks| ticks.iter().fold(false, |any, &t| any | self.has(t)))
    }
}

/// The components of a collider that is new, is in a new row, or has been edited.
struct Edit<'a> {
    entity: Entity,
    collider: &'a Collider,
    is_new_shape: bool,
    layers: Option<&'a CollisionLayers>,
    parent: Option<&'a ChildOf>,
    is_owner: bool,
}

/// One pass over all colliders.
struct Scan<'a, 'w, 's> {
    store: &'a mut Store,
    registry: &'a mut Registry,
    tables: &'a mut Tables,
    hierarchy: &'a mut Hierarchy,
    ancestors: &'a Ancestors<'w, 's>,
    changes: Changes,
}

impl Scan<'_, '_, '_> {
    fn tables<'w, 's>(
        &mut self,
        columns: impl Iterator<Item = Columns<'w, 's>>,
        entities: &Entities,
        poses: &mut Vec<PoseColumns<'w>>,
    ) {
        poses.resize(self.tables.len(), PoseColumns::default());
        for columns in columns {
            let Some(Ok(location)) = columns.0.first().map(|&first| entities.get_spawned(first))
            else {
                continue;
            };
            let table = self.tables.index_of(location.table_id.as_usize());
            poses.resize(self.tables.len(), PoseColumns::default());
            poses[table as usize] = self.table(table, columns);
        }
        // The query passes over tables that have become empty.
        for (table, _) in (0..).zip(poses).filter(|(_, columns)| columns.transforms.is_empty()) {
            self.tables.resize(table, 0);
        }
        self.remove_gone();
    }

    fn table<'w>(&mut self, table: u32, columns: Columns<'w, '_>) -> PoseColumns<'w> {
        let (entities, colliders, transforms, layers, parents, is_owner) = columns;
        let (shape_ticks, pose_ticks) =
            (colliders.changed_ticks_slice(), transforms.changed_ticks_slice());
        let layer_ticks = layers.as_ref().map_or(&[][..], |layers| layers.changed_ticks_slice());
        let parent_ticks =
            parents.as_ref().map_or(&[][..], |parents| parents.changed_ticks_slice());
        let layers = layers.map_or(&[][..], |layers| layers.into_inner());
        let parents = parents.map_or(&[][..], |parents| parents.into_inner());
        let changes = self.changes;
        let is_edited = |rows: Range<usize>, known: &[Entity]| {
            let pairs = known[rows.clone()].iter().zip(&entities[rows.clone()]);
            (pairs.fold(0, |bits, (a, b)| bits | (a.to_bits() ^ b.to_bits())) != 0)
                | changes.any(shape_ticks, rows.clone())
                | changes.any(layer_ticks, rows.clone())
                | changes.any(parent_ticks, rows)
        };

        self.tables.resize(table, entities.len());
        for rows in (0..entities.len()).step_by(RUN).map(|row| row..entities.len().min(row + RUN)) {
            if is_edited(rows.clone(), self.tables.entities(table)) {
                for row in rows.clone() {
                    if is_edited(row..row + 1, self.tables.entities(table)) {
                        let edit = Edit {
                            entity: entities[row],
                            collider: &colliders[row],
                            is_new_shape: changes.has(shape_ticks[row]),
                            layers: layers.get(row),
                            parent: parents.get(row),
                            is_owner,
                        };
                        self.apply(Place { table, row: row as u32 }, &edit);
                    }
                }
            }
            if changes.any(pose_ticks, rows.clone()) {
                let slots = self.tables.slots(table)[rows.clone()].iter().zip(&pose_ticks[rows]);
                self.store.mark_moved(
                    slots.filter(|(_, tick)| changes.has(**tick)).map(|(&slot, _)| slot),
                );
            }
        }
        self.follow_parents(table, parents, is_owner);
        PoseColumns { transforms: transforms.into_inner(), parents }
    }

    /// Passes each parent's new pose or owner on to its children, which tend to share rows.
    fn follow_parents(&mut self, table: u32, parents: &[ChildOf], is_owner: bool) {
        let mut slots = self.tables.slots(table);
        for siblings in parents.chunk_by(|a, b| a.parent() == b.parent()) {
            let children;
            (children, slots) = slots.split_at(siblings.len());
            let parent = self.hierarchy.resolve(siblings[0].parent(), self.ancestors);
            if parent.has_moved {
                self.store.mark_moved(children.iter().copied());
            }
            if parent.has_new_owner && !is_owner {
                for &slot in children {
                    let owner = parent.owner.unwrap_or(self.registry.get(slot).entity);
                    self.registry.set_owner(self.store, slot, owner);
                }
            }
        }
    }

    /// Reads every collider afresh. Bevy gives no columns once an app has registered a disabling
    /// component that is stored in a sparse set.
    fn one_by_one(&mut self, colliders: &Colliders) {
        let table = self.tables.index_of(0);
        self.tables.resize(table, colliders.count());
        for (row, (entity, collider, _, layers, parent, is_owner)) in (0..).zip(colliders) {
            let (layers, parent) = (layers.as_deref(), parent.as_deref());
            let is_new_shape = collider.is_changed();
            let edit = Edit { entity, collider: &collider, is_new_shape, layers, parent, is_owner };
            self.apply(Place { table, row }, &edit);
        }
        self.remove_gone();
    }

    fn apply(&mut self, place: Place, edit: &Edit) {
        let entity = edit.entity;
        let parent =
            edit.parent.map(|parent| self.hierarchy.resolve(parent.parent(), self.ancestors));
        let owner =
            parent.and_then(|parent| parent.owner).filter(|_| !edit.is_owner).unwrap_or(entity);
        let slot: Slot = match self.registry.slot_of(entity) {
            Some(slot) => {
                if edit.is_new_shape {
                    self.store.set_collider(slot, edit.collider);
                }
                self.registry.set_owner(self.store, slot, owner);
                self.store.mark_moved([slot]);
                slot
            }
            None => self.registry.insert(self.store, Identity { entity, owner }, edit.collider),
        };
        self.store.set_layers(slot, edit.layers.copied().unwrap_or_default());
        self.tables.occupy(place, entity, slot);
    }

    fn remove_gone(&mut self) {
        for slot in self.tables.drain_gone() {
            self.registry.remove(self.store, slot);
        }
    }
}
