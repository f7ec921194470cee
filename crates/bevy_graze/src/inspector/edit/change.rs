//! One change to one entity, or to the configuration, which can be made in both directions.

use crate::debug::ColliderDebug;
use crate::scene::SceneTypes;
use crate::scene::{Deleted, SceneMember};
use crate::scene::{Node, SceneEdit};
use bevy_ecs::{entity_disabling::Disabled, prelude::*};

pub(super) struct Change<P: SceneTypes> {
    /// The configuration has none.
    pub(super) entity: Option<Entity>,
    /// The open scene that it is saved with.
    pub(super) scene: Option<u32>,
    /// The entity's id in that scene.
    node: u32,
    what: What<P>,
}

pub(super) enum What<P: SceneTypes> {
    /// Before and after. Only what differs between them is undone or saved, so what the game has done
    /// to the rest stays out of it.
    Changed(Box<[State<P>; 2]>),
    /// With the id of its parent in the scene.
    Added(Box<Node<P>>, Option<u32>),
    Deleted,
    Configured([P::Config; 2]),
}

/// All that the inspector edits of an entity.
#[derive(Clone)]
pub(super) struct State<P: SceneTypes> {
    node: Node<P>,
    debug: ColliderDebug,
}

/// On a deleted entity: what bringing it back needs.
#[derive(Component)]
struct Remains<P: SceneTypes> {
    collider: Option<P::Collider>,
    was_disabled: bool,
}

impl<P: SceneTypes> State<P> {
    pub(super) fn of(world: &World, entity: Entity) -> Self {
        Self {
            node: Node::of(world, entity),
            debug: world.get(entity).copied().unwrap_or_default(),
        }
    }

    /// As [`Node::follow`].
    pub(super) fn follow(&mut self, from: &Self, to: &Self) -> bool {
        if from.debug != to.debug {
            self.debug = to.debug;
        }
        self.node.follow(&from.node, &to.node) || from.debug != to.debug
    }
}

impl<P: SceneTypes> Change<P> {
    pub(super) fn of(world: &World, entity: Entity, what: What<P>) -> Self {
        let member = world.get::<SceneMember<P>>(entity);
        let (scene, node) =
            (member.map(|member| member.scene), member.map_or(0, |member| member.node));
        Self { entity: Some(entity), scene, node, what }
    }

    pub(super) fn of_config(scene: Option<u32>, configs: [P::Config; 2]) -> Self {
        Self { entity: None, scene, node: 0, what: What::Configured(configs) }
    }

    /// Takes in a `later` change to the same thing, if the two can be one.
    pub(super) fn absorb(&mut self, later: &Self) -> bool {
        match (&mut self.what, &later.what) {
            _ if self.entity != later.entity => return false,
            (What::Changed(own), What::Changed(later)) => _ = own[1].follow(&later[0], &later[1]),
            (What::Configured(own), What::Configured(later)) => own[1] = later[1].clone(),
            _ => return false,
        }
        true
    }

    /// Makes it, or takes it back.
    pub(super) fn apply(&self, world: &mut World, is_forwards: bool) {
        let (from, to) = (usize::from(!is_forwards), usize::from(is_forwards));
        match (&self.what, self.entity.filter(|&entity| world.get_entity(entity).is_ok())) {
            (What::Configured(configs), _) => world.insert_resource(configs[to].clone()),
            (_, None) => {}
            (What::Changed(states), Some(entity)) => {
                let mut state = State::<P>::of(world, entity);
                state.follow(&states[from], &states[to]);
                if states[from].debug != states[to].debug {
                    world.entity_mut(entity).insert(state.debug);
                }
                state.node.write(world, entity);
            }
            (what, Some(entity)) if matches!(what, What::Deleted) == is_forwards => {
                _ = hide::<P>(world, entity)
            }
            (_, Some(entity)) => _ = bring_back::<P>(world, entity),
        }
    }

    pub(super) fn to_scene_edit(&self) -> SceneEdit<'_, P> {
        match &self.what {
            What::Changed(states) => SceneEdit::Change(self.node, &states[0].node, &states[1].node),
            What::Added(node, parent) => SceneEdit::Add(self.node, node, *parent),
            What::Deleted => SceneEdit::Delete(self.node),
            What::Configured([_, after]) => SceneEdit::Configure(after),
        }
    }
}

/// An observer of any of these changes may despawn the entity.
fn hide<P: SceneTypes>(world: &mut World, entity: Entity) -> Option<()> {
    let remains = Remains::<P> {
        collider: world.get(entity).cloned(),
        was_disabled: world.get::<Disabled>(entity).is_some(),
    };
    world.get_entity_mut(entity).ok()?.remove::<P::Collider>();
    world.get_entity_mut(entity).ok()?.insert((remains, Deleted, Disabled));
    Some(())
}

fn bring_back<P: SceneTypes>(world: &mut World, entity: Entity) -> Option<()> {
    let (remains, _) = world.get_entity_mut(entity).ok()?.take::<(Remains<P>, Deleted)>()?;
    if !remains.was_disabled {
        world.get_entity_mut(entity).ok()?.remove::<Disabled>();
    }
    world.get_entity_mut(entity).ok()?.insert(remains.collider?);
    Some(())
}
