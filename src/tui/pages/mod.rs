//! What the pane shows: a page for each tab.

mod brief;
mod command;
mod contents;
mod fields;
mod memory;
mod mesh;
mod referents;
mod resources;
mod shaders;
mod state;
mod subject;

pub(super) use command::{look_of, name_of, write as write_fields};
pub(super) use contents::pass_line;
pub(super) use memory::{MemoryView, region_of};
pub(super) use resources::bindings_of;
pub(super) use subject::{Detail, Subject, Tab};

use super::frames::Node;
use super::page::Page;
use super::rows::Rows;
use crate::analysis::hang::Registers;
use crate::render::Look;
use crate::render::classic::DumpWriter;

pub(super) fn write(subject: &Subject, rows: &mut Rows<'_>, page: &mut Page) {
    let row = subject.row;
    let Some(event) = rows.read(row) else { return };
    match (subject.tab, subject.node) {
        (Tab::Fields, Node::Row(_) | Node::Step(_)) => {
            brief::write(row, rows, page);
            command::write(&event, row, rows, subject.detail, page);
            contents::write_below(row, rows, page);
        }
        (Tab::Fields, node) => contents::write_heading(node, rows, page),
        (Tab::Shaders, _) => shaders::write(row, rows, page),
        (Tab::Memory, _) => memory::write(&event, rows, subject.memory, subject.size, page),
        (Tab::Registers, _) => write_registers(rows, page),
        (Tab::State, _) => about(rows.draw_for(row), page, |draw, page| {
            state::write(draw, subject, rows, page)
        }),
        (Tab::Resources, _) => about(rows.work_for(row), page, |work, page| {
            resources::write(work, subject.history, rows, page)
        }),
        (Tab::Mesh, _) => about(rows.draw_for(row), page, |draw, page| {
            mesh::write(draw, rows, page)
        }),
    }
}

/// Writes a page about the draw in this row, if there is one.
fn about(row: Option<usize>, page: &mut Page, write: impl FnOnce(usize, &mut Page) -> Option<()>) {
    if row.and_then(|row| write(row, page)).is_none() {
        page.line(Look::Faint, subject::NO_DRAW);
    }
}

fn write_registers(rows: &Rows<'_>, page: &mut Page) {
    let definitions = rows.decoder().definitions();
    let Some(dump) = rows.decoder().capture().dump() else {
        return;
    };
    page.lines(|palette, text| {
        let writer = DumpWriter {
            registers: Registers { dump, definitions },
            palette,
            engine: None,
            with_fields: true,
        };
        writer.write_classic(text);
    });
}
