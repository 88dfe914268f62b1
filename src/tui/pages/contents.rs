//! The pages of what holds other things: a frame, a pass, a submission or a called batch.

use std::ops::Range;

use crate::analysis::passes::Passes;
use crate::machine::Event;
use crate::render::draws::summary;
use crate::render::resources::size_and_format;
use crate::render::{Look, Text, passes};
use crate::text::counted;
use crate::tui::frames::Node;
use crate::tui::index::{Direction, Kind};
use crate::tui::link::Link;
use crate::tui::page::Page;
use crate::tui::rows::Rows;

/// Of each kind, on one page.
const MAX_LISTED: usize = 100;

/// Such as `draws 6-7  160x88 R8G8B8A8_UNORM and 2 more`.
pub(in crate::tui) fn pass_line(number: usize, all: &Passes) -> String {
    let pass = &all.list[number];
    let noun = match all.steps(pass).filter_map(|step| step.draw()).count() {
        0 => "",
        1 => "draw ",
        _ => "draws ",
    };
    let mut line = format!("{noun}{}", passes::draws_cell(pass, all));
    let written = pass.writes.iter().map(|index| &all.resources.list[*index]);
    if let Some(image) = written.filter_map(|resource| resource.image).next() {
        line += &format!("  {}", size_and_format(&image));
        if pass.writes.len() > 1 {
            line += &format!(" and {} more", pass.writes.len() - 1);
        }
    }
    line
}

/// The page of a frame, a pass, or what follows the last draw.
pub(super) fn write_heading(node: Node, rows: &mut Rows<'_>, page: &mut Page) {
    let Some(frames) = &rows.frames else { return };
    let (all, below) = (&frames.passes, frames.rows_of(node));
    match node {
        Node::Frame(frame) => {
            page.heading(Look::Heading, passes::heading(&all.frames[frame], all));
            page.line(Look::Faint, passes::summary(all));
            for number in all.frames[frame].passes.clone().take(MAX_LISTED) {
                write_pass(number, all, page);
                let heading = page.sections().next_back().unwrap_or(0);
                page.set_link(heading, Link::Pass(number));
            }
            write_remainder(all.frames[frame].passes.len(), page);
        }
        Node::Pass(number) => {
            write_pass(number, all, page);
            let steps = frames.children(node).into_iter();
            let draws = Vec::from_iter(steps.map(|step| frames.row_of(step)));
            write_list(Kind::Draw, draws.len(), &draws, rows, page);
        }
        _ => _ = page.heading(Look::Heading, "The commands after the last draw"),
    }
    write_all(Kind::Problem, below, rows, page);
}

fn write_pass(number: usize, all: &Passes, page: &mut Page) {
    let pass = &all.list[number];
    page.text()
        .display(format_args!("Pass {number}: {}", passes::name(pass)));
    page.text_as(Look::Plain)
        .str("  ")
        .str(&pass_line(number, all));
    page.end_heading(Look::Heading);
    for (verb, lines) in [
        ("writes", passes::written_lines(pass, all)),
        ("reads ", passes::read_lines(pass, all)),
    ] {
        for line in lines {
            page.text().str("  ").str(verb).str(" ");
            page.text_as(Look::Value).str(&line);
            page.end_line(Look::Plain);
        }
    }
}

/// For a submission or a call, lists the problems and draws below it.
pub(super) fn write_below(row: usize, rows: &mut Rows<'_>, page: &mut Page) {
    for kind in [Kind::Problem, Kind::Draw] {
        write_all(kind, rows.index.children(row), rows, page);
    }
}

fn write_all(kind: Kind, within: Range<usize>, rows: &mut Rows<'_>, page: &mut Page) {
    let index = &rows.index;
    let from = |start| {
        index.find(start..within.end, Direction::Forward, |own| {
            own.kind == kind
        })
    };
    let found = std::iter::successors(from(within.start), |row| from(row + 1));
    let listed = Vec::from_iter(found.take(MAX_LISTED));
    write_list(kind, index.count_in(kind, &within), &listed, rows, page);
}

/// `listed` has the rows of the first of `count`.
fn write_list(kind: Kind, count: usize, listed: &[usize], rows: &mut Rows<'_>, page: &mut Page) {
    let is_of_kind = |row: &&usize| rows.index.shape(**row).is_some_and(|own| own.kind == kind);
    let listed: Vec<usize> = listed
        .iter()
        .filter(is_of_kind)
        .take(MAX_LISTED)
        .copied()
        .collect();
    if listed.is_empty() {
        return;
    }
    page.heading(Look::Heading, counted(count as u64, kind.name()));
    for row in listed {
        match rows.read(row) {
            Some(Event::Fault(fault)) => {
                page.line(Look::Problem, format_args!("  {}", fault.message))
            }
            Some(Event::Command(command)) => match rows.walker.draw(&command) {
                Some(draw) => page.line(
                    Look::Plain,
                    format_args!("  {}: {}", draw.number, summary(&draw)),
                ),
                None => continue,
            },
            _ => continue,
        };
        page.with_link(Some(Link::Row(row)));
    }
    write_remainder(count, page);
}

fn write_remainder(count: usize, page: &mut Page) {
    if count > MAX_LISTED {
        let more = count - MAX_LISTED;
        page.line(
            Look::Faint,
            format_args!("  and {more} more, which the tree has"),
        );
    }
}
