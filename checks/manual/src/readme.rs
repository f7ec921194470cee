//! Runs the first example.

use super::*;

#[test]
fn the_circle_logs_its_contact() {
    let log = crate::logged(|| crate::headless().add_systems(Startup, spawn).update());
    assert!(log.contains("6 deep along [0, -1]"), "{log}");
}
