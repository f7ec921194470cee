//! A headless app that records its events and warnings.

use std::{
    cell::RefCell,
    ops::{Deref, DerefMut},
};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_graze2d::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Heard {
    Ended(Entity, Entity),
    Started(Entity, Entity),
}

/// What observers have heard, each event seen from the side that it was triggered for.
#[derive(Resource, Default)]
struct Observed(Vec<Heard>);

pub(crate) struct Game {
    pub(crate) app: App,
}

impl Game {
    pub(crate) fn new() -> Self {
        Self::with(CollisionPlugin)
    }

    pub(crate) fn with(plugin: impl Plugin) -> Self {
        // Only the first call sets the logger, and the rest need the same one.
        let _ = log::set_logger(&WarningLog);
        log::set_max_level(log::LevelFilter::Warn);
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, plugin)).init_resource::<Observed>();
        Self { app }
    }

    pub(crate) fn add(&mut self, bundle: impl Bundle) -> Entity {
        self.spawn(bundle).id()
    }

    /// Two circles of radius 1 that overlap by 1, the second to the right of the first.
    pub(crate) fn add_pair(&mut self) -> (Entity, Entity) {
        (self.add(Collider::circle(1.0)), self.add((Collider::circle(1.0), at(1.0, 0.0))))
    }

    pub(crate) fn set(&mut self, entity: Entity, bundle: impl Bundle) {
        self.entity_mut(entity).insert(bundle);
    }

    pub(crate) fn unset<B: Bundle>(&mut self, entity: Entity) {
        self.entity_mut(entity).remove::<B>();
    }

    /// Runs a frame, and takes its messages.
    pub(crate) fn step(&mut self) -> Vec<Heard> {
        self.app.update();
        let mut ended = self.resource_mut::<Messages<CollisionEnded>>();
        let mut heard: Vec<_> = ended.drain().map(|e| Heard::Ended(e.entity, e.other)).collect();
        let mut started = self.resource_mut::<Messages<CollisionStarted>>();
        heard.extend(started.drain().map(|e| Heard::Started(e.entity, e.other)));
        heard
    }

    /// Observes both events on `entity`, or on all entities.
    pub(crate) fn observe(&mut self, entity: Option<Entity>) {
        let started = Observer::new(|e: On<CollisionStarted>, mut observed: ResMut<Observed>| {
            observed.0.push(Heard::Started(e.entity, e.other));
        });
        let ended = Observer::new(|e: On<CollisionEnded>, mut observed: ResMut<Observed>| {
            observed.0.push(Heard::Ended(e.entity, e.other));
        });
        self.spawn_batch([started, ended].map(|observer| observer.with_entities(entity)));
    }

    pub(crate) fn take_observed(&mut self) -> Vec<Heard> {
        std::mem::take(&mut self.resource_mut::<Observed>().0)
    }

    pub(crate) fn run<Out: 'static, M>(&mut self, system: impl IntoSystem<(), Out, M>) -> Out {
        self.run_system_once(system).unwrap()
    }

    pub(crate) fn collisions(&mut self) -> Vec<Collision> {
        self.run(|collisions: Collisions| collisions.iter().collect::<Vec<_>>())
    }

    pub(crate) fn between(&mut self, a: Entity, b: Entity) -> Option<Collision> {
        self.run(move |collisions: Collisions| collisions.between(a, b))
    }

    #[track_caller]
    pub(crate) fn expect(&mut self, a: Entity, b: Entity, depth: f32, normal: Vec2) {
        let contact = self.between(a, b).expect("they should collide").contact;
        assert!((contact.depth - depth).abs() < 1e-4, "{contact:?}");
        assert!(contact.normal.abs_diff_eq(normal, 1e-5), "{contact:?}");
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.app.world()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}

pub(crate) fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps warnings by thread, so that tests do not see each other's.
struct WarningLog;

impl log::Log for WarningLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().contains("graze")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

pub(crate) fn take_warnings() -> Vec<String> {
    WARNINGS.take()
}
