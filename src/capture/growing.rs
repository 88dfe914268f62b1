//! A stream that is unpacked into a temporary file only as far as someone reads it.
//!
//! The file is mapped once, at the greatest size that it can reach, so that slices of it stay valid while it grows.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::spool::{Bytes, blame_temporary_folder, is_run_of};
use super::stream::{Limits, Progress, Stream};
use crate::fault::{Fault, Place};

/// An unlinked temporary file with its map.
pub(super) struct Store {
    file: File,
    map: Bytes,
    /// How much of the map may be read.
    length: AtomicUsize,
}

impl Store {
    pub fn new(head: &[u8]) -> io::Result<Self> {
        let file = tempfile::tempfile()?;
        let most = usize::try_from(Limits::DEFAULT.total).map_err(io::Error::other)?;
        let store = Self {
            map: Bytes::map_ahead(&file, most)?,
            file,
            length: AtomicUsize::new(0),
        };
        store.append(head).map(|()| store)
    }

    fn bytes(&self) -> &[u8] {
        &self.map[..self.length.load(Ordering::Acquire)]
    }

    /// Zeros are left as a hole.
    fn append(&self, chunk: &[u8]) -> io::Result<()> {
        let start = self.bytes().len();
        let end = start + chunk.len();
        if is_run_of(0, chunk) {
            self.file.set_len(end as u64)?;
        } else {
            self.file.write_all_at(chunk, start as u64)?;
        }
        self.length.store(end, Ordering::Release);
        Ok(())
    }
}

pub(crate) struct Growing {
    store: Store,
    /// `None` once it has ended, which also frees the decoder's window.
    stream: Mutex<Option<Box<Stream>>>,
    /// The bits of a float. It lies outside the lock, which a slow pipe may hold for long.
    share_read: AtomicU64,
    damage: OnceLock<Fault>,
}

impl Growing {
    /// `store` holds all that `stream` has given so far.
    pub(super) fn new(store: Store, stream: Stream) -> Self {
        Self {
            store,
            stream: Mutex::new(Some(Box::new(stream))),
            share_read: AtomicU64::new(0),
            damage: OnceLock::new(),
        }
    }

    /// All that has been unpacked.
    pub(super) fn bytes(&self) -> &[u8] {
        self.store.bytes()
    }

    /// As [`bytes`](Self::bytes), once there are `length` of them or the stream has ended.
    pub(super) fn grow_to(&self, length: usize) -> &[u8] {
        while self.bytes().len() < length {
            let mut running = self.stream();
            // Another thread may have done the work while this one waited.
            let Some(stream) = running.as_mut().filter(|_| self.bytes().len() < length) else {
                break;
            };
            match self.append_chunk(stream) {
                Ok(true) => {}
                outcome => {
                    self.note_end(stream, outcome.err(), self.bytes().len());
                    *running = None;
                }
            }
        }
        self.bytes()
    }

    /// False at the stream's end.
    fn append_chunk(&self, stream: &mut Stream) -> io::Result<bool> {
        let Some(chunk) = stream.next_chunk()? else {
            return Ok(false);
        };
        self.store.append(chunk).map_err(blame_temporary_folder)?;
        // The end of a pipe may always be near.
        let share = stream.share_read().unwrap_or(1.0);
        self.share_read.store(share.to_bits(), Ordering::Relaxed);
        Ok(true)
    }

    /// Reads on to the checksum of what has been unpacked, or to the end of a pipe, and keeps none of it.
    pub(super) fn finish(&self, drains_pipe: bool, progress: Progress<'_>) {
        let Some(mut stream) = self.stream().take() else {
            return;
        };
        let (mut length, mut error) = (self.bytes().len(), None);
        while stream.is_within_frame() || drains_pipe && stream.is_pipe() {
            match stream.next_chunk() {
                Ok(Some(chunk)) => length += chunk.len(),
                Ok(None) => break,
                Err(failure) => error = Some(failure),
            }
            stream.report(progress);
        }
        self.note_end(&stream, error, length);
    }

    pub(super) fn damage(&self) -> Option<Fault> {
        self.damage.get().cloned()
    }

    pub(super) fn share_read(&self) -> f64 {
        f64::from_bits(self.share_read.load(Ordering::Relaxed))
    }

    fn note_end(&self, stream: &Stream, error: Option<io::Error>, length: usize) {
        let error = error.map(|error| error.to_string());
        if let Some(cause) = error.or_else(|| stream.damage().map(String::from)) {
            let fault = Fault::in_file(Place::Byte(length as u64), cause);
            self.damage.get_or_init(|| fault);
        }
    }

    fn stream(&self) -> MutexGuard<'_, Option<Box<Stream>>> {
        self.stream.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
