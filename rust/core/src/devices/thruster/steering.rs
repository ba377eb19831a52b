//! From a drive's state to one step of its law.

use glam::{Mat3, Quat, Vec3};

use super::heading::level_axes;
use super::mooring::{Agility, Moored};
use super::{
    Allocator, Assist, Envelope, HalfAxis, Heading, Thruster, ThrusterInput, ThrusterSettings,
    ThrusterStep, TiltResponse,
};
use crate::body::BodySnapshot;
use crate::response::decay_gain;
use crate::ship::{Tick, World};

/// A ship that shows no braking, in m/s² or rad/s², is taken to have this. Rotors may still yaw it.
const FAINT: f32 = 0.2;

impl ThrusterStep<'_> {
    /// Leaves out what lies along a locked axis. The gap there would never close, and so would take
    /// all the thrust. A ship that `tilts` still needs its lift, to lean on.
    fn confine(&mut self, freedom: Vec3, tilts: bool) {
        if freedom == Vec3::ONE {
            return;
        }
        let mut axes = self.axes;
        match tilts {
            true => axes = level_axes(axes, self.body.up),
            false => self.gravity *= freedom,
        }
        let free = axes.transpose() * (axes * self.input.linear * freedom);
        // What rounding leaves would count as a direction to travel in.
        self.input.linear = Vec3::select(free.abs().cmplt(Vec3::splat(1e-5)), Vec3::ZERO, free);
    }
}

impl Thruster {
    /// What the ship can do on each half-axis, as last measured. It is empty before the first step.
    pub fn envelope(&self) -> Envelope {
        self.helm.allocator.envelope()
    }

    pub(crate) fn allocator(&mut self) -> &mut Allocator {
        &mut self.helm.allocator
    }

    /// The settings that it flies by.
    pub(crate) fn flown(&self) -> ThrusterSettings {
        (self.borrowed).map_or(self.settings, |assist| self.settings.with(assist))
    }

    /// The reference's acceleration at `body` in the last step, in m/s².
    pub(crate) fn rest_acceleration(&self, body: &BodySnapshot) -> Vec3 {
        let frame = self.mooring.frame.as_ref();
        frame.map_or(Vec3::ZERO, |it| it.acceleration_at(body.world_center()))
    }

    /// The reference's velocity at the ship's centre of mass in the last step, in world axes and m/s.
    pub fn rest_velocity(&self) -> Vec3 {
        self.mooring.rest_velocity
    }

    /// The reference's spin in the last step, in world axes and rad/s.
    pub fn rest_spin(&self) -> Vec3 {
        self.mooring.rest_spin
    }

    /// How the drive follows a level velocity in steps of `dt`, if it now flies by tilting. `gravity`
    /// is what nothing else holds, in m/s².
    pub fn tilt_response(&self, gravity: Vec3, dt: f32) -> Option<TiltResponse> {
        let (leverage, cargo) = (
            self.helm.leverage.as_ref()?,
            (self.station.load, self.balance.trim),
        );
        TiltResponse::of(&self.flown(), leverage, gravity.length(), cargo, dt)
    }

    /// The same as if it had `auto_tilt`.
    pub(crate) fn try_tilting(&mut self, gravity: Vec3, dt: f32) -> Option<TiltResponse> {
        self.helm.find_leverage();
        let former = self.borrowed.replace(Assist::Tilting);
        let response = self.tilt_response(gravity, dt);
        self.borrowed = former;
        response
    }

    /// Sets the allocator's throttles for this step.
    pub(super) fn steer(&mut self, tick: &mut Tick, world: &mut impl World) {
        let (settings, dt) = (self.flown(), tick.at.dt);
        let mut step = ThrusterStep {
            settings: &settings,
            input: Some(self.input)
                .filter(|_| self.piloted)
                .unwrap_or_default(),
            power: tick.power,
            axes: tick.at.body.pose.rotation * self.helm.ship.axes,
            body: tick.at.body,
            gravity: tick.gravity(),
            undamping: match settings.flight_assist {
                true => tick.claim_undamping(),
                false => Default::default(),
            },
            rest: None,
            dt,
        };
        let tilting = self.tilt_response(step.gravity, dt);
        step.confine(world.freedom(), tilting.is_some());
        let reference = self.reference.filter(|_| settings.flight_assist);
        if reference.is_some() || self.mooring.frame.is_some() {
            // Nothing announces that a reference has begun to move.
            tick.watch();
            let new = self.mooring.frame.is_none();
            if self.mooring.look(reference, world, dt) {
                step.rest = self.mooring.rest(&self.as_moored(&step, tilting), new, dt);
            }
            self.station.rest_climb = self.rest_velocity().dot(step.body.up);
        }
        let (helm, station, balance) = (&mut self.helm, &mut self.station, &mut self.balance);
        match tilting.zip(helm.leverage.as_ref()) {
            Some(tilting) => step.tilt(
                tilting,
                &mut helm.allocator,
                station,
                balance,
                &mut self.heading,
            ),
            None => {
                self.heading = Heading::default();
                step.fly(&mut helm.allocator, station, balance);
            }
        }
    }

    fn as_moored(&self, step: &ThrusterStep, tilting: Option<TiltResponse>) -> Moored {
        let (settings, envelope, up) = (step.settings, self.envelope(), step.body.up);
        let lag = |response| 1.0 / decay_gain(response, step.dt).max(1e-6);
        let weakest = |each: &mut dyn Iterator<Item = f32>| {
            let some = each.filter(|&most| most > 0.0);
            some.reduce(f32::min).unwrap_or(FAINT)
        };
        let (moves, turns) = HalfAxis::ALL.split_at(6);
        let gravity = step.axes.transpose() * step.gravity;
        let load = step.axes.transpose() * up * self.station.load;
        let net = |way: &HalfAxis| envelope.get(*way) + (gravity - load).dot(way.unit().linear);
        let mut ship = Moored {
            body: self.station.steadied(step.body),
            axes: step.axes * Mat3::from_quat(Quat::from_scaled_axis(-self.balance.tilt)),
            input: step.input,
            moving: Agility {
                braking: weakest(&mut moves.iter().map(net)),
                lag: lag(settings.linear_response),
                fastest: step.top_speed(),
            },
            turning: Agility {
                braking: weakest(&mut turns.iter().map(|way| envelope.get(*way))),
                lag: lag(settings.angular_response),
                fastest: settings.max_turn_rate,
            },
        };
        ship.body.pose.origin -= up * self.station.offset;
        if let Some(response) = tilting {
            let climbing = envelope.get(HalfAxis::Up) - step.gravity.length() - self.station.load;
            ship.moving.braking = weakest(&mut [response.acceleration, climbing].into_iter());
            ship.moving.lag = response.lag;
            ship.axes = level_axes(step.axes, up);
            ship.input = ThrusterInput {
                angular: step.input.angular * Vec3::Y,
                ..step.input
            };
        }
        ship
    }
}
