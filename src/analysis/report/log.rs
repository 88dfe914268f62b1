//! Reads the statistics in shader-db's output, and in what Mesa's compilers print under `INTEL_DEBUG`.

use memchr::memmem::Finder;
use rustc_hash::{FxHashMap, FxHashSet};
use sha1::{Digest, Sha1};

use super::programs::{
    BYTES, CONSTANTS, FILLS, NON_SSA, Programs, REGISTERS, SPILLS, Title, full_name,
};
use crate::text::{printable, without_colours};

const STATISTICS_MARK: &str = " shader:";
const HEADING_MARK: &str = "Native code for ";
/// Beyond this a sum of figures would no longer be exact.
const MAX_FIGURE: f64 = (1u64 << 53) as f64;

/// Stages as an `INTEL_DEBUG` heading words them, and as shader-db's lines do.
const STAGES: [(&str, &str); 15] = [
    ("vertex", "VS"),
    ("tessellation control", "TCS"),
    ("tessellation evaluation", "TES"),
    ("geometry", "GS"),
    ("fragment", "FS"),
    ("compute", "CS"),
    ("kernel", "CL"),
    ("task", "TASK"),
    ("mesh", "MESH"),
    ("raygen", "RGEN"),
    ("any hit", "RAHIT"),
    ("closest hit", "RCHIT"),
    ("miss", "RMISS"),
    ("intersection", "RINT"),
    ("callable", "RCALL"),
];

/// Lines of one kind that were not taken as they stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lines {
    pub count: usize,
    /// Counted from 1.
    pub first: usize,
}

impl Lines {
    fn add(&mut self, number: usize) {
        if self.count == 0 {
            self.first = number;
        }
        self.count += 1;
    }
}

#[derive(Debug, Default)]
pub(crate) struct Log {
    pub programs: Programs,
    /// They give other figures to a name and stage that an earlier line had.
    pub repeats: Lines,
    /// They hold an item that reads as a figure, but not as a number; or statistics with no name.
    pub damaged: Lines,
}

impl Log {
    /// Where a file holds both kinds of line, they tell of the same programs, and shader-db's count.
    pub fn read(bytes: &[u8]) -> Self {
        let (mut shader_db, mut debug) = (Self::default(), DebugLog::default());
        let mut seconds = None;
        // Listings make up most of a debug log, and are not worth tidying.
        let words = ["shader", "Thread"].map(Finder::new);
        let lines = (1..).zip(bytes.split(|&byte| byte == b'\n'));
        for (number, line) in
            lines.filter(|(_, line)| words.iter().any(|word| word.find(line).is_some()))
        {
            for line in String::from_utf8_lossy(line).split('\r') {
                let line = plain(line);
                if let Some(time) = thread_seconds(&line) {
                    *seconds.get_or_insert(0.0) += time;
                } else if let Some((_, heading)) = line.split_once(HEADING_MARK) {
                    debug.heading = Heading::parse(heading);
                } else if let Some((before, items)) = line.rsplit_once(STATISTICS_MARK) {
                    match shader_db_title(before).filter(|_| !items.contains(" instructions. ")) {
                        Some(title) => shader_db.add(number, title, items),
                        None => debug.add(number, before, items),
                    }
                }
            }
        }
        let mut log = if shader_db.programs.is_empty() {
            debug.log
        } else {
            shader_db
        };
        log.programs.seconds = seconds;
        log
    }

    fn add(&mut self, number: usize, title: Title, items: &str) {
        let items = Items::parse(items);
        // Compilers' warnings have the same shape, with words for statistics.
        if items.figures.is_empty() {
            return;
        }
        if items.is_damaged {
            self.damaged.add(number);
        }
        let scheduled = items.scheduled.map(String::from);
        if self.programs.add(title, &items.figures, scheduled) {
            self.repeats.add(number);
        }
    }
}

/// A line that is safe to print, with single spaces between its words and no word processor's dashes.
fn plain(line: &str) -> String {
    let is_plain = line.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain && !line.contains("  ") {
        return line.into();
    }
    let line = without_colours(line).replace(['–', '—'], "-");
    let words = line.split(|c: char| c.is_whitespace() || c == '\u{feff}');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    printable(words.join(" ").as_bytes())
}

fn number(text: &str) -> Option<f64> {
    let is_decimal = text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.'));
    text.parse()
        .ok()
        .filter(|number| is_decimal && *number <= MAX_FIGURE)
}

/// `Thread 3 took 12.34 seconds and compiled …`
fn thread_seconds(line: &str) -> Option<f64> {
    let words: Vec<&str> = line.split_once("Thread ")?.1.split(' ').take(4).collect();
    match *words {
        [_, "took", seconds, "seconds"] => number(seconds),
        _ => None,
    }
}

/// `NAME - STAGE`. Whatever stands before the name is another program's, such as a time stamp.
fn shader_db_title(text: &str) -> Option<Title> {
    let (before, stage) = text.rsplit_once(" - ")?;
    Some(Title {
        name: before.rsplit(' ').next()?.into(),
        stage: stage.into(),
    })
}

#[derive(Default)]
struct Items<'a> {
    figures: Vec<(&'a str, f64)>,
    scheduled: Option<&'a str>,
    is_damaged: bool,
}

impl<'a> Items<'a> {
    /// shader-db's lines have commas between items; `INTEL_DEBUG`'s mostly have full stops.
    fn parse(text: &'a str) -> Self {
        let mut items = Self::default();
        for item in text.split(',').flat_map(|part| part.split(". ")) {
            let item = item.trim().trim_end_matches('.');
            let words: Vec<&str> = item.split(' ').take(7).collect();
            match *words {
                ["scheduled", "with", "mode", mode] => items.scheduled = Some(mode),
                ["Promoted", count, "constants"] => items.push(CONSTANTS, count),
                ["compacted" | "Compacted", _, "to", size, "bytes", ..] => items.push(BYTES, size),
                ["GRF", "registers:", count] => items.push(REGISTERS, count),
                ["Non-SSA", "regs", "(after", "NIR):", count] => items.push(NON_SSA, count),
                [counts, "spills:fills"] => {
                    let (spills, fills) = counts.split_once(':').unwrap_or_default();
                    items.push(SPILLS, spills);
                    items.push(FILLS, fills);
                }
                [value, name] => items.push(full_name(name), value),
                _ => {}
            }
        }
        items
    }

    fn push(&mut self, name: &'a str, value: &str) {
        match number(value) {
            Some(value) => self.figures.push((name, value)),
            None => self.is_damaged = true,
        }
    }
}

/// `Native code for LABEL STAGE shader NAME (src_hash 0x…) (sha1 …)`. From Mesa 26 the hash is `(blake3 …)`.
struct Heading {
    name: String,
    stage: &'static str,
    code_hash: Option<String>,
}

impl Heading {
    fn parse(text: &str) -> Option<Self> {
        let note = |mark: &str| Some(text.split_once(mark)?.1.split_once(')')?.0);
        let (label, stage, rest) = STAGES.iter().find_map(|(words, stage)| {
            let (label, rest) = text.split_once(&format!(" {words} shader"))?;
            Some((label, *stage, rest))
        })?;
        let name = rest.split(" (").next()?.trim().trim_end_matches(':');
        // Vulkan's shaders have no names. Their source's hash at least survives a change to the compiler.
        let name = match (label, name) {
            ("unnamed", "") => note("(src_hash ").unwrap_or(label).into(),
            ("unnamed", name) | (name, "") => name.into(),
            (label, name) => format!("{label}/{name}"),
        };
        Some(Self {
            name,
            stage,
            code_hash: note("(sha1 ")
                .or_else(|| note("(blake3 "))
                .map(String::from),
        })
    }
}

#[derive(Default)]
struct DebugLog {
    log: Log,
    /// Of the statistics that come next.
    heading: Option<Heading>,
    /// How many binaries each title has had.
    variants: FxHashMap<Fingerprint, usize>,
    /// Each title with each of its binaries.
    seen: FxHashSet<Fingerprint>,
}

/// Stands for some lines of text in far less memory.
type Fingerprint = [u8; 20];

fn fingerprint(lines: &[&str]) -> Fingerprint {
    Sha1::digest(lines.join("\n")).into()
}

impl DebugLog {
    /// Drivers compile a shader again for other state. Each new binary is a variant, named by its turn.
    fn add(&mut self, number: usize, before: &str, items: &str) {
        let width = before.rsplit(' ').next().unwrap_or_default();
        if !width.starts_with("SIMD") && width != "vec4" {
            return;
        }
        let Some(Heading {
            name,
            stage,
            code_hash,
        }) = self.heading.take()
        else {
            return self.log.damaged.add(number);
        };
        let stage = format!("{stage} {width}");
        if code_hash.is_some_and(|hash| !self.seen.insert(fingerprint(&[&name, &stage, &hash]))) {
            return;
        }
        let turn = self
            .variants
            .entry(fingerprint(&[&name, &stage]))
            .or_default();
        let mut title = Title { name, stage };
        *turn += 1;
        if *turn > 1 {
            title.name += &format!("#{turn}");
        }
        self.log.add(number, title, items);
    }
}
