//! What slows a ship that is not pushed, and so the pieces that leave it.

use super::rocket::drag_rate;
use crate::ship::Ship;

/// The drag that a ship's drives leave in place of its body's damping.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// Where it equals the standard weight in standard air, in m/s. At 0 there is no drag.
    pub terminal_speed: f32,
    /// 1 is standard air and 0 a vacuum.
    pub air_density: f32,
}

impl Drag {
    /// The damping, in 1/s, that has the same effect at `speed` m/s.
    pub fn damping(&self, speed: f32) -> f32 {
        drag_rate(self.terminal_speed, self.air_density, speed)
    }
}

impl Ship {
    /// The ship's drag, if a drive cancels its body's damping.
    pub fn own_drag(&self) -> Option<Drag> {
        let devices = &self.devices;
        let hover = devices.hovers.first(|it| it.runs() && it.is_powered());
        let rocket = devices.rockets.first(|it| it.runs());
        let thruster = devices.thrusters.first(|it| it.runs());
        let cancelled = hover.is_some_and(|it| it.compensate_damping)
            || rocket.is_some_and(|it| it.compensate_damping)
            || thruster.is_some_and(|it| it.flown().flight_assist || it.compensate_damping);
        cancelled.then(|| {
            rocket.map_or_else(Drag::default, |it| Drag {
                terminal_speed: it.settings.terminal_speed_at(it.body_mass),
                air_density: it.air_density,
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::body::simulation::assert_near;
    use crate::devices::{hover::Hover, rocket::Rocket};

    #[test]
    fn only_a_working_drive_replaces_the_damping() {
        let mut ship = Ship::default();
        assert_eq!(ship.own_drag(), None);
        let id = ship.fit(None, Hover::default());
        assert_eq!(ship.own_drag().unwrap().damping(50.0), 0.0);
        ship.get_mut::<Hover>(id).unwrap().fitting.wrecked = true;
        assert_eq!(ship.own_drag(), None);
    }

    #[test]
    fn a_rockets_drag_is_its_weight_at_the_terminal_speed() {
        let mut ship = Ship::default();
        ship.fit(None, Rocket::default());
        assert_near(ship.own_drag().unwrap().damping(90.0) * 90.0, 9.81, 1e-4);
    }
}
