//! Flying a thruster drive, in whichever of three ways its thrusters allow.

use glam::{Mat3, Vec3};

use super::reach::Survey;
use super::turning::{self, Turn, yaw_between};
use super::vectoring::Vectoring;
use super::{Attitude, Drive, MARGIN, Need, STILL, Situation, Wanted, nose_of, within};
use crate::devices::thruster::{Acceleration, Assist, Thruster, TiltResponse};
use crate::response::decay_gain;
use crate::ship::Fitted;

/// The lag of a ship that can push every way, in s.
const LAG: f32 = 0.1;

/// A ship that has less than this share of its best push in some direction turns to use the best.
const LOPSIDED: f32 = 0.05;

/// A ship is asked for up to this many times what it seems to have.
const HEADROOM: f32 = 1.1;

/// A ship rolls level only once its nose is this near its direction, in rad.
const LINED_UP: f32 = 0.1;

/// Rotors yaw a ship although its envelope does not show it. This is what they are taken to give,
/// in rad/s².
const ROTOR_YAW: f32 = 0.2;

enum Way {
    /// It pushes any way as it stands.
    Sliding,
    /// It hangs on its thrust, and the drive tilts it.
    Tilting(TiltResponse),
    /// It turns its main engine.
    Turning(Vectoring),
}

pub(super) struct ThrusterFlight<'a> {
    at: Situation<'a>,
    drive: &'a mut Thruster,
    survey: &'a Survey,
    axes: Mat3,
    /// What the thrusters have to hold, in m/s².
    weight: Vec3,
    /// The normal of the ground, for a ship that rides on pads since it cannot lift itself.
    ground: Option<Vec3>,
    way: Way,
}

impl<'a> ThrusterFlight<'a> {
    pub fn new(at: Situation<'a>, drive: &'a mut Fitted<Thruster>, survey: &'a mut Survey) -> Self {
        let (axes, drive) = (at.body.axes(&drive.fitting.mount), &mut drive.device);
        survey.renew(drive.allocator());
        let lift = survey.linear.positive.y * at.efficiency;
        let heavy = lift <= at.body.gravity.length();
        let ground = at.footing.filter(|_| heavy).map(|it| it.normal);
        let mut flight = Self {
            at,
            drive,
            survey,
            axes,
            weight: ground.map_or(-at.body.gravity, |_| Vec3::ZERO),
            ground,
            way: Way::Sliding,
        };
        flight.way = flight.choose();
        flight
    }

    fn choose(&mut self) -> Way {
        let (reach, gravity) = (&self.survey.linear, self.weight.length());
        let lifted = Vec3::Y * (gravity / self.at.efficiency);
        let (positive, negative) = (reach.positive - lifted, reach.negative + lifted);
        let least = positive.min(negative);
        let weakest = match self.ground {
            Some(_) => least.x.min(least.z),
            None => least.min_element(),
        };
        let strongest = reach.positive.max(reach.negative);
        let slides = weakest > LOPSIDED * strongest.max_element();
        if gravity > 0.0 && (!slides || self.drive.settings.tilts()) {
            let tilting = self.drive.try_tilting(-self.weight, self.at.dt);
            if let Some(response) = tilting {
                return Way::Tilting(response);
            }
        }
        let index = strongest.max_position();
        // Of equals, the engine that pushes forward is the main one.
        let index = if strongest.z >= 0.99 * strongest[index] {
            2
        } else {
            index
        };
        let sign = if reach.positive[index] > 1.01 * reach.negative[index] {
            1.0
        } else {
            -1.0
        };
        let turning = self
            .survey
            .angular
            .positive
            .min(self.survey.angular.negative);
        let across = [1, 2].map(|step| turning[(index + step) % 3]);
        let turning = match self.ground {
            Some(_) => turning.y,
            None => across[0].min(across[1]),
        };
        if slides || turning == 0.0 {
            return Way::Sliding;
        }
        let turn_rate = self
            .drive
            .settings
            .max_turn_rate
            .min((2.0 * turning).sqrt());
        Way::Turning(Vectoring {
            axis: self.axes.col(index) * sign,
            thrust: strongest[index] * self.at.efficiency,
            spool: 0.0,
            turn_rate,
            turn_lag: turn_rate / turning + self.at.dt,
            gravity: -self.weight,
        })
    }

    fn top(&self) -> f32 {
        self.drive.settings.max_speed * self.at.power.speed
    }

    fn gain(&self) -> f32 {
        decay_gain(self.drive.settings.linear_response, self.at.dt).max(1e-6)
    }

    /// The most along `way` for a ship with these `axes`, in m/s².
    fn slide(&self, way: Vec3, axes: Mat3) -> f32 {
        let (inward, efficiency) = (axes.transpose(), self.at.efficiency);
        let most = self
            .survey
            .linear
            .most(inward * way, inward * self.weight / efficiency);
        MARGIN * efficiency * most.min(self.gain() * self.top())
    }

    /// The ship's axes if its nose were turned to `nose` by the shortest way, and its top to up.
    fn axes_facing(&self, nose: Vec3) -> Mat3 {
        let right = nose.cross(self.at.body.up).normalize_or(self.axes.x_axis);
        Mat3::from_cols(right, right.cross(nose), -nose)
    }

    /// What is left to turn for a ship that can push any way.
    fn turn_for(&self, attitude: &Attitude) -> Turn {
        let (nose, top, up) = (nose_of(self.axes), self.axes.y_axis, self.at.body.up);
        let can_lie = |nose| {
            let weight = self.axes_facing(nose).transpose() * self.weight / self.at.efficiency;
            self.survey
                .linear
                .most(weight.normalize_or_zero(), Vec3::ZERO)
                > 1.1 * weight.length()
        };
        let stays_level = self.weight != Vec3::ZERO
            && (attitude.need == Need::Looks
                || attitude.nose == Vec3::ZERO
                || !can_lie(attitude.nose));
        if let Some(up) = self.ground.or(stays_level.then_some(up)) {
            return Turn::of((top, up), (nose, attitude.nose));
        }
        if attitude.up != Vec3::ZERO {
            return Turn::of((nose, attitude.nose), (top, attitude.up));
        }
        let mut turn = Turn::of((nose, attitude.nose), (top, up * attitude.nose.length()));
        turn.twist *= (1.0 - turn.swing.length() / LINED_UP).max(0.0);
        turn
    }

    /// Sets the angular input for `turn`, toward an attitude that has a `spin` of its own.
    fn turn(&mut self, mut turn: Turn, spin: Vec3, assisted: bool) {
        let (settings, dt, inward) = (self.drive.settings, self.at.dt, self.axes.transpose());
        let (reach, gain) = (
            &self.survey.angular,
            decay_gain(settings.angular_response, dt),
        );
        let possible = |it: Vec3| Vec3::select(reach.toward(it).cmpgt(Vec3::ZERO), it, Vec3::ZERO);
        (turn.swing, turn.twist) = (possible(inward * turn.swing), possible(inward * turn.twist));
        let rest = self.drive.rest_spin() * f32::from(assisted);
        let (now, spin) = (inward * (self.at.body.spin - rest), inward * (spin - rest));
        if spin.length_squared() < 1e-10 && turn.is_done(now) && (assisted || now.length() < 1e-5) {
            self.drive.input.angular = Vec3::ZERO;
            return;
        }
        let softest = if assisted {
            gain * settings.max_turn_rate
        } else {
            f32::MAX
        };
        let wanted = spin + turn.spin(|axis| reach.most(-axis, Vec3::ZERO).min(softest), dt);
        let change = (wanted.clamp_length_max(settings.max_turn_rate) - now) / dt;
        let input = if assisted {
            (now + change / gain.max(1e-6)) / settings.max_turn_rate.max(1e-6)
        } else {
            let (way, size) =
                possible(change + now * self.at.body.angular_damp).normalize_and_length();
            let most = self.drive.allocator().reach(Acceleration::angular(way));
            way * size / most.max(1e-6)
        };
        self.drive.input.angular = input.clamp_length_max(1.0);
    }

    /// The same for a ship that the drive tilts, which takes only a yaw.
    fn yaw(&mut self, attitude: &Attitude) {
        let (settings, up, dt) = (self.drive.settings, self.at.body.up, self.at.dt);
        let angle = yaw_between(
            nose_of(self.drive.heading.axes(self.axes, up)),
            attitude.nose,
            up,
        );
        let reach = &self.survey.angular;
        let braking = reach.positive.y.min(reach.negative.y).max(ROTOR_YAW);
        // The drive's own lag is waited out, since yaw comes last when rotors are short.
        let gain = decay_gain(settings.angular_response, dt).max(1e-3);
        let (rest, now) = (self.drive.rest_spin().dot(up), self.at.body.spin.dot(up));
        let spin = (attitude.spin.dot(up) - rest) * f32::from(attitude.nose != Vec3::ZERO);
        let coasting = (now - rest - spin) / gain;
        let rate = turning::rate(angle - coasting, 0.5 * braking, dt)
            .clamp(-gain * angle.abs(), gain * angle.abs());
        let done = spin == 0.0 && turning::is_done(angle, now);
        let share = (spin + rate) / settings.max_turn_rate.max(1e-6) * f32::from(!done);
        self.drive.input.angular = Vec3::Y * share.clamp(-1.0, 1.0);
    }

    /// `change`, cut down to about what the ship has: along its `course`, and then on each axis. While
    /// the ship turns, the assist would cut a larger one down in another direction.
    fn within_reach(&self, change: Vec3, course: Vec3) -> Vec3 {
        let way = course.normalize_or_zero() * course.dot(change).signum();
        let along = change.dot(way);
        let most = || HEADROOM / MARGIN * self.slide(way, self.axes) + self.at.bias.length();
        let excess = if along > 0.1 {
            (along - most()).max(0.0)
        } else {
            0.0
        };
        let (inward, reach) = (self.axes.transpose(), &self.survey.linear);
        // A climb that is out of reach must not turn into braking, so no axis changes its sign.
        let whole = inward * change;
        let change = (inward * (change - way * excess))
            .max(whole.min(Vec3::ZERO))
            .min(whole.max(Vec3::ZERO));
        let (most, base) = (
            HEADROOM * self.at.efficiency,
            inward * (self.weight - self.at.bias),
        );
        let limited = (change + base)
            .min(reach.positive * most)
            .max(reach.negative * -most);
        self.axes * (limited - base)
    }

    /// The velocity to ask the assist for, to get an acceleration of `change`.
    fn target_for(&self, change: Vec3) -> Vec3 {
        let velocity = self.at.body.velocity - self.rest();
        let push = self.at.push_for(change) - self.drive.rest_acceleration(self.at.body);
        let (asked, gain) = (push + velocity * self.gain(), self.gain());
        // The assist adds spin × target, so this inverts gain + spin ×.
        let spin = self.at.body.spin - self.drive.rest_spin();
        (asked * gain + asked.cross(spin) + spin * (spin.dot(asked) / gain))
            / (gain * gain + spin.length_squared())
    }

    fn ask_for(&mut self, target: Vec3, axes: Mat3) {
        let input = axes.transpose() * target / self.top().max(1e-6);
        self.drive.input.linear = input.clamp_length_max(1.0);
    }

    fn is_idle(&self, wanted: &Wanted) -> bool {
        let rest = self.rest();
        (wanted.velocity, wanted.acceleration, self.at.bias) == (rest, Vec3::ZERO, Vec3::ZERO)
            && self.at.body.velocity.distance(rest) < STILL
    }

    fn burn(&mut self, engine: Vectoring, wanted: &Wanted) {
        let (body, attitude) = (self.at.body, &wanted.attitude);
        let (direction, mut share) =
            engine.burn(&self.at, wanted, body.velocity * -body.linear_damp);
        let aims = attitude.need == Need::Aimed && self.pitches();
        if aims || direction == Vec3::ZERO {
            share *= direction.dot(engine.axis).max(0.0);
            self.turn(self.turn_for(attitude), attitude.spin, false);
        } else {
            let (nose, top) = (nose_of(self.axes), self.axes.y_axis);
            let beside = match engine.axis.dot(nose).abs() > 0.5 {
                true => (top, self.ground.unwrap_or_default()),
                false => (nose, attitude.nose),
            };
            self.turn(
                Turn::of((engine.axis, direction), beside),
                Vec3::ZERO,
                false,
            );
        }
        self.drive.input.linear =
            (self.axes.transpose() * engine.axis).round() * share.clamp(0.0, 1.0);
    }
}

impl Drive for ThrusterFlight<'_> {
    fn flaw(&self) -> Option<&'static str> {
        let reach = &self.survey.linear;
        let strongest = reach.positive.max(reach.negative).max_element();
        let level = self.axes_facing(self.at.body.up.any_orthonormal_vector());
        let axes = if self.weight == Vec3::ZERO {
            self.axes
        } else {
            level
        };
        let mut ways = [axes.x_axis, axes.z_axis, axes.y_axis].into_iter();
        let mut ways = ways.by_ref().take(3 - usize::from(self.ground.is_some()));
        if !self.drive.piloted {
            Some("the ThrusterDrive is not piloted")
        } else if strongest == 0.0 || self.top() == 0.0 {
            Some("the ThrusterDrive has no thrust")
        } else if strongest <= self.weight.length() {
            Some("the thrusters cannot hold the ship's weight")
        } else if matches!(self.way, Way::Sliding)
            && ways.any(|way| self.slide(way, axes) * self.slide(-way, axes) == 0.0)
        {
            Some("the thrusters can neither push the ship every way nor turn it")
        } else {
            None
        }
    }

    fn bearing(&self) -> (Vec3, Vec3) {
        (nose_of(self.axes), self.axes.y_axis)
    }

    fn top_speed(&self, _way: Vec3) -> f32 {
        self.top()
    }

    fn push(&self, way: Vec3) -> f32 {
        match &self.way {
            Way::Sliding => self.slide(way, self.axes),
            Way::Turning(engine) => engine.push(way),
            Way::Tilting(response) => {
                let (up, weight) = self.weight.normalize_and_length();
                let lift = self.survey.linear.positive.y * self.at.efficiency;
                let vertical = match way.dot(up) > 0.0 {
                    true => 0.7 * (lift - weight).max(0.0),
                    false => 0.5 * weight,
                };
                let level = response.acceleration / (1.0 + (-way.dot(up)).max(0.0));
                0.8 * within(way, up, level, vertical)
            }
        }
    }

    fn braking(&self, way: Vec3, turns: bool) -> f32 {
        let nose = match self.weight == Vec3::ZERO {
            true => Some(way),
            false => way.reject_from_normalized(self.at.body.up).try_normalize(),
        };
        match nose.filter(|_| turns && matches!(self.way, Way::Sliding)) {
            Some(nose) => self
                .push(-way)
                .min(self.slide(-way, self.axes_facing(nose))),
            None => self.push(-way),
        }
    }

    fn lag(&self, way: Vec3) -> f32 {
        match &self.way {
            Way::Sliding => self.at.steady(LAG),
            Way::Turning(engine) => engine.lag(&self.at, way),
            Way::Tilting(response) => {
                let run = (3.0 * way.cross(self.at.body.up).length()).min(1.0);
                self.at.steady((1.5 * response.lag * run).max(3.0 * LAG))
            }
        }
    }

    fn rest(&self) -> Vec3 {
        self.drive.rest_velocity()
    }

    fn ground(&self) -> Option<Vec3> {
        self.ground
    }

    fn pitches(&self) -> bool {
        match &self.way {
            Way::Sliding => self.ground.is_none(),
            Way::Turning(engine) => engine.hanging().is_none() && self.ground.is_none(),
            Way::Tilting(_) => false,
        }
    }

    fn fly(&mut self, wanted: &Wanted) {
        let (gap, up) = (wanted.velocity - self.at.body.velocity, self.at.body.up);
        let moving = f32::from(!self.is_idle(wanted));
        match self.way {
            Way::Sliding => {
                self.drive.borrowed = Some(Assist::On);
                let change = wanted.acceleration + gap / self.lag(up);
                let course = (wanted.velocity - self.rest()) * f32::from(!wanted.by_axes);
                let target = self.target_for(self.within_reach(change, course));
                self.ask_for(target * moving, self.axes);
                self.turn(self.turn_for(&wanted.attitude), wanted.attitude.spin, true);
            }
            Way::Tilting(response) => {
                self.drive.borrowed = Some(Assist::Tilting);
                let change = wanted.acceleration - self.drive.rest_acceleration(self.at.body);
                let level = wanted.velocity - self.rest() + (change - self.at.bias) * response.lag;
                let rise = (change + gap / self.lag(up)) / self.gain() + self.at.body.velocity
                    - self.rest();
                let target = level.reject_from_normalized(up) + rise.project_onto_normalized(up);
                self.ask_for(target * moving, self.drive.heading.axes(self.axes, up));
                self.yaw(&wanted.attitude);
            }
            Way::Turning(engine) => {
                self.drive.borrowed = Some(Assist::Off);
                self.burn(engine, wanted);
            }
        }
    }

    fn point(&mut self, attitude: &Attitude) {
        if self.drive.borrowed.take().is_some() {
            self.drive.input.linear = Vec3::ZERO;
        }
        if self.drive.tilt_response(-self.weight, self.at.dt).is_some() {
            return self.yaw(attitude);
        }
        self.turn(
            self.turn_for(attitude),
            attitude.spin,
            self.drive.settings.flight_assist,
        );
    }

    fn set_down(&mut self) -> bool {
        let stands = self.weight != Vec3::ZERO;
        if stands {
            (self.drive.borrowed, self.drive.input) = (Some(Assist::Off), Default::default());
        }
        stands
    }
}

pub(super) fn release(drive: &mut Thruster, all: bool) {
    (drive.borrowed, drive.input.angular) = (None, Vec3::ZERO);
    if all {
        drive.input.linear = Vec3::ZERO;
    }
}
