//! Adds to another source what the built-in set knows beyond it.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Draft, Enum, Field, Group, Header, Kind, Layout, Member, Origin, TypeName};
use super::merge::Merged;
use super::opcodes;

/// How much of the built-in set shows through a source.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Fill {
    /// The layouts that it lacks. Its own are shown as it has them, since the user named it.
    Layouts,
    /// Also the fields and value names that its layouts lack.
    Fields,
}

type Structs<'a> = FxHashMap<&'a str, &'a Draft>;

/// Adds the built-in layouts and enums whose names are free, but no command whose opcode the source has.
pub(super) fn add_layouts(source: &mut Merged, built_in: &Merged) {
    // Mesa lists no engine for many video commands, which would let them pass for the render engine's.
    let is_video = |layout: &&Draft| {
        layout
            .header
            .is_some_and(|header| header.engines.are_video())
    };
    let video: FxHashMap<&str, _> = layouts(built_in)
        .filter(is_video)
        .map(|layout| (layout.name.as_str(), layout.header))
        .collect();
    for sourced in &mut source.layouts {
        let Layout { name, header, .. } = &mut sourced.layout;
        if let (Some(theirs), Some(Some(ours))) = (header, video.get(name.as_str())) {
            theirs.engines = ours.engines;
        }
    }
    let present: Vec<Header> = layouts(source).filter_map(|layout| layout.header).collect();
    let collides = |added: Header| {
        present
            .iter()
            .any(|present| opcodes::collides(&added, present))
    };
    source.fill_from(built_in, |layout| !layout.header.is_some_and(collides));
}

/// Compares each of the source's layouts with the built-in one of its name.
pub(super) fn add_fields(source: &mut Merged, built_in: &Merged, fill: Fill) {
    let ours: FxHashMap<(Kind, &str), _> = layouts(built_in)
        .map(|layout| ((layout.kind, layout.name.as_str()), layout))
        .collect();
    let our_structs = structs(built_in);
    for index in 0..source.layouts.len() {
        let theirs = &source.layouts[index].layout;
        let counterpart = ours.get(&(theirs.kind, theirs.name.as_str()));
        let Some(ours) = counterpart.filter(|_| theirs.origin == Origin::Source) else {
            continue;
        };
        let mut filled = theirs.clone();
        if fill == Fill::Fields {
            let missing = missing_members(ours, theirs, source, &our_structs);
            show_members(&mut filled, missing, ours);
            name_values(&mut filled, ours, source, built_in);
        }
        filled.unlisted = unlisted_members(ours, &filled, source, &our_structs);
        let lengths = [theirs.length, ours.length].into_iter();
        for length in lengths.chain(ours.other_lengths.iter().copied()) {
            if length != filled.length && !filled.other_lengths.contains(&length) {
                filled.other_lengths.push(length);
            }
        }
        source.layouts[index].layout = filled;
    }
}

fn layouts(merged: &Merged) -> impl Iterator<Item = &Draft> {
    merged.layouts.iter().map(|sourced| &sourced.layout)
}

fn structs(merged: &Merged) -> Structs<'_> {
    layouts(merged)
        .filter(|layout| layout.kind == Kind::Struct)
        .map(|layout| (layout.name.as_str(), layout))
        .collect()
}

/// Calls `visit` with each field of `members` and its bits, and with the fields within it if it answers yes.
///
/// A field in a `count="0"` group is taken to reach to the end of the command.
fn visit_fields<'a>(
    members: &'a [Member<TypeName>],
    base: u32,
    source: &'a Merged,
    visit: &mut dyn FnMut(&'a Field<TypeName>, Range<u32>) -> bool,
) {
    for member in members {
        let start = base.saturating_add(member.start());
        match member {
            Member::Field(field) => {
                if visit(field, start..start.saturating_add(field.width))
                    && let Some(inner) = source.structure(&field.ty)
                {
                    visit_fields(&inner.members, start, source, visit);
                }
            }
            Member::Group(group) if group.count.is_none() => {
                let mut to_the_end = |field, bits: Range<u32>| visit(field, bits.start..u32::MAX);
                visit_fields(&group.members, start, source, &mut to_the_end);
            }
            Member::Group(group) => {
                for index in 0..group.count.unwrap_or(0) {
                    let element = start.saturating_add(index.saturating_mul(group.size));
                    visit_fields(&group.members, element, source, visit);
                }
            }
        }
    }
}

/// The built-in fields that `keep` accepts, given their bits. Structs are opened, and groups stay groups.
fn select(
    members: &[Member<TypeName>],
    base: u32,
    structs: &Structs<'_>,
    keep: &dyn Fn(&Field<TypeName>, Range<u32>) -> bool,
) -> Vec<Member<TypeName>> {
    let mut kept = Vec::new();
    for member in members {
        let start = base + member.start();
        match member {
            Member::Field(field) => match structs.get(&*field.ty) {
                Some(inner) => {
                    let within = [&inner.members, &inner.unlisted]
                        .into_iter()
                        .flat_map(|members| select(members, start, structs, keep));
                    kept.extend(within.map(|member| moved(member, field.start)));
                }
                None if keep(field, start..start + field.width) => kept.push(member.clone()),
                None => {}
            },
            Member::Group(group) => {
                let members = select(&group.members, start, structs, keep);
                if !members.is_empty() {
                    kept.push(Member::Group(Group { members, ..*group }));
                }
            }
        }
    }
    kept.sort_by_key(Member::start);
    kept
}

fn moved(mut member: Member<TypeName>, bits: u32) -> Member<TypeName> {
    match &mut member {
        Member::Field(field) => field.start += bits,
        Member::Group(group) => group.start += bits,
    }
    member
}

/// The fields of `ours` that have a bit which no field of `theirs` shows.
fn missing_members(
    ours: &Draft,
    theirs: &Draft,
    source: &Merged,
    our_structs: &Structs<'_>,
) -> Vec<Member<TypeName>> {
    let mut shown = Vec::new();
    visit_fields(&theirs.members, 0, source, &mut |field, bits| {
        // A struct that both sets have gains its missing fields itself.
        let is_opened =
            source.structure(&field.ty).is_some() && !our_structs.contains_key(&*field.ty);
        if !is_opened && &*field.ty != "mbz" {
            shown.push(bits);
        }
        is_opened
    });
    let is_hidden = |bit: u32| !shown.iter().any(|bits| bits.contains(&bit));
    select(&ours.members, 0, our_structs, &|_, mut bits| {
        bits.any(is_hidden)
    })
}

/// Puts `missing` among the members of `theirs`, in place of the fields that lie wholly within them.
fn show_members(theirs: &mut Draft, missing: Vec<Member<TypeName>>, ours: &Draft) {
    if missing.is_empty() {
        return;
    }
    let is_replaced = |old: &Member<TypeName>| {
        missing.iter().any(|new| match (old, new) {
            (Member::Field(old), Member::Field(new)) if &*old.ty == "mbz" => old.overlaps(new),
            (Member::Field(old), Member::Field(new)) => {
                new.start <= old.start && old.bits().end <= new.bits().end
            }
            _ => false,
        })
    };
    theirs.members.retain(|old| !is_replaced(old));
    theirs.members.extend(missing);
    theirs.members.sort_by_key(Member::start);
    theirs.length = theirs.length.max(ours.length);
    theirs.origin = Origin::Both;
    let length_bits = |header: &Header| header.length_field.map(|field| field.width);
    if let (Some(theirs), Some(ours)) = (&mut theirs.header, &ours.header)
        && length_bits(ours) > length_bits(theirs)
    {
        (theirs.length_field, theirs.bias) = (ours.length_field, ours.bias);
    }
}

/// Names the values that the built-in field at the same bits names and that of `theirs` does not.
fn name_values(theirs: &mut Draft, ours: &Draft, source: &Merged, built_in: &Merged) {
    for member in &mut theirs.members {
        let Member::Field(field) = member else {
            continue;
        };
        let counterpart = ours.members.iter().find_map(|member| match member {
            Member::Field(our) if our.bits() == field.bits() && our.name == field.name => Some(our),
            _ => None,
        });
        let Some(our_values) = counterpart.and_then(|our| values_of(our, built_in)) else {
            continue;
        };
        let their_values = values_of(field, source);
        if their_values.is_none() && &*field.ty != "uint" {
            continue;
        }
        let mut values = their_values.unwrap_or_default().to_vec();
        let known = values.len();
        for (number, name) in our_values {
            if !values[..known].iter().any(|value| value.0 == *number) {
                values.push((*number, name.clone()));
            }
        }
        if values.len() > known {
            field.ty = "uint".into();
            field.values = Some(Arc::new(Enum {
                name: String::new(),
                values,
            }));
            theirs.origin = Origin::Both;
        }
    }
}

fn values_of<'a>(field: &'a Field<TypeName>, merged: &'a Merged) -> Option<&'a [(u64, String)]> {
    let named = merged.enumeration(&field.ty);
    Some(&named.or(field.values.as_deref())?.values)
}

/// The fields of `ours` that `theirs` does not have by that name with as many bits, and the retired ones.
fn unlisted_members(
    ours: &Draft,
    theirs: &Draft,
    source: &Merged,
    our_structs: &Structs<'_>,
) -> Vec<Member<TypeName>> {
    let mut listed = FxHashSet::default();
    visit_fields(&theirs.members, 0, source, &mut |field, bits| {
        listed.insert((field.name.as_str(), bits.start, field.width));
        true
    });
    let mut unlisted = select(&ours.members, 0, our_structs, &|field, bits| {
        !listed.contains(&(field.name.as_str(), bits.start, field.width))
    });
    unlisted.extend(ours.unlisted.iter().cloned());
    unlisted.sort_by_key(Member::start);
    unlisted
}
