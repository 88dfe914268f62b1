//! The draw or dispatch that a hung engine met last, with its shaders.

use rustc_hash::FxHashSet;

use super::Hang;
use crate::device::Generation;
use crate::hw::hang::SETS_BASES;
use crate::machine::{Decoder, Event};
use crate::model::Shader;
use crate::model::draw::Draw;
use crate::model::state::{Content, Detail, Snapshot, Usage};

#[derive(Clone)]
pub(crate) struct Work<'d> {
    pub draw: Draw<'d>,
    pub shaders: Vec<Shader>,
    pub inheritance: Inheritance,
    /// Whether the dump lacks a shader or state that the draw uses.
    pub lacks_memory: bool,
}

/// What the draw's state owes to batches before the captured one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Inheritance {
    Nothing,
    /// The image was saved when the context was last switched out, perhaps several batches earlier.
    FromImage,
    UnknownBases,
}

/// Pairs each of `hangs` with its draw, in one walk.
pub(crate) fn with_work<'d>(
    decoder: &'d Decoder,
    hangs: Vec<Hang<'d>>,
) -> Vec<(Hang<'d>, Option<Work<'d>>)> {
    let mut paired: Vec<_> = hangs.into_iter().map(|hang| (hang, None)).collect();
    let end = paired
        .iter()
        .filter_map(|(hang, _)| hang.draw)
        .max()
        .map_or(0, |last| last + 1);
    let mut walker = decoder.events();
    let mut images = FxHashSet::default();
    while walker.draws() < end
        && let Some(event) = walker.next()
    {
        if let Event::Submission(submission) = &event
            && !submission.is_executed()
        {
            images.insert(submission.number);
        }
        let Event::Command(command) = &event else {
            continue;
        };
        for (_, work) in paired.iter_mut().filter(|(hang, _)| {
            hang.draw.is_some() && hang.draw == command.draw().map(|(number, _)| number)
        }) {
            let snapshot = walker.snapshot(command, Detail::default());
            *work = snapshot.map(|snapshot| Work::of(&snapshot, &images, decoder.generation()));
        }
    }
    paired
}

impl<'d> Work<'d> {
    fn of(snapshot: &Snapshot<'d>, images: &FxHashSet<u64>, generation: Generation) -> Self {
        let shaders: Vec<Shader> = snapshot.shaders().cloned().collect();
        let used = || {
            snapshot
                .parts
                .iter()
                .filter(|part| part.usage == Usage::Used)
        };
        let has_bases = snapshot
            .parts
            .iter()
            .any(|part| part.set_by.command == SETS_BASES);
        let inheritance = if !has_bases && !shaders.is_empty() {
            Inheritance::UnknownBases
        } else if used().any(|part| images.contains(&part.set_by.submission)) {
            Inheritance::FromImage
        } else {
            Inheritance::Nothing
        };
        // Older kernels have no listing even where their code is there.
        let lacks_code =
            generation >= Generation::GEN6 && shaders.iter().any(|shader| shader.kernel.is_none());
        Self {
            draw: snapshot.draw.clone(),
            lacks_memory: lacks_code || used().any(|part| matches!(part.content, Content::Missing)),
            shaders,
            inheritance,
        }
    }
}
