//! The effect steps: those that change something at once, in one file for each topic.
//!
//! To add one, implement `EffectStep` for a new type, and add the type to `STEPS` in the same file.

mod amount;
mod carrying;
mod cutscenes;
mod declare;
mod deeds;
mod doors;
mod presentation;
mod signals;
mod spawning;
mod variables;

pub(super) use declare::apply;

/// In the order in which messages and the schema list them.
pub(crate) const EFFECT_STEPS: &[&[crate::reader::StepDefinition]] = &[
    variables::STEPS,
    signals::STEPS,
    deeds::STEPS,
    spawning::STEPS,
    cutscenes::STEPS,
    carrying::STEPS,
    doors::STEPS,
    presentation::STEPS,
];
