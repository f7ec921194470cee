//! The inspector's window: its header, its tabs, and the Save bar.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{self, Align, Button, Context, Layout, RichText, ScrollArea, TextEdit, Ui};
use bevy_graze2d::prelude::*;

use crate::{
    CollisionInspector,
    catalog::Catalog,
    overlay::{self, Drag, Lens},
    panels::{self, Panel},
    state::Advance,
};

const WIDTH: f32 = 330.0;
const MARGIN: f32 = 10.0;

/// What the window remembers, and games need not see.
#[derive(Resource, Default)]
pub(crate) struct Session {
    tab: Tab,
    catalog: Catalog,
    drag: Option<Drag>,
    /// The selection of the last frame. A new one turns to its tab.
    last_selection: (Option<Entity>, Option<Entity>),
    last_save: Option<Result<String, String>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Step,
    Find,
    Edit,
    Pair,
    Events,
    Layers,
    View,
}

const TABS: [(Tab, &str); 7] = [
    (Tab::Step, "Step"),
    (Tab::Find, "Find"),
    (Tab::Edit, "Edit"),
    (Tab::Pair, "Pair"),
    (Tab::Events, "Events"),
    (Tab::Layers, "Layers"),
    (Tab::View, "View"),
];

pub(crate) fn show(context: &Context, world: &mut World, lens: Option<Lens>) {
    // Both are taken out, so that panels can edit the world and them at once.
    let mut inspector = world.resource::<CollisionInspector>().clone();
    let mut session = std::mem::take(&mut *world.resource_mut::<Session>());
    if inspector.is_open {
        inspector.forget_despawned(world);
        let mut has_edited = false;
        if let Some(lens) = lens {
            has_edited = overlay::show(context, world, &mut inspector, &mut session.drag, lens);
        }
        follow_selection(&inspector, &mut session);

        let (screen, mut is_open) = (context.content_rect(), true);
        egui::Window::new("Collisions")
            .open(&mut is_open)
            .pivot(egui::Align2::RIGHT_TOP)
            .default_pos(screen.right_top() + egui::vec2(-MARGIN, MARGIN))
            .default_size([WIDTH, screen.height() - 7.0 * MARGIN])
            .show(context, |ui| has_edited |= contents(ui, world, &mut inspector, &mut session));
        inspector.is_open = is_open;
        if has_edited {
            inspector.detect_again();
        }
    }
    *world.resource_mut::<Session>() = session;
    world.resource_mut::<CollisionInspector>().set_if_neq(inspector);
}

fn follow_selection(inspector: &CollisionInspector, session: &mut Session) {
    let selection = (inspector.selected, inspector.compared);
    let is_new = std::mem::replace(&mut session.last_selection, selection) != selection;
    match selection {
        (_, Some(_)) if is_new => session.tab = Tab::Pair,
        // The list and the log stay, so that a second collider can be chosen from them.
        (Some(_), None) if is_new && !matches!(session.tab, Tab::Find | Tab::Events) => {
            session.tab = Tab::Edit;
        }
        _ => {}
    }
}

/// Returns whether the world was edited.
fn contents(
    ui: &mut Ui,
    world: &mut World,
    inspector: &mut CollisionInspector,
    session: &mut Session,
) -> bool {
    // The hints are meant to be read, and egui's own weak text is very faint.
    ui.visuals_mut().weak_text_alpha = 0.9;
    ui.visuals_mut().error_fg_color = egui::Color32::from_rgb(255, 110, 140);
    header(ui, world, inspector);
    ui.horizontal(|ui| {
        for (tab, title) in TABS {
            ui.selectable_value(&mut session.tab, tab, title);
        }
    });
    ui.separator();
    egui::Panel::bottom("save").show(ui, |ui| save_bar(ui, world, inspector, session));

    if !matches!(session.tab, Tab::Step | Tab::Pair | Tab::Events) {
        session.catalog.refresh(world, ui.input(|input| input.time));
    }
    let mut panel = Panel { world, inspector, catalog: &mut session.catalog, has_edited: false };
    let scrolled = |ui: &mut Ui, panel: &mut Panel, contents: fn(&mut Ui, &mut Panel)| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| contents(ui, panel));
    };
    ui.push_id(session.tab as u8, |ui| match session.tab {
        Tab::Step => scrolled(ui, &mut panel, panels::step),
        Tab::Find => panels::find(ui, &mut panel),
        Tab::Edit => scrolled(ui, &mut panel, panels::edit),
        Tab::Pair => scrolled(ui, &mut panel, panels::pair),
        Tab::Events => panels::events(ui, &mut panel),
        Tab::Layers => scrolled(ui, &mut panel, panels::layers),
        Tab::View => scrolled(ui, &mut panel, panels::view),
    });
    panel.has_edited
}

fn header(ui: &mut Ui, world: &World, inspector: &mut CollisionInspector) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut inspector.is_paused, "Pause");
        if ui.add_enabled(inspector.is_paused, Button::new("Step once")).clicked() {
            inspector.request = Some(Advance::Time);
        }
        ui.checkbox(&mut inspector.picks_in_world, "Pick")
            .on_hover_text("Clicks in the world select and drag colliders.");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(format!("step {}", world.resource::<CollisionStats>().step));
        });
    });
}

fn save_bar(ui: &mut Ui, world: &World, inspector: &mut CollisionInspector, session: &mut Session) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let save = ui.button("Save");
        let mut path = inspector.save_path.to_string_lossy().into_owned();
        if ui
            .add(TextEdit::singleline(&mut path).desired_width(f32::INFINITY))
            .labelled_by(save.id)
            .changed()
        {
            inspector.save_path = path.into();
        }
        if save.clicked() {
            let saved =
                CollisionScene::capture(world).and_then(|scene| scene.save(&inspector.save_path));
            inspector.saves += u32::from(saved.is_ok());
            let step = world.resource::<CollisionStats>().step;
            session.last_save =
                Some(saved.map(|()| format!("Saved at step {step}.")).map_err(|e| e.to_string()));
        }
    });
    match &session.last_save {
        Some(Ok(message)) => ui.weak(message),
        Some(Err(error)) => ui.label(RichText::new(error).color(ui.visuals().error_fg_color)),
        None => return,
    };
}
