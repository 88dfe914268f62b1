//! Drawing each part of the screen.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph};

use super::browser::{Browser, Focus};
use super::frames::Node;
use super::help::HELP;
use super::index::Kind;
use super::job::Job;
use super::layout::Areas;
use super::page::Page;
use super::pages::Tab;
use super::prompt::Purpose;
use super::theme::Styled;
use super::tree::Filter;
use crate::render::Look;
use crate::text::counted;

const KEY_COLUMNS: usize = 24;

const FRAME_HINTS: &str =
    "? keys  q quit  Enter unfold  [ ] draws  p submissions  / search  1-6 tabs";
const TREE_HINTS: &str =
    "? keys  q quit  / search  : jump  [ ] draws  Enter follow  p frames  1-6 tabs";
const PANE_HINTS: &str =
    "? keys  q quit  / search  Enter follow →  Backspace return  Tab tree  z zoom";
const RESOURCE_HINTS: &str =
    "? keys  Enter history  v V level  y Y layer  a before/after  Tab list  z zoom";
const MESH_HINTS: &str = "? keys  r R turn  t T tilt  v V position element  [ ] draws  z zoom";

impl Browser<'_> {
    pub fn draw(&mut self, frame: &mut Frame<'_>) {
        let tab = self.pane.view.tab;
        let has_preview = matches!(tab, Tab::Resources | Tab::Mesh);
        self.areas = Areas::new(frame.area(), tab, has_preview, self.is_zoomed);
        self.navigator.height = self.areas.tree.height.into();
        self.draw_header(frame, self.areas.header);
        if self.help.is_some() {
            self.draw_help(frame, self.areas.body);
        } else {
            if !self.is_zoomed || self.focus == Focus::Tree {
                self.draw_tree(frame, self.areas.tree_frame);
            }
            if !self.is_zoomed || self.focus == Focus::Pane {
                self.draw_pane(frame, self.areas.pane_frame);
                self.draw_preview(frame, self.areas.preview);
            }
        }
        self.draw_footer(frame, self.areas.footer);
    }

    fn draw_header(&self, frame: &mut Frame<'_>, area: Rect) {
        let (capture, index) = (self.rows.decoder().capture(), &self.rows.index);
        let mut totals = Styled::new(Look::Plain, "  ");
        if !index.is_complete() {
            // How much is left of the last submission cannot be known, so there the rows are counted.
            let progress = match (capture.indexed_share() * 100.0) as u32 {
                percent @ ..99 => format!("indexing {percent}%  "),
                _ => format!("indexing row {}  ", index.rows()),
            };
            totals.push(Look::Draw, progress);
        }
        let [submissions, draws] = [Kind::Submission, Kind::Draw]
            .map(|kind| counted(index.total(kind) as u64, kind.name()));
        totals.push(Look::Plain, format!("{submissions}, {draws}"));
        let problems = index.total(Kind::Problem);
        if problems > 0 {
            totals
                .push(Look::Plain, ", ")
                .push(Look::Problem, counted(problems as u64, "problem"));
        }
        match &self.rows.findings {
            _ if index.is_complete() && self.rows.frames.is_none() => {
                totals.push(Look::Faint, ", finding frames");
            }
            None if index.is_complete() => _ = totals.push(Look::Faint, ", checking"),
            Some(findings) if findings.count() > 0 => {
                let bound = if findings.is_cut() { "the first " } else { "" };
                let count = counted(findings.count() as u64, "finding");
                totals
                    .push(Look::Plain, ", ")
                    .push(Look::Problem, format!("{bound}{count}"));
            }
            _ => {}
        }
        let name = capture.name().rsplit('/').find(|part| !part.is_empty());
        let mut title = Styled::new(Look::Heading, name.unwrap_or_default());
        title.push(Look::Plain, format!("  {}", capture.device().name()));
        title.push(Look::Faint, format!("  {}", capture.format()));
        let totals = self.theme.line(&totals).right_aligned();
        let room = usize::from(area.width).saturating_sub(totals.width());
        frame.render_widget(self.theme.line(&title.cut(0, room)), area);
        frame.render_widget(totals, area);
    }

    fn frame_for(&self, focus: Focus) -> Block<'static> {
        if self.focus == focus {
            Block::bordered().border_type(BorderType::Thick)
        } else {
            Block::bordered().border_style(self.theme.style(Look::Faint))
        }
    }

    /// Titles would take on the faintness of the border that they lie on.
    fn title(&self, styled: &Styled) -> Line<'static> {
        self.theme.line(styled).style(Style::new().not_dim())
    }

    fn draw_tree(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let (nodes, line) = self.navigator.window(&self.rows);
        let label = |node: &Node| {
            let is_folded = self.navigator.folding(&self.rows, *node);
            self.labels.of(*node, is_folded, &mut self.rows)
        };
        let lines: Vec<Styled> = nodes.iter().map(label).collect();
        let place = Styled::new(Look::Heading, self.place().unwrap_or_default());
        let filter = Styled::new(Look::Draw, self.filter_title());
        let (own, all) = self.navigator.position(&self.rows);
        let frame_block = self
            .frame_for(Focus::Tree)
            .title(self.title(&place))
            .title(self.title(&filter).right_aligned())
            .title_bottom(position(own, all));
        frame.render_widget(frame_block, area);
        self.draw_lines(frame, self.areas.tree, lines, 0);
        if !nodes.is_empty() {
            self.mark(frame, Focus::Tree, self.areas.tree, line);
        }
    }

    /// The frame and pass, or the submission, that the selection lies in.
    fn place(&mut self) -> Option<String> {
        let Some(frames) = self.navigator.frames(&self.rows) else {
            self.rows.read(self.row())?;
            let submission = self.rows.walker.submission()?;
            return Some(format!(
                " Submission {} on {} ",
                submission.number, submission.engine
            ));
        };
        let selected = self.navigator.selected();
        let mut pass = String::new();
        for node in std::iter::once(selected).chain(frames.ancestors(selected)) {
            match node {
                Node::Pass(number) => pass = format!(", pass {number}"),
                Node::Frame(frame) => {
                    return Some(format!(
                        " Frame {}{pass} ",
                        frames.passes.frames[frame].number
                    ));
                }
                _ => {}
            }
        }
        None
    }

    fn filter_title(&self) -> String {
        let typed = self
            .filters
            .iter()
            .map(|(name, value)| format!(" {name} {value}"));
        match self.navigator.tree.filter {
            Filter::Everything => String::new(),
            Filter::Draws => " only draws (d) ".into(),
            Filter::Selection if self.filters.is_empty() => " only the selection (o) ".into(),
            Filter::Selection => String::from_iter(typed) + " (o) ",
        }
    }

    fn draw_pane(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let inner = self.areas.page;
        let shape = self.rows.index.shape(self.row());
        let is_about_work = shape.is_some_and(|shape| shape.kind == Kind::Draw)
            || matches!(self.navigator.selected(), Node::Frame(_) | Node::Pass(_));
        let pane = self.pane();
        let (view, length) = (pane.view, pane.page.len());
        let numbers = (view.top..).take(inner.height.into());
        let lines = numbers.map_while(|line| pane.page.styled(line)).collect();

        let scrolled_away = (view.top > 0).then(|| format!(" {} ", pane.page.name(0)));

        let mut title = Line::default();
        for (position, tab) in self.tabs().iter().copied().enumerate() {
            let text = format!(" {} {} ", position + 1, tab.name(is_about_work));
            let x = inner.x.saturating_add(title.width() as u16);
            self.areas
                .tabs
                .push(Rect::new(x, area.y, text.len() as u16, 1));
            let style = Style::new().not_dim();
            let style = if tab == view.tab {
                style.bold().reversed()
            } else {
                style
            };
            title.push_span(ratatui::text::Span::styled(text, style));
        }
        let mut frame_block = self.frame_for(Focus::Pane).title(title);
        if let Some(name) = scrolled_away {
            frame_block = frame_block.title_bottom(self.title(&Styled::new(Look::Heading, name)));
        }
        if length > inner.height.into() {
            frame_block = frame_block.title_bottom(position(view.cursor, length));
        }
        frame.render_widget(frame_block, area);
        self.draw_lines(frame, inner, lines, view.left);
        if view.tab == Tab::Resources || self.focus == Focus::Pane && view.tab != Tab::Memory {
            self.mark(frame, Focus::Pane, inner, view.cursor - view.top);
        }
    }

    /// The caption comes first, and the picture has what is left.
    fn draw_preview(&mut self, frame: &mut Frame<'_>, area: Rect) {
        self.aim_preview();
        self.preview.ask(&self.rows, &mut self.errands);
        let mut caption = Page::default();
        caption.clear(Some(area.width.into()));
        self.preview.write_caption(&mut caption);
        let lines = Vec::from_iter((0..caption.len()).filter_map(|line| caption.styled(line)));
        let parts = [Constraint::Length(lines.len() as u16), Constraint::Fill(1)];
        let [above, below] = Layout::vertical(parts).areas(area);
        self.draw_lines(frame, above, lines, 0);
        self.preview.draw(below, frame.buffer_mut());
    }

    fn draw_lines(&self, frame: &mut Frame<'_>, area: Rect, lines: Vec<Styled>, left: usize) {
        let needle = self.needle.as_ref().filter(|_| self.is_highlighting);
        let finish = |mut styled: Styled| {
            needle.inspect(|needle| styled.highlight(needle));
            self.theme.line(&styled.cut(left, area.width.into()))
        };
        let lines: Vec<Line<'_>> = lines.into_iter().map(finish).collect();
        frame.render_widget(Paragraph::new(lines), area);
    }

    /// A bar in the terminal's own two colours where the keys act, and a mark on the border either way.
    fn mark(&self, frame: &mut Frame<'_>, focus: Focus, area: Rect, line: usize) {
        let Some(row) = area.rows().nth(line) else {
            return;
        };
        let buffer = frame.buffer_mut();
        if self.focus == focus {
            for position in row.positions() {
                let cell = &mut buffer[position];
                if cell.bg == ratatui::style::Color::Reset {
                    cell.fg = ratatui::style::Color::Reset;
                    cell.modifier.remove(Modifier::DIM);
                    cell.modifier.toggle(Modifier::REVERSED);
                }
            }
        }
        buffer.set_string(row.x.saturating_sub(1), row.y, "▶", Style::new().not_dim());
    }

    fn draw_help(&mut self, frame: &mut Frame<'_>, area: Rect) {
        let mut lines = Vec::new();
        for (title, keys) in HELP {
            lines.push(Styled::new(Look::Heading, title));
            for (keys, meaning) in keys {
                let mut line = Styled::new(Look::Value, format!(" {keys:KEY_COLUMNS$}"));
                line.push(Look::Plain, meaning);
                lines.push(line);
            }
        }
        let mut frame_block = Block::bordered()
            .border_type(BorderType::Thick)
            .title(" Keys ");
        let hidden = lines
            .len()
            .saturating_sub(frame_block.inner(area).height.into());
        let top = self.help.unwrap_or(0).min(hidden);
        self.help = Some(top);
        if top < hidden {
            frame_block = frame_block.title_bottom(Line::from(" ↓ more ").right_aligned());
        }
        let lines: Vec<Line<'_>> = lines[top..]
            .iter()
            .map(|line| self.theme.line(line))
            .collect();
        frame.render_widget(Paragraph::new(lines).block(frame_block), area);
    }

    fn hints(&self) -> &'static str {
        match (self.pane.view.tab, self.focus) {
            (Tab::Resources, _) if self.pane.view.history.is_none() => RESOURCE_HINTS,
            (Tab::Mesh, _) => MESH_HINTS,
            (_, Focus::Pane) => PANE_HINTS,
            _ if self.navigator.shows_frames => FRAME_HINTS,
            _ => TREE_HINTS,
        }
    }

    fn draw_footer(&self, frame: &mut Frame<'_>, area: Rect) {
        if let Some(purpose) = self.prompt.purpose {
            let input = &self.prompt.input;
            let scroll = input.visual_scroll(usize::from(area.width).saturating_sub(2));
            let sign = if purpose == Purpose::Search { '/' } else { ':' };
            let line = Paragraph::new(format!("{sign}{}", input.value()));
            frame.render_widget(line.scroll((0, scroll as u16)), area);
            let column = (1 + input.visual_cursor()).saturating_sub(scroll) as u16;
            return frame.set_cursor_position((area.x.saturating_add(column), area.y));
        }
        let working = |what: String| Styled::new(Look::Draw, format!("{what}; Esc cancels"));
        let line = match (&self.job, &self.message) {
            _ if self.help.is_some() => {
                Styled::new(Look::Faint, "↓ ↑ scroll; any other key closes this")
            }
            (Some(Job::Scan(scan)), _) => {
                working(format!("searching {}%", scan.share(&self.rows.index)))
            }
            (Some(Job::Go(_)), _) => working("reading the capture".into()),
            (None, Some(message)) => message.clone(),
            (None, None) => Styled::new(Look::Faint, self.hints()),
        };
        frame.render_widget(self.theme.line(&line), area);
    }
}

fn position(line: usize, lines: usize) -> Line<'static> {
    Line::from(format!(" {}/{lines} ", lines.min(line + 1))).right_aligned()
}
