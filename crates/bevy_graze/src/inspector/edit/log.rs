//! The steps that can be undone and redone. Those that stand are also all that Save writes.

use crate::scene::SceneTypes;
use std::collections::{BTreeMap, BTreeSet};

use crate::scene::Deleted;
use bevy_ecs::prelude::*;

use super::change::Change;
use crate::scene::{OpenScenes, SceneEdit};

#[derive(Resource, Default)]
pub(crate) struct Log<P: SceneTypes> {
    done: Vec<Step<P>>,
    undone: Vec<Step<P>>,
    /// Whether the next change joins the last step.
    is_open: bool,
    /// How many times the world has been edited, undone or redone.
    pub(crate) edits: u64,
    /// The revision at which each scene was saved. `None` stands for all that is in no scene.
    saved: BTreeMap<Option<u32>, u64>,
    pub(crate) chosen_scene: Option<u32>,
    /// The entities of steps that can no longer be redone.
    abandoned: Vec<Entity>,
}

/// What one click, drag or entry of text did.
#[derive(Default)]
struct Step<P: SceneTypes> {
    changes: Vec<Change<P>>,
    scenes: BTreeSet<Option<u32>>,
    /// The count of edits when it last grew.
    revision: u64,
}

impl<P: SceneTypes> Log<P> {
    pub(super) fn record(&mut self, change: Change<P>) {
        let abandoned = self.undone.drain(..).flat_map(|step| step.changes);
        self.abandoned.extend(abandoned.filter_map(|change| change.entity));
        if !std::mem::replace(&mut self.is_open, true) {
            self.done.push(Step::default());
        }
        let Some(step) = self.done.last_mut() else { return };
        self.edits += 1;
        step.revision = self.edits;
        step.scenes.insert(change.scene);
        if !step.changes.last_mut().is_some_and(|last| last.absorb(&change)) {
            step.changes.push(change);
        }
    }

    pub(crate) fn end_step(&mut self) {
        self.is_open = false;
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(super) fn undo(&mut self, world: &mut World) {
        let Some(step) = self.done.pop() else { return };
        step.changes.iter().rev().for_each(|change| change.apply(world, false));
        self.undone.push(step);
        (self.is_open, self.edits) = (false, self.edits + 1);
    }

    pub(super) fn redo(&mut self, world: &mut World) {
        let Some(step) = self.undone.pop() else { return };
        step.changes.iter().for_each(|change| change.apply(world, true));
        self.done.push(step);
        (self.is_open, self.edits) = (false, self.edits + 1);
    }

    /// All edits that stand in the scene with this id.
    pub(crate) fn edits_of(&self, scene: u32) -> impl Iterator<Item = SceneEdit<'_, P>> {
        let changes = self.done.iter().flat_map(|step| &step.changes);
        changes.filter(move |change| change.scene == Some(scene)).map(Change::to_scene_edit)
    }

    fn revision_of(&self, scene: Option<u32>) -> u64 {
        self.done.iter().rfind(|step| step.scenes.contains(&scene)).map_or(0, |step| step.revision)
    }

    pub(crate) fn mark_saved(&mut self, scene: Option<u32>) {
        self.saved.insert(scene, self.revision_of(scene));
        self.end_step();
    }

    /// The scenes with edits that have not been saved.
    pub(crate) fn unsaved(&self) -> BTreeSet<Option<u32>> {
        let edited: BTreeSet<_> =
            self.done.iter().flat_map(|step| &step.scenes).chain(self.saved.keys()).collect();
        let is_unsaved =
            |scene: &Option<u32>| self.revision_of(*scene) != *self.saved.get(scene).unwrap_or(&0);
        edited.into_iter().copied().filter(is_unsaved).collect()
    }

    pub(super) fn has_unsaved(&self) -> bool {
        !self.unsaved().is_empty()
    }

    pub(super) fn despawn_deleted(&mut self, world: &mut World) {
        let changes = self.done.iter().chain(&self.undone).flat_map(|step| &step.changes);
        despawn_if_deleted(
            world,
            changes.filter_map(|change| change.entity).chain(self.abandoned.drain(..)),
        );
    }

    /// Forgets the steps in scenes that are gone, and tells the others whether they have unsaved edits.
    pub(crate) fn follow_scenes(world: &mut World) {
        OpenScenes::<P>::forget_despawned(world);
        world.resource_scope(|world, mut log: Mut<Self>| {
            let Self { done, undone, saved, abandoned, .. } = &mut *log;
            // One that a standing step has deleted cannot be in a later step.
            despawn_if_deleted(world, abandoned.drain(..));
            let mut open = world.resource_mut::<OpenScenes<P>>();
            let is_open = |scene: &Option<u32>| scene.is_none_or(|id| open.get(id).is_some());
            let steps = done.len();
            for steps in [&mut *done, undone] {
                steps.iter_mut().for_each(|step| step.scenes.retain(is_open));
                steps.retain(|step| !step.scenes.is_empty());
            }
            saved.retain(|scene, _| is_open(scene));
            log.is_open &= log.done.len() == steps;
            let unsaved = log.unsaved();
            open.scenes
                .iter_mut()
                .for_each(|scene| scene.has_unsaved_edits = unsaved.contains(&Some(scene.id)));
        });
    }
}

fn despawn_if_deleted(world: &mut World, entities: impl Iterator<Item = Entity>) {
    for entity in entities {
        if world.get::<Deleted>(entity).is_some() {
            world.despawn(entity);
        }
    }
}
