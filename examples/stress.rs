//! Many colliders, and the three broad phases timed against each other as they run.
//!
//! Run it with `--release` for more than a few thousand.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

const BROAD_PHASES: [BroadPhase; 3] =
    [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree];

/// Each broad phase runs for this many steps in turn, and the second half of them is timed.
const STEPS_PER_TURN: u64 = 40;

#[derive(Resource, Clone, Copy, PartialEq)]
struct Crowd {
    count: usize,
    percent_moving: usize,
}

/// For each broad phase, the milliseconds of the steps in its last turn.
#[derive(Resource, Default)]
struct Times([Vec<f64>; 3]);

/// Units for each step, so that every step does the same work whatever the frame rate.
#[derive(Component)]
struct Velocity(Vec2);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EguiPlugin::default(), CollisionPlugin, CollisionDebugPlugin))
        .insert_resource(Crowd { count: 1_000, percent_moving: 10 })
        .init_resource::<Times>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
        })
        .add_systems(Update, (populate.run_if(resource_changed::<Crowd>), fly, take_turns))
        .add_systems(EguiPrimaryContextPass, panel)
        .run();
}

impl Crowd {
    /// The arena grows with the crowd, so each collider has as many neighbours.
    fn half_size(self) -> Vec2 {
        vec2(16.0, 9.0) * 1.5 * (self.count as f32).sqrt()
    }
}

fn populate(
    crowd: Res<Crowd>,
    old: Query<Entity, With<Collider>>,
    mut camera: Single<&mut Transform, With<Camera>>,
    mut times: ResMut<Times>,
    mut commands: Commands,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    *times = Times::default();
    // A large crowd is seen in part, since drawing it would take longer than colliding it.
    camera.scale = Vec2::splat((crowd.half_size().y / 345.0).min(2.0)).extend(1.0);

    let shapes = [
        Collider::circle(7.0),
        Collider::rectangle(14.0, 10.0),
        Collider::regular_polygon(8.0, 6),
        Collider::capsule(4.0, 9.0),
    ];
    let mut rng = Rng::with_seed(1);
    let mut within = |reach: Vec2| (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach;
    for index in 0..crowd.count {
        let place = Transform::from_translation(within(crowd.half_size()).extend(0.0));
        let mut entity = commands.spawn((shapes[index % shapes.len()].clone(), place));
        if index % 100 < crowd.percent_moving {
            entity.insert(Velocity(within(Vec2::splat(1.5))));
        }
    }
}

fn fly(crowd: Res<Crowd>, mut movers: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut movers {
        let position = transform.translation.xy() + velocity.0;
        velocity.0 = Vec2::select(
            position.abs().cmpgt(crowd.half_size()),
            velocity.0.copysign(-position),
            velocity.0,
        );
        transform.translation = position.extend(0.0);
        transform.rotate_z(0.02);
    }
}

fn take_turns(
    stats: Res<CollisionStats>,
    mut config: ResMut<CollisionConfig>,
    mut times: ResMut<Times>,
) {
    let (turn, step) =
        ((stats.step / STEPS_PER_TURN) as usize % BROAD_PHASES.len(), stats.step % STEPS_PER_TURN);
    config.broad_phase = BROAD_PHASES[turn];
    if step == STEPS_PER_TURN / 2 {
        times.0[turn].clear();
    }
    if step >= STEPS_PER_TURN / 2 {
        times.0[turn].push(stats.broad_time.as_secs_f64() * 1000.0);
    }
}

fn panel(
    mut contexts: EguiContexts,
    mut crowd: ResMut<Crowd>,
    mut debug: ResMut<CollisionDebug>,
    (times, stats, config): (Res<Times>, Res<CollisionStats>, Res<CollisionConfig>),
) -> Result {
    egui::Window::new("Broad phases").resizable(false).show(contexts.ctx_mut()?, |ui| {
        let mut wanted = *crowd;
        ui.add(
            egui::Slider::new(&mut wanted.count, 100..=200_000).logarithmic(true).text("colliders"),
        );
        ui.add(egui::Slider::new(&mut wanted.percent_moving, 0..=100).text("% move"));
        crowd.set_if_neq(wanted);
        ui.horizontal(|ui| {
            ui.checkbox(&mut debug.enabled, "Draw");
            for part in [DebugElement::Tree, DebugElement::Strips] {
                let mut is_shown = debug.layers(part) != 0;
                ui.checkbox(&mut is_shown, format!("{part:?}"));
                debug.show(part, is_shown);
            }
        });

        ui.separator();
        let means =
            times.0.each_ref().map(|times| times.iter().sum::<f64>() / times.len().max(1) as f64);
        let slowest = means.into_iter().fold(f64::MIN_POSITIVE, f64::max);
        for (broad_phase, mean) in BROAD_PHASES.into_iter().zip(means) {
            let time = if mean > 0.0 { format!("{mean:.3} ms") } else { "not timed yet".into() };
            let mark = if broad_phase == config.broad_phase { "  (running)" } else { "" };
            ui.add(
                egui::ProgressBar::new((mean / slowest) as f32)
                    .text(format!("{broad_phase:?}: {time}{mark}")),
            );
        }
        ui.label(format!(
            "{} candidates, {} contacts",
            stats.counts.candidates, stats.counts.contacts
        ));
        if cfg!(debug_assertions) {
            ui.weak("Run with --release for true times.");
        }
    });
    Ok(())
}
