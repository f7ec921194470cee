//! What holds of any shape of several parts, against the oracle's answer for each of its bodies.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Collider, Contact, Impact, PlacedCollider, Pose, Touching, Vec2};

use super::solids::{Solid, solid};
use crate::{
    casts::deepest,
    oracle::{self, Body},
    random::{Sample, between, on_circle, point, sample},
    v,
};

/// Sizes, and places far from the origin.
const WORLDS: [(f32, Vec2); 4] =
    [(40.0, Vec2::ZERO), (0.003, Vec2::ZERO), (1e7, Vec2::ZERO), (40.0, v(3e3, -2e3))];

/// Runs `check` on seeded solids, each with a small convex shape near it. Returns how often it counted.
fn count_cases(count: u64, mut check: impl FnMut(&mut Rng, &Solid, Sample, f32) -> bool) -> u64 {
    let run = |seed: &u64| {
        let (mut rng, (size, center)) = (Rng::with_seed(*seed), WORLDS[*seed as usize % 4]);
        let solid = solid(&mut rng, size, center);
        let extent = size * [0.05, 0.3][rng.usize(..2)];
        let mut shapes = std::iter::repeat_with(|| sample(&mut rng, extent, 0.0));
        let mut shape = shapes.find(|shape| shape.local.points.len() < 10).unwrap();
        shape.pose.translation += center + point(&mut rng, 1.2 * size);
        let outcome = catch_unwind(AssertUnwindSafe(|| check(&mut rng, &solid, shape, size)));
        outcome.unwrap_or_else(|_| panic!("seed {seed}: {:?} {:?}", solid.collider, solid.pose))
    };
    (0..count).filter(run).count() as u64
}

fn placed(shape: &Sample) -> PlacedCollider {
    shape.collider.at(shape.pose).unwrap()
}

fn all_contacts(a: &PlacedCollider, b: &PlacedCollider) -> Vec<Contact> {
    let contacts: Vec<Contact> = a.contacts(b, Touching::Ignored).collect();
    let turned: Vec<Contact> = b.contacts(a, Touching::Ignored).map(Contact::flipped).collect();
    assert_eq!(contacts, turned);
    assert_eq!(contacts.first().copied(), a.contact(b, Touching::Ignored));
    assert_eq!(!contacts.is_empty(), a.overlaps(b, Touching::Ignored));
    assert!(contacts.is_empty() || a.bounds().intersects(&b.bounds()));
    assert!(contacts.is_sorted_by(|a, b| a.depth >= b.depth));
    for contact in &contacts {
        assert!(contact.normal.is_normalized() && contact.depth >= 0.0, "{contact:?}");
        assert!(contact.points().iter().all(|point| point.is_finite()), "{contact:?}");
        assert_eq!(
            [contact.part(), contact.other_part()].map(|part| part.is_none()),
            [a.is_convex(), b.is_convex()]
        );
    }
    contacts
}

#[test]
fn a_shape_collides_if_it_overlaps_any_part() {
    let hits = count_cases(3000, |_, solid, shape, _| {
        let (depth, tolerance) = (solid.depth(&shape.body()), solid.tolerance(&shape.body()));
        let contacts = all_contacts(&placed(&shape), &solid.placed());
        if depth.abs() > tolerance {
            assert_eq!(!contacts.is_empty(), depth > 0.0, "{depth} {contacts:?}");
        }
        if depth < -tolerance {
            let gap = placed(&shape).separation(&solid.placed());
            assert!((f64::from(gap.distance) + depth).abs() <= tolerance, "{gap:?} {depth}");
            let on_solid = solid.depth(&Body::point(gap.other_point.as_dvec2()));
            assert!(on_solid.abs() <= 2.0 * tolerance, "{gap:?} {on_solid}");
        }
        depth > 0.0
    });
    assert!(hits > 500);
}

#[test]
fn a_point_is_inside_if_it_is_in_any_part() {
    let hits = count_cases(3000, |_, solid, shape, _| {
        let dot = Body::point(shape.pose.translation.as_dvec2());
        let depth = solid.depth(&dot);
        if depth.abs() > solid.tolerance(&dot) {
            assert_eq!(
                solid.placed().contains_point(shape.pose.translation),
                depth > 0.0,
                "{depth}"
            );
        }
        depth > 0.0
    });
    assert!(hits > 300);
}

#[test]
fn a_ball_is_as_deep_as_the_nearest_point_is_near() {
    let hits = count_cases(3000, |rng, solid, shape, size| {
        let (center, radius) = (shape.pose.translation, between(rng, 0.05, 0.6) * size);
        let dot = Body::point(center.as_dvec2());
        let (distance, tolerance) = (-solid.depth(&dot), solid.tolerance(&dot));
        let is_outside = distance > 100.0 * tolerance && distance < f64::from(radius) - tolerance;
        if is_outside {
            let contacts =
                all_contacts(&Collider::circle(radius).at(center).unwrap(), &solid.placed());
            let depth = f64::from(radius) - distance;
            assert!(
                (f64::from(contacts[0].depth) - depth).abs() <= tolerance,
                "{depth} {contacts:?}"
            );
            // Each contact is with a point of the surface, as far off as it says. Rounding a
            // whole shape buries a little of each edge beside an inner corner.
            for contact in contacts.iter().filter(|_| solid.collider.rounding == 0.0) {
                let touched = center + contact.normal * (radius - contact.depth);
                let off = solid.depth(&Body::point(touched.as_dvec2()));
                assert!(off.abs() <= 3.0 * tolerance, "{off} {contact:?}");
            }
        }
        is_outside
    });
    assert!(hits > 500);
}

#[test]
fn a_shape_wholly_inside_leaves_by_the_nearest_exposed_edge() {
    let hits = count_cases(2000, |_, solid, shape, size| {
        let (center, radius) = (shape.pose.translation, 0.002 * size);
        let dot = Body::point(center.as_dvec2());
        let is_sharp = solid.bodies.iter().all(|body| body.radius == 0.0);
        if !is_sharp || solid.depth(&dot) < 2.0 * f64::from(radius) {
            return false;
        }
        // No point that is nearer than the contact says is outside.
        let contact =
            all_contacts(&Collider::circle(radius).at(center).unwrap(), &solid.placed())[0];
        let (reach, tolerance) = (f64::from(contact.depth - radius), solid.tolerance(&dot));
        for turn in 0..24 {
            let around = dot.moved(on_circle(f64::from(turn) * 0.2618) * reach);
            assert!(solid.depth(&around) >= -tolerance, "{contact:?}");
        }
        // An edge's line, unlike the edge, can end within the solid. A second push then leaves it.
        let mut ball = Collider::circle(radius).at(center).unwrap();
        let mut at = center;
        for _ in 0..12 {
            let Some(contact) = ball.contact(&solid.placed(), Touching::Ignored) else { break };
            at += contact.push_out() - contact.normal * 0.1 * radius;
            ball.set_pose(at).unwrap();
        }
        assert!(solid.depth(&Body::point(at.as_dvec2())) <= tolerance, "{contact:?}");
        true
    });
    assert!(hits > 100);
}

/// A direction from `shape` that mostly meets the solid, and often at one of its corners.
fn aim(rng: &mut Rng, from: DVec2, solid: &Solid) -> Vec2 {
    let body = &solid.bodies[rng.usize(..solid.bodies.len())];
    let towards = (body.points[rng.usize(..body.points.len())] - from).normalize_or(DVec2::X);
    match rng.u8(..4) {
        0 => [Vec2::X, Vec2::NEG_Y][rng.usize(..2)],
        1 => towards.as_vec2(),
        _ => (towards + on_circle(rng.f64() * 7.0) * 0.3).normalize().as_vec2(),
    }
}

/// Returns whether it hit from outside.
fn check_cast(
    found: Option<Impact>,
    mover: &[Body],
    direction: Vec2,
    length: f32,
    solid: &Solid,
) -> bool {
    let (direction, tolerance) = (direction.as_dvec2(), 3.0 * solid.tolerance(&mover[0]));
    let depth_at = |distance: f32| {
        let depths =
            mover.iter().map(|body| solid.depth(&body.moved(direction * f64::from(distance))));
        depths.fold(f64::MIN, f64::max)
    };
    if found.is_some_and(|impact| impact.started_inside) {
        assert!(depth_at(0.0) > -tolerance, "{found:?}");
        return false;
    }
    let travelled = f64::from(found.map_or(length, |impact| impact.distance));
    for (mover, body) in
        mover.iter().flat_map(|mover| solid.bodies.iter().map(move |body| (mover, body)))
    {
        let across = direction.perp();
        if mover.reach(across) + body.reach(-across) > 0.0
            && mover.reach(-across) + body.reach(across) > 0.0
        {
            let passed = deepest(mover, direction, travelled, body);
            assert!(passed <= tolerance, "it went {passed} in: {found:?}");
        }
    }
    let Some(impact) = found else { return false };
    assert!(depth_at(impact.distance).abs() <= tolerance, "{impact:?}");
    assert!(
        impact.normal.is_normalized() && impact.normal.as_dvec2().dot(direction) < 1e-2,
        "{direction} {impact:?}"
    );
    let off = solid.depth(&Body::point(impact.point.as_dvec2()));
    assert!(off.abs() <= 2.0 * tolerance, "the point is {off} off: {impact:?}");
    assert_eq!(impact.part.is_none(), solid.placed().is_convex());
    true
}

#[test]
fn rays_and_shapes_stop_at_the_first_part() {
    let hits = count_cases(1000, |rng, solid, shape, size| {
        let (origin, length) = (shape.pose.translation, size * [0.5, 5.0][rng.usize(..2)]);
        let direction = aim(rng, origin.as_dvec2(), solid);
        let dot = [Body::point(origin.as_dvec2())];
        check_cast(
            solid.placed().cast_ray(origin, direction, length),
            &dot,
            direction,
            length,
            solid,
        );
        let speck = Collider::circle(0.0).at(origin).unwrap();
        check_cast(speck.cast(direction, length, &solid.placed()), &dot, direction, length, solid);

        // The solid can make the same journey the other way.
        let found = placed(&shape).cast(direction, length, &solid.placed());
        let back = solid.placed().cast(-direction, length, &placed(&shape));
        if !solid.placed().is_convex() {
            assert_eq!(
                found.map(|hit| (hit.distance, -hit.normal)),
                back.map(|hit| (hit.distance, hit.normal))
            );
        }
        check_cast(found, &[shape.body()], direction, length, solid)
    });
    assert!(hits > 150);
}

/// Casts `shape` at the solid, and sinks it `sunk` further. Every contact must then be that shallow,
/// however the solid is divided, since going back would free it. About one needle in a thousand is
/// deeper: it slips in past a corner, and its shortest way back is no surface's normal.
fn check_sinking(
    shape: &Collider,
    mut pose: Pose,
    direction: Vec2,
    sunk: f32,
    solid: &Solid,
) -> bool {
    let hit = shape.at(pose).unwrap().cast(direction, f32::INFINITY, &solid.placed());
    let Some(hit) = hit.filter(|hit| hit.distance > 0.0) else { return false };
    pose.translation += direction * (hit.distance + sunk);
    let contacts = all_contacts(&shape.at(pose).unwrap(), &solid.placed());
    for contact in &contacts {
        assert!(
            contact.depth <= 1.1 * sunk,
            "{} along {direction}: {contacts:?} {shape:?}",
            contact.depth / sunk
        );
    }
    !contacts.is_empty()
}

#[test]
fn a_shape_that_sinks_a_little_is_pushed_back_a_little() {
    let hits = count_cases(6000, |rng, solid, shape, size| {
        let direction = aim(rng, shape.pose.translation.as_dvec2(), solid);
        check_sinking(
            &shape.collider,
            shape.pose,
            direction,
            size * [0.002, 0.01][rng.usize(..2)],
            solid,
        )
    });
    assert!(hits > 1500);
}

#[test]
fn two_shapes_of_several_parts_meet_as_their_parts_do() {
    let hits = count_cases(400, |rng, large, shape, size| {
        let small = solid(rng, 0.3 * size, shape.pose.translation);
        let pairs = || small.bodies.iter().flat_map(|a| large.bodies.iter().map(move |b| (a, b)));
        let depth = pairs().map(|(a, b)| oracle::depth(a, b)).fold(f64::MIN, f64::max);
        let tolerance = large.tolerance(&small.bodies[0]);
        let contacts = all_contacts(&small.placed(), &large.placed());
        assert!(depth.abs() <= tolerance || contacts.is_empty() == (depth < 0.0), "{depth}");
        if depth > -tolerance {
            return false;
        }
        let gap = small.placed().separation(&large.placed());
        assert!((f64::from(gap.distance) + depth).abs() <= tolerance, "{gap:?} {depth}");
        let direction = aim(rng, shape.pose.translation.as_dvec2(), large);
        let found = small.placed().cast(direction, 5.0 * size, &large.placed());
        check_cast(found, &small.bodies, direction, 5.0 * size, large);
        check_sinking(&small.collider, small.pose, direction, 0.003 * size, large)
    });
    assert!(hits > 50);
}

/// The library's answer for a convex shape is checked above, and takes other paths.
#[test]
fn a_shape_that_is_cut_into_parts_lands_and_sinks_as_the_whole_does() {
    let hits = count_cases(2500, |rng, solid, shape, size| {
        let (half, large) = (v(between(rng, 0.05, 0.2), 0.08) * size, solid.placed());
        let corners = [half, half * v(-0.5, 1.0), -half, half * v(0.8, -1.0)];
        let slices = (0..4).map(|side| [Vec2::ZERO, corners[side], corners[(side + 1) % 4]]);
        let slices = slices.map(|slice| (Collider::convex_hull(slice).unwrap(), Vec2::ZERO));
        let both = [Collider::convex_hull(corners), Collider::compound(slices)].map(Result::unwrap);
        let start = Pose::new(shape.pose.translation, rng.f32() * 7.0, Vec2::ONE);
        let direction = aim(rng, start.translation.as_dvec2(), solid);
        let after = |distance: f32| {
            let pose = Pose { translation: start.translation + direction * distance, ..start };
            both.each_ref().map(|shape| shape.at(pose).unwrap())
        };

        let hits = after(0.0).map(|shape| shape.cast(direction, 5.0 * size, &large));
        let [Some(whole), Some(cut)] = hits else {
            assert_eq!(hits[0].is_some(), hits[1].is_some());
            return false;
        };
        assert_eq!(whole.started_inside, cut.started_inside);
        if whole.started_inside || whole.normal.dot(direction) > -0.2 {
            return false;
        }
        assert!((whole.distance - cut.distance).abs() < 1e-3 * size, "{hits:?}");
        assert!(whole.normal.abs_diff_eq(cut.normal, 0.01), "{hits:?}");
        let sunk =
            after(whole.distance + 0.004 * size).map(|it| it.contact(&large, Touching::Ignored));
        let [whole, cut] = sunk.map(|contact| contact.map_or(0.0, |contact| contact.depth));
        assert!((whole - cut).abs() < 1e-4 * size, "{sunk:?}");
        true
    });
    assert!(hits > 500, "{hits}");
}

#[test]
fn far_from_the_origin_a_shape_that_has_landed_is_not_inside() {
    let mut rng = Rng::with_seed(3);
    let floor = super::grid(&[&"#".repeat(4000)]);
    for turn in (0..600).map(|round| [0.0, std::f32::consts::FRAC_PI_2, 0.7][round % 3]) {
        let pose = Pose::new(point(&mut rng, 50.0), turn, Vec2::ONE);
        let (floor, up) = (floor.at(pose).unwrap(), pose.y_axis);
        let from = pose.transform_point(v(between(&mut rng, 5e4, 6e4), 30.0));
        let ball = |at: Vec2| Collider::circle(3.0).at(at).unwrap();
        let landed = ball(from - up * ball(from).cast(-up, 99.0, &floor).unwrap().distance);
        assert_eq!(landed.cast(up, 9.0, &floor), None);
        assert_eq!(landed.cast(pose.x_axis, 99.0, &floor), None);
        assert!(!landed.cast(-up, 9.0, &floor).unwrap().started_inside);
    }
}
