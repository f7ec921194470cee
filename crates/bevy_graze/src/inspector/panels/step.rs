//! The Step tab: the configuration, each phase's time, and the funnel from colliders to events.

use crate::scene::SceneTypes;
use crate::{inspector::stats_of, step::StepStats};
use graze::{BroadPhase, CollisionCounts, StepConfig, Touching};

use crate::words::short;
use bevy_egui::egui::{self, Color32, RichText, Sense, Ui};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot};

use super::{
    Panel,
    widgets::{count, form, heading},
};
use crate::inspector::{edit::configure, history::History};

const COLORS: [Color32; 4] = [
    Color32::from_rgb(100, 160, 240),
    Color32::from_rgb(200, 130, 240),
    Color32::from_rgb(255, 150, 64),
    Color32::from_rgb(94, 224, 160),
];

const PHASES: [&str; 4] = ["Update", "Broad", "Narrow", "Report"];

const STAGES: [(&str, fn(&CollisionCounts) -> usize); 4] = [
    ("Colliders", |counts| counts.colliders),
    ("Candidates", |counts| counts.candidates),
    ("Contacts", |counts| counts.contacts),
    ("Events", |counts| counts.started + counts.ended),
];

/// The figures under a plot are the mean of this many steps, so that they can be read.
const AVERAGED: usize = 30;

pub(crate) fn step<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
    let before = P::step_config(panel.world.resource());
    let mut config = before;
    settings(ui, &mut config);
    if config != before {
        configure::<P>(panel.world, config.into());
    }

    let history = panel.world.resource::<History<P>>();
    let milliseconds = |phase: usize, stats: &StepStats| stats.times[phase].as_secs_f64() * 1e3;
    heading(ui, "Milliseconds for each phase");
    plot(ui, "times", history, milliseconds);
    ui.columns(PHASES.len(), |columns| {
        for (phase, ui) in columns.iter_mut().enumerate() {
            let recent =
                history.steps.iter().rev().take(AVERAGED).map(|stats| milliseconds(phase, stats));
            let mean = recent.sum::<f64>() / history.steps.len().clamp(1, AVERAGED) as f64;
            ui.label(RichText::new(PHASES[phase]).color(COLORS[phase]));
            ui.monospace(format!("{mean:.3}"));
        }
    });

    let counts = stats_of::<P>(panel.world).counts;
    heading(ui, "From colliders to events");
    plot(ui, "counts", history, |stage, stats| STAGES[stage].1(&stats.counts) as f64);
    funnel(ui, &counts);
    ui.weak(format!(
        "{} changed, and {} rest in the tree.",
        count(counts.changed),
        count(counts.in_tree)
    ));
}

fn settings(ui: &mut Ui, config: &mut StepConfig) {
    form(ui, "settings", |ui| {
        ui.label("Broad phase");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut config.broad_phase, BroadPhase::Auto, "Auto");
            ui.selectable_value(
                &mut config.broad_phase,
                BroadPhase::SweepAndPrune,
                "Sweep and prune",
            );
            ui.selectable_value(&mut config.broad_phase, BroadPhase::RTree, "R-tree");
        });
        ui.end_row();
        ui.label("Exact touches");
        ui.horizontal(|ui| {
            ui.selectable_value(&mut config.touching, Touching::Ignored, "Ignored");
            ui.selectable_value(&mut config.touching, Touching::Counted, "Counted");
        });
        ui.end_row();
    });
}

fn plot<P: SceneTypes>(
    ui: &mut Ui,
    id: &str,
    history: &History<P>,
    value: impl Fn(usize, &StepStats) -> f64,
) {
    Plot::new(id)
        .height(120.0)
        .include_y(0.0)
        .show_grid([false, true])
        .show_axes([false, true])
        .custom_y_axes(vec![
            AxisHints::new_y()
                .formatter(|mark, _| short(mark.value as f32))
                .label_spacing(9.0..=11.0)
                .min_thickness(34.0),
        ])
        .y_grid_spacer(round_marks)
        .sense(Sense::hover())
        .allow_scroll(false)
        .allow_zoom(false)
        .show(ui, |plot| {
            for (series, color) in COLORS.into_iter().enumerate() {
                let points =
                    history.steps.iter().map(|stats| [stats.step as f64, value(series, stats)]);
                plot.line(
                    Line::new("", points.collect::<Vec<_>>())
                        .id(egui::Id::new(series))
                        .color(color),
                );
            }
        });
}

/// Two to five marks. The plot's own, at powers of ten, often leave so low a plot with only its 0.
fn round_marks(input: GridInput) -> Vec<GridMark> {
    let top = input.bounds.1;
    let decades = std::iter::successors(Some(1e-4), |step| Some(step * 10.0)).take(16);
    let mut steps = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]);
    let step_size = steps.find(|step| 5.0 * step > top).unwrap_or(top);
    let marks = (0..5).map(|mark| GridMark { value: f64::from(mark) * step_size, step_size });
    marks.filter(|mark| mark.value <= top).collect()
}

fn funnel(ui: &mut Ui, counts: &CollisionCounts) {
    let most = STAGES.iter().map(|(_, value)| value(counts)).max().unwrap_or(0).max(1);
    let width = ui.available_width() - 160.0;
    egui::Grid::new("funnel").num_columns(3).min_col_width(66.0).show(ui, |ui| {
        for ((title, value), color) in STAGES.into_iter().zip(COLORS) {
            ui.label(RichText::new(title).color(color));
            ui.monospace(format!("{:>9}", count(value(counts))));
            let length = width * value(counts) as f32 / most as f32;
            let (bar, _) =
                ui.allocate_exact_size(egui::vec2(length.max(1.0), 10.0), Sense::hover());
            ui.painter().rect_filled(bar, 2.0, color);
            ui.end_row();
        }
    });
}
