//! Colours, turned into escape sequences once.

use owo_colors::Style;

use super::Text;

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
        }
    }
}
