//! The pairs that collide, chosen by what their entities are made of.

use bevy_ecs::{
    archetype::{ArchetypeId, Archetypes},
    entity::Entities,
    prelude::*,
    query::ArchetypeFilter,
    system::SystemParam,
};
use bevy_platform::collections::HashMap;
use graze2d::{Contact, Part, internal::Overlap};

use super::{matcher::Matcher, unread::Unread};
use crate::{
    Collision, CollisionEnded, CollisionStarted,
    step::{Pairs, Siblings, Sides, Step},
};

/// The pairs of colliders of which one side matches `A` and the other matches `B`.
///
/// `A` and `B` are query filters made of `With`, `Without` and `Or`, and apply to the colliders' own
/// entities. In every item `entity` is the `A` side, and the contact is seen from it. A pair that
/// matches both ways round appears once. No component is accessed, so this conflicts with no query.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # #[derive(Component)] struct Player;
/// # #[derive(Component)] struct Wall;
/// fn stay_out_of_walls(
///     collisions: Collisions<With<Player>, With<Wall>>,
///     mut transforms: Query<&mut Transform>,
/// ) -> Result {
///     for hit in collisions.iter() {
///         transforms.get_mut(hit.entity)?.translation += hit.contact.push_out().extend(0.0);
///     }
///     Ok(())
/// }
///
/// # let mut app = App::new();
/// let after_the_step = stay_out_of_walls.after(CollisionSystems).before(TransformSystems::Propagate);
/// app.add_plugins(CollisionPlugin).add_systems(PostUpdate, after_the_step);
/// # app.update();
/// ```
#[derive(SystemParam)]
pub struct Collisions<'w, 's, A: ArchetypeFilter + 'static = (), B: ArchetypeFilter + 'static = ()>
{
    pairs: Res<'w, Pairs>,
    step: Res<'w, Step>,
    entities: &'w Entities,
    archetypes: &'w Archetypes,
    matcher: Local<'s, Matcher<A, B>>,
    started: Unread<'w, 's, CollisionStarted>,
    ended: Unread<'w, 's, CollisionEnded>,
    owners_started: Unread<'w, 's, CollisionStarted>,
    owners_ended: Unread<'w, 's, CollisionEnded>,
    siblings: Res<'w, Messages<Siblings>>,
}

impl<A: ArchetypeFilter, B: ArchetypeFilter> Collisions<'_, '_, A, B> {
    /// The pairs that collided in the last step, by [key](crate::CollisionKey) or else by entity index.
    ///
    /// `A` and `B` are matched against the entities as they are now, and despawned ones are left out.
    pub fn iter(&self) -> impl Iterator<Item = Collision> {
        let pairs = self.pairs.0.iter();
        pairs.filter_map(|(overlap, sides)| self.orient(sides.collision(overlap.contact)))
    }

    /// Those of [`Self::iter`] that involve `entity`, which is put first wherever it matches `A`.
    ///
    /// The first call after a step sorts an index. Each call then takes two binary searches.
    pub fn with(&self, entity: Entity) -> impl Iterator<Item = Collision> {
        let id = self.step.slot_of(entity).map(|slot| self.step.pipeline.store.id(slot));
        let pairs = id.into_iter().flat_map(|id| self.pairs.0.with(id));
        pairs.filter_map(move |pair| self.orient(seen_from(entity, pair)?))
    }

    /// The one of [`Self::iter`] between `a` and `b`, with `a` first if it matches `A`.
    ///
    /// It takes one binary search.
    pub fn between(&self, a: Entity, b: Entity) -> Option<Collision> {
        self.orient(seen_from(a, self.pairs.0.get(&self.step.pair_of(a, b)?)?)?)
    }

    /// One contact for each exposed surface at which `a` and `b` collide, seen from `a`, deepest first.
    ///
    /// Two convex shapes have at most one. A body in the corner of a level has one with the floor and
    /// one with the wall. Each call then tests the two again, where the last step or refresh put them.
    pub fn contacts(&self, a: Entity, b: Entity) -> impl Iterator<Item = Contact> {
        let pair = self.between(a, b).and_then(|_| self.pairs.0.get(&self.step.pair_of(a, b)?));
        pair.into_iter().flat_map(move |(overlap, sides)| {
            let from_a = move |contact: Contact| {
                if sides.entities[0] == a { contact } else { contact.flipped() }
            };
            self.step.pipeline.contacts(overlap).map(from_a)
        })
    }

    /// Every part or cell of `b` that `a` overlaps, buried ones too, if the two collide. Use it to dig.
    ///
    /// It is [`PlacedCollider::parts_overlapping`](crate::PlacedCollider::parts_overlapping), where the last step
    /// or refresh put them.
    pub fn parts(&self, a: Entity, b: Entity) -> impl Iterator<Item = Part> + use<A, B> {
        let slots = self.between(a, b).and_then(|_| self.step.slot_of(a).zip(self.step.slot_of(b)));
        slots.map(|(a, b)| self.step.pipeline.parts(b, a)).into_iter().flatten()
    }

    /// The pairs that have started since this system last read them.
    ///
    /// Each is seen once, however often this system and the step run in a frame. `A` and `B` are
    /// matched against the entities as they were when the pair started, so either may be gone.
    pub fn started(&self) -> impl Iterator<Item = CollisionStarted> {
        self.started.read().filter_map(|&event| self.orient_start(event))
    }

    /// The pairs that have ended since this system last read them.
    ///
    /// They are matched as in [`Self::started`], so each pair that starts here also ends here.
    pub fn ended(&self) -> impl Iterator<Item = CollisionEnded> {
        self.ended.read().filter_map(|&event| self.orient_end(event))
    }

    /// Those of [`Self::started`] with which two [owners](crate::CollisionOwner) meet: one hit, however many
    /// colliders each has.
    ///
    /// It leaves out a start if its owners already had a pair that matches `A` and `B` the same way round, or
    /// had one until that step. So a sword that goes from an enemy's head on to its body hits once, and the
    /// two bodies may touch all the while.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_graze2d::prelude::*;
    /// # #[derive(Component)] struct Sword;
    /// # #[derive(Component)] struct Hurtbox;
    /// fn strike(collisions: Collisions<With<Sword>, With<Hurtbox>>) {
    ///     for hit in collisions.owners_started() {
    ///         println!("{} struck {}, first on its {}", hit.owner, hit.other_owner, hit.other);
    ///     }
    /// }
    /// # App::new().add_plugins(CollisionPlugin).add_systems(Update, strike).update();
    /// ```
    pub fn owners_started(&self) -> impl Iterator<Item = CollisionStarted> {
        let has_sibling = self.sibling_test(true);
        self.owners_started.read().filter_map(move |&event| {
            self.orient_start(event).filter(|seen| {
                !has_sibling(event.archetypes.1, [event.entity, event.other], seen.entity)
            })
        })
    }

    /// Those of [`Self::ended`] with which two owners part: one for each of [`Self::owners_started`].
    pub fn owners_ended(&self) -> impl Iterator<Item = CollisionEnded> {
        let has_sibling = self.sibling_test(false);
        self.owners_ended.read().filter_map(move |&event| {
            self.orient_end(event).filter(|seen| {
                !has_sibling(event.archetypes.1, [event.entity, event.other], seen.entity)
            })
        })
    }

    /// Tells of an event, by its report and its sides as they were written, whether another pair of its owners
    /// matches with the same side first.
    fn sibling_test(&self, is_start: bool) -> impl Fn(u32, [Entity; 2], Entity) -> bool {
        let kept =
            (self.siblings.oldest_message_count()..).map_while(|id| self.siblings.get_message(id));
        let all: HashMap<_, _> = kept.map(|(it, _)| (it.event, &it.archetypes)).collect();
        move |report, sides, first| {
            all.get(&(report, sides, is_start)).into_iter().copied().flatten().any(|&[a, b]| {
                self.matcher
                    .matches(self.archetypes, if first == sides[0] { [a, b] } else { [b, a] })
            })
        }
    }

    fn orient_start(&self, event: CollisionStarted) -> Option<CollisionStarted> {
        let sides = event
            .archetypes
            .0
            .or_else(|| archetypes_of(self.entities, event.entity, event.other))?;
        self.matcher.orient(self.archetypes, sides, event, CollisionStarted::flipped)
    }

    fn orient_end(&self, event: CollisionEnded) -> Option<CollisionEnded> {
        let sides = event
            .archetypes
            .0
            .or_else(|| archetypes_of(self.entities, event.entity, event.other))?;
        self.matcher.orient(self.archetypes, sides, event, CollisionEnded::flipped)
    }

    fn orient(&self, collision: Collision) -> Option<Collision> {
        let sides = archetypes_of(self.entities, collision.entity, collision.other)?;
        self.matcher.orient(self.archetypes, sides, collision, Collision::flipped)
    }
}

/// The pair with `entity` first, unless it only shares an index with one of its sides.
fn seen_from(entity: Entity, (overlap, sides): (&Overlap, &Sides)) -> Option<Collision> {
    let collision = sides.collision(overlap.contact);
    [collision, collision.flipped()].into_iter().find(|collision| collision.entity == entity)
}

fn archetypes_of(entities: &Entities, a: Entity, b: Entity) -> Option<[ArchetypeId; 2]> {
    Some([entities.get_spawned(a).ok()?.archetype_id, entities.get_spawned(b).ok()?.archetype_id])
}
