//! The indices and attributes that a draw's first vertices are made of.

use std::borrow::Cow;

use super::gather::{Gatherer, Site};
use super::rules::Key;
use super::tracker::entries;
use super::{Content, Name, Origin, Section};
use crate::analysis::draws::{Vertices, Work};
use crate::capture::Space;
use crate::spec::{Definitions, Field, Layout, Slot};

/// Vertices, and instances, whose data is read for one draw.
const MAX_VERTICES: u32 = 64;
const STORE_SOURCE: u64 = 1;

/// Where vertex fetch's fields are.
pub(super) struct FetchFields<'d> {
    pub elements: Key,
    pub element: &'d Layout,
    pub buffer_index: Slot,
    controls: [Slot; 4],
    offset: Slot,
    format: Slot,
    formats: &'d Field,
    buffers: Key,
    buffer_address: Slot,
    pitch: Slot,
    null: Option<Slot>,
    /// A flag and a step rate: in the buffer's state, or from Gen8 in a command for each element.
    instancing: (Option<Key>, Slot, Slot),
    indices: Key,
    index_address: Slot,
    index_format: Slot,
}

impl<'d> FetchFields<'d> {
    pub fn bind(definitions: &'d Definitions, key: impl Fn(&str) -> Option<Key>) -> Option<Self> {
        const FORMAT: &str = "Source Element Format";
        let slot = |layout: &str, field: &str| definitions.layout(layout)?.slot(&[field]);
        let element = definitions
            .layout("VERTEX_ELEMENT_STATE")
            .filter(|layout| layout.length > 0)?;
        let buffer = |field: &str| slot("VERTEX_BUFFER_STATE", field);
        let [x, y, z, w] = [0, 1, 2, 3].map(|n| element.slot(&[&format!("Component {n} Control")]));
        let instancing = match buffer("Buffer Access Type") {
            Some(flag) => (None, flag, buffer("Instance Data Step Rate")?),
            None => (
                key("3DSTATE_VF_INSTANCING"),
                slot("3DSTATE_VF_INSTANCING", "Instancing Enable")?,
                slot("3DSTATE_VF_INSTANCING", "Instance Data Step Rate")?,
            ),
        };
        Some(Self {
            elements: key("3DSTATE_VERTEX_ELEMENTS")?,
            element,
            buffer_index: element.slot(&["Vertex Buffer Index"])?,
            controls: [x?, y?, z?, w?],
            offset: element.slot(&["Source Element Offset"])?,
            format: element.slot(&[FORMAT])?,
            formats: element
                .declared_fields()
                .into_iter()
                .find(|field| field.name == FORMAT)?,
            buffers: key("VERTEX_BUFFER_STATE")?,
            buffer_address: buffer("Buffer Starting Address")?,
            pitch: buffer("Buffer Pitch")?,
            null: buffer("Null Vertex Buffer"),
            instancing,
            indices: key("3DSTATE_INDEX_BUFFER")?,
            index_address: slot("3DSTATE_INDEX_BUFFER", "Buffer Starting Address")?,
            index_format: slot("3DSTATE_INDEX_BUFFER", "Index Format")?,
        })
    }

    /// Whether `element` reads its buffer, rather than only making constants.
    pub fn reads_memory(&self, element: &[u8]) -> bool {
        self.controls
            .iter()
            .any(|control| control.read(element) == STORE_SOURCE)
    }

    /// A format's name gives its size: `R32G32B32_FLOAT` has 96 bits.
    fn bytes_each(&self, element: &[u8]) -> Option<usize> {
        let name = self
            .formats
            .values
            .as_ref()?
            .name_of(self.format.read(element))?;
        let channels = name.trim_start_matches("ISL_FORMAT_").split('_').next()?;
        let widths = channels.split(|c: char| !c.is_ascii_digit());
        let bits: usize = widths
            .filter_map(|digits| digits.parse::<u8>().ok())
            .map(usize::from)
            .sum();
        (1..=256).contains(&bits).then_some(bits.div_ceil(8))
    }
}

impl<'d> Gatherer<'_, 'd> {
    /// Each index and each attribute's value is padded to whole dwords, and they stand in the order of fetching.
    pub fn add_vertex_data(&mut self) -> Option<()> {
        let (Work::Vertices(draw), Some(fields)) = (self.snapshot.draw.work, &self.rules.fetch)
        else {
            return None;
        };
        let count = draw.count?.min(MAX_VERTICES);
        let vertices: Vec<u32> = if draw.is_indexed {
            let base = draw.base_vertex?;
            let indices = self.add_indices(fields, draw.first?, count)?.into_iter();
            indices
                .map(|index| index.wrapping_add_signed(base))
                .collect()
        } else {
            let first = draw.first?;
            (0..count).map(|index| first.wrapping_add(index)).collect()
        };
        for (number, element) in (0..).zip(entries(
            &self.stored(fields.elements)?.0.bytes,
            fields.element,
        )) {
            if fields.reads_memory(&element) {
                self.add_attribute(fields, number, &element, draw, &vertices);
            }
        }
        Some(())
    }

    fn add_indices(
        &mut self,
        fields: &FetchFields<'d>,
        first: u32,
        count: u32,
    ) -> Option<Vec<u32>> {
        let (buffer, origin) = self.stored(fields.indices)?;
        let size = 1_usize << fields.index_format.read(&buffer.bytes).min(2);
        let address = fields
            .index_address
            .read(&buffer.bytes)
            .wrapping_add(u64::from(first) * size as u64);
        let bytes = self
            .walker
            .memory()
            .read_exact(Space::Ppgtt, address, count as usize * size);
        let widen = |index: &[u8]| {
            index
                .iter()
                .rev()
                .fold(0, |wide, byte| wide << 8 | u32::from(*byte))
        };
        let indices: Option<Vec<u32>> = bytes.map(|bytes| bytes.chunks(size).map(widen).collect());
        let data = indices.as_ref().map(|indices| {
            indices
                .iter()
                .flat_map(|index| index.to_le_bytes())
                .collect()
        });
        self.add_fetched(Name::plain("indices", None), origin, address, data);
        indices
    }

    fn add_attribute(
        &mut self,
        fields: &FetchFields<'d>,
        number: u32,
        element: &[u8],
        draw: Vertices<'_>,
        vertices: &[u32],
    ) -> Option<()> {
        let (buffer, origin) =
            self.stored(fields.buffers.at(fields.buffer_index.read(element) as u32))?;
        let buffer = &*buffer.bytes;
        if fields.null.is_some_and(|null| null.is_set(buffer)) {
            return None;
        }
        let (key, is_instanced, rate) = fields.instancing;
        let instancing = match key {
            Some(key) => self
                .stored(key.at(number))
                .map_or(&[][..], |(stored, _)| &stored.bytes),
            None => buffer,
        };
        let pitch = fields.pitch.read(buffer);
        let rows: Cow<'_, [u32]> = if pitch == 0 {
            Cow::Borrowed(&[0])
        } else if is_instanced.is_set(instancing) {
            let (instances, first) = (draw.instances?, draw.first_instance?);
            let count = match rate.read(instancing) as u32 {
                0 => 1,
                rate => instances.div_ceil(rate).min(MAX_VERTICES),
            };
            (0..count).map(|row| first.wrapping_add(row)).collect()
        } else {
            vertices.into()
        };
        let size = fields.bytes_each(element)?;
        let start = fields
            .buffer_address
            .read(buffer)
            .wrapping_add(fields.offset.read(element));
        let (mut data, mut is_held) = (
            Vec::with_capacity(rows.len() * size.next_multiple_of(4)),
            false,
        );
        for (position, row) in (1..).zip(&*rows) {
            let address = start.wrapping_add(u64::from(*row).wrapping_mul(pitch));
            let value = self.walker.memory().read(Space::Ppgtt, address, size);
            is_held |= !value.is_empty();
            data.extend_from_slice(&value);
            data.resize(position * size.next_multiple_of(4), 0);
        }
        let data = (is_held || rows.is_empty()).then_some(data);
        self.add_fetched(
            Name::plain("vertex attribute", Some(number)),
            origin,
            start,
            data,
        );
        Some(())
    }

    fn add_fetched(
        &mut self,
        name: Name<'d>,
        origin: Origin<'d>,
        address: u64,
        data: Option<Vec<u8>>,
    ) {
        let site = Site {
            section: Section::VertexFetch,
            stage: None,
            origin,
        };
        let address = self.walker.memory().masked(address);
        self.add(
            site,
            name,
            Some(address),
            data.map_or(Content::Missing, |data| Content::Data(data.into())),
        );
    }
}
