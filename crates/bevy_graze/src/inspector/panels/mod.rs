//! One file for each tab.

mod edit;
mod events;
mod find;
mod layers;
mod mover;
mod pair;

mod step;
mod view;
pub mod widgets;

use crate::scene::SceneTypes;
use std::fmt::Debug;

use crate::scene::differ;
use bevy_ecs::prelude::*;
pub(crate) use edit::edit;
pub(crate) use events::events;
pub(crate) use find::find;
pub(crate) use layers::layers;
pub(crate) use pair::pair;
pub(crate) use step::step;
pub(crate) use view::view;

use crate::inspector::{Inspector, catalog::Catalog, edit::change_more};

/// What a tab can see and change.
pub(crate) struct Panel<'a, P: SceneTypes> {
    pub(crate) world: &'a mut World,
    pub(crate) inspector: &'a mut Inspector<P>,
    pub(crate) catalog: &'a mut Catalog,
}

impl<P: SceneTypes> Panel<'_, P> {
    /// Lets `edit` change a copy of a component, and writes it back only if it did.
    fn edit_component<C: Component + Clone + Default + PartialEq + Debug>(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut C),
    ) {
        let old = self.world.get::<C>(entity).cloned().unwrap_or_default();
        let mut new = old.clone();
        edit(&mut new);
        if differ(&old, &new) {
            change_more::<P>(self.world, entity, |entity| _ = entity.insert(new));
        }
    }
}
