//! Which colliders a query is about.

use bevy_ecs::prelude::*;
use graze::LayerBits;

/// Which colliders a `SpatialQuery` is about. The default is all that are in space 0.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # #[derive(Component)] struct Glass;
/// fn can_see(In(eye): In<Entity>, spatial: SpatialQuery, glass: Query<(), With<Glass>>) -> bool {
///     let filter = SpatialFilter::for_entity(eye).with_predicate(|hit| !glass.contains(hit));
///     spatial.cast_ray(Vec2::ZERO, Dir2::X, 100.0, &filter).is_none()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct SpatialFilter<Predicate = fn(Entity) -> bool> {
    rules: Rules,
    predicate: Option<Predicate>,
}

/// A `CollisionSpace`, or its `u32`.
pub trait SpaceNumber {
    /// That number.
    fn number(self) -> u32;
}

impl SpaceNumber for u32 {
    fn number(self) -> u32 {
        self
    }
}

/// All of a filter but its predicate.
#[derive(Clone, Debug, Default)]
pub(super) struct Rules {
    pub(super) layers: Option<u32>,
    pub(super) spaces: Spaces,
    /// The entity whose layers and space apply, and whose owner's colliders are left out.
    pub(super) acting_as: Option<Entity>,
    pub(super) excluded: Vec<Entity>,
    pub(super) excluded_owners: Vec<Entity>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Spaces {
    /// That of the entity that it acts as, or else 0.
    #[default]
    Own,
    One(u32),
    All,
}

/// A [`SpatialFilter`] whose type does not depend on its predicate's. Searches that take it are compiled in the
/// plugin's crate, and not in the game's.
#[derive(Clone, Copy)]
pub struct ErasedFilter<'a> {
    pub(super) rules: &'a Rules,
    pub(super) predicate: Option<&'a dyn Fn(Entity) -> bool>,
}

impl<'a, Predicate: Fn(Entity) -> bool> From<&'a SpatialFilter<Predicate>> for ErasedFilter<'a> {
    fn from(filter: &'a SpatialFilter<Predicate>) -> Self {
        Self {
            rules: &filter.rules,
            predicate: filter.predicate.as_ref().map(|predicate| predicate as _),
        }
    }
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self { rules: Rules::default(), predicate: None }
    }
}

impl SpatialFilter {
    /// What `entity` could collide with: its layers and its space apply, and its owner's colliders are left out.
    ///
    /// It need not have a collider itself. One that is gone is taken to be on the default layers.
    pub fn for_entity(entity: Entity) -> Self {
        Self { rules: Rules { acting_as: Some(entity), ..Rules::default() }, predicate: None }
    }

    /// Also requires `predicate` to hold for a collider's entity. It can borrow the system's queries.
    ///
    /// It is asked only about colliders whose bounds the query reaches, in no fixed order.
    pub fn with_predicate<P: Fn(Entity) -> bool>(self, predicate: P) -> SpatialFilter<P> {
        SpatialFilter { rules: self.rules, predicate: Some(predicate) }
    }
}

impl<Predicate> SpatialFilter<Predicate> {
    /// Keeps only colliders that are on one of `layers`, whatever those accept themselves.
    ///
    /// After [`for_entity`](SpatialFilter::for_entity), this takes the place of that entity's layers.
    #[must_use]
    pub fn with_layers(mut self, layers: impl LayerBits) -> Self {
        self.rules.layers = Some(layers.layer_bits());
        self
    }

    /// Sees the colliders in `space`, which is a `CollisionSpace` or its number, and no others.
    #[must_use]
    pub fn with_space(mut self, space: impl SpaceNumber) -> Self {
        self.rules.spaces = Spaces::One(space.number());
        self
    }

    /// Sees the colliders in every space, as an editor would. It costs a search for each.
    #[must_use]
    pub fn with_all_spaces(mut self) -> Self {
        self.rules.spaces = Spaces::All;
        self
    }

    /// Leaves out the colliders of these entities. For more than a few, a predicate is quicker.
    #[must_use]
    pub fn without_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.rules.excluded.extend(entities);
        self
    }

    /// Leaves out the colliders whose owner is `owner`.
    #[must_use]
    pub fn without_owner(mut self, owner: Entity) -> Self {
        self.rules.excluded_owners.push(owner);
        self
    }
}
