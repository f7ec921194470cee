//! Plays the first 3D scene.

use super::*;

#[test]
fn the_crate_comes_to_rest_on_the_floor() {
    let mut app = crate::headless();
    app.add_plugins(game);
    (0..60).for_each(|_| app.update());
    let mut crates = app.world_mut().query_filtered::<&Transform, With<Crate>>();
    assert!(crates.single(app.world()).unwrap().translation.abs_diff_eq(Vec3::Y * 0.5, 1e-6));
}
