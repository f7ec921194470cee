//! A three-way merge of one value: the user's text, and ours from before and after the edit.
//!
//! Where ours agree, the user's text stays. Where they differ, this goes into the brackets to find the
//! least that has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Block, Item, normalized, plain};

/// Fields that give one value together, in a way that the user may have chosen.
const COUPLED: [[&str; 2]; 2] = [["degrees", "quaternion"], ["accepts", "ignores"]];

pub(super) struct Merger {
    /// If not, a field that has changed is written anew.
    pub(super) goes_into_values: bool,
    /// Whether something that was not edited has been spelt anew.
    pub(super) has_respelt: bool,
}

impl Merger {
    /// Merges the fields of a struct.
    pub(super) fn fields<'a>(&mut self, user: &mut Block<'a>, old: &Block<'a>, new: &Block<'a>) {
        let mut is_forced = BTreeSet::new();
        for group in COUPLED {
            let is_spelt_as_ours =
                group.iter().all(|key| user.get(key).is_some() == old.get(key).is_some());
            if !is_spelt_as_ours && group.iter().any(|key| old.get(key) != new.get(key)) {
                is_forced.extend(group);
            }
        }
        let has_changed = |key: &str| old.get(key) != new.get(key) || is_forced.contains(key);
        let letters = user.get("tiles").zip(old.get("tiles")).map(letters_of).unwrap_or_default();

        for Item { key, value, .. } in new.items.iter().filter(|item| has_changed(item.key)) {
            let Some(index) = user.position(key) else {
                // Children and entities are long, and stay last.
                let long = user.position("children").or(user.position("entities"));
                user.insert(long.unwrap_or(user.items.len()), key, plain(value));
                continue;
            };
            match old.get(key).filter(|_| !is_forced.contains(key)) {
                Some(old) if *key == "rows" => {
                    self.rows(&mut user.items[index], [old, value], &letters)
                }
                Some(old) => self.value(&mut user.items[index], old, value),
                None => user.items[index].replace(plain(value)),
            }
        }
        for index in (0..user.items.len()).rev() {
            let key = user.items[index].key;
            if new.get(key).is_none() && has_changed(key) {
                user.remove(index);
            }
        }
    }

    fn value(&mut self, user: &mut Item, old: &str, new: &str) {
        if old == new {
            return;
        }
        let blocks =
            Block::parse(old).zip(Block::parse(new)).filter(|(old, new)| old.name() == new.name());
        let Some((old, new_block)) = blocks else { return user.replace(plain(new)) };
        let is_unordered = ["layers", "accepts", "ignores"].contains(&user.key);
        match self.block(&user.value, &old, &new_block, is_unordered) {
            Some(merged) => user.value = merged.into(),
            None => {
                self.has_respelt = true;
                user.replace(plain(new));
            }
        }
    }

    fn block(
        &mut self,
        text: &str,
        old: &Block,
        new: &Block,
        is_unordered: bool,
    ) -> Option<String> {
        let mut user = Block::parse(text).filter(|_| self.goes_into_values)?;
        if user.name() == "Some" {
            let inner = user.items.first_mut()?;
            inner.value = self.block(&inner.value, old, new, is_unordered)?.into();
        } else if old.name() == "ConvexHull" {
            let [old, new] = [old, new].map(|hull| Block::parse(&hull.items.first()?.value));
            let points = user.items.first_mut()?;
            points.value = self.block(&points.value, &old?, &new?, true)?.into();
        } else if old.items.iter().chain(&new.items).any(|item| !item.key.is_empty()) {
            self.fields(&mut user, old, new);
        } else if is_unordered {
            self.set(&mut user, old, new)?;
        } else {
            self.list(&mut user, old, new)?;
        }
        Some(user.to_text())
    }

    /// Merges the items between those that both lists begin and end with.
    fn list(&mut self, user: &mut Block, old: &Block, new: &Block) -> Option<()> {
        let (old, new) = (&old.items, &new.items);
        let is_same = |(old, new): &(&Item, &Item)| old.value == new.value;
        let start = old.iter().zip(new).take_while(is_same).count();
        let end =
            old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
        let (gone, come) = (&old[start..old.len() - end], &new[start..new.len() - end]);

        // The user's outline may have repeated points, or run the other way.
        let [theirs, ours] = [&user.items, old]
            .map(|items| Vec::from_iter(items.iter().map(|item| normalized(&item.value))));
        let known: BTreeSet<_> = ours.iter().collect();
        if theirs != ours
            && theirs.iter().all(|item| known.contains(item))
            && gone.len() == come.len()
        {
            let changes: BTreeMap<_, _> = ours[start..].iter().zip(gone.iter().zip(come)).collect();
            for (item, spelling) in user.items.iter_mut().zip(&theirs) {
                changes
                    .get(spelling)
                    .inspect(|(old, new)| self.value(item, &old.value, &new.value));
            }
            return Some(());
        }
        let closes_itself = theirs.len() == ours.len() + 1 && theirs.first() == theirs.last();
        if theirs.len() != ours.len() && !closes_itself {
            return None;
        }
        for (item, (old, new)) in user.items[start..].iter_mut().zip(gone.iter().zip(come)) {
            self.value(item, &old.value, &new.value);
        }
        (come.len()..gone.len()).rev().for_each(|index| user.remove(start + index));
        (gone.len()..come.len())
            .for_each(|index| user.insert(start + index, "", plain(&come[index].value)));
        Some(())
    }

    /// Merges items whose order does not matter.
    fn set(&mut self, user: &mut Block, old: &Block, new: &Block) -> Option<()> {
        let [before, after] = [old, new]
            .map(|list| BTreeSet::from_iter(list.items.iter().map(|item| item.value.clone())));
        let mut come = new.items.iter().filter(|item| !before.contains(&item.value));
        let mut theirs: Vec<_> = user.items.iter().map(|item| normalized(&item.value)).collect();
        for gone in before.difference(&after) {
            let spelling = normalized(gone);
            let index = theirs.iter().position(|own| *own == spelling)?;
            if let Some(new) = come.next() {
                self.value(&mut user.items[index], gone, &new.value);
            } else {
                user.remove(index);
                theirs.remove(index);
            }
        }
        come.for_each(|new| user.insert(user.items.len(), "", plain(&new.value)));
        Some(())
    }

    /// Merges the rows of a grid cell by cell, in the user's `letters`.
    fn rows(&mut self, user: &mut Item, [old, new]: [&str; 2], letters: &BTreeMap<char, char>) {
        let merged = || {
            let [old, new] = [old, new].map(|rows| ron::from_str::<Vec<String>>(rows).ok());
            let (old, new, mut rows) = (old?, new?, Block::parse(&user.value)?);
            for (row, (old, new)) in
                rows.items.iter_mut().zip(old.iter().zip(&new)).filter(|(_, (old, new))| old != new)
            {
                let mut cells: Vec<char> =
                    ron::from_str::<String>(&row.value).ok()?.chars().collect();
                for (column, (_, new)) in
                    old.chars().zip(new.chars()).enumerate().filter(|(_, (old, new))| old != new)
                {
                    cells.resize(cells.len().max(column + 1), '.');
                    cells[column] = *letters.get(&new).unwrap_or(&new);
                }
                row.value = ron::to_string(&String::from_iter(cells)).ok()?.into();
            }
            Some(rows.to_text())
        };
        match merged() {
            Some(rows) => user.value = rows.into(),
            None => self.value(user, old, new),
        }
    }
}

/// The user's letter for each of ours, from the two lists of a grid's tiles. Both are numbered in rising order.
fn letters_of((user, ours): (&str, &str)) -> BTreeMap<char, char> {
    let [user, ours] = [user, ours].map(|tiles| {
        let items = Block::parse(tiles).map(|tiles| tiles.items).unwrap_or_default();
        BTreeSet::<char>::from_iter(items.iter().filter_map(|tile| ron::from_str(tile.key).ok()))
    });
    ours.into_iter().zip(user).collect()
}
