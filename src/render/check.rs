//! `check`'s findings, as text or JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{Hex, write_line};
use super::{Palette, Text, columns};
use crate::analysis::check::{Finding, Rule, Severity, Summary};
use crate::text::counted;

#[derive(Serialize)]
struct Line<'a> {
    rule: &'static str,
    severity: &'static str,
    submission: Option<u64>,
    address: Option<Hex>,
    message: String,
    command: Option<&'a str>,
    draw: Option<u64>,
    writer: Option<u64>,
    location: Option<Hex>,
}

pub(crate) fn write_json(finding: &Finding<'_>, out: &mut Vec<u8>) {
    write_line(&json(finding), out);
}

pub(crate) fn json(finding: &Finding<'_>) -> impl Serialize {
    Line {
        rule: finding.rule.name(),
        severity: finding.severity.name(),
        submission: finding.submission,
        address: finding.address.map(Hex),
        message: finding.sentence(),
        command: finding.command,
        draw: finding.draw,
        writer: finding.writer,
        location: finding.target.map(Hex),
    }
}

/// One line, its cells apart by `gap`, for a finding that occurs `count` times.
pub(crate) fn write_text(
    finding: &Finding<'_>,
    count: u64,
    gap: &str,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    write_kind(finding.rule, finding.severity, gap, palette, out);
    let place = [
        finding
            .submission
            .map(|number| format!("submission {number}")),
        finding.draw.map(|number| format!("draw {number}")),
    ];
    out.str(&place.into_iter().flatten().collect::<Vec<_>>().join(", "))
        .str(gap);
    if let Some(address) = finding.address {
        out.hex(address);
    }
    out.str(gap).str(&finding.sentence());
    if count > 1 {
        palette.emphasis.write(&format!(" [first of {count}]"), out);
    }
    out.push(b'\n');
}

fn write_kind(rule: Rule, severity: Severity, gap: &str, palette: &Palette, out: &mut Vec<u8>) {
    let paint = match severity {
        Severity::Error => &palette.error,
        Severity::Warning => &palette.set_flag,
    };
    paint.write(severity.name(), out);
    out.str(gap).str(rule.name()).str(gap);
}

/// The folded findings, if there are any, and the totals.
pub(crate) fn write_summary(
    summary: &Summary<'_>,
    commands: u64,
    palette: &Palette,
    out: impl Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for (finding, count) in &summary.groups {
        write_text(finding, *count, "\t", palette, &mut text);
    }
    for (&(rule, severity), count) in &summary.left_out {
        write_kind(rule, severity, "\t", palette, &mut text);
        text.display(format_args!("\t\tand {count} more; --all lists each\n"));
    }
    text.display(format_args!(
        "{} and {} in {}\n",
        counted(summary.errors, "error"),
        counted(summary.warnings, "warning"),
        counted(commands, "command")
    ));
    let mut table = columns(out);
    table.write_all(&text)?;
    table.flush()
}
