//! What stands before a message in a kernel log: its time and its card.

use memchr::memmem;

use crate::capture::dump::RECOGNITION_WINDOW;
use crate::capture::dump::syntax::split_once;

/// Whether `text` looks like a kernel log, whatever it tells of.
pub(super) fn is_kernel_log(text: &[u8]) -> bool {
    let start = &text[..text.len().min(RECOGNITION_WINDOW)];
    let signs = ["] Linux version ", " kernel: ", "[drm] "];
    signs
        .iter()
        .any(|sign| memmem::find(start, sign.as_bytes()).is_some())
}

/// The PCI address in `xe 0000:03:00.0: …` or `i915 0000:00:02.0: …`.
pub(super) fn card(words: &str) -> Option<String> {
    let is_address = |word: &&str| {
        let lengths: Vec<usize> = word.split([':', '.']).map(str::len).collect();
        lengths == [4, 2, 2, 1, 0]
            && word
                .chars()
                .all(|c| c.is_ascii_hexdigit() || matches!(c, ':' | '.'))
    };
    let (_, rest) = split_once(words, "xe ").or_else(|| split_once(words, "i915 "))?;
    let address = rest.split(' ').next().filter(is_address)?;
    Some(address.trim_end_matches(':').to_ascii_lowercase())
}

/// The whole seconds since boot in `[ 812.104466]`, or else since midnight in `09:41:36`.
pub(super) fn seconds(words: &str) -> Option<u32> {
    let since_boot = || {
        let (stamp, _) = words.split_once('[')?.1.split_once(']')?;
        stamp.trim().split_once('.')?.0.parse().ok()
    };
    since_boot().or_else(|| words.split([' ', 'T', '[']).find_map(time_of_day))
}

fn time_of_day(word: &str) -> Option<u32> {
    let mut parts = word.get(..8)?.split(':');
    let mut next = || -> Option<u32> { parts.next().filter(|part| part.len() == 2)?.parse().ok() };
    Some(next()? * 3600 + next()? * 60 + next()?)
}
