//! The Save bar, and what it checks before it replaces a file.

use crate::scene::SceneTypes;
use crate::{
    inspector::stats_of,
    scene::{Scene, SceneError},
};
use std::path::{Path, PathBuf};

use crate::scene::{Draft, Existing, write_scene};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{TextEdit, Ui};

use crate::inspector::{
    Inspector,
    edit::{Log, current_scene},
};
use crate::scene::{OpenScene, OpenScenes};

#[derive(Default)]
pub(crate) struct SaveBar {
    /// The path that was last taken from the open scene. One that the user has given instead stays.
    followed: Option<PathBuf>,
    /// The last file that was written, with the scene that it was saved from, and its text.
    written: Option<(PathBuf, Option<u32>, String)>,
    status: Option<Status>,
}

enum Status {
    Saved(String),
    Failed(String),
    /// The file is not replaced until the user agrees.
    Asking(PathBuf, Risk),
}

/// Why replacing a file could lose what somebody wrote.
#[derive(Clone, Copy)]
enum Risk {
    ChangedOnDisk,
    NotOpened,
    NotAScene,
    Respelt,
}

impl SaveBar {
    /// Points the path at the file of the current scene.
    pub(crate) fn follow_scene<P: SceneTypes>(
        &mut self,
        world: &World,
        inspector: &mut Inspector<P>,
    ) {
        let followed = self.followed.get_or_insert_with(|| Inspector::<P>::default().save_path);
        let current = current_scene::<P>(world)
            .and_then(|id| world.resource::<OpenScenes<P>>().get(id)?.path());
        if let Some(path) =
            current.filter(|&path| inspector.save_path == *followed && path != *followed)
        {
            (inspector.save_path, *followed) = (path.into(), path.into());
        }
    }

    pub(crate) fn show<P: SceneTypes>(
        &mut self,
        ui: &mut Ui,
        world: &mut World,
        inspector: &mut Inspector<P>,
    ) {
        ui.add_space(4.0);
        // It stands above the button, so that a second click on Save cannot answer a question.
        self.show_status(ui, world, inspector);
        ui.horizontal(|ui| {
            let save = ui.button("Save");
            let mut path = inspector.save_path.to_string_lossy().into_owned();
            let field = TextEdit::singleline(&mut path).desired_width(f32::INFINITY);
            if ui.add(field).labelled_by(save.id).changed() {
                inspector.save_path = path.into();
            }
            if save.clicked() {
                self.save(world, inspector, false);
            }
        });
    }

    fn show_status<P: SceneTypes>(
        &mut self,
        ui: &mut Ui,
        world: &mut World,
        inspector: &mut Inspector<P>,
    ) {
        self.status.take_if(
            |status| matches!(status, Status::Asking(path, _) if *path != inspector.save_path),
        );
        let has_unsaved = !world.resource::<Log<P>>().unsaved().is_empty();
        match &self.status {
            Some(Status::Asking(path, risk)) => {
                let question = format!(
                    "{} {}. Replace it, and keep a copy beside it?",
                    name_of(path),
                    risk.words()
                );
                ui.colored_label(ui.visuals().warn_fg_color, question);
                ui.horizontal(|ui| {
                    if ui.button("Replace").clicked() {
                        self.save(world, inspector, true);
                    } else if ui.button("Cancel").clicked() {
                        self.status = None;
                    }
                });
            }
            Some(Status::Failed(error)) => _ = ui.colored_label(ui.visuals().error_fg_color, error),
            Some(Status::Saved(message)) => _ = ui.weak(message),
            None => {}
        }
        if world.resource::<OpenScenes<P>>().scenes.iter().any(|scene| scene.is_outdated) {
            let words =
                "The scene's file has changed. It is loaded again if your edits are undone.";
            ui.colored_label(ui.visuals().warn_fg_color, words);
        } else if has_unsaved {
            ui.weak("There are unsaved edits.");
        }
    }

    fn save<P: SceneTypes>(
        &mut self,
        world: &mut World,
        inspector: &mut Inspector<P>,
        is_agreed: bool,
    ) {
        let path = inspector.save_path.clone();
        let status = self
            .try_save::<P>(world, &path, is_agreed)
            .unwrap_or_else(|error| Status::Failed(error.to_string()));
        inspector.saves += u32::from(matches!(status, Status::Saved(_)));
        self.status = Some(status);
    }

    fn try_save<P: SceneTypes>(
        &mut self,
        world: &mut World,
        path: &Path,
        is_agreed: bool,
    ) -> Result<Status, SceneError> {
        let scene = scene_for::<P>(world, path);
        let draft = match scene {
            Some(scene) => scene.draft(world.resource::<Log<P>>().edits_of(scene.id))?,
            None => Draft { text: Scene::<P>::capture(world)?.to_text()?, keeps_all: true },
        };
        let risk = self.risk(path, scene, &draft);
        if let Some(risk) = risk.filter(|_| !is_agreed) {
            return Ok(Status::Asking(path.into(), risk));
        }
        let copy = write_scene(path, &draft.text, risk.is_some())?;

        let (id, is_own_file) =
            (scene.map(|scene| scene.id), scene.is_some_and(|scene| is_file_of(scene, path)));
        let mut message = format!("Saved at step {}.", stats_of::<P>(world).step);
        if id.is_none() {
            message += " No scene is open, so it has every collider.";
        }
        message.extend(copy.map(|copy| format!(" The old file is {}.", name_of(&copy))));
        let mut log = world.resource_mut::<Log<P>>();
        log.mark_saved(id);
        if !log.unsaved().is_empty() {
            message += " Edits to what is not in this scene were left out.";
        }
        if let Some(scene) =
            id.and_then(|id| world.resource_mut::<OpenScenes<P>>().into_inner().get_mut(id))
            && is_own_file
        {
            (scene.saved_text, scene.is_outdated) = (Some(draft.text.clone()), false);
        }
        self.written = Some((path.into(), id, draft.text));
        Ok(Status::Saved(message))
    }

    fn risk<P: SceneTypes>(
        &self,
        path: &Path,
        scene: Option<&OpenScene<P>>,
        draft: &Draft,
    ) -> Option<Risk> {
        let text = match Existing::at(path) {
            Existing::Nothing => return None,
            Existing::Other => return Some(Risk::NotAScene),
            Existing::Text(text) => text,
        };
        let own = scene.filter(|scene| is_file_of(scene, path));
        let written = (self.written.as_ref()).filter(|(written, id, _)| {
            is_same_file(written, path) && *id == scene.map(|scene| scene.id)
        });
        let is_ours = written.is_some_and(|(.., written)| *written == text)
            || own.is_some_and(|scene| scene.saved_text.as_ref() == Some(&text));
        // A scene that was compiled in has a text and no path.
        let is_as_opened = scene
            .is_some_and(|scene| (own.is_some() || scene.path().is_none()) && scene.text() == text);
        if is_ours || is_as_opened {
            // What was respelt by an earlier save is in the copy that it made, but this one may add to that.
            (!draft.keeps_all && draft.text != text).then_some(Risk::Respelt)
        } else if own.is_some() || written.is_some() {
            Some(Risk::ChangedOnDisk)
        } else if Scene::<P>::from_text(&text).is_ok() {
            Some(Risk::NotOpened)
        } else {
            Some(Risk::NotAScene)
        }
    }
}

impl Risk {
    fn words(self) -> &'static str {
        match self {
            Self::ChangedOnDisk => "has changed on disk since it was opened",
            Self::NotOpened => "is not the file that was opened",
            Self::NotAScene => "is not a scene",
            Self::Respelt => "cannot keep all of its text as it is written",
        }
    }
}

/// The open scene that is saved to `path`: the current one, unless that is the file of another.
fn scene_for<'w, P: SceneTypes>(world: &'w World, path: &Path) -> Option<&'w OpenScene<P>> {
    let open = world.resource::<OpenScenes<P>>();
    let current = open.get(current_scene::<P>(world)?)?;
    let mut owners =
        [current].into_iter().chain(&open.scenes).filter(|scene| is_file_of(scene, path));
    owners.next().or(Some(current))
}

fn is_file_of<P: SceneTypes>(scene: &OpenScene<P>, path: &Path) -> bool {
    scene.path().is_some_and(|own| is_same_file(own, path))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
