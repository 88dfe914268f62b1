//! `stats`' counts, as text and as JSON.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::json::write_line;
use super::table::{share, write_table};
use super::{Palette, Text};
use crate::analysis::passes::{Pass, Passes};
use crate::analysis::shaders::{Pressure, Program};
use crate::analysis::stats::{BarrierAction, Stats, Tally};

/// The totals, and the first `top` rows of each list.
pub(crate) fn write_summary(
    stats: &Stats<'_>,
    passes: &Passes,
    top: usize,
    palette: &Palette,
    out: &mut Vec<u8>,
) {
    write_totals(stats, passes, out);
    let commands = stats.commands.iter().take(top).map(|(name, tally)| {
        let unchanged = match tally.state_commands {
            0 => ["-".into(), "-".into()],
            _ => [
                tally.unchanged.to_string(),
                share(tally.unchanged, tally.commands),
            ],
        };
        let [count, share] = unchanged;
        [
            name.unwrap_or("(unknown)").into(),
            tally.commands.to_string(),
            tally.bytes.to_string(),
            count,
            share,
        ]
    });
    write_table(
        ["Command", "Count", "Bytes", "Unchanged", "Share"],
        1..5,
        commands,
        palette,
        out,
    );
    write_rest(stats.commands.len(), top, out);

    let mut actions = Vec::from_iter(&stats.barriers);
    actions.sort_by_key(|(_, count)| Reverse(**count));
    let actions = actions
        .iter()
        .take(top)
        .map(|(action, count)| [action_words(**action), count.to_string()]);
    write_table(["Barriers that", "Count"], 1..2, actions, palette, out);
    write_rest(stats.barriers.len(), top, out);

    let programs = stats.programs.iter().take(top);
    let programs = programs.map(|program| program_row(program, stats.total.shader_cost));
    let titles = [
        "Shader",
        "Stage",
        "First draw",
        "Instructions",
        "Spills",
        "Fills",
        "Draws",
        "Cost",
        "Share",
    ];
    write_table(titles, 2..9, programs, palette, out);
    write_rest(stats.programs.len(), top, out);
}

fn write_totals(stats: &Stats<'_>, passes: &Passes, out: &mut Vec<u8>) {
    let total = stats.total;
    let per_draw = |count: u64| match total.draws {
        0 => String::new(),
        draws => format!(", {:.1} for each draw", count as f64 / draws as f64),
    };
    for (label, text) in [
        ("Frames:", stats.frames(passes).len().to_string()),
        ("Passes:", stats.passes.len().to_string()),
        ("Draws:", total.draws.to_string()),
        (
            "Commands:",
            format!(
                "{} in {} bytes{}",
                total.commands,
                total.bytes,
                per_draw(total.commands)
            ),
        ),
        ("State:", format!("{} commands", total.state_commands)),
        (
            "Unchanged:",
            format!(
                "{} of those, {} of all commands",
                total.unchanged,
                share(total.unchanged, total.commands)
            ),
        ),
        (
            "Barriers:",
            format!(
                "{}, with {} that stall the command streamer",
                total.barriers, total.stalls
            ),
        ),
        (
            "Shaders:",
            format!(
                "{}, at a cost of {} (instructions times draws)",
                stats.programs.len(),
                total.shader_cost
            ),
        ),
    ] {
        out.display(format_args!("{label:12}{text}\n"));
    }
}

fn write_rest(rows: usize, top: usize, out: &mut Vec<u8>) {
    if rows > top && top > 0 {
        out.display(format_args!("and {} more\n", rows - top));
    }
}

fn action_parts(action: BarrierAction) -> (&'static str, &'static str) {
    match action {
        BarrierAction::Stall(name) => ("stall", name),
        BarrierAction::Flush(cache) => ("flush", cache.name()),
        BarrierAction::Invalidate(cache) => ("invalidate", cache.name()),
    }
}

fn action_words(action: BarrierAction) -> String {
    let (verb, object) = action_parts(action);
    format!("{verb}: {object}")
}

fn program_row(program: &Program, total_cost: u64) -> [String; 9] {
    let kernel = program.kernel.as_deref();
    let cell = |count: Option<usize>| count.map_or("-".into(), |count| count.to_string());
    let pressure = kernel.map(Pressure::of);
    [
        kernel.map_or("(not read)".into(), |kernel| {
            format!("{:.12}", kernel.sha1())
        }),
        program.db_stage(),
        program.draws.iter().next().unwrap_or_default().to_string(),
        cell(kernel.map(|kernel| kernel.statistics().instructions)),
        cell(pressure.as_ref().map(|pressure| pressure.spills)),
        cell(pressure.as_ref().map(|pressure| pressure.fills)),
        program.draws.count().to_string(),
        kernel.map_or("-".into(), |_| program.cost().to_string()),
        kernel.map_or("-".into(), |_| share(program.cost(), total_cost)),
    ]
}

/// One line, with every row of each list.
pub(crate) fn write_summary_json(stats: &Stats<'_>, passes: &Passes, out: &mut Vec<u8>) {
    let mut line = json!(stats.total);
    line["frames"] = stats.frames(passes).len().into();
    line["passes"] = stats.passes.len().into();
    line["command_counts"] = Value::from_iter(stats.commands.iter().map(|(name, tally)| {
        let unchanged = (tally.state_commands > 0).then_some(tally.unchanged);
        json!({"command": name, "count": tally.commands, "bytes": tally.bytes, "unchanged": unchanged})
    }));
    line["barrier_counts"] = Value::from_iter(stats.barriers.iter().map(|(action, count)| {
        let (verb, object) = action_parts(*action);
        json!({"action": verb, "what": object, "count": count})
    }));
    line["shaders"] = Value::from_iter(stats.programs.iter().map(|program| {
        let kernel = program.kernel.as_deref();
        json!({
            "sha1": kernel.map(|kernel| kernel.sha1()),
            "stage": program.stage_name(),
            "simd": program.simd(),
            "instructions": kernel.map(|kernel| kernel.statistics().instructions),
            "draws": program.draws.count(),
            "cost": kernel.map(|_| program.cost()),
        })
    }));
    write_line(&line, out);
}

/// A frame, or one of its passes.
pub(crate) struct Stretch<'a> {
    frame: u64,
    pass: Option<(usize, &'a Pass)>,
    tally: Tally,
}

pub(crate) fn by_frame<'a>(stats: &Stats<'_>, passes: &Passes) -> Vec<Stretch<'a>> {
    let stretch = |(frame, tally)| Stretch {
        frame,
        pass: None,
        tally,
    };
    stats.frames(passes).into_iter().map(stretch).collect()
}

pub(crate) fn by_pass<'a>(stats: &Stats<'_>, passes: &'a Passes) -> Vec<Stretch<'a>> {
    let of_frames = passes.frames.iter().flat_map(|frame| {
        stats
            .passes
            .range(frame.passes.clone())
            .map(|(&number, &tally)| Stretch {
                frame: frame.number,
                pass: Some((number, &passes.list[number])),
                tally,
            })
    });
    of_frames.collect()
}

pub(crate) fn write_stretches(stretches: &[Stretch<'_>], palette: &Palette, out: &mut Vec<u8>) {
    let figures = |tally: &Tally| {
        [
            tally.draws,
            tally.commands,
            tally.bytes,
            tally.unchanged,
            tally.barriers,
            tally.stalls,
            tally.shader_cost,
        ]
        .map(|count| count.to_string())
    };
    let mut table = Vec::new();
    if stretches.iter().all(|stretch| stretch.pass.is_none()) {
        let titles = [
            "Frame",
            "Draws",
            "Commands",
            "Bytes",
            "Unchanged",
            "Barriers",
            "Stalls",
            "Shader cost",
        ];
        let rows = stretches.iter().map(|stretch| {
            row([
                vec![stretch.frame.to_string()],
                figures(&stretch.tally).into(),
            ])
        });
        write_table(titles, 0..8, rows, palette, &mut table);
    } else {
        let titles = [
            "Frame",
            "Pass",
            "Draws",
            "Commands",
            "Bytes",
            "Unchanged",
            "Barriers",
            "Stalls",
            "Shader cost",
            "Purpose",
        ];
        let rows = stretches.iter().filter_map(|stretch| {
            let (number, pass) = stretch.pass?;
            let purpose = pass.purpose.map_or("", |purpose| purpose.name());
            let place = vec![stretch.frame.to_string(), number.to_string()];
            Some(row([
                place,
                figures(&stretch.tally).into(),
                vec![purpose.into()],
            ]))
        });
        write_table(titles, 0..9, rows, palette, &mut table);
    }
    out.extend(table.trim_ascii_start());
}

/// Joins runs of cells into a row.
fn row<const RUNS: usize, const N: usize>(runs: [Vec<String>; RUNS]) -> [String; N] {
    let mut cells = runs.into_iter().flatten();
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

pub(crate) fn write_stretches_json(stretches: &[Stretch<'_>], out: &mut Vec<u8>) {
    #[derive(serde::Serialize)]
    struct Line {
        frame: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        pass: Option<usize>,
        #[serde(flatten)]
        tally: Tally,
    }
    for &Stretch { frame, pass, tally } in stretches {
        let pass = pass.map(|(number, _)| number);
        write_line(&Line { frame, pass, tally }, out);
    }
}
