//! A node's line in the tree.

use std::collections::HashMap;
use std::ops::Range;

use super::frames::Node;
use super::index::Kind;
use super::page::PALETTE;
use super::pages::{look_of, name_of, pass_line};
use super::rows::Rows;
use super::theme::Styled;
use crate::analysis::barriers::PlacedBarrier;
use crate::machine::{Command, Event, JumpKind};
use crate::model::{Referent, RegisterAccess};
use crate::render::classic::ACTHD_MARK;
use crate::render::draws::{summary, summary_beside_name};
use crate::render::remarks::remarks;
use crate::render::{Look, Text, barriers, passes, write_label, write_value};
use crate::spec::{Record, Value};
use crate::text::counted;

/// Several screens' worth. Rows that are far apart each cost a walk from a checkpoint.
const MAX_CACHED: usize = 1024;
/// More than any screen shows of a line.
const MAX_COLUMNS: usize = 512;
/// Of a 48-bit address.
const ADDRESS_COLUMNS: usize = 14;

/// By node, and whether it is folded. That is `None` if nothing lies below it.
#[derive(Default)]
pub(super) struct Labels(HashMap<(Node, Option<bool>), Styled>);

impl Labels {
    pub fn of(&mut self, node: Node, is_folded: Option<bool>, rows: &mut Rows<'_>) -> Styled {
        if self.0.len() >= MAX_CACHED {
            self.0.clear();
        }
        let sign = is_folded.map(|is_folded| if is_folded { "▸ " } else { "▾ " });
        let write = || {
            let label = match node {
                Node::Row(row) => row_label(row, sign, rows),
                _ => heading_label(node, sign.unwrap_or_default(), rows),
            };
            label.unwrap_or_default().cut(0, MAX_COLUMNS)
        };
        let mut label = self
            .0
            .entry((node, is_folded))
            .or_insert_with(write)
            .clone();
        // These may still grow, so they are not kept.
        let below = match (node, &rows.frames) {
            (Node::Row(row), _) if is_folded.is_some() => rows.index.children(row),
            (Node::Row(_), _) | (_, None) => return label,
            (_, Some(frames)) => frames.rows_of(node),
        };
        if matches!(node, Node::Row(_)) {
            add_count(Kind::Draw, Look::Faint, &below, rows, &mut label);
        }
        add_count(Kind::Problem, Look::Problem, &below, rows, &mut label);
        label
    }
}

fn add_count(kind: Kind, look: Look, below: &Range<usize>, rows: &Rows<'_>, label: &mut Styled) {
    if let count @ 1.. = rows.index.count_in(kind, below) {
        label.push(look, format!("  {}", counted(count as u64, kind.name())));
    }
}

/// The line of a frame, a pass or a step.
fn heading_label(node: Node, sign: &str, rows: &mut Rows<'_>) -> Option<Styled> {
    let frames = rows.frames.as_ref()?;
    let (all, below) = (&frames.passes, frames.rows_of(node));
    let mut label = Styled::default();
    match node {
        Node::Frame(frame) => {
            let heading = passes::heading(&all.frames[frame], all);
            label.push(Look::Heading, format!("{sign}{heading}"));
        }
        Node::Pass(number) => {
            let pass = &all.list[number];
            let (look, rest) = match pass.purpose {
                Some(_) => (Look::Faint, Look::Faint),
                None => (Look::Batch, Look::Plain),
            };
            label.push(
                look,
                format!("  {sign}Pass {number}: {}", passes::name(pass)),
            );
            label.push(rest, format!("  {}", pass_line(number, all)));
        }
        Node::Step(step) => {
            let purpose = all.resources.survey.steps[step].purpose;
            let command = rows.command(below.end - 1)?;
            label.push(Look::Plain, format!("    {sign}"));
            match rows.walker.draw(&command) {
                Some(draw) => label
                    .push(look_of(&command), format!("draw {}", draw.number))
                    .push(Look::Plain, format!("  {}", summary(&draw))),
                None => label.push(
                    Look::Plain,
                    purpose.map_or(name_of(&command), |own| own.name()),
                ),
            };
        }
        Node::Rest | Node::Row(_) => {
            _ = label.push(Look::Faint, format!("{sign}After the last draw"))
        }
    }
    let findings = rows.findings.as_ref();
    if let Some(note) = findings.and_then(|findings| findings.gravest(below)) {
        label.push(note.look, format!("  ✗ {}", note.rule));
    }
    Some(label)
}

fn row_label(row: usize, sign: Option<&str>, rows: &mut Rows<'_>) -> Option<Styled> {
    let (shape, event) = (rows.index.shape(row)?, rows.read(row)?);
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
    let sign = sign.unwrap_or(match shape.kind {
        Kind::Draw => "● ",
        Kind::Problem => "✗ ",
        Kind::Comment => "# ",
        Kind::Submission => "        ",
        _ => "  ",
    });
    match &event {
        Event::Submission(submission) => {
            let (number, engine) = (submission.number, submission.engine);
            label.push(
                Look::Heading,
                format!("{sign}Submission {number} on {engine}"),
            )
        }
        Event::Comment(comment) => label.push(Look::Faint, format!("{sign}{comment}")),
        Event::Fault(fault) => label.push(Look::Problem, format!("{sign}{}", fault.message)),
        Event::Command(command) => label
            .push(look_of(command), format!("{sign}{}", name_of(command)))
            .append(&alarms(command, row, rows))
            .append(&gist(command, rows)),
    };
    Some(label)
}

/// What a hang dump or the check has against a command.
fn alarms(command: &Command<'_>, row: usize, rows: &Rows<'_>) -> Styled {
    let mut alarms = Styled::default();
    if let Some(blamed) = rows.blame(command) {
        alarms.push(Look::Problem, format!("  ◀ {}", blamed.mark));
    }
    if rows.walker.is_at_acthd(command) {
        alarms.push(Look::Problem, ACTHD_MARK);
    }
    let findings = rows.findings.as_ref();
    if let Some(note) = findings.and_then(|findings| findings.gravest(row..row + 1)) {
        alarms.push(note.look, format!("  ✗ {}", note.rule));
    }
    alarms
}

/// What a command does: in words where there are any, and otherwise by its fields.
fn gist<'d>(command: &Command<'d>, rows: &mut Rows<'d>) -> Styled {
    let mut gist = Styled::default();
    if let Some(draw) = rows.walker.draw(command) {
        gist.push(look_of(command), format!("  draw {}", draw.number));
        gist.push(Look::Plain, format!("  {}", summary_beside_name(&draw)));
        return gist;
    } else if let Some(barrier) = PlacedBarrier::of(command, &mut rows.walker) {
        return Styled::new(Look::Faint, format!("  {}", barriers::sentence(&barrier)));
    }
    match command.jump.map(|jump| (jump.kind, jump.target)) {
        Some((JumpKind::Call, target)) => {
            _ = gist.push(Look::Faint, format!("  calls {target:#010x}"))
        }
        Some((JumpKind::Chain, target)) => {
            _ = gist.push(Look::Faint, format!("  goes on at {target:#010x}"))
        }
        _ => {}
    }
    remarks(command, rows.walker.effects(), &mut |remark| {
        gist.push(Look::Batch, format!("  {remark}"));
    });
    let Some(record) = command.record().filter(|_| command.jump.is_none()) else {
        return gist;
    };
    for referent in rows.referents(command) {
        if let Referent::Register(RegisterAccess {
            name: Some(name), ..
        }) = referent
        {
            gist.push(Look::Faint, format!("  {name}"));
        }
    }
    let mut fields = Vec::new();
    write_set_fields(record, &[], &mut fields);
    gist.push_marked(Look::Faint, &fields);
    gist
}

/// The fields that are not zero. A flag goes by its bare name.
fn write_set_fields(record: Record<'_>, outer: &[u32], out: &mut Vec<u8>) {
    for field in record.fields() {
        if let Some(nested) = field.nested() {
            write_set_fields(nested, &[outer, field.indices()].concat(), out);
        } else if !field.is_zero() && !field.is_length_of(record) {
            let separator = if out.is_empty() { "  " } else { ", " };
            write_label(&field, outer, out.str(separator));
            if !matches!(field.value(), Value::Bool(_)) {
                write_value(&field, &PALETTE, out.str(": "));
            }
        }
    }
}
