//! Small widgets that several tabs use.

use crate::LayerNames;
use bevy_egui::egui::{self, DragValue, Ui};
use graze::{Vector, limits::MAX_SIZE};

use crate::inspector::catalog::bits;

pub(super) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.strong(text);
}

/// Two columns: labels, and what they label.
pub fn form(ui: &mut Ui, id: &str, rows: impl FnOnce(&mut Ui)) {
    egui::Grid::new(id).num_columns(2).min_col_width(84.0).show(ui, rows);
}

/// Drags in proportion to the value, which suits pixels and metres alike.
fn drag(value: &mut f32) -> DragValue<'_> {
    let speed = if value.is_finite() { (value.abs() * 0.01).max(0.01) } else { 1.0 };
    // Showing a value must not change it, even one that is out of range. Leaving a field reads its text
    // back, so that has every digit.
    let in_full = |value: f64, _| (value as f32).to_string();
    DragValue::new(value).speed(speed).clamp_existing_to_range(false).custom_formatter(in_full)
}

/// A row of a [`form`] that cannot be edited.
pub fn fact_row(ui: &mut Ui, label: &str, value: String) {
    ui.label(label);
    ui.label(value);
    ui.end_row();
}

/// One for any number.
pub fn number_row(ui: &mut Ui, label: &str, value: &mut f32) {
    let label = ui.label(label);
    ui.add(drag(value)).labelled_by(label.id);
    ui.end_row();
}

/// One for a number that is not negative.
pub fn size_row(ui: &mut Ui, label: &str, value: &mut f32) {
    let label = ui.label(label);
    ui.add(drag(value).range(0.0..=MAX_SIZE)).labelled_by(label.id);
    ui.end_row();
}

/// One for each coordinate.
pub fn vector_row<V: Vector>(ui: &mut Ui, label: &str, value: &mut V) {
    let label = ui.label(label);
    ui.horizontal_wrapped(|ui| {
        for (axis, prefix) in (0..V::AXES).zip(["x ", "y ", "z "]) {
            ui.add(drag(&mut value[axis]).prefix(prefix)).labelled_by(label.id);
        }
    });
    ui.end_row();
}

/// Each coordinate with two decimals, in at least `width` letters.
pub(super) fn direction<V: Vector>(direction: V, width: usize) -> Vec<String> {
    (0..V::AXES).map(|axis| format!("{:width$.2}", direction[axis] + 0.0)).collect()
}

/// A tick for whether there is a `space`, which then starts as `first`, and its number. Returns whether it changed.
pub(super) fn optional_space(
    ui: &mut Ui,
    title: &str,
    space: &mut Option<u32>,
    first: u32,
) -> bool {
    let (before, mut is_set, mut number) = (*space, space.is_some(), space.unwrap_or(first));
    ui.horizontal(|ui| {
        ui.checkbox(&mut is_set, title);
        let label = ui.label("Space");
        ui.add_enabled(is_set, DragValue::new(&mut number).speed(0.05)).labelled_by(label.id);
    });
    *space = is_set.then_some(number);
    *space != before
}

/// A toggle for each layer in `offered`, and a menu of all 32.
pub(super) fn layer_toggles(ui: &mut Ui, mask: &mut u32, offered: u32, names: &LayerNames) {
    let toggle = |ui: &mut Ui, mask: &mut u32, bit: u32| {
        if ui.selectable_label(*mask >> bit & 1 == 1, names.describe(1 << bit)).clicked() {
            *mask ^= 1 << bit;
        }
    };
    ui.horizontal_wrapped(|ui| {
        bits(offered).for_each(|bit| toggle(ui, mask, bit));
        ui.menu_button("…", |ui| {
            for (title, all) in [("Every layer", u32::MAX), ("No layer", 0)] {
                if ui.button(title).clicked() {
                    *mask = all;
                }
            }
            ui.horizontal_wrapped(|ui| bits(!offered).for_each(|bit| toggle(ui, mask, bit)));
        });
    });
}

/// A count with commas between its thousands.
pub fn count(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}
