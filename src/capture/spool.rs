//! Bytes that may be too many for memory.

use std::fmt;
use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Deref;
use std::sync::Arc;

use memmap2::{Mmap, MmapOptions};

/// The most that a spool holds in memory.
pub(super) const MEMORY_LIMIT: usize = 4 << 20;
/// The same where there is no temporary folder to write to.
const MEMORY_LIMIT_WITHOUT_FOLDER: usize = 512 << 20;
/// Runs of zeros are left as holes in the file, in blocks of this size.
const HOLE_SIZE: usize = 256 << 10;

/// Owned, read-only bytes: a mapped file or a vector.
pub(crate) enum Bytes {
    Mapped(Mmap),
    Owned(Vec<u8>),
}

impl Bytes {
    pub(crate) fn map(file: &File) -> io::Result<Self> {
        Self::map_with(file, &MmapOptions::new())
    }

    /// Maps `length` bytes, which the file has yet to reach. Only the part that it has reached may be read.
    pub(super) fn map_ahead(file: &File, length: usize) -> io::Result<Self> {
        Self::map_with(file, MmapOptions::new().len(length))
    }

    fn map_with(file: &File, options: &MmapOptions) -> io::Result<Self> {
        // SAFETY: the map is read-only and every read of it is bounds-checked. Nothing can stop
        // another process from changing the file meanwhile; that is the price of not copying it.
        unsafe { options.map(file) }.map(Self::Mapped)
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Owned(bytes) => bytes,
        }
    }
}

impl From<Vec<u8>> for Bytes {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Owned(bytes)
    }
}

impl Default for Bytes {
    fn default() -> Self {
        Self::Owned(Vec::new())
    }
}

impl fmt::Debug for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bytes({})", self.len())
    }
}

/// Part of a file that is at hand for as long as this lasts.
pub(super) enum Window<'a> {
    Borrowed(&'a [u8]),
    /// From this offset on.
    Shared(Arc<Vec<u8>>, usize),
}

impl Deref for Window<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Shared(bytes, offset) => &bytes[*offset..],
        }
    }
}

/// Collects bytes in memory while they are few, and then in an unlinked temporary file.
#[derive(Debug, Default)]
pub(crate) struct Spool {
    pending: Vec<u8>,
    file: Option<File>,
    spilled: u64,
    /// Whether the first try at a temporary file failed.
    lacks_folder: bool,
}

impl Spool {
    /// How many bytes have been written.
    pub(crate) fn len(&self) -> u64 {
        self.spilled + self.pending.len() as u64
    }

    pub(crate) fn finish(mut self) -> io::Result<Bytes> {
        if self.file.is_none() {
            return Ok(self.pending.into());
        }
        let len = self.len();
        self.spill()
            .and_then(|file| file.set_len(len).and_then(|()| Bytes::map(file)))
            .map_err(blame_temporary_folder)
    }

    fn memory_limit(&self) -> usize {
        if self.lacks_folder {
            MEMORY_LIMIT_WITHOUT_FOLDER
        } else {
            MEMORY_LIMIT
        }
    }

    /// A machine whose GPU has just hung may well have a read-only or full disk.
    fn make_room(&mut self) -> io::Result<()> {
        match self.spill().map(drop) {
            Err(_) if self.spilled == 0 && !self.lacks_folder => {
                (self.file, self.lacks_folder) = (None, true);
                Ok(())
            }
            outcome => outcome.map_err(blame_temporary_folder),
        }
    }

    fn spill(&mut self) -> io::Result<&File> {
        let file = self.file.take().map_or_else(tempfile::tempfile, Ok)?;
        let file = self.file.insert(file);
        for block in self.pending.chunks(HOLE_SIZE) {
            if is_run_of(0, block) {
                file.seek(SeekFrom::Current(block.len() as i64))?;
            } else {
                file.write_all(block)?;
            }
        }
        self.spilled += self.pending.len() as u64;
        self.pending.clear();
        Ok(file)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.pending.len() == self.memory_limit() {
            self.make_room()?;
        }
        let taken = bytes.len().min(self.memory_limit() - self.pending.len());
        self.pending.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether `bytes` is not empty and holds nothing but `value`.
pub(super) fn is_run_of(value: u8, bytes: &[u8]) -> bool {
    // Comparing the slice with itself shifted by one is a single memcmp.
    bytes.first() == Some(&value) && bytes[1..] == bytes[..bytes.len() - 1]
}

pub(super) fn blame_temporary_folder(error: io::Error) -> io::Error {
    let message = format!(
        "cannot keep the unpacked data in {}: {error}; set TMPDIR to a writable folder with enough room",
        std::env::temp_dir().display()
    );
    io::Error::new(error.kind(), message)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spooled(bytes: &[u8]) -> Bytes {
        let mut spool = Spool::default();
        spool.write_all(bytes).unwrap();
        assert_eq!(spool.len(), bytes.len() as u64);
        spool.finish().unwrap()
    }

    #[test]
    fn a_little_stays_in_memory() {
        assert!(matches!(spooled(b"abc"), Bytes::Owned(bytes) if bytes == b"abc"));
    }

    #[test]
    fn a_lot_goes_to_a_file_and_keeps_its_zeros() {
        let mut bytes = vec![0; 2 * MEMORY_LIMIT + 5];
        bytes[HOLE_SIZE + 1] = 1;
        bytes[MEMORY_LIMIT] = 2;
        assert!(matches!(spooled(&bytes), Bytes::Mapped(map) if *map == *bytes));
    }

    #[test]
    fn a_full_disk_is_blamed_on_tmpdir() {
        let error = blame_temporary_folder(io::ErrorKind::StorageFull.into());
        assert!(error.to_string().contains("set TMPDIR"));
    }
}
