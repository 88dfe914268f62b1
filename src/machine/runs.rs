//! Keeps the results of work, so that each piece is run once.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::journal::Time;
use super::value::{Known, Unknown};
use crate::eu::Outcome;
use crate::hw::surface::Surface;

/// What one piece of work wrote when it was run.
pub(crate) struct Run {
    pub outcome: Outcome,
    /// Why the bytes that it wrote as unknown are so.
    pub cause: Unknown,
    /// Why it may have written more than it did here.
    pub stop: Option<Unknown>,
}

/// The bytes of one texel, and zeros after them.
pub(super) type Texel = [u8; 16];

/// A run by what the work itself says.
pub(super) struct FirstRun {
    pub result: Arc<Known<Run>>,
    pub marks: Option<Marks>,
}

/// The work was a fast clear, which only marks blocks. Later work says what they stand for.
pub(super) struct Marks {
    pub surface: Surface,
    /// What the clear's own state says, where that can be trusted.
    pub own_texel: Option<Texel>,
    pub later: Mutex<ClearTexels>,
    /// By the reader's time. Every walker must read the same, however far others have come since.
    pub answers: Mutex<FxHashMap<Time, Option<Texel>>>,
}

/// What later work has taken marked blocks for, as far as it has been searched.
#[derive(Clone, Default)]
pub(super) struct ClearTexels {
    /// Each change, in order. `None` is a value that is unknown.
    pub changes: Vec<(Time, Option<Texel>)>,
    pub searched_to: Option<Cursor>,
    /// The blocks have been resolved or cleared again.
    pub is_final: bool,
}

type Results<Key, Value> = Mutex<FxHashMap<Key, Arc<OnceLock<Arc<Value>>>>>;

#[derive(Default)]
pub(super) struct Runs {
    first: Results<Time, FirstRun>,
    recolored: Results<(Time, Option<Texel>), Known<Run>>,
}

impl Runs {
    pub fn first(&self, time: Time, run: impl FnOnce() -> FirstRun) -> Arc<FirstRun> {
        once(&self.first, time, run)
    }

    /// The fast clear at `time` when its blocks stand for `texel`.
    pub fn recolored(
        &self,
        time: Time,
        texel: Option<Texel>,
        run: impl FnOnce() -> Known<Run>,
    ) -> Arc<Known<Run>> {
        once(&self.recolored, (time, texel), run)
    }
}

/// The map is not locked during a run, which may need other runs.
fn once<Key: Eq + Hash, Value>(
    results: &Results<Key, Value>,
    key: Key,
    make: impl FnOnce() -> Value,
) -> Arc<Value> {
    let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
    let pending = results.entry(key).or_default().clone();
    drop(results);
    pending.get_or_init(|| Arc::new(make())).clone()
}
