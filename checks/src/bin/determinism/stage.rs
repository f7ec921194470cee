//! A world whose colliders are known by their keys, so that a scene need not mind its entities.

use std::{collections::BTreeMap, time::Duration};

use bevy_app::App;
use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleLabel, SingleThreadedExecutor},
};
use bevy_graze2d::prelude::*;
use bevy_math::{Dir2, Quat, Vec2};
use bevy_time::Time;
use bevy_transform::components::Transform;

use crate::digest::{self, Digest};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tick;

pub(crate) struct Stage {
    pub(crate) world: World,
    entities: BTreeMap<u64, Entity>,
    /// This gives other entities, rows and slots, and must give no other result.
    spawns_backwards: bool,
}

impl Stage {
    pub(crate) fn new(broad_phase: BroadPhase, spawns_backwards: bool) -> Self {
        let mut app = App::new();
        app.add_plugins(CollisionPlugin::in_schedule(Tick))
            .insert_resource(CollisionConfig::default().with_broad_phase(broad_phase))
            .init_resource::<Digest>()
            .add_systems(Tick, digest::systems().after(CollisionSystems));
        let world = world_of(app);
        Self { world, entities: BTreeMap::new(), spawns_backwards }
    }

    /// Spawns an entity for each key, in place of any that has it.
    pub(crate) fn spawn(
        &mut self,
        keys: impl IntoIterator<Item = u64>,
        fill: impl Fn(&mut EntityWorldMut, &mut Dice),
    ) {
        let mut keys: Vec<u64> = keys.into_iter().collect();
        if self.spawns_backwards {
            keys.reverse();
        }
        for key in keys {
            self.despawn([key]);
            let mut entity = self.world.spawn(CollisionKey(key));
            fill(&mut entity, &mut Dice(key));
            self.entities.insert(key, entity.id());
        }
    }

    pub(crate) fn despawn(&mut self, keys: impl IntoIterator<Item = u64>) {
        for entity in keys.into_iter().filter_map(|key| self.entities.remove(&key)) {
            self.world.despawn(entity);
        }
    }

    /// Gives keys to what a loader has spawned, each parent before its children.
    pub(crate) fn adopt(&mut self, entity: Entity, next_key: &mut u64) {
        self.world.entity_mut(entity).insert(CollisionKey(*next_key));
        self.entities.insert(*next_key, entity);
        *next_key += 1;
        for child in self.world.get::<Children>(entity).map_or(Vec::new(), |all| all.to_vec()) {
            self.adopt(child, next_key);
        }
    }

    pub(crate) fn entity(&self, key: u64) -> Entity {
        self.entities[&key]
    }

    pub(crate) fn step(&mut self) {
        self.world.run_schedule(Tick);
        self.world.resource_mut::<Messages<CollisionStarted>>().update();
        self.world.resource_mut::<Messages<CollisionEnded>>().update();
    }

    pub(crate) fn digest(&self) -> &Digest {
        self.world.resource()
    }
}

/// The world of `app`, in which each [`Tick`] takes a sixtieth of a second.
pub(crate) fn world_of(mut app: App) -> World {
    let mut time = Time::<()>::default();
    time.advance_by(Duration::from_micros(16_667));
    // The usual executor would start a pool.
    app.insert_resource(time)
        .edit_schedule(Tick, |tick| _ = tick.set_executor(SingleThreadedExecutor::new()));
    std::mem::take(app.world_mut())
}

/// `SplitMix64`, whose state the scenes also use as a key. The recorded hashes rest on this sequence, so it cannot be
/// `fastrand`'s.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn below(&mut self, end: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ (bits >> 31)) % end
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    pub(crate) fn within(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    /// One in four is along an axis.
    pub(crate) fn direction(&mut self) -> Dir2 {
        let any = Dir2::new(self.within(1.0)).unwrap_or(Dir2::Y);
        *[Dir2::X, Dir2::NEG_Y].get(self.below(8) as usize).unwrap_or(&any)
    }
}

pub(crate) fn at(position: Vec2) -> Transform {
    Transform::from_translation(position.extend(0.0))
}

/// A turn that grows with `amount`. Bevy's own constructors would bring in the platform's sine.
pub(crate) fn turn(amount: f32) -> Quat {
    let square = amount * amount;
    Quat::from_xyzw(0.0, 0.0, 2.0 * amount / (1.0 + square), (1.0 - square) / (1.0 + square))
}

/// Goes from -1 to 1 and back as `time` grows by 4.
pub(crate) fn zigzag(time: f32) -> f32 {
    (time - 4.0 * (time / 4.0).floor() - 2.0).abs() - 1.0
}
