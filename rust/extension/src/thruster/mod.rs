//! ThrusterDrive: flies a body on its allocated ForceNodes.

pub mod node;
mod survey;

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use pintle_core::body::Wrench;
use pintle_core::force::PlacedForce;
use pintle_core::preset::Settings;
use pintle_core::thruster::{
    Allocator, Envelope, Propulsion, ThrusterInput, ThrusterSettings, ThrusterStep,
};

use crate::member::{Member, Role, Tuned};
use crate::rig::{Revision, Rig, Roster, Tick, unchecked};

/// A ThrusterDrive's data. Only `settings`, `input` and `piloted` are worth saving.
pub struct Thruster {
    pub settings: ThrusterSettings,
    pub input: ThrusterInput,
    pub piloted: bool,
    /// The ship as the allocator knows it.
    ship: Propulsion,
    /// The forces' revision and the ship's power, if `ship` cannot change without them.
    as_of: Option<(Revision, f32)>,
    allocator: Allocator,
    /// What `authority_changed` last stood for.
    announced: Envelope,
}

impl Default for Thruster {
    fn default() -> Self {
        Self {
            settings: ThrusterSettings::default(),
            input: ThrusterInput::default(),
            piloted: true,
            ship: Propulsion::default(),
            as_of: None,
            allocator: Allocator::default(),
            announced: Envelope::default(),
        }
    }
}

impl Thruster {
    /// Starts loading the tables that a step goes through.
    fn prefetch(&self) {
        unchecked::prefetch(self.allocator.working_memory());
        unchecked::prefetch(&self.ship.thrusters);
    }
}

/// A rig's thruster drives.
#[derive(Default)]
pub struct Thrusters {
    pub roster: Roster<Thruster>,
    /// A drive wrote the ForceNodes' throttles on the last tick.
    in_control: Cell<bool>,
}

impl Role for Thruster {
    fn roster(rig: &Rig) -> &Roster<Self> {
        &rig.crew.thrusters.roster
    }

    fn clamp(&mut self) {
        self.settings.clamp();
        self.input.clamp();
    }

    fn joined(member: &Rc<Member<Self>>, rig: &Rc<Rig>) {
        if let Some(occupied) = rig.crew.seats.occupied() {
            member.role.borrow_mut().piloted = occupied;
        }
    }
}

impl Tuned for Thruster {
    type Settings = ThrusterSettings;

    fn settings(&mut self) -> &mut ThrusterSettings {
        &mut self.settings
    }
}

/// Flies the first active drive. The others stand by.
pub fn step(tick: &mut Tick) {
    let crew = &tick.rig.crew;
    let drives = &crew.thrusters.roster;
    for member in drives.all().iter() {
        member.role.borrow().prefetch();
        survey::update(tick, member);
    }
    let flying = drives.first(|member| tick.simulates(&member.link));
    let was_in_control = crew.thrusters.in_control.replace(flying.is_some());
    if let Some(member) = flying {
        let drive = &mut *member.role.borrow_mut();
        // The thrusters arrive from memory while the allocator works.
        for force in crew.forces.all().iter() {
            unchecked::prefetch(std::slice::from_ref(&force.role));
        }
        steer(tick, drive);
        burn(tick, &member, drive);
    } else if was_in_control {
        for force in crew.forces.all().iter() {
            force.role.borrow_mut().throttle = 0.0;
        }
    }
}

fn steer(tick: &mut Tick, drive: &mut Thruster) {
    let undamping = match drive.settings.flight_assist {
        true => tick.claim_undamping(),
        false => Default::default(),
    };
    let step = ThrusterStep {
        settings: &drive.settings,
        input: match drive.piloted {
            true => drive.input,
            false => ThrusterInput::default(),
        },
        power: tick.rig.power.get(),
        axes: tick.body.pose.rotation * drive.ship.axes,
        body: &tick.body,
        gravity: match tick.is_weightless() {
            true => Vec3::ZERO,
            false => tick.body.gravity,
        },
        undamping,
        dt: tick.dt,
    };
    step.fly(&mut drive.allocator);
}

/// Hands out the throttles, and adds what the thrusters and the gyros give.
fn burn(tick: &mut Tick, member: &Member<Thruster>, drive: &Thruster) {
    let outward = tick.body.pose.rotation;
    let to_world = |wrench: Wrench| PlacedForce::from(wrench).transformed(outward, 1.0);
    let mut sum = Wrench::ZERO;
    let mut burning = drive.ship.thrusters.iter().zip(drive.allocator.throttles());
    for force in tick.rig.crew.forces.all().iter() {
        let mut force = force.role.borrow_mut();
        if force.allocated
            && let Some((thruster, throttle)) = burning.next()
        {
            force.throttle = throttle;
            if throttle > 0.0 {
                let wrench = thruster.wrench();
                sum.force += wrench.force * throttle;
                sum.torque += wrench.torque * throttle;
            }
        }
    }
    // The sum has no lever, so it stays balanced even if the engine corrects the centre of mass.
    tick.add(&to_world(sum));
    let gyro = drive.ship.axes * drive.allocator.gyro();
    let wheels = Wrench {
        force: Vec3::ZERO,
        torque: drive.ship.body.torque_for(gyro),
    };
    tick.push(&member.link, to_world(wheels));
}
