//! Events and contacts under random edits, against a model that remembers nothing.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::*;

fn ordered(a: Entity, b: Entity) -> [Entity; 2] {
    [a.min(b), a.max(b)]
}

/// Every collider against every other, where Bevy's own propagation has put them. It gives their depths.
fn model(world: &mut World) -> Vec<([Entity; 2], f32)> {
    let mut query =
        world.query_filtered::<(Entity, &Collider, &GlobalTransform), Without<ColliderDisabled>>();
    let lineage = |entity| {
        std::iter::successors(Some(entity), |&it| Some(world.get::<ChildOf>(it)?.parent()))
    };
    let placed = query.iter(world).filter_map(|(entity, collider, pose)| {
        let owner =
            lineage(entity).find(|&it| world.get::<CollisionOwner>(it).is_some()).unwrap_or(entity);
        let space =
            lineage(entity).find_map(|it| world.get::<CollisionSpace>(it)).map_or(0, |it| it.0);
        let layers: CollisionLayers = world.get(entity).copied().unwrap_or_default();
        Some((entity, collider.at(pose).ok()?, owner, space, layers))
    });
    let all = Vec::from_iter(placed);
    let pairs =
        all.iter().enumerate().flat_map(|(index, a)| all[..index].iter().map(move |b| (a, b)));
    let allowed = pairs.filter(|(a, b)| a.2 != b.2 && a.3 == b.3 && a.4.meets(b.4));
    allowed
        .filter_map(|(a, b)| Some((ordered(a.0, b.0), a.1.contact(&b.1, Touching::Ignored)?.depth)))
        .collect()
}

#[test]
fn events_are_the_difference_of_what_overlaps_with_every_broad_phase() {
    for (seed, broad_phase) in
        (1..).zip([BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree])
    {
        let (mut app, rng) = (new_app(), &mut Rng::with_seed(seed));
        app.insert_resource(CollisionConfig::default().with_broad_phase(broad_phase));
        let (mut entities, mut known, mut events) = (Vec::new(), BTreeSet::new(), 0);
        for step in 0..150 {
            let world = app.world_mut();
            entities.retain(|&entity| world.get_entity(entity).is_ok());
            while entities.len() < 60 {
                entities.push(world.spawn((any_shape(rng), any_pose(rng, 2.5))).id());
            }
            for _ in 0..4 {
                let index = rng.usize(1..entities.len());
                let parent =
                    Some(entities[rng.usize(..index)]).filter(|&it| world.get_entity(it).is_ok());
                let Ok(mut entity) = world.get_entity_mut(entities[index]) else { continue };
                match (rng.u8(..12), parent) {
                    (0, _) => entity.despawn(),
                    (1, _) => _ = entity.insert(any_shape(rng)),
                    (2, _) => _ = entity.insert(ColliderDisabled),
                    (3, _) => _ = entity.remove::<(ColliderDisabled, ChildOf, CollisionSpace)>(),
                    (4, Some(parent)) => _ = entity.insert((ChildOf(parent), any_pose(rng, 1.0))),
                    (5, _) => _ = entity.insert(CollisionOwner),
                    (6, _) => _ = entity.insert(CollisionLayers::new(rng.u32(1..4), rng.u32(1..4))),
                    (7, _) => _ = entity.insert(CollisionSpace(rng.u32(..2))),
                    (8, _) => _ = entity.insert(Collider::sphere(-1.0)),
                    _ => _ = entity.insert(any_pose(rng, 2.5)),
                }
            }
            app.update();
            for ended in drain::<CollisionEnded>(&mut app) {
                assert!(known.remove(&ordered(ended.entity, ended.other)));
            }
            for started in drain::<CollisionStarted>(&mut app) {
                assert!(known.insert(ordered(started.entity, started.other)));
                events += 1;
            }
            let (found, expected) = (collisions(&mut app), model(app.world_mut()));
            assert_eq!(known, found.iter().map(|it| ordered(it.entity, it.other)).collect());
            // The two compose poses in different orders, which decides a pair that barely touches.
            let depth = |pair| {
                found
                    .iter()
                    .find(|it| ordered(it.entity, it.other) == pair)
                    .map_or(0.0, |it| it.contact.depth)
            };
            assert!(
                expected.iter().all(|&(pair, truth)| (depth(pair) - truth).abs() < 1e-3),
                "step {step}"
            );
            assert!(
                known
                    .iter()
                    .all(|&pair| expected.iter().any(|it| it.0 == pair) || depth(pair) < 1e-3),
                "step {step}"
            );
        }
        assert!(events > 300, "{events}");
    }
}

#[test]
fn an_observer_sees_the_contact_from_its_side_and_a_filter_refuses_it() {
    #[derive(Component)]
    struct Heard(Vec3);

    let mut app = new_app();
    let hear = |hit: On<CollisionStarted>, mut commands: Commands| {
        commands.entity(hit.entity).insert(Heard(hit.contact.push_out()));
    };
    let world = app.world_mut();
    let [near, far] = [0.0, 0.75].map(|z| {
        world.spawn((Collider::default(), Transform::from_xyz(0.0, 0.0, z))).observe(hear).id()
    });
    app.update();
    assert_eq!(
        [near, far].map(|it| app.world().get::<Heard>(it).unwrap().0),
        [Vec3::Z * -0.25, Vec3::Z * 0.25]
    );

    app.add_systems(
        PostUpdate,
        (|mut filter: PairFilter| filter.retain(|_| false)).in_set(PairFilterSystems),
    );
    app.update();
    assert_eq!(drain::<CollisionEnded>(&mut app).len(), 1);
    let sentence = bevy_graze3d::explain_pair(app.world(), near, far).to_string();
    assert!(
        sentence.ends_with("0.25 deep along (0, 0, 1), but a pair filter refuses them."),
        "{sentence}"
    );
}

#[test]
fn bevys_primitives_reach_as_far_as_their_own_bounds_say() {
    use graze::bevy_shapes::Bounded3d;

    fn check<P: Bounded3d + Clone + TryInto<Collider, Error: std::fmt::Debug>>(primitive: P) {
        let rng = &mut Rng::with_seed(1);
        for _ in 0..20 {
            let pose = Isometry3d::from_rotation(any_pose(rng, 0.0).rotation);
            let ceiling = Collider::cuboid(99.0, 2.0, 99.0).at(Vec3::Y * 10.0).unwrap();
            let gap = primitive.clone().try_into().unwrap().at(pose).unwrap().separation(&ceiling);
            assert!(
                (9.0 - gap.distance - primitive.aabb_3d(pose).max.y).abs() < 0.01,
                "{}",
                std::any::type_name::<P>()
            );
        }
    }
    check(Sphere::new(1.0));
    check(Cuboid::new(1.0, 2.0, 3.0));
    check(Capsule3d::new(1.0, 2.0));
    check(Cylinder::new(1.0, 3.0));
    check(Cone::new(1.0, 3.0));
    check(ConicalFrustum { radius_top: 0.5, radius_bottom: 1.5, height: 2.0 });
    check(Segment3d::new(Vec3::X, Vec3::ONE));
    check(Triangle3d::default());
    check(Torus::new(1.0, 2.0));
    check(Polyline3d::new([Vec3::X, Vec3::Y, Vec3::Z]));
    check(Extrusion::new(Rectangle::new(1.0, 2.0), 3.0));
    check(Extrusion::new(Circle::new(1.0), 3.0));
    check(Extrusion::new(Triangle2d::default(), 3.0));
    check(Extrusion::new(RegularPolygon::new(1.0, 5), 3.0));

    let half = |collider: Collider| collider.at(Vec3::ZERO).unwrap().bounds().half_size();
    assert!(
        half(Plane3d::new(Vec3::Z, vec2(1.0, 2.0)).into()).abs_diff_eq(vec3(1.0, 2.0, 0.0), 1e-4)
    );
    assert!(
        half(Extrusion::new(Ellipse::new(1.0, 2.0), 6.0).into())
            .abs_diff_eq(vec3(1.0, 2.0, 3.0), 1e-4)
    );
    assert!(
        half(Extrusion::new(Capsule2d::new(1.0, 2.0), 6.0).into())
            .abs_diff_eq(vec3(1.0, 2.0, 3.0), 1e-4)
    );
    assert!(
        half(Extrusion::new(Rhombus::new(2.0, 4.0), 6.0).into())
            .abs_diff_eq(vec3(1.0, 2.0, 3.0), 1e-4)
    );
    assert!(half(Tetrahedron::default().into()).abs_diff_eq(Vec3::splat(0.5), 1e-4));
    assert!(Collider::from(Extrusion::new(Circle::new(-1.0), 1.0)).at(Vec3::ZERO).is_err());
}
