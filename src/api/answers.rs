//! The passes and resources of a whole capture.

use serde::{Serialize, Serializer};

use super::binding::Surface;
use crate::analysis::Selection;
use crate::analysis::passes::Passes;
use crate::analysis::resources::{Resources, Step, Survey};
use crate::fault::Fault;
use crate::machine::Decoder;
use crate::render;

/// What a walk of the whole capture found, and the faults that may have left it incomplete.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<T> {
    /// What was asked for.
    pub items: Vec<T>,
    /// In the order that the walk met them.
    pub faults: Vec<Fault>,
}

impl<T> Answer<T> {
    pub(super) fn of(walk: impl FnOnce(&mut dyn FnMut(&Fault)) -> Vec<T>) -> Self {
        let mut faults = Vec::new();
        let items = walk(&mut |fault| faults.push(fault.clone()));
        Self { items, faults }
    }
}

impl Decoder {
    /// The runs of work with one purpose and one set of targets, in the order that they start.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let passes = decoder.passes().items;
    /// let names: Vec<&str> = passes.iter().map(|pass| pass.name()).collect();
    /// assert_eq!(names, ["depth clear", "clear", "render", "upload", "render", "compute"]);
    /// assert_eq!(passes[4].draws(), [3, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn passes(&self) -> Answer<Pass> {
        Answer::of(|on_fault| {
            let rows = render::passes::rows(&Passes::of(self, on_fault), |_| true);
            rows.into_iter().map(Pass).collect()
        })
    }

    /// Each surface and buffer that work uses, in order of first use. The views of one image are taken together.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let decoder = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let resources = decoder.resources().items;
    /// let texture = resources.iter().find(|resource| resource.address() == 0xfffe_ffd9_0000).ok_or("not used")?;
    /// assert_eq!((texture.writers(), texture.readers()), (&[2][..], &[3][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resources(&self) -> Answer<Resource> {
        Answer::of(|mut on_fault| {
            let all = Resources::of(Survey::of(self, Selection::everything(), &mut on_fault));
            let draws = |steps| all.steps(steps).filter_map(Step::draw).collect();
            let resources = all.list.iter().map(|resource| Resource {
                address: resource.address,
                size: resource.bytes,
                surface: resource.image.map(Surface),
                writers: draws(&resource.writers),
                readers: draws(&resource.readers),
                row: render::resources::json(resource, &all),
            });
            resources.collect()
        })
    }
}

/// One pass, from [`Decoder::passes`]. It serializes with the keys of a row of `aubscope passes`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Pass(render::passes::Row);

impl Pass {
    /// The number of its frame.
    pub fn frame(&self) -> u64 {
        self.0.frame
    }

    /// `render`, `compute`, or what the driver does in it, such as `fast clear`.
    pub fn name(&self) -> &'static str {
        self.0.work
    }

    /// As [`Draw::purpose`](super::Draw::purpose).
    pub fn purpose(&self) -> Option<&'static str> {
        self.0.purpose
    }

    /// The numbers of its draws. A depth clear has none.
    pub fn draws(&self) -> &[u64] {
        &self.0.draws
    }

    /// The addresses of the resources that it is known to write.
    pub fn writes(&self) -> Vec<u64> {
        self.0.writes.iter().map(|address| address.0).collect()
    }

    /// The addresses of the resources that it is known to read.
    pub fn reads(&self) -> Vec<u64> {
        self.0.reads.iter().map(|address| address.0).collect()
    }
}

/// A surface or buffer, from [`Decoder::resources`]. It serializes with the keys of a row of `aubscope resources`.
#[derive(Clone, Debug)]
pub struct Resource {
    address: u64,
    size: Option<u64>,
    surface: Option<Surface>,
    writers: Vec<u64>,
    readers: Vec<u64>,
    row: serde_json::Value,
}

impl Resource {
    /// Its GPU address, with no sign extension.
    pub fn address(&self) -> u64 {
        self.address
    }

    /// Its bytes, as far as work uses them. `None` if only a pointer with no size leads there.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// With as many levels and layers as any view shows. `None` for a buffer.
    pub fn surface(&self) -> Option<Surface> {
        self.surface
    }

    /// The draws that write it.
    pub fn writers(&self) -> &[u64] {
        &self.writers
    }

    /// The draws that read it.
    pub fn readers(&self) -> &[u64] {
        &self.readers
    }
}

impl Serialize for Resource {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.row.serialize(serializer)
    }
}
