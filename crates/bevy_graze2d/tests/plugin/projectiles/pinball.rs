//! Games of some seconds, with gravity, moving obstacles and balls that the game turns.

use super::*;

fn fall(play: &mut Play, one: Entity) {
    play.get_mut::<Projectile>(one).unwrap().velocity.y -= 15.0;
}

#[test]
fn a_ball_settles_on_a_floor_of_tiles_and_rolls_on_at_its_speed() {
    for (room, restitution) in
        rooms().into_iter().flat_map(|room| [(room.clone(), 0.0), (room, 0.5)])
    {
        let mut play = Play::new();
        play.spawn_batch(room);
        let balls = [Collider::circle(4.0), Collider::rectangle(8.0, 8.0)].map(|shape| {
            play.fire(
                shape,
                vec2(-80.0, -60.0),
                ball(vec2(50.0, 0.0)).with_restitution(restitution),
            )
        });
        for _ in 0..180 {
            balls.into_iter().for_each(|one| fall(&mut play, one));
            play.tick();
        }
        for one in balls {
            assert!(play.place(one).abs_diff_eq(vec2(70.0, -92.0), 0.1), "{}", play.place(one));
        }
    }
}

#[test]
fn nothing_on_a_table_throws_a_ball_out_of_it() {
    let mut faults = Vec::new();
    for (index, room) in rooms().into_iter().enumerate() {
        for variant in 0..8_usize {
            let (mut play, rng) = (Play::new(), &mut Rng::with_seed((8 * index + variant) as u64));
            let center = [Vec2::ZERO, vec2(9000.0, -20_000.0)][variant % 2];
            let tilt = Quat::from_rotation_z([0.0, 0.4][variant / 2 % 2]);
            let table = at(center.x, center.y).with_rotation(tilt);
            let on_table = |x, y| table * at(x, y);
            play.spawn_batch(room.iter().map(|wall| (wall.clone(), table)));
            // Both reach into the walls, so they squeeze balls against those.
            let piston = play.add((Collider::rectangle(30.0, 60.0), on_table(0.0, -70.0)));
            let rotor = play.add((Collider::capsule(3.0, 90.0), on_table(60.0, 50.0)));
            play.set(rotor, Drive(Vec2::ZERO, 5.0));

            let shapes =
                [Collider::circle(4.0), Collider::circle(0.0), Collider::rectangle(10.0, 3.0)];
            let balls: Vec<_> = (0..9)
                .map(|count| {
                    let flight = ball(Rot2::radians(7.0 * rng.f32()) * Vec2::X * 600.0)
                        .with_bounce(LEVEL | ACTORS)
                        .with_restitution([1.0, 0.6, 0.0][count / 3]);
                    let from = on_table(-40.0, 14.0 * count as f32 - 30.0).translation.xy();
                    let one = play.fire(shapes[count % 3].clone(), from, flight);
                    if variant >= 4 {
                        play.set(one, CollisionLayers::on(ACTORS));
                    }
                    one
                })
                .collect();
            'game: for step in 0..300 {
                *play.get_mut(piston).unwrap() =
                    on_table(90.0 * ops::sin(step as f32 / 15.0), -70.0);
                for &one in &balls {
                    fall(&mut play, one);
                    // Each points the way that it flies, as an arrow does.
                    let way = play.velocity(one);
                    play.get_mut::<Transform>(one).unwrap().rotation =
                        Quat::from_rotation_z(ops::atan2(way.y, way.x));
                }
                play.impacts(1);
                for (count, &one) in balls.iter().enumerate() {
                    let place = (tilt.inverse() * (play.place(one) - center).extend(0.0)).xy();
                    let speed = play.velocity(one).length();
                    if place.abs().max_element() > 96.01 || speed > 5e4 {
                        faults.push(format!(
                            "room {index}.{variant}, step {step}, ball {count}: {place} at {speed}"
                        ));
                        break 'game;
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
