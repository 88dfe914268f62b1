//! The real terminal: taking it, giving it back on every way out, and the loop that feeds the browser.

use std::io::{self, IsTerminal, stdout};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};
use std::{env, panic, process, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event, MouseEventKind};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui_image::picker::{Picker, ProtocolType};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::browser::Browser;
use super::keys::Request;
use crate::machine::Decoder;

/// Between two screens that show only progress.
const FRAME: Duration = Duration::from_millis(50);
/// How soon an idle browser tries its terminal, which may have gone without a signal.
const IDLE: Duration = Duration::from_secs(5);
/// The status with which Rust ends a program that panics.
const PANIC_STATUS: i32 = 101;

enum Message {
    Input(io::Result<Event>),
    Signal(i32),
    /// An errand has sent something.
    Delivery,
}

/// Runs `browser` until the user leaves it. A signal that ends it then takes its usual course.
pub(super) fn run(browser: &mut Browser<'_>, decoder: &Arc<Decoder>) -> io::Result<()> {
    let (sender, messages) = mpsc::channel();
    forward_signals(sender.clone())?;
    give_back_on_panic();
    // The theme has settled this. Left to itself, crossterm answers NO_COLOR by also dropping bold and reverse.
    crossterm::style::force_color_output(true);
    start_errands(browser, decoder, &sender)?;
    let signal = {
        let mut screen = Screen::take()?;
        browser.preview.picker = graphics();
        forward_input(sender.clone())?;
        screen.serve(browser, decoder, &sender, &messages)
    };
    signal?.map_or(Ok(()), emulate_default_handler)
}

/// A panic on any thread ends the program, with its message on the shell's screen.
fn give_back_on_panic() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // This keeps the thread that draws from writing over the message.
        let _output = stdout().lock();
        give_back();
        previous_hook(panic);
        process::exit(PANIC_STATUS);
    }));
}

/// Asks the terminal how it shows pictures; `None` if half blocks must do.
///
/// A question that gets no answer would swallow keys. So it is put only to a terminal that knows its size in pixels,
/// and not through tmux or screen, which may pass it on to nobody.
fn graphics() -> Option<Picker> {
    let has_pixels = terminal::window_size().is_ok_and(|size| size.width > 0);
    let name = env::var("TERM").unwrap_or_default();
    let is_multiplexed =
        env::var_os("TMUX").is_some() || ["tmux", "screen"].iter().any(|own| name.starts_with(own));
    if !has_pixels || is_multiplexed || !io::stdin().is_terminal() {
        return None;
    }
    let picker = Picker::from_query_stdio().ok();
    picker.filter(|picker| picker.protocol_type() != ProtocolType::Halfblocks)
}

/// Each gets a thread, which leaving the browser does not wait for.
fn start_errands(
    browser: &mut Browser<'_>,
    decoder: &Arc<Decoder>,
    sender: &Sender<Message>,
) -> io::Result<()> {
    for errand in browser.errands.take() {
        let (decoder, sender) = (decoder.clone(), sender.clone());
        let run = move || errand(&decoder, &|| _ = sender.send(Message::Delivery));
        thread::Builder::new().spawn(run)?;
    }
    Ok(())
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
    fn serve(
        &mut self,
        browser: &mut Browser<'_>,
        decoder: &Arc<Decoder>,
        sender: &Sender<Message>,
        messages: &Receiver<Message>,
    ) -> io::Result<Option<i32>> {
        // Moving needs the layout, which drawing works out.
        self.terminal.draw(|frame| browser.draw(frame))?;
        let (mut drawn, mut wait) = (Instant::now(), FRAME);
        loop {
            let first = messages.recv_timeout(wait);
            // The session says so once the terminal is its own again.
            if decoder.capture().is_overwritten() {
                return Ok(None);
            }
            let (mut is_urgent, had_job) = (browser.collect(), browser.job.is_some());
            for message in first.into_iter().chain(messages.try_iter()) {
                is_urgent |= !matches!(message, Message::Delivery);
                match message {
                    Message::Delivery => is_urgent |= browser.collect(),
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
            let can_go_on = browser.work();
            if is_urgent || browser.job.is_some() != had_job || drawn.elapsed() >= FRAME {
                self.terminal.draw(|frame| browser.draw(frame))?;
                drawn = Instant::now();
            }
            start_errands(browser, decoder, sender)?;
            wait = match (can_go_on, browser.rows.index.is_complete()) {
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
