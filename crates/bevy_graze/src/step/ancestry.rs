//! Where each ancestor of a collider was in the last step, and whose child it was.
//!
//! A collider's path is that of its whole chain of transforms, and a new parent anywhere in that is a jump.

use bevy_ecs::{entity::MapEntities, prelude::*};
use graze::{LastPose, Motion};
use serde::{Deserialize, Serialize};

use super::hierarchy::Hierarchy;
use crate::{Frame, PluginTypes};

/// What a step remembers of one entity's place.
#[derive(Clone, Copy, Debug, MapEntities, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub(super) struct Record<P: PluginTypes> {
    #[entities]
    pub(super) entity: Entity,
    #[entities]
    pub(super) parent: Option<Entity>,
    pub(super) last: LastPose<P::Pose>,
}

#[derive(Default)]
pub(crate) struct Ancestry<P: PluginTypes> {
    pub(super) records: Vec<Record<P>>,
    spare: Vec<Record<P>>,
    /// By entity index, a place among the records. It counts only if the record there is that entity's.
    places: Vec<u32>,
    /// The ancestors that may have another parent than in the last step.
    pub(super) suspects: Vec<Entity>,
}

impl<P: PluginTypes> Ancestry<P> {
    #[inline]
    fn get(&self, entity: Entity) -> Option<&Record<P>> {
        let place = *self.places.get(entity.index_u32() as usize)?;
        self.records.get(place as usize).filter(|record| record.entity == entity)
    }

    /// Where an ancestor was in the last step.
    pub(crate) fn last_pose(&self, entity: Entity) -> Option<P::Pose> {
        Some(self.get(entity)?.last.pose)
    }

    /// Remembers the ancestors as they are now.
    pub(super) fn record(&mut self, hierarchy: &Hierarchy<P>) {
        let mut records = std::mem::take(&mut self.spare);
        records.clear();
        records.extend(hierarchy.nodes().map(|node| {
            let (entity, pose) = (node.entity, node.frame.pose());
            let last = self
                .get(entity)
                .map_or(LastPose::still(pose), |old| old.last.followed_by(pose, false));
            Record { entity, parent: node.parent, last }
        }));
        self.spare = self.replace(records);
        self.suspects.clear();
    }

    /// Takes it that the last step left these `records`.
    pub(super) fn restore(&mut self, records: &[Record<P>]) {
        self.replace(records.to_vec());
        self.suspects.extend(records.iter().map(|record| record.entity));
    }

    fn replace(&mut self, records: Vec<Record<P>>) -> Vec<Record<P>> {
        for (place, record) in (0..).zip(&records) {
            let index = record.entity.index_u32() as usize;
            self.places.resize(self.places.len().max(index + 1), 0);
            self.places[index] = place;
        }
        std::mem::replace(&mut self.records, records)
    }

    /// The ancestors that have another parent than in the last step.
    pub(super) fn reparented(&self, hierarchy: &Hierarchy<P>) -> impl Iterator<Item = Entity> {
        self.suspects.iter().copied().filter(|&entity| {
            self.get(entity)
                .zip(hierarchy.get(entity))
                .is_some_and(|(last, now)| last.parent != now.parent)
        })
    }

    /// Adds the poses of `entity` and its ancestors, from the root down, each in the last step and now.
    /// It adds none if any of them is new.
    #[inline]
    pub(super) fn chain(
        &self,
        hierarchy: &Hierarchy<P>,
        entity: Option<Entity>,
        chain: &mut Vec<[P::Pose; 2]>,
    ) {
        let mut next = entity;
        while let Some(node) = next.and_then(|entity| hierarchy.get(entity)) {
            let Some(last) = self.last_pose(node.entity).filter(|_| !node.is_looped) else {
                return chain.clear();
            };
            chain.push([last, node.frame.pose()]);
            next = node.parent;
        }
        chain.reverse();
    }

    /// The path of an ancestor since the last step, if it has moved.
    pub(super) fn motion(
        &self,
        hierarchy: &Hierarchy<P>,
        entity: Entity,
        pace: f32,
    ) -> Option<Motion<P::Dim>> {
        let last = self.get(entity)?.last;
        let mut chain = Vec::new();
        if last.pose != hierarchy.get(entity)?.frame.pose() {
            self.chain(hierarchy, Some(entity), &mut chain);
        }
        Some(Motion::of_chain(&chain)?.after(last.change, pace))
    }
}
