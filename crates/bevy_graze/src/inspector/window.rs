//! The inspector's window: its header, its tabs and its keys.

use crate::inspector::{Drag, overlay, pointer, stats_of};
use crate::scene::SceneMember;
use crate::{inspector::Editor, scene::SceneTypes};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{
    self, Align, Button, Context, DragValue, Id, Key, Layout, Modifiers, ScrollArea, Ui,
};
use std::marker::PhantomData;

use crate::inspector::{
    Inspector,
    catalog::Catalog,
    edit::{self, Log},
    panels::{self, Panel},
    save::SaveBar,
    state::Advance,
};

const WIDTH: f32 = 330.0;
const MARGIN: f32 = 10.0;

/// What the window remembers, and games need not see.
#[derive(Resource, Default)]
pub(crate) struct Session<P: SceneTypes> {
    plugin: PhantomData<P>,
    tab: Tab,
    catalog: Catalog,

    /// How many other inspectors have their window to the right of this.
    pub(crate) place: u8,
    /// The selection of the last frame. A new one turns to its tab.
    last_selection: (Option<Entity>, Option<Entity>),
    /// The widget that had the keyboard in the last frame.
    last_focus: Option<Id>,
    /// That of snapping, while it is off.
    spacing: Option<f32>,
    save_bar: SaveBar,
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

/// Draws the window and, with a `lens`, what lies over the world.
pub fn show<P: SceneTypes, E: Editor<P>>(
    context: &Context,
    world: &mut World,
    lens: Option<E::Lens>,
) {
    // Both are taken out, so that panels can edit the world and them at once.
    let mut inspector = world.resource::<Inspector<P>>().clone();
    let mut session = std::mem::take(&mut *world.resource_mut::<Session<P>>());
    if inspector.is_open {
        keys(context, world, &mut inspector);
        inspector.forget_despawned(world);
        if let Some(lens) = lens {
            let mut drag = world.remove_resource::<Drag<E::Grip>>();
            if inspector.picks_in_world {
                pointer::follow::<P, E>(context, world, &mut inspector, &mut drag, lens);
            }
            drag.into_iter().for_each(|drag| world.insert_resource(drag));
            overlay::paint::<P, E>(context, world, &inspector, lens);
        }
        follow_selection(world, &inspector, &mut session);
        session.save_bar.follow_scene(world, &mut inspector);

        let (screen, mut is_open) = (context.content_rect(), true);
        egui::Window::new(E::TITLE)
            .open(&mut is_open)
            .pivot(egui::Align2::RIGHT_TOP)
            .default_pos(
                screen.right_top()
                    + egui::vec2(
                        -MARGIN - f32::from(session.place) * (WIDTH + 3.0 * MARGIN),
                        MARGIN,
                    ),
            )
            .default_size([WIDTH, screen.height() - 7.0 * MARGIN])
            .show(context, |ui| contents::<P, E>(ui, world, &mut inspector, &mut session));
        inspector.is_open = is_open;
        inspector.forget_despawned(world);

        // A drag, or the typing in one field, is one step.
        let focus = context.memory(|memory| memory.focused());
        let is_typing = std::mem::replace(&mut session.last_focus, focus) == focus
            && context.text_edit_focused();
        let mut log = world.resource_mut::<Log<P>>();
        if !is_typing && !context.input(|input| input.pointer.any_down()) {
            log.end_step();
            if std::mem::replace(&mut session.catalog.edits, log.edits) != log.edits {
                session.catalog.outdate();
            }
        }
    }
    *world.resource_mut::<Session<P>>() = session;
    // Paths are equal with and without the slash that has just been typed.
    let mut stored = world.resource_mut::<Inspector<P>>();
    if *stored != inspector || stored.save_path.as_os_str() != inspector.save_path.as_os_str() {
        *stored = inspector;
    }
}

fn keys<P: SceneTypes>(context: &Context, world: &mut World, inspector: &mut Inspector<P>) {
    if context.text_edit_focused() || context.input(|input| input.pointer.any_down()) {
        return;
    }
    let is_pressed = |modifiers, key| context.input_mut(|input| input.consume_key(modifiers, key));
    if is_pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z)
        || is_pressed(Modifiers::COMMAND, Key::Y)
    {
        edit::redo::<P>(world);
    } else if is_pressed(Modifiers::COMMAND, Key::Z) {
        edit::undo::<P>(world);
    } else if let Some(selected) = inspector.selected {
        if is_pressed(Modifiers::COMMAND, Key::D) {
            inspector.select_copy(world, selected);
        } else if is_pressed(Modifiers::NONE, Key::Delete) {
            edit::delete::<P>(world, selected);
        }
    }
}

fn follow_selection<P: SceneTypes>(
    world: &mut World,
    inspector: &Inspector<P>,
    session: &mut Session<P>,
) {
    let selection = (inspector.selected, inspector.compared);
    let is_new = std::mem::replace(&mut session.last_selection, selection) != selection;
    if let Some(member) = inspector.selected.and_then(|entity| world.get::<SceneMember<P>>(entity))
    {
        world.resource_mut::<Log<P>>().chosen_scene = Some(member.scene);
    }
    match selection {
        (_, Some(_)) if is_new => session.tab = Tab::Pair,
        // The list and the log stay, so that a second collider can be chosen from them.
        (Some(_), None) if is_new && !matches!(session.tab, Tab::Find | Tab::Events) => {
            session.tab = Tab::Edit;
        }
        _ => {}
    }
}

fn contents<P: SceneTypes, E: Editor<P>>(
    ui: &mut Ui,
    world: &mut World,
    inspector: &mut Inspector<P>,
    session: &mut Session<P>,
) {
    // The hints are meant to be read, and egui's own weak text is very faint.
    ui.visuals_mut().weak_text_alpha = 0.9;
    ui.visuals_mut().error_fg_color = egui::Color32::from_rgb(255, 110, 140);
    header(ui, world, inspector);
    edit_bar(ui, world, inspector, session.spacing.get_or_insert(E::FIRST_SPACING));
    ui.horizontal(|ui| {
        for (tab, title) in TABS {
            ui.selectable_value(&mut session.tab, tab, title);
        }
    });
    ui.separator();
    egui::Panel::bottom(Id::new((E::TITLE, "save")))
        .show(ui, |ui| session.save_bar.show(ui, world, inspector));

    if !matches!(session.tab, Tab::Step | Tab::Pair | Tab::Events) {
        session.catalog.refresh::<P>(world, ui.input(|input| input.time));
    }
    let mut panel = Panel { world, inspector, catalog: &mut session.catalog };
    let scrolled = |ui: &mut Ui, panel: &mut Panel<P>, contents: fn(&mut Ui, &mut Panel<P>)| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| contents(ui, panel));
    };
    ui.push_id(session.tab as u8, |ui| match session.tab {
        Tab::Step => scrolled(ui, &mut panel, panels::step),
        Tab::Find => panels::find(ui, &mut panel),
        Tab::Edit => scrolled(ui, &mut panel, panels::edit::<P, E>),
        Tab::Pair => scrolled(ui, &mut panel, panels::pair::<P, E>),
        Tab::Events => panels::events(ui, &mut panel),
        Tab::Layers => scrolled(ui, &mut panel, panels::layers),
        Tab::View => scrolled(ui, &mut panel, panels::view),
    });
}

fn header<P: SceneTypes>(ui: &mut Ui, world: &World, inspector: &mut Inspector<P>) {
    ui.horizontal(|ui| {
        ui.toggle_value(&mut inspector.is_paused, "Pause");
        if ui.add_enabled(inspector.is_paused, Button::new("Step once")).clicked() {
            inspector.request = Some(Advance::Time);
        }
        ui.checkbox(&mut inspector.picks_in_world, "Pick")
            .on_hover_text("Clicks in the world select and drag colliders.");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.weak(format!("step {}", stats_of::<P>(world).step));
        });
    });
}

fn edit_bar<P: SceneTypes>(
    ui: &mut Ui,
    world: &mut World,
    inspector: &mut Inspector<P>,
    kept: &mut f32,
) {
    ui.horizontal(|ui| {
        let log = world.resource::<Log<P>>();
        let (can_undo, can_redo) = (log.can_undo(), log.can_redo());
        if ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
            edit::undo::<P>(world);
        }
        if ui.add_enabled(can_redo, Button::new("Redo")).on_hover_text("Ctrl+Y").clicked() {
            edit::redo::<P>(world);
        }
        let (mut snaps, mut spacing) = (inspector.snap.is_some(), inspector.snap.unwrap_or(*kept));
        ui.checkbox(&mut snaps, "Snap").on_hover_text("Drags snap to a grid, and turns to 15°.");
        let label = ui.label("Spacing");
        let speed = spacing * 0.01;
        let field = DragValue::new(&mut spacing)
            .speed(speed)
            .range(1e-6..=1e9)
            .clamp_existing_to_range(false);
        ui.add(field).labelled_by(label.id);
        (inspector.snap, *kept) = (snaps.then_some(spacing), spacing);
    });
}
