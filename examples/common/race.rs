//! Times the three broad phases against each other, in the plugin whose prelude is `crate::plugin`.

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};

use crate::plugin::*;

const BROAD_PHASES: [BroadPhase; 3] =
    [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree];

/// Each broad phase runs for this many steps in turn, and the second half of them is timed.
const STEPS_PER_TURN: u64 = 40;

/// The colliders that the user asks for.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct Throng {
    pub(crate) count: usize,
    pub(crate) percent_moving: usize,
}

/// For each broad phase, the milliseconds of the steps in its last turn.
#[derive(Resource, Default)]
struct Times([Vec<f64>; 3]);

pub(crate) fn plugin(app: &mut App) {
    let forget = |mut times: ResMut<Times>| *times = Times::default();
    app.add_plugins((EguiPlugin::default(), CollisionDebugPlugin))
        .insert_resource(Throng { count: 1_000, percent_moving: 10 })
        .init_resource::<Times>()
        .add_systems(Update, (forget.run_if(resource_changed::<Throng>), take_turns))
        .add_systems(EguiPrimaryContextPass, panel);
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
    mut throng: ResMut<Throng>,
    mut debug: ResMut<CollisionDebug>,
    (times, stats, config): (Res<Times>, Res<CollisionStats>, Res<CollisionConfig>),
) -> Result {
    egui::Window::new("Broad phases").resizable(false).show(contexts.ctx_mut()?, |ui| {
        let mut wanted = *throng;
        ui.add(
            egui::Slider::new(&mut wanted.count, 100..=200_000).logarithmic(true).text("colliders"),
        );
        ui.add(egui::Slider::new(&mut wanted.percent_moving, 0..=100).text("% move"));
        throng.set_if_neq(wanted);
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
