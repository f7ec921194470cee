//! The names of the scenes, and their sizes.

use std::{fmt, str::FromStr};

use clap::ValueEnum;

use crate::queries::Kind;

#[derive(Clone, Copy, PartialEq, Debug, ValueEnum)]
pub enum Scene {
    Swarm,
    /// The swarm, with one collider at 1e30 and three that are a million wide or high. Only graze2d runs it.
    Strays,
    Horde,
    /// The horde, each of them in a `Crowd`. Only graze2d runs it.
    Crowd,
    /// The crowd as `Mover`s, which pillars block. Only graze2d runs it.
    Walkers,
    /// `Mover`s that block each other, among the same pillars. Only graze2d runs it.
    Jostle,
    Bullets,
    /// Bullets, each of them `Swept`. Only graze2d runs it.
    Swept,
    /// Bullets, each of them a `Projectile` that pierces. Only graze2d runs it.
    Projectiles,
    Level,
    Churn,
    Sizes,
    Column,
    Row,
    /// Swarms that lie far apart.
    Clusters,
    /// Swarms of 100 that lie side by side.
    Matches,
    /// The same swarms on the same coordinates, each in a `CollisionSpace` of its own. Only graze2d runs it.
    Spaces,
    /// The swarm, each of them the child of a parent that moves.
    Children,
    /// The swarm, on 32 layers.
    Layers,
    /// The swarm, each of them an irregular hull.
    Hulls,
    /// The level, with tiles that keep starting to move and coming to rest.
    Waking,
    /// Circles over one grid, whose cells are counted. Only graze2d runs it.
    Grid,
    /// Circles along one polygon, whose vertices are counted. Only graze2d runs it.
    Outline,
    Swarm3d,
    /// The 3D swarm, all of cuboids.
    Boxes3d,
    Horde3d,
    Bullets3d,
    Level3d,
    /// Upright shapes over one triangle mesh, which is all that they meet.
    Terrain3d,
    /// The same over a heightfield.
    Heightfield3d,
    /// The 3D swarm, in a tall and narrow box.
    Tower3d,
    /// The same in a wide and flat one.
    Sheet3d,
    Clusters3d,
}

/// A scene, and about how many colliders it has.
#[derive(Clone, Copy)]
pub struct Case {
    pub scene: Scene,
    pub count: usize,
    /// If given, it is a batch of these that is timed, and not the frame.
    pub queries: Option<Kind>,
}

impl Scene {
    pub fn is_3d(self) -> bool {
        self as u8 >= Self::Swarm3d as u8
    }

    pub fn has_terrain(self) -> bool {
        matches!(self, Self::Grid | Self::Outline)
    }

    pub fn has_hills(self) -> bool {
        matches!(self, Self::Terrain3d | Self::Heightfield3d)
    }

    /// Whether the plugin moves any of the bodies.
    pub fn is_steered(self) -> bool {
        matches!(self, Self::Walkers | Self::Jostle | Self::Projectiles)
    }

    pub fn usual_case(self) -> Case {
        let count = match self {
            Self::Bullets | Self::Swept | Self::Projectiles | Self::Bullets3d => 50_000,
            Self::Level | Self::Waking | Self::Matches | Self::Spaces | Self::Level3d => 100_000,
            Self::Grid => 1_000_000,
            _ => 10_000,
        };
        Case { scene: self, count, queries: None }
    }
}

impl FromStr for Case {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (text, queries) = match text.split_once('/') {
            Some((text, kind)) => (text, Some(kind.parse()?)),
            None => (text, None),
        };
        let (name, count) = text.split_once(':').map_or((text, None), |(name, n)| (name, Some(n)));
        let scene = Scene::from_str(name, true)
            .map_err(|_| format!("the scenes are {:?}", Scene::value_variants()).to_lowercase())?;
        let has_walls = matches!(scene, Scene::Level | Scene::Level3d) || scene.has_hills();
        if queries == Some(Kind::Moves) && !has_walls {
            return Err("only a level or a terrain has anything to move among".into());
        }
        match count.map(str::parse) {
            None => Ok(Self { queries, ..scene.usual_case() }),
            Some(Ok(count @ 100..=10_000_000)) => Ok(Self { scene, count, queries }),
            Some(_) => Err("the count must be a whole number from 100 to 10000000".into()),
        }
    }
}

impl Case {
    /// The case as the command line has it.
    pub fn argument(&self) -> String {
        let queries = self.queries.map_or(String::new(), |kind| format!("/{kind}"));
        format!("{:?}:{}{queries}", self.scene, self.count)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{:?}", self.scene).to_lowercase().replace("3d", " 3D");
        write!(formatter, "{name} {}", crate::markdown::with_commas(self.count))?;
        self.queries.iter().try_for_each(|kind| write!(formatter, ", {kind}"))
    }
}
