//! Standard output, through a pager on a terminal.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

const DEFAULT_PAGER: &str = "less -FRSi";

pub(super) struct Console {
    writer: BufWriter<Box<dyn Write + Send>>,
    wants_pager: bool,
    pager: Option<Child>,
}

impl Console {
    /// The pager starts at the first write, so that an early error never opens one.
    pub fn new(may_page: bool) -> Self {
        Self {
            wants_pager: may_page && io::stdout().is_terminal(),
            ..Self::to(Box::new(io::stdout()))
        }
    }

    pub fn to(writer: Box<dyn Write + Send>) -> Self {
        Self {
            writer: BufWriter::with_capacity(32 << 10, writer),
            wants_pager: false,
            pager: None,
        }
    }

    /// Whether a pager has the screen, so that messages must wait.
    pub fn is_paging(&self) -> bool {
        self.pager.is_some()
    }

    /// Flushes, and waits until the user leaves the pager.
    pub fn close(&mut self) -> io::Result<()> {
        let flushed = self.writer.flush();
        drop(std::mem::replace(
            self.writer.get_mut(),
            Box::new(io::sink()),
        ));
        if let Some(mut pager) = self.pager.take() {
            pager.wait()?;
        }
        flushed
    }

    /// Where the pager cannot be started, the text goes to the terminal.
    fn start_pager(&mut self) -> Option<()> {
        let words = shlex::split(&env::var("PAGER").unwrap_or_else(|_| DEFAULT_PAGER.into()))?;
        let (program, arguments) = words.split_first()?;
        let mut command = Command::new(program);
        // Without R, `PAGER=less` would show colours as escape codes.
        if env::var_os("LESS").is_none() {
            command.env("LESS", "FRSi");
        }
        let pager = self
            .pager
            .insert(command.args(arguments).stdin(Stdio::piped()).spawn().ok()?);
        *self.writer.get_mut() = Box::new(pager.stdin.take()?);
        // Ctrl-C stops a search in less. Dying of it would leave less and the shell sharing the terminal.
        signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default())
            .ok()
            .map(drop)
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.wants_pager) {
            self.start_pager();
        }
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
