//! Writes a scene over the text of an earlier one, and changes no more of that than it must.
//!
//! Entities are paired with those of the text, and their [`values`] merged. The result is then read
//! again. If it is not the scene, a coarser merge is tried, and at last the text is given up.

mod syntax;
mod values;

use std::collections::{BTreeMap, VecDeque};

use syntax::{Block, Item, plain};
use values::Merger;

use super::{Node, Scene, SceneError, file, text};
use crate::{LayerNames, scene::SceneTypes};

/// The text of a scene, ready to be written.
pub struct Draft {
    /// All of the file.
    pub text: String,
    /// Whether it has all comments of the text that it replaces, and all that was not edited as it was spelt.
    pub keeps_all: bool,
}

/// The text of `new`, as a change to that of `old`.
pub(super) fn draft<P: SceneTypes>(old: &Scene<P>, new: &Scene<P>) -> Result<Draft, SceneError> {
    let canonical = new.to_text()?;
    let Some(source) = &old.source.0 else { return Ok(Draft { text: canonical, keeps_all: true }) };
    let line_ending = match (source.text.matches('\r').count(), source.text.matches('\n').count()) {
        (1.., 0) => "\r",
        (returns @ 1.., feeds) if returns == feeds => "\r\n",
        _ => "\n",
    };
    let user = source.text.replace(line_ending, "\n");
    for goes_into_values in [true, false] {
        let merger = Merger { goes_into_values, has_respelt: !goes_into_values };
        let mut patcher = Patcher { merger, names: [&old.layer_names, &new.layer_names] };
        if let Some(text) =
            patcher.file(&user, old, new).map(|text| text.replace('\n', line_ending))
            && text::read::<P>(&text)
                .and_then(|scene| text::write(&scene))
                .is_ok_and(|read| read == canonical)
        {
            file::check_size(text.len())?;
            return Ok(Draft { text, keeps_all: !patcher.merger.has_respelt });
        }
    }
    Ok(Draft { text: canonical, keeps_all: false })
}

struct Patcher<'a> {
    merger: Merger,
    /// Before and after.
    names: [&'a LayerNames; 2],
}

impl Patcher<'_> {
    fn file<P: SceneTypes>(
        &mut self,
        user: &str,
        old: &Scene<P>,
        new: &Scene<P>,
    ) -> Option<String> {
        let heads = [old, new].map(text::head_line);
        self.holder(
            user,
            [heads[0].as_ref()?, heads[1].as_ref()?],
            "entities",
            [&old.roots, &new.roots],
            1,
        )
    }

    fn entity<P: SceneTypes>(
        &mut self,
        user: &str,
        old: &Node<P>,
        new: &Node<P>,
        depth: usize,
    ) -> Option<String> {
        let [before, after] =
            [(old, 0), (new, 1)].map(|(node, side)| text::entity_line(node, self.names[side]));
        self.holder(
            user,
            [&before?, &after?],
            "children",
            [&old.children, &new.children],
            depth + 1,
        )
    }

    /// Merges the file or an entity: its own fields, and then the entities in its field `key`.
    fn holder<P: SceneTypes>(
        &mut self,
        user: &str,
        [before, after]: [&str; 2],
        key: &'static str,
        [old, new]: [&[Node<P>]; 2],
        depth: usize,
    ) -> Option<String> {
        let mut block = Block::parse(user)?;
        self.merger.fields(&mut block, &Block::parse(before)?, &Block::parse(after)?);
        if old != new || self.names[0] != self.names[1] && !old.is_empty() {
            if block.position(key).is_none() {
                block.insert(block.items.len(), key, "[]".into());
            }
            let index = block.position(key)?;
            let list = &mut block.items[index].value;
            *list = self.entities(list, old, new, depth)?.into();
        }
        Some(block.to_text())
    }

    fn entities<P: SceneTypes>(
        &mut self,
        user: &str,
        old: &[Node<P>],
        new: &[Node<P>],
        depth: usize,
    ) -> Option<String> {
        let mut list = Block::parse(user).filter(|list| list.items.len() == old.len())?;
        let indented = |depth: usize| format!("\n{}", "    ".repeat(depth));
        let lead = if old.is_empty() { indented(depth + 1) } else { list.lead_at(old.len()) };
        if old.is_empty() && !list.tail.contains('\n') {
            *list.tail.to_mut() += &indented(depth);
        }

        let pairs = pair(old, new);
        let mut theirs: Vec<Option<Item>> =
            std::mem::take(&mut list.items).into_iter().map(Some).collect();
        // The comments of an entity that is gone stay, before the next that is not.
        let (mut is_kept, mut remains) = (vec![false; old.len()], String::new());
        pairs.iter().flatten().for_each(|&index| is_kept[index] = true);
        for (item, is_kept) in theirs.iter_mut().flatten().zip(is_kept) {
            if !is_kept {
                remains += &item.remains();
            } else if !remains.is_empty() {
                item.lead = (std::mem::take(&mut remains) + &item.lead).into();
            }
        }
        list.tail = (remains + &list.tail).into();

        for (node, index) in new.iter().zip(pairs) {
            list.items.push(match index {
                Some(index) => {
                    let mut item = theirs[index].take()?;
                    if old[index] != *node || self.names[0] != self.names[1] {
                        item.value = self.entity(&item.value, &old[index], node, depth)?.into();
                    }
                    item
                }
                None => {
                    let own = plain(&text::entity_line(node, self.names[1])?);
                    let whole =
                        self.holder(&own, ["()"; 2], "children", [&[], &node.children], depth + 1)?;
                    Item::new(lead.clone().into(), "", whole)
                }
            });
        }
        Some(list.to_text())
    }
}

/// For each of `new`, the one of `old` that it was.
fn pair<P: SceneTypes>(old: &[Node<P>], new: &[Node<P>]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let mut pair_by = |key_of: &dyn Fn(&Node<P>) -> Option<String>| {
        let mut free = BTreeMap::<String, VecDeque<usize>>::new();
        for (index, node) in old.iter().enumerate().filter(|&(index, _)| !is_taken[index]) {
            key_of(node).into_iter().for_each(|key| free.entry(key).or_default().push_back(index));
        }
        for (pair, node) in pairs.iter_mut().zip(new).filter(|(pair, _)| pair.is_none()) {
            *pair = key_of(node).and_then(|key| free.get_mut(&key)?.pop_front());
            pair.inspect(|&index| is_taken[index] = true);
        }
    };
    if new.iter().all(|node| node.id.0.is_some()) {
        pair_by(&|node| node.id.0.map(|id| id.to_string()));
    } else {
        // A captured scene has no ids. The likest are paired first.
        pair_by(&|node| text::entity_line(node, &LayerNames::default()));
        pair_by(&|node| node.name.clone());
        pair_by(&|node| Some(format!("{:?} {:?}", node.transform.translation, node.collider)));
        pair_by(&|node| node.name.is_none().then(|| node.transform.translation.to_string()));
        pair_by(&|node| node.name.is_none().then(String::new));
    }
    pairs
}
