//! Finds fields by name, once, so that reading a command compares no strings.

use crate::device::Generation;
use crate::spec::{Definitions, Layout, Slot};

/// The name of a field or struct that the definitions lack.
#[derive(Clone, Debug)]
pub(crate) struct Unbound(pub String);

pub(crate) type Bound<T> = Result<T, Unbound>;

/// Looks up the fields of one command or struct.
#[derive(Clone, Copy)]
pub(super) struct Binder<'a> {
    pub definitions: &'a Definitions,
    pub layout: &'a Layout,
}

impl<'a> Binder<'a> {
    /// A binder for the command or struct called `name`.
    pub fn named(definitions: &'a Definitions, name: &str) -> Bound<Self> {
        let layout = definitions.layout(name).ok_or(Unbound(name.into()))?;
        Ok(Self {
            definitions,
            layout,
        })
    }

    /// A binder for another command or struct of the same definitions.
    pub fn other(self, name: &str) -> Bound<Self> {
        Self::named(self.definitions, name)
    }

    pub fn generation(self) -> Generation {
        self.definitions.generation()
    }

    /// The first of `names` that exists. Mesa has renamed many fields between releases.
    pub fn any(self, names: &[&str]) -> Bound<Slot> {
        let missing = || Unbound(names.first().copied().unwrap_or_default().into());
        self.layout.slot(names).ok_or_else(missing)
    }

    pub fn field(self, name: &str) -> Bound<Slot> {
        self.any(&[name])
    }

    pub fn optional(self, name: &str) -> Optional {
        self.optional_any(&[name])
    }

    pub fn optional_any(self, names: &[&str]) -> Optional {
        Optional(self.layout.slot(names))
    }
}

/// A field that only some generations or definitions have.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Optional(pub Option<Slot>);

impl Optional {
    pub fn exists(self) -> bool {
        self.0.is_some()
    }

    pub fn read(self, bytes: &[u8]) -> Option<u64> {
        Some(self.0?.read(bytes))
    }

    pub fn read_u32(self, bytes: &[u8]) -> Option<u32> {
        Some(self.read(bytes)? as u32)
    }

    pub fn read_or_zero(self, bytes: &[u8]) -> u64 {
        self.read(bytes).unwrap_or(0)
    }

    /// Reads a field that holds a count less one.
    pub fn read_count(self, bytes: &[u8]) -> Option<u32> {
        Some(self.read_u32(bytes)?.saturating_add(1))
    }

    pub fn is_set(self, bytes: &[u8]) -> bool {
        self.read_or_zero(bytes) != 0
    }

    /// For an enable flag: hardware that lacks the flag always has the feature on.
    pub fn is_set_or_absent(self, bytes: &[u8]) -> bool {
        self.read(bytes) != Some(0)
    }
}
