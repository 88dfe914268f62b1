//! `info`'s counts, as text or one line of JSON.

use std::io::{self, Write};

use serde_json::{Map, Value, json};

use super::json::write_line;
use super::table::{share, write_table};
use super::{Palette, Text, columns};
use crate::analysis::info::{DRAW_KINDS, Info};
use crate::hw::DrawKind;
use crate::machine::Decoder;
use crate::text::counted;

const UNKNOWN: &str = "unknown";

/// What the file says of itself: a JSON key, a label and the value.
fn facts(info: &Info<'_>, decoder: &Decoder) -> [(&'static str, &'static str, Option<String>); 12] {
    let capture = decoder.capture();
    let (origin, device, dump) = (capture.origin(), capture.device(), capture.dump());
    [
        ("file", "File", Some(capture.name().into())),
        ("format", "Format", Some(capture.format().into())),
        (
            "writer",
            "Writer",
            Some(origin.writer)
                .filter(|writer| *writer != UNKNOWN)
                .map(Into::into),
        ),
        ("driver", "Driver", info.driver.clone()),
        ("linux", "Linux", dump.and_then(|dump| dump.kernel.clone())),
        ("program", "Program", origin.program.clone()),
        (
            "reason",
            "Reason",
            dump.and_then(|dump| dump.reason.clone()),
        ),
        ("device", "Device", Some(device.name().into())),
        ("platform", "Platform", Some(device.platform().into())),
        (
            "generation",
            "Generation",
            Some(device.generation().to_string()),
        ),
        (
            "pci_id",
            "PCI id",
            origin.pci_id.map(|id| format!("{id:#06x}")),
        ),
        (
            "definitions",
            "Definitions",
            Some(decoder.definitions().source().to_string()),
        ),
    ]
}

pub(crate) fn write_json(
    info: &Info<'_>,
    decoder: &Decoder,
    mut out: impl Write,
) -> io::Result<()> {
    let engines = info.engines.iter().map(|(engine, used)| {
        json!({"engine": engine.to_string(), "submissions": used.submissions, "contexts": used.contexts.len(), "commands": used.commands, "draws": used.draws})
    });
    let kinds = DRAW_KINDS
        .iter()
        .zip(info.draws)
        .map(|(kind, count)| (kind.name().into(), count.into()));
    let counters = info.counters.iter().map(|(name, used)| json!({"counter": name, "samples": used.samples(), "sampled_by": used.commands}));
    let commands = info
        .commands
        .iter()
        .map(|used| json!({"command": used.name, "count": used.count, "bytes": used.bytes}));
    let counts: [(&str, Value); 8] = [
        (
            "submissions",
            info.total(|engine| engine.submissions).into(),
        ),
        ("commands", info.total(|engine| engine.commands).into()),
        ("draws", info.total(|engine| engine.draws).into()),
        ("draw_kinds", kinds.collect::<Map<_, _>>().into()),
        ("faults", info.faults.into()),
        ("engines", engines.collect()),
        ("counters", counters.collect()),
        ("command_counts", commands.collect()),
    ];
    let facts = facts(info, decoder).map(|(key, _, value)| (key, value.into()));
    let object: Map<_, _> = facts
        .into_iter()
        .chain(counts)
        .map(|(key, value)| (key.into(), value))
        .collect();
    let mut line = Vec::new();
    write_line(&object, &mut line);
    out.write_all(&line)
}

pub(crate) fn write_text(
    info: &Info<'_>,
    decoder: &Decoder,
    palette: &Palette,
    out: impl Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    for (_, label, value) in facts(info, decoder) {
        if let Some(value) = value {
            text.display(format_args!("{label}:\t{value}\n"));
        }
    }
    let commands = info.total(|engine| engine.commands);
    text.display(format_args!(
        "Submissions:\t{}\nCommands:\t{commands}\nDraws:\t{}",
        info.total(|engine| engine.submissions),
        info.total(|engine| engine.draws)
    ));
    let kinds = DRAW_KINDS
        .iter()
        .zip(info.draws)
        .filter(|(_, count)| *count > 0);
    let kinds: Vec<String> = kinds
        .map(|(kind, count)| counted_draws(*kind, count))
        .collect();
    if info.draws[0] < info.total(|engine| engine.draws) {
        text.display(format_args!(" ({})", kinds.join(", ")));
    }
    if info.counters.is_empty() {
        text.str("\nCounters:\tnone sampled");
    }
    if info.faults > 0 {
        text.display(format_args!("\nFaults:\t{}", info.faults));
    }
    text.push(b'\n');

    let engines = info.engines.iter().map(|(engine, used)| {
        [
            engine.to_string(),
            used.submissions.to_string(),
            used.contexts.len().to_string(),
            used.commands.to_string(),
            used.draws.to_string(),
        ]
    });
    write_table(
        ["Engine", "Submissions", "Contexts", "Commands", "Draws"],
        1..5,
        engines,
        palette,
        &mut text,
    );
    let counters = info.counters.iter().map(|(name, used)| {
        [
            name.clone(),
            used.samples().to_string(),
            Vec::from_iter(used.commands.iter().copied()).join(", "),
        ]
    });
    write_table(
        ["Counter", "Samples", "Sampled by"],
        1..2,
        counters,
        palette,
        &mut text,
    );
    let counts = info.commands.iter().map(|used| {
        let share = share(used.count, commands);
        [
            used.name.unwrap_or("(unknown)").into(),
            used.count.to_string(),
            share,
            used.bytes.to_string(),
        ]
    });
    write_table(
        ["Command", "Count", "Share", "Bytes"],
        1..4,
        counts,
        palette,
        &mut text,
    );

    let mut aligned = columns(out);
    aligned.write_all(&text)?;
    aligned.flush()
}

fn counted_draws(kind: DrawKind, count: u64) -> String {
    match kind {
        DrawKind::Draw => format!("{count} of vertices"),
        DrawKind::Mesh => format!("{count} of meshes"),
        DrawKind::Dispatch if count != 1 => format!("{count} dispatches"),
        DrawKind::Video => counted(count, "video frame"),
        _ => counted(count, kind.name()),
    }
}
