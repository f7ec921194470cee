//! What a level has, and why that may give no collider.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Level, LevelError, LevelItem, LevelRules, error::quoted};

/// A message names no more layers.
const MAX_NAMED: usize = 12;

/// What a layer may hold, as a message calls it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holding {
    Shapes,
    BareTiles,
    Entities,
    Points,
}

impl Level {
    /// All that [`LevelRules`] may be asked about.
    pub fn items(&self) -> impl Iterator<Item = &LevelItem> {
        let of_tiles = self.layers.iter().flat_map(|layer| layer.kinds.iter().flatten());
        let of_objects = self.objects.iter().flat_map(|object| {
            let shapes = object.shapes.iter().map(|(item, _)| item);
            [&object.item].into_iter().chain(shapes.filter(|item| **item != object.item))
        });
        of_tiles.map(|shape| &shape.item).chain(of_objects)
    }

    /// The names of its layers, groups, classes, tags and objects: words that an item
    /// [`matches`](LevelItem::matches).
    pub fn names(&self) -> BTreeSet<&str> {
        self.items().flat_map(LevelItem::names).collect()
    }

    /// If `rules` give no collider: why, what the level has, and what to try.
    pub fn why_empty(&self, rules: &LevelRules) -> Option<LevelError> {
        let mut layers = BTreeMap::<&str, BTreeSet<Holding>>::new();
        for shape in self.layers.iter().flat_map(|layer| layer.kinds.iter().flatten()) {
            if rules.choose(&shape.item).is_some_and(|collides| collides.takes(shape.is_drawn)) {
                return None;
            }
            let holding = if shape.is_drawn { Holding::Shapes } else { Holding::BareTiles };
            layers.entry(shape.item.layer()).or_default().insert(holding);
        }
        for object in &self.objects {
            let collides = rules.choose(&object.item);
            if collides
                .is_some_and(|collides| object.chosen_shapes(rules, collides).next().is_some())
            {
                return None;
            }
            layers.entry(object.item.layer()).or_default().insert(match object.is_drawn {
                false => Holding::Entities,
                true if object.shapes.is_empty() => Holding::Points,
                true => Holding::Shapes,
            });
        }

        let has = |holding| layers.values().any(|holdings| holdings.contains(&holding));
        let (why, advice) = if has(Holding::Shapes) {
            ("the rules leave out all its shapes", "Check the names that they choose by")
        } else if has(Holding::BareTiles) || has(Holding::Entities) {
            (
                "tiles with no shape and LDtk's entities collide only when they are chosen",
                "Choose some with `Collides::with_whole_tiles`, or draw shapes or IntGrid values in the editor",
            )
        } else {
            ("it has no shapes, tiles or IntGrid values", "Draw some in the editor")
        };
        let describe = |(name, holdings): (&&str, &BTreeSet<Holding>)| {
            let words: Vec<_> = holdings.iter().map(|holding| holding.words()).collect();
            format!("{} ({})", quoted(name), words.join(", "))
        };
        let mut named: Vec<_> = layers.iter().take(MAX_NAMED).map(describe).collect();
        named.extend(
            (layers.len() > MAX_NAMED).then(|| format!("and {} more", layers.len() - MAX_NAMED)),
        );
        let has = if named.is_empty() {
            String::new()
        } else {
            format!(" Its layers are {}.", named.join(", "))
        };
        Some(LevelError::new(
            &self.path,
            format!("the level gives no collider, since {why}.{has} {advice}"),
        ))
    }
}

impl Holding {
    fn words(self) -> &'static str {
        match self {
            Self::Shapes => "shapes",
            Self::BareTiles => "tiles with no shape",
            Self::Entities => "entities",
            Self::Points => "points",
        }
    }
}
