//! Runs a game with no window, at 60 frames a second, with keys that a test holds.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::prelude::*;

use crate::art::Status;

#[derive(Deref, DerefMut)]
pub(crate) struct Console(App);

impl Console {
    pub(crate) fn new(game: fn(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            TransformPlugin,
            CollisionPlugin,
            game,
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .init_resource::<ButtonInput<KeyCode>>();
        app.world_mut().spawn((Status, Text2d::default()));
        app.update();
        Self(app)
    }

    /// Plays one frame with exactly these keys down.
    pub(crate) fn frame(&mut self, keys: &[KeyCode]) {
        let mut input = self.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        let let_go = Vec::from_iter(input.get_pressed().copied().filter(|key| !keys.contains(key)));
        input.clear();
        let_go.into_iter().for_each(|key| input.release(key));
        keys.iter().for_each(|&key| input.press(key));
        self.update();
    }

    /// Where each entity with `C` is.
    pub(crate) fn places<C: Component>(&mut self) -> Vec<Vec2> {
        let mut query = self.world_mut().query_filtered::<&GlobalTransform, With<C>>();
        query.iter(self.world()).map(|transform| transform.translation().xy()).collect()
    }

    /// The line at the top of the window.
    pub(crate) fn status(&mut self) -> String {
        let mut query = self.world_mut().query_filtered::<&Text2d, With<Status>>();
        query.single(self.world()).unwrap().0.clone()
    }
}
