//! Worked examples, named for what would go wrong.

use graze2d::{Bounds, Collider, Contact, Part, Pose, Touching, UVec2, Vec2};

use super::{contacts, grid, points, polygon, pushes};
use crate::v;

fn cell(x: u32, y: u32) -> Option<Part> {
    Some(Part::Cell(UVec2::new(x, y)))
}

/// A floor over x from 0 to 64 whose top is at y = 16, divided in every way that there is.
fn floors() -> Vec<Collider> {
    let tile = |x: f32| (Collider::rectangle(16.0, 16.0), v(x, 8.0));
    let half = |x: f32, turn: f32| {
        (polygon(&[(-8.0, -8.0), (8.0, -8.0), (8.0, 8.0)]), Pose::new(v(x, 8.0), turn, Vec2::ONE))
    };
    let centers = [8.0, 24.0, 40.0, 56.0];
    let top = [(64.0, 16.0), (48.0, 16.0), (32.0, 16.0), (16.0, 16.0), (0.0, 16.0)];
    vec![
        grid(&["####"]),
        Collider::compound(centers.map(tile)).unwrap(),
        Collider::compound([8.0, 20.0, 32.0, 33.0, 45.0, 56.0].map(tile)).unwrap(),
        Collider::compound(
            centers.into_iter().flat_map(|x| [half(x, 0.0), half(x, std::f32::consts::PI)]),
        )
        .unwrap(),
        Collider::compound([(grid(&["##"]), Vec2::ZERO), (grid(&["##"]), v(32.0, 0.0))]).unwrap(),
        polygon(&[&top[..], &[(0.0, 0.0), (32.0, 2.0), (64.0, 0.0)]].concat()),
        Collider::polyline(points(&top)).unwrap(),
    ]
}

#[test]
fn a_shape_that_sinks_into_a_floor_is_pushed_up_at_every_seam() {
    for floor in floors() {
        for shape in
            [Collider::rectangle(8.0, 8.0), Collider::circle(4.0), Collider::capsule(3.0, 2.0)]
        {
            for x in (32..480).map(|eighths| eighths as f32 / 8.0) {
                assert_eq!(
                    pushes(&shape, v(x, 17.0), &floor),
                    [v(0.0, 3.0)],
                    "{x} {shape:?} {floor:?}"
                );
            }
        }
    }
}

#[test]
fn a_shape_that_rests_on_a_floor_only_touches_it_and_slides_over_every_seam() {
    for floor in floors().iter().map(|floor| floor.at(Vec2::ZERO).unwrap()) {
        for shape in [Collider::rectangle(8.0, 8.0), Collider::circle(4.0)] {
            for resting in (4..60).map(|x| shape.at(v(x as f32, 20.0)).unwrap()) {
                assert_eq!(resting.contact(&floor, Touching::Ignored), None);
                let touches: Vec<Contact> = resting.contacts(&floor, Touching::Counted).collect();
                assert_eq!(
                    touches.iter().map(|touch| (touch.normal, touch.depth)).collect::<Vec<_>>(),
                    [(Vec2::NEG_Y, 0.0)]
                );
                for free in [Vec2::X, Vec2::NEG_X, Vec2::Y] {
                    assert_eq!(resting.cast(free, 100.0, &floor), None);
                }
                let hit = resting.cast(v(2.0, -1.0), 100.0, &floor).unwrap();
                assert_eq!((hit.distance, hit.normal, hit.started_inside), (0.0, Vec2::Y, false));
            }
        }
    }
}

#[test]
fn nothing_slips_through_a_seam_or_is_turned_aside_by_one() {
    for floor in floors().iter().map(|floor| floor.at(Vec2::ZERO).unwrap()) {
        let ray = floor.cast_ray(v(32.0, 26.0), Vec2::NEG_Y, 100.0).unwrap();
        assert_eq!((ray.distance, ray.normal), (10.0, Vec2::Y));
        for thin in [Collider::circle(0.0), Collider::segment(Vec2::ZERO, Vec2::Y)] {
            let hit = thin.at(v(32.0, 26.0)).unwrap().cast(Vec2::NEG_Y, 100.0, &floor).unwrap();
            assert_eq!((hit.distance, hit.normal), (10.0, Vec2::Y));
        }
        // Its corner lands exactly on the seam.
        let square = Collider::rectangle(8.0, 8.0).at(v(22.0, 28.0)).unwrap();
        let hit = square.cast(v(3.0, -4.0), 100.0, &floor).unwrap();
        assert!((hit.distance - 10.0).abs() < 1e-4 && hit.normal == Vec2::Y, "{hit:?}");
    }
}

#[test]
fn rounding_leaves_no_crack_between_flush_parts() {
    let tile = |index: u8| {
        (Collider::rectangle(0.1, 0.1), v(0.1 * f32::from(index % 30), 0.1 * f32::from(index / 30)))
    };
    let wall = Collider::compound((0..150).map(tile)).unwrap();
    let placed = wall.at(Vec2::ZERO).unwrap();
    assert_eq!(placed.surface(Bounds::EVERYWHERE, 0).len(), 2 * (30 + 5));
    for x in (3..26).map(|seam| 0.1 * seam as f32 + 0.05) {
        let [push] = pushes(&Collider::circle(0.01), v(x, 0.25), &wall)[..] else { panic!("{x}") };
        assert!(push.abs_diff_eq(v(0.0, 0.21), 1e-5), "{push}");
        assert!(
            (placed.cast_ray(v(x, 1.0), Vec2::NEG_Y, 9.0).unwrap().distance - 0.55).abs() < 1e-5
        );
    }
}

#[test]
fn a_contact_over_several_tiles_spans_them_and_names_the_one_under_its_middle() {
    let [contact] = contacts(&Collider::rectangle(30.0, 8.0), v(26.0, 18.0), &grid(&["####"]))[..]
    else {
        panic!()
    };
    assert_eq!(contact.points(), [v(11.0, 15.0), v(41.0, 15.0)]);
    assert_eq!((contact.part(), contact.other_part()), (None, cell(1, 0)));
    assert_eq!((contact.flipped().part(), contact.flipped().other_part()), (cell(1, 0), None));

    let head = Collider::rectangle(12.0, 12.0).at(v(34.0, -20.0)).unwrap();
    assert_eq!(
        head.cast(Vec2::Y, 50.0, &grid(&["####"]).at(Vec2::ZERO).unwrap()).unwrap().part,
        cell(2, 0)
    );
}

#[test]
fn each_surface_that_touches_has_its_contact() {
    let (square, room) = (Collider::rectangle(8.0, 8.0), grid(&["#...", "#...", "####"]));
    assert_eq!(pushes(&square, v(18.0, 19.0), &room), [v(2.0, 0.0), v(0.0, 1.0)]);
    assert_eq!(pushes(&square, v(19.0, 19.0), &room), [v(0.0, 1.0), v(1.0, 0.0)]);
    let touches = square
        .at(v(20.0, 20.0))
        .unwrap()
        .contacts(&room.at(Vec2::ZERO).unwrap(), Touching::Counted);
    assert_eq!(touches.map(|touch| touch.normal).collect::<Vec<_>>(), [Vec2::NEG_Y, Vec2::NEG_X]);

    let (wide, pit) = (Collider::rectangle(20.0, 8.0), grid(&["#.#", "#.#", "###"]));
    assert_eq!(pushes(&wide, v(23.0, 32.0), &pit), [v(3.0, 0.0), v(-1.0, 0.0)]);
    let lips = contacts(&wide, v(24.0, 51.0), &pit);
    assert_eq!(lips.iter().map(Contact::push_out).collect::<Vec<_>>(), [Vec2::Y; 2]);
    assert_eq!(lips.iter().map(Contact::other_part).collect::<Vec<_>>(), [cell(2, 2), cell(0, 2)]);
}

#[test]
fn a_ledge_has_one_contact_and_a_true_corner() {
    let ledge = grid(&["##.", "###"]);
    assert_eq!(pushes(&Collider::rectangle(8.0, 8.0), v(33.0, 35.0), &ledge), [v(0.0, 1.0)]);
    assert_eq!(pushes(&Collider::rectangle(8.0, 8.0), v(35.0, 33.0), &ledge), [v(1.0, 0.0)]);
    assert_eq!(pushes(&Collider::circle(10.0), v(35.0, 36.0), &ledge), [v(3.0, 4.0)]);

    // Here two tiles make the corner together.
    let [push] = pushes(&Collider::circle(10.0), v(15.0, 20.0), &grid(&["J#"]))[..] else {
        panic!()
    };
    assert!(push.normalize().abs_diff_eq(v(-1.0, 4.0).normalize(), 1e-6));
}

#[test]
fn a_line_pushes_a_shape_back_to_the_side_that_it_is_mostly_on() {
    let line =
        Collider::polyline(points(&[(0.0, 0.0), (10.0, 0.0), (10.0, 0.0), (20.0, 0.0)])).unwrap();
    let square = Collider::rectangle(4.0, 4.0);
    for (y, push) in [(0.5, 1.5), (-0.5, -1.5), (0.0, 2.0)] {
        assert_eq!(pushes(&square, v(11.0, y), &line), [v(0.0, push)]);
    }
    assert_eq!(contacts(&square, v(15.0, 1.0), &line)[0].other_part(), Some(Part::Index(2)));
    assert_eq!(pushes(&Collider::circle(4.0), v(23.0, 4.0), &line.rounded(6.0)), [v(3.0, 4.0)]);
}

#[test]
fn a_closed_loop_is_hollow() {
    let fence =
        Collider::closed_polyline(points(&[(0.0, 0.0), (20.0, 0.0), (20.0, 20.0), (0.0, 20.0)]))
            .unwrap();
    assert_eq!(pushes(&Collider::circle(2.0), v(10.0, 10.0), &fence), []);
    let closing = contacts(&Collider::circle(2.0), v(1.0, 10.0), &fence)[0];
    assert_eq!((closing.push_out(), closing.other_part()), (Vec2::X, Some(Part::Index(3))));
    assert_eq!(pushes(&Collider::circle(10.0), v(-3.0, -4.0), &fence), [v(-3.0, -4.0)]);
}

#[test]
fn a_shape_wholly_inside_gets_the_nearest_exposed_edge() {
    let block = grid(&["#####"; 5]);
    assert_eq!(pushes(&Collider::circle(1.0), v(47.0, 45.0), &block), [v(34.0, 0.0)]);
    assert_eq!(pushes(&Collider::rectangle(16.0, 16.0), v(40.0, 72.0), &block), [v(0.0, 16.0)]);
    assert_eq!(pushes(&Collider::circle(0.0), v(32.0, 48.0), &block), [v(0.0, 32.0)]);
    assert_eq!(pushes(&Collider::circle(0.0), v(32.0, 80.0), &block), []);
    assert_eq!(pushes(&Collider::segment(v(-9.0, 0.0), v(9.0, 0.0)), v(2.0, 80.0), &block), []);

    let cave = grid(&["#####", "#####", "##.##", "#####", "#####"]);
    assert_eq!(pushes(&Collider::circle(0.0), v(29.0, 28.0), &cave), [v(3.0, 4.0)]);
    let ray = cave.at(Vec2::ZERO).unwrap().cast_ray(v(30.0, 40.0), Vec2::Y, 99.0).unwrap();
    assert_eq!(
        (ray.distance, ray.started_inside, ray.normal, ray.part),
        (0.0, true, Vec2::X, cell(1, 2))
    );
}

#[test]
fn round_parts_stay_round_and_bury_each_other() {
    let link = |x: f32| (Collider::segment(v(0.0, 0.0), v(10.0, 0.0)).rounded(2.0), v(x, 0.0));
    let chain =
        Collider::compound([link(0.0), link(10.0), (Collider::circle(6.0), v(30.0, 0.0))]).unwrap();
    for x in [8.5, 9.5, 10.0, 10.5] {
        assert_eq!(pushes(&Collider::rectangle(2.0, 2.0), v(x, 1.5), &chain), [v(0.0, 1.5)]);
    }
    assert_eq!(pushes(&Collider::circle(4.0), v(33.0, 4.0), &chain), [v(3.0, 4.0)]);
}

#[test]
fn a_squashed_round_part_does_not_stay_round() {
    let pose = Pose::new(Vec2::ZERO, 0.0, v(0.7, 0.3));
    let balls =
        Collider::compound([0.0, 900.0].map(|x| (Collider::circle(100.0), v(x, 0.0)))).unwrap();
    let line =
        Collider::polyline(points(&[(-9.0, 0.0), (0.0, 0.0), (9.0, 0.0)])).unwrap().rounded(100.0);
    for solid in [balls, line].map(|solid| solid.at(pose).unwrap()) {
        let at = |y: f32| {
            Collider::circle(5.0).at(v(0.0, y)).unwrap().contact(&solid, Touching::Ignored)
        };
        assert_eq!(at(40.0), None);
        assert!(at(33.0).unwrap().push_out().abs_diff_eq(v(0.0, 2.0), 1e-4));
        assert!(
            (solid.cast_ray(v(0.0, 50.0), Vec2::NEG_Y, 99.0).unwrap().distance - 20.0).abs() < 1e-4
        );
    }
}

#[test]
fn a_mirrored_level_still_has_its_outside_outside() {
    let ramp = grid(&["J#"]).at(Pose::new(Vec2::ZERO, 0.0, v(-1.0, 1.0))).unwrap();
    let hit = ramp.cast_ray(v(-8.0, 20.0), Vec2::NEG_Y, 99.0).unwrap();
    assert!(
        (hit.distance - 12.0).abs() < 1e-5 && hit.normal.abs_diff_eq(Vec2::ONE.normalize(), 1e-6)
    );
    assert_eq!(hit.part, cell(0, 0));
    assert!(ramp.contains_point(v(-20.0, 8.0)) && !ramp.contains_point(v(20.0, 8.0)));
}

#[test]
fn neither_of_two_shapes_with_parts_gives_a_buried_normal() {
    let cart = Collider::compound([-6.0, 6.0].map(|x| (Collider::rectangle(12.0, 4.0), v(x, 0.0))))
        .unwrap();
    let spike = polygon(&[
        (-90.0, -9.0),
        (90.0, -9.0),
        (90.0, 0.0),
        (1.0, 0.0),
        (0.0, 20.0),
        (-1.0, 0.0),
        (-90.0, 0.0),
    ]);
    let [contact] = contacts(&cart, v(0.25, 21.0), &spike)[..] else { panic!() };
    assert_eq!((contact.push_out(), contact.part()), (Vec2::Y, Some(Part::Index(0))));

    let [contact] = contacts(&cart, v(31.0, 17.0), &grid(&["####"]))[..] else { panic!() };
    assert_eq!(
        (contact.push_out(), contact.points()),
        (Vec2::Y, &[v(19.0, 15.5), v(43.0, 15.5)][..])
    );
}

#[test]
fn a_box_that_exactly_fills_a_solid_cell_collides_and_one_in_an_empty_cell_does_not() {
    let rows = ["#####", "#..##", "#...#", "#####"];
    let (room, square) = (grid(&rows).at(Vec2::ZERO).unwrap(), Collider::rectangle(16.0, 16.0));
    for (row, y) in rows.iter().rev().zip(0_u8..) {
        for (letter, x) in row.chars().zip(0_u8..) {
            let square = square.at(v(f32::from(x), f32::from(y)) * 16.0 + 8.0).unwrap();
            for touching in [Touching::Ignored, Touching::Counted] {
                let depth = square.contact(&room, touching).map_or(0.0, |contact| contact.depth);
                assert_eq!(depth, if letter == '#' { 16.0 } else { 0.0 }, "{x} {y} {touching:?}");
            }
            assert_eq!(square.overlaps(&room, Touching::Ignored), letter == '#');
        }
    }
    let [flush] = contacts(&Collider::rectangle(40.0, 8.0), v(32.0, 44.0), &grid(&["####"; 3]))[..]
    else {
        panic!()
    };
    assert_eq!(flush.points(), [v(12.0, 44.0), v(52.0, 44.0)]);
}

#[test]
fn a_line_that_goes_in_at_a_seam_collides_and_one_that_grazes_a_corner_does_not() {
    for floor in floors() {
        for (from, to) in [(v(16.0, 10.0), v(16.0, 40.0)), (v(10.0, 10.0), v(40.0, 40.0))] {
            assert_eq!(
                pushes(&Collider::segment(from, to), Vec2::ZERO, &floor),
                [v(0.0, 6.0)],
                "{from} {floor:?}"
            );
        }
        for (from, to) in [(v(16.0, 16.0), v(16.0, 40.0)), (v(60.0, 20.0), v(68.0, 12.0))] {
            assert_eq!(pushes(&Collider::segment(from, to), Vec2::ZERO, &floor), [], "{floor:?}");
        }
    }
}

#[test]
fn a_push_that_would_bury_a_shape_does_not_hide_the_way_out() {
    let mound =
        Collider::compound([(grid(&["###"]), Vec2::ZERO), (Collider::circle(8.0), v(24.0, 24.0))]);
    assert_eq!(pushes(&Collider::circle(2.0), v(24.0, 15.0), &mound.unwrap())[0], v(0.0, 3.0));
}

#[test]
fn the_drawn_surface_of_round_parts_has_their_length_and_lies_on_them() {
    use std::f32::consts::{PI, TAU};

    let bend = Collider::polyline([v(0.0, 10.0), Vec2::ZERO, v(10.0, 0.0)]).unwrap();
    let pill = Collider::compound([(Collider::capsule(2.0, 6.0), v(3.0, 1.0))]).unwrap();
    let block = grid(&["#"]).rounded(2.0);
    for (shape, length) in [
        (bend.rounded(2.0), 40.0 + 2.5 * PI * 2.0),
        (pill, 12.0 + 2.0 * TAU),
        (block, 64.0 + 2.0 * TAU),
    ] {
        let shape = shape.at(v(5.0, 7.0)).unwrap();
        let lines = shape.surface(graze2d::Bounds::EVERYWHERE, 64);
        let drawn: f32 = lines.iter().map(|[a, b]| a.distance(*b)).sum();
        assert!((drawn - length).abs() < 0.05, "{drawn} {length}");
        let gap =
            |&point: &Vec2| shape.separation(&Collider::circle(0.0).at(point).unwrap()).distance;
        // The two inner sides of the bend run on into each other.
        let off: Vec<_> = lines.as_flattened().iter().filter(|it| gap(it).abs() > 1e-3).collect();
        assert!(off.len() <= 2, "{off:?}");
    }
}
