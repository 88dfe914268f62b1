//! Which kernel shades a rectangle's pixels, and with what inputs.

use super::Unmodelled;
use crate::device::Generation;
use crate::hw::hardware::Hardware;
use crate::hw::shaders::StageFields;
use crate::hw::stage::Stage;
use crate::hw::state_fields::{InForce, StateCommand, StateField};

const MAX_ATTRIBUTES: usize = 32;
const ALL_FOUR_COMPONENTS: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shading {
    /// From the instruction base.
    pub kernel_offset: u64,
    pub lanes: u32,
    /// The register where the push constants start. The attributes follow them.
    pub first_input_register: usize,
    pub has_constants: bool,
    /// The vertex elements that become attributes.
    pub attributes: std::ops::Range<usize>,
    /// Whether the uncovered pixels of a partly covered 2x2 subspan run too.
    pub runs_helpers: bool,
    /// How many samples there are, if the shader runs for each.
    pub shaded_samples: Option<u32>,
    /// The first value of `cr0.0`.
    pub float_control: u32,
}

pub(super) struct ShadingFields {
    generation: Generation,
    command: StateCommand,
    stage: Option<StageFields>,
    is_valid: StateField,
    /// For each of the command's kernels.
    offsets: [StateField; 3],
    first_input_registers: [StateField; 3],
    unmodelled: Vec<(StateField, Unmodelled)>,
    has_constants: StateField,
    runs_helpers: StateField,
    rounding: StateField,
    keeps_denormals: StateField,
    is_per_sample: StateField,
    samples_log2: StateField,
    sample_mask: StateField,
    attribute_count: StateField,
    attribute_offset: StateField,
    has_attribute_offset: StateField,
    attribute_components: [StateField; MAX_ATTRIBUTES],
}

#[rustfmt::skip]
const UNMODELLED: [(&str, &str, Unmodelled); 8] = [
    ("3DSTATE_PS_EXTRA", "oMask Present to Render Target", "a shader's own coverage mask"),
    ("3DSTATE_SBE", "Attribute Swizzle Enable", "swizzled attributes"),
    ("3DSTATE_PS", "Dual SIMD8 Dispatch Enable", "several polygons in one thread"),
    ("3DSTATE_PS", "Kernel[0] : Maximum Polys per Thread", "several polygons in one thread"),
    ("3DSTATE_PS", "Floating Point Mode", "the alternate floating point mode"),
    ("3DSTATE_PS_EXTRA", "Pixel Shader Is Per Coarse Pixel", "coarse pixels"),
    ("3DSTATE_PS_BLEND", "Alpha Test Enable", "an alpha test"),
    ("3DSTATE_PS_BLEND", "Alpha To Coverage Enable", "alpha to coverage"),
];

impl ShadingFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let field = |command: &str, name: &str| hardware.state_field(command, &[name]);
        let numbered =
            |name: &str| [0, 1, 2].map(|at| field("3DSTATE_PS", &format!("{name} {at}")));
        let binder = hardware.binder("3DSTATE_PS");
        Self {
            generation: hardware.generation(),
            command: hardware.state_command("3DSTATE_PS"),
            stage: binder.and_then(|binder| StageFields::bind(binder, Stage::Fragment).ok()),
            is_valid: field("3DSTATE_PS_EXTRA", "Pixel Shader Valid"),
            offsets: numbered("Kernel Start Pointer"),
            first_input_registers: numbered("Dispatch GRF Start Register For Constant/Setup Data"),
            unmodelled: Vec::from(
                UNMODELLED.map(|(command, name, what)| (field(command, name), what)),
            ),
            has_constants: field("3DSTATE_PS", "Push Constant Enable"),
            runs_helpers: field("3DSTATE_PS", "Vector Mask Enable"),
            rounding: field("3DSTATE_PS", "Rounding Mode"),
            keeps_denormals: field("3DSTATE_PS", "Single Precision Denormal Mode"),
            is_per_sample: field("3DSTATE_PS_EXTRA", "Pixel Shader Is Per Sample"),
            samples_log2: field("3DSTATE_MULTISAMPLE", "Number of Multisamples"),
            sample_mask: field("3DSTATE_SAMPLE_MASK", "Sample Mask"),
            attribute_count: field("3DSTATE_SBE", "Number of SF Output Attributes"),
            attribute_offset: field("3DSTATE_SBE", "Vertex URB Entry Read Offset"),
            has_attribute_offset: field("3DSTATE_SBE", "Force Vertex URB Entry Read Offset"),
            attribute_components: std::array::from_fn(|at| {
                field(
                    "3DSTATE_SBE",
                    &format!("Attribute Active Component Format[{at}]"),
                )
            }),
        }
    }

    pub fn read(&self, state: &impl InForce) -> Result<Option<Shading>, Unmodelled> {
        const NO_STATE: Unmodelled = "fragment shader state that the capture lacks";
        if self.is_valid.read(state).ok_or(NO_STATE)? == 0 {
            return Ok(None);
        }
        if let Some((_, what)) = self.unmodelled.iter().find(|(flag, _)| flag.is_set(state)) {
            return Err(what);
        }
        let (kernel_offset, lanes, first_input_register) = self.kernel(state).ok_or(NO_STATE)?;
        let samples = self.samples(state)?;
        let number = |field: StateField| field.read(state).unwrap_or(0) as u32;
        Ok(Some(Shading {
            kernel_offset,
            lanes,
            first_input_register,
            // Xe2 has no such flag: it pushes whatever constants the stage has.
            has_constants: self.generation >= Generation::XE2 || self.has_constants.is_set(state),
            attributes: self.attributes(state)?,
            runs_helpers: self.runs_helpers.read(state) != Some(0),
            shaded_samples: (self.is_per_sample.is_set(state) && samples > 1).then_some(samples),
            float_control: number(self.rounding) << 4 | number(self.keeps_denormals) << 7,
        }))
    }

    /// The widest kernel, which is the quickest to interpret: its offset, lanes and first input register.
    fn kernel(&self, state: &impl InForce) -> Option<(u64, u32, usize)> {
        let kernels = self.stage.as_ref()?.kernels(self.command.bytes(state)?);
        let kernel = kernels.iter().max_by_key(|kernel| kernel.width.simd())?;
        // A pointer that is not in use may repeat one that is, but then it names no register.
        let first_input = (self.offsets.iter().zip(self.first_input_registers))
            .filter(|(offset, _)| offset.read(state) == Some(kernel.offset))
            .find_map(|(_, register)| register.read(state).filter(|register| *register > 0))?;
        Some((
            kernel.offset,
            kernel.width.simd()?.into(),
            first_input as usize,
        ))
    }

    fn samples(&self, state: &impl InForce) -> Result<u32, Unmodelled> {
        let samples = 1 << self.samples_log2.read(state).unwrap_or(0).min(4);
        let all = (1 << samples) - 1;
        match self.sample_mask.read(state) {
            Some(mask) if mask & all != all => Err("a sample mask"),
            _ => Ok(samples),
        }
    }

    fn attributes(&self, state: &impl InForce) -> Result<std::ops::Range<usize>, Unmodelled> {
        let count = (self.attribute_count.read(state).unwrap_or(0) as usize).min(MAX_ATTRIBUTES);
        let is_narrow = |field: &StateField| {
            (field.read(state)).is_some_and(|components| components != ALL_FOUR_COMPONENTS)
        };
        if self.attribute_components[..count].iter().any(is_narrow) {
            return Err("attributes of fewer than four components");
        }
        if count > 0 && !self.has_attribute_offset.is_set(state) {
            return Err("a vertex shader's layout of attributes");
        }
        // The offset counts pairs of elements.
        let first = 2 * self.attribute_offset.read(state).unwrap_or(0).min(64) as usize;
        Ok(first..first + count)
    }
}
