//! Moving by lines, folds and links, and setting filters.

use super::browser::{Browser, Focus};
use super::frames::Node;
use super::index::{Direction, Kind};
use super::job::{Goal, Job};
use super::link::{Link, Region};
use super::pages::{self, Tab};
use super::tree::Filter;
use crate::machine::{Event, JumpKind};
use crate::render::Look;

impl Browser<'_> {
    /// How many lines a page key moves.
    pub fn screen_lines(&self) -> usize {
        let area = match self.focus {
            Focus::Tree => self.areas.tree,
            Focus::Pane => self.areas.page,
        };
        usize::from(area.height).saturating_sub(1).max(1)
    }

    pub fn step(&mut self, direction: Direction) {
        let view = self.pane.view;
        match (self.focus, view.tab) {
            _ if self.help.is_some() => self.scroll(self.focus, direction, 1),
            (Focus::Tree, _) => {
                (self.job, self.pane.view.history) = (None, None);
                self.navigator.step(&self.rows, direction);
            }
            (Focus::Pane, Tab::Memory) => self.scroll(Focus::Pane, direction, 1),
            // A resource takes several lines.
            (Focus::Pane, Tab::Resources) if view.history.is_none() => {
                self.pane().step_section(direction)
            }
            (Focus::Pane, _) => self.pane().step(direction, 1),
        }
    }

    pub fn scroll(&mut self, focus: Focus, direction: Direction, lines: usize) {
        match (&mut self.help, focus) {
            (Some(top), _) => *top = direction.apply(*top, lines),
            (None, Focus::Tree) => {
                (self.job, self.pane.view.history) = (None, None);
                self.navigator.scroll(&self.rows, direction, lines);
            }
            (None, Focus::Pane) if self.pane.view.tab == Tab::Memory => {
                self.pin_memory();
                let [width, _] = self.areas.page_size();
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
                let [width, height] = self.areas.page_size();
                self.pane.view.memory.go_to_edge(direction, width, height);
            }
            (Focus::Pane, _) => self.pane().step(direction, usize::MAX),
            (Focus::Tree, _) if self.navigator.shows_frames => {
                self.remember();
                self.scroll(Focus::Tree, direction, usize::MAX);
            }
            (Focus::Tree, Direction::Forward) => self.start(Job::Go(Goal::End)),
            (Focus::Tree, Direction::Backward) => {
                self.remember();
                self.select_near(0);
            }
        }
    }

    /// Goes to the next or previous pass, or in the other tree submission.
    pub fn go_to_heading(&mut self, direction: Direction) {
        if !self.navigator.shows_frames {
            return self.go_to_neighbour(Kind::Submission, direction);
        }
        self.pane.view.history = None;
        if !self.navigator.outline.step_to_pass(direction) {
            self.say(Look::Problem, "no more passes that way");
        }
    }

    pub fn switch_trees(&mut self) {
        if self.navigator.shows_frames {
            self.navigator.switch(&self.rows, false);
        } else {
            self.start(Job::Go(Goal::Frames));
        }
    }

    /// A click on the line that is already selected follows it.
    pub fn click(&mut self, focus: Focus, line: usize) {
        let had_focus = std::mem::replace(&mut self.focus, focus) == focus;
        let is_again = if focus == Focus::Tree {
            let (_, selected_line) = self.navigator.window(&self.rows);
            (self.job, self.pane.view.history) = (None, None);
            self.navigator.select_line(&self.rows, line);
            line == selected_line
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

    /// Whether the selection is folded; `None` if nothing lies below it.
    fn folding(&self) -> Option<bool> {
        self.navigator
            .folding(&self.rows, self.navigator.selected())
    }

    /// Folds the selection, or goes to what it lies below.
    pub fn fold(&mut self) {
        if self.folding() == Some(false) {
            self.navigator.set_folded(&self.rows, true);
        } else if let Some(parent) = self.navigator.parent(&self.rows) {
            self.reveal(parent);
        }
    }

    pub fn unfold(&mut self) {
        if self.folding() == Some(true) {
            self.navigator.set_folded(&self.rows, false);
        } else {
            self.focus = Focus::Pane;
        }
    }

    /// Filters apply to the tree of submissions, so setting one shows that tree.
    pub fn toggle_filter(&mut self, filter: Filter) {
        if filter == Filter::Selection && !self.has_selection {
            return self.say(
                Look::Problem,
                "no filter is set; try :only NAME or :where TEST",
            );
        }
        self.navigator.switch(&self.rows, false);
        let tree = &mut self.navigator.tree;
        tree.filter = if tree.filter == filter {
            Filter::Everything
        } else {
            filter
        };
        tree.settle(&self.rows.index);
    }

    /// Gives the flag called `name` a new value, or lifts it if that is empty.
    pub fn set_filter(&mut self, name: &'static str, value: String) {
        let mut filters = self.filters.clone();
        filters.insert(name, value);
        filters.retain(|_, value| !value.is_empty());
        if filters.is_empty() {
            (self.filters, self.has_selection) = (filters, false);
            self.navigator.tree.filter = Filter::Everything;
            return;
        }
        let flags = Vec::from_iter(
            filters
                .iter()
                .map(|(name, value)| format!("--{name}={value}")),
        );
        match (self.selector)(&flags) {
            Ok(selection) => {
                self.filters = filters;
                self.select(selection);
            }
            Err(complaint) => self.say(Look::Problem, complaint),
        }
    }

    pub fn toggle_floats(&mut self) {
        self.pane.view.memory.shows_numbers ^= self.pane.view.tab == Tab::Memory;
        self.show_tab(Tab::Memory);
    }

    /// Scrolling stops the memory pane from following the selection.
    fn pin_memory(&mut self) {
        if self.pane.view.memory.region.is_none()
            && let Some(event) = self.rows.read(self.row())
        {
            self.pane.view.memory.region = pages::region_of(&event, &mut self.rows);
        }
    }

    pub fn follow(&mut self) {
        // The line under the cursor of the list of resources has its picture on the screen, wherever the keys act.
        let is_on_resource =
            self.pane.view.tab == Tab::Resources && self.pane().binding().is_some();
        let is_heading = matches!(
            self.navigator.selected(),
            Node::Frame(_) | Node::Pass(_) | Node::Rest
        );
        if self.focus == Focus::Tree && (is_heading || !is_on_resource) {
            return self.follow_in_tree();
        }
        let pane = self.pane();
        let link = pane.page.link(pane.view.cursor);
        match link.or(pane.binding().map(Link::Binding)) {
            Some(link) => self.take_link(link),
            None => self.say(
                Look::Plain,
                "this line leads nowhere; those that do end in →",
            ),
        }
    }

    fn follow_in_tree(&mut self) {
        let row = self.row();
        let jump = match (self.navigator.selected(), self.rows.read(row)) {
            (Node::Row(_), Some(Event::Command(command))) => command.jump,
            _ => match self.folding() {
                Some(is_folded) => return self.navigator.set_folded(&self.rows, !is_folded),
                None => None,
            },
        };
        if jump.is_some_and(|jump| jump.kind != JumpKind::NotTaken) {
            return self.take_link(Link::Row(row + 1));
        }
        self.remember();
        self.show_tab(Tab::Fields);
        self.focus = Focus::Pane;
        let pane = self.pane();
        let first = pane.page.sections().nth(1);
        match first.map(|line| (line, pane.page.link(line))) {
            Some((_, Some(link @ Link::Kernel(_)))) => self.open(link),
            Some((_, Some(Link::Memory(region)))) if region.is_buffer() => self.show_memory(region),
            Some((line, _)) => pane.show(line),
            None => {}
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
                let last = self.rows.index.rows().saturating_sub(1);
                self.reveal(Node::Row(row.min(last)));
                self.focus = Focus::Tree;
            }
            Link::Pass(pass) => {
                self.reveal(Node::Pass(pass));
                self.focus = Focus::Tree;
            }
            Link::EarlierCommand {
                submission,
                address,
                row,
            } => self.find_earlier(submission, address, row),
            Link::Line(line) => self.pane().show(line),
            Link::Kernel(address) => _ = self.show_kernel(address),
            Link::Memory(region) => self.show_memory(region),
            Link::Binding(number) => {
                (self.pane.view.history, self.focus) = (Some(number), Focus::Pane)
            }
            Link::Bound(address) => {
                if !self.show_binding(address) && !self.show_kernel(address) {
                    self.show_memory(Region::at(address));
                }
            }
        }
    }

    /// False if the draw runs no kernel at `address`.
    fn show_kernel(&mut self, address: u64) -> bool {
        let is_there = |link| matches!(link, Link::Memory(region) if region.address == address);
        self.show_section(Tab::Shaders, is_there)
    }

    /// False if the draw binds nothing at `address`.
    fn show_binding(&mut self, address: u64) -> bool {
        let work = self.rows.work_for(self.row());
        let bindings = work.and_then(|work| pages::bindings_of(work, &mut self.rows));
        let number = bindings
            .iter()
            .flatten()
            .position(|own| own.object.address() == address);
        number.is_some_and(|number| {
            self.show_section(Tab::Resources, |link| link == Link::Binding(number))
        })
    }

    /// Opens `tab` at the section whose link is `wanted`. False if it has none.
    fn show_section(&mut self, tab: Tab, wanted: impl Fn(Link) -> bool) -> bool {
        self.show_tab(tab);
        self.focus = Focus::Pane;
        let pane = self.pane();
        let line = pane.section_with(wanted);
        pane.show(line.unwrap_or(0));
        line.is_some()
    }
}
