//! How each kind of text looks.
//!
//! Only the terminal's own red, green, magenta and cyan are used for text, since blue is lost on dark
//! backgrounds and yellow on light ones. Nothing is told by colour alone.

use std::ops::Range;

use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

use crate::render::Look;

#[derive(Clone, Copy)]
pub(super) struct Theme {
    pub is_coloured: bool,
}

impl Theme {
    pub fn style(self, look: Look) -> Style {
        let plain = Style::new();
        let (style, colour) = match look {
            Look::Plain => (plain, None),
            Look::Faint => (plain.dim(), None),
            Look::Heading => (plain.bold(), None),
            Look::Value => (plain, Some(Color::Cyan)),
            Look::Batch => (plain, Some(Color::Green)),
            Look::Draw | Look::Changed => (plain.bold(), Some(Color::Magenta)),
            Look::Problem => (plain.bold(), Some(Color::Red)),
            Look::Warning => (plain, Some(Color::Red)),
            Look::Match if self.is_coloured => (plain.bg(Color::LightYellow), Some(Color::Black)),
            Look::Match => (plain.reversed().bold().underlined(), None),
        };
        let colour = colour.filter(|_| self.is_coloured);
        colour.map_or(style, |colour| style.fg(colour))
    }

    pub fn line(self, styled: &Styled) -> Line<'static> {
        let mut start = 0;
        let runs = styled.looks.chunk_by(|a, b| a == b).map(|run| {
            let text = styled.text.get(start..start + run.len());
            start += run.len();
            Span::styled(text.unwrap_or_default().to_owned(), self.style(run[0]))
        });
        runs.collect()
    }
}

/// One line of the screen.
#[derive(Clone, Default)]
pub(super) struct Styled {
    text: String,
    /// One for each byte.
    looks: Vec<Look>,
}

impl Styled {
    pub fn new(look: Look, text: impl AsRef<str>) -> Self {
        let mut styled = Self::default();
        styled.push(look, text);
        styled
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, look: Look, text: impl AsRef<str>) -> &mut Self {
        self.text.push_str(text.as_ref());
        self.looks.resize(self.text.len(), look);
        self
    }

    /// Appends text in which marks give pieces other looks than `look`.
    pub fn push_marked(&mut self, look: Look, marked: &[u8]) {
        for (own, text) in look.pieces(marked) {
            // A change stands out more than what it is a change of.
            let own = if look == Look::Changed && own != Look::Faint {
                look
            } else {
                own
            };
            self.push(own, String::from_utf8_lossy(text));
        }
    }

    pub fn append(&mut self, other: &Self) -> &mut Self {
        self.text.push_str(&other.text);
        self.looks.extend(&other.looks);
        self
    }

    fn paint(&mut self, bytes: Range<usize>, look: Look) {
        self.looks.get_mut(bytes).unwrap_or_default().fill(look);
    }

    /// What shows of it from column `left` in `width` columns, with a sign if there is more.
    pub fn cut(&self, left: usize, width: usize) -> Self {
        let start_of = |column: usize| {
            let mut used = 0;
            let mut characters = self.text.char_indices();
            characters.find_map(|(at, character)| {
                used += character.width().unwrap_or(0);
                (used > column).then_some(at)
            })
        };
        let start = start_of(left).unwrap_or(self.text.len());
        let end = start_of(left + width).and_then(|_| start_of(left + width.saturating_sub(1)));
        let bytes = start..end.unwrap_or(self.text.len());
        let mut cut = Self {
            text: self.text[bytes.clone()].to_owned(),
            looks: self.looks[bytes].to_vec(),
        };
        if end.is_some() {
            cut.push(Look::Faint, "…");
        }
        cut
    }

    /// Marks where `needle`, which is in lower case, occurs.
    pub fn highlight(&mut self, needle: &str) {
        for (start, _) in self.text.to_ascii_lowercase().match_indices(needle) {
            self.paint(start..start + needle.len(), Look::Match);
        }
    }
}
