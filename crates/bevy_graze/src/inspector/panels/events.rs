//! The Events tab: the latest starts and ends, newest first.

use super::widgets::direction;
use crate::scene::SceneTypes;
use crate::words::short;
use bevy_egui::egui::{Button, Color32, RichText, ScrollArea, Ui};
use graze::Manifold;

use super::Panel;
use crate::inspector::history::History;

const STARTED: Color32 = Color32::from_rgb(255, 170, 96);

pub(crate) fn events<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
    let mut history = panel.world.resource_mut::<History<P>>();
    ui.horizontal(|ui| {
        if ui.button("Clear").clicked() {
            history.events.clear();
        }
        ui.checkbox(&mut history.follows_selection, "Log only the selected collider");
    });
    if history.events.is_empty() {
        ui.weak("Nothing has started or ended yet.");
    }

    let height = ui.spacing().interact_size.y;
    ScrollArea::both().auto_shrink(false).show_rows(
        ui,
        height,
        history.events.len(),
        |ui, rows| {
            for event in history.events.iter().rev().skip(rows.start).take(rows.len()) {
                let text = match event.contact {
                    Some(contact) => {
                        let (depth, normal) =
                            (short(contact.depth()), direction(contact.normal(), 0).join(", "));
                        let text = format!("{}: {depth} along ({normal})", event.names);
                        RichText::new(text).color(STARTED)
                    }
                    None => RichText::new(format!("{}: ended", event.names)),
                };
                let step = RichText::new(event.step.to_string()).weak().monospace();
                let row = Button::selectable(false, (step, text))
                    .wrap_mode(bevy_egui::egui::TextWrapMode::Extend);
                if ui.add(row).on_hover_text("Explain this pair").clicked() {
                    [panel.inspector.selected, panel.inspector.compared] = event.entities.map(Some);
                }
            }
        },
    );
}
