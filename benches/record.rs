//! What recording costs a program for each submission, on the stand-in.
//!
//! The recorder reads all the memory that a submission can reach, so the cost is given for several amounts of it.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};

const PAGES_PER_MEBIBYTE: u64 = 256;

/// The time of a whole recording in which one page changes for each submission.
fn record(driver: &Path, kmd: &str, mebibytes: u64, submissions: u64) -> Duration {
    let folder = tempfile::tempdir().unwrap();
    let steps = format!(
        "open 0 buffer 0x800000 {} submit {submissions}",
        mebibytes * PAGES_PER_MEBIBYTE
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_aubscope"));
    command
        .args(["record", "--stand-in=tgl", "--kmd", kmd, "-o"])
        .arg(folder.path().join("trace.aub.zst"));
    command.arg(driver).args(steps.split(' '));
    let start = Instant::now();
    assert!(command.status().unwrap().success());
    start.elapsed()
}

fn submission(criterion: &mut Criterion) {
    let driver = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-driver");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/record/driver.c");
    assert!(
        Command::new("cc")
            .args(["-pthread", source, "-o"])
            .arg(&driver)
            .status()
            .unwrap()
            .success()
    );

    let mut group = criterion.benchmark_group("record a submission");
    group.sample_size(10);
    for kmd in ["i915", "xe"] {
        for mebibytes in [1, 16, 256] {
            group.bench_function(format!("{kmd}, {mebibytes} MiB in reach"), |bencher| {
                // Enough submissions to outweigh the start of the program, whose cost is then taken off.
                bencher.iter_custom(|count| {
                    let measured = count.max(4096 / mebibytes);
                    let whole = record(&driver, kmd, mebibytes, 1 + measured);
                    let start = record(&driver, kmd, mebibytes, 1);
                    whole
                        .saturating_sub(start)
                        .mul_f64(count as f64 / measured as f64)
                });
            });
        }
    }
    group.finish();
}

criterion_group!(benches, submission);
criterion_main!(benches);
