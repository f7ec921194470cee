//! What a game can see and set of the inspector.

use std::path::PathBuf;

use bevy_ecs::prelude::*;
use bevy_graze2d::Tile;
use bevy_input::keyboard::KeyCode;

use crate::pause::Advance;

/// The inspector's state. Insert it to start otherwise than by default, or change it at any time.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionInspector {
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
    /// Where the Save button writes the scene.
    pub save_path: PathBuf,
    /// How many times it has done so. A watcher of that file can tell its changes by this.
    pub saves: u32,
    /// What a click in the selected grid puts there. Without one, a drag moves the grid.
    pub(crate) brush: Option<Tile>,
    /// What the next frame of a paused game should do.
    pub(crate) request: Option<Advance>,
}

impl CollisionInspector {
    /// Sets whether the inspector is shown.
    #[must_use]
    pub fn with_open(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    /// Has a paused game detect collisions once more, with no time passing, so that an edit shows.
    pub fn note_edit(&mut self) {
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

    pub(crate) fn pair(&self) -> Option<(Entity, Entity)> {
        self.selected.zip(self.compared)
    }

    pub(crate) fn forget_despawned(&mut self, world: &World) {
        let exists = |entity: &Entity| world.get_entity(*entity).is_ok();
        self.compared = self.compared.filter(exists);
        self.selected = self.selected.filter(exists).or_else(|| self.compared.take());
    }
}

impl Default for CollisionInspector {
    fn default() -> Self {
        Self {
            is_open: true,
            toggle_key: Some(KeyCode::F12),
            is_paused: false,
            picks_in_world: true,
            selected: None,
            compared: None,
            saves: 0,
            brush: None,
            request: None,
            save_path: "scene.collision.ron".into(),
        }
    }
}
