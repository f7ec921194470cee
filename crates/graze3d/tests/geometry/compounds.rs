//! Compounds, against the one shape that their parts make up.

use fastrand::Rng;
use graze3d::Part;

use super::*;

/// A box of these many cubes of side 1, around the origin.
fn blocks(count: glam::IVec3, grown: f32) -> Collider {
    let cells = (0..count.element_product())
        .map(|it| glam::IVec3::new(it % count.x, it / count.x % count.y, it / count.x / count.y));
    let half = 0.5 * count.as_vec3();
    let part = |cell: glam::IVec3| {
        let min = cell.as_vec3() - half;
        (Collider::from_corners(min, (min + 1.0 + grown).min(half)), Vec3::ZERO)
    };
    Collider::compound(cells.map(part)).unwrap()
}

fn body(rng: &mut Rng) -> Collider {
    let half = random::vector(rng).abs() * 0.5 + 0.1;
    match rng.u8(..4) {
        0 => Collider::sphere(half.x),
        1 => Collider::capsule(half.x, half.y),
        2 => Collider::from_corners(-half, half),
        _ => Collider::convex_hull((0..9).map(|_| random::direction(rng) * half)).unwrap(),
    }
}

#[test]
fn a_floor_of_tiles_is_as_one_slab_from_above_and_from_within() {
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let pose = turned(
            random::vector(&mut rng) * 9.0,
            if rng.bool() { [0.0; 3] } else { random::degrees(&mut rng) },
        );
        let tiles = at(blocks(glam::IVec3::new(8, 3, 8), [0.0, 0.2][rng.usize(..2)]), pose);
        let slab = at(Collider::cuboid(8.0, 3.0, 8.0), pose);
        let mut place = random::vector(&mut rng) * vec3(1.0, 1.1, 1.0) + Vec3::Y * 1.2;
        if rng.bool() {
            (place.x, place.z) = (place.x.round(), (place.z * 2.0).round() * 0.5);
        }
        let local = turned(place, if rng.bool() { [0.0; 3] } else { random::degrees(&mut rng) });
        let shape = at(body(&mut rng), graze::Affine::compose(&pose, &local));

        let (truth, gap) = (shape.separation(&slab), shape.separation(&tiles));
        assert!(
            (truth.distance - gap.distance).abs() < 2e-4,
            "seed {seed}: {gap:?}, not {truth:?}"
        );
        let contacts: Vec<Contact> = shape.contacts(&tiles, Touching::Ignored).collect();
        if truth.distance < -1e-3 {
            assert!(
                contacts.len() == 1 && contacts[0].normal.abs_diff_eq(truth.normal, 1e-3),
                "seed {seed}: {contacts:?}"
            );
            assert_eq!(
                tiles.contact(&shape, Touching::Ignored),
                Some(contacts[0].flipped()),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_corner_gives_a_contact_with_the_floor_and_one_with_the_wall() {
    for sunk in [0.0, 1.0] {
        let floor = Collider::from_corners(vec3(-5.0, -1.0, -5.0), vec3(5.0, 0.0, 5.0));
        let wall = Collider::from_corners(vec3(0.0, -sunk, -5.0), vec3(5.0, 5.0, 5.0));
        let room =
            at(Collider::compound([(floor, Vec3::ZERO), (wall, Vec3::ZERO)]).unwrap(), Vec3::ZERO);
        for shape in [Collider::sphere(0.5), Collider::cuboid(1.0, 1.0, 1.0)] {
            let near = at(shape.clone(), vec3(-0.25, 0.375, 0.0));
            let found =
                near.contacts(&room, Touching::Ignored).map(|it| (it.push_out(), it.other_part()));
            let expected =
                [(Vec3::X * -0.25, Some(Part::Index(1))), (Vec3::Y * 0.125, Some(Part::Index(0)))];
            assert_eq!(Vec::from_iter(found), expected);

            // Its centre is in the solid behind the corner, and it still comes out into the room.
            let deep = at(shape, vec3(0.05, -0.05, 0.0));
            let push: Vec3 = deep.contacts(&room, Touching::Ignored).map(|it| it.push_out()).sum();
            assert!(push.abs_diff_eq(vec3(-0.55, 0.55, 0.0), 1e-5), "{push} with {sunk}");
        }
    }
}

#[test]
fn two_compounds_meet_as_the_boxes_that_they_fill() {
    let floor = at(blocks(glam::IVec3::new(6, 2, 6), 0.0), Vec3::ZERO);
    let mut rng = Rng::with_seed(7);
    for _ in 0..200 {
        let place = random::vector(&mut rng).with_y(1.75);
        let above = at(
            blocks(glam::IVec3::splat(2), 0.0),
            turned(place, [0.0, random::degrees(&mut rng)[0], 0.0]),
        );
        assert_eq!(floor.contacts(&above, Touching::Ignored).count(), 1);
        assert_eq!(collides(&floor, &above, Vec3::Y, 0.25).points().len(), 4);
    }
}

#[test]
fn a_hole_is_empty_and_parts_keep_their_numbers_through_nesting() {
    let bar = |place: Vec3| (Collider::cuboid(1.0, 1.0, 5.0), place);
    let pair = Collider::compound([bar(Vec3::X * -2.0), bar(Vec3::X * 2.0)]).unwrap();
    let frame = Collider::compound([
        (pair.clone(), Pose::IDENTITY),
        (pair, turned(Vec3::ZERO, [0.0, 90.0, 0.0])),
    ])
    .unwrap();
    let frame = at(frame, scaled(vec3(-2.0, 1.0, 1.0)));
    let ball = |place| at(Collider::sphere(1.0), place);
    assert!(
        !frame.overlaps(&ball(Vec3::ZERO), Touching::Counted) && !frame.contains_point(Vec3::ZERO)
    );
    assert!((frame.separation(&ball(Vec3::ZERO)).distance - 0.5).abs() < 1e-6);
    assert!(frame.contains_point(Vec3::X * 4.5));
    assert!(
        frame
            .parts_overlapping(&ball(vec3(4.0, 0.0, 2.0)), Touching::Ignored)
            .eq([0, 1].map(Part::Index))
    );
    let hit = frame.cast_ray(Vec3::ZERO, Vec3::Z, 9.0).unwrap();
    assert_eq!(
        ((hit.distance * 1e5).round(), hit.normal, hit.part),
        (1.5e5, Vec3::NEG_Z, Some(Part::Index(1)))
    );
    assert_eq!(ball(Vec3::ZERO).cast(Vec3::X, 9.0, &frame).map(|hit| hit.distance), Some(2.0));
}

#[test]
fn shapes_with_many_sides_and_rays_get_no_normal_from_a_seam() {
    let floor = at(blocks(glam::IVec3::new(8, 4, 8), 0.0), Vec3::Y * -2.0);
    collides(&floor, &at(Collider::cylinder(0.5, 2.0), Vec3::Y * -0.3), Vec3::Y, 1.3);
    collides(
        &floor,
        &at(Collider::sphere(0.5), Pose::new(Vec3::Y * -0.3, Quat::IDENTITY, vec3(1.0, 2.0, 1.0))),
        Vec3::Y,
        1.3,
    );
    for from in
        [vec3(1.0, 1.0, 0.0), vec3(-1.0, 1.0, 0.0), vec3(1.0, 2.0, -1.0), vec3(0.0, 1.0, 3.0)]
    {
        let hit = floor.cast_ray(from, -from, 9.0).unwrap();
        assert!(hit.normal.abs_diff_eq(Vec3::Y, 1e-5) && !hit.started_inside, "{from}: {hit:?}");
    }
    let hit = floor.cast_ray(Vec3::NEG_Y, Vec3::X, 9.0).unwrap();
    assert_eq!((hit.started_inside, hit.normal), (true, Vec3::Y));
}

#[test]
fn a_compound_and_its_rounded_form_flip_and_a_long_rope_cannot_be_squashed() {
    let sharp = Collider::compound([(cube(), Vec3::ZERO)]).unwrap();
    let [a, b] = [sharp.clone(), sharp.rounded(0.1)].map(|shape| at(shape, Vec3::ZERO));
    assert_eq!(
        a.contact(&b, Touching::Ignored),
        b.contact(&a, Touching::Ignored).map(Contact::flipped)
    );

    let rope =
        Collider::compound((0..1000).map(|y| (Collider::capsule(0.1, 1.0), Vec3::Y * y as f32)))
            .unwrap();
    assert_eq!(
        rope.at(scaled(vec3(1.0, 2.0, 1.0))).unwrap_err(),
        graze3d::ShapeError::TooRoundToDistort
    );
    assert!(rope.at(scaled(Vec3::splat(2.0))).is_ok());
}

#[test]
fn a_point_is_stopped_by_a_seam_but_slides_over_one() {
    let tiles = at(
        Collider::compound([-1.0, 1.0].map(|x| (cube(), vec3(x, -1.0, 0.0)))).unwrap(),
        Vec3::ZERO,
    );
    let dot = |place| at(Collider::sphere(0.0), place);
    assert_eq!(
        dot(Vec3::Y).cast(Vec3::NEG_Y, 9.0, &tiles).map(|hit| (hit.distance, hit.normal)),
        Some((1.0, Vec3::Y))
    );
    assert_eq!(dot(Vec3::NEG_X).cast(Vec3::X, 2.0, &tiles), None);
}
