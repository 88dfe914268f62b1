//! The command streamer at work on one command: its registers and its way to memory.

use super::headers::Headers;
use crate::hw::registers::{SET_PREDICATE_RESULT, general_register};
use crate::hw::streamer::{Operand, PostSync, Written};
use crate::machine::cursor::Streamer;
use crate::machine::decoder::Decoder;
use crate::machine::effect::Effect;
use crate::machine::memory::Memory;
use crate::machine::settings::Site;
use crate::machine::value::{Dword, Known, Qword, Unknown};

pub(in crate::machine) struct Step<'s, 'd> {
    pub decoder: &'d Decoder,
    pub streamer: &'s mut Streamer,
    pub memory: &'s mut Memory<'d>,
    pub headers: &'s mut Headers<'d>,
    pub effects: &'s mut Vec<Effect>,
}

/// The command that is being carried out.
pub(in crate::machine) struct Running {
    pub site: Site,
    /// Why it is not known to run.
    pub doubt: Option<Unknown>,
}

impl Running {
    /// What a place that held `old` holds once the command may have written `new` to it.
    fn result(&self, new: Dword, old: impl FnOnce() -> Dword) -> Dword {
        match &self.doubt {
            Some(cause) if new.source.is_ok() && old().known() != new.known() => Dword {
                bits: new.bits,
                source: Err(self.conditional(cause)),
            },
            _ => new,
        }
    }

    fn conditional(&self, cause: &Unknown) -> Unknown {
        match cause {
            Unknown::Conditional(_) => cause.clone(),
            _ => Unknown::Conditional(self.site.address),
        }
    }
}

impl Step<'_, '_> {
    pub(super) fn register(&self, key: u32) -> Dword {
        self.streamer.registers.get(key, self.decoder.generation())
    }

    pub(super) fn wide_register(&self, key: u32) -> Qword {
        [key, key + 4].map(|key| self.register(key))
    }

    pub(super) fn general_register(&self, number: u8) -> Qword {
        self.wide_register(general_register(number))
    }

    /// Bit 0 of a register, as a condition.
    pub(super) fn flag(&self, key: u32) -> Known<bool> {
        Ok(self.register(key).decisive()? & 1 != 0)
    }

    pub(super) fn set_register(&mut self, key: u32, value: Dword, running: &Running) {
        let value = running.result(value, || self.register(key));
        if key == SET_PREDICATE_RESULT {
            self.streamer.skipping = value.decisive().map(|bits| bits & 1 != 0);
        }
        self.streamer.registers.set(key, value, running.site);
    }

    pub(super) fn set_wide_register(&mut self, key: u32, [low, high]: Qword, running: &Running) {
        self.set_register(key, low, running);
        self.set_register(key + 4, high, running);
    }

    pub(super) fn load(&mut self, at: Operand) -> Dword {
        self.memory.value(at.space, at.address)
    }

    /// Stores a value that the command streamer has worked out.
    pub(super) fn store(&mut self, to: Operand, value: Dword, running: &Running) {
        let value = running.result(value, || self.load(to));
        // A dump's memory is from after the GPU ran, so it already holds such values.
        if self.decoder.capture.dump().is_none() {
            self.write(to, &value);
        }
        self.effects.push(Effect::Store(to, value));
    }

    /// Stores a value that is in the command. Even in a dump that counts, as it may be where a later jump returns to.
    pub(super) fn store_immediate(&mut self, to: Operand, bits: u32, running: &Running) {
        let value = running.result(Dword::of(bits), || self.load(to));
        self.write(to, &value);
    }

    pub fn post_sync(&mut self, PostSync { to, dwords, value }: PostSync, running: &Running) {
        if self.decoder.capture.dump().is_some() {
            return;
        }
        for index in 0..u64::from(dwords) {
            let to = to.plus(4 * index);
            match value {
                Written::Immediate(value) => {
                    self.store_immediate(to, (value >> (32 * (index % 2))) as u32, running)
                }
                Written::Counter(_) => {
                    self.write(to, &Dword::unknown(Unknown::Measured(running.site.address)))
                }
            }
        }
    }

    #[inline]
    fn write(&mut self, to: Operand, value: &Dword) {
        let streamer = &mut *self.streamer;
        streamer.time = streamer.time.next();
        streamer.tally.stores += 1;
        let key = self.memory.key(to.space, to.address);
        self.decoder.journal.add_store(streamer.time, key, value);
        self.memory.set_time(streamer.moment());
        self.memory.catch_up();
    }
}
