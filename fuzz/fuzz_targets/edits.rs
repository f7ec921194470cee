//! Any sequence of edits and steps gives the pairs, events and query results of the model, which
//! remembers nothing and compares all with all.

#![no_main]

#[path = "../../crates/bevy_graze2d/tests/plugin/game.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod game;
#[path = "../../crates/bevy_graze2d/tests/plugin/model.rs"]
mod model;

use fastrand::Rng;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&first, actions)) = bytes.split_first() else { return };
    let mut model = model::Model::new(&mut Rng::with_seed(first.into()), 36, first % 8 == 0);
    // Each action has its own seed, so that a change to one leaves the others as they are.
    for &[kind, seed] in actions.as_chunks().0 {
        let rng = &mut Rng::with_seed(u16::from_le_bytes([kind, seed]).into());
        match kind {
            0..200 => model.edit(rng),
            200..250 => model.step(rng),
            // Long enough for what is new to come to rest.
            _ => (0..7).for_each(|_| model.step(rng)),
        }
    }
});
