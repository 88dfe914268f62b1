//! A path to the bytes of a capture, however it arrives.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mapped::MappedFile;
use super::spool::{Bytes, Spool};
use super::unpack::{Compression, Limits, unpack};

const READ_SIZE: usize = 256 << 10;
/// Where Xe and i915 put a dump, below a card's folder.
const DUMP_FILES: [&str; 2] = ["device/devcoredump/data", "error"];
/// i915's dump in debugfs, where the `dri` folder has a numbered folder for each card.
const DEBUGFS_FILE: &str = "i915_error_state";
const DEBUGFS_CARDS: u32 = 64;

/// The whole of a capture, unpacked.
#[derive(Debug)]
pub(crate) struct Input {
    pub(crate) bytes: Bytes,
    /// Where and why a compressed stream stopped early. `bytes` holds all that came before.
    pub(crate) cut: Option<String>,
    /// The file, if `bytes` is a map of it and so changes when it does.
    pub(crate) mapped: Option<Arc<MappedFile>>,
}

impl Input {
    /// Opens a file, a card's sysfs folder, or standard input for `-`. Errors do not repeat `path`.
    ///
    /// Unless the file can be mapped, `progress` hears how many of its bytes have been read,
    /// and of how many where that is known.
    pub(crate) fn open(
        path: &Path,
        progress: &mut dyn FnMut(u64, Option<u64>),
    ) -> io::Result<Self> {
        if path == Path::new("-") {
            return Self::from_stream(io::stdin().lock(), None, progress);
        }
        let file = if path.is_dir() {
            File::open(dump_in_folder(path)?)
        } else {
            File::open(path)
        }?;
        let metadata = file.metadata()?;
        // The kernel's own files give no true size, and cannot be mapped.
        let mapped = (metadata.is_file() && metadata.len() > 0).then(|| Bytes::map(&file));
        match mapped {
            Some(Ok(bytes)) if Compression::of(&bytes).is_none() => Ok(Self {
                mapped: Some(Arc::new(MappedFile::new(file, &metadata)?)),
                bytes,
                cut: None,
            }),
            Some(Ok(_)) => Self::from_stream(file, Some(metadata.len()), progress),
            Some(Err(_)) | None => Self::from_stream(file, None, progress),
        }
    }

    /// Takes a capture that is already in memory, compressed or not.
    pub(crate) fn from_vec(bytes: Vec<u8>) -> io::Result<Self> {
        match Compression::of(&bytes) {
            Some(_) => Self::from_stream(bytes.as_slice(), None, &mut |_, _| {}),
            None => Ok(Self {
                bytes: bytes.into(),
                cut: None,
                mapped: None,
            }),
        }
    }

    fn from_stream(
        source: impl Read,
        total: Option<u64>,
        progress: &mut dyn FnMut(u64, Option<u64>),
    ) -> io::Result<Self> {
        let mut source = Reporting {
            source,
            read: 0,
            total,
            progress,
        };
        let mut head = Vec::new();
        source
            .by_ref()
            .take(Compression::MAGIC_SIZE)
            .read_to_end(&mut head)?;
        let mut source = BufReader::with_capacity(READ_SIZE, head.as_slice().chain(source));
        let mut spool = Spool::default();
        let limits = Limits::DEFAULT;
        let cut = match Compression::of(&head) {
            Some(compression) => unpack(compression, limits, &mut source, &mut spool)?,
            None => (io::copy(&mut source.take(limits.total), &mut spool)? == limits.total)
                .then(|| format!("a stream is read only up to {} GiB", limits.total >> 30)),
        };
        Ok(Self {
            bytes: spool.finish()?,
            cut,
            mapped: None,
        })
    }
}

struct Reporting<'a, R> {
    source: R,
    read: u64,
    total: Option<u64>,
    progress: &'a mut dyn FnMut(u64, Option<u64>),
}

impl<R: Read> Read for Reporting<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.read += count as u64;
        (self.progress)(self.read, self.total);
        Ok(count)
    }
}

fn dump_in_folder(folder: &Path) -> io::Result<PathBuf> {
    let of_any_card =
        (0..DEBUGFS_CARDS).map(|card| folder.join(card.to_string()).join(DEBUGFS_FILE));
    let names = DUMP_FILES.into_iter().chain([DEBUGFS_FILE]);
    names
        .map(|name| folder.join(name))
        .chain(of_any_card)
        .find(|path| path.exists())
        .ok_or_else(|| {
            let message = format!(
                "it is a folder, and holds no hang dump ({})",
                DUMP_FILES.join(" or ")
            );
            io::Error::new(io::ErrorKind::IsADirectory, message)
        })
}

/// The hang dump that the running kernel holds now, if any.
pub(crate) fn kernel_dump_path() -> Option<PathBuf> {
    dump_among_cards(Path::new("/sys/class/drm"))
}

fn dump_among_cards(drm: &Path) -> Option<PathBuf> {
    let mut cards: Vec<PathBuf> = fs::read_dir(drm)
        .ok()?
        .flatten()
        .filter(|entry| {
            let name = entry.file_name();
            name.to_str()
                .and_then(|name| name.strip_prefix("card")?.parse::<u32>().ok())
                .is_some()
        })
        .map(|entry| entry.path())
        .collect();
    cards.sort();
    cards
        .iter()
        // Other vendors' drivers write devcoredumps too.
        .filter(|card| {
            fs::read_to_string(card.join("device/vendor")).is_ok_and(|id| id.trim() == "0x8086")
        })
        .filter_map(|card| dump_in_folder(card).ok())
        .find(|path| !says_no_hang(path))
}

/// False for a file that only root may read, so that opening it reports the real obstacle.
fn says_no_hang(path: &Path) -> bool {
    let mut head = [0; 14];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut head))
        .is_ok()
        && head.eq_ignore_ascii_case(b"no error state")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: PathBuf, bytes: &[u8]) -> PathBuf {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    #[test]
    fn a_plain_file_is_mapped_and_not_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = write(folder.path().join("trace.gz"), b"plain");
        let input = Input::open(&path, &mut |_, _| panic!("read")).unwrap();
        assert!(matches!(input.bytes, Bytes::Mapped(map) if *map == *b"plain"));
    }

    #[test]
    fn compression_is_recognised_by_content() {
        let folder = tempfile::tempdir().unwrap();
        let packed = zstd::encode_all(&b"inside"[..], 1).unwrap();
        let size = packed.len() as u64;
        let mut last = (0, None);
        let path = write(folder.path().join("trace"), &packed);
        let input = Input::open(&path, &mut |read, total| last = (read, total)).unwrap();
        assert_eq!(
            (&*input.bytes, input.cut, last),
            (&b"inside"[..], None, (size, Some(size)))
        );
        assert_eq!(*Input::from_vec(packed).unwrap().bytes, *b"inside");
    }

    #[test]
    fn a_stream_shorter_than_any_magic_is_kept() {
        let input = Input::from_stream(&b"ab"[..], None, &mut |_, _| {}).unwrap();
        assert_eq!(*input.bytes, *b"ab");
    }

    #[test]
    fn a_folder_means_its_dump() {
        let card = tempfile::tempdir().unwrap();
        let open = || Input::open(card.path(), &mut |_, _| {});
        assert_eq!(open().unwrap_err().kind(), io::ErrorKind::IsADirectory);
        write(card.path().join("1/i915_error_state"), b"Time");
        assert_eq!(*open().unwrap().bytes, *b"Time");
        write(card.path().join("error"), b"GPU HANG");
        assert_eq!(*open().unwrap().bytes, *b"GPU HANG");
    }

    #[test]
    fn the_kernels_dump_is_on_the_intel_card_that_hung() {
        let drm = tempfile::tempdir().unwrap();
        let put = |name: &str, bytes: &[u8]| write(drm.path().join(name), bytes);
        put("card0/device/vendor", b"0x1002\n");
        put("card0/device/devcoredump/data", b"another vendor's");
        put("card1/device/vendor", b"0x8086\n");
        put("card1/error", b"No error state collected\n");
        assert_eq!(dump_among_cards(drm.path()), None);
        put("card2/device/vendor", b"0x8086\n");
        let dump = put(
            "card2/device/devcoredump/data",
            b"**** Xe Device Coredump ****",
        );
        assert_eq!(dump_among_cards(drm.path()), Some(dump));
    }
}
