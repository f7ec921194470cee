//! A first-person character. WASD walks and space jumps. The arrow keys or a right-drag look round.

use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};
use bevy_graze3d::prelude::*;

/// All lengths and speeds are for a body of this height, and grow with it.
pub(crate) const USUAL_HEIGHT: f32 = 1.8;
const SPEED: f32 = 5.0;
const JUMP: f32 = 7.0;
const GRAVITY: f32 = 20.0;

#[derive(Component)]
pub(crate) struct Walker {
    /// The yaw and the pitch.
    pub(crate) angles: Vec2,
    scale: f32,
}

impl Walker {
    pub(crate) fn standing_at(feet: Vec3, height: f32, blocked_by: impl LayerBits) -> impl Bundle {
        let scale = height / USUAL_HEIGHT;
        let options = MoveOptions::platformer()
            .with_step_height(0.45 * scale)
            .with_snap_distance(0.45 * scale);
        (
            Self { angles: Vec2::ZERO, scale },
            Collider::capsule(0.35 * scale, 1.1 * scale),
            Mover::new(blocked_by).with_options(options),
            Transform::from_translation(feet + Vec3::Y * 0.5 * height),
        )
    }

    /// Where it looks from, and which way, if its `body` is there.
    pub(crate) fn eye(&self, body: &Transform) -> Transform {
        Transform::from_translation(body.translation + Vec3::Y * 0.7 * self.scale)
            .with_rotation(Quat::from_euler(EulerRot::YXZ, self.angles.x, self.angles.y, 0.0))
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (look, walk).chain()).add_systems(
        PostUpdate,
        follow.after(CollisionSystems).before(TransformSystems::Propagate),
    );
}

fn look(
    mut walker: Single<&mut Walker>,
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    motion: Res<AccumulatedMouseMotion>,
    time: Res<Time>,
) {
    let held = |key| f32::from(keys.pressed(key));
    let by_keys = vec2(
        held(KeyCode::ArrowLeft) - held(KeyCode::ArrowRight),
        held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown),
    );
    walker.angles += 2.0 * by_keys * time.delta_secs()
        - 0.004 * motion.delta * f32::from(buttons.pressed(MouseButton::Right));
    walker.angles.y = walker.angles.y.clamp(-1.5, 1.5);
}

fn walk(walker: Single<(&Walker, &mut Mover)>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let (&Walker { angles, scale }, mut mover) = walker.into_inner();
    let held = |key| f32::from(keys.pressed(key));
    let way = vec3(
        held(KeyCode::KeyD) - held(KeyCode::KeyA),
        0.0,
        held(KeyCode::KeyS) - held(KeyCode::KeyW),
    );
    let jumps = mover.is_on_floor() && keys.just_pressed(KeyCode::Space);
    let rise =
        if jumps { JUMP * scale } else { mover.velocity.y - GRAVITY * scale * time.delta_secs() };
    mover.velocity =
        (Quat::from_rotation_y(angles.x) * way.normalize_or_zero() * SPEED * scale).with_y(rise);
}

fn follow(
    walker: Single<(&Walker, &Transform)>,
    mut camera: Single<&mut Transform, (With<Camera3d>, Without<Walker>)>,
) {
    **camera = walker.0.eye(walker.1);
}
