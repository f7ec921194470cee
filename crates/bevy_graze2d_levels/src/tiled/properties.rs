//! Tiled's names, classes and properties, as a [`LevelItem`].

use std::collections::BTreeMap;

use tiled::{ObjectData, Properties, PropertyValue};

use crate::{
    LevelItem,
    item::{Labels, Role},
};

pub(super) fn item_of_object(object: &ObjectData, within: &LevelItem) -> LevelItem {
    item_of(
        Role::Object(object.id()),
        [&object.name, &object.user_type],
        &object.properties,
        Some(within),
    )
}

pub(super) fn item_of(
    role: Role,
    [name, class]: [&str; 2],
    properties: &Properties,
    within: Option<&LevelItem>,
) -> LevelItem {
    let mut texts = BTreeMap::new();
    by_name(properties).for_each(|(name, value)| add_text(&mut texts, name.clone(), value));
    Labels {
        role,
        name: name.into(),
        class: class.into(),
        properties: texts,
        within: within.cloned(),
    }
    .into()
}

fn add_text(texts: &mut BTreeMap<String, String>, name: String, value: &PropertyValue) {
    let text = match value {
        PropertyValue::BoolValue(value) => value.to_string(),
        PropertyValue::FloatValue(value) => value.to_string(),
        PropertyValue::IntValue(value) => value.to_string(),
        PropertyValue::ObjectValue(id) => id.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ColorValue(color) => {
            format!("#{:02x}{:02x}{:02x}{:02x}", color.alpha, color.red, color.green, color.blue)
        }
        PropertyValue::ListValue(list) => {
            list.iter()
                .enumerate()
                .for_each(|(index, value)| add_text(texts, format!("{name}.{index}"), value));
            list.len().to_string()
        }
        PropertyValue::ClassValue { property_type, properties } => {
            by_name(properties)
                .for_each(|(member, value)| add_text(texts, format!("{name}.{member}"), value));
            property_type.clone()
        }
    };
    texts.insert(name, text);
}

/// A property `a.b` and the member `b` of a property `a` share a name, and the first must always win.
fn by_name(properties: &Properties) -> impl Iterator<Item = (&String, &PropertyValue)> {
    BTreeMap::from_iter(properties).into_iter()
}
