//! Movers. Most levels are drawn from the side and extruded along Z, and are played at several headings.

mod machines;
mod room;
mod still;
mod terrain;
mod walks;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy_graze3d::{Bounds, PlacedCollider, Shape};

use super::*;

const LEVEL: u32 = 1;
const BODIES: u32 = 2;

/// How far a level reaches each way along Z.
const DEPTH: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Solids,
    Compound,
    Mesh,
}

/// A game whose places and velocities are given in the level's own axes.
struct Game {
    app: App,
    heading: Quat,
    form: Form,
    hertz: f32,
}

/// Each form of level, along an axis and askew.
fn games() -> impl Iterator<Item = Game> {
    let kinds = [Form::Solids, Form::Compound, Form::Mesh]
        .into_iter()
        .flat_map(|form| [(form, 0.0), (form, 2.2)]);
    kinds.map(|(form, yaw)| {
        println!("{form:?} at {yaw}");
        let mut app = new_app();
        // Waking threads would take most of each frame.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Game { app, heading: Quat::from_rotation_y(yaw), form, hertz: 60.0 }
    })
}

/// Each of those with each hero, which is 16 wide and 32 high.
fn heroes() -> impl Iterator<Item = (Game, Collider)> {
    let bodies = [
        Collider::cuboid(16.0, 32.0, 16.0),
        Collider::capsule(8.0, 16.0),
        Collider::cylinder(8.0, 32.0),
    ];
    bodies.into_iter().flat_map(|body| {
        println!("{:?}", body.shape);
        games().map(move |game| (game, body.clone()))
    })
}

fn prism(corners: impl IntoIterator<Item = (f32, f32)>) -> Collider {
    Collider::convex_hull(
        corners.into_iter().flat_map(|(x, y)| [vec3(x, y, -DEPTH), vec3(x, y, DEPTH)]),
    )
    .unwrap()
}

fn block(left: f32, low: f32, right: f32, high: f32) -> Collider {
    Collider::from_corners(vec3(left, low, -DEPTH), vec3(right, high, DEPTH))
}

/// What is under a line of `points`, in flush pieces.
fn ground(points: &[(f32, f32)]) -> Vec<Collider> {
    let piece = |&[a, b]: &[(f32, f32); 2]| {
        (a.0 != b.0).then(|| prism([a, b, (a.0, -900.0), (b.0, -900.0)]))
    };
    points.array_windows().filter_map(piece).collect()
}

fn platformer() -> MoveOptions {
    MoveOptions::platformer()
}

impl Game {
    fn at(mut self, hertz: f32) -> Self {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(
            1.0 / hertz,
        )));
        Self { hertz, ..self }
    }

    fn pose(&self, place: Vec3) -> Transform {
        Transform::from_translation(self.heading * place).with_rotation(self.heading)
    }

    /// `solids` as one collider of its form.
    fn formed(&self, solids: &[Collider]) -> Collider {
        match (self.form, solids) {
            (Form::Solids, [only]) => only.clone(),
            (Form::Mesh, _) => mesh_of(solids),
            _ => Collider::compound(solids.iter().map(|it| (it.clone(), Vec3::ZERO))).unwrap(),
        }
    }

    fn thing(&mut self, solid: Collider, x: f32, y: f32) -> Entity {
        let parts = (self.formed(&[solid]), self.pose(vec3(x, y, 0.0)));
        self.app.world_mut().spawn(parts).id()
    }

    fn level(&mut self, solids: impl IntoIterator<Item = Collider>) -> Vec<Entity> {
        let solids = Vec::from_iter(solids);
        let pose = self.pose(Vec3::ZERO);
        let colliders = if self.form == Form::Solids { solids } else { vec![self.formed(&solids)] };
        colliders
            .into_iter()
            .map(|collider| self.app.world_mut().spawn((collider, pose)).id())
            .collect()
    }

    fn body(&mut self, shape: Collider, place: Vec3, options: MoveOptions) -> Entity {
        let parts = (
            shape,
            self.pose(place),
            CollisionLayers::on(BODIES),
            Mover::new(LEVEL | BODIES).with_options(options),
        );
        self.app.world_mut().spawn(parts).id()
    }

    fn hero(&mut self, shape: Collider, x: f32, y: f32) -> Entity {
        self.body(shape, vec3(x, y, 0.0), platformer())
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.app.world_mut().entity_mut(entity).insert(bundle);
    }

    fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.app.world_mut().get_mut(entity).unwrap()
    }

    fn shift(&mut self, entity: Entity, x: f32, y: f32) {
        let way = self.heading * vec3(x, y, 0.0);
        self.transform(entity).translation += way;
    }

    fn place(&self, entity: Entity) -> Vec3 {
        self.heading.inverse() * self.app.world().get::<Transform>(entity).unwrap().translation
    }

    fn mover(&self, entity: Entity) -> &Mover {
        self.app.world().get(entity).unwrap()
    }

    fn moved(&self, entity: Entity) -> &Moved {
        self.mover(entity).moved()
    }

    fn velocity(&self, entity: Entity) -> Vec3 {
        self.heading.inverse() * self.mover(entity).velocity
    }

    fn set_velocity(&mut self, entity: Entity, velocity: Vec3) {
        self.app.world_mut().get_mut::<Mover>(entity).unwrap().velocity = self.heading * velocity;
    }

    /// Sets the velocity across, and adds to the fall.
    fn steer(&mut self, entity: Entity, x: f32, z: f32) {
        self.set_velocity(entity, vec3(x, self.velocity(entity).y - 900.0 / self.hertz, z));
    }

    fn walk(&mut self, entity: Entity, x: f32, z: f32, steps: u32) {
        for _ in 0..steps {
            self.steer(entity, x, z);
            self.app.update();
        }
    }

    /// One step of exactly this motion.
    fn go(&mut self, entity: Entity, motion: Vec3) -> Moved {
        self.set_velocity(entity, motion * self.hertz);
        self.app.update();
        self.moved(entity).clone()
    }

    #[track_caller]
    fn expect(&self, entity: Entity, place: Vec3, tolerance: f32) {
        assert!(
            self.place(entity).abs_diff_eq(place, tolerance),
            "{} is not {place}",
            self.place(entity)
        );
    }
}
