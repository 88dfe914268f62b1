//! Tells a command that sets the state that was in force already.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::hw::{Hardware, Meaning, Place, Sets, Stage};
use crate::machine::{Command, Setting, State};

/// Each context's settings, as they were one command ago.
#[derive(Default)]
pub(super) struct Repeats {
    running: (u64, Vec<Option<Setting>>),
    others: FxHashMap<u64, Vec<Option<Setting>>>,
}

impl Repeats {
    pub fn enter(&mut self, context: u64) {
        if context != self.running.0 {
            let next = (context, self.others.remove(&context).unwrap_or_default());
            let (previous, settings) = std::mem::replace(&mut self.running, next);
            self.others.insert(previous, settings);
        }
    }

    /// Whether `command` changed nothing; `None` if it sets no state. It must be told of every command, with the state after it.
    #[inline]
    pub fn is_repeat(&mut self, command: &Command<'_>, state: State<'_, '_>) -> Option<bool> {
        let meaning = state.hardware.meaning(command.layout?);
        let earlier = &mut self.running.1;
        let mut is_repeat = None;
        for position in positions(meaning, &command.bytes, state.hardware)
            .into_iter()
            .flatten()
        {
            let Some(new) = state.settings.get(position) else {
                continue;
            };
            if earlier.len() <= position {
                earlier.resize(position + 1, None);
            }
            let old = &mut earlier[position];
            if old.as_ref().is_none_or(|old| old.time != new.time) {
                let is_same = old
                    .as_ref()
                    .is_some_and(|old| old.bytes(state.file) == new.bytes(state.file));
                is_repeat = Some(is_same && is_repeat != Some(false));
                *old = Some(new.clone());
            }
        }
        is_repeat
    }
}

/// Those of a context's settings that a command may replace.
fn positions(meaning: &Meaning, bytes: &[u8], hardware: &Hardware) -> SmallVec<[Range<usize>; 5]> {
    let one = |position: usize| smallvec![position..position + 1];
    let all = |place: Place| place.first..place.first + place.count;
    match meaning.sets {
        Sets::Nothing => SmallVec::new(),
        Sets::Whole(place) | Sets::Constants(place) => one(place.first),
        Sets::Element(place, index) => one(place.at(index.read(bytes))),
        Sets::Entries(entry) => {
            let home = hardware.meaning(hardware.layout(entry)).home;
            home.and_then(|home| home.place)
                .map(all)
                .into_iter()
                .collect()
        }
        Sets::SharedConstants => Stage::CLASSIC
            .into_iter()
            .filter_map(|stage| hardware.constants(stage))
            .map(all)
            .collect(),
    }
}
