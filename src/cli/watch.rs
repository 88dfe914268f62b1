//! Mapped files that change while they are read, as when a trace is recorded again under the same name.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::{fs, process, thread};

use signal_hook::consts::SIGBUS;
use signal_hook::iterator::Signals;

use super::pager::Pager;
use crate::capture::{Change, MappedFile};

/// Clones watch the same files.
#[derive(Clone, Default)]
pub(super) struct Watch(Arc<Mutex<Watched>>);

#[derive(Default)]
struct Watched {
    files: Vec<(String, Arc<MappedFile>)>,
    pager: Option<Pager>,
}

impl Watch {
    pub fn add(&self, name: String, file: Arc<MappedFile>) {
        static ONCE: Once = Once::new();
        // Without the handler, the run only lacks a message in a case that it could not survive anyway.
        ONCE.call_once(|| _ = self.end_run_on_bus_error());
        self.watched().files.push((name, file));
    }

    /// Stops watching a file that has been read to its end, unless it has changed by now.
    pub fn release(&self, file: &Arc<MappedFile>) {
        if file.change().is_none() {
            self.watched()
                .files
                .retain(|(_, other)| !Arc::ptr_eq(file, other));
        }
    }

    /// A last message must wait for this pager to end.
    pub fn share_screen_with(&self, pager: Option<Pager>) {
        self.watched().pager = pager;
    }

    pub fn is_any_overwritten(&self) -> bool {
        let files = &self.watched().files;
        files
            .iter()
            .any(|(_, file)| file.change() == Some(Change::Overwritten))
    }

    /// Each file that has changed, with the message that says so.
    pub fn changes(&self) -> Vec<(Change, String)> {
        let describe = |(name, file): &(String, Arc<MappedFile>)| {
            let change = file.change()?;
            let words = match change {
                Change::Grown => "grew while it was being read; what was added is left out",
                Change::Overwritten => {
                    "changed while it was being read, so the output may be cut short or wrong; run this again"
                }
            };
            Some((change, format!("{name}: the file {words}")))
        };
        self.watched().files.iter().filter_map(describe).collect()
    }

    /// Reading a map past the new end of its file raises SIGBUS, and the thread that did so cannot go on.
    /// Another thread then gives back the terminal, says why, and ends the run.
    fn end_run_on_bus_error(&self) -> io::Result<()> {
        retire_runtime_handler()?;
        let (mut signals, watch) = (Signals::new([SIGBUS])?, self.clone());
        let wait = move || {
            if signals.forever().next().is_some() {
                watch.end_run();
            }
        };
        thread::Builder::new().spawn(wait).map(drop)
    }

    fn end_run(&self) -> ! {
        #[cfg(feature = "tui")]
        crate::tui::give_back();
        let pager = self.watched().pager.clone();
        let _ = pager.map(|pager| pager.wait());
        let mut messages: Vec<_> = self.changes().into_iter().map(|(_, words)| words).collect();
        if messages.is_empty() {
            messages.push(
                "a mapped file could no longer be read; it changed, or its disk failed".into(),
            );
        }
        for message in messages {
            let _ = writeln!(io::stderr(), "aubscope: {message}");
        }
        process::exit(1)
    }

    fn watched(&self) -> MutexGuard<'_, Watched> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Rust's runtime catches SIGBUS to tell of stack overflows. At any other SIGBUS it restores the default action,
/// which would also remove a handler that was added later. So it is given that signal first.
fn retire_runtime_handler() -> io::Result<()> {
    let status = fs::read_to_string("/proc/self/status")?;
    let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:"));
    let caught = caught.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    if caught.is_some_and(|mask| mask >> (SIGBUS - 1) & 1 != 0) {
        signal_hook::low_level::raise(SIGBUS)?;
    }
    Ok(())
}
