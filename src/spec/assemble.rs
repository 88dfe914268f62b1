//! From a source to linked layouts: merged, corrected, filled in from the built-in set, and cached.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::cache::{Cache, Stamp};
use super::fill::{self, Fill};
use super::library::Library;
use super::link::{Linked, Unlinked};
use super::merge::Merged;
use super::{DefinitionsError, cache, driver, errata, limits, lint};
use crate::device::Generation;

/// Less genxml than this is no slower to parse than the built-in set beside it, so it is not worth a cache file.
const MIN_CACHED_BYTES: u64 = 32 << 10;

/// What a driver library has for a generation.
#[derive(Serialize, Deserialize)]
pub(super) enum Outcome<T = Linked> {
    Loaded(T),
    /// Its genxml is older than the generation.
    Outdated,
    NoGenxml,
}

impl Outcome {
    pub fn linked(self) -> Option<Linked> {
        match self {
            Self::Loaded(linked) => Some(linked),
            Self::Outdated | Self::NoGenxml => None,
        }
    }
}

pub(super) fn built_in(
    generation: Generation,
    cache: Cache<'_>,
) -> Result<Linked, DefinitionsError> {
    let entry = cache.entry(generation, ());
    let unlinked = match entry.as_ref().and_then(cache::Entry::read) {
        Some(unlinked) => unlinked,
        None => {
            let unlinked = unlinked(merge_built_in(generation)?, Vec::new())?;
            entry.inspect(|entry| entry.write(&unlinked));
            unlinked
        }
    };
    Ok(unlinked.link())
}

/// The genxml at `path`, which `read` gives. `None` if no file of it is for `generation`.
pub(super) fn files(
    path: &Path,
    read: impl FnOnce() -> Result<Library, DefinitionsError>,
    generation: Generation,
    cache: Cache<'_>,
) -> Result<Option<Linked>, DefinitionsError> {
    let stamps = cache::settled_stamps(&Library::paths(path).unwrap_or_default());
    let is_large = |stamps: &Vec<Stamp>| {
        stamps.iter().map(|stamp| stamp.bytes).sum::<u64>() >= MIN_CACHED_BYTES
    };
    let entry = stamps
        .filter(is_large)
        .and_then(|stamps| cache.entry((path, generation), stamps));
    match entry.as_ref().and_then(cache::Entry::read::<Unlinked>) {
        Some(unlinked) => Ok(Some(unlinked.link())),
        None => afresh(&read()?, generation, entry),
    }
}

pub(super) fn afresh(
    library: &Library,
    generation: Generation,
    entry: Option<cache::Entry>,
) -> Result<Option<Linked>, DefinitionsError> {
    let Some(merged) = Merged::load(library, generation)? else {
        return Ok(None);
    };
    let entry = entry.filter(|_| !merged.has_strayed);
    let merged = complete(merged, generation, Fill::Layouts)?;
    let warnings = lint::slips(&merged);
    let unlinked = unlinked(merged, warnings)?;
    entry.inspect(|entry| entry.write(&unlinked));
    Ok(Some(unlinked.link()))
}

/// The driver library at `path`. Searching one takes long, so finding nothing in it is cached too.
pub(super) fn driver(
    path: &Path,
    generation: Generation,
    fill: Fill,
    cache: Cache<'_>,
) -> Result<Outcome, DefinitionsError> {
    let stamp = Stamp::of(path).map_err(|cause| DefinitionsError::new(path.display(), cause))?;
    let entry = cache.entry((path, generation, fill), stamp);
    let outcome = match entry.as_ref().and_then(cache::Entry::read) {
        Some(outcome) => outcome,
        None => {
            let outcome = search_driver(path, generation, fill)?;
            entry.inspect(|entry| entry.write(&outcome));
            outcome
        }
    };
    Ok(match outcome {
        Outcome::Loaded(unlinked) => Outcome::Loaded(unlinked.link()),
        Outcome::Outdated => Outcome::Outdated,
        Outcome::NoGenxml => Outcome::NoGenxml,
    })
}

fn search_driver(
    path: &Path,
    generation: Generation,
    fill: Fill,
) -> Result<Outcome<Unlinked>, DefinitionsError> {
    let bytes = fs::read(path).map_err(|cause| DefinitionsError::new(path.display(), cause))?;
    let Some(library) = driver::library(path, &bytes)? else {
        return Ok(Outcome::NoGenxml);
    };
    let Some(merged) = Merged::load(&library, generation)? else {
        return Ok(Outcome::Outdated);
    };
    let mut layouts = merged.layouts.iter();
    if fill == Fill::Fields
        && layouts.any(|sourced| errata::is_preliminary(&sourced.layout, generation))
    {
        return Ok(Outcome::Outdated);
    }
    let merged = complete(merged, generation, fill)?;
    Ok(Outcome::Loaded(unlinked(merged, Vec::new())?))
}

fn merge_built_in(generation: Generation) -> Result<Merged, DefinitionsError> {
    let mut merged = Merged::load(&Library::built_in(), generation)?.unwrap_or_default();
    correct(&mut merged, generation);
    Ok(merged)
}

fn correct(merged: &mut Merged, generation: Generation) {
    for sourced in &mut merged.layouts {
        errata::correct(&mut sourced.layout, generation);
    }
}

/// Corrects a source's elements, and adds what the built-in set knows beyond them.
fn complete(
    mut merged: Merged,
    generation: Generation,
    fill: Fill,
) -> Result<Merged, DefinitionsError> {
    let built_in = merge_built_in(generation)?;
    correct(&mut merged, generation);
    fill::add_layouts(&mut merged, &built_in);
    // Comparing fields expands structs and groups, which is safe only within the limits.
    require_linkable(&merged)?;
    fill::add_fields(&mut merged, &built_in, fill);
    Ok(merged)
}

/// Fails with the file and line of the first layout that cannot be linked.
fn require_linkable(merged: &Merged) -> Result<(), DefinitionsError> {
    let layouts = Vec::from_iter(merged.layouts.iter().map(|sourced| &sourced.layout));
    limits::check(&merged.enums, &layouts)
        .map(drop)
        .map_err(|failure| {
            let culprit = &merged.layouts[failure.layout.unwrap_or(0)];
            culprit.file.error(culprit.offset, failure.cause)
        })
}

fn unlinked(merged: Merged, warnings: Vec<String>) -> Result<Unlinked, DefinitionsError> {
    let drafts = merged.layouts.into_iter().map(|sourced| sourced.layout);
    Unlinked::new(merged.enums, drafts.collect(), warnings)
        .map_err(|failure| DefinitionsError::new("with the built-in definitions", failure.cause))
}
