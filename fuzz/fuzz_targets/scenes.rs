//! Any text is refused, or is a scene that can be stepped, and that saves and loads as itself.

#![no_main]

use bevy_graze2d::prelude::*;

mod play;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(scene) = CollisionScene::from_text(text) else { return };
    let saved = scene.to_text().unwrap();
    let again = CollisionScene::from_text(&saved).unwrap();
    // NaN equals nothing, so texts are compared and not scenes.
    assert_eq!(again.to_text().unwrap(), saved);
    play::play(|world| _ = scene.spawn(world));
});
