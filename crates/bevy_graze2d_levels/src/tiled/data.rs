//! The tiles of a layer, in each of Tiled's encodings.

use std::{io::Read, mem::take};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};

use super::model::Chunk;
use crate::{error::quoted, files::Budget};

/// No chunk starts further than this many cells from the origin, where an `f32` still counts them.
const FURTHEST_CHUNK: u32 = 1 << 24;

impl Chunk {
    /// Turns the text of a whole layer and its chunks into numbers, and checks that each cell has one.
    pub(super) fn decode(&mut self, budget: &mut Budget) -> Result<(), String> {
        let (encoding, compression) =
            (take(&mut self.data.encoding), take(&mut self.data.compression));
        self.decode_own(&encoding, &compression, budget)?;
        self.data
            .chunks
            .iter_mut()
            .try_for_each(|chunk| chunk.decode_own(&encoding, &compression, budget))
    }

    fn decode_own(
        &mut self,
        encoding: &str,
        compression: &str,
        budget: &mut Budget,
    ) -> Result<(), String> {
        let (text, cells) = (take(&mut self.data.text), self.size.as_u64vec2().element_product());
        if !text.trim().is_empty() {
            // Numbers that are listed one by one have been counted as they came.
            budget.add_cells(cells)?;
            self.data.gids = match encoding {
                "csv" | "" => from_csv(&text, cells as usize)?,
                "base64" => from_base64(&text, compression, cells as usize)
                    .map_err(|cause| format!("its tiles cannot be unpacked: {cause}"))?,
                other => {
                    return Err(format!(
                        "its encoding is {}, and not csv or base64",
                        quoted(other)
                    ));
                }
            };
        } else if self.data.gids.is_empty() {
            return Ok(());
        }
        if self.corner.to_array().iter().any(|place| place.unsigned_abs() > FURTHEST_CHUNK) {
            return Err(format!("it is more than {FURTHEST_CHUNK} cells from the origin"));
        }
        match self.data.gids.len() as u64 {
            tiles if tiles == cells => Ok(()),
            tiles if tiles > cells => Err(format!("it has more tiles than its {cells} cells")),
            tiles => Err(format!("it has {tiles} tiles for {cells} cells")),
        }
    }
}

/// Reads at most one more than the `count` that is wanted.
fn from_csv(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let numbers = text.split([',', ' ', '\t', '\n', '\r']).filter(|number| !number.is_empty());
    let parse = |text: &str| {
        text.parse().map_err(|_| format!("{} is not the number of a tile", quoted(text)))
    };
    numbers.take(count + 1).map(parse).collect()
}

/// Unpacks at most one more than the `count` that is wanted.
fn from_base64(
    text: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, Box<dyn std::error::Error>> {
    let packed = STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..])?),
        other => return Err(format!("{} is not gzip, zlib or zstd", quoted(other)).into()),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes)?;
    Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
}
