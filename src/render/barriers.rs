//! Barriers in words, or as JSON.

use serde::Serialize;

use super::json::{Hex, write_line};
use super::{Palette, Text};
use crate::analysis::barriers::{Gap, PlacedBarrier};
use crate::hw::barriers::{Cache, Marker, Stages, Stall};
use crate::text::listed;

pub(crate) fn write_text(gap: &Gap<'_>, palette: &Palette, out: &mut Vec<u8>) {
    let place = match (gap.after_draw, gap.before_draw) {
        (Some(after), Some(before)) => format!("Between draws {after} and {before}, in"),
        (Some(after), None) => format!("After draw {after}, at the end of"),
        (None, Some(before)) => format!("Before draw {before}, at the start of"),
        (None, None) => "With no draw, in".into(),
    };
    palette.emphasis.write(
        &format!("{place} submission {} on {}", gap.submission, gap.engine),
        out,
    );
    out.push(b'\n');
    for placed in &gap.barriers {
        out.str("  ").hex(placed.address).str("  ");
        palette.command.write(placed.command, out);
        out.str("  ").str(&sentence(placed)).str("\n");
    }
}

/// The steps come in the order that the hardware takes them.
pub(crate) fn sentence(placed: &PlacedBarrier<'_>) -> String {
    let barrier = &placed.barrier;
    let mut steps = Vec::from_iter(cache_step("flush", &barrier.flushes));
    steps.extend(barrier.stalls.iter().map(|stall| stall_step(*stall)));
    steps.extend(cache_step("invalidate", &barrier.invalidates));
    steps.extend(barrier.marker.map(|marker| match placed.marker_address {
        Some(address) => format!("write a {} to {address:#010x}", marker_name(marker)),
        None => format!("write a {}", marker_name(marker)),
    }));
    let steps = if steps.is_empty() {
        "no flush, stall or invalidation".into()
    } else {
        steps.join("; ")
    };
    match &placed.executes {
        Ok(true) => steps,
        Ok(false) => format!("skipped: {steps}"),
        Err(cause) => format!("{steps} (it may be skipped: {cause})"),
    }
}

fn cache_step(verb: &str, caches: &[Cache]) -> Option<String> {
    let names = Vec::from_iter(caches.iter().map(|cache| cache.name()));
    match caches {
        [] => None,
        [Cache::Tlb] => Some(format!("{verb} the TLB")),
        [_] => Some(format!("{verb} the {} cache", names[0])),
        _ => Some(format!("{verb} the {} caches", listed(&names))),
    }
}

fn stall_step(stall: Stall) -> String {
    match stall {
        Stall::CommandStreamer => "stall the command streamer".into(),
        Stall::PixelScoreboard => "stall at the pixel scoreboard".into(),
        Stall::Depth => "stall at the depth test".into(),
        Stall::PixelShaders => "wait for pixel shaders".into(),
        Stall::EarlierWrites => "wait for the writes of earlier barriers".into(),
        Stall::Stages { earlier, later } => {
            format!(
                "hold later work at {} until earlier work leaves {}",
                stage_names(later),
                stage_names(earlier)
            )
        }
        Stall::Signal(stages) => format!("signal when earlier work leaves {}", stage_names(stages)),
        Stall::AwaitSignal(stages) => format!(
            "hold later work at {} until the signal",
            stage_names(stages)
        ),
    }
}

fn stage_names(stages: Stages) -> String {
    match Vec::from_iter(stages.names())[..] {
        [] => "no stage".into(),
        [name] => format!("the {name} stage"),
        ref names => format!("the {} stages", listed(names)),
    }
}

fn marker_name(marker: Marker) -> &'static str {
    match marker {
        Marker::Value => "value",
        Marker::PixelCount => "pixel count",
        Marker::Timestamp => "timestamp",
    }
}

#[derive(Serialize)]
struct Line<'a> {
    submission: u64,
    engine: String,
    address: Hex,
    command: &'a str,
    after_draw: Option<u64>,
    before_draw: Option<u64>,
    executes: Option<bool>,
    flushes: Vec<&'static str>,
    stalls: Vec<&'static str>,
    invalidates: Vec<&'static str>,
    writes: Option<&'static str>,
    location: Option<Hex>,
    text: String,
}

pub(crate) fn write_json(gap: &Gap<'_>, out: &mut Vec<u8>) {
    let names = |caches: &[Cache]| caches.iter().map(|cache| cache.name()).collect();
    for placed in &gap.barriers {
        let barrier = &placed.barrier;
        let line = Line {
            submission: gap.submission,
            engine: gap.engine.to_string(),
            address: Hex(placed.address),
            command: placed.command,
            after_draw: gap.after_draw,
            before_draw: gap.before_draw,
            executes: placed.executes.as_ref().ok().copied(),
            flushes: names(&barrier.flushes),
            stalls: barrier.stalls.iter().map(|stall| stall.name()).collect(),
            invalidates: names(&barrier.invalidates),
            writes: barrier.marker.map(marker_name),
            location: placed.marker_address.map(Hex),
            text: sentence(placed),
        };
        write_line(&line, out);
    }
}
