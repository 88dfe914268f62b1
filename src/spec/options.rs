//! Which sources are tried, and in what order.

use std::path::PathBuf;

use super::assemble::{self, Outcome};
use super::cache::Cache;
use super::fill::Fill;
use super::{Definitions, DefinitionsError, Source, installed};
use crate::device::Generation;

/// Lets the loading of [`Definitions`] look beyond the sources that it is given.
///
/// ```
/// use aubscope::{Generation, LoadOptions};
///
/// let cache = tempfile::tempdir()?;
/// let options = LoadOptions::new().installed_driver(true).cache_folder(cache.path());
/// let definitions = options.load(Generation::GEN12, &[])?;
/// println!("read from {}", definitions.source());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    installed_driver: bool,
    cache_folder: Option<PathBuf>,
}

impl LoadOptions {
    /// Options that search for no driver and keep no cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether to try the Mesa drivers under `LIBGL_DRIVERS_PATH` and in the system's folders before the built-in set.
    ///
    /// The built-in set adds the fields that such a driver lacks.
    #[must_use]
    pub fn installed_driver(mut self, search: bool) -> Self {
        self.installed_driver = search;
        self
    }

    /// Keeps parsed definitions in `folder`, which makes later loads several times faster.
    #[must_use]
    pub fn cache_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.cache_folder = Some(folder.into());
        self
    }

    /// As [`Definitions::load`], with these options.
    ///
    /// # Errors
    ///
    /// If a preferred source cannot be read or its genxml is malformed.
    pub fn load(
        &self,
        generation: Generation,
        preferred: &[Source],
    ) -> Result<Definitions, DefinitionsError> {
        let mut definitions = self.first_found(generation, preferred)?;
        let source = definitions.source().clone();
        let passed_over = preferred.iter().take_while(|named| **named != source);
        let warnings = passed_over
            .map(|named| format!("{named} has no definitions for {generation}; using {source}"));
        definitions.warnings.splice(..0, warnings);
        Ok(definitions)
    }

    fn first_found(
        &self,
        generation: Generation,
        preferred: &[Source],
    ) -> Result<Definitions, DefinitionsError> {
        for source in preferred {
            let Source::Path(path) = source else {
                return self.built_in(generation);
            };
            let linked = if Source::is_driver(path) {
                assemble::driver(path, generation, Fill::Layouts, self.cache())?.linked()
            } else {
                assemble::files(path, || Source::library(path), generation, self.cache())?
            };
            if let Some(linked) = linked {
                return Ok(Definitions::new(linked, source.clone(), generation));
            }
        }
        if self.installed_driver {
            self.first_usable(installed::drivers(), generation)
        } else {
            self.built_in(generation)
        }
    }

    /// Nobody named these drivers, so one that cannot be read is passed over with a warning.
    pub(super) fn first_usable(
        &self,
        drivers: impl Iterator<Item = PathBuf>,
        generation: Generation,
    ) -> Result<Definitions, DefinitionsError> {
        let (mut warnings, mut outdated_driver, mut found) = (Vec::new(), None, None);
        for path in drivers {
            match assemble::driver(&path, generation, Fill::Fields, self.cache()) {
                Ok(Outcome::Loaded(linked)) => {
                    found = Some(Definitions::new(linked, Source::Path(path), generation));
                    break;
                }
                Ok(Outcome::Outdated) => outdated_driver = outdated_driver.or(Some(path)),
                Ok(Outcome::NoGenxml) => {}
                Err(error) => warnings.push(format!("an installed driver was skipped: {error}")),
            }
        }
        let definitions = found.map_or_else(|| self.built_in(generation), Ok)?;
        Ok(Definitions {
            warnings,
            outdated_driver,
            ..definitions
        })
    }

    fn built_in(&self, generation: Generation) -> Result<Definitions, DefinitionsError> {
        let linked = assemble::built_in(generation, self.cache())?;
        Ok(Definitions::new(linked, Source::BuiltIn, generation))
    }

    fn cache(&self) -> Cache<'_> {
        Cache(self.cache_folder.as_deref())
    }
}
