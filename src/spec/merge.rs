//! Gathers one generation's elements through imports and excludes.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::DefinitionsError;
use super::amend::Amendment;
use super::layout::{Draft, Enum, Kind, Member, Origin, TypeName};
use super::library::{File, Library};
use super::parse::{self, Document, Import, Namespace};
use crate::device::Generation;

/// Mesa's longest chain is 14 files.
const MAX_IMPORTS: usize = 1024;

/// Elements in order of precedence, one for each name.
#[derive(Default)]
pub(super) struct Merged {
    pub enums: Vec<Enum>,
    pub layouts: Vec<Sourced>,
    /// An import led to a file that the library does not list.
    pub has_strayed: bool,
    /// Each layout's place in `layouts`.
    places: FxHashMap<Kind, FxHashMap<String, usize>>,
    /// Amendments, newest first, each with its file.
    amendments: Vec<(Amendment, Arc<File>)>,
    /// Each enum's place in `enums`, and the version of the file that it is from.
    enum_origins: FxHashMap<String, (usize, Option<u16>)>,
    /// Enums whose names had other numbers before the given version.
    renumbered: FxHashMap<String, Option<u16>>,
}

#[derive(Clone)]
pub(super) struct Sourced {
    pub layout: Draft,
    pub file: Arc<File>,
    pub offset: usize,
    version: Option<u16>,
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
                version: Some(generation.verx10()),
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
            let wanted = |namespace: Namespace, name: &str| {
                namespace.is_none_or(|kind| !merged.has(kind, name))
                    && !next.excludes.iter().any(|excluded| excluded == name)
            };
            let document = parse::document(&next.file, &wanted)?;
            merged.add(library, &next, document, &mut queue)?;
        }
        merged.apply_amendments()?;
        for Sourced {
            layout, version, ..
        } in &mut merged.layouts
        {
            let is_in_doubt = |ty: &str| {
                merged
                    .renumbered
                    .get(ty)
                    .is_some_and(|since| since > version)
            };
            if !merged.renumbered.is_empty() {
                forget_names(&mut layout.members, &is_in_doubt);
            }
        }
        Ok(Some(merged))
    }

    /// Adds the built-in enums and the `wanted` built-in layouts whose names are free.
    pub fn fill_from(&mut self, built_in: &Self, wanted: impl Fn(&Draft) -> bool) {
        let is_added = |Sourced { layout, .. }: &&Sourced| {
            !self.has(layout.kind, &layout.name) && wanted(layout)
        };
        let mut layouts: Vec<Sourced> = built_in.layouts.iter().filter(is_added).cloned().collect();
        for sourced in &mut layouts {
            sourced.layout.origin = Origin::BuiltIn;
        }
        self.extend(built_in.enums.clone(), None, layouts);
    }

    /// The struct called `name`.
    pub fn structure(&self, name: &str) -> Option<&Draft> {
        let place = self.places.get(&Kind::Struct)?.get(name)?;
        Some(&self.layouts[*place].layout)
    }

    /// The enum called `name`.
    pub fn enumeration(&self, name: &str) -> Option<&Enum> {
        let (place, _) = self.enum_origins.get(name)?;
        Some(&self.enums[*place])
    }

    fn apply_amendments(&mut self) -> Result<(), DefinitionsError> {
        for (amendment, file) in std::mem::take(&mut self.amendments).into_iter().rev() {
            let places = self.places.get(&amendment.kind);
            let Some(place) = places.and_then(|places| places.get(&amendment.name)) else {
                let cause = format!("{} amends nothing that this file imports", amendment.name);
                return Err(file.error(amendment.offset, cause));
            };
            amendment.apply_to(&mut self.layouts[*place].layout);
        }
        Ok(())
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
                version: from.version,
            });
        self.extend(document.enums, from.version, layouts);
        let amendments = document.amendments.into_iter();
        self.amendments
            .extend(amendments.map(|amendment| (amendment, from.file.clone())));
        for Import {
            file: name,
            mut excludes,
            offset,
        } in document.imports
        {
            let file = library
                .import(&name)
                .map_err(|cause| from.file.error(offset, format!("cannot import {cause}")))?;
            self.has_strayed |= !library
                .files
                .iter()
                .any(|listed| Arc::ptr_eq(listed, &file));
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

    fn extend(
        &mut self,
        enums: Vec<Enum>,
        version: Option<u16>,
        layouts: impl IntoIterator<Item = Sourced>,
    ) {
        for added in enums {
            match self.enum_origins.entry(added.name.clone()) {
                Entry::Vacant(free) => {
                    free.insert((self.enums.len(), version));
                    self.enums.push(added);
                }
                Entry::Occupied(taken) => {
                    let (place, since) = *taken.get();
                    if since > version && renumbers(&self.enums[place], &added) {
                        self.renumbered.insert(added.name, since);
                    }
                }
            }
        }
        for sourced in layouts {
            let places = self.places.entry(sourced.layout.kind).or_default();
            if let Entry::Vacant(free) = places.entry(sourced.layout.name.clone()) {
                free.insert(self.layouts.len());
                self.layouts.push(sourced);
            }
        }
    }

    fn has(&self, kind: Kind, name: &str) -> bool {
        self.places
            .get(&kind)
            .is_some_and(|places| places.contains_key(name))
    }
}

fn renumbers(newer: &Enum, older: &Enum) -> bool {
    let numbers: FxHashMap<&str, u64> = newer
        .values
        .iter()
        .map(|(number, name)| (name.as_str(), *number))
        .collect();
    older
        .values
        .iter()
        .any(|(number, name)| numbers.get(name.as_str()).is_some_and(|new| new != number))
}

/// An inherited command was written for an enum's old numbers, and genxml does not say whether it follows the new:
/// Mesa's decoder keeps the old and its packers take the new. A bare number is right either way.
fn forget_names(members: &mut [Member<TypeName>], is_in_doubt: &dyn Fn(&str) -> bool) {
    for member in members {
        match member {
            Member::Field(field) if is_in_doubt(&field.ty) => field.ty = "uint".into(),
            Member::Field(_) => {}
            Member::Group(group) => forget_names(&mut group.members, is_in_doubt),
        }
    }
}
