//! i915 error states.

mod body;
mod shapes;

use std::io;

use super::builder::{Builder, MAX_ENTRIES};
use super::lines::{Line, Lines};
use super::payload::is_ascii85;
use super::syntax::{self, key_value, split_once, stored, strip_prefix, strip_suffix};
use super::{EngineState, Evidence, Process, verdict};
use crate::device::{Device, Engine, EngineClass, Generation};
use shapes::{BufferHeader, block_name, buffer_header, engine_named};

/// A line that only an i915 error state has.
pub(super) fn is_landmark(words: &str) -> bool {
    block_name(words).and_then(engine_named).is_some() || buffer_header(words).is_some()
}

/// A line that an i915 error state starts with.
pub(super) fn is_opening(words: &str) -> bool {
    let is_time = strip_prefix(words, "time: ")
        .and_then(|time| split_once(strip_suffix(time, " us")?, " s "))
        .is_some();
    is_time || strip_prefix(words, "gpu hang: ecode ").is_some()
}

pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> io::Result<()> {
    let mut reader = Reader {
        builder,
        scope: Scope::Preamble,
        platform: None,
        active: Vec::new(),
        stray_data: false,
    };
    while let Some(line) = lines.next() {
        reader.builder.problems.line = line.number;
        if reader.skips_as_stray_data(&line) {
            continue;
        }
        let Some(words) = line.words() else { continue };
        if reader.scope != Scope::Preamble && is_opening(&words) {
            reader
                .builder
                .problems
                .add("a second dump starts here, and only the first is read");
            break;
        }
        match buffer_header(&words) {
            Some(header) => reader.buffer(&header, &mut lines)?,
            None => reader.text(&words),
        }
    }
    reader.finish();
    Ok(())
}

/// What a `key: value` line belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Preamble,
    Engine(usize),
    Requests(usize),
    /// Display state, module parameters and all else that says nothing of the hang.
    Elsewhere,
}

struct Reader<'a> {
    builder: &'a mut Builder,
    scope: Scope,
    platform: Option<Device>,
    /// These are listed before the engines' blocks.
    active: Vec<(Engine, Option<Process>)>,
    stray_data: bool,
}

impl Reader<'_> {
    /// Reports the first of a run of data lines that no buffer header precedes.
    fn skips_as_stray_data(&mut self, line: &Line) -> bool {
        let is_data = match line.bytes {
            // A title may be underlined with colons.
            [b':' | b'~', text @ ..] => {
                is_ascii85(text) && text.iter().any(|&byte| byte != b':') && text.len() >= 20
            }
            bytes => shapes::hex_row(bytes).is_some(),
        };
        if is_data && !self.stray_data {
            self.builder
                .problems
                .add("skipped data whose buffer header is missing or damaged");
        }
        self.stray_data = is_data;
        is_data
    }

    fn index_of(&self, engine: Option<Engine>) -> Option<usize> {
        self.builder
            .dump
            .engines
            .iter()
            .rposition(|state| Some(state.engine) == engine)
    }

    fn buffer(&mut self, header: &BufferHeader, lines: &mut Lines) -> io::Result<()> {
        self.scope = Scope::Elsewhere;
        if let Some(index) = self.index_of(header.engine) {
            let process = &mut self.builder.dump.engines[index].process;
            *process = process.take().or_else(|| header.process.clone());
        }
        body::read(self.builder, lines, header)
    }

    fn text(&mut self, words: &str) {
        if let Some(name) = block_name(words) {
            let index = self.builder.add_engine(engine_named(name), name);
            self.scope = index.map_or(Scope::Elsewhere, Scope::Engine);
        } else if let Some((owner, list)) = words
            .rsplit_once(" --- ")
            .filter(|_| self.scope != Scope::Preamble)
        {
            let index =
                strip_suffix(list, " requests").and_then(|_| self.index_of(engine_named(owner)));
            self.scope = index.map_or(Scope::Elsewhere, Scope::Requests);
        } else {
            match (self.scope, key_value(words)) {
                (Scope::Preamble, Some((key, value))) => self.preamble_entry(key, value),
                (Scope::Engine(index), Some((key, value))) => self.engine_entry(index, key, value),
                (Scope::Requests(index), _) => self.request(index, words),
                _ => {}
            }
        }
    }

    fn preamble_entry(&mut self, key: &str, value: &str) {
        let dump = &mut self.builder.dump;
        match key.to_ascii_lowercase().as_str() {
            "gpu hang" => {
                let summary = strip_prefix(value, "ecode ").unwrap_or(value);
                let summary = split_once(summary, ", action: ").map_or(summary, |(rest, _)| rest);
                let (summary, reason) = optional_tail(summary, ", reason: ");
                let (ecode, process) = optional_tail(summary, ", in ");
                // Some kernels put the reason after the process, with no key.
                let reason = reason
                    .or_else(|| Some(summary.split_once("], ").or(ecode.split_once(", "))?.1));
                dump.ecode = ecode.split(',').next().map(stored);
                dump.process = process.and_then(syntax::process);
                dump.reason = reason.map(stored);
            }
            "kernel" => dump.kernel = Some(stored(value)),
            "pci id" => self.builder.set_pci_id(value),
            "platform" => {
                self.platform = value.split('_').next().and_then(|name| name.parse().ok())
            }
            lower => match lower.strip_prefix("active process (on ring ") {
                Some(name) => {
                    if let Some(engine) = engine_named(name.trim_end_matches(')')) {
                        let entry = (engine, syntax::process(value));
                        self.builder.problems.push(
                            &mut self.active,
                            entry,
                            MAX_ENTRIES,
                            "processes",
                        );
                    }
                }
                None => self.builder.add_register(None, key, value),
            },
        }
    }

    fn engine_entry(&mut self, index: usize, key: &str, value: &str) {
        let state = &mut self.builder.dump.engines[index];
        let first_word = value
            .split(' ')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let remark = || {
            syntax::value_list(syntax::value(value)?.1)?
                .last()
                .map(|&offset| offset as u32)
        };
        match (key.to_ascii_lowercase().as_str(), first_word.as_str()) {
            ("hung", "1") | ("hangcheck", "hung") | ("hangcheck stall", "yes") => {
                state.hung = Some(Evidence::Flagged)
            }
            ("active context", _) => {
                state.process = syntax::process(value);
                // It is the last line of a block.
                self.scope = Scope::Elsewhere;
            }
            (key, _) if key.starts_with("elsp[") => self.request(index, value),
            // A GuC capture's own bookkeeping, which is written like registers.
            (key, _) if key.starts_with("i915-") || key.starts_with("guc-") => {}
            (lower, _) => {
                match lower {
                    "head" => state.request_head = remark(),
                    "tail" => state.request_tail = remark(),
                    _ => {}
                }
                self.builder.add_register(Some(index), key, value);
            }
        }
    }

    fn request(&mut self, index: usize, words: &str) {
        let requests = &mut self.builder.dump.engines[index].requests;
        if let Some(seqno) = shapes::request_seqno(words) {
            self.builder
                .problems
                .push(requests, seqno, MAX_ENTRIES, "requests");
        }
    }

    fn finish(self) {
        let from_ecode = self.builder.dump.ecode.as_deref().and_then(device_in_ecode);
        self.builder.settle_device(self.platform.or(from_ecode));
        let dump = &mut self.builder.dump;
        for state in dump
            .engines
            .iter_mut()
            .filter(|state| state.process.is_none())
        {
            let listed = self
                .active
                .iter()
                .find(|(engine, _)| *engine == state.engine);
            state.process = listed.and_then(|(_, process)| process.clone());
        }
        let named = dump
            .reason
            .as_deref()
            .map(engines_in_reason)
            .unwrap_or_default();
        let active: Vec<Engine> = self.active.iter().map(|&(engine, _)| engine).collect();
        verdict::judge_i915(dump, &named, &active);
        let process_of = |state: &EngineState| state.hung.and(state.process.clone());
        dump.process = dump
            .process
            .take()
            .or_else(|| dump.engines.iter().find_map(process_of));

        let Some(generation) = dump.device.map(Device::generation) else {
            return;
        };
        for buffer in &mut dump.buffers {
            // Processes got address spaces of their own with Gen6.
            buffer.global |= generation < Generation::GEN6;
            buffer.engine = buffer.engine.map(|engine| renumbered(engine, generation));
        }
        for state in &mut dump.engines {
            state.engine = renumbered(state.engine, generation);
        }
    }
}

fn optional_tail<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    split_once(text, separator).map_or((text, None), |(head, tail)| (head, Some(tail)))
}

/// Some 4.x kernels call the second video engine `vcs2`. No GPU before Gen11 has a third.
fn renumbered(engine: Engine, generation: Generation) -> Engine {
    if generation < Generation::GEN11 && engine == Engine::new(EngineClass::Video, 2) {
        Engine::new(EngineClass::Video, 1)
    } else {
        engine
    }
}

/// A three-part code starts with the major version, which leaves 4, 7 and 12 open.
fn device_in_ecode(ecode: &str) -> Option<Device> {
    match ecode.split(':').collect::<Vec<_>>()[..] {
        [version @ ("5" | "6" | "8" | "9" | "11"), _, _] => version.parse().ok(),
        _ => None,
    }
}

/// `Hang on rcs0, vcs0` or `No progress on render ring`.
fn engines_in_reason(reason: &str) -> Vec<Engine> {
    let names = split_once(reason, " on ").map_or("", |(_, names)| names);
    names.split(',').filter_map(engine_named).collect()
}
