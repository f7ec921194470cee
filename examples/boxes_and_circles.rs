//! The three quickest tests, on shapes alone, with no plugin and no entities.
//!
//! Two boxes compare intervals. Two circles compare a squared distance. A circle and a box clamp the
//! circle's centre to the box, and compare the squared distance to that point.

use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::{PlacedCollider, prelude::*};

const TITLES: [&str; 3] = ["Box and box", "Circle and circle", "Box and circle"];

#[derive(Component)]
struct Caption(usize);

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, spawn)
        .add_systems(Update, test)
        .run();
}

fn center(column: usize) -> Vec2 {
    vec2(410.0 * (column as f32 - 1.0), 40.0)
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    for column in 0..TITLES.len() {
        let place = Transform::from_translation(center(column).extend(0.0) - 250.0 * Vec3::Y);
        commands.spawn((
            Caption(column),
            Text2d::default(),
            TextLayout::justify(Justify::Center),
            place,
        ));
    }
}

fn test(
    time: Res<Time>,
    mut captions: Query<(&Caption, &mut Text2d)>,
    mut gizmos: Gizmos,
) -> Result {
    let (sin, cos) = ops::sin_cos(0.5 * time.elapsed_secs());
    let orbit = vec2(cos, sin) * (115.0 + 30.0 * ops::sin(1.3 * time.elapsed_secs()));
    for (&Caption(column), mut caption) in &mut captions {
        let (fixed, moving) = [
            (Collider::rectangle(170.0, 130.0), Collider::rectangle(90.0, 90.0)),
            (Collider::circle(80.0), Collider::circle(50.0)),
            (Collider::rectangle(170.0, 130.0), Collider::circle(50.0)),
        ][column]
            .clone();
        let (here, there) = (center(column), center(column) + orbit);
        let (fixed, moving) = (fixed.at(here)?, moving.at(there)?);

        let color =
            if fixed.overlaps(&moving, Touching::Ignored) { ORANGE_400 } else { EMERALD_400 };
        outline(&mut gizmos, &fixed, color);
        outline(&mut gizmos, &moving, color);
        if column == 2 {
            let clamped = there.clamp(fixed.bounds().min, fixed.bounds().max);
            gizmos.line_2d(there, clamped, SKY_400);
            gizmos.circle_2d(clamped, 5.0, SKY_400);
        }

        let verdict = match moving.contact(&fixed, Touching::Ignored) {
            Some(contact) => {
                gizmos.arrow_2d(there, there + contact.push_out(), YELLOW_300);
                format!("{:.0} deep", contact.depth)
            }
            None => format!("{:.0} apart", moving.separation(&fixed).distance),
        };
        caption.0 = format!("{}\n{verdict}", TITLES[column]);
    }
    Ok(())
}

fn outline(gizmos: &mut Gizmos, shape: &PlacedCollider, color: Srgba) {
    gizmos.lineloop_2d(shape.outline(64), color);
}
