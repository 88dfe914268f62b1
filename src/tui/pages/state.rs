//! The state in force at a draw, in the words of `aubscope state`, with links and with marks on what changed.

use super::subject::{Detail, Subject};
use crate::model::state::{self, Change, Content, Datum, Entry, Origin, Part, Snapshot};
use crate::render::Look;
use crate::render::draws::summary;
use crate::render::state::{write_entry, write_heading};
use crate::spec::Type;
use crate::tui::link::{Link, Region};
use crate::tui::page::{PALETTE, Page};
use crate::tui::rows::Rows;

/// `row` is the draw's.
pub(super) fn write(
    row: usize,
    subject: &Subject,
    rows: &mut Rows<'_>,
    page: &mut Page,
) -> Option<()> {
    let selected = rows.command(subject.row).filter(|_| subject.row != row);
    let selected = selected.map(|command| (command.submission, command.address));
    let (command, detail) = (rows.command(row)?, state::Detail::default());
    let mut snapshot = rows.walker.snapshot(&command, detail)?;
    if let Some(previous) = rows.walker.previous_draw() {
        snapshot.compare_with(previous, &mut rows.decoder().events(), detail);
    }
    let writer = StateWriter {
        row,
        snapshot: &snapshot,
        detail: subject.detail,
    };
    let parts = Vec::from_iter(snapshot.parts.iter().map(|part| (part, part.entries())));
    let entries = parts.iter().flat_map(|(_, entries)| entries);
    writer.title(
        entries.filter(|entry| writer.has_changed(entry)).count(),
        page,
    );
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
            page.home = page.home.or(Some(page.latest()));
        }
        entries.iter().for_each(|entry| writer.entry(entry, page));
    }
    Some(())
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

    fn link_to(&self, origin: Origin<'_>) -> Link {
        Link::EarlierCommand {
            submission: origin.submission,
            address: origin.address,
            row: self.row,
        }
    }

    fn title(&self, changes: usize, page: &mut Page) {
        let draw = &self.snapshot.draw;
        page.heading(Look::Draw, format_args!("State at draw {}", draw.number));
        page.with_link(Some(Link::Row(self.row)));
        page.line(Look::Plain, summary(draw));
        let others = if self.detail.only_changes {
            "the rest"
        } else {
            "only those"
        };
        let comparison = match self.snapshot.previous {
            Some(draw) => {
                format!("Changed since draw {draw}: {changes}, marked *; c shows {others}.")
            }
            None => "The first draw on its context, so there is none to compare with.".into(),
        };
        page.line(Look::Faint, comparison);
        for (command, missing) in &self.snapshot.unbound {
            let remark = format!(
                "The definitions have no \"{missing}\", so what {command} points to is not shown."
            );
            page.line(Look::Problem, remark);
        }
    }

    fn heading(&self, part: &Part<'_>, entries: &[Entry<'_>], page: &mut Page) {
        write_heading(part, self.snapshot.draw.submission, &PALETTE, page.text());
        page.end_heading(match part.content {
            Content::Missing => Look::Problem,
            _ if entries.iter().any(|entry| self.has_changed(entry)) => Look::Changed,
            _ => Look::Faint,
        });
        page.with_link(Some(match &part.content {
            Content::Shader(shader) => Link::Kernel(shader.address),
            _ => self.link_to(part.set_by),
        }));
    }

    fn entry(&self, entry: &Entry<'_>, page: &mut Page) {
        write_entry(
            entry,
            true,
            self.snapshot.draw.submission,
            &PALETTE,
            page.text(),
        );
        page.end_line(match (self.has_changed(entry), is_zero(entry)) {
            (true, _) => Look::Changed,
            (false, true) => Look::Faint,
            (false, false) => Look::Plain,
        });
        page.with_link(match &entry.value {
            Datum::Field(field) if matches!(field.field.ty, Type::Address) && !field.is_zero() => {
                Some(Link::Memory(Region::at(field.raw())))
            }
            _ => entry.kept_from.map(|origin| self.link_to(origin)),
        });
    }
}

fn is_zero(entry: &Entry<'_>) -> bool {
    matches!(&entry.value, Datum::Field(field) if field.is_zero())
}
