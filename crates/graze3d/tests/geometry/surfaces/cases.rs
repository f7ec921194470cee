//! Worked cases, each named for a symptom.

use graze3d::limits::MAX_TRIANGLES;

use super::*;

fn ball(place: Vec3) -> PlacedCollider {
    at(Collider::sphere(0.5), place)
}

#[test]
fn no_ghost_edge_in_a_floor() {
    let corners =
        [[-5.0, 0.0, -5.0], [-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [5.0, 0.0, -5.0]].map(Vec3::from);
    for floor in
        [Collider::triangle_mesh(corners, [[0, 1, 2], [0, 2, 3]]).unwrap(), mesh_of(&floor(1))]
    {
        let floor = at(floor, Vec3::ZERO);
        let contact = collides_once(&floor, &ball(vec3(0.1, 0.45, 0.0)), Vec3::Y, 0.05);
        assert_eq!(contact.part(), Some(Part::Index(1)));
        collides_once(&floor, &ball(vec3(2.0, -0.3, 0.0)), Vec3::NEG_Y, 0.2);
        let log = Collider::segment(vec3(-1.0, 0.4, 0.0), vec3(1.0, 0.4, 0.0)).rounded(0.5);
        let contact = collides_once(&floor, &at(log, Vec3::ZERO), Vec3::Y, 0.1);
        assert_eq!(Vec::from_iter(contact.points().iter().map(|point| point.x.abs())), [1.0, 1.0]);
    }
}

#[test]
fn a_box_on_many_triangles_touches_at_its_own_corners() {
    for cells in [1, 7, 40] {
        let (floor, block) =
            (at(mesh_of(&floor(cells)), Vec3::ZERO), at(cube(), vec3(0.45, 0.9, 0.3)));
        let contact = collides_once(&floor, &block, Vec3::Y, 0.1);
        let is_corner = |point: &Vec3| {
            (point - vec3(0.45, -0.05, 0.3)).abs().abs_diff_eq(vec3(1.0, 0.0, 1.0), 1e-4)
        };
        assert!(
            contact.points().len() == 4 && contact.points().iter().all(is_corner),
            "{contact:?}"
        );
    }
}

#[test]
fn what_is_centred_on_a_floor_is_pushed_up() {
    let floor = at(mesh_of(&floor(8)), Vec3::ZERO);
    for shape in
        [Collider::sphere(1.0), cube(), Collider::capsule(0.25, 1.5), Collider::cylinder(0.5, 2.0)]
    {
        collides_once(&floor, &at(shape, vec3(0.3, 0.0, 0.1)), Vec3::Y, 1.0);
    }
}

#[test]
fn a_shape_that_only_touches_collides_if_that_is_counted() {
    let floor = at(mesh_of(&floor(10)), Vec3::ZERO);
    for shape in [Collider::sphere(1.0), cube(), Collider::capsule(0.5, 1.0)] {
        let shape = at(shape, Vec3::Y);
        assert!(
            !floor.overlaps(&shape, Touching::Ignored)
                && floor.contact(&shape, Touching::Ignored).is_none()
        );
        let contacts = Vec::from_iter(
            floor.contacts(&shape, Touching::Counted).map(|it| (it.normal, it.depth)),
        );
        assert_eq!(contacts, [(Vec3::Y, 0.0)]);
    }
}

#[test]
fn each_side_of_a_valley_or_a_corner_is_a_contact() {
    for slope in [0.05, 0.5, 2.0] {
        let valley = at(mesh_of(&sheet(6, |x, z| vec3(x, slope * x.abs(), z) * 5.0)), Vec3::ZERO);
        let normal = vec3(slope, 1.0, 0.0).normalize();
        let contacts = all(&valley, &ball(Vec3::Y * 0.45 / normal.y));
        let is_right = |it: &Contact| {
            it.normal.abs().abs_diff_eq(normal, 1e-5) && (it.depth - 0.05).abs() < 1e-5
        };
        assert!(contacts.len() == 2 && contacts.iter().all(is_right), "{contacts:?}");
    }
    let room = at(mesh_of(&cube_sides(9)), scaled(Vec3::splat(3.0)));
    for shape in [Collider::sphere(1.0), cube(), Collider::cylinder(1.0, 2.0)] {
        let contacts = all(&at(shape, vec3(2.1, -2.3, 2.2)), &room);
        let found = contacts.iter().map(|it| (it.push_out() * 10.0).round());
        assert_eq!(Vec::from_iter(found), [Vec3::Y * 3.0, Vec3::NEG_Z * 2.0, Vec3::NEG_X]);
    }
}

#[test]
fn a_ridge_and_a_rim_give_their_own_normals() {
    let block = at(mesh_of(&cube_sides(3)), Vec3::ZERO);
    collides_once(&block, &ball(vec3(1.24, 1.32, 0.1)), vec3(0.6, 0.8, 0.0), 0.1);
    collides_once(&at(mesh_of(&floor(4)), Vec3::ZERO), &ball(vec3(5.4, 0.0, 0.0)), Vec3::X, 0.1);
    // The top would push it down, into the block.
    collides_once(&block, &at(Collider::default(), vec3(1.2, 0.55, 0.0)), Vec3::X, 0.3);
}

#[test]
fn a_mesh_has_no_inside() {
    let room = at(mesh_of(&cube_sides(1)), Vec3::ZERO);
    assert!(all(&room, &ball(Vec3::ZERO)).is_empty());
    assert!(!room.contains_point(Vec3::ZERO) && room.contains_point(Vec3::X));
    assert_eq!(room.separation(&ball(Vec3::X * 0.25)).distance, 0.25);
}

#[test]
fn a_ray_does_not_leak_at_a_vertex_or_an_edge() {
    let block = at(mesh_of(&cube_sides(1)), Vec3::ZERO);
    for (from, distance) in [(Vec3::splat(3.0), 3.4641), (vec3(3.0, 3.0, 0.0), 2.8284)] {
        let hit = block.cast_ray(from, -from, 99.0).unwrap();
        assert!((hit.distance - distance).abs() < 1e-4 && !hit.is_back_face, "{hit:?}");
    }
    // It meets the back of the top at the same point.
    let hit = block.cast_ray(vec3(2.0, -3.0, 0.5), vec3(-1.0, 4.0, 0.0), 99.0).unwrap();
    assert_eq!((hit.normal, hit.is_back_face), (Vec3::X, false));
}

#[test]
fn a_hit_names_the_users_triangle_and_its_side() {
    let points = [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::X * 2.0];
    let mesh = Collider::triangle_mesh(points, [[0, 2, 3], [0, 1, 2], [1, 1, 1]]).unwrap();
    for scale in [Vec3::ONE, vec3(-1.0, 1.0, 1.0), vec3(2.0, -1.0, 1.0)] {
        let (mesh, place) = (at(mesh.clone(), scaled(scale)), vec3(0.25, 0.0, 0.25) * scale);
        for side in [1.0, -1.0] {
            let up = Vec3::Y * side;
            let hits = [
                mesh.cast_ray(place + up, -up, 9.0),
                at(Collider::sphere(0.1), place + up).cast(-up, 9.0, &mesh),
            ];
            for hit in hits.map(Option::unwrap) {
                assert_eq!(
                    (hit.part, hit.normal, hit.is_back_face),
                    (Some(Part::Index(1)), up, side != scale.y)
                );
            }
        }
    }
}

#[test]
fn a_rounded_mesh_is_thick() {
    let slab = at(mesh_of(&floor(6)).rounded(0.25).offset(Vec3::Y), Vec3::ZERO);
    collides_once(&slab, &at(cube(), vec3(0.7, 2.2, 0.0)), Vec3::Y, 0.05);
    assert!(
        (slab.cast_ray(vec3(0.0, -1.0, 0.0), Vec3::Y, 9.0).unwrap().distance - 1.75).abs() < 1e-5
    );
    assert!(slab.bounds().max.x >= 5.25 && slab.contains_point(vec3(5.2, 1.0, 0.0)));
}

#[test]
fn a_mesh_can_be_part_of_a_compound() {
    let parts = [(cube(), vec3(6.0, -1.0, 0.0)), (mesh_of(&floor(5)).offset(Vec3::X), Vec3::NEG_X)];
    let ground = at(Collider::compound(parts).unwrap(), Vec3::ZERO);
    for (x, part) in [(0.1, 1), (4.9, 1), (5.1, 0)] {
        let contact = collides_once(&ground, &ball(vec3(x, 0.4, 0.0)), Vec3::Y, 0.1);
        assert_eq!(contact.part(), Some(Part::Index(part)));
    }
}

#[test]
fn bad_input_names_its_cause() {
    let fault = |points: &[Vec3], triangles: &[[u32; 3]]| {
        Collider::triangle_mesh(points.to_vec(), triangles.to_vec()).unwrap_err().to_string()
    };
    assert_eq!(
        fault(&Vec3::AXES, &[[0, 1, 2], [0, 3, 1]]),
        "its triangle 1 has the index 3, but there are only 3 points"
    );
    assert_eq!(fault(&[Vec3::X, Vec3::NAN, Vec3::Y], &[[0, 1, 2]]), "its point 1 is not finite");
    assert_eq!(fault(&Vec3::AXES, &[[0, 1, 1]]), "it has no triangle with an area");
    assert_eq!(fault(&[], &[]), "it has no triangle with an area");
    assert!(
        fault(&[Vec3::X * 3e38, Vec3::NEG_X * 3e38, Vec3::Y * 3e38], &[[0, 1, 2]])
            .contains("extent")
    );
    let endless = Collider::triangle_mesh(Vec3::AXES, std::iter::repeat([0, 1, 2]));
    let too_many = Collider::triangle_mesh(Vec3::AXES, (0..=MAX_TRIANGLES).map(|_| [0, 1, 2]));
    assert_eq!(
        [endless, too_many],
        [Err(ShapeError::TooManyTriangles), Err(ShapeError::TooManyTriangles)]
    );
}

#[cfg(feature = "serde")]
#[test]
fn surfaces_are_read_back_and_checked() {
    let mut field =
        Heightfield::new(UVec2::new(9, 2), Vec2::ONE, |corner| corner.x as f32).unwrap();
    field.set_hole(UVec2::new(8, 1), true).unwrap();
    for collider in [mesh_of(&hills(2)), Collider::heightfield(field)] {
        assert_eq!(ron::from_str(&ron::to_string(&collider).unwrap()), Ok(collider));
    }
    let fault = |text| ron::from_str::<graze3d::Shape>(text).unwrap_err().to_string();
    assert!(fault("TriangleMesh((points: [], triangles: [(0, 1, 2)]))").contains("only 0 points"));
    assert!(
        fault("Heightfield((cell_size: (1, 1), rows: [[0, 0], [0]]))")
            .contains("row 1 has 1 heights")
    );
}

#[test]
fn a_tip_through_a_corner_is_not_pushed_out_of_the_room() {
    let room =
        at(mesh_of(&cube_sides(1)), Pose::new(Vec3::Y * 2.0, Quat::IDENTITY, Vec3::splat(2.0)));
    let plank =
        at(Collider::cuboid(0.2, 2.0, 0.2), turned(vec3(-1.7, 0.94, 0.0), [0.0, 0.0, -15.0]));
    let pushes =
        Vec::from_iter(all(&plank, &room).iter().map(|it| (it.push_out() * 1000.0).round()));
    assert_eq!(pushes, [Vec3::X * 55.0, Vec3::Y * 52.0]);
    let contacts = all(&at(Collider::cone(0.4, 1.0), vec3(-1.61, 0.49, 0.29)), &room);
    assert!(!contacts.is_empty() && contacts.iter().all(|it| it.depth < 0.0101), "{contacts:?}");
}

#[test]
fn a_mesh_in_a_tunnel_of_triangles_is_pushed_inwards() {
    let ring = |x: f32, z: f32| {
        let (sin, cos) = libm::sincosf(x * std::f32::consts::PI);
        vec3(2.0 * cos, 2.0 * sin, 10.0 * z)
    };
    let (tunnel, place) = (at(mesh_of(&sheet(16, ring)), Vec3::ZERO), vec3(0.43, -1.55, 0.72));
    let solid = all(&at(Collider::cuboid(0.8, 0.8, 0.8), place), &tunnel)[0];
    let mesh = at(mesh_of(&cube_sides(1)), Pose::new(place, Quat::IDENTITY, Vec3::splat(0.4)));
    collides(&mesh, &tunnel, solid.normal, solid.depth);
}

#[test]
fn what_has_no_width_does_not_slip_into_a_seam() {
    let floor = at(mesh_of(&floor(10)), Vec3::ZERO);
    let needle = |y: f32| at(Collider::capsule(0.0, 1.0), vec3(1.0, y, 0.5));
    collides_once(&floor, &needle(0.3), Vec3::Y, 0.2);
    collides_once(&floor, &at(mesh_of(&cube_sides(1)), Vec3::Y * 0.75), Vec3::Y, 0.25);
    assert!(floor.overlaps(&needle(0.3), Touching::Ignored));
    assert_eq!(
        needle(2.0).cast(Vec3::NEG_Y, 9.0, &floor).map(|hit| (hit.distance, hit.normal)),
        Some((1.5, Vec3::Y))
    );
    assert_eq!(needle(0.5).cast(Vec3::X, 3.0, &floor), None);
    for resting in [
        needle(0.5),
        at(mesh_of(&cube_sides(2)), Vec3::Y),
        at(mesh_of(&super::floor(3)), Vec3::X * 10.0),
    ] {
        assert!(
            !floor.overlaps(&resting, Touching::Ignored)
                && floor.overlaps(&resting, Touching::Counted)
        );
    }
}

#[test]
fn a_tip_that_lands_on_a_seam_gets_the_normal_of_the_floor() {
    let tiles = [-1.0, 1.0].map(|x| (cube(), vec3(x, -1.0, 0.0)));
    for floor in [mesh_of(&floor(10)), Collider::compound(tiles).unwrap()] {
        let top = at(Collider::cone(0.4, 1.0), turned(vec3(-1.0, 2.5, 1.0), [180.0, 0.0, 0.0]));
        let hit = top.cast(vec3(0.5, -1.0, -0.5), 9.0, &at(floor, Vec3::ZERO)).unwrap();
        assert!(hit.normal.abs_diff_eq(Vec3::Y, 1e-6), "{hit:?}");
    }
}
