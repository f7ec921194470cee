//! The files of one map, as the `tiled` crate gets to read them.

use std::{io::Cursor, path::Path, sync::Arc};

use tiled::{DefaultResourceCache, Loader, ResourceCache, ResourceReader, Template, Tileset};

use super::{
    Layout, convert,
    totals::Totals,
    xml::{Document, ObjectText},
};
use crate::{
    Level, LevelError,
    paths::{Files, beside, key_of},
};

#[derive(Default)]
pub(crate) struct Documents {
    files: Files<Document>,
    totals: Totals,
}

/// The text that the crate finds at each path.
#[derive(Default)]
struct Shelf(Files<Arc<[u8]>>);

impl ResourceReader for Shelf {
    type Resource = Cursor<Arc<[u8]>>;
    type Error = LevelError;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource, LevelError> {
        let unknown = || Err(LevelError::new(path, "it leads back to the file that uses it"));
        self.0.get(&key_of(path)).cloned().unwrap_or_else(unknown).map(Cursor::new)
    }
}

/// The crate's own would read a file once for each way of spelling its path.
#[derive(Default)]
struct Cache(DefaultResourceCache);

impl ResourceCache for Cache {
    fn get_tileset(&self, path: impl AsRef<Path>) -> Option<Arc<Tileset>> {
        self.0.get_tileset(key_of(path.as_ref()))
    }

    fn insert_tileset(&mut self, path: impl AsRef<Path>, tileset: Arc<Tileset>) {
        self.0.insert_tileset(key_of(path.as_ref()), tileset);
    }

    fn get_template(&self, path: impl AsRef<Path>) -> Option<Arc<Template>> {
        self.0.get_template(key_of(path.as_ref()))
    }

    fn insert_template(&mut self, path: impl AsRef<Path>, template: Arc<Template>) {
        self.0.insert_template(key_of(path.as_ref()), template);
    }
}

type MapLoader = Loader<Cache, Shelf>;

/// This much of a template's text counts as one element.
const BYTES_PER_ELEMENT: u64 = 64;

impl Documents {
    /// Takes a file, and returns the files that it names.
    pub(crate) fn add(&mut self, path: &Path, text: Result<String, LevelError>) -> Vec<String> {
        let document = text.and_then(|text| Document::read(path, &text, &mut self.totals));
        let references = document.iter().flat_map(|document| {
            let templates = document.objects.iter().filter_map(|object| object.template.as_ref());
            document.tilesets.iter().chain(templates).cloned()
        });
        let references = references.collect();
        self.files.insert(key_of(path), document);
        references
    }

    pub(crate) fn into_level(mut self, main: &Path) -> Result<Level, LevelError> {
        self.count_templates().map_err(|cause| LevelError::new(main, cause))?;
        let mut loader = Loader::with_cache_and_reader(Cache::default(), Shelf::default());
        let mut warnings = Vec::new();
        // Each file is put on the shelf after all that it may use, so none can lead back to itself.
        for stage in 0..4 {
            for (path, document) in
                self.files.iter().filter(|(_, document)| stage_of(document) == stage)
            {
                let text = document.as_ref().map_err(Clone::clone).and_then(|document| {
                    let has_template = |object: &ObjectText| object.template.is_some();
                    if document.root == "template" && document.objects.iter().any(has_template) {
                        return Err(LevelError::new(path, "a template cannot use a template"));
                    }
                    warnings.extend(
                        document
                            .warnings
                            .iter()
                            .map(|(line, cause)| LevelError::new(path, cause).at_line(*line)),
                    );
                    let text = without_bad_objects(&mut loader, path, document, &mut warnings);
                    if document.root == "tileset" {
                        loader.reader_mut().0.insert(path.clone(), Ok(text.clone()));
                        loader.load_tsx_tileset(path).map_err(|error| explained(path, error))?;
                    }
                    Ok(text)
                });
                loader.reader_mut().0.insert(path.clone(), text);
            }
        }
        let map = loader.load_tmx_map(main).map_err(|error| explained(main, error))?;
        let mut layout = Layout::of(&map);
        layout.first_ids.extend(
            self.files.get(&key_of(main)).into_iter().flatten().flat_map(|map| &map.first_ids),
        );
        let mut level = convert(&map, &layout);
        level.warnings.splice(..0, warnings);
        Ok(level)
    }

    /// The crate copies a template into each object that uses it.
    fn count_templates(&mut self) -> Result<(), String> {
        for (path, document) in &self.files {
            let objects = document.iter().flat_map(|document| &document.objects);
            for name in objects.filter_map(|object| object.template.as_ref()) {
                if let Some(Ok(template)) = self.files.get(&key_of(&beside(path, name))) {
                    let by_length = template.text.len() as u64 / BYTES_PER_ELEMENT;
                    self.totals.add_elements(template.elements.max(by_length))?;
                }
            }
        }
        Ok(())
    }
}

/// Tilesets use plain templates, templates of tiles use tilesets, and the map uses them all.
fn stage_of(document: &Result<Document, LevelError>) -> u8 {
    match document.as_ref().map(|document| (document.root.as_str(), document.tilesets.is_empty())) {
        Err(_) | Ok(("template", true)) => 0,
        Ok(("tileset", _)) => 1,
        Ok(("template", false)) => 2,
        Ok(_) => 3,
    }
}

/// The crate refuses a whole file over one object, so each is first tried alone.
fn without_bad_objects(
    loader: &mut MapLoader,
    path: &Path,
    document: &Document,
    warnings: &mut Vec<LevelError>,
) -> Arc<[u8]> {
    const START: &str = r#"<map version="1" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">"#;
    let trial = beside(path, "one object");
    let (mut text, mut copied) = (Vec::new(), 0);
    for ObjectText { range, line, title, .. } in
        document.objects.iter().filter(|_| document.root != "template")
    {
        let alone =
            format!("{START}<objectgroup>{}</objectgroup></map>", &document.text[range.clone()]);
        loader.reader_mut().0.insert(key_of(&trial), Ok(alone.into_bytes().into()));
        if let Err(error) = loader.load_tmx_map(&trial) {
            let error = explained(path, error);
            let cause = if error.path == path { error.cause } else { error.to_string() };
            warnings.push(
                LevelError::new(path, format!("{title} is left out: {cause}")).at_line(*line),
            );
            text.extend(document.text[copied..range.start].bytes());
            copied = range.end;
        }
    }
    text.extend(document.text[copied..].bytes());
    text.into()
}

/// What the crate said while it read the file at `path`.
fn explained(path: &Path, error: tiled::Error) -> LevelError {
    match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast().map_or_else(|other| LevelError::new(path, other), |error| *error)
        }
        // Any fault in a tileset that is within the map makes the crate look for its file.
        tiled::Error::MalformedAttributes(cause) if cause == "Missing attribute: source" => {
            LevelError::new(
                path,
                "a tileset in it has a missing or bad attribute. Mend it in Tiled, or by hand",
            )
        }
        other => LevelError::new(path, format!("{other}. Mend it in Tiled, or by hand")),
    }
}
