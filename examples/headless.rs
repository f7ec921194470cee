//! Steps a box of bouncing shapes with no window, and prints each collision as it starts and ends.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

const STEPS: u32 = 90;

/// Units for each step.
#[derive(Component)]
struct Velocity(Vec2);

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, CollisionPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, fly)
        .add_systems(PostUpdate, (print_events, bounce).after(CollisionSystems));
    for _ in 0..STEPS {
        app.update();
    }
}

fn spawn(mut commands: Commands) -> Result {
    // Walls ignore each other, so the corners of the room give no events.
    let walls = CollisionLayers::new(0b10, 0b01);
    for (name, a, b) in [
        ("floor", vec2(-110.0, -70.0), vec2(110.0, -60.0)),
        ("ceiling", vec2(-110.0, 60.0), vec2(110.0, 70.0)),
        ("left wall", vec2(-110.0, -70.0), vec2(-100.0, 70.0)),
        ("right wall", vec2(100.0, -70.0), vec2(110.0, 70.0)),
    ] {
        commands.spawn((Name::new(name), Collider::from_corners(a, b), walls));
    }

    let wedge = Collider::convex_hull([vec2(-12.0, -8.0), vec2(12.0, -8.0), vec2(-12.0, 10.0)])?;
    for (name, collider, position, velocity) in [
        ("ball", Collider::circle(10.0), vec2(-70.0, 30.0), vec2(2.5, -0.5)),
        ("crate", Collider::rectangle(24.0, 16.0), vec2(0.0, 25.0), vec2(-1.0, 0.0)),
        ("pill", Collider::capsule(6.0, 18.0), vec2(70.0, 30.0), vec2(1.5, -2.0)),
        ("hexagon", Collider::regular_polygon(12.0, 6), vec2(-60.0, -30.0), vec2(2.0, 0.0)),
        ("egg", Collider::ellipse(9.0, 13.0), vec2(10.0, -25.0), vec2(-1.0, -0.5)),
        ("wedge", wedge.rounded(2.0), vec2(60.0, -30.0), vec2(-0.5, 2.0)),
    ] {
        let transform = Transform::from_translation(position.extend(0.0));
        commands.spawn((Name::new(name), collider, transform, Velocity(velocity)));
    }
    Ok(())
}

fn fly(mut movers: Query<(&mut Transform, &Velocity)>) {
    for (mut transform, velocity) in &mut movers {
        transform.translation += velocity.0.extend(0.0);
        transform.rotate_z(0.02);
    }
}

/// Reflects each mover off whatever it is heading into.
fn bounce(collisions: Collisions, mut movers: Query<(Entity, &mut Velocity)>) {
    for (entity, mut velocity) in &mut movers {
        for hit in collisions.with(entity) {
            if velocity.0.dot(hit.contact.normal) > 0.0 {
                velocity.0 = velocity.0.reflect(hit.contact.normal);
            }
        }
    }
}

fn print_events(collisions: Collisions<With<Velocity>>, names: Query<&Name>) -> Result {
    for event in collisions.ended() {
        let [a, b] = names.get_many([event.entity, event.other])?;
        println!("step {:2}  ended    {a} and {b}", event.step);
    }
    for event in collisions.started() {
        let [a, b] = names.get_many([event.entity, event.other])?;
        let (pair, Contact { normal, depth, .. }) = (format!("{a} and {b}"), event.contact);
        println!("step {:2}  started  {pair:24} normal {normal:5.2}  depth {depth:.2}", event.step);
    }
    Ok(())
}
