//! A scene's contacts, found with no window, by the plugin whose prelude is `crate::plugin`.

use bevy::{ecs::system::RunSystemOnce, log::LogPlugin, prelude::*};

use crate::{
    plugin::*,
    printing::{Report, Row},
};

/// `spawn` fills the app, and returns its warnings.
pub(crate) fn of(spawn: impl FnOnce(&mut App) -> Vec<String>) -> Report {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, LogPlugin::default(), CollisionPlugin));
    let warnings = spawn(&mut app);
    app.update();
    Report { warnings, ..app.world_mut().run_system_once(gather).expect("the plugin was added") }
}

fn gather(collisions: Collisions, stats: Res<CollisionStats>, names: Query<&Name>) -> Report {
    let name = |entity: Entity| names.get(entity).map_or(entity.to_string(), Name::to_string);
    let row = |hit: Collision| Row {
        entity: name(hit.entity),
        other: name(hit.other),
        normal: hit.contact.normal.to_array().into(),
        depth: hit.contact.depth,
        points: hit.contact.points().iter().map(|point| point.to_array().into()).collect(),
    };
    let contacts = collisions.iter().map(row).collect();
    Report { colliders: stats.counts.colliders, contacts, warnings: Vec::new() }
}
