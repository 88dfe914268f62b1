//! A file to records, and records to an index of submissions and of each page's writes.

mod aub;
pub(crate) mod dump;
mod extents;
mod foreign;
mod hex;
mod index;
mod input;
mod mapped;
mod mapping;
mod open;
mod pages;
mod physical;
mod spool;
mod transcript;
mod unpack;
pub(crate) mod writer;

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

pub use index::Submission;
pub(crate) use index::{Entry, Space, Start, Stop, View};
pub(crate) use input::{Input, kernel_dump_path};
pub(crate) use mapped::{Change, MappedFile};
pub(crate) use open::Remedy;
pub use open::{CaptureError, OpenOptions};
pub(crate) use pages::{Epoch, PAGE_MASK, PAGE_SIZE, Page, Physical, Pool};
pub(crate) use spool::{Bytes, Spool};

use crate::device::Device;
use crate::fault::Fault;
use dump::{Driver, HangDump};
use extents::Extents;
use index::Index;
use mapping::Moment;
use transcript::Transcript;

/// An AUB trace, a kernel hang dump, the text of a Mesa decoder or a bare batch buffer.
///
/// A trace is indexed as it is walked, so opening one takes the same time at any size.
pub struct Capture {
    name: String,
    device: Device,
    origin: Origin,
    contents: Contents,
    indexing: RwLock<Indexing>,
    mapped: Option<Arc<MappedFile>>,
    stream_damage: Option<Fault>,
}

/// What a capture says about where it comes from.
pub(crate) struct Origin {
    pub pci_id: Option<u16>,
    pub device: Option<Device>,
    pub program: Option<String>,
    pub writer: &'static str,
}

enum Contents {
    Trace(Bytes),
    BareBatch(Bytes, Extents),
    Dump(Box<HangDump>, Extents),
    Transcript(Transcript),
}

struct Indexing {
    index: Index,
    /// `None` once the index is whole.
    replay: Option<aub::Replay>,
    /// Why a compressed stream ended early, to report after all that it held.
    cut: Option<Fault>,
}

impl Capture {
    /// The GPU that the capture is decoded for.
    pub fn device(&self) -> Device {
        self.device
    }

    /// The file's name as it was given, with control characters escaped.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its submissions in file order, without decoding their commands. Damage shows only in [`Decoder::events`](crate::Decoder::events).
    pub fn submissions(&self) -> impl Iterator<Item = Submission> {
        let entries = (0..).map_while(|position| self.entry(position));
        entries.filter_map(|entry| match entry {
            Entry::Submission(submission) => Some(*submission),
            Entry::Comment(_) | Entry::Fault(_) => None,
        })
    }

    pub(crate) fn origin(&self) -> &Origin {
        &self.origin
    }

    /// What kind of file this is, in words.
    pub(crate) fn format(&self) -> &'static str {
        match &self.contents {
            Contents::Trace(_) => "AUB trace",
            Contents::BareBatch(..) => "bare batch",
            Contents::Transcript(_) => "decoded text",
            Contents::Dump(dump, _) => match dump.driver {
                Driver::I915 => "i915 error state",
                Driver::Xe => "Xe devcoredump",
            },
        }
    }

    /// The registers and buffers, if this is a hang dump.
    pub(crate) fn dump(&self) -> Option<&HangDump> {
        match &self.contents {
            Contents::Dump(dump, _) => Some(dump),
            Contents::Trace(_) | Contents::BareBatch(..) | Contents::Transcript(_) => None,
        }
    }

    /// Gives a hang dump a submission for each buffer that may hold commands, after those that ran.
    pub(crate) fn list_every_buffer(&mut self) {
        if let (Contents::Dump(dump, _), Ok(indexing)) = (&self.contents, self.indexing.get_mut()) {
            dump::list_other_buffers(dump, &mut indexing.index);
        }
    }

    /// Whether memory is missing by the nature of the capture, so that a jump to it is no error.
    pub(crate) fn is_partial(&self) -> bool {
        !matches!(self.contents, Contents::Trace(_))
    }

    /// Whether it is a decoder's text, which may leave out dwords of a command and go on with the next.
    pub(crate) fn is_transcript(&self) -> bool {
        matches!(self.contents, Contents::Transcript(_))
    }

    /// Why a compressed stream ended early. It is known from the start, but is the last of the entries.
    pub(crate) fn stream_damage(&self) -> Option<&Fault> {
        self.stream_damage.as_ref()
    }

    /// Whether it goes on reading its file. Text is read whole when it is opened.
    pub(crate) fn is_mapped(&self) -> bool {
        self.mapped.is_some()
    }

    /// Whether the file has been written anew since it was opened, so that reading on would mix two recordings.
    pub(crate) fn is_overwritten(&self) -> bool {
        let change = self.mapped.as_deref().and_then(MappedFile::change);
        change == Some(Change::Overwritten)
    }

    /// The bytes that the index points into.
    pub(crate) fn bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Trace(bytes) | Contents::BareBatch(bytes, _) => bytes,
            Contents::Dump(dump, _) => &dump.contents,
            Contents::Transcript(transcript) => transcript.bytes(),
        }
    }

    /// The entry at `position` in file order, reading the file as far as that takes.
    pub(crate) fn entry(&self, position: usize) -> Option<Entry> {
        loop {
            let offset = {
                let Indexing { index, replay, .. } = &*self.indexed();
                if let Some(entry) = index.entries.get(position) {
                    return Some(entry.clone());
                }
                replay.as_ref().map(aub::Replay::offset)
            };
            // The slow part, which is first touching the file, holds no lock that rendering threads wait for.
            let end = offset.map_or(0, |offset| aub::end_of_writes(self.bytes(), offset));
            let Indexing { index, replay, cut } = &mut *self
                .indexing
                .write()
                .unwrap_or_else(PoisonError::into_inner);
            if index.entries.len() <= position
                && !replay
                    .as_mut()
                    .is_some_and(|replay| replay.run_past(end, self.bytes(), index))
            {
                *replay = None;
                index.report(cut.take()?);
            }
        }
    }

    /// The share of the file that has been indexed, from 0 to 1.
    pub(crate) fn indexed_share(&self) -> f64 {
        self.indexed().replay.as_ref().map_or(1.0, |replay| {
            replay.offset() as f64 / self.bytes().len() as f64
        })
    }

    /// What was written of the page that holds `address`. Of a partial capture's page, only the unbroken run around it.
    pub(crate) fn page(&self, view: &View, space: Space, address: u64) -> Option<Page<'_>> {
        if let Contents::BareBatch(_, extents) | Contents::Dump(_, extents) = &self.contents {
            return extents.page(self.bytes(), view, space, address);
        }
        if let Contents::Transcript(transcript) = &self.contents {
            return transcript.page(view, space, address);
        }
        let pages = &self.indexed().index.pages;
        let at = Moment {
            pages,
            file: self.bytes(),
            epoch: view.epoch,
        }
        .translate(view.mapping(space), address)?;
        pages.page(self.bytes(), at, view.epoch)
    }

    /// Whether page tables map `address`, written or not; `None` if the capture has no tables.
    pub(crate) fn maps(&self, view: &View, address: u64) -> Option<bool> {
        if matches!(view.process, mapping::Mapping::Flat(_)) {
            return None;
        }
        let moment = Moment {
            pages: &self.indexed().index.pages,
            file: self.bytes(),
            epoch: view.epoch,
        };
        Some(moment.translate(view.process, address).is_some())
    }

    fn indexed(&self) -> RwLockReadGuard<'_, Indexing> {
        self.indexing.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Capture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Capture")
            .field("name", &self.name)
            .field("device", &self.device)
            .finish_non_exhaustive()
    }
}
