//! Times each stage of a decode, and the questions that must beat it. `docs/performance.md` has the results.

mod support;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use aubscope::{Capture, Decoder, Draw, DrawKind, Event, Source};
use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use support::{Subject, aubscope, sample};

/// The latest draw that is asked for.
const LATE_DRAW: u64 = 39_000;
const KERNEL_BYTES: usize = 8 << 20;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(600));
    group
}

fn time(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, mut command: Command) {
    group.bench_function(name, |bencher| {
        // A status of 1 is an answer too, such as that two generations differ.
        bencher.iter(|| assert!(matches!(command.status().unwrap().code(), Some(0 | 1))))
    });
}

fn definitions(criterion: &mut Criterion) {
    let mut group = group(criterion, "definitions");
    let cache = tempfile::tempdir().unwrap();
    let options = aubscope::LoadOptions::new()
        .installed_driver(true)
        .cache_folder(cache.path());
    let chosen = std::env::var_os("AUBSCOPE_XML")
        .map(|path| ("AUBSCOPE_XML", vec![Source::Path(path.into())]));
    for (name, sources) in [("builtin", vec![Source::BuiltIn]), ("default", vec![])]
        .into_iter()
        .chain(chosen)
    {
        let generation = "tgl".parse::<aubscope::Device>().unwrap().generation();
        group.bench_function(name, |bencher| {
            bencher.iter(|| options.load(generation, &sources).unwrap())
        });
    }
}

fn traces(criterion: &mut Criterion) {
    for subject in Subject::all() {
        let mut group = group(criterion, &subject.name);
        let open = || Capture::open(subject.file.path()).unwrap();
        group.throughput(Throughput::Bytes(
            subject.file.as_file().metadata().unwrap().len(),
        ));
        group.bench_function("index", |bencher| {
            bencher.iter(|| open().submissions().count())
        });

        let decoder = Decoder::new(open()).unwrap();
        let draws = || {
            decoder
                .events()
                .filter(
                    |event| matches!(event, Event::Command(command) if command.draw().is_some()),
                )
                .count() as u64
        };
        let late_draw = late_draw(&decoder);
        group.bench_function("walk", |bencher| bencher.iter(draws));

        let (draw, path) = (
            format!("--draw={}", late_draw.number()),
            subject.file.path().to_str().unwrap(),
        );
        let address = format!("{:#x}", late_draw.command().address());
        let runs: [(&str, &[&str]); 23] = [
            ("decode", &[]),
            ("decode on one thread", &["--threads=1"]),
            ("decode headers", &["--headers"]),
            ("decode compact", &["--format=compact"]),
            ("decode json", &["--format=json"]),
            ("info", &["info"]),
            ("draws", &["draws"]),
            ("passes", &["passes"]),
            ("resources", &["resources"]),
            ("barriers", &["barriers"]),
            ("stats", &["stats"]),
            ("check", &["check"]),
            ("shaders", &["shaders"]),
            ("graph", &["graph"]),
            ("diff", &["diff", path]),
            ("report", &["report", path]),
            ("state", &["state", &draw]),
            ("state brief", &["state", "--brief", &draw]),
            ("state changed", &["state", "--changed", "--draw=0-"]),
            ("image", &["image", &draw]),
            ("mesh", &["mesh", &draw]),
            ("trim", &["trim", &draw, "-o", "/dev/null"]),
            ("decode with listings once", &["--listings=once"]),
        ];
        for (name, arguments) in runs {
            time(&mut group, name, subject.command(arguments));
        }
        time(
            &mut group,
            "dump",
            aubscope(&["dump", path, &address, &draw]),
        );
    }
}

/// The application's last draw of vertices, up to [`LATE_DRAW`].
fn late_draw(decoder: &Decoder) -> Draw<'_> {
    let draws = decoder
        .draws()
        .flatten()
        .take_while(|draw| draw.number() <= LATE_DRAW);
    let own = draws.filter(|draw| draw.kind() == DrawKind::Draw && draw.purpose().is_none());
    own.last().expect("the trace has a draw")
}

/// The subcommands that read no trace. `run`, `image` and `record` have benchmarks of their own.
fn others(criterion: &mut Criterion) {
    let mut group = group(criterion, "others");
    let dump = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/traces/constructed-i915-tgl-linux5.15.txt"
    );
    time(&mut group, "hang", aubscope(&["hang", dump]));
    time(
        &mut group,
        "spec",
        aubscope(&["spec", "diff", "tgl", "lnl"]),
    );
    time(
        &mut group,
        "completions",
        aubscope(&["completions", "bash"]),
    );
    time(&mut group, "man", aubscope(&["man"]));
}

fn scale(criterion: &mut Criterion) {
    let mut group = group(criterion, "scale");
    for subject in [Subject::unpack(&sample("tgl-tri"), 1), Subject::tenfold()] {
        time(&mut group, &subject.name, subject.command(&[]));
    }
}

/// The throughput is in instructions.
fn disassembler(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        aubscope(&["shaders", "--out"])
            .arg(folder.path())
            .arg(sample("tgl-gl"))
            .status()
            .unwrap()
            .success()
    );
    let paths = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let binaries =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "bin"));
    let code: Vec<u8> = binaries.flat_map(|path| fs::read(path).unwrap()).collect();
    let kernel = folder.path().join("all");
    fs::write(&kernel, code.repeat(KERNEL_BYTES / code.len())).unwrap();

    let list = || aubscope(&["disasm", "--gen=tgl", kernel.to_str().unwrap()]);
    let listing = list().stdout(Stdio::piped()).output().unwrap().stdout;
    let mut group = group(criterion, "disassembler");
    group.throughput(Throughput::Elements(
        memchr::memmem::find_iter(&listing, b";\n").count() as u64,
    ));
    time(&mut group, "list", list());
}

criterion_group!(benches, definitions, traces, others, scale, disassembler);
criterion_main!(benches);
