//! A user's own systems between the phases.

use bevy::{ecs::system::NonSendMarker, prelude::*};
use bevy_graze2d::prelude::*;

use crate::game::{
    Game,
    Heard::{Ended, Started},
    at, take_warnings,
};

#[derive(Component)]
struct Ghost(bool);

fn pass_through_ghosts(mut filter: PairFilter, ghosts: Query<&Ghost>) {
    let is_ghost = |entity| ghosts.get(entity).is_ok_and(|ghost| ghost.0);
    filter.retain(|pair| !is_ghost(pair.entity) && !is_ghost(pair.other));
}

#[test]
fn a_filter_also_applies_to_resting_pairs() {
    let mut game = Game::new();
    game.app.add_systems(PostUpdate, pass_through_ghosts.in_set(PairFilterSystems));
    let (a, b) = game.add_pair();
    game.set(b, Ghost(true));
    (0..10).for_each(|_| assert_eq!(game.step(), []));

    for (is_ghost, expected) in
        [(false, Started(a, b)), (true, Ended(a, b)), (false, Started(a, b))]
    {
        game.get_mut::<Ghost>(b).unwrap().0 = is_ghost;
        assert_eq!([game.step(), game.step()].concat(), [expected]);
        assert_eq!(game.between(a, b).is_none(), is_ghost);
        assert_eq!(game.resource::<CollisionStats>().counts.candidates, 0);
    }
    game.expect(a, b, 1.0, Vec2::X);
}

#[test]
fn a_second_filter_cannot_undo_the_first() {
    let mut game = Game::new();
    let keep_all = |mut filter: PairFilter| filter.retain(|_| true);
    game.app
        .add_systems(PostUpdate, (pass_through_ghosts, keep_all).chain().in_set(PairFilterSystems));
    let (_, b) = game.add_pair();
    game.set(b, Ghost(true));
    assert_eq!(game.step(), []);
}

#[test]
fn a_filter_in_the_wrong_schedule_warns_once() {
    let mut game = Game::new();
    let refuse_all = |_: NonSendMarker, mut filter: PairFilter| filter.retain(|_| false);
    game.app.add_systems(Update, refuse_all.in_set(PairFilterSystems));
    let (a, b) = game.add_pair();
    assert_eq!([game.step(), game.step()].concat(), [Started(a, b)]);
    let warnings = take_warnings();
    assert!(warnings.len() == 1 && warnings[0].contains("same schedule"), "{warnings:?}");
}

#[test]
fn a_system_between_the_phases_sees_the_candidates() {
    #[derive(Resource, Default)]
    struct Seen(Vec<(Entity, Entity)>);

    let mut game = Game::new();
    let record =
        |candidates: CandidatePairs, mut seen: ResMut<Seen>| seen.0.extend(candidates.iter());
    let between = record.after(CollisionPhase::Broad).before(CollisionPhase::Narrow);
    game.app.init_resource::<Seen>().add_systems(PostUpdate, between);
    let a = game.add(Collider::circle(1.0));
    let near = game.add((Collider::circle(1.0), at(1.9, 1.9)));
    game.add((Collider::circle(1.0), at(9.0, 0.0)));
    assert_eq!([game.step(), game.step()], [[], []]);
    assert_eq!(game.resource::<Seen>().0, [(a, near)]);
}

#[test]
fn a_resting_pair_starts_once_its_filter_no_longer_runs() {
    let mut game = Game::new();
    let filter = pass_through_ghosts.run_if(run_once).in_set(PairFilterSystems);
    game.app.add_systems(PostUpdate, filter);
    let (a, b) = game.add_pair();
    game.set(b, Ghost(true));
    assert_eq!([game.step(), game.step()], [vec![], vec![Started(a, b)]]);
}
