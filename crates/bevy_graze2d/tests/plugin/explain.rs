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
            "b is invalid and sits out: its position, rotation or scale is not finite.",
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
