//! A piece of work, and the ways to get one.

use std::fmt;

use serde::{Serialize, Serializer};

use super::binding::{Binding, Role, Surface};
use super::error::{Unavailable, Unknown};
use super::memory::Memory;
use super::mesh::Mesh;
use super::shader::Shader;
use super::state::StatePart;
use crate::fault::Fault;
use crate::hw::DrawKind;
use crate::machine::{Command, Cursor, Decoder, Event, Walker};
use crate::model::bindings::{Bindings, bindings};
use crate::model::draw::Shape;
use crate::model::mesh::VertexCounts;
use crate::model::special::Special;
use crate::model::state::Detail;
use crate::{model, render};

impl Decoder {
    /// Every draw, mesh draw, dispatch, blit and video frame, with the faults between them. It streams.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let mut purposes = Vec::new();
    /// for draw in decoder.draws() {
    ///     purposes.push(draw?.purpose());
    /// }
    /// assert_eq!(purposes, [Some("clear"), None, Some("copy"), None, None, None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draws(&self) -> Draws<'_> {
        Draws(self.events())
    }

    /// The draw with this number. Faults on the way to it are passed over, and [`Capture::verify`](crate::Capture::verify) finds a failed checksum.
    ///
    /// The first call walks that far. After it, any earlier draw is a short walk away.
    pub fn draw(&self, number: u64) -> Option<Draw<'_>> {
        let mut walker = self.events();
        let command = walker.seek_draw(number)?;
        Draw::at(command, &mut walker)
    }
}

/// An iterator over a capture's draws and faults, from [`Decoder::draws`]. It goes on after a fault.
#[derive(Debug)]
pub struct Draws<'d>(Walker<'d>);

impl<'d> Iterator for Draws<'d> {
    type Item = Result<Draw<'d>, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.0.next()? {
                Event::Fault(fault) => return Some(Err(fault)),
                Event::Command(command) => {
                    if let Some(draw) = Draw::at(command, &mut self.0) {
                        return Some(Ok(draw));
                    }
                }
                _ => {}
            }
        }
    }
}

/// A draw, mesh draw, dispatch, blit or video frame, with the GPU as it finds it.
///
/// It prints as a one-line summary, and serializes with the keys of a row of `aubscope draws`.
/// Its state, shaders, bindings and memory are worked out on request.
///
/// ```
/// # use aubscope::{Capture, Decoder};
/// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
/// let draw = decoder.draw(3).ok_or("no such draw")?;
/// let counts = draw.vertex_counts()?[0];
/// assert_eq!((counts.count, counts.instances, counts.base_vertex), (12, 7, -5));
/// assert_eq!(draw.topology(), Some("TRILIST"));
/// assert_eq!(draw.executes(), Ok(true));
/// assert_eq!(decoder.draw(5).ok_or("no such draw")?.groups()?, [[5, 3, 2]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Draw<'d> {
    decoder: &'d Decoder,
    command: Command<'d>,
    /// The place just after the command.
    cursor: Cursor,
    model: model::Draw<'d>,
}

impl<'d> Draw<'d> {
    fn at(command: Command<'d>, walker: &mut Walker<'d>) -> Option<Self> {
        Some(Self {
            model: walker.draw(&command)?,
            decoder: walker.decoder(),
            cursor: walker.save(),
            command,
        })
    }

    fn walker(&self) -> Walker<'d> {
        let mut walker = self.decoder.events();
        walker.resume(self.cursor.clone());
        walker
    }

    /// Its number. Draws count from 0 across the whole capture, and skipped ones count too.
    pub fn number(&self) -> u64 {
        self.model.number
    }

    /// What sort of work it is.
    pub fn kind(&self) -> DrawKind {
        self.model.kind
    }

    /// The command that starts it, which also has its submission, engine and address.
    pub fn command(&self) -> &Command<'d> {
        &self.command
    }

    /// False if a predicate makes the GPU skip it, or its count of argument sets is zero.
    ///
    /// # Errors
    ///
    /// If that depends on a value that the capture cannot tell.
    pub fn executes(&self) -> Result<bool, Unknown> {
        self.model.executes.clone().map_err(Unknown::since)
    }

    /// The draw whose shader wrote its command.
    pub fn generated_by(&self) -> Option<u64> {
        self.model.generated_by
    }

    /// For the driver's own work: `clear`, `resolve`, `copy`, `generate` or `other`.
    pub fn purpose(&self) -> Option<&'static str> {
        Some(self.model.purpose?.class())
    }

    /// The name of a dispatch's kernel, where the trace has it.
    pub fn kernel_name(&self) -> Option<&str> {
        match self.model.special.as_deref()? {
            Special::Kernel(name) => Some(name),
            _ => None,
        }
    }

    /// The name of its topology, such as `TRILIST`, if it fetches vertices and the capture tells.
    pub fn topology(&self) -> Option<&'d str> {
        match self.model.shape {
            Shape::Vertices(vertices) => vertices.topology?.name,
            _ => None,
        }
    }

    /// Its counts: one set, or each set that it takes from a buffer of arguments. Other kinds of work have none.
    ///
    /// # Errors
    ///
    /// If the GPU works out a count that the capture cannot tell, or there are more than 65,536 sets.
    pub fn vertex_counts(&self) -> Result<Vec<VertexCounts>, Unknown> {
        self.each_set(DrawKind::Draw == self.kind(), |shape| {
            let Shape::Vertices(vertices) = shape else {
                return None;
            };
            VertexCounts::of(vertices)
        })
    }

    /// As [`vertex_counts`](Self::vertex_counts), for the groups of a dispatch or mesh draw along x, y and z.
    ///
    /// # Errors
    ///
    /// If the GPU works out a count that the capture cannot tell, or there are more than 65,536 sets.
    pub fn groups(&self) -> Result<Vec<[u32; 3]>, Unknown> {
        self.each_set(
            matches!(self.kind(), DrawKind::Dispatch | DrawKind::Mesh),
            |shape| {
                let Shape::Groups(groups) = shape else {
                    return None;
                };
                let [x, y, z] = groups.counts;
                Some([x?, y?, z?])
            },
        )
    }

    fn each_set<T>(
        &self,
        has_any: bool,
        read: impl Fn(Shape<'d>) -> Option<T>,
    ) -> Result<Vec<T>, Unknown> {
        if !has_any {
            return Ok(Vec::new());
        }
        let sets = self
            .model
            .sets()
            .and_then(|sets| sets.iter().copied().map(read).collect());
        sets.ok_or_else(|| Unknown::since(self.model.why_unknown()))
    }

    /// All that is in force at it: each command, register, and struct that a command points to.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let state = decoder.draw(3).ok_or("no such draw")?.state();
    /// let depth = state.iter().find(|part| part.name() == "3DSTATE_WM_DEPTH_STENCIL").ok_or("not set")?;
    /// let function = depth.field("Depth Test Function").ok_or("no such field")?;
    /// assert_eq!(function.value_name(), Some("LEQUAL"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn state(&self) -> Vec<StatePart<'d>> {
        let snapshot = self.walker().snapshot(&self.command, Detail::default());
        let parts = snapshot.into_iter().flat_map(|snapshot| snapshot.parts);
        parts
            .map(|part| StatePart::new(part, self.number()))
            .collect()
    }

    /// The kernels that it runs, in pipeline order and the narrowest first.
    pub fn shaders(&self) -> Vec<Shader> {
        let mut walker = self.walker();
        let found = walker
            .work(&self.command)
            .map(|mut work| model::shaders::Shaders::of(&mut work));
        let shaders = found.unwrap_or_default().shaders.into_iter();
        shaders.map(Shader).collect()
    }

    /// The surfaces and buffers that it reads and writes, its targets first.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder, Role};
    /// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let bindings = decoder.draw(3).ok_or("no such draw")?.bindings();
    /// let texture = bindings.iter().find(|binding| binding.role() == Role::Texture).ok_or("no texture")?;
    /// assert_eq!((texture.address(), texture.stage()), (0xfffe_ffd9_0000, Some("fragment")));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bindings(&self) -> Vec<Binding> {
        self.all_bindings().list.into_iter().map(Binding).collect()
    }

    /// Whether its shaders may also use memory that [`bindings`](Self::bindings) lacks, since only run time tells which.
    pub fn may_bind_more(&self) -> bool {
        self.all_bindings().untold.is_any()
    }

    fn all_bindings(&self) -> Bindings {
        let mut walker = self.walker();
        let found = walker
            .work(&self.command)
            .map(|mut work| bindings(&mut work));
        found.unwrap_or_default()
    }

    /// The render target with this index, if its fragment shader writes that one.
    pub fn render_target(&self, index: u8) -> Option<Surface> {
        let is_it = |binding: &Binding| binding.role() == Role::RenderTarget(index);
        self.bindings().into_iter().find(is_it)?.surface()
    }

    /// The memory of its process as it finds it.
    pub fn memory(&self) -> Memory<'d> {
        self.decoder.learn_clear_colors(self.number());
        Memory::of_process(self.walker().memory().frozen())
    }

    /// The memory of its process once it has run. Reading what it wrote runs its shaders.
    pub fn memory_after(&self) -> Memory<'d> {
        self.decoder.learn_clear_colors(self.number());
        Memory::of_process(self.walker().memory_after(&self.command))
    }

    /// The vertices that it fetches.
    ///
    /// # Errors
    ///
    /// If it fetches none, or the capture cannot tell its counts or its vertex elements.
    pub fn mesh(&self) -> Result<Mesh<'d>, Unavailable> {
        let refusal = |why: &dyn fmt::Display| {
            Unavailable::because(format_args!("draw {} {why}", self.number()))
        };
        let mut walker = self.walker();
        let mut work = walker
            .work(&self.command)
            .ok_or_else(|| refusal(&"has no definition"))?;
        let mesh = model::mesh::Mesh::of(&mut work, &self.model).map_err(|why| refusal(&why))?;
        Ok(Mesh::new(mesh, work.memory.frozen(), self.number()))
    }
}

impl fmt::Display for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::draws::summary(&self.model))
    }
}

impl fmt::Debug for Draw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "draw {}: {self}", self.number())
    }
}

impl Serialize for Draw<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        render::draws::Json(&self.model).serialize(serializer)
    }
}
