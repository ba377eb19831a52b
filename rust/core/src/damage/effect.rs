//! How the effects of damaged parts add up on one value.

use crate::property::Choice;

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

impl Choice for Operation {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Add, "Add", "OPERATION_ADD"),
        (Self::Subtract, "Subtract", "OPERATION_SUBTRACT"),
        (Self::Multiply, "Multiply", "OPERATION_MULTIPLY"),
        (Self::Set, "Set", "OPERATION_SET"),
        (Self::Destroy, "Destroy", "OPERATION_DESTROY"),
    ];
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

impl Modifier {
    /// A set, or a factor of 0, leaves no trace of the value that it found.
    pub fn is_undoable(&self) -> bool {
        stack(0.0, &[*self]) != stack(1.0, &[*self])
    }
}

/// What a running total that is now at `level` becomes when the effects on it go from `before` to
/// `after`. Those that have acted already do not act again.
pub fn restack(level: f64, before: &[Modifier], after: &[Modifier]) -> f64 {
    let undoable = |it: &&Modifier| it.is_undoable();
    let pending = |it: &&Modifier| undoable(it) || !before.contains(it);
    let after: Vec<_> = after.iter().filter(pending).copied().collect();
    let before: Vec<_> = before.iter().filter(undoable).copied().collect();
    let (at_0, at_1) = (stack(0.0, &before), stack(1.0, &before));
    let base = Some((level - at_0) / (at_1 - at_0)).filter(|base| base.is_finite());
    stack(base.unwrap_or(level), &after)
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

#[cfg(test)]
mod tests {
    use super::{Operation::*, *};

    fn effect(operation: Operation, value: f64, strength: f64) -> Modifier {
        Modifier {
            operation,
            value,
            strength,
        }
    }

    #[test]
    fn an_effect_on_a_running_total_acts_once_and_is_undone_when_it_ends() {
        let leak = [effect(Subtract, 30.0, 1.0)];
        assert_eq!(restack(100.0, &[], &leak), 70.0);
        // The total has run down by 20 since.
        assert_eq!(restack(50.0, &leak, &leak), 50.0);
        assert_eq!(restack(50.0, &leak, &[]), 80.0);
    }

    #[test]
    fn an_effect_that_grows_acts_by_the_difference() {
        let leak = |strength| [effect(Subtract, 40.0, strength)];
        assert_eq!(restack(50.0, &leak(0.25), &leak(0.75)), 30.0);
        // The factor goes from 3/4 to 1/2.
        let halving = |strength| [effect(Multiply, 0.5, strength)];
        assert_eq!(restack(60.0, &halving(0.5), &halving(1.0)), 40.0);
    }

    #[test]
    fn what_leaves_no_trace_acts_once_and_is_not_undone() {
        for (wipe, level) in [
            (effect(Set, 5.0, 1.0), 5.0),
            (effect(Multiply, 0.0, 1.0), 0.0),
        ] {
            assert_eq!(restack(100.0, &[], &[wipe]), level);
            // The total has been refilled since.
            assert_eq!(restack(40.0, &[wipe], &[wipe]), 40.0);
            assert_eq!(restack(40.0, &[wipe], &[wipe, effect(Add, 2.0, 1.0)]), 42.0);
            assert_eq!(restack(40.0, &[wipe], &[]), 40.0);
        }
    }
}
