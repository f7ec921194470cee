//! Colliders from Bevy's primitives, from templates, and through reflection.

use std::any::TypeId;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_asset::{AssetPath, LoadFromPath, UntypedHandle};
use bevy_graze2d::prelude::*;
use bevy_world_serialization::{DynamicWorldBuilder, serde::WorldDeserializer};

use crate::game::{Game, Heard::Ended, at, take_warnings};

/// This compiles only if each component can be written in `bsn!`.
const _: () = {
    const fn has_a_template<T: FromTemplate<Template: Default>>() {}
    has_a_template::<Collider>();
    has_a_template::<ColliderDisabled>();
    has_a_template::<CollisionKey>();
    has_a_template::<CollisionLayers>();
    has_a_template::<CollisionOwner>();
    has_a_template::<Crowd>();
    has_a_template::<Mover>();
    has_a_template::<OneWay>();
    has_a_template::<Projectile>();
    has_a_template::<Pushable>();
    has_a_template::<Swept>();
    has_a_template::<SweptFrom>();
    has_a_template::<Teleported>();
};

#[test]
fn a_collider_has_the_outline_of_its_primitive() {
    use graze::bevy_shapes::Bounded2d;

    fn check<P: Bounded2d + Clone + TryInto<Collider, Error: std::fmt::Debug>>(primitive: P) {
        for step in 0..16 {
            let isometry = Isometry2d::new(vec2(3.0, -2.0), Rot2::radians(step as f32 * 0.4));
            let placed = primitive.clone().try_into().unwrap().at(isometry).unwrap();
            let top = placed.vertices().fold(Vec2::MIN, Vec2::max) + placed.radius();
            let expected = primitive.aabb_2d(isometry).max;
            assert!(
                top.abs_diff_eq(expected, 0.01),
                "{top} {expected} {}",
                std::any::type_name::<P>()
            );
        }
    }

    let points = [vec2(0.0, 3.0), vec2(2.0, -1.0), vec2(-1.0, 0.0)];
    check(Circle::new(2.0));
    check(Ellipse::new(3.0, 1.0));
    check(Rectangle::new(4.0, 2.0));
    check(Capsule2d::new(1.0, 3.0));
    check(Segment2d::new(points[0], points[1]));
    check(Triangle2d::new(points[0], points[1], points[2]));
    check(Rhombus::new(4.0, 2.0));
    check(RegularPolygon::new(2.0, 5));
    check(ConvexPolygon::new(points).unwrap());
}

#[test]
fn a_bad_primitive_makes_a_collider_that_is_refused() {
    let nan = Triangle2d { vertices: [Vec2::NAN, Vec2::X, Vec2::Y] };
    let huge = Triangle2d { vertices: [Vec2::splat(1e20), Vec2::X, Vec2::Y] };
    let negative = Rhombus { half_diagonals: vec2(-1.0, 1.0) };
    assert_eq!(Collider::from(nan).at(Vec2::ZERO).err(), Some(ShapeError::NonFinitePoint));
    for collider in [huge.into(), Collider::from(negative)] {
        assert!(matches!(collider.at(Vec2::ZERO), Err(ShapeError::InvalidSize { .. })));
    }
}

#[test]
fn an_edit_through_reflection_takes_effect_and_is_checked() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    game.step();
    let set_radius = |game: &mut Game, radius: f32| {
        let mut collider = game.get_reflect_mut(b, TypeId::of::<Collider>()).unwrap();
        *collider.path_mut::<f32>("shape.radius").unwrap() = radius;
    };
    set_radius(&mut game, 2.0);
    game.step();
    game.expect(a, b, 2.0, Vec2::X);
    set_radius(&mut game, f32::NAN);
    assert_eq!((game.step(), take_warnings().len()), (vec![Ended(a, b)], 1));
}

/// Reads what Bevy's world serialization wrote, and returns the new entity of each old one.
pub(crate) fn read_world(world: &mut World, text: &str) -> EntityHashMap<Entity> {
    struct NoAssets;

    impl LoadFromPath for NoAssets {
        fn load_from_path_erased(&mut self, _: TypeId, path: AssetPath<'static>) -> UntypedHandle {
            panic!("a collider names no asset, but {path} was asked for")
        }
    }

    let registry = world.resource::<AppTypeRegistry>().clone();
    let reader =
        WorldDeserializer { type_registry: &registry.read(), load_from_path: &mut NoAssets };
    let read = ron::Options::default().from_str_seed(text, reader).unwrap();
    let mut copies = EntityHashMap::default();
    read.write_to_world(world, &mut copies).unwrap();
    copies
}

#[test]
fn colliders_survive_bevys_world_serialization() {
    let (mut game, mut copy) = (Game::new(), Game::new());
    let wedge = Collider::convex_hull([Vec2::ZERO, vec2(4.0, 0.0), vec2(0.0, 2.0)]).unwrap();
    let entities = [
        game.add((wedge.rounded(0.5).offset(Vec2::X), CollisionLayers::new(3, 1), CollisionOwner)),
        game.add((Collider::circle(1.0), at(2.0, -1.0))),
        game.add((Collider::capsule(1.0, 2.0), ColliderDisabled)),
    ];
    game.resource_mut::<CollisionConfig>().touching = Touching::Counted;
    game.step();

    for game in [&mut game, &mut copy] {
        game.app.register_type::<Transform>();
    }
    let registry = game.resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(&game, &registry).deny_all_resources();
    let builder = builder.allow_resource::<CollisionConfig>().extract_resources();
    let text = builder.extract_entities(entities.into_iter()).build().serialize(&registry).unwrap();
    let copies = read_world(&mut copy, &text);

    let [wedge, ball, _] = entities.map(|entity| copies[&entity]);
    assert_eq!(copy.get::<Collider>(wedge), game.get::<Collider>(entities[0]));
    assert_eq!(copy.get(wedge), Some(&CollisionLayers::new(3, 1)));
    assert_eq!(copy.resource::<CollisionConfig>().touching, Touching::Counted);
    assert_eq!(copy.step().len(), 1);
    copy.expect(wedge, ball, 0.5, Vec2::NEG_Y);
}
