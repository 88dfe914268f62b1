//! The report of helped and hurt programs, in shader-db's layout and as JSON Lines.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde_json::json;

use super::json::write_line;
use crate::analysis::report::{
    Affected, Change, Confidence, Outcome, Program, Report, Side, Verdict,
};

/// `name stage: ` is padded to this many columns.
const TITLE_COLUMNS: usize = 50;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Detail {
    /// A line for each program that changed.
    pub programs: bool,
    /// Totals of the figures that did not change.
    pub unchanged: bool,
}

impl Detail {
    fn totals<'r, 'a>(self, report: &'r Report<'a>) -> impl Iterator<Item = &'r Outcome<'a>> {
        let outcomes = report.outcomes.iter();
        outcomes.filter(move |outcome| self.unchanged || outcome.is_any())
    }
}

pub(crate) fn write_text(
    report: &Report<'_>,
    detail: Detail,
    out: &mut impl Write,
) -> io::Result<()> {
    if detail.programs {
        for outcome in &report.outcomes {
            for (word, side) in [("helped", &outcome.helped), ("HURT", &outcome.hurt)] {
                let label = format!("{} {word}:   ", outcome.measure);
                write_list(&label, side.programs.iter().map(describe), out)?;
            }
        }
        write_list("LOST:   ", report.lost.iter().copied().map(title), out)?;
        write_list("GAINED: ", report.gained.iter().copied().map(title), out)?;
    }
    for outcome in detail.totals(report) {
        write_totals(outcome, out)?;
    }
    let (lost, gained) = (report.lost.len(), report.gained.len());
    if detail.unchanged || lost + gained > 0 {
        writeln!(out, "LOST:   {lost}\nGAINED: {gained}")?;
    } else if detail.totals(report).next().is_none() {
        writeln!(out, "No changes.")?;
    }
    report.seconds.map_or(Ok(()), |seconds| {
        writeln!(out, "\nTotal CPU time (seconds): {}", Arrow(seconds))
    })
}

fn write_list(
    label: &str,
    lines: impl ExactSizeIterator<Item = String>,
    out: &mut impl Write,
) -> io::Result<()> {
    let gap = if lines.len() > 0 { "\n" } else { "" };
    for line in lines {
        writeln!(out, "{label}{line}")?;
    }
    out.write_all(gap.as_bytes())
}

fn title(program: &Program) -> String {
    format!("{} {}", program.name(), program.stage())
}

fn describe(program: &Affected<'_>) -> String {
    let title = title(program.old) + ": ";
    let mut line = format!("{title:TITLE_COLUMNS$}{}", Arrow(program.change));
    if let Some((spills, fills)) = program.spilling.as_deref().copied() {
        line += &format!(" (spills: {}; fills: {})", Arrow(spills), Arrow(fills));
    }
    match (program.old.scheduled(), program.new.scheduled()) {
        (Some(old), Some(new)) if old == new => format!("{line} (scheduled: {old})"),
        (Some(old), Some(new)) => format!("{line} (scheduled: {old} -> {new})"),
        _ => line,
    }
}

fn write_totals(outcome: &Outcome<'_>, out: &mut impl Write) -> io::Result<()> {
    let measure = outcome.measure;
    writeln!(
        out,
        "total {measure} in shared programs: {}",
        Arrow(outcome.shared)
    )?;
    writeln!(
        out,
        "{measure} in affected programs: {}",
        Arrow(outcome.affected)
    )?;
    writeln!(out, "helped: {}", outcome.helped.programs.len())?;
    writeln!(out, "HURT: {}", outcome.hurt.programs.len())?;
    for (word, side) in [("helped", &outcome.helped), ("HURT", &outcome.hurt)] {
        let Some((absolute, relative)) = side.spread else {
            continue;
        };
        // The median of whole numbers is shown as one.
        let is_whole = |program: &Affected<'_>| {
            program.change.old.fract() == 0.0 && program.change.new.fract() == 0.0
        };
        let median = if side.programs.iter().all(is_whole) {
            absolute.median.trunc()
        } else {
            absolute.median
        };
        writeln!(
            out,
            "{:18} min: {} max: {} x\u{304}: {:.2} x\u{303}: {}",
            format!("{word} stats (abs)"),
            Number(absolute.min),
            Number(absolute.max),
            absolute.mean,
            Number(median)
        )?;
        writeln!(
            out,
            "{:18} min: {} max: {} x\u{304}: {} x\u{303}: {}",
            format!("{word} stats (rel)"),
            Percent(relative.min),
            Percent(relative.max),
            Percent(relative.mean),
            Percent(relative.median)
        )?;
    }
    if let Some(Confidence {
        value,
        relative,
        verdict,
    }) = outcome.confidence
    {
        let lead = format!("95% mean confidence interval for {measure}");
        writeln!(out, "{lead} value: {:.2} {:.2}", value.low, value.high)?;
        let (low, high) = (Percent(relative.low), Percent(relative.high));
        writeln!(out, "{lead} %-change: {low} {high}")?;
        writeln!(out, "{}", conclusion(measure, verdict))?;
    }
    writeln!(out)
}

fn conclusion(measure: &str, verdict: Verdict) -> String {
    let (value, relative) = (
        "value mean confidence interval",
        "%-change mean confidence interval",
    );
    let mut letters = measure.chars();
    let initial = letters.next().unwrap_or_default().to_uppercase();
    match verdict {
        Verdict::Helped => format!("{initial}{} are helped.", letters.as_str()),
        Verdict::Hurt => format!("{initial}{} are HURT.", letters.as_str()),
        Verdict::ValueSpansZero => format!("Inconclusive result ({value} includes 0)."),
        Verdict::RelativeSpansZero => format!("Inconclusive result ({relative} includes 0)."),
        Verdict::IntervalsDisagree => {
            format!("Inconclusive result ({value} and {relative} disagree).")
        }
    }
}

/// `41 -> 38 (-7.32%)`
struct Arrow(Change);

impl Display for Arrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Change { old, new } = self.0;
        write!(f, "{} -> {}", Number(old), Number(new))?;
        if old != 0.0 && new != 0.0 {
            write!(f, " ({})", Percent(new / old - 1.0))?;
        }
        Ok(())
    }
}

/// With two decimals, unless they would be zeros.
struct Number(f64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{:.2}", self.0);
        f.write_str(text.strip_suffix(".00").unwrap_or(&text))
    }
}

struct Percent(f64);

impl Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            fraction if fraction != 0.0 && fraction.abs() < 0.0001 => f.write_str("<.01%"),
            fraction => write!(f, "{:.2}%", fraction * 100.0),
        }
    }
}

/// A line for each line of the lists, one for each figure's totals, and one for the whole.
pub(crate) fn write_json(
    report: &Report<'_>,
    detail: Detail,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    let mut write = |line: serde_json::Value| {
        text.clear();
        write_line(&line, &mut text);
        out.write_all(&text)
    };
    if detail.programs {
        for outcome in &report.outcomes {
            for (word, side) in [("helped", &outcome.helped), ("hurt", &outcome.hurt)] {
                for Affected { old, change, .. } in &side.programs {
                    let line = json!({
                        "type": word,
                        "name": old.name(),
                        "stage": old.stage(),
                        "measure": outcome.measure,
                        "old": figure(change.old),
                        "new": figure(change.new),
                    });
                    write(line)?;
                }
            }
        }
        for (word, programs) in [("lost", &report.lost), ("gained", &report.gained)] {
            for program in programs {
                write(json!({"type": word, "name": program.name(), "stage": program.stage()}))?;
            }
        }
    }
    for outcome in detail.totals(report) {
        write(totals(outcome))?;
    }
    let summary = json!({
        "type": "summary",
        "shared": report.shared_programs,
        "lost": report.lost.len(),
        "gained": report.gained.len(),
        "seconds": report.seconds,
    });
    write(summary)
}

fn totals(outcome: &Outcome<'_>) -> serde_json::Value {
    let spread = |side: &Side<'_>| {
        let (absolute, relative) = side.spread?;
        Some(json!({"absolute": absolute, "relative": relative}))
    };
    let confidence = outcome.confidence.map(|confidence| {
        let verdict = match confidence.verdict {
            Verdict::Helped => "helped",
            Verdict::Hurt => "hurt",
            _ => "inconclusive",
        };
        json!({"absolute": confidence.value, "relative": confidence.relative, "verdict": verdict})
    });
    json!({
        "type": "total",
        "measure": outcome.measure,
        "old": figure(outcome.shared.old),
        "new": figure(outcome.shared.new),
        "affected_old": figure(outcome.affected.old),
        "affected_new": figure(outcome.affected.new),
        "helped": outcome.helped.programs.len(),
        "hurt": outcome.hurt.programs.len(),
        "helped_stats": spread(&outcome.helped),
        "hurt_stats": spread(&outcome.hurt),
        "confidence": confidence,
    })
}

/// A count is an integer, for readers that tell 41 from 41.0.
fn figure(value: f64) -> serde_json::Value {
    if value == value as u64 as f64 {
        (value as u64).into()
    } else {
        value.into()
    }
}
