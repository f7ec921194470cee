//! Between a scene and its text.

use graze::{CollisionLayers, Vector};
use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};

use super::{
    Aside, MAX_DEPTH, Node, Placement, Scene, SceneError,
    format::{Entry, File, Layer, VERSION},
    room,
};
use crate::{LayerNames, scene::SceneTypes};

fn options<P: SceneTypes>() -> Options {
    // Each level of children is four levels to the parser, and the rest of an entity a few more.
    // A shape within another is up to ten.
    let recursion_limit = 4 * (MAX_DEPTH + 8) + 10 * P::MAX_NESTING;
    Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(recursion_limit)
}

pub(super) fn too_deep() -> SceneError {
    SceneError::new(format!("children are nested more than {MAX_DEPTH} deep"))
}

pub(super) fn read<P: SceneTypes>(text: &str) -> Result<Scene<P>, SceneError> {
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
    let file: File<P> =
        options::<P>().from_str(text).map_err(|error| in_plain_words::<P>(error, text))?;
    let mut layer_names = LayerNames::default();
    (0..).zip(file.layer_names).for_each(|(bit, name)| layer_names.set(bit, name));
    let roots = Reader { text, names: &layer_names }.nodes(file.entities, 0)?;
    Ok(Scene { config: file.config, layer_names, roots, source: Aside(None) })
}

fn in_plain_words<P: SceneTypes>(error: SpannedError, text: &str) -> SceneError {
    let code = error.code.clone();
    let error = SceneError::of_ron(error);
    let is_at_end = error.position == SceneError::new("").after(text).position;
    let cause = match code {
        ron::Error::ExceededRecursionLimit => {
            format!("{}, or shapes more than {}", too_deep().cause, P::MAX_NESTING)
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
    fn nodes<P: SceneTypes>(
        &self,
        entries: Vec<Entry<P>>,
        depth: usize,
    ) -> Result<Vec<Node<P>>, SceneError> {
        if depth >= MAX_DEPTH && !entries.is_empty() {
            return Err(too_deep());
        }
        entries.into_iter().map(|entry| self.node(entry, depth)).collect()
    }

    fn node<P: SceneTypes>(&self, entry: Entry<P>, depth: usize) -> Result<Node<P>, SceneError> {
        let bits_or =
            |layers: Option<Vec<Layer>>, usual| layers.map_or(Ok(usual), |list| self.bits(&list));
        let layers = CollisionLayers::new(
            bits_or(entry.layers, CollisionLayers::DEFAULT.memberships)?,
            bits_or(entry.accepts, CollisionLayers::DEFAULT.filters)?
                & !self.bits(&entry.ignores)?,
        );
        let Entry { position, z, degrees, quaternion, scale, scale_z, .. } = entry;
        let transform =
            P::transform(Placement { position, z, degrees, quaternion, scale, scale_z });
        let one_way = |side: P::Vector| {
            P::one_way(side).ok_or_else(|| {
                let numbers =
                    Vec::from_iter((0..P::Vector::AXES).map(|axis| side[axis].to_string()));
                SceneError::new(format!("`one_way: ({})` is no direction", numbers.join(", ")))
            })
        };
        Ok(Node {
            id: Aside(None),
            name: entry.name,
            collider: entry.shape.map(|shape| P::collider(shape, entry.rounding, entry.offset)),
            transform,
            layers,
            is_owner: entry.owner,
            is_disabled: entry.disabled,
            is_swept: entry.swept,
            one_way: entry.one_way.map(one_way).transpose()?,
            key: entry.key.map(Into::into),
            space: entry.space.map(Into::into),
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

fn bit_named(names: &LayerNames, name: &str) -> Option<u32> {
    (0..32).find(|&bit| names.get(bit) == Some(name))
}

pub(super) fn write<P: SceneTypes>(scene: &Scene<P>) -> Result<String, SceneError> {
    room::check(&scene.roots)?;
    let entities = scene.roots.iter().map(|node| entry(node, &scene.layer_names)).collect();
    let file = File { entities, ..head(scene) };
    // Each root entity's fields get a line, and what is below them stays on it.
    let style = PrettyConfig::new().depth_limit(3).new_line("\n");
    Ok(options::<P>().to_string_pretty(&file, style).map_err(SceneError::new)? + "\n")
}

/// The file without its entities, on one line.
pub(super) fn head_line<P: SceneTypes>(scene: &Scene<P>) -> Option<String> {
    on_one_line::<P>(&head(scene))
}

/// An entity without its children, on one line.
pub(super) fn entity_line<P: SceneTypes>(node: &Node<P>, names: &LayerNames) -> Option<String> {
    on_one_line::<P>(&own_entry(node, names))
}

fn on_one_line<P: SceneTypes>(value: &impl serde::Serialize) -> Option<String> {
    options::<P>().to_string_pretty(value, PrettyConfig::new().depth_limit(0)).ok()
}

fn head<P: SceneTypes>(scene: &Scene<P>) -> File<'static, P> {
    let names = &scene.layer_names;
    let named = (0..32).rfind(|&bit| names.get(bit).is_some()).map_or(0, |last| last + 1);
    File {
        version: VERSION,
        config: scene.config.clone(),
        layer_names: (0..named).map(|bit| names.get(bit).unwrap_or_default().to_owned()).collect(),
        entities: Vec::new(),
    }
}

fn entry<'a, P: SceneTypes>(node: &Node<P>, names: &'a LayerNames) -> Entry<'a, P> {
    let children = node.children.iter().map(|child| entry(child, names)).collect();
    Entry { children, ..own_entry(node, names) }
}

fn own_entry<'a, P: SceneTypes>(node: &Node<P>, names: &'a LayerNames) -> Entry<'a, P> {
    let list = |bits: u32| -> Vec<Layer<'a>> {
        // Of two layers with one name, only the first can be written by it.
        let layer = |bit| match names.get(bit).filter(|name| bit_named(names, name) == Some(bit)) {
            Some(name) => Layer::Name(name.into()),
            None => Layer::Bit(bit),
        };
        (0..32).filter(|bit| bits >> bit & 1 == 1).map(layer).collect()
    };
    let (layers, described) = (node.layers, node.collider.as_ref().map(P::describe));
    let Placement { position, z, degrees, quaternion, scale, scale_z } =
        P::placement(&node.transform);
    let accepts_most = layers.filters.count_ones() > 16;
    Entry {
        name: node.name.clone(),
        shape: described.map(|(shape, ..)| shape.clone()),
        rounding: described.map_or(0.0, |(_, rounding, _)| rounding),
        offset: described.map_or(P::Vector::ZERO, |(.., offset)| offset),
        position,
        z,
        degrees,
        quaternion,
        scale,
        scale_z,
        layers: (layers.memberships != CollisionLayers::DEFAULT.memberships)
            .then(|| list(layers.memberships)),
        accepts: (!accepts_most).then(|| list(layers.filters)),
        ignores: list(if accepts_most { !layers.filters } else { 0 }),
        owner: node.is_owner,
        disabled: node.is_disabled,
        swept: node.is_swept,
        one_way: node.one_way.map(Into::into),
        key: node.key.map(Into::into),
        space: node.space.map(Into::into),
        children: Vec::new(),
    }
}
