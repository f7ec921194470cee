//! Runs the engines in turn, and times their frames.

use std::time::{Duration, Instant};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::CollisionStats;

use crate::{
    engines::Engine,
    queries::{Answers, Batch, Kind},
    scenes::{Case, Simulation},
};

const WARM_UP_STEPS: u32 = 10;

/// One case, with a result for each engine.
pub struct Row {
    pub case: Case,
    pub results: Vec<Measured>,
}

/// What one engine did, over all its turns.
pub struct Measured {
    pub engine: Engine,
    /// The time of each frame, or of each batch of queries.
    pub frames: Vec<Duration>,
    /// For graze2d, those of each timed step.
    pub stats: Vec<CollisionStats>,
    /// The pairs that overlap after a turn's last step.
    pub contacts: usize,
    /// What the queries after that step found.
    pub answers: Answers,
    /// The start and end messages that are then waiting.
    pub messages: usize,
}

impl Row {
    pub fn result(&self, engine: Engine) -> Option<&Measured> {
        self.results.iter().find(|result| result.engine == engine)
    }
}

/// The engines alternate, so that a slow spell of the machine falls on all of them.
pub fn compare(case: Case, engines: &[Engine], rounds: u32, steps: u32) -> Row {
    let unmeasured = |&engine| Measured {
        engine,
        frames: Vec::new(),
        stats: Vec::new(),
        contacts: 0,
        answers: Answers::default(),
        messages: 0,
    };
    let mut results: Vec<Measured> =
        engines.iter().filter(|engine| engine.runs(case)).map(unmeasured).collect();
    for _ in 0..rounds {
        for result in &mut results {
            take_turn(case, steps, result);
            eprint!(".");
        }
    }
    Row { case, results }
}

fn take_turn(case: Case, steps: u32, result: &mut Measured) {
    let adapter = result.engine.adapter();
    let mut app = App::new();
    // Exactly one fixed tick in each frame, since that is where Avian steps.
    let tick = TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep());
    app.add_plugins((MinimalPlugins, TransformPlugin)).insert_resource(tick);
    adapter.add_plugins(&mut app);
    app.finish();
    app.cleanup();

    let mut simulation = Simulation::new(case);
    let spawn = |body| adapter.spawn(app.world_mut(), body);
    let mut entities: Vec<Entity> = simulation.bodies.iter().map(spawn).collect();
    simulation.terrain.iter().for_each(|terrain| adapter.spawn_terrain(app.world_mut(), terrain));
    for step in 0..WARM_UP_STEPS + steps {
        let replaced = simulation.advance();
        let world = app.world_mut();
        for (body, &entity) in simulation.bodies[..simulation.movers].iter().zip(&entities) {
            *world.get_mut(entity).expect("every body has a transform") = body.transform();
        }

        let start = Instant::now();
        for index in replaced {
            world.despawn(entities[index]);
            entities[index] = adapter.spawn(world, &simulation.bodies[index]);
        }
        app.update();
        let mut time = start.elapsed();

        if let Some(kind) = case.queries {
            let batch = Batch::new(kind, &simulation, step.into());
            let start = Instant::now();
            result.answers = match kind {
                Kind::Moves => adapter.walk(app.world_mut(), &batch),
                _ => adapter.ask(app.world_mut(), &batch),
            };
            time = start.elapsed();
        }

        if step >= WARM_UP_STEPS {
            result.frames.push(time);
            result.stats.extend(app.world().get_resource::<CollisionStats>());
        }
    }
    result.contacts = adapter.contacts(app.world_mut());
    result.messages = adapter.messages(app.world());
}
