//! The fixed-function state of a draw that is switched on, in words.
//!
//! Each generation keeps these fields in other commands and structs, under much the same names.

use crate::spec::{FieldValue, Record, Value};

/// The commands and structs that hold each group of fields, the newest first.
const DEPTH_STENCIL: &[&str] = &[
    "3DSTATE_WM_DEPTH_STENCIL",
    "DEPTH_STENCIL_STATE",
    "COLOR_CALC_STATE",
];
const RASTER: &[&str] = &["3DSTATE_RASTER", "3DSTATE_SF", "SF_STATE", "WM_STATE"];
const VIEWPORT: &[&str] = &["SF_CLIP_VIEWPORT", "SF_VIEWPORT"];
const SCISSOR: &[&str] = &["SCISSOR_RECT", "SF_VIEWPORT"];
const BLEND: &[&str] = &["BLEND_STATE", "BLEND_STATE_ENTRY", "COLOR_CALC_STATE"];
const BLEND_TARGET: &[&str] = &["BLEND_STATE_ENTRY", "COLOR_CALC_STATE"];

/// The commands and structs that a draw uses, each with its index if it is one of several.
pub(crate) struct Switches<'a>(pub Vec<(Record<'a>, u32)>);

/// The fields of one group. All methods give `None` or false for a field that the state lacks.
struct Group<'a>(Vec<Record<'a>>);

impl<'a> Group<'a> {
    fn field(&self, name: &str) -> Option<FieldValue<'a>> {
        let squeezed = |name: &str| name.replace(' ', "");
        let wanted = squeezed(name);
        self.0
            .iter()
            .find_map(|record| record.find(&mut |field| squeezed(field.name()) == wanted))
    }

    fn number(&self, name: &str) -> Option<u64> {
        Some(self.field(name)?.raw())
    }

    fn is_on(&self, name: &str) -> bool {
        self.number(name).is_some_and(|value| value != 0)
    }

    fn float(&self, name: &str) -> Option<f32> {
        match self.field(name)?.value() {
            Value::Float(value) => Some(value),
            _ => None,
        }
    }

    fn word(&self, name: &str) -> Option<String> {
        let field = self.field(name)?;
        Some(
            field
                .value_name()
                .map_or_else(|| field.raw().to_string(), String::from),
        )
    }

    /// What `describe` says, if the flag called `name` is set.
    fn when(&self, name: &str, describe: impl FnOnce() -> Option<String>) -> Option<String> {
        self.is_on(name).then(describe)?
    }

    fn flag(&self, name: &str, words: &str) -> Option<String> {
        self.is_on(name).then(|| words.into())
    }
}

fn listed<const N: usize>(items: [Option<String>; N]) -> Vec<String> {
    items.into_iter().flatten().collect()
}

impl<'a> Switches<'a> {
    fn group(&self, names: &[&str], index: u32) -> Group<'a> {
        let called = |name: &&str| {
            let is_it =
                |(record, own): &&(Record<'a>, u32)| record.name() == *name && *own == index;
            Some(self.0.iter().find(is_it)?.0)
        };
        Group(names.iter().filter_map(called).collect())
    }

    pub fn depth(&self) -> Vec<String> {
        let (tests, bounds) = (
            self.group(DEPTH_STENCIL, 0),
            self.group(&["3DSTATE_DEPTH_BOUNDS"], 0),
        );
        listed([
            tests.when("Depth Test Enable", || {
                Some(format!("test {}", tests.word("Depth Test Function")?))
            }),
            tests.flag("Depth Buffer Write Enable", "write"),
            bounds.when("Depth Bounds Test Enable", || {
                let bound = |end: &str| bounds.float(&format!("Depth Bounds Test {end} Value"));
                Some(format!("bounds {} to {}", bound("Min")?, bound("Max")?))
            }),
        ])
    }

    pub fn stencil(&self) -> Vec<String> {
        let tests = self.group(DEPTH_STENCIL, 0);
        let face = |prefix: &str| {
            let word = |name: &str| tests.word(&format!("{prefix}Stencil {name}"));
            let number = |name: &str| tests.number(&format!("{prefix}Stencil {name}"));
            let mut words = format!(
                "test {} {}",
                word("Test Function")?,
                number("Reference Value")?
            );
            words += &format!(" mask {:#04x}", number("Test Mask")?);
            if tests.is_on("Stencil Buffer Write Enable") {
                words += &format!(
                    ", on fail {}, depth fail {}, pass {}, write mask {:#04x}",
                    word("Fail Op")?,
                    word("Pass Depth Fail Op")?,
                    word("Pass Depth Pass Op")?,
                    number("Write Mask")?
                );
            }
            Some(words)
        };
        let back = || Some(format!("back faces: {}", face("Backface ")?));
        listed([
            tests.when("Stencil Test Enable", || face("")),
            tests.when("Stencil Test Enable", || {
                tests.when("Double Sided Stencil Enable", back)
            }),
        ])
    }

    /// What holds for all render targets.
    pub fn coverage(&self) -> Vec<String> {
        let blend = self.group(BLEND, 0);
        listed([
            blend.when("Alpha Test Enable", || {
                Some(format!("alpha test {}", blend.word("Alpha Test Function")?))
            }),
            blend.flag("Alpha To Coverage Enable", "alpha to coverage"),
            blend.flag("Alpha To One Enable", "alpha to one"),
        ])
    }

    pub fn blend(&self, target: u32) -> Vec<String> {
        let own = self.group(BLEND_TARGET, target);
        let equation = |function: &str, kind: &str| {
            let factor = |side: &str| own.word(&format!("{side} {kind}Blend Factor"));
            let function = own.word(&format!("{function} Blend Function"))?;
            Some(format!(
                "{function}({}, {})",
                factor("Source")?,
                factor("Destination")?
            ))
        };
        let has_own_alpha = match own.number("Independent Alpha Blend Enable") {
            Some(flag) => flag != 0,
            None => self.group(BLEND, 0).is_on("Independent Alpha Blend Enable"),
        };
        let blending = || match has_own_alpha {
            true => Some(format!(
                "{}, alpha {}",
                equation("Color", "")?,
                equation("Alpha", "Alpha ")?
            )),
            false => equation("Color", ""),
        };
        let channels = ["Red", "Green", "Blue", "Alpha"].into_iter();
        let written = channels.filter(|channel| !own.is_on(&format!("Write Disable {channel}")));
        let written = String::from_iter(written.map(|channel| &channel[..1]));
        listed([
            own.when("Color Buffer Blend Enable", blending),
            own.when("Logic Op Enable", || {
                Some(format!("logic {}", own.word("Logic Op Function")?))
            }),
            match written.len() {
                0 => Some("writes no channel".into()),
                4 => None,
                _ => Some(format!("writes only {written}")),
            },
        ])
    }

    pub fn raster(&self) -> Vec<String> {
        const CULLED: [Option<&str>; 4] = [Some("all"), None, Some("front"), Some("back")];
        let raster = self.group(RASTER, 0);
        let cull = || {
            let faces = (*CULLED.get(raster.number("Cull Mode")? as usize)?)?;
            let winding = if raster.is_on("Front Winding") {
                "anticlockwise"
            } else {
                "clockwise"
            };
            Some(format!("cull {faces} faces, front is {winding}"))
        };
        let fill = |side: &str| {
            let name = format!("{side} Face Fill Mode");
            raster.when(&name, || {
                Some(format!(
                    "{} faces {}",
                    side.to_lowercase(),
                    raster.word(&name)?
                ))
            })
        };
        let bias = || {
            let part = |name: &str| raster.float(&format!("Global Depth Offset {name}"));
            Some(format!(
                "depth bias {}, slope {}",
                part("Constant")?,
                part("Scale")?
            ))
        };
        let samples = self
            .group(&["3DSTATE_MULTISAMPLE"], 0)
            .number("Number of Multisamples");
        listed([
            cull(),
            fill("Front"),
            fill("Back"),
            raster
                .when("Global Depth Offset Enable Solid", bias)
                .or_else(|| raster.when("Global Depth Offset Enable", bias)),
            samples
                .filter(|log| (1..=4).contains(log))
                .map(|log| format!("{} samples", 1 << log)),
            raster.flag("Conservative Rasterization Enable", "conservative"),
        ])
    }

    /// The first viewport and its scissor rectangle.
    pub fn window(&self) -> Vec<String> {
        let (raster, viewport) = (self.group(RASTER, 0), self.group(VIEWPORT, 0));
        let transform = || {
            let element = |name: &str| viewport.float(&format!("Viewport Matrix Element {name}"));
            let (half_width, half_height) = (element("m00")?, element("m11")?);
            let (x, y) = (
                element("m30")? - half_width.abs(),
                element("m31")? - half_height.abs(),
            );
            let flip = if half_height < 0.0 { ", flipped" } else { "" };
            Some(format!(
                "{}x{} at {x},{y}{flip}",
                2.0 * half_width.abs(),
                2.0 * half_height.abs()
            ))
        };
        let scissor = || {
            let rectangle = self.group(SCISSOR, 0);
            let axis = |axis: &str| {
                let edge = |end: &str| rectangle.number(&format!("Scissor Rectangle {axis} {end}"));
                Some((
                    edge("Min")?,
                    (edge("Max")? + 1).saturating_sub(edge("Min")?),
                ))
            };
            let ((x, width), (y, height)) = (axis("X")?, axis("Y")?);
            Some(format!("scissor {width}x{height} at {x},{y}"))
        };
        listed([
            raster.when("Viewport Transform Enable", transform),
            raster.when("Scissor Rectangle Enable", scissor),
        ])
    }
}
