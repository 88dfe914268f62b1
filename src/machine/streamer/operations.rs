//! The commands that move values between registers and memory, and those that set the predicates.

use super::step::{Running, Step};
use crate::hw::registers::{
    PREDICATE_DATA, PREDICATE_RESULT, PREDICATE_SOURCES, SET_PREDICATE_RESULT, general_register,
};
use crate::hw::streamer::{
    Combine, Loads, MemoryTest, Operand, Operation, PredicateLoad, PredicateTest, PredicateUpdate,
    SkipRule,
};
use crate::hw::{Atomic, Register};
use crate::machine::effect::Effect;
use crate::machine::value::{Dword, Known, Qword, Unknown, bits_of, both_hold};

impl Step<'_, '_> {
    /// Carries out any operation but a jump or a plain end.
    pub(super) fn operate(&mut self, operation: Operation<'_>, running: &Running) {
        match operation {
            Operation::LoadImmediate(loads) => self.load_immediates(loads, running),
            Operation::LoadFromMemory { to, from } => {
                let value = self.load(from);
                self.load_register(to, value, running);
            }
            Operation::CopyRegister { to, from } => {
                let value = self.read_register(from);
                self.load_register(to, value, running);
            }
            Operation::StoreRegister {
                to,
                from,
                is_predicated,
            } => self.store_register(to, from, is_predicated, running),
            Operation::StoreImmediate { to, data } => {
                for (index, bits) in (0..).zip(data.as_chunks().0) {
                    self.store_immediate(to.plus(4 * index), u32::from_le_bytes(*bits), running);
                }
            }
            Operation::CopyMemory { to, from } => {
                let value = self.load(from);
                self.store(to, value, running);
            }
            Operation::Atomic(at, atomic) => self.atomic(at, atomic, running),
            Operation::Math(instructions) => self.math(instructions, running),
            Operation::Predicate(update) => self.predicate(update, running),
            Operation::SetPredicate(rule) => self.set_predicate(rule, running),
            Operation::EndUnless {
                test,
                ends_all_levels,
            } => {
                let ends = self.test(test, running).map(|holds| !holds);
                self.end_if(ends, ends_all_levels, running.site.address);
            }
            Operation::Wait(test) => self.wait(test, running),
            Operation::PostSync(write) => self.post_sync(write, running),
            Operation::Jump(_) | Operation::End { .. } => {}
        }
    }

    /// As [`Self::operate`], in a buffer that is only listed. It sets registers, and what would leave it ends it.
    #[cold]
    pub(super) fn list(&mut self, operation: Operation<'_>, running: &Running) {
        match operation {
            Operation::LoadImmediate(loads) => self.load_immediates(loads, running),
            Operation::Jump(jump) if jump.is_predicated || jump.is_second_level => {}
            Operation::Jump(_) | Operation::End { .. } => self.streamer.flow.leave(),
            _ => {}
        }
    }

    fn load_immediates(&mut self, loads: Loads<'_>, running: &Running) {
        for (register, bits) in loads.iter() {
            let value = match loads.kept_bits {
                0 => Dword::of(bits),
                kept => {
                    let old = self.register(register.key);
                    Dword::derived(old.bits & kept | bits & !kept, [&old])
                }
            };
            self.load_register(register, value, running);
        }
    }

    fn load_register(&mut self, register: Register, value: Dword, running: &Running) {
        self.effects.push(Effect::Load(register, value.clone()));
        let Some(mut bits) = value.known() else {
            return self.set_register(register.key, value, running);
        };
        self.streamer
            .pipeline
            .load_register(register.key, bits, self.decoder.generation());
        if self.decoder.hardware.is_masked_register(register.key) {
            // The upper half keeps every mask so far, and so tells which bits the capture has set.
            let old = self
                .streamer
                .registers
                .loaded(register.key)
                .and_then(Dword::known);
            let mask = bits >> 16;
            bits = old.unwrap_or(0) & !mask | bits & (mask | 0xffff_0000);
        }
        self.set_register(register.key, Dword { bits, ..value }, running);
    }

    fn read_register(&mut self, register: Register) -> Dword {
        let value = self.register(register.key);
        self.effects.push(Effect::Read(register, value.clone()));
        value
    }

    fn store_register(
        &mut self,
        to: Operand,
        from: Register,
        is_predicated: bool,
        running: &Running,
    ) {
        let value = self.read_register(from);
        let stores = if is_predicated {
            self.flag(PREDICATE_RESULT)
        } else {
            Ok(true)
        };
        if stores != Ok(false) {
            let doubt = running.doubt.clone().or(stores.err());
            self.store(to, value, &Running { doubt, ..*running });
        }
    }

    fn atomic(&mut self, at: Operand, atomic: Atomic, running: &Running) {
        let dwords = 0..atomic.dwords;
        let number = |value: &[Dword]| {
            value
                .iter()
                .rev()
                .fold(0, |number, dword| number << 32 | u128::from(dword.bits))
        };
        let old: Vec<Dword> = dwords
            .clone()
            .map(|index| self.load(at.plus(4 * u64::from(index))))
            .collect();
        let operands = [0, 1].map(|which| self.atomic_operand(atomic, which));
        let new = atomic.apply(number(&old), [number(&operands[0]), number(&operands[1])]);
        let used_operands = operands[..atomic.operand_count()].iter().flatten();
        let inputs = used_operands.chain(old.iter().filter(|_| atomic.reads_old_value()));
        for index in dwords {
            let value = match new {
                Some(new) => Dword::derived((new >> (32 * index)) as u32, inputs.clone()),
                None => Dword::unknown(Unknown::Undefined(running.site.address)),
            };
            self.store(at.plus(4 * u64::from(index)), value.clone(), running);
            if atomic.returns_data {
                let returned = if atomic.returns_new_value() {
                    value
                } else {
                    old[index as usize].clone()
                };
                self.set_register(
                    general_register(Atomic::RESULT_REGISTER) + 4 * index,
                    returned,
                    running,
                );
            }
        }
    }

    fn atomic_operand(&self, atomic: Atomic, which: usize) -> Vec<Dword> {
        let dword = |index: u32| match atomic.inline_operands {
            Some(operands) => Dword::of((operands[which] >> (32 * index)) as u32),
            None => self.register(general_register(Atomic::OPERAND_REGISTERS[which]) + 4 * index),
        };
        (0..atomic.dwords).map(dword).collect()
    }

    fn predicate(&mut self, update: PredicateUpdate, running: &Running) {
        let (new, old) = (
            self.compare(update.test, running),
            self.flag(PREDICATE_RESULT),
        );
        let negate = |flag: Known<bool>| flag.map(|flag| !flag);
        let combined = match update.combine {
            Combine::Set => new,
            Combine::And => both_hold(old.clone(), new),
            Combine::Or => negate(both_hold(negate(old.clone()), negate(new))),
            Combine::Xor => old.clone().and_then(|old| Ok(old ^ new?)),
        };
        let result = match update.load {
            PredicateLoad::Keep => return,
            PredicateLoad::Plain => combined,
            PredicateLoad::Inverted => negate(combined),
        };
        self.set_register(PREDICATE_RESULT, as_register(result.clone()), running);
        self.effects.push(Effect::Predicate(result));
    }

    fn compare(&mut self, test: PredicateTest, running: &Running) -> Known<bool> {
        let [first, second] = PREDICATE_SOURCES.map(|key| self.wide_register(key));
        let difference = bits_of(&first).wrapping_sub(bits_of(&second));
        let difference = [0, 32]
            .map(|shift| Dword::derived((difference >> shift) as u32, first.iter().chain(&second)));
        match test {
            PredicateTest::Constant(result) => Ok(result),
            PredicateTest::SourcesEqual => {
                self.set_wide_register(PREDICATE_DATA, difference, running);
                are_equal(&first, &second)
            }
            PredicateTest::DeltasEqual => {
                are_equal(&difference, &self.wide_register(PREDICATE_DATA))
            }
        }
    }

    fn set_predicate(&mut self, rule: SkipRule, running: &Running) {
        let skips = match rule {
            SkipRule::Constant(skips) => Ok(skips),
            SkipRule::IfBit(key, wanted) => self.flag(key).map(|flag| flag == wanted),
            SkipRule::BySlices => Err(Unknown::Conditional(running.site.address)),
        };
        self.set_register(SET_PREDICATE_RESULT, as_register(skips.clone()), running);
        // Whatever path led here, the commands that the walk meets next come after this one.
        self.streamer.skipping = skips.clone();
        self.effects.push(Effect::Skipping(skips));
    }

    fn test(&mut self, test: MemoryTest, running: &Running) -> Known<bool> {
        let mut value = self.load(test.at).decisive()?;
        if test.is_masked {
            value &= self.load(test.at.plus(4)).decisive()?;
        }
        test.holds(value)
            .ok_or(Unknown::Undefined(running.site.address))
    }

    fn wait(&mut self, test: MemoryTest, running: &Running) {
        let holds = self.test(test, running);
        // The walk goes on, so the CPU or another engine must have written something else there by then.
        if holds == Ok(false) {
            self.store(
                test.at,
                Dword::unknown(Unknown::Awaited(running.site.address)),
                running,
            );
            self.effects.pop();
        }
        self.effects.push(Effect::Wait(holds));
    }
}

fn as_register(flag: Known<bool>) -> Dword {
    flag.map_or_else(Dword::unknown, |flag| Dword::of(flag.into()))
}

/// Halves that are known to differ decide, whatever the others hold.
fn are_equal(a: &Qword, b: &Qword) -> Known<bool> {
    let half = |index: usize| Ok(a[index].decisive()? == b[index].decisive()?);
    both_hold(half(0), half(1))
}
