//! The tiles of a layer, in each of Tiled's encodings.
//!
//! They are decoded here, and not by the `tiled` crate, since that neither limits what it unpacks nor
//! checks that there is a tile for each cell.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use quick_xml::{Reader, events::Event};

use super::tag::Tag;

/// How a `data` element is written.
#[derive(Default)]
pub(super) struct Encoding {
    pub(super) name: String,
    pub(super) compression: String,
}

impl Encoding {
    /// Rewrites `content`, which must hold `count` tiles, as base64 that is not compressed.
    pub(super) fn to_plain(&self, content: &str, count: usize) -> Result<String, String> {
        let text = content.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
        let bytes = match self.name.as_str() {
            "" => numbers_to_bytes(tile_elements(content, count)?.iter().map(String::as_str))?,
            "csv" => numbers_to_bytes(
                text.split([',', '\n', '\r']).map(str::trim).filter(|number| !number.is_empty()),
            )?,
            "base64" => self
                .unpack(text, 4 * count)
                .map_err(|cause| format!("its tiles cannot be unpacked: {cause}"))?,
            other => return Err(format!("its encoding is {other:?}, and not csv or base64")),
        };
        match bytes.len() {
            length if length == 4 * count => Ok(STANDARD.encode(bytes)),
            length if length > 4 * count => {
                Err(format!("it has more tiles than its {count} cells"))
            }
            length => Err(format!("it has {} tiles for {count} cells", length / 4)),
        }
    }

    /// Unpacks at most a byte more than is `wanted`.
    fn unpack(&self, text: &str, wanted: usize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let packed = STANDARD.decode(text.split_whitespace().collect::<String>())?;
        let reader: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(&packed[..]),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
            other => return Err(format!("{other:?} is not gzip, zlib or zstd").into()),
        };
        let mut bytes = Vec::new();
        reader.take(wanted as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// The number in each `tile` element, which is how the oldest maps are written.
fn tile_elements(content: &str, count: usize) -> Result<Vec<String>, String> {
    let (mut reader, mut numbers) = (Reader::from_str(content), Vec::new());
    loop {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(tile) | Event::Empty(tile) if numbers.len() <= count => {
                numbers.push(Tag::read(&tile)?.get("gid").unwrap_or("0").to_owned())
            }
            Event::Eof => return Ok(numbers),
            _ => {}
        }
    }
}

fn numbers_to_bytes<'a>(numbers: impl Iterator<Item = &'a str>) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    for text in numbers {
        let start = || text.chars().take(20).collect::<String>();
        let number: u32 =
            text.parse().map_err(|_| format!("{:?} is not the number of a tile", start()))?;
        bytes.extend(number.to_le_bytes());
    }
    Ok(bytes)
}
