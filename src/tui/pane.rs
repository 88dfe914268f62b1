//! The pane beside the tree: which page it shows, and where in it the user is.

use super::fields::Detail;
use super::index::Direction;
use super::memory::MemoryView;
use super::page::Page;

/// Shown above a line that is jumped to.
const CONTEXT_LINES: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Fields,
    State,
    Shaders,
    Memory,
}

impl Tab {
    pub const ALL: [Self; 4] = [Self::Fields, Self::State, Self::Shaders, Self::Memory];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fields => "Fields",
            Self::State => "State",
            Self::Shaders => "Shaders",
            Self::Memory => "Memory",
        }
    }
}

/// All of a pane that Backspace brings back.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Viewpoint {
    pub tab: Tab,
    pub cursor: usize,
    pub top: usize,
    pub left: usize,
    pub memory: MemoryView,
}

/// All that a page depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Subject {
    pub row: usize,
    pub tab: Tab,
    pub detail: Detail,
    pub memory: MemoryView,
    pub width: usize,
    pub height: usize,
    /// A submission's totals and the next draw may yet arrive.
    pub indexed_rows: usize,
    pub is_checked: bool,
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
        self.page.clear(Some(subject.width));
        write(&mut self.page);
        let has_moved = previous
            .is_some_and(|previous| (previous.row, previous.tab) != (subject.row, subject.tab));
        if let Some(home) = self.page.home.filter(|_| has_moved) {
            self.show(home);
        } else if previous.is_some() {
            self.view.cursor = anchor.and_then(|anchor| self.line_at(&anchor)).unwrap_or(0);
            self.view.top = self.view.cursor.saturating_sub(cursor.saturating_sub(top));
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
        self.view.left = end.saturating_sub(self.subject.map_or(0, |subject| subject.width));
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
        let width = self.subject.map_or(0, |subject| subject.width);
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
        self.subject.map_or(1, |subject| subject.height.max(1))
    }

    fn anchor(&self) -> Option<Anchor> {
        let cursor = Some(self.view.cursor).filter(|cursor| *cursor > 0)?;
        let start = self.page.sections().rfind(|start| *start <= cursor)?;
        Some(Anchor {
            section: self.name(start),
            line: self.name(cursor),
            offset: cursor - start,
        })
    }

    fn line_at(&self, anchor: &Anchor) -> Option<usize> {
        let mut sections = self.page.sections();
        let start = sections.find(|start| self.name(*start) == anchor.section)?;
        let (end, expected) = (
            sections.next().unwrap_or(self.page.len()),
            start + anchor.offset,
        );
        let alike = (start..end).filter(|line| self.name(*line) == anchor.line);
        Some(
            alike
                .min_by_key(|line| line.abs_diff(expected))
                .unwrap_or(expected.min(end - 1)),
        )
    }

    /// A line's words before its colon or first wide gap. Values and addresses come after that.
    pub fn name(&self, line: usize) -> String {
        let styled = self.page.styled(line).unwrap_or_default();
        let text = styled.text().trim_matches([' ', '*', '→']);
        let end = [": ", "  "]
            .into_iter()
            .filter_map(|gap| text.find(gap))
            .min();
        text[..end.unwrap_or(text.len())].to_owned()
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
