//! Each query, against asking every collider.

use bevy_graze3d::PlacedCollider;
use fastrand::Rng;
use graze::bevy_shapes::Aabb3d;

use super::*;

fn check(InRef(all): InRef<[(Entity, PlacedCollider)]>, spatial: SpatialQuery) {
    let (rng, filter) = (&mut Rng::with_seed(2), &SpatialFilter::default());
    let those = |test: &dyn Fn(&PlacedCollider) -> bool| {
        Vec::from_iter(all.iter().filter(|it| test(&it.1)).map(|it| it.0))
    };
    let by_distance = |measure: &dyn Fn(&PlacedCollider) -> Option<f32>| {
        let mut found = Vec::from_iter(all.iter().filter_map(|it| measure(&it.1)));
        found.sort_by(f32::total_cmp);
        found
    };
    let distances =
        |hits: &mut dyn Iterator<Item = Hit>| Vec::from_iter(hits.map(|hit| hit.distance));
    let mut found = 0;
    for _ in 0..150 {
        let (shape, pose, way) =
            (any_shape(rng), any_pose(rng, 6.0), Dir3::new(vector(rng)).unwrap());
        let (placed, point, length) = (shape.at(pose).unwrap(), pose.translation, 12.0 * rng.f32());

        let rays = by_distance(&|it| Some(it.cast_ray(point, *way, length)?.distance));
        assert_eq!(distances(&mut spatial.ray_hits(point, way, length, filter)), rays);
        assert_eq!(
            spatial.cast_ray(point, way, length, filter).map(|hit| hit.distance),
            rays.first().copied()
        );
        let casts = by_distance(&|it| Some(placed.cast(*way, length, it)?.distance));
        assert_eq!(distances(&mut spatial.shape_hits(&shape, pose, way, length, filter)), casts);
        assert_eq!(
            spatial.cast_shape(&shape, pose, way, length, filter).map(|hit| hit.distance),
            casts.first().copied()
        );

        let overlaps = those(&|it| placed.overlaps(it, Touching::Ignored));
        assert_eq!(
            Vec::from_iter(spatial.overlapping(&shape, pose, filter).map(|it| it.entity)),
            overlaps
        );
        assert_eq!(
            Vec::from_iter(spatial.at_point(point, filter)),
            those(&|it| it.contains_point(point))
        );
        let area = Collider::cuboid(2.0, 2.0, 2.0).at(point).unwrap();
        let in_box = spatial.in_box(Aabb3d::new(point, Vec3::ONE), filter);
        assert_eq!(Vec::from_iter(in_box), those(&|it| area.overlaps(it, Touching::Counted)));
        let dot = Collider::sphere(0.0).at(point).unwrap();
        let gaps = by_distance(&|it| Some(it.separation(&dot).distance.max(0.0)));
        assert_eq!(distances(&mut spatial.nearest(point, 3, filter)), gaps[..3]);
        found += rays.len().min(casts.len()).min(overlaps.len());
    }
    assert!(found > 30, "{found}");
}

#[test]
fn every_query_finds_what_asking_each_collider_does() {
    let (mut app, rng) = (new_app(), &mut Rng::with_seed(1));
    let spawn = |index: usize| {
        let shape = match index % 10 {
            0 => Collider::heightfield(
                Heightfield::new(UVec2::splat(9), Vec2::splat(0.5), |_| rng.f32()).unwrap(),
            ),
            1 | 2 => mesh_of(&[Collider::cone(1.0, 2.0)]),
            _ => any_shape(rng),
        };
        let pose = any_pose(rng, 6.0);
        (
            app.world_mut().spawn((shape.clone(), pose, CollisionLayers::new(1, 0))).id(),
            shape.at(pose).unwrap(),
        )
    };
    let all = Vec::from_iter((0..100).map(spawn));
    app.update();
    app.world_mut().run_system_once_with(check, &all[..]).unwrap();
}

#[test]
fn an_edit_of_a_heightfield_starts_and_ends_what_it_touches() {
    let mut app = new_app();
    let field = Heightfield::new(UVec2::splat(40), Vec2::ONE, |_| 0.0).unwrap();
    let ground = app.world_mut().spawn(Collider::heightfield(field)).id();
    let ball =
        app.world_mut().spawn((Collider::sphere(0.25), Transform::from_xyz(16.0, 1.0, 8.0))).id();
    let mut after = |edit: fn(&mut Heightfield) -> Result<(), ShapeError>| {
        edit(app.world_mut().get_mut::<Collider>(ground).unwrap().as_heightfield_mut().unwrap())
            .unwrap();
        (0..20).for_each(|_| app.update());
        let contact =
            move |all: Collisions| all.between(ball, ground).map(|hit| hit.contact.push_out());
        app.world_mut().run_system_once(contact).unwrap()
    };
    assert_eq!(after(|_| Ok(())), None);
    assert_eq!(after(|field| field.set_height(uvec2(16, 8), 0.875)), Some(Vec3::Y * 0.125));
    assert_eq!(
        after(
            |field| (0..4).try_for_each(|it| field.set_hole(uvec2(15 + it % 2, 7 + it / 2), true))
        ),
        None
    );
}
