//! What kind of text a writer emits: nothing in plain output, a colour in a terminal, and a [`Look`] in the browser.

use owo_colors::Style;

use super::Text;

/// The kinds of text that the browser sets apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Plain,
    Faint,
    Heading,
    Value,
    Batch,
    Draw,
    Changed,
    Problem,
    Warning,
    Match,
}

/// Marks are control characters, which text from the input never holds. This one ends a piece of text, and those
/// after it each start one.
const END_MARK: u8 = 0x0e;

impl Look {
    const ALL: [Self; 10] = [
        Self::Plain,
        Self::Faint,
        Self::Heading,
        Self::Value,
        Self::Batch,
        Self::Draw,
        Self::Changed,
        Self::Problem,
        Self::Warning,
        Self::Match,
    ];

    /// The byte that gives the text after it this look.
    pub fn mark(self) -> u8 {
        END_MARK + 1 + self as u8
    }

    #[inline]
    pub fn is_mark(byte: u8) -> bool {
        (END_MARK..=Self::Match.mark()).contains(&byte)
    }

    /// The pieces of marked `text`, each with its look. What is not marked has this one.
    pub fn pieces(self, text: &[u8]) -> impl Iterator<Item = (Self, &[u8])> {
        let started = move |byte: &u8| Self::ALL.into_iter().find(|look| look.mark() == *byte);
        let marks = text.iter().filter(|byte| Self::is_mark(**byte));
        let looks =
            std::iter::once(self).chain(marks.map(move |mark| started(mark).unwrap_or(self)));
        looks.zip(text.split(|byte| Self::is_mark(*byte)))
    }
}

/// What goes before and after a piece of text; nothing without colour.
#[derive(Clone, Default)]
pub(crate) struct Paint {
    pub open: String,
    pub close: String,
}

impl Paint {
    pub fn new(style: Style, is_coloured: bool) -> Self {
        if !is_coloured {
            return Self::default();
        }
        Self {
            open: style.prefix_formatter().to_string(),
            close: style.suffix_formatter().to_string(),
        }
    }

    fn marking(look: Look) -> Self {
        Self {
            open: char::from(look.mark()).into(),
            close: char::from(END_MARK).into(),
        }
    }

    pub fn write(&self, text: &str, out: &mut Vec<u8>) {
        out.str(&self.open).str(text).str(&self.close);
    }
}

/// aubinator's colours.
#[derive(Clone, Default)]
pub(crate) struct Palette {
    /// The banner, and the commands that start and end batches.
    pub batch: Paint,
    pub command: Paint,
    pub error: Paint,
    pub set_flag: Paint,
    /// Names and titles that aubinator does not have.
    pub emphasis: Paint,
    /// Only the browser sets values apart.
    pub value: Paint,
}

impl Palette {
    pub fn new(is_coloured: bool) -> Self {
        let paint = |style: Style| Paint::new(style, is_coloured);
        Self {
            batch: paint(Style::new().bold().on_green()),
            command: paint(Style::new().bold().white().on_blue()),
            error: paint(Style::new().red()),
            set_flag: paint(Style::new().magenta()),
            emphasis: paint(Style::new().bold()),
            value: Paint::default(),
        }
    }

    /// With this one, any writer's text is fit for the browser.
    pub fn marking() -> Self {
        Self {
            batch: Paint::marking(Look::Draw),
            command: Paint::marking(Look::Batch),
            error: Paint::marking(Look::Problem),
            set_flag: Paint::marking(Look::Value),
            emphasis: Paint::marking(Look::Heading),
            value: Paint::marking(Look::Value),
        }
    }
}
