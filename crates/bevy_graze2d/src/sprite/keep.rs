//! Keeps the collider of each [`SpriteCollider`] in step with its sprite.

use bevy_app::{App, PostUpdate};
use bevy_asset::{AssetEvent, AssetEventSystems, AssetId, AssetServer, Assets, Handle};
use bevy_ecs::{
    prelude::*,
    schedule::ScheduleLabel,
    system::{NonSendMarker, SystemParam},
};
use bevy_graze::StepSchedule;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_math::Vec2;
use bevy_platform::collections::{HashMap, HashSet};
use bevy_sprite::{Anchor, Sprite};
use graze2d::{Collider, Pose, Shape, ShapeError};

use super::{
    ImageError, SpriteCollider,
    frame::{Frame, Placement},
};
use crate::{CollisionSystems, MoveSystems, Types2d};

/// An image that has been traced in more ways is being resized or scrolled, and starts afresh.
const MOST_FRAMES: usize = 4096;

/// A frame is kept at this many scales, which is each way of flipping it.
const MOST_SCALES: usize = 4;

/// What a sprite's collider was last made from.
#[derive(Component, Default)]
#[component(clone_behavior = Ignore)]
pub(super) struct Shown {
    source: Option<Source>,
    /// The [`Traces::edits`] when it was last looked at. There are none while it waits for an asset.
    edits: Option<u64>,
}

#[derive(PartialEq)]
struct Source {
    image: AssetId<Image>,
    /// The [`Traces::edits`] when the image last changed.
    version: u64,
    recipe: Recipe,
    placement: Placement,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Recipe {
    frame: Frame,
    settings: [u32; 3],
}

#[derive(Resource, Default)]
struct Traces {
    images: HashMap<AssetId<Image>, ImageTraces>,
    /// How often an image in use, or any atlas, has changed.
    edits: u64,
}

#[derive(Default)]
struct ImageTraces {
    version: u64,
    /// Each frame as it was traced, and then at its last few other scales.
    frames: HashMap<Recipe, Result<Vec<(Vec2, Collider)>, ImageError>>,
    /// The warnings that have been given.
    said: HashSet<String>,
}

pub(crate) fn register(app: &mut App) {
    let schedule = app.world().resource::<StepSchedule<Types2d>>().0;
    let notice = notice.after(AssetEventSystems).before(CollisionSystems);
    app.register_type::<SpriteCollider>()
        .init_resource::<Traces>()
        .add_systems(schedule, keep.in_set(CollisionSystems).before(MoveSystems));
    if schedule == PostUpdate.intern() {
        app.add_systems(PostUpdate, notice);
    } else {
        app.add_systems(PostUpdate, (notice, keep).chain());
    }
}

/// Forgets the traces of images that have changed. An app with no assets has no such messages.
fn notice(
    mut traces: ResMut<Traces>,
    images: Option<MessageReader<AssetEvent<Image>>>,
    atlases: Option<MessageReader<AssetEvent<TextureAtlasLayout>>>,
) {
    let Traces { images: known, edits } = &mut *traces;
    *edits += atlases.map_or(0, |mut events| events.read().count() as u64);
    let Some(mut events) = images else { return };
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } => {
                if let Some(image) = known.get_mut(&id) {
                    *edits += 1;
                    image.version = *edits;
                    image.frames.clear();
                }
            }
            AssetEvent::Removed { id } => *edits += u64::from(known.remove(&id).is_some()),
            _ => {}
        }
    }
}

#[derive(SystemParam)]
struct Art<'w> {
    images: Option<Res<'w, Assets<Image>>>,
    atlases: Option<Res<'w, Assets<TextureAtlasLayout>>>,
    server: Option<Res<'w, AssetServer>>,
}

type Sprites<'a> = (
    Entity,
    Ref<'a, Sprite>,
    Ref<'a, Anchor>,
    Ref<'a, SpriteCollider>,
    &'a mut Shown,
    Option<&'a Name>,
);

fn keep(
    _: NonSendMarker,
    mut sprites: Query<Sprites>,
    art: Art,
    mut traces: ResMut<Traces>,
    mut commands: Commands,
) {
    let Traces { images, edits } = &mut *traces;
    for (entity, sprite, anchor, settings, mut shown, name) in &mut sprites {
        let is_changed = sprite.is_changed() || anchor.is_changed() || settings.is_changed();
        if !is_changed && shown.edits == Some(*edits) {
            continue;
        }
        let id = sprite.image.id();
        let traces = images
            .entry(id)
            .or_insert_with(|| ImageTraces { version: *edits, ..ImageTraces::default() });
        let outcome = art.collider((&sprite, anchor.0), &settings, traces, &mut shown.source);
        shown.edits = (!matches!(outcome, Ok(Outcome::Waiting))).then_some(*edits);
        match outcome {
            Ok(Outcome::Waiting | Outcome::Same) => {}
            Ok(Outcome::Solid(collider)) => _ = commands.entity(entity).try_insert(collider),
            Ok(Outcome::Empty) => _ = commands.entity(entity).try_remove::<Collider>(),
            Err(cause) => {
                shown.edits = shown.edits.filter(|_| art.image(&sprite.image).is_some());
                if traces.said.insert(cause.clone()) {
                    let name = name.map_or(entity.to_string(), |name| format!("{name} ({entity})"));
                    let path =
                        sprite.image.path().map_or(String::new(), |path| format!(", {path}"));
                    log::warn!("{name} gets no collider from its sprite{path}: {cause}.");
                }
            }
        }
    }
}

enum Outcome {
    Waiting,
    Same,
    Empty,
    Solid(Collider),
}

impl Art<'_> {
    fn image(&self, handle: &Handle<Image>) -> Option<&Image> {
        self.images.as_ref()?.get(handle)
    }

    fn collider(
        &self,
        (sprite, anchor): (&Sprite, Vec2),
        settings: &SpriteCollider,
        traces: &mut ImageTraces,
        last: &mut Option<Source>,
    ) -> Result<Outcome, String> {
        // A sprite of one colour has the default image, which only the renderer's plugins add.
        let white = (sprite.image == Handle::default()).then(Image::default);
        let Some(image) = self.image(&sprite.image).or(white.as_ref()) else {
            let has_failed =
                self.server.as_ref().is_some_and(|it| it.load_state(&sprite.image).is_failed());
            return if has_failed {
                Err("the image could not be loaded".into())
            } else {
                Ok(Outcome::Waiting)
            };
        };
        let mut cell = None;
        if let Some(atlas) = &sprite.texture_atlas {
            let Some(layout) = self.atlases.as_ref().and_then(|all| all.get(&atlas.layout)) else {
                return Ok(Outcome::Waiting);
            };
            let missing = || format!("its atlas has only {} frames", layout.textures.len());
            cell = Some(layout.textures.get(atlas.index).ok_or_else(missing)?.as_rect());
        }
        let (frame, placement) = Frame::of((sprite, anchor), image.size_f32(), cell)
            .map_err(|cause| cause.to_string())?;
        let bits = [
            settings.is_hull.into(),
            settings.alpha_threshold.to_bits(),
            settings.tolerance.to_bits(),
        ];
        let recipe = Recipe { frame, settings: bits };
        let source =
            Source { image: sprite.image.id(), version: traces.version, recipe, placement };
        if last.as_ref() == Some(&source) {
            return Ok(Outcome::Same);
        }
        let Source { recipe, .. } = last.insert(source);
        if traces.frames.len() > MOST_FRAMES {
            traces.frames.clear();
        }
        let trace = || Ok(vec![(Vec2::ONE, settings.trace_frame(image, &recipe.frame)?)]);
        let scales = traces.frames.entry(recipe.clone()).or_insert_with(trace).as_mut();
        match scales
            .map_err(|cause| cause.clone())
            .and_then(|scales| Ok(at_scale(scales, placement.scale)?))
        {
            Ok(collider) => Ok(Outcome::Solid(collider.offset(placement.offset))),
            Err(ImageError::Shape(ShapeError::NoSolidPixels | ShapeError::CollapsedPose)) => {
                Ok(Outcome::Empty)
            }
            Err(cause) => Err(cause.to_string()),
        }
    }
}

/// The first of `scales`, which is as it was traced, at `scale`.
fn at_scale(scales: &mut Vec<(Vec2, Collider)>, scale: Vec2) -> Result<Collider, ShapeError> {
    if let Some((_, known)) = scales.iter().find(|(known, _)| *known == scale) {
        return Ok(known.clone());
    }
    let (pose, traced) = (Pose::new(Vec2::ZERO, 0.0, scale), &scales[0].1);
    let scaled: Collider = match &traced.shape {
        Shape::MultiPolygon(polygon) => Shape::MultiPolygon(polygon.transformed(pose)?).into(),
        _ => Collider::convex_hull(traced.at(pose)?.vertices())?,
    };
    if scales.len() > MOST_SCALES {
        scales.remove(1);
    }
    scales.push((scale, scaled.clone()));
    Ok(scaled)
}
