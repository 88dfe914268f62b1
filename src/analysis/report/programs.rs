//! Compiled programs and their figures, from a log or a capture.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) const INSTRUCTIONS: &str = "instructions";
pub(crate) const LOOPS: &str = "loops";
pub(crate) const SENDS: &str = "sends";
pub(crate) const SPILLS: &str = "spills";
pub(crate) const FILLS: &str = "fills";
pub(crate) const REGISTERS: &str = "GRF registers";
pub(crate) const BYTES: &str = "bytes";
pub(crate) const CONSTANTS: &str = "constants";
pub(crate) const NON_SSA: &str = "non-SSA regs";
/// shader-db's report has none of these, so they are reported only on request.
pub(crate) const ON_REQUEST: [&str; 3] = [BYTES, CONSTANTS, NON_SSA];

/// Compilers log a dozen or so. Each one is a pass over every program.
pub(crate) const MAX_MEASURES: usize = 256;

/// What pairs a program of one side with the other's.
#[derive(Clone, Debug)]
pub(crate) struct Title {
    pub name: String,
    /// With the width: `FS SIMD16`.
    pub stage: String,
}

/// The index of a figure's name in its [`Programs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Measure(usize);

/// A run of shader-db has several hundred thousand of these, so each holds only what is its own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Program {
    name: Box<str>,
    form: Arc<Form>,
    /// In the order of the form's measures.
    figures: Box<[f64]>,
}

/// What many programs have in common.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Form {
    stage: String,
    scheduled: Option<String>,
    measures: Vec<Measure>,
}

impl Program {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// With the width: `FS SIMD16`.
    pub fn stage(&self) -> &str {
        &self.form.stage
    }

    /// The instruction scheduler's mode.
    pub fn scheduled(&self) -> Option<&str> {
        self.form.scheduled.as_deref()
    }

    pub(super) fn title(&self) -> (&str, &str) {
        (self.name(), self.stage())
    }

    pub(super) fn figure(&self, measure: Option<Measure>) -> Option<f64> {
        let mut figures = self.form.measures.iter().zip(&self.figures);
        figures.find_map(|(&known, &value)| (Some(known) == measure).then_some(value))
    }
}

/// One side of a report.
#[derive(Debug, Default)]
pub(crate) struct Programs {
    /// In order of first mention, as are the names of figures.
    pub(super) programs: Vec<Program>,
    pub(super) measures: Vec<String>,
    forms: FxHashSet<Arc<Form>>,
    /// Indices of programs by the hash of their title, which saves a second copy of each title.
    by_title: FxHashMap<u64, usize>,
    hasher: RandomState,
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
        Title { name, stage }: Title,
        figures: &[(&str, f64)],
        scheduled: Option<String>,
    ) -> bool {
        let (measures, figures): (Vec<_>, Vec<_>) = figures
            .iter()
            .filter_map(|&(name, value)| Some((self.intern(name)?, value)))
            .unzip();
        let program = Program {
            name: name.into(),
            form: self.share(Form {
                stage,
                scheduled,
                measures,
            }),
            figures: figures.as_slice().into(),
        };
        match self.search(program.title()) {
            Ok(index) => {
                std::mem::replace(&mut self.programs[index], program) != self.programs[index]
            }
            Err(key) => {
                self.by_title.insert(key, self.programs.len());
                self.programs.push(program);
                false
            }
        }
    }

    pub(super) fn get(&self, title: &Title) -> Option<&Program> {
        self.titled((&title.name, &title.stage))
    }

    pub(super) fn titled(&self, title: (&str, &str)) -> Option<&Program> {
        self.programs.get(self.search(title).ok()?)
    }

    /// The index of the program with `title`, or else a free key for it. Where hashes collide, the next key serves.
    fn search(&self, title: (&str, &str)) -> Result<usize, u64> {
        let mut key = self.hasher.hash_one(title);
        while let Some(&index) = self.by_title.get(&key) {
            if self.programs[index].title() == title {
                return Ok(index);
            }
            key = key.wrapping_add(1);
        }
        Err(key)
    }

    fn share(&mut self, form: Form) -> Arc<Form> {
        self.forms.get(&form).cloned().unwrap_or_else(|| {
            let form = Arc::new(form);
            self.forms.insert(form.clone());
            form
        })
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

/// shader-db's lines abbreviate one figure, and its report spells it out. Another is easier to type short.
pub(super) fn full_name(measure: &str) -> &str {
    if measure.eq_ignore_ascii_case("inst") {
        INSTRUCTIONS
    } else if measure.eq_ignore_ascii_case("grf") {
        REGISTERS
    } else {
        measure
    }
}
