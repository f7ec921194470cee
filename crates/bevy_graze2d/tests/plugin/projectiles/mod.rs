//! What projectiles meet, and where they end.

mod pinball;

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::{
    game::{at, take_warnings},
    play::*,
};

const ENEMIES: u32 = 0b100;

impl Play {
    /// A projectile that meets all but others like it.
    fn fire(&mut self, shape: Collider, from: Vec2, projectile: Projectile) -> Entity {
        self.add((shape, at(from.x, from.y), CollisionLayers::new(ACTORS, !ACTORS), projectile))
    }

    fn impacts(&mut self, steps: usize) -> Vec<Impact> {
        let mut all = Vec::new();
        for _ in 0..steps {
            self.tick();
            all.extend(self.resource_mut::<Messages<Impact>>().drain());
        }
        all
    }

    fn velocity(&self, entity: Entity) -> Vec2 {
        self.get::<Projectile>(entity).unwrap().velocity
    }

    #[track_caller]
    fn has_flown_to(&self, entity: Entity, x: f32, y: f32) {
        assert!(self.place(entity).abs_diff_eq(vec2(x, y), 0.03), "{}", self.place(entity));
    }
}

fn ball(velocity: Vec2) -> Projectile {
    Projectile::new(velocity).with_bounce(LEVEL)
}

fn enemy(shape: Collider, x: f32, y: f32) -> impl Bundle {
    (shape, at(x, y), CollisionLayers::new(ENEMIES, u32::MAX))
}

/// Rooms from -96 to 96: a polyline, a polygon, a grid, four walls, four lines, and separate tiles.
fn rooms() -> [Vec<Collider>; 6] {
    let corners =
        |half: f32| [vec2(-half, -half), vec2(half, -half), vec2(half, half), vec2(-half, half)];
    let edge = || {
        (0..14 * 14)
            .map(|cell| uvec2(cell % 14, cell / 14))
            .filter(|cell| cell.min_element() == 0 || cell.max_element() == 13)
    };
    let mut grid = TileGrid::new(UVec2::splat(14), Vec2::splat(16.0)).unwrap();
    edge().for_each(|cell| grid.set(cell, Tile::SOLID).unwrap());
    let sides = || (0..4).map(|side| [side, (side + 1) % 4].map(|end| corners(96.0)[end]));
    [
        vec![Collider::closed_polyline(corners(96.0)).unwrap()],
        vec![Collider::polygon_with_holes(corners(99.0), [corners(96.0)]).unwrap()],
        vec![Collider::grid(grid).offset(Vec2::splat(-112.0))],
        sides().map(|[a, b]| Collider::from_corners(a, b + (a + b) / 96.0)).collect(),
        sides().map(|[a, b]| Collider::segment(a, b)).collect(),
        edge().map(|cell| square().offset(cell.as_vec2() * 16.0 - 104.0)).collect(),
    ]
}

#[test]
fn a_ball_bounces_twice_in_a_corner() {
    for room in rooms() {
        let mut play = Play::new();
        play.spawn_batch(room);
        let one = play.fire(Collider::circle(8.0), vec2(85.0, 80.0), ball(Vec2::splat(300.0)));
        let impacts = play.impacts(4);
        assert!(
            impacts
                .iter()
                .map(|hit| (hit.normal, hit.response))
                .eq([Vec2::NEG_X, Vec2::NEG_Y].map(|it| (it, Response::Bounce)))
        );
        assert!(
            impacts[0].point.abs_diff_eq(vec2(96.0, 83.0), 0.01)
                && (impacts[0].fraction - 0.6).abs() < 1e-3,
            "{impacts:?}"
        );
        play.has_flown_to(one, 71.0, 76.0);
    }
}

/// A square room folds a straight line, which gives the place of each ball at any time.
#[test]
fn no_ball_leaves_a_room_or_meets_a_seam_at_any_speed() {
    let shapes = [
        (Collider::circle(4.0), 4.0),
        (Collider::rectangle(16.0, 16.0), 8.0),
        (Collider::circle(0.0), 0.0),
    ];
    for (index, room) in rooms().into_iter().enumerate() {
        let (mut play, rng) = (Play::new(), &mut Rng::with_seed(index as u64));
        play.spawn_batch(room);
        let mut balls = Vec::new();
        for (count, (shape, half)) in shapes.iter().cycle().take(36).enumerate() {
            let (mut start, mut way) = (
                vec2(rng.f32(), rng.f32()) * 160.0 - 80.0,
                Rot2::radians(7.0 * rng.f32()) * Vec2::X,
            );
            // Some go exactly through the seams and the corners.
            if count < 12 {
                (start, way) =
                    (Vec2::X * 16.0 * (count / 6) as f32, [Vec2::ONE, Vec2::Y][count / 3 % 2]);
            }
            let velocity = way * [120.0, 960.0, 20_000.0][rng.usize(..3)];
            balls.push((
                play.fire(shape.clone(), start, ball(velocity)),
                start,
                velocity,
                96.0 - half,
            ));
        }
        for step in 1..=90 {
            let impacts = play.impacts(1);
            assert!(
                impacts.iter().all(|hit| hit.normal.abs().min_element() == 0.0),
                "{index} {impacts:?}"
            );
            for &(one, start, velocity, half) in &balls {
                let far = (start + velocity * (step as f32 / 60.0) + half)
                    .rem_euclid(Vec2::splat(4.0 * half));
                let (expected, place) = (half - (far - 2.0 * half).abs(), play.place(one));
                let slack = 0.02 + 1e-4 * velocity.length() * step as f32 / 60.0;
                assert!(
                    place.abs().max_element() < half && place.abs_diff_eq(expected, slack),
                    "{index} {step} {start} {velocity} {half}: {place} {expected}"
                );
            }
        }
        assert!(play.collisions().iter().all(|hit| play.get::<Projectile>(hit.other).is_none()));
    }
}

#[test]
fn a_step_has_room_for_many_bounces_and_past_those_the_ball_waits() {
    let mut play = Play::new();
    play.spawn_batch(rooms()[0].clone());
    let one = play.fire(Collider::circle(6.0), Vec2::ZERO, ball(Vec2::X * 60.0 * 18_010.0));
    assert_eq!(play.impacts(1).len(), 100);
    assert!((play.place(one).x - 10.0).abs() < 1.0);
    play.get_mut::<Projectile>(one).unwrap().velocity = vec2(f32::MAX, 1e30);
    assert_eq!(play.impacts(1).len(), bevy_graze2d::limits::MAX_BOUNCES + 1);
    assert!(play.place(one).abs().max_element() < 90.0);
}

#[test]
fn two_bricks_are_one_surface() {
    for (shape, x, brick) in [
        (Collider::circle(4.0), 2.0, 1),
        (Collider::circle(4.0), -0.5, 0),
        (square(), 3.0, 1),
        (square(), -3.0, 0),
    ] {
        for projectile in
            [ball(vec2(0.0, 240.0)), Projectile::new(vec2(0.0, 240.0)).with_pierce(LEVEL)]
        {
            let mut play = Play::new();
            let bricks = [block(-32.0, 30.0, 0.0, 40.0), block(0.0, 30.0, 32.0, 40.0)]
                .map(|brick| play.add(brick));
            let one = play.fire(shape.clone(), vec2(x, 0.0), projectile.clone());
            let impacts = play.impacts(20);
            assert!(
                impacts
                    .iter()
                    .map(|hit| (hit.other, hit.normal))
                    .eq([(bricks[brick], Vec2::NEG_Y)]),
                "{impacts:?}"
            );
            assert_eq!(
                play.velocity(one),
                vec2(0.0, if projectile.bounce == 0 { 240.0 } else { -240.0 })
            );
        }
    }
}

#[test]
fn an_arrow_stops_at_the_first_wall_once_and_flies_on_when_it_is_told_to() {
    for shape in [Collider::circle(1.0), Collider::segment(Vec2::NEG_X, Vec2::X)] {
        let mut play = Play::new();
        let walls = [block(12.0, -20.0, 12.1, 0.0), block(12.0, 0.0, 12.1, 20.0)]
            .map(|wall| play.add(wall));
        play.add(enemy(Collider::circle(8.0), 40.0, 0.0));
        let arrow = play.fire(shape, Vec2::ZERO, Projectile::new(Vec2::X * 3000.0));
        let [hit] = play.impacts(3)[..] else { panic!("it should hit once") };
        assert_eq!(
            (hit.entity, hit.other, hit.normal, hit.velocity, hit.step),
            (arrow, walls[0], Vec2::NEG_X, Vec2::X * 3000.0, 2)
        );
        play.has_flown_to(arrow, 11.0, 0.0);
        assert!(
            play.velocity(arrow) == Vec2::ZERO
                && hit.position == play.place(arrow)
                && play.collisions().is_empty()
        );

        play.drive(walls[0], -0.1, 0.0);
        assert_eq!(play.impacts(3), []);
        walls.into_iter().for_each(|wall| _ = play.despawn(wall));
        play.get_mut::<Projectile>(arrow).unwrap().velocity.x = 3000.0;
        assert_eq!(play.impacts(3).len(), 1);
        play.has_flown_to(arrow, 31.0, 0.0);
    }
}

#[test]
fn a_piercing_bullet_has_an_impact_each_time_that_it_enters() {
    let mut grid = TileGrid::new(uvec2(16, 2), Vec2::splat(16.0)).unwrap();
    [2, 6, 10, 11]
        .into_iter()
        .flat_map(|x| [uvec2(x, 0), uvec2(x, 1)])
        .for_each(|cell| grid.set(cell, Tile::SOLID).unwrap());
    for (shape, y) in [
        (Collider::circle(2.0), 8.0),
        (Collider::circle(2.0), 15.0),
        (Collider::circle(0.0), 16.0),
        (Collider::rectangle(4.0, 4.0), 15.0),
    ] {
        for per_step in [100.0, 1.0, 2.0, 7.3, 1000.0] {
            let mut play = Play::new();
            play.add(Collider::grid(grid.clone()));
            let foe = play.add(enemy(Collider::circle(9.0), 230.0, 16.0));
            play.fire(
                shape.clone(),
                vec2(0.0, y),
                Projectile::new(Vec2::X * 60.0 * per_step).with_pierce(LEVEL | ENEMIES),
            );
            let impacts = play.impacts((300.0 / per_step) as usize + 1);
            let cells = [2, 6, 10].map(|x| (Some(Part::Cell(uvec2(x, 0))), Vec2::NEG_X));
            assert!(
                impacts.iter().take(3).map(|hit| (hit.part, hit.normal)).eq(cells),
                "{per_step} {y} {impacts:?}"
            );
            assert!(impacts.len() == 4 && impacts[3].other == foe, "{per_step} {y} {impacts:?}");
        }
    }
}

#[test]
fn what_is_fired_within_a_target_hits_that_at_once_unless_it_is_the_shooter() {
    for (target, pierce) in [square(), row(1).offset(vec2(-8.0, 8.0))]
        .into_iter()
        .flat_map(|it| [(it.clone(), 0), (it, ENEMIES)])
    {
        let mut play = Play::new();
        let shooter = play.add((
            CollisionOwner,
            Transform::IDENTITY,
            children![enemy(Collider::circle(20.0), 0.0, 0.0)],
        ));
        let foe = play.add(enemy(target, -3.0, 0.0));
        play.fire(
            Collider::circle(1.0),
            Vec2::ZERO,
            Projectile::new(Vec2::X * 60.0).with_pierce(pierce).with_shooter(shooter),
        );
        assert!(play.impacts(30).iter().map(|hit| (hit.other, hit.fraction)).eq([(foe, 0.0)]));
    }
}

#[test]
fn a_moving_target_is_met_where_it_is_at_that_instant() {
    for is_mover in [false, true] {
        let mut play = Play::new();
        // The first has left the line when the bullet comes, the second is not there yet, and the third is.
        let targets = [(20.0, 0.0), (40.0, -95.0), (60.0, -55.0)]
            .map(|(x, y)| play.add(enemy(square(), x, y)));
        play.tick();
        for target in targets {
            if is_mover {
                play.set(target, Mover::default().with_velocity(Vec2::Y * 6000.0))
            } else {
                play.drive(target, 0.0, 100.0)
            }
        }
        play.fire(Collider::circle(1.0), Vec2::ZERO, Projectile::new(Vec2::X * 6000.0));
        let [hit] = play.impacts(3)[..] else { panic!("it should hit once") };
        assert!(
            hit.other == targets[2]
                && (hit.fraction - 0.51).abs() < 1e-3
                && hit.point.distance(vec2(52.0, 0.0)) < 0.01,
            "{hit:?}"
        );
    }
}

#[test]
fn a_bat_adds_its_own_speed_and_restitution_takes_some_away() {
    for (restitution, bat, expected) in [
        (1.0, 0.0, -600.0),
        (0.5, 0.0, -300.0),
        (0.0, 0.0, 0.0),
        (1.0, -2.0, -840.0),
        (0.0, -2.0, -120.0),
    ] {
        let mut play = Play::new();
        let wall = play.add(block(30.0, -900.0, 32.0, 900.0));
        play.drive(wall, bat, 0.0);
        let one = play.fire(
            Collider::circle(2.0),
            Vec2::ZERO,
            ball(vec2(600.0, 100.0)).with_restitution(restitution),
        );
        assert_eq!(play.impacts(20).len(), 1);
        assert!(
            play.velocity(one).abs_diff_eq(vec2(expected, 100.0), 0.01)
                && play.gap(one, wall) > 0.0,
            "{}",
            play.velocity(one)
        );
    }

    // A flipper that turns at 30 radians a second meets a ball at rest 50 from its hinge.
    let mut play = Play::new();
    let flipper = play.add(block(0.0, -1.0, 60.0, 0.0));
    let one =
        play.fire(Collider::circle(1.0), Rot2::radians(0.7) * vec2(50.0, 1.0), ball(Vec2::ZERO));
    play.tick();
    play.set(flipper, Drive(Vec2::ZERO, 30.0));
    let [hit] = play.impacts(2)[..] else { panic!("it should hit once") };
    assert!(
        (hit.fraction - 0.4).abs() < 0.005
            && play.velocity(one).distance(Rot2::radians(0.7) * vec2(0.0, 3000.0)) < 30.0,
        "{hit:?}"
    );
}

#[test]
fn balls_stay_in_a_drum_that_moves_and_turns() {
    for (index, room) in rooms().into_iter().enumerate().take(4) {
        let (mut play, rng) = (Play::new(), &mut Rng::with_seed(index as u64));
        let drum = play.add(Transform::IDENTITY);
        play.spawn_batch(room.into_iter().map(|wall| (wall, ChildOf(drum))));
        play.tick();
        play.set(drum, Drive(vec2(200.0, 0.0), [0.0, 2.0][usize::from(index > 0)]));
        let mut fire = |restitution| {
            let flight = ball(Rot2::radians(7.0 * rng.f32()) * Vec2::X * 900.0)
                .with_restitution(restitution);
            play.fire(Collider::circle([0.0, 3.0][rng.usize(..2)]), Vec2::ZERO, flight)
        };
        let balls = [1.0, 1.0, 1.0, 0.7, 0.7, 0.3, 0.0, 0.0].map(&mut fire);
        for step in 0..150 {
            play.tick();
            let into_drum = play.get::<GlobalTransform>(drum).unwrap().affine().inverse();
            let places =
                balls.map(|one| into_drum.transform_point3(play.place(one).extend(0.0)).xy());
            assert!(
                places.iter().all(|place| place.abs().max_element() < 96.0),
                "{index} {step} {places:?}"
            );
        }
    }
}

#[test]
fn two_balls_that_meet_swap_their_speeds_but_not_through_a_wall() {
    for has_wall in [false, true] {
        let mut play = Play::new();
        has_wall.then(|| play.add(Collider::segment(vec2(-30.0, -9.0), vec2(-30.0, 9.0))));
        let pair = [(-50.0, 6000.0), (50.0, -1200.0)]
            .map(|(x, speed)| play.add((Collider::circle(2.0), at(x, 0.0), ball(Vec2::X * speed))));
        let impacts = play.impacts(1);
        assert_eq!(impacts.len(), if has_wall { 1 } else { 2 });
        let expected = if has_wall { [-6000.0, -1200.0] } else { [-1200.0, 6000.0] };
        assert_eq!(pair.map(|one| play.velocity(one).x.round()), expected);
    }
}

#[test]
fn an_observer_that_despawns_it_hears_of_no_later_impact() {
    let mut play = Play::new();
    let foes = [20.0, 40.0, 60.0].map(|x| play.add(enemy(Collider::circle(3.0), x, 0.0)));
    let bullet = play.fire(
        Collider::circle(1.0),
        Vec2::ZERO,
        Projectile::new(Vec2::X * 6000.0).with_pierce(ENEMIES),
    );
    play.entity_mut(bullet).observe(move |hit: On<Impact>, mut commands: Commands| {
        commands.entity(hit.other).despawn();
        if hit.other == foes[1] {
            commands.entity(hit.entity).despawn();
        }
    });
    assert!(play.impacts(2).iter().map(|hit| hit.other).eq([foes[0], foes[1]]));
    assert_eq!(foes.map(|foe| play.get_entity(foe).is_ok()), [false, false, true]);
}

#[test]
fn odd_projectiles_fly_in_the_units_of_the_world_and_never_stick() {
    let mut play = Play::new();
    play.add(block(50.0, -9.0, 51.0, 9.0));
    let parent = play.add(Transform::from_scale(Vec3::splat(2.0)));
    let bare = play
        .add((Projectile::new(vec2(f32::NAN, 0.0)).with_restitution(f32::NAN), ChildOf(parent)));
    let ghost = play.add((Projectile::new(Vec2::X * 600.0), ColliderDisabled, ChildOf(parent)));
    take_warnings();
    play.ticks(2);
    play.get_mut::<Projectile>(bare).unwrap().velocity.x = 600.0;
    play.ticks(8);
    play.has_flown_to(bare, 50.0, 0.0);
    play.has_flown_to(ghost, 100.0, 0.0);
    assert!(matches!(&take_warnings()[..], [warning] if warning.contains("The Projectile of")));
}

#[test]
fn a_swarm_of_bullets_hits_what_each_line_meets() {
    let (mut play, rng) = (Play::new(), &mut Rng::with_seed(5));
    let mut somewhere = |reach: f32| reach * vec2(2.0 * rng.f32() - 1.0, 2.0 * rng.f32() - 1.0);
    let centers: Vec<Vec2> = (0..40).map(|_| somewhere(500.0)).collect();
    let foes: Vec<_> =
        centers.iter().map(|at| play.add(enemy(Collider::circle(12.0), at.x, at.y))).collect();
    let bullets: Vec<_> = (0..3000)
        .map(|index| {
            let (from, way) = (somewhere(600.0), somewhere([10.0, 100.0, 900.0][index % 3]));
            let flight = Projectile::new(6.0 * way).with_pierce(ENEMIES);
            (play.fire(Collider::circle(1.0), from, flight), Segment2d::new(from, from + way))
        })
        .collect();
    let impacts = play.impacts(10);
    assert!(impacts.len() > 300);
    for (bullet, line) in bullets {
        for (&foe, &center) in foes.iter().zip(&centers) {
            let gap = line.closest_point(center).distance(center) - 13.0;
            let count =
                impacts.iter().filter(|hit| (hit.entity, hit.other) == (bullet, foe)).count();
            assert!(count == usize::from(gap < 0.0) || gap.abs() < 0.05, "{count} at {gap}");
        }
    }
}

#[test]
fn a_slow_bullet_enters_a_spinning_target_once() {
    let ell = [(-9.0, -9.0), (9.0, -9.0), (9.0, 9.0), (0.0, 8.0), (-9.0, 9.0)].map(Vec2::from);
    for shape in [Collider::regular_polygon(12.0, 6), Collider::polygon(ell).unwrap()] {
        let mut play = Play::new();
        let foe = play.add(enemy(shape, 0.0, 0.0));
        play.set(foe, Drive(Vec2::ZERO, 0.1));
        for index in 0..20 {
            let flight = Projectile::new(vec2(10.0, 0.0)).with_pierce(ENEMIES);
            play.fire(Collider::circle(4.0), vec2(-18.0 - 0.0083 * index as f32, 0.0), flight);
        }
        assert_eq!(play.impacts(120).len(), 20);
    }
}
