//! The 3D scenes, and a turn of one engine in them.

mod engines;
mod scenes;

use std::time::Instant;

use bevy::prelude::*;

use crate::{cases::Case, measure::Measured};

pub fn take_turn(mut app: App, case: Case, steps: u32, result: &mut Measured) {
    let adapter = engines::adapter(result.engine);
    adapter.add_plugins(&mut app);
    app.finish();
    app.cleanup();

    let mut bodies = scenes::bodies(case);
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
        let time = start.elapsed();
        so_far += time;
        let stats = app.world().get_resource::<bevy_graze3d::CollisionStats>();
        result.record(step, so_far, time, stats.map(|&stats| stats.into()));
    }
    (result.contacts, result.messages) = adapter.counts(app.world_mut());
}
