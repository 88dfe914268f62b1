//! A file in zstd's seekable format, as `record` writes it. Any part is had by unpacking one frame, so it needs no temporary file.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::codec::{Compression, SEEK_TABLE_MAGIC, SEEKABLE_MAGIC};
use super::spool::{Bytes, Window};
use super::stream::{Limits, describe_damage};
use crate::fault::{Fault, Place};

/// A file with larger frames is read as a stream.
const MAX_FRAME_BYTES: usize = 64 << 20;
/// Frames are joined up to this size, to get past damage in the records.
const MAX_WINDOW_BYTES: usize = 512 << 20;
/// Frames within this much of the start are unpacked on opening, and stay. That is all of a short trace, and what a long one sets up.
const RESIDENT_BYTES: usize = 16 << 20;
/// Of the others, the most recent stay, up to this size.
const RECENT_BYTES: usize = 16 << 20;
/// A frame that is unpacked more often than queries walk a trace holds something that draws keep coming back to.
const MAX_UNPACKINGS: u8 = 4;

struct Frame {
    packed: Range<usize>,
    unpacked: Range<usize>,
}

pub(crate) struct Seekable {
    file: Bytes,
    frames: Vec<Frame>,
    resident: Vec<u8>,
    cache: Mutex<Cache>,
    damage: OnceLock<Fault>,
}

#[derive(Default)]
struct Cache {
    /// Frames by number, the latest used first.
    recent: VecDeque<(usize, Arc<Vec<u8>>)>,
    unpackings: FxHashMap<usize, u8>,
    /// What is read from frames past [`MAX_UNPACKINGS`], so that no working set makes them be unpacked for ever.
    kept: FxHashMap<Range<usize>, Box<[u8]>>,
}

impl Seekable {
    /// `None` unless `file` ends in a seek table that accounts for all of it, within the limits.
    pub(super) fn new(file: Bytes) -> Option<Self> {
        let frames = seek_table(&file)?;
        let (read, written) = (file.len() as u64, frames.last()?.unpacked.end as u64);
        let is_within_limits = Limits::DEFAULT.exceeded(read, written, 0).is_none()
            && (frames.iter()).all(|frame| frame.unpacked.len() <= MAX_FRAME_BYTES);
        let mut file = is_within_limits.then(|| Self {
            file,
            frames,
            resident: Vec::new(),
            cache: Mutex::default(),
            damage: OnceLock::new(),
        })?;
        let first = &file.frames[..file.frame_at(RESIDENT_BYTES)];
        let mut resident = Vec::with_capacity(file.len().min(RESIDENT_BYTES));
        for bytes in first.iter().map_while(|frame| file.unpack(frame)) {
            resident.extend_from_slice(&bytes);
        }
        file.resident = resident;
        Some(file)
    }

    /// The start of the file, which stays unpacked.
    pub(super) fn resident(&self) -> &[u8] {
        &self.resident
    }

    pub(super) fn len(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.unpacked.end)
    }

    /// The first damaged frame that has been met. The file ends there.
    pub(super) fn damage(&self) -> Option<Fault> {
        self.damage.get().cloned()
    }

    /// The rest of the frame that holds `offset`, and of as many more as it takes to make `wanted` bytes.
    pub(super) fn rest(&self, offset: usize, wanted: usize) -> Window<'_> {
        let first = self.rest_of_frame(offset);
        if first.len() >= wanted || first.is_empty() {
            return first;
        }
        let mut joined = first.to_vec();
        while joined.len() < wanted.min(MAX_WINDOW_BYTES) {
            let more = self.rest_of_frame(offset + joined.len());
            if more.is_empty() {
                break;
            }
            joined.extend_from_slice(&more);
        }
        Window::Shared(Arc::new(joined), 0)
    }

    pub(super) fn get(&self, range: Range<usize>) -> Option<Cow<'_, [u8]>> {
        if let Some(bytes) = self.resident.get(range.clone()) {
            return Some(Cow::Borrowed(bytes));
        }
        if let Some(kept) = self.cache().kept.get(&range) {
            return Some(Cow::Owned(kept.to_vec()));
        }
        let bytes = self
            .rest(range.start, range.len())
            .get(..range.len())?
            .to_vec();
        let (number, mut cache) = (self.frame_at(range.start), self.cache());
        if cache.unpackings.get(&number) > Some(&MAX_UNPACKINGS) {
            cache.kept.insert(range, bytes.as_slice().into());
        }
        Some(Cow::Owned(bytes))
    }

    fn frame_at(&self, offset: usize) -> usize {
        (self.frames).partition_point(|frame| frame.unpacked.end <= offset)
    }

    /// Empty at the end of the file, and in a damaged frame.
    fn rest_of_frame(&self, offset: usize) -> Window<'_> {
        if offset < self.resident.len() {
            return Window::Borrowed(&self.resident[offset..]);
        }
        let number = self.frame_at(offset);
        let window = self.frames.get(number).and_then(|frame| {
            Some(Window::Shared(
                self.recent(number)?,
                offset - frame.unpacked.start,
            ))
        });
        window.unwrap_or(Window::Borrowed(&[]))
    }

    fn recent(&self, number: usize) -> Option<Arc<Vec<u8>>> {
        let mut cache = self.cache();
        if let Some(at) = cache.recent.iter().position(|(known, _)| *known == number) {
            let entry = cache.recent.remove(at)?;
            cache.recent.push_front(entry.clone());
            return Some(entry.1);
        }
        let bytes = Arc::new(self.unpack(&self.frames[number])?);
        let count = cache.unpackings.entry(number).or_default();
        *count = count.saturating_add(1);
        cache.make_room();
        cache.recent.push_front((number, bytes.clone()));
        Some(bytes)
    }

    /// zstd verifies the frame's checksum, so nothing wrong is ever handed out.
    fn unpack(&self, frame: &Frame) -> Option<Vec<u8>> {
        let length = frame.unpacked.len();
        let why = match zstd::bulk::decompress(&self.file[frame.packed.clone()], length) {
            Ok(bytes) if bytes.len() == length => return Some(bytes),
            Ok(_) => "a frame is shorter than its seek table says".into(),
            Err(error) => error.to_string(),
        };
        let (read, written) = (frame.packed.start as u64, frame.unpacked.start as u64);
        let cause = describe_damage(
            Compression::Zstd,
            &format!("is corrupt ({why})"),
            read,
            written,
        );
        (self.damage).get_or_init(|| Fault::in_file(Place::Byte(written), cause));
        None
    }

    fn cache(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Cache {
    fn make_room(&mut self) {
        /// The list is searched from end to end, so tiny frames must not make it long.
        const MAX_FRAMES: usize = 64;
        self.recent.truncate(MAX_FRAMES);
        let mut size: usize = self.recent.iter().map(|(_, bytes)| bytes.len()).sum();
        while size >= RECENT_BYTES
            && let Some((_, bytes)) = self.recent.pop_back()
        {
            size -= bytes.len();
        }
    }
}

/// The table is a skippable frame: a header, each frame's two sizes, their count, a byte of flags and a magic number.
fn seek_table(file: &[u8]) -> Option<Vec<Frame>> {
    const HEADER_BYTES: usize = 8;
    const HAS_CHECKSUMS: u8 = 1 << 7;
    let number =
        |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let (before, footer) = file.split_last_chunk::<9>()?;
    // A table's own checksums would stand in for the frames', and are not read here.
    if number(footer, 5)? != SEEKABLE_MAGIC || footer[4] & HAS_CHECKSUMS != 0 {
        return None;
    }
    let table_bytes = (number(footer, 0)? as usize)
        .checked_mul(8)?
        .checked_add(HEADER_BYTES)?;
    let (packed_frames, table) = before.split_at(before.len().checked_sub(table_bytes)?);
    if number(table, 0)? != SEEK_TABLE_MAGIC {
        return None;
    }
    let (mut frames, mut packed, mut unpacked) = (Vec::new(), 0..0_usize, 0..0_usize);
    for entry in table[HEADER_BYTES..].chunks(8) {
        packed = packed.end..packed.end.checked_add(number(entry, 0)? as usize)?;
        unpacked = unpacked.end..unpacked.end.checked_add(number(entry, 4)? as usize)?;
        frames.push(Frame {
            packed: packed.clone(),
            unpacked: unpacked.clone(),
        });
    }
    (packed.end == packed_frames.len()).then_some(frames)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::writer::{Packing, Sink};

    const FRAME: usize = 2 << 20;

    /// Each byte holds the number of its frame.
    fn packed(frames: u8) -> Vec<u8> {
        let mut sink = Sink::new(Vec::new(), Packing::Zstd).unwrap();
        for number in 0..frames {
            sink.take(&mut vec![number; FRAME]).unwrap();
        }
        sink.finish().unwrap()
    }

    #[test]
    fn a_read_in_the_middle_unpacks_only_its_frames() {
        let file = Seekable::new(packed(30).into()).unwrap();
        assert_eq!(*file.get(20 * FRAME - 1..20 * FRAME + 1).unwrap(), [19, 20]);
        assert_eq!(file.cache().unpackings.len(), 2);
        assert_eq!(file.get(30 * FRAME - 1..30 * FRAME + 1), None);
    }

    #[test]
    fn a_working_set_in_more_frames_than_stay_is_not_unpacked_for_ever() {
        let file = Seekable::new(packed(40).into()).unwrap();
        for number in (0..40).cycle().take(40 * 10) {
            let start = number * FRAME;
            assert_eq!(*file.get(start..start + 1).unwrap(), [number as u8]);
        }
        let cache = file.cache();
        assert_eq!(cache.unpackings.values().max(), Some(&(MAX_UNPACKINGS + 1)));
        assert!(cache.recent.len() * FRAME <= RECENT_BYTES);
    }

    #[test]
    fn the_file_ends_at_a_frame_that_fails_its_checksum() {
        let mut bytes = packed(20);
        let end = seek_table(&bytes).unwrap()[15].packed.end;
        bytes[end - 1] ^= 1;
        let file = Seekable::new(bytes.into()).unwrap();
        assert_eq!(
            (file.rest(14 * FRAME, 1).len(), file.damage()),
            (FRAME, None)
        );
        assert_eq!(file.rest(0, usize::MAX).len(), 15 * FRAME);
        assert!(file.damage().unwrap().message.contains("checksum"));
    }

    #[test]
    fn a_table_that_leaves_out_frames_is_not_trusted() {
        assert!(Seekable::new([packed(1), packed(1)].concat().into()).is_none());
    }
}
