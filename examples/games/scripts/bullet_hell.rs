//! Plays the bullet hell.

mod console;

use console::Console;

use super::*;

#[test]
fn each_bullet_that_enters_the_halo_scores_once_and_one_on_the_core_takes_the_score() {
    let mut console = Console::new(game);
    let (mut before, mut entries, mut hits) = (Vec::new(), 0, 0);
    for frame in 0..6 * 60 {
        let grazes = console.world().resource::<Score>().grazes;
        console.frame(if frame < 90 {
            &[KeyCode::ArrowLeft]
        } else {
            &[KeyCode::ArrowUp, KeyCode::ShiftLeft]
        });
        let (ship, bullets) = (console.places::<Player>()[0], console.places::<Bullet>());
        let within = |reach: f32| {
            Vec::from_iter(
                (0..bullets.len()).filter(|&it| bullets[it].distance(ship) < reach + 3.5),
            )
        };
        let (in_halo, on_core) = (within(22.0).len(), within(3.0).len());
        let counts = console.world().resource::<CollisionStats>().counts;
        assert_eq!(counts.colliders, 50_002);
        // The swept core may also have crossed one.
        assert!(
            (in_halo + on_core..=in_halo + on_core + 1).contains(&counts.contacts),
            "frame {frame}"
        );

        let score = console.world().resource::<Score>();
        if on_core > 0 && before.last() == Some(&0) {
            assert_eq!(score.grazes, 0, "frame {frame}");
            hits += 1;
        }
        entries += score.grazes.saturating_sub(grazes);
        before.push(on_core);
    }
    let best = console.world().resource::<Score>().best;
    assert!(
        hits > 0 && entries > 10 && (1..entries).contains(&best),
        "{hits} {entries}: {}",
        console.status()
    );
}
