//! Every analysis and its writers, `image`, `mesh` and `trim`, on a capture that may be damaged.

use super::printable::assert_printable;
use crate::analysis::barriers::Gaps;
use crate::analysis::brief::Brief;
use crate::analysis::check::{Checker, Summary};
use crate::analysis::dump::{Moment, Query};
use crate::analysis::graph::{Flow, Graph, Options, Weight};
use crate::analysis::info::Info;
use crate::analysis::passes::Passes;
use crate::analysis::report::{Programs, Report};
use crate::analysis::resources::Whereabouts;
use crate::analysis::shaders::Inventory;
use crate::analysis::stats::Stats;
use crate::analysis::{self, Selection, Span};
use crate::capture::Space;
use crate::capture::writer::{Packing, Sink};
use crate::machine::{Decoder, Event};
use crate::model::state::{Detail, History};
use crate::render::{
    Palette, barriers, brief, check, diff, draws, dump, flow, graph, info, json, passes, report,
    resources, shaders, state, stats, whereabouts,
};
use crate::trim::{Cut, trim};
use crate::{Draw, OpenOptions};

/// Larger images and meshes are within the limits, and would only slow the search.
const MAX_PIXELS: u64 = 1 << 14;
const MAX_VERTICES: u32 = 256;
/// The data of this many draws is read.
const READ_DRAWS: usize = 8;

fn write_draws_and_state(decoder: &Decoder, palette: &Palette, out: &mut Vec<u8>) -> u64 {
    let (mut walker, mut count) = (decoder.events(), 0);
    let (detail, mut behind) = (Detail { vertex_data: true }, decoder.events());
    let mut history = History::new(decoder.events());
    while let Some(event) = walker.next() {
        let Event::Command(command) = event else {
            continue;
        };
        let Some(draw) = walker.draw(&command) else {
            continue;
        };
        assert_eq!(draw.number, count);
        count += 1;
        draws::write_row(&draw, out);
        json::write_line(&draws::Json(&draw), out);
        let snapshot = history.changes(&command, &mut walker, detail).unwrap();
        let filter = state::Filter {
            changes: Some(history.labels()),
            admits: &|_| true,
        };
        state::write_text(&snapshot, filter, palette, out);
        state::write_json(&snapshot, filter, out);
        history.remember(snapshot);
        if let Some(found) = Brief::of(&command, &mut walker, &mut behind) {
            brief::write_text(&found, palette, out);
            brief::write_json(&found, out);
        }
    }
    count
}

fn write_comparisons(sides: [&Decoder; 2], palette: &Palette, out: &mut Vec<u8>) {
    let all = Selection::default();
    let differences = analysis::diff::diff(sides, [&all; 2]);
    diff::write_text(&differences, sides, palette, out).unwrap();
    diff::write_json(&differences, out).unwrap();
    let with_itself = analysis::diff::diff([sides[1]; 2], [&all; 2]);
    assert!(with_itself.findings.is_empty());

    let [old, new] = sides.map(|side| Inventory::of(side, &all, &mut |_| {}).programs);
    shaders::write_table(&new, palette, out).unwrap();
    for program in &new {
        shaders::write_json(program, true, out);
        if let Some(kernel) = &program.kernel {
            shaders::write_c(program, kernel, "gfx", out);
            shaders::write_shader_db(program, kernel, out).unwrap();
        }
    }
    let aligned = analysis::diff::align(sides[0], sides[1]).into_iter();
    let [old, new] = Programs::paired(&old, &new, aligned.filter_map(|pair| pair.a.zip(pair.b)));
    let changes = Report::of(&old, &new, &Default::default()).unwrap();
    let detail = report::Detail {
        programs: true,
        unchanged: true,
    };
    report::write_text(&changes, detail, out).unwrap();
    report::write_json(&changes, detail, out).unwrap();
}

/// The answers about `damaged` are plain text, and agree on its counts.
pub(super) fn assert_answers_agree(sound: &Decoder, damaged: &Decoder, address: u64) {
    let (all, palette, mut out) = (Selection::default(), Palette::default(), Vec::new());
    let counts = Info::gather(damaged, &all, |_| {});
    info::write_text(&counts, damaged, &palette, &mut out).unwrap();
    info::write_json(&counts, damaged, &mut out).unwrap();
    assert_eq!(
        write_draws_and_state(damaged, &palette, &mut out),
        counts.total(|engine| engine.draws)
    );
    write_comparisons([sound, damaged], &palette, &mut out);

    let mut summary = Summary::default();
    for finding in Checker::new(damaged, &all) {
        check::write_json(&finding, &mut out);
        summary.count(&finding);
        summary.fold(finding);
    }
    check::write_summary(&summary, 0, &palette, &mut out).unwrap();
    assert!(summary.errors + summary.warnings >= counts.faults);

    let options = Options {
        weight: Weight::Commands,
        node_threshold: 0.5,
        edge_threshold: 0.1,
        max_batches: 2,
        max_commands: 2,
    };
    let calls = Graph::of(damaged, &all, options, &mut |_| {});
    graph::write_dot(&calls, "damaged", &mut out).unwrap();
    graph::write_json(&calls, &mut out);
    assert_eq!(calls.whole, counts.total(|engine| engine.commands));

    let query = Query {
        spaces: &[Space::Ppgtt, Space::Ggtt],
        address,
        is_after: true,
    };
    if let Some((moment, memory)) = Moment::find(damaged, &all, query) {
        let writer = dump::RowWriter {
            moment: &moment,
            palette: palette.clone(),
            as_floats: true,
            offsets: true,
        };
        for row in moment.rows(memory, address, 5000) {
            writer.text(&row, &mut out);
            writer.json(&row, &mut out);
        }
    }
    write_frames(damaged, address, &mut out);
    assert_printable(&out);
    read_data(damaged);
    trim_and_reopen(damaged);
}

fn write_frames(decoder: &Decoder, address: u64, out: &mut Vec<u8>) {
    let (all, palette) = (Selection::everything(), &Palette::default());
    let found = Passes::of(decoder, &mut |_| {});
    passes::write_table(&found, |_| true, palette, out).unwrap();
    passes::write_json(&found, |_| true, out);
    resources::write_table(&found.resources, palette, out).unwrap();
    flow::write_dot(
        &Flow::of(&found, 0..found.list.len()),
        &found,
        "damaged",
        out,
    )
    .unwrap();

    let costs = Stats::of(decoder, &found, all, None);
    stats::write_summary(&costs, &found, 10, palette, out);
    stats::write_summary_json(&costs, &found, out);
    stats::write_stretches(&stats::by_pass(&costs, &found), palette, out);
    for gap in Gaps::new(decoder, all).flatten() {
        barriers::write_text(&gap, palette, out);
        barriers::write_json(&gap, out);
    }
    let used = found
        .resources
        .list
        .first()
        .map_or(address, |first| first.address);
    whereabouts::write_text(
        &Whereabouts::of(used, decoder, all, &mut |_| {}),
        palette,
        out,
    )
    .unwrap();
}

/// Reading what a draw wrote runs its shaders.
fn read_data(decoder: &Decoder) {
    for draw in decoder.draws().flatten().take(READ_DRAWS) {
        let mut memory = draw.memory_after();
        for binding in draw.bindings() {
            let stretches = memory.read(binding.address(), 64).unwrap();
            assert_eq!(
                stretches
                    .stretches()
                    .map(|(bytes, _)| bytes.len())
                    .sum::<usize>(),
                64
            );
            let is_small = |surface: &crate::Surface| {
                surface.size().map(u64::from).iter().product::<u64>() <= MAX_PIXELS
            };
            if let Some(surface) = binding.surface().filter(is_small)
                && let Ok(texels) =
                    memory.texels(&surface, surface.levels().start, surface.layers().start, 0)
                && let Ok(pixels) = texels.picture()
            {
                assert_eq!(pixels.len() as u32, texels.size().iter().product::<u32>());
            }
        }
        read_mesh(&draw);
    }
}

fn read_mesh(draw: &Draw<'_>) {
    let counts = draw.vertex_counts().unwrap_or_default();
    let is_small = counts.len() < READ_DRAWS
        && counts
            .iter()
            .all(|set| set.count <= MAX_VERTICES && set.instances <= MAX_VERTICES);
    let Some(mut mesh) = draw.mesh().ok().filter(|_| is_small) else {
        return;
    };
    let attributes = mesh.attributes().len();
    assert!(
        mesh.vertices()
            .take(16)
            .all(|vertex| vertex.attributes.len() == attributes)
    );
    if let Ok(shapes) = mesh.shapes(None, None) {
        let mut corners = shapes.triangles.as_flattened().iter();
        assert!(corners.all(|corner| (*corner as usize) < shapes.positions.len()));
    }
}

/// Whatever `trim` writes must open again.
fn trim_and_reopen(decoder: &Decoder) {
    let span = Span { first: 0, last: 1 };
    for cut in [Cut::Draws(span), Cut::Submissions(span)] {
        let mut sink = Sink::new(Vec::new(), Packing::Plain).unwrap();
        if trim(decoder, cut, &mut sink, &mut |_| {}).is_ok() {
            let capture = OpenOptions::new()
                .open_bytes("trimmed", sink.finish().unwrap())
                .unwrap();
            assert!(capture.submissions().count() > 0);
        }
    }
}
