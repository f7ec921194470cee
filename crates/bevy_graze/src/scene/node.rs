//! One entity of a scene.

use std::fmt::Debug;

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use graze::CollisionLayers;

use super::Aside;
use crate::scene::SceneTypes;

/// What a scene keeps of an entity: a collider, or an ancestor of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Node<P: SceneTypes> {
    /// Its place among all entities of the text that it was read from. Later ones count on from there.
    pub(super) id: Aside<Option<u32>>,
    pub(super) name: Option<String>,
    pub(super) collider: Option<P::Collider>,
    pub(super) transform: Transform,
    pub(super) layers: CollisionLayers,
    pub(super) is_owner: bool,
    pub(super) is_disabled: bool,
    pub(super) is_swept: bool,
    pub(super) one_way: Option<P::OneWay>,
    pub(super) key: Option<P::Key>,
    pub(super) space: Option<P::Space>,
    pub(super) children: Vec<Node<P>>,
}

impl<P: SceneTypes> Node<P> {
    /// The entity as it is, without its children.
    pub fn of(world: &World, entity: Entity) -> Self {
        Self {
            id: Aside(None),
            name: world.get::<Name>(entity).map(Name::to_string),
            collider: world.get(entity).cloned(),
            transform: world.get(entity).copied().unwrap_or_default(),
            layers: world.get(entity).copied().unwrap_or_default(),
            is_owner: world.get::<P::Owner>(entity).is_some(),
            is_disabled: world.get::<P::Disabled>(entity).is_some(),
            is_swept: world.get::<P::Swept>(entity).is_some(),
            one_way: world.get(entity).copied(),
            key: world.get(entity).copied(),
            space: world.get(entity).copied(),
            children: Vec::new(),
        }
    }

    /// The same for a second entity, which cannot share a key.
    #[must_use]
    pub fn without_key(self) -> Self {
        Self { key: None, ..self }
    }

    /// Makes the changes that lead `from` one state `to` another, and keeps all else. Returns whether
    /// there are any.
    pub fn follow(&mut self, from: &Self, to: &Self) -> bool {
        let mut has_changes = false;
        macro_rules! follow {
            ($own:ident, $from:ident, $to:ident: $($($field:ident).+),*) => {{$(
                if differ(&$from.$($field).+, &$to.$($field).+) {
                    Clone::clone_from(&mut $own.$($field).+, &$to.$($field).+);
                    has_changes = true;
                }
            )*}};
        }
        match (&mut self.collider, &from.collider, &to.collider) {
            (Some(collider), Some(from), Some(to)) if differ(from, to) => {
                let [mut own, from, to] = [&*collider, from, to].map(|it| {
                    let (shape, rounding, offset) = P::describe(it);
                    Described { shape, rounding, offset }
                });
                follow!(own, from, to: shape, rounding, offset);
                *collider = P::collider(own.shape.clone(), own.rounding, own.offset);
            }
            _ => follow!(self, from, to: collider),
        }
        follow!(self, from, to: name, is_owner, is_disabled, is_swept, one_way, key, space);
        follow!(self, from, to: layers.memberships, layers.filters, transform.rotation);
        follow!(self, from, to: transform.translation.x, transform.translation.y, transform.translation.z);
        follow!(self, from, to: transform.scale.x, transform.scale.y, transform.scale.z);
        has_changes
    }

    /// Makes `entity` as this is. Components that already are so are not touched.
    pub fn write(&self, world: &mut World, entity: Entity) {
        fn set<C: Component>(world: &mut World, entity: Entity, is_new: bool, value: Option<C>) {
            // An observer may have despawned it.
            if is_new && let Ok(mut entity) = world.get_entity_mut(entity) {
                match value {
                    Some(value) => entity.insert(value),
                    None => entity.remove::<C>(),
                };
            }
        }
        let old = Self::of(world, entity);
        set(world, entity, differ(&old.transform, &self.transform), Some(self.transform));
        set(world, entity, old.layers != self.layers, Some(self.layers));
        set(world, entity, old.is_owner != self.is_owner, self.is_owner.then(P::Owner::default));
        set(
            world,
            entity,
            old.is_disabled != self.is_disabled,
            self.is_disabled.then(P::Disabled::default),
        );
        set(world, entity, old.is_swept != self.is_swept, self.is_swept.then(P::Swept::default));
        set(world, entity, old.one_way != self.one_way, self.one_way);
        set(world, entity, old.key != self.key, self.key);
        set(world, entity, old.space != self.space, self.space);
        set(world, entity, old.name != self.name, self.name.clone().map(Name::new));
        set(world, entity, differ(&old.collider, &self.collider), self.collider.clone());
    }
}

struct Described<Shape, V> {
    shape: Shape,
    rounding: f32,
    offset: V,
}

/// As `!=`, but a value with a NaN in it does not differ from itself.
pub fn differ<T: PartialEq + Debug>(a: &T, b: &T) -> bool {
    a != b && (a.eq(a) || format!("{a:?}") != format!("{b:?}"))
}
