//! The single messages that i915 and Xe log about a hang.

use super::{LoggedHang, prefix};
use crate::capture::dump::headline::{Headline, engines_in_reason};
use crate::capture::dump::lines::Lines;
use crate::capture::dump::page_fault::faulting_class;
use crate::capture::dump::syntax::engine_named;
use crate::capture::dump::syntax::{self, split_once, stored};
use crate::capture::dump::{Access, Driver, FaultSource, PageFault};
use crate::device::Engine;

/// A fault is one message of several lines, which are at most this many.
const FAULT_LINES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Headline,
    Fault,
    MemoryError,
    Reset,
    ChipReset,
    /// i915 names the context that it blames.
    Guilty,
    Timeout,
    DumpSaved,
}

/// Each message, as a hang of which nothing else is known.
pub(super) fn all(mut lines: Lines<'_>) -> impl Iterator<Item = LoggedHang> {
    let (mut card, mut seconds) = (None, None);
    std::iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            let Some(mut words) = line.words() else {
                continue;
            };
            if let Some(named) = prefix::card(&words) {
                (card, seconds) = (Some(named), prefix::seconds(&words));
            }
            let is_fault = opens_fault(&words);
            if is_fault {
                join_fault_lines(&mut words, &mut lines);
            }
            if let Some(mut message) = read(&words, line.number) {
                // Only a message's first line has a prefix, and a fault's first line is empty.
                if is_fault {
                    message.card = message.card.or_else(|| card.clone());
                    message.seconds = message.seconds.or(seconds);
                }
                return Some(message);
            }
        }
    })
}

fn opens_fault(words: &str) -> bool {
    let lower = words.to_ascii_lowercase();
    ["asid: ", "faulted address: ", "unexpected fault"]
        .iter()
        .any(|opening| lower.contains(opening))
}

fn join_fault_lines(words: &mut String, lines: &mut Lines<'_>) {
    #[rustfmt::skip]
    const KEYS: [&str; 11] = [
        "vfid:", "pdata:", "faulted address:", "faulttype:", "accesstype:", "faultlevel:",
        "engineclass:", "engineinstance:", "gt:", "addr:", "address space",
    ];
    for _ in 0..FAULT_LINES {
        let is_new_field = |text: &String| {
            let has = |text: &str, key: &str| split_once(text, key).is_some();
            KEYS.iter().any(|key| has(text, key) && !has(words, key))
        };
        let Some(line) = lines.next_if(|line| line.words().as_ref().is_some_and(is_new_field))
        else {
            return;
        };
        words.extend([" ".to_owned(), line.words().unwrap_or_default()]);
    }
}

/// The message in `words`, if it is about a hang.
pub(super) fn read(words: &str, line: usize) -> Option<LoggedHang> {
    let text = Text {
        words,
        lower: words.to_ascii_lowercase(),
    };
    let message = i915(&text).or_else(|| xe(&text))?;
    Some(LoggedHang {
        line,
        card: prefix::card(words),
        seconds: prefix::seconds(words),
        class: message.engine.map(Engine::class).or(message.class),
        ..message
    })
}

/// The job's number in Xe's `seqno=9, lrc_seqno=9`.
pub(super) fn seqno(words: &str) -> Option<u32> {
    let (_, rest) = split_once(words, " seqno=")?;
    first_word(rest).parse().ok()
}

/// A line, searched without regard to letter case.
struct Text<'a> {
    words: &'a str,
    lower: String,
}

impl<'a> Text<'a> {
    fn has(&self, phrase: &str) -> bool {
        self.lower.contains(phrase)
    }

    fn from(&self, phrase: &str) -> Option<&'a str> {
        Some(&self.words[self.lower.find(phrase)?..])
    }

    fn after(&self, phrase: &str) -> Option<&'a str> {
        Some(&self.from(phrase)?[phrase.len()..])
    }

    fn number(&self, key: &str) -> Option<u32> {
        first_word(self.after(key)?).parse().ok()
    }

    fn address(&self, key: &str) -> Option<u64> {
        let (address, _) = syntax::value(first_word(self.after(key)?))?;
        Some(address)
    }
}

/// syslog writes a line break within a message as `#012`, so no space need end a value.
fn first_word(text: &str) -> &str {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.next().unwrap_or_default()
}

fn blank(driver: Driver, kind: Kind) -> LoggedHang {
    LoggedHang {
        line: 0,
        driver,
        card: None,
        engine: None,
        class: None,
        process: None,
        reason: None,
        ecode: None,
        fault: None,
        faults: 0,
        guc_id: None,
        seqno: None,
        dump_card: None,
        space_id: None,
        seconds: None,
        kinds: vec![kind],
    }
}

fn logged_fault(address: Option<u64>) -> PageFault {
    PageFault::at(address, FaultSource::KernelLog)
}

fn i915(text: &Text<'_>) -> Option<LoggedHang> {
    let of_kind = |kind| blank(Driver::I915, kind);
    if let Some(headline) = i915_headline(text) {
        Some(headline)
    } else if let Some((before, _)) = split_once(text.words, " context reset due to gpu hang") {
        Some(LoggedHang {
            process: syntax::process(without_prefix(before)),
            ..of_kind(Kind::Guilty)
        })
    } else if text.has("unexpected fault") && text.has("address space") {
        let written = first_word(text.after("addr: ")?).replace('_', "");
        Some(LoggedHang {
            fault: Some(PageFault {
                global: text.has("ggtt"),
                ..logged_fault(syntax::hex(&written))
            }),
            faults: 1,
            ..of_kind(Kind::Fault)
        })
    } else if let Some(fence) = text.after("fence expiration time out i915-") {
        // As in `0000:00:02.0:name[12]:4c!`.
        let owner = fence
            .split_once('.')
            .and_then(|(_, rest)| rest.split_once(':'));
        let process = owner.and_then(|(_, owner)| syntax::process(owner));
        Some(LoggedHang {
            process: process.filter(|process| process.pid.is_some()),
            reason: Some("a request ran past its time limit".into()),
            ..of_kind(Kind::Timeout)
        })
    } else if text.has("gpu crash dump saved to") || text.has("gpu error state saved to") {
        Some(LoggedHang {
            dump_card: text.number("/sys/class/drm/card"),
            ..of_kind(Kind::DumpSaved)
        })
    } else {
        i915_reset(text)
    }
}

/// `name[pid]` from the end of a line. A name may hold spaces and colons.
fn without_prefix(words: &str) -> &str {
    let name_end = words.rfind('[').unwrap_or(words.len());
    let ends = ["] ", ": "].map(|end| words[..name_end].rfind(end).map_or(0, |at| at + end.len()));
    &words[ends[0].max(ends[1])..]
}

fn i915_headline(text: &Text<'_>) -> Option<LoggedHang> {
    let opening = text.from("gpu hang: ecode ");
    let headline = Headline::parse(opening.or_else(|| text.from("page fault @ "))?)?;
    // Other programs log page faults in the same words.
    if headline.ecode.is_none() && headline.engines.is_empty() && !text.has("i915") {
        return None;
    }
    let classes = headline.ecode.iter().flat_map(|ecode| &ecode.classes);
    Some(LoggedHang {
        engine: headline.engines.first().copied(),
        class: classes.copied().next(),
        process: headline.process,
        reason: headline.reason,
        ecode: headline.ecode,
        fault: headline.fault_address.map(|at| logged_fault(Some(at))),
        faults: headline.fault_address.is_some().into(),
        ..blank(Driver::I915, Kind::Headline)
    })
}

/// `Resetting rcs0 for preemption time out` or `Resetting chip after gpu hang`.
fn i915_reset(text: &Text<'_>) -> Option<LoggedHang> {
    let rest = text.after("resetting ")?;
    let (name, reason) = split_once(rest, " for ").or_else(|| split_once(rest, " after "))?;
    let (engine, kind) = if name.eq_ignore_ascii_case("chip") {
        if !text.has("i915") && !text.has("[drm]") {
            return None;
        }
        (engines_in_reason(reason).first().copied(), Kind::ChipReset)
    } else {
        (Some(engine_named(name)?), Kind::Reset)
    };
    Some(LoggedHang {
        engine,
        reason: Some(stored(reason)),
        ..blank(Driver::I915, kind)
    })
}

fn xe(text: &Text<'_>) -> Option<LoggedHang> {
    let of_queue = |kind, reason: &str| {
        let class = text.after("class=").map(first_word);
        LoggedHang {
            class: class.and_then(engine_named).map(Engine::class),
            guc_id: text.number("guc_id="),
            reason: Some(reason.to_owned()),
            ..blank(Driver::Xe, kind)
        }
    };
    if text.has("faulted address: ") || text.has("fault response: unsuccessful") {
        Some(fault(text))
    } else if text.has("engine memory cat error") {
        Some(LoggedHang {
            fault: Some(logged_fault(None)),
            ..of_queue(Kind::MemoryError, "a memory access failed")
        })
    } else if text.has("engine reset: ") && (text.has("guc_id=") || text.has("engine_class=")) {
        Some(of_queue(Kind::Reset, "the GuC reset the engine"))
    } else if let Some(job) = text.after("timedout job: ") {
        Some(LoggedHang {
            process: split_once(job, " in ").and_then(|(_, name)| syntax::process(name)),
            seqno: seqno(text.words),
            ..of_queue(Kind::Timeout, "a job timed out")
        })
    } else if text.has("schedule disable failed to respond") {
        Some(of_queue(Kind::Timeout, "the GuC did not stop the queue"))
    } else if text.has("xe device coredump has been created")
        || text.has("check your /sys/class/drm/")
    {
        Some(LoggedHang {
            dump_card: text.number("/sys/class/drm/card"),
            ..blank(Driver::Xe, Kind::DumpSaved)
        })
    } else {
        None
    }
}

/// A log that went through `grep` keeps the kernel's response and loses the address.
fn fault(text: &Text<'_>) -> LoggedHang {
    let address = text.address("faulted address: ");
    // Intel's out-of-tree i915 describes a fault as Xe does, but splits the address.
    let written = text.after("faulted address: ").map(first_word);
    let is_i915 = text.has("i915 ") || written.is_some_and(|address| address.contains('_'));
    let driver = if is_i915 { Driver::I915 } else { Driver::Xe };
    LoggedHang {
        class: text.number("engineclass: ").and_then(faulting_class),
        space_id: text.number("asid: "),
        fault: Some(PageFault {
            access: text.number("accesstype: ").and_then(Access::numbered),
            ..logged_fault(address)
        }),
        faults: address.is_some().into(),
        reason: Some("a memory access failed".into()),
        ..blank(driver, Kind::Fault)
    }
}
