//! The text of each event: a command's header line and fields, and the lines between commands.

use super::buffers::Cells;
use super::form::{NAME_COLUMNS, write_name};
use super::records::{Heading, RecordWriter};
use crate::capture::Start;
use crate::capture::dump::BufferKind;
use crate::fault::{Fault, FaultKind};
use crate::machine::{Command, Decoder, Event, Walker};
use crate::model::Referent;
use crate::render::remarks::{Fold, fold, remarks};
use crate::render::{EventWriter, Listings, Notice, Output, Paint, Palette, Sink, Text};
use crate::spec::{Kind, Record, dword};

/// Follows the address of the command in which a hang dump's engine stopped.
pub(crate) const ACTHD_MARK: &str = " (ACTHD)";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub colour: bool,
    /// Fields and referents, and not only a line for each command.
    pub full: bool,
    pub offsets: bool,
    /// Data that looks like floats is shown as floats.
    pub floats: bool,
    pub surfaces: bool,
    pub vertices: bool,
    pub max_vertex_rows: Option<u64>,
    pub listings: Listings,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            colour: false,
            full: true,
            offsets: true,
            floats: true,
            surfaces: false,
            vertices: false,
            max_vertex_rows: None,
            listings: Listings::All,
        }
    }
}

pub(crate) fn write_banner(decoder: &Decoder, palette: &Palette, text: &mut Vec<u8>) {
    let (capture, origin) = (decoder.capture(), decoder.capture().origin());
    let dump = capture.dump();
    let (title, program) = match dump {
        None => ("Aubinator: Intel AUB file decoder.", "Application name:"),
        Some(_) => ("Intel GPU hang dump decoder.", "Process:"),
    };
    palette
        .batch
        .write(&format!("{title}{:NAME_COLUMNS$}", ""), text);
    let rows = [
        ("File name:", Some(capture.name().to_owned())),
        ("Format:", dump.map(|_| capture.format().to_owned())),
        ("Kernel:", dump.and_then(|dump| dump.kernel.clone())),
        ("Reason:", dump.and_then(|dump| dump.reason.clone())),
        ("Error code:", dump.and_then(|dump| dump.ecode.clone())),
        ("PCI ID:", origin.pci_id.map(|id| format!("{id:#x}"))),
        (program, origin.program.clone()),
        ("Decoding as:", Some(capture.device().name().to_owned())),
        (
            "Definitions:",
            Some(decoder.definitions().source().to_string()),
        ),
    ];
    for (label, value) in rows {
        if let Some(value) = value {
            text.display(format_args!("\n{label:18}{value}"));
        }
    }
    text.str("\n\n");
}

pub(crate) struct Classic<'d> {
    pub(super) options: Options,
    palette: Palette,
    pub(super) records: RecordWriter,
    pub(super) cells: Cells,
    referents: Vec<Referent<'d>>,
}

impl<'d> Classic<'d> {
    pub fn new(options: Options) -> Self {
        let mut palette = Palette::new(options.colour);
        if !options.full {
            palette.command = Paint::default();
        }
        Self {
            options,
            records: RecordWriter::new(palette.clone()),
            cells: Cells::new(options.floats),
            palette,
            referents: Vec::new(),
        }
    }

    fn command(&mut self, command: &Command<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        let address = if self.options.offsets {
            command.address
        } else {
            0
        };
        let mark = if walker.is_at_acthd(command) {
            ACTHD_MARK
        } else {
            ""
        };
        match fold(command, walker).filter(|_| mark.is_empty()) {
            Some(Fold::Hidden) => return,
            Some(line) => {
                out.text.hex(address).display(format_args!(":  {line}\n"));
                return;
            }
            None => {}
        }
        let Some(record) = command.record() else {
            return self.unknown(command, address, mark, &mut out.text);
        };
        let heading = match command.starts_or_ends_batch() {
            true => Heading::Batch,
            false => Heading::Command,
        };
        // They are found first, so that their bytes are on their way from memory while the record is written.
        if self.options.full {
            walker.referents(command, &mut self.referents);
        }
        self.write_record(heading, record, address, mark, &mut out.text);
        if self.options.full {
            remarks(command, walker.effects(), &mut |line| {
                _ = out.text.display(line).str("\n")
            });
            self.finish_record(record, walker, out);
        }
    }

    /// Writes a command or struct whose state is in force, with what it points to now.
    pub(super) fn setting(
        &mut self,
        record: Record<'_>,
        walker: &mut Walker<'d>,
        out: &mut Output<'_>,
    ) {
        let heading = match record.layout.kind {
            Kind::Instruction => Heading::Command,
            _ => {
                out.text.str(record.name()).str("\n");
                Heading::None
            }
        };
        self.write_record(heading, record, 0, "", &mut out.text);
        if self.options.full {
            walker.referents_now(record, &mut self.referents);
            self.finish_record(record, walker, out);
        }
    }

    /// Its heading, with `mark` behind the address, and its fields if those are wanted.
    #[inline]
    fn write_record(
        &mut self,
        heading: Heading,
        record: Record<'_>,
        address: u64,
        mark: &str,
        text: &mut Vec<u8>,
    ) {
        if self.options.full && mark.is_empty() {
            return self.records.write_under(heading, record, address, text);
        }
        if let Some(paint) = heading.paint(&self.palette) {
            text.str(&paint.open).hex(address).str(mark).str(":  ");
            write_name(record, paint, text.hex(dword(record.bytes, 0)));
        }
        if self.options.full {
            self.records.write(record, address, text);
        }
    }

    /// Writes the referents that were found for `record`.
    #[inline]
    fn finish_record(&mut self, record: Record<'_>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        if record.layout.partial {
            out.notices.push(Notice::PartialDefinition);
        }
        if !self.referents.is_empty() {
            self.write_referents(record, walker, out);
        }
    }

    #[inline(never)]
    fn write_referents(
        &mut self,
        record: Record<'_>,
        walker: &mut Walker<'d>,
        out: &mut Output<'_>,
    ) {
        let mut referents = std::mem::take(&mut self.referents);
        for (index, referent) in referents.iter().enumerate() {
            self.write_referent(referent, walker, out);
            match (referent, referents.get(index + 1)) {
                (Referent::Shader(_), Some(Referent::Shader(_))) => {}
                (Referent::Shader(_), _) => _ = out.text.str("\n"),
                (Referent::Unbound(missing), _) => out.notices.push(Notice::Unbound {
                    command: record.name().into(),
                    missing: (*missing).into(),
                }),
                _ => {}
            }
            if !out.spill() {
                break;
            }
        }
        referents.clear();
        self.referents = referents;
    }

    fn unknown(&self, command: &Command<'_>, address: u64, mark: &str, text: &mut Vec<u8>) {
        for (index, dword) in (0..).zip(command.dwords()) {
            let (mark, what) = if index == 0 {
                (mark, "unknown instruction")
            } else {
                ("", "--")
            };
            self.palette.error.write(
                &format!("{:#010x}{mark}: {what} {dword:08x}", address + 4 * index),
                text,
            );
            text.str("\n");
        }
    }
}

/// Says in the place of some commands why they are missing.
fn write_gap(fault: &Fault, walker: &Walker<'_>, text: &mut Vec<u8>) {
    let Some(address) = fault.address() else {
        return;
    };
    let start = walker.submission().map(|submission| submission.start);
    let batch = match start {
        Some(Start::Batch { address: own, .. }) if own == address => "Batch",
        _ => "Secondary batch",
    };
    match fault.kind {
        FaultKind::UnmappedBatch | FaultKind::NotCaptured => {
            _ = text
                .str(batch)
                .str(" at ")
                .hex(address)
                .str(" unavailable\n")
        }
        FaultKind::NotComputed => {
            _ = text
                .str("Warning at ")
                .hex(address)
                .str(": ")
                .str(&fault.message)
                .str("\n")
        }
        _ => {}
    }
}

impl<'d> EventWriter<'d> for Classic<'d> {
    const READS_SETTINGS: bool = false;

    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        match event {
            Event::Command(command) => self.command(command, walker, out),
            Event::Submission(submission) if self.options.full => {
                self.palette.emphasis.write(
                    &format!("Submission {} on {}", submission.number, submission.engine),
                    &mut out.text,
                );
                if let (Start::Buffer { buffer, .. }, Some(dump)) =
                    (submission.start, walker.decoder().capture().dump())
                {
                    out.text.str(match dump.buffers[buffer].kind {
                        BufferKind::Context => {
                            ": the saved context image, as of its last switch out"
                        }
                        _ => ": a buffer that may hold no commands",
                    });
                }
                out.text.str("\n");
            }
            Event::Comment(comment) if self.options.full => _ = out.text.str(comment).str("\n"),
            Event::Fault(fault) => write_gap(fault, walker, &mut out.text),
            _ => {}
        }
    }
}
