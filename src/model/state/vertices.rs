//! The indices and attributes that a draw's first vertices are made of.

use super::gather::{Gatherer, Site};
use super::part::{Content, Name, Origin, Part};
use crate::capture::Space;
use crate::hw::Section;
use crate::machine::{self, Memory, Source, Unknown, Writer};
use crate::model::draw::Counted;
use crate::model::mesh::{Attribute, Gap, Mesh, VertexCounts};

/// Vertices, and instances, whose data is read for one draw.
const MAX_VERTICES: u32 = 64;
/// Four floats.
const USUAL_VALUE_BYTES: usize = 16;
/// Rows that lie further apart than this are read one by one.
const MAX_SPAN_BYTES: u64 = 16 << 10;

/// Values in the order of fetching, each padded to whole dwords.
#[derive(Default)]
struct Values {
    bytes: Vec<u8>,
    written_by: Option<Writer>,
    /// Why the value after the last one cannot be told.
    gap: Option<Gap>,
}

impl Values {
    fn gather(
        values: impl Iterator<Item = Result<(impl AsRef<[u8]>, Option<Writer>), Gap>>,
    ) -> Self {
        let mut all = Self::default();
        all.bytes.reserve(MAX_VERTICES as usize * USUAL_VALUE_BYTES);
        for value in values {
            match value {
                Ok((bytes, writer)) => {
                    all.bytes.extend_from_slice(bytes.as_ref());
                    all.bytes.resize(all.bytes.len().next_multiple_of(4), 0);
                    all.written_by = all.written_by.max(writer);
                }
                Err(gap) => {
                    all.gap = Some(gap);
                    break;
                }
            }
        }
        all
    }

    /// Like other data, it goes as far as the capture holds it.
    fn into_content<'d>(self) -> Content<'d> {
        match self.gap {
            Some(Gap::Memory(cause)) if !matches!(cause, Unknown::NotCaptured(_)) => {
                Content::Unknown(cause)
            }
            Some(_) if self.bytes.is_empty() => Content::Missing,
            _ => Content::Data(self.bytes.into()),
        }
    }
}

impl<'d> Gatherer<'_, 'd> {
    /// Of a draw with several sets of arguments, it adds those of the first.
    pub fn add_vertex_data(&mut self) -> Option<()> {
        let mut draw = self.snapshot.draw.clone();
        draw.counted = Counted::Command;
        let mesh = Mesh::of(&mut self.work, &draw).ok()?;
        let batch = *mesh.batches.first()?;
        let memory = &mut *self.work.memory;
        let indices = Vec::from_iter(
            (0..batch.count.min(MAX_VERTICES)).map(|at| mesh.stored_index(&batch, at, memory)),
        );
        if let Some(buffer) = mesh.indices {
            let widened = |(index, writer): (u32, _)| (index.to_le_bytes(), writer);
            let values = Values::gather(indices.iter().map(|index| index.clone().map(widened)));
            let offset = u64::from(batch.first) * u64::from(buffer.pitch);
            let address = buffer.address.wrapping_add(offset);
            self.add_fetched(Name::plain("indices", None), buffer.site, address, values);
        }
        let indices = Result::<Vec<_>, _>::from_iter(indices).ok()?;
        let stored = indices.into_iter().map(|(index, _)| index);
        let vertices = Vec::from_iter(stored.filter_map(|own| mesh.vertex_number(&batch, own)));
        for attribute in &mesh.attributes {
            self.add_attribute(attribute, &batch, &vertices);
        }
        Some(())
    }

    fn add_attribute(&mut self, attribute: &Attribute, batch: &VertexCounts, vertices: &[u32]) {
        let Some(buffer) = attribute.buffer else {
            return;
        };
        let rows: Vec<u32> = match attribute.step_rate {
            _ if buffer.pitch == 0 => vec![0],
            Some(0) => vec![batch.first_instance],
            Some(rate) => {
                let instances = (0..batch.instances).step_by(rate as usize);
                let rows = instances.map(|instance| batch.instance_row(instance, rate));
                rows.take(MAX_VERTICES as usize).collect()
            }
            None => vertices.into(),
        };
        let memory = &mut *self.work.memory;
        let values = read_together(attribute, &rows, memory).unwrap_or_else(|| {
            Values::gather(rows.iter().map(|row| {
                let stored = attribute.read(*row, memory)?;
                Ok((stored.bytes, stored.source.writer()))
            }))
        });
        let name = Name::plain("vertex attribute", Some(attribute.number));
        let address = buffer.address.wrapping_add(attribute.element.offset.into());
        self.add_fetched(name, buffer.site, address, values).element = Some(attribute.element);
    }

    fn add_fetched(
        &mut self,
        name: Name<'d>,
        set_at: machine::Site,
        address: u64,
        values: Values,
    ) -> &mut Part<'d> {
        let site = Site {
            section: Section::VertexFetch,
            stage: None,
            origin: Origin::of(set_at, self.work.state.hardware),
        };
        let (address, written_by) = (self.work.memory.masked(address), values.written_by);
        let part = self.add(site, name, Some(address), values.into_content());
        part.written_by = written_by;
        part
    }
}

/// Reads all of `rows` at once, if they lie close together within their buffer. Reading each by itself took a third of `diff`'s time.
fn read_together(attribute: &Attribute, rows: &[u32], memory: &mut Memory<'_>) -> Option<Values> {
    let (buffer, first, last) = (attribute.buffer?, *rows.iter().min()?, *rows.iter().max()?);
    let distance = |from: u32, to: u32| u64::from(to - from) * u64::from(buffer.pitch);
    let outermost = attribute.read(last, memory).ok()?;
    if outermost.is_outside || distance(first, last) > MAX_SPAN_BYTES {
        return None;
    }
    let size = outermost.bytes.len();
    let offset = distance(0, first) + u64::from(attribute.element.offset);
    let length = distance(first, last) as usize + size;
    let contents = memory.contents(Space::Ppgtt, buffer.address.wrapping_add(offset), length);
    // Nearly all are the capture's own and need no padding. Asking for each row's source is a tenth of `diff`'s work.
    if contents.source(0..length) == Ok(Source::Capture) && size.is_multiple_of(4) {
        let mut bytes = vec![0; rows.len() * size];
        for (value, row) in bytes.chunks_exact_mut(size.max(4)).zip(rows) {
            value.copy_from_slice(&contents.bytes[distance(first, *row) as usize..][..size]);
        }
        return Some(Values {
            bytes,
            ..Values::default()
        });
    }
    Some(Values::gather(rows.iter().map(|row| {
        let start = distance(first, *row) as usize;
        let source = contents.source(start..start + size)?;
        Ok((&contents.bytes[start..start + size], source.writer()))
    })))
}
