//! Standard output, through a pager where that is a terminal.

use std::io::{self, BufWriter, ErrorKind, IoSlice, IsTerminal, Write};

use super::pager::{Exit, Pager};
use super::watch::Watch;

/// How much of the output is kept, to print it after all if the pager fails.
const KEPT_BYTES: usize = 16 << 20;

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
