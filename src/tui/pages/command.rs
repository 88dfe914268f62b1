//! The page of one row: what the machine did for a command, its fields, and then what it points to.

use super::fields::{Dwords, Fields};
use super::referents;
use super::subject::Detail;
use crate::analysis::barriers::PlacedBarrier;
use crate::capture::{Start, Submission};
use crate::fault::Fault;
use crate::machine::{Command, Event, JumpKind};
use crate::render::remarks::remarks;
use crate::render::{Look, Text, barriers};
use crate::tui::link::{Link, Region};
use crate::tui::page::Page;
use crate::tui::rows::Rows;

/// `event` is `row`, and the latest that `rows` has read.
pub(in crate::tui) fn write<'d>(
    event: &Event<'d>,
    row: usize,
    rows: &mut Rows<'d>,
    detail: Detail,
    page: &mut Page,
) {
    match event {
        Event::Command(command) => {
            write_title(command, row, rows, page);
            write_body(command, row, rows, detail, page);
        }
        Event::Submission(submission) => write_submission(submission, page),
        Event::Comment(comment) => {
            page.heading(Look::Heading, "Comment");
            page.line(Look::Plain, comment);
        }
        Event::Fault(fault) => write_fault(fault, page),
    }
}

pub(in crate::tui) fn look_of(command: &Command<'_>) -> Look {
    match command.layout {
        None => Look::Problem,
        Some(_) if command.is_skipped() => Look::Faint,
        Some(_) if command.draw_kind.is_some() => Look::Draw,
        Some(_) if command.starts_or_ends_batch() => Look::Batch,
        Some(_) => Look::Plain,
    }
}

pub(in crate::tui) fn name_of<'d>(command: &Command<'d>) -> &'d str {
    command.name().unwrap_or("unknown instruction")
}

fn write_title<'d>(command: &Command<'d>, row: usize, rows: &mut Rows<'d>, page: &mut Page) {
    // A draw's brief state stands above, and has the findings.
    let notes = if page.len() == 0 {
        rows.notes(row)
    } else {
        &[]
    };
    page.text().str(name_of(command));
    page.text_as(Look::Faint).str("  at ").hex(command.address);
    page.text().str(", header ").hex(command.header());
    page.end_heading(match look_of(command) {
        Look::Plain | Look::Faint => Look::Heading,
        look => look,
    });
    if let Some(blamed) = rows.blame(command) {
        page.line(Look::Problem, &blamed.explanation);
    }
    for note in notes {
        page.line(note.look, &note.text);
    }
    if let Some(barrier) = PlacedBarrier::of(command, &mut rows.walker) {
        page.line(Look::Batch, barriers::sentence(&barrier));
    }
    remarks(command, rows.walker.effects(), &mut |remark| {
        page.line(Look::Batch, remark);
    });
}

fn write_body<'d>(
    command: &Command<'d>,
    row: usize,
    rows: &mut Rows<'d>,
    detail: Detail,
    page: &mut Page,
) {
    let Some(record) = command.record() else {
        return Dwords::new(&command.bytes, command.address).write_up_to(usize::MAX, page);
    };
    let mut fields = Fields::new(page, detail);
    fields.record(record, command.address);
    let first_pointer = fields.pointers.first().map(|pointer| pointer.line);
    let found = rows.referents(command);
    referents::write(&found, &mut rows.walker, &mut fields);
    if let (Some(jump), Some(line)) = (command.jump, first_pointer) {
        let link = match jump.kind {
            JumpKind::NotTaken => Link::Memory(Region::at(jump.target)),
            _ => Link::Row(row + 1),
        };
        page.set_link(line, link);
    }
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
        Start::Buffer { address, .. } => page.line(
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
    page.heading(Look::Problem, title).line(Look::Plain, fault);
}
