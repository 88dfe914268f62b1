//! A row's line in the tree.

use std::collections::HashMap;

use super::fields::{look_of, name_of};
use super::findings::Note;
use super::index::{Direction, Index, Kind};
use super::page::{Link, Page};
use super::reader::Reader;
use super::theme::{Look, Styled};
use crate::machine::{Command, Event, JumpKind};
use crate::model::{Referent, RegisterAccess};
use crate::render::draws::{summary, summary_beside_name};
use crate::render::{Compact, Palette};
use crate::text::counted;

/// Several screens' worth. Rows that are far apart each cost a walk from a checkpoint.
const MAX_CACHED: usize = 1024;
/// More than any screen shows of a line.
const MAX_COLUMNS: usize = 512;
/// Of a 48-bit address.
const ADDRESS_COLUMNS: usize = 14;
/// Of each kind, on a submission's page.
const MAX_LISTED: usize = 100;

/// By row, and whether it is folded.
#[derive(Default)]
pub(super) struct Labels(HashMap<(usize, bool), Styled>);

impl Labels {
    pub fn row<'d>(
        &mut self,
        index: &Index,
        reader: &mut Reader<'d>,
        row: usize,
        is_folded: bool,
    ) -> Styled {
        if self.0.len() >= MAX_CACHED {
            self.0.clear();
        }
        let write = || label(index, reader, row, is_folded).cut(0, MAX_COLUMNS);
        let mut label = self.0.entry((row, is_folded)).or_insert_with(write).clone();
        if index.shape(row).is_some_and(|shape| shape.folds()) {
            let rows = index.children(row);
            for (kind, look) in [(Kind::Draw, Look::Faint), (Kind::Problem, Look::Problem)] {
                match index.count_in(kind, &rows) {
                    0 => {}
                    count => {
                        _ = label.push(look, format!("  {}", counted(count as u64, kind.name())))
                    }
                }
            }
        }
        label
    }
}

fn label<'d>(index: &Index, reader: &mut Reader<'d>, row: usize, is_folded: bool) -> Styled {
    let (Some(shape), Some(event)) = (index.shape(row), reader.read(index, row)) else {
        return Styled::default();
    };
    let mut label = Styled::default();
    if let Some(depth) = shape.level.checked_sub(1) {
        let address = match &event {
            Event::Command(command) => Some(command.address),
            Event::Fault(fault) => fault.address(),
            _ => None,
        };
        let address = address.map_or(String::new(), |address| format!("{address:#010x}"));
        let indent = "  ".repeat(depth.into());
        label.push(Look::Faint, format!("{address:>ADDRESS_COLUMNS$} {indent}"));
    }
    let sign = match shape.kind {
        Kind::Submission | Kind::Call if is_folded => "▸ ",
        Kind::Submission | Kind::Call => "▾ ",
        Kind::Draw => "● ",
        Kind::Problem => "✗ ",
        Kind::Comment => "# ",
        Kind::Command => "  ",
    };
    match &event {
        Event::Submission(submission) => label.push(
            Look::Heading,
            format!(
                "{sign}Submission {} on {}",
                submission.number, submission.engine
            ),
        ),
        Event::Comment(comment) => label.push(Look::Faint, format!("{sign}{comment}")),
        Event::Fault(fault) => label.push(Look::Problem, format!("{sign}{}", fault.message)),
        Event::Command(command) => label
            .push(look_of(command), format!("{sign}{}", name_of(command)))
            .append(&remark(command, index.notes(row), reader)),
    };
    label
}

/// What follows a command's name.
fn remark<'d>(command: &Command<'d>, notes: &[Note], reader: &mut Reader<'d>) -> Styled {
    let mut remark = Styled::default();
    if let Some(blamed) = reader.blame(command) {
        remark.push(Look::Problem, format!("  ◀ {}", blamed.mark));
    }
    if reader.walker.is_at_acthd(command) {
        remark.push(Look::Problem, " (ACTHD)");
    }
    if let Some(note) = notes
        .iter()
        .find(|note| note.look == Look::Problem)
        .or(notes.first())
    {
        remark.push(note.look, format!("  ✗ {}", note.rule));
    }
    if let Some(draw) = &reader.draw {
        remark.push(Look::Draw, format!("  draw {}", draw.number));
        remark.push(Look::Plain, format!("  {}", summary_beside_name(draw)));
    } else if let Some(jump) = command.jump {
        let verb = match jump.kind {
            JumpKind::Call => "calls",
            JumpKind::Chain => "goes on at",
            JumpKind::NotTaken => "predicated, not taken:",
        };
        remark.push(Look::Faint, format!("  {verb} {:#010x}", jump.target));
    } else if let Some(record) = command.record() {
        for referent in reader.referents(command) {
            if let Referent::Register(RegisterAccess {
                name: Some(name), ..
            }) = referent
            {
                remark.push(Look::Faint, format!("  {name}"));
            }
        }
        let mut fields = Vec::new();
        Compact::new(Palette::default()).write_fields(record, &mut fields);
        remark.push(
            Look::Faint,
            String::from_utf8_lossy(&fields).replace(": true", ""),
        );
    }
    remark
}

/// For a submission or a call, lists the problems and draws below it.
pub(super) fn write_contents<'d>(
    index: &Index,
    reader: &mut Reader<'d>,
    row: usize,
    page: &mut Page,
) {
    let rows = index.children(row);
    for kind in [Kind::Problem, Kind::Draw] {
        let count = index.count_in(kind, &rows);
        if count > 0 {
            page.heading(Look::Heading, counted(count as u64, kind.name()));
        }
        let next =
            |row: &usize| index.neighbour(*row, Direction::Forward, |shape| shape.kind == kind);
        for row in std::iter::successors(Some(row), next)
            .skip(1)
            .take(count.min(MAX_LISTED))
        {
            match (reader.read(index, row), reader.draw.clone()) {
                (Some(Event::Fault(fault)), _) => {
                    page.line(Look::Problem, format_args!("  {}", fault.message))
                }
                (_, Some(draw)) => page.line(
                    Look::Plain,
                    format_args!("  {}: {}", draw.number, summary(&draw)),
                ),
                _ => continue,
            };
            page.with_link(Some(Link::Row(row)));
        }
        if count > MAX_LISTED {
            page.line(
                Look::Faint,
                format_args!(
                    "  and {} more; d lists them in the tree",
                    count - MAX_LISTED
                ),
            );
        }
    }
}
