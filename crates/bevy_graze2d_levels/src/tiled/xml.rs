//! One of Tiled's files, rewritten so that the `tiled` crate can read it safely.
//!
//! That crate recurses and allocates as deep and as much as a file says, and refuses a whole map over
//! things that do not matter to collisions, such as the size of a missing image. This checks the
//! limits, leaves those things out, and notes where each object is, so that a bad one can be cut.

use std::{fmt::Write, ops::Range, path::Path};

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::{
    ISOMETRIC_GRID,
    convert::{THIRD_TURN, title},
    data::Encoding,
    tag::{Tag, broken},
    totals::{ELEMENTS_PER_OBJECT, Totals},
};
use crate::LevelError;

/// The most levels of elements in one of Tiled's files. Each group of layers is one.
const MAX_XML_DEPTH: usize = 64;

/// The name of a property is repeated for each of its members, so it is at most this many bytes.
const LONGEST_NAME: usize = 256;

/// One file is told of no more often.
const MOST_WARNINGS: usize = 10_000;

/// No chunk starts further than this many cells from the origin, where an `f32` still counts them.
const FURTHEST_CHUNK: u64 = 1 << 24;

#[derive(Default)]
pub(super) struct Document {
    /// The name of the outermost element.
    pub(super) root: String,
    pub(super) text: String,
    pub(super) objects: Vec<ObjectText>,
    /// The files of the tilesets that it names.
    pub(super) tilesets: Vec<String>,
    /// The number of the first tile of each of its tilesets.
    pub(super) first_ids: Vec<u32>,
    /// How many elements it counts for.
    pub(super) elements: u64,
    /// What was left out, each with its line.
    pub(super) warnings: Vec<(usize, String)>,
}

pub(super) struct ObjectText {
    /// Within [`Document::text`].
    pub(super) range: Range<usize>,
    /// In the file.
    pub(super) line: usize,
    pub(super) title: String,
    pub(super) template: Option<String>,
}

struct Rewriter<'a> {
    source: &'a str,
    reader: Reader<&'a [u8]>,
    totals: &'a mut Totals,
    document: Document,
    /// The names of the elements that have begun and not ended.
    open: Vec<String>,
    /// A place in the source, and its line.
    counted: (usize, usize),
    is_infinite: bool,
    /// The name, columns and rows of the layer that is open.
    layer: (String, [u64; 2]),
    encoding: Encoding,
    /// That of the tileset that is open, as the text of a property.
    isometric_grid: Option<String>,
}

impl Document {
    pub(super) fn read(path: &Path, source: &str, totals: &mut Totals) -> Result<Self, LevelError> {
        if source.trim_start().starts_with('{') {
            let way_out =
                "in Tiled, save it as XML (.tmx, .tsx or .tx), and have the map use that file";
            return Err(LevelError::new(
                path,
                format!("this is JSON, and only Tiled's XML can be read: {way_out}"),
            ));
        }
        let mut rewriter = Rewriter {
            source,
            reader: Reader::from_str(source),
            totals,
            document: Self::default(),
            open: Vec::new(),
            counted: (0, 1),
            is_infinite: false,
            layer: Default::default(),
            encoding: Encoding::default(),
            isometric_grid: None,
        };
        match rewriter.run() {
            Ok(()) => Ok(rewriter.document),
            Err(cause) => Err(LevelError::new(path, cause).at_line(rewriter.counted.1)),
        }
    }
}

impl Rewriter<'_> {
    fn run(&mut self) -> Result<(), String> {
        loop {
            let start = self.reader.buffer_position();
            let passed = &self.source.as_bytes()[self.counted.0..start];
            self.counted =
                (start, self.counted.1 + passed.iter().filter(|&&byte| byte == b'\n').count());
            match self.reader.read_event().map_err(broken)? {
                Event::Start(tag) => self.begin(&tag, false)?,
                Event::Empty(tag) => self.begin(&tag, true)?,
                Event::End(_) => self.end(),
                Event::Text(text) => self.document.text += &String::from_utf8_lossy(&text),
                Event::CData(text) => {
                    self.document.text +=
                        &quick_xml::escape::escape(&String::from_utf8_lossy(&text))
                }
                Event::Eof if self.document.root.is_empty() => {
                    return Err("this is not one of Tiled's XML files".into());
                }
                Event::Eof => return Err("the file ends too early: restore it from a copy".into()),
                _ => {}
            }
            if self.open.is_empty() && !self.document.root.is_empty() {
                return Ok(());
            }
        }
    }

    fn begin(&mut self, start: &BytesStart, is_empty: bool) -> Result<(), String> {
        let mut tag = Tag::read(start)?;
        if self.open.len() >= MAX_XML_DEPTH {
            return Err(format!("groups or properties are nested more than {MAX_XML_DEPTH} deep"));
        }
        if self.open.is_empty() {
            self.document.root.clone_from(&tag.name);
        }
        if self.leaves_out(&tag) {
            return self.content(start, is_empty).map(drop);
        }
        let elements = if tag.name == "object" { ELEMENTS_PER_OBJECT } else { 1 };
        self.document.elements += elements;
        self.totals.add_elements(elements)?;

        match tag.name.as_str() {
            "map" => self.is_infinite = tag.text("infinite") == "1",
            "layer" => self.layer(&tag),
            "data" if self.open.last().is_some_and(|parent| parent == "layer") => {
                return self.data(&tag, start, is_empty);
            }
            "chunk" => {
                if tag.number("x").max(tag.number("y")) > FURTHEST_CHUNK {
                    return Err(format!(
                        "a chunk is more than {FURTHEST_CHUNK} cells from the origin"
                    ));
                }
                let tiles =
                    self.chunk(start, is_empty, ["width", "height"].map(|k| tag.number(k)))?;
                let _ = write!(self.document.text, "<{tag}>{tiles}</chunk>");
                return Ok(());
            }
            "tileset" if !tag.text("source").is_empty() => {
                self.external_tileset(tag)?;
                return self.content(start, is_empty).map(drop);
            }
            "tileset" => {
                self.document.first_ids.push(tag.number("firstgid") as u32);
                self.totals.add_tileset(tag.number("tilecount"))?;
                tag.fill_in(&["tilecount", "columns"]);
            }
            "grid" if tag.text("orientation") == "isometric" => {
                let [width, height] = ["width", "height"].map(|key| tag.number(key));
                self.isometric_grid = Some(format!("{width},{height}"));
            }
            "image" => tag.fill_in(&["source", "width", "height"]),
            "object" => self.object(&mut tag),
            "polygon" | "polyline" => {
                tag.set("points", Vec::from_iter(tag.text("points").split_whitespace()).join(" "));
            }
            _ => {}
        }

        let _ = write!(self.document.text, "<{tag}>");
        self.open.push(tag.name);
        if is_empty {
            self.end();
        }
        Ok(())
    }

    /// Whether the element is of no use, or is a property that the crate would refuse the map over.
    fn leaves_out(&mut self, tag: &Tag) -> bool {
        let (name, kind, value) = (tag.text("name"), tag.text("type"), tag.text("value"));
        let cause = match tag.name.as_str() {
            "imagelayer" | "wangsets" | "animation" => return true,
            // Tiled writes a colour that has not been chosen with no value.
            "property" | "item" if (kind, value) == ("color", "") => return true,
            "property" | "item" if !is_value(kind, value) => format!("{value:?} is no {kind}"),
            "property" if tag.get("name").is_none() => "it has no name".into(),
            "property" if name.len() > LONGEST_NAME => {
                format!("its name is longer than {LONGEST_NAME} bytes")
            }
            other => return other.contains(':'),
        };
        let name: String = name.chars().take(40).collect();
        self.warn(format!("the property {name:?} is left out: {cause}"));
        true
    }

    fn warn(&mut self, warning: String) {
        if self.document.warnings.len() < MOST_WARNINGS {
            self.document.warnings.push((self.counted.1, warning));
        }
    }

    fn layer(&mut self, tag: &Tag) {
        let name = tag.text("name");
        self.layer = (name.into(), ["width", "height"].map(|key| tag.number(key)));
        if tag.number("x").max(tag.number("y")) > 0 {
            self.warn(format!("the x and y of the layer {name:?} are left out: give it an offset"));
        }
    }

    fn external_tileset(&mut self, mut tag: Tag) -> Result<(), String> {
        self.document.first_ids.push(tag.number("firstgid") as u32);
        // With any more, the crate would take it for a tileset within the map.
        tag.keep_only(&["firstgid", "source"]);
        if tag.text("source").starts_with(":/") {
            // It is built into Tiled, for the rules of automapping, and has no shapes.
            tag.keep_only(&["firstgid"]);
            let rest = r#"name="" tilewidth="1" tileheight="1" tilecount="0" columns="0""#;
            let _ = write!(self.document.text, "<{tag} {rest}></tileset>");
        } else {
            // The crate would take an end tag here for that of the map, and read no further.
            let _ = write!(self.document.text, "<{tag}/>");
            self.document.tilesets.push(tag.text("source").into());
        }
        if self.document.root == "map" { self.totals.add_tileset(0) } else { Ok(()) }
    }

    fn object(&mut self, tag: &mut Tag) {
        // Tiled 1.9 wrote `class`, which the crate does not let override a template's `type`.
        if tag.get("type").is_none() && !tag.text("class").is_empty() {
            tag.set("type", tag.text("class").into());
        }
        if let Ok(tile) = tag.text("gid").parse::<u32>() {
            tag.set("gid", (tile & !THIRD_TURN).to_string());
        }
        if !self.open.iter().any(|outer| outer == "object") {
            let at = self.document.text.len();
            self.document.objects.push(ObjectText {
                range: at..at,
                line: self.counted.1,
                title: title(tag.number("id"), tag.text("name")),
                template: tag.get("template").map(Into::into),
            });
        }
    }

    fn end(&mut self) {
        let (name, text) = (self.open.pop().unwrap_or_default(), &mut self.document.text);
        if let Some(size) = self.isometric_grid.take_if(|_| name == "tileset") {
            let _ = write!(
                text,
                "<properties><property name=\"{ISOMETRIC_GRID}\" value=\"{size}\"/></properties>"
            );
        }
        let _ = write!(text, "</{name}>");
        if let Some(object) = self.document.objects.last_mut().filter(|_| name == "object") {
            object.range.end = text.len();
        }
    }

    fn data(&mut self, tag: &Tag, start: &BytesStart, is_empty: bool) -> Result<(), String> {
        let [name, compression] = ["encoding", "compression"].map(|key| tag.text(key).into());
        self.encoding = Encoding { name, compression };
        self.document.text += "<data encoding=\"base64\">";
        self.open.push("data".into());
        let [width, height] = self.layer.1;
        let rest = self.source[self.reader.buffer_position()..].trim_start();
        if !self.is_infinite {
            self.totals.add_cells(width.saturating_mul(height))?;
            let tiles = self.tiles(start, is_empty, width.saturating_mul(height))?;
            self.document.text += &tiles;
        } else if !is_empty && (!rest.starts_with('<') || rest.starts_with("<tile")) {
            // Tiled also reads an infinite layer that is not in chunks.
            let tiles = self.chunk(start, is_empty, self.layer.1)?;
            let chunk = format!(r#"chunk x="0" y="0" width="{width}" height="{height}""#);
            let _ = write!(self.document.text, "<{chunk}>{tiles}</chunk>");
        } else if !is_empty {
            return Ok(());
        }
        self.end();
        Ok(())
    }

    fn chunk(
        &mut self,
        tag: &BytesStart,
        is_empty: bool,
        size: [u64; 2],
    ) -> Result<String, String> {
        // The crate gives even a chunk of one cell the memory of 16 by 16.
        self.totals.add_cells(size[0].max(16).saturating_mul(size[1].max(16)))?;
        self.tiles(tag, is_empty, size[0] * size[1])
    }

    /// The `count` tiles in the element that `tag` begins, as plain base64.
    fn tiles(&mut self, tag: &BytesStart, is_empty: bool, count: u64) -> Result<String, String> {
        let content = self.content(tag, is_empty)?;
        let tiles = self.encoding.to_plain(&self.source[content], count as usize);
        tiles.map_err(|cause| {
            format!(
                "the layer {:?} is damaged, since {cause}: restore it from a copy",
                self.layer.0
            )
        })
    }

    /// Passes over the rest of the element that `tag` begins, and returns where that was.
    fn content(&mut self, tag: &BytesStart, is_empty: bool) -> Result<Range<usize>, String> {
        if is_empty { Ok(0..0) } else { self.reader.read_to_end(tag.name()).map_err(broken) }
    }
}

/// Whether the crate can read `value` as a property of this `kind`.
fn is_value(kind: &str, value: &str) -> bool {
    match kind {
        "bool" => value.parse::<bool>().is_ok(),
        "float" => value.parse::<f32>().is_ok(),
        "int" => value.parse::<i32>().is_ok(),
        "object" => value.parse::<u32>().is_ok(),
        "color" => value.parse::<tiled::Color>().is_ok(),
        _ => ["", "string", "file", "class", "list"].contains(&kind),
    }
}
