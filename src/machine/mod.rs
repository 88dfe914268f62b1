//! A model of the GPU, which runs each command once. Every view reads it, and none keeps GPU state of its own.
//!
//! A [`Walker`] steps through a capture. After each command it has the context's registers and [`State`], the
//! [`Effect`]s of that command, and [`Memory`] with all that the GPU has written so far. Shaders and blits run only
//! when something reads what they may have written.

mod cursor;
mod decoder;
mod effect;
mod event;
mod execute;
mod flow;
mod journal;
mod kernel;
mod memory;
mod registers;
mod runs;
mod settings;
mod state;
mod streamer;
#[cfg(test)]
mod tests;
mod value;
mod walker;
pub(crate) mod work;

pub(crate) use cursor::Cursor;
pub use decoder::Decoder;
pub(crate) use effect::Effect;
pub use event::{Command, Event};
pub(crate) use event::{Jump, JumpKind};
pub(crate) use execute::ReadyDispatch;
pub(crate) use journal::Time;
pub(crate) use kernel::{Kernel, Sha1};
pub(crate) use memory::{Contents, Memory};
pub(crate) use registers::Registers;
pub(crate) use settings::{Setting, Site};
pub(crate) use state::State;
pub(crate) use value::{Dword, Known, NotRun, Source, Unknown, Writer};
pub use walker::Walker;
pub(crate) use work::Work;
