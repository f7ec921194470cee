//! One of Tiled's files, rewritten so that the `tiled` crate can read it safely.
//!
//! That crate recurses and allocates as deep and as much as a file says, and refuses a whole map over
//! things that do not matter to collisions, such as the size of a missing image. This checks the
//! limits, leaves those things out, and notes where each object is, so that a bad one can be cut.

use std::{fmt::Write, ops::Range, path::Path};

use bevy_graze2d::MAX_CELLS;
use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::{ISOMETRIC_GRID, convert::title, data::Encoding};
use crate::LevelError;

/// The most levels of elements in one of Tiled's files. Each group of layers is one.
pub const MAX_XML_DEPTH: usize = 64;

/// The most tiles in the tilesets of one map.
const MOST_TILES: u64 = 1 << 21;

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

/// What all files of one map have asked for.
#[derive(Default)]
pub(super) struct Totals {
    cells: u64,
    tiles: u64,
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
    /// The name and the cells of the layer that is open.
    layer: (String, u64),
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

    fn begin(&mut self, tag: &BytesStart, is_empty: bool) -> Result<(), String> {
        let name = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
        if self.open.len() >= MAX_XML_DEPTH {
            return Err(format!("groups or properties are nested more than {MAX_XML_DEPTH} deep"));
        }
        if self.open.is_empty() {
            self.document.root.clone_from(&name);
        }
        let is = |key: &str, value: &str| attribute(tag, key).unwrap_or_default() == value;
        let text = |key: &str| attribute(tag, key).unwrap_or_default();
        let number = |key: &str| text(key).parse::<i64>().map_or(0, i64::unsigned_abs);
        let is_bad_value =
            (name == "property" || name == "item") && !is_value(&text("type"), &text("value"));
        // Tiled writes a colour that has not been chosen with no value.
        if is_bad_value && !(is("type", "color") && is("value", "")) {
            let (name, kind, value) = (text("name"), text("type"), text("value"));
            let warning = format!("the property {name:?} is left out: {value:?} is no {kind}");
            self.document.warnings.push((self.counted.1, warning));
        }
        if is_bad_value
            || name.contains(':')
            || ["imagelayer", "wangsets", "animation"].contains(&name.as_str())
        {
            return self.content(tag, is_empty).map(drop);
        }
        if name == "tileset" {
            self.document.first_ids.push(number("firstgid") as u32);
        }

        let mut defaults: &[&str] = &[];
        match name.as_str() {
            "map" => self.is_infinite = is("infinite", "1"),
            "layer" => {
                self.layer = (text("name"), number("width").saturating_mul(number("height")))
            }
            "data" if self.open.last().is_some_and(|parent| parent == "layer") => {
                return self.data(tag, is_empty);
            }
            "chunk" => {
                if number("x").max(number("y")) > FURTHEST_CHUNK {
                    return Err(format!(
                        "a chunk is more than {FURTHEST_CHUNK} cells from the origin"
                    ));
                }
                // The crate gives even a chunk of one cell the memory of 16 by 16.
                let [width, height] = ["width", "height"].map(number);
                self.count_cells(width.max(16).saturating_mul(height.max(16)))?;
                let tiles = self.tiles(tag, is_empty, width.saturating_mul(height))?;
                self.document.text += &format!("<{}>{tiles}</chunk>", String::from_utf8_lossy(tag));
                return Ok(());
            }
            "tileset" if !is("source", "") => {
                // The crate would take an end tag here for that of the map, and read no further.
                self.document.text += &format!("<{}/>", String::from_utf8_lossy(tag));
                self.document.tilesets.push(text("source"));
                return self.content(tag, is_empty).map(drop);
            }
            "tileset" => {
                self.totals.tiles = self.totals.tiles.saturating_add(number("tilecount"));
                if self.totals.tiles > MOST_TILES {
                    return Err(format!(
                        "the tilesets of a map may have at most {MOST_TILES} tiles"
                    ));
                }
                defaults = &["tilecount", "columns"];
            }
            "grid" if is("orientation", "isometric") => {
                self.isometric_grid = Some(format!("{},{}", number("width"), number("height")));
            }
            "image" => defaults = &["source", "width", "height"],
            "object" if !self.open.iter().any(|outer| outer == "object") => {
                let (at, template) = (self.document.text.len(), attribute(tag, "template"));
                let title = title(number("id"), &text("name"));
                self.document.objects.push(ObjectText {
                    range: at..at,
                    line: self.counted.1,
                    title,
                    template,
                });
            }
            _ => {}
        }

        self.document.text += &format!("<{}", String::from_utf8_lossy(tag));
        for key in defaults.iter().filter(|key| attribute(tag, key).is_none()) {
            let _ = write!(self.document.text, " {key}=\"0\"");
        }
        // Tiled 1.9 wrote `class`, which the crate does not let override a template's `type`.
        if name == "object" && attribute(tag, "type").is_none() && !is("class", "") {
            let _ = write!(
                self.document.text,
                " type=\"{}\"",
                quick_xml::escape::escape(&text("class"))
            );
        }
        self.document.text.push('>');
        self.open.push(name);
        if is_empty {
            self.end();
        }
        Ok(())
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

    fn data(&mut self, tag: &BytesStart, is_empty: bool) -> Result<(), String> {
        let [name, compression] =
            ["encoding", "compression"].map(|key| attribute(tag, key).unwrap_or_default());
        self.encoding = Encoding { name, compression };
        self.document.text += "<data encoding=\"base64\">";
        self.open.push("data".into());
        if !self.is_infinite {
            self.count_cells(self.layer.1)?;
            let tiles = self.tiles(tag, is_empty, self.layer.1)?;
            self.document.text += &tiles;
        }
        if is_empty || !self.is_infinite {
            self.end();
        }
        Ok(())
    }

    fn count_cells(&mut self, cells: u64) -> Result<(), String> {
        self.totals.cells = self.totals.cells.saturating_add(cells);
        if self.totals.cells > MAX_CELLS as u64 {
            return Err(format!(
                "the layers of a map may have at most {MAX_CELLS} cells together: split it"
            ));
        }
        Ok(())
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

fn broken(error: quick_xml::Error) -> String {
    format!("the XML is broken ({error}): mend it, or restore it from a copy")
}

pub(super) fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .flatten()
        .find(|found| found.key.local_name().as_ref() == key.as_bytes())?;
    Some(found.unescape_value().ok()?.into_owned())
}
