//! What an entity takes from its ancestors: its owner and its space.

use bevy_ecs::{entity::Entities, prelude::*};
use smallvec::SmallVec;

/// What an entity itself says of those.
#[derive(Clone, Copy)]
pub(crate) struct Marks {
    pub(crate) is_owner: bool,
    pub(crate) space: Option<u32>,
}

/// The nearest owner and the nearest space among an entity and its ancestors.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Inherited {
    owner: Option<Entity>,
    pub(crate) space: u32,
}

impl Inherited {
    /// What a root is given.
    pub(crate) const NOTHING: Self = Self { owner: None, space: 0 };

    /// That of a child `entity`.
    #[inline]
    pub(crate) fn passed_to(self, entity: Entity, marks: Marks) -> Self {
        Self {
            owner: marks.is_owner.then_some(entity).or(self.owner),
            space: marks.space.unwrap_or(self.space),
        }
    }

    /// That of `entity`, unless its ancestors form a loop or `read` cannot read one.
    pub(crate) fn of<'a>(
        entity: Entity,
        entities: &Entities,
        read: impl Fn(Entity) -> Option<(Option<&'a ChildOf>, Marks)>,
    ) -> Option<Self> {
        let lineage = lineage(entity, entities, |entity| read(entity)?.0)?;
        lineage.into_iter().try_rfold(Self::NOTHING, |above, entity| {
            Some(above.passed_to(entity, read(entity)?.1))
        })
    }

    /// The owner of the collider of `entity`, which this is of.
    #[inline]
    pub(crate) fn owner_of(self, entity: Entity) -> Entity {
        self.owner.unwrap_or(entity)
    }
}

/// An entity and its ancestors, nearest first, unless they form a loop.
pub(crate) fn lineage<'a>(
    entity: Entity,
    entities: &Entities,
    child_of: impl Fn(Entity) -> Option<&'a ChildOf>,
) -> Option<SmallVec<[Entity; 8]>> {
    let parent = |&entity: &Entity| child_of(entity).map(ChildOf::parent);
    // A chain that is longer than there are entities has met one of them twice.
    let most = entities.len() as usize;
    let lineage: SmallVec<_> = std::iter::successors(Some(entity), parent).take(most + 2).collect();
    (lineage.len() <= most + 1).then_some(lineage)
}
