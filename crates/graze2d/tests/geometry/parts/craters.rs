//! Ground that is cut, against the shapes that cut it.

use fastrand::Rng;
use graze2d::{
    Bounds, Collider, MultiPolygon, PlacedCollider, Pose, Shape, ShapeError, TileGrid, Touching,
    UVec2, Vec2,
};

use super::{area_of, edges, grid, points, polygon, pushes, rings, shoelace};
use crate::{
    random::{between, point, sample},
    v,
};

fn cut(ground: &Collider, cutter: &Collider, pose: impl Into<Pose>) -> Collider {
    ground.subtract(cutter, pose).unwrap().unwrap()
}

fn vertices(collider: &Collider) -> usize {
    rings(collider).iter().map(Vec::len).sum()
}

fn hills(count: usize) -> Collider {
    let top = (0..count).map(|index| index as f32 / count as f32 * 2000.0 - 1000.0);
    let top = top.map(|x| v(x, 200.0 + 60.0 * libm::sinf(x / 90.0) + 3.0 * libm::sinf(x)));
    Collider::polygon(top.chain([v(1000.0, -300.0), v(-1000.0, -300.0)])).unwrap()
}

/// Whether `point` is in the shape, unless it is within `margin` of its surface.
fn verdict(shape: &PlacedCollider, point: Vec2, margin: f32) -> Option<bool> {
    let distance = shape.separation(&Collider::circle(0.0).at(point).unwrap()).distance;
    (distance.abs() > margin).then_some(distance < 0.0)
}

#[test]
fn a_box_cuts_a_notch_a_hole_and_two_islands_exactly() {
    let ground = Collider::rectangle(20.0, 10.0);
    let notch = cut(&ground, &Collider::rectangle(4.0, 4.0), v(0.0, 5.0));
    assert_eq!((area_of(&notch), vertices(&notch)), (192.0, 8));
    assert_eq!(pushes(&Collider::rectangle(2.0, 2.0), v(0.0, 3.5), &notch), [v(0.0, 0.5)]);
    let hole = cut(&ground, &Collider::rectangle(4.0, 4.0), Vec2::ZERO);
    assert_eq!(rings(&hole).iter().map(|ring| shoelace(ring)).collect::<Vec<_>>(), [200.0, -16.0]);
    let islands = cut(&notch, &Collider::rectangle(4.0, 8.0), v(0.0, -1.0));
    assert_eq!((area_of(&islands), vertices(&islands)), (160.0, 8));

    let half = cut(&islands, &Collider::rectangle(8.0, 10.0), v(-6.0, 0.0));
    assert_eq!(
        half,
        Collider::convex_hull(points(&[(2.0, -5.0), (10.0, -5.0), (10.0, 5.0), (2.0, 5.0)]))
            .unwrap()
    );
    assert_eq!(half.subtract(&ground, Vec2::ZERO), Ok(None));
}

#[test]
fn a_cutter_that_misses_or_has_no_thickness_changes_nothing() {
    let ground = grid(&["##"]).offset(v(1.0, 0.0));
    assert_eq!(cut(&ground, &Collider::circle(4.0), v(9.0, 20.0)), ground);
    assert_eq!(cut(&ground, &Collider::segment(Vec2::ZERO, Vec2::splat(30.0)), Vec2::ZERO), ground);
}

#[test]
fn any_shape_cuts_any_solid_one() {
    let mut rng = Rng::with_seed(3);
    let ell =
        polygon(&[(-9.0, -9.0), (9.0, -9.0), (9.0, 0.0), (0.0, 0.0), (0.0, 9.0), (-9.0, 9.0)]);
    let turned = |x| Pose::new(Vec2::from_array([0.8, 0.6]) * x, libm::atan2f(0.6, 0.8), Vec2::ONE);
    let shapes = [
        Collider::circle(8.0),
        Collider::ellipse(10.0, 5.0).offset(v(2.0, 1.0)),
        Collider::rectangle(12.0, 6.0).rounded(2.0),
        ell.clone().offset(v(-3.0, 0.5)),
        ell.clone().rounded(1.5),
        grid(&["L #", "##J"]).offset(v(-24.0, -16.0)),
        Collider::polyline(points(&[(-9.0, 0.0), (0.0, 5.0), (9.0, -5.0)])).unwrap().rounded(2.0),
        Collider::compound([(Collider::rectangle(6.0, 6.0), turned(0.0)), (ell, turned(12.0))])
            .unwrap(),
        Collider::compound([
            (Collider::circle(5.0), turned(-4.0)),
            (Collider::rectangle(8.0, 8.0), turned(3.0)),
        ])
        .unwrap(),
    ];
    for (ground, index) in
        shapes.iter().flat_map(|ground| (0..40).map(move |index| (ground, index)))
    {
        let cutter =
            shapes.get(index / 2).cloned().unwrap_or_else(|| sample(&mut rng, 6.0, 0.3).collider);
        let scale = v(between(&mut rng, 0.3, 1.0), [0.7, -0.7][index % 2]);
        let pose = Pose::new(point(&mut rng, 8.0), between(&mut rng, 0.0, 7.0), scale);
        let left = ground.subtract(&cutter, pose).unwrap().map(|left| left.at(Vec2::ZERO).unwrap());
        let (ground, cutter) = (ground.at(Vec2::ZERO).unwrap(), cutter.at(pose).unwrap());
        for point in (0..200).map(|_| point(&mut rng, 16.0)) {
            if let Some((was_solid, is_cut)) =
                verdict(&ground, point, 1e-3).zip(verdict(&cutter, point, 0.1))
            {
                let is_solid = left.as_ref().is_some_and(|left| left.contains_point(point));
                assert_eq!(is_solid, was_solid && !is_cut, "{index} {point} {ground:?}");
            }
        }
    }
}

#[test]
fn after_1000_craters_the_ground_is_right_and_what_was_not_hit_is_as_it_was() {
    let (mut rng, first) = (Rng::with_seed(4), hills(2000));
    let (mut ground, mut craters) = (first.clone(), Vec::new());
    for _ in 0..1000 {
        let center = v(between(&mut rng, -700.0, 1000.0), between(&mut rng, -300.0, 280.0));
        let radius = between(&mut rng, 8.0, 30.0);
        ground = cut(&ground, &Collider::circle(radius), center);
        craters.push((center, radius));
    }
    assert!(vertices(&ground) < 20_000, "{}", vertices(&ground));
    let (before, after) = (first.at(Vec2::ZERO).unwrap(), ground.at(Vec2::ZERO).unwrap());
    for point in (0..20_000).map(|_| point(&mut rng, 1.0) * v(1000.0, 300.0)) {
        let gap = craters
            .iter()
            .map(|&(center, radius)| point.distance(center) - radius)
            .fold(9.0, f32::min);
        if !(0.0..0.15).contains(&gap)
            && let Some(was_solid) = verdict(&before, point, 1e-3)
        {
            assert_eq!(after.contains_point(point), was_solid && gap > 0.0, "{point}");
        }
    }
    // Each ball fits its own crater, and the pieces fill what the rings enclose.
    let ball =
        |&(center, radius): &(Vec2, f32)| Collider::circle(radius - 1e-3).at(center).unwrap();
    assert!(craters.iter().all(|crater| !ball(crater).overlaps(&after, Touching::Ignored)));
    let pieces = after.pieces(Bounds::EVERYWHERE);
    let filled: f64 =
        pieces.iter().map(|piece| shoelace(&piece.vertices().collect::<Vec<_>>())).sum();
    assert!((filled - rings(&ground).iter().map(|ring| shoelace(ring)).sum::<f64>()).abs() < 1.0);

    let kept = edges(&rings(&ground));
    let far =
        edges(&rings(&first)).into_iter().filter(|edge| edge.iter().all(|end| end.x < -731.0));
    assert!(far.inspect(|edge| assert!(kept.contains(edge))).count() > 200);
}

#[test]
fn cuts_on_one_spot_and_along_one_line_do_not_pile_up_vertices() {
    let (mut rng, ball) = (Rng::with_seed(5), Collider::circle(10.0));
    let dug = |place: &mut dyn FnMut(f32) -> Vec2| {
        let ground = Collider::rectangle(2000.0, 600.0);
        vertices(&(0..1000).fold(ground, |ground, step| cut(&ground, &ball, place(step as f32))))
    };
    assert!(dug(&mut |_| v(3.3, 297.1)) < 40);
    assert!(dug(&mut |_| v(3.3, 297.1) + point(&mut rng, 0.5)) < 100);
    let drilled = dug(&mut |step| v(3.3, 297.1) + v(0.4, -0.3) * step);
    assert!(drilled < 200, "{drilled}");
}

#[test]
fn cuts_along_the_same_lines_and_through_the_same_corners_leave_the_right_cells() {
    let mut rng = Rng::with_seed(6);
    for round in 0..60 {
        // Turned, the lines are the same only within rounding.
        let angle = if round % 2 == 0 { 0.0 } else { between(&mut rng, 0.0, 6.0) };
        let frame = Pose::new(Vec2::ZERO, angle, Vec2::ONE);
        let corners = [v(0.0, 0.0), v(24.0, 0.0), v(24.0, 24.0), v(0.0, 24.0)];
        let mut ground = Collider::polygon(corners.map(|it| frame.transform_point(it))).unwrap();
        let mut boxes = Vec::new();
        for _ in 0..50 {
            let min = v(rng.u8(..24).into(), rng.u8(..24).into());
            let max = min + v(rng.u8(1..5).into(), rng.u8(1..5).into());
            ground = cut(&ground, &Collider::from_corners(min, max), frame);
            boxes.push([min, max]);
        }
        let placed = ground.at(Vec2::ZERO).unwrap();
        for cell in (0..576).map(|cell| v((cell % 24) as f32, (cell / 24) as f32) + 0.5) {
            let is_cut = boxes.iter().any(|&[min, max]| cell.clamp(min, max) == cell);
            assert_eq!(placed.contains_point(frame.transform_point(cell)), !is_cut);
            // No sliver is left along a line that was cut from both sides.
            let is_cut_beside =
                boxes.iter().any(|&[min, max]| (cell + Vec2::X).clamp(min, max) == cell + Vec2::X);
            let between =
                Collider::circle(0.3).at(frame.transform_point(cell + v(0.5, 0.0))).unwrap();
            assert!(
                !(is_cut && is_cut_beside && placed.overlaps(&between, Touching::Ignored)),
                "{round} {cell}"
            );
        }
    }
}

#[test]
fn the_first_cut_of_a_planet_leaves_its_surface_where_it_was() {
    let planet = cut(&Collider::circle(1000.0), &Collider::circle(30.0), v(0.0, -1000.0));
    let upper = edges(&rings(&planet)).into_iter().filter(|[a, _]| a.y > 0.0);
    assert!(upper.map(|[a, b]| 1000.0 - a.midpoint(b).length()).fold(0.0, f32::max) < 0.021);
}

#[test]
fn what_cannot_be_cut_says_why() {
    let (ball, line) = (Collider::circle(5.0), Collider::segment(Vec2::ZERO, Vec2::ONE));
    let mut planks = TileGrid::new(UVec2::ONE, Vec2::ONE).unwrap();
    let plank = planks.add_one_way_tile(Collider::rectangle(1.0, 1.0), Vec2::Y).unwrap();
    planks.set(UVec2::ZERO, plank).unwrap();
    let fence = Collider::closed_polyline([Vec2::ZERO, Vec2::X, Vec2::Y]).unwrap();
    let flagged =
        Collider::compound([(ball.clone(), Vec2::ZERO), (line.clone(), v(9.0, 0.0))]).unwrap();
    for ground in [line, fence, flagged, Collider::grid(planks)] {
        assert_eq!(ground.subtract(&ball, Vec2::ZERO), Err(ShapeError::NotSolid));
    }
    assert_eq!(ball.subtract(&ball, Vec2::NAN), Err(ShapeError::NonFinitePose));
    assert!(matches!(
        ball.subtract(&Collider::circle(-1.0), Vec2::ZERO),
        Err(ShapeError::InvalidSize { .. })
    ));
}

#[test]
fn ground_that_is_made_again_from_its_rings_is_the_same() {
    let mut rng = Rng::with_seed(7);
    let crater = |ground, _| cut(&ground, &Collider::circle(40.0), point(&mut rng, 300.0));
    let Shape::MultiPolygon(ground) = (0..100).fold(hills(300), crater).shape else { panic!() };
    assert_eq!(MultiPolygon::new(ground.rings().to_vec()), Ok(ground));

    let square = |half: f32| [v(-half, -half), v(-half, half), v(half, half), v(half, -half)];
    let nested = Collider::from(Shape::MultiPolygon(
        MultiPolygon::new([2.0, 1.0, 3.0].map(square)).unwrap(),
    ));
    assert_eq!(area_of(&nested), 36.0 - 16.0 + 4.0);
    assert_eq!(MultiPolygon::new([[Vec2::ZERO; 0]; 0]), Err(ShapeError::NoArea));
}
