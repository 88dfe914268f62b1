//! Lines to submissions and their memory.

use std::io;

use rustc_hash::FxHashMap;

use super::command::{ADDRESS_MASK, Command};
use super::gaps::Gaps;
use super::lines::{BatchName, Line};
use super::submission::Submission;
use super::tables::{self, Bases};
use crate::capture::extents::Extents;
use crate::capture::index::{Index, Space};
use crate::capture::{Bytes, Spool};
use crate::device::{Engine, EngineClass, Generation};
use crate::fault::{Fault, FaultKind, Place};

#[derive(Debug, thiserror::Error)]
pub(crate) enum TranscriptError {
    #[error(
        "line {0}: it was printed with INTEL_DECODE=accumulate, which sorts commands by name \
         and so loses their order; print it again without that"
    )]
    Accumulated(u64),
    #[error(transparent)]
    Spool(#[from] io::Error),
}

/// Whose dwords the lines now show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Command,
    Register,
    State,
    /// With the offset of its binding table, once that has been shown.
    Descriptor(Option<u32>),
}

pub(super) struct Reader {
    generation: Generation,
    has_addresses: bool,
    spool: Spool,
    index: Index,
    memories: Vec<Extents>,
    /// The engine and context that the driver's latest note names.
    owner: (EngineClass, u64),
    bases: FxHashMap<u64, Bases>,
    submission: Option<Submission>,
    /// It is put into memory when the next one starts, which tells its length.
    command: Option<Command>,
    subject: Subject,
    table_headings: usize,
    /// Whether the latest binding table entry is what the lines now show.
    is_in_surface: bool,
    /// The address of a surface's reserved dwords, if the line before showed its last field.
    surface_tail: Option<u64>,
    latest_rule: Option<u64>,
    gaps: Gaps,
}

impl Reader {
    pub fn new(generation: Generation, has_addresses: bool) -> Self {
        Self {
            generation,
            has_addresses,
            spool: Spool::default(),
            index: Index::default(),
            memories: Vec::new(),
            owner: (EngineClass::Render, 0),
            bases: FxHashMap::default(),
            submission: None,
            command: None,
            subject: Subject::Command,
            table_headings: 0,
            is_in_surface: false,
            surface_tail: None,
            latest_rule: None,
            gaps: Gaps::default(),
        }
    }

    pub fn take(&mut self, number: u64, line: Line) -> Result<(), TranscriptError> {
        self.complete_surface(&line)?;
        match line {
            Line::Command { .. } if self.is_accumulated(number) => {
                return Err(TranscriptError::Accumulated(number - 1));
            }
            Line::Command { address, header } => {
                self.command(number, address & ADDRESS_MASK, header)?
            }
            Line::Dword {
                address,
                value,
                index,
            } => self.dword(address & ADDRESS_MASK, value, index)?,
            Line::Register => self.subject = Subject::Register,
            Line::Descriptor => self.subject = Subject::Descriptor(None),
            Line::TableHeading => self.table_headings += 1,
            Line::TableEntry { index, value } => self.table_entry(index, value)?,
            Line::Numbers(numbers) => self.indices(&numbers)?,
            Line::MissingBatch => self
                .command
                .iter_mut()
                .for_each(|jump| jump.leads_nowhere = true),
            Line::Flush { batch, context } => {
                let class = match batch {
                    BatchName::Blitter => EngineClass::Copy,
                    BatchName::Render | BatchName::Compute => EngineClass::Render,
                };
                // iris gives its three kinds of batch one number, but they share no state.
                self.change_owner(class, (batch as u64 + 1) << 32 | u64::from(context))?;
            }
            Line::Queue(queue) => self.change_owner(EngineClass::Render, queue.into())?,
            Line::Rule => self.latest_rule = Some(number),
            Line::PciId(_) | Line::Program(_) => {}
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<(Bytes, Vec<Extents>, Index)> {
        self.end_command(None)?;
        self.end_submission();
        self.gaps
            .faults()
            .for_each(|fault| self.index.report(fault));
        Ok((self.spool.finish()?, self.memories, self.index))
    }

    /// The decoder prints nothing behind a surface's last field, where the driver has packed zeros.
    fn complete_surface(&mut self, line: &Line) -> io::Result<()> {
        let shown = match *line {
            Line::Dword { address, .. } => Some(address & ADDRESS_MASK),
            _ => None,
        };
        if let Some(tail) = self.surface_tail.filter(|tail| Some(*tail) != shown) {
            self.write_state(tail, &tables::SURFACE_TAIL)?;
        }
        self.is_in_surface =
            matches!(line, Line::TableEntry { .. }) || self.is_in_surface && shown.is_some();
        self.surface_tail = shown
            .filter(|_| self.is_in_surface)
            .and_then(|address| tables::surface_tail(address, self.generation));
        Ok(())
    }

    fn is_accumulated(&self, line: u64) -> bool {
        !self.has_addresses && self.latest_rule == Some(line - 1)
    }

    fn change_owner(&mut self, class: EngineClass, context: u64) -> io::Result<()> {
        self.end_command(None)?;
        self.end_submission();
        self.owner = (class, context);
        Ok(())
    }

    fn command(&mut self, line: u64, address: u64, header: u32) -> io::Result<()> {
        // libdrm prints all dwords alike.
        if let Some(command) = self
            .command
            .as_mut()
            .filter(|command| !command.has_numbered_dwords && command.encloses(address))
        {
            command.take(address, header);
            return Ok(());
        }
        self.end_command(Some(address).filter(|_| self.has_addresses))?;
        let command = Command::new(line, address, header, self.generation);
        let running = self.submission.as_ref();
        if !running.is_some_and(|running| running.goes_on_with(&command, self.has_addresses)) {
            self.begin_submission(&command);
        }
        (self.command, self.subject, self.table_headings) = (Some(command), Subject::Command, 0);
        Ok(())
    }

    fn begin_submission(&mut self, first: &Command) {
        let line = first.line;
        let awaited = self
            .submission
            .as_ref()
            .and_then(Submission::awaited_address);
        self.end_submission();
        if let Some(awaited) = awaited {
            let message = format!(
                "the command at {awaited:#010x} is missing from the text, so what follows counts as a new submission"
            );
            self.index
                .report(Fault::in_file(Place::Line(line), message));
        }
        if !self.has_addresses && self.memories.is_empty() {
            let message =
                "the text has no offsets, so a batch that no jump leads to is shown at address 0";
            self.index.report(Fault {
                kind: FaultKind::NotCaptured,
                ..Fault::in_file(Place::Line(line), message.into())
            });
        }
        let epoch = self.index.epoch();
        self.submission = Some(Submission::new(
            epoch,
            first,
            self.generation,
            self.has_addresses,
        ));
    }

    fn end_command(&mut self, next: Option<u64>) -> io::Result<()> {
        let (Some(command), Some(submission)) = (self.command.take(), &mut self.submission) else {
            return Ok(());
        };
        let bases = self.bases.entry(self.owner.1).or_default();
        bases.track(&command, self.generation);
        self.gaps.note(&command, command.length(next));
        submission.run(command, next, self.generation, &mut self.spool)
    }

    fn end_submission(&mut self) {
        if let Some((start, view, memory)) = self.submission.take().map(Submission::finish) {
            let (class, context) = self.owner;
            self.index
                .submit(Engine::new(class, 0), context, start, view);
            self.memories.push(memory);
        }
    }

    fn dword(&mut self, address: u64, value: u32, index: Option<u32>) -> io::Result<()> {
        let Some(command) = &mut self.command else {
            return Ok(());
        };
        match &mut self.subject {
            Subject::Register => return Ok(()),
            Subject::Command if command.take(address, value) => {
                command.has_numbered_dwords |= index.is_some();
                return Ok(());
            }
            Subject::Command => self.subject = Subject::State,
            Subject::Descriptor(table @ None)
                if index == Some(tables::table_in_descriptor(self.generation)) =>
            {
                *table = Some(value);
            }
            Subject::Descriptor(_) | Subject::State => {}
        }
        self.write_state(address, &value.to_le_bytes())
    }

    fn table_entry(&mut self, index: u32, value: u32) -> io::Result<()> {
        let offset = match (self.subject, &self.command) {
            (Subject::Descriptor(offset), _) => offset,
            (_, Some(command)) => {
                tables::table_offset(command, self.table_headings, self.generation)
            }
            (_, None) => None,
        };
        let Some(offset) = offset else {
            return Ok(());
        };
        let table = self
            .bases
            .entry(self.owner.1)
            .or_default()
            .table_address(offset);
        self.write_state(
            table.wrapping_add(4 * u64::from(index)),
            &value.to_le_bytes(),
        )
    }

    fn indices(&mut self, numbers: &[u32]) -> io::Result<()> {
        let command = self.command.as_ref();
        match command.and_then(|command| tables::indices(command, numbers, self.generation)) {
            Some((address, bytes)) => self.write_state(address, &bytes),
            None => Ok(()),
        }
    }

    fn write_state(&mut self, address: u64, bytes: &[u8]) -> io::Result<()> {
        match &mut self.submission {
            Some(submission) => submission.write(Space::Ppgtt, address, bytes, &mut self.spool),
            None => Ok(()),
        }
    }
}
