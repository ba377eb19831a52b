//! HoverDrive: floats a body and drives it at the velocity that the pilot asks for.

pub mod node;

use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use pintle_core::hover::{HoverInput, HoverSettings, HoverState, HoverStep, LiftMode};
use pintle_core::preset::Settings;

use crate::member::{Member, Role, Tuned, exposed_enum};
use crate::rig::{Rig, Roster, Tick};

exposed_enum!(LiftMode { Free = LIFT_FREE, Pads = LIFT_PADS });

/// A HoverDrive's data.
pub struct Hover {
    pub settings: HoverSettings,
    pub input: HoverInput,
    pub state: HoverState,
    pub lift_mode: LiftMode,
    pub piloted: bool,
    pub compensate_damping: bool,
    /// What `power_changed` last said.
    announced_power: bool,
}

impl Default for Hover {
    fn default() -> Self {
        Self {
            settings: HoverSettings::default(),
            input: HoverInput::default(),
            state: HoverState::default(),
            lift_mode: LiftMode::default(),
            piloted: true,
            compensate_damping: true,
            announced_power: true,
        }
    }
}

impl Role for Hover {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.hovers
    }

    fn clamp(&mut self) {
        self.settings.clamp();
        self.input.clamp();
    }

    fn changed(member: &Rc<Member<Self>>, property: &str) {
        member.announce();
        if property == "lift_mode" {
            member.link.refresh_inspector();
        }
    }

    fn joined(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        if let Some(occupied) = rig.crew.seats.occupied() {
            member.role.borrow_mut().piloted = occupied;
        }
    }
}

impl Tuned for Hover {
    type Settings = HoverSettings;

    fn settings(&mut self) -> &mut HoverSettings {
        &mut self.settings
    }
}

impl Member<Hover> {
    /// Switched on, and either piloted or set to park.
    pub fn is_powered(&self) -> bool {
        let hover = self.role.borrow();
        self.link.is_working() && (hover.piloted || hover.settings.park_when_empty)
    }

    /// Queues `power_changed` if it is due.
    pub fn announce(&self) {
        let powered = self.is_powered();
        if std::mem::replace(&mut self.role.borrow_mut().announced_power, powered) != powered {
            self.link.emit("power_changed", [powered.to_variant()]);
        }
    }
}

/// Flies the first powered drive. The others stand by.
pub fn step(tick: &mut Tick) {
    let hovers = &tick.rig.crew.hovers;
    let flying = hovers.first(|member| member.is_powered() && tick.simulates(&member.link));
    for member in hovers.all().iter() {
        member.announce();
        if !tick.is_local(&member.link) {
            continue;
        }
        let hover = &mut *member.role.borrow_mut();
        let pads = &tick.rig.crew.pads;
        let stance = (hover.lift_mode == LiftMode::Pads).then(|| pads.stance.get());
        let over_ground = stance.map(|stance| stance.seen_from_ground(&tick.body));
        let step = HoverStep {
            settings: &hover.settings,
            input: if hover.piloted {
                hover.input
            } else {
                HoverInput::default()
            },
            power: tick.rig.power.get(),
            axes: tick.body.axes(&member.link.mount()),
            body: over_ground.as_ref().unwrap_or(&tick.body),
            dt: tick.dt,
        };
        step.observe(&mut hover.state);
        if !flying
            .as_ref()
            .is_some_and(|flying| Rc::ptr_eq(flying, member))
        {
            continue;
        }
        let ((linear, angular), lift) = match stance {
            Some(stance) => {
                let ride = step.ride(&mut hover.state, &stance);
                pads.held.set(hover.state.settled);
                (ride, Vec3::ZERO)
            }
            None => (step.fly(&mut hover.state), tick.lift(hover.state.settled)),
        };
        let (undamp, unspin) = match hover.compensate_damping && !hover.state.settled {
            true => tick.claim_undamping(),
            false => (Vec3::ZERO, Vec3::ZERO),
        };
        tick.accelerate(&member.link, linear + lift + undamp, angular + unspin);
    }
}
