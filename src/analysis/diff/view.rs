//! The state at one draw, ready to compare.

use std::ops::Range;

use super::alignment::hash;
use super::canonical::Canonicalizer;
use crate::analysis::Selection;
use crate::hw::{Hardware, Section, Sets};
use crate::machine::Walker;
use crate::model::draw::Counted;
use crate::model::state::{Content, Name, Part, Snapshot, Usage};
use crate::spec::Layout;

pub(super) struct View<'d> {
    pub snapshot: Snapshot<'d>,
    /// One for each part.
    pub items: Vec<Item<'d>>,
    /// Whether the selection admits the draw's own command, and with it whether that runs.
    pub has_command: bool,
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
    /// `walker` stands at the snapshot's draw.
    pub fn new(
        mut snapshot: Snapshot<'d>,
        selection: &Selection,
        canonicalizer: &mut Canonicalizer,
        walker: &mut Walker<'d>,
    ) -> Self {
        let hardware = walker.decoder().hardware();
        add_counts(&mut snapshot);
        snapshot.parts.retain(|part| match part.name {
            Name::Register { offset, .. } if !canonicalizer.compares_register(offset) => false,
            _ => selection.admits_part(part, hardware.definitions()),
        });
        let mut canonical = Vec::with_capacity(16 << 10);
        let items = snapshot.parts.iter_mut().map(|part| {
            let start = canonical.len();
            if only_places_constants(part, hardware) {
                part.usage = Usage::Unused;
            }
            if part.usage == Usage::Used {
                canonicalizer.write(part, walker.memory(), &mut canonical);
            }
            Item::new(part, hardware, &canonical, start)
        });
        Self {
            items: items.collect(),
            has_command: (snapshot.parts.iter()).any(|part| part.section == Section::Draw),
            snapshot,
            canonical,
        }
    }

    pub fn canonical(&self, index: usize) -> &[u8] {
        &self.canonical[self.items[index].bytes.clone()]
    }

    /// The parts that make a difference to the draw.
    pub fn counted(&self) -> impl Iterator<Item = (&Part<'d>, &Item<'d>)> {
        let all = self.snapshot.parts.iter().zip(&self.items);
        all.filter(|(part, item)| part.usage == Usage::Used && !item.is_blank)
    }

    /// Whether the draw runs, if that is known.
    pub fn executes(&self) -> Option<bool> {
        self.snapshot.draw.executes.as_ref().ok().copied()
    }
}

impl<'d> Item<'d> {
    /// The bytes of `canonical` from `start` on stand for `part`.
    fn new(part: &Part<'d>, hardware: &Hardware, canonical: &[u8], start: usize) -> Self {
        let bytes = &canonical[start..];
        let (identity, is_command) = match part.content {
            Content::Record { .. } if part.section == Section::Draw => {
                (Name::plain("draw", None), true)
            }
            Content::Record { layout, .. } if part.address.is_none() => {
                (identity(part.name, layout, hardware), true)
            }
            _ => (part.name, false),
        };
        Self {
            identity,
            hash: match &part.content {
                // A part with no effect is never compared, so any hash will do for it.
                _ if part.usage != Usage::Used => 0,
                Content::Shader(shader) => {
                    let code = shader.kernel.as_ref().map(|kernel| kernel.sha1());
                    hash((identity, bytes, shader.width, code))
                }
                Content::Counts(shape, counted) => hash((identity, shape, counted)),
                Content::Unknown(_) => hash(identity),
                _ => hash((identity, bytes)),
            },
            is_blank: is_command && is_blank(bytes),
            is_missing: match &part.content {
                Content::Shader(shader) => {
                    let code = shader.kernel.as_ref().map(|kernel| kernel.code());
                    code.unwrap_or(bytes).is_empty()
                }
                content => matches!(content, Content::Missing),
            },
            bytes: start..canonical.len(),
        }
    }
}

pub(super) fn is_blank(canonical: &[u8]) -> bool {
    canonical.iter().all(|byte| *byte == 0)
}

/// A command's `name`, or that of the older command that sets the same state.
pub(super) fn identity<'d>(name: Name<'d>, layout: &Layout, hardware: &Hardware) -> Name<'d> {
    match (name, hardware.meaning(layout).home) {
        (Name::Plain { stage, index, .. }, Some(home)) if !home.identity.is_empty() => {
            let stem = home.identity;
            Name::Plain { stage, stem, index }
        }
        _ => name,
    }
}

/// Whether `part` says no more than where constants are.
fn only_places_constants(part: &Part<'_>, hardware: &Hardware) -> bool {
    matches!(part.content, Content::Record { layout, .. }
        if matches!(hardware.meaning(layout).sets, Sets::Constants(_) | Sets::SharedConstants))
}

/// Gives every draw its counts as a part, as an indirect one has them, and each further set of arguments too.
fn add_counts(snapshot: &mut Snapshot<'_>) {
    let (draw, parts) = (&snapshot.draw, &mut snapshot.parts);
    let own = (draw.counted == Counted::Command).then_some((Name::COUNTS, draw.shape));
    let sets = (0..).zip(draw.arguments.iter().flatten()).skip(1);
    let sets = sets.map(|(index, shape)| (Name::plain("arguments", Some(index)), *shape));
    let Some(command) = parts.first().cloned() else {
        return;
    };
    parts.extend(own.into_iter().chain(sets).map(|(name, shape)| Part {
        name,
        content: Content::Counts(shape, Counted::Command),
        ..command.clone()
    }));
}
