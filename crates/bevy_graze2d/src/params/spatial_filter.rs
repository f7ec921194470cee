//! Which colliders a query is about.

use bevy_ecs::prelude::*;
use graze2d::LayerBits;

/// Which colliders a [`SpatialQuery`](crate::SpatialQuery) is about. The default is all of them.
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
    pub(super) layers: Option<u32>,
    /// The entity whose layers apply, and whose owner's colliders are left out.
    pub(super) acting_as: Option<Entity>,
    pub(super) excluded: Vec<Entity>,
    pub(super) excluded_owners: Vec<Entity>,
    pub(super) predicate: Option<Predicate>,
}

impl Default for SpatialFilter {
    fn default() -> Self {
        Self {
            layers: None,
            acting_as: None,
            excluded: Vec::new(),
            excluded_owners: Vec::new(),
            predicate: None,
        }
    }
}

impl SpatialFilter {
    /// What `entity` could collide with: its layers apply, and its owner's colliders are left out.
    ///
    /// It need not have a collider itself. One that is gone is taken to be on the default layers.
    pub fn for_entity(entity: Entity) -> Self {
        Self { acting_as: Some(entity), ..Self::default() }
    }

    /// Also requires `predicate` to hold for a collider's entity. It can borrow the system's queries.
    ///
    /// It is asked only about colliders whose bounds the query reaches, in no fixed order.
    pub fn with_predicate<P: Fn(Entity) -> bool>(self, predicate: P) -> SpatialFilter<P> {
        let Self { layers, acting_as, excluded, excluded_owners, .. } = self;
        SpatialFilter { layers, acting_as, excluded, excluded_owners, predicate: Some(predicate) }
    }
}

impl<Predicate> SpatialFilter<Predicate> {
    /// Keeps only colliders that are on one of `layers`, whatever those accept themselves.
    ///
    /// After [`for_entity`](SpatialFilter::for_entity), this takes the place of that entity's layers.
    #[must_use]
    pub fn with_layers(mut self, layers: impl LayerBits) -> Self {
        self.layers = Some(layers.layer_bits());
        self
    }

    /// Leaves out the colliders of these entities. For more than a few, a predicate is quicker.
    #[must_use]
    pub fn without_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded.extend(entities);
        self
    }

    /// Leaves out the colliders whose [owner](crate::CollisionOwner) is `owner`.
    #[must_use]
    pub fn without_owner(mut self, owner: Entity) -> Self {
        self.excluded_owners.push(owner);
        self
    }
}
