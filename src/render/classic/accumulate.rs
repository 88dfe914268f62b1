//! `INTEL_DECODE=accumulate`: at each draw, the latest of every command.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Classic;
use crate::render::{EventWriter, Output, Text};
use crate::walk::{Command, Event, Walker};

/// It remembers earlier events, so it must see them all, on one thread.
pub(crate) struct Accumulate<'d> {
    classic: Classic<'d>,
    context: u64,
    latest: FxHashMap<u64, BTreeMap<&'d str, Command<'d>>>,
}

impl<'d> Accumulate<'d> {
    pub fn new(mut classic: Classic<'d>) -> Self {
        classic.options.offsets = false;
        Self {
            classic,
            context: 0,
            latest: FxHashMap::default(),
        }
    }
}

impl<'d> EventWriter<'d> for Accumulate<'d> {
    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        self.pass_over(event);
        let Event::Command(
            command @ Command {
                layout: Some(layout),
                ..
            },
        ) = event
        else {
            return self.classic.write(event, walker, out);
        };
        if command.draw_kind.is_some() || layout.name == "3DSTATE_WM_HZ_OP" {
            out.text.str("----\n");
            for command in self.latest.entry(self.context).or_default().values() {
                self.classic
                    .command(command, Walker::referents_now, walker, out);
            }
        }
    }

    fn pass_over(&mut self, event: &Event<'d>) {
        match event {
            Event::Submission(submission) => self.context = submission.context,
            Event::Command(command) => {
                if let Some(name) = command.name() {
                    let latest = self.latest.entry(self.context).or_default();
                    latest.insert(name, command.clone());
                }
            }
            _ => {}
        }
    }
}
