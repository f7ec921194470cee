//! Runs the engines in turn, and times their frames.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze::step::StepStats;
use bevy_graze2d::CollisionStats;

use crate::{
    cases::Case,
    engines::Engine,
    queries::{Answers, Batch, Kind},
    scenes::Simulation,
    three_d,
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
    /// For each turn, the time to spawn the scene and run its first frame.
    pub loads: Vec<Duration>,
    /// The same with all the frames of the warm-up, in which an engine may still build indexes.
    pub warm_ups: Vec<Duration>,
    /// For graze2d, those of each timed step.
    pub stats: Vec<StepStats>,
    /// For graze2d, the time of each step of the warm-up but the first.
    pub early_steps: Vec<Duration>,
    /// The pairs that overlap after a turn's last step.
    pub contacts: usize,
    /// What the queries after that step found.
    pub answers: Answers,
    /// The start and end messages that are waiting then, or in 2D after any earlier step.
    pub messages: usize,
}

impl Measured {
    /// Takes note of a step that took `time`, after which the turn has taken `so_far`.
    pub fn record(
        &mut self,
        step: u32,
        so_far: Duration,
        time: Duration,
        stats: Option<StepStats>,
    ) {
        if (1..WARM_UP_STEPS).contains(&step) {
            self.early_steps.extend(stats.map(|stats| stats.times.into_iter().sum::<Duration>()));
        }
        if step == 0 {
            self.loads.push(so_far);
        } else if step == WARM_UP_STEPS - 1 {
            self.warm_ups.push(so_far);
        } else if step >= WARM_UP_STEPS {
            self.frames.push(time);
            self.stats.extend(stats);
        }
    }

    /// For each turn, the median of those of `times` that it took.
    pub fn by_turn(&self, times: impl Iterator<Item = Duration>) -> Vec<Duration> {
        let times = Vec::from_iter(times);
        times
            .chunks((times.len() / self.loads.len()).max(1))
            .map(|turn| median(turn.iter().copied()))
            .collect()
    }

    /// For each turn, the median time of a frame, or of a batch of queries.
    pub fn turns(&self) -> Vec<Duration> {
        self.by_turn(self.frames.iter().copied())
    }

    /// The median of those.
    pub fn frame(&self) -> Duration {
        median(self.turns().into_iter())
    }

    /// For graze2d, the time of its four phases in each timed step.
    pub fn steps(&self) -> impl Iterator<Item = Duration> {
        self.stats.iter().map(|stats| stats.times.into_iter().sum())
    }
}

impl Row {
    /// The fastest peer that gives normals.
    pub fn peer(&self) -> Option<&Measured> {
        self.results.iter().filter(|result| result.engine.is_peer()).min_by_key(|peer| peer.frame())
    }

    /// Its time over graze's, in each round.
    pub fn speed_ups(&self) -> Vec<f64> {
        let [peer, ours] = [self.peer(), self.result(Engine::Graze)]
            .map(|it| it.map(Measured::turns).unwrap_or_default());
        peer.iter().zip(ours).map(|(peer, ours)| peer.div_duration_f64(ours)).collect()
    }

    pub fn result(&self, engine: Engine) -> Option<&Measured> {
        self.results.iter().find(|result| result.engine == engine)
    }
}

pub fn median<T: Ord + Copy + Default>(values: impl Iterator<Item = T>) -> T {
    percentile(values, 50)
}

pub fn percentile<T: Ord + Copy + Default>(values: impl Iterator<Item = T>, percent: usize) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.get(values.len() * percent / 100).or(values.last()).copied().unwrap_or_default()
}

/// The engines alternate, so that a slow spell of the machine falls on all of them.
pub fn compare(case: Case, engines: &[Engine], rounds: u32, steps: u32) -> Row {
    let unmeasured = |&engine| Measured {
        engine,
        frames: Vec::new(),
        loads: Vec::new(),
        warm_ups: Vec::new(),
        stats: Vec::new(),
        early_steps: Vec::new(),
        contacts: 0,
        answers: Answers::default(),
        messages: 0,
    };
    let mut results: Vec<Measured> =
        engines.iter().filter(|engine| engine.runs(case)).map(unmeasured).collect();
    for _ in 0..rounds {
        for result in &mut results {
            let mut app = App::new();
            // Exactly one fixed tick in each frame, since that is where Avian steps.
            let tick = TimeUpdateStrategy::ManualDuration(Time::<Fixed>::default().timestep());
            app.add_plugins((MinimalPlugins, TransformPlugin)).insert_resource(tick);
            let turn = if case.scene.is_3d() { three_d::take_turn } else { take_turn };
            turn(app, case, WARM_UP_STEPS + steps, result);
            eprint!(".");
        }
    }
    Row { case, results }
}

fn take_turn(mut app: App, case: Case, steps: u32, result: &mut Measured) {
    let adapter = result.engine.adapter();
    adapter.add_plugins(&mut app);
    app.finish();
    app.cleanup();

    let mut simulation = Simulation::new(case);
    let start = Instant::now();
    let spawn = |body| adapter.spawn(app.world_mut(), body);
    let mut entities: Vec<Entity> = simulation.bodies.iter().map(spawn).collect();
    simulation.terrain.iter().for_each(|terrain| adapter.spawn_terrain(app.world_mut(), terrain));
    let mut so_far = start.elapsed();
    for step in 0..steps {
        let replaced = simulation.advance();
        let world = app.world_mut();
        for index in simulation.moved() {
            *world.get_mut(entities[index]).expect("every body has a transform") =
                simulation.bodies[index].transform();
        }
        if case.scene.is_steered() {
            adapter.steer(world, simulation.arena);
        }

        let start = Instant::now();
        for index in replaced {
            world.despawn(entities[index]);
            entities[index] = adapter.spawn(world, &simulation.bodies[index]);
        }
        app.update();
        let mut time = start.elapsed();
        so_far += time;

        if let Some(kind) = case.queries {
            let batch = Batch::new(kind, &simulation, step.into());
            let start = Instant::now();
            result.answers = match kind {
                Kind::Moves => adapter.walk(app.world_mut(), &batch),
                Kind::Ask(question) => adapter.ask(app.world_mut(), &batch, question),
            };
            time = start.elapsed();
        }

        let stats = app.world().get_resource::<CollisionStats>();
        result.record(step, so_far, time, stats.map(|&stats| stats.into()));
        result.messages = result.messages.max(adapter.messages(app.world()));
    }
    result.contacts = adapter.contacts(app.world_mut());
}

/// What `work` makes of `input`, and how long it takes.
pub fn timed<Input, Output>(
    input: Input,
    work: impl FnOnce(Input) -> Output,
) -> (Output, Duration) {
    let start = Instant::now();
    (black_box(work(input)), start.elapsed())
}
