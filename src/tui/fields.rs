//! The page of one row: a command's fields, and then what it points to.

use super::index::Index;
use super::memory::Region;
use super::page::{Link, Page};
use super::reader::Reader;
use super::referents;
use super::theme::Look;
use crate::capture::{Start, Submission};
use crate::fault::Fault;
use crate::machine::{Command, Event, JumpKind};
use crate::render::draws::summary;
use crate::render::{Palette, Text, write_label, write_value};
use crate::spec::{FieldValue, Record, Type, dword};

/// How much the pages show.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Detail {
    pub hides_zeros: bool,
    pub shows_dwords: bool,
    pub only_changes: bool,
}

/// A field that holds an address or an offset.
pub(super) struct Pointer {
    pub line: usize,
    pub value: u64,
    pub is_offset: bool,
}

/// Writes the fields of commands and structs, and notes the pointers among them.
pub(super) struct Fields<'p> {
    pub page: &'p mut Page,
    pub pointers: Vec<Pointer>,
    detail: Detail,
    plain: Palette,
}

impl<'p> Fields<'p> {
    pub fn new(page: &'p mut Page, detail: Detail) -> Self {
        Self {
            page,
            pointers: Vec::new(),
            detail,
            plain: Palette::default(),
        }
    }

    pub fn record(&mut self, record: Record<'_>, address: u64) {
        let shows_dwords = self.detail.shows_dwords || record.layout.partial;
        let mut dwords = Dwords {
            bytes: if shows_dwords { record.bytes } else { &[] },
            address,
            shown: 0,
        };
        self.members(record, 1, &mut dwords);
        dwords.write_up_to(usize::MAX, self.page);
        if record.layout.partial {
            let remark = "The built-in definitions lack some of its fields; Mesa's Intel driver or --xml has them.";
            self.page.sentence(Look::Faint, remark);
        }
    }

    fn members(&mut self, record: Record<'_>, depth: usize, dwords: &mut Dwords<'_>) {
        for field in record.fields() {
            dwords.write_up_to(field.start as usize / 32 + 1, self.page);
            let line = self.page.len();
            self.field(&field, depth);
            if let Some(nested) = field.nested() {
                self.members(nested, depth + 1, dwords);
                if self.detail.hides_zeros && self.page.len() == line + 1 {
                    self.page.truncate(line);
                }
            }
        }
    }

    fn field(&mut self, field: &FieldValue<'_>, depth: usize) {
        let is_struct = field.nested().is_some();
        let is_zero = !is_struct && field.is_zero();
        if is_zero && self.detail.hides_zeros {
            return;
        }
        write_label(field, &[], self.page.text().right_aligned("", 2 * depth));
        self.page.text().str(": ");
        let column = self.page.column();
        write_value(field, &self.plain, self.page.text());
        if is_zero {
            self.page.end_line(Look::Faint);
            return;
        }
        if let Type::Address | Type::Offset = field.field.ty {
            self.pointers.push(Pointer {
                line: self.page.len(),
                value: field.raw(),
                is_offset: matches!(field.field.ty, Type::Offset),
            });
        }
        let look = if is_struct { Look::Faint } else { Look::Value };
        self.page.end_line(Look::Plain).with_tail(column, look);
    }
}

/// The raw dwords of a record, each shown before the first field that starts in it.
struct Dwords<'a> {
    bytes: &'a [u8],
    address: u64,
    shown: usize,
}

impl Dwords<'_> {
    fn write_up_to(&mut self, end: usize, page: &mut Page) {
        while self.shown < end.min(self.bytes.len() / 4) {
            let text = page
                .text()
                .hex(self.address.wrapping_add(4 * self.shown as u64));
            text.str(":  ").hex(dword(self.bytes, self.shown));
            text.str(" : Dword ").decimal(self.shown);
            page.end_line(Look::Batch);
            self.shown += 1;
        }
    }
}

/// `event` is `row`, and the latest that `reader` has read.
pub(super) fn write<'d>(
    event: &Event<'d>,
    row: usize,
    index: &Index,
    reader: &mut Reader<'d>,
    detail: Detail,
    page: &mut Page,
) {
    match event {
        Event::Command(command) => write_command(command, row, index, reader, detail, page),
        Event::Submission(submission) => write_submission(submission, page),
        Event::Comment(comment) => {
            _ = page
                .heading(Look::Heading, "Comment")
                .sentence(Look::Plain, comment)
        }
        Event::Fault(fault) => write_fault(fault, page),
    }
}

pub(super) fn look_of(command: &Command<'_>) -> Look {
    match command.layout {
        None => Look::Problem,
        Some(_) if command.draw_kind.is_some() => Look::Draw,
        Some(_) if command.starts_or_ends_batch() => Look::Batch,
        Some(_) => Look::Plain,
    }
}

pub(super) fn name_of<'d>(command: &Command<'d>) -> &'d str {
    command.name().unwrap_or("unknown instruction")
}

fn write_command<'d>(
    command: &Command<'d>,
    row: usize,
    index: &Index,
    reader: &mut Reader<'d>,
    detail: Detail,
    page: &mut Page,
) {
    page.text().str(name_of(command));
    let column = page.column();
    page.text().str("  at ").hex(command.address);
    page.text().str(", header ").hex(command.header());
    let look = Some(look_of(command)).filter(|look| *look != Look::Plain);
    page.end_heading(look.unwrap_or(Look::Heading))
        .with_tail(column, Look::Faint);
    if let Some(blamed) = reader.blame(command) {
        page.sentence(Look::Problem, &blamed.explanation);
    }
    for note in index.notes(row) {
        page.sentence(note.look, &note.text);
    }
    if let Some(draw) = &reader.draw {
        page.sentence(
            Look::Draw,
            format_args!("Draw {}: {}", draw.number, summary(draw)),
        );
    }

    let Some(record) = command.record() else {
        let (bytes, address) = (&command.bytes, command.address);
        return Dwords {
            bytes,
            address,
            shown: 0,
        }
        .write_up_to(usize::MAX, page);
    };
    let mut fields = Fields::new(page, detail);
    fields.record(record, command.address);
    let own_pointers = fields.pointers.len();
    let found = reader.referents(command);
    referents::write(&found, &mut reader.walker, &mut fields);

    let Some(jump) = command.jump else { return };
    let target = fields.pointers[..own_pointers]
        .first()
        .map(|pointer| pointer.line);
    let link = if jump.kind == JumpKind::NotTaken {
        let link = Link::Memory(Region::at(jump.target));
        page.heading(
            Look::Batch,
            format_args!("Predicated jump to {:#010x} not taken", jump.target),
        );
        page.with_link(Some(link));
        link
    } else {
        Link::Row(row + 1)
    };
    target.inspect(|line| page.set_link(*line, link));
}

fn write_submission(submission: &Submission, page: &mut Page) {
    let Submission {
        number,
        engine,
        context,
        ..
    } = submission;
    page.heading(
        Look::Heading,
        format_args!("Submission {number} on {engine}"),
    );
    page.line(Look::Plain, format_args!("  Context: {context:#x}"));
    match submission.start {
        Start::Ring { base, size, head, length } => page.line(
            Look::Plain,
            format_args!("  Ring: {size} bytes at {base:#010x}, of which {length} run from {head:#x}"),
        ),
        Start::Batch { address, .. } => page.line(Look::Plain, format_args!("  Batch: {address:#010x}")),
        Start::Buffer { address, .. } => page.sentence(
            Look::Plain,
            format_args!("  The dump's buffer at {address:#010x}, read as commands though no engine is known to have run it."),
        ),
        Start::Nowhere => page.line(Look::Problem, "  The capture does not say what ran."),
    };
}

fn write_fault(fault: &Fault, page: &mut Page) {
    let title = if fault.is_error() {
        "Problem in the input"
    } else {
        "Not in the capture"
    };
    page.heading(Look::Problem, title)
        .sentence(Look::Plain, fault);
}
