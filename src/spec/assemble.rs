//! From a library to linked layouts: merged, corrected, filled in from the built-in set, and cached.

use std::sync::Arc;

use super::layout::{Enum, Header, Layout};
use super::library::Library;
use super::merge::{Merged, Sourced};
use super::parse::TypeName;
use super::{DefinitionsError, Source, cache, errata, link, opcodes};
use crate::device::Generation;

/// Less genxml than this is no slower to parse than the built-in set beside it, so it is not worth a cache file.
const MIN_CACHED_BYTES: usize = 32 << 10;

pub(super) struct Linked {
    pub enums: Vec<Arc<Enum>>,
    pub layouts: Vec<Arc<Layout>>,
}

/// What is cached. Reading it takes a fraction of the time that parsing does, which is most of a small decode.
type Unlinked = (Vec<Arc<Enum>>, Vec<Layout<TypeName>>);

/// `None` if `library` has nothing for `generation`.
pub(super) fn cached(
    library: &Library,
    source: &Source,
    generation: Generation,
) -> Result<Option<Linked>, DefinitionsError> {
    let files: Vec<_> = library
        .files
        .iter()
        .map(|file| (&file.path, &file.text))
        .collect();
    let is_large = files.iter().map(|(_, text)| text.len()).sum::<usize>() >= MIN_CACHED_BYTES;
    let entry = cache::Entry::new((source.to_string(), generation), files).filter(|_| is_large);
    match recall(entry.as_ref()) {
        None => afresh(library, generation, entry),
        linked => Ok(linked),
    }
}

pub(super) fn built_in(generation: Generation) -> Result<Linked, DefinitionsError> {
    let entry = cache::Entry::new(generation, ());
    if let Some(linked) = recall(entry.as_ref()) {
        return Ok(linked);
    }
    let merged = Merged::load(&Library::built_in(), generation)?;
    finish(
        Merged::default(),
        merged.unwrap_or_default(),
        generation,
        entry,
    )
}

pub(super) fn afresh(
    library: &Library,
    generation: Generation,
    entry: Option<cache::Entry>,
) -> Result<Option<Linked>, DefinitionsError> {
    let Some(merged) = Merged::load(library, generation)? else {
        return Ok(None);
    };
    let built_in = Merged::load(&Library::built_in(), generation)?;
    let entry = entry.filter(|_| !merged.has_strayed);
    finish(merged, built_in.unwrap_or_default(), generation, entry).map(Some)
}

fn recall(entry: Option<&cache::Entry>) -> Option<Linked> {
    let (enums, layouts): Unlinked = entry?.read()?;
    let layouts = link::link(&enums, layouts).ok()?;
    Some(Linked { enums, layouts })
}

fn finish(
    mut merged: Merged,
    mut built_in: Merged,
    generation: Generation,
    entry: Option<cache::Entry>,
) -> Result<Linked, DefinitionsError> {
    for sourced in merged.layouts.iter_mut().chain(&mut built_in.layouts) {
        errata::correct(&mut sourced.layout, generation);
    }
    let present: Vec<Header> = merged
        .layouts
        .iter()
        .filter_map(|sourced| sourced.layout.header)
        .collect();
    let collides = |added: Header| {
        present
            .iter()
            .any(|present| opcodes::collides(&added, present))
    };
    built_in
        .layouts
        .retain(|added| !added.layout.header.is_some_and(collides));
    merged.fill_from(built_in);

    let split = |Sourced {
                     layout,
                     file,
                     offset,
                     ..
                 }| (layout, (file, offset));
    let (layouts, places): (Vec<_>, Vec<_>) = merged.layouts.into_iter().map(split).unzip();
    let unlinked: Unlinked = (merged.enums.into_iter().map(Arc::new).collect(), layouts);
    // What does not link is never recalled, so its error is found again with its place.
    entry.inspect(|entry| entry.write(&unlinked));
    let (enums, layouts) = unlinked;
    let layouts = link::link(&enums, layouts).map_err(|failure| {
        let (file, offset) = &places[failure.layout.unwrap_or(0)];
        file.error(*offset, failure.cause)
    })?;
    Ok(Linked { enums, layouts })
}
