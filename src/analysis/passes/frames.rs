//! Splits passes into frames: by the driver's count where it counts, and otherwise by how passes repeat.
//!
//! A frame exists to make a picture, which no later pass of the application reads. So when such a last picture is
//! begun again, a new frame has started, and the one before ended with the last pass that drew a last picture.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Pass;
use crate::analysis::resources::{Resources, Step};
use crate::hw::surface::Format;
use crate::model::bindings::Usage;
use crate::model::purpose::Purpose;

pub(crate) struct Frame {
    pub number: u64,
    /// Indices of passes.
    pub passes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FrameSource {
    Driver,
    Repetition,
}

/// What the last pictures of one frame and the next have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Picture {
    /// A swap chain takes turns among several images of one size, but with one depth buffer if it has any.
    Image {
        size: [u32; 2],
        format: Format,
        depth: Option<usize>,
    },
    /// In a capture with no draws, a dispatch's kernel and the first resource that it writes.
    Result { kernel: Option<u64>, target: usize },
}

pub(super) fn split(passes: &[Pass], resources: &Resources) -> (Vec<Frame>, FrameSource) {
    let ids = || {
        passes
            .iter()
            .filter_map(|pass| first_step(pass, resources).frame_id)
    };
    if ids().any(|id| id != 0) {
        return (
            by_count(passes, resources, ids().next().unwrap_or(0)),
            FrameSource::Driver,
        );
    }
    let mut starts = by_repetition(passes, resources);
    if !starts.is_empty() {
        starts.extend(end_of_loading(passes, resources));
    }
    starts.extend([0, passes.len()]);
    starts.sort_unstable();
    starts.dedup();
    let frames = (0..).zip(starts.windows(2)).map(|(number, ends)| Frame {
        number,
        passes: ends[0]..ends[1],
    });
    (frames.collect(), FrameSource::Repetition)
}

fn first_step<'a>(pass: &Pass, resources: &'a Resources) -> &'a Step {
    &resources.survey.steps[pass.steps[0] as usize]
}

fn by_count(passes: &[Pass], resources: &Resources, mut id: u64) -> Vec<Frame> {
    let mut frames: Vec<Frame> = Vec::new();
    for (index, pass) in passes.iter().enumerate() {
        let own = first_step(pass, resources).frame_id.unwrap_or(id);
        match frames.last_mut() {
            Some(frame) if own == id => frame.passes.end = index + 1,
            last => {
                // The count starts again with each device that a program makes.
                let number = last.map_or(own, |last| own.max(last.number.saturating_add(1)));
                frames.push(Frame {
                    number,
                    passes: index..index + 1,
                });
            }
        }
        id = own;
    }
    frames
}

/// The submissions before the first with any work of the application's only set up its resources.
fn end_of_loading(passes: &[Pass], resources: &Resources) -> Option<usize> {
    let first = passes.iter().find(|pass| pass.purpose.is_none())?;
    let submission = first_step(first, resources).submission;
    passes
        .iter()
        .position(|pass| first_step(pass, resources).submission == submission)
}

/// A pass that draws a last picture.
#[derive(Clone, Copy)]
struct Ending {
    pass: usize,
    picture: Picture,
    /// The index of the picture's resource.
    target: usize,
}

/// The index of the first pass of each frame but the first.
fn by_repetition(passes: &[Pass], resources: &Resources) -> Vec<usize> {
    let is_cleared_again = cleared_again(passes, resources);
    // For each resource, the first pass that cleared it since it was last a part of an ending.
    let mut cleared_at = vec![None; resources.list.len()];
    let (mut starts, mut frame) = (Vec::new(), OpenFrame::default());
    for (index, (pass, ending)) in passes.iter().zip(endings(passes, resources)).enumerate() {
        if pass.purpose.is_some_and(Purpose::is_clear) {
            pass.writes
                .iter()
                .for_each(|target| _ = cleared_at[*target].get_or_insert(index));
        }
        let Some(ending) = ending else { continue };
        let begun_at = match pass.writes.iter().find(|target| is_cleared_again[**target]) {
            Some(target) => cleared_at[*target],
            None => (!frame.goes_on(ending, passes)).then_some(index),
        };
        if let Some(last) = begun_at
            .filter(|_| frame.has(ending))
            .and_then(|begun_at| frame.close_before(begun_at))
        {
            starts.push(end_of_frame(passes, last));
        }
        frame.add(ending);
        pass.writes
            .iter()
            .for_each(|target| cleared_at[*target] = None);
    }
    starts
}

/// The endings since the last frame that is known to be over.
#[derive(Default)]
struct OpenFrame {
    endings: Vec<Ending>,
    pictures: FxHashSet<Picture>,
    targets: FxHashSet<usize>,
}

impl OpenFrame {
    fn add(&mut self, ending: Ending) {
        self.endings.push(ending);
        self.pictures.insert(ending.picture);
        self.targets.insert(ending.target);
    }

    fn has(&self, ending: Ending) -> bool {
        let is_image = matches!(ending.picture, Picture::Image { .. });
        self.pictures.contains(&ending.picture) || is_image && self.targets.contains(&ending.target)
    }

    /// With no clear to tell, a picture goes on unless the application has worked on something else in between.
    fn goes_on(&self, ending: Ending, passes: &[Pass]) -> bool {
        self.endings.last().is_some_and(|last| {
            let mut between = passes[last.pass + 1..ending.pass].iter();
            last.target == ending.target
                && !between.any(|other| leads_up_to(other, &passes[ending.pass]))
        })
    }

    /// Ends the frame with its last ending before pass `index`, if it has one, and returns that pass.
    fn close_before(&mut self, index: usize) -> Option<usize> {
        let count = self.endings.partition_point(|ending| ending.pass < index);
        let last = self.endings[..count].last()?.pass;
        let later = self.endings.split_off(count);
        *self = Self::default();
        later.into_iter().for_each(|ending| self.add(ending));
        Some(last)
    }
}

/// For each resource, whether it is ever cleared after the application has written it.
fn cleared_again(passes: &[Pass], resources: &Resources) -> Vec<bool> {
    let mut is_drawn = vec![false; resources.list.len()];
    let mut is_cleared = is_drawn.clone();
    for pass in passes {
        for &target in &pass.writes {
            is_cleared[target] |= is_drawn[target] && pass.purpose.is_some_and(Purpose::is_clear);
            is_drawn[target] |= pass.purpose.is_none();
        }
    }
    is_cleared
}

fn leads_up_to(earlier: &Pass, pass: &Pass) -> bool {
    let is_input = |written: &usize| pass.reads.contains(written);
    earlier.purpose.is_none()
        && (earlier.is_compute == pass.is_compute || earlier.writes.iter().any(is_input))
}

/// The index behind the driver's passes that lie within pass `last`, or resolve and copy what it drew.
fn end_of_frame(passes: &[Pass], last: usize) -> usize {
    let mut results = FxHashSet::from_iter(&passes[last].writes);
    let mut end = last + 1;
    for (index, pass) in passes.iter().enumerate().skip(end) {
        let is_within = pass.steps.first() < passes[last].steps.last();
        if pass.purpose.is_none() {
            break;
        } else if is_within || pass.reads.iter().any(|read| results.contains(read)) {
            results.extend(&pass.writes);
            end = index + 1;
        }
    }
    end
}

/// An ending for each pass whose output the application does not read before it is next cleared.
fn endings(passes: &[Pass], resources: &Resources) -> Vec<Option<Ending>> {
    let has_draws = passes
        .iter()
        .any(|pass| pass.purpose.is_none() && !pass.is_compute);
    let mut is_needed = vec![false; resources.list.len()];
    let mut endings = vec![None; passes.len()];
    for (index, pass) in passes.iter().enumerate().rev() {
        let colours = pass
            .targets
            .iter()
            .filter(|(usage, _)| matches!(usage, Usage::RenderTarget(_)));
        let feeds = match pass.purpose.is_none() && !pass.is_compute {
            true => colours.clone().any(|(_, target)| is_needed[*target]),
            false => pass.writes.iter().any(|target| is_needed[*target]),
        };
        match pass.purpose {
            Some(purpose) if purpose.is_clear() => pass
                .writes
                .iter()
                .for_each(|target| is_needed[*target] = false),
            Some(_) if !feeds => {}
            _ => pass.reads.iter().for_each(|read| is_needed[*read] = true),
        }
        if pass.purpose.is_some() || feeds {
            continue;
        }
        let found = match has_draws {
            true => colours
                .clone()
                .next()
                .and_then(|(_, target)| Some((image(pass, *target, resources)?, *target))),
            false => pass.writes.first().map(|&target| {
                (
                    Picture::Result {
                        kernel: first_step(pass, resources).kernel,
                        target,
                    },
                    target,
                )
            }),
        };
        endings[index] = found.map(|(picture, target)| Ending {
            pass: index,
            picture,
            target,
        });
    }
    endings
}

fn image(pass: &Pass, target: usize, resources: &Resources) -> Option<Picture> {
    let image = resources.list[target].image?;
    let depth = pass
        .targets
        .iter()
        .find(|(usage, _)| *usage == Usage::Depth);
    Some(Picture::Image {
        size: [image.width, image.height],
        format: image.format,
        depth: depth.map(|(_, depth)| *depth),
    })
}
