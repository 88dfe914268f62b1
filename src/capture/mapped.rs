//! Tells whether a mapped file has changed under its map.

use std::fs::{File, Metadata};
use std::io;
use std::os::unix::fs::FileExt;
use std::time::SystemTime;

/// How much of a file's end is kept, to tell a recording that went on from a new one.
const TAIL_SIZE: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// More has been added, which the map does not show.
    Grown,
    /// The map shows other bytes than it did, or reaches past the file's end.
    Overwritten,
}

/// A file, and what it was like when it was mapped.
#[derive(Debug)]
pub(crate) struct MappedFile {
    file: File,
    size: u64,
    modified: SystemTime,
    tail: Vec<u8>,
}

impl MappedFile {
    pub(super) fn new(file: File, metadata: &Metadata) -> io::Result<Self> {
        Ok(Self {
            size: metadata.len(),
            modified: metadata.modified()?,
            tail: read_tail(&file, metadata.len())?,
            file,
        })
    }

    /// It never touches the map. A new file that takes this one's name is no change, since the map keeps the old one.
    pub(crate) fn change(&self) -> Option<Change> {
        let now = self.file.metadata().ok()?;
        if now.len() == self.size && now.modified().ok()? == self.modified {
            return None;
        }
        let has_same_tail = read_tail(&self.file, self.size).is_ok_and(|tail| tail == self.tail);
        Some(if now.len() > self.size && has_same_tail {
            Change::Grown
        } else {
            Change::Overwritten
        })
    }
}

fn read_tail(file: &File, size: u64) -> io::Result<Vec<u8>> {
    let length = size.min(TAIL_SIZE);
    let mut tail = vec![0; length as usize];
    file.read_exact_at(&mut tail, size - length)?;
    Ok(tail)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_recording_that_goes_on_differs_from_a_new_one() {
        let change = |new: &[u8]| {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, b"first").unwrap();
            let metadata = file.as_file().metadata().unwrap();
            let mapped = MappedFile::new(file.reopen().unwrap(), &metadata).unwrap();
            assert_eq!(mapped.change(), None);
            std::fs::write(&file, new).unwrap();
            mapped.change()
        };
        assert_eq!(change(b"first and more"), Some(Change::Grown));
        assert_eq!(change(b"another, longer"), Some(Change::Overwritten));
        assert_eq!(change(b"fir"), Some(Change::Overwritten));
    }
}
