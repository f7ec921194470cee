//! The pages of the manual, and their blocks of code.

use std::{
    fs,
    path::{Path, PathBuf},
};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// The path and the text of each page.
pub(crate) fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.chain(["README.md", "CONTRIBUTING.md"].map(|name| root.join(name)));
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The blocks in `language`, each with the number of lines before it.
pub(crate) fn blocks(text: &str, language: &str) -> Vec<(usize, String)> {
    let (mut events, mut blocks) = (Parser::new(text).into_offset_iter(), Vec::new());
    while let Some((event, range)) = events.next() {
        if event == Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into()))) {
            let lines = events.by_ref().map_while(|(event, _)| match event {
                Event::Text(lines) => Some(lines.into_string()),
                _ => None,
            });
            blocks.push((text[..range.start].lines().count() + 1, lines.collect()));
        }
    }
    blocks
}
