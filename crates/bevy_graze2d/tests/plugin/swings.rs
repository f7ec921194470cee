//! Swept colliders whose paths turn.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::{
    game::{Game, Heard::Started, at},
    play::block,
};

fn turned(degrees: f32) -> Transform {
    Transform::from_rotation(Quat::from_rotation_z(degrees.to_radians()))
}

/// A blade of 60 by 4 with its hilt at the origin, in each kind of shape.
fn blades() -> [Collider; 5] {
    let mut grid = TileGrid::new(uvec2(15, 1), Vec2::splat(4.0)).unwrap();
    (0..15).for_each(|x| grid.set(uvec2(x, 0), Tile::SOLID).unwrap());
    let notched =
        [vec2(0.0, -2.0), vec2(60.0, -2.0), vec2(60.0, 2.0), vec2(9.0, 1.0), vec2(0.0, 2.0)];
    [
        block(0.0, -2.0, 60.0, 2.0),
        Collider::segment(vec2(2.0, 0.0), vec2(58.0, 0.0)).rounded(2.0),
        Collider::polygon(notched).unwrap(),
        Collider::polyline([Vec2::ZERO, vec2(30.0, 1.0), vec2(60.0, 0.0)]).unwrap(),
        Collider::grid(grid).offset(vec2(0.0, -2.0)),
    ]
}

fn target(shape: Collider, place: Vec2) -> impl Bundle {
    (shape, at(place.x, place.y), CollisionLayers::new(0b10, 0b01))
}

#[test]
fn a_swing_hits_all_on_its_arc_once_and_in_order() {
    for blade in blades() {
        let mut game = Game::new();
        let sword = game.add((blade, Swept));
        let mut on_arc = |degrees: u8| {
            game.add(target(Collider::circle(8.0), Rot2::degrees(degrees.into()) * vec2(50.0, 0.0)))
        };
        let expected: Vec<_> = (1..180).map(|degrees| Started(sword, on_arc(degrees))).collect();
        let mut heard = Vec::new();
        for quarter in [0.0, 1.0, 2.0, 3.0, 4.0, 4.0] {
            game.set(sword, turned(45.0 * quarter));
            heard.extend(game.step().into_iter().filter(|heard| matches!(heard, Started(..))));
        }
        assert_eq!(heard, expected);
    }
}

#[test]
fn a_swing_hits_nothing_behind_it_and_gives_the_contact_at_impact() {
    for blade in blades() {
        let mut game = Game::new();
        let sword = game.add((blade.clone(), Swept));
        game.add(target(Collider::circle(2.0), vec2(30.0, -25.0)));
        let ahead = game.add(target(Collider::circle(1.0), vec2(35.0, 35.0)));
        game.step();
        game.set(sword, turned(90.0));
        game.app.update();
        let hits: Vec<_> = game.resource_mut::<Messages<CollisionStarted>>().drain().collect();
        let [hit] = hits[..] else { panic!("{hits:?}") };
        assert!(hit.other == ahead && (0.455..0.49).contains(&hit.fraction), "{hit:?}");
        assert!(hit.contact.normal.distance(vec2(-0.68, 0.73)) < 0.06, "{hit:?}");
        assert!(hit.contact.points()[0].distance(vec2(35.68, 34.27)) < 0.2, "{hit:?}");
        assert_eq!(hit.contact.part().is_none(), blade.at(Vec2::ZERO).unwrap().is_convex());
    }
}

#[test]
fn a_spinning_bullet_flies_straight() {
    let mut game = Game::new();
    let bullet = game.add((Collider::rectangle(8.0, 8.0), Swept));
    let [first, ..] =
        [0.0, 12.0, -12.0].map(|y| game.add(target(Collider::circle(2.0), vec2(100.0, y))));
    game.step();
    game.set(bullet, at(200.0, 0.0).with_rotation(Quat::from_rotation_z(2.0)));
    assert_eq!(game.step(), [Started(bullet, first)]);
}

#[test]
fn a_new_shape_a_new_parent_or_a_flip_sweeps_nothing() {
    let edits: [fn(&mut Game, Entity); 4] = [
        |game, wall| game.set(wall, block(-40.0, -9.0, -30.0, 9.0)),
        |game, wall| game.set(wall, Transform::from_scale(vec3(-1.0, 1.0, 1.0))),
        |game, wall| {
            game.set(wall, Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI)))
        },
        |game, wall| {
            let parent = game.add(at(-70.0, 0.0));
            game.set(wall, ChildOf(parent));
        },
    ];
    for edit in edits {
        let mut game = Game::new();
        let (bullet, wall) =
            (game.add((Collider::circle(1.0), Swept)), game.add(block(30.0, -9.0, 40.0, 9.0)));
        game.step();
        edit(&mut game, wall);
        game.set(bullet, at(1.0, 0.0));
        assert_eq!(game.step(), []);
    }
}

/// The chain is sampled with Bevy's own interpolation, and the gaps are those of plain shapes.
#[test]
fn a_blade_on_an_arm_on_a_mirrored_body_misses_and_invents_nothing() {
    const SAMPLES: u16 = 1500;
    let (rng, mut counts) = (&mut Rng::with_seed(5), [0, 0]);
    let point = |rng: &mut Rng, reach: f32| (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach;
    let shapes = [
        Collider::circle(3.0),
        Collider::rectangle(90.0, 1.0),
        Collider::circle(0.0),
        blades()[3].clone(),
    ];
    for (round, blade) in blades().into_iter().cycle().take(15).enumerate() {
        let mut path = |reach: f32, turn: f32, scale: Vec3| {
            let (place, angle) = (point(rng, reach), 360.0 * rng.f32());
            let moved = [
                (place, angle),
                (place + point(rng, reach / 2.0), angle + turn * point(rng, 1.0).x),
            ];
            moved.map(|(place, angle)| {
                turned(angle).with_translation(place.extend(0.0)).with_scale(scale)
            })
        };
        let mut chain = [
            path(30.0, 20.0, vec3(-1.0, 1.0, 1.0)),
            path(15.0, 175.0, Vec3::ONE),
            path(20.0, 100.0, Vec3::ONE),
        ];
        chain[2][0].scale.x = [1.0, 1.0, 0.3][round % 3];
        let paths: Vec<_> =
            (0..40).map(|index| path(90.0, [0.0, 60.0][index % 2], Vec3::ONE)).collect();
        let between = |[from, to]: [Transform; 2], time: f32| {
            GlobalTransform::from(Transform {
                translation: from.translation.lerp(to.translation, time),
                rotation: from.rotation.slerp(to.rotation, time),
                scale: from.scale.lerp(to.scale, time),
            })
        };

        let mut game = Game::new();
        let links = chain.map(|[start, _]| game.add(start));
        game.set(links[1], ChildOf(links[0]));
        game.set(links[2], (ChildOf(links[1]), blade.clone(), Swept));
        let shape_of = |index: usize| shapes[index / 2 % shapes.len()].clone();
        let others: Vec<_> =
            (0..paths.len()).map(|index| game.add(target(shape_of(index), Vec2::ZERO))).collect();
        others.iter().zip(&paths).for_each(|(&other, path)| game.set(other, path[0]));
        let mut heard = game.step();
        links
            .iter()
            .zip(&chain)
            .chain(others.iter().zip(&paths))
            .for_each(|(&one, path)| game.set(one, path[1]));
        heard.extend(game.step());

        let times = (0..=SAMPLES).map(|sample| f32::from(sample) / f32::from(SAMPLES));
        let poses = times.map(|time| (time, chain.map(|link| between(link, time))));
        let blades: Vec<_> =
            poses.map(|(time, [a, b, c])| (time, blade.at(a * b * c).unwrap())).collect();
        for (index, (&other, &path)) in others.iter().zip(&paths).enumerate() {
            let (mut shape, mut least, mut sample) =
                (shape_of(index).at(Vec2::ZERO).unwrap(), f32::MAX, 0);
            // Nothing closes by more than 0.4 from one sample to the next.
            while let Some((time, blade)) = blades.get(sample).filter(|_| least > 0.0) {
                shape.set_pose(between(path, *time)).unwrap();
                let gap = blade.separation(&shape).distance;
                (least, sample) = (least.min(gap), sample + ((gap - 0.5) / 0.4).max(1.0) as usize);
            }
            let is_hit = heard.contains(&Started(links[2], other));
            assert!(
                if is_hit { least < 0.3 } else { least > 0.0 },
                "round {round}, target {index}: {is_hit} {least}"
            );
            counts[usize::from(is_hit)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}
