//! The state commands in force on a context.

use std::borrow::Cow;
use std::ops::Range;

// Its `make_mut` takes no lock, where that of `std` costs 4% of a decode.
use triomphe::Arc;

use super::event::Command;
use super::journal::Time;
use crate::hw::{Hardware, Meaning, Sets, constant_updates};
use crate::spec::Layout;

/// Settings are shared between saved cursors in chunks of this many, so that saving one copies little.
const CHUNK: usize = 16;

/// A command that ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Site {
    pub address: u64,
    pub submission: u64,
    /// The id of its layout, unless no definition matches.
    pub layout: Option<u32>,
    /// It may have been skipped.
    pub is_doubtful: bool,
}

impl Site {
    #[inline]
    pub fn of(command: &Command<'_>) -> Self {
        Self {
            address: command.address,
            submission: command.submission,
            layout: command.layout.map(|layout| layout.id as u32),
            is_doubtful: command.executes.is_err(),
        }
    }
}

/// The command or struct that holds one piece of state.
#[derive(Clone)]
pub(crate) struct Setting {
    pub site: Site,
    /// Later commands have later times, so equal times mean that nothing was sent again.
    pub time: Time,
    /// The id of the layout of its bytes, which is the command's own unless it is a struct within it.
    pub layout: usize,
    held: Held,
}

#[derive(Clone)]
enum Held {
    /// Nearly all are still in the file as they are.
    InFile(Range<usize>),
    Copied(Arc<Copied>),
}

struct Copied {
    bytes: Vec<u8>,
    kept: Vec<(Range<u32>, Site)>,
}

impl Setting {
    /// `file` is the capture's bytes.
    #[inline]
    pub fn bytes<'a>(&'a self, file: &'a [u8]) -> &'a [u8] {
        match &self.held {
            Held::InFile(range) => file.get(range.clone()).unwrap_or_default(),
            Held::Copied(copied) => &copied.bytes,
        }
    }

    /// The same, for as long as the capture lives.
    pub fn lasting_bytes<'d>(&self, file: &'d [u8]) -> Cow<'d, [u8]> {
        match &self.held {
            Held::InFile(range) => file.get(range.clone()).unwrap_or_default().into(),
            Held::Copied(copied) => copied.bytes.clone().into(),
        }
    }

    /// The bits that its command left as an earlier one had set them, each with that earlier command.
    pub fn kept(&self) -> &[(Range<u32>, Site)] {
        match &self.held {
            Held::InFile(_) => &[],
            Held::Copied(copied) => &copied.kept,
        }
    }
}

impl Held {
    #[inline]
    fn of(bytes: &[u8], file: &[u8]) -> Self {
        let start = bytes.as_ptr().addr().wrapping_sub(file.as_ptr().addr());
        if start < file.len() {
            return Self::InFile(start..start + bytes.len());
        }
        let (bytes, kept) = (bytes.to_vec(), Vec::new());
        Self::Copied(Arc::new(Copied { bytes, kept }))
    }
}

/// A row of settings; see [`Place`](crate::hw::Place).
#[derive(Clone, Default)]
pub(crate) struct Settings(Vec<Option<Arc<[Option<Setting>; CHUNK]>>>);

/// One command, on its way into [`Settings`].
pub(super) struct Change<'a> {
    pub hardware: &'a Hardware,
    pub file: &'a [u8],
    pub site: Site,
    pub time: Time,
}

impl Settings {
    #[inline]
    pub fn get(&self, position: usize) -> Option<&Setting> {
        self.0.get(position / CHUNK)?.as_ref()?[position % CHUNK].as_ref()
    }

    /// Each setting with its position, in the order that views list them.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Setting)> {
        let chunks = self.0.iter().enumerate();
        let chunks = chunks.filter_map(|(index, chunk)| Some((index * CHUNK, chunk.as_deref()?)));
        chunks.flat_map(|(first, chunk)| {
            (first..)
                .zip(chunk)
                .filter_map(|(position, setting)| Some((position, setting.as_ref()?)))
        })
    }

    #[inline]
    pub(super) fn apply(
        &mut self,
        layout: &Layout,
        meaning: &Meaning,
        bytes: &[u8],
        change: &Change<'_>,
    ) {
        let mut set = |position: usize| self.set(position, layout.id, meaning, bytes, change);
        match meaning.sets {
            Sets::Nothing => {}
            Sets::Whole(place) | Sets::Constants(place) => set(place.first),
            Sets::Element(place, index) => set(place.at(index.read(bytes))),
            Sets::Entries(entry) => {
                let entry = change.hardware.layout(entry);
                let meaning = change.hardware.meaning(entry);
                for bytes in bytes[4..].chunks_exact(entry.byte_length()) {
                    self.apply(entry, meaning, bytes, change);
                }
            }
            Sets::SharedConstants => {
                let (stages, only_buffers) = constant_updates(bytes);
                for place in stages.filter_map(|stage| change.hardware.constants(stage)) {
                    match only_buffers {
                        None => set(place.first),
                        Some(mask) => (0..4)
                            .filter(|buffer| mask & 1 << buffer != 0)
                            .for_each(|buffer| set(place.at(1 + buffer))),
                    }
                }
            }
        }
    }

    #[inline]
    fn set(
        &mut self,
        position: usize,
        layout: usize,
        meaning: &Meaning,
        bytes: &[u8],
        change: &Change<'_>,
    ) {
        if self.0.len() <= position / CHUNK {
            self.0
                .resize(change.hardware.setting_count().div_ceil(CHUNK), None);
        }
        let chunk = self.0[position / CHUNK].get_or_insert_with(|| Arc::new(Default::default()));
        let slot = &mut Arc::make_mut(chunk)[position % CHUNK];
        let held = match slot {
            Some(old) if meaning.guards.iter().any(|guard| !guard.writes(bytes)) => {
                merged(old, meaning, bytes, change.file)
            }
            _ => Held::of(bytes, change.file),
        };
        *slot = Some(Setting {
            site: change.site,
            time: change.time,
            layout,
            held,
        });
    }
}

/// `new`, with the bits that it does not write taken from `old`.
#[cold]
fn merged(old: &Setting, meaning: &Meaning, new: &[u8], file: &[u8]) -> Held {
    let (old_bytes, mut bytes, mut kept) = (old.bytes(file), new.to_vec(), Vec::new());
    let guards = meaning.guards.iter();
    for guard in guards.filter(|guard| !guard.writes(new) && guard.writes(old_bytes)) {
        guard.keep(old_bytes, &mut bytes);
        for bits in &guard.bits {
            let earlier = old.kept().iter().find(|(kept, _)| kept == bits);
            kept.push((bits.clone(), earlier.map_or(old.site, |(_, site)| *site)));
        }
    }
    Held::Copied(Arc::new(Copied { bytes, kept }))
}
