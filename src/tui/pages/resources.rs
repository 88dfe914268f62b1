//! What a piece of work reads and writes, and the history of one of those.

use crate::model::bindings::{Binding, Object, Usage, bindings};
use crate::render::resources::{self, image_line, usage_name};
use crate::render::whereabouts::{access_name, use_cells};
use crate::render::{Look, Text};
use crate::text::counted;
use crate::tui::frames::{Frames, Node};
use crate::tui::link::{Link, Region};
use crate::tui::page::Page;
use crate::tui::rows::Rows;

/// A history lists this many pieces of work before the selected one, and as many from it on.
const MAX_USES_EACH_WAY: usize = 1000;

/// The bindings of the work in `row`, in the order that links number them.
pub(in crate::tui) fn bindings_of(row: usize, rows: &mut Rows<'_>) -> Option<Vec<Binding>> {
    let command = rows.command(row)?;
    Some(bindings(&mut rows.walker.work(&command)?).list)
}

pub(super) fn write(
    row: usize,
    history: Option<usize>,
    rows: &mut Rows<'_>,
    page: &mut Page,
) -> Option<()> {
    let command = rows.command(row)?;
    let found = bindings(&mut rows.walker.work(&command)?);
    if let Some(binding) = history.and_then(|number| found.list.get(number)) {
        write_history(binding, row, rows.frames.as_ref(), page);
        return Some(());
    }
    let title = match command.draw() {
        Some((number, _)) => format!("Resources of draw {number}"),
        None => format!("Resources of the work before draw {}", command.draws_before),
    };
    page.heading(Look::Draw, title)
        .with_link(Some(Link::Row(row)));
    if command.is_skipped() {
        page.line(Look::Warning, "It is skipped, and so touches none of them.");
    }
    // The cursor starts on the first texture, or else on the first image.
    let mut best = 0;
    for (number, binding) in found.list.iter().enumerate() {
        let rank = match (binding.object, binding.usage) {
            (Object::Image(_), Usage::Texture(_)) => 3,
            (Object::Image(_), _) => 2,
            (Object::Buffer { .. }, _) => 1,
        };
        if rank > best {
            (best, page.start) = (rank, page.len());
        }
        write_binding(number, binding, page);
    }
    if found.untold.is_any() {
        let remark = "Its shaders may use more, which only run time tells.";
        page.line(Look::Warning, remark);
    } else if found.list.is_empty() {
        page.line(Look::Faint, "None.");
    }
    Some(())
}

fn write_binding(number: usize, binding: &Binding, page: &mut Page) {
    if let Some(stage) = binding.stage {
        page.text().str(stage.name()).str(" ");
    }
    page.text().str(&usage_name(binding.usage));
    let look = if binding.access.writes {
        Look::Draw
    } else {
        Look::Batch
    };
    page.text_as(look)
        .str("  ")
        .str(access_name(binding.access));
    page.end_line(Look::Heading).starting_section();
    page.with_link(Some(Link::Binding(number)));

    let what = match binding.object {
        Object::Image(surface) => image_line(&surface),
        Object::Buffer { bytes, .. } => {
            bytes.map_or("of unknown size".into(), |own| counted(own, "byte"))
        }
    };
    page.text().str("  ").hex(binding.object.address());
    page.text_as(Look::Plain).str(" ").str(&what);
    if binding.is_array {
        page.text().str(", first of an array");
    }
    page.end_line(Look::Faint);
}

fn write_history(binding: &Binding, row: usize, frames: Option<&Frames>, page: &mut Page) {
    let address = binding.object.address();
    page.heading(Look::Heading, format_args!("History of {address:#010x}"));
    page.with_link(Some(Link::Memory(Region::at(address))));
    match frames.map(|frames| write_uses(binding, row, frames, page)) {
        Some(Some(())) => {}
        Some(None) => {
            _ = page.line(
                Look::Faint,
                "This work is skipped, and so has no part in it.",
            )
        }
        None => {
            _ = page.line(
                Look::Faint,
                "It comes once the whole capture has been read.",
            )
        }
    }
}

fn write_uses(binding: &Binding, row: usize, frames: &Frames, page: &mut Page) -> Option<()> {
    let (all, own_step) = (&frames.passes.resources, frames.step_at(row)?);
    let survey = &all.survey;
    let mut touches = survey.touches(&survey.steps[own_step]).iter();
    let owner =
        all.owner(touches.find(|own| survey.views[own.view as usize].object == binding.object)?);
    let resource = &all.list[owner];
    page.line(Look::Plain, resources::line(resource));

    let users = resource.writers.iter().chain(&resource.readers);
    let mut steps = Vec::from_iter(users.map(|step| *step as usize));
    steps.sort_unstable();
    steps.dedup();
    let here = steps.partition_point(|step| *step < own_step);
    let shown = here.saturating_sub(MAX_USES_EACH_WAY)..steps.len().min(here + MAX_USES_EACH_WAY);
    write_left_out(shown.start, "earlier", page);
    for &number in &steps[shown.clone()] {
        if number == own_step {
            page.home = Some(page.len());
        }
        let step = &survey.steps[number];
        for touch in survey
            .touches(step)
            .iter()
            .filter(|own| all.owner(own) == owner)
        {
            let [draw, access, role, work] = use_cells(step, touch, all);
            page.text().display(format_args!(" {draw:6} "));
            let look = if touch.access.writes {
                Look::Draw
            } else {
                Look::Batch
            };
            page.text_as(look).display(format_args!("{access:5} "));
            page.text_as(Look::Plain).str(&role);
            page.text_as(Look::Faint).str("  ").str(&work);
            let link = Link::Row(frames.row_of(Node::Step(number)));
            page.end_line(Look::Heading).with_link(Some(link));
        }
    }
    write_left_out(steps.len() - shown.end, "later", page);
    Some(())
}

fn write_left_out(count: usize, when: &str, page: &mut Page) {
    if count > 0 {
        let remark = format!("{count} {when} uses are left out; `aubscope resources` lists all.");
        page.line(Look::Faint, remark);
    }
}
