//! The world pose, the owner and the space of each entity that has a collider below it.
//!
//! `GlobalTransform` is stale in most schedules, and a component removed from an ancestor leaves no
//! change tick. So each step composes every such entity once, and compares it with the last step.
//!
//! Threads share that work by the rows of the colliders. Each share has a [`Lineage`] of its own, so an
//! ancestor that several shares have is composed in each.

use bevy_ecs::{
    entity_disabling::DefaultQueryFilters,
    prelude::*,
    query::{QueryData, QueryFilter},
    system::QueryParamBuilder,
};
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use graze::Slot;

use super::{Inherited, Marks};
use crate::{Frame, PluginTypes};

type AncestorParts<P> = (
    Option<&'static Transform>,
    Option<&'static ChildOf>,
    Has<<P as PluginTypes>::Owner>,
    Option<&'static <P as PluginTypes>::Space>,
);

/// An ancestor without a `Transform` does not move its children.
pub(crate) type Ancestors<'w, 's, P> = Query<'w, 's, AncestorParts<P>>;

/// A disabled ancestor still places its children, whichever component disables it. Bevy hides it
/// only from queries that do not mention that component.
pub(crate) fn even_if_disabled<D: QueryData + 'static, F: QueryFilter + 'static>()
-> impl SystemParamBuilder<Query<'static, 'static, D, F>> {
    QueryParamBuilder::new(|query: &mut QueryBuilder<D, F>| {
        let filters = query.world().get_resource::<DefaultQueryFilters>();
        let ids: Vec<_> =
            filters.into_iter().flat_map(DefaultQueryFilters::disabling_ids).collect();
        for id in ids {
            query.or(|either| {
                either.with_id(id).without_id(id);
            });
        }
    })
}

/// What an entity passes on to its children.
#[derive(Clone, Copy)]
pub(super) struct Node<P: PluginTypes> {
    pub(super) entity: Entity,
    pub(super) parent: Option<Entity>,
    pub(super) frame: P::Frame,
    pub(super) inherited: Inherited,
    /// Whether the chain of ancestors never ends. The frame is then NaN.
    pub(super) is_looped: bool,
    /// Whether the frame differs from the last step's.
    pub(super) has_moved: bool,
    /// Whether its owner or its space does.
    pub(super) has_new_inheritance: bool,
}

impl<P: PluginTypes> Node<P> {
    const ROOT: Self = Self {
        entity: Entity::PLACEHOLDER,
        parent: None,
        frame: P::Frame::IDENTITY,
        inherited: Inherited::NOTHING,
        is_looped: false,
        has_moved: false,
        has_new_inheritance: false,
    };
}

/// An entity on the way up, to be composed on the way down.
struct Pending {
    place: usize,
    last_place: usize,
    transform: Transform,
    marks: Marks,
}

/// Shares take turns, this many rows of a table at a time.
pub(super) const ROWS_PER_TURN: usize = 512;

pub(super) const SHARES: usize = 8;

#[derive(Default)]
pub(super) struct Hierarchy<P: PluginTypes>(pub(super) [Lineage<P>; SHARES]);

impl<P: PluginTypes> Hierarchy<P> {
    pub(super) fn begin_step(&mut self) {
        for lineage in &mut self.0 {
            std::mem::swap(&mut lineage.nodes, &mut lineage.last_nodes);
            lineage.nodes.clear();
        }
    }

    /// The node of an entity that this step has resolved.
    pub(super) fn get(&self, entity: Entity) -> Option<&Node<P>> {
        self.0.iter().find_map(|lineage| lineage.get(entity))
    }

    /// Every node. An ancestor that several shares have comes once for each.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &Node<P>> {
        self.0.iter().flat_map(|lineage| &lineage.nodes)
    }
}

/// The share that has a row of a table.
#[inline]
pub(super) fn share_of(row: u32) -> usize {
    row as usize / ROWS_PER_TURN % SHARES
}

/// The ancestors of one share of the colliders. Each has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Lineage<P: PluginTypes> {
    /// The colliders whose parents have moved, until the store is told.
    pub(super) moved: Vec<Slot>,
    /// The same for a new owner above them, and for a new space.
    pub(super) new_owners: Vec<(Slot, Inherited)>,
    pub(super) new_spaces: Vec<(Slot, u32)>,
    /// The ancestors that are new to this share, or have a new parent.
    pub(super) rehung: Vec<Entity>,
    nodes: Vec<Node<P>>,
    last_nodes: Vec<Node<P>>,
    /// By entity index, a place in either list. It counts only if the node there is that entity's.
    places: Vec<u32>,
    pending: Vec<Pending>,
}

impl<P: PluginTypes> Lineage<P> {
    /// The node of an entity that this step has resolved.
    #[inline]
    pub(super) fn get(&self, entity: Entity) -> Option<&Node<P>> {
        let place = *self.places.get(entity.index_u32() as usize)?;
        self.nodes.get(place as usize).filter(|node| node.entity == entity)
    }

    /// The node of `entity`, composed from its ancestors unless this step has done so.
    #[inline]
    pub(super) fn resolve(&mut self, entity: Entity, ancestors: &Ancestors<P>) -> Node<P> {
        let mut above = Node::<P>::ROOT;
        let mut next = Some(entity);
        while let Some(entity) = next {
            if let Some(&node) = self.get(entity) {
                above = node;
                break;
            }
            let Ok((transform, parent, is_owner, space)) = ancestors.get(entity) else { break };
            let marks = Marks { is_owner, space: space.map(|&space| space.into()) };
            let index = entity.index_u32() as usize;
            if index >= self.places.len() {
                self.places.resize(index + 1, 0);
            }
            let place = self.nodes.len();
            let last_place = std::mem::replace(&mut self.places[index], place as u32) as usize;
            let transform = transform.unwrap_or(&Transform::IDENTITY);
            next = parent.map(ChildOf::parent);
            if next.is_none() {
                above = self.compose(entity, last_place, P::Frame::from(transform), marks, &above);
                self.nodes.push(above);
            } else {
                // Only a chain that loops finds this node before it is composed.
                let frame = P::Frame::from(&Transform::from_translation(Vec3::NAN));
                self.nodes.push(Node { entity, frame, is_looped: true, ..Node::<P>::ROOT });
                self.pending.push(Pending { place, last_place, transform: *transform, marks });
            }
        }

        while let Some(Pending { place, last_place, transform, marks }) = self.pending.pop() {
            let frame = above.frame.child(&transform);
            above = self.compose(self.nodes[place].entity, last_place, frame, marks, &above);
            self.nodes[place] = above;
        }
        above
    }

    #[inline(always)]
    fn compose(
        &mut self,
        entity: Entity,
        last_place: usize,
        frame: P::Frame,
        marks: Marks,
        above: &Node<P>,
    ) -> Node<P> {
        let inherited = above.inherited.passed_to(entity, marks);
        let last = self.last_nodes.get(last_place).filter(|last| last.entity == entity);
        let has_moved = last.is_none_or(|last| last.frame != frame);
        let has_new_inheritance = last.is_none_or(|last| last.inherited != inherited);
        let parent = (above.entity != Entity::PLACEHOLDER).then_some(above.entity);
        if last.is_none_or(|last| last.parent != parent) {
            self.rehung.push(entity);
        }
        Node {
            entity,
            parent,
            frame,
            inherited,
            is_looped: above.is_looped,
            has_moved,
            has_new_inheritance,
        }
    }
}
