//! Gathers one generation's elements through imports and excludes.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::DefinitionsError;
use super::layout::{Enum, Layout};
use super::library::{File, Library};
use super::parse::{self, Document, Import, Namespace, TypeName};
use crate::device::Generation;

/// Mesa's longest chain is 14 files.
const MAX_IMPORTS: usize = 1024;

/// Elements in order of precedence, one for each name.
#[derive(Default)]
pub(super) struct Merged {
    pub enums: Vec<Enum>,
    pub layouts: Vec<Sourced>,
    names: FxHashMap<Namespace, FxHashSet<String>>,
}

pub(super) struct Sourced {
    pub layout: Layout<TypeName>,
    pub file: Arc<File>,
    pub offset: usize,
}

/// A file that is yet to be read, and how it was reached.
struct Pending {
    file: Arc<File>,
    version: Option<u16>,
    excludes: Vec<String>,
    importers: Vec<Arc<File>>,
}

impl Merged {
    /// Everything that `library` defines for `generation`; `None` if no file is for it.
    pub fn load(
        library: &Library,
        generation: Generation,
    ) -> Result<Option<Self>, DefinitionsError> {
        let mut candidates = Vec::new();
        for file in &library.files {
            if parse::generation(file)? == Some(generation.verx10()) {
                candidates.push((file.clone(), parse::document(file, &|_, _| true)?));
            }
        }
        if candidates.is_empty() {
            return Ok(None);
        }
        // A file that another one imports counts only as far as that one lets it.
        let imported: Vec<String> = candidates
            .iter()
            .flat_map(|(_, document)| &document.imports)
            .map(|import| import.file.clone())
            .collect();
        let is_imported = |file: &File| imported.iter().any(|name| file.path.ends_with(name));
        if !candidates.iter().all(|(file, _)| is_imported(file)) {
            candidates.retain(|(file, _)| !is_imported(file));
        }

        let mut merged = Self::default();
        let mut queue = Vec::new();
        for (file, document) in candidates {
            let root = Pending {
                file,
                version: None,
                excludes: Vec::new(),
                importers: Vec::new(),
            };
            merged.add(library, &root, document, &mut queue)?;
        }
        let mut imports = 0;
        // The newest file goes first, so that its elements win whichever way they were reached.
        while let Some(newest) = (0..queue.len()).min_by_key(|index| Reverse(queue[*index].version))
        {
            let next = queue.remove(newest);
            imports += 1;
            if imports + queue.len() > MAX_IMPORTS {
                return Err(next
                    .file
                    .error(0, format!("more imports than the limit of {MAX_IMPORTS}")));
            }
            let wanted = |namespace, name: &str| {
                !merged.has(namespace, name)
                    && !next.excludes.iter().any(|excluded| excluded == name)
            };
            let document = parse::document(&next.file, &wanted)?;
            merged.add(library, &next, document, &mut queue)?;
        }
        Ok(Some(merged))
    }

    /// Adds the elements of `other` whose names are free.
    pub fn fill_from(&mut self, other: Self) {
        self.extend(other.enums, other.layouts);
    }

    fn add(
        &mut self,
        library: &Library,
        from: &Pending,
        document: Document,
        queue: &mut Vec<Pending>,
    ) -> Result<(), DefinitionsError> {
        let layouts = document
            .layouts
            .into_iter()
            .map(|(layout, offset)| Sourced {
                layout,
                file: from.file.clone(),
                offset,
            });
        self.extend(document.enums, layouts);
        for Import {
            file: name,
            mut excludes,
            offset,
        } in document.imports
        {
            let imported = library
                .import(&name)
                .map_err(|cause| from.file.error(offset, format!("cannot import {cause}")));
            let Some(file) = imported? else { continue };
            let importers = [from.importers.as_slice(), std::slice::from_ref(&from.file)].concat();
            if importers.iter().any(|importer| importer.path == file.path) {
                return Err(from
                    .file
                    .error(offset, format!("importing {name} makes it import itself")));
            }
            excludes.extend_from_slice(&from.excludes);
            queue.push(Pending {
                version: parse::generation(&file)?,
                file,
                excludes,
                importers,
            });
        }
        Ok(())
    }

    fn extend(&mut self, enums: Vec<Enum>, layouts: impl IntoIterator<Item = Sourced>) {
        let mut claim = |namespace: Namespace, name: &str| {
            self.names
                .entry(namespace)
                .or_default()
                .insert(name.to_owned())
        };
        self.enums
            .extend(enums.into_iter().filter(|new| claim(None, &new.name)));
        self.layouts.extend(
            layouts
                .into_iter()
                .filter(|new| claim(Some(new.layout.kind), &new.layout.name)),
        );
    }

    fn has(&self, namespace: Namespace, name: &str) -> bool {
        self.names
            .get(&namespace)
            .is_some_and(|names| names.contains(name))
    }
}
