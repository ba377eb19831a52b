//! ForceNode: a force and a torque that a body carries.

mod listing;
mod named;
pub mod node;
mod sums;

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::force::{ForceSettings, Space};

pub use named::NamedValues;
pub use sums::Sums;

use crate::later;
use crate::member::{Member, Role, exposed_enum};
use crate::rig::{Rig, Roster, Tick};

exposed_enum!(Space { Local = SPACE_LOCAL, World = SPACE_WORLD });

/// A ForceNode's data.
#[derive(Default)]
pub struct Force {
    pub settings: ForceSettings,
    /// The name of the value that this force follows, if any.
    pub scale_value: StringName,
    /// The body's ThrusterDrive throttles and applies this force.
    pub allocated: bool,
    /// What the drive last gave it, from 0 to 1.
    pub throttle: f32,
    /// Where the rig's named values hold it.
    slot: Option<usize>,
    /// The log has said that the body cannot be moved.
    reported: bool,
}

impl Force {
    /// The named value as sampled for this tick, or 1 if the force follows none.
    pub fn followed(&self, rig: &Rig) -> f32 {
        if self.scale_value.is_empty() {
            1.0
        } else {
            rig.crew.named_values.get(self.slot)
        }
    }
}

impl Role for Force {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.forces
    }

    fn clamp(&mut self) {
        self.settings.clamp();
        if !self.allocated {
            self.throttle = 0.0;
        }
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        if property == "through_center_of_mass" {
            member.link.refresh_inspector();
        }
        if property == "scale_value"
            && let Some(rig) = member.link.rig()
        {
            rig.crew.named_values.invalidate();
        }
    }

    fn joined(_: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        rig.crew.named_values.invalidate();
    }

    fn left(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        let mut force = member.role.borrow_mut();
        (force.slot, force.throttle) = (None, 0.0);
        rig.crew.named_values.invalidate();
    }
}

/// The factor on a force as of now, between ticks too. It can run a user's getter.
fn current_output(member: &Member<Force>) -> f32 {
    let output = full_output(member);
    let force = member.role.borrow();
    if force.allocated {
        output * force.throttle
    } else {
        output
    }
}

/// The same, with an allocated force at full throttle.
pub fn full_output(member: &Member<Force>) -> f32 {
    if !member.link.is_active() {
        return 0.0;
    }
    let name = member.role.borrow().scale_value.clone();
    let followed = if name.is_empty() {
        1.0
    } else {
        named::read(&member.link, &name)
    };
    let force = member.role.borrow();
    let power = match member.link.rig() {
        Some(rig) if force.allocated => rig.power.get().thrust,
        _ => 1.0,
    };
    force.settings.output(followed * power)
}

/// Adds every force on the body, except those that a ThrusterDrive adds.
pub fn step(tick: &mut Tick) {
    let crew = &tick.rig.crew;
    if tick.dynamic {
        return crew.force_sums.borrow_mut().apply(tick);
    }
    for member in crew.forces.all().iter() {
        if tick.authority
            && member.link.runs()
            && !std::mem::replace(&mut member.role.borrow_mut().reported, true)
        {
            later::warn(format!(
                "{} is not applied: its body is static, kinematic or frozen.",
                member.link
            ));
        }
    }
}
