//! The line that is typed after `/` or `:`.

use std::str::FromStr;

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::index::Kind;
use super::job::Goal;
use crate::text::parse_integer;

const FILTERS: [&str; 3] = ["only", "where", "engine"];
const USAGE: &str = "try :draw N, :frame N, :0xADDRESS, :only NAME or :where TEST";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Search,
    Order,
}

/// It stays between uses, for the sake of its history.
#[derive(Default)]
pub(super) struct Prompt {
    pub purpose: Option<Purpose>,
    pub input: Input,
    history: Vec<(Purpose, String)>,
    /// How far back in the history the input comes from; 0 if it is new.
    recalled: usize,
}

impl Prompt {
    pub fn open(&mut self, purpose: Purpose) {
        (self.purpose, self.recalled) = (Some(purpose), 0);
        self.input.reset();
    }

    /// Returns the line once it is entered.
    pub fn press(&mut self, key: KeyEvent) -> Option<(Purpose, String)> {
        match key.code {
            KeyCode::Enter => {
                let entered = (self.purpose.take()?, self.input.value_and_reset());
                self.history.retain(|earlier| *earlier != entered);
                self.history
                    .extend(Some(entered.clone()).filter(|(_, text)| !text.is_empty()));
                return Some(entered);
            }
            KeyCode::Esc => self.purpose = None,
            KeyCode::Backspace if self.input.value().is_empty() => self.purpose = None,
            KeyCode::Up => self.recall(self.recalled + 1),
            KeyCode::Down => self.recall(self.recalled.saturating_sub(1)),
            _ => _ = self.input.handle_event(&Event::Key(key)),
        }
        None
    }

    fn recall(&mut self, steps: usize) {
        let alike = self
            .history
            .iter()
            .filter(|(purpose, _)| Some(*purpose) == self.purpose);
        let earlier = alike.rev().map(|(_, text)| text.as_str());
        if let Some(text) = std::iter::once("").chain(earlier).nth(steps) {
            (self.input, self.recalled) = (text.into(), steps);
        }
    }
}

/// What follows `:`.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Order {
    Go(Goal),
    Address(u64),
    Memory(u64),
    /// A flag that selects, by its name, and its value. With no value it is lifted.
    Filter(&'static str, String),
    Help,
    Quit,
}

impl FromStr for Order {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let first = first.trim_start_matches('-');
        if let Some(name) = FILTERS.iter().find(|name| name.eq_ignore_ascii_case(first)) {
            let value = rest.trim().trim_matches(['\'', '"']);
            return Ok(Self::Filter(name, value.into()));
        }
        // The decode prints a colon after each address, which a double click takes along.
        let text = text.trim().trim_end_matches(':').to_ascii_lowercase();
        let (word, argument) = text.split_at(
            text.find(|character: char| !character.is_ascii_alphabetic())
                .unwrap_or(text.len()),
        );
        let argument = argument.trim();
        let is = |name: &str| name.starts_with(word);
        let address = || {
            parse_integer(&format!(
                "0x{}",
                argument.trim_start_matches("0x").replace('_', "")
            ))
            .ok_or("expected a hex address such as 0x12300000")
        };
        let number = match (argument, argument.parse::<usize>()) {
            ("last" | "$", _) => Ok(None),
            (_, Ok(number)) => Ok(Some(number)),
            _ => Err(format!("expected a number from 0, or \"last\"; {USAGE}")),
        };
        let numbered = |kind: Kind, number: Option<usize>| {
            Self::Go(number.map_or(Goal::Last(kind), |number| Goal::Numbered(kind, number)))
        };
        match word {
            "" if argument.starts_with("0x") => Ok(Self::Address(address()?)),
            _ if is("draw") => Ok(numbered(Kind::Draw, number?)),
            _ if is("submission") => Ok(numbered(Kind::Submission, number?)),
            _ if is("frame") => Ok(Self::Go(Goal::Frame(number?))),
            _ if is("pass") => Ok(Self::Go(Goal::Pass(number?))),
            _ if is("memory") => Ok(Self::Memory(address()?)),
            _ if is("help") => Ok(Self::Help),
            _ if is("quit") => Ok(Self::Quit),
            _ => Err(format!("there is no :{word}; {USAGE}")),
        }
    }
}
