//! Frames and their passes, as a table and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{Hex, write_line};
use super::resources::short_line;
use super::{Palette, columns};
use crate::analysis::Span;
use crate::analysis::passes::{Frame, FrameSource, Pass, Passes};
use crate::analysis::resources::{Resource, Step};
use crate::model::purpose::Purpose;
use crate::text::counted;

/// A pass's row names this many resources that it reads, and as many that it writes.
const MAX_SHOWN_RESOURCES: usize = 4;
const UNTOLD: &str = "(more, which only run time tells)";

pub(crate) fn name(pass: &Pass) -> &'static str {
    match pass.purpose {
        Some(purpose) => purpose.name(),
        None if pass.is_compute => "compute",
        None => "render",
    }
}

/// Such as `6-7`, `before 8`, or `2-455 (400)` where other passes have some of the draws between.
pub(crate) fn draws_cell(pass: &Pass, passes: &Passes) -> String {
    let draws = passes.steps(pass).filter_map(Step::draw);
    let Some((first, last)) = draws.clone().next().zip(draws.clone().last()) else {
        return format!(
            "before {}",
            passes
                .steps(pass)
                .next()
                .map_or(0, |step| step.draws_before)
        );
    };
    match (Span { first, last }, draws.count() as u64) {
        (span, count) if count > last - first => span.to_string(),
        (span, count) => format!("{span} ({count})"),
    }
}

fn skipped_draws<'a>(pass: &'a Pass, passes: &'a Passes) -> impl Iterator<Item = u64> + 'a {
    let skipped = passes.steps(pass).filter(|step| step.is_skipped);
    skipped.filter_map(Step::draw)
}

/// Such as `render`, `clear (skipped)` or `render (2 skipped)`.
fn work_cell(pass: &Pass, passes: &Passes) -> String {
    match skipped_draws(pass, passes).count() {
        0 => name(pass).into(),
        all if all == passes.steps(pass).count() => format!("{} (skipped)", name(pass)),
        some => format!("{} ({some} skipped)", name(pass)),
    }
}

/// Such as `3 textures, 2 buffers`.
pub(super) fn tally<'a>(resources: impl Iterator<Item = &'a Resource>) -> Vec<String> {
    let (images, buffers): (Vec<_>, Vec<_>) =
        resources.partition(|resource| resource.image.is_some());
    let counts = [(images.len(), "texture"), (buffers.len(), "buffer")];
    let some = counts.into_iter().filter(|(count, _)| *count > 0);
    some.map(|(count, noun)| counted(count as u64, noun))
        .collect()
}

pub(crate) fn written_lines(pass: &Pass, passes: &Passes) -> Vec<String> {
    let written = pass
        .writes
        .iter()
        .map(|index| &passes.resources.list[*index]);
    let mut lines = Vec::from_iter(written.take(MAX_SHOWN_RESOURCES).map(short_line));
    if pass.writes.len() > MAX_SHOWN_RESOURCES {
        lines.push(format!("{} more", pass.writes.len() - MAX_SHOWN_RESOURCES));
    }
    lines.extend(pass.untold.writes.then(|| UNTOLD.into()));
    lines
}

/// Names what other work wrote, which is what ties passes together, and counts the rest.
pub(crate) fn read_lines(pass: &Pass, passes: &Passes) -> Vec<String> {
    let (mut named, mut others) = (Vec::new(), Vec::new());
    for resource in passes
        .inputs(pass)
        .map(|index| &passes.resources.list[index])
    {
        let is_made = resource.image.is_some() || pass.purpose.is_some() || resource.is_drawn;
        if is_made {
            named.push(resource)
        } else {
            others.push(resource)
        }
    }
    if named.len() > MAX_SHOWN_RESOURCES {
        let (drawn, loaded): (Vec<_>, Vec<_>) =
            named.into_iter().partition(|resource| resource.is_drawn);
        named = drawn;
        others.extend(
            loaded
                .into_iter()
                .chain(named.drain(named.len().min(MAX_SHOWN_RESOURCES)..)),
        );
    }
    let mut lines = Vec::from_iter(named.into_iter().map(short_line));
    lines.extend((!others.is_empty()).then(|| tally(others.into_iter()).join(", ")));
    lines.extend(pass.untold.reads.then(|| UNTOLD.into()));
    lines
}

pub(crate) fn heading(frame: &Frame, passes: &Passes) -> String {
    let own = &passes.list[frame.passes.clone()];
    let draws = own
        .iter()
        .flat_map(|pass| passes.steps(pass))
        .filter(|step| step.kind.is_some());
    let drivers = draws.clone().filter(|step| step.purpose.is_some()).count();
    let noun = if own.len() == 1 { "pass" } else { "passes" };
    format!(
        "Frame {}: {} {noun}, {}, {drivers} of them the driver's",
        frame.number,
        own.len(),
        counted(draws.count() as u64, "draw")
    )
}

pub(crate) fn summary(passes: &Passes) -> String {
    let frames = counted(passes.frames.len() as u64, "frame");
    match (passes.frame_source, passes.frames.len()) {
        (_, 0) => "The capture has no draws.".into(),
        (FrameSource::Driver, _) => format!("{frames}, by the driver's frame id."),
        (FrameSource::Repetition, 1) => {
            "1 frame: the driver counts none, and no pass repeats.".into()
        }
        (FrameSource::Repetition, _) => {
            format!("{frames}, told by how passes repeat; the driver counts none.")
        }
    }
}

/// The passes of `frame` that `is_shown` keeps, with their numbers.
fn shown<'a>(
    frame: &Frame,
    passes: &'a Passes,
    is_shown: &'a impl Fn(&Pass) -> bool,
) -> impl Iterator<Item = (usize, &'a Pass)> {
    let numbered = frame
        .passes
        .clone()
        .map(|number| (number, &passes.list[number]));
    numbered.filter(|(_, pass)| is_shown(pass))
}

pub(crate) fn write_table(
    passes: &Passes,
    is_shown: impl Fn(&Pass) -> bool,
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let (open, close) = (&palette.emphasis.open, &palette.emphasis.close);
    writeln!(out, "{}", summary(passes))?;
    for frame in passes
        .frames
        .iter()
        .filter(|frame| shown(frame, passes, &is_shown).next().is_some())
    {
        writeln!(out, "\n{open}{}{close}", heading(frame, passes))?;
        let mut table = columns(Vec::new());
        writeln!(table, "Pass\tDraws\tWork\tWrites\tReads")?;
        for (number, pass) in shown(frame, passes, &is_shown) {
            let (written, read) = (written_lines(pass, passes), read_lines(pass, passes));
            let mut start = format!(
                "{number}\t{}\t{}",
                draws_cell(pass, passes),
                work_cell(pass, passes)
            );
            for row in 0..written.len().max(read.len()).max(1) {
                let filler = if row == 0 { "-" } else { "" };
                let [written, read] =
                    [&written, &read].map(|lines| lines.get(row).map_or(filler, String::as_str));
                writeln!(table, "{start}\t{written}\t{read}")?;
                start = "\t\t".into();
            }
        }
        // The padding before an empty last cell is of no use.
        for line in table
            .into_inner()
            .map_err(io::Error::other)?
            .split_inclusive(|byte| *byte == b'\n')
        {
            out.write_all(line.trim_ascii_end())?;
            writeln!(out)?;
        }
    }
    Ok(())
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Row {
    pass: usize,
    pub frame: u64,
    frame_source: &'static str,
    pub purpose: Option<&'static str>,
    pub work: &'static str,
    pub draws: Vec<u64>,
    skipped: Vec<u64>,
    pub writes: Vec<Hex>,
    pub reads: Vec<Hex>,
    /// Whether it may write, or read, more than is listed.
    writes_more: bool,
    reads_more: bool,
}

pub(crate) fn write_json(passes: &Passes, is_shown: impl Fn(&Pass) -> bool, out: &mut Vec<u8>) {
    for row in rows(passes, is_shown) {
        write_line(&row, out);
    }
}

pub(crate) fn rows(passes: &Passes, is_shown: impl Fn(&Pass) -> bool) -> Vec<Row> {
    let mut rows = Vec::new();
    let addresses = |indices: &[usize]| {
        Vec::from_iter(
            indices
                .iter()
                .map(|index| Hex(passes.resources.list[*index].address)),
        )
    };
    for frame in &passes.frames {
        for (number, pass) in shown(frame, passes, &is_shown) {
            let row = Row {
                pass: number,
                frame: frame.number,
                frame_source: match passes.frame_source {
                    FrameSource::Driver => "driver",
                    FrameSource::Repetition => "repetition",
                },
                purpose: pass.purpose.map(Purpose::class),
                work: name(pass),
                draws: passes.steps(pass).filter_map(Step::draw).collect(),
                skipped: skipped_draws(pass, passes).collect(),
                writes: addresses(&pass.writes),
                reads: addresses(&pass.reads),
                writes_more: pass.untold.writes,
                reads_more: pass.untold.reads,
            };
            rows.push(row);
        }
    }
    rows
}
