//! The kernels that a command points to, and those that its draw runs.

use super::subject::NO_DRAW;
use crate::hw::Width;
use crate::machine::Kernel;
use crate::model::state::Detail;
use crate::model::{Referent, Shader};
use crate::render::draws::summary;
use crate::render::{Look, Text};
use crate::tui::link::{Link, Region};
use crate::tui::page::Page;
use crate::tui::rows::Rows;

/// Mesa's columns need this much for most instructions. In less, operands stand one space apart.
const LISTING_COLUMNS: usize = 100;

pub(super) fn write(row: usize, rows: &mut Rows<'_>, page: &mut Page) {
    let command = rows.command(row).filter(|own| own.draw_kind.is_none());
    let referents = command.map_or(Vec::new(), |command| rows.referents(&command));
    let own = Vec::from_iter(referents.iter().filter_map(|referent| match referent {
        Referent::Shader(shader) => Some(shader),
        _ => None,
    }));
    own.iter().for_each(|shader| write_shader(shader, page));
    if write_others(row, &own, rows, page).is_none() && own.is_empty() {
        page.line(Look::Faint, NO_DRAW);
    }
}

fn write_others(row: usize, own: &[&Shader], rows: &mut Rows<'_>, page: &mut Page) -> Option<()> {
    let row = rows.draw_for(row)?;
    let command = rows.command(row)?;
    let snapshot = rows.walker.snapshot(&command, Detail::default())?;
    let which = if own.is_empty() {
        "Shaders"
    } else {
        "Other shaders"
    };
    page.heading(
        Look::Draw,
        format_args!("{which} at draw {}", snapshot.draw.number),
    );
    page.with_link(Some(Link::Row(row)));
    page.line(Look::Plain, summary(&snapshot.draw));
    let is_other = |shader: &&Shader| own.iter().all(|own| own.address != shader.address);
    let others = Vec::from_iter(snapshot.shaders().filter(is_other));
    others.iter().for_each(|shader| write_shader(shader, page));
    if others.is_empty() {
        page.line(Look::Faint, "None.");
    }
    Some(())
}

fn write_shader(shader: &Shader, page: &mut Page) {
    write_title(shader, Link::Memory(Region::at(shader.address)), page);
    match &shader.kernel {
        Some(kernel) if page.width() < Some(LISTING_COLUMNS) => write_narrow_listing(kernel, page),
        Some(kernel) => {
            for line in kernel.listing().split_inclusive(|byte| *byte == b'\n') {
                page.text().extend_from_slice(line.trim_ascii_end());
                page.end_row(Look::Plain);
            }
        }
        None => {}
    }
}

fn write_narrow_listing(kernel: &Kernel, page: &mut Page) {
    for (_, label, text) in kernel.isa.texts(kernel.code()) {
        if let Some(label) = label {
            page.line(Look::Batch, format_args!("LABEL{label}:"));
        }
        page.line(Look::Plain, format_args!(" {text}"));
    }
}

/// What it is, and its figures on the next lines.
pub(super) fn write_title(shader: &Shader, link: Link, page: &mut Page) {
    page.text().str(shader.stage.name()).str(" shader");
    match shader.width {
        Width::Simd(lanes) => _ = page.text().str(" SIMD").decimal(lanes),
        Width::Vec4 => _ = page.text().str(" vec4"),
        Width::Unknown => {}
    }
    page.text_as(Look::Faint).str("  at ").hex(shader.address);
    page.end_heading(Look::Heading).with_link(Some(link));
    let Some(kernel) = &shader.kernel else {
        let remark = "  The capture lacks its code, or this generation's cannot be listed.";
        page.line(Look::Problem, remark);
        return;
    };
    let (statistics, bytes) = (kernel.statistics(), kernel.code().len());
    let figures = format!(
        "  instructions {}, sends {}, loops {}, bytes {bytes}",
        statistics.instructions, statistics.sends, statistics.loops
    );
    page.line(Look::Plain, figures);
    page.line(Look::Faint, format_args!("  SHA-1 {}", kernel.sha1()));
    if let Some(flaw) = kernel.flaw() {
        page.line(Look::Problem, format_args!("  {flaw}"));
    }
}
