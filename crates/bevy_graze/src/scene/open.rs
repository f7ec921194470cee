//! The scenes that have been spawned from a text, so that an editor can save its edits into that text.

use std::{collections::BTreeMap, path::Path};

use bevy_ecs::prelude::*;
use std::marker::PhantomData;

use super::{Aside, Draft, Node, Scene, SceneError, patch};
use crate::scene::SceneTypes;

/// Scenes are recorded only where an editor has added this resource.
#[derive(Resource, Default)]
pub struct OpenScenes<P: SceneTypes> {
    /// The oldest first.
    pub scenes: Vec<OpenScene<P>>,
    opened: u32,
}

/// One spawning of a scene.
pub struct OpenScene<P: SceneTypes> {
    /// No other has had it.
    pub id: u32,
    /// While it has, a change to its file does not spawn it again.
    pub has_unsaved_edits: bool,
    /// Whether its file has changed, and it waits to be spawned again.
    pub is_outdated: bool,
    /// The text that was last saved from it, which is no reason to spawn it again.
    pub saved_text: Option<String>,
    scene: Scene<P>,
    /// Its `CollisionSceneRoot`.
    root: Option<Entity>,
    top: Vec<Entity>,
    /// How many of its entities have an id.
    nodes: u32,
}

/// On an entity that is saved with an open scene.
#[derive(Component, Debug, PartialEq)]
pub struct SceneMember<P: SceneTypes> {
    /// The id of the scene.
    pub scene: u32,
    /// Its own, within that.
    pub node: u32,
    pub(super) plugin: PhantomData<P>,
}

/// On an entity that an editor has deleted, and keeps to bring it back. No save has it.
#[derive(Component)]
pub struct Deleted;

/// One change to an open scene. Entities are named by [`SceneMember::node`].
pub enum SceneEdit<'a, P: SceneTypes> {
    /// What differs between two states of an entity.
    Change(u32, &'a Node<P>, &'a Node<P>),
    /// A new entity, with its parent.
    Add(u32, &'a Node<P>, Option<u32>),
    /// An entity is gone, with its children.
    Delete(u32),
    /// The configuration.
    Configure(&'a P::Config),
}

impl<P: SceneTypes> OpenScenes<P> {
    /// Records a scene that is about to be spawned under `root`, and returns its id.
    pub(super) fn open(world: &mut World, scene: &Scene<P>, root: Option<Entity>) -> Option<u32> {
        let nodes = scene.source.0.as_ref()?.nodes;
        Self::forget_despawned(world);
        let mut open = world.get_resource_mut::<Self>()?;
        open.scenes.retain(|old| {
            if root.is_some() {
                old.root != root
            } else {
                old.root.is_some() || !old.top.is_empty()
            }
        });
        open.opened += 1;
        let (id, scene, top) = (open.opened, scene.clone(), Vec::new());
        let (has_unsaved_edits, is_outdated, saved_text) = (false, false, None);
        open.scenes.push(OpenScene {
            id,
            has_unsaved_edits,
            is_outdated,
            saved_text,
            scene,
            root,
            top,
            nodes,
        });
        Some(id)
    }

    pub(super) fn set_top(&mut self, id: u32, top: &[Entity]) {
        self.get_mut(id).into_iter().for_each(|scene| scene.top = top.into());
    }

    /// Whether the scene under `root` is to be spawned again as `latest`, now or in a later call.
    pub fn needs_respawn(&mut self, root: Entity, latest: &Scene<P>, is_modified: bool) -> bool {
        let Some(open) = self.scenes.iter_mut().find(|open| open.root == Some(root)) else {
            return is_modified;
        };
        if is_modified {
            open.is_outdated =
                latest.text().is_none() || latest.text() != open.saved_text.as_deref();
        }
        open.is_outdated && !open.has_unsaved_edits
    }

    /// Drops the scenes of which nothing is left.
    pub fn forget_despawned(world: &mut World) {
        world.try_resource_scope(|world, mut open: Mut<Self>| {
            let exists = |entity: &Entity| world.get_entity(*entity).is_ok();
            open.scenes.retain(|scene| match &scene.root {
                Some(root) => exists(root),
                None => scene.top.is_empty() || scene.top.iter().any(exists),
            });
        });
    }

    /// The scene with this id.
    pub fn get(&self, id: u32) -> Option<&OpenScene<P>> {
        self.scenes.iter().find(|scene| scene.id == id)
    }

    /// As [`Self::get`].
    pub fn get_mut(&mut self, id: u32) -> Option<&mut OpenScene<P>> {
        self.scenes.iter_mut().find(|scene| scene.id == id)
    }
}

impl<P: SceneTypes> OpenScene<P> {
    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.scene.source.0.as_ref()?.path.as_deref()
    }

    /// The text that it was read from.
    pub fn text(&self) -> &str {
        self.scene.text().unwrap_or_default()
    }

    /// The parent of its top entities.
    pub fn root(&self) -> Option<Entity> {
        self.root
    }

    /// The component for a new entity in it.
    pub fn add_member(&mut self) -> SceneMember<P> {
        self.nodes += 1;
        SceneMember { scene: self.id, node: self.nodes - 1, plugin: PhantomData }
    }

    /// Its text, with `edits` made in their order.
    ///
    /// # Errors
    ///
    /// If the scene is then over a limit.
    pub fn draft<'a>(
        &self,
        edits: impl Iterator<Item = SceneEdit<'a, P>>,
    ) -> Result<Draft, SceneError> {
        let (mut scene, mut plan) = (self.scene.clone(), Plan::default());
        for edit in edits {
            match edit {
                SceneEdit::Change(id, from, to) => {
                    plan.changes.entry(id).or_default().push([from, to])
                }
                SceneEdit::Add(id, node, parent) => {
                    plan.added
                        .entry(parent)
                        .or_default()
                        .push(Node { id: Aside(Some(id)), ..node.clone() });
                }
                SceneEdit::Delete(id) => plan.deleted.push(id),
                SceneEdit::Configure(config) => scene.config = Some(config.clone()),
            }
        }
        plan.deleted.sort_unstable();
        plan.apply(&mut scene.roots, None);
        patch::draft(&self.scene, &scene)
    }
}

/// Edits by the entity that they are for, so that one walk makes them all.
#[derive(Default)]
struct Plan<'a, P: SceneTypes> {
    changes: BTreeMap<u32, Vec<[&'a Node<P>; 2]>>,
    /// By their parent.
    added: BTreeMap<Option<u32>, Vec<Node<P>>>,
    deleted: Vec<u32>,
}

impl<P: SceneTypes> Plan<'_, P> {
    fn apply(&mut self, siblings: &mut Vec<Node<P>>, parent: Option<u32>) {
        siblings.extend(self.added.remove(&parent).unwrap_or_default());
        siblings.retain(|node| node.id.0.is_none_or(|id| self.deleted.binary_search(&id).is_err()));
        for node in siblings {
            for [from, to] in node.id.0.and_then(|id| self.changes.remove(&id)).unwrap_or_default()
            {
                node.follow(from, to);
            }
            self.apply(&mut node.children, node.id.0);
        }
    }
}
