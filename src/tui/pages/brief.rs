//! A draw on one screen.

use crate::analysis::brief::Brief;
use crate::render::draws::summary;
use crate::render::{Look, Text, brief};
use crate::tui::link::Link;
use crate::tui::page::Page;
use crate::tui::rows::Rows;

/// Writes nothing if `row` is no draw.
pub(super) fn write(row: usize, rows: &mut Rows<'_>, page: &mut Page) {
    let Some(command) = rows.command(row).filter(|own| own.draw_kind.is_some()) else {
        return;
    };
    let mut behind = rows.decoder().events();
    let Some(brief) = Brief::of(&command, &mut rows.walker, &mut behind) else {
        return;
    };
    page.text().str("Draw");
    let (number, summary) = (brief.draw.number, summary(&brief.draw));
    page.text_as(Look::Draw)
        .display(format_args!(" {number}: {summary}"));
    page.end_heading(Look::Draw);
    for note in rows.notes(row) {
        page.line(note.look, &note.text);
    }
    for group in brief::rows(&brief).chunk_by(|a, b| a.group == b.group) {
        page.line(Look::Heading, group[0].group).starting_section();
        for row in group {
            page.text().str("  ").str(&row.label);
            let gap = if row.label.is_empty() { "" } else { "  " };
            page.text_as(Look::Value).str(gap).str(&row.text);
            if let Some(address) = row.address {
                page.text_as(Look::Faint).str("  ").hex(address);
            }
            page.end_line(Look::Plain)
                .with_link(row.address.map(Link::Bound));
        }
    }
}
