//! Heightfields, against worked cases and a mesh of the same triangles.

use graze3d::{CollisionWorld, MoveOptions, Slide};

use super::{super::random::*, *};

fn field(size: [u32; 2], cell: f32, height: impl FnMut(UVec2) -> f32) -> PlacedCollider {
    at(
        Collider::heightfield(Heightfield::new(size.into(), Vec2::splat(cell), height).unwrap()),
        Vec3::ZERO,
    )
}

#[test]
fn a_ray_on_a_grid_line_hits() {
    let flat = field([2, 2], 5.0, |_| 1.0);
    for from in [vec3(5.0, 10.0, 2.5), vec3(5.0, 10.0, 5.0), vec3(10.0, 10.0, 10.0), Vec3::Y * 10.0]
    {
        let hit = flat.cast_ray(from, Vec3::NEG_Y, 99.0).unwrap();
        assert_eq!((hit.distance, hit.normal, hit.is_back_face), (9.0, Vec3::Y, false));
    }
    assert!(flat.cast_ray(vec3(1.0, 0.0, 1.0), Vec3::Y, 99.0).unwrap().is_back_face);
}

#[test]
fn rows_and_columns_are_not_swapped() {
    let hit = field([2, 1], 1.0, |corner| corner.x as f32)
        .cast_ray(vec3(1.5, 10.0, 0.5), Vec3::NEG_Y, 99.0)
        .unwrap();
    assert_eq!((hit.distance, hit.part), (8.5, Some(Part::Cell(UVec2::X))));
    assert!(hit.normal.abs_diff_eq(vec3(-1.0, 1.0, 0.0).normalize(), 1e-6));
}

#[test]
fn an_edited_field_is_the_mesh_of_its_heights_and_leaves_its_clones_alone() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..25 {
        let (size, cell) = (UVec2::new(rng.u32(1..35), rng.u32(1..35)), Vec2::new(0.5, 0.75));
        let index = |place: UVec2| (place.y * (size.x + 1) + place.x) as usize;
        let mut heights: Vec<f32> = (0..=index(size)).map(|_| rng.f32() * 0.3).collect();
        let mut is_hole = vec![false; heights.len()];
        let build = |heights: &[f32]| {
            Heightfield::new(size, cell, |corner| heights[index(corner)]).unwrap()
        };
        let (mut field, at_first) = (build(&heights), heights.clone());
        let clone = field.clone();
        for _ in 0..size.element_product() / 2 {
            let corner = UVec2::new(rng.u32(..=size.x), rng.u32(..=size.y));
            if corner.cmplt(size).all() && corner != UVec2::ZERO && rng.u8(..4) == 0 {
                is_hole[index(corner)] ^= true;
                field.set_hole(corner, is_hole[index(corner)]).unwrap();
            } else {
                heights[index(corner)] = rng.f32() * 3.0 - 1.5;
                field.set_height(corner, heights[index(corner)]).unwrap();
            }
        }
        assert!(clone == build(&at_first) && (clone != field || size.element_product() < 2));

        let point = |place: UVec2| {
            vec3(place.x as f32 * cell.x, heights[index(place)], place.y as f32 * cell.y)
        };
        let cells = (0..size.y).flat_map(|z| (0..size.x).map(move |x| UVec2::new(x, z)));
        let halves = |at: UVec2| {
            [[at, at + UVec2::Y, at + UVec2::X], [at + 1, at + UVec2::X, at + UVec2::Y]]
        };
        let triangles: Triangles = cells
            .filter(|&at| !is_hole[index(at)])
            .flat_map(halves)
            .map(|it| it.map(point))
            .collect();
        let pose = Pose::new(vector(rng), rotation_of(degrees(rng)), vector(rng) * 0.3 + 1.0);
        let [ground, mesh] =
            [Collider::heightfield(field), mesh_of(&triangles)].map(|it| at(it, pose));
        assert_eq!(ground.triangles().len(), triangles.len());
        for _ in 0..60 {
            let (mut sample, way) = (shape(rng, 0.3, [0.0; 3]), direction(rng));
            let place = pose.transform_point(point(size) * vector(rng).abs() + vector(rng));
            sample.pose.translation += place;
            let answers = [&ground, &mesh].map(|target| {
                let hits =
                    [target.cast_ray(place, way, 99.0), sample.placed().cast(way, 99.0, target)];
                let [ray, cast] = hits.map(|hit| hit.map_or(-1.0, |hit| hit.distance));
                vec3(ray, cast, target.separation(&sample.placed()).distance.max(0.0))
            });
            assert!(answers[0].abs_diff_eq(answers[1], 1e-3), "{answers:?}");
        }
    }
}

#[test]
fn bad_sizes_heights_and_edits_are_refused() {
    let fault = |size: [u32; 2], cell: f32, height: f32| {
        Heightfield::new(size.into(), Vec2::splat(cell), |_| height).unwrap_err().to_string()
    };
    assert!(fault([0, 4], 1.0, 0.0).starts_with("it has 0 by 4 cells"));
    assert!(
        fault([u32::MAX; 2], 1.0, 0.0).contains("cells")
            && fault([9000; 2], 1.0, 0.0).contains("in all")
    );
    assert!(
        fault([1, 1], -1.0, 0.0).contains("cell size along X")
            && fault([1, 1], 0.0, 0.0).contains("area")
    );
    assert!(fault([1, 1], 1.0, f32::NAN).starts_with("its height at [0, 0] is NaN"));

    let mut field = Heightfield::new(UVec2::ONE, Vec2::ONE, |_| 2.0).unwrap();
    assert!(
        field.set_height(UVec2::ONE, f32::INFINITY).is_err()
            && field.height(UVec2::ONE) == Some(2.0)
    );
    assert!(
        field.set_height(UVec2::new(2, 0), 0.0).is_err() && field.set_hole(UVec2::X, true).is_err()
    );
    field.set_hole(UVec2::ZERO, true).unwrap();
    let (nothing, block) =
        (at(Collider::heightfield(field), Vec3::ZERO), at(cube(), Vec3::ONE * 1.5));
    assert!(
        all(&nothing, &block).is_empty() && nothing.separation(&block).distance == f32::INFINITY
    );
    assert!(nothing.wireframe(Vec3::ONE, 8).is_empty());
}

/// The cells are from far smaller than the body to far larger, and the ground from gentle to spiked.
#[test]
fn a_body_is_never_under_or_stuck_in_ground_that_changes() {
    let bodies = [
        Collider::cuboid(16.0, 32.0, 16.0),
        Collider::capsule(8.0, 16.0),
        Collider::cylinder(8.0, 32.0),
        Collider::sphere(8.0),
    ];
    for seed in 0..64 {
        let (mut rng, body) = (Rng::with_seed(seed as u64), &bodies[seed / 16]);
        let cell = [3.0, 8.0, 32.0, 96.0][seed % 4];
        let roughness = cell * [0.1, 0.5, 1.5, 5.0][seed / 4 % 4];
        let options = if rng.bool() { MoveOptions::platformer() } else { MoveOptions::default() };
        let (mut world, mut last) = (CollisionWorld::default(), Slide::default());
        let (mut place, mut level) = (vec3(200.0, roughness + 20.0, 200.0), 0.0);
        for step in 0..48 {
            if step % 4 == 0 {
                let size = UVec2::splat((400.0 / cell) as u32);
                let height = |_| level + roughness * rng.f32();
                let field = Heightfield::new(size, Vec2::splat(cell), height).unwrap();
                world.insert(0, &Collider::heightfield(field), Vec3::ZERO);
                level += 90.0 * rng.f32() * rng.f32() - 8.0;
            }
            world.step();
            let motion = vec3(rng.f32() - 0.5, 2.0 * rng.f32() - 1.5, rng.f32() - 0.5) * 4.0;
            last =
                world.ride_and_slide(&last, &body.at(place).unwrap(), motion, &options, |_| true);
            place += last.offset;
            let is_over = world.cast_ray(place, Vec3::NEG_Y, 1e4, |_| true).is_some();
            assert!(is_over && !last.is_crushed, "seed {seed}, step {step}: {place}");
        }
    }
}
