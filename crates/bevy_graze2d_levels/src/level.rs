//! A level as it was read, and its spawning.

use std::path::PathBuf;

use bevy_asset::Asset;
use bevy_ecs::prelude::*;
use bevy_graze::spawned::insert_some;
use bevy_graze2d::{Collider, CollisionOwner, OneWay};
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;

use crate::{
    Collides, LevelError, LevelItem, LevelRules,
    tiles::{MOST_LOOSE_TILES, TileLayer, as_one},
};

/// Roughly the memory of an object with one simple shape.
pub(crate) const BYTES_PER_OBJECT: usize = 400;

/// All that could collide in a Tiled map or world, or an LDtk project.
///
/// One unit is a pixel. The editor's origin is the origin, and its Y is turned over: what it shows at
/// (32, 48) is at (32, -48).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # use bevy_graze2d_levels::prelude::*;
/// let map = r#"<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
///     <objectgroup><object id="1" name="door" x="32" y="48" width="16" height="32"/></objectgroup>
/// </map>"#;
/// let mut world = World::new();
/// Level::load_with("room.tmx", |_| Ok(map.into()))?.spawn(&mut world, &LevelRules::default());
///
/// let mut colliders = world.query_filtered::<(&LevelItem, &Transform), With<Collider>>();
/// let (item, transform) = colliders.single(&world)?;
/// assert_eq!((item.name(), transform.translation.xy()), ("door", vec2(32.0, -48.0)));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Asset, TypePath, Clone, Debug, Default)]
#[type_path = "bevy_graze2d_levels"]
pub struct Level {
    pub(crate) path: PathBuf,
    pub(crate) layers: Vec<TileLayer>,
    pub(crate) objects: Vec<Object>,
    pub(crate) warnings: Vec<LevelError>,
}

#[derive(Clone, Debug)]
pub(crate) struct Object {
    pub(crate) item: LevelItem,
    pub(crate) transform: Transform,
    /// A point has none, and a tile can have several.
    pub(crate) shapes: Vec<(LevelItem, Collider)>,
    /// If not, its shape is only the box of an LDtk entity.
    pub(crate) is_drawn: bool,
}

impl Level {
    /// What was left out or may be misplaced, each with the cause.
    pub fn warnings(&self) -> &[LevelError] {
        &self.warnings
    }

    /// Spawns what `rules` choose under a new entity, and returns that. It logs the warnings, and
    /// [why](Self::why_empty) if there is no collider.
    ///
    /// The tiles of all layers have one `CollisionOwner`, so they never collide with each other.
    pub fn spawn(&self, world: &mut World, rules: &LevelRules) -> Entity {
        self.spawn_under(world, rules, None)
    }

    /// An observer of any insertion may despawn the entity, or its parent.
    pub(crate) fn spawn_under(
        &self,
        world: &mut World,
        rules: &LevelRules,
        parent: Option<Entity>,
    ) -> Entity {
        let mut root = world.spawn(holder("level"));
        insert_some(&mut root, parent.map(ChildOf));
        let root = root.id();
        self.spawn_with(world, rules, root, |world, index| {
            let object = &self.objects[index];
            spawn_child(world, root, (Name::new(object.name()), object.transform))
                .map(|entity| entity.id())
        });
        root
    }

    /// Spawns the tiles under `parent`, and puts each chosen object on the entity that `entity_of` its index gives.
    /// Returns the owner of the tiles, unless `parent` is gone.
    pub(crate) fn spawn_with(
        &self,
        world: &mut World,
        rules: &LevelRules,
        parent: Entity,
        mut entity_of: impl FnMut(&mut World, usize) -> Option<Entity>,
    ) -> Option<Entity> {
        self.warnings.iter().for_each(|warning| log::warn!("{warning}"));
        let owner = spawn_child(world, parent, (holder("tiles"), CollisionOwner))?.id();
        let mut room = MOST_LOOSE_TILES;
        let colliders = self.layers.iter().flat_map(|layer| layer.colliders(rules, &mut room));
        let mut has_collider = false;
        for (bundle, is_one_way) in colliders {
            insert_some(&mut spawn_child(world, owner, bundle)?, is_one_way.then(OneWay::default));
            has_collider = true;
        }
        for (index, object) in self.objects.iter().enumerate() {
            if let Some(collides) = rules.choose(&object.item)
                && let Some(entity) = entity_of(world, index)
                && let Ok(mut entity) = world.get_entity_mut(entity)
            {
                has_collider |= object.attach(rules, collides, &mut entity);
            }
        }
        if !has_collider && let Some(warning) = self.why_empty(rules) {
            log::warn!("{warning}");
        }
        Some(owner)
    }
}

fn spawn_child(
    world: &mut World,
    parent: Entity,
    bundle: impl Bundle,
) -> Option<EntityWorldMut<'_>> {
    world.get_entity(parent).is_ok().then(|| world.spawn((bundle, ChildOf(parent))))
}

/// An entity that only groups others.
fn holder(name: &'static str) -> impl Bundle {
    (
        Name::new(name),
        Transform::IDENTITY,
        #[cfg(feature = "visibility")]
        bevy_camera::visibility::Visibility::Inherited,
    )
}

impl Object {
    pub(crate) fn id(&self) -> u32 {
        self.item.id().unwrap_or_default()
    }

    fn name(&self) -> String {
        match (self.item.name(), self.item.class()) {
            ("", "") => format!("object {}", self.id()),
            ("", class) => format!("{class} {}", self.id()),
            (name, _) => name.to_owned(),
        }
    }

    /// Its shapes that collide, if it is chosen as `collides`.
    pub(crate) fn chosen_shapes(
        &self,
        rules: &LevelRules,
        collides: Collides,
    ) -> impl Iterator<Item = &Collider> {
        let is_chosen = move |item: &LevelItem| {
            collides.takes(self.is_drawn) && (*item == self.item || rules.choose(item).is_some())
        };
        self.shapes.iter().filter(move |(item, _)| is_chosen(item)).map(|(_, collider)| collider)
    }

    /// Returns whether it has a collider.
    fn attach(&self, rules: &LevelRules, collides: Collides, entity: &mut EntityWorldMut) -> bool {
        let item = self.item.clone();
        let Some(collider) = as_one(self.chosen_shapes(rules, collides), &item) else {
            insert_some(entity, Some(item));
            return false;
        };
        insert_some(entity, collides.one_way.then(OneWay::default));
        // What games observe comes last and together, so that they see all of the entity.
        insert_some(entity, Some((collides.layers, collider, item)));
        true
    }
}
