//! Files of the first 3D release. Every later release must open them as they are, on any version of Bevy.

use super::{saving::read_world, *};

fn every_shape() -> Result<[(&'static str, Collider); 11], ShapeError> {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let parts = [
        (Collider::sphere(1.0).rounded(0.5).offset(Vec3::Y), 4.0 * Vec3::X),
        (Collider::cuboid(1.0, 1.0, 1.0), Vec3::ZERO),
    ];
    let mut field = Heightfield::new(uvec2(2, 1), vec2(2.0, 3.0), |at| (at.x + 4 * at.y) as f32)?;
    field.set_hole(UVec2::X, true)?;
    Ok([
        ("sphere", Collider::sphere(1.0)),
        ("cuboid", Collider::cuboid(1.0, 2.0, 3.0).rounded(0.25).offset(vec3(1.0, 0.0, 2.0))),
        ("capsule", Collider::capsule(0.5, 1.0)),
        ("cylinder", Collider::cylinder(1.0, 2.0)),
        ("cone", Collider::cone(1.0, 3.0)),
        ("segment", Collider::segment(Vec3::ZERO, vec3(1.0, 2.0, 3.0))),
        ("triangle", Collider::triangle(Vec3::X, Vec3::Y, Vec3::Z)),
        ("hull", Collider::convex_hull(corners)?),
        ("compound", Collider::compound(parts)?),
        ("mesh", Collider::triangle_mesh(corners, [[0, 1, 2], [0, 3, 1]])?),
        ("heightfield", Collider::heightfield(field)),
    ])
}

fn named(world: &mut World, wanted: &str) -> Entity {
    let mut names = world.query::<(Entity, &Name)>();
    names.iter(world).find(|(_, name)| name.as_str() == wanted).expect(wanted).0
}

fn expect_shapes_and_settings(world: &mut World) {
    for (name, collider) in every_shape().unwrap() {
        let entity = named(world, name);
        assert_eq!(world.get(entity), Some(&collider), "{name}");
    }
    let CollisionConfig { broad_phase, touching, max_pairs, .. } = *world.resource();
    assert_eq!((broad_phase, touching, max_pairs), (BroadPhase::RTree, Touching::Counted, 5000));

    let [group, plank, arrow] = ["group", "plank", "arrow"].map(|name| named(world, name));
    let [group, plank, arrow] = world.entity([group, plank, arrow]);
    let Transform { translation, rotation, scale } = *group.get().unwrap();
    assert_eq!((translation, scale), (vec3(100.0, 50.0, 3.0), vec3(-2.0, 1.0, 4.0)));
    assert!((rotation * Vec3::X).abs_diff_eq(Vec3::NEG_Z, 1e-6));
    assert!(group.contains::<CollisionOwner>() && group.get() == Some(&CollisionSpace(3)));
    assert_eq!([plank.get(), arrow.get()], [Some(&ChildOf(group.id())); 2]);

    assert_eq!(plank.get::<Transform>().unwrap().rotation * Vec3::X, Vec3::NEG_X);
    assert_eq!(plank.get(), Some(&OneWay(Dir3::NEG_Y)));
    assert!(plank.contains::<ColliderDisabled>() && arrow.contains::<Swept>());
    assert_eq!(arrow.get(), Some(&CollisionLayers::new(0b10_0100, 0b11)));
    assert_eq!(arrow.get(), Some(&CollisionKey(77)));
}

#[cfg(feature = "scene")]
#[test]
fn a_scene_of_format_1_opens_whole() {
    let mut app = new_app();
    let scene = CollisionScene::from_text(include_str!("format_1.collision3d.ron")).unwrap();
    scene.spawn(app.world_mut());
    expect_shapes_and_settings(app.world_mut());
}

/// It is that scene after some steps, with a walker that stands on a floor and overlaps a coin, and a shot in flight.
#[test]
fn a_world_that_bevy_saved_opens_whole_and_goes_on() {
    let mut app = new_app();
    read_world(&mut app, include_str!("world.scn.ron"));
    let world = app.world_mut();
    expect_shapes_and_settings(world);

    let [walker, floor, coin, shot] =
        ["walker", "floor", "coin", "shot"].map(|name| named(world, name));
    assert_eq!(
        world.get::<Mover>(walker).unwrap().moved().floor.map(|hit| hit.entity),
        Some(floor)
    );
    world.entity_mut(coin).insert(ColliderDisabled);
    world.get_mut::<Transform>(floor).unwrap().translation.x -= 0.25;
    app.update();
    let ended = drain::<CollisionEnded>(&mut app);
    assert!(matches!(&ended[..], [it] if [it.entity, it.other].contains(&coin)), "{ended:?}");
    assert!(drain::<CollisionStarted>(&mut app).is_empty());
    let x = |entity| app.world().get::<Transform>(entity).unwrap().translation.x;
    assert_eq!([x(walker), x(shot).round()], [-0.25, 4.0]);
}
