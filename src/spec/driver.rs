//! The genxml inside an installed Mesa driver: every generation's file, concatenated, as one zlib stream.
//!
//! The library is read as bytes and never loaded.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{env, fs};

use flate2::{Decompress, FlushDecompress, bufread::ZlibDecoder};

use super::library::{Imports, Library, MAX_FILE_BYTES};
use super::{DefinitionsError, cache, parse};
use crate::device::Generation;

/// Mesa's drivers for Intel GPUs in the places where distributions put them, likeliest first.
pub(super) fn installed() -> impl Iterator<Item = PathBuf> {
    let multiarch = format!("lib/{}-linux-gnu", env::consts::ARCH);
    let prefixes = ["/usr/local", "/usr", "/run/opengl-driver"].map(Path::new);
    let system = prefixes.map(|prefix| [&multiarch, "lib64", "lib"].map(|lib| prefix.join(lib)));
    let chosen = env::var_os("LIBGL_DRIVERS_PATH").unwrap_or_default();
    let folders: Vec<PathBuf> = env::split_paths(&chosen)
        .filter(|folder| folder.is_dir())
        .chain(system.into_iter().flatten())
        .collect();
    folders.into_iter().flat_map(|folder| {
        let dri =
            ["iris_dri.so", "dri/iris_dri.so", "dri/crocus_dri.so"].map(|name| folder.join(name));
        // Listing a system folder is slow, so it waits until the fixed names have failed.
        dri.into_iter()
            .filter(|path| path.is_file())
            .chain(std::iter::once(folder).flat_map(|folder| versioned_libraries(&folder)))
    })
}

fn versioned_libraries(folder: &Path) -> Vec<PathBuf> {
    let is_driver = |name: &str| {
        (name.starts_with("libgallium") || name.starts_with("libvulkan_intel"))
            && name.ends_with(".so")
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_driver))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The driver's file for `generation`, or an empty library if it has none.
pub(super) fn library(path: &Path, generation: Generation) -> Result<Library, DefinitionsError> {
    let failed = |cause: io::Error| DefinitionsError::new(path.display(), cause);
    let entry = cache::Entry::new(
        (path, generation, "text"),
        cache::stamp(path).map_err(failed)?,
    );
    let text = match entry.as_ref().and_then(cache::Entry::read) {
        Some(text) => text,
        None => {
            let text = extract(path, &fs::read(path).map_err(failed)?, generation);
            entry.inspect(|entry| entry.write(&text));
            text
        }
    };
    Ok(Library::text(path, text, Imports::Merged))
}

pub(super) fn extract(path: &Path, driver: &[u8], generation: Generation) -> String {
    let all = memchr::memchr_iter(0x78, driver)
        .find_map(|start| inflate_genxml(&driver[start..]))
        .unwrap_or_default();
    let is_wanted = |document: &&str| {
        let library = Library::text(path, (*document).to_owned(), Imports::Merged);
        matches!(parse::generation(&library.files[0]), Ok(Some(version)) if version == generation.verx10())
    };
    all.split_inclusive("</genxml>")
        .find(is_wanted)
        .unwrap_or_default()
        .to_owned()
}

fn inflate_genxml(stream: &[u8]) -> Option<String> {
    // The headers that zlib writes, then a block with its own Huffman codes, as any large text gets.
    if !matches!(stream, [0x78, 0x01 | 0x5e | 0x9c | 0xda, block, ..] if block & 0b110 == 0b100) {
        return None;
    }
    let mut opening = [0; 256];
    Decompress::new(true)
        .decompress(stream, &mut opening, FlushDecompress::None)
        .ok()?;
    memchr::memmem::find(&opening, b"<genxml")?;
    io::read_to_string(ZlibDecoder::new(stream).take(MAX_FILE_BYTES)).ok()
}
