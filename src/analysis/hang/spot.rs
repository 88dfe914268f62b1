//! A command as a hang's answer names it, whether a walk led to it or memory alone shows it.

use std::borrow::Cow;

use crate::machine::Command;
use crate::spec::{self, Layout, Record};

#[derive(Clone)]
pub(crate) struct Spot<'d> {
    pub submission: u64,
    pub address: u64,
    pub layout: Option<&'d Layout>,
    pub(super) bytes: Cow<'d, [u8]>,
}

impl<'d> Spot<'d> {
    pub(super) fn of(command: &Command<'d>) -> Self {
        Self {
            submission: command.submission,
            address: command.address,
            layout: command.layout,
            bytes: command.bytes.clone(),
        }
    }

    pub fn name(&self) -> Option<&'d str> {
        Some(&self.layout?.name)
    }

    pub fn header(&self) -> u32 {
        spec::dword(&self.bytes, 0)
    }

    pub fn record(&self) -> Option<Record<'_>> {
        Some(Record::new(self.layout?, &self.bytes))
    }
}
