//! `Collisions<A, B>`, and layers.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::game::{Game, Heard::Started, at};

#[derive(Component)]
struct Player;

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Coin;

type Pickups<'w, 's> = Collisions<'w, 's, With<Player>, With<Coin>>;

/// A coin, then a player that overlaps it and a wall, in a row.
fn scene() -> (Game, [Entity; 3]) {
    let mut game = Game::new();
    let coin = game.add((Coin, Collider::circle(1.0), at(-1.5, 0.0)));
    let player = game.add((Player, Collider::circle(1.0)));
    let wall = game.add((Collider::circle(1.0), at(1.5, 0.0)));
    game.app.update();
    (game, [coin, player, wall])
}

fn sides(collisions: impl IntoIterator<Item = Collision>) -> Vec<(Entity, Entity)> {
    collisions.into_iter().map(|hit| (hit.entity, hit.other)).collect()
}

#[test]
fn entity_is_always_the_a_side() {
    let (mut game, [coin, player, wall]) = scene();
    game.run(move |pickups: Pickups| {
        let pickup = [(player, coin)];
        assert_eq!(sides(pickups.iter()), pickup);
        assert_eq!(sides(pickups.with(player)), pickup);
        assert_eq!(sides(pickups.with(coin)), pickup);
        assert_eq!(sides(pickups.between(coin, player)), pickup);
        assert_eq!(pickups.between(player, coin).unwrap().contact.normal, Vec2::NEG_X);
        assert_eq!((pickups.between(player, wall), pickups.with(wall).next()), (None, None));
        assert!(pickups.contacts(coin, player).map(|contact| contact.normal).eq([Vec2::X]));
        let started = pickups.started().map(|hit| (hit.entity, hit.other, hit.contact.normal));
        assert!(started.eq([(player, coin, Vec2::NEG_X)]));
    });
}

#[test]
fn a_pair_that_matches_both_ways_appears_once() {
    let (mut game, [coin, player, wall]) = scene();
    type Either = Or<(With<Player>, With<Coin>)>;
    game.run(
        move |all: Collisions,
              both: Collisions<Either, Either>,
              rest: Collisions<Without<Coin>>| {
            assert_eq!(sides(all.iter()), [(coin, player), (player, wall)]);
            assert_eq!(sides(all.with(player)), [(player, coin), (player, wall)]);
            assert_eq!(sides(both.iter()), [(coin, player)]);
            assert_eq!(sides(rest.iter()), [(player, coin), (player, wall)]);
        },
    );
}

#[test]
fn events_match_what_the_entities_were_when_the_pair_started() {
    let (mut game, [coin, player, wall]) = scene();
    game.despawn(coin);
    assert_eq!(game.run(|pickups: Pickups| pickups.iter().count()), 0);
    game.set(wall, Coin);
    assert_eq!(game.run(|pickups: Pickups| sides(pickups.iter())), [(player, wall)]);
    game.set(wall, at(9.0, 0.0));
    game.app.update();
    game.run(move |pickups: Pickups| {
        assert!(pickups.ended().map(|hit| (hit.entity, hit.other)).eq([(player, coin)]));
        assert_eq!(pickups.ended().count(), 0, "each is seen once");
    });
}

#[test]
fn a_message_written_by_a_test_reaches_collisions() {
    let mut game = Game::new();
    let (coin, player) = (game.add(Coin), game.add(Player));
    game.write_message(CollisionEnded::new(coin, player));
    let ended = game.run(|pickups: Pickups| pickups.ended().collect::<Vec<_>>());
    assert_eq!(ended, [CollisionEnded::new(player, coin)]);
}

collision_layers! {
    enum Layer { Wall, Hero, Ghost }
}

#[test]
fn each_side_must_accept_the_other() {
    let mut game = Game::new();
    let wall = game.add(Collider::circle(1.0));
    let mut add = |layers| game.add((Collider::circle(1.0), layers));
    let hero = add(CollisionLayers::new(Layer::Hero, [Layer::Wall, Layer::Ghost]));
    let ghost = add(CollisionLayers::new(Layer::Ghost, Layer::Hero));
    add(CollisionLayers::new(1 << 31, 0b010));
    assert_eq!(game.step(), [Started(wall, hero), Started(hero, ghost)]);
    assert!(Layer::ALL.iter().map(|layer| layer.name()).eq(["Wall", "Hero", "Ghost"]));
}

#[test]
fn layers_and_disabling_are_not_inherited_and_the_nearest_owner_counts() {
    let mut game = Game::new();
    let unsociable = (CollisionOwner, CollisionLayers::NONE, ColliderDisabled);
    let ship = game.add((Collider::circle(1.0), unsociable));
    let hull = game.add((Collider::circle(1.0), ChildOf(ship)));
    let pilot = game.add((CollisionOwner, Transform::IDENTITY, ChildOf(ship)));
    let helmet = game.add((Collider::circle(1.0), ChildOf(pilot)));
    game.step();
    let [hit] = game.collisions()[..] else { panic!("one pair should collide") };
    assert_eq!((hit.entity, hit.other, hit.owner, hit.other_owner), (hull, helmet, ship, pilot));
}

#[test]
fn a_loop_over_events_can_ask_for_more_and_leaves_what_it_does_not_reach() {
    let mut game = Game::new();
    game.add_pair();
    game.add((Collider::circle(1.0), at(2.5, 0.0)));
    game.app.update();
    let first_depth = game.register_system(|collisions: Collisions| {
        let mut started = collisions.started();
        let event = started.next()?;
        let depth = collisions.contacts(event.entity, event.other).next()?.depth;
        drop(started);
        Some(depth)
    });
    let depths = [(); 3].map(|()| game.run_system(first_depth).unwrap());
    assert_eq!(depths, [Some(1.0), Some(0.5), None]);
}
