//! Every analysis and its writers, on samples whose commands and state are damaged.

use std::ops::Range;
use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Palette, check, diff, draws, dump, graph, info, json, report, shaders, state};
use crate::OpenOptions;
use crate::analysis::check::{Checker, Summary};
use crate::analysis::dump::{Moment, Query};
use crate::analysis::graph::{Graph, Options, Weight};
use crate::analysis::info::Info;
use crate::analysis::report::{Programs, Report};
use crate::analysis::shaders::Inventory;
use crate::analysis::{self, Selection};
use crate::capture::Space;
use crate::machine::{Decoder, Event};
use crate::model::Referent;
use crate::model::state::Detail;
use crate::testing::{decoder, seeded};

const PLATFORMS: [&str; 8] = ["ilk", "hsw", "bdw", "skl", "tgl", "dg2", "lnl", "ptl"];
const EXTREMES: [u32; 6] = [0, 1, 0xffff, 0x8000_0000, 0xffff_fffc, !0];

static SAMPLES: LazyLock<[Sample; 2]> =
    LazyLock::new(|| ["tgl-gl.aub.zst", "lnl-vk.aub.zst"].map(Sample::load));

struct Sample {
    bytes: Vec<u8>,
    decoder: Decoder,
    /// Where the file has its commands, and the state that they point to.
    places: Vec<Range<usize>>,
    /// Its commands as one batch.
    batch: Vec<u8>,
}

impl Sample {
    fn load(name: &str) -> Self {
        let path = format!("{}/traces/{name}", env!("CARGO_MANIFEST_DIR"));
        let bytes = zstd::decode_all(std::fs::File::open(path).unwrap()).unwrap();
        let decoder = decoder(OpenOptions::new().open_bytes(name, bytes.clone()).unwrap());
        let (mut places, mut batch, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let mut note = |part: &[u8]| {
            let start = memchr::memmem::find(&bytes, part).filter(|_| part.len() >= 4);
            places.extend(start.map(|start| start..start + part.len()));
        };
        let mut walker = decoder.events();
        while let Some(event) = walker.next() {
            let Event::Command(command) = event else {
                continue;
            };
            note(&command.bytes);
            if !command.starts_or_ends_batch() {
                batch.extend_from_slice(&command.bytes);
            }
            walker.referents(&command, &mut found);
            for referent in found.drain(..) {
                match referent {
                    Referent::State(block) => note(&block.bytes),
                    Referent::TableEntry(entry) => entry
                        .surface
                        .iter()
                        .for_each(|surface| note(&surface.bytes)),
                    Referent::Shader(shader) => {
                        shader.kernel.iter().for_each(|kernel| note(kernel.code()))
                    }
                    _ => {}
                }
            }
        }
        drop((walker, found));
        Self {
            bytes,
            decoder,
            places,
            batch,
        }
    }
}

/// A place, a dword within it, and what that becomes.
type Edit = (Index, Index, u32);

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let value = prop_oneof![select(&EXTREMES[..]), any::<u32>()];
    prop::collection::vec((any::<Index>(), any::<Index>(), value), 1..80)
}

fn write_draws_and_state(decoder: &Decoder, palette: &Palette, out: &mut Vec<u8>) -> u64 {
    let (mut walker, mut count) = (decoder.events(), 0);
    let detail = Detail { vertex_data: true };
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
        let mut snapshot = walker.snapshot(&command, detail).unwrap();
        if let Some(previous) = walker.previous_draw() {
            snapshot.compare_with(previous, &mut decoder.events(), detail);
        }
        let filter = state::Filter {
            only_changes: true,
            admits: &|_| true,
        };
        state::write_text(&snapshot, filter, palette, out);
        state::write_json(&snapshot, filter, out);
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
fn assert_answers_agree(sound: &Decoder, damaged: &Decoder, address: u64) {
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
            palette,
            as_floats: true,
            offsets: true,
        };
        for row in moment.rows(memory, address, 5000) {
            writer.text(&row, &mut out);
            writer.json(&row, &mut out);
        }
    }
    let is_control = |byte: &&u8| byte.is_ascii_control() && !b"\n\t".contains(byte);
    assert_eq!(out.iter().find(is_control), None);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_answers_about_a_damaged_trace_agree(which: Index, edits in edits(), address: u64) {
        let sample = which.get(&*SAMPLES);
        let mut bytes = sample.bytes.clone();
        for (place, dword, value) in edits {
            *dword.get_mut(bytes[place.get(&sample.places).clone()].as_chunks_mut().0) = value.to_le_bytes();
        }
        if let Ok(capture) = OpenOptions::new().open_bytes("damaged", bytes) {
            let damaged = Decoder::with_definitions(capture, sample.decoder.definitions().clone());
            assert_answers_agree(&sample.decoder, &damaged, address);
        }
    }

    #[test]
    fn the_answers_about_a_damaged_batch_agree(which: Index, platform in select(&PLATFORMS[..]), edits in edits(), address in 0..0x4000_u64) {
        let sample = which.get(&*SAMPLES);
        let mut bytes = sample.batch.clone();
        for (_, dword, value) in edits {
            *dword.get_mut(bytes.as_chunks_mut().0) = value.to_le_bytes();
        }
        let options = OpenOptions::new().device(platform.parse().unwrap()).bare_batch(0x1000);
        let damaged = decoder(options.open_bytes("damaged", bytes).unwrap());
        assert_answers_agree(&sample.decoder, &damaged, address);
    }
}
