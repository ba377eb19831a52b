//! The PartEffect class.

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use pintle_core::damage::Operation;
use pintle_core::property::{Field, SETTING, Value};

/// Something that happens to a ship when a [ShipPart] is damaged or destroyed.
///
/// Effects on one property stack as `(base + adds − subtracts) × multipliers`, and a set wins.
/// Repairing the part undoes them exactly. An effect holds no state, so parts can share one.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct PartEffect {
    /// The node to act on, as a path from the part. Empty is the [ModularShip].
    #[export]
    pub target: NodePath,
    /// A numeric property of the target, or a variable of its script. `force:z` is one component.
    #[export]
    pub property: GString,
    /// What is done to the property.
    #[export(enum = (Add = 0, Subtract = 1, Multiply = 2, Set = 3, Destroy = 4))]
    #[var(get, set)]
    operation: PhantomVar<i64>,
    /// The amount, factor or new value, in the property's own unit.
    #[export]
    #[var(set)]
    pub value: f64,
    /// Fades in as the part's health falls, instead of acting only once it is destroyed.
    #[export]
    pub gradual: bool,
    /// What [signal ModularShip.announced] says when the part is destroyed.
    #[export]
    pub message: GString,
    pub kind: Operation,
    base: Base<Resource>,
}

#[godot_api]
impl IResource for PartEffect {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let unused = ["property", "value", "gradual"];
        if self.kind == Operation::Destroy && unused.iter().any(|&it| property.property_name == it)
        {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

#[godot_api]
impl PartEffect {
    /// Adds [member value] to the property.
    #[constant]
    const OPERATION_ADD: i64 = Operation::Add as i64;
    /// Subtracts [member value] from the property.
    #[constant]
    const OPERATION_SUBTRACT: i64 = Operation::Subtract as i64;
    /// Multiplies the property by [member value].
    #[constant]
    const OPERATION_MULTIPLY: i64 = Operation::Multiply as i64;
    /// Sets the property to [member value]. Of several, the last in tree order wins.
    #[constant]
    const OPERATION_SET: i64 = Operation::Set as i64;
    /// Destroys a [ShipPart] or a [ModularShip]. Any other target is disabled until the repair.
    #[constant]
    const OPERATION_DESTROY: i64 = Operation::Destroy as i64;

    #[func]
    fn get_operation(&self) -> i64 {
        self.kind as i64
    }

    #[func]
    fn set_operation(&mut self, value: i64) {
        let admitted = self.kind.admit(Value::Integer(value), &SETTING);
        if let Ok(kind) = admitted.inspect_err(|cause| refuse("operation", cause)) {
            self.kind.store(kind);
            if godot::classes::Engine::singleton().is_editor_hint() {
                self.base_mut().notify_property_list_changed();
            }
        }
    }

    #[func]
    fn set_value(&mut self, value: f64) {
        match value.is_finite() {
            true => self.value = value,
            false => refuse("value", &format!("must be a finite number, not {value}")),
        }
    }
}

fn refuse(name: &str, cause: &str) {
    godot_error!("PartEffect: {name} {cause}. Nothing was changed.");
}
