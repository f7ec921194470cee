//! A game that `checks/packages` builds outside the checkout: a ball falls on to terrain.

use bevy::prelude::*;
use bevy_graze3d::prelude::*;

#[derive(Component)]
struct Ball;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, CollisionPlugin)).add_systems(Update, (fall, land));
    let terrain = Heightfield::new(UVec2::splat(8), Vec2::splat(16.0), |_| -20.0)?;
    app.world_mut().spawn((Name::new("floor"), Collider::heightfield(terrain)));
    app.world_mut().spawn((Ball, Collider::sphere(4.0), Transform::from_xyz(60.0, 0.0, 70.0)));
    for _ in 0..20 {
        app.update();
    }
    Ok(())
}

fn fall(mut ball: Single<&mut Transform, With<Ball>>) {
    ball.translation.y -= 3.0;
}

fn land(collisions: Collisions<With<Ball>>, names: Query<&Name>) -> Result {
    for hit in collisions.started() {
        let Contact { depth, normal, .. } = hit.contact;
        println!("step {}: {} is hit {depth} deep along {normal}", hit.step, names.get(hit.other)?);
    }
    Ok(())
}
