//! The records of drives, forces, pads, seats and weapons.

use std::rc::Rc;

use pintle_core::pad::Sheet;
use pintle_core::save::{self, Node};

use crate::force::Force;
use crate::hover::Hover;
use crate::member::{Link, Member, Role};
use crate::pad::Pad;
use crate::pilot::Seat;
use crate::rig::Rig;
use crate::rocket::Rocket;
use crate::thruster::Thruster;
use crate::turret::Turret;
use crate::weapon::Weapon;

/// A member with a record.
pub trait Saved {
    fn link(&self) -> &Link;

    fn capture(&self) -> Node;

    /// Takes over a record of its own class, and queues nothing.
    fn load(&self, node: &Node);

    /// Queues the signals that follow from loading.
    fn announce(self: Rc<Self>);
}

/// Implements [`Saved`] for each role, and lists a rig's members.
///
/// `key => path` pairs a field of the record with one of the role. The functions after `with`
/// fill in the rest of the record and of the role.
macro_rules! saved {
    ($($role:ident as $class:ident {
        $($key:ident => $($field:ident).+,)*
    } $(with $capture:expr, $load:expr)?;)*) => {
        $(impl Saved for Member<$role> {
            fn link(&self) -> &Link {
                &self.link
            }

            fn capture(&self) -> Node {
                let role = &*self.role.borrow();
                let mut record = save::$class::default();
                record.enabled = self.link.enabled.get();
                $(record.$key = role.$($field).+.into();)*
                $($capture(role, &mut record);)?
                Node::$class(record)
            }

            fn load(&self, node: &Node) {
                if let Node::$class(record) = node {
                    let role = &mut *self.role.borrow_mut();
                    self.link.enabled.set(record.enabled);
                    $(role.$($field).+ = record.$key.into();)*
                    $($load(&mut *role, record);)?
                    role.clamp();
                    self.link.wake();
                }
            }

            fn announce(self: Rc<Self>) {
                $role::restored(&self);
            }
        })*

        /// Every member but parts and hulls.
        pub fn members(rig: &Rig) -> Vec<Rc<dyn Saved>> {
            let mut members: Vec<Rc<dyn Saved>> = Vec::new();
            $(for member in $role::roster(rig).all().iter() {
                members.push(Rc::<Member<$role>>::clone(member));
            })*
            members
        }
    };
}

saved! {
    Seat as PilotSeat {
        occupied => occupied,
    };

    Force as ForceNode {
        throttle => throttle,
    };

    Hover as HoverDrive {
        piloted => piloted,
        climb_input => input.climb,
        forward_input => input.forward,
        turn_input => input.turn,
        turn => state.turn,
        forward_speed => state.forward_speed,
        climb_rate => state.climb_rate,
        settled => state.settled,
    };

    Pad as HoverPad {
        sheets_sent => sheets.sent,
        flux => sheets.flux,
    } with note_sheets, load_sheets;

    Rocket as RocketEngine {
        piloted => piloted,
        engine_on => engine_on,
        throttle => state.throttle,
        fuel => state.fuel,
        throttle_input => input.throttle,
        pitch_input => input.pitch,
        roll_input => input.roll,
        steer_direction => input.direction,
        pitch => state.pitch,
        roll => state.roll,
        speed => state.speed,
        climb_rate => state.climb_rate,
    } with |_, _| {}, |rocket: &mut Rocket, _| rocket.accept_fuel();

    Thruster as ThrusterDrive {
        piloted => piloted,
        flight_assist => settings.flight_assist,
        linear_input => input.linear,
        angular_input => input.angular,
    };

    Weapon as ShipWeapon {
        firing => state.firing,
        pulled => state.pulled,
        reload => state.reload,
    };

    Turret as ShipTurret {
        yaw => state.aim.yaw,
        pitch => state.aim.pitch,
        engaged => seeking,
        search_wait => state.search_in,
    } with note_target, |_, _| {};
}

fn note_sheets(pad: &Pad, record: &mut save::HoverPad) {
    record.clock = pad.sheets.clock.map(Into::into);
    let sheets = pad.sheets.in_flight.iter().map(|sheet| save::Sheet {
        distance: sheet.distance.into(),
        reach: sheet.reach.into(),
    });
    record.sheets = sheets.collect();
}

fn load_sheets(pad: &mut Pad, record: &save::HoverPad) {
    pad.sheets.clock = record.clock.map(Into::into);
    let sheets = record.sheets.iter().map(|sheet| Sheet {
        distance: sheet.distance.into(),
        reach: sheet.reach.into(),
    });
    pad.sheets.in_flight = sheets.collect();
}

fn note_target(turret: &Turret, record: &mut save::ShipTurret) {
    record.engaged |= turret.has_target();
}
