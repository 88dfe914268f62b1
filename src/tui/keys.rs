//! What each key and mouse action does.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Position;

use super::browser::{Browser, Focus};
use super::index::Direction::{Backward, Forward};
use super::index::Kind;
use super::job::Job;
use super::pages::Tab;
use super::preview::Adjustment;
use super::prompt::{Order, Purpose};
use super::tree::Filter;
use crate::render::Look;

const WHEEL_LINES: usize = 3;
const SIDEWAYS_COLUMNS: usize = 8;

/// What only the terminal's owner can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    Quit,
    Suspend,
    Redraw,
    Mouse(bool),
}

impl Browser<'_> {
    pub fn handle(&mut self, event: &Event) -> Option<Request> {
        match *event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) => {
                self.point(mouse);
                None
            }
            _ => None,
        }
    }

    fn press(&mut self, key: KeyEvent) -> Option<Request> {
        (self.message, self.awaits_frames) = (None, false);
        let control = key
            .code
            .as_char()
            .filter(|_| key.modifiers == KeyModifiers::CONTROL);
        match control {
            Some('z') => return Some(Request::Suspend),
            Some('l') => return Some(Request::Redraw),
            Some('c') if self.prompt.purpose.take().is_some() || self.cancel() => return None,
            Some('c') => return Some(Request::Quit),
            _ => {}
        }
        // Many terminals send Backspace as Ctrl-H, and a pasted line ends in Ctrl-J.
        let key = match control {
            Some('h') => KeyCode::Backspace.into(),
            Some('j') => KeyCode::Enter.into(),
            _ => key,
        };
        if self.prompt.purpose.is_some() {
            return match self.prompt.press(key)? {
                (Purpose::Order, text) => self.obey(&text),
                (Purpose::Search, text) => {
                    self.begin_search(&text);
                    None
                }
            };
        }
        if self.press_to_move(key) || key.modifiers.contains(KeyModifiers::CONTROL) {
            return None;
        }
        if self.help.take().is_some() {
            return None;
        }
        self.press_to_act(key.code)
    }

    /// False if `key` is not one of those that move.
    fn press_to_move(&mut self, key: KeyEvent) -> bool {
        use KeyCode::{Char, Down, End, Home, PageDown, PageUp, Up};
        let (focus, screen) = (self.focus, self.screen_lines());
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (Down, _) | (Char('j'), false) | (Char('n' | 'e'), true) => self.step(Forward),
            (Up, _) | (Char('k'), false) | (Char('p' | 'y'), true) => self.step(Backward),
            (PageDown | Char(' '), _) | (Char('f'), true) => self.scroll(focus, Forward, screen),
            (PageUp | Char('b'), _) => self.scroll(focus, Backward, screen),
            (Char('d'), true) => self.scroll(focus, Forward, screen.div_ceil(2)),
            (Char('u'), true) => self.scroll(focus, Backward, screen.div_ceil(2)),
            (Home | Char('g' | '<'), _) => self.go_to_edge(Backward),
            (End | Char('G' | '>'), _) => self.go_to_edge(Forward),
            _ => return false,
        }
        true
    }

    fn press_to_act(&mut self, key: KeyCode) -> Option<Request> {
        use KeyCode::{BackTab, Backspace, Char, Enter, Esc, F, Left, Right};
        let in_tree = self.focus == Focus::Tree;
        match key {
            Char('q' | 'Q') => return Some(Request::Quit),
            Char('m') => return Some(self.toggle_mouse()),
            Char('?') | F(1) => self.help = Some(0),
            Char('/') => self.prompt.open(Purpose::Search),
            Char(':') => self.prompt.open(Purpose::Order),
            Char('n') => self.search(Forward),
            Char('N') => self.search(Backward),
            Char('*') => self.find_same_command(Forward),
            Char('#') => self.find_same_command(Backward),
            Char(']') => self.go_to_neighbour(Kind::Draw, Forward),
            Char('[') => self.go_to_neighbour(Kind::Draw, Backward),
            Char('}') if in_tree => self.go_to_heading(Forward),
            Char('{') if in_tree => self.go_to_heading(Backward),
            Char('}') => self.pane().step_section(Forward),
            Char('{') => self.pane().step_section(Backward),
            Char('e') => self.go_to_neighbour(Kind::Problem, Forward),
            Char('E') => self.go_to_neighbour(Kind::Problem, Backward),
            Char('H') => self.find_blamed(),
            Enter => self.follow(),
            Backspace => self.go_back(),
            Esc if self.cancel() => {}
            Esc if in_tree => self.is_highlighting = false,
            Esc => self.focus = Focus::Tree,
            KeyCode::Tab | BackTab if in_tree => self.focus = Focus::Pane,
            KeyCode::Tab | BackTab => self.focus = Focus::Tree,
            Char('z') => self.is_zoomed ^= true,
            Left | Char('h') if in_tree => self.fold(),
            Right | Char('l') if in_tree => self.unfold(),
            Left | Char('h') => self.pane().pan(Backward, SIDEWAYS_COLUMNS),
            Right | Char('l') => self.pane().pan(Forward, SIDEWAYS_COLUMNS),
            Char('-') => self.navigator.toggle_all(&self.rows),
            Char('p') => self.switch_trees(),
            Char('d') => self.toggle_filter(Filter::Draws),
            Char('o') => self.toggle_filter(Filter::Selection),
            Char('0') => self.detail.hides_zeros ^= true,
            Char('x') => self.detail.shows_dwords ^= true,
            Char('c') => {
                self.detail.only_changes ^= true;
                self.show_tab(Tab::State);
            }
            Char('f') => self.toggle_floats(),
            Char(digit @ '1'..='9') => {
                if let Some(tab) = self.tabs().get(digit as usize - '1' as usize) {
                    self.show_tab(*tab);
                }
            }
            Char(letter) => self.adjust_preview(letter),
            _ => {}
        }
        None
    }

    /// A capital letter goes the other way.
    fn adjust_preview(&mut self, letter: char) {
        let adjustment = match (self.pane.view.tab, letter.to_ascii_lowercase()) {
            (Tab::Resources, 'v') => Adjustment::Level,
            (Tab::Resources, 'y') => Adjustment::Layer,
            (Tab::Resources, 's') => Adjustment::Sample,
            (Tab::Resources, 'a') => Adjustment::Moment,
            (Tab::Mesh, 'r') => Adjustment::Turn,
            (Tab::Mesh, 't') => Adjustment::Tilt,
            (Tab::Mesh, 'v') => Adjustment::Position,
            _ => return,
        };
        let direction = if letter.is_ascii_uppercase() {
            Backward
        } else {
            Forward
        };
        self.aim_preview();
        self.preview.adjust(adjustment, direction);
    }

    fn obey(&mut self, text: &str) -> Option<Request> {
        match text.parse() {
            _ if text.trim().is_empty() => {}
            Ok(Order::Go(goal)) => self.start(Job::Go(goal)),
            Ok(Order::Address(address)) => self.find_address(address),
            Ok(Order::Memory(address)) => self.show_memory_at(address),
            Ok(Order::Filter(name, value)) => self.set_filter(name, value),
            Ok(Order::Help) => self.help = Some(0),
            Ok(Order::Quit) => return Some(Request::Quit),
            Err(complaint) => self.say(Look::Problem, complaint),
        }
        None
    }

    fn toggle_mouse(&mut self) -> Request {
        self.has_mouse ^= true;
        let owner = if self.has_mouse {
            "browser"
        } else {
            "terminal"
        };
        self.say(
            Look::Plain,
            format!("the mouse is the {owner}'s; m changes that"),
        );
        Request::Mouse(self.has_mouse)
    }

    fn point(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        let in_pane = if self.is_zoomed {
            self.focus == Focus::Pane
        } else {
            !self.areas.tree.contains(at)
        };
        let (under, area) = if in_pane {
            (Focus::Pane, self.areas.page)
        } else {
            (Focus::Tree, self.areas.tree)
        };
        self.awaits_frames = false;
        match mouse.kind {
            MouseEventKind::ScrollDown => self.scroll(under, Forward, WHEEL_LINES),
            MouseEventKind::ScrollUp => self.scroll(under, Backward, WHEEL_LINES),
            MouseEventKind::Down(MouseButton::Left) if self.help.take().is_none() => {
                self.message = None;
                let tab = self.areas.tabs.iter().position(|tab| tab.contains(at));
                if let Some(tab) = tab {
                    self.show_tab(self.tabs()[tab]);
                } else if area.contains(at) {
                    self.click(under, usize::from(at.y - area.y));
                }
            }
            _ => {}
        }
    }
}
