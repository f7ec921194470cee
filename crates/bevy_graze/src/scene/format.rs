//! The text of a scene file, field by field. `docs/scene-format.md` describes it for users.

use std::{borrow::Cow, fmt};

use bevy_math::Quat;
use graze::Vector;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::room;
use crate::scene::SceneTypes;

/// The version that this release writes, and the newest that it reads.
pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "CollisionScene", deny_unknown_fields, bound = "")]
pub(super) struct File<'a, P: SceneTypes> {
    #[serde(deserialize_with = "known_version::<P, _>")]
    pub(super) version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) config: Option<P::Config>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "layer_names")]
    pub(super) layer_names: Vec<String>,
    #[serde(default, borrow, deserialize_with = "room::entities")]
    pub(super) entities: Vec<Entry<'a, P>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Entity", deny_unknown_fields, bound = "")]
pub(super) struct Entry<'a, P: SceneTypes> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) shape: Option<P::Shape>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) rounding: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) offset: P::Vector,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) position: P::Vector,
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "only_in_2d::<P, _, _>"
    )]
    pub(super) z: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) degrees: P::Degrees,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) quaternion: Option<Quat>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) scale: Option<P::Vector>,
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "only_in_2d::<P, _, _>"
    )]
    pub(super) scale_z: Option<f32>,
    #[serde(default, borrow, skip_serializing_if = "Option::is_none")]
    pub(super) layers: Option<Vec<Layer<'a>>>,
    #[serde(default, borrow, skip_serializing_if = "Option::is_none")]
    pub(super) accepts: Option<Vec<Layer<'a>>>,
    #[serde(default, borrow, skip_serializing_if = "is_default")]
    pub(super) ignores: Vec<Layer<'a>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) owner: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) disabled: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) swept: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) one_way: Option<P::Vector>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) key: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) space: Option<u32>,
    #[serde(
        default,
        borrow,
        skip_serializing_if = "Vec::is_empty",
        deserialize_with = "room::entities"
    )]
    pub(super) children: Vec<Entry<'a, P>>,
}

/// A name is borrowed from the text where it can be, which tells an error where it stands.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Layer<'a> {
    Bit(u32),
    Name(Cow<'a, str>),
}

impl<'de: 'a, 'a> Deserialize<'de> for Layer<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LayerVisitor)
    }
}

struct LayerVisitor;

impl<'de> de::Visitor<'de> for LayerVisitor {
    type Value = Layer<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a layer's name in quotes, or its number from 0 to 31")
    }

    fn visit_u64<E: de::Error>(self, bit: u64) -> Result<Self::Value, E> {
        match bit {
            0..32 => Ok(Layer::Bit(bit as u32)),
            _ => Err(E::invalid_value(de::Unexpected::Unsigned(bit), &self)),
        }
    }

    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<Self::Value, E> {
        Ok(Layer::Name(name.into()))
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(Layer::Name(name.to_owned().into()))
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn only_in_2d<'de, P: SceneTypes, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    match P::Vector::AXES {
        2 => T::deserialize(deserializer),
        _ => Err(de::Error::custom(
            "`z` and `scale_z` are for 2D scenes: give `position` and `scale` three numbers",
        )),
    }
}

fn known_version<'de, P: SceneTypes, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version @ 1..=VERSION => Ok(version),
        0 => Err(de::Error::custom("there is no format version 0: the first is 1")),
        newer => Err(de::Error::custom(format!(
            "this is format version {newer}, but this release reads up to {VERSION}: upgrade {}",
            P::CRATE
        ))),
    }
}

fn layer_names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let names = Vec::<String>::deserialize(deserializer)?;
    match names.len() {
        ..=32 => Ok(names),
        count => {
            Err(de::Error::custom(format!("there are {count} layer names, but only 32 layers")))
        }
    }
}
