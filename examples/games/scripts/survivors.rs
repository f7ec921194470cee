//! Plays the survivors-like.

mod console;

use console::Console;

use super::*;

#[test]
fn enemies_close_in_and_are_slain_and_nobody_enters_a_pillar() {
    let mut console = Console::new(game);
    let start = console.places::<Player>()[0];
    for frame in 0..6 * 60 {
        console.frame(&[KeyCode::ArrowRight, KeyCode::ArrowUp][..1 + frame / 60 % 2]);
    }
    let (hero, tally) = (console.places::<Player>()[0], console.world().resource::<Tally>());
    assert!(tally.slain > 5 && tally.wounds > 0, "{}", console.status());
    assert!(hero.distance(start) > 400.0, "the hero is at {hero}");

    let world = console.world_mut();
    let mut shapes = world.query::<(&Collider, &Transform, &CollisionLayers, Has<Mover>)>();
    let (mut walls, mut movers) = (Vec::new(), Vec::new());
    for (collider, transform, layers, is_mover) in shapes.iter(world) {
        let shape = collider.at(transform).unwrap();
        match is_mover {
            true => movers.push(shape),
            false => {
                walls.extend((layers.memberships == Layer::Wall.layer_bits()).then_some(shape))
            }
        }
    }
    assert!(walls.len() == 145 && movers.len() > ENEMIES - 50);
    let gaps =
        walls.iter().flat_map(|wall| movers.iter().map(|mover| wall.separation(mover).distance));
    let near = Vec::from_iter(gaps.filter(|&gap| gap < 1.0));
    assert!(near.len() > 200 && near.iter().all(|&gap| gap >= 0.0), "{near:?}");
}
