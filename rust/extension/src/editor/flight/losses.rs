//! A ship's thrusters as the allocator would see them: whole, and after each single loss.

use std::collections::HashSet;

use godot::prelude::*;
use pintle_core::damage::{Operation, stack};
use pintle_core::design::MassProperties;
use pintle_core::force::ForceSettings;
use pintle_core::thruster::Propulsion;

use crate::editor::plan::{Effect, Placed, Plan};

/// The whole ship, for one of its drives. A force's named value counts as 1.
pub fn propulsion(plan: &Plan, drive: InstanceId) -> Option<Propulsion> {
    Damage::none(plan).propulsion(drive, plan.mass?)
}

/// What the ship can lose: its parts, or its thrusters if it has none.
pub fn candidates(plan: &Plan) -> Vec<(InstanceId, StringName)> {
    fn label<T>(placed: &Placed<T>) -> (InstanceId, StringName) {
        (placed.id, placed.name.clone())
    }
    match plan.parts.is_empty() {
        true => plan.thrusters.iter().map(label).collect(),
        false => plan.parts.iter().map(label).collect(),
    }
}

/// The ship once `lost` is destroyed. Call it during the physics step.
pub fn propulsion_without(plan: &Plan, drive: InstanceId, lost: InstanceId) -> Option<Propulsion> {
    let damage = Damage::spreading_from(plan, lost);
    let gone = damage.gone();
    let mass = match gone.contains(&true) {
        true => plan.load.weigh(&plan.parts, |part| !gone[part]),
        false => plan.mass?,
    };
    damage.propulsion(drive, mass)
}

struct Damage<'a> {
    plan: &'a Plan,
    /// The nodes that are destroyed or disabled.
    down: HashSet<InstanceId>,
    /// The effects of the parts among them.
    effects: Vec<&'a Effect>,
}

impl<'a> Damage<'a> {
    fn none(plan: &'a Plan) -> Self {
        Self {
            plan,
            down: HashSet::new(),
            effects: Vec::new(),
        }
    }

    /// A part takes along those beneath it, and whatever its effects destroy.
    fn spreading_from(plan: &'a Plan, lost: InstanceId) -> Self {
        let mut damage = Self::none(plan);
        damage.down.insert(lost);
        let mut count = 0;
        while std::mem::replace(&mut count, damage.down.len()) < count {
            damage.effects.clear();
            for part in &plan.parts {
                if damage.reaches(part) {
                    damage.down.insert(part.id);
                    damage.effects.extend(&part.settings.effects);
                }
            }
            let effects = damage.effects.iter();
            let destroying = effects.filter(|it| it.modifier.operation == Operation::Destroy);
            damage.down.extend(destroying.map(|effect| effect.target));
        }
        damage
    }

    fn reaches<T>(&self, node: &Placed<T>) -> bool {
        let holder = node.part.map(|part| self.plan.parts[part].id);
        let ids = [Some(node.id), holder, self.plan.hull];
        ids.iter().flatten().any(|id| self.down.contains(id))
    }

    /// For each part, whether its shapes and its mass have left the ship.
    fn gone(&self) -> Vec<bool> {
        let mut gone = Vec::new();
        for part in &self.plan.parts {
            let with_holder = part.part.is_some_and(|holder| gone[holder]);
            gone.push(with_holder || self.down.contains(&part.id) && !part.settings.stays);
        }
        gone
    }

    /// A property's value under the effects.
    fn affected(&self, target: InstanceId, property: &str, base: f32) -> f32 {
        let effects = self.effects.iter();
        let own = effects.filter(|it| it.target == target && it.property == property);
        let modifiers: Vec<_> = own.map(|effect| effect.modifier).collect();
        stack(base.into(), &modifiers) as f32
    }

    fn spares<T>(&self, node: &Placed<T>) -> bool {
        !self.reaches(node) && self.affected(node.id, "enabled", 1.0) >= 0.5
    }

    fn propulsion(&self, drive: InstanceId, mass: MassProperties) -> Option<Propulsion> {
        let plan = self.plan;
        let drive = plan.drives.iter().find(|it| it.id == drive)?;
        let mut ship = Propulsion::new(Vec::new(), mass.mass, mass.inverse_inertia);
        if !self.spares(drive) {
            return Some(ship);
        }
        ship.axes = drive.mount.rotation;
        let gyro = self.affected(drive.id, "gyro_acceleration", drive.settings);
        ship.gyro_acceleration = gyro.max(0.0);
        let body = mass.at(plan.pose);
        for thruster in plan.thrusters.iter().filter(|it| self.spares(it)) {
            let settings = ForceSettings {
                scale: self.affected(thruster.id, "force_scale", thruster.settings.scale),
                ..thruster.settings
            };
            let force = settings.place(settings.output(plan.power.thrust), &thruster.mount, &body);
            ship.thrusters
                .push(force.transformed(plan.pose.rotation.transpose(), 1.0));
        }
        Some(ship)
    }
}
