//! The picture beside a page: a surface, or a mesh as a wireframe. It is read on another thread, as that may run shaders.

mod texture;
mod wireframe;

use std::sync::mpsc::Receiver;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui_image::picker::Picker;

use super::errands::Errands;
use super::index::Direction;
use super::page::Page;
use super::rows::Rows;
use crate::model::bindings::Binding;
use crate::render::Look;
use texture::{Shot, Texture};
use wireframe::{Angles, Wireframe};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Adjustment {
    Level,
    Layer,
    Sample,
    /// Before or after the work.
    Moment,
    Turn,
    Tilt,
    /// The vertex element that is taken for the position.
    Position,
}

/// What to show of the work in a row.
#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Texture(Shot),
    /// With the position's place among the attributes, if the user chose one.
    Mesh(Option<usize>),
}

enum Shown {
    Texture(Texture),
    Mesh(Wireframe),
    /// Why there is nothing to show.
    Nothing(String),
}

#[derive(Default)]
pub(super) struct Preview {
    /// `None` if the terminal has no graphics, so that half blocks must do.
    pub picker: Option<Picker>,
    /// The row of the work, and what is wanted of it.
    wanted: Option<(usize, Wish)>,
    /// The wish of the latest errand, and where its result arrives. Only one runs at a time.
    asked: Option<(usize, Wish)>,
    pending: Option<Receiver<Shown>>,
    shown: Option<Shown>,
    angles: Angles,
}

impl Preview {
    pub fn aim_at_nothing(&mut self) {
        self.wanted = None;
    }

    /// The level and layer stay as they are for as long as the surface is the same.
    pub fn aim_at_binding(&mut self, row: usize, binding: &Binding) {
        let shot = Shot::of(binding).map(|shot| match self.wanted {
            Some((_, Wish::Texture(earlier))) if earlier.surface == shot.surface => earlier,
            _ => shot,
        });
        self.wanted = shot.map(|shot| (row, Wish::Texture(shot)));
    }

    pub fn aim_at_mesh(&mut self, row: usize) {
        if !matches!(self.wanted, Some((own, Wish::Mesh(_))) if own == row) {
            self.wanted = Some((row, Wish::Mesh(None)));
        }
    }

    pub fn adjust(&mut self, adjustment: Adjustment, direction: Direction) {
        match (&mut self.wanted, adjustment, &self.shown) {
            (_, Adjustment::Turn, _) => self.angles.turn(direction),
            (_, Adjustment::Tilt, _) => self.angles.tilt(direction),
            (Some((_, Wish::Texture(shot))), Adjustment::Level, _) => shot.step_level(direction),
            (Some((_, Wish::Texture(shot))), Adjustment::Layer, _) => shot.step_layer(direction),
            (Some((_, Wish::Texture(shot))), Adjustment::Sample, _) => shot.step_sample(direction),
            (Some((_, Wish::Texture(shot))), Adjustment::Moment, _) => shot.is_after ^= true,
            (Some((_, Wish::Mesh(position))), Adjustment::Position, Some(Shown::Mesh(mesh))) => {
                *position = Some(mesh.next_position(direction));
            }
            _ => {}
        }
    }

    /// Takes the result that has arrived, if one has.
    pub fn collect(&mut self) -> bool {
        let Some(shown) = self.pending.as_ref().and_then(|own| own.try_recv().ok()) else {
            return false;
        };
        (self.pending, self.shown) = (None, Some(shown));
        true
    }

    /// Asks for what is wanted, unless that has been done or another errand still runs.
    pub fn ask(&mut self, rows: &Rows<'_>, errands: &mut Errands) {
        let Some((row, wish)) = self.wanted else {
            return;
        };
        let is_due = self.pending.is_none() && self.asked != self.wanted;
        let Some(bookmark) = rows.bookmark(row).filter(|_| is_due) else {
            return;
        };
        (self.asked, self.shown) = (self.wanted, None);
        self.pending = Some(errands.ask(move |decoder| {
            let Some((mut walker, command)) = bookmark.open(decoder) else {
                return Shown::Nothing("The file has changed.".into());
            };
            let shown = match wish {
                Wish::Texture(shot) => {
                    Texture::read(shot, &command, &mut walker).map(Shown::Texture)
                }
                Wish::Mesh(position) => {
                    Wireframe::read(position, &command, &mut walker).map(Shown::Mesh)
                }
            };
            shown.unwrap_or_else(Shown::Nothing)
        }));
    }

    /// The lines that say what the picture is.
    pub fn write_caption(&self, page: &mut Page) {
        let Some((_, wish)) = self.wanted else { return };
        if let Wish::Texture(shot) = wish {
            page.line(Look::Heading, shot);
        }
        match self.shown.as_ref().filter(|_| self.asked == self.wanted) {
            None => _ = page.line(Look::Faint, "Reading…"),
            Some(Shown::Nothing(why)) => _ = page.line(Look::Warning, why),
            Some(Shown::Texture(texture)) => texture.write_caption(page),
            Some(Shown::Mesh(mesh)) => mesh.write_caption(page),
        }
    }

    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer) {
        if area.is_empty() || self.asked != self.wanted {
            return;
        }
        match &mut self.shown {
            Some(Shown::Texture(texture)) => texture.draw(self.picker.as_ref(), area, buffer),
            Some(Shown::Mesh(mesh)) => mesh.draw(self.angles, area, buffer),
            _ => {}
        }
    }
}
