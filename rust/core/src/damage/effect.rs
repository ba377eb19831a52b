//! How the effects of damaged parts add up on one value.

/// What an effect does to its target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Operation {
    /// Adds to the base.
    Add = 0,
    /// Subtracts from the base.
    Subtract = 1,
    /// Multiplies the sum.
    #[default]
    Multiply = 2,
    /// Replaces the result.
    Set = 3,
    /// Acts on the target itself, and on none of its values.
    Destroy = 4,
}

/// One effect on a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Modifier {
    /// What it does.
    pub operation: Operation,
    /// Its operand at full strength.
    pub value: f64,
    /// From 0, which changes nothing, to 1.
    pub strength: f64,
}

/// `(base + adds − subtracts) × multipliers`, and then each set in turn, so that the last wins.
pub fn stack(base: f64, modifiers: &[Modifier]) -> f64 {
    let finite = |value: f64| value.clamp(f64::MIN, f64::MAX);
    let fade = |from: f64, by: &Modifier| from * (1.0 - by.strength) + by.value * by.strength;
    let (mut sum, mut factor) = (base, 1.0);
    for modifier in modifiers {
        match modifier.operation {
            Operation::Add => sum = finite(sum + fade(0.0, modifier)),
            Operation::Subtract => sum = finite(sum - fade(0.0, modifier)),
            Operation::Multiply => factor = finite(factor * fade(1.0, modifier)),
            Operation::Set | Operation::Destroy => {}
        }
    }
    modifiers
        .iter()
        .filter(|modifier| modifier.operation == Operation::Set)
        .fold(finite(finite(sum) * factor), fade)
}
