//! Both plugins on a fixed timestep, drawn at 144 Hz by `bevy_transform_interpolation`.

use bevy_transform_interpolation::prelude::*;

use super::*;

/// All that each fixed step gave, as text.
#[derive(Resource, Default)]
struct Log(Vec<String>);

/// Its velocity, and its radians a second.
#[derive(Component)]
struct Platform(Vec3, f32);

#[derive(Component)]
struct Hero;

fn run_platforms(mut platforms: Query<(&Platform, &mut Transform)>, time: Res<Time>) {
    for (&Platform(velocity, spin), mut transform) in &mut platforms {
        transform.translation += velocity * time.delta_secs();
        transform.rotate_z(spin * time.delta_secs());
    }
}

/// Writes a field of the transform in every frame, as mouse look does.
fn face_right(mut heroes: Query<&mut Transform, With<Hero>>) {
    heroes.iter_mut().for_each(|mut transform| transform.scale.x = 1.0);
}

/// How far along X `entity` is drawn in each of so many frames.
fn drawn(app: &mut App, entity: Entity, frames: usize) -> Vec<f32> {
    let frame = |_| {
        app.update();
        app.world().get::<GlobalTransform>(entity).unwrap().translation().x
    };
    (0..frames).map(frame).collect()
}

#[track_caller]
fn assert_steady(places: &[f32], speed: f32) {
    let is_steady = |&[a, b]: &[f32; 2]| (144.0 * (b - a) / speed - 1.0).abs() < 0.02;
    assert!(places.array_windows().all(is_steady), "{places:?}");
}

macro_rules! tests {
    ($name:ident, $plugin:ident, $vector:expr) => {
        mod $name {
            use $plugin::prelude::{
                Collider, CollisionLayers, CollisionPlugin, Collisions, Impact, MoveOptions, Mover,
                Projectile, Pushable, Swept, Teleported, refresh_spatial_query,
            };

            use super::*;

            const LEVEL: u32 = 1;

            fn block(width: f32, height: f32) -> Collider {
                Collider::from_corners(
                    $vector(-vec3(width, height, 9.0) / 2.0),
                    $vector(vec3(width, height, 9.0) / 2.0),
                )
            }

            fn walker(x: f32, y: f32) -> impl Bundle {
                let mover = Mover::new(LEVEL | 2).with_options(MoveOptions::platformer());
                (block(1.0, 2.0), CollisionLayers::on(2), mover, Transform::from_xyz(x, y, 0.0))
            }

            fn shot(y: f32) -> impl Bundle {
                let flight = Projectile::new($vector(30.0 * Vec3::X)).with_bounce(LEVEL);
                (
                    block(0.2, 0.2),
                    CollisionLayers::new(4, LEVEL),
                    flight,
                    Transform::from_xyz(0.0, y, 0.0),
                )
            }

            fn walk(mut movers: Query<(&mut Mover, Has<Hero>)>) {
                for (mut mover, is_hero) in &mut movers {
                    mover.velocity.x = if is_hero { 3.0 } else { 0.0 };
                    mover.velocity.y -= 0.3;
                }
            }

            fn record(
                all: Query<(&Transform, Option<&Mover>), With<Collider>>,
                collisions: Collisions,
                mut impacts: MessageReader<Impact>,
                mut log: ResMut<Log>,
            ) {
                let footing = |mover: &Mover| (mover.velocity, mover.moved().floor_velocity);
                let mut lines = Vec::from_iter(
                    all.iter().map(|(it, mover)| format!("{it:?} {:?}", mover.map(footing))),
                );
                lines.extend(
                    collisions.started().map(|hit| format!("started {:?}", hit.contact.depth)),
                );
                lines.extend(impacts.read().map(|hit| format!("impact {:?}", hit.point)));
                lines.sort();
                log.0.append(&mut lines);
            }

            fn game(is_smooth: bool) -> App {
                let mut app = App::new();
                app.add_plugins((
                    MinimalPlugins,
                    TransformPlugin,
                    CollisionPlugin::in_schedule(FixedPostUpdate),
                ))
                .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 144))
                .insert_resource(Time::<Fixed>::from_hz(60.0))
                .init_resource::<Log>()
                .add_systems(FixedUpdate, (run_platforms, walk))
                .add_systems(FixedLast, record)
                .add_systems(Update, (face_right, refresh_spatial_query).chain());
                if is_smooth {
                    app.add_plugins(TransformInterpolationPlugin::interpolate_all());
                }
                app.finish();
                app
            }

            /// A hero that pushes a crate along a ship's deck, a rider, and a ball.
            fn populate(app: &mut App) -> [Entity; 3] {
                let (world, at) = (app.world_mut(), |x, y| Transform::from_xyz(x, y, 0.0));
                world.spawn((
                    Platform(2.0 * Vec3::X, 0.0),
                    at(0.0, -1.5),
                    children![block(60.0, 1.0)],
                ));
                world.spawn((Platform(Vec3::ZERO, 0.2), block(20.0, 1.0), at(0.0, -21.5)));
                world.spawn((
                    Platform(Vec3::ZERO, 9.0),
                    Swept,
                    block(6.0, 0.1),
                    CollisionLayers::on(8),
                    at(-10.0, 2.0),
                ));
                world.spawn_batch([40.0, -3.0].map(|x| (block(1.0, 4.0), at(x, 10.0))));
                world.spawn((Pushable, walker(4.0, 0.0)));
                world.spawn(walker(3.0, -20.0));
                [
                    world.spawn((Hero, walker(0.0, 0.0))).id(),
                    world.spawn(walker(-12.0, 0.0)).id(),
                    world.spawn(shot(10.0)).id(),
                ]
            }

            #[test]
            fn every_step_gives_the_same_bits_as_without_it() {
                let [plain, smooth] = [false, true].map(|is_smooth| {
                    let mut app = game(is_smooth);
                    let [hero, ..] = populate(&mut app);
                    for frame in 0..600 {
                        if frame % 97 == 96 {
                            app.world_mut().get_mut::<Transform>(hero).unwrap().translation =
                                Vec3::Y;
                        }
                        app.update();
                    }
                    app.world_mut().remove_resource::<Log>().unwrap().0
                });
                assert!(
                    ["started", "impact"]
                        .iter()
                        .all(|word| plain.iter().any(|it| it.starts_with(word)))
                );
                assert_eq!(plain.iter().zip(&smooth).find(|(a, b)| a != b), None);
                assert_eq!(plain.len(), smooth.len());
            }

            #[test]
            fn a_walker_a_rider_and_a_ball_go_as_far_in_every_frame() {
                for (index, speed) in [5.0, 2.0, 30.0].into_iter().enumerate() {
                    let [plain, smooth] = [false, true].map(|is_smooth| {
                        let mut app = game(is_smooth);
                        let entity = populate(&mut app)[index];
                        drawn(&mut app, entity, 165).split_off(20)
                    });
                    assert_eq!(plain.array_windows().filter(|[a, b]| a == b).count(), 84);
                    assert_steady(&smooth, speed);
                }
            }

            #[test]
            fn a_new_shot_is_drawn_from_the_muzzle_and_a_jump_is_not_drawn() {
                let mut app = game(true);
                let in_next_step =
                    |app: &mut App, mut act: Box<dyn FnMut(&mut World) + Send + Sync>| {
                        app.add_systems(
                            FixedUpdate,
                            (move |world: &mut World| act(world)).run_if(run_once),
                        );
                    };
                let (ball, ship) = (
                    app.world_mut().spawn_empty().id(),
                    app.world_mut().spawn(Transform::from_xyz(90.0, 0.0, 0.0)).id(),
                );
                in_next_step(
                    &mut app,
                    Box::new(move |world| _ = world.entity_mut(ball).insert(shot(0.0))),
                );
                while app.world().get::<Transform>(ball).is_none() {
                    app.update();
                }
                let first = app.world().get::<Transform>(ball).unwrap().translation.x;
                assert!(first < 30.0 / 144.0);
                assert_steady(&[vec![first], drawn(&mut app, ball, 10)].concat(), 30.0);

                let far = Transform::from_xyz(100.0, 0.0, 0.0);
                in_next_step(
                    &mut app,
                    Box::new(move |world| _ = world.entity_mut(ball).insert((far, Teleported))),
                );
                let places = drawn(&mut app, ball, 10);
                assert!(
                    places[9] > 100.0 && places.iter().all(|x| !(4.0..100.0).contains(x)),
                    "{places:?}"
                );

                in_next_step(
                    &mut app,
                    Box::new(move |world| {
                        world
                            .entity_mut(ball)
                            .insert(ChildOf(ship))
                            .get_mut::<Transform>()
                            .unwrap()
                            .translation
                            .x -= 90.0;
                    }),
                );
                let places = drawn(&mut app, ball, 10);
                assert!(places.is_sorted() && places[9] < 105.0, "{places:?}");
            }
        }
    };
}

tests!(flat, bevy_graze2d, Vec3::truncate);
tests!(solid, bevy_graze3d, std::convert::identity);
