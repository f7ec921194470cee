//! The questions that the benchmark answers, each with tables of its own.

mod alone;
mod shapes;
mod tables;

use std::{error::Error, path::Path};

use clap::ValueEnum;

use crate::{
    cases::Case,
    chart,
    engines::Engine::{self, Avian, Floor, Graze, Rapier, Sweep, Tree},
    equal_work,
    measure::{self, Row},
    three_d,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// The scenes that the peers run too.
const COMPARED: &str = "swarm:100 swarm:1000 swarm swarm:100000 horde bullets churn sizes column \
    row clusters children layers hulls level waking";

const OUR_OWN: &str = "strays crowd walkers jostle swept projectiles matches spaces grid:100 grid outline:100 outline";

const IN_3D: &str = "swarm3d:1000 swarm3d swarm3d:100000 boxes3d horde3d bullets3d tower3d sheet3d clusters3d level3d \
    terrain3d heightfield3d";

/// The scenes whose mean speed-up is the headline, in 2D and in 3D.
const HEADLINES: [&str; 2] = [
    "swarm swarm:100000 horde bullets churn sizes column",
    "swarm3d swarm3d:100000 boxes3d horde3d bullets3d terrain3d",
];

const QUERIES: &str = "swarm/rays swarm/overlaps swarm/casts \
    level/rays level/overlaps level/casts level/moves";

/// Those that tell the broad phases apart.
const LAYOUTS: &str = "swarm:1000 swarm swarm:100000 horde bullets churn sizes level waking";

const QUERIES_3D: &str = "terrain3d/rays terrain3d/overlaps terrain3d/casts terrain3d/moves \
    heightfield3d/rays heightfield3d/casts heightfield3d/moves level3d/rays level3d/overlaps level3d/casts level3d/moves";

#[derive(Clone, Copy, ValueEnum)]
pub enum Study {
    /// Whole frames, and graze's phases.
    Frames,
    /// The same in 3D.
    Frames3d,
    /// Batches of rays, overlaps, casts and moves.
    Queries,
    /// The same in 3D.
    Queries3d,
    /// Building, editing and testing meshes and heightfields. It takes no scenes.
    Surfaces,
    /// Tracing, cutting and editing 2D shapes, at two sizes. It takes no scenes.
    Shapes,

    /// graze's step with each broad phase.
    BroadPhases,
    /// graze's slowest steps.
    Hitches,
    /// Spawning a scene and its first frames.
    Loading,
    /// Peak memory, on Linux.
    Memory,
    /// One core against all, on Linux.
    Threads,
    /// One turn, for a study that needs a process of its own for each.
    #[value(hide = true)]
    Alone,
}

pub struct Plan {
    pub cases: Vec<Case>,
    pub engines: Vec<Engine>,
    pub rounds: u32,
    pub steps: u32,
}

impl Study {
    pub fn plan(self, rounds: u32) -> Plan {
        let (cases, engines, steps): (&[&str], &[Engine], u32) = match self {
            Self::Frames => (&[COMPARED, OUR_OWN], Engine::COMPARED, 40),
            Self::Frames3d => (&[IN_3D], Engine::COMPARED, 20),
            Self::Queries => (&[QUERIES], &[Graze, Rapier, Avian], 20),
            Self::Queries3d => (&[QUERIES_3D], &[Graze, Rapier, Avian], 10),
            Self::BroadPhases => (&[LAYOUTS], &[Graze, Sweep, Tree], 40),
            Self::Hitches => (&[LAYOUTS], &[Graze], 1000),
            Self::Loading => (&["swarm:100000 level"], &[Floor, Graze, Rapier, Avian], 1),
            Self::Memory => (
                &["swarm swarm:100000 level swarm3d:100000 level3d"],
                &[Floor, Graze, Rapier, Avian],
                40,
            ),
            Self::Threads => {
                (&["swarm swarm:100000 horde bullets row children level"], &[Graze], 100)
            }
            Self::Surfaces | Self::Shapes => (&[], &[], 0),
            Self::Alone => (&["swarm"], &[Graze], 40),
        };
        let cases = cases.iter().flat_map(|list| list.split_whitespace());
        let cases = cases.map(|case| case.parse().expect("the usual cases are valid")).collect();
        Plan { cases, engines: engines.to_vec(), rounds, steps }
    }

    pub fn run(self, plan: &Plan, chart: Option<&Path>) -> Outcome {
        let print: fn(&[Row], &Plan) = match self {
            Self::Frames | Self::Frames3d | Self::Queries | Self::Queries3d => tables::times,
            Self::BroadPhases => tables::broad_phases,
            Self::Hitches => tables::hitches,
            Self::Loading => tables::loading,
            Self::Alone => alone::report,
            Self::Surfaces => |_, plan| three_d::surfaces::study(plan.rounds),
            Self::Shapes => |_, plan| shapes::study(plan.rounds),
            Self::Memory => return alone::memory(plan),
            Self::Threads => return alone::threads(plan),
        };
        let mut rows = Vec::new();
        for (index, &case) in plan.cases.iter().enumerate() {
            eprint!("[{}/{}] {case} ", index + 1, plan.cases.len());
            rows.push(measure::compare(case, &plan.engines, plan.rounds, plan.steps));
            eprintln!();
        }
        print(&rows, plan);

        let faults: Vec<String> = rows.iter().flat_map(equal_work::faults).collect();
        if !faults.is_empty() {
            return Err(faults.join("\n").into());
        }
        chart.map_or(Ok(()), |path| {
            let saved = svg::save(path, &chart::draw(&rows));
            saved.map_err(|error| format!("{}: {error}", path.display()).into())
        })
    }
}
