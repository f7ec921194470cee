//! Scene files, reflected worlds and rollback give the same contacts again.

use bevy_world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer};
use fastrand::Rng;

use super::*;

fn populated() -> App {
    let (mut app, rng) = (new_app(), &mut Rng::with_seed(2));
    for key in 0..40 {
        let child = (any_shape(rng).rounded(0.1), any_pose(rng, 1.0), CollisionKey(100 + key));
        app.world_mut().spawn((
            any_shape(rng),
            any_pose(rng, 4.0),
            CollisionKey(key),
            children![child],
        ));
    }
    let mut field = Heightfield::new(UVec2::splat(9), Vec2::ONE, |_| rng.f32()).unwrap();
    field.set_hole(UVec2::ONE, true).unwrap();
    for (key, surface) in
        (200..).zip([Collider::heightfield(field), mesh_of(&[Collider::cuboid(5.0, 4.0, 3.0)])])
    {
        app.world_mut().spawn((surface, any_pose(rng, 1.0), CollisionKey(key)));
    }
    app
}

fn contacts(app: &mut App) -> Vec<Contact> {
    app.update();
    let contacts = Vec::from_iter(collisions(app).iter().map(|it| it.contact));
    assert!(contacts.len() > 40);
    contacts
}

#[test]
fn a_reflected_world_opens_with_the_same_contacts() {
    let (mut app, mut other) = (populated(), new_app());
    other.register_type::<(Transform, ChildOf, Children)>();
    let registry = other.world().resource::<AppTypeRegistry>().clone();
    let entities = Vec::from_iter(
        app.world_mut().query_filtered::<Entity, With<Collider>>().iter(app.world()),
    );
    let text = {
        let registry = registry.read();
        let saved = DynamicWorldBuilder::from_world(app.world(), &registry)
            .extract_entities(entities.into_iter());
        saved.build().serialize(&registry).unwrap()
    };
    assert!(
        text.contains("\"graze3d::Collider\"") && text.contains("\"bevy_graze3d::CollisionKey\"")
    );
    read_world(&mut other, &text);
    assert_eq!(contacts(&mut other), contacts(&mut app));
}

pub(super) fn read_world(app: &mut App, text: &str) {
    app.register_type::<(Name, Transform, ChildOf, Children)>();
    let opened = {
        let type_registry = &app.world().resource::<AppTypeRegistry>().read();
        let deserializer = WorldDeserializer { type_registry, load_from_path: &mut NoAssets };
        ron::Options::default().from_str_seed(text, deserializer).unwrap()
    };
    opened.write_to_world(app.world_mut(), &mut default()).unwrap();
}

struct NoAssets;

impl bevy_asset::LoadFromPath for NoAssets {
    fn load_from_path_erased(
        &mut self,
        _: std::any::TypeId,
        path: bevy_asset::AssetPath<'static>,
    ) -> bevy_asset::UntypedHandle {
        unreachable!("no collider refers to {path}")
    }
}

#[test]
fn a_state_that_is_put_back_repeats_its_events() {
    let mut app = populated();
    app.init_resource::<CollisionState>();
    let play = |app: &mut App, steps: std::ops::Range<u64>| {
        let mut events = Vec::new();
        for step in steps {
            for (key, mut transform) in
                app.world_mut().query::<(&CollisionKey, &mut Transform)>().iter_mut(app.world_mut())
            {
                if key.0 < 10 {
                    *transform = any_pose(&mut Rng::with_seed(100 * step + key.0), 4.0);
                }
            }
            app.update();
            events.extend(
                drain::<CollisionStarted>(app)
                    .iter()
                    .map(|it| (it.step, it.entity, it.other, Some(it.contact))),
            );
            events.extend(
                drain::<CollisionEnded>(app).iter().map(|it| (it.step, it.entity, it.other, None)),
            );
        }
        events
    };
    play(&mut app, 0..5);
    let bytes = postcard::to_allocvec(app.world().resource::<CollisionState>()).unwrap();
    let first = play(&mut app, 5..10);
    app.insert_resource(postcard::from_bytes::<CollisionState>(&bytes).unwrap());
    assert!(first.len() > 100 && play(&mut app, 5..10) == first);
}

#[cfg(feature = "scene")]
#[test]
fn a_scene_file_opens_with_the_same_contacts() {
    let (mut app, mut other) = (populated(), new_app());
    let text = CollisionScene::capture(app.world()).unwrap().to_text().unwrap();
    CollisionScene::from_text(&text).unwrap().spawn(other.world_mut());
    assert_eq!(contacts(&mut other), contacts(&mut app));
}

#[cfg(feature = "scene")]
#[test]
fn surfaces_can_be_written_by_hand() {
    let text = "(version: 1, entities: [
        (shape: TriangleMesh((points: [(0, 1, 0), (0, 1, 2), (2, 1, 0)], triangles: [(0, 1, 2)]))),
        (shape: Heightfield((cell_size: (1, 1), rows: [[0, 2, 0], [0, 2, 0]], holes: [(1, 0)]))),
    ])";
    let mut app = new_app();
    CollisionScene::from_text(text).unwrap().spawn(app.world_mut());
    app.update();
    assert_eq!(collisions(&mut app)[0].contact.other_part(), Some(Part::Cell(UVec2::ZERO)));
}

#[cfg(feature = "scene")]
#[test]
fn degrees_are_bevys_yaw_pitch_and_roll_and_2d_fields_are_refused() {
    let scene = |fields: &str| {
        CollisionScene::from_text(&format!(
            "(version: 1, entities: [(shape: Sphere(radius: 1), {fields})])"
        ))
    };
    let mut world = World::new();
    let entity = scene("degrees: (20, 130, -45.5)").unwrap().spawn(&mut world)[0];
    let expected = Quat::from_euler(
        EulerRot::YXZ,
        130_f32.to_radians(),
        20_f32.to_radians(),
        -45.5_f32.to_radians(),
    );
    assert!(world.get::<Transform>(entity).unwrap().rotation.abs_diff_eq(expected, 1e-6));
    let text = CollisionScene::capture(&world).unwrap().to_text().unwrap();
    assert!(text.contains("-45.5") && !text.contains("quaternion"), "{text}");

    assert!(scene("z: 3").unwrap_err().to_string().contains("three numbers"));
    assert!(["position: (1, 2)", "degrees: 30"].iter().all(|fields| scene(fields).is_err()));
}
