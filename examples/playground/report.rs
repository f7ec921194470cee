//! A scene's contacts, found with no window.

use std::io::{self, Write};

use bevy::{ecs::system::RunSystemOnce, log::LogPlugin, prelude::*};
use bevy_graze2d::prelude::*;
use serde::Serialize;

use crate::{Choice, Content};

#[derive(Serialize)]
pub(crate) struct Report {
    /// Those that take part: disabled and invalid ones do not.
    colliders: usize,
    contacts: Vec<Row>,
    /// What was left out of a level, and why it may have no collider.
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Row {
    entity: String,
    other: String,
    normal: [f32; 2],
    depth: f32,
    points: Vec<[f32; 2]>,
}

impl Report {
    pub(crate) fn of(content: &Content, choice: &Choice) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, LogPlugin::default(), CollisionPlugin));
        let warnings = content.spawn(app.world_mut(), choice);
        app.update();
        let report = app.world_mut().run_system_once(Self::gather).expect("the plugin was added");
        Self { warnings, ..report }
    }

    fn gather(collisions: Collisions, stats: Res<CollisionStats>, names: Query<&Name>) -> Self {
        let name = |entity: Entity| names.get(entity).map_or(entity.to_string(), Name::to_string);
        let row = |hit: Collision| Row {
            entity: name(hit.entity),
            other: name(hit.other),
            normal: hit.contact.normal.into(),
            depth: hit.contact.depth,
            points: hit.contact.points().iter().map(Vec2::to_array).collect(),
        };
        let contacts = collisions.iter().map(row).collect();
        Self { colliders: stats.counts.colliders, contacts, warnings: Vec::new() }
    }

    pub(crate) fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    pub(crate) fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "Colliders: {}. Contacts: {}.", self.colliders, self.contacts.len())?;
        for Row { entity, other, normal: [x, y], depth, .. } in &self.contacts {
            let pair = format!("{entity} and {other}");
            writeln!(out, "{pair:32} normal ({x:6.3}, {y:6.3})  depth {depth}")?;
        }
        Ok(())
    }
}
