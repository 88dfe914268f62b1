//! GPU memory at one moment.

use std::borrow::Cow;

use super::Selection;
use crate::capture::{PAGE_MASK, Space, Submission};
use crate::machine::{Decoder, Event, Memory, Source, Unknown, Writer};

pub(crate) const ROW_BYTES: u64 = 32;

/// A moment in a capture, and an address space.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub submission: Submission,
    /// Without one, it is the start or the end of the submission.
    pub draw: Option<u64>,
    /// The draw or the submission has run.
    pub is_after: bool,
    pub space: Space,
}

/// What is sought.
#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    /// In order of preference.
    pub spaces: &'a [Space],
    pub address: u64,
    pub is_after: bool,
}

impl Moment {
    /// The last selected moment at which one of the spaces holds the address; failing that, the last of all.
    pub fn find<'d>(
        decoder: &'d Decoder,
        selection: &Selection,
        query: Query<'_>,
    ) -> Option<(Self, Memory<'d>)> {
        let Query {
            spaces,
            address,
            is_after,
        } = query;
        let mut walker = decoder.events();
        let mut best: Option<(usize, Self, Memory<'d>)> = None;
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            let Some(&submission) = walker.submission() else {
                continue;
            };
            let (draw, is_selected) = match &event {
                Event::Command(command) if selection.draws.is_some() => {
                    let draw = command.draw().map(|(number, _)| number);
                    (draw, selection.admits_draw(command, &mut walker))
                }
                _ if selection.draws.is_some() || !selection.admits_submission(&submission) => {
                    continue;
                }
                _ if is_after => (None, walker.is_between_submissions()),
                event => (None, matches!(event, Event::Submission(_))),
            };
            if !is_selected {
                continue;
            }
            let mut memory = match &event {
                Event::Command(command) if is_after => walker.memory_after(command),
                _ => walker.memory().frozen(),
            };
            let holder = spaces
                .iter()
                .position(|space| memory.may_hold(*space, address));
            // Earlier spaces are preferred whenever they hold it, so they rank first.
            let rank = holder.unwrap_or(spaces.len());
            if best.as_ref().is_none_or(|(known, ..)| rank <= *known) {
                let space = *spaces.get(holder.unwrap_or(0))?;
                best = Some((
                    rank,
                    Self {
                        submission,
                        draw,
                        is_after,
                        space,
                    },
                    memory,
                ));
            }
        }
        decoder.learn_clear_colors(walker.draws());
        best.map(|(_, moment, memory)| (moment, memory))
    }

    /// The `length` bytes at `address`, rounded up to whole dwords and cut at the end of the address space.
    pub fn rows<'c>(&self, memory: Memory<'c>, address: u64, length: u64) -> Rows<'c> {
        let next = memory.masked(address);
        let end = next
            .saturating_add(length.div_ceil(4).saturating_mul(4))
            .min(self.submission.view.address_mask() + 1);
        Rows {
            memory,
            space: self.space,
            next,
            end,
        }
    }
}

pub(crate) enum Row<'c> {
    /// Whole dwords. Where memory ends within the last, the rest of it is zero.
    Data {
        address: u64,
        bytes: Cow<'c, [u8]>,
        written_by: Option<Writer>,
    },
    /// The GPU may have written these bytes, with a result that cannot be told.
    Unknown {
        address: u64,
        length: u64,
        cause: Unknown,
    },
    /// The capture holds none of these bytes.
    Hole { address: u64, length: u64 },
}

pub(crate) struct Rows<'c> {
    memory: Memory<'c>,
    space: Space,
    next: u64,
    end: u64,
}

impl Rows<'_> {
    /// Passes over the dwords from here on that are unknown for the same `cause`.
    fn gap(&mut self, cause: Unknown) -> Row<'static> {
        let address = self.next;
        let is_hole = |cause: &Unknown| matches!(cause, Unknown::NotCaptured(_));
        loop {
            let wanted = (self.end - self.next).min(PAGE_MASK + 1 - (self.next & PAGE_MASK));
            let contents = self.memory.contents(self.space, self.next, wanted as usize);
            let is_alike = |other: &Unknown| *other == cause || is_hole(other) && is_hole(&cause);
            let length = match contents
                .gaps()
                .next()
                .filter(|(gap, other)| gap.start < 4 && is_alike(other))
            {
                Some((gap, _)) if is_hole(&cause) => gap.end as u64 * u64::from(gap.start == 0),
                Some((gap, _)) => gap.end.next_multiple_of(4) as u64,
                None => 0,
            };
            self.next = (self.next + length).min(self.end);
            if length < wanted || self.next == self.end {
                break;
            }
        }
        let length = self.next - address;
        match is_hole(&cause) {
            true => Row::Hole { address, length },
            false => Row::Unknown {
                address,
                length,
                cause,
            },
        }
    }
}

impl<'c> Iterator for Rows<'c> {
    type Item = Row<'c>;

    fn next(&mut self) -> Option<Row<'c>> {
        let address = self.next;
        let wanted = self
            .end
            .checked_sub(address)
            .filter(|left| *left > 0)?
            .min(ROW_BYTES);
        let contents = self.memory.contents(self.space, address, wanted as usize);
        let known = match contents.gaps().next() {
            None => contents.bytes.len(),
            Some((gap, Unknown::NotCaptured(_))) if gap.start > 0 => gap.start,
            Some((gap, _)) if gap.start >= 4 => gap.start & !3,
            Some((_, cause)) => return Some(self.gap(cause.clone())),
        };
        let written_by = contents.source(0..known).ok().and_then(Source::writer);
        let mut bytes = contents.into_first(known);
        if !known.is_multiple_of(4) {
            bytes.to_mut().resize(known.next_multiple_of(4), 0);
        }
        self.next += bytes.len() as u64;
        Some(Row::Data {
            address,
            bytes,
            written_by,
        })
    }
}
