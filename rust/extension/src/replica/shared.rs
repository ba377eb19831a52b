//! What each kind of node shares with its replicas.

use pintle_core::replica::Reading;

use crate::force::Force;
use crate::hover::Hover;
use crate::member::Role;
use crate::pad::Pad;
use crate::pilot::Seat;
use crate::rocket::Rocket;
use crate::thruster::Thruster;
use crate::turret::Turret;
use crate::weapon::Weapon;

/// A role that is replicated. Its `enabled` is, without being mentioned here.
pub trait Shared: Role {
    /// The property whose change [`Role::changed`] hears of after a write.
    const PROPERTY: &str = "";

    /// The fields that are sent.
    fn read(&self) -> impl IntoIterator<Item = Reading> + use<Self>;

    /// Takes on a reading of a kind that [`Self::read`] gives.
    fn write(&mut self, reading: Reading);
}

impl Shared for Force {
    const PROPERTY: &str = "scale_value";

    fn read(&self) -> impl IntoIterator<Item = Reading> + use<> {
        let fields = Reading::Force {
            settings: self.settings,
            scale_value: self.scale_value.to_string(),
            allocated: self.allocated,
        };
        [fields, Reading::Throttle(self.throttle)]
    }

    fn write(&mut self, reading: Reading) {
        match reading {
            Reading::Force {
                settings,
                scale_value,
                allocated,
            } => {
                (self.settings, self.allocated) = (settings, allocated);
                self.scale_value = scale_value.as_str().into();
            }
            Reading::Throttle(throttle) => self.throttle = throttle,
            _ => {}
        }
    }
}

/// Implements [`Shared`] for a role with one reading. Each of its fields is followed by the path
/// to the role's.
macro_rules! shared {
    ($role:ident $(as $property:literal)? { $($name:ident: $($field:ident).+),+ }) => {
        impl Shared for $role {
            $(const PROPERTY: &str = $property;)?

            fn read(&self) -> impl IntoIterator<Item = Reading> + use<> {
                [Reading::$role { $($name: self.$($field).+),+ }]
            }

            fn write(&mut self, reading: Reading) {
                if let Reading::$role { $($name),+ } = reading {
                    $(self.$($field).+ = $name;)+
                }
            }
        }
    };
}

shared!(Seat as "occupied" { occupied: occupied });
shared!(Hover {
    input: input,
    state: state,
    piloted: piloted
});
shared!(Pad { settings: settings });
shared!(Rocket {
    input: input,
    state: state,
    engine_on: engine_on,
    piloted: piloted
});
shared!(Thruster {
    input: input,
    flight_assist: settings.flight_assist,
    piloted: piloted
});

impl Shared for Weapon {
    fn read(&self) -> impl IntoIterator<Item = Reading> + use<> {
        let (firing, shots) = (self.state.firing, self.state.shots);
        [Reading::Weapon { firing, shots }]
    }

    fn write(&mut self, reading: Reading) {
        if let Reading::Weapon { firing, shots } = reading {
            // A shot can come and go between two readings, and then only the count tells of it.
            let missed = shots.wrapping_sub(self.state.shots).cast_signed() > 0;
            self.state.firing = firing;
            self.state.pulled = missed && !firing;
            self.state.shots = shots.wrapping_sub(self.state.pulled.into());
        }
    }
}

impl Shared for Turret {
    fn read(&self) -> impl IntoIterator<Item = Reading> + use<> {
        [Reading::Turret(self.state.aim)]
    }

    /// The aim is eased on every tick instead.
    fn write(&mut self, _: Reading) {}
}
