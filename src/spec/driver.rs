//! The genxml inside a Mesa driver: every generation's file, concatenated unchanged, as one zlib stream.
//!
//! The library is read as bytes and never loaded.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use flate2::{Decompress, FlushDecompress, bufread::ZlibDecoder};
use rustc_hash::FxHashMap;

use super::library::{File, Imports, Library, MAX_FILE_BYTES};
use super::{DefinitionsError, parse};

/// The documents in `driver`, which was read from `path`; `None` if it holds no genxml.
pub(super) fn library(path: &Path, driver: &[u8]) -> Result<Option<Library>, DefinitionsError> {
    let mut streams = memchr::memchr_iter(0x78, driver).map(|start| &driver[start..]);
    let Some(stream) = streams.find(|stream| opens_genxml(stream)) else {
        return Ok(None);
    };
    let text =
        io::read_to_string(ZlibDecoder::new(stream).take(MAX_FILE_BYTES)).map_err(|cause| {
            DefinitionsError::new(
                path.display(),
                format_args!("its genxml is damaged: {cause}"),
            )
        })?;
    let documents = text
        .split_inclusive("</genxml>")
        .map(str::trim)
        .filter(|text| !text.is_empty());
    let file = |(index, text): (usize, &str)| {
        Arc::new(File {
            path: format!("{}, document {}", path.display(), index + 1).into(),
            text: text.to_owned().into(),
        })
    };
    let files: Vec<_> = documents.enumerate().map(file).collect();
    let imports = Imports::Named(name_documents(&files)?);
    Ok(Some(Library { files, imports }))
}

fn opens_genxml(stream: &[u8]) -> bool {
    // The headers that zlib writes, then a block with its own Huffman codes, as any large text gets.
    if !matches!(stream, [0x78, 0x01 | 0x5e | 0x9c | 0xda, block, ..] if block & 0b110 == 0b100) {
        return false;
    }
    let mut opening = [0; 256];
    let inflated = Decompress::new(true).decompress(stream, &mut opening, FlushDecompress::None);
    inflated.is_ok() && memchr::memmem::find(&opening, b"<genxml").is_some()
}

/// Which document each imported name means. The stream keeps no file names, so the version in a name must tell.
fn name_documents(files: &[Arc<File>]) -> Result<FxHashMap<String, usize>, DefinitionsError> {
    let versions = files.iter().map(|file| parse::generation(file));
    let versions: Vec<Option<u16>> = versions.collect::<Result<_, _>>()?;
    let mut places = FxHashMap::default();
    for (importer, file) in files.iter().enumerate() {
        for name in parse::imported_names(file)? {
            let place = match number_in(&name) {
                // Releases have called Gen12's file both `gen12.xml` and `gen120.xml`.
                Some(number) => versions.iter().position(|version| {
                    *version == Some(number) || *version == number.checked_mul(10)
                }),
                // `xe2.xml` and its successors are each imported by the next generation's file.
                None => (0..files.len())
                    .filter(|place| versions[*place] < versions[importer])
                    .max_by_key(|place| versions[*place]),
            };
            if let Some(place) = place {
                places.entry(name).or_insert(place);
            }
        }
    }
    Ok(places)
}

/// The 125 of `gen125.xml`.
fn number_in(name: &str) -> Option<u16> {
    name.strip_prefix("gen")?.strip_suffix(".xml")?.parse().ok()
}
