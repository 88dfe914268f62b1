//! The differences as a list for people.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::value::write_value;
use crate::analysis::diff::{Diff, Difference, Finding, Line, Topic, Value};
use crate::machine::Decoder;
use crate::model::Draw;
use crate::render::{Palette, Text, columns, draws};
use crate::text::counted;

const SIDES: [&str; 2] = ["A", "B"];
/// Of one part's runs of data, and of a run of unpaired draws.
const MAX_SHOWN_RUNS: usize = 4;
const MAX_SHOWN_DRAWS: usize = 4;
/// Unchanged instructions that are shown above and below changed ones.
const CONTEXT_LINES: usize = 2;
const WRAP_COLUMNS: usize = 100;

pub(crate) fn write_text(
    diff: &Diff<'_>,
    decoders: [&Decoder; 2],
    palette: &Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    for side in 0..2 {
        let (decoder, draws) = (decoders[side], counted(diff.draws[side], "draw"));
        writeln!(
            out,
            "{}: {} ({}, {draws})",
            SIDES[side],
            decoder.capture().name(),
            decoder.generation()
        )?;
    }
    let is_same_run = |one: &Finding<'_>, next: &Finding<'_>| match (one, next) {
        (Finding::Unpaired(side, draw), Finding::Unpaired(next_side, next)) => {
            side == next_side && draw.number + 1 == next.number
        }
        _ => false,
    };
    let (mut text, mut was_unpaired) = (Vec::new(), false);
    for run in diff.findings.chunk_by(is_same_run) {
        text.clear();
        let is_unpaired = matches!(run[0], Finding::Unpaired(..));
        if !(std::mem::replace(&mut was_unpaired, is_unpaired) && is_unpaired) {
            text.str("\n");
        }
        let differences = match &run[0] {
            Finding::Unpaired(side, _) => {
                write_unpaired(SIDES[*side], run, palette, &mut text);
                0..0
            }
            Finding::Changed(draws, differences) => {
                write_title(draws, palette, &mut text);
                differences.clone()
            }
            Finding::AtEnd(_, differences) => {
                palette.emphasis.write("After the last draw", &mut text);
                text.str("\n");
                differences.clone()
            }
        };
        let differences = &diff.differences[differences];
        write_differences(differences, palette, &mut text);
        let mut table = columns(&mut *out);
        table.write_all(&text)?;
        table.flush()?;
        for difference in differences.iter().filter(|_| diff.wants_listings) {
            text.clear();
            write_listing(difference, palette, &mut text);
            out.write_all(&text)?;
        }
    }
    writeln!(out, "\n{}\n{}", not_compared(diff), verdict(diff))
}

fn not_compared(diff: &Diff<'_>) -> String {
    let mut words = String::from(
        "Not compared: addresses, the contents of textures and buffers, clear colours in memory, and bindless surfaces.",
    );
    let commands: BTreeSet<&str> = diff
        .gaps
        .iter()
        .flat_map(|gaps| &gaps.commands)
        .copied()
        .collect();
    if !commands.is_empty() {
        let commands = Vec::from_iter(commands).join(", ");
        words += &format!(" These commands count only by their effect on draws: {commands}.");
    }
    textwrap::fill(
        &words,
        textwrap::Options::new(WRAP_COLUMNS).subsequent_indent("  "),
    )
}

fn verdict(diff: &Diff<'_>) -> String {
    if diff.findings.is_empty() {
        return format!("No difference in {}", counted(diff.pairs, "draw"));
    }
    let pairs = counted(diff.pairs, "paired draw");
    let mut verdict = match diff.differing_pairs {
        0 => format!("No difference in {pairs}"),
        differing => format!("Differences in {differing} of {pairs}"),
    };
    if matches!(diff.findings.last(), Some(Finding::AtEnd(..))) {
        verdict += "; differences after the last draw";
    }
    for (side, draws) in SIDES
        .iter()
        .zip(diff.draws)
        .filter(|(_, draws)| *draws > diff.pairs)
    {
        verdict += &format!("; {} only in {side}", counted(draws - diff.pairs, "draw"));
    }
    verdict
}

fn write_unpaired(side: &str, run: &[Finding<'_>], palette: &Palette, out: &mut Vec<u8>) {
    let draws = run.iter().filter_map(|finding| match finding {
        Finding::Unpaired(_, draw) => Some(draw),
        Finding::Changed(..) | Finding::AtEnd(..) => None,
    });
    for draw in draws.clone().take(MAX_SHOWN_DRAWS) {
        palette
            .emphasis
            .write(&format!("Draw {}, only in {side}", draw.number), out);
        out.str(": ").str(&draws::summary(draw)).str("\n");
    }
    if let Some(last) = draws.skip(MAX_SHOWN_DRAWS).last() {
        out.str("  and ")
            .decimal(run.len() - MAX_SHOWN_DRAWS)
            .str(" more, through draw ")
            .decimal(last.number)
            .str("\n");
    }
}

fn write_title([a, b]: &[Draw<'_>; 2], palette: &Palette, out: &mut Vec<u8>) {
    let title = match a.number == b.number {
        true => format!("Draw {}", a.number),
        false => format!("Draw {} of A, {} of B", a.number, b.number),
    };
    palette.emphasis.write(&title, out);
    out.str(": ").str(&draws::summary(a)).str("\n");
}

fn write_differences(differences: &[Difference<'_>], palette: &Palette, out: &mut Vec<u8>) {
    for part in differences.chunk_by(|one, next| one.name == next.name) {
        let is_data = part
            .iter()
            .any(|difference| matches!(difference.values[0], Value::Data(_)));
        let shown = if is_data && part.len() > MAX_SHOWN_RUNS + 1 {
            MAX_SHOWN_RUNS
        } else {
            part.len()
        };
        for difference in &part[..shown] {
            out.str("  ").display(difference.name);
            // Several barriers or depth operations may come before one draw.
            if let (
                [Some(address), _] | [_, Some(address)],
                Topic::Barrier | Topic::DepthOperation,
            ) = (difference.addresses, difference.topic)
            {
                out.str(" at ").hex(address);
            }
            out.str("\t");
            if let Some(field) = &difference.field {
                out.str(field).str(": ");
            }
            write_value(&difference.values[0], palette, out);
            write_value(&difference.values[1], palette, out.str(" -> "));
            if difference.pairs > 1 {
                out.str("  [").decimal(difference.pairs).str(" draws]");
            }
            out.str("\n");
        }
        if shown < part.len() {
            out.str("  ")
                .display(part[0].name)
                .str("\tand ")
                .decimal(part.len() - shown)
                .str(" more runs of dwords\n");
        }
    }
}

fn write_listing(difference: &Difference<'_>, palette: &Palette, out: &mut Vec<u8>) {
    let Some(lines) = difference.listing() else {
        return;
    };
    palette
        .emphasis
        .write(&difference.name.to_string(), out.str("\n  "));
    let is_changed = |line: &Line| line.side.is_some();
    if !lines.iter().any(is_changed) {
        out.str(": the same instructions, in other registers or encodings\n");
        return;
    }
    out.str(":\n");
    let mut was_shown = true;
    for (index, line) in lines.iter().enumerate() {
        let around =
            index.saturating_sub(CONTEXT_LINES)..lines.len().min(index + CONTEXT_LINES + 1);
        let is_shown = lines[around].iter().any(is_changed);
        if is_shown {
            write_instruction(line, palette, out);
        } else if was_shown {
            out.str("    ...\n");
        }
        was_shown = is_shown;
    }
}

fn write_instruction(line: &Line, palette: &Palette, out: &mut Vec<u8>) {
    let label = line
        .label
        .map_or_else(String::new, |label| format!("LABEL{label}: "));
    let text = format!("{:#06x}  {label}{}", line.offset, line.text);
    match line.side {
        Some(0) => palette.error.write(&format!("- {text}"), out.str("  ")),
        Some(_) => palette.emphasis.write(&format!("+ {text}"), out.str("  ")),
        None => _ = out.str("    ").str(&text),
    }
    out.str("\n");
}
