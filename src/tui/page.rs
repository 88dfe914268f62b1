//! The text of a pane, with what each line is and where it leads.
//!
//! A search builds a page for every row that it passes, so a page is two buffers that are used again.

use std::fmt::Display;
use std::ops::Range;

use memchr::memmem::Finder;

use super::index::Direction;
use super::memory::Region;
use super::theme::{Look, Styled};
use crate::render::Text;

/// Where Enter leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Link {
    Row(usize),
    /// The latest run of a command, at or before the row.
    EarlierCommand {
        submission: u64,
        address: u64,
        row: usize,
    },
    /// Of the same page.
    Line(usize),
    Kernel(u64),
    Memory(Region),
}

#[derive(Clone, Copy)]
struct Line {
    /// In the page's text, past the newline.
    end: usize,
    look: Look,
    /// The part that is set apart, by where in the line it starts.
    tail: Option<(usize, Look)>,
    link: Option<Link>,
    starts_section: bool,
}

#[derive(Default)]
pub(super) struct Page {
    text: Vec<u8>,
    lines: Vec<Line>,
    /// Sentences are folded to this, if it is given.
    width: Option<usize>,
    /// The line about the selected command, on a page that is about more.
    pub home: Option<usize>,
}

impl Page {
    /// Where the next line is written.
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.text
    }

    pub fn clear(&mut self, width: Option<usize>) {
        (self.width, self.home) = (width, None);
        self.truncate(0);
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn truncate(&mut self, lines: usize) {
        self.lines.truncate(lines);
        self.text.truncate(self.start(self.len()));
    }

    /// Ends the line that has been written to [`Self::text`].
    pub fn end_line(&mut self, look: Look) -> &mut Self {
        self.text.push(b'\n');
        self.add(self.text.len(), look);
        self
    }

    pub fn line(&mut self, look: Look, text: impl Display) -> &mut Self {
        self.text.display(text);
        self.end_line(look)
    }

    /// Sets what is being written apart from what came before, and makes it a section's heading.
    pub fn end_heading(&mut self, look: Look) -> &mut Self {
        let start = self.start(self.len());
        if start > 0 {
            self.text.insert(start, b'\n');
            self.add(start + 1, Look::Plain);
        }
        self.end_line(look)
            .change_last(|line| line.starts_section = true)
    }

    pub fn heading(&mut self, look: Look, text: impl Display) -> &mut Self {
        self.text.display(text);
        self.end_heading(look)
    }

    pub fn sentence(&mut self, look: Look, text: impl Display) -> &mut Self {
        let Some(width) = self.width else {
            return self.line(look, text);
        };
        for word in text.to_string().split_inclusive(' ') {
            if self.column() > 0 && self.column() + word.trim_end().len() > width {
                self.end_line(look);
            }
            self.text.str(word);
        }
        self.end_line(look)
    }

    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// How many bytes the unfinished line has.
    pub fn column(&self) -> usize {
        self.text.len() - self.start(self.len())
    }

    /// Gives the latest line another look from `column` on.
    pub fn with_tail(&mut self, column: usize, look: Look) -> &mut Self {
        self.change_last(|line| line.tail = Some((column, look)))
    }

    /// Makes the latest line lead somewhere.
    pub fn with_link(&mut self, link: Option<Link>) -> &mut Self {
        self.change_last(|line| line.link = link)
    }

    pub fn set_link(&mut self, line: usize, link: Link) {
        if let Some(line) = self.lines.get_mut(line) {
            line.link = Some(link);
        }
    }

    pub fn link(&self, line: usize) -> Option<Link> {
        self.lines.get(line)?.link
    }

    pub fn sections(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.len()).filter(|line| self.lines[*line].starts_section)
    }

    pub fn styled(&self, number: usize) -> Option<Styled> {
        let line = self.lines.get(number)?;
        let text = String::from_utf8_lossy(&self.text[self.start(number)..line.end - 1]);
        let mut styled = Styled::new(line.look, text.trim_end());
        if let Some((column, look)) = line.tail {
            styled.paint(column..styled.text().len(), look);
        }
        if line.link.is_some() {
            styled.push(Look::Value, " →");
        }
        Some(styled)
    }

    /// The first of `lines`, or going backward the last, that holds `needle`, which is in lower case, in any letter case.
    pub fn find(
        &self,
        needle: &Finder<'_>,
        lines: Range<usize>,
        direction: Direction,
    ) -> Option<usize> {
        let start = self.start(lines.start);
        let text = self.text.get(start..self.start(lines.end))?;
        let text = text.to_ascii_lowercase();
        let at = start
            + match direction {
                Direction::Forward => needle.find(&text),
                Direction::Backward => needle.find_iter(&text).last(),
            }?;
        Some(self.lines.partition_point(|line| line.end <= at))
    }

    fn start(&self, line: usize) -> usize {
        let before = &self.lines[..line.min(self.len())];
        before.last().map_or(0, |line| line.end)
    }

    fn add(&mut self, end: usize, look: Look) {
        self.lines.push(Line {
            end,
            look,
            tail: None,
            link: None,
            starts_section: false,
        });
    }

    fn change_last(&mut self, change: impl FnOnce(&mut Line)) -> &mut Self {
        self.lines.last_mut().map(change);
        self
    }
}
