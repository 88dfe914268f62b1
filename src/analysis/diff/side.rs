//! A walk over one of the two captures.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet, FxHasher};

use super::Gaps;
use super::alignment::Digest;
use super::canonical::{Canonicalizer, only_places_constants};
use crate::analysis::Selection;
use crate::fault::Fault;
use crate::hw::Section;
use crate::machine::{Command, Decoder, Event, Walker};
use crate::model::draw::{Counted, Draw, Shape};
use crate::model::state::{Content, Detail, Name, Part, Snapshot, Usage};

/// A digest of each selected draw of a capture.
#[derive(Default)]
pub(super) struct Survey {
    pub numbers: Vec<u64>,
    pub digests: Vec<Digest>,
    pub faults: Vec<Fault>,
    pub lacks_memory: Option<u64>,
    pub gaps: Gaps,
}

/// The state at a draw, ready to compare.
pub(super) struct View<'d> {
    pub snapshot: Snapshot<'d>,
    /// One for each part.
    pub items: Vec<Item<'d>>,
    canonical: Vec<u8>,
}

pub(super) struct Item<'d> {
    /// The same for parts that stand for the same state.
    pub identity: Name<'d>,
    pub hash: u64,
    /// A command that says no more than never having been sent.
    pub is_blank: bool,
    /// The capture does not hold its contents.
    pub is_missing: bool,
    bytes: Range<usize>,
}

impl<'d> View<'d> {
    pub fn canonical(&self, index: usize) -> &[u8] {
        &self.canonical[self.items[index].bytes.clone()]
    }

    fn counted(&self) -> impl Iterator<Item = (&Part<'d>, &Item<'d>)> {
        let all = self.snapshot.parts.iter().zip(&self.items);
        all.filter(|(part, item)| part.usage == Usage::Used && !item.is_blank)
    }
}

pub(super) struct Side<'s, 'd> {
    walker: Walker<'d>,
    selection: &'s Selection,
    canonicalizer: Canonicalizer,
    faults: Vec<Fault>,
}

impl<'s, 'd> Side<'s, 'd> {
    pub fn new(decoders: [&'d Decoder; 2], side: usize, selection: &'s Selection) -> Self {
        let decoder = decoders[side];
        Self {
            walker: decoder.events(),
            selection,
            canonicalizer: Canonicalizer::new(
                decoder.generation(),
                decoders[1 - side].generation(),
            ),
            faults: Vec::new(),
        }
    }

    pub fn survey(mut self) -> Survey {
        let mut survey = Survey::default();
        let (mut earlier, mut present) = (FxHashSet::default(), FxHashSet::default());
        while let Some((draw, command)) = self.next_draw() {
            let Some(view) = self.view(&command) else {
                continue;
            };
            let [mut shaders, mut news, mut state] = [(); 3].map(|()| FxHasher::default());
            draw.kind.hash(&mut state);
            for (part, item) in view.counted() {
                state.write_u64(item.hash);
                present.insert(item.hash);
                if item.is_missing {
                    survey.lacks_memory.get_or_insert(draw.number);
                }
                if !earlier.contains(&item.hash) {
                    news.write_u64(item.hash);
                }
                match &part.content {
                    Content::Shader(_) => shaders.write_u64(item.hash),
                    Content::Record { layout, .. } => survey.gaps.definitions |= layout.partial,
                    _ => {}
                }
            }
            survey.gaps.registers |= view.snapshot.lacks_registers;
            survey.gaps.definitions |= !view.snapshot.unbound.is_empty();
            std::mem::swap(&mut earlier, &mut present);
            present.clear();
            survey.numbers.push(draw.number);
            survey.digests.push(Digest {
                kind: draw.kind,
                shape: shape(&draw),
                shaders: shaders.finish(),
                news: news.finish(),
                state: state.finish(),
            });
        }
        Survey {
            faults: self.faults,
            ..survey
        }
    }

    /// Walks on to the draw with this number.
    pub fn draw(&mut self, number: u64) -> Option<Draw<'d>> {
        Some(self.reach(number)?.0)
    }

    pub fn view_of(&mut self, number: u64) -> Option<View<'d>> {
        let (_, command) = self.reach(number)?;
        self.view(&command)
    }

    fn reach(&mut self, number: u64) -> Option<(Draw<'d>, Command<'d>)> {
        std::iter::from_fn(|| self.next_draw()).find(|(draw, _)| draw.number == number)
    }

    fn next_draw(&mut self) -> Option<(Draw<'d>, Command<'d>)> {
        loop {
            let event = self
                .walker
                .next()
                .filter(|event| !self.selection.is_past(event))?;
            let draw = match &event {
                Event::Command(command) => self.walker.draw(command),
                _ => None,
            };
            match (draw, event) {
                (Some(draw), Event::Command(command))
                    if self
                        .selection
                        .draws
                        .is_none_or(|span| span.contains(draw.number))
                        && self.selection.admits_submission(self.walker.submission()?) =>
                {
                    return Some((draw, command));
                }
                (_, Event::Fault(fault)) => self.faults.push(fault),
                _ => {}
            }
        }
    }

    fn view(&mut self, command: &Command<'d>) -> Option<View<'d>> {
        let mut snapshot = self
            .walker
            .snapshot(command, Detail { vertex_data: true })?;
        let (draw, parts) = (&snapshot.draw, &mut snapshot.parts);
        parts.retain(|part| !matches!(part.name, Name::Register { offset, .. } if !self.canonicalizer.compares_register(offset)));
        if draw.counted == Counted::InCommand {
            let counts = Part {
                name: Name::COUNTS,
                content: Content::Counts(draw.shape, draw.counted),
                ..parts.first()?.clone()
            };
            parts.push(counts);
        }
        let definitions = self.walker.decoder().definitions();
        parts.retain(|part| self.selection.admits_part(part, definitions));

        let mut canonical = Vec::with_capacity(4096);
        let items = parts.iter_mut().map(|part| {
            let start = canonical.len();
            if only_places_constants(part) {
                part.usage = Usage::Unused;
            }
            if part.usage == Usage::Used {
                self.canonicalizer
                    .write(part, self.walker.memory(), &mut canonical);
            }
            let (identity, bytes) = (identity(part), &canonical[start..]);
            let is_command =
                matches!(part.content, Content::Record { .. }) && part.address.is_none();
            Item {
                identity,
                hash: hash(part, identity, bytes),
                is_blank: is_command && bytes.iter().all(|byte| *byte == 0),
                is_missing: match &part.content {
                    Content::Shader(shader) => shader
                        .kernel
                        .as_ref()
                        .map_or(bytes, |kernel| kernel.code())
                        .is_empty(),
                    content => matches!(content, Content::Missing),
                },
                bytes: start..canonical.len(),
            }
        });
        let items = items.collect();
        Some(View {
            snapshot,
            items,
            canonical,
        })
    }
}

/// `canonical` stands for the contents of `part`. One with no effect is never compared, so any hash will do for it.
fn hash(part: &Part<'_>, identity: Name<'_>, canonical: &[u8]) -> u64 {
    if part.usage != Usage::Used {
        return 0;
    }
    let mut hasher = FxHasher::default();
    (identity, canonical).hash(&mut hasher);
    match &part.content {
        Content::Shader(shader) => {
            let code = shader.kernel.as_ref().map(|kernel| kernel.sha1());
            (shader.width, code).hash(&mut hasher);
        }
        Content::Counts(work, source) => (work, source).hash(&mut hasher),
        _ => {}
    }
    hasher.finish()
}

fn identity<'d>(part: &Part<'d>) -> Name<'d> {
    let Name::Plain { stage, stem, index } = part.name else {
        return part.name;
    };
    let (stem, index) = match (stem, &part.content) {
        (_, Content::Record { .. }) if part.section == Section::Draw => ("draw", None),
        ("3DSTATE_DRAWING_RECTANGLE_FAST", _) => ("3DSTATE_DRAWING_RECTANGLE", None),
        ("3DSTATE_URB_ALLOC_VS", _) => ("3DSTATE_URB_VS", None),
        ("3DSTATE_URB_ALLOC_HS", _) => ("3DSTATE_URB_HS", None),
        ("3DSTATE_URB_ALLOC_DS", _) => ("3DSTATE_URB_DS", None),
        ("3DSTATE_URB_ALLOC_GS", _) => ("3DSTATE_URB_GS", None),
        _ => (stem, index),
    };
    Name::Plain { stage, stem, index }
}

/// What the program asked for, which no driver or generation changes.
fn shape(draw: &Draw<'_>) -> u64 {
    match draw.shape {
        Shape::Groups(groups) => {
            FxBuildHasher.hash_one((groups.counts, groups.local.invocations, draw.target))
        }
        work => FxBuildHasher.hash_one((work, draw.target)),
    }
}
