//! The hierarchy that Find shows.

use bevy_ecs::{entity::EntityHashSet, prelude::*};

#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub(crate) entity: Entity,
    pub(crate) depth: usize,
    pub(crate) has_children: bool,
}

/// The rows of `found` and of their ancestors, each under its parent, but for those under a `collapsed` one.
pub(crate) fn rows(world: &World, found: &[Entity], collapsed: &EntityHashSet) -> Vec<Row> {
    let (mut wanted, mut roots) = (EntityHashSet::new(), Vec::new());
    for &(mut entity) in found {
        let mut line = EntityHashSet::new();
        while wanted.insert(entity) {
            match world.get::<ChildOf>(entity).map(ChildOf::parent) {
                // Where ancestors form a loop, one of them stands for its root.
                Some(parent) if line.insert(entity) && !line.contains(&parent) => entity = parent,
                _ => roots.push(entity),
            }
        }
    }
    roots.sort_by_key(|root| std::cmp::Reverse(root.index_u32()));
    roots.iter().for_each(|root| _ = wanted.remove(root));

    let mut rows = Vec::new();
    let mut stack: Vec<_> = roots.into_iter().map(|root| (root, 0)).collect();
    while let Some((entity, depth)) = stack.pop() {
        let children = world.get::<Children>(entity).into_iter().flatten();
        let mut children = children.filter(|&child| wanted.contains(child)).rev().peekable();
        rows.push(Row { entity, depth, has_children: children.peek().is_some() });
        if !collapsed.contains(&entity) {
            stack.extend(children.map(|&child| (child, depth + 1)));
        }
    }
    rows
}
