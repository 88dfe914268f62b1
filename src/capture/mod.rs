//! A file to records, and records to an index of submissions and of each page's writes.

mod aub;
mod codec;
pub(crate) mod dump;
mod extents;
mod foreign;
mod growing;
mod hex;
mod history;
mod identifier;
mod index;
mod input;
mod mapped;
mod mapping;
mod open;
mod pages;
mod physical;
mod seekable;
mod spool;
mod stream;
mod trace_file;
mod transcript;
mod units;
pub(crate) mod writer;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use crossbeam_utils::CachePadded;

pub(crate) use identifier::{driver_in, frame_in};
pub use index::Submission;
pub(crate) use index::{Entry, Space, Start, Stop, View};
pub(crate) use input::{Input, kernel_dump_path};
pub(crate) use mapped::{Change, MappedFile};
pub(crate) use open::Remedy;
pub use open::{CaptureError, OpenOptions};
pub(crate) use pages::{Epoch, PAGE_MASK, PAGE_SIZE, Page, Physical, Pool};
pub(crate) use spool::{Bytes, Spool};
pub(crate) use trace_file::{Finish, TraceFile};

use crate::device::Device;
use crate::fault::Fault;
use dump::{Driver, HangDump};
use extents::Extents;
use index::Index;
use mapping::Moment;
use trace_file::Source;
use transcript::Transcript;

/// A shorter trace is indexed before a thread has started.
const MIN_BYTES_INDEXED_AHEAD: usize = 16 << 20;
/// A user who reads only the first screens of a huge trace should not have all of it fetched from the disk.
const MAX_BYTES_INDEXED_AHEAD: usize = 1 << 30;

/// An AUB trace, a kernel hang dump, the text of a Mesa decoder or a bare batch buffer.
///
/// A trace is unpacked and indexed as it is walked, so opening one takes the same time at any size.
pub struct Capture {
    name: String,
    device: Device,
    origin: Origin,
    contents: Contents,
    /// Every reader writes to the lock, so it lies apart from the fields that they only read.
    indexing: CachePadded<RwLock<Indexing>>,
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

impl Origin {
    /// Whether the trace's comments hold the names of its kernels.
    pub fn names_kernels(&self) -> bool {
        self.writer == aub::COMPUTE_RUNTIME
    }

    pub fn is_intel_dump_gpu(&self) -> bool {
        self.writer == aub::MESA
    }

    /// Whether its writer files all of a process's work on an engine under one context.
    pub fn merges_contexts(&self) -> bool {
        self.is_intel_dump_gpu()
    }
}

enum Contents {
    Trace(Arc<TraceFile>),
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

    /// Reads the file to its end, and tells whether it is cut short or corrupt as a packed stream.
    ///
    /// A checksum lies behind all that it covers, so only this, or a walk to the end, shows that early answers can be trusted.
    ///
    /// # Errors
    ///
    /// With the place and the cause. Other damage shows only in [`Decoder::events`](crate::Decoder::events).
    pub fn verify(&self) -> Result<(), Fault> {
        self.entry(usize::MAX);
        let damage = self.trace_file().and_then(|file| file.damage());
        damage
            .or_else(|| self.stream_damage.clone())
            .map_or(Ok(()), Err)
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

    /// A trace's file, which may have damage that no walk has reached.
    pub(crate) fn trace_file(&self) -> Option<&Arc<TraceFile>> {
        match &self.contents {
            Contents::Trace(file) => Some(file),
            _ => None,
        }
    }

    /// Why a compressed stream that was read whole ended early. It is known from the start, but is the last of the entries.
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

    /// The text of an [`Entry::Comment`].
    pub(crate) fn comment(&self, range: Range<usize>) -> Cow<'_, [u8]> {
        self.source().get(range).unwrap_or_default()
    }

    /// How much of the capture `submission` can draw on: a trace up to there, and all of anything else.
    pub(crate) fn bytes_before(&self, submission: &Submission) -> u64 {
        match self.source() {
            Source::Slice(bytes) if self.is_partial() => bytes.len() as u64,
            _ => submission.offset as u64,
        }
    }

    /// The start of the file, as far as it lies in memory in one piece. It may grow, but never moves, and holds every [`Page::Whole`].
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        match self.source() {
            Source::Slice(bytes) => bytes,
            Source::Seekable(file) => file.resident(),
        }
    }

    /// The bytes that the index points into.
    #[inline]
    fn source(&self) -> Source<'_> {
        match &self.contents {
            Contents::Trace(file) => file.source(),
            Contents::BareBatch(bytes, _) => Source::Slice(bytes),
            Contents::Dump(dump, _) => Source::Slice(&dump.contents),
            Contents::Transcript(transcript) => Source::Slice(transcript.bytes()),
        }
    }

    /// The entry at `position` in file order, reading the file as far as that takes.
    pub(crate) fn entry(&self, position: usize) -> Option<Entry> {
        loop {
            let offset = {
                let Indexing { index, replay, cut } = &*self.indexed();
                match (index.entries.get(position), replay) {
                    (Some(entry), _) => return Some(entry.clone()),
                    (None, Some(replay)) => replay.offset(),
                    (None, None) => {
                        let cut = cut.as_ref().filter(|_| position == index.entries.len());
                        return cut.map(|cut| Entry::Fault(Box::new(cut.clone())));
                    }
                }
            };
            self.index_more(self.trace_file()?, offset);
        }
    }

    /// Adds the records at `offset` to the index, unless another thread has done so meanwhile.
    fn index_more(&self, file: &TraceFile, offset: usize) {
        // The slow part, which is unpacking or first touching the file, holds no lock that rendering threads wait for.
        let records = aub::Records::read(file, offset);
        let indexing = self.indexing.write();
        let Indexing { index, replay, cut } =
            &mut *indexing.unwrap_or_else(PoisonError::into_inner);
        if let Some(running) = replay.as_mut().filter(|replay| replay.offset() == offset)
            && !records.is_some_and(|records| running.run(&records, file.source(), index))
        {
            *replay = None;
            *cut = cut.take().or_else(|| file.damage());
        }
    }

    fn long_plain_trace(&self) -> Option<&Arc<TraceFile>> {
        let is_long = |file: &&Arc<TraceFile>| matches!(&***file, TraceFile::Whole(bytes) if bytes.len() > MIN_BYTES_INDEXED_AHEAD);
        self.trace_file().filter(is_long)
    }

    /// Indexes a long plain trace until `is_done`, so that no other thread has to wait for that.
    pub(crate) fn index_ahead(&self, is_done: &AtomicBool) {
        let next_offset = || self.indexed().replay.as_ref().map(aub::Replay::offset);
        while let Some(file) = self.long_plain_trace()
            && !is_done.load(Ordering::Relaxed)
            && let Some(offset) = next_offset().filter(|offset| *offset < MAX_BYTES_INDEXED_AHEAD)
        {
            self.index_more(file, offset);
        }
    }

    /// The share of the file that has been indexed, from 0 to 1.
    pub(crate) fn indexed_share(&self) -> f64 {
        let offset = self.indexed().replay.as_ref().map(aub::Replay::offset);
        let place = self.trace_file().zip(offset);
        place.map_or(1.0, |(file, offset)| file.share_before(offset))
    }

    /// What was written of the page that holds `address`. Of a partial capture's page, only the unbroken run around it.
    pub(crate) fn page(&self, view: &View, space: Space, address: u64) -> Option<Page<'_>> {
        match &self.contents {
            Contents::BareBatch(bytes, extents) => {
                return extents.page(bytes, view, space, address);
            }
            Contents::Dump(dump, extents) => {
                return extents.page(&dump.contents, view, space, address);
            }
            Contents::Transcript(transcript) => return transcript.page(view, space, address),
            Contents::Trace(_) => {}
        }
        let pages = &self.indexed().index.pages;
        let at = Moment {
            pages,
            file: self.source(),
            epoch: view.epoch,
        }
        .translate(view.mapping(space), address)?;
        pages.page(self.source(), at, view.epoch)
    }

    /// Where a partial capture's memory goes on within `length` bytes of `address`, which it lacks.
    pub(crate) fn next_held(
        &self,
        view: &View,
        space: Space,
        address: u64,
        length: usize,
    ) -> Option<u64> {
        let mut later = address + 1..address + length as u64;
        match &self.contents {
            Contents::BareBatch(_, extents) | Contents::Dump(_, extents)
                if !extents.has_start_in(later.clone()) =>
            {
                None
            }
            _ => later.find(|at| self.page(view, space, *at).is_some()),
        }
    }

    /// Whether page tables map `address`, written or not; `None` if the capture has no tables.
    pub(crate) fn maps(&self, view: &View, address: u64) -> Option<bool> {
        if matches!(view.process, mapping::Mapping::Flat(_)) {
            return None;
        }
        let moment = Moment {
            pages: &self.indexed().index.pages,
            file: self.source(),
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
