//! `--kernels`: each kernel's machine code as a file in the current folder.

use std::fs;
use std::io::Write;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::Selection;
use crate::cli::{Failure, Session};
use crate::hw::{Stage, Width};
use crate::machine::{Decoder, Event};
use crate::model::{Referent, Shader};

pub(super) fn write(decoder: &Decoder, selection: &Selection, session: &mut Session) {
    let (mut walker, mut referents) = (decoder.events(), Vec::new());
    let mut written = FxHashSet::default();
    let mut versions: FxHashMap<String, u64> = FxHashMap::default();
    while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
        match event {
            Event::Command(command) if selection.admits_command(&command) => {
                walker.referents(&command, &mut referents);
            }
            _ => continue,
        }
        for referent in referents.drain(..) {
            if let Referent::Shader(shader) = referent
                && let Some(kernel) = &shader.kernel
                && written.insert((shader.stage, shader.address, kernel.sha1()))
            {
                let stem = stem(&shader);
                let version = versions.entry(stem.clone()).or_default();
                if let Err(Failure::Refused(why)) = save(&stem, version, kernel.code(), session) {
                    return session.incomplete(why);
                }
            }
        }
    }
    if written.is_empty() {
        let name = decoder.capture().name();
        session.warn(format_args!("{name}: --kernels found no kernel to write"));
    }
}

/// aubinator_error_decode's name, such as `FS16_0x00000000fffdf100`.
fn stem(shader: &Shader) -> String {
    let stage = match (shader.stage, shader.width) {
        (Stage::Fragment, Width::Simd(lanes)) => format!("FS{lanes}"),
        (Stage::Fragment, _) => "FS".into(),
        (Stage::Task, _) => "TS".into(),
        (Stage::Mesh, _) => "MS".into(),
        (stage, _) => stage.unit().into(),
    };
    format!("{stage}_{:#018x}", shader.address)
}

/// No file is ever replaced: where one with other contents has the name, a number is added.
fn save(stem: &str, version: &mut u64, code: &[u8], session: &Session) -> Result<(), Failure> {
    loop {
        let name = match *version {
            0 => format!("{stem}.bin"),
            version => format!("{stem}_{version}.bin"),
        };
        *version += 1;
        if fs::symlink_metadata(&name).is_err() {
            return session.write_file(Path::new(&name), |file| file.write_all(code));
        }
        let is_as_long =
            fs::metadata(&name).is_ok_and(|file| file.is_file() && file.len() == code.len() as u64);
        if is_as_long && fs::read(&name).is_ok_and(|bytes| bytes == code) {
            return Ok(());
        }
    }
}
