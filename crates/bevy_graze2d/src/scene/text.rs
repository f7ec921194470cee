//! Between a scene and its text.

use bevy_math::{Dir2, Quat, Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;
use graze2d::{Collider, CollisionLayers, internal::turn_of, limits::MAX_NESTING};
use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};

use super::{
    Aside, CollisionScene, MAX_DEPTH, Node, SceneError,
    format::{Entry, File, Layer, VERSION},
    room,
};
use crate::{CollisionKey, LayerNames, OneWay};

fn options() -> Options {
    // Each level of children is four levels to the parser, and the rest of an entity a few more.
    // A shape within another is up to ten.
    let recursion_limit = 4 * (MAX_DEPTH + 8) + 10 * MAX_NESTING;
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(recursion_limit)
}

pub(super) fn too_deep() -> SceneError {
    SceneError::new(format!("children are nested more than {MAX_DEPTH} deep"))
}

pub(super) fn read(text: &str) -> Result<CollisionScene, SceneError> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    // To RON only a line feed ends a comment.
    let with_line_feeds = (!text.contains('\n')).then(|| text.replace('\r', "\n"));
    let text = with_line_feeds.as_deref().unwrap_or(text);
    if text.trim().is_empty() {
        return Err(
            SceneError::new("the file is empty, but the least scene is `(version: 1)`").after("")
        );
    }
    room::begin_reading();
    let file: File = options().from_str(text).map_err(|error| in_plain_words(error, text))?;
    let mut layer_names = LayerNames::default();
    (0..).zip(file.layer_names).for_each(|(bit, name)| layer_names.set(bit, name));
    let roots = Reader { text, names: &layer_names }.nodes(file.entities, 0)?;
    Ok(CollisionScene { config: file.config, layer_names, roots, source: Aside(None) })
}

fn in_plain_words(error: SpannedError, text: &str) -> SceneError {
    let code = error.code.clone();
    let error = SceneError::of_ron(error);
    let is_at_end = error.position == SceneError::new("").after(text).position;
    let cause = match code {
        ron::Error::ExceededRecursionLimit => {
            format!("{}, or shapes more than {MAX_NESTING}", too_deep().cause)
        }
        ron::Error::MissingStructField { .. } => return error,
        _ if is_at_end => format!("the text ends too early ({code})"),
        _ => return error,
    };
    SceneError { cause, ..error }
}

struct Reader<'a> {
    text: &'a str,
    names: &'a LayerNames,
}

impl Reader<'_> {
    fn nodes(&self, entries: Vec<Entry>, depth: usize) -> Result<Vec<Node>, SceneError> {
        if depth >= MAX_DEPTH && !entries.is_empty() {
            return Err(too_deep());
        }
        entries.into_iter().map(|entry| self.node(entry, depth)).collect()
    }

    fn node(&self, entry: Entry, depth: usize) -> Result<Node, SceneError> {
        let bits_or =
            |layers: Option<Vec<Layer>>, usual| layers.map_or(Ok(usual), |list| self.bits(&list));
        let layers = CollisionLayers::new(
            bits_or(entry.layers, CollisionLayers::DEFAULT.memberships)?,
            bits_or(entry.accepts, CollisionLayers::DEFAULT.filters)?
                & !self.bits(&entry.ignores)?,
        );
        let turn = turn_of(entry.degrees);
        let transform = Transform {
            translation: entry.position.extend(entry.z),
            rotation: match entry.quaternion {
                Some(rotation) if entry.degrees == 0.0 => rotation,
                Some(rotation) => turned(rotation, turn),
                None => turn,
            },
            scale: entry.scale.unwrap_or(Vec2::ONE).extend(entry.scale_z.unwrap_or(1.0)),
        };
        Ok(Node {
            id: Aside(None),
            name: entry.name,
            collider: entry
                .shape
                .map(|shape| Collider::from(shape).rounded(entry.rounding).offset(entry.offset)),
            transform,
            layers,
            is_owner: entry.owner,
            is_disabled: entry.disabled,
            is_swept: entry.swept,
            one_way: entry.one_way.map(one_way).transpose()?,
            key: entry.key.map(CollisionKey),
            children: self.nodes(entry.children, depth + 1)?,
        })
    }

    fn bits(&self, layers: &[Layer]) -> Result<u32, SceneError> {
        layers.iter().try_fold(0, |bits, layer| match layer {
            Layer::Bit(bit) => Ok(bits | 1 << bit),
            Layer::Name(name) => match bit_named(self.names, name) {
                Some(bit) => Ok(bits | 1 << bit),
                None => Err(self.unknown_layer(name)),
            },
        })
    }

    fn unknown_layer(&self, name: &str) -> SceneError {
        let known: Vec<&str> = (0..32).filter_map(|bit| self.names.get(bit)).collect();
        let error = SceneError::new(format!(
            "the layer {name:?} is not in `layer_names`, which has {known:?}"
        ));
        let offset = name.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        match self.text.get(..offset) {
            Some(before) => error.after(before),
            None => error,
        }
    }
}

/// `rotation`, and then a `turn` about Z. The last bit of glam's product differs between CPUs.
fn turned(rotation: Quat, turn: Quat) -> Quat {
    let ([x, y, z, w], sin, cos) = (rotation.to_array(), turn.z, turn.w);
    Quat::from_xyzw(cos * x - sin * y, cos * y + sin * x, cos * z + sin * w, cos * w - sin * z)
}

/// A direction that is already of unit length is kept bit for bit.
fn one_way(side: Vec2) -> Result<OneWay, SceneError> {
    let direction =
        if side.is_normalized() { Ok(Dir2::new_unchecked(side)) } else { Dir2::new(side) };
    direction.map(OneWay).map_err(|_| {
        SceneError::new(format!("`one_way: ({}, {})` is no direction", side.x, side.y))
    })
}

fn bit_named(names: &LayerNames, name: &str) -> Option<u32> {
    (0..32).find(|&bit| names.get(bit) == Some(name))
}

pub(super) fn write(scene: &CollisionScene) -> Result<String, SceneError> {
    room::check(&scene.roots)?;
    let entities = scene.roots.iter().map(|node| entry(node, &scene.layer_names)).collect();
    let file = File { entities, ..head(scene) };
    // Each root entity's fields get a line, and what is below them stays on it.
    let style = PrettyConfig::new().depth_limit(3).new_line("\n");
    Ok(options().to_string_pretty(&file, style).map_err(SceneError::new)? + "\n")
}

/// The file without its entities, on one line.
pub(super) fn head_line(scene: &CollisionScene) -> Option<String> {
    on_one_line(&head(scene))
}

/// An entity without its children, on one line.
pub(super) fn entity_line(node: &Node, names: &LayerNames) -> Option<String> {
    on_one_line(&own_entry(node, names))
}

fn on_one_line(value: &impl serde::Serialize) -> Option<String> {
    options().to_string_pretty(value, PrettyConfig::new().depth_limit(0)).ok()
}

fn head(scene: &CollisionScene) -> File<'static> {
    let names = &scene.layer_names;
    let named = (0..32).rfind(|&bit| names.get(bit).is_some()).map_or(0, |last| last + 1);
    File {
        version: VERSION,
        config: scene.config.clone(),
        layer_names: (0..named).map(|bit| names.get(bit).unwrap_or_default().to_owned()).collect(),
        entities: Vec::new(),
    }
}

fn entry<'a>(node: &Node, names: &'a LayerNames) -> Entry<'a> {
    let children = node.children.iter().map(|child| entry(child, names)).collect();
    Entry { children, ..own_entry(node, names) }
}

fn own_entry<'a>(node: &Node, names: &'a LayerNames) -> Entry<'a> {
    let list = |bits: u32| -> Vec<Layer<'a>> {
        // Of two layers with one name, only the first can be written by it.
        let layer = |bit| match names.get(bit).filter(|name| bit_named(names, name) == Some(bit)) {
            Some(name) => Layer::Name(name.into()),
            None => Layer::Bit(bit),
        };
        (0..32).filter(|bit| bits >> bit & 1 == 1).map(layer).collect()
    };
    let (Transform { translation, rotation, scale }, layers) = (node.transform, node.layers);
    let (degrees, accepts_most) = (exact_degrees(rotation), layers.filters.count_ones() > 16);
    Entry {
        name: node.name.clone(),
        shape: node.collider.as_ref().map(|collider| collider.shape.clone()),
        rounding: node.collider.as_ref().map_or(0.0, |collider| collider.rounding),
        offset: node.collider.as_ref().map_or(Vec2::ZERO, |collider| collider.offset),
        position: translation.xy(),
        z: translation.z,
        degrees: degrees.unwrap_or(0.0),
        quaternion: degrees.is_none().then_some(rotation),
        scale: Some(scale.xy()).filter(|&scale| scale != Vec2::ONE),
        scale_z: Some(scale.z).filter(|&scale| scale != 1.0),
        layers: (layers.memberships != CollisionLayers::DEFAULT.memberships)
            .then(|| list(layers.memberships)),
        accepts: (!accepts_most).then(|| list(layers.filters)),
        ignores: list(if accepts_most { !layers.filters } else { 0 }),
        owner: node.is_owner,
        disabled: node.is_disabled,
        swept: node.is_swept,
        one_way: node.one_way.map(|side| *side.0),
        key: node.key.map(|key| key.0),
        children: Vec::new(),
    }
}

/// The angle with the fewest decimals that reads back as exactly `rotation`, if any does.
pub fn exact_degrees(rotation: Quat) -> Option<f64> {
    let degrees = graze2d::internal::degrees_of(rotation);
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6].map(|unit| (degrees * unit).round() / unit);
    rounded.into_iter().find(|&degrees| turn_of(degrees) == rotation)
}
