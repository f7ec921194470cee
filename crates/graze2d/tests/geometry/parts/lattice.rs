//! Shapes on whole numbers, where corners, seams and sides keep meeting exactly.

use fastrand::Rng;
use graze2d::{Collider, Contact, Part, PlacedCollider, Touching, UVec2, Vec2};

use super::{contacts, grid, points, polygon, pushes};
use crate::v;

fn bend() -> Collider {
    polygon(&[(0.0, 0.0), (40.0, 0.0), (40.0, 20.0), (20.0, 20.0), (20.0, 40.0), (0.0, 40.0)])
}

fn small_bend() -> Collider {
    polygon(&[(0.0, 0.0), (12.0, 0.0), (12.0, 4.0), (4.0, 4.0), (4.0, 12.0), (0.0, 12.0)])
}

/// A floor that turns into a slope of 45°.
fn slope() -> Collider {
    Collider::polyline(points(&[(0.0, 0.0), (16.0, 0.0), (32.0, 16.0)])).unwrap()
}

fn line(half_x: f32, half_y: f32) -> Collider {
    Collider::segment(-v(half_x, half_y), v(half_x, half_y))
}

fn at(collider: &Collider, x: f32, y: f32) -> PlacedCollider {
    collider.at(v(x, y)).unwrap()
}

fn cell(x: u32, y: u32) -> Option<Part> {
    Some(Part::Cell(UVec2::new(x, y)))
}

#[test]
fn casts_and_counted_touches_agree_with_the_contact() {
    let grids = [&["##", "##"][..], &["###"], &["#.", "##"], &["J#"], &["#.#", "###"]].map(grid);
    let solids = [&grids[..], &[bend(), bend().rounded(2.0), slope()]].concat();
    let shapes = [
        Collider::circle(0.0),
        Collider::circle(4.0),
        Collider::rectangle(20.0, 4.0),
        Collider::capsule(4.0, 12.0),
        line(6.0, 0.0),
        line(6.0, 6.0),
        // Its inner seam is not at 45°: a polyline that runs exactly along one only touches.
        polygon(&[(0.0, 0.0), (12.0, 0.0), (12.0, 4.0), (6.0, 4.0), (6.0, 12.0), (0.0, 12.0)]),
        grids[2].clone(),
    ];
    let (mut rng, mut faults) = (Rng::with_seed(5), Vec::new());
    for _ in 0..20_000 {
        let (a, b) = (rng.usize(..shapes.len()), rng.usize(..solids.len()));
        let [x, y] = [(); 2].map(|()| 2.0 * f32::from(rng.i8(-6..24)));
        let way = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][rng.usize(..4)];
        let (shape, solid) = (at(&shapes[a], x, y), at(&solids[b], 0.0, 0.0));
        let is_in = |touching| shape.contact(&solid, touching).is_some_and(|it| it.depth > 1e-3);
        let starts_in = shape.cast(way, 9.0, &solid).is_some_and(|hit| hit.started_inside);
        let verdicts = [is_in(Touching::Ignored), is_in(Touching::Counted), starts_in];
        if verdicts != [verdicts[0]; 3] {
            faults.push(format!("shape {a} at {x}, {y} in solid {b}, going {way}: {verdicts:?}"));
        }
    }
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(25)]);
}

#[test]
fn what_has_no_width_slides_along_a_side_and_leaves_it() {
    let (bend, dot) = (at(&bend(), 0.0, 0.0), Collider::circle(0.0));
    assert_eq!(at(&dot, 0.0, -8.0).cast(Vec2::Y, 40.0, &bend), None);
    assert_eq!(at(&line(6.0, 0.0), 2.0, 40.0).cast(Vec2::Y, 40.0, &bend), None);
    assert_eq!(at(&line(6.0, 0.0), 4.0, 0.0).cast(Vec2::X, 40.0, &bend), None);
    assert_eq!(at(&line(6.0, 0.0), 38.0, 0.0).contact(&bend, Touching::Ignored), None);

    let hit = at(&dot, 4.0, 0.0).cast(Vec2::Y, 40.0, &bend).unwrap();
    assert_eq!((hit.distance, hit.normal, hit.started_inside), (0.0, Vec2::NEG_Y, false));
}

#[test]
fn a_line_inside_that_ends_on_a_side_leaves_through_that_side() {
    for (rounding, x) in [(0.0, 6.0), (2.0, 8.0)] {
        let all = pushes(&line(6.0, 0.0), v(x, 8.0), &bend().rounded(rounding));
        assert_eq!(all, [v(-(x + 6.0 + rounding), 0.0)]);
    }
}

#[test]
fn of_equally_short_ways_out_the_most_vertical_is_taken_and_up_before_down() {
    let (plank, block) = (grid(&["###"]), grid(&["##", "##"]));
    assert_eq!(pushes(&Collider::rectangle(8.0, 8.0), v(46.0, 2.0), &plank), [v(0.0, -6.0)]);
    assert_eq!(pushes(&Collider::circle(10.0), v(8.0, 8.0), &block), [v(0.0, -18.0)]);
    assert_eq!(pushes(&line(6.0, 0.0), v(4.0, 8.0), &plank), [v(0.0, 8.0)]);
}

#[test]
fn a_line_that_reaches_in_at_a_corner_or_a_seam_is_as_deep_as_its_end() {
    let plank = at(&grid(&["###"]), 0.0, 0.0);
    for (x, y) in [(0.0, 0.0), (16.0, 16.0)] {
        assert_eq!(at(&line(6.0, 6.0), x, y).separation(&plank).distance, -6.0);
    }
}

#[test]
fn a_push_off_one_surface_does_not_hide_another_that_it_leaves_overlapped() {
    // Lifting the box by 6 clears the floor, and leaves its corner at (20, 0), under the slope.
    let all = pushes(&Collider::rectangle(40.0, 24.0), v(0.0, 6.0), &slope());
    assert!(all[0].abs_diff_eq(v(-5.0, 5.0), 1e-4), "{all:?}");
}

#[test]
fn a_shape_with_parts_is_not_pushed_further_than_frees_it() {
    let (ramp, stairs) = (grid(&["J#"]), grid(&["#.", "##"]));
    assert_eq!(pushes(&stairs, v(4.0, 0.0), &ramp)[0].length(), 16.0);
    assert_eq!(pushes(&small_bend(), v(10.0, 4.0), &ramp)[0].length(), 8.0);
}

#[test]
fn the_points_of_a_contact_span_what_is_over_the_surface() {
    let found = contacts(&Collider::rectangle(8.0, 8.0), v(-2.0, 3.0), &slope());
    let spans: Vec<&[Vec2]> = found.iter().map(Contact::points).collect();
    assert_eq!(spans, [[v(0.0, -0.5), v(2.0, -0.5)]]);
}

#[test]
fn both_shapes_with_parts_name_the_part_that_meets() {
    let (cup, stairs) = (grid(&["#.#", "###"]), grid(&["#.", "##"]));
    // The top of the bend's upright arm, its edge 4, is 2 deep in the cup's last cell.
    let [contact] = contacts(&small_bend(), v(44.0, -10.0), &cup)[..] else { panic!() };
    assert_eq!((contact.part(), contact.other_part()), (Some(Part::Index(4)), cell(2, 0)));

    let gap = at(&small_bend(), -6.0, -6.0).separation(&at(&stairs, 0.0, 0.0));
    assert_eq!((gap.distance, gap.normal, gap.part), (2.0, Vec2::X, Some(Part::Index(3))));
}

#[test]
fn a_cast_from_a_shallow_overlap_with_a_shape_of_parts_starts_inside() {
    let capsule = at(&Collider::capsule(8.0, 16.0), 0.0, 0.0);
    let hit = at(&small_bend(), 6.0, -6.0).cast(Vec2::X, 40.0, &capsule).unwrap();
    assert_eq!((hit.started_inside, hit.distance, hit.normal), (true, 0.0, Vec2::X));
}
