//! A path to the bytes of a capture, however it arrives.

use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::aub;
use super::codec::Compression;
use super::growing::{Growing, Store};
use super::mapped::MappedFile;
use super::seekable::Seekable;
use super::spool::{Bytes, MEMORY_LIMIT, Spool};
use super::stream::{Progress, Stream};
use super::trace_file::TraceFile;

/// This much of a trace tells its GPU. A slow pipe is waited on for no more.
const HEAD_SIZE: usize = 64 << 10;
/// Where Xe and i915 put a dump, below a card's folder.
const DUMP_FILES: [&str; 2] = ["device/devcoredump/data", "error"];
/// i915's dump in debugfs, where the `dri` folder has a numbered folder for each card.
const DEBUGFS_FILE: &str = "i915_error_state";
const DEBUGFS_CARDS: u32 = 64;

/// A file's contents, unpacked.
#[derive(Debug, Default)]
pub(crate) struct Input {
    /// All of them, unless there is a `trace`: then only its head.
    pub(crate) bytes: Bytes,
    /// Where and why a compressed stream stopped early. `bytes` holds all that came before.
    pub(crate) cut: Option<String>,
    /// The file, if it is still being read and so must not change.
    pub(crate) mapped: Option<Arc<MappedFile>>,
    /// A packed or piped trace, which is read as it is walked.
    pub(super) trace: Option<TraceFile>,
}

impl Input {
    /// Opens a file, a card's sysfs folder, or standard input for `-`. Errors do not repeat `path`.
    pub(crate) fn open(path: &Path, progress: Progress<'_>) -> io::Result<Self> {
        if path == Path::new("-") {
            return Self::from_stream(Stream::new(io::stdin(), None)?, progress);
        }
        let file = if path.is_dir() {
            File::open(dump_in_folder(path)?)
        } else {
            File::open(path)
        }?;
        let metadata = file.metadata()?;
        // The kernel's own files give no true size, and cannot be mapped.
        let mapped = (metadata.is_file() && metadata.len() > 0).then(|| Bytes::map(&file));
        let Some(Ok(bytes)) = mapped else {
            return Self::from_stream(Stream::new(file, None)?, progress);
        };
        let mapped = Some(Arc::new(MappedFile::new(file.try_clone()?, &metadata)?));
        if Compression::of(&bytes).is_none() {
            return Ok(Self {
                mapped,
                ..bytes.into()
            });
        }
        let size = metadata.len();
        let input = match Seekable::new(bytes).and_then(Self::from_seekable) {
            Some(input) => input,
            None => Self::from_stream(Stream::new(file.take(size), Some(size))?, progress)?,
        };
        Ok(Self {
            mapped: mapped.filter(|_| input.trace.is_some()),
            ..input
        })
    }

    /// Takes a capture that is already in memory, compressed or not.
    pub(crate) fn from_vec(bytes: Vec<u8>) -> io::Result<Self> {
        if Compression::of(&bytes).is_none() {
            return Ok(Bytes::from(bytes).into());
        }
        let size = bytes.len() as u64;
        Self::from_stream(Stream::new(Cursor::new(bytes), Some(size))?, &mut |_, _| {})
    }

    fn from_seekable(file: Seekable) -> Option<Self> {
        let head = file.rest(0, HEAD_SIZE).to_vec();
        aub::is_trace(&head).then(|| Self {
            trace: Some(TraceFile::Seekable(file)),
            ..Bytes::from(head).into()
        })
    }

    fn from_stream(mut stream: Stream, progress: Progress<'_>) -> io::Result<Self> {
        // A small file is quicker to unpack whole than to give a temporary file.
        let head_size = if stream.is_pipe() {
            HEAD_SIZE
        } else {
            MEMORY_LIMIT
        };
        let mut head = Vec::new();
        while head.len() < head_size {
            let Some(chunk) = stream.next_chunk()? else {
                return Ok(Self::ended(head.into(), &stream));
            };
            head.extend_from_slice(chunk);
        }
        // With no temporary folder, a trace too is read whole, into memory.
        if aub::is_trace(&head)
            && let Ok(store) = Store::new(&head)
        {
            head.truncate(HEAD_SIZE);
            head.shrink_to_fit();
            return Ok(Self {
                trace: Some(TraceFile::Growing(Growing::new(store, stream))),
                ..Bytes::from(head).into()
            });
        }
        let mut spool = Spool::default();
        spool.write_all(&head)?;
        while let Some(chunk) = stream.next_chunk()? {
            spool.write_all(chunk)?;
            stream.report(progress);
        }
        Ok(Self::ended(spool.finish()?, &stream))
    }

    fn ended(bytes: Bytes, stream: &Stream) -> Self {
        Self {
            cut: stream.damage().map(String::from),
            ..bytes.into()
        }
    }
}

impl From<Bytes> for Input {
    fn from(bytes: Bytes) -> Self {
        Self {
            bytes,
            ..Self::default()
        }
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
        let path = write(folder.path().join("trace"), &packed);
        let input = Input::open(&path, &mut |_, _| {}).unwrap();
        assert_eq!((&*input.bytes, input.cut), (&b"inside"[..], None));
        assert_eq!(*Input::from_vec(packed).unwrap().bytes, *b"inside");
    }

    #[test]
    fn a_stream_shorter_than_any_magic_is_kept() {
        let input =
            Input::from_stream(Stream::new(&b"ab"[..], None).unwrap(), &mut |_, _| {}).unwrap();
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
