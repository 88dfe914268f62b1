//! The program that shows long output a screen at a time.

use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use signal_hook::consts::SIGINT;

use crate::text::printable;

/// Clones are the same pager.
#[derive(Clone)]
pub(super) struct Pager {
    name: Arc<str>,
    child: Arc<Mutex<Child>>,
    was_interrupted: Arc<AtomicBool>,
    /// From then on, Ctrl-C ends the run again.
    has_ended: Arc<AtomicBool>,
}

pub(super) enum Exit {
    /// The user has seen all that they wanted.
    Left,
    Failed(String),
}

impl Pager {
    /// `$PAGER`, or else less. `None` if that is empty or less is not installed.
    pub fn start() -> Option<Self> {
        let (name, mut command) = match env::var_os("PAGER") {
            Some(line) if line.as_encoded_bytes().trim_ascii().is_empty() => return None,
            Some(line) => (printable(line.as_encoded_bytes()), in_shell(line)),
            None => {
                let mut less = Command::new("less");
                less.arg("-FRSi");
                ("less".into(), less)
            }
        };
        // Without R, `PAGER=less` would show colours as escape codes.
        if env::var_os("LESS").is_none() {
            command.env("LESS", "FRSi");
        }
        let child = command.stdin(Stdio::piped()).spawn().ok()?;
        // Ctrl-C stops a search in less. Dying of it would leave less and the shell sharing the terminal.
        let (was_interrupted, has_ended) = (Arc::default(), Arc::default());
        let _ = signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&has_ended));
        let _ = signal_hook::flag::register(SIGINT, Arc::clone(&was_interrupted));
        Some(Self {
            name: name.into(),
            child: Arc::new(Mutex::new(child)),
            was_interrupted,
            has_ended,
        })
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.child().stdin {
            Some(pipe) => pipe.write_all(bytes),
            None => Err(ErrorKind::BrokenPipe.into()),
        }
    }

    /// Ends its input, and waits for it to give back the screen.
    pub fn wait(&self) -> io::Result<Exit> {
        let status = self.child().wait()?;
        self.has_ended.store(true, Ordering::Relaxed);
        // Some pagers are left with Ctrl-C, and then report a failure.
        Ok(
            if status.success() || self.was_interrupted.load(Ordering::Relaxed) {
                Exit::Left
            } else {
                Exit::Failed(format!("the pager `{}` failed ({status})", self.name))
            },
        )
    }

    fn child(&self) -> MutexGuard<'_, Child> {
        self.child.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The trap keeps the shell waiting for the pager through a Ctrl-C.
fn in_shell(line: OsString) -> Command {
    let mut script = OsString::from("trap : INT; ");
    script.push(line);
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(script);
    shell
}
