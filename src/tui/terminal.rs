//! The real terminal: taking it, giving it back on every way out, and the loop that feeds the browser.

use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event, MouseEventKind};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::browser::Browser;
use super::findings::Findings;
use super::index::{self, Block};
use super::keys::Request;
use crate::analysis::Selection;
use crate::machine::Decoder;

/// Between two screens that show only progress.
const FRAME: Duration = Duration::from_millis(50);
/// How soon an idle browser tries its terminal, which may have gone without a signal.
const IDLE: Duration = Duration::from_secs(5);

enum Message {
    Input(io::Result<Event>),
    Signal(i32),
    /// Blocks borrow from the decoder, so they come by a channel of their own.
    Indexed,
}

/// Runs `browser` until the user leaves it. A signal that ends it then takes its usual course.
pub(super) fn run<'d>(
    browser: &mut Browser<'d>,
    decoder: &'d Arc<Decoder>,
    selection: &Selection,
) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    forward_signals(sender.clone())?;
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        give_back();
        previous_hook(panic);
    }));
    // The theme has settled this. Left to itself, crossterm answers NO_COLOR by also dropping bold and reverse.
    crossterm::style::force_color_output(true);

    thread::scope(|scope| {
        let (block_sender, blocks) = mpsc::channel();
        let waker = sender.clone();
        let indexer = thread::Builder::new().spawn_scoped(scope, move || {
            index::build(decoder, selection, |block| {
                block_sender.send(block).is_ok() && waker.send(Message::Indexed).is_ok()
            });
        })?;
        let signal = {
            let mut screen = Screen::take()?;
            forward_input(sender)?;
            screen.serve(browser, decoder, &messages, blocks, || {
                indexer.is_finished()
            })
        };
        signal?.map_or(Ok(()), emulate_default_handler)
    })
}

fn forward_signals(sender: Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let forward = move || {
        for signal in &mut signals {
            // With the browser gone, nothing is left to restore.
            if sender.send(Message::Signal(signal)).is_err() {
                let _ = emulate_default_handler(signal);
            }
        }
    };
    thread::Builder::new().spawn(forward).map(drop)
}

/// On a thread that is never joined: crossterm does not return from reading a terminal that has hung up.
fn forward_input(sender: Sender<Message>) -> io::Result<()> {
    let forward = move || {
        loop {
            let input = event::read();
            let is_idle =
                matches!(input, Ok(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Moved);
            let has_failed = input.is_err();
            if !is_idle && (sender.send(Message::Input(input)).is_err() || has_failed) {
                return;
            }
        }
    };
    thread::Builder::new().spawn(forward).map(drop)
}

/// Starts the check once the index is whole, and hands over what it found. Leaving does not wait for its thread.
fn check(
    browser: &mut Browser<'_>,
    decoder: &Arc<Decoder>,
    checker: Option<JoinHandle<Findings>>,
) -> io::Result<Option<JoinHandle<Findings>>> {
    match checker {
        None if browser.index.is_complete() && browser.index.findings.is_none() => {
            let decoder = decoder.clone();
            thread::Builder::new()
                .spawn(move || Findings::collect(&decoder))
                .map(Some)
        }
        Some(checker) if checker.is_finished() => {
            let failed = |_| io::Error::other("the checking thread failed");
            browser.take_findings(checker.join().map_err(failed)?);
            Ok(None)
        }
        checker => Ok(checker),
    }
}

/// Errors are ignored: each step is worth trying, and a terminal that is gone needs none.
pub(crate) fn give_back() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(
            stdout(),
            DisableMouseCapture,
            // After a resize, tmux would leave pieces of long lines on the shell's screen.
            Clear(ClearType::All),
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

struct Screen {
    /// Never dropped: it would write to the terminal, and panic if that has hung up.
    terminal: std::mem::ManuallyDrop<Terminal<CrosstermBackend<io::BufWriter<io::Stdout>>>>,
    has_mouse: bool,
}

impl Screen {
    fn take() -> io::Result<Self> {
        let terminal = Terminal::new(CrosstermBackend::new(io::BufWriter::new(stdout())))?;
        let mut screen = Self {
            terminal: std::mem::ManuallyDrop::new(terminal),
            has_mouse: true,
        };
        screen.retake()?;
        Ok(screen)
    }

    /// Also makes the next screen a whole one.
    fn retake(&mut self) -> io::Result<()> {
        give_back();
        terminal::enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen)?;
        self.set_mouse(self.has_mouse)?;
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }

    fn set_mouse(&mut self, has_mouse: bool) -> io::Result<()> {
        self.has_mouse = has_mouse;
        if has_mouse {
            execute!(stdout(), EnableMouseCapture)
        } else {
            execute!(stdout(), DisableMouseCapture)
        }
    }

    fn suspend(&mut self) -> io::Result<()> {
        give_back();
        emulate_default_handler(SIGTSTP)?;
        self.retake()
    }

    /// Returns the signal that ended it, if one did.
    fn serve<'d>(
        &mut self,
        browser: &mut Browser<'d>,
        decoder: &Arc<Decoder>,
        messages: &Receiver<Message>,
        blocks: Receiver<Block>,
        has_indexer_stopped: impl Fn() -> bool,
    ) -> io::Result<Option<i32>> {
        // Moving needs the layout, which drawing works out.
        self.terminal.draw(|frame| browser.draw(frame))?;
        let (mut drawn, mut wait, mut checker) = (Instant::now(), FRAME, None);
        loop {
            let before = browser.milestones();
            let mut is_urgent = false;
            let first = messages.recv_timeout(wait);
            // The session says so once the terminal is its own again.
            if decoder.capture().is_overwritten() {
                return Ok(None);
            }
            for message in first.into_iter().chain(messages.try_iter()) {
                is_urgent |= !matches!(message, Message::Indexed);
                match message {
                    Message::Indexed => blocks.try_iter().for_each(|block| browser.extend(block)),
                    Message::Input(input) => match browser.handle(&input?) {
                        Some(Request::Quit) => return Ok(None),
                        Some(Request::Suspend) => self.suspend()?,
                        Some(Request::Redraw) => self.retake()?,
                        Some(Request::Mouse(has_mouse)) => self.set_mouse(has_mouse)?,
                        None => {}
                    },
                    Message::Signal(SIGTSTP) => self.suspend()?,
                    Message::Signal(SIGCONT) => self.retake()?,
                    Message::Signal(signal) => return Ok(Some(signal)),
                }
            }
            if has_indexer_stopped() {
                blocks.try_iter().for_each(|block| browser.extend(block));
                if !browser.index.is_complete() {
                    return Err(io::Error::other("the indexing thread failed"));
                }
            }
            checker = check(browser, decoder, checker)?;
            let can_go_on = browser.work();
            if is_urgent || browser.milestones() != before || drawn.elapsed() >= FRAME {
                self.terminal.draw(|frame| browser.draw(frame))?;
                drawn = Instant::now();
            }
            wait = match (can_go_on, browser.index.findings.is_some()) {
                (true, _) => Duration::ZERO,
                (false, false) => FRAME,
                (false, true) => IDLE,
            };
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}
