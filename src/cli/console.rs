//! The terminal: standard output through a pager, and progress on standard error.

use std::io::{self, BufWriter, ErrorKind, IoSlice, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::pager::{Exit, Pager};
use super::watch::Watch;

/// How much of the output is kept, to print it after all if the pager fails.
const KEPT_BYTES: usize = 16 << 20;
/// Work that ends sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

pub(super) struct Console {
    writer: BufWriter<Outlet>,
}

/// Where the buffered text goes.
struct Outlet {
    direct: Box<dyn Write + Send>,
    wants_pager: bool,
    pager: Option<Pager>,
    /// All that the pager has been given, while that is within [`KEPT_BYTES`].
    kept: Option<Vec<u8>>,
    /// Whether the user has left the pager, and so wants no more.
    is_closed: bool,
    complaint: Option<String>,
    watch: Watch,
}

impl Console {
    /// The pager starts at the first write, so that an early error never opens one.
    pub fn new(may_page: bool) -> Self {
        let mut console = Self::to(Box::new(io::stdout()));
        console.writer.get_mut().wants_pager = may_page && io::stdout().is_terminal();
        console
    }

    pub fn to(writer: Box<dyn Write + Send>) -> Self {
        let outlet = Outlet {
            direct: writer,
            wants_pager: false,
            pager: None,
            kept: Some(Vec::new()),
            is_closed: false,
            complaint: None,
            watch: Watch::default(),
        };
        Self {
            writer: BufWriter::with_capacity(32 << 10, outlet),
        }
    }

    /// Writing fails once a file that this watches has been overwritten.
    pub fn watch(&self) -> &Watch {
        &self.writer.get_ref().watch
    }

    /// Whether a pager has the screen, so that messages must wait.
    pub fn is_paging(&self) -> bool {
        self.writer.get_ref().pager.is_some()
    }

    /// Writes and flushes, in one call to the system where that can be.
    pub fn write_at_once(&mut self, mut pieces: &mut [IoSlice<'_>]) -> io::Result<()> {
        let outlet = self.writer.get_ref();
        if outlet.wants_pager || outlet.pager.is_some() {
            pieces.iter().try_for_each(|piece| self.write_all(piece))?;
            return self.flush();
        }
        self.flush()?;
        let outlet = self.writer.get_mut();
        IoSlice::advance_slices(&mut pieces, 0);
        while !pieces.is_empty() {
            match outlet.direct.write_vectored(pieces) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(length) => IoSlice::advance_slices(&mut pieces, length),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        outlet.is_closed |= outlet.watch.is_any_overwritten();
        outlet.flush()
    }

    /// Flushes, and waits until the user leaves the pager.
    pub fn close(&mut self) -> io::Result<()> {
        let flushed = self.writer.flush();
        let outlet = self.writer.get_mut();
        let left = outlet.leave_pager().and_then(|()| outlet.direct.flush());
        outlet.is_closed = true;
        flushed.and(left)
    }

    /// Why the pager was passed over.
    pub fn take_complaint(&mut self) -> Option<String> {
        self.writer.get_mut().complaint.take()
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let outlet = self.writer.get_mut();
        if std::mem::take(&mut outlet.wants_pager) {
            outlet.pager = Pager::start();
            outlet.watch.share_screen_with(outlet.pager.clone());
        }
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Outlet {
    fn page(&mut self, pager: &Pager, bytes: &[u8]) -> io::Result<()> {
        self.kept
            .take_if(|kept| kept.len() + bytes.len() > KEPT_BYTES);
        self.kept.iter_mut().for_each(|kept| kept.extend(bytes));
        if pager.write(bytes).is_err() {
            self.leave_pager()?;
        }
        Ok(())
    }

    fn leave_pager(&mut self) -> io::Result<()> {
        let Some(pager) = self.pager.take() else {
            return Ok(());
        };
        match (pager.wait()?, self.kept.take()) {
            (Exit::Left, _) => self.is_closed = true,
            (Exit::Failed(why), Some(kept)) => {
                self.complaint = Some(format!("{why}, so the output went to the terminal"));
                self.direct.write_all(&kept)?;
            }
            (Exit::Failed(why), None) => {
                self.is_closed = true;
                return Err(io::Error::other(format!("{why}; try --no-pager")));
            }
        }
        Ok(())
    }
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.pager.clone() {
            _ if self.is_closed => return Err(ErrorKind::BrokenPipe.into()),
            Some(pager) => self.page(&pager, bytes)?,
            None => self.direct.write_all(bytes)?,
        }
        // A write is where a run waits, for as long as someone reads, and so is when most files change.
        if self.watch.is_any_overwritten() {
            self.is_closed = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_closed {
            return Err(ErrorKind::BrokenPipe.into());
        }
        self.direct.flush()
    }
}

/// Runs `work`, which tells how many bytes it has done and of how many. The bar shows only on a terminal.
pub(super) fn with_progress<T>(
    label: &'static str,
    work: impl FnOnce(&mut dyn FnMut(u64, Option<u64>)) -> T,
) -> T {
    let (started, mut bar) = (Instant::now(), None);
    let result = work(&mut |done, total| {
        if started.elapsed() > PROGRESS_DELAY {
            bar.get_or_insert_with(|| progress_bar(total).with_message(label))
                .set_position(done);
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    result
}

/// The same for work that tells how many of `total` things it has done.
pub(super) fn with_counted_progress<T>(
    label: &'static str,
    total: u64,
    work: impl FnOnce(&mut dyn FnMut(u64)) -> T,
) -> T {
    let (started, mut bar) = (Instant::now(), None);
    let new_bar = || ProgressBar::new(total).with_style(style("{msg} {wide_bar} {pos} of {len}"));
    let result = work(&mut |done| {
        if started.elapsed() > PROGRESS_DELAY {
            bar.get_or_insert_with(|| new_bar().with_message(label))
                .set_position(done);
        }
    });
    bar.inspect(ProgressBar::finish_and_clear);
    result
}

fn progress_bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{msg} {wide_bar} {bytes} of {total_bytes}",
        ),
        None => (ProgressBar::no_length(), "{msg} {bytes}"),
    };
    bar.with_style(style(template))
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
