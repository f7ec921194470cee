//! Between a scene and a world.

use std::marker::PhantomData;

use bevy_ecs::{entity::EntityHashSet, prelude::*};
use bevy_transform::components::Transform;
use graze::CollisionLayers;

use super::{
    Aside, MAX_DEPTH, Node, Scene, SceneError,
    open::{Deleted, OpenScenes, SceneMember},
    text::too_deep,
};
use crate::{LayerNames, live, scene::SceneTypes, spawned::insert_some, words::name_of};

/// Marks an entity of a scene that has no collider, such as a spawn point, so that a save keeps it.
#[derive(Component)]
struct Landmark<P: SceneTypes>(PhantomData<P>);

pub(super) fn spawn<P: SceneTypes>(
    scene: &Scene<P>,
    world: &mut World,
    parent: Option<Entity>,
) -> Vec<Entity> {
    if let Some(config) = &scene.config {
        world.insert_resource(config.clone());
    }
    let mut names = world.get_resource_or_init::<LayerNames>();
    for (bit, name) in (0..32).filter_map(|bit| Some((bit, scene.layer_names.get(bit)?))) {
        names.set(bit, name);
    }
    let open = OpenScenes::open(world, scene, parent);
    let top: Vec<_> =
        scene.roots.iter().filter_map(|node| spawn_node(node, world, parent, open)).collect();
    if let Some((id, mut scenes)) = open.zip(world.get_resource_mut::<OpenScenes<P>>()) {
        scenes.set_top(id, &top);
    }
    top
}

/// An observer of any insertion may despawn the entity, or its parent.
fn spawn_node<P: SceneTypes>(
    node: &Node<P>,
    world: &mut World,
    parent: Option<Entity>,
    open: Option<u32>,
) -> Option<Entity> {
    if parent.is_some_and(|parent| world.get_entity(parent).is_err()) {
        return None;
    }
    let mut entity = world.spawn(node.transform);
    insert_some(&mut entity, parent.map(ChildOf));
    insert_some(
        &mut entity,
        Some(node.layers).filter(|&layers| layers != CollisionLayers::DEFAULT),
    );
    insert_some(&mut entity, node.is_owner.then(P::Owner::default));
    insert_some(&mut entity, node.is_disabled.then(P::Disabled::default));
    insert_some(&mut entity, node.is_swept.then(P::Swept::default));
    insert_some(&mut entity, node.one_way);
    insert_some(&mut entity, node.key);
    insert_some(&mut entity, node.space);
    insert_some(
        &mut entity,
        open.zip(node.id.0).map(|(scene, node)| SceneMember::<P> {
            scene,
            node,
            plugin: PhantomData,
        }),
    );
    // What games observe comes last and together, so that they see all of the entity.
    match (node.collider.clone(), node.name.clone().map(Name::new)) {
        (Some(collider), Some(name)) => insert_some(&mut entity, Some((collider, name))),
        (collider, name) => {
            insert_some(&mut entity, collider.is_none().then_some(Landmark::<P>(PhantomData)));
            insert_some(&mut entity, collider);
            insert_some(&mut entity, name);
        }
    }
    let entity = (!entity.is_despawned()).then(|| entity.id())?;
    for child in &node.children {
        spawn_node(child, world, Some(entity), open);
    }
    Some(entity)
}

pub(super) fn capture<P: SceneTypes>(world: &World) -> Result<Scene<P>, SceneError> {
    // Queries would leave out disabled entities.
    let ids = [world.component_id::<P::Collider>(), world.component_id::<Landmark<P>>()];
    let members = (world.archetypes().iter())
        .filter(|archetype| ids.iter().flatten().any(|&id| archetype.contains(id)))
        .flat_map(|archetype| archetype.entities().iter().map(|entry| entry.id()))
        .filter(|&entity| world.get::<Deleted>(entity).is_none());

    let (mut wanted, mut roots) = (EntityHashSet::new(), Vec::new());
    for mut entity in members {
        while wanted.insert(entity) {
            match world.get::<ChildOf>(entity) {
                Some(parent) => entity = parent.parent(),
                None => roots.push(entity),
            }
        }
    }
    roots.sort_unstable_by_key(|root| root.index_u32());

    let mut nodes = Vec::new();
    let mut capture = Capture { world, wanted };
    roots.into_iter().try_for_each(|root| capture.add(root, 0, &mut nodes))?;
    if let Some(&lost) = capture.wanted.iter().min() {
        return Err(SceneError::new(format!(
            "the ancestors of {} form a loop",
            name_of(world, lost)
        )));
    }
    let config = world.get_resource::<P::Config>().cloned();
    let layer_names = world.get_resource().cloned().unwrap_or_default();
    Ok(Scene { config, layer_names, roots: nodes, source: Aside(None) })
}

struct Capture<'w> {
    world: &'w World,
    /// The colliders and their ancestors that have not been added yet.
    wanted: EntityHashSet,
}

impl Capture<'_> {
    fn add<P: SceneTypes>(
        &mut self,
        entity: Entity,
        depth: usize,
        siblings: &mut Vec<Node<P>>,
    ) -> Result<(), SceneError> {
        let world = self.world;
        if !self.wanted.remove(&entity) {
            return Ok(());
        }
        let mut node =
            Node { is_disabled: live::is_disabled::<P>(world, entity), ..Node::of(world, entity) };
        // A scene's own root would otherwise add a level each time that it is saved and loaded.
        let is_wrapper = world.get::<P::Root>(entity).is_some()
            && world.get::<ChildOf>(entity).is_none()
            && (node.collider.is_none()
                && !node.is_owner
                && node.space.is_none()
                && node.transform == Transform::IDENTITY);
        let mut children = world.get::<Children>(entity).into_iter().flatten();
        if is_wrapper {
            return children.try_for_each(|&child| self.add(child, depth, siblings));
        }
        if depth >= MAX_DEPTH {
            return Err(too_deep());
        }
        children.try_for_each(|&child| self.add(child, depth + 1, &mut node.children))?;
        siblings.push(node);
        Ok(())
    }
}
