//! The traces that benchmarks run on, and the binary that they run.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

/// Makes the sample about as large as a few seconds of a real program.
const SAMPLE_REPEATS: usize = 200;

/// An unpacked trace in a temporary file.
pub struct Subject {
    pub name: String,
    pub file: NamedTempFile,
}

impl Subject {
    /// Each `.aub.zst` in the folder `AUBSCOPE_BENCH_TRACES`, or else a bundled sample, repeated.
    pub fn all() -> Vec<Self> {
        let Some(folder) = std::env::var_os("AUBSCOPE_BENCH_TRACES") else {
            return vec![Self::unpack(&sample(), SAMPLE_REPEATS)];
        };
        let entries = fs::read_dir(folder).expect("AUBSCOPE_BENCH_TRACES names a folder");
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.to_string_lossy().ends_with(".aub.zst"));
        paths.sort();
        paths.iter().map(|path| Self::unpack(path, 1)).collect()
    }

    /// A trace followed by itself is a trace.
    pub fn unpack(path: &Path, repeats: usize) -> Self {
        let bytes = zstd::decode_all(File::open(path).unwrap()).unwrap();
        let mut file = NamedTempFile::new().unwrap();
        (0..repeats).for_each(|_| file.write_all(&bytes).unwrap());
        file.as_file().sync_all().unwrap();
        let name = path
            .file_name()
            .unwrap()
            .to_string_lossy()
            .replace(".aub.zst", "");
        Self { name, file }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = aubscope(arguments);
        command.arg(self.file.path());
        command
    }
}

pub fn sample() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("traces/tgl-gl.aub.zst")
}

/// The binary, writing to the null device.
pub fn aubscope(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_aubscope"));
    command
        .args(arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
}
