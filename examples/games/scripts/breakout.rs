//! Plays breakout.

mod console;

use console::Console;

use super::*;

#[test]
fn a_bat_that_follows_the_ball_breaks_bricks_and_a_smash_stays_in_the_court() {
    let mut console = Console::new(game);
    console.frame(&[KeyCode::Space]);
    for _ in 0..20 * 60 {
        let (balls, bat) = (console.places::<Projectile>(), console.places::<Bat>()[0]);
        console.frame(match balls.first().map(|ball| ball.x - bat.x) {
            None => &[KeyCode::Space],
            Some(10.0..) => &[KeyCode::ArrowRight],
            Some(..-10.0) => &[KeyCode::ArrowLeft],
            Some(_) => &[],
        });
    }
    let Score { broken, lost } = *console.world().resource();
    assert!(broken >= 10 && lost <= 1, "{}", console.status());
    assert_eq!(console.places::<Brick>().len(), 96 - broken as usize);

    for frame in 0..10 * 60 {
        console.frame(if frame % 30 == 0 { &[KeyCode::Space, KeyCode::ShiftLeft] } else { &[] });
        for ball in console.places::<Projectile>() {
            assert!(ball.abs().cmplt(COURT).all(), "a ball has left the court, at {ball}");
        }
    }
    let before = broken;
    let Score { broken, lost } = *console.world().resource();
    assert!(broken > before + 20 && lost >= 15, "{}", console.status());
    assert_eq!(console.status(), format!("Bricks broken: {broken}   Balls lost: {lost}"));
}
