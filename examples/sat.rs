//! The separating axis test, one axis at a time.
//!
//! Two convex shapes are apart if their projections are apart on some edge normal. If there is no such
//! axis, the one with the least overlap gives the contact's normal and depth.

use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::prelude::*;

const SECONDS_PER_AXIS: f32 = 1.5;

/// How far from the middle of the window the axis is drawn.
const AXIS_OFFSET: f32 = 195.0;

fn main() {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_systems(Startup, spawn)
        .add_systems(Update, show_one_axis)
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    let hint = Text2d::new("Hold the mouse button to move the triangle.");
    commands.spawn((hint, TextColor(GRAY_400.into()), Transform::from_xyz(0.0, -335.0, 0.0)));
    commands.spawn((Caption, Text2d::default(), Transform::from_xyz(0.0, 330.0, 0.0)));
}

#[derive(Component)]
struct Caption;

fn show_one_axis(
    time: Res<Time>,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut caption: Single<&mut Text2d, With<Caption>>,
    mut gizmos: Gizmos,
    mut dragged_to: Local<Option<Vec2>>,
) -> Result {
    if let Some(cursor) = window.cursor_position().filter(|_| buttons.pressed(MouseButton::Left)) {
        *dragged_to = Some((cursor - window.size() / 2.0) * vec2(1.0, -1.0));
    }
    let triangle =
        Collider::convex_hull([vec2(-90.0, -30.0), vec2(80.0, -70.0), vec2(20.0, 90.0)])?;
    let a = Collider::rectangle(200.0, 130.0).at(Pose::new(vec2(-70.0, -20.0), 0.4, Vec2::ONE))?;
    let b = triangle.at(dragged_to.unwrap_or(vec2(90.0, 45.0)))?;

    let axes = a.tested_axes(&b);
    let index = (time.elapsed_secs() / SECONDS_PER_AXIS) as usize % axes.len();
    let axis = axes[index];
    let on_axis = |along: f32, lane: f32| {
        axis.direction * along + axis.direction.perp() * (AXIS_OFFSET + lane)
    };
    gizmos.arrow_2d(on_axis(-225.0, 0.0), on_axis(225.0, 0.0), GRAY_500).with_tip_length(12.0);

    for (shape, [low, high], color, lane) in
        [(&a, axis.projection, SKY_400, -6.0), (&b, axis.other_projection, PINK_400, 6.0)]
    {
        gizmos.lineloop_2d(shape.outline(0), color);
        gizmos.line_2d(on_axis(low, lane), on_axis(high, lane), color);
        for vertex in shape.vertices() {
            gizmos.line_2d(
                vertex,
                on_axis(vertex.dot(axis.direction), lane),
                color.with_alpha(0.12),
            );
        }
    }
    let color = if axis.gap() > 0.0 { GREEN_400 } else { YELLOW_300 };
    gizmos.line_2d(on_axis(axis.projection[1], 0.0), on_axis(axis.other_projection[0], 0.0), color);

    let verdict = match (axis.gap() > 0.0, axis.is_decisive) {
        (true, _) => format!("a gap of {:.0}, so the shapes are apart", axis.gap()),
        (false, true) => {
            format!("an overlap of {:.0}, the least: this is the contact", -axis.gap())
        }
        (false, false) => format!("an overlap of {:.0}", -axis.gap()),
    };
    caption.0 = format!("Axis {} of {}: {verdict}", index + 1, axes.len());
    Ok(())
}
