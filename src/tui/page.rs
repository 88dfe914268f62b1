//! The text of a pane, with what each line is and where it leads.
//!
//! A search builds a page for every row that it passes, so a page is two buffers that are used again. The text holds
//! the marks of [`Palette::marking`], so any writer of `render` can write into it.

use std::fmt::Display;
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::index::Direction;
use super::link::Link;
use super::theme::Styled;
use crate::render::{Look, Palette, Text};

pub(super) static PALETTE: LazyLock<Palette> = LazyLock::new(Palette::marking);

/// A folded line goes on this much further in than it began.
const HANGING_COLUMNS: usize = 2;
const LINK_SIGN: &str = " →";

#[derive(Clone, Copy)]
struct Line {
    /// In the page's text, past the newline.
    end: usize,
    /// Of the text that has no mark.
    look: Look,
    link: Option<Link>,
    starts_section: bool,
}

#[derive(Default)]
pub(super) struct Page {
    text: Vec<u8>,
    lines: Vec<Line>,
    /// Long lines are folded to this, if it is given.
    width: Option<usize>,
    /// The first line that the latest text was folded into.
    latest: usize,
    /// The line about the selected command, on a page that is about more.
    pub home: Option<usize>,
    /// Where the cursor stands if the page before gives it no place.
    pub start: usize,
}

impl Page {
    /// Where the next line is written.
    pub fn text(&mut self) -> &mut Vec<u8> {
        &mut self.text
    }

    /// The same, with another look for the rest of the line.
    pub fn text_as(&mut self, look: Look) -> &mut Vec<u8> {
        self.text.push(look.mark());
        &mut self.text
    }

    pub fn clear(&mut self, width: Option<usize>) {
        (self.width, self.home, self.start) = (width, None, 0);
        self.truncate(0);
    }

    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn width(&self) -> Option<usize> {
        self.width
    }

    /// The line on which the latest text starts.
    pub fn latest(&self) -> usize {
        self.latest
    }

    pub fn truncate(&mut self, lines: usize) {
        self.lines.truncate(lines);
        self.text.truncate(self.offset(self.len()));
    }

    /// Ends a row of a table or a listing, which keeps its columns however long it is.
    pub fn end_row(&mut self, look: Look) -> &mut Self {
        self.latest = self.len();
        self.add(look);
        self
    }

    /// Ends the line that has been written to [`Self::text`], and folds it between words if it is too long.
    pub fn end_line(&mut self, look: Look) -> &mut Self {
        let start = self.offset(self.len());
        let room = self
            .width
            .map(|width| width.saturating_sub(LINK_SIGN.chars().count()));
        let Some(room) = room.filter(|room| self.text.len() - start > *room) else {
            return self.end_row(look);
        };
        self.latest = self.len();
        let line = self.text.split_off(start);
        let indent = line.iter().take_while(|byte| **byte == b' ').count();
        let (mut column, mut mark) = (0, None);
        for word in line.split_inclusive(|byte| *byte == b' ') {
            let needed = columns(word.trim_ascii_end());
            if needed > 0 && column + needed > room && column > indent + HANGING_COLUMNS {
                self.add(look);
                column = if indent == 0 {
                    0
                } else {
                    indent + HANGING_COLUMNS
                };
                self.text.right_aligned("", column).extend(mark);
            }
            self.text.extend_from_slice(word);
            column += columns(word);
            mark = word
                .iter()
                .copied()
                .rfind(|byte| Look::is_mark(*byte))
                .or(mark);
        }
        self.add(look);
        self
    }

    pub fn line(&mut self, look: Look, text: impl Display) -> &mut Self {
        self.text.display(text);
        self.end_line(look)
    }

    /// Adds the lines that a writer of `render` gives.
    pub fn lines(&mut self, write: impl FnOnce(&Palette, &mut Vec<u8>)) {
        let mut text = Vec::new();
        write(&PALETTE, &mut text);
        for line in text.split_inclusive(|byte| *byte == b'\n') {
            self.text.extend_from_slice(line.trim_ascii_end());
            self.end_line(Look::Plain);
        }
    }

    /// Ends a line as a section's heading, with an empty one before it.
    pub fn end_heading(&mut self, look: Look) -> &mut Self {
        let start = self.offset(self.len());
        if start > 0 {
            let heading = self.text.split_off(start);
            self.add(Look::Plain);
            self.text.extend(heading);
        }
        self.end_line(look).starting_section()
    }

    pub fn heading(&mut self, look: Look, text: impl Display) -> &mut Self {
        self.text.display(text);
        self.end_heading(look)
    }

    /// Makes the latest text the start of a section.
    pub fn starting_section(&mut self) -> &mut Self {
        self.lines[self.latest].starts_section = true;
        self
    }

    /// Makes the latest text lead somewhere.
    pub fn with_link(&mut self, link: Option<Link>) -> &mut Self {
        self.lines[self.latest].link = link;
        self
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
        let mut text = self.marked(number).trim_ascii_end();
        let mut styled = Styled::default();
        // Nothing is told by colour alone.
        if let (Look::Changed, [b' ', rest @ ..]) = (line.look, text) {
            styled.push(Look::Changed, "*");
            text = rest;
        }
        styled.push_marked(line.look, text);
        if line.link.is_some() {
            styled.push(Look::Value, LINK_SIGN);
        }
        Some(styled)
    }

    /// A line's first piece of text, which is what it is about. Values and addresses have looks of their own.
    pub fn name(&self, line: usize) -> String {
        let mut pieces = Look::Plain
            .pieces(self.marked(line))
            .map(|(_, text)| text.trim_ascii());
        let name = pieces.find(|text| !text.is_empty()).unwrap_or_default();
        String::from_utf8_lossy(name).into_owned()
    }

    /// The first of `lines`, or going backward the last, that holds `needle`, which is in lower case, in any letter case.
    pub fn find(
        &self,
        needle: &Finder<'_>,
        lines: Range<usize>,
        direction: Direction,
    ) -> Option<usize> {
        let marked = self
            .text
            .get(self.offset(lines.start)..self.offset(lines.end))?;
        let mut text = marked.to_ascii_lowercase();
        text.retain(|byte| !Look::is_mark(*byte));
        let at = match direction {
            Direction::Forward => needle.find(&text),
            Direction::Backward => needle.find_iter(&text).last(),
        }?;
        Some(lines.start + memchr::memchr_iter(b'\n', &text[..at]).count())
    }

    fn marked(&self, line: usize) -> &[u8] {
        &self.text[self.offset(line)..self.offset(line + 1)]
    }

    /// Where a line starts in the text.
    fn offset(&self, line: usize) -> usize {
        let before = &self.lines[..line.min(self.len())];
        before.last().map_or(0, |line| line.end)
    }

    fn add(&mut self, look: Look) {
        self.text.push(b'\n');
        self.lines.push(Line {
            end: self.text.len(),
            look,
            link: None,
            starts_section: false,
        });
    }
}

fn columns(marked: &[u8]) -> usize {
    let width = |(_, text)| textwrap::core::display_width(&String::from_utf8_lossy(text));
    Look::Plain.pieces(marked).map(width).sum()
}
