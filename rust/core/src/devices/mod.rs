//! The kinds of device, each with its settings, input, state and law.

pub mod autopilot;
pub mod coasting;
pub mod dock;
pub mod force;
pub mod gear;
pub mod hover;
pub mod hull;
pub mod pad;
pub mod part;
pub mod replicator;
pub mod rocket;
pub mod seat;
pub mod tank;
pub mod thruster;
pub mod turret;
pub mod weapon;

use std::ops::Range;

use crate::ship::{AnyDevice, AnyRack, Device, Fitted, Rack};

/// A type that has a rack in [`Devices`].
pub trait Kind: Sized {
    /// The number of its rack.
    const RACK: usize;

    /// Its rack.
    fn rack(devices: &Devices) -> &Rack<Self>
    where
        Self: Device;

    /// The same, to change.
    fn rack_mut(devices: &mut Devices) -> &mut Rack<Self>
    where
        Self: Device;
}

macro_rules! devices {
    ($($rack:ident: $device:ty,)+) => {
        /// A rack for each kind of device.
        #[derive(Clone, Debug, Default)]
        pub struct Devices {
            $(pub(crate) $rack: Rack<$device>,)+
        }

        #[expect(non_camel_case_types, reason = "these only number the racks")]
        enum Number { $($rack,)+ }

        const KINDS: usize = [$(Number::$rack),+].len();

        $(impl Kind for $device {
            const RACK: usize = Number::$rack as usize;

            fn rack(devices: &Devices) -> &Rack<Self> {
                &devices.$rack
            }

            fn rack_mut(devices: &mut Devices) -> &mut Rack<Self> {
                &mut devices.$rack
            }
        })+

        impl Devices {
            /// Every rack.
            pub fn racks(&self) -> [&dyn AnyRack; KINDS] {
                [$(&self.$rack),+]
            }

            /// The rack of this number.
            #[inline]
            pub(crate) fn rack(&self, number: usize) -> Option<&dyn AnyRack> {
                $(if number == <$device>::RACK {
                    return Some(&self.$rack);
                })+
                None
            }

            /// The same, to change.
            #[inline]
            pub(crate) fn rack_mut(&mut self, number: usize) -> Option<&mut dyn AnyRack> {
                $(if number == <$device>::RACK {
                    return Some(&mut self.$rack);
                })+
                None
            }

            /// See [`Ship::visit_memory`](crate::ship::Ship::visit_memory).
            #[inline]
            pub(crate) fn visit_memory(&self, visit: &mut impl FnMut(Range<usize>)) {
                $(if !self.$rack.is_empty() {
                    <$device>::visit_memory(&self.$rack, visit);
                })+
            }

            pub(crate) fn racks_mut(&mut self) -> [&mut dyn AnyRack; KINDS] {
                [$(&mut self.$rack),+]
            }
        }

        /// A new device of the class called `class`.
        pub fn make(class: &str) -> Option<Box<dyn AnyDevice>> {
            $(if class == <$device>::CLASS {
                return Some(Box::<Fitted<$device>>::default());
            })+
            None
        }

        /// A new device of each kind.
        pub(crate) fn one_of_each() -> [Box<dyn AnyDevice>; KINDS] {
            [$(Box::<Fitted<$device>>::default()),+]
        }
    };
}

// Saves and replicas are taken on in this order: damage first, so that what its effects change is
// found to match already, and seats before the drives whose `piloted` they set.
devices! {
    hulls: hull::Hull,
    parts: part::Part,
    seats: seat::Seat,
    tanks: tank::Tank,
    forces: force::Force,
    hovers: hover::Hover,
    pads: pad::Pad,
    rockets: rocket::Rocket,
    thrusters: thruster::Thruster,
    turrets: turret::Turret,
    weapons: weapon::Weapon,
    docks: dock::Dock,
    autopilots: autopilot::Autopilot,
    replicators: replicator::Replicator,
}
