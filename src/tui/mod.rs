//! The terminal browser: keys and screens over the same events as every other view.
//!
//! Whatever takes a walk over the whole capture, or may run shaders for long, is one of the [`errands`], each on a thread of
//! its own. The thread that draws reads only the rows on the screen, each by a short walk from a checkpoint.

mod blame;
mod browser;
mod errands;
mod findings;
mod frames;
mod help;
mod index;
mod job;
mod keys;
mod label;
mod layout;
mod link;
mod moving;
mod navigator;
mod outline;
mod page;
mod pages;
mod pane;
mod preview;
mod prompt;
mod rows;
mod screen;
mod search;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod tree;

use std::io;
use std::sync::Arc;

use crate::fault::Fault;
use crate::machine::Decoder;
use browser::Browser;
pub(crate) use browser::{Options, Selector};
pub(crate) use terminal::give_back;

/// Takes the terminal until the user leaves. Returns the first error in what was indexed by then, and their number.
pub(crate) fn browse<'d>(
    decoder: &'d Arc<Decoder>,
    options: Options,
    selector: Selector<'d>,
) -> io::Result<Option<(Fault, usize)>> {
    let mut browser = Browser::new(decoder, options, selector);
    terminal::run(&mut browser, decoder)?;
    Ok(browser.rows.index.errors())
}
