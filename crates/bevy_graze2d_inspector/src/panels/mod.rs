//! One file for each tab.

mod edit;
mod events;
mod find;
mod layers;
mod mover;
mod pair;
mod shape;
mod step;
mod view;
mod widgets;

use bevy_ecs::prelude::*;
pub(crate) use edit::edit;
pub(crate) use events::events;
pub(crate) use find::find;
pub(crate) use layers::layers;
pub(crate) use pair::pair;
pub(crate) use step::step;
pub(crate) use view::view;

use crate::{CollisionInspector, catalog::Catalog};

/// What a tab can see and change.
pub(crate) struct Panel<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) inspector: &'a mut CollisionInspector,
    pub(crate) catalog: &'a mut Catalog,
    /// Whether anything was changed that a step would notice.
    pub(crate) has_edited: bool,
}

impl Panel<'_> {
    /// Lets `edit` change a copy of a component, and writes it back only if it did.
    fn edit_component<C: Component + Clone + Default + PartialEq>(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut C),
    ) {
        let old = self.world.get::<C>(entity).cloned().unwrap_or_default();
        let mut new = old.clone();
        edit(&mut new);
        // A component with a NaN in it never equals itself, and is then written each time.
        if new != old {
            self.world.entity_mut(entity).insert(new);
            self.has_edited = true;
        }
    }
}
