//! The 2D and the 3D plugin in one app.

use bevy_graze2d::prelude as flat;

use super::*;

#[test]
fn each_has_its_own_colliders_settings_markers_and_counts() {
    let mut app = new_app();
    app.add_plugins(flat::CollisionPlugin)
        .insert_resource(CollisionConfig::default().with_touching(Touching::Counted));
    let world = app.world_mut();
    // They touch in 3D, and overlap when seen from the front.
    let [_, second] = [0.0, 1.0].map(|z| {
        world
            .spawn((
                Collider::default(),
                flat::Collider::default(),
                Transform::from_xyz(0.0, 0.0, z),
            ))
            .id()
    });
    world.spawn((flat::Collider::default(), Transform::from_xyz(1.0, 0.0, 0.0)));
    app.update();
    assert_eq!(
        drain::<CollisionStarted>(&mut app).iter().map(|it| it.contact.depth).collect::<Vec<_>>(),
        [0.0]
    );
    assert_eq!(
        drain::<flat::CollisionStarted>(&mut app)
            .iter()
            .map(|it| it.contact.depth)
            .collect::<Vec<_>>(),
        [1.0]
    );
    let world = app.world_mut();
    assert_eq!(
        (
            world.resource::<CollisionStats>().counts.colliders,
            world.resource::<flat::CollisionStats>().counts.colliders
        ),
        (2, 3)
    );
    assert_ne!(CollisionStats::CONTACTS, flat::CollisionStats::CONTACTS);

    world.entity_mut(second).insert((ColliderDisabled, Teleported, flat::Teleported));
    app.configure_sets(PostUpdate, flat::CollisionSystems.run_if(|| false)).update();
    assert_eq!(
        (drain::<CollisionEnded>(&mut app).len(), drain::<flat::CollisionEnded>(&mut app).len()),
        (1, 0)
    );
    let second = app.world().entity(second);
    assert!(!second.contains::<Teleported>() && second.contains::<flat::Teleported>());
}

#[cfg(feature = "scene")]
#[test]
fn each_loads_and_captures_only_its_own_scenes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, shape) in [("a.collision.ron", "Circle"), ("a.collision3d.ron", "Sphere")] {
        let text = format!(
            "(version: 1, entities: [(name: \"{shape}\", children: [(shape: {shape}(radius: 1))])])"
        );
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut app = new_app();
    let assets =
        bevy_asset::AssetPlugin { file_path: folder.path().to_string_lossy().into(), ..default() };
    app.add_plugins((
        assets,
        flat::CollisionPlugin,
        flat::CollisionScenePlugin,
        CollisionScenePlugin,
    ));
    let server = app.world().resource::<bevy_asset::AssetServer>().clone();
    app.world_mut().spawn(flat::CollisionSceneRoot(server.load("a.collision.ron")));
    app.world_mut().spawn(CollisionSceneRoot(server.load("a.collision3d.ron")));
    let began = std::time::Instant::now();
    while app.world_mut().query::<&Name>().iter(app.world()).count() < 2 {
        assert!(began.elapsed().as_secs() < 60, "the scenes do not load");
        app.update();
    }
    let solid = CollisionScene::capture(app.world()).unwrap().to_text().unwrap();
    let plane = flat::CollisionScene::capture(app.world()).unwrap().to_text().unwrap();
    assert!(
        solid.contains("Sphere(")
            && !solid.contains("Circle")
            && plane.contains("Circle(")
            && !plane.contains("Sphere")
    );
}
