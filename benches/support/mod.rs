//! The traces that benchmarks run on, and the binary that they run.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::NamedTempFile;

/// An unpacked trace in a temporary file.
pub struct Subject {
    pub name: String,
    pub file: NamedTempFile,
}

impl Subject {
    /// Each `.aub.zst` in the folder `AUBSCOPE_BENCH_TRACES`, or else a bundled sample.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::sources()
            .into_iter()
            .map(|path| Self::unpack(&path, 1))
    }

    /// The first of [`all`](Self::all), ten times over.
    pub fn tenfold() -> Self {
        Self::unpack(&Self::sources()[0], 10)
    }

    fn sources() -> Vec<PathBuf> {
        let Some(folder) = std::env::var_os("AUBSCOPE_BENCH_TRACES") else {
            return vec![sample("tgl-gl")];
        };
        let entries = fs::read_dir(folder).expect("AUBSCOPE_BENCH_TRACES names a folder");
        let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
        paths.retain(|path| path.to_string_lossy().ends_with(".aub.zst"));
        paths.sort();
        paths
    }

    /// A trace followed by itself is a trace.
    pub fn unpack(path: &Path, repeats: usize) -> Self {
        let bytes = zstd::decode_all(File::open(path).unwrap()).unwrap();
        let mut file = NamedTempFile::new().unwrap();
        (0..repeats).for_each(|_| file.write_all(&bytes).unwrap());
        file.as_file().sync_all().unwrap();
        let stem = path
            .file_name()
            .unwrap()
            .to_string_lossy()
            .replace(".aub.zst", "");
        let name = if repeats == 1 {
            stem
        } else {
            format!("{stem} x{repeats}")
        };
        Self { name, file }
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = aubscope(arguments);
        command.arg(self.file.path());
        command
    }
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("traces/{name}.aub.zst"))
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
