//! Matches the two sides of a pair against two query filters.

use bevy_ecs::{
    archetype::{ArchetypeId, Archetypes},
    prelude::*,
    query::ArchetypeFilter,
};

/// Matches archetypes rather than entities, since an archetype outlives a despawn.
pub(super) struct Matcher<A: ArchetypeFilter, B: ArchetypeFilter> {
    a: A::State,
    b: B::State,
}

impl<A: ArchetypeFilter, B: ArchetypeFilter> FromWorld for Matcher<A, B> {
    fn from_world(world: &mut World) -> Self {
        Self { a: A::init_state(world), b: B::init_state(world) }
    }
}

impl<A: ArchetypeFilter, B: ArchetypeFilter> Matcher<A, B> {
    /// `pair` if its `sides` match `A` and `B`, or else flipped if they match the other way round.
    pub(super) fn orient<Pair>(
        &self,
        archetypes: &Archetypes,
        sides: [ArchetypeId; 2],
        pair: Pair,
        flip: fn(Pair) -> Pair,
    ) -> Option<Pair> {
        let [a, b] = sides;
        match self.matches(archetypes, [a, b]) {
            true => Some(pair),
            false => self.matches(archetypes, [b, a]).then(|| flip(pair)),
        }
    }

    /// Whether the first of `sides` matches `A`, and the second `B`.
    pub(super) fn matches(&self, archetypes: &Archetypes, sides: [ArchetypeId; 2]) -> bool {
        archetypes.get(sides[0]).zip(archetypes.get(sides[1])).is_some_and(|(a, b)| {
            A::matches_component_set(&self.a, &|id| a.contains(id))
                && B::matches_component_set(&self.b, &|id| b.contains(id))
        })
    }
}
