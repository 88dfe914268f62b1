//! Kernel hang dumps, i915 error states and Xe devcoredumps, as plain data.

mod builder;
mod i915;
mod lines;
mod model;
mod payload;
mod registers;
mod ring;
mod submissions;
mod syntax;
#[cfg(test)]
pub(crate) mod tests;
mod verdict;
mod xe;

use std::io;

use builder::{Builder, Limits};
use lines::Lines;
pub(crate) use model::*;
pub(crate) use registers::*;
pub(super) use submissions::{index, list_other_buffers};

/// How far into a file the first sign of a dump may lie.
const RECOGNITION_WINDOW: usize = 4 << 20;
/// What a crash leaves of a file's unwritten part, which may be gigabytes long.
const PADDING: [u8; 4096] = [0; 4096];
/// What the drivers log when they save a dump.
const LOG_MESSAGES: [&str; 2] = [" GPU HANG: ecode ", "Xe device coredump has been created"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum DumpError {
    #[error(
        "it holds no hang: the kernel says \"No error state collected\". The GPU has not hung \
         since boot, or the dump was cleared; copy it again after the next hang"
    )]
    NoHang,
    #[error(
        "it is a kernel log, which only says that the GPU hung. The dump is \
         /sys/class/drm/cardN/error or /sys/class/drm/cardN/device/devcoredump/data"
    )]
    KernelLog,
    #[error(transparent)]
    Spool(#[from] io::Error),
}

/// Reads a hang dump. `Ok(None)` means that `text` is something else.
pub(crate) fn parse(text: &[u8]) -> Result<Option<HangDump>, DumpError> {
    parse_within(text, Limits::DEFAULT)
}

/// Whether [`parse`] takes `text` for a dump, sound or not.
pub(super) fn is_dump(text: &[u8]) -> bool {
    !matches!(recognise(text), Ok(None) | Err(DumpError::KernelLog))
}

fn parse_within(text: &[u8], limits: Limits) -> Result<Option<HangDump>, DumpError> {
    let Some((driver, quote_depth)) = recognise(text)? else {
        return Ok(None);
    };
    let padding = memchr::memmem::find(text, &PADDING);
    let lines = Lines::new(&text[..padding.unwrap_or(text.len())], quote_depth);
    let mut builder = Builder::new(driver, limits);
    match driver {
        Driver::I915 => i915::read(lines, &mut builder)?,
        Driver::Xe => xe::read(lines, &mut builder)?,
    }
    if let Some(offset) = padding {
        let left = text.len() - offset;
        builder.problems.add(format!(
            "the text gives way to zero bytes; skipped the {left} bytes that are left"
        ));
    }
    Ok(Some(builder.finish()?))
}

/// Which driver wrote `text`, and behind how many `>` a mail quotes it.
fn recognise(text: &[u8]) -> Result<Option<(Driver, usize)>, DumpError> {
    let mut fallback = Ok(None);
    for line in Lines::new(&text[..text.len().min(RECOGNITION_WINDOW)], 0) {
        let (line, quote_depth) = line.unquoted(usize::MAX);
        let Some(words) = line.words() else { continue };
        if xe::is_landmark(&words) {
            return Ok(Some((Driver::Xe, quote_depth)));
        } else if i915::is_landmark(&words) {
            return Ok(Some((Driver::I915, quote_depth)));
        } else if i915::is_opening(&words) {
            // A bug report may use this line as its title, so a landmark further down decides.
            fallback = Ok(Some((Driver::I915, quote_depth)));
        } else if words.eq_ignore_ascii_case("no error state collected") {
            fallback = Err(DumpError::NoHang);
        } else if matches!(fallback, Ok(None)) && LOG_MESSAGES.iter().any(|it| words.contains(it)) {
            fallback = Err(DumpError::KernelLog);
        }
    }
    fallback
}
