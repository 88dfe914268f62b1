//! Where definitions come from.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::library::Library;
use super::{DefinitionsError, parse};

/// A place that may hold genxml.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The definitions compiled into this crate.
    BuiltIn,
    /// A folder of genxml, a Mesa checkout, one genxml file, or a Mesa driver library.
    Path(PathBuf),
}

impl Source {
    /// Whether this is a driver library and not text.
    pub(super) fn is_driver(path: &Path) -> bool {
        let mut magic = [0; 4];
        let read = |mut file: File| file.read_exact(&mut magic);
        path.is_file() && File::open(path).and_then(read).is_ok() && magic == *b"\x7fELF"
    }

    /// The genxml in a folder, a Mesa checkout or one file.
    pub(super) fn library(path: &Path) -> Result<Library, DefinitionsError> {
        let library = if path.is_dir() {
            Library::folder(path)?
        } else {
            Library::file(path)?
        };
        for file in &library.files {
            if parse::generation(file)?.is_some() {
                return Ok(library);
            }
        }
        Err(DefinitionsError::new(
            path.display(),
            "holds no genxml: expected a folder of it, a Mesa checkout, one such file or a Mesa driver library",
        ))
    }
}

/// The word `builtin`, or else a path.
impl From<PathBuf> for Source {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str().eq_ignore_ascii_case("builtin") {
            Self::BuiltIn
        } else {
            Self::Path(path)
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn => f.write_str("builtin"),
            Self::Path(path) => f.write_str(&crate::text::printable_path(path)),
        }
    }
}
