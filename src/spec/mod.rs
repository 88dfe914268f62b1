//! Hardware definitions: genxml in; immutable layouts and an opcode table out.

mod amend;
mod assemble;
mod cache;
mod driver;
mod errata;
mod error;
mod fill;
mod formats;
mod installed;
mod layout;
mod library;
mod limits;
mod link;
mod lint;
mod merge;
mod opcodes;
mod options;
mod parse;
mod record;
mod source;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use error::DefinitionsError;
pub(crate) use layout::{
    Engines, Enum, Field, Group, Header, Kind, Layout, Member, Origin, Slot, Type, dword,
};
pub(crate) use opcodes::implied_length;
pub use options::LoadOptions;
pub(crate) use record::FieldPlace;
pub use record::{FieldValue, Record, Value};
pub use source::Source;

use crate::device::{EngineClass, Generation};
use link::Linked;
use opcodes::OpcodeTable;

/// One generation's commands, structs and registers.
#[cfg_attr(any(test, fuzzing), derive(Clone))]
pub struct Definitions {
    generation: Generation,
    source: Source,
    /// Indexed by [`Layout::id`], in order of precedence.
    layouts: Vec<Arc<Layout>>,
    enums: Vec<Arc<Enum>>,
    by_name: FxHashMap<String, usize>,
    registers: FxHashMap<u32, usize>,
    opcodes: OpcodeTable,
    warnings: Vec<String>,
    outdated_driver: Option<PathBuf>,
}

impl Definitions {
    /// Loads `generation` from the first of `preferred` that has it, or else from the built-in set.
    ///
    /// The built-in set also supplies whatever commands and registers that source lacks. Nothing else is read, and
    /// nothing is written; [`LoadOptions`] can search for an installed driver and keep a cache.
    ///
    /// # Errors
    ///
    /// If a preferred source cannot be read or its genxml is malformed.
    pub fn load(generation: Generation, preferred: &[Source]) -> Result<Self, DefinitionsError> {
        LoadOptions::new().load(generation, preferred)
    }

    /// Loads the genxml in `text`, which can import nothing, and fills its gaps from the built-in set.
    #[cfg(any(test, fuzzing))]
    #[doc(hidden)]
    pub fn from_text(generation: Generation, text: &str) -> Result<Self, DefinitionsError> {
        let path = Path::new("test.xml");
        let library = library::Library::text(path, text.to_owned());
        match assemble::afresh(&library, generation, None)? {
            Some(linked) => Ok(Self::new(linked, Source::Path(path.into()), generation)),
            None => Self::load(generation, &[]),
        }
    }

    /// The generation that these definitions describe.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// Where they came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// What the user should hear of: sources that were passed over or could not be read, and likely slips in their own genxml.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// An installed driver that was passed over because it is older than the generation.
    pub(crate) fn outdated_driver(&self) -> Option<&Path> {
        self.outdated_driver.as_deref()
    }

    fn new(
        Linked {
            enums,
            layouts,
            warnings,
        }: Linked,
        source: Source,
        generation: Generation,
    ) -> Self {
        Self {
            generation,
            source,
            enums,
            warnings,
            outdated_driver: None,
            by_name: layouts
                .iter()
                .rev()
                .map(|layout| (layout.name.clone(), layout.id))
                .collect(),
            registers: layouts
                .iter()
                .rev()
                .filter_map(|layout| Some((layout.mmio_offset?, layout.id)))
                .collect(),
            opcodes: OpcodeTable::new(&layouts),
            layouts,
        }
    }

    /// Every command, struct and register, in the order of [`Layout::id`].
    pub(crate) fn layouts(&self) -> impl ExactSizeIterator<Item = &Layout> {
        self.layouts.iter().map(|layout| &**layout)
    }

    /// The layout whose [`Layout::id`] is `id`, which must come from these definitions.
    #[inline]
    pub(crate) fn layout_by_id(&self, id: usize) -> &Layout {
        &self.layouts[id]
    }

    /// Every enum that has a name.
    pub(crate) fn enums(&self) -> impl Iterator<Item = &Enum> + Clone {
        self.enums.iter().map(|values| &**values)
    }

    /// The command, struct or register called `name`.
    pub(crate) fn layout(&self, name: &str) -> Option<&Arc<Layout>> {
        self.layouts.get(*self.by_name.get(name)?)
    }

    /// The command that starts with `first`, preferring those of `class`.
    #[inline]
    pub(crate) fn instruction(&self, first: u32, class: EngineClass) -> Option<&Layout> {
        self.opcodes.find(first, class)
    }

    /// The class of video engine that the command starting with `first` is meant for, if no other could run it.
    ///
    /// Some recorders file every batch under the render engine. Such a command shows where the batch really ran.
    pub(crate) fn video_class(&self, first: u32) -> Option<EngineClass> {
        self.opcodes.video_class(first)
    }

    /// The register that starts at `offset`.
    pub(crate) fn register(&self, offset: u32) -> Option<&Layout> {
        Some(self.layouts.get(*self.registers.get(&offset)?)?)
    }
}

impl std::fmt::Debug for Definitions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Definitions")
            .field("generation", &self.generation)
            .field("source", &self.source)
            .finish_non_exhaustive()
    }
}
