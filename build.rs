//! Fingerprints the loader and the built-in definitions, so that a changed build never trusts an older cache.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in ["genxml", "src/spec"] {
        // This also rebuilds the crate when a file that it compiles in is added or changed.
        println!("cargo::rerun-if-changed={folder}");
        let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths: Vec<PathBuf> = entries.collect::<io::Result<_>>()?;
        paths.sort();
        for path in paths.iter().filter(|path| path.is_file()) {
            fs::read(path)?.hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=SPEC_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}
