//! The vertices that a draw fetches, as `aubscope mesh` lists them.

use crate::model::mesh::Mesh;
use crate::render::Look;
use crate::render::draws::summary;
use crate::render::mesh::{Table, attribute_line};
use crate::tui::link::Link;
use crate::tui::page::Page;
use crate::tui::rows::Rows;

const MAX_ROWS: usize = 1000;

/// `row` is the draw's.
pub(super) fn write(row: usize, rows: &mut Rows<'_>, page: &mut Page) -> Option<()> {
    let command = rows.command(row)?;
    let draw = rows.walker.draw(&command)?;
    let mut work = rows.walker.work(&command)?;
    page.heading(Look::Draw, format_args!("Mesh of draw {}", draw.number));
    page.with_link(Some(Link::Row(row)));
    page.line(Look::Plain, summary(&draw));
    let mesh = match Mesh::of(&mut work, &draw) {
        Ok(mesh) => mesh,
        Err(why) => {
            page.line(Look::Faint, format_args!("Draw {} {why}.", draw.number));
            return Some(());
        }
    };
    for attribute in &mesh.attributes {
        page.line(Look::Plain, format_args!(" {}", attribute_line(attribute)));
    }
    let mut vertices = Vec::from_iter(mesh.vertices(None, work.memory).take(MAX_ROWS + 1));
    let has_more = vertices.len() > MAX_ROWS;
    vertices.truncate(MAX_ROWS);
    if let Some(gap) = vertices.iter().find_map(|(_, vertex)| vertex.gap()) {
        page.line(
            Look::Warning,
            format_args!("Values are unknown, since {gap}."),
        );
    }
    let table = Table::new(&mesh);
    table.write_heading(page.text());
    page.end_row(Look::Heading).starting_section();
    for (batch, vertex) in &vertices {
        table.write_row(*batch, vertex, page.text());
        page.end_row(Look::Plain);
    }
    if has_more {
        page.line(Look::Faint, "`aubscope mesh` lists the rest.");
    }
    Some(())
}
