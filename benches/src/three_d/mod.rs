//! The 3D scenes, and a turn of one engine in them.

mod engines;
mod queries;
mod scenes;
pub mod surfaces;

use std::time::Instant;

use bevy::prelude::*;

use crate::{cases::Case, measure::Measured, queries::Kind};

pub fn take_turn(mut app: App, case: Case, steps: u32, result: &mut Measured) {
    let adapter = engines::adapter(result.engine);
    adapter.add_plugins(&mut app);
    app.finish();
    app.cleanup();

    let mut bodies = scenes::bodies(case);
    bodies.iter_mut().for_each(|body| body.blocks_characters = case.queries == Some(Kind::Moves));
    let start = Instant::now();
    let entities: Vec<Entity> =
        bodies.iter().map(|body| adapter.spawn(app.world_mut(), body)).collect();
    let mut so_far = start.elapsed();
    for step in 0..steps {
        for (body, &entity) in bodies.iter_mut().zip(&entities).filter(|(body, _)| body.is_mover())
        {
            body.advance();
            *app.world_mut().get_mut(entity).expect("every body has a transform") = body.transform;
        }
        let start = Instant::now();
        app.update();
        let mut time = start.elapsed();
        so_far += time;
        if let Some(kind) = case.queries {
            let batch = queries::batch(kind, case.scene, &bodies, step.into());
            let start = Instant::now();
            result.answers = match kind {
                Kind::Moves => adapter.walk(app.world_mut(), &batch),
                Kind::Ask(question) => adapter.ask(app.world_mut(), &batch, question),
            };
            time = start.elapsed();
        }
        let stats = app.world().get_resource::<bevy_graze3d::CollisionStats>();
        result.record(step, so_far, time, stats.map(|&stats| stats.into()));
    }
    (result.contacts, result.messages) = adapter.counts(app.world_mut());
}
