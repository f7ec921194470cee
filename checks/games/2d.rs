//! A game that `checks/packages` builds outside the checkout: a ball falls on to the floor of a Tiled map.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" width="8" height="8" tilewidth="16" tileheight="16">
    <objectgroup><object id="1" name="floor" x="-64" y="20" width="128" height="16"/></objectgroup>
</map>"#;

#[derive(Component)]
struct Ball;

fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, CollisionPlugin)).add_systems(Update, (fall, land));
    Level::load_with("room.tmx", |_| Ok(MAP.into()))?.spawn(app.world_mut(), &default());
    app.world_mut().spawn((Ball, Collider::circle(4.0)));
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
