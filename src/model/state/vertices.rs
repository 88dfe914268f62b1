//! The indices and attributes that a draw's first vertices are made of.

use super::gather::{Gatherer, Site};
use super::part::{Content, Name, Origin};
use super::pointed::data_content;
use crate::capture::Space;
use crate::hw::{BufferKind, FetchFields, Pointer, Section, VertexElement};
use crate::machine::{Setting, Source, Unknown, Writer};
use crate::model::draw::{Shape, Vertices};

/// Vertices, and instances, whose data is read for one draw.
const MAX_VERTICES: u32 = 64;

impl<'d> Gatherer<'_, 'd> {
    /// Each index and each attribute's value is padded to whole dwords, and they stand in the order of fetching.
    pub fn add_vertex_data(&mut self) -> Option<()> {
        let (fields, state) = (self.fetch.clone(), self.work.state);
        let (Shape::Vertices(draw), Some(fields)) = (self.snapshot.draw.shape, &*fields) else {
            return None;
        };
        let (first, count) = (draw.first?, draw.count?.min(MAX_VERTICES));
        let vertices: Vec<u32> = if draw.is_indexed {
            let (base, indices) = (draw.base_vertex?, self.add_indices(fields, first, count)?);
            indices
                .into_iter()
                .map(|index| index.wrapping_add_signed(base))
                .collect()
        } else {
            (0..count).map(|index| first.wrapping_add(index)).collect()
        };
        for (number, element) in (0..).zip(fields.elements(&state)?) {
            if element.reads_memory() {
                self.add_attribute(fields, number, element, draw, &vertices);
            }
        }
        Some(())
    }

    /// The kind and address of the buffer that `setting` points to, unless it is null.
    fn buffer_of(&self, setting: &Setting) -> Option<(BufferKind, u64)> {
        let mut buffer = None;
        self.work.state.pointers(setting, &mut |pointer| {
            if let Pointer::Buffer { kind, at, .. } = pointer {
                buffer = Some((kind, self.work.state.pipeline.address(at)));
            }
        });
        buffer
    }

    fn add_indices(&mut self, fields: &FetchFields, first: u32, count: u32) -> Option<Vec<u32>> {
        let setting = self.work.state.setting(fields.indices)?;
        let (BufferKind::Indices { bytes_each }, start) = self.buffer_of(setting)? else {
            return None;
        };
        let address = start.wrapping_add(u64::from(first) * u64::from(bytes_each));
        let length = count as usize * usize::from(bytes_each);
        let (mut content, written_by) =
            data_content(self.work.memory.contents(Space::Ppgtt, address, length));
        let widen = |index: &[u8]| {
            index
                .iter()
                .rev()
                .fold(0, |wide, byte| wide << 8 | u32::from(*byte))
        };
        let indices: Option<Vec<u32>> = match &content {
            _ if length == 0 => Some(Vec::new()),
            Content::Data(bytes) if bytes.len() == length => {
                Some(bytes.chunks(bytes_each.into()).map(widen).collect())
            }
            _ => None,
        };
        match (&indices, &content) {
            (Some(indices), _) => {
                content = Content::Data(
                    indices
                        .iter()
                        .flat_map(|index| index.to_le_bytes())
                        .collect(),
                )
            }
            (None, Content::Data(_)) => content = Content::Missing,
            (None, _) => {}
        }
        self.add_fetched(
            Name::plain("indices", None),
            setting,
            address,
            content,
            written_by,
        );
        indices
    }

    fn add_attribute(
        &mut self,
        fields: &FetchFields,
        number: u32,
        element: VertexElement,
        draw: Vertices<'_>,
        vertices: &[u32],
    ) -> Option<()> {
        let state = self.work.state;
        let setting = state
            .settings
            .get(fields.buffers.place()?.at(element.buffer.into()))?;
        let (BufferKind::Vertices { pitch, .. }, buffer) = self.buffer_of(setting)? else {
            return None;
        };
        let rows: Vec<u32> = match fields.step_rate(number, &element, &state) {
            _ if pitch == 0 => vec![0],
            Some(rate) => {
                let (instances, first) = (draw.instances?, draw.first_instance?);
                let count = if rate == 0 {
                    1
                } else {
                    instances.div_ceil(rate).min(MAX_VERTICES)
                };
                (0..count).map(|row| first.wrapping_add(row)).collect()
            }
            None => vertices.into(),
        };
        let size = Some(element.format.block_bytes() as usize).filter(|size| *size > 0)?;
        let start = buffer.wrapping_add(element.offset.into());
        let addresses = rows
            .iter()
            .map(|row| start.wrapping_add(u64::from(*row) * u64::from(pitch)));
        let (content, written_by) = match self.read_values(addresses, size) {
            Ok(Some((data, source))) => (Content::Data(data.into()), source.writer()),
            Ok(None) => (Content::Missing, None),
            Err(cause) => (Content::Unknown(cause), None),
        };
        self.add_fetched(
            Name::plain("vertex attribute", Some(number)),
            setting,
            start,
            content,
            written_by,
        );
        Some(())
    }

    /// `None` if the capture holds none of the values.
    fn read_values(
        &mut self,
        addresses: impl Iterator<Item = u64>,
        size: usize,
    ) -> Result<Option<(Vec<u8>, Source)>, Unknown> {
        let (mut data, mut source, mut is_held) = (Vec::new(), Source::Capture, false);
        for address in addresses {
            let value = self.work.memory.contents(Space::Ppgtt, address, size);
            let (held, end) = (value.held(), data.len() + size.next_multiple_of(4));
            source = source.max(value.source(0..held)?);
            is_held |= held > 0;
            data.extend_from_slice(&value.bytes[..held]);
            data.resize(end, 0);
        }
        Ok((is_held || data.is_empty()).then_some((data, source)))
    }

    fn add_fetched(
        &mut self,
        name: Name<'d>,
        setting: &Setting,
        address: u64,
        content: Content<'d>,
        written_by: Option<Writer>,
    ) {
        let site = Site {
            section: Section::VertexFetch,
            stage: None,
            origin: Origin::of(setting.site, self.work.state.hardware),
        };
        let address = self.work.memory.masked(address);
        self.add(site, name, Some(address), content).written_by = written_by;
    }
}
