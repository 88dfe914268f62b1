//! Loads the definitions that the flags and the environment ask for, and says what became of each source.

use std::env;
use std::path::PathBuf;

use super::{Failure, Session};
use crate::device::Generation;
use crate::spec::{Definitions, LoadOptions, Source};
use crate::text::printable_path;

impl Session {
    /// What `--xml` and `AUBSCOPE_XML` name, in that order.
    pub fn named_sources(&self) -> Vec<Source> {
        let from_environment = env::var_os("AUBSCOPE_XML")
            .filter(|value| !value.is_empty())
            .map(PathBuf::from);
        let paths = self.flags.xml.clone().into_iter().chain(from_environment);
        paths.map(Source::from).collect()
    }

    pub fn definitions(&mut self, generation: Generation) -> Result<Definitions, Failure> {
        let named = self.named_sources();
        let mut options = LoadOptions::new().installed_driver(true);
        if let Some(folder) = dirs::cache_dir() {
            options = options.cache_folder(folder.join("aubscope"));
        }
        let definitions = options.load(generation, &named).map_err(Failure::refused)?;
        for warning in definitions.warnings() {
            self.warn(warning);
        }
        self.definitions_advice = advice(&definitions, &named);
        Ok(definitions)
    }
}

/// How to get the fields that `definitions` leave out, without asking for what the user has already done.
fn advice(definitions: &Definitions, named: &[Source]) -> String {
    let generation = definitions.generation();
    match (
        definitions.source(),
        named.first(),
        definitions.outdated_driver(),
    ) {
        (source @ Source::Path(_), ..) => {
            format!("give --xml definitions that have them, which {source} does not")
        }
        (_, Some(Source::BuiltIn), _) => "give --xml a Mesa checkout or driver".into(),
        (_, Some(_), _) => format!("give --xml a Mesa that knows {generation}"),
        (_, None, Some(driver)) => {
            format!(
                "give --xml a newer Mesa, as {} is too old for {generation}",
                printable_path(driver)
            )
        }
        (_, None, None) => "install Mesa's Intel driver or give --xml a Mesa checkout".into(),
    }
}
