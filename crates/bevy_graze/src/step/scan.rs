//! One pass over all colliders, which notices what is new, edited, moved or gone.

use bevy_ecs::{entity::Entities, prelude::*, query::ContiguousQueryData};
use bevy_transform::components::Transform;
use graze::{CollisionLayers, Store, ones, share, useful_threads};

use super::{
    ComputeThreads, Inherited, Marks,
    changes::{Changes, RUN, Rows, Run},
    hierarchy::{Ancestors, Hierarchy, ROWS_PER_TURN, SHARES, share_of},
    registry::{Identity, Registry},
    tables::{Place, Tables},
};
use crate::PluginTypes;

/// Following this many children's parents takes about as long as waking a thread.
const CHILDREN_PER_THREAD: usize = 1500;

type Parts<P> = (
    Entity,
    Ref<'static, <P as PluginTypes>::Collider>,
    Ref<'static, Transform>,
    Option<Ref<'static, CollisionLayers>>,
    Option<Ref<'static, ChildOf>>,
    (
        Option<Ref<'static, <P as PluginTypes>::Key>>,
        Option<Ref<'static, <P as PluginTypes>::Space>>,
        Has<<P as PluginTypes>::Owner>,
        Has<<P as PluginTypes>::Swept>,
    ),
);
type Columns<'w, 's, P> = <Parts<P> as ContiguousQueryData>::Contiguous<'w, 's>;
pub(super) type Colliders<'w, 's, P> =
    Query<'w, 's, Parts<P>, Without<<P as PluginTypes>::Disabled>>;

/// The columns of one table that poses come from. Roots have no parents.
#[derive(Clone, Copy, Default)]
pub(super) struct PoseColumns<'w> {
    pub(super) transforms: &'w [Transform],
    pub(super) parents: &'w [ChildOf],
    are_owners: bool,
    have_spaces: bool,
}

/// The components of a collider that is new, is in a new row, or has been edited.
struct Edit<'a, P: PluginTypes> {
    entity: Entity,
    collider: &'a P::Collider,
    is_new_shape: bool,
    layers: Option<&'a CollisionLayers>,
    parent: Option<&'a ChildOf>,
    key: Option<&'a P::Key>,
    marks: Marks,
    is_swept: bool,
}

/// What a pass reads and writes.
pub(super) struct Scan<'a, 'w, 's, P: PluginTypes> {
    pub(super) store: &'a mut Store<P::Dim>,
    pub(super) registry: &'a mut Registry,
    pub(super) tables: &'a mut Tables,
    pub(super) hierarchy: &'a mut Hierarchy<P>,
    pub(super) ancestors: &'a Ancestors<'w, 's, P>,
    pub(super) changes: Changes,
    pub(super) runs: &'a mut Vec<Run>,
}

impl<P: PluginTypes> Scan<'_, '_, '_, P> {
    /// Reads the colliders table by table, and lists where their poses are.
    pub(super) fn tables<'w, 's>(
        &mut self,
        columns: impl Iterator<Item = Columns<'w, 's, P>>,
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
        for (table, _) in (0..).zip(&*poses).filter(|(_, columns)| columns.transforms.is_empty()) {
            self.tables.resize(table, 0);
        }
        self.follow_parents(poses);
        self.remove_gone();
    }

    fn table<'w>(&mut self, table: u32, columns: Columns<'w, '_, P>) -> PoseColumns<'w> {
        let (entities, colliders, transforms, layers, parents, (keys, spaces, is_owner, is_swept)) =
            columns;
        let (shape_ticks, pose_ticks) =
            (colliders.changed_ticks_slice(), transforms.changed_ticks_slice());
        let layer_ticks = layers.as_ref().map_or(&[][..], |layers| layers.changed_ticks_slice());
        let parent_ticks =
            parents.as_ref().map_or(&[][..], |parents| parents.changed_ticks_slice());
        let key_ticks = keys.as_ref().map_or(&[][..], |keys| keys.changed_ticks_slice());
        let space_ticks = spaces.as_ref().map_or(&[][..], |spaces| spaces.changed_ticks_slice());
        let spaces = spaces.map_or(&[][..], |spaces| spaces.into_inner());
        let keys = keys.map_or(&[][..], |keys| keys.into_inner());
        let layers = layers.map_or(&[][..], |layers| layers.into_inner());
        let parents = parents.map_or(&[][..], |parents| parents.into_inner());
        let changes = self.changes;
        let edit_ticks = [shape_ticks, layer_ticks, key_ticks, space_ticks, parent_ticks];
        let rows = Rows { changes, entities, pose_ticks, edit_ticks };

        self.registry.reserve(self.store, entities.len());
        self.tables.resize(table, entities.len());
        rows.check(self.tables.entities(table), self.runs);
        for index in 0..self.runs.len() {
            let (Run { edited, moved }, first) = (self.runs[index], index * RUN);
            for row in ones(edited).map(|row| first + row) {
                let edit = Edit {
                    entity: entities[row],
                    collider: &colliders[row],
                    is_new_shape: changes.has(shape_ticks[row]),
                    layers: layers.get(row),
                    parent: parents.get(row),
                    key: keys.get(row),
                    marks: Marks { is_owner, space: spaces.get(row).map(|&space| space.into()) },
                    is_swept,
                };
                self.apply(Place { table, row: row as u32 }, &edit);
            }
            let slots = &self.tables.slots(table)[first..];
            match moved {
                0 => {}
                u64::MAX => self.store.mark_moved(slots[..RUN].iter().copied()),
                _ => self.store.mark_moved(ones(moved).map(|row| slots[row])),
            }
        }
        PoseColumns {
            transforms: transforms.into_inner(),
            parents,
            are_owners: is_owner,
            have_spaces: !spaces.is_empty(),
        }
    }

    /// Passes each parent's new pose, owner or space on to its children, which tend to share rows.
    fn follow_parents(&mut self, poses: &[PoseColumns]) {
        let (tables, ancestors) = (&*self.tables, self.ancestors);
        let children = poses.iter().map(|columns| columns.parents.len()).sum();
        let workers = 0..useful_threads(&ComputeThreads, children, CHILDREN_PER_THREAD);
        share(
            &ComputeThreads,
            workers,
            self.hierarchy.0.iter_mut().enumerate(),
            |_, (own, lineage)| {
                for (table, columns) in (0..).zip(poses) {
                    let turns = columns
                        .parents
                        .chunks(ROWS_PER_TURN)
                        .zip(tables.slots(table).chunks(ROWS_PER_TURN));
                    for (parents, mut slots) in turns.skip(own).step_by(SHARES) {
                        for siblings in parents.chunk_by(|a, b| a.parent() == b.parent()) {
                            let children;
                            (children, slots) = slots.split_at(siblings.len());
                            let parent = lineage.resolve(siblings[0].parent(), ancestors);
                            if parent.has_moved {
                                children.iter().for_each(|&slot| lineage.moved.push(slot));
                            }
                            if parent.has_new_inheritance {
                                let all = |is_wanted: bool| {
                                    children.iter().copied().filter(move |_| is_wanted)
                                };
                                lineage.new_owners.extend(
                                    all(!columns.are_owners).map(|slot| (slot, parent.inherited)),
                                );
                                lineage.new_spaces.extend(
                                    all(!columns.have_spaces)
                                        .map(|slot| (slot, parent.inherited.space)),
                                );
                            }
                        }
                    }
                }
            },
        );
        for lineage in &mut self.hierarchy.0 {
            self.store.mark_moved(lineage.moved.drain(..));
            lineage
                .new_spaces
                .drain(..)
                .for_each(|(slot, space)| self.store.set_space(slot, space));
            for (slot, above) in lineage.new_owners.drain(..) {
                self.registry.set_owner(
                    self.store,
                    slot,
                    above.owner_of(self.registry.get(slot).entity),
                );
            }
        }
    }

    /// Reads every collider afresh. Bevy gives no columns once an app has registered a disabling
    /// component that is stored in a sparse set.
    pub(super) fn one_by_one(&mut self, colliders: &Colliders<P>) {
        let table = self.tables.index_of(0);
        self.tables.resize(table, colliders.count());
        for (row, (entity, collider, _, layers, parent, (key, space, is_owner, is_swept))) in
            (0..).zip(colliders)
        {
            let (layers, parent) = (layers.as_deref(), parent.as_deref());
            let is_new_shape = self.changes.has(collider.last_changed());
            let edit = Edit {
                entity,
                collider: &*collider,
                is_new_shape,
                layers,
                parent,
                key: key.as_deref(),
                marks: Marks { is_owner, space: space.map(|space| (*space).into()) },
                is_swept,
            };
            self.apply(Place { table, row }, &edit);
        }
        self.remove_gone();
    }

    fn apply(&mut self, place: Place, edit: &Edit<P>) {
        let (entity, lineage) = (edit.entity, &mut self.hierarchy.0[share_of(place.row)]);
        let parent = edit.parent.map(|parent| lineage.resolve(parent.parent(), self.ancestors));
        let inherited = parent
            .map_or(Inherited::NOTHING, |parent| parent.inherited)
            .passed_to(entity, edit.marks);
        let owner = inherited.owner_of(entity);
        let known = self.registry.slot_of(self.store, entity);
        let slot = match known {
            Some(slot) => {
                if edit.is_new_shape || self.store.is_leaving(slot) {
                    self.store.set_collider(slot, edit.collider);
                }
                self.registry.set_owner(self.store, slot, owner);
                self.store.mark_moved([slot]);
                slot
            }
            None => self.registry.insert(self.store, Identity { entity, owner }, edit.collider),
        };
        self.registry.set_parent(slot, edit.parent.map(ChildOf::parent), known.is_none());
        self.store.set_layers(slot, edit.layers.copied().unwrap_or_default());
        self.store.set_key(slot, edit.key.map(|&key| key.into()));
        self.store.set_space(slot, inherited.space);
        self.store.set_swept(slot, edit.is_swept);
        self.tables.occupy(place, entity, slot);
    }

    fn remove_gone(&mut self) {
        for slot in self.tables.drain_gone() {
            self.store.remove(slot);
        }
    }
}
