//! The terminal browser: keys and screens over the same events as every other view.
//!
//! A thread walks the whole capture into an [`index`]. All else happens on the thread that draws, which reads
//! only the rows on the screen, each by a short walk from a checkpoint.

mod blame;
mod browser;
mod fields;
mod findings;
mod index;
mod job;
mod keys;
mod label;
mod memory;
mod page;
mod pane;
mod prompt;
mod reader;
mod referents;
mod screen;
mod search;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod tree;

use std::io;
use std::sync::Arc;

use crate::analysis::Selection;
use crate::fault::Fault;
use crate::machine::Decoder;
use browser::Browser;
pub(crate) use terminal::give_back;

#[derive(Default)]
pub(crate) struct Options {
    pub is_coloured: bool,
    /// The tree starts with only the commands that this admits.
    pub filter: Option<Selection>,
    /// Where to open. With neither, a hang dump opens at the command to blame.
    pub draw: Option<u64>,
    pub submission: Option<u64>,
}

/// Takes the terminal until the user leaves. Returns the first error in what was indexed by then, and their number.
pub(crate) fn browse(
    decoder: &Arc<Decoder>,
    options: &Options,
) -> io::Result<Option<(Fault, usize)>> {
    let mut browser = Browser::new(decoder, options);
    terminal::run(
        &mut browser,
        decoder,
        &options.filter.clone().unwrap_or_default(),
    )?;
    Ok(browser.index.errors())
}
