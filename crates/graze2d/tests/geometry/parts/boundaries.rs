//! Outlines and triangles in world space, against the shape's own test of points.

use std::f64::consts::PI;

use fastrand::Rng;
use graze2d::{Collider, OutlineKind::*, Pose, Vec2};

use super::{crossings, edges, grid, points, polygon, shoelace};
use crate::{random::point, v};

#[test]
fn outlines_and_triangles_cover_each_kind_of_shape_once_at_any_pose() {
    let tile = Collider::rectangle(16.0, 16.0);
    let turned = |x: f32| Pose::new(v(0.8, 0.6) * x, libm::atan2f(0.6, 0.8), Vec2::ONE);
    let row = || [0.0, 16.0, 32.0].map(|x| (tile.clone(), turned(x))).into_iter();
    let ell =
        polygon(&[(0.0, 0.0), (20.0, 0.0), (20.0, 10.0), (10.0, 10.0), (10.0, 20.0), (0.0, 20.0)]);
    let knob = (Collider::circle(4.0), turned(-8.0));
    let cases = [
        (Collider::circle(10.0), vec![Solid], 100.0 * PI),
        (tile.clone().offset(v(5.0, 0.0)), vec![Solid], 256.0),
        (ell.clone().rounded(1.0), vec![Solid], 300.0 + 80.0 - 1.0 + 1.25 * PI),
        (ell, vec![Solid], 300.0),
        (grid(&["###", "# #", "###"]), vec![Solid, Hole], 2048.0),
        (grid(&["L #"]), vec![Solid, Solid], 384.0),
        (Collider::compound(row()).unwrap(), vec![Solid], 768.0),
        (Collider::compound(row().chain([knob])).unwrap(), vec![Solid], 768.0 + 8.0 * PI),
    ];
    let mut rng = Rng::with_seed(1);
    for (collider, kinds, area) in cases {
        for scale in [Vec2::ONE, v(-2.0, 2.0), v(1.0, -3.0)] {
            let placed = collider.at(Pose::new(v(100.0, -50.0), 0.7, scale)).unwrap();
            let (outlines, triangles) = (placed.outlines(256), placed.triangles(256));
            assert!(outlines.iter().map(|it| it.kind).eq(kinds.iter().copied()), "{outlines:?}");
            assert!(outlines.iter().all(|it| (shoelace(&it.points) > 0.0) == (it.kind == Solid)));
            let rings: Vec<_> = outlines.into_iter().map(|it| it.points).collect();
            assert_eq!(crossings(&edges(&rings)), 0);
            let area = area * f64::from(scale.element_product().abs());
            let enclosed: f64 = rings.iter().map(|ring| shoelace(ring)).sum();
            let filled: f64 = triangles.iter().map(|it| shoelace(it).max(0.0)).sum();
            assert!((enclosed / area - 1.0).abs() < 2e-3 && (filled / enclosed - 1.0).abs() < 1e-6);

            for point in (0..200).map(|_| placed.bounds().center() + point(&mut rng, 40.0)) {
                let holds = |it: &&[Vec2; 3]| {
                    (0..3).all(|at| shoelace(&[it[at], it[(at + 1) % 3], point]) > 0.0)
                };
                let is_clear =
                    placed.separation(&Collider::circle(0.0).at(point).unwrap()).distance.abs()
                        > 0.1;
                assert!(
                    !is_clear
                        || triangles.iter().filter(holds).count()
                            == usize::from(placed.contains_point(point))
                );
            }
        }
    }
}

#[test]
fn a_row_of_cells_has_four_corners_however_it_is_turned() {
    let wall = grid(&["########"]).at(Pose::new(Vec2::ZERO, 0.3, Vec2::ONE)).unwrap();
    assert_eq!((wall.outlines(8)[0].points.len(), wall.triangles(8).len()), (4, 2));
}

#[test]
fn lines_are_outlines_with_no_triangles() {
    let chain = points(&[(0.0, 0.0), (4.0, 0.0), (4.0, 3.0), (0.0, 0.0)]);
    let fence = Collider::polyline(chain.clone()).unwrap().at(Vec2::X).unwrap();
    let [outline] = &fence.outlines(8)[..] else { panic!() };
    assert!(outline.kind == Line && outline.points.iter().map(|&at| at - Vec2::X).eq(chain));
    assert!(fence.triangles(8).is_empty());

    let pole = Collider::segment(Vec2::ZERO, v(0.0, 9.0));
    let flag =
        Collider::compound([(pole, Vec2::ZERO), (Collider::rectangle(4.0, 2.0), v(2.0, 8.0))]);
    let outlines = flag.unwrap().at(Vec2::ZERO).unwrap().outlines(8);
    assert!(outlines.iter().map(|it| it.kind).eq([Solid, Line]), "{outlines:?}");
    assert!((shoelace(&outlines[0].points) - 8.0).abs() < 1e-3);
}
