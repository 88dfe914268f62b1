//! Fingerprints the definitions, and compiles the library that `aubscope record` loads into a program.

use std::env;
use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, io};

fn main() -> io::Result<()> {
    // With this, a changed build never trusts an older cache.
    let definitions = fingerprint(&["genxml", "src/spec"])?;
    println!("cargo::rustc-env=SPEC_FINGERPRINT={definitions:016x}");
    if env::var_os("CARGO_FEATURE_CLI").is_some() {
        build_preload()?;
    }
    Ok(())
}

/// A hash of all the files under some folders. The crate is also rebuilt when one is added or changed.
fn fingerprint(folders: &[&str]) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
        hash_files(Path::new(folder), &mut hasher)?;
    }
    Ok(hasher.finish())
}

fn hash_files(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths: Vec<PathBuf> = entries.collect::<io::Result<_>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_files(&path, hasher)?;
        } else if path.is_file() {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}

fn variable(name: &str) -> OsString {
    env::var_os(name).unwrap_or_default()
}

/// Cargo cannot yet make one crate's shared library an input of another, so this calls the compiler itself.
/// For a target on which recording is impossible, the library is an empty file.
fn build_preload() -> io::Result<()> {
    let out = PathBuf::from(variable("OUT_DIR"));
    let (library, stamp) = (out.join("preload.so"), out.join("preload.stamp"));
    if variable("TARGET") != "x86_64-unknown-linux-gnu" {
        return fs::write(library, []);
    }

    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args([
        "preload/lib.rs",
        "--crate-name=aubscope_preload",
        "--crate-type=cdylib",
        "--edition=2024",
    ]);
    rustc.args(["-Cpanic=abort", "-Cstrip=symbols", "--cap-lints=allow"]);
    rustc
        .arg("--target")
        .arg(variable("TARGET"))
        .arg("-o")
        .arg(&library);
    if variable("OPT_LEVEL") != "0" {
        rustc.args(["-Copt-level=2", "-Clto"]);
    }
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }

    let recipe = format!("{:016x} {rustc:?}", fingerprint(&["preload"])?);
    if library.exists() && fs::read_to_string(&stamp).is_ok_and(|built| built == recipe) {
        return Ok(());
    }
    if !rustc.status()?.success() {
        return Err(io::Error::other("the recorder's library does not compile"));
    }
    fs::write(stamp, recipe)
}
