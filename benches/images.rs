//! Times `aubscope image` on two textures of 4096 by 4096 RGBA8 texels. `docs/performance.md` has the results.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};

/// A Tiger Lake trace. The driver's copy shader uploads one texture, and the CPU writes the other.
const TRACE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/benches/large-textures.aub.zst"
);
/// Each texture, the draw that samples it, and its address.
const TEXTURES: [(&str, &str, &str); 2] = [
    ("written by the CPU", "2", "0x548600000"),
    ("uploaded by a shader", "1", "0x540200000"),
];

fn images(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let [trace, output] = ["trace.aub", "null.bin"].map(|name| folder.path().join(name));
    fs::write(
        &trace,
        zstd::decode_all(File::open(TRACE).unwrap()).unwrap(),
    )
    .unwrap();
    symlink("/dev/null", &output).unwrap();

    let mut group = criterion.benchmark_group("images");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(300));
    group.throughput(Throughput::Elements(4096 * 4096));
    for (name, draw, address) in TEXTURES {
        let mut command = Command::new(env!("CARGO_BIN_EXE_aubscope"));
        command
            .arg("image")
            .arg(&trace)
            .args([address, "--draw", draw, "--xml=builtin", "-o"])
            .arg(&output);
        command.stdout(Stdio::null());
        group.bench_function(name, |bencher| {
            bencher.iter(|| assert!(command.status().unwrap().success()))
        });
    }
}

criterion_group!(benches, images);
criterion_main!(benches);
