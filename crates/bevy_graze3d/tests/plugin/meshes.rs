//! Colliders from a `Mesh`, and from a hierarchy of them.

use bevy_asset::{AssetApp, AssetPlugin, Assets, Handle, RenderAssetUsages};
use bevy_graze3d::{Shape, mesh::MeshError};
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology::*};

use super::*;

/// A ribbon along X that faces up, as a strip.
fn ribbon(topology: bevy_mesh::PrimitiveTopology, indices: Option<Indices>) -> Mesh {
    let points =
        Vec::from_iter((0..8).map(|index| vec3((index / 2) as f32, 0.0, (index % 2) as f32)));
    let mesh = Mesh::new(topology, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, points);
    indices.into_iter().fold(mesh, Mesh::with_inserted_indices)
}

#[test]
fn every_topology_of_triangles_is_read_as_it_is_drawn() {
    let hits = |mesh: Mesh| {
        let shape = Collider::from_mesh(&mesh).unwrap().at(Vec3::ZERO).unwrap();
        let drop = |step: u8| {
            shape.cast_ray(vec3(0.25 + 0.5 * f32::from(step), 1.0, 0.5), Vec3::NEG_Y, 2.0)
        };
        let index = |hit: bevy_graze3d::Impact| match hit.part {
            Some(Part::Index(index)) if !hit.is_back_face => index as i32,
            _ => panic!("{hit:?}"),
        };
        [0, 1, 2, 3, 4, 5].map(|step| drop(step).map_or(-1, index))
    };
    assert_eq!(hits(ribbon(TriangleStrip, None)), [0, 1, 2, 3, 4, 5]);
    let broken = [
        Indices::U16(vec![0, 1, 2, u16::MAX, 4, 5, 6, 7]),
        Indices::U32(vec![0, 1, 2, u32::MAX, 4, 5, 6, 7]),
    ];
    assert_eq!(broken.map(|it| hits(ribbon(TriangleStrip, Some(it)))), [[0, -1, -1, -1, 1, 2]; 2]);
    assert_eq!(
        hits(ribbon(TriangleList, Some(Indices::U32(vec![4, 5, 6, 0, 1, 2, 7])))),
        [1, -1, -1, -1, 0, -1]
    );
    assert_eq!(
        hits(ribbon(TriangleList, Some(Indices::U16(vec![0, 1, 2]))).with_duplicated_vertices()),
        [0, -1, -1, -1, -1, -1]
    );
    let hull =
        Collider::hull_from_mesh(&ribbon(TriangleList, Some(Indices::U16(vec![0, 1, 2])))).unwrap();
    assert_eq!(hull.at(Vec3::ZERO).unwrap().vertices().len(), 3);
}

#[test]
fn a_bad_mesh_is_an_error_that_names_the_cause() {
    let mut taken = ribbon(TriangleStrip, None);
    taken.take_gpu_data().unwrap();
    for (mesh, cause) in [
        (ribbon(LineList, None), MeshError::NotTriangles),
        (ribbon(TriangleList, Some(Indices::U16(vec![0, 1, 8]))), MeshError::BadIndex(8)),
        (Mesh::new(TriangleList, RenderAssetUsages::default()), MeshError::NoPositions),
        (taken, MeshError::NoPositions),
    ] {
        assert_eq!(
            [Collider::from_mesh(&mesh), Collider::hull_from_mesh(&mesh)],
            [Err(cause), Err(cause)]
        );
    }
}

#[derive(Resource, Default)]
struct Builds(usize);

fn app_with_assets() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), CollisionPlugin))
        .init_asset::<Mesh>()
        .init_resource::<Builds>()
        .add_observer(|_: On<MeshCollidersBuilt>, mut builds: ResMut<Builds>| builds.0 += 1);
    app
}

fn meshes(app: &mut App) -> Mut<'_, Assets<Mesh>> {
    app.world_mut().resource_mut()
}

/// A node with these primitives, as the glTF loader spawns it.
fn node(app: &mut App, parent: Entity, name: &str, primitives: &[&Handle<Mesh>]) -> Entity {
    let node = app
        .world_mut()
        .spawn((Name::new(name.to_string()), Transform::default(), ChildOf(parent)))
        .id();
    for &mesh in primitives {
        app.world_mut().spawn((Name::new("Mesh.Material"), Mesh3d(mesh.clone()), ChildOf(node)));
    }
    node
}

fn described(app: &App, entity: Entity) -> String {
    let shape = match app.world().get::<Collider>(entity).map(|collider| &collider.shape) {
        Some(Shape::TriangleMesh(mesh)) => format!("{} triangles", mesh.triangles().len()),
        Some(Shape::ConvexHull(hull)) => format!("{} corners", hull.vertices().len()),
        other => format!("{other:?}"),
    };
    app.world()
        .get::<CollisionLayers>(entity)
        .map_or(shape.clone(), |layers| format!("{shape} on {}", layers.memberships))
}

#[test]
fn rules_go_by_the_nearest_name_and_instances_share_their_triangles() {
    let mut app = app_with_assets();
    let [block, strip, lines] =
        [Cuboid::default().into(), ribbon(TriangleStrip, None), ribbon(LineList, None)]
            .map(|it| meshes(&mut app).add(it));
    let rules = MeshColliders::new(MeshRule::triangles().with_layers(CollisionLayers::on(2)))
        .with_rule("Crate*", MeshRule::hull())
        .with_rule("Garden", MeshRule::none().with_layers(CollisionLayers::on(4)))
        .with_rule("*rock", MeshRule::triangles());
    let root = app.world_mut().spawn(rules).id();
    let garden = node(&mut app, root, "Garden", &[&strip]);
    let nodes = [
        (root, "Wall", &[&block][..]),
        (root, "Wall.001", &[&block]),
        (root, "House", &[&block, &lines, &strip]),
        (root, "Crate rock", &[&block]),
        (garden, "Fern", &[&strip]),
        (garden, "Big rock", &[&block]),
        (root, "Wire", &[&lines]),
        (root, "Own", &[&block]),
    ]
    .map(|(parent, name, primitives)| node(&mut app, parent, name, primitives));
    app.world_mut().entity_mut(nodes[7]).insert((Collider::sphere(1.0), CollisionLayers::on(8)));
    app.update();
    let expected = [
        "12 triangles on 2",
        "12 triangles on 2",
        "18 triangles on 2",
        "8 corners on 2",
        "None",
        "12 triangles on 4",
        "None on 2",
        "Some(Sphere { radius: 1.0 }) on 8",
    ];
    assert_eq!(nodes.map(|node| described(&app, node)), expected);
    assert_eq!(app.world().resource::<CollisionStats>().counts.colliders, 6);
    let points = |node| match &app.world().get::<Collider>(node).unwrap().shape {
        Shape::TriangleMesh(mesh) => mesh.points().as_ptr(),
        shape => panic!("{shape:?}"),
    };
    assert_eq!(points(nodes[0]), points(nodes[1]));

    app.world_mut().entity_mut(root).insert(MeshColliders::new(MeshRule::hull()));
    app.world_mut().entity_mut(garden).insert(MeshColliders::new(MeshRule::none()));
    app.update();
    assert_eq!(
        [0, 5, 7].map(|index| described(&app, nodes[index])),
        ["8 corners", "None", expected[7]]
    );
    app.world_mut().entity_mut(root).remove::<MeshColliders>();
    app.update();
    assert_eq!([0, 7].map(|index| described(&app, nodes[index])), ["None", expected[7]]);
}

#[test]
fn it_waits_for_meshes_and_follows_their_changes() {
    let mut app = app_with_assets();
    let (late, block) =
        (meshes(&mut app).reserve_handle(), meshes(&mut app).add(Cuboid::default()));
    let root = app.world_mut().spawn((MeshColliders::default(), Mesh3d(block.clone()))).id();
    let floor = node(&mut app, root, "Floor", &[&late]);
    let after = |app: &mut App| {
        (0..3).for_each(|_| app.update());
        (described(app, floor), app.world().resource::<Builds>().0)
    };
    assert_eq!(
        (after(&mut app), described(&app, root)),
        (("None".into(), 0), "12 triangles".into())
    );
    meshes(&mut app).insert(&late, ribbon(TriangleStrip, None)).unwrap();
    assert_eq!(after(&mut app), ("6 triangles".into(), 1));
    meshes(&mut app).get_mut(&late).unwrap().insert_indices(Indices::U16(vec![0, 1, 2, 3]));
    assert_eq!(after(&mut app), ("2 triangles".into(), 2));
    meshes(&mut app).get_mut(&late).unwrap().insert_indices(Indices::U16(vec![0, 1, 99]));
    assert_eq!(after(&mut app), ("2 triangles".into(), 2));

    let primitive = app.world().get::<Children>(floor).unwrap()[0];
    app.world_mut().entity_mut(primitive).insert(Mesh3d(block));
    assert_eq!(after(&mut app), ("12 triangles".into(), 3));
    app.world_mut().despawn(primitive);
    assert_eq!(after(&mut app), ("None".into(), 3));
}

#[test]
fn a_model_that_is_given_a_mover_moves_as_one_body() {
    let mut app = app_with_assets();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    let [block, plane] =
        [Cuboid::default().into(), Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(5.0)))]
            .map(|it| meshes(&mut app).add(it));
    app.world_mut().spawn((MeshColliders::default(), Mesh3d(plane)));
    let falling = Mover::new(1).with_velocity(Vec3::NEG_Y * 3.0);
    let body = app
        .world_mut()
        .spawn((MeshColliders::new(MeshRule::hull()), falling, Transform::from_xyz(0.0, 2.0, 0.0)))
        .id();
    node(&mut app, body, "Body", &[&block]);
    (0..60).for_each(|_| app.update());
    assert!(
        app.world().get::<Transform>(body).unwrap().translation.abs_diff_eq(Vec3::Y * 0.5, 0.01)
    );
}

#[test]
fn a_primitive_that_moves_or_has_layers_gets_a_collider_of_its_own() {
    let mut app = app_with_assets();
    let block = meshes(&mut app).add(Cuboid::default());
    let root = app.world_mut().spawn(MeshColliders::default()).id();
    let house = node(&mut app, root, "House", &[&block; 3]);
    let [door, coin] = [0, 1].map(|index| app.world().get::<Children>(house).unwrap()[index]);
    app.world_mut().entity_mut(coin).insert(CollisionLayers::on(2));
    app.update();
    assert_eq!(
        [house, door, coin].map(|it| described(&app, it)),
        ["24 triangles", "None", "12 triangles on 2"]
    );
    app.world_mut().entity_mut(door).insert(Transform::from_xyz(0.0, 1.0, 0.0));
    app.update();
    assert_eq!([house, door].map(|it| described(&app, it)), ["12 triangles"; 2]);
}

#[test]
fn the_event_comes_although_no_rule_matches_or_a_mesh_is_missing() {
    let mut app = app_with_assets();
    let block = meshes(&mut app).add(Cuboid::default());
    let missing = app.world().resource::<bevy_asset::AssetServer>().load("missing.mesh");
    let mistyped = MeshColliders::new(MeshRule::none()).with_rule("Flor", MeshRule::triangles());
    for (rules, mesh) in [(mistyped, block), (default(), missing)] {
        let root = app.world_mut().spawn((rules, Mesh3d::default())).id();
        node(&mut app, root, "Floor", &[&mesh]);
    }
    let has_told = (0..5000).any(|_| {
        app.update();
        std::thread::sleep(Duration::from_millis(2));
        app.world().resource::<Builds>().0 == 2
    });
    assert!(has_told);
}
