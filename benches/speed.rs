//! Times each stage of a decode, and the questions that must beat it. `docs/performance.md` has the results.

mod support;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use aubscope::{Capture, Decoder, Event, Source};
use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use support::{Subject, aubscope, sample};

/// The draw that `state` is asked for, in a trace that has so many.
const LATE_DRAW: u64 = 39_000;
const KERNEL_BYTES: usize = 8 << 20;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(3));
    group
}

fn time(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, mut command: Command) {
    group.bench_function(name, |bencher| {
        bencher.iter(|| assert!(command.status().unwrap().success()))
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
        let late_draw = format!("--draw={}", LATE_DRAW.min(draws() - 1));
        group.bench_function("walk", |bencher| bencher.iter(draws));

        let runs: [(&str, &[&str]); 10] = [
            ("decode", &[]),
            ("render on one thread", &["--threads=1"]),
            ("render headers", &["--headers"]),
            ("render compact", &["--format=compact"]),
            ("render json", &["--format=json"]),
            ("draws", &["draws"]),
            ("state", &["state", &late_draw]),
            ("check", &["check"]),
            ("passes", &["passes"]),
            ("resources", &["resources"]),
        ];
        for (name, arguments) in runs {
            time(&mut group, name, subject.command(arguments));
        }
    }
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

criterion_group!(benches, definitions, traces, scale, disassembler);
criterion_main!(benches);
