//! The browser's state, and the ways to move about in it.

use super::blame::Blamed;
use super::fields::{self, Detail};
use super::findings::Findings;
use super::index::{Block, Direction, Index, Kind};
use super::job::{Goal, Job};
use super::label::{self, Labels};
use super::memory::Region;
use super::page::Link;
use super::pane::{Pane, Subject, Tab, Viewpoint};
use super::prompt::Prompt;
use super::reader::Reader;
use super::screen::Areas;
use super::theme::{Look, Styled, Theme};
use super::tree::{Filter, Tree};
use super::{Options, memory, state};
use crate::machine::{Decoder, Event, JumpKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    Tree,
    Pane,
}

/// Somewhere to return to.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    row: usize,
    line: usize,
    focus: Focus,
    view: Viewpoint,
}

pub(super) struct Browser<'d> {
    pub decoder: &'d Decoder,
    pub index: Index,
    pub reader: Reader<'d>,
    pub labels: Labels,
    pub tree: Tree,
    /// Use [`Browser::pane`] for its page.
    pub pane: Pane,
    pub focus: Focus,
    pub detail: Detail,
    pub theme: Theme,
    /// As they were last drawn.
    pub areas: Areas,
    pub is_zoomed: bool,
    pub has_mouse: bool,
    /// While the keys are shown, how far they are scrolled.
    pub help: Option<usize>,
    pub prompt: Prompt,
    pub message: Option<Styled>,
    /// The latest search, in lower case.
    pub needle: Option<String>,
    pub is_highlighting: bool,
    pub job: Option<Job>,
    has_selection: bool,
    history: Vec<Place>,
}

impl<'d> Browser<'d> {
    pub fn new(decoder: &'d Decoder, options: &Options) -> Self {
        let has_selection = options.filter.is_some();
        let filter = if has_selection {
            Filter::Selection
        } else {
            Filter::Everything
        };
        let numbered = |kind, number: Option<u64>| {
            let number = usize::try_from(number?).unwrap_or(usize::MAX);
            Some(Job::Go(Goal::Numbered(kind, number)))
        };
        let mut browser = Self {
            decoder,
            index: Index::default(),
            reader: Reader::new(decoder),
            labels: Labels::default(),
            tree: Tree::new(filter),
            pane: Pane::default(),
            focus: Focus::Tree,
            detail: Detail::default(),
            theme: Theme {
                is_coloured: options.is_coloured,
            },
            areas: Areas::default(),
            is_zoomed: false,
            has_mouse: true,
            help: None,
            prompt: Prompt::default(),
            message: None,
            needle: None,
            is_highlighting: false,
            job: numbered(Kind::Draw, options.draw)
                .or(numbered(Kind::Submission, options.submission)),
            has_selection,
            history: Vec::new(),
        };
        browser.reader.blamed = Blamed::all(decoder);
        match (&browser.job, decoder.capture().dump()) {
            (None, Some(_)) => browser.find_blamed(),
            (None, None) if !has_selection => browser.job = Some(Job::Go(Goal::Start)),
            _ => {}
        }
        browser
    }

    pub fn take_findings(&mut self, findings: Findings) {
        (self.index.findings, self.labels) = (Some(findings), Labels::default());
    }

    pub fn extend(&mut self, block: Block) {
        self.index.extend(block);
        let selected = self.index.shape(self.tree.selected);
        if selected.is_some_and(|shape| !self.tree.filter.passes(shape)) {
            self.tree.settle(&self.index);
        }
    }

    /// Changes when the screen should not wait for the next frame.
    pub fn milestones(&self) -> [bool; 4] {
        [
            self.index.rows() > 0,
            self.index.is_complete(),
            self.index.findings.is_some(),
            self.job.is_some(),
        ]
    }

    pub fn say(&mut self, look: Look, message: impl AsRef<str>) {
        self.message = Some(Styled::new(look, message));
    }

    pub fn selected_event(&mut self) -> Option<Event<'d>> {
        self.reader.read(&self.index, self.tree.selected)
    }

    /// The pane, with the page for what is selected now.
    pub fn pane(&mut self) -> &mut Pane {
        let subject = Subject {
            row: self.tree.selected,
            tab: self.pane.view.tab,
            detail: self.detail,
            memory: self.pane.view.memory,
            width: self.areas.page_width(),
            height: self.areas.page_height(),
            indexed_rows: self.index.rows(),
            is_checked: self.index.findings.is_some(),
        };
        if self.pane.subject != Some(subject) {
            let Self { index, reader, .. } = self;
            self.pane.refill(subject, |page| {
                let Some(event) = reader.read(index, subject.row) else {
                    return;
                };
                match subject.tab {
                    Tab::Fields => {
                        fields::write(&event, subject.row, index, reader, subject.detail, page);
                        label::write_contents(index, reader, subject.row, page);
                    }
                    Tab::State => state::write_state(index, reader, &subject, page),
                    Tab::Shaders => state::write_shaders(index, reader, subject.row, page),
                    Tab::Memory => memory::write(&event, reader, &subject, page),
                }
            });
        }
        &mut self.pane
    }

    /// How many lines a page key moves.
    pub fn screen_lines(&self) -> usize {
        let lines = match self.focus {
            Focus::Tree => self.areas.tree_height(),
            Focus::Pane => self.areas.page_height(),
        };
        lines.saturating_sub(1).max(1)
    }

    pub fn step(&mut self, direction: Direction) {
        match self.focus {
            _ if self.help.is_some() => self.scroll(self.focus, direction, 1),
            Focus::Tree => {
                self.job = None;
                self.tree.step(&self.index, direction, 1);
                self.tree.window(&self.index, self.areas.tree_height());
            }
            Focus::Pane if self.pane.view.tab == Tab::Memory => {
                self.scroll(Focus::Pane, direction, 1)
            }
            Focus::Pane => self.pane().step(direction, 1),
        }
    }

    pub fn scroll(&mut self, focus: Focus, direction: Direction, lines: usize) {
        match (&mut self.help, focus) {
            (Some(top), _) => *top = direction.apply(*top, lines),
            (None, Focus::Tree) => {
                self.job = None;
                self.tree.scroll(&self.index, direction, lines);
            }
            (None, Focus::Pane) if self.pane.view.tab == Tab::Memory => {
                self.pin_memory();
                let width = self.areas.page_width();
                self.pane.view.memory.scroll(direction, lines, width);
            }
            (None, Focus::Pane) => self.pane().scroll(direction, lines),
        }
    }

    pub fn go_to_edge(&mut self, direction: Direction) {
        match (self.focus, direction) {
            _ if self.help.is_some() => self.scroll(self.focus, direction, usize::MAX),
            (Focus::Pane, _) if self.pane.view.tab == Tab::Memory => {
                self.pin_memory();
                let (width, height) = (self.areas.page_width(), self.areas.page_height());
                self.pane.view.memory.go_to_edge(direction, width, height);
            }
            (Focus::Pane, _) => self.pane().step(direction, usize::MAX),
            (Focus::Tree, Direction::Forward) => self.start(Job::Go(Goal::End)),
            (Focus::Tree, Direction::Backward) => self.select_near(0),
        }
    }

    /// Selects the row that shows at or near `row`, and leaves folds and filter as they are.
    pub fn select_near(&mut self, row: usize) {
        self.remember();
        (self.job, self.tree.selected) = (None, row);
        self.tree.settle(&self.index);
    }

    pub fn reveal(&mut self, row: usize) {
        self.job = None;
        self.tree.reveal(&self.index, row, self.areas.tree_height());
    }

    /// A click on the line that is already selected follows it.
    pub fn click(&mut self, focus: Focus, line: usize) {
        let had_focus = std::mem::replace(&mut self.focus, focus) == focus;
        let is_again = if focus == Focus::Tree {
            let rows = self.tree.window(&self.index, self.areas.tree_height());
            let Some(&row) = rows.get(line) else { return };
            (self.job, self.tree.line) = (None, line);
            std::mem::replace(&mut self.tree.selected, row) == row
        } else {
            let pane = self.pane();
            let line = pane.view.top + line;
            line < pane.page.len()
                && std::mem::replace(&mut pane.view.cursor, line) == line
                && pane.page.link(line).is_some()
        };
        if had_focus && is_again {
            self.follow();
        }
    }

    /// Folds the selected row, or goes to the one that it lies below.
    pub fn fold(&mut self) {
        let row = self.tree.selected;
        let folds = self.index.shape(row).is_some_and(|shape| shape.folds());
        if folds && !self.tree.is_folded(&self.index, row) {
            return self.tree.set_folded(&self.index, row, true);
        }
        let (index, filter) = (&self.index, self.tree.filter);
        let shows = |row: &usize| index.shape(*row).is_some_and(|shape| filter.passes(shape));
        let parent = index.ancestors(row).find(shows);
        self.reveal(parent.unwrap_or(row));
    }

    pub fn unfold(&mut self) {
        if self.tree.is_folded(&self.index, self.tree.selected) {
            self.tree.set_folded(&self.index, self.tree.selected, false);
        } else {
            self.focus = Focus::Pane;
        }
    }

    pub fn toggle_filter(&mut self, filter: Filter) {
        if filter == Filter::Selection && !self.has_selection {
            return self.say(Look::Problem, "no --only, --where or --engine was given");
        }
        self.tree.filter = if self.tree.filter == filter {
            Filter::Everything
        } else {
            filter
        };
        self.tree.settle(&self.index);
    }

    pub fn show_tab(&mut self, tab: Tab) {
        if self.pane.view.tab != tab {
            self.pane.view.memory.release();
            let memory = self.pane.view.memory;
            self.pane.view = Viewpoint {
                tab,
                memory,
                ..Viewpoint::default()
            };
        }
        if self.is_zoomed {
            self.focus = Focus::Pane;
        }
    }

    pub fn toggle_floats(&mut self) {
        self.pane.view.memory.shows_numbers ^= self.pane.view.tab == Tab::Memory;
        self.show_tab(Tab::Memory);
    }

    pub fn show_memory_at(&mut self, address: u64) {
        self.take_link(Link::Memory(Region::at(address)));
    }

    /// Scrolling stops the memory pane from following the selection.
    fn pin_memory(&mut self) {
        if self.pane.view.memory.region.is_none()
            && let Some(event) = self.selected_event()
        {
            self.pane.view.memory.region = memory::region_of(&event, &mut self.reader);
        }
    }

    pub fn follow(&mut self) {
        if self.focus == Focus::Pane {
            let pane = self.pane();
            return match pane.page.link(pane.view.cursor) {
                Some(link) => self.take_link(link),
                None => self.say(
                    Look::Plain,
                    "this line leads nowhere; those that do end in →",
                ),
            };
        }
        let row = self.tree.selected;
        match self.selected_event() {
            Some(Event::Submission(_)) => {
                let is_folded = self.tree.is_folded(&self.index, row);
                self.tree.set_folded(&self.index, row, !is_folded);
            }
            Some(Event::Command(command))
                if command
                    .jump
                    .is_some_and(|jump| jump.kind != JumpKind::NotTaken) =>
            {
                self.take_link(Link::Row(row + 1));
            }
            _ => {
                self.remember();
                self.show_tab(Tab::Fields);
                self.focus = Focus::Pane;
                let pane = self.pane();
                let first = pane.page.sections().nth(1);
                match first.map(|line| (line, pane.page.link(line))) {
                    Some((_, Some(link @ Link::Kernel(_)))) => self.open(link),
                    Some((_, Some(link @ Link::Memory(region)))) if region.is_buffer() => {
                        self.open(link)
                    }
                    Some((line, _)) => pane.show(line),
                    None => {}
                }
            }
        }
    }

    fn take_link(&mut self, link: Link) {
        // A job remembers the place once it arrives.
        if !matches!(link, Link::EarlierCommand { .. }) {
            self.remember();
        }
        self.open(link);
    }

    fn open(&mut self, link: Link) {
        match link {
            Link::Row(row) => {
                self.reveal(row.min(self.index.rows().saturating_sub(1)));
                self.focus = Focus::Tree;
            }
            Link::EarlierCommand {
                submission,
                address,
                row,
            } => self.find_earlier(submission, address, row),
            Link::Line(line) => self.pane().show(line),
            Link::Kernel(address) => {
                self.show_tab(Tab::Shaders);
                self.focus = Focus::Pane;
                let pane = self.pane();
                let is_there = |line: &usize| matches!(pane.page.link(*line), Some(Link::Memory(region)) if region.address == address);
                let line = pane.page.sections().find(is_there);
                pane.show(line.unwrap_or(0));
            }
            Link::Memory(region) => {
                self.show_tab(Tab::Memory);
                self.focus = Focus::Pane;
                self.pane.view.memory.open(region);
            }
        }
    }

    pub fn remember(&mut self) {
        let place = Place {
            row: self.tree.selected,
            line: self.tree.line,
            focus: self.focus,
            view: self.pane().view,
        };
        if self.history.last() != Some(&place) {
            self.history.push(place);
        }
    }

    pub fn go_back(&mut self) {
        let Some(place) = self.history.pop() else {
            return self.say(Look::Plain, "nothing to return to");
        };
        self.reveal(place.row);
        (self.tree.line, self.focus) = (place.line, place.focus);
        (self.pane.view, self.pane.subject) = (place.view, None);
    }
}
