//! Corrections to what Mesa's genxml says, or cannot say, about the hardware.

use super::layout::{Draft, Field, Group, Member, TypeName};
use crate::device::Generation;

const EXTENDED_PARAMETERS_PRESENT: u32 = 1 << 11;
const COMPARE_SEMAPHORE_BIT: u32 = 21;

pub(super) fn correct(layout: &mut Draft, generation: Generation) {
    match (layout.name.as_str(), &mut layout.header) {
        ("3DPRIMITIVE_EXTENDED", Some(header)) => {
            header.opcode |= EXTENDED_PARAMETERS_PRESENT;
            header.opcode_mask |= EXTENDED_PARAMETERS_PRESENT;
        }
        ("MI_LOAD_REGISTER_IMM", Some(_)) => {
            repeat_register_pairs(layout);
            if generation >= Generation::GEN6 {
                widen_length(layout, 8);
            }
        }
        ("MI_CONDITIONAL_BATCH_BUFFER_END", Some(_)) => free_compare_flag(layout),
        // Mesa gives it the opcode of HCP_TILE_CODING, which is what media-driver sends.
        ("HCP_RDOQ_STATE", Some(header)) => header.opcode_mask = 0,
        _ => {}
    }
}

/// Whether `theirs` shows that its file was written before the generation's layouts were final.
///
/// Mesa 23.3 has a file for Xe2 that is mostly Gen12.5's. Its walker is a dword short, and many fields are misplaced.
pub(super) fn is_preliminary(theirs: &Draft, generation: Generation) -> bool {
    const XE2_WALKER_LENGTH: u32 = 40;
    generation >= Generation::XE2
        && theirs.name == "COMPUTE_WALKER"
        && theirs.length < XE2_WALKER_LENGTH
}

/// Whether Mesa's files give this layout fields that share bits, mostly because a mode chooses among them.
pub(super) fn has_alternative_fields(layout: &str) -> bool {
    matches!(
        layout,
        "3DSTATE_CONSTANT_ALL"
            | "3DSTATE_DEPTH_BUFFER"
            | "3DSTATE_HIER_DEPTH_BUFFER"
            | "3DSTATE_STENCIL_BUFFER"
            | "3DSTATE_VF_COMPONENT_PACKING"
            | "CLIP_STATE"
            | "COLOR_CALC_STATE"
            | "RENDER_SURFACE_STATE"
            | "RT_BVH_INTERNAL_NODE"
            | "RT_BVH_QUAD_LEAF"
            | "SAMPLER_BORDER_COLOR_STATE"
            | "SAMPLER_INDIRECT_STATE_BORDER_COLOR"
            | "SAMPLER_STATE_8X8_AVS_COEFFICIENTS"
            | "STATE_BASE_ADDRESS"
            | "STATE_COMPUTE_MODE"
            | "VDENC_SURFACE_STATE_FIELDS"
            | "VERTEX_BUFFER_STATE"
            | "XY_TEXT_IMMEDIATE_BLT"
    )
}

/// Whether Mesa's files give this layout fields past its length, mostly because the command also comes longer.
pub(super) fn has_optional_dwords(layout: &str) -> bool {
    matches!(
        layout,
        "3DMESH_1D"
            | "3DMESH_3D"
            | "3DPRIMITIVE"
            | "COMPUTE_WALKER"
            | "MI_ATOMIC"
            | "MI_CONDITIONAL_BATCH_BUFFER_END"
            | "MI_DISPLAY_FLIP"
            | "MI_STORE_DATA_IMM"
            | "MI_STORE_DATA_INDEX"
            | "SWTESS_BASE_ADDRESS"
    )
}

/// `Compare Semaphore` has a default, which would make it part of the opcode. Drivers that use the command set it.
fn free_compare_flag(layout: &mut Draft) {
    if let Some(header) = &mut layout.header {
        header.opcode &= !(1 << COMPARE_SEMAPHORE_BIT);
        header.opcode_mask &= !(1 << COMPARE_SEMAPHORE_BIT);
    }
    for member in &mut layout.members {
        if let Member::Field(field) = member {
            field.is_opcode &= field.start != COMPARE_SEMAPHORE_BIT;
        }
    }
}

/// Mesa's files of 2017 end the one bit of `GTTSEL`, bit 11, at bit 1.
pub(super) fn last_bit(field: &str, start: u32, end: u32) -> u32 {
    if field == "GTTSEL" {
        end.max(start)
    } else {
        end
    }
}

/// Further pairs start at dword 3. Gen8's file starts them at dword 2, and the 2017 files have none.
fn repeat_register_pairs(layout: &mut Draft) {
    const FIRST_PAIR: u32 = 32;
    const PAIR_BITS: u32 = 64;
    const SECOND_PAIR: u32 = FIRST_PAIR + PAIR_BITS;
    let pair = layout.members.iter().filter_map(|member| match member {
        Member::Field(field) if (FIRST_PAIR..SECOND_PAIR).contains(&field.start) => {
            Some(Member::Field(Field {
                start: field.start - FIRST_PAIR,
                ..field.clone()
            }))
        }
        _ => None,
    });
    let members: Vec<_> = pair.collect();
    let repeats = |member: &Member<TypeName>| {
        matches!(
            member,
            Member::Group(Group {
                start: SECOND_PAIR,
                ..
            })
        )
    };
    if !members.is_empty() && !layout.members.iter().any(repeats) {
        layout
            .members
            .retain(|member| matches!(member, Member::Field(_)));
        layout.members.push(Member::Group(Group {
            start: SECOND_PAIR,
            count: None,
            size: PAIR_BITS,
            members,
        }));
    }
}

/// Gen6 to Gen7.5 inherit Gen4's six length bits, which hold only 32 pairs.
fn widen_length(layout: &mut Draft, bits: u32) {
    let Some(slot) = layout
        .header
        .as_mut()
        .and_then(|header| header.length_field.as_mut())
    else {
        return;
    };
    if let Some(Member::Field(field)) = layout.members.first_mut() {
        slot.width = slot.width.max(bits);
        field.width = slot.width;
    }
}
