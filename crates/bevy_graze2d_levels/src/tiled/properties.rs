//! Tiled's classes and properties, as tables of text.

use std::collections::BTreeMap;

use super::{
    model::{Labels, Property, Value},
    syntax::MAX_DEPTH,
};
use crate::{error::quoted, files::Budget, item::Properties};

impl Property {
    /// Checks the value against its type, and gives it the one spelling that XML and JSON share.
    pub(super) fn normalize(&mut self) -> Result<(), String> {
        let text = self.value.text.trim();
        let normal = match (self.kind.as_str(), text) {
            // Tiled writes a colour that has not been chosen with no value.
            ("color", "") => {
                self.is_unset = true;
                return Ok(());
            }
            ("bool", "true" | "1") => Some("true".into()),
            ("bool", "false" | "0") => Some("false".into()),
            ("bool", _) => None,
            ("float", _) => text.parse::<f32>().ok().map(|number| number.to_string()),
            ("int" | "object", _) => text.parse::<i64>().ok().map(|number| number.to_string()),
            ("color", _) => color(text.trim_start_matches('#')),
            _ => return Ok(()),
        };
        self.value.text = normal.ok_or_else(|| format!("{} is no {}", quoted(text), self.kind))?;
        Ok(())
    }
}

fn color(digits: &str) -> Option<String> {
    let alpha = match digits.len() {
        6 => 0xff00_0000,
        8 => 0,
        _ => return None,
    };
    u32::from_str_radix(digits, 16).ok().map(|color| format!("#{:08x}", alpha | color))
}

/// Makes each table once, however many things share it.
pub(super) struct Tables<'a> {
    /// The default properties of each class of the project.
    classes: BTreeMap<&'a str, &'a Value>,
    /// By the address of the value in the model.
    made: BTreeMap<usize, Properties>,
}

impl<'a> Tables<'a> {
    /// Of two `classes` with one name, the first counts.
    pub(super) fn new(classes: &'a [Labels]) -> Self {
        let classes = classes.iter().rev().map(|class| (class.name.as_str(), &class.properties));
        Self { classes: classes.collect(), made: BTreeMap::new() }
    }

    /// The table of `properties`, unless it is empty.
    pub(super) fn of(&mut self, properties: &'a Value, budget: &mut Budget) -> Option<Properties> {
        self.table(properties, 0, budget)
    }

    pub(super) fn defaults(&mut self, class: &str, budget: &mut Budget) -> Option<Properties> {
        self.of(self.classes.get(class)?, budget)
    }

    fn table(
        &mut self,
        properties: &'a Value,
        depth: usize,
        budget: &mut Budget,
    ) -> Option<Properties> {
        if properties.parts.is_empty() || depth > MAX_DEPTH {
            return None;
        }
        let address = std::ptr::from_ref(properties).addr();
        if !self.made.contains_key(&address) {
            // A class that is its own member finds this.
            self.made.insert(address, Properties::default());
            let mut table = BTreeMap::new();
            self.add_parts(&mut table, "", properties, depth, budget);
            self.made.insert(address, table.into());
        }
        self.made.get(&address).cloned()
    }

    fn add_parts(
        &mut self,
        table: &mut BTreeMap<String, String>,
        prefix: &str,
        value: &'a Value,
        depth: usize,
        budget: &mut Budget,
    ) {
        // A property `a.b` and the member `b` of a property `a` share a name, and the first must win.
        let mut parts: Vec<_> =
            value.parts.iter().filter(|part| !part.is_unset).enumerate().collect();
        parts.sort_by_key(|(_, part)| &part.name);
        for (index, Property { name, kind, class, value, .. }) in parts {
            if budget.is_spent() {
                return;
            }
            let name = format!("{prefix}{}", name.clone().unwrap_or_else(|| index.to_string()));
            let is_list =
                kind == "list" || value.parts.first().is_some_and(|part| part.name.is_none());
            let defaults = self.classes.get(class.as_str()).copied();
            let defaults = defaults.and_then(|defaults| self.table(defaults, depth + 1, budget));
            for (member, text) in defaults.iter().flat_map(|defaults| defaults.iter()) {
                if !budget.is_spent() {
                    insert(table, format!("{name}.{member}"), text.clone(), budget);
                }
            }
            self.add_parts(table, &format!("{name}."), value, depth + 1, budget);
            let text = match (is_list, kind.as_str()) {
                (true, _) => value.parts.iter().filter(|part| !part.is_unset).count().to_string(),
                (_, "class") => class.clone(),
                // JSON does not name the class of a member, but the defaults have.
                _ if !value.parts.is_empty() && table.contains_key(&name) => continue,
                _ => value.text.clone(),
            };
            insert(table, name, text, budget);
        }
    }
}

fn insert(table: &mut BTreeMap<String, String>, name: String, text: String, budget: &mut Budget) {
    budget.add_property(&name, &text);
    table.insert(name, text);
}
