//! Lane operations per second on a kernel that does about 46 million. `docs/performance.md` has the results.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

/// Runs the dispatch, and returns its count of lane operations.
fn run(cores: usize) -> u64 {
    let trace = Path::new(env!("CARGO_MANIFEST_DIR")).join("traces/tgl-vk-compute-heavy.aub.zst");
    let mut command = Command::new(env!("CARGO_BIN_EXE_aubscope"));
    command.args(["run", "--xml=builtin", "--draw=0", "--format=json"]);
    let output = command
        .arg(format!("--threads={cores}"))
        .arg(trace)
        .output()
        .unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let counters: serde_json::Value = serde_json::from_str(text.lines().last().unwrap()).unwrap();
    counters["lane_operations"].as_u64().unwrap()
}

/// The time is that of the whole command, with its start and its output.
fn heavy(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("interpreter");
    group.sampling_mode(SamplingMode::Flat).sample_size(20);
    group.measurement_time(Duration::from_secs(5));
    group.throughput(Throughput::Elements(run(1)));
    let all = std::thread::available_parallelism().map_or(1, usize::from);
    for (name, cores) in [("one core", 1), ("all cores", all)] {
        group.bench_function(name, |bencher| bencher.iter(|| run(cores)));
    }
    group.finish();
}

criterion_group!(benches, heavy);
criterion_main!(benches);
