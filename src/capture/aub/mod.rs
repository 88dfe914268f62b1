//! AUB traces: a log of memory and register writes, replayed into an index.

mod execlist;
mod origin;
mod record;
mod records;

use std::ops::Range;

pub(super) use execlist::is_context_image;
pub(super) use origin::{COMPUTE_RUNTIME, MESA, origin};
pub(super) use records::Records;

use super::Origin;
use super::index::{Entry, Index, Start, View};
use super::mapping::{Mapping, Moment};
use super::pages::{PAGE_MASK, PAGE_SIZE, Pool};
use super::trace_file::Source;
use crate::device::{Device, Engine, EngineClass, Generation};
use crate::fault::{Fault, FaultKind, Place};
use execlist::{Descriptor, Execlists};
use record::{FramingError, Record, Target};
use records::MemoryWrites;

/// The one address space of a trace before Gen8.
const LEGACY_SPACE: Pool = Pool::Flat(0);
const FIFTH_LEVEL_HINT: u8 = 0x45;
/// How far past damage the next record is sought.
const MAX_DAMAGE_BYTES: usize = 256 << 20;

/// Partly written pages, submissions and comments that the index may hold besides one for every few bytes read.
const SPARE_INDEX_ITEMS: usize = 1 << 21;
/// A real trace writes few pages in part, and spends a few hundred bytes on its smallest submission.
const BYTES_PER_INDEX_ITEM: usize = 256;

pub(super) fn is_trace(file: &[u8]) -> bool {
    record::starts_record(file)
}

/// Where records start in a file that does not open with one, if that is near its start.
pub(super) fn first_record(file: &[u8]) -> Option<usize> {
    record::resynchronise(file, 1 << 20)
}

/// Reads records into an index, no further than it is asked to.
pub(super) struct Replay {
    /// Of the next record.
    offset: usize,
    generation: Generation,
    execlists: Execlists,
    spare_items: usize,
}

impl Replay {
    fn new(generation: Generation) -> Self {
        Self {
            offset: 0,
            generation,
            execlists: Execlists::default(),
            spare_items: SPARE_INDEX_ITEMS,
        }
    }

    /// For a trace that `origin` wrote on `device`.
    pub fn of(origin: &Origin, device: Device) -> Self {
        let mut replay = Self::new(device.generation());
        replay.execlists.has_long_roots =
            origin.writer == origin::COMPUTE_RUNTIME && device.address_bits() > 48;
        replay
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// Replays `records`, which start at its offset. False if it can go no further.
    pub fn run(&mut self, records: &Records<'_>, file: Source<'_>, index: &mut Index) -> bool {
        let most = self.spare_items + self.offset / BYTES_PER_INDEX_ITEM;
        if index.pages.pieced_count() + index.entries.len() > most {
            let message = format!(
                "stopped here: more pages and submissions than the limit of {most} for so few bytes"
            );
            let fault = Fault::in_file(Place::Byte(self.offset as u64), message);
            index.entries.push(Entry::Fault(Box::new(Fault {
                kind: FaultKind::Limit,
                ..fault
            })));
            return false;
        }
        for writes in &records.writes {
            self.write_all(writes, file, index);
        }
        if let Some(rest) = records.other() {
            self.step(rest, file, index);
        }
        true
    }

    fn write_all(&mut self, writes: &MemoryWrites, file: Source<'_>, index: &mut Index) {
        let MemoryWrites {
            target,
            address,
            ref data,
            length,
            count,
        } = *writes;
        let starts = (data.start..).step_by(length).take(count);
        if let Some(pool) = pool_of(target).filter(|_| count > 1 && target.hint != FIFTH_LEVEL_HINT)
        {
            index
                .pages
                .write_pages(pool.at(address), starts, index.epoch());
            self.offset += count * length;
            return;
        }
        for (page, start) in (0..).zip(starts) {
            let address = address.wrapping_add(page * PAGE_SIZE as u64);
            let outcome = self.write(target, address, start..start + data.len(), file, index);
            self.finish_record(length, outcome, index);
        }
    }

    fn step(&mut self, rest: &[u8], file: Source<'_>, index: &mut Index) {
        index.offset = self.offset;
        let (length, outcome) = match record::parse(rest) {
            Ok((record, length)) => (length, self.apply(record, rest, file, index)),
            Err(error) => {
                let (length, cause) = skip_damage(rest, &error);
                (length, Err(cause))
            }
        };
        self.finish_record(length, outcome, index);
    }

    #[inline]
    fn finish_record(&mut self, length: usize, outcome: Result<(), String>, index: &mut Index) {
        if let Err(cause) = outcome {
            index.report(Fault::in_file(Place::Byte(self.offset as u64), cause));
        }
        self.offset += length;
    }

    /// `rest` is the file from `record` on.
    fn apply(
        &mut self,
        record: Record<'_>,
        rest: &[u8],
        file: Source<'_>,
        index: &mut Index,
    ) -> Result<(), String> {
        let kind = || u16::from_le_bytes([rest[2], rest[3]]);
        let offset = self.offset;
        let in_file = |part: &[u8]| {
            let start = offset + (part.as_ptr().addr() - rest.as_ptr().addr());
            start..start + part.len()
        };
        match record {
            Record::MemoryWrite {
                target,
                address,
                data,
            } => self.write(target, address, in_file(data), file, index)?,
            Record::ScatteredWrite { target, pieces } => {
                // One bad piece does not void the others.
                let results = pieces
                    .into_iter()
                    .map(|(address, data)| self.write(target, address, in_file(data), file, index));
                results.fold(Ok(()), Result::and)?;
            }
            Record::RegisterWrite { offset, value } => {
                if let Some((engine, register)) = Engine::from_register(offset, self.generation) {
                    let group = self
                        .execlists
                        .write(engine, register, value, self.generation);
                    for &descriptor in &group {
                        self.submit(engine, descriptor, group.len() > 1, file, index);
                    }
                }
            }
            Record::Block {
                operation,
                ring,
                memory,
                address,
                data,
            } => block(operation, ring, memory, address, in_file(data), index)?,
            Record::Comment(text) => index.entries.push(Entry::Comment(in_file(text))),
            Record::Header { .. } | Record::Version { .. } | Record::Inert => {}
            Record::Unknown => {
                return Err(format!(
                    "skipped a record of the unknown kind {:04x}",
                    kind()
                ));
            }
            Record::Malformed => {
                return Err(format!(
                    "skipped a record of kind {:04x} whose contents do not fit its length",
                    kind()
                ));
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        target: Target,
        address: u64,
        source: Range<usize>,
        file: Source<'_>,
        index: &mut Index,
    ) -> Result<(), String> {
        let pool = match (target.space, pool_of(target)) {
            (_, Some(pool)) => pool,
            (0, _) => return write_through_ggtt(address, source, file, index),
            (space, _) => {
                return Err(format!(
                    "skipped a write to {address:#x} in the unknown address space {space}"
                ));
            }
        };
        if target.hint == FIFTH_LEVEL_HINT {
            self.execlists
                .fifth_level_tables
                .insert(pool.at(address & !PAGE_MASK));
        }
        index.pages.write(pool.at(address), source, index.epoch());
        Ok(())
    }

    fn submit(
        &mut self,
        engine: Engine,
        descriptor: Descriptor,
        is_in_group: bool,
        file: Source<'_>,
        index: &mut Index,
    ) {
        let now = Moment {
            pages: &index.pages,
            file,
            epoch: index.epoch(),
        };
        let context = u64::from(engine.tile()) << 32 | descriptor.context_address();
        match self.execlists.run(descriptor, engine.tile(), now) {
            // aubstream names every context of a group each time, though only one has new work.
            Ok((Start::Ring { length: 0, .. }, _)) if is_in_group => {}
            Ok((start, view)) => {
                index.submit(engine, context, start, view);
            }
            Err(message) => {
                let number = index.submit(
                    engine,
                    context,
                    Start::Nowhere,
                    View::flat(index.epoch(), LEGACY_SPACE),
                );
                let place = Place::Byte(self.offset as u64);
                index.report(Fault {
                    kind: FaultKind::BadContext,
                    place,
                    submission: Some(number),
                    message,
                });
            }
        }
    }
}

/// `None` unless the target's addresses are physical.
fn pool_of(target: Target) -> Option<Pool> {
    Some(match target.space {
        1 => Pool::Local,
        // The other numbers only label the levels of page tables.
        2 | 6 | 8 | 9 | 10 => Pool::System,
        4 => Pool::GgttEntries,
        _ => return None,
    })
}

fn write_through_ggtt(
    mut address: u64,
    mut source: Range<usize>,
    file: Source<'_>,
    index: &mut Index,
) -> Result<(), String> {
    let mut result = Ok(());
    while !source.is_empty() {
        let length = source.len().min(PAGE_SIZE - (address & PAGE_MASK) as usize);
        let now = Moment {
            pages: &index.pages,
            file,
            epoch: index.epoch(),
        };
        match now.translate(Mapping::Ggtt { tile: 0 }, address) {
            Some(at) => index
                .pages
                .write(at, source.start..source.start + length, index.epoch()),
            None if result.is_ok() => {
                result = Err(format!(
                    "skipped a write to {address:#x}, which the GGTT does not map"
                ))
            }
            None => {}
        }
        source.start += length;
        address = address.wrapping_add(length as u64);
    }
    result
}

/// A block of a trace before Gen8: data for the flat space, or a ring to run.
fn block(
    operation: u8,
    ring: u8,
    memory: u8,
    address: u64,
    source: Range<usize>,
    index: &mut Index,
) -> Result<(), String> {
    const COMMENT: u8 = 0;
    const DATA: u8 = 1;
    const RING: u8 = 2;
    const GTT: u8 = 0;
    const GTT_ENTRIES: u8 = 4;
    match (operation, memory) {
        (COMMENT, _) => index.entries.push(Entry::Comment(source)),
        (DATA, GTT_ENTRIES) => {}
        (DATA, GTT) => index
            .pages
            .write(LEGACY_SPACE.at(address), source, index.epoch()),
        (RING, _) => {
            let class = match ring {
                2 => EngineClass::Render,
                3 => EngineClass::Video,
                4 => EngineClass::Copy,
                _ => return Err(format!("skipped a submission to the unknown ring {ring}")),
            };
            let size = source.len() as u32;
            index
                .pages
                .write(LEGACY_SPACE.at(address), source, index.epoch());
            let start = Start::Ring {
                base: address,
                size,
                head: 0,
                length: size,
            };
            index.submit(
                Engine::new(class, 0),
                ring.into(),
                start,
                View::flat(index.epoch(), LEGACY_SPACE),
            );
        }
        _ => {
            return Err(format!(
                "skipped a block with the unknown operation {operation} on memory {memory}"
            ));
        }
    }
    Ok(())
}

/// How much of `rest` to pass over where no whole record starts, and why.
fn skip_damage(rest: &[u8], error: &FramingError) -> (usize, String) {
    let next = record::resynchronise(&rest[1..], MAX_DAMAGE_BYTES).map(|offset| offset + 1);
    let left = rest.len();
    let cause = match (error, next) {
        (FramingError::Cut { wanted }, None) => {
            format!("the file is cut short: this record needs {wanted} bytes and {left} are left")
        }
        (FramingError::Cut { wanted }, Some(next)) => format!(
            "a record claims {wanted} bytes, more than the file has; skipped {next} bytes to the next one"
        ),
        (FramingError::NotARecord, Some(next)) => {
            format!("no AUB record starts here; skipped {next} bytes to the next one")
        }
        (FramingError::NotARecord, None) if left > MAX_DAMAGE_BYTES => format!(
            "no AUB record starts here, or within the limit of {} MiB; skipped the {left} bytes that are left",
            MAX_DAMAGE_BYTES >> 20
        ),
        (FramingError::NotARecord, None) if super::spool::is_run_of(0, rest) => {
            format!("the file ends in {left} zero bytes; it may have been cut short and padded")
        }
        (FramingError::NotARecord, None) => {
            format!("no AUB record starts here, or in the {left} bytes that are left")
        }
    };
    (next.unwrap_or(left), cause)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::capture::TraceFile;
    use crate::testing::Trace;

    fn replayed(trace: &Trace, mut replay: Replay) -> Index {
        let (file, mut index) = (
            TraceFile::Whole(trace.bytes.clone().into()),
            Index::default(),
        );
        while let Some(records) = Records::read(&file, replay.offset)
            && replay.run(&records, file.source(), &mut index)
        {}
        index
    }

    #[test]
    fn each_piece_of_a_scattered_write_gets_its_own_data() {
        let mut fields = vec![0; 1 + 63 * 3];
        // Two pieces in system memory, and a stale third slot.
        fields[..10].copy_from_slice(&[2 << 28 | 2 << 4, 0x9000, 0, 4, 0x3000, 0, 4, 0x9000, 0, 4]);
        let mut trace = Trace::tiger_lake();
        trace.record(0xf70b, &fields, b"ninethre");
        let index = replayed(&trace, Replay::new(Generation::GEN12));
        let file = Source::Slice(&trace.bytes);
        let read = |address| {
            index
                .pages
                .read(file, Pool::System.at(address), index.epoch())
        };
        assert_eq!(
            [read(0x9000), read(0x3000)],
            [Some(*b"nine"), Some(*b"thre")]
        );
    }

    #[test]
    fn each_page_of_a_run_gets_its_own_data() {
        // The runs cross groups of pages, and one meets a page that was written in part.
        let pages = Vec::from_iter((14..100).chain([7, 8, 20, 21, 22, 40]));
        let mut trace = Trace::tiger_lake();
        let mut write = |page: u32, data: &[u8]| {
            _ = trace.record(0xf706, &[page << 12, 0, 2 << 28, data.len() as u32], data)
        };
        write(21, &[0xff; 4]);
        (1..)
            .zip(&pages)
            .for_each(|(turn, page)| write(*page, &[turn; PAGE_SIZE]));
        let index = replayed(&trace, Replay::new(Generation::GEN12));
        for page in 0..110 {
            let at = Pool::System.at(u64::from(page) << 12);
            let last_turn = pages
                .iter()
                .rposition(|own| *own == page)
                .map(|turn| [turn as u8 + 1]);
            assert_eq!(
                index
                    .pages
                    .read(Source::Slice(&trace.bytes), at, index.epoch()),
                last_turn
            );
        }
    }

    #[test]
    fn writes_that_would_swell_the_index_stop_at_its_limit() {
        let faults = |bytes_each: usize| {
            let mut trace = Trace::tiger_lake();
            (0..1000).for_each(|page| _ = trace.write_bytes(page << 12, &vec![1; bytes_each]));
            let mut replay = Replay::new(Generation::GEN12);
            replay.spare_items = 500;
            replayed(&trace, replay).entries
        };
        assert!(faults(256).is_empty());
        assert!(matches!(&faults(4)[..], [Entry::Fault(fault)] if fault.kind == FaultKind::Limit));
    }
}
