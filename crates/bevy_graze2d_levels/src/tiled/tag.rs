//! One start tag, with only attributes that the `tiled` crate will read as we do.

use std::fmt;

use quick_xml::{escape::escape, events::BytesStart};

/// No element of Tiled's has a third as many.
const MOST_ATTRIBUTES: usize = 64;

/// They do not matter to collisions, and the crate refuses some values that Tiled reads.
const COSMETIC: [&str; 6] = ["backgroundcolor", "color", "mode", "opacity", "tintcolor", "trans"];

pub(super) struct Tag {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
}

impl Tag {
    pub(super) fn read(start: &BytesStart) -> Result<Self, String> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut tag = Self { name: text(start.name().as_ref()), attributes: Vec::new() };
        for (index, attribute) in start.attributes().enumerate() {
            if index == MOST_ATTRIBUTES {
                return Err(format!("an element has more than {MOST_ATTRIBUTES} attributes"));
            }
            let attribute = attribute.map_err(broken)?;
            let key = text(attribute.key.as_ref());
            // The crate would take `a:width` for `width`.
            if !key.contains(':') && !COSMETIC.contains(&key.as_str()) {
                tag.attributes.push((key, attribute.unescape_value().map_err(broken)?.into()));
            }
        }
        Ok(tag)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    /// Empty if it is missing.
    pub(super) fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    /// The size of a whole number, and 0 for all else.
    pub(super) fn number(&self, key: &str) -> u64 {
        self.text(key).parse::<i64>().map_or(0, i64::unsigned_abs)
    }

    pub(super) fn set(&mut self, key: &str, value: String) {
        self.attributes.retain(|(known, _)| known != key);
        self.attributes.push((key.into(), value));
    }

    /// Gives 0 to those of `keys` that are missing.
    pub(super) fn fill_in(&mut self, keys: &[&str]) {
        for key in keys {
            if self.get(key).is_none() {
                self.set(key, "0".into());
            }
        }
    }

    pub(super) fn keep_only(&mut self, keys: &[&str]) {
        self.attributes.retain(|(key, _)| keys.contains(&key.as_str()));
    }
}

impl fmt::Display for Tag {
    /// What stands between the angle brackets.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)?;
        let mut attributes = self.attributes.iter();
        attributes.try_for_each(|(key, value)| write!(formatter, " {key}=\"{}\"", escape(value)))
    }
}

pub(super) fn broken(error: impl fmt::Display) -> String {
    format!("the XML is broken ({error}): mend it, or restore it from a copy")
}
