//! What a game can see and set of the inspector.

use crate::scene::SceneTypes;
use std::{marker::PhantomData, path::PathBuf};

use crate::scene::Deleted;
use bevy_ecs::prelude::*;
use bevy_input::keyboard::KeyCode;

/// The inspector's state. Insert it to start otherwise than by default, or change it at any time.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspector<P: SceneTypes> {
    /// Whether the inspector is shown. Debug drawing is switched on and off with it.
    pub is_open: bool,
    /// The key that opens and closes it. The default is F12.
    pub toggle_key: Option<KeyCode>,
    /// Whether virtual time and collision detection stand still.
    pub is_paused: bool,
    /// Whether clicks in the world select and drag colliders.
    pub picks_in_world: bool,
    /// The collider that is being edited.
    pub selected: Option<Entity>,
    /// The collider whose pair with `selected` is explained.
    pub compared: Option<Entity>,
    /// Where the Save button writes the scene. Until it is set, it follows the file of the open scene.
    pub save_path: PathBuf,
    /// The spacing of the grid in the world that drags snap to. Turns then snap to 15°.
    pub snap: Option<f32>,
    pub(crate) saves: u32,
    /// What a click in the selected collider paints there. Without one, a drag moves it.
    pub(crate) brush: Option<usize>,
    /// What the next frame of a paused game should do.
    pub(crate) request: Option<Advance>,
    plugin: PhantomData<P>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Advance {
    /// Detect collisions again, so that an edit shows, and let no time pass.
    Detection,
    /// Also let one fixed timestep pass.
    Time,
}

impl<P: SceneTypes> Inspector<P> {
    /// Sets whether the inspector is shown.
    #[must_use]
    pub fn with_open(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    /// Sets the key that opens and closes it, or `None`.
    #[must_use]
    pub fn with_toggle_key(self, key: impl Into<Option<KeyCode>>) -> Self {
        Self { toggle_key: key.into(), ..self }
    }

    /// Sets where the Save button writes the scene.
    #[must_use]
    pub fn with_save_path(self, path: impl Into<PathBuf>) -> Self {
        Self { save_path: path.into(), ..self }
    }

    /// Sets the spacing of the grid that drags snap to, or `None`.
    #[must_use]
    pub fn with_snap(self, spacing: impl Into<Option<f32>>) -> Self {
        Self { snap: spacing.into(), ..self }
    }

    /// How many times the scene has been saved, by which a watcher of that file can tell who changed it.
    pub fn save_count(&self) -> u32 {
        self.saves
    }

    /// Has a paused game detect collisions once more, with no time passing, so that an edit shows.
    pub fn detect_again(&mut self) {
        self.request = self.request.max(Some(Advance::Detection));
    }

    /// Selects `entity`, or makes it the second of a pair.
    pub(crate) fn choose(&mut self, entity: Entity, as_second: bool) {
        if as_second && self.selected.is_some_and(|selected| selected != entity) {
            self.compared = Some(entity);
        } else if self.compared == Some(entity) {
            std::mem::swap(&mut self.selected, &mut self.compared);
        } else if self.selected != Some(entity) {
            (self.selected, self.compared, self.brush) = (Some(entity), None, None);
        }
    }

    /// Duplicates `entity`, and selects the copy.
    pub(crate) fn select_copy(&mut self, world: &mut World, entity: Entity) {
        crate::inspector::edit::duplicate::<P>(world, entity)
            .inspect(|&copy| self.choose(copy, false));
    }

    pub(crate) fn pair(&self) -> Option<(Entity, Entity)> {
        self.selected.zip(self.compared)
    }

    pub(crate) fn forget_despawned(&mut self, world: &World) {
        let exists = |entity: &Entity| {
            world.get_entity(*entity).is_ok_and(|entity| !entity.contains::<Deleted>())
        };
        self.compared = self.compared.filter(exists);
        self.selected = self.selected.filter(exists).or_else(|| self.compared.take());
    }
}

impl<P: SceneTypes> Default for Inspector<P> {
    fn default() -> Self {
        Self {
            is_open: true,
            toggle_key: Some(KeyCode::F12),
            is_paused: false,
            picks_in_world: true,
            selected: None,
            compared: None,
            snap: None,
            saves: 0,
            brush: None,
            request: None,
            plugin: PhantomData,
            save_path: format!("scene.{}", P::EXTENSION).into(),
        }
    }
}
