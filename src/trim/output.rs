//! The result's address spaces, physical memory and contexts, each of which stands for one of the original's.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use super::TrimError;
use super::pages::PageAddress;
use crate::capture::writer::{Context, LegacyWriter, MAX_RING_BYTES, Sink, SpaceId, Tool, Writer};
use crate::capture::{Capture, PAGE_SIZE, Physical, Submission, View};
use crate::device::{Engine, Generation};

const PAGE: u64 = PAGE_SIZE as u64;
/// Physical memory is moved in stretches of this size, so that pages stay neighbours and buffers stay apart.
const STRETCH_BYTES: u64 = 1 << 30;

pub(super) struct Output<'s, W> {
    sink: &'s mut Sink<W>,
    format: Format,
}

enum Format {
    Legacy(LegacyWriter),
    Paged(Box<Paged>),
}

struct Paged {
    writer: Writer,
    /// Each with a view of the original that has it.
    spaces: Vec<(View, SpaceId)>,
    stretches: FxHashMap<Physical, u64>,
    mapped: FxHashMap<(Table, u64), u64>,
    /// The PPGTT and the tile of the submission to come.
    current: (SpaceId, u8),
    /// Neighbouring pages are mapped by one record.
    run: Option<Run>,
    contexts: FxHashMap<(u64, Engine), Context>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Process(SpaceId),
    Global { tile: u8 },
}

struct Run {
    table: Table,
    address: u64,
    frame: u64,
    bytes: u64,
}

impl<'s, W: Write> Output<'s, W> {
    pub fn new(capture: &Capture, sink: &'s mut Sink<W>) -> Self {
        let (device, program) = (
            capture.device(),
            capture.origin().program.as_deref().unwrap_or_default(),
        );
        let format = if device.generation() < Generation::GEN8 {
            Format::Legacy(LegacyWriter::new(device, Tool::Trim, program))
        } else {
            Format::Paged(Box::new(Paged {
                writer: Writer::new(device, Tool::Trim, program),
                spaces: Vec::new(),
                stretches: FxHashMap::default(),
                mapped: FxHashMap::default(),
                current: Default::default(),
                run: None,
                contexts: FxHashMap::default(),
            }))
        };
        Self { sink, format }
    }

    /// Whether each submission needs all its memory written again.
    pub fn is_forgetful(&self) -> bool {
        matches!(self.format, Format::Legacy(_))
    }

    /// Turns to the address spaces of the next submission.
    pub fn enter(&mut self, view: View, engine: Engine) {
        if let Format::Paged(paged) = &mut self.format {
            paged.current = (paged.space(view), engine.tile());
        }
    }

    /// Makes a page lead to the copy of a physical one, or to nothing.
    pub fn map(&mut self, page: PageAddress, physical: Option<Physical>) {
        if let Format::Paged(paged) = &mut self.format {
            paged.map(page, physical);
        }
    }

    /// Writes `bytes` at `offset` in a page, which is given by both its addresses.
    pub fn write(&mut self, address: u64, physical: Physical, offset: usize, bytes: &[u8]) {
        match &mut self.format {
            Format::Legacy(writer) => {
                if let Ok(address) = u32::try_from(address + offset as u64) {
                    writer.write(address, bytes);
                }
            }
            Format::Paged(paged) => {
                let frame = paged.frame(physical);
                paged.writer.write(frame + offset as u64, bytes);
            }
        }
    }

    /// The same for a page that has never been written, where zeros cost next to nothing.
    pub fn write_first(&mut self, address: u64, physical: Physical, offset: usize, bytes: &[u8]) {
        match &mut self.format {
            Format::Paged(paged) if bytes == [0; PAGE_SIZE] => {
                let frame = paged.frame(physical);
                paged.writer.write_fresh_zeros(frame, PAGE);
            }
            _ => self.write(address, physical, offset, bytes),
        }
    }

    pub fn submit(
        &mut self,
        submission: &Submission,
        engine: Engine,
        ring: Vec<u8>,
    ) -> Result<(), TrimError> {
        match &mut self.format {
            Format::Legacy(_) if !LegacyWriter::can_submit_to(engine.class()) => {
                return Err(TrimError::NoRing(engine));
            }
            Format::Legacy(writer) => writer.submit(engine.class(), &ring),
            Format::Paged(_) if ring.len() > MAX_RING_BYTES => {
                return Err(TrimError::LongRing(submission.number));
            }
            Format::Paged(paged) => {
                paged.end_run();
                let (space, key) = (paged.current.0, (submission.context, engine));
                let context = paged
                    .contexts
                    .entry(key)
                    .or_insert_with(|| paged.writer.new_context(engine, space));
                paged.writer.set_space(context, space);
                paged.writer.submit_ring(*context, ring);
            }
        }
        Ok(self.drain()?)
    }

    pub fn drain(&mut self) -> io::Result<()> {
        self.sink.take(match &mut self.format {
            Format::Legacy(writer) => &mut writer.bytes,
            Format::Paged(paged) => &mut paged.writer.bytes,
        })
    }
}

impl Paged {
    fn space(&mut self, view: View) -> SpaceId {
        if let Some((_, space)) = self
            .spaces
            .iter()
            .rfind(|(known, _)| known.process == view.process)
        {
            return *space;
        }
        let is_wide = view.address_mask() >> 48 != 0;
        let space = if is_wide {
            self.writer.new_wide_space()
        } else {
            self.writer.new_space()
        };
        self.spaces.push((view, space));
        space
    }

    fn frame(&mut self, physical: Physical) -> u64 {
        let offset = physical.address % STRETCH_BYTES;
        let stretch = self
            .stretches
            .entry(physical.pool.at(physical.address - offset));
        *stretch.or_insert_with(|| self.writer.allocate(STRETCH_BYTES)) + offset
    }

    fn map(&mut self, PageAddress { is_global, address }: PageAddress, physical: Option<Physical>) {
        let (space, tile) = self.current;
        let table = if is_global {
            Table::Global { tile }
        } else {
            Table::Process(space)
        };
        let Some(frame) = physical.map(|physical| self.frame(physical)) else {
            if !is_global && self.mapped.remove(&(table, address)).is_some() {
                self.writer.unmap(space, address, PAGE);
            }
            return;
        };
        if self.mapped.insert((table, address), frame) == Some(frame) {
            return;
        }
        match &mut self.run {
            Some(run)
                if (run.table, run.address + run.bytes, run.frame + run.bytes)
                    == (table, address, frame) =>
            {
                run.bytes += PAGE
            }
            _ => {
                self.end_run();
                self.run = Some(Run {
                    table,
                    address,
                    frame,
                    bytes: PAGE,
                });
            }
        }
    }

    fn end_run(&mut self) {
        let Some(Run {
            table,
            address,
            frame,
            bytes,
        }) = self.run.take()
        else {
            return;
        };
        match table {
            Table::Process(space) => self.writer.map(space, address, frame, bytes),
            Table::Global { tile } => self.writer.map_global(tile, address, frame, bytes),
        }
    }
}
