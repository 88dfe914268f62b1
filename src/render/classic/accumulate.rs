//! `INTEL_DECODE=accumulate`: at each draw, every command whose state is in force.

use super::writer::Classic;
use crate::machine::{Event, Setting, Walker};
use crate::render::{EventWriter, Output, Text};
use crate::spec::Record;

pub(crate) struct Accumulate<'d>(Classic<'d>);

impl<'d> Accumulate<'d> {
    pub fn new(mut classic: Classic<'d>) -> Self {
        classic.options.offsets = false;
        Self(classic)
    }
}

impl<'d> EventWriter<'d> for Accumulate<'d> {
    fn write(&mut self, event: &Event<'d>, walker: &mut Walker<'d>, out: &mut Output<'_>) {
        let command = match event {
            Event::Command(command) if command.layout.is_some() => command,
            _ => return self.0.write(event, walker, out),
        };
        if walker.work(command).is_none() {
            return;
        }
        out.text.str("----\n");
        let (hardware, file) = (walker.state().hardware, walker.state().file);
        let mut settings: Vec<Setting> = walker
            .state()
            .settings
            .iter()
            .map(|(_, setting)| setting.clone())
            .collect();
        // One command may set the constants of several stages.
        settings.sort_by_key(|setting| (&hardware.layout(setting.layout).name, setting.time));
        settings.dedup_by(|a, b| a.time == b.time && a.bytes(file) == b.bytes(file));
        for setting in &settings {
            let record = Record::new(hardware.layout(setting.layout), setting.bytes(file));
            self.0.setting(record, walker, out);
        }
        if command.draw_kind.is_some() {
            self.0.write(event, walker, out);
        }
    }
}
