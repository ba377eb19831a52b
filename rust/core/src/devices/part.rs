//! A piece of a ship with its own health and mass. The rules are in [`crate::damage`].

use std::ops::Range;

use crate::damage::{Armour, FASTEST_PUSH, Health, LARGEST, RESISTANCES, Resistances, Solid};
use crate::property::*;
use crate::ship::{Device, Id, Rack, Ship, Switches};
use crate::staging::LAST_STAGE;

/// What becomes of a destroyed part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DestroyMode {
    /// It vanishes.
    Hide,
    /// It stays as a solid wreck.
    Keep,
    /// It flies off.
    Detach,
    /// It vanishes, and each living part attached to it separates.
    Sever,
}

impl Choice for DestroyMode {
    const OPTIONS: &[(Self, &str, &str)] = &[
        (Self::Hide, "Hide", "DESTROY_HIDE"),
        (Self::Keep, "Keep", "DESTROY_KEEP"),
        (Self::Detach, "Detach", "DESTROY_DETACH"),
        (Self::Sever, "Sever", "DESTROY_SEVER"),
    ];
}

record! {
    /// A ShipPart.
    pub struct Part {
        /// In kg. It counts toward the body's once [member ModularShip.hull_mass] is set, and is
        /// the mass of the debris.
        mass: f64 = 0.0, SETTING.within(0.0, LARGEST).slider(0.0, 1000.0, 0.001).unit("kg");
        /// What becomes of the part when it is destroyed. Its node always stays.
        destroy_mode: DestroyMode = DestroyMode::Hide,
            SETTING.group("Destruction").templated().mode();
        /// How long the debris lasts, in s. 0 leaves it for you to free.
        debris_lifetime: f64 = 10.0,
            SETTING.group("Destruction").within(0.0, LARGEST).templated().slider(0.0, 60.0, 0.1)
                .unit("s");
        /// Destroyed and off the ship, as against a wreck that stays.
        gone: bool = false, STATE;
        /// How fast the debris is pushed away from the ship, in m/s.
        debris_speed: f32 = 2.0,
            SETTING.group("Destruction").within(0.0, FASTEST_PUSH).slider(0.0, 20.0, 0.1).unit("m/s");
        /// It leaves with the ship's next step, and is attached to nothing until then.
        separating: bool = false, STATE.sent(false).sparse();
        /// How fast it is then pushed off, in m/s.
        separation_speed: f32 = 0.0, STATE.sent(false).sparse().within(0.0, FASTEST_PUSH);
        /// The stage at which it separates as a live ship, or 0 for none. See
        /// [method ModularShip.next_stage].
        stage: i64 = 0,
            SETTING.group("Staging").within(0.0, LAST_STAGE).templated().slider(0.0, 10.0, 1.0);
        /// How fast its [member stage] pushes it off, in m/s.
        stage_speed: f32 = 2.0,
            SETTING.group("Staging").within(0.0, FASTEST_PUSH).templated().slider(0.0, 20.0, 0.1)
                .unit("m/s");
        /// A factor on each type of damage that strikes this part, such as `{&"laser": 0.5}`, on
        /// top of [member ModularShip.resistances]. It reads as a read-only copy, so assign it
        /// whole or use [method set_resistance].
        resistances: Resistances = Resistances::default(), RESISTANCES;
    }
    includes {
        health: Health,
        armour: Armour,
    }
    derived {
        /// Its shapes, in the body's space. The host finds them.
        solids: Vec<Solid> = Vec::new(),
    }
}

impl Device for Part {
    const CLASS: &str = "ShipPart";
    const PLACED: bool = false;
    type Shared = ();

    fn switches(&self) -> Switches {
        Switches::default()
    }

    fn shown(&self, name: &str) -> Option<Value> {
        (name == "health").then(|| Value::Double(self.health.level()))
    }

    fn ignores(&self, name: &str) -> bool {
        name.starts_with("debris_") && self.destroy_mode != DestroyMode::Detach
    }

    /// A step reads no part.
    fn visit_memory(_: &Rack<Self>, _: &mut impl FnMut(Range<usize>)) {}

    fn joined(ship: &mut Ship, id: Id) {
        ship.spill(id);
        if let Some(part) = ship.get_mut::<Self>(id) {
            part.fitting.wrecked |= part.health.level() == 0.0;
        }
    }
}
