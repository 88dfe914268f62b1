//! Decodes Intel GPU command streams: AUB traces, i915 error states, Xe devcoredumps and bare batch buffers.
//!
//! Open a [`Capture`], give it to a [`Decoder`], and iterate its [`Event`]s. Commands borrow from the mapped file, and
//! their fields are read only on request, so a trace of any size streams.
//!
//! ```
//! use aubscope::{Capture, Decoder, Event, Value};
//!
//! let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
//! let mut instances = Vec::new();
//! for event in decoder.events() {
//!     if let Event::Command(command) = event
//!         && command.draw().is_some()
//!         && let Some(field) = command.field("Instance Count")
//!         && let Value::Unsigned(count) = field.value()
//!     {
//!         instances.push(count);
//!     }
//! }
//! assert_eq!(instances, [1, 1, 1, 7, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Questions
//!
//! | To get | Call |
//! |---|---|
//! | work, with its state, shaders, bindings and vertices | [`Decoder::draws`], [`Decoder::draw`] |
//! | memory and texels at a draw | [`Draw::memory`], [`Draw::memory_after`] |
//! | the shape of a frame | [`Decoder::passes`], [`Decoder::resources`] |
//! | what is wrong, what differs and what hung | [`Decoder::check`], [`Decoder::diff`], [`Decoder::hangs`] |
//! | a bare kernel's listing | [`disassemble`] |
//!
//! A value is known, or it is [`Unknown`] with its cause. The library reads no environment variable or system folder
//! unless [`LoadOptions`] asks for that, but a large packed trace is unpacked into the temporary folder.
//!
//! # Damage
//!
//! Only a file that cannot be read at all is an error. Anything else is a [`Fault`] among the events, and the walk goes
//! on behind it. [`OpenOptions`] opens bytes and bare batches, and [`Definitions`] chooses where layouts come from.
//!
//! ```
//! use aubscope::{Decoder, Definitions, Event, FaultKind, OpenOptions, Source};
//!
//! let batch = [0xe000_0000_u32, 0x0500_0000].map(u32::to_le_bytes).concat();
//! let options = OpenOptions::new().device("skl".parse()?).bare_batch(0x1000);
//! let capture = options.open_bytes("example", batch)?;
//! let definitions = Definitions::load(capture.device().generation(), &[Source::BuiltIn])?;
//!
//! let decoder = Decoder::with_definitions(capture, definitions);
//! let events: Vec<Event> = decoder.events().collect();
//! let [Event::Submission(_), Event::Command(unknown), Event::Fault(fault), Event::Command(end)] = &events[..] else {
//!     panic!("{events:?}");
//! };
//! assert_eq!(unknown.name(), None);
//! assert_eq!((fault.kind(), fault.address()), (FaultKind::UnknownCommand, Some(0x1000)));
//! assert_eq!(end.name(), Some("MI_BATCH_BUFFER_END"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! `cli` builds the `aubscope` command and `tui` its terminal browser. Both are on by default; the library needs
//! neither, so depend on it with `default-features = false`.

#![deny(missing_docs)]
// The default build has no dead code. A smaller one keeps what only the command or the browser calls, such as their text.
#![cfg_attr(not(feature = "tui"), allow(dead_code, unused_imports))]

mod analysis;
mod api;
mod capture;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod device;
mod eu;
mod fault;
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[doc(hidden)]
pub mod fuzzing;
mod hw;
mod isa;
mod machine;
mod memo;
mod model;
mod reach;
#[cfg(feature = "cli")]
mod record;
mod render;
mod spec;
#[cfg(test)]
mod testing;
mod text;
#[cfg(feature = "cli")]
mod trim;
#[cfg(feature = "tui")]
mod tui;

pub use api::{
    Answer, Attribute, Binding, Comparison, Contents, Difference, Draw, Draws, Finding, Hang,
    Memory, Mesh, Pass, Resource, Role, Shader, Shapes, StatePart, Surface, Texels, Unavailable,
    Unknown, Vertex, VertexCounts, disassemble,
};
pub use capture::{Capture, CaptureError, OpenOptions, Submission};
pub use device::{Device, Engine, EngineClass, Generation, ParseDeviceError, ParseEngineError};
pub use fault::{Fault, FaultKind};
pub use hw::DrawKind;
pub use machine::{Command, Decoder, Event, Walker};
pub use spec::{Definitions, DefinitionsError, FieldValue, LoadOptions, Record, Source, Value};
