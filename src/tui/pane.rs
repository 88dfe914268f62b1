//! The pane beside the tree: which page it shows, and where in it the user is.

use super::index::Direction;
use super::link::Link;
use super::page::Page;
use super::pages::{MemoryView, Subject, Tab};

/// Shown above a line that is jumped to.
const CONTEXT_LINES: usize = 3;

/// All of a pane that Backspace brings back.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Viewpoint {
    pub tab: Tab,
    pub cursor: usize,
    pub top: usize,
    pub left: usize,
    pub memory: MemoryView,
    /// The binding whose history is shown.
    pub history: Option<usize>,
}

/// A line by its name, and its section's.
struct Anchor {
    section: String,
    line: String,
    /// From the section's heading, to tell lines of one name apart.
    offset: usize,
}

#[derive(Default)]
pub(super) struct Pane {
    pub view: Viewpoint,
    pub page: Page,
    /// `None` if the viewpoint does not belong to the page.
    pub subject: Option<Subject>,
}

impl Pane {
    /// Replaces the page. The cursor stays on the line of the same name, so that one field can be watched from
    /// draw to draw.
    pub fn refill(&mut self, subject: Subject, write: impl FnOnce(&mut Page)) {
        let previous = self.subject.replace(subject);
        let Viewpoint { cursor, top, .. } = self.view;
        let anchor = self.anchor();
        self.page.clear(Some(subject.size[0]));
        write(&mut self.page);
        let about = |subject: Subject| (subject.row, subject.tab, subject.history);
        let has_moved = previous.is_some_and(|previous| about(previous) != about(subject));
        if let Some(home) = self.page.home.filter(|_| has_moved) {
            self.show(home);
        } else if previous.is_some() {
            let kept = anchor.and_then(|anchor| self.line_at(&anchor));
            self.view.cursor = kept.unwrap_or(self.page.start);
            self.view.top = self.view.cursor.saturating_sub(cursor.saturating_sub(top));
            if kept.is_none() {
                self.view.top = 0;
                self.show(self.page.start);
            }
        }
        self.settle();
    }

    /// Puts the cursor on `line`, near the top unless it is in sight with some of what follows.
    pub fn show(&mut self, line: usize) {
        self.view.cursor = line;
        if !(self.view.top..self.view.top + self.height().div_ceil(2)).contains(&line) {
            self.view.top = line.saturating_sub(CONTEXT_LINES.min(self.height() / 4));
        }
        self.settle();
    }

    /// Also scrolls sideways, if `needle` would be cut off.
    pub fn show_match(&mut self, line: usize, needle: &str) {
        self.show(line);
        let text = self
            .page
            .styled(line)
            .unwrap_or_default()
            .text()
            .to_ascii_lowercase();
        let end = text
            .find(needle)
            .map_or(0, |start| start + needle.len() + 1);
        self.view.left = end.saturating_sub(self.subject.map_or(0, |subject| subject.size[0]));
    }

    pub fn step(&mut self, direction: Direction, lines: usize) {
        self.view.cursor = direction.apply(self.view.cursor, lines);
        self.settle();
    }

    pub fn scroll(&mut self, direction: Direction, lines: usize) {
        self.view.top = direction.apply(self.view.top, lines);
        self.step(direction, lines);
    }

    pub fn pan(&mut self, direction: Direction, columns: usize) {
        let lines = (self.view.top..).take(self.height());
        let widths = lines.filter_map(|line| Some(self.page.styled(line)?.text().len()));
        let width = self.subject.map_or(0, |subject| subject.size[0]);
        let hidden = widths.max().unwrap_or(0).saturating_sub(width);
        self.view.left = direction.apply(self.view.left, columns).min(hidden);
    }

    pub fn step_section(&mut self, direction: Direction) {
        let cursor = self.view.cursor;
        let section = match direction {
            Direction::Forward => self.page.sections().find(|start| *start > cursor),
            Direction::Backward => self.page.sections().rfind(|start| *start < cursor),
        };
        self.show(section.unwrap_or(cursor));
    }

    fn height(&self) -> usize {
        self.subject.map_or(1, |subject| subject.size[1].max(1))
    }

    fn anchor(&self) -> Option<Anchor> {
        let cursor = Some(self.view.cursor).filter(|cursor| *cursor > 0)?;
        let start = self.page.sections().rfind(|start| *start <= cursor)?;
        Some(Anchor {
            section: self.page.name(start),
            line: self.page.name(cursor),
            offset: cursor - start,
        })
    }

    fn line_at(&self, anchor: &Anchor) -> Option<usize> {
        let mut sections = self.page.sections();
        let start = sections.find(|start| self.page.name(*start) == anchor.section)?;
        let (end, expected) = (
            sections.next().unwrap_or(self.page.len()),
            start + anchor.offset,
        );
        let alike = (start..end).filter(|line| self.page.name(*line) == anchor.line);
        Some(
            alike
                .min_by_key(|line| line.abs_diff(expected))
                .unwrap_or(expected.min(end - 1)),
        )
    }

    /// The binding that the cursor's section is about, on the list of resources.
    pub fn binding(&self) -> Option<usize> {
        let start = self
            .page
            .sections()
            .rfind(|start| *start <= self.view.cursor);
        match self.page.link(start?)? {
            Link::Binding(number) => Some(number),
            _ => None,
        }
    }

    /// The first section whose link is `wanted`.
    pub fn section_with(&self, wanted: impl Fn(Link) -> bool) -> Option<usize> {
        let mut sections = self.page.sections();
        sections.find(|line| self.page.link(*line).is_some_and(&wanted))
    }

    fn settle(&mut self) {
        let (lines, height) = (self.page.len(), self.height());
        let Viewpoint { cursor, top, .. } = &mut self.view;
        *cursor = lines.saturating_sub(1).min(*cursor);
        *top = lines
            .saturating_sub(height)
            .min(*top)
            .clamp(cursor.saturating_sub(height - 1), *cursor);
    }
}
