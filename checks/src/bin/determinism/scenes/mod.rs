//! The scenes. Each edits the stage before every step, by keys and the step's number alone.

mod cave;
mod craters;
mod crowd;
mod swarm;

use crate::stage::Stage;

pub(crate) const ALL: [(&str, fn(&mut Stage, u32)); 5] = [
    ("swarm", swarm::swarm),
    ("cave", cave::cave),
    ("crowd", crowd::crowd),
    ("piles", crowd::piles),
    ("blast", craters::craters),
];
