//! Started and ended strictly alternate, whatever happens to the entities.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_graze2d::prelude::*;

use crate::game::{
    Game,
    Heard::{Ended, Started},
    at,
};

/// A pair that has started.
fn touching() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    assert_eq!(game.step(), [Started(a, b)]);
    (game, a, b)
}

#[test]
fn a_despawn_in_the_observer_of_started_gives_one_ended() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    game.observe(Some(a));
    game.entity_mut(b).observe(|hit: On<CollisionStarted>, mut commands: Commands| {
        commands.entity(hit.entity).despawn();
    });
    assert_eq!([game.step(), game.step(), game.step()].concat(), [Started(a, b), Ended(a, b)]);
    assert_eq!(game.take_observed(), [Started(a, b), Ended(a, b)]);
}

#[test]
fn a_bullet_that_despawns_on_its_first_hit_hears_of_no_second() {
    let mut game = Game::new();
    let bullet = game.add(Collider::circle(1.0));
    let [left, right] = [-1.5, 1.5].map(|x| game.add((Collider::circle(1.0), at(x, 0.0))));
    game.observe(None);
    game.entity_mut(bullet).observe(|hit: On<CollisionStarted>, mut commands: Commands| {
        commands.entity(hit.entity).despawn();
    });
    game.step();
    let expected = [Started(bullet, left), Started(left, bullet), Started(right, bullet)];
    assert_eq!(game.take_observed(), expected);
}

#[test]
fn an_entity_that_takes_anothers_index_and_place_is_a_new_pair() {
    let (mut game, a, b) = touching();
    game.despawn(b);
    // Bevy hands an index out again only after many more have been freed.
    let others: Vec<Entity> = (0..300).map(|_| game.add(())).collect();
    others.into_iter().for_each(|other| assert!(game.despawn(other)));
    let c = (0..1000).map(|_| game.add(())).find(|c| c.index() == b.index()).unwrap();
    game.set(c, (Collider::circle(1.0), at(1.0, 0.0)));
    assert_eq!(game.between(a, c), None);

    assert_eq!(game.step(), [Ended(a, b), Started(a, c)]);
    assert_eq!(game.between(a, b), None);
    assert_eq!(game.run(move |collisions: Collisions| collisions.with(b).count()), 0);
}

/// An edit to the second of a pair that excludes it, and the edit that undoes that.
type Exclusion = [fn(&mut Game, Entity, Entity); 2];

const EXCLUSIONS: [Exclusion; 7] = [
    [|game, _, b| game.set(b, ColliderDisabled), |game, _, b| game.unset::<ColliderDisabled>(b)],
    [|game, _, b| game.set(b, Disabled), |game, _, b| game.unset::<Disabled>(b)],
    [|game, _, b| game.unset::<Collider>(b), |game, _, b| game.set(b, Collider::circle(1.0))],
    [|game, _, b| game.unset::<Transform>(b), |game, _, b| game.set(b, at(1.0, 0.0))],
    [|game, _, b| game.set(b, at(f32::NAN, 0.0)), |game, _, b| game.set(b, at(1.0, 0.0))],
    [
        |game, _, b| game.set(b, CollisionLayers::new(1, 2)),
        |game, _, b| game.unset::<CollisionLayers>(b),
    ],
    [
        |game, a, b| {
            game.set(a, CollisionOwner);
            game.set(b, ChildOf(a));
        },
        |game, a, _| game.unset::<CollisionOwner>(a),
    ],
];

#[test]
fn every_exclusion_gives_one_ended_that_both_sides_hear() {
    for (index, [exclude, restore]) in EXCLUSIONS.into_iter().enumerate() {
        // After a few steps the pair rests in the tree.
        for wait in [0, 10] {
            let (mut game, a, b) = touching();
            (0..wait).for_each(|_| assert_eq!(game.step(), []));
            game.observe(Some(a));
            game.observe(Some(b));
            exclude(&mut game, a, b);
            assert_eq!([game.step(), game.step()].concat(), [Ended(a, b)], "{index}");
            assert_eq!(game.take_observed(), [Ended(a, b), Ended(b, a)], "{index}");
            restore(&mut game, a, b);
            assert_eq!([game.step(), game.step()].concat(), [Started(a, b)], "{index}");
        }
    }
}

#[test]
fn an_exclusion_that_is_undone_before_the_step_gives_nothing() {
    for (index, [exclude, restore]) in EXCLUSIONS.into_iter().enumerate() {
        let (mut game, a, b) = touching();
        for refreshes in 0..3 {
            for _ in 0..refreshes.max(1) {
                exclude(&mut game, a, b);
                (0..refreshes).for_each(|_| refresh_spatial_query(&mut game));
                restore(&mut game, a, b);
                (1..refreshes).for_each(|_| refresh_spatial_query(&mut game));
            }
            assert_eq!(game.step(), [], "{index}");
        }
    }
}

#[test]
fn despawning_what_only_had_overlapping_bounds_gives_nothing() {
    let mut game = Game::new();
    game.add(Collider::circle(1.0));
    let near = game.add((Collider::circle(1.0), at(1.9, 1.9)));
    assert_eq!(game.step(), []);
    assert_eq!(game.resource::<CollisionStats>().counts.candidates, 1);
    game.despawn(near);
    assert_eq!(game.step(), []);
}

#[test]
fn a_collider_moved_while_disabled_comes_back_in_its_new_place() {
    let (mut game, a, b) = touching();
    game.set(b, ColliderDisabled);
    assert_eq!(game.step(), [Ended(a, b)]);
    game.set(b, at(9.0, 0.0));
    game.step();
    game.unset::<ColliderDisabled>(b);
    assert_eq!(game.step(), []);
}

#[test]
fn an_observer_gets_the_contact_and_owners_turned_to_its_side_and_nothing_bubbles() {
    #[derive(Resource, Default)]
    struct Seen(Vec<CollisionStarted>);

    let mut game = Game::new();
    let (a, b) = game.add_pair();
    let owner = game.add((CollisionOwner, Transform::IDENTITY));
    game.set(b, ChildOf(owner));
    game.observe(Some(owner));
    game.init_resource::<Seen>();
    game.add_observer(
        |hit: On<CollisionStarted>, collisions: Collisions, mut seen: ResMut<Seen>| {
            assert_eq!(collisions.between(hit.entity, hit.other).unwrap().contact, hit.contact);
            seen.0.push(*hit);
        },
    );
    game.step();

    let contact = |normal| Contact::new(normal, 1.0, vec2(0.5, 0.0));
    let from_a = CollisionStarted::new(a, b, contact(Vec2::X)).with_owners(a, owner);
    let from_b = CollisionStarted::new(b, a, contact(Vec2::NEG_X)).with_owners(owner, a);
    assert_eq!(game.resource::<Seen>().0, [from_a.with_step(1), from_b.with_step(1)]);
    assert_eq!(game.take_observed(), []);
}

#[test]
fn ended_names_the_last_owner_even_when_it_is_gone() {
    let (mut game, a, b) = touching();
    let owner = game.add((CollisionOwner, Transform::IDENTITY));
    game.set(b, ChildOf(owner));
    assert_eq!(game.step(), []);
    assert_eq!(game.between(a, b).unwrap().other_owner, owner);

    game.despawn(owner);
    game.app.update();
    let ended = game.run(|collisions: Collisions| collisions.ended().collect::<Vec<_>>());
    assert_eq!(ended, [CollisionEnded::new(a, b).with_owners(a, owner).with_step(3)]);
}

#[test]
fn a_despawn_between_the_phases_keeps_events_alternating() {
    let mut game = Game::new();
    let (_, b) = game.add_pair();
    let despawn = move |mut commands: Commands| commands.entity(b).try_despawn();
    game.app.add_systems(
        PostUpdate,
        despawn.after(CollisionPhase::Broad).before(CollisionPhase::Narrow),
    );
    assert_eq!([game.step(), game.step()], [[], []]);
}

#[test]
fn both_sides_hear_and_can_read_each_other_whichever_despawns() {
    for doomed in 0..2 {
        let mut game = Game::new();
        let (a, b) = game.add_pair();
        game.observe(None);
        game.add_observer(
            move |hit: On<CollisionStarted>, all: Query<&Collider>, mut commands: Commands| {
                assert!(all.contains(hit.other));
                commands.entity([a, b][doomed]).try_despawn();
            },
        );
        game.step();
        assert_eq!(game.take_observed(), [Started(a, b), Started(b, a)]);
    }
}
