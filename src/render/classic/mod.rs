//! aubinator's text, with its faults corrected.

mod accumulate;
mod buffers;
mod dump;
mod form;
mod records;
mod referents;

pub(crate) use accumulate::Accumulate;
pub(crate) use buffers::write_cell;
pub(crate) use dump::DumpWriter;
pub(crate) use records::RecordWriter;

use super::{EventWriter, Notice, Output, Paint, Palette, Sink, Text};
use crate::capture::Start;
use crate::capture::dump::BufferKind;
use crate::fault::FaultKind;
use crate::spec::Layout;
use crate::walk::{Command, Decoder, Event, Jump, JumpKind, Referent, Walker};

/// Names are padded to this, so that a coloured line is a bar.
const NAME_COLUMNS: usize = 80;
/// Follows the address of the command in which a hang dump's engine stopped.
pub(super) const ACTHD_MARK: &str = " (ACTHD)";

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

/// How a command's pointers are followed: as it runs, or at a later draw.
type Follow<'d> = fn(&mut Walker<'d>, &Command<'d>, &mut Vec<Referent<'d>>);

pub(crate) struct Classic<'d> {
    options: Options,
    palette: Palette,
    records: RecordWriter,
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
            palette,
            referents: Vec::new(),
        }
    }

    fn command(
        &mut self,
        command: &Command<'d>,
        follow: Follow<'d>,
        walker: &mut Walker<'d>,
        out: &mut Output<'_>,
    ) {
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
        let Some(record) = command.record() else {
            return self.unknown(command, address, mark, &mut out.text);
        };
        self.header(command, record.layout, address, mark, &mut out.text);
        if !self.options.full {
            return;
        }
        self.records.write(record, address, &mut out.text);
        if record.layout.partial {
            out.notices.push(Notice::PartialDefinition);
        }
        if let Some(Jump {
            kind: JumpKind::NotTaken,
            target,
            ..
        }) = command.jump
        {
            out.text
                .str("Predicated jump to ")
                .hex(target)
                .str(" not taken\n");
        }

        let mut referents = std::mem::take(&mut self.referents);
        follow(walker, command, &mut referents);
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

    fn header(
        &self,
        command: &Command<'_>,
        layout: &Layout,
        address: u64,
        mark: &str,
        text: &mut Vec<u8>,
    ) {
        let paint = if command.starts_or_ends_batch() {
            &self.palette.batch
        } else {
            &self.palette.command
        };
        text.str(&paint.open)
            .hex(address)
            .str(mark)
            .str(":  ")
            .hex(command.header())
            .str(":  ")
            .str(&layout.name);
        text.right_aligned("", NAME_COLUMNS.saturating_sub(layout.name.len()))
            .str(&paint.close)
            .str("\n");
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

impl<'d> EventWriter<'d> for Classic<'d> {
    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        match event {
            Event::Command(command) => self.command(command, Walker::referents, walker, out),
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
            Event::Fault(fault)
                if matches!(
                    fault.kind,
                    FaultKind::UnmappedBatch | FaultKind::NotCaptured
                ) =>
            {
                out.text
                    .str("Secondary batch at ")
                    .hex(fault.address().unwrap_or(0))
                    .str(" unavailable\n");
            }
            _ => {}
        }
    }
}
