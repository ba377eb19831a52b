//! What a thruster ship can do, what it cannot, and what damage would take from it.

use crate::devices::thruster::{Envelope, HalfAxis, Propulsion, ThrusterSettings};

/// The findings on a ship that is whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlightCheck {
    /// What it can do.
    pub envelope: Envelope,
    /// It moves by tilting, which `envelope` counts.
    pub tilts: bool,
    /// It cannot move to any side, and could with `auto_tilt`.
    pub needs_tilt: bool,
    settings: ThrusterSettings,
    gravity: f32,
}

impl FlightCheck {
    /// Checks `ship`, whose drive has these `settings` and holds up `gravity` m/s².
    pub fn of(ship: &Propulsion, settings: ThrusterSettings, gravity: f32) -> Self {
        use HalfAxis::*;
        let tilting = settings
            .tilts()
            .then(|| ship.tilting_envelope(&settings, gravity))
            .flatten();
        let envelope = tilting.unwrap_or_else(|| ship.envelope());
        let moves = |it: Envelope| {
            [Right, Left, Back, Forward]
                .iter()
                .any(|&way| it.get(way) > 0.0)
        };
        let switched_on = ThrusterSettings {
            auto_tilt: true,
            ..settings
        };
        Self {
            envelope,
            tilts: tilting.is_some(),
            needs_tilt: !moves(envelope)
                && ship
                    .tilting_envelope(&switched_on, gravity)
                    .is_some_and(moves),
            settings,
            gravity,
        }
    }

    /// What it cannot do, in a sentence or two.
    pub fn verdict(&self) -> String {
        let missing: Vec<_> = self.envelope.missing().collect();
        let text = match missing.is_empty() {
            true => "Can move and turn every way.".to_owned(),
            false => format!("Cannot {}.", describe(&missing)),
        };
        text + match (self.tilts, self.needs_tilt) {
            (true, _) => "\nThe figures are for hovering with Auto Tilt.",
            (_, true) => "\nSwitch on Auto Tilt to move by tilting.",
            _ => "",
        }
    }

    /// The half-axes that the ship has when whole, and no longer has as `damaged`.
    pub fn lost_by(&self, damaged: &Propulsion) -> Vec<HalfAxis> {
        let tilting = self
            .tilts
            .then(|| damaged.tilting_envelope(&self.settings, self.gravity));
        let left = tilting.flatten().unwrap_or_else(|| damaged.envelope());
        // Whatever else it loses, it can still come down.
        let kept = self.tilts.then_some(HalfAxis::Down);
        left.missing()
            .filter(|&half_axis| self.envelope.get(half_axis) > 0.0 && Some(half_axis) != kept)
            .collect()
    }
}

impl HalfAxis {
    /// The verb and the direction that a pilot would use, such as "roll" and "left".
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Right => ("move", "right"),
            Self::Left => ("move", "left"),
            Self::Up => ("move", "up"),
            Self::Down => ("move", "down"),
            Self::Back => ("move", "back"),
            Self::Forward => ("move", "forward"),
            Self::PitchUp => ("pitch", "up"),
            Self::PitchDown => ("pitch", "down"),
            Self::YawLeft => ("yaw", "left"),
            Self::YawRight => ("yaw", "right"),
            Self::RollLeft => ("roll", "left"),
            Self::RollRight => ("roll", "right"),
        }
    }
}

/// What follows "cannot" for these half-axes, such as "move up or down, or roll left".
pub fn describe(half_axes: &[HalfAxis]) -> String {
    if half_axes.len() == HalfAxis::ALL.len() {
        return "move or turn".to_owned();
    }
    let words: Vec<_> = half_axes.iter().map(|it| it.words()).collect();
    let phrases: Vec<_> = words
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| {
            let ways: Vec<_> = same.iter().map(|(_, way)| way.to_string()).collect();
            format!("{} {}", same[0].0, list(&ways, " or "))
        })
        .collect();
    let plain = phrases.len() == words.len();
    list(&phrases, if plain { " or " } else { ", or " })
}

fn list(items: &[String], last_joint: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [rest @ .., last] => format!("{}{last_joint}{last}", rest.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use glam::{Mat3, Vec3};

    use super::HalfAxis::*;
    use super::*;
    use crate::devices::force::PlacedForce;

    fn ship(engines_at: &[f32]) -> Propulsion {
        let engine = |&x: &f32| PlacedForce {
            force: Vec3::NEG_Z * 10.0,
            torque: Vec3::ZERO,
            lever: Vec3::X * x,
        };
        Propulsion::new(engines_at.iter().map(engine).collect(), 2.0, Mat3::IDENTITY)
    }

    #[test]
    fn one_of_two_engines_cannot_push_straight() {
        let check = FlightCheck::of(&ship(&[-1.0, 1.0]), ThrusterSettings::default(), 0.0);
        assert!((check.envelope.get(Forward) - 10.0).abs() < 0.05);
        assert_eq!(check.lost_by(&ship(&[1.0])), [Forward]);
    }

    #[test]
    fn a_loss_that_only_weakens_is_not_listed() {
        let check = FlightCheck::of(&ship(&[-1.0, 0.0, 1.0]), ThrusterSettings::default(), 0.0);
        assert_eq!(check.lost_by(&ship(&[-1.0, 1.0])), []);
    }

    #[test]
    fn half_axes_read_as_a_sentence() {
        assert_eq!(describe(&[RollLeft]), "roll left");
        assert_eq!(describe(&[Up, RollLeft]), "move up or roll left");
        assert_eq!(
            describe(&[Right, Left, Up, YawLeft, YawRight]),
            "move right, left or up, or yaw left or right"
        );
        assert_eq!(describe(&HalfAxis::ALL), "move or turn");
    }
}
