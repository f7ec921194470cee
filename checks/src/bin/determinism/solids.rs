//! The 3D scene: every kind of shape tumbles under mirrored and sheared parents, over meshes, among walkers and bullets.

use bevy_app::App;
use bevy_ecs::{prelude::*, system::RunSystemOnce};
use bevy_graze3d::{angles::rotation_of, prelude::*};
use bevy_math::{Dir3, UVec2, Vec2, Vec3};
use bevy_transform::components::Transform;

use crate::stage::{Dice, Tick, world_of, zigzag};

const STEPS: u32 = 200;

/// Enough to be shared among threads. One in ten moves.
const SHAPES: u64 = 6000;

/// Half the side of their box.
const REACH: f32 = 22.0;

#[derive(Default)]
struct Tally {
    hash: u64,
    counts: [usize; 3],
}

impl Tally {
    fn add(&mut self, kind: usize, keys: [u64; 2], numbers: impl IntoIterator<Item = Vec3>) {
        let bits =
            numbers.into_iter().flat_map(|vector| vector.to_array()).map(|it| it.to_bits().into());
        self.hash = keys
            .into_iter()
            .chain(bits)
            .fold(self.hash, |hash, bits| Dice(hash ^ bits).below(u64::MAX));
        self.counts[kind] += 1;
    }
}

fn within(dice: &mut Dice, reach: f32) -> Vec3 {
    dice.within(reach).extend(dice.between(-reach, reach))
}

fn shape(dice: &mut Dice) -> Collider {
    let size = within(dice, 0.3) + 0.8;
    let beads =
        [Vec3::X, Vec3::NEG_X].map(|way| (Collider::cuboid(1.0, size.y, size.z), way * 0.5));
    match dice.below(9) {
        0 => Collider::sphere(size.x),
        1 => Collider::capsule(0.5 * size.x, size.y),
        2 | 3 => Collider::cuboid(size.x, size.y, size.z).rounded(0.1 * dice.below(2) as f32),
        4 => Collider::cylinder(size.x, size.y),
        5 => Collider::cone(size.x, size.y),
        6 => Collider::triangle(size, -size, within(dice, 1.0)),
        7 => Collider::compound(beads).expect("the parts are valid"),
        _ => Collider::convex_hull((0..14).map(|_| within(dice, 1.0)))
            .expect("the points are finite"),
    }
}

fn rough_ground(dice: &mut Dice, is_mesh: bool) -> Collider {
    let field = Heightfield::new(UVec2::splat(9), Vec2::splat(0.7), |_| dice.between(-0.2, 0.2));
    let field = Collider::heightfield(field.expect("the heights are finite"));
    if !is_mesh {
        return field;
    }
    let corners = field.at(Vec3::ZERO).expect("the pose is valid").triangles().concat();
    let triangles = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]);
    Collider::triangle_mesh(corners, triangles).expect("the indices are valid")
}

fn pose(key: u64, step: u32) -> Transform {
    let (dice, time) = (&mut Dice(!key), step as f32);
    let place = within(dice, REACH) + within(dice, 3.0) * zigzag(0.03 * time);
    let degrees = within(dice, 180.0) + within(dice, 3.0) * time;
    Transform::from_translation(place).with_rotation(rotation_of(degrees.as_dvec3().to_array()))
}

fn fill(entity: &mut EntityWorldMut, key: u64) {
    let dice = &mut Dice(key);
    match key % 300 {
        0 => {
            let child =
                (shape(dice), CollisionKey(SHAPES + key), pose(key, 9).with_translation(Vec3::X));
            entity.insert(CollisionOwner).with_child(child)
        }
        1 => entity.insert((
            Collider::capsule(0.3, 1.0),
            Mover::new(1)
                .with_velocity(within(dice, 3.0))
                .with_options(MoveOptions::platformer().with_step_height(0.3)),
        )),
        2 => entity
            .insert((Collider::sphere(0.1), Projectile::new(within(dice, 20.0)).with_bounce(1))),
        3 | 20 if key % 900 < 300 => entity.insert(rough_ground(dice, key % 300 == 3)),
        10 => entity.insert((shape(dice), Swept)),
        _ => entity.insert(shape(dice)),
    };
}

pub(crate) fn play(broad_phase: BroadPhase, spawns_backwards: bool) -> String {
    let mut app = App::new();
    app.add_plugins(CollisionPlugin::in_schedule(Tick))
        .insert_resource(CollisionConfig::default().with_broad_phase(broad_phase));
    let (mut world, mut tally, mut moving) = (world_of(app), Tally::default(), Vec::new());
    for key in (0..SHAPES).map(|index| if spawns_backwards { SHAPES - 1 - index } else { index }) {
        let mut entity = world.spawn((CollisionKey(key), pose(key, 0)));
        fill(&mut entity, key);
        moving.extend(key.is_multiple_of(10).then_some((key, entity.id())));
    }
    for step in 0..STEPS {
        for &(key, entity) in &moving {
            let scale = if key.is_multiple_of(300) { Vec3::new(-1.0, 1.5, 0.8) } else { Vec3::ONE };
            world.entity_mut(entity).insert(pose(key, step).with_scale(scale));
        }
        world.run_schedule(Tick);
        world.run_system_once_with(read, (&mut tally, step)).expect("the plugin was added");
        world.resource_mut::<Messages<CollisionStarted>>().clear();
        world.resource_mut::<Messages<CollisionEnded>>().clear();
    }
    let [contacts, events, hits] = tally.counts;
    format!("solid  {:016x}  {contacts} contacts, {events} events, {hits} hits\n", tally.hash)
}

fn read(
    (InMut(tally), In(step)): (InMut<Tally>, In<u32>),
    collisions: Collisions,
    spatial: SpatialQuery,
    keys: Query<&CollisionKey>,
) {
    let key = |entity| keys.get(entity).map_or(u64::MAX, |key| key.0);
    for Collision { entity, other, contact, .. } in collisions.iter() {
        let numbers = [contact.normal, Vec3::splat(contact.depth)]
            .into_iter()
            .chain(contact.points().iter().copied());
        tally.add(0, [entity, other].map(key), numbers);
    }
    collisions.started().for_each(|it| {
        tally.add(1, [it.entity, it.other].map(key), [it.contact.normal * it.fraction])
    });
    collisions.ended().for_each(|it| tally.add(1, [it.entity, it.other].map(key), []));
    let dice = &mut Dice(step.into());
    for _ in 0..10 {
        let (origin, way) = (within(dice, REACH), Dir3::new(within(dice, 1.0)).unwrap_or(Dir3::Y));
        let all = SpatialFilter::default();
        let hits = [
            spatial.cast_ray(origin, way, 30.0, &all),
            spatial.cast_shape(&shape(dice), origin, way, 9.0, &all),
        ];
        hits.into_iter()
            .flatten()
            .for_each(|hit| tally.add(2, [key(hit.entity), 0], [hit.point, hit.normal]));
    }
}
