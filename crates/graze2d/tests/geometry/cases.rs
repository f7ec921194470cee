//! Worked examples, each named for the fault that it rules out.

use graze2d::{Collider, Contact, Pose, Touching, Vec2};

use crate::{contact, contact_with, hull, v};

const ORIGIN: Vec2 = Vec2::ZERO;

#[track_caller]
fn expect(contact: Option<Contact>, depth: f32, normal: Vec2) {
    let contact = contact.expect("they should collide");
    assert!((contact.depth - depth).abs() <= 1e-5 * depth, "{contact:?}");
    assert!(contact.normal.abs_diff_eq(normal, 1e-6), "{contact:?}");
}

#[track_caller]
fn expect_points(contact: Option<Contact>, expected: &[Vec2]) {
    let contact = contact.expect("they should collide");
    let is_found = |&e: &Vec2| contact.points().iter().any(|point| point.abs_diff_eq(e, 1e-5));
    assert!(
        contact.points().len() == expected.len() && expected.iter().all(is_found),
        "{contact:?}"
    );
}

fn rectangle(width: f32, height: f32) -> Collider {
    Collider::rectangle(width, height)
}

fn circle(radius: f32) -> Collider {
    Collider::circle(radius)
}

#[test]
fn containment_gives_the_way_out_and_not_the_inner_width() {
    for inner in [rectangle(2.0, 2.0), circle(1.0)] {
        expect(contact((&rectangle(20.0, 20.0), ORIGIN), (&inner, v(3.0, 1.0))), 8.0, Vec2::X);
    }
}

#[test]
fn concentric_circles_have_a_normal() {
    expect(contact((&circle(1.0), ORIGIN), (&circle(2.0), ORIGIN)), 3.0, Vec2::Y);
    expect(contact((&circle(2.0), ORIGIN), (&circle(1.0), ORIGIN)), 3.0, Vec2::NEG_Y);
    expect(contact((&circle(1.0), ORIGIN), (&circle(2.0), v(3e-23, 0.0))), 3.0, Vec2::Y);
}

#[test]
fn outlines_that_run_along_each_other_collide() {
    let tile = rectangle(16.0, 16.0);
    expect(contact((&tile, ORIGIN), (&tile, v(4.0, 0.0))), 12.0, Vec2::X);
}

#[test]
fn identical_shapes_collide() {
    let plank = rectangle(16.0, 8.0);
    expect(contact((&plank, ORIGIN), (&plank, ORIGIN)), 8.0, Vec2::Y);
}

#[test]
fn a_crossing_with_no_corner_inside_collides() {
    let found = contact((&rectangle(20.0, 2.0), ORIGIN), (&rectangle(2.0, 10.0), v(2.0, 1.0)));
    expect(found, 5.0, Vec2::Y);
}

#[test]
fn a_box_and_a_polygon_agree_on_touching() {
    let upper = Collider::from_corners(v(-50.0, -200.0), v(50.0, -100.0));
    let as_box = Collider::from_corners(v(-10.0, -225.0), v(49.0, -200.0));
    let as_hull = hull(&[(-10.0, -225.0), (49.0, -225.0), (49.0, -200.0), (-10.0, -200.0)]);
    for lower in [as_box, as_hull] {
        assert_eq!(contact((&upper, ORIGIN), (&lower, ORIGIN)), None);
        let counted = contact_with(Touching::Counted, (&upper, ORIGIN), (&lower, ORIGIN));
        expect(counted, 0.0, Vec2::NEG_Y);
        expect_points(counted, &[v(-10.0, -200.0), v(49.0, -200.0)]);
    }
}

#[test]
fn a_circle_centred_on_an_edge_or_inside_has_a_normal() {
    expect(contact((&rectangle(2.0, 2.0), ORIGIN), (&circle(1.0), v(1.0, 0.0))), 1.0, Vec2::X);
    expect(contact((&rectangle(8.0, 4.0), ORIGIN), (&circle(1.0), v(1.0, 1.5))), 1.5, Vec2::Y);
}

#[test]
fn a_box_of_no_height_hits_only_what_is_there() {
    let line = (&rectangle(20.0, 0.0), v(1000.0, 1000.0));
    assert_eq!(contact(line, (&circle(20.0), v(50.0, 50.0))), None);
    expect(contact(line, (&circle(20.0), v(1010.0, 1015.0))), 5.0, Vec2::Y);
}

#[test]
fn a_clockwise_outline_is_not_inside_out() {
    let triangle = hull(&[(1.0, -70.0), (-60.0, 46.0), (60.0, 46.0)]);
    expect(contact((&triangle, ORIGIN), (&circle(5.0), v(0.0, 40.0))), 11.0, Vec2::Y);
}

#[test]
fn repeated_and_collinear_vertices_do_no_harm() {
    let square =
        hull(&[(0.0, 0.0), (2.0, 0.0), (4.0, 0.0), (4.0, 4.0), (4.0, 4.0), (0.0, 4.0), (0.0, 0.0)]);
    expect(contact((&square, ORIGIN), (&circle(1.0), v(2.0, -0.5))), 0.5, Vec2::NEG_Y);
    assert_eq!(square.at(ORIGIN).unwrap().vertices().len(), 4);
}

#[test]
fn small_shapes_are_not_welded_away() {
    let as_hull = hull(&[(-0.001, -0.001), (0.001, -0.001), (0.001, 0.001), (-0.001, 0.001)]);
    for speck in [rectangle(0.002, 0.002), as_hull] {
        expect(contact((&speck, ORIGIN), (&speck, v(0.0015, 0.0002))), 0.0005, Vec2::X);
    }
}

#[test]
fn squares_of_large_numbers_do_not_overflow() {
    for left in [circle(4e11), Collider::capsule(4e11, 2e11)] {
        expect(contact((&left, v(-3e11, 0.0)), (&circle(4e11), v(3e11, 0.0))), 2e11, Vec2::X);
    }
}

#[test]
fn corners_may_come_in_the_wrong_order() {
    let large = Collider::from_corners(v(300.0, 200.0), v(1.0, 2.0));
    let small = Collider::from_corners(v(100.0, 100.0), v(200.0, 200.0));
    expect(contact((&large, ORIGIN), (&small, ORIGIN)), 100.0, Vec2::Y);
}

#[test]
fn a_rounded_corner_is_round() {
    let rounded = rectangle(2.0, 2.0).rounded(2.0).rounded(3.0);
    let other = rectangle(2.0, 2.0).offset(v(1.0, 0.0)).offset(v(0.0, 1.0));
    expect(contact((&rounded, ORIGIN), (&other, v(3.4, 4.2))), 1.0, v(0.6, 0.8));
    assert_eq!(contact((&rounded, ORIGIN), (&other, v(5.0, 5.0))), None);
}

#[test]
fn capsules_end_to_end_push_along_their_axis() {
    let capsule = Collider::capsule(1.0, 4.0);
    expect(contact((&capsule, ORIGIN), (&capsule, v(0.0, 5.5))), 0.5, Vec2::Y);
    assert_eq!(contact((&capsule, ORIGIN), (&capsule, v(0.0, 6.5))), None);
}

#[test]
fn a_tie_goes_to_the_vertical() {
    let as_hull = hull(&[(-2.0, -2.0), (2.0, -2.0), (2.0, 2.0), (-2.0, 2.0)]);
    for square in [rectangle(4.0, 4.0), as_hull] {
        expect(contact((&square, ORIGIN), (&square, v(3.0, -3.0))), 1.0, Vec2::NEG_Y);
    }
}

#[test]
fn a_flat_side_gives_two_points_and_a_corner_gives_one() {
    let floor = (&rectangle(10.0, 2.0), v(0.0, -1.0));
    let over_the_edge = contact(floor, (&rectangle(4.0, 2.0), v(4.0, 0.5)));
    expect_points(over_the_edge, &[v(2.0, -0.25), v(5.0, -0.25)]);
    let lying = Collider::segment(v(-1.0, 0.0), v(7.0, 0.0)).rounded(1.0);
    expect_points(contact(floor, (&lying, v(0.0, 0.5))), &[v(-1.0, -0.25), v(5.0, -0.25)]);
    let diamond = Collider::regular_polygon(2.0, 4);
    expect_points(contact(floor, (&diamond, v(1.0, 1.5))), &[v(1.0, -0.25)]);
}

#[test]
fn a_tilted_side_gives_its_deeper_point_first() {
    let wedge = hull(&[(3.0, -1.0), (-3.0, -0.5), (0.0, 5.0)]);
    let found = contact((&rectangle(20.0, 10.0), v(0.0, -5.0)), (&wedge, Pose::IDENTITY)).unwrap();
    assert_eq!(found.points(), [v(3.0, -0.5), v(-3.0, -0.25)]);
}

#[test]
fn squashed_circles_that_meet_head_on_are_not_pushed_sideways() {
    for (round, height) in [(circle(16.0), 32.0), (Collider::capsule(16.0, 8.0), 40.0)] {
        let at = |y: f32| Pose::new(v(0.0, y), 0.0, v(0.8, 1.25));
        expect(contact((&round, at(0.0)), (&round, at(1.25 * height - 4.0))), 4.0, Vec2::Y);
    }
}

#[test]
fn a_ball_far_along_the_line_of_a_capsule_does_not_hit_it() {
    let (capsule, ball) = (Collider::capsule(2.0, 8.0).at(v(0.0, -1e32)).unwrap(), circle(1.0));
    let ball = ball.at(Vec2::ZERO).unwrap();
    assert_eq!(capsule.contact(&ball, Touching::Counted), None);
    assert_eq!(
        (capsule.separation(&ball).distance, capsule.separation(&ball).normal),
        (1e32, Vec2::Y)
    );
}

#[test]
fn two_circles_are_as_far_apart_as_their_surfaces_at_any_distance() {
    for (scale, gap) in [(1.0, 2.0), (1e30, 5e30)] {
        let a = circle(1.0).at(v(1.0, 2.0) * scale).unwrap();
        let found = a.separation(&circle(2.0).at(v(4.0, 6.0) * scale).unwrap());
        assert!((found.distance / gap - 1.0).abs() < 1e-6, "{found:?}");
        assert!(found.normal.abs_diff_eq(v(0.6, 0.8), 1e-6), "{found:?}");
    }
}

#[test]
fn a_circle_is_drawn_with_the_segments_that_are_asked_for() {
    assert_eq!(circle(1.0).at(Vec2::ZERO).unwrap().outline(12).count(), 12);
    assert_eq!(rectangle(1.0, 2.0).at(Vec2::ZERO).unwrap().outline(12).count(), 4);
}
