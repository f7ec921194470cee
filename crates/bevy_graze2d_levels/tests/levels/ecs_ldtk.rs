//! The colliders line up with the cells that `bevy_ecs_ldtk` spawns.

use bevy::prelude::*;
use bevy_ecs_ldtk::{
    ldtk::{
        Definitions, EntityDefinition, IntGridValueDefinition, LayerDefinition, LdtkJson,
        Level as Room, Type,
    },
    prelude::*,
};
use bevy_graze2d_levels::prelude::{Collides, LdtkCollisionPlugin, LevelRules};

use crate::stage::{Stage, blank_images};

/// Writes a project of two levels, whose height is no whole number of cells.
fn write_project(stage: &Stage, has_own_files: bool) {
    let value = |value, name: &str| IntGridValueDefinition {
        value,
        identifier: Some(name.into()),
        ..default()
    };
    let int_grid_values = vec![value(1, "rock"), value(2, "ladder")];
    let definition = LayerDefinition {
        uid: 5,
        purple_type: Type::IntGrid,
        grid_size: 8,
        int_grid_values,
        ..default()
    };
    let layer = LayerInstance {
        layer_instance_type: Type::IntGrid,
        layer_def_uid: 5,
        c_wid: 3,
        c_hei: 2,
        grid_size: 8,
        px_total_offset_x: 1,
        px_total_offset_y: 2,
        int_grid_csv: vec![1, 0, 2, 0, 0, 1],
        ..default()
    };
    // Twice as wide as its definition, so that crate scales it.
    let door = EntityInstance {
        identifier: "Door".into(),
        iid: "door".into(),
        def_uid: 9,
        px: IVec2::new(10, 60),
        pivot: vec2(0.5, 1.0),
        width: 8,
        height: 6,
        ..default()
    };
    let things = LayerInstance {
        layer_instance_type: Type::Entities,
        entity_instances: vec![door],
        int_grid_csv: Vec::new(),
        ..layer.clone()
    };
    let entities = vec![EntityDefinition { uid: 9, width: 4, height: 6, ..default() }];
    let room = |(name, world_x): (&str, i32)| {
        let room = Room {
            iid: name.into(),
            world_x,
            world_y: 30,
            px_wid: 24,
            px_hei: 13,
            layer_instances: Some(vec![things.clone(), layer.clone()]),
            ..default()
        };
        let file = format!("{name}.ldtkl");
        stage.write(&file, serde_json::to_string(&room).unwrap());
        if has_own_files {
            Room { layer_instances: None, external_rel_path: Some(file), ..room }
        } else {
            room
        }
    };
    let project = LdtkJson {
        defs: Definitions { layers: vec![definition], entities, ..default() },
        levels: [("a", -50), ("b", 100)].map(room).into(),
        external_levels: has_own_files,
        ..default()
    };
    stage.write("world.ldtk", serde_json::to_string(&project).unwrap());
}

fn stage_with_rock(has_own_files: bool) -> (Stage, Entity) {
    let mut stage = Stage::new();
    stage.app.add_plugins((blank_images, LdtkPlugin, LdtkCollisionPlugin));
    write_project(&stage, has_own_files);
    let world = stage.app.world_mut();
    let level_spawn_behavior =
        LevelSpawnBehavior::UseWorldTranslation { load_level_neighbors: false };
    world.insert_resource(LdtkSettings { level_spawn_behavior, ..default() });
    let ldtk_handle = world.resource::<AssetServer>().load("world.ldtk").into();
    let rules = LevelRules::new(|item| (item.class() == "rock").then(Collides::default));
    let root = world.spawn((LdtkWorldBundle { ldtk_handle, ..default() }, rules)).id();
    (stage, root)
}

#[test]
fn new_rules_replace_the_colliders_and_an_entitys_is_on_that_crates_entity() {
    let (mut stage, root) = stage_with_rock(false);
    stage.app.insert_resource(LevelSelection::index(1));
    stage.step_until(|stage| stage.colliders() == 1);
    let doors = LevelRules::new(|item| {
        item.matches("Door").then(|| Collides::default().with_whole_tiles(true))
    });
    stage.app.world_mut().entity_mut(root).insert(doors);
    stage.app.update();
    assert_eq!(stage.colliders(), 1);
    stage.expect(&[(107.0, 86.0), (115.0, 92.0)], &[(106.9, 90.0), (110.0, 92.1)]);
    assert_eq!(stage.get::<EntityIid>(110.0, 90.0).as_str(), "door");
}

#[test]
fn each_chosen_cell_is_solid_where_it_is_drawn_and_goes_with_its_level() {
    for has_own_files in [false, true] {
        let (mut stage, _) = stage_with_rock(has_own_files);
        for (index, x) in [(0, -50.0), (1, 100.0)] {
            stage.app.insert_resource(LevelSelection::index(index));
            stage.step_until(|stage| {
                stage.nearest(vec2(x, -30.0)).is_some_and(|hit| hit.distance < 9.0)
            });
            assert_eq!(stage.colliders(), 1);
            let world = stage.app.world_mut();
            let mut cells = world.query::<(&IntGridCell, &GlobalTransform)>();
            let cells: Vec<_> =
                cells.iter(world).map(|(cell, place)| (cell.value, place.translation())).collect();
            assert_eq!(cells.len(), 3);
            for (value, Vec3 { x, y, .. }) in cells {
                let corners = [(x - 3.9, -y - 3.9), (x + 3.9, -y + 3.9)];
                if value == 1 {
                    stage.expect(&corners, &[(x - 4.1, -y)])
                } else {
                    stage.expect(&[], &corners)
                }
            }
        }
    }
}
