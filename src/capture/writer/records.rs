//! The records of an AUB file, as bytes. This uses nothing of the crate, so that integration tests can include it.

pub const PAGE: u64 = 4096;
/// The address spaces of a memory write.
pub const SYSTEM: u32 = 2;
pub const GGTT_ENTRIES: u32 = 4;

const VERSION: u32 = 0xf70e;
pub const MEMORY_WRITE: u32 = 0xf706;
const REGISTER_WRITE: u32 = 0xf703;
/// A record's length has 16 bits, and counts dwords.
const MAX_WRITE_BYTES: usize = 128 << 10;

pub fn to_bytes(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}

/// Appends a record of a kind whose length counts its data.
pub fn record(out: &mut Vec<u8>, kind: u32, fields: &[u32], data: &[u8]) {
    let length = fields.len() + data.len().div_ceil(4);
    out.extend((kind << 16 | length as u32).to_le_bytes());
    out.extend(to_bytes(fields));
    append_padded(out, data);
}

pub fn append_padded(out: &mut Vec<u8>, data: &[u8]) {
    out.extend_from_slice(data);
    out.extend_from_slice(&[0; 3][..data.len().next_multiple_of(4) - data.len()]);
}

/// The opening record. `product` names the platform where the text has no PCI id.
pub fn version(out: &mut Vec<u8>, product: &str, text: &str) {
    const FILE_VERSION: u32 = 1;
    let mut name = product.as_bytes().to_vec();
    name.resize(8, 0);
    record(
        out,
        VERSION,
        &[FILE_VERSION, 0],
        &[&name, text.as_bytes()].concat(),
    );
}

pub fn memory_write(out: &mut Vec<u8>, space: u32, mut address: u64, data: &[u8]) {
    for piece in data.chunks(MAX_WRITE_BYTES) {
        let fields = [
            address as u32,
            (address >> 32) as u32,
            space << 28,
            piece.len() as u32,
        ];
        record(out, MEMORY_WRITE, &fields, piece);
        address += piece.len() as u64;
    }
}

pub fn register_write(out: &mut Vec<u8>, register: u32, value: u32) {
    const DWORD_SIZED: u32 = 2 << 16;
    record(
        out,
        REGISTER_WRITE,
        &[register, DWORD_SIZED, !0, 0, value],
        &[],
    );
}
