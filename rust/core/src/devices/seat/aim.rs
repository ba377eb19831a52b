//! Mouse aim: the pilot moves a direction, and the ship turns to it as an autopilot would.

use glam::{Quat, Vec2, Vec3};

use super::Command;
use crate::drive::{Attitude, DriveKind, Feel, Need, Survey, Taken};
use crate::ship::{Ship, Tick};

/// How fast the keys and the sticks that would turn the ship move the aim instead, in rad/s.
const KEY_RATE: f32 = 1.2;

/// The aim stays this far from straight above or below the ship, in rad, where yaw has no meaning.
const POLE: f32 = 0.05;

/// What aiming keeps from step to step.
#[derive(Clone, Debug, Default)]
pub struct Aiming {
    survey: Survey,
    pub(super) taken: Option<Taken>,
    /// The direction that the mouse calls up, as of the last step.
    pub top: Vec3,
}

/// `aim` after a `look` to the right and up, in rad, for a ship whose top is `top`.
pub fn turned(aim: Vec3, look: Vec2, top: Vec3) -> Vec3 {
    let Some(right) = aim
        .cross(top)
        .try_normalize()
        .filter(|_| look != Vec2::ZERO)
    else {
        return (aim + top.any_orthonormal_vector() * look.length()).normalize_or(aim);
    };
    let from_top = aim.angle_between(top);
    let rise = look.y.min((from_top - POLE).max(0.0));
    let rise = rise.max((from_top + POLE - std::f32::consts::PI).min(0.0));
    let turn = Quat::from_axis_angle(top, -look.x) * Quat::from_axis_angle(right, rise);
    (turn * aim).normalize_or(aim)
}

/// Turns the ship to the aim of the seat that has the controls. It comes before the drives' steps.
#[inline]
pub(crate) fn step(ship: &mut Ship, tick: &mut Tick) {
    if !ship.devices.seats.is_used() {
        return;
    }
    let pilot = ship.pilot(tick.at.authority).filter(|it| it.mouse_aim);
    let pilot = pilot
        .filter(|_| !ship.is_on_autopilot())
        .map(|it| (it.fitting.id, it.aim));
    let cockpit = &mut ship.devices.seats.shared;
    let (command, mut aiming) = (cockpit.command, cockpit.aiming.take());
    let former = aiming.as_ref().and_then(|it| it.taken);
    let aimed = pilot.and_then(|(id, aim)| {
        let aiming = aiming.get_or_insert_default();
        Some((id, point(ship, tick, aiming, aim, &command)?))
    });
    for seat in &mut ship.devices.seats.items {
        let own = aimed.filter(|it| it.0 == seat.fitting.id);
        seat.aim = own.map_or(Vec3::ZERO, |it| it.1);
    }
    let aiming = aiming.filter(|_| aimed.is_some());
    ship.hand_over(former, aiming.as_ref().and_then(|it| it.taken));
    ship.devices.seats.shared.aiming = aiming;
}

/// Moves `aim` by the `command`, steers for it, and returns it. Zero starts it at the nose.
fn point(
    ship: &mut Ship,
    tick: &Tick,
    aiming: &mut Aiming,
    aim: Vec3,
    command: &Command,
) -> Option<Vec3> {
    let weightless = tick.at.body.gravity == Vec3::ZERO;
    let (kind, aim) = ship.with_drive(tick, (&Feel::default(), &mut aiming.survey), |drive| {
        let (nose, top) = drive.bearing();
        // A rocket stands on its tail, and the keys that drive other ships tip it.
        let (top, pitch) = match nose == top {
            true => (tick.at.body.pose.rotation.z_axis, -command.forward),
            false if drive.pitches() => (top, command.pitch),
            false => (drive.ground().unwrap_or(tick.at.body.up), command.pitch),
        };
        let look = command.look + Vec2::new(command.right, pitch) * (KEY_RATE * tick.at.dt);
        let aim = turned(aim.normalize_or(nose), look, top);
        aiming.top = top;
        if !(drive.is_standing() && look == Vec2::ZERO) {
            drive.point(&Attitude {
                nose: aim,
                // Without a horizon, the roll is the pilot's to choose.
                up: top * f32::from(weightless),
                spin: Vec3::ZERO,
                need: Need::Aimed,
            });
        }
        aim
    })?;
    if kind == DriveKind::Thruster && command.roll != 0.0 {
        (ship.devices.thrusters.items.iter_mut()).for_each(|it| it.input.angular.z = -command.roll);
    }
    aiming.taken = Some(Taken { kind, all: false });
    Some(aim)
}
