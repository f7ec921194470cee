//! Steps what a loader has spawned, with a body that walks through it.

use std::cell::RefCell;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::prelude::*;

thread_local! {
    /// Building an app takes far longer than a step.
    static APP: RefCell<App> = {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, CollisionPlugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        RefCell::new(app)
    };
}

pub fn play(spawn: impl FnOnce(&mut World)) {
    APP.with_borrow_mut(|app| {
        let world = app.world_mut();
        spawn(world);
        let mover = Mover::new(u32::MAX).with_options(MoveOptions::platformer());
        let body = (Collider::capsule(4.0, 8.0), Swept, mover.with_velocity(vec2(900.0, -2000.0)));
        let body = world.spawn(body).id();
        app.update();
        app.update();

        let world = app.world_mut();
        assert!(world.get::<Transform>(body).unwrap().is_finite());
        for event in world.resource_mut::<Messages<CollisionStarted>>().drain() {
            assert!(
                event.contact.normal.is_normalized() && event.contact.depth >= 0.0,
                "{event:?}"
            );
        }
        let mut roots = world.query_filtered::<Entity, (With<Transform>, Without<ChildOf>)>();
        for root in roots.iter(world).collect::<Vec<_>>() {
            world.despawn(root);
        }
        world.insert_resource(CollisionConfig::default());
    });
}
