//! The pages about a draw: the state in force at it, and the kernels that it runs.

use super::fields::Detail;
use super::index::{Direction, Index, Kind};
use super::memory::Region;
use super::page::{Link, Page};
use super::pane::Subject;
use super::reader::Reader;
use super::referents::write_shader_title;
use super::theme::Look;
use crate::machine::Event;
use crate::model::state::{self, Change, Content, Datum, Entry, Origin, Part, Snapshot, Usage};
use crate::model::{Referent, Shader};
use crate::render::draws::summary;
use crate::render::state::write_datum;
use crate::render::{Palette, Text};
use crate::spec::Type;

const NO_DRAW: &str = "This submission has no draw; ] and [ go to one.";

/// The row of the draw that `row` leads up to, or past a submission's last draw, that one.
/// A hung command waits for what came before it.
fn draw_for<'d>(index: &Index, reader: &mut Reader<'d>, row: usize) -> Option<usize> {
    let has_hung = matches!(reader.read(index, row)?, Event::Command(command) if reader.blame(&command).is_some());
    let submission = index.children(index.ancestors(row).last().unwrap_or(row));
    let find = |rows, direction| index.find(rows, direction, |shape| shape.kind == Kind::Draw);
    let next = find(row..submission.end, Direction::Forward);
    let latest = find(submission.start..row + 1, Direction::Backward);
    if has_hung {
        latest.or(next)
    } else {
        next.or(latest)
    }
}

fn snapshot_for<'d>(
    index: &Index,
    reader: &mut Reader<'d>,
    row: usize,
) -> Option<(usize, Snapshot<'d>)> {
    let row = draw_for(index, reader, row)?;
    let Event::Command(command) = reader.read(index, row)? else {
        return None;
    };
    let mut snapshot = reader.walker.snapshot(&command, state::Detail::default())?;
    if let Some(previous) = reader.walker.previous_draw() {
        snapshot.compare_with(
            previous,
            &mut reader.walker.decoder().events(),
            state::Detail::default(),
        );
    }
    Some((row, snapshot))
}

fn write_title(subject: &str, row: usize, snapshot: &Snapshot<'_>, page: &mut Page) {
    page.heading(
        Look::Draw,
        format_args!("{subject} at draw {}", snapshot.draw.number),
    );
    page.with_link(Some(Link::Row(row)));
    page.sentence(Look::Plain, summary(&snapshot.draw));
}

pub(super) fn write_state<'d>(
    index: &Index,
    reader: &mut Reader<'d>,
    subject: &Subject,
    page: &mut Page,
) {
    let selected = match reader.read(index, subject.row) {
        Some(Event::Command(command)) if command.draw_kind.is_none() => {
            Some((command.submission, command.address))
        }
        _ => None,
    };
    let Some((row, snapshot)) = snapshot_for(index, reader, subject.row) else {
        page.sentence(Look::Faint, NO_DRAW);
        return;
    };
    let writer = StateWriter {
        row,
        snapshot: &snapshot,
        detail: subject.detail,
    };
    let parts: Vec<_> = snapshot
        .parts
        .iter()
        .map(|part| (part, part.entries()))
        .collect();
    let changes = parts
        .iter()
        .flat_map(|(_, entries)| entries)
        .filter(|entry| writer.has_changed(entry));
    write_title("State", row, &snapshot, page);
    let others = if subject.detail.only_changes {
        "c shows the rest"
    } else {
        "c shows only those"
    };
    match snapshot.previous {
        Some(previous) => page.sentence(
            Look::Faint,
            format_args!(
                "Changed since draw {previous}: {}, marked *; {others}.",
                changes.count()
            ),
        ),
        None => page.sentence(
            Look::Faint,
            "The first draw on its context, so there is none to compare with.",
        ),
    };
    for (command, missing) in &snapshot.unbound {
        let remark = format!(
            "The definitions have no \"{missing}\", so what {command} points to is not shown."
        );
        page.sentence(Look::Problem, remark);
    }
    let mut section = None;
    for (part, mut entries) in parts {
        entries.retain(|entry| writer.shows(entry));
        if entries.is_empty() && subject.detail.only_changes {
            continue;
        }
        if section.replace(part.section) != Some(part.section) {
            page.heading(Look::Batch, format_args!("── {} ──", part.section.title()));
        }
        writer.heading(part, &entries, page);
        if selected == Some((part.set_by.submission, part.set_by.address)) {
            page.home = page.home.or(Some(page.len() - 1));
        }
        entries.iter().for_each(|entry| writer.entry(entry, page));
    }
}

struct StateWriter<'s, 'd> {
    /// The draw's.
    row: usize,
    snapshot: &'s Snapshot<'d>,
    detail: Detail,
}

impl StateWriter<'_, '_> {
    /// In a part that is new, the zeros are no news.
    fn has_changed(&self, entry: &Entry<'_>) -> bool {
        match entry.change {
            Change::Same => false,
            Change::New => self.snapshot.previous.is_some() && !is_zero(entry),
            Change::From(_) => true,
        }
    }

    fn shows(&self, entry: &Entry<'_>) -> bool {
        let hides_unchanged = self.detail.only_changes && self.snapshot.previous.is_some();
        self.has_changed(entry) || !(hides_unchanged || self.detail.hides_zeros && is_zero(entry))
    }

    fn link_to(
        &self,
        Origin {
            submission,
            address,
            ..
        }: Origin<'_>,
    ) -> Link {
        Link::EarlierCommand {
            submission,
            address,
            row: self.row,
        }
    }

    fn heading(&self, part: &Part<'_>, entries: &[Entry<'_>], page: &mut Page) {
        page.text().display(part.name);
        let column = page.column();
        page.text().str(match part.usage {
            Usage::Used => "  ",
            Usage::Unused => "  unused, ",
            Usage::Guessed => "  may be unused, ",
        });
        page.text().str("set at ").hex(part.set_by.address);
        if part.set_by.submission != self.snapshot.draw.submission {
            page.text()
                .str(" in submission ")
                .decimal(part.set_by.submission);
        }
        let look = match part.content {
            Content::Missing => Look::Problem,
            _ if entries.iter().any(|entry| self.has_changed(entry)) => Look::Changed,
            _ => Look::Heading,
        };
        let link = match &part.content {
            Content::Shader(shader) => Link::Kernel(shader.address),
            _ => self.link_to(part.set_by),
        };
        page.end_heading(look)
            .with_tail(column, Look::Faint)
            .with_link(Some(link));
    }

    fn entry(&self, entry: &Entry<'_>, page: &mut Page) {
        let (has_changed, plain) = (self.has_changed(entry), Palette::default());
        page.text()
            .str(if has_changed { "* " } else { "  " })
            .str(&entry.label)
            .str(": ");
        let column = page.column();
        write_datum(&entry.value, &plain, page.text());
        let link = match &entry.value {
            Datum::Field(field) if matches!(field.field.ty, Type::Address) && !field.is_zero() => {
                Some(Link::Memory(Region::at(field.raw())))
            }
            _ => entry.kept_from.map(|origin| self.link_to(origin)),
        };
        match &entry.change {
            Change::From(before) => {
                let (column, mut was) = (page.column(), b"  was ".to_vec());
                write_datum(before, &plain, &mut was);
                if page.width().is_some_and(|width| column + was.len() > width) {
                    page.end_line(Look::Changed)
                        .with_link(link)
                        .text()
                        .str("  ");
                }
                let column = page.column();
                page.text().extend(was);
                page.end_line(Look::Changed).with_tail(column, Look::Plain)
            }
            _ if has_changed => page.end_line(Look::Changed),
            _ if is_zero(entry) => page.end_line(Look::Faint),
            _ => page.end_line(Look::Plain).with_tail(column, Look::Value),
        };
        page.with_link(link);
    }
}

fn is_zero(entry: &Entry<'_>) -> bool {
    matches!(&entry.value, Datum::Field(field) if field.is_zero())
}

/// The kernels that the command at `row` points to, and then the others that its draw runs.
pub(super) fn write_shaders<'d>(
    index: &Index,
    reader: &mut Reader<'d>,
    row: usize,
    page: &mut Page,
) {
    let mut own: Vec<Shader> = Vec::new();
    if let Some(Event::Command(command)) = reader.read(index, row)
        && command.draw_kind.is_none()
    {
        own.extend(
            reader
                .referents(&command)
                .into_iter()
                .filter_map(|referent| match referent {
                    Referent::Shader(shader) => Some(shader),
                    _ => None,
                }),
        );
    }
    own.iter().for_each(|shader| write_listing(shader, page));
    match snapshot_for(index, reader, row) {
        Some((row, snapshot)) => {
            write_title(
                if own.is_empty() {
                    "Shaders"
                } else {
                    "Other shaders"
                },
                row,
                &snapshot,
                page,
            );
            let is_other = |shader: &&Shader| own.iter().all(|own| own.address != shader.address);
            let start = page.len();
            snapshot
                .shaders()
                .filter(is_other)
                .for_each(|shader| write_listing(shader, page));
            if page.len() == start {
                page.line(Look::Faint, "None.");
            }
        }
        None if own.is_empty() => _ = page.sentence(Look::Faint, NO_DRAW),
        None => {}
    }
}

fn write_listing(shader: &Shader, page: &mut Page) {
    write_shader_title(shader, Link::Memory(Region::at(shader.address)), page);
    let Some(kernel) = &shader.kernel else { return };
    for line in String::from_utf8_lossy(kernel.listing()).lines() {
        let look = if line.starts_with("LABEL") {
            Look::Batch
        } else {
            Look::Plain
        };
        page.line(look, line)
            .with_tail(line.find('{').unwrap_or(line.len()), Look::Faint);
    }
}
