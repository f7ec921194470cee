//! Untidy outlines are filled as an editor fills them.

use fastrand::Rng;
use graze2d::{Collider, Part, ShapeError, Vec2};

use super::{area_of, contacts, points, polygon, pushes, shoelace};
use crate::v;

const SQUARE: [(f32, f32); 4] = [(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)];

fn contains(collider: &Collider, point: Vec2) -> bool {
    collider.at(Vec2::ZERO).unwrap().contains_point(point)
}

#[test]
fn outlines_keep_their_area_in_either_winding_and_at_any_scale() {
    let bent = [(0, 0), (32, 96), (64, 160), (96, 192), (160, 224), (256, 256), (0, 256), (0, 0)];
    for (outline, area) in [
        (&[(-3, 15), (8, -5), (28, 0), (36, 1), (23, 28), (23, 28)][..], 738.5),
        (&bent, 17_920.0),
        (&[(0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (1, 2), (1, 1), (0, 1)], 2.0),
        (&[(0, 0), (2, 2), (2, 0), (0, 2)], 2.0),
        (&[(0, 0), (4, 0), (9, 0), (4, 0), (4, 4), (2, 2), (0, 4)], 12.0),
    ] {
        for scale in [1.0, -1.0, 1.0 / 65536.0, 1048576.0] {
            let outline = outline
                .iter()
                .map(|&(x, y): &(i16, i16)| v(f32::from(x) * scale, f32::from(y) * scale.abs()));
            assert_eq!(
                area_of(&Collider::polygon(outline).unwrap()),
                area * f64::from(scale * scale)
            );
        }
    }
    let bent = Collider::polygon(bent.map(|(x, y)| v(f32::from(x), f32::from(y)))).unwrap();
    assert!(!contains(&bent, v(100.0, 150.0)) && contains(&bent, v(50.0, 200.0)));
}

#[test]
fn an_untidy_convex_outline_is_its_hull() {
    let clockwise = polygon(&[(1.0, -70.0), (-60.0, 46.0), (60.0, 46.0)]);
    assert_eq!(pushes(&Collider::circle(5.0), v(0.0, 40.0), &clockwise), [v(0.0, 11.0)]);
    let repeated = polygon(&[
        (0.0, 0.0),
        (2.0, 0.0),
        (4.0, 0.0),
        (4.0, 4.0),
        (4.0, 4.0),
        (0.0, 4.0),
        (0.0, 0.0),
    ]);
    assert_eq!(pushes(&Collider::circle(1.0), v(2.0, -0.5), &repeated), [v(0.0, -0.5)]);
    assert!(repeated.at(Vec2::ZERO).unwrap().is_convex());
}

#[test]
fn a_hole_is_not_filled_in_and_its_edges_are_numbered_after_the_outline() {
    let hole = points(&[(3.0, 3.0), (7.0, 3.0), (7.0, 7.0), (3.0, 7.0)]);
    let frame = Collider::polygon_with_holes(points(&SQUARE), [hole]).unwrap();
    assert_eq!(area_of(&frame), 84.0);
    assert_eq!(pushes(&Collider::circle(1.0), v(5.0, 5.0), &frame), []);
    for (at, push, edge) in [
        (v(6.5, 5.0), v(-0.5, 0.0), 5),
        (v(5.0, 10.5), v(0.0, 0.5), 2),
        (v(0.5, 5.0), v(-1.5, 0.0), 3),
    ] {
        let contact = contacts(&Collider::circle(1.0), at, &frame)[0];
        assert_eq!((contact.push_out(), contact.other_part()), (push, Some(Part::Index(edge))));
    }
}

#[test]
fn holes_may_touch_overlap_stick_out_and_be_empty() {
    let square = |x: f32, y: f32| {
        points(&SQUARE).into_iter().map(|point| point * 0.4 + v(x, y)).collect::<Vec<_>>()
    };
    let holes = [
        square(1.0, 1.0),
        square(3.0, 1.0),
        square(8.0, 5.0),
        square(50.0, 0.0),
        vec![Vec2::ONE],
        vec![],
    ];
    assert_eq!(
        area_of(&Collider::polygon_with_holes(points(&SQUARE), holes).unwrap()),
        100.0 - 24.0 - 8.0
    );
}

#[test]
fn a_scribble_is_filled_by_the_even_odd_rule() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let ring: Vec<Vec2> =
            (0..rng.u8(4..14)).map(|_| v(f32::from(rng.u8(..6)), f32::from(rng.u8(..6)))).collect();
        let collider = match Collider::polygon(ring.clone()) {
            Err(cause) => {
                assert_eq!((cause, shoelace(&ring)), (ShapeError::NoArea, 0.0));
                continue;
            }
            Ok(collider) => collider.at(Vec2::ZERO).unwrap(),
        };
        let pieces = collider.pieces(graze2d::Bounds::EVERYWHERE);
        // Some are level with vertices. None is on a line through two.
        for point in (0..150)
            .map(|index| v(0.4137 * (index % 13) as f32 + 0.0213, 0.5 * (index / 13) as f32))
        {
            let edges = || ring.iter().zip(ring.iter().cycle().skip(1));
            let crosses = |(a, b): &(&Vec2, &Vec2)| {
                (a.y > point.y) != (b.y > point.y)
                    && a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) > point.x
            };
            if edges().all(|(a, b)| a.y != point.y || b.y != point.y) {
                let is_inside = edges().filter(crosses).count() % 2 == 1;
                assert_eq!(collider.contains_point(point), is_inside, "{point} {ring:?}");
                assert_eq!(
                    pieces.iter().any(|piece| piece.contains_point(point)),
                    is_inside,
                    "{point} {ring:?}"
                );
            }
        }
    }
}

#[test]
fn triangles_give_their_outline_with_its_holes_and_islands() {
    let cells = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2), (5, 5)];
    let halves = |(x, y): (u8, u8)| {
        let at = v(f32::from(x), f32::from(y));
        [Vec2::X, Vec2::Y].map(|corner| [at, at + corner, at + Vec2::ONE])
    };
    let both = Collider::from_triangles(cells.into_iter().flat_map(halves)).unwrap();
    assert_eq!(area_of(&both), 9.0);
    assert!(contains(&both, v(5.5, 5.5)) && !contains(&both, v(1.5, 1.5)));
    assert_eq!(both.at(Vec2::ZERO).unwrap().surface(graze2d::Bounds::EVERYWHERE, 0).len(), 12);
    assert_eq!(
        Collider::from_triangles([[Vec2::ZERO, Vec2::X, 2.0 * Vec2::X]]),
        Err(ShapeError::NoArea)
    );
}

#[cfg(feature = "bevy")]
#[test]
fn bevys_primitives_keep_their_area_and_their_place() {
    use graze::bevy_shapes::*;

    let (sector, segment) = (CircularSector::new(10.0, 2.5), CircularSegment::new(10.0, 1.0));
    let ring = Annulus::new(6.0, 10.0);
    for (collider, area, inside, outside) in [
        (Collider::try_from(sector), sector.area(), v(0.0, 9.9), v(0.0, -1.0)),
        (Collider::try_from(segment), segment.area(), v(0.0, 9.9), v(0.0, 5.0)),
        (Collider::try_from(ring), ring.area(), v(0.0, -6.1), v(0.0, -5.9)),
        (Collider::try_from(Polygon::new(points(&SQUARE))), 100.0, v(9.0, 9.0), v(-1.0, 0.0)),
    ] {
        let collider = collider.unwrap();
        assert!((area_of(&collider) / f64::from(area) - 1.0).abs() < 0.005);
        assert!(contains(&collider, inside) && !contains(&collider, outside));
    }
    let arc = Collider::try_from(Arc2d::new(10.0, 1.0)).unwrap();
    assert!(contains(&arc, v(0.0, 10.0)) && !contains(&arc, v(0.0, 9.0)));
    assert_eq!(
        Collider::try_from(Polyline2d::new(points(&SQUARE))),
        Collider::polyline(points(&SQUARE))
    );
    assert!(matches!(
        Collider::try_from(Arc2d::new(-1.0, 1.0)),
        Err(ShapeError::InvalidSize { name: "radius", .. })
    ));
}

#[test]
fn a_sliver_does_not_turn_the_rest_inside_out() {
    let crossed = [
        (2.984_279_5e-12, 13.125),
        (11.875, 1.25),
        (5.25, 13.125),
        (0.0, 13.125),
        (13.125, 0.0),
        (0.0, 0.0),
    ];
    assert!(contains(&polygon(&crossed), v(4.33125, 4.06875)));
    let needle = [
        (-7.875, 0.0),
        (0.0, 0.25),
        (0.0, -12.374_969_5),
        (-3.226_585_7e-16, 3.499_999_3),
        (1.250_001_2, 0.0),
        (0.0, 0.0),
    ];
    assert!(!contains(&polygon(&needle), v(-2.44125, -4.372_489)));
    let spiked = [
        (-10.75001, -10.750_013),
        (5.764_452e-16, 0.0),
        (4.125, 6.375),
        (0.0, 2.875_002_4),
        (-10.750_016, 0.0),
        (0.0, 0.0),
    ];
    assert!(!contains(&polygon(&spiked), v(-1.847_503_1, -1.037_504_2)));
}
