//! The short way through the commands that the command streamer only passes on, which are nine in ten.
//!
//! It does what the general way would do for them, and takes a third of the instructions.

use super::headers::Header;
use super::step::Step;
use crate::capture::Space;
use crate::device::Engine;
use crate::hw::streamer::has_post_sync;
use crate::hw::{DrawKind, Meaning, Pipeline};
use crate::machine::event::Command;
use crate::machine::memory::Depth;
use crate::machine::settings::Site;
use crate::spec::Layout;

/// A plain command that has run. Unlike a [`Command`], it can stay in registers.
#[derive(Clone, Copy)]
pub(in crate::machine) struct Passed<'d> {
    submission: u64,
    engine: Engine,
    space: Space,
    address: u64,
    pub bytes: &'d [u8],
    pub layout: &'d Layout,
    pub meaning: &'d Meaning,
    depth: u8,
    draws_before: u64,
    draw_kind: Option<DrawKind>,
}

impl<'d> Passed<'d> {
    #[inline(always)]
    pub fn command(self) -> Command<'d> {
        Command {
            submission: self.submission,
            engine: self.engine,
            space: self.space,
            address: self.address,
            bytes: self.bytes.into(),
            layout: Some(self.layout),
            depth: self.depth,
            draws_before: self.draws_before,
            draw_kind: self.draw_kind,
            jump: None,
            executes: Ok(true),
            generated_by: None,
            zero_run: 0,
        }
    }

    #[inline(always)]
    pub fn site(self) -> Site {
        Site {
            address: self.address,
            submission: self.submission,
            layout: Some(self.layout.id as u32),
            is_doubtful: false,
        }
    }
}

impl<'d> Step<'_, 'd> {
    /// The rest of the page at the next command, if nothing but its bytes decides what that command does.
    #[inline(always)]
    fn plain_bytes(&self) -> Option<&'d [u8]> {
        let (streamer, flow) = (&*self.streamer, &self.streamer.flow);
        let batch = flow.batches.last()?;
        let is_plain = streamer.pending.is_none()
            && matches!(streamer.skipping, Ok(false))
            && flow.doubts.is_empty()
            && flow.skipped_until.is_none()
            && batch.generated.is_empty()
            && streamer.submission.as_ref()?.is_executed();
        is_plain.then(|| self.memory.at_hand(batch.space, batch.next, Depth::Stores))
    }

    /// Runs the next command, unless it must go the general way.
    #[inline(always)]
    pub fn plain_command(&mut self) -> Option<Passed<'d>> {
        let hardware = &self.decoder.hardware;
        let (rest, class) = (self.plain_bytes()?, self.streamer.class);
        let (
            Header {
                layout, meaning, ..
            },
            bytes,
        ) = self.headers.command_at(rest, hardware, class)?;
        let streamer = &mut *self.streamer;
        let (submission, depth) = (streamer.submission.as_ref()?, streamer.flow.depth());
        let work = meaning.work.as_deref();
        let draw_kind = work.map(|work| work.kind(bytes));
        if work.is_some_and(|work| work.is_predicated(bytes))
            || draw_kind == Some(DrawKind::Video)
            || has_post_sync(bytes, hardware.generation(), submission.engine)
        {
            return None;
        }
        let batch = streamer.flow.batches.last_mut()?;
        let passed = Passed {
            submission: submission.number,
            engine: submission.engine,
            space: batch.space,
            address: batch.next,
            bytes,
            layout,
            meaning,
            depth,
            draws_before: streamer.draws,
            draw_kind,
        };
        batch.next = self.memory.masked(batch.next + bytes.len() as u64);
        meaning.update(bytes, &mut streamer.pipeline);
        streamer.time = streamer.time.next();
        let is_work = work.is_some() || meaning.is_work(bytes, &streamer.pipeline);
        streamer.work_time = is_work.then_some(streamer.time);
        streamer.draws += u64::from(work.is_some());
        streamer.tally.commands += 1;
        (streamer.tally.unknown_run, streamer.tally.zero_run) = (0, 0);
        self.memory.set_time(streamer.moment());
        self.effects.clear();
        Some(passed)
    }

    /// Applies to `pipeline` the commands up to and with the next work, and returns how many those are.
    ///
    /// `None` if a command on the way is not plain, or there are more than `most`.
    #[inline]
    pub fn plain_way_to_work(&mut self, pipeline: &mut Pipeline, most: u64) -> Option<u64> {
        let mut rest = self.plain_bytes()?;
        for count in 1..=most {
            let (Header { meaning, .. }, bytes) =
                self.headers
                    .command_at(rest, &self.decoder.hardware, self.streamer.class)?;
            meaning.update(bytes, pipeline);
            if meaning.is_work(bytes, pipeline) {
                return Some(count);
            }
            rest = &rest[bytes.len()..];
        }
        None
    }
}
