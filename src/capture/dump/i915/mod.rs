//! i915 error states.

mod body;
mod shapes;

use std::io;

use super::builder::{Builder, MAX_ENTRIES};
use super::headline::Headline;
use super::lines::{Line, Lines};
use super::payload::is_ascii85;
use super::syntax::{
    self, engine_named, key_value, split_once, stored, strip_prefix, strip_suffix,
};
use super::{
    Access, Ecode, EngineState, Evidence, FaultSource, PageFault, Process, RECOGNITION_WINDOW,
    verdict,
};
use crate::device::{Device, Engine, EngineClass, Generation};
use shapes::{BufferHeader, block_name, buffer_header};

/// A line that only an i915 error state has.
pub(super) fn is_landmark(words: &str) -> bool {
    block_name(words).and_then(engine_named).is_some() || buffer_header(words).is_some()
}

/// The line that the oldest error states start with.
pub(super) fn is_time(words: &str) -> bool {
    strip_prefix(words, "time: ")
        .and_then(|time| split_once(strip_suffix(time, " us")?, " s "))
        .is_some()
}

/// A line that follows the headline in an error state, and not in a log.
pub(super) fn is_preamble(words: &str) -> bool {
    let keys = ["pci id: ", "platform: ", "active process "];
    let release = strip_prefix(words, "kernel: ");
    keys.iter().any(|key| strip_prefix(words, key).is_some())
        || release.is_some_and(|release| release.starts_with(|c: char| c.is_ascii_digit()))
}

/// The text before the first block of registers or buffer.
pub(super) fn above_first_landmark(text: &[u8]) -> &[u8] {
    let text = &text[..text.len().min(RECOGNITION_WINDOW)];
    let mut lines = Lines::new(text, usize::MAX);
    lines.find(|line| line.words().is_some_and(|words| is_landmark(&words)));
    &text[..text.len() - lines.left()]
}

pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> io::Result<()> {
    let mut reader = Reader {
        builder,
        scope: Scope::Preamble,
        platform: None,
        named: Vec::new(),
        active: Vec::new(),
        stray_data: false,
    };
    while let Some(line) = lines.next() {
        reader.builder.problems.line = line.number;
        if reader.skips_as_stray_data(&line) {
            continue;
        }
        let Some(words) = line.words() else { continue };
        let headline = Headline::parse(&words);
        if reader.scope != Scope::Preamble && (headline.is_some() || is_time(&words)) {
            reader
                .builder
                .problems
                .add("a second dump starts here, and only the first is read");
            break;
        }
        match (headline, buffer_header(&words)) {
            (Some(headline), _) => reader.headline(headline),
            (None, Some(header)) => reader.buffer(&header, &mut lines)?,
            (None, None) => reader.text(&words),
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
    /// The engines that the headline names.
    named: Vec<Engine>,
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

    fn headline(&mut self, headline: Headline) {
        let dump = &mut self.builder.dump;
        dump.ecode = headline.ecode.as_ref().map(Ecode::to_string);
        (dump.process, dump.reason) = (headline.process, headline.reason);
        dump.fault =
            (headline.fault_address).map(|at| PageFault::at(Some(at), FaultSource::Headline));
        self.named = headline.engines;
    }

    fn preamble_entry(&mut self, key: &str, value: &str) {
        let dump = &mut self.builder.dump;
        match key.to_ascii_lowercase().as_str() {
            "fault addr" => {
                let address = syntax::value(value).map(|(address, _)| address);
                let fault = PageFault::at(address, FaultSource::Headline);
                dump.fault = dump.fault.or(Some(fault));
                self.builder.add_register(None, key, value);
            }
            "fault access" => {
                if let Some(fault) = &mut dump.fault {
                    fault.access = value.parse().ok().and_then(Access::numbered);
                }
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
        let active: Vec<Engine> = self.active.iter().map(|&(engine, _)| engine).collect();
        verdict::judge_i915(dump, &self.named, &active);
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

/// Some 4.x kernels call the second video engine `vcs2`. No GPU before Gen11 has a third.
fn renumbered(engine: Engine, generation: Generation) -> Engine {
    if generation < Generation::GEN11 && engine == Engine::new(EngineClass::Video, 2) {
        Engine::new(EngineClass::Video, 1)
    } else {
        engine
    }
}

/// The major version in a code leaves 4, 7 and 12 open.
fn device_in_ecode(ecode: &str) -> Option<Device> {
    let version = Ecode::parse(ecode)
        .version
        .filter(|version| [5, 6, 8, 9, 11].contains(version))?;
    version.to_string().parse().ok()
}
