//! Files that a subcommand writes: whole or not at all, and never in the place of an input.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// The files that this run has read, under whatever names.
#[derive(Default)]
pub(super) struct Inputs(Vec<Metadata>);

impl Inputs {
    /// `-` is standard input, which the shell may have taken from a file.
    pub fn add(&mut self, path: &Path) {
        let metadata = if path == Path::new("-") {
            let descriptor = io::stdin().as_fd().try_clone_to_owned();
            descriptor.and_then(|descriptor| File::from(descriptor).metadata())
        } else {
            fs::metadata(path)
        };
        self.0.extend(metadata.ok().filter(Metadata::is_file));
    }

    fn contain(&self, file: &Metadata) -> bool {
        let mut inputs = self.0.iter();
        inputs.any(|input| (input.dev(), input.ino()) == (file.dev(), file.ino()))
    }
}

/// A file that takes its name at [`finish`](Self::finish). Dropped before that, it leaves nothing behind.
pub(super) struct OutputFile {
    writer: BufWriter<File>,
    /// Its name so far and its name to be. A device or a pipe is written directly and has neither.
    renaming: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// A file that is at `path` already stays as it is until the new one is whole.
    pub fn create(path: &Path, inputs: &Inputs) -> io::Result<Self> {
        if path == Path::new("-") {
            return Err(io::Error::other("name a file, or /dev/stdout"));
        }
        match fs::metadata(path) {
            Ok(old) if inputs.contain(&old) => Err(io::Error::other(
                "it is an input, and is left as it is; name another file",
            )),
            Ok(old) => {
                // Opening also refuses a folder, and a file that is protected from writing.
                let file = File::options().write(true).open(path)?;
                if old.is_file() {
                    return Self::beside(fs::canonicalize(path)?, old.permissions());
                }
                Ok(Self {
                    writer: BufWriter::new(file),
                    renaming: None,
                })
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Self::beside(path.into(), Permissions::from_mode(0o666))
            }
            Err(error) => Err(error),
        }
    }

    /// A file can be renamed only within its file system, so the draft lies in the same folder.
    fn beside(path: PathBuf, permissions: Permissions) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(&path);
        let draft = tempfile::Builder::new()
            .prefix(".aubscope-")
            .permissions(permissions)
            .tempfile_in(Path::new(".").join(folder))
            // The library's message would name the draft, which means nothing to the user.
            .map_err(|error| match error.kind() {
                ErrorKind::NotFound => io::Error::other("its folder does not exist"),
                kind => kind.into(),
            })?;
        let (file, draft) = draft.into_parts();
        Ok(Self {
            writer: BufWriter::new(file),
            renaming: Some((draft, path)),
        })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.writer.flush()?;
        match self.renaming {
            Some((draft, path)) => Ok(draft.persist(path)?),
            None => Ok(()),
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: &Path, inputs: &Inputs, bytes: &[u8]) -> io::Result<()> {
        let mut file = OutputFile::create(path, inputs)?;
        file.write_all(bytes)?;
        file.finish()
    }

    #[test]
    fn a_dash_names_no_file() {
        assert!(OutputFile::create(Path::new("-"), &Inputs::default()).is_err());
    }

    #[test]
    fn an_unfinished_file_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let old = folder.path().join("old");
        fs::write(&old, "before").unwrap();
        for path in [&old, &folder.path().join("new")] {
            let mut file = OutputFile::create(path, &Inputs::default()).unwrap();
            file.write_all(&[7; 100_000]).unwrap();
        }
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read(old).unwrap(), b"before");
    }

    #[test]
    fn an_input_is_refused_under_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let [input, hard, soft] = ["input", "hard", "soft"].map(|name| folder.path().join(name));
        fs::write(&input, "trace").unwrap();
        fs::hard_link(&input, &hard).unwrap();
        std::os::unix::fs::symlink(&input, &soft).unwrap();
        let mut inputs = Inputs::default();
        inputs.add(&input);
        for path in [&input, &hard, &soft] {
            let error = write(path, &inputs, b"picture").unwrap_err();
            assert!(error.to_string().contains("is an input"));
        }
        assert_eq!(fs::read(input).unwrap(), b"trace");
    }

    #[test]
    fn a_link_stays_a_link_and_a_device_stays_a_device() {
        let folder = tempfile::tempdir().unwrap();
        let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
        fs::write(&target, "before").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write(&link, &Inputs::default(), b"after").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(target).unwrap(), b"after");
        let device = OutputFile::create(Path::new("/dev/null"), &Inputs::default()).unwrap();
        assert!(device.renaming.is_none());
    }
}
