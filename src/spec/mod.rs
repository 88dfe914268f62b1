//! Hardware definitions: genxml in; immutable layouts and an opcode table out.

mod driver;
mod errata;
mod error;
mod formats;
mod layout;
mod library;
mod link;
mod merge;
mod opcodes;
mod parse;
mod record;
mod source;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use error::DefinitionsError;
pub(crate) use layout::{Engines, Enum, Field, Group, Kind, Layout, Member, Slot, Type, dword};
pub(crate) use opcodes::implied_length;
pub use record::{FieldValue, Record, Value};
pub use source::Source;

use crate::device::{EngineClass, Generation};
use library::Library;
use merge::Merged;
use opcodes::OpcodeTable;

/// One generation's commands, structs and registers.
pub struct Definitions {
    generation: Generation,
    source: Source,
    /// Indexed by [`Layout::id`], in order of precedence.
    layouts: Vec<Arc<Layout>>,
    enums: Vec<Enum>,
    by_name: FxHashMap<String, usize>,
    registers: FxHashMap<u32, usize>,
    opcodes: OpcodeTable,
}

impl Definitions {
    /// Loads `generation` from the first that has it of `preferred`, the installed Mesa drivers and the built-in set.
    ///
    /// The built-in set also supplies whatever commands and registers that source lacks.
    ///
    /// # Errors
    ///
    /// If a preferred source cannot be read or its genxml is malformed.
    pub fn load(generation: Generation, preferred: &[Source]) -> Result<Self, DefinitionsError> {
        Self::with_built_in(generation, || {
            for source in preferred {
                if *source == Source::BuiltIn {
                    return Ok(None);
                }
                if let Some(merged) = Merged::load(&source.library(generation)?, generation)? {
                    return Ok(Some((source.clone(), merged)));
                }
            }
            // Nobody asked for a driver, so one that cannot be read is passed over.
            Ok(driver::installed().find_map(|path| {
                let merged =
                    Merged::load(&driver::library(&path, generation).ok()?, generation).ok()??;
                Some((Source::Path(path), merged))
            }))
        })
    }

    /// Loads the genxml in `text`, which can import nothing, and fills its gaps from the built-in set.
    #[cfg(any(test, fuzzing))]
    #[doc(hidden)]
    pub fn from_text(generation: Generation, text: &str) -> Result<Self, DefinitionsError> {
        let library = Library::text(
            "test.xml".as_ref(),
            text.to_owned(),
            library::Imports::Nowhere,
        );
        Self::with_built_in(generation, || {
            Ok(Merged::load(&library, generation)?
                .map(|merged| (Source::Path("test.xml".into()), merged)))
        })
    }

    /// The generation that these definitions describe.
    pub fn generation(&self) -> Generation {
        self.generation
    }

    /// Where they came from.
    pub fn source(&self) -> &Source {
        &self.source
    }

    fn with_built_in(
        generation: Generation,
        outside: impl FnOnce() -> Result<Option<(Source, Merged)>, DefinitionsError>,
    ) -> Result<Self, DefinitionsError> {
        let (outside, built_in) = std::thread::scope(|scope| {
            let built_in = scope.spawn(|| Merged::load(&Library::built_in(), generation));
            (
                outside(),
                built_in
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            )
        });
        let (source, mut merged) = outside?.unwrap_or_else(|| (Source::BuiltIn, Merged::default()));
        let mut built_in = built_in?.unwrap_or_default();
        for sourced in merged.layouts.iter_mut().chain(&mut built_in.layouts) {
            errata::correct(&mut sourced.layout, generation);
        }
        let present: Vec<_> = merged
            .layouts
            .iter()
            .filter_map(|sourced| sourced.layout.header)
            .collect();
        built_in.layouts.retain(|added| {
            !added.layout.header.is_some_and(|added| {
                present
                    .iter()
                    .any(|present| opcodes::collides(&added, present))
            })
        });
        merged.fill_from(built_in);

        let layouts = link::link(merged.enums.clone(), merged.layouts)?;
        Ok(Self {
            generation,
            source,
            enums: merged.enums,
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
        })
    }

    /// Every command, struct and register, in the order of [`Layout::id`].
    pub(crate) fn layouts(&self) -> impl ExactSizeIterator<Item = &Layout> {
        self.layouts.iter().map(|layout| &**layout)
    }

    /// Every enum that has a name.
    pub(crate) fn enums(&self) -> &[Enum] {
        &self.enums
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
