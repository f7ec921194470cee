//! Where each of Tiled's names goes in the model. Where XML and JSON differ, XML's comes first.

use bevy_math::Vec2;

use super::{
    model::*,
    syntax::{Node, Outcome, Reading, Scalar},
};
use crate::{error::quoted, files::Kind};

/// An object, a layer or a tileset takes the memory of this many other elements.
const LARGE: u64 = 4;

const MAX_TILESETS: usize = 4096;
const MAX_TILES: u32 = 1 << 21;

/// A large thing that stands in lists.
trait Listed: Node + Default {}

impl Listed for Tileset {}
impl Listed for Layer {}
impl Listed for Object {}
impl Listed for Labels {}
impl Listed for Chunk {}

impl<T: Listed> Node for Vec<T> {
    fn item(&mut self, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(reading.push::<T>(self, LARGE))
    }
}

impl Node for Map {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "orientation" => &mut self.orientation,
            "height" => &mut self.rows,
            "tilewidth" => &mut self.cell.x,
            "tileheight" => &mut self.cell.y,
            "infinite" => &mut self.is_infinite,
            "hexsidelength" => &mut self.side,
            "staggeraxis" => &mut self.staggers_columns,
            "staggerindex" => &mut self.staggers_even,
            "skewx" => &mut self.skew.x,
            "skewy" => &mut self.skew.y,
            "tileset" => self.tilesets.item(reading)?,
            "tilesets" => &mut self.tilesets,
            "layer" | "objectgroup" | "group" => self.layers.item(reading)?,
            "layers" => &mut self.layers,
            "properties" => &mut self.properties,
            _ => return None,
        })
    }

    fn end(&mut self, outcome: Outcome, line: usize, reading: &mut Reading) -> Outcome {
        outcome?;
        if !(self.cell.is_finite() && self.cell.min_element() > 0.0) {
            return Err(reading.fault(line, "the map needs a tilewidth and a tileheight above 0"));
        }
        if self.tilesets.len() > MAX_TILESETS {
            return Err(
                reading.fault(line, format!("a map may have at most {MAX_TILESETS} tilesets"))
            );
        }
        if self.orientation == Orientation::Oblique && self.skew == Vec2::ZERO {
            self.orientation = Orientation::Orthogonal;
        }
        self.tilesets.sort_by_key(|tileset| tileset.first_gid);
        Ok(())
    }
}

impl Node for Tileset {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "firstgid" => &mut self.first_gid,
            "source" => &mut self.source,
            "tilewidth" => &mut self.tile_size.x,
            "tileheight" => &mut self.tile_size.y,
            "tilecount" => &mut self.tile_count,
            "image" => self.image.get_or_insert_default(),
            "tileoffset" => &mut self.offset,
            "objectalignment" => &mut self.alignment,
            "tilerendersize" => &mut self.fits_grid,
            "fillmode" => &mut self.keeps_aspect,
            "grid" => &mut self.grid,
            "tile" => self.tiles.item(reading)?,
            "tiles" | "tileproperties" => {
                self.tiles.takes_properties = name == "tileproperties";
                &mut self.tiles
            }
            // In JSON it says what kind of file this is.
            "type" => return None,
            _ => return self.labels.member(name, reading),
        })
    }

    fn end(&mut self, outcome: Outcome, line: usize, reading: &mut Reading) -> Outcome {
        outcome?;
        // One is built into Tiled, for the rules of automapping, and has no shapes.
        if self.source.take_if(|source| source.starts_with(":/")).is_some() {
            (self.image, self.tile_size) = (Some(Image::default()), Vec2::ONE);
        }
        if let Some(source) = &self.source {
            reading.references.push((source.clone(), Kind::Tileset));
        } else if self.tile_count > Some(MAX_TILES) {
            return Err(
                reading.fault(line, format!("a tileset may have at most {MAX_TILES} tiles"))
            );
        } else if self.image.is_some() && self.tile_size.min_element() <= 0.0 {
            return Err(
                reading.fault(line, "the tileset needs a tilewidth and a tileheight above 0")
            );
        }
        self.tiles.list.sort_by_key(|tile| tile.id);
        // Old JSON has a tile once for its properties, and once for the rest.
        self.tiles.list.dedup_by(|later, first| {
            let is_same = later.id == first.id;
            if is_same {
                if first.shapes.is_none() && first.image.is_none() && first.labels.class.is_empty()
                {
                    std::mem::swap(first, later);
                }
                first.labels.properties.parts.append(&mut later.labels.properties.parts);
            }
            is_same
        });
        Ok(())
    }
}

impl Node for Tiles {
    fn item(&mut self, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(reading.push::<Tile>(&mut self.list, 1))
    }

    /// Before Tiled 1.2, JSON has tiles by their ids.
    fn member(&mut self, id: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        let id = id.parse().ok()?;
        let tile = reading.push(&mut self.list, 1);
        tile.id = id;
        Some(if self.takes_properties { &mut tile.labels.properties } else { tile })
    }
}

impl Node for Tile {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "id" => &mut self.id,
            "width" => &mut self.size.x,
            "height" => &mut self.size.y,
            "image" => self.image.get_or_insert_default(),
            "imagewidth" => &mut self.image.get_or_insert_default().size.x,
            "imageheight" => &mut self.image.get_or_insert_default().size.y,
            "objectgroup" => {
                reading.budget.elements += 1;
                &mut **self.shapes.get_or_insert_default()
            }
            _ => return self.labels.member(name, reading),
        })
    }
}

impl Node for Image {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        self.size.member(name, reading)
    }
}

impl Node for Grid {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        if name == "orientation" {
            Some(&mut self.orientation)
        } else {
            self.cell.member(name, reading)
        }
    }
}

impl Node for Layer {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "offsetx" => &mut self.offset.x,
            "offsety" => &mut self.offset.y,
            "object" => self.objects.item(reading)?,
            "objects" => &mut self.objects,
            "layer" | "objectgroup" | "group" => self.layers.item(reading)?,
            "layers" => &mut self.layers,
            "name" | "class" | "properties" => self.labels.member(name, reading)?,
            _ => return self.whole.member(name, reading),
        })
    }

    fn end(&mut self, outcome: Outcome, line: usize, reading: &mut Reading) -> Outcome {
        outcome?;
        self.whole.decode(reading.budget).map_err(|cause| {
            let name = quoted(&self.labels.name);
            let damage =
                format!("the layer {name} is damaged, since {cause}: restore it from a copy");
            reading.fault(line, reading.budget.check().err().unwrap_or(damage))
        })
    }
}

impl Node for Chunk {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "x" => &mut self.corner.x,
            "y" => &mut self.corner.y,
            "width" => &mut self.size.x,
            "height" => &mut self.size.y,
            "data" => &mut *self.data,
            _ => return self.data.member(name, reading),
        })
    }
}

impl Node for Data {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "encoding" => &mut self.encoding,
            "compression" => &mut self.compression,
            "chunk" => self.chunks.item(reading)?,
            "chunks" => &mut self.chunks,
            "tile" => self.item(reading)?,
            "$text" => self,
            _ => return None,
        })
    }

    fn item(&mut self, reading: &mut Reading) -> Option<&mut dyn Node> {
        reading.budget.cells += 1;
        Some(self.gids.push_mut(0))
    }

    fn scalar(&mut self, scalar: Scalar, reading: &mut Reading) -> Result<(), String> {
        self.text.scalar(scalar, reading)
    }
}

impl Node for Object {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        let shape = match name {
            "id" => return Some(&mut self.id),
            "template" => return Some(&mut self.template),
            "gid" => return Some(&mut self.gid),
            "x" | "y" => return self.position.member(name, reading),
            "width" | "height" => return self.size.member(name, reading),
            "rotation" => return Some(&mut self.degrees),
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "polygon" => Shape::Polygon,
            "polyline" => Shape::Polyline,
            "point" => Shape::Point,
            "text" => Shape::Text,
            _ => return self.labels.member(name, reading),
        };
        let before = self.shape.replace(shape);
        match shape {
            Shape::Polygon | Shape::Polyline => Some(&mut self.points),
            _ if before.is_none() => Some(&mut self.shape),
            _ => {
                self.shape = before;
                None
            }
        }
    }

    fn end(&mut self, outcome: Outcome, line: usize, reading: &mut Reading) -> Outcome {
        self.origin = Some(reading.origin(line));
        if let Err(mut fault) = outcome {
            fault.cause = format!("{} is left out: {}", self.title(), fault.cause);
            reading.warnings.add(*fault);
            self.is_broken = true;
        } else if let Some(template) = &self.template {
            reading.references.push((template.clone(), Kind::Template));
        }
        Ok(())
    }
}

impl Object {
    /// How it is named in a warning.
    pub(super) fn title(&self) -> String {
        match self.labels.name.as_str() {
            "" => format!("object {}", self.id),
            name => format!("object {} ({})", self.id, quoted(name)),
        }
    }
}

/// JSON may say `"ellipse": false`.
impl Node for Option<Shape> {
    fn scalar(&mut self, scalar: Scalar, _: &mut Reading) -> Result<(), String> {
        self.take_if(|_| matches!(scalar, Scalar::Bool(false)));
        Ok(())
    }
}

impl Node for Points {
    fn member(&mut self, name: &str, _: &mut Reading) -> Option<&mut dyn Node> {
        (name == "points").then_some(self)
    }

    fn item(&mut self, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(reading.push::<Vec2>(&mut self.0, 1))
    }

    fn scalar(&mut self, scalar: Scalar, reading: &mut Reading) -> Result<(), String> {
        let Scalar::Text(text) = scalar else { return Err("it is no list of points".into()) };
        for pair in text.split_whitespace() {
            let (x, y) =
                pair.split_once(',').ok_or_else(|| format!("{} is no point", quoted(pair)))?;
            let point = reading.push(&mut self.0, 1);
            point.x.scalar(Scalar::Text(x), reading)?;
            point.y.scalar(Scalar::Text(y), reading)?;
            reading.budget.check()?;
        }
        Ok(())
    }
}

impl Node for Template {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        match name {
            "tileset" => self.tilesets.item(reading),
            "object" => Some(&mut self.object),
            _ => None,
        }
    }
}

impl Node for Project {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        match name {
            "objecttype" => self.item(reading),
            "propertyTypes" => Some(&mut self.classes),
            "objectTypesFile" => Some(&mut self.object_types),
            _ => None,
        }
    }

    fn item(&mut self, reading: &mut Reading) -> Option<&mut dyn Node> {
        self.classes.item(reading)
    }
}

impl Node for Labels {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "name" => &mut self.name,
            "type" | "class" => &mut self.class,
            "property" => self.properties.item(reading)?,
            "properties" | "members" => &mut self.properties,
            _ => return None,
        })
    }
}

impl Node for Value {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        if reading.is_xml {
            return self.item(reading).filter(|_| name == "property");
        }
        let member = reading.push(&mut self.parts, 1);
        member.name = Some(name.into());
        Some(&mut member.value)
    }

    fn item(&mut self, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(reading.push::<Property>(&mut self.parts, 1))
    }

    fn scalar(&mut self, scalar: Scalar, reading: &mut Reading) -> Result<(), String> {
        self.text.scalar(scalar, reading)
    }
}

impl Node for Property {
    fn member(&mut self, name: &str, reading: &mut Reading) -> Option<&mut dyn Node> {
        Some(match name {
            "name" => &mut self.name,
            "type" => &mut self.kind,
            "propertytype" | "propertyType" => &mut self.class,
            "item" => self.value.item(reading)?,
            "value" | "default" | "$text" | "properties" => &mut self.value,
            _ => return None,
        })
    }

    fn end(&mut self, outcome: Outcome, line: usize, reading: &mut Reading) -> Outcome {
        if let Err(cause) = outcome.map_err(|fault| fault.cause).and_then(|()| self.normalize()) {
            let name = quoted(self.name.as_deref().unwrap_or_default());
            let warning = reading.fault(line, format!("the property {name} is left out: {cause}"));
            reading.warnings.add(*warning);
            self.is_unset = true;
        }
        Ok(())
    }
}
