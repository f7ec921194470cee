//! RON with its comments and its spacing, one pair of brackets at a time.
//!
//! The text has already been read as a scene, so this only has to find where things begin and end.

use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Space,
    Comment,
    Open,
    Close,
    Comma,
    Colon,
    /// A number, a name, a string or a character.
    Atom,
}

/// Each token with its text. Together they are all of `text`.
fn tokens(mut text: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let until = |is_end: fn(char) -> bool| text.find(is_end).unwrap_or(text.len());
        let first = text.chars().next()?;
        let (token, length) = match first {
            '(' | '[' | '{' => (Token::Open, 1),
            ')' | ']' | '}' => (Token::Close, 1),
            ',' => (Token::Comma, 1),
            ':' => (Token::Colon, 1),
            '/' if text.starts_with("/*") => (Token::Comment, block_comment(text)),
            '/' => (Token::Comment, until(|letter| letter == '\n')),
            '"' | '\'' => (Token::Atom, quoted(text, first)),
            // An attribute, such as `#![enable(implicit_some)]`, is kept as spacing is.
            '#' => (Token::Space, text.find(']').map_or(text.len(), |end| end + 1)),
            _ if first.is_whitespace() => (Token::Space, until(|letter| !letter.is_whitespace())),
            _ => {
                let is_end =
                    |letter: char| letter.is_whitespace() || "()[]{},:/\"'".contains(letter);
                (Token::Atom, raw_string(text).unwrap_or_else(|| until(is_end)))
            }
        };
        let own;
        (own, text) = text.split_at(length);
        Some((token, own))
    })
}

fn block_comment(text: &str) -> usize {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0, 0);
    while let Some(pair) = bytes.get(at..at + 2) {
        let change = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        (depth, at) = (depth + change, at + if change == 0 { 1 } else { 2 });
        if depth == 0 {
            return at;
        }
    }
    text.len()
}

fn quoted(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let end = text.find(|letter| {
        let is_end = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 1)
}

fn raw_string(text: &str) -> Option<usize> {
    let rest = text.strip_prefix('r')?;
    let hashes = &rest[..rest.len() - rest.trim_start_matches('#').len()];
    let inside = rest[hashes.len()..].strip_prefix('"')?;
    Some(text.len() - inside.len() + inside.find(&format!("\"{hashes}"))? + 1 + hashes.len())
}

fn is_trivia(token: Token) -> bool {
    matches!(token, Token::Space | Token::Comment)
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).filter(|&(token, _)| token == Token::Comment).map(|(_, comment)| comment)
}

/// `text` with its whole numbers as people write them.
pub(super) fn plain(text: &str) -> String {
    let shorten = |(token, text): (Token, &'_ str)| match text.strip_suffix(".0") {
        Some(whole) if token == Token::Atom && whole != "-0" => whole.to_owned(),
        _ => text.to_owned(),
    };
    tokens(text).map(shorten).collect()
}

/// The same for all ways to space a value and to spell its numbers.
pub(super) fn normalized(text: &str) -> String {
    let kept = tokens(text).filter(|&(token, _)| !is_trivia(token) && token != Token::Comma);
    let spelt = kept.map(|(_, text)| {
        text.parse::<f32>().map_or_else(|_| text.into(), |number| number.to_string())
    });
    spelt.collect::<Vec<_>>().join(" ")
}

/// The first pair of brackets in a text, and all around it. It prints as it was read.
pub(super) struct Block<'a> {
    /// Up to and with the opening bracket.
    head: &'a str,
    pub(super) items: Vec<Item<'a>>,
    has_last_comma: bool,
    /// The spacing and the comments before the closing bracket.
    pub(super) tail: Cow<'a, str>,
    /// From the closing bracket on.
    foot: &'a str,
}

/// What stands between two commas.
#[derive(Clone, Default)]
pub(super) struct Item<'a> {
    /// The spacing and the comments before it.
    pub(super) lead: Cow<'a, str>,
    /// The name of a field or the key of a map, or else empty.
    pub(super) key: &'a str,
    /// From the key to the value.
    pub(super) colon: &'a str,
    pub(super) value: Cow<'a, str>,
    before_comma: &'a str,
    /// The comments that follow it on its line.
    remark: &'a str,
}

impl<'a> Block<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let (mut depth, mut at, mut start, mut head) = (0, 0, 0, "");
        let mut pieces = Vec::new();
        for (token, own) in tokens(text) {
            let end = at + own.len();
            match (token, depth) {
                (Token::Open, 0) => (head, start) = (&text[..end], end),
                (Token::Comma, 1) => pieces.push(&text[std::mem::replace(&mut start, end)..at]),
                (Token::Close, 1) => {
                    return Some(Self::of(head, &pieces, &text[start..at], &text[at..]));
                }
                _ => {}
            }
            depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
            at = end;
        }
        None
    }

    /// `pieces` each end in a comma, and `last` at the closing bracket.
    fn of(head: &'a str, pieces: &[&'a str], last: &'a str, foot: &'a str) -> Self {
        let has_last_comma = tokens(last).all(|(token, _)| is_trivia(token));
        let mut items: Vec<Item> = Vec::new();
        let mut add = |piece: &'a str, is_item: bool| {
            let (remark, rest) = if items.is_empty() { ("", piece) } else { split_remark(piece) };
            items.last_mut().into_iter().for_each(|item| item.remark = remark);
            items.extend(is_item.then(|| Item::parse(rest)));
            rest
        };
        pieces.iter().for_each(|piece| _ = add(piece, true));
        let mut tail = add(last, !has_last_comma);
        if let Some(item) = items.last_mut().filter(|_| !has_last_comma) {
            (item.remark, tail) = split_remark(std::mem::take(&mut item.before_comma));
        }
        Self {
            head,
            has_last_comma: has_last_comma && !items.is_empty(),
            items,
            tail: tail.into(),
            foot,
        }
    }

    /// The name before the bracket, such as that of a shape.
    pub(super) fn name(&self) -> &'a str {
        tokens(self.head).find(|&(token, _)| token == Token::Atom).map_or("", |(_, name)| name)
    }

    pub(super) fn position(&self, key: &str) -> Option<usize> {
        self.items.iter().position(|item| item.key == key)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        Some(&self.items[self.position(key)?].value)
    }

    /// The spacing that suits a new item at `index`.
    pub(super) fn lead_at(&self, index: usize) -> String {
        let neighbour = self.items.get(index.max(1) - 1).map_or("", |item| &item.lead);
        match line_break(neighbour) {
            Some(lead) => lead,
            None if index == 0 => String::new(),
            None => " ".into(),
        }
    }

    pub(super) fn insert(&mut self, index: usize, key: &'a str, value: String) {
        let lead = self.lead_at(index).into();
        if let Some(next) = self.items.get_mut(index).filter(|next| next.lead.is_empty()) {
            next.lead = " ".into();
        }
        self.items.insert(index, Item::new(lead, key, value));
    }

    /// Takes out an item, and leaves its comments.
    pub(super) fn remove(&mut self, index: usize) {
        let item = self.items.remove(index);
        let next = self.items.get_mut(index).map_or(&mut self.tail, |next| &mut next.lead);
        if index == 0 && !next.contains('\n') && comments(next).next().is_none() {
            *next = line_break(&item.lead).unwrap_or_default().into();
        }
        *next = (item.remains() + next).into();
    }

    pub(super) fn to_text(&self) -> String {
        let (mut text, mut is_in_comment) = (self.head.to_owned(), false);
        let mut add = |piece: &str| {
            // What used to end a comment's line may have been moved.
            if is_in_comment && !piece.is_empty() && !piece.starts_with('\n') {
                text.push('\n');
            }
            if let Some((_, last)) = tokens(piece).last() {
                is_in_comment = last.starts_with("//");
            }
            text.push_str(piece);
        };
        for (index, item) in self.items.iter().enumerate() {
            let comma = if self.has_last_comma || index + 1 < self.items.len() { "," } else { "" };
            let pieces = [
                &item.lead,
                item.key,
                item.colon,
                &item.value,
                item.before_comma,
                comma,
                item.remark,
            ];
            pieces.into_iter().for_each(&mut add);
        }
        [&self.tail, self.foot].into_iter().for_each(add);
        text
    }
}

impl<'a> Item<'a> {
    pub(super) fn new(lead: Cow<'a, str>, key: &'a str, value: String) -> Self {
        Self {
            lead,
            key,
            colon: if key.is_empty() { "" } else { ": " },
            value: value.into(),
            ..Self::default()
        }
    }

    fn parse(text: &'a str) -> Self {
        let (mut at, mut depth) = (0, 0);
        let (mut key, mut value) = (None, None::<(usize, usize)>);
        for (token, own) in tokens(text) {
            depth += i32::from(token == Token::Open) - i32::from(token == Token::Close);
            if token == Token::Colon && depth == 0 {
                key = value.take();
            } else if !is_trivia(token) {
                value = Some((value.map_or(at, |(start, _)| start), at + own.len()));
            }
            at += own.len();
        }
        let (start, end) = value.unwrap_or((at, at));
        let (key_start, key_end) = key.unwrap_or((start, start));
        Self {
            lead: text[..key_start].into(),
            key: &text[key_start..key_end],
            colon: &text[key_end..start],
            value: text[start..end].into(),
            before_comma: &text[end..],
            remark: "",
        }
    }

    /// Its comments, each on a line of its own if it had one.
    pub(super) fn remains(&self) -> String {
        let pieces = [&self.lead, self.colon, &self.value, self.before_comma, self.remark];
        let lead = line_break(&self.lead).unwrap_or_else(|| " ".into());
        let mut text = String::new();
        for comment in pieces.into_iter().flat_map(comments) {
            let is_in_comment = comments(&text).last().is_some_and(|last| last.starts_with("//"));
            text.extend([if is_in_comment && lead == " " { "\n" } else { &lead }, comment]);
        }
        if lead == " " && !text.is_empty() { text + "\n" } else { text }
    }

    /// Gives it another value, and puts the comments that were within the old one before it.
    pub(super) fn replace(&mut self, value: String) {
        let line_break = line_break(&self.lead).unwrap_or_else(|| "\n".into());
        for comment in comments(&self.value) {
            self.lead
                .to_mut()
                .extend([comment, if comment.starts_with("//") { &line_break } else { " " }]);
        }
        self.value = value.into();
    }
}

/// The line break and the indentation that `lead` ends with, if it has a break.
fn line_break(lead: &str) -> Option<String> {
    let (_, line) = lead.rsplit_once('\n')?;
    Some(format!("\n{}", &line[..line.len() - line.trim_start().len()]))
}

/// Splits off the comments that end the first line of `text`.
fn split_remark(text: &str) -> (&str, &str) {
    let (mut at, mut end) = (0, 0);
    for (token, own) in tokens(text) {
        at += own.len();
        match token {
            Token::Comment => end = at,
            Token::Space if own.contains('\n') => break,
            Token::Space => {}
            // They are about what follows.
            _ => return ("", text),
        }
    }
    text.split_at(end)
}
