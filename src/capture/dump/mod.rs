//! Kernel hang dumps, i915 error states and Xe devcoredumps, as plain data.

mod builder;
mod headline;
mod i915;
mod lines;
mod log;
mod model;
mod owner;
mod page_fault;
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
pub(crate) use headline::Ecode;
use lines::Lines;
pub(crate) use log::{KernelLog, LoggedHang};
pub(crate) use model::*;
pub(crate) use page_fault::{Access, FaultSource, PageFault};
pub(crate) use registers::*;
pub(super) use submissions::{index, list_other_buffers};

use crate::device::retired_version;

/// How far into a file the first sign of a dump may lie.
const RECOGNITION_WINDOW: usize = 4 << 20;
/// What a crash leaves of a file's unwritten part, which may be gigabytes long.
const PADDING: [u8; 4096] = [0; 4096];

#[derive(Debug, thiserror::Error)]
pub(crate) enum DumpError {
    #[error(
        "it holds no hang: the kernel says \"No error state collected\". The GPU has not hung \
         since boot, or the dump was cleared; copy it again after the next hang"
    )]
    NoHang,
    #[error(
        "it is a kernel log, which holds no commands; `aubscope hang` reads it, and says how to \
         get the dump"
    )]
    KernelLog,
    #[error("it is from a Gen{0} GPU, which is too old: the oldest that can be decoded is Gen4")]
    TooOld(u32),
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
    let mut channel = xe::Channel::default();
    match driver {
        Driver::I915 => i915::read(lines, &mut builder)?,
        Driver::Xe => xe::read(lines, &mut builder, &mut channel)?,
    }
    if let Some(offset) = padding {
        let left = text.len() - offset;
        builder.problems.add(format!(
            "the text gives way to zero bytes; skipped the {left} bytes that are left"
        ));
    }
    let mut dump = builder.finish()?;
    if let Some(version) = version_if_too_old(&dump) {
        return Err(DumpError::TooOld(version));
    }
    match driver {
        // An i915 dump may have millions of lines, and a log stands above them.
        Driver::I915 => log::complete(&mut dump, i915::above_first_landmark(text)),
        Driver::Xe => {
            xe::complete(&mut dump, &channel);
            log::complete(&mut dump, text);
            verdict::judge_xe(&mut dump);
        }
    }
    Ok(Some(dump))
}

fn version_if_too_old(dump: &HangDump) -> Option<u32> {
    match dump.pci_id {
        Some(id) => retired_version(id),
        None => Ecode::parse(dump.ecode.as_ref()?)
            .version
            .filter(|version| (2..4).contains(version)),
    }
}

/// Which driver wrote `text`, and behind how many `>` a mail quotes it.
fn recognise(text: &[u8]) -> Result<Option<(Driver, usize)>, DumpError> {
    let (mut fallback, mut follows_headline) = (Ok(None), false);
    for line in Lines::new(&text[..text.len().min(RECOGNITION_WINDOW)], 0) {
        let (line, quote_depth) = line.unquoted(usize::MAX);
        let Some(words) = line.words() else { continue };
        if xe::is_landmark(&words) {
            return Ok(Some((Driver::Xe, quote_depth)));
        } else if i915::is_landmark(&words) {
            return Ok(Some((Driver::I915, quote_depth)));
        } else if i915::is_time(&words) || follows_headline && i915::is_preamble(&words) {
            // A bug report may quote these lines above another dump, so a landmark further down decides.
            fallback = Ok(Some((Driver::I915, quote_depth)));
        } else if words.eq_ignore_ascii_case("no error state collected") {
            fallback = Err(DumpError::NoHang);
        } else if matches!(fallback, Ok(None)) && log::tells_of_hang(&words) {
            fallback = Err(DumpError::KernelLog);
        }
        follows_headline |= headline::Headline::parse(&words).is_some();
    }
    fallback
}
