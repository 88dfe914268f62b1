//! Keys in, screens out, on ratatui's test backend.

mod finding;
mod frames;
mod moving;
mod panes;
mod previews;
mod screens;
mod terminal;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Cell;
use ratatui::layout::Rect;

use super::Options;
use super::browser::Browser;
use super::keys::Request;
use crate::analysis::Selection;
use crate::machine::Decoder;
use crate::testing::{Trace, sample};

const NOOP: u32 = 0;
const SECOND_LEVEL: u32 = 1 << 22;

/// `3DPRIMITIVE`
fn draw(vertices: u32) -> [u32; 7] {
    [0x7b00_0005, 0, vertices, 0, 1, 0, 0]
}

fn tgl_gl() -> Decoder {
    sample("tgl-gl.aub.zst")
}

/// One submission of several checkpoints' worth, in which draw N has N + 1 vertices.
fn long_trace() -> Decoder {
    let commands: Vec<u32> = (1..=100)
        .flat_map(|vertices| [&[NOOP; 699][..], &draw(vertices)].concat())
        .collect();
    Trace::tiger_lake().run(0x10_0000, &commands).decoder()
}

struct Rig<'d> {
    browser: Browser<'d>,
    terminal: Terminal<TestBackend>,
    request: Option<Request>,
}

impl<'d> Rig<'d> {
    /// On the tree of submissions, with all errands done.
    fn new(decoder: &'d Decoder) -> Self {
        Self::with(decoder, Options::default())
    }

    fn with(decoder: &'d Decoder, options: Options) -> Self {
        let mut rig = Self::unindexed(decoder, options);
        rig.browser.awaits_frames = false;
        rig.index(usize::MAX);
        rig
    }

    /// As it is for a user who has pressed no key.
    fn untouched(decoder: &'d Decoder, options: Options) -> Self {
        let mut rig = Self::unindexed(decoder, options);
        rig.index(usize::MAX);
        rig
    }

    fn unindexed(decoder: &'d Decoder, options: Options) -> Self {
        let selector = Box::new(|_: &[String]| Ok(Selection::default()));
        let mut rig = Self {
            browser: Browser::new(decoder, options, selector),
            terminal: Terminal::new(TestBackend::new(160, 50)).unwrap(),
            request: None,
        };
        rig.redraw();
        rig
    }

    /// False if there were none.
    fn run_errands(&mut self) -> bool {
        let (errands, decoder) = (self.browser.errands.take(), self.browser.rows.decoder());
        let has_any = !errands.is_empty();
        errands
            .into_iter()
            .for_each(|errand| errand(decoder, &|| {}));
        has_any
    }

    /// Hands over this many blocks, and all else if that is more than there are.
    fn index(&mut self, blocks: usize) -> &mut Self {
        self.run_errands();
        if (0..blocks).all(|_| self.browser.collect_block()) {
            return self.finish_work();
        }
        loop {
            self.browser.collect();
            if !self.finish_work().run_errands() {
                return self;
            }
        }
    }

    fn finish_work(&mut self) -> &mut Self {
        while self.browser.work() {}
        self.redraw()
    }

    fn redraw(&mut self) -> &mut Self {
        self.terminal
            .draw(|frame| self.browser.draw(frame))
            .unwrap();
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.redraw()
    }

    /// Presses keys with no time for work between them. Control characters stand for their keys.
    fn hurry(&mut self, keys: &str) -> &mut Self {
        for character in keys.chars() {
            let key = match character {
                '\n' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '\x1b' => KeyCode::Esc.into(),
                '\x7f' => KeyCode::Backspace.into(),
                '↑' => KeyCode::Up.into(),
                '↓' => KeyCode::Down.into(),
                '⇟' => KeyCode::PageDown.into(),
                '⇞' => KeyCode::PageUp.into(),
                '\x01'..='\x1a' => KeyEvent::new(
                    KeyCode::Char((character as u8 + 0x60).into()),
                    KeyModifiers::CONTROL,
                ),
                _ => KeyCode::Char(character).into(),
            };
            self.request = self.browser.handle(&Event::Key(key));
        }
        self.redraw()
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_inclusive(|_| true) {
            self.hurry(key);
            if self.browser.rows.findings.is_some() {
                self.index(usize::MAX);
            } else if self.browser.job.is_some() {
                self.finish_work();
            }
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        let modifiers = KeyModifiers::NONE;
        self.browser.handle(&Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers,
        }));
        self.finish_work()
    }

    fn text(&self, area: Rect) -> String {
        let buffer = self.terminal.backend().buffer();
        let line = |row: Rect| {
            let text: String = row.positions().map(|at| buffer[at].symbol()).collect();
            text.trim_end().to_owned() + "\n"
        };
        area.rows().map(line).collect()
    }

    fn screen(&self) -> String {
        self.text(self.terminal.backend().buffer().area)
    }

    fn tree(&self) -> String {
        self.text(self.browser.areas.tree)
    }

    fn pane(&self) -> String {
        self.text(self.browser.areas.page)
    }

    fn preview(&self) -> String {
        self.text(self.browser.areas.preview)
    }

    fn footer(&self) -> String {
        self.screen().lines().last().unwrap().to_owned()
    }

    /// The line of `area` that is marked on the border.
    fn marked(&self, area: Rect) -> String {
        let buffer = self.terminal.backend().buffer();
        let mut rows = area.rows();
        self.text(
            rows.find(|row| buffer[(row.x - 1, row.y)].symbol() == "▶")
                .unwrap(),
        )
    }

    fn selected(&self) -> String {
        self.marked(self.browser.areas.tree)
    }

    fn cursor(&self) -> String {
        self.marked(self.browser.areas.page)
    }

    /// Where `text` first starts on the screen.
    fn cell_of(&self, text: &str) -> &Cell {
        let screen = self.screen();
        let place = screen.lines().enumerate().find_map(|(y, line)| {
            Some((line[..line.find(text)?].chars().count() as u16, y as u16))
        });
        &self.terminal.backend().buffer()[place.unwrap()]
    }
}

#[track_caller]
fn assert_has(text: String, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

#[track_caller]
fn assert_lacks(text: String, unwanted: &str) {
    assert!(!text.contains(unwanted), "{unwanted:?} in:\n{text}");
}
