//! The View tab: what debug drawing shows.

use crate::scene::SceneTypes;
use crate::{
    LayerNames,
    debug::{CollisionDebug, DebugElement, DebugSpace},
};
use bevy_egui::egui::{Color32, RichText, Slider, SliderClamping, Ui};

use super::{
    Panel,
    widgets::{heading, layer_toggles, optional_space},
};

pub(crate) fn view<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
    let names = panel.world.resource::<LayerNames>().clone();
    let offered = panel.catalog.layers_in_use(&names);
    let mut shown = panel.world.resource::<DebugSpace>().0;
    if optional_space(ui, "Only one space", &mut shown, 0) {
        panel.world.insert_resource(DebugSpace(shown));
        panel.catalog.outdate();
    }
    let mut debug = panel.world.resource_mut::<CollisionDebug>();
    ui.checkbox(&mut debug.enabled, "Draw");
    ui.add(
        Slider::new(&mut debug.normal_scale, 0.5..=20.0)
            .clamping(SliderClamping::Edits)
            .logarithmic(true)
            .text("length of normals"),
    );
    ui.separator();
    for &element in DebugElement::ALL {
        let mut layers = debug.layers(element);
        let mut is_shown = layers != 0;
        if ui.checkbox(&mut is_shown, format!("{element:?}")).changed() {
            layers = if is_shown { u32::MAX } else { 0 };
        }
        if is_shown && element != DebugElement::Strips {
            ui.indent(element, |ui| layer_toggles(ui, &mut layers, offered, &names));
        }
        debug.show_on(element, layers);
    }

    heading(ui, "Colours of shapes");
    let colors = &debug.colors;
    ui.horizontal_wrapped(|ui| {
        for (state, color) in [
            ("free", colors.free),
            ("colliding", colors.colliding),
            ("resting", colors.resting),
            ("disabled", colors.disabled),
            ("invalid", colors.invalid),
        ] {
            let color = color.to_srgba();
            let [red, green, blue] =
                [color.red, color.green, color.blue].map(|level| (level * 255.0) as u8);
            ui.label(RichText::new(state).color(Color32::from_rgb(red, green, blue)));
        }
    });
}
