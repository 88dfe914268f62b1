//! A set of genxml files that may import each other.

use std::borrow::Cow;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

use super::DefinitionsError;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/genxml");

/// Mesa's largest file is under 1 MiB with its imports merged.
pub(super) const MAX_FILE_BYTES: u64 = 64 << 20;

pub(super) struct File {
    pub path: PathBuf,
    pub text: Cow<'static, str>,
}

impl File {
    fn read(path: &Path) -> Result<Arc<Self>, DefinitionsError> {
        let failed = |cause: &dyn Display| DefinitionsError::new(path.display(), cause);
        let metadata = fs::metadata(path).map_err(|cause| failed(&cause))?;
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            return Err(failed(&format_args!(
                "not a regular file of at most {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        let text = fs::read_to_string(path).map_err(|cause| failed(&cause))?;
        Ok(Arc::new(Self {
            path: path.into(),
            text: text.into(),
        }))
    }

    pub fn error(&self, offset: usize, cause: impl Display) -> DefinitionsError {
        let line = 1 + self
            .text
            .bytes()
            .take(offset)
            .filter(|byte| *byte == b'\n')
            .count();
        DefinitionsError::new(format_args!("{}:{line}", self.path.display()), cause)
    }
}

pub(super) struct Library {
    /// The files that are matched against a generation.
    pub files: Vec<Arc<File>>,
    pub imports: Imports,
}

/// Where an `<import>` is looked for, after [`Library::files`].
pub(super) enum Imports {
    Nowhere,
    Folder(PathBuf),
    /// The files have no names of their own, as in a driver. This gives the place in the list that each name means.
    Named(FxHashMap<String, usize>),
}

impl Library {
    pub fn built_in() -> Self {
        let files = BUILT_IN
            .files()
            .filter(|file| is_xml(file.path()))
            .filter_map(|file| {
                Some(Arc::new(File {
                    path: Path::new("builtin").join(file.path()),
                    text: file.contents_utf8()?.into(),
                }))
            });
        Self {
            files: files.collect(),
            imports: Imports::Nowhere,
        }
    }

    /// The files that a folder of genxml, a Mesa checkout or one file stands for.
    pub fn paths(path: &Path) -> Result<Vec<PathBuf>, DefinitionsError> {
        if !path.is_dir() {
            return Ok(vec![path.into()]);
        }
        let folder = genxml_folder(path);
        let entries = fs::read_dir(&folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> =
            entries.map_err(|cause| DefinitionsError::new(folder.display(), cause))?;
        paths.retain(|path| is_xml(path));
        paths.sort();
        Ok(paths)
    }

    /// A folder of genxml, or a Mesa checkout that holds one.
    pub fn folder(path: &Path) -> Result<Self, DefinitionsError> {
        let files = Self::paths(path)?
            .iter()
            .map(|path| File::read(path))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            files,
            imports: Imports::Folder(genxml_folder(path)),
        })
    }

    pub fn file(path: &Path) -> Result<Self, DefinitionsError> {
        Ok(Self {
            files: vec![File::read(path)?],
            imports: Imports::Folder(path.with_file_name("")),
        })
    }

    #[cfg(any(test, fuzzing))]
    pub fn text(path: &Path, text: String) -> Self {
        Self {
            files: vec![Arc::new(File {
                path: path.into(),
                text: text.into(),
            })],
            imports: Imports::Nowhere,
        }
    }

    /// The file that `<import name>` means.
    pub fn import(&self, name: &str) -> Result<Arc<File>, DefinitionsError> {
        let is_named = |file: &&Arc<File>| file.path.file_name() == Some(name.as_ref());
        let listed = match &self.imports {
            Imports::Named(places) => places.get(name).map(|place| &self.files[*place]),
            _ => self.files.iter().find(is_named),
        };
        match (listed, &self.imports) {
            (Some(file), _) => Ok(file.clone()),
            (None, Imports::Folder(folder)) => File::read(&folder.join(name)),
            (None, _) => Err(DefinitionsError::new(name, "no such file")),
        }
    }
}

fn genxml_folder(path: &Path) -> PathBuf {
    let inner = ["src/intel/genxml", "intel/genxml", "genxml"].map(|inner| path.join(inner));
    let found = inner.into_iter().find(|inner| inner.is_dir());
    found.unwrap_or_else(|| path.into())
}

/// Editors and macOS leave hidden files beside the real ones.
fn is_xml(path: &Path) -> bool {
    let hidden = path
        .file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !hidden
        && path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"))
}
