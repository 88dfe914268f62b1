//! Compiled programs and their figures, from a log or a capture.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

pub(crate) const INSTRUCTIONS: &str = "instructions";
pub(crate) const LOOPS: &str = "loops";
pub(crate) const SENDS: &str = "sends";
pub(crate) const SPILLS: &str = "spills";
pub(crate) const FILLS: &str = "fills";
/// shader-db's report has neither of these, so they are reported only on request.
pub(crate) const BYTES: &str = "bytes";
pub(crate) const CONSTANTS: &str = "constants";

/// Compilers log a dozen or so. Each one is a pass over every program.
pub(crate) const MAX_MEASURES: usize = 256;

/// What pairs a program of one side with the other's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Title {
    pub name: String,
    /// With the width: `FS SIMD16`.
    pub stage: String,
}

/// The index of a figure's name in its [`Programs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Measure(usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Program {
    pub title: Title,
    /// The instruction scheduler's mode.
    pub scheduled: Option<String>,
    figures: Vec<(Measure, f64)>,
}

impl Program {
    pub(super) fn figure(&self, measure: Option<Measure>) -> Option<f64> {
        let mut figures = self.figures.iter();
        figures.find_map(|&(known, value)| (Some(known) == measure).then_some(value))
    }
}

/// One side of a report.
#[derive(Debug, Default)]
pub(crate) struct Programs {
    /// In order of first mention, as are the names of figures.
    pub(super) programs: Vec<Program>,
    pub(super) measures: Vec<String>,
    by_title: FxHashMap<Title, usize>,
    /// The compiler's time, which only a log holds.
    pub(super) seconds: Option<f64>,
    /// Whether there were more names of figures than [`MAX_MEASURES`].
    pub has_too_many_measures: bool,
}

impl Programs {
    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }

    /// Returns true if it replaces a program of the same title that had other figures.
    pub(super) fn add(
        &mut self,
        title: Title,
        figures: &[(&str, f64)],
        scheduled: Option<String>,
    ) -> bool {
        let figures = figures
            .iter()
            .filter_map(|&(name, value)| Some((self.intern(name)?, value)))
            .collect();
        let program = Program {
            title: title.clone(),
            scheduled,
            figures,
        };
        match self.by_title.entry(title) {
            Entry::Occupied(entry) => {
                let known = &mut self.programs[*entry.get()];
                std::mem::replace(known, program) != *known
            }
            Entry::Vacant(entry) => {
                entry.insert(self.programs.len());
                self.programs.push(program);
                false
            }
        }
    }

    pub(super) fn get(&self, title: &Title) -> Option<&Program> {
        self.programs.get(*self.by_title.get(title)?)
    }

    /// In any letter case.
    pub(super) fn measure(&self, name: &str) -> Option<Measure> {
        let mut names = self.measures.iter();
        names
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(Measure)
    }

    fn intern(&mut self, name: &str) -> Option<Measure> {
        self.measure(name).or_else(|| {
            self.has_too_many_measures = self.measures.len() == MAX_MEASURES;
            (!self.has_too_many_measures).then(|| {
                self.measures.push(name.into());
                Measure(self.measures.len() - 1)
            })
        })
    }
}

/// shader-db's lines abbreviate one figure, and its report spells it out.
pub(super) fn full_name(measure: &str) -> &str {
    if measure.eq_ignore_ascii_case("inst") {
        INSTRUCTIONS
    } else {
        measure
    }
}
