//! Flying a ship's rocket engines, as one.

use glam::Vec3;

use super::turning::Turn;
use super::vectoring::Vectoring;
use super::{Attitude, Drive, Need, Situation, Wanted};
use crate::attitude::turn_between;
use crate::devices::rocket::{Airframe, Rocket, RocketInput, RocketSettings, RocketState};
use crate::response::decay_gain;
use crate::ship::{Fitted, Tick};

/// The share of its steering that a rocket may spend against its fins.
const AGAINST_FINS: f32 = 0.75;

/// The throttle at which a rocket with no steering thrusters turns.
const GIMBAL_BURN: f32 = 0.1;

/// A rocket that is further off its direction than this, in rad, has a turn to make.
const OFF_COURSE: f32 = 0.1;

/// A rocket has no top speed of its own. This one, in m/s, only keeps plans finite.
const FASTEST: f32 = 1e4;

pub(super) struct RocketFlight<'a> {
    at: Situation<'a>,
    engines: &'a mut [Fitted<Rocket>],
    /// The engine whose fins and steering thrusters count.
    lead: usize,
    /// The strongest gimbal's, in rad/s.
    steer_rate: f32,
    /// The mean throttle.
    throttle: f32,
    engine: Vectoring,
    on_wheels: bool,
}

fn can_burn(engine: &Fitted<Rocket>) -> bool {
    engine.runs()
        && engine.engine_on
        && engine.piloted
        && engine.is_lit()
        && engine.fuel_left() > 0.0
}

impl<'a> RocketFlight<'a> {
    pub fn new(
        at: Situation<'a>,
        engines: &'a mut [Fitted<Rocket>],
        on_wheels: bool,
        tick: &Tick,
    ) -> Option<Self> {
        let active = engines.iter().enumerate().filter(|it| tick.simulates(it.1));
        let (lead, first) = active.min_by_key(|it| it.1.fitting.rank)?;
        let (mut sum, mut lit, mut steer_rate, mut spool) = (Vec3::ZERO, 0.0, 0.0_f32, 0.0_f32);
        for engine in engines.iter().filter(|it| can_burn(it)) {
            let (settings, most) = (&engine.settings, engine.full_thrust(at.power, at.body));
            sum += at.body.axes(&engine.fitting.mount).y_axis * most;
            lit += most * engine.state.throttle;
            steer_rate = steer_rate.max(settings.steer_rate);
            if settings.throttle_rate > 0.0 {
                spool = spool.max(1.0 / settings.throttle_rate);
            }
        }
        let (thrust, settings) = (sum.length(), &first.settings);
        let hover = at.body.gravity.length() / (thrust * at.efficiency).max(1e-6);
        let burn = hover
            .min(1.0)
            .max(GIMBAL_BURN * f32::from(settings.rcs_rate == 0.0));
        let control = if settings.rcs_rate > 0.0 { 1.0 } else { burn };
        let engine = Vectoring {
            axis: sum.normalize_or(at.body.axes(&first.fitting.mount).y_axis),
            thrust: thrust * at.efficiency,
            spool,
            turn_rate: settings.rcs_rate + steer_rate * burn,
            turn_lag: 1.0 / decay_gain(settings.attitude_response * control, at.dt).max(0.01),
            gravity: at.body.gravity,
        };
        Some(Self {
            at,
            engines,
            lead,
            steer_rate,
            throttle: lit / thrust.max(1e-6),
            engine,
            on_wheels,
        })
    }

    fn lead(&self) -> &Fitted<Rocket> {
        &self.engines[self.lead]
    }

    /// Runs `work` on the airframe as it is with the stick centred.
    fn airframe<T>(&self, work: impl FnOnce(&Airframe) -> T) -> T {
        let lead = self.lead();
        work(&Airframe {
            settings: &RocketSettings {
                steer_rate: self.steer_rate,
                ..lead.settings
            },
            input: &RocketInput::default(),
            state: &RocketState::default(),
            burn: self.throttle,
            air_density: lead.air_density,
            axes: self.at.body.axes(&lead.fitting.mount),
            body: self.at.body,
            dt: self.at.dt,
        })
    }

    /// Turns `axis` toward `direction`, which has a `spin` of its own.
    fn steer(&mut self, axis: Vec3, direction: Vec3, spin: Vec3) {
        let sought = self.airframe(|airframe| {
            let turn = match direction == Vec3::ZERO {
                true => Turn::default(),
                false => Turn::swinging(turn_between(axis, direction, airframe.axes.x_axis)),
            };
            let wanted = spin + turn.spin(|_| airframe.braking(), airframe.dt);
            airframe.direction_for(wanted)
        });
        for engine in self.engines.iter_mut() {
            let input = &mut engine.input;
            (input.direction, input.pitch, input.roll) = (sought, 0.0, 0.0);
        }
    }

    /// Moves each throttle toward `share`, as fast as its key would.
    fn open(&mut self, share: f32) {
        // Unlike a clamp, this closes the throttle for a NaN.
        let (share, dt) = (if share > 0.0 { share.min(1.0) } else { 0.0 }, self.at.dt);
        for engine in self.engines.iter_mut().filter(|it| can_burn(it)) {
            let (gap, rate) = (share - engine.state.throttle, engine.settings.throttle_rate);
            engine.input.throttle = match rate > 0.0 {
                true => (gap / (rate * dt)).clamp(-1.0, 1.0),
                false => {
                    engine.state.throttle = share;
                    0.0
                }
            };
        }
    }
}

impl Drive for RocketFlight<'_> {
    fn flaw(&self) -> Option<&'static str> {
        let any = |test: fn(&Fitted<Rocket>) -> bool| {
            (self.engines.iter()).any(|it| it.runs() && test(it))
        };
        if !any(|it| it.piloted) {
            Some("the RocketEngine is not piloted")
        } else if !any(|it| it.engine_on) {
            Some("the RocketEngine is switched off")
        } else if !any(|it| it.is_lit()) {
            Some("the RocketEngine waits for its stage")
        } else if !any(can_burn) {
            Some("the rocket is out of fuel")
        } else if self.engine.thrust <= 1.01 * self.at.body.gravity.length() * self.at.efficiency {
            Some("the rocket's thrust cannot hold its weight")
        } else if self.engine.turn_rate == 0.0 {
            Some("the rocket cannot steer")
        } else {
            None
        }
    }

    fn bearing(&self) -> (Vec3, Vec3) {
        (self.engine.axis, self.engine.axis)
    }

    fn top_speed(&self, way: Vec3) -> f32 {
        let off_the_wind = match self.engine.hanging() {
            Some((up, _)) => way.angle_between(up) + self.engine.lean() * way.cross(up).length(),
            None => std::f32::consts::PI,
        };
        let steering = AGAINST_FINS * self.engine.turn_rate;
        let speed = self.airframe(|it| it.speed_against_fins(off_the_wind.max(0.5), steering));
        speed.min(FASTEST)
    }

    fn push(&self, way: Vec3) -> f32 {
        self.engine.push(way)
    }

    fn lag(&self, way: Vec3) -> f32 {
        self.engine.lag(&self.at, way)
    }

    fn pitches(&self) -> bool {
        self.engine.hanging().is_none()
    }

    fn is_standing(&self) -> bool {
        self.airframe(|it| it.is_resting(self.on_wheels))
    }

    fn fly(&mut self, wanted: &Wanted) {
        let (body, lead) = (self.at.body, self.lead());
        let damping = body.velocity * body.linear_damp * f32::from(!lead.compensate_damping);
        let drag = self.airframe(|it| it.drag()) - damping;
        let (mut direction, mut share) = self.engine.burn(&self.at, wanted, drag);
        let (attitude, axis) = (&wanted.attitude, self.engine.axis);
        let aims =
            attitude.need == Need::Aimed || attitude.need == Need::Asked && direction == Vec3::ZERO;
        if aims && self.pitches() {
            share *= direction.dot(axis).max(0.0);
            direction = attitude.nose;
        }
        if direction != Vec3::ZERO && axis.angle_between(direction) > OFF_COURSE {
            // The gimbal needs thrust, to make up for steering thrusters that are absent or outmatched.
            let fins = self.airframe(|it| it.fins().length());
            let short = fins / AGAINST_FINS - lead.settings.rcs_rate;
            let least = GIMBAL_BURN * f32::from(lead.settings.rcs_rate == 0.0);
            share = share
                .max(least)
                .max(short / self.steer_rate.max(1e-6) * f32::from(wanted.chase.is_none()));
        }
        self.open(share);
        self.steer(axis, direction, Vec3::ZERO);
    }

    fn point(&mut self, attitude: &Attitude) {
        self.steer(self.engine.axis, attitude.nose, attitude.spin);
    }

    fn set_down(&mut self) -> bool {
        let stands = self.engine.hanging().is_some();
        if stands {
            self.engines.iter_mut().for_each(|it| release(it, true));
            self.open(0.0);
        }
        stands
    }
}

pub(super) fn release(engine: &mut Rocket, all: bool) {
    engine.input = RocketInput {
        throttle: if all { 0.0 } else { engine.input.throttle },
        ..RocketInput::default()
    };
}
