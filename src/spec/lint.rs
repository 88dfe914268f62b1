//! Finds likely slips in genxml that a user wrote: fields that overlap, or that lie outside what holds them.

use std::ops::Range;

use super::errata;
use super::layout::{Draft, Field, Member, Origin, TypeName};
use super::merge::Merged;

const MAX_SLIPS: usize = 20;

/// A message for each slip, with its file and the line of its layout. `merged` must be within the limits.
pub(super) fn slips(merged: &Merged) -> Vec<String> {
    let own = merged
        .layouts
        .iter()
        .filter(|sourced| sourced.layout.origin == Origin::Source);
    let mut slips = own.flat_map(|sourced| {
        let causes = slips_of(&sourced.layout).into_iter();
        causes.map(move |cause| (sourced, cause))
    });
    let mut messages: Vec<String> = slips
        .by_ref()
        .take(MAX_SLIPS)
        .map(|(sourced, cause)| {
            let cause = format!("{}: {cause}", sourced.layout.name);
            sourced.file.error(sourced.offset, cause).to_string()
        })
        .collect();
    let left_out = slips.count();
    if left_out > 0 {
        messages.push(format!(
            "and {left_out} more fields of the definitions overlap or are out of range"
        ));
    }
    messages
}

fn slips_of(layout: &Draft) -> Vec<String> {
    // Mesa's video commands have dozens of both faults, so a user's slip could not be told from them.
    if layout
        .header
        .is_some_and(|header| header.engines.are_video())
    {
        return Vec::new();
    }
    let mut fields = Vec::new();
    place_fields(&layout.members, 0, &mut fields);
    fields.sort_by_key(|(bits, _)| bits.start);
    let mut slips = Vec::new();
    if !errata::has_alternative_fields(&layout.name) {
        slips.extend(overlaps(&fields));
    }
    if !errata::has_optional_dwords(&layout.name) {
        slips.extend(overruns(layout));
    }
    // Each element of a group repeats its slip.
    slips.sort();
    slips.dedup();
    slips
}

type Placed<'a> = (Range<u32>, &'a Field<TypeName>);

/// Lists each field with its bits, once for each element of the groups around it. An open group counts once.
fn place_fields<'a>(members: &'a [Member<TypeName>], base: u32, fields: &mut Vec<Placed<'a>>) {
    for member in members {
        let start = base.saturating_add(member.start());
        match member {
            // A range that must be zero often has a few fields within it.
            Member::Field(field) if matches!(&*field.ty, "mbz" | "mbo") => {}
            Member::Field(field) => fields.push((start..start.saturating_add(field.width), field)),
            Member::Group(group) => {
                for index in 0..group.count.unwrap_or(1) {
                    let element = start.saturating_add(index.saturating_mul(group.size));
                    place_fields(&group.members, element, fields);
                }
            }
        }
    }
}

/// `fields` are in the order of their first bits.
fn overlaps(fields: &[Placed<'_>]) -> Vec<String> {
    let mut slips = Vec::new();
    let mut farthest: Option<&Placed<'_>> = None;
    for placed @ (bits, field) in fields {
        if let Some((_, earlier)) = farthest.filter(|(earlier, _)| bits.start < earlier.end) {
            slips.push(format!(
                "the fields \"{}\" and \"{}\" overlap",
                earlier.name, field.name
            ));
        }
        if farthest.is_none_or(|(earlier, _)| earlier.end < bits.end) {
            farthest = Some(placed);
        }
    }
    slips
}

/// The fields that pass the end of the layout. Those of a `count="0"` group are meant to.
fn overruns(layout: &Draft) -> Vec<String> {
    let dwords = layout.known_lengths().max().unwrap_or(layout.length);
    let mut fields = Vec::new();
    for member in &layout.members {
        if !matches!(member, Member::Group(group) if group.count.is_none()) {
            place_fields(std::slice::from_ref(member), 0, &mut fields);
        }
    }
    let outside = fields.iter().filter(|(bits, _)| bits.end > dwords * 32);
    outside
        .map(|(_, field)| {
            format!(
                "the field \"{}\" runs past the length of {}",
                field.name,
                crate::text::counted(dwords.into(), "dword")
            )
        })
        .collect()
}
