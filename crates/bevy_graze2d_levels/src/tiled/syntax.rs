//! One reader for Tiled's XML and JSON.
//!
//! Serde shows both as the same tree: an element is a map of its attributes and children, as a JSON
//! object is of its members. The tree is never built. Each part of it goes straight to the [`Node`] of
//! the model that wants it, so limits apply as the text is read, and a bad object spoils only itself.

use std::{error::Error, fmt, iter::successors, path::Path, sync::Arc};

use quick_xml::{DeError, errors::IllFormedError};
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::model::Origin;
use crate::{
    LevelError,
    error::Warnings,
    files::{Budget, Kind},
};

/// The most levels of elements. Each group of layers is one.
pub(super) const MAX_DEPTH: usize = 64;

/// No element of Tiled's has a third as many.
const MAX_ATTRIBUTES: usize = 64;

/// A part of the model, as it is filled in. What it has no use for is skipped.
pub(super) trait Node {
    /// The node for an attribute, a child element or a JSON member. An element's text is `$text`.
    fn member(&mut self, _name: &str, _: &mut Reading) -> Option<&mut dyn Node> {
        None
    }

    /// The node for the next item of a JSON array.
    fn item(&mut self, _: &mut Reading) -> Option<&mut dyn Node> {
        None
    }

    /// Takes a string, a number or a boolean, or says what is wrong with it.
    fn scalar(&mut self, _: Scalar, _: &mut Reading) -> Result<(), String> {
        Ok(())
    }

    /// Follows the last member of an element that began on `line`, with the first fault in any of them.
    fn end(&mut self, outcome: Outcome, _line: usize, _: &mut Reading) -> Outcome {
        outcome
    }
}

/// A fault goes outwards until a node deals with it. If none does, the file is refused.
pub(super) type Outcome = Result<(), Box<LevelError>>;

#[derive(Clone, Copy)]
pub(super) enum Scalar<'a> {
    Text(&'a str),
    Number(f64),
    Bool(bool),
}

/// The state of one file's reading.
pub(super) struct Reading<'a> {
    pub(super) is_xml: bool,
    pub(super) budget: &'a mut Budget,
    pub(super) warnings: &'a mut Warnings,
    /// The tilesets and templates that the file names.
    pub(super) references: Vec<(String, Kind)>,
    path: Arc<Path>,
    text: &'a str,
    /// The furthest place in the text that has been seen, and its line.
    offset: usize,
    line: usize,
    depth: usize,
    /// The name of the last member, for a message about its value.
    member: String,
    /// The limit that stopped the reading.
    refusal: Option<String>,
}

/// Reads `text`, and returns it with the files that it names.
pub(super) fn read<T: Node + Default>(
    path: &Path,
    text: &str,
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<(T, Vec<(String, Kind)>), LevelError> {
    let mut root = T::default();
    let mut reading = Reading {
        is_xml: !text.trim_start().starts_with(['{', '[']),
        budget,
        warnings,
        references: Vec::new(),
        path: path.into(),
        text,
        offset: 0,
        line: 1,
        depth: 0,
        member: String::new(),
        refusal: None,
    };
    let filler = Filler { node: &mut root, reading: &mut reading };
    let outcome = if filler.reading.is_xml {
        let mut xml = quick_xml::de::Deserializer::from_str(text);
        xml.deserialize_map(filler).map_err(|error| {
            let reader = xml.get_ref().get_ref();
            let place = Some(reader.error_position()).filter(|&place| place > 0);
            reading.reach(place.unwrap_or(reader.buffer_position()) as usize);
            LevelError::new(path, of_xml(&error)).at_line(reading.line)
        })
    } else {
        let mut json = serde_json::Deserializer::from_str(text);
        json.deserialize_any(filler).map_err(|error| LevelError::of_json(path, &error))
    };
    match (outcome, reading.refusal) {
        (Err(error), Some(cause)) => Err(LevelError { cause, ..error }),
        (Err(error), None) => Err(error),
        (Ok(outcome), _) => outcome.map(|()| (root, reading.references)).map_err(|fault| *fault),
    }
}

fn of_xml(error: &DeError) -> String {
    match error {
        DeError::UnexpectedEof
        | DeError::InvalidXml(quick_xml::Error::IllFormed(IllFormedError::MissingEndTag(_))) => {
            "the file ends too early: restore it from a copy".into()
        }
        _ => {
            let causes = successors(Some(error as &dyn Error), |&error| error.source());
            format!(
                "the XML is broken ({}): fix it, or restore it from a copy",
                causes.last().unwrap_or(error)
            )
        }
    }
}

impl Reading<'_> {
    pub(super) fn origin(&self, line: usize) -> Origin {
        (self.path.clone(), line)
    }

    pub(super) fn fault(&self, line: usize, cause: impl fmt::Display) -> Box<LevelError> {
        Box::new(LevelError::new(&self.path, cause).at_line(line))
    }

    /// Adds a node to `list`, and counts it as so many `elements`.
    pub(super) fn push<'l, T: Default>(
        &mut self,
        list: &'l mut Vec<T>,
        elements: u64,
    ) -> &'l mut T {
        self.budget.elements += elements;
        list.push_mut(T::default())
    }

    /// The parsers tell no positions, but most strings that they hand over are slices of the text.
    fn see(&mut self, slice: &str) {
        self.reach(slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()));
    }

    fn reach(&mut self, offset: usize) {
        if let Some(passed) = self.text.as_bytes().get(self.offset..offset) {
            self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
            self.offset = offset;
        }
    }

    fn enforce<E: de::Error>(&mut self, limit: Result<(), String>) -> Result<(), E> {
        limit.map_err(|cause| E::custom(self.refusal.insert(cause)))
    }
}

/// Fills a node from whatever comes next.
struct Filler<'n, 'r, 'a> {
    node: &'n mut dyn Node,
    reading: &'r mut Reading<'a>,
}

impl Filler<'_, '_, '_> {
    fn scalar<E>(self, scalar: Scalar) -> Result<Outcome, E> {
        let Self { node, reading } = self;
        Ok(node.scalar(scalar, reading).map_err(|cause| {
            reading.fault(reading.line, format!("its {} is wrong: {cause}", reading.member))
        }))
    }
}

impl<'de> DeserializeSeed<'de> for Filler<'_, '_, '_> {
    type Value = Outcome;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Outcome, D::Error> {
        self.reading.enforce(self.reading.budget.check())?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Filler<'_, '_, '_> {
    type Value = Outcome;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Outcome, E> {
        Ok(Ok(()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Outcome, E> {
        self.scalar(Scalar::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Outcome, E> {
        self.scalar(Scalar::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Outcome, E> {
        self.scalar(Scalar::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Outcome, E> {
        self.scalar(Scalar::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Outcome, E> {
        self.reading.see(text);
        self.scalar(Scalar::Text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Outcome, A::Error> {
        let mut outcome = Ok(());
        while let Some(next) =
            items.next_element_seed(Item(Filler { node: self.node, reading: self.reading }))?
        {
            outcome = outcome.and(next);
        }
        Ok(outcome)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Outcome, A::Error> {
        let Self { node, reading } = self;
        reading.depth += 1;
        if reading.depth > MAX_DEPTH {
            reading.enforce(Err(format!(
                "groups or properties are nested more than {MAX_DEPTH} deep"
            )))?;
        }
        let (mut outcome, mut line, mut attributes) = (Ok(()), None, 0);
        while let Some(is_attribute) = members.next_key_seed(Key(reading))? {
            attributes += usize::from(is_attribute);
            if attributes > MAX_ATTRIBUTES {
                reading.enforce(Err(format!(
                    "an element has more than {MAX_ATTRIBUTES} attributes"
                )))?;
            }
            // In XML it is the value of the first attribute that tells the line, and not its name.
            if !is_attribute {
                line.get_or_insert(reading.line);
            }
            let name = std::mem::take(&mut reading.member);
            let child = node.member(&name, reading);
            reading.member = name;
            match child {
                Some(node) => {
                    outcome = outcome.and(members.next_value_seed(Filler { node, reading })?)
                }
                None if is_attribute => {
                    _ = members.next_value_seed(Filler { node: &mut (), reading })?
                }
                None => _ = members.next_value::<IgnoredAny>()?,
            }
            line.get_or_insert(reading.line);
        }
        reading.depth -= 1;
        Ok(node.end(outcome, line.unwrap_or(reading.line), reading))
    }
}

impl Node for () {}

/// Asks a node for its next item only once the array is known to have one.
struct Item<'n, 'r, 'a>(Filler<'n, 'r, 'a>);

impl<'de> DeserializeSeed<'de> for Item<'_, '_, '_> {
    type Value = Outcome;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Outcome, D::Error> {
        let Filler { node, reading } = self.0;
        match node.item(reading) {
            Some(node) => Filler { node, reading }.deserialize(deserializer),
            None => deserializer.deserialize_ignored_any(IgnoredAny).map(|_| Ok(())),
        }
    }
}

/// Puts a member's name in the reading, and tells whether it is an XML attribute.
struct Key<'r, 'a>(&'r mut Reading<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = bool;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<bool, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key<'_, '_> {
    type Value = bool;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a name")
    }

    fn visit_str<E>(self, name: &str) -> Result<bool, E> {
        let attribute = name.strip_prefix('@').filter(|_| self.0.is_xml);
        self.0.see(name);
        attribute.unwrap_or(name).clone_into(&mut self.0.member);
        Ok(attribute.is_some())
    }
}
