//! A mesh's edges, drawn in Braille dots.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Line, Points};

use crate::machine::{Command, Walker};
use crate::model::mesh::{Choice, Geometry, Mesh};
use crate::render::Look;
use crate::render::mesh::{geometry_line, omissions};
use crate::tui::index::Direction;
use crate::tui::page::Page;

const STEP_DEGREES: i32 = 15;

/// How far the mesh is turned about the upright axis, and then tilted towards the eye, in degrees.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Angles([i32; 2]);

impl Angles {
    pub fn turn(&mut self, direction: Direction) {
        self.step(0, direction);
    }

    pub fn tilt(&mut self, direction: Direction) {
        self.step(1, direction);
    }

    fn step(&mut self, which: usize, direction: Direction) {
        let step = match direction {
            Direction::Forward => STEP_DEGREES,
            Direction::Backward => -STEP_DEGREES,
        };
        self.0[which] = (self.0[which] + step).rem_euclid(360);
    }

    /// Where each of `points` lies on the screen, with no perspective.
    fn project(self, points: &[[f32; 3]]) -> Vec<(f64, f64)> {
        let [(turn_sin, turn_cos), (tilt_sin, tilt_cos)] = self
            .0
            .map(|degrees| f64::from(degrees).to_radians().sin_cos());
        let project = |point: &[f32; 3]| {
            let [x, y, z] = point.map(f64::from);
            let towards_eye = z * turn_cos - x * turn_sin;
            (
                x * turn_cos + z * turn_sin,
                y * tilt_cos - towards_eye * tilt_sin,
            )
        };
        points.iter().map(project).collect()
    }
}

pub(super) struct Wireframe {
    geometry: Geometry,
    /// Each edge once, though two triangles share it.
    edges: Vec<[u32; 2]>,
    /// The position's place among the attributes, and their number.
    position: usize,
    attributes: usize,
    /// A large mesh is slow to draw, so the latest drawing is kept.
    drawn: Option<(Angles, Buffer)>,
}

impl Wireframe {
    /// `command` is the latest of `walker`. The error is a sentence, which is empty where the page says why.
    pub fn read<'d>(
        position: Option<usize>,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
    ) -> Result<Self, String> {
        let (draw, mut work) = walker.draw(command).zip(walker.work(command)).ok_or("")?;
        let mesh = Mesh::of(&mut work, &draw).map_err(|_| "")?;
        let elements = Vec::from_iter(mesh.attributes.iter().map(|own| own.number));
        let choice = Choice {
            instance: None,
            position: position.and_then(|place| elements.get(place).copied()),
        };
        let geometry = Geometry::of(&mesh, choice, work.memory)
            .map_err(|why| format!("Draw {} {why}.", draw.number))?;
        let sides = geometry
            .triangles
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let edges = sides.chain(geometry.lines.iter().copied());
        let mut edges = Vec::from_iter(edges.map(|[a, b]| [a.min(b), a.max(b)]));
        edges.sort_unstable();
        edges.dedup();
        Ok(Self {
            position: elements.partition_point(|own| *own < geometry.position),
            attributes: elements.len(),
            geometry,
            edges,
            drawn: None,
        })
    }

    pub fn next_position(&self, direction: Direction) -> usize {
        direction.apply(self.position + self.attributes, 1) % self.attributes
    }

    pub fn write_caption(&self, page: &mut Page) {
        let (element, contents) = (self.geometry.position, geometry_line(&self.geometry));
        page.line(Look::Heading, format_args!("Element {element}: {contents}"));
        for omission in omissions(&self.geometry) {
            page.line(Look::Warning, omission);
        }
    }

    pub fn draw(&mut self, angles: Angles, area: Rect, buffer: &mut Buffer) {
        let kept = self.drawn.take();
        let drawing = match kept.filter(|(own, drawing)| (*own, drawing.area) == (angles, area)) {
            Some((_, drawing)) => drawing,
            None => self.drawing(angles, area),
        };
        buffer.merge(&drawing);
        self.drawn = Some((angles, drawing));
    }

    fn drawing(&self, angles: Angles, area: Rect) -> Buffer {
        let (points, color) = (angles.project(&self.geometry.points), Color::Reset);
        let dots = Vec::from_iter(self.geometry.dots.iter().map(|own| points[*own as usize]));
        let [across, up] = bounds(&points, area);
        let canvas = Canvas::default()
            .x_bounds(across)
            .y_bounds(up)
            .paint(|context| {
                for edge in &self.edges {
                    let [(x1, y1), (x2, y2)] = edge.map(|end| points[end as usize]);
                    context.draw(&Line::new(x1, y1, x2, y2, color));
                }
                context.draw(&Points {
                    coords: &dots,
                    color,
                });
            });
        let mut drawing = Buffer::empty(area);
        canvas.render(area, &mut drawing);
        drawing
    }
}

/// The range along each axis that holds all `points` and keeps their shape. A cell is twice as high as it is wide.
fn bounds(points: &[(f64, f64)], area: Rect) -> [[f64; 2]; 2] {
    const MARGIN: f64 = 1.02;
    let extent = |axis: fn(&(f64, f64)) -> f64| {
        let least = points.iter().map(axis).reduce(f64::min).unwrap_or(0.0);
        let greatest = points.iter().map(axis).reduce(f64::max).unwrap_or(0.0);
        (least.midpoint(greatest), greatest - least)
    };
    let ((x, width), (y, height)) = (extent(|point| point.0), extent(|point| point.1));
    let (columns, lines) = (f64::from(area.width), 2.0 * f64::from(area.height));
    let scale = (width / columns).max(height / lines) * MARGIN;
    let scale = if scale > 0.0 { scale } else { 1.0 };
    [(x, columns), (y, lines)]
        .map(|(middle, room)| [-0.5, 0.5].map(|side| middle + side * room * scale))
}
