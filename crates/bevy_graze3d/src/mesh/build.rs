//! Keeps the colliders under each [`MeshColliders`] in step with the meshes there.
//!
//! A root is looked at only when something under it has changed. What each entity should have is then worked out
//! afresh, and compared with what it was [given](Given).

use bevy_app::{App, PostUpdate};
use bevy_asset::{
    AssetEvent, AssetEventSystems, AssetId, AssetLoadFailedEvent, AssetServer, Assets,
};
use bevy_ecs::{
    entity::{EntityHashMap, EntityHashSet},
    entity_disabling::Disabled,
    prelude::*,
    query::Allow,
    system::SystemParam,
};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_platform::collections::{HashMap, HashSet};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use graze3d::{Collider, CollisionLayers};
use smallvec::SmallVec;

use super::{
    MeshColliders, MeshRule,
    convert::{Form, convert},
};
use crate::CollisionSystems;

/// A warning lists no more names.
const MOST_NAMES: usize = 20;

/// Triggered on an entity with [`MeshColliders`] once all the meshes under it have loaded and have their colliders.
///
/// It comes again whenever more colliders have been built there, as after a hot reload. Wait for it before you let the
/// player fall.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[type_path = "bevy_graze3d"]
pub struct MeshCollidersBuilt {
    /// The entity with the `MeshColliders`.
    pub entity: Entity,
}

impl MeshCollidersBuilt {
    /// The event for `entity`, for tests.
    pub fn new(entity: Entity) -> Self {
        Self { entity }
    }
}

pub(crate) fn register(app: &mut App) {
    let build = build
        .run_if(resource_exists::<Messages<AssetLoadFailedEvent<Mesh>>>)
        .after(AssetEventSystems)
        .before(CollisionSystems);
    app.register_type::<(MeshColliders, MeshCollidersBuilt)>().add_systems(PostUpdate, build);
}

/// What a collider is made from.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Source {
    meshes: SmallVec<[AssetId<Mesh>; 1]>,
    form: Form,
}

/// What an entity was last given. Its collider and its layers are taken back only if they still are these.
struct Given {
    root: Entity,
    source: Source,
    collider: Option<Collider>,
    layers: Option<CollisionLayers>,
}

#[derive(Default)]
struct Memory {
    /// Each is built once, for as long as its meshes stay as they are.
    built: HashMap<Source, Option<Collider>>,
    given: EntityHashMap<Given>,
    /// The root of each primitive that is a part of its parent's collider.
    merged: EntityHashMap<Entity>,
    /// The roots that have colliders which they have not told of, and those whose rules have been checked.
    untold: EntityHashSet,
    checked: EntityHashSet,
}

type Node<'a> = (Option<&'a Mesh3d>, Option<&'a Name>, Option<&'a Children>, Option<&'a Transform>);

#[derive(SystemParam)]
struct Scenery<'w, 's> {
    roots: Query<'w, 's, (Entity, Ref<'static, MeshColliders>), Allow<Disabled>>,
    nodes: Query<'w, 's, Node<'static>, Allow<Disabled>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    /// Meshes that are enabled, and have no collider or layers.
    plain: Query<'w, 's, (), (Without<Collider>, Without<CollisionLayers>)>,
    server: Res<'w, AssetServer>,
    colliders: Query<
        'w,
        's,
        (Option<&'static Collider>, Option<&'static CollisionLayers>),
        Allow<Disabled>,
    >,
}

#[derive(SystemParam)]
struct Changes<'w, 's> {
    nodes: Query<
        'w,
        's,
        Entity,
        (Or<(Changed<Mesh3d>, Changed<Children>, Changed<Name>)>, Allow<Disabled>),
    >,
    users: Query<'w, 's, (Entity, &'static Mesh3d), Allow<Disabled>>,
    /// What would set a primitive apart from its parent.
    primitives: Query<
        'w,
        's,
        Entity,
        (
            With<Mesh3d>,
            Or<(Changed<Transform>, Added<Collider>, Added<CollisionLayers>, Added<Disabled>)>,
            Allow<Disabled>,
        ),
    >,
    assets: MessageReader<'w, 's, AssetEvent<Mesh>>,
    failures: MessageReader<'w, 's, AssetLoadFailedEvent<Mesh>>,
    lost_meshes: RemovedComponents<'w, 's, Mesh3d>,
    lost_children: RemovedComponents<'w, 's, Children>,
    lost_roots: RemovedComponents<'w, 's, MeshColliders>,
}

/// What the entities under one root should have.
#[derive(Default)]
struct Plan {
    wanted: Vec<(Entity, Source, Option<CollisionLayers>)>,
    merged: Vec<Entity>,
    has_meshes: bool,
    matched: HashSet<usize>,
    names: Vec<String>,
}

fn build(
    scenery: Scenery,
    mut changes: Changes,
    assets: Res<Assets<Mesh>>,
    mut memory: Local<Memory>,
    mut commands: Commands,
) {
    let mut changed = HashSet::new();
    for event in changes.assets.read() {
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Unused { id } => {
                memory.built.retain(|source, _| !source.meshes.contains(&id));
                changed.insert(id);
            }
            AssetEvent::Removed { .. } | AssetEvent::LoadedWithDependencies { .. } => {}
        }
    }
    changed.extend(changes.failures.read().map(|failure| failure.id));
    if scenery.roots.is_empty() && memory.given.is_empty() {
        return;
    }
    let users = (!changed.is_empty())
        .then(|| changes.users.iter().filter(|(_, mesh)| changed.contains(&mesh.id())));
    let mut touched: Vec<Entity> = users.into_iter().flatten().map(|(entity, _)| entity).collect();
    touched.extend(
        changes.nodes.iter().chain(changes.lost_meshes.read()).chain(changes.lost_children.read()),
    );
    touched.extend(
        changes.primitives.iter().filter(|primitive| memory.merged.contains_key(primitive)),
    );
    let mut roots: Vec<Entity> = changes.lost_roots.read().collect();
    for (root, _) in scenery.roots.iter().filter(|(_, rules)| rules.is_changed()) {
        memory.checked.remove(&root);
        roots.push(root);
    }
    // A root that comes or goes takes entities from the one above it, or leaves them to that.
    touched.extend(roots.iter().filter_map(|&root| Some(scenery.parents.get(root).ok()?.parent())));
    roots.extend(touched.into_iter().filter_map(|entity| scenery.root_of(entity)));
    roots.sort_unstable_by_key(|root| (root.index_u32(), *root));
    roots.dedup();
    if roots.is_empty() {
        return;
    }

    let plans: Vec<Plan> = roots.iter().map(|&root| scenery.plan(root)).collect();
    let wanted: EntityHashSet =
        plans.iter().flat_map(|plan| plan.wanted.iter().map(|it| it.0)).collect();
    let looked_at: EntityHashSet = roots.iter().copied().collect();
    for (entity, given) in memory
        .given
        .extract_if(|entity, given| looked_at.contains(&given.root) && !wanted.contains(entity))
    {
        scenery.replace(entity, Some(&given), (None, None), &mut commands);
    }
    memory.merged.retain(|_, root| !looked_at.contains(root));
    for (root, plan) in roots.into_iter().zip(plans) {
        memory.carry_out(root, plan, (&scenery, &assets), &mut commands);
    }
}

impl Memory {
    fn carry_out(
        &mut self,
        root: Entity,
        plan: Plan,
        (scenery, assets): (&Scenery, &Assets<Mesh>),
        commands: &mut Commands,
    ) {
        self.merged.extend(plan.merged.iter().map(|&primitive| (primitive, root)));
        // The first time, it tells of a scene even if its rules make nothing of it.
        self.untold.extend((plan.has_meshes && !self.checked.contains(&root)).then_some(root));
        let mut is_waiting = false;
        for (entity, source, layers) in &plan.wanted {
            let Some(built) = self.collider(source, assets, (scenery, *entity)) else {
                is_waiting = true;
                continue;
            };
            let last = self.given.remove(entity);
            // A mesh that an edit has broken keeps its last collider.
            let collider = built
                .or_else(|| last.as_ref().filter(|last| last.source == *source)?.collider.clone());
            if last
                .as_ref()
                .is_none_or(|last| (&last.collider, last.layers) != (&collider, *layers))
            {
                scenery.replace(*entity, last.as_ref(), (collider.clone(), *layers), commands);
                self.untold.insert(root);
            }
            self.given
                .insert(*entity, Given { root, source: source.clone(), collider, layers: *layers });
        }
        let Ok((_, rules)) = scenery.roots.get(root) else {
            self.untold.remove(&root);
            self.checked.remove(&root);
            return;
        };
        if is_waiting || !self.untold.remove(&root) {
            return;
        }
        commands.trigger(MeshCollidersBuilt { entity: root });
        let unmatched = (0..rules.rules.len()).filter(|index| !plan.matched.contains(index));
        if self.checked.insert(root) {
            for index in unmatched {
                let (pattern, names) = (&rules.rules[index].0, &plan.names);
                log::warn!(
                    "The rule {pattern:?} of {} matches no name. Some that it has are {names:?}.",
                    scenery.name(root)
                );
            }
        }
    }

    /// What `entity` is to have, which is not known until its meshes have loaded or failed to.
    fn collider(
        &mut self,
        source: &Source,
        assets: &Assets<Mesh>,
        (scenery, entity): (&Scenery, Entity),
    ) -> Option<Option<Collider>> {
        if !self.built.contains_key(source) {
            let built = match source
                .meshes
                .iter()
                .map(|&id| assets.get(id))
                .collect::<Option<Vec<&Mesh>>>()
            {
                Some(meshes) => convert(&meshes, source.form).map_err(|cause| cause.to_string()),
                None if source
                    .meshes
                    .iter()
                    .any(|&id| scenery.server.load_state(id).is_failed()) =>
                {
                    Err("its mesh could not be loaded".into())
                }
                None => return None,
            };
            let built = built.inspect_err(|cause| {
                log::warn!("{} gets no collider: {cause}.", scenery.name(entity))
            });
            self.built.insert(source.clone(), built.ok());
        }
        self.built.get(source).cloned()
    }
}

impl Scenery<'_, '_> {
    fn root_of(&self, entity: Entity) -> Option<Entity> {
        let mut seen = EntityHashSet::new();
        let line = std::iter::successors(Some(entity), |&entity| {
            Some(self.parents.get(entity).ok()?.parent())
        });
        // Only a line that is long enough to be a loop is remembered.
        let mut line =
            line.enumerate().take_while(|&(depth, entity)| depth < 64 || seen.insert(entity));
        line.find(|&(_, entity)| self.roots.contains(entity)).map(|(_, root)| root)
    }

    fn name(&self, entity: Entity) -> String {
        let name = self.nodes.get(entity).ok().and_then(|(_, name, ..)| name);
        name.map_or(entity.to_string(), |name| format!("{name} ({entity})"))
    }

    fn plan(&self, root: Entity) -> Plan {
        let mut plan = Plan::default();
        let Ok((_, rules)) = self.roots.get(root) else { return plan };
        let mut rule_of = |name: Option<&Name>, outer: MeshRule| {
            let Some(name) = name else { return outer };
            plan.matched.extend(rules.matching(name));
            plan.names.extend((plan.names.len() < MOST_NAMES).then(|| name.to_string()));
            rules.matching(name).next().map_or(outer, |index| rules.rules[index].1.within(outer))
        };
        let mut waiting = vec![(root, rules.otherwise)];
        while let Some((entity, outer)) = waiting.pop() {
            let Ok((mesh, name, children, _)) = self.nodes.get(entity) else { continue };
            let (rule, mut meshes) =
                (rule_of(name, outer), SmallVec::from_iter(mesh.map(|mesh| mesh.id())));
            let is_node = mesh.is_none() && name.is_some() && entity != root;
            for &child in
                children.into_iter().flatten().filter(|&&child| !self.roots.contains(child))
            {
                match self.nodes.get(child) {
                    // A primitive whose own name has another rule stays apart.
                    Ok((Some(mesh), name, None, Some(transform)))
                        if is_node
                            && *transform == Transform::IDENTITY
                            && self.plain.contains(child)
                            && rule_of(name, rule) == rule =>
                    {
                        meshes.push(mesh.id());
                        plan.merged.push(child);
                    }
                    _ => waiting.push((child, rule)),
                }
            }
            meshes.retain(|id| *id != AssetId::default());
            plan.has_meshes |= !meshes.is_empty();
            if let Some(form) = rule.form.filter(|_| !meshes.is_empty()) {
                plan.wanted.push((entity, Source { meshes, form }, rule.layers));
            }
        }
        plan
    }

    /// Gives `entity` a `collider` and `layers` in place of the `last`, unless it has its own.
    fn replace(
        &self,
        entity: Entity,
        last: Option<&Given>,
        (collider, layers): (Option<Collider>, Option<CollisionLayers>),
        commands: &mut Commands,
    ) {
        fn swap<C: Component + PartialEq>(
            mut entity: EntityCommands,
            has: Option<&C>,
            last: Option<&C>,
            new: Option<C>,
        ) {
            match new {
                _ if has != last => {}
                Some(new) => _ = entity.try_insert(new),
                None => _ = entity.try_remove::<C>(),
            }
        }
        if let Ok((has_collider, has_layers)) = self.colliders.get(entity) {
            swap(
                commands.entity(entity),
                has_collider,
                last.and_then(|last| last.collider.as_ref()),
                collider,
            );
            swap(
                commands.entity(entity),
                has_layers,
                last.and_then(|last| last.layers.as_ref()),
                layers,
            );
        }
    }
}
