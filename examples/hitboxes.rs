//! Observers and typed pairs, with child hitboxes.
//!
//! A knight's sword is a child collider. It mirrors when he turns, and never hits him, because he
//! owns it. It swings through a half turn in two frames, and is `Swept`, so it still hits. Each dummy
//! has a head and a body, and takes one wound from a swing that meets both.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

#[derive(Component)]
struct Knight;

#[derive(Component)]
struct Sword;

#[derive(Component)]
struct Hurtbox {
    damage: u32,
}

#[derive(Component, Default)]
struct Wounds(u32);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CollisionPlugin, CollisionDebugPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (patrol, swing, wound))
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    let blade = Collider::from_corners(vec2(0.0, -6.0), vec2(190.0, 6.0));
    commands.spawn((
        (Knight, CollisionOwner, Collider::capsule(40.0, 90.0)),
        children![(Sword, blade, Swept, Transform::from_xyz(25.0, 10.0, 0.0))],
    ));

    for x in [-300.0, 300.0] {
        let label = (Text2d::new("unhurt"), bevy::sprite::Anchor(vec2(0.0, 6.0)));
        let dummy = commands
            .spawn((Wounds::default(), CollisionOwner, Transform::from_xyz(x, 0.0, 0.0), label))
            .id();
        commands.spawn((
            Hurtbox { damage: 1 },
            Collider::rectangle(70.0, 120.0).offset(vec2(0.0, -25.0)),
            ChildOf(dummy),
        ));
        commands
            .spawn((
                Hurtbox { damage: 5 },
                Collider::circle(32.0).offset(vec2(0.0, 70.0)),
                ChildOf(dummy),
            ))
            // An observer hears of one collider's events, seen from its side.
            .observe(|hit: On<CollisionStarted>| {
                info!("a blow to the head, from {:.1}", hit.contact.normal)
            });
    }
}

fn patrol(time: Res<Time>, mut knight: Single<&mut Transform, With<Knight>>) {
    let x = 140.0 * ops::sin(0.8 * time.elapsed_secs());
    knight.translation.x = x;
    knight.scale.x = x.signum();
}

/// Once a second it comes down in a thirtieth of one. It is raised slowly, behind his back.
fn swing(time: Res<Time>, mut sword: Single<&mut Transform, With<Sword>>) {
    let since = time.elapsed_secs().fract();
    let (stroke, raising) = ((30.0 * since).min(1.0), (2.0 * since - 1.0).max(0.0));
    let angle = 1.4 - 2.8 * stroke - (TAU - 2.8) * raising;
    sword.rotation = Quat::from_rotation_z(angle);
}

/// A typed pair comes the right way round: `entity` is the sword, and `other` the hurtbox that it met first.
fn wound(
    hits: Collisions<With<Sword>, With<Hurtbox>>,
    hurtboxes: Query<&Hurtbox>,
    mut dummies: Query<(&mut Wounds, &mut Text2d)>,
) -> Result {
    for hit in hits.owners_started() {
        let (mut wounds, mut label) = dummies.get_mut(hit.other_owner)?;
        wounds.0 += hurtboxes.get(hit.other)?.damage;
        label.0 = format!("{} damage", wounds.0);
    }
    Ok(())
}
