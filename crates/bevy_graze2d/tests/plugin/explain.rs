//! Each reason that a pair can have, and its sentence.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_graze2d::{Reason, explain_pair, prelude::*};

use crate::game::{Game, at};

collision_layers! {
    enum Layer { Wall, Ghost }
}

#[test]
fn each_reason_has_its_sentence_and_agrees_with_the_step() {
    let cases: [(fn(&mut Game, Entity, Entity), &str); 14] = [
        (|_, _, _| {}, "a and b collide, 1 deep along (1, 0)."),
        (
            |game, _, b| game.set(b, at(0.0, 2.0)),
            "a and b exactly touch, which is a collision only with Touching::Counted.",
        ),
        (
            |game, _, b| game.set(b, at(-1.5, 2.0)),
            "a and b are separated by 0.5 along (-0.6, 0.8).",
        ),
        (
            |game, _, b| game.set(b, at(1236.0, 0.0)),
            "a and b are 1230 apart, and not even their bounds overlap.",
        ),
        (|game, _, b| game.set(b, ColliderDisabled), "b is disabled."),
        (|game, a, _| game.set(a, Disabled), "a is disabled."),
        (|game, _, b| game.unset::<Collider>(b), "b lacks a Collider or a Transform."),
        (
            |game, _, b| game.set(b, at(f32::NAN, 0.0)),
            "b is invalid and skipped: its position, rotation or scale is not finite.",
        ),
        (
            |game, _, b| game.set(b, CollisionLayers::new(Layer::Wall, Layer::Ghost)),
            "Layers keep them apart: b accepts Ghost, but a is on Wall.",
        ),
        (
            |game, a, _| game.set(a, CollisionLayers::new(1, !1)),
            "Layers keep them apart: a accepts every layer but Wall, but b is on Wall.",
        ),
        (
            |game, a, _| game.set(a, CollisionLayers::NONE),
            "Layers keep them apart: a accepts no layer, but b is on Wall, and b accepts every layer, but a is on no layer.",
        ),
        (
            |game, a, b| {
                game.set(a, CollisionOwner);
                game.set(b, ChildOf(a));
            },
            "a and b have one owner, a, so they never collide.",
        ),
        (
            |game, _, _| {
                let refuse_all = |mut filter: PairFilter| filter.retain(|_| false);
                game.app.add_systems(PostUpdate, refuse_all.in_set(PairFilterSystems));
            },
            "a and b overlap, 1 deep along (1, 0), but a pair filter refuses them.",
        ),
        (
            |game, _, b| {
                game.resource_mut::<CollisionConfig>().touching = Touching::Counted;
                let parent = game.add(at(0.0, -2.0).with_scale(vec3(-1.0, 1.0, 1.0)));
                game.set(b, (at(0.0, 0.0), ChildOf(parent)));
            },
            "a and b collide, 0 deep along (0, -1).",
        ),
    ];
    for (edit, sentence) in cases {
        let mut game = Game::new();
        game.insert_resource(LayerNames::of::<Layer>());
        let (a, b) = game.add_pair();
        game.set(a, Name::new("a"));
        game.set(b, Name::new("b"));
        edit(&mut game, a, b);
        game.step();

        let explanation = explain_pair(&game, a, b);
        assert_eq!(explanation.to_string(), sentence);
        let contact =
            if let Reason::Colliding(contact) = explanation.reason { Some(contact) } else { None };
        assert_eq!(game.between(a, b).map(|hit| hit.contact), contact, "{sentence}");
    }
}

#[test]
fn an_entity_that_is_gone_or_given_twice_is_explained() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    assert_eq!(explain_pair(&game, a, a).reason, Reason::SameEntity);
    game.despawn(b);
    assert_eq!(explain_pair(&game, a, b).to_string(), format!("entity {b} is gone."));
}

#[test]
fn a_mover_has_its_mistakes_its_blockers_and_its_footing_told() {
    let mut game = Game::new();
    game.insert_resource(LayerNames::of::<Layer>());
    game.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1));
    let floor = game.add((Name::new("floor"), Collider::rectangle(90.0, 2.0), at(0.0, -2.0)));
    let wall = game.add((Name::new("wall"), Collider::rectangle(2.0, 9.0), at(2.0, 0.0)));
    let hero =
        game.add((Name::new("hero"), Mover::default().with_options(MoveOptions::platformer())));
    let says = |game: &Game, a, b, ending: &str| {
        let said = explain_pair(game, a, b).to_string();
        assert!(said.ends_with(ending), "{said}");
    };
    says(
        &game,
        hero,
        wall,
        "nothing blocks its Mover, since neither it nor a descendant has a Collider.",
    );
    let body = game.add((Name::new("body"), Collider::circle(1.0), ChildOf(hero)));
    says(
        &game,
        wall,
        body,
        "As for hero, nothing blocks its Mover, since blocked_by names no layer.",
    );
    game.get_mut::<Mover>(hero).unwrap().blocked_by = 0b10;
    says(&game, body, wall, "The Mover of hero is blocked by Ghost, but wall is on Wall.");

    game.get_mut::<Mover>(hero).unwrap().blocked_by = 0b01;
    game.step();
    for one in [hero, body] {
        says(
            &game,
            one,
            floor,
            "just short. floor blocks the Mover of hero as its floor, with the normal (0, 1).",
        );
        says(&game, wall, one, "as its wall, with the normal (-1, 0), and that stands on floor.");
        assert!(
            matches!(explain_pair(&game, wall, one).reason, Reason::Blocked(it, hit) if (it, hit.entity) == (one, wall))
        );
    }
    game.set(wall, at(0.0, 5.6));
    game.set(wall, Teleported);
    game.step();
    game.set(wall, at(0.0, 5.0));
    game.step();
    says(&game, body, wall, "wall crushes the Mover of hero, along (0, -1).");
}
