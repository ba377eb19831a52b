//! The RocketEngine class.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::global::Error;
use godot::prelude::*;
use pintle_core::devices::rocket::Rocket;
use pintle_core::property::Value;
use pintle_core::ship::Happening;

use super::view::{get_settings, set_settings, set_together};
use super::wheels::Lands;
use super::{Registered, inspect, look, presets, ship_node};
use crate::engine::{ToCore, body_above};
use crate::runtime::{Behaviour, Companion, Context, Member, Rig, signal};

/// Above this speed, in m/s, no engine takes a body to be at rest.
const CLEARLY_MOVING: f32 = 5.0;

ship_node! {
    /// Makes the [RigidBody3D] above a rocket, with an engine, a tank, steering and fins.
    ///
    /// The nose is this node's +Y, and by default the rocket flies the same at any mass. Fly it with
    /// a [PilotSeat], with [method control], or with [member throttle] and [method steer_toward].
    pub struct RocketEngine(Rocket, Burns), switchable;
}

impl Registered for RocketEngine {
    fn add_own_properties() {
        presets::add::<Self>(
            Rocket::PRESETS,
            "Where the rocket flies, in one step. It sets [member air_density], [member upright] \
             and [member compensate_damping], and reads as the preset that they match.",
        );
    }
}

#[godot_api]
impl RocketEngine {
    /// The settings match no preset. Choosing it changes nothing.
    #[constant]
    const PRESET_CUSTOM: i64 = 0;
    /// It has drag and fins, and stands itself up.
    #[constant]
    const PRESET_IN_AIR: i64 = 1;
    /// It falls freely through a vacuum, and stands itself up.
    #[constant]
    const PRESET_LANDER: i64 = 2;
    /// It coasts through a vacuum, and its nose stays where it is left.
    #[constant]
    const PRESET_ORBITER: i64 = 3;

    /// The result of [method is_burning] has changed.
    #[signal]
    fn burning_changed(burning: bool);

    /// Its fuel has run out, or the [PropellantTank]s that it burns have.
    #[signal]
    fn fuel_depleted();

    /// Sets [member throttle_input], [member pitch_input] and [member roll_input] at once.
    #[func(gd_self)]
    fn control(this: Gd<Self>, throttle: f64, pitch: f64, right: f64) {
        set_together(
            &this,
            [
                ("throttle_input", Value::Double(throttle)),
                ("pitch_input", Value::Double(pitch)),
                ("roll_input", Value::Double(right)),
            ],
        );
    }

    /// Turns the nose toward a world direction at the full steering rate, while the stick is
    /// centred. It holds until changed; [constant Vector3.ZERO] goes back to standing upright.
    #[func(gd_self)]
    fn steer_toward(this: Gd<Self>, direction: Vector3) {
        set_together(
            &this,
            [("steer_direction", Value::Vector(direction.to_core()))],
        );
    }

    /// Whether the engine has no [member stage], or that has been fired.
    #[func]
    fn is_lit(&self) -> bool {
        look(self, |it| it.is_lit())
    }

    /// Whether the engine is working and lit, with the throttle open and fuel left. Use it for
    /// flame and sound.
    #[func]
    fn is_burning(&self) -> bool {
        look(self, |it| it.is_burning())
    }

    /// The speed along the nose as of the last step, in m/s.
    #[func]
    fn get_speed(&self) -> f32 {
        look(self, |it| it.state.speed)
    }

    /// The speed against gravity as of the last step, in m/s.
    #[func]
    fn get_climb_rate(&self) -> f32 {
        look(self, |it| it.state.climb_rate)
    }

    /// [member pitch_input] as eased by [member stick_rate].
    #[func]
    fn get_pitch(&self) -> f32 {
        look(self, |it| it.state.pitch)
    }

    /// [member roll_input] as eased by [member stick_rate].
    #[func]
    fn get_roll(&self) -> f32 {
        look(self, |it| it.state.roll)
    }

    /// What full throttle would give now, in m/s², before gravity and drag. It is 0 for an engine
    /// that is disabled, destroyed, unlit or out of fuel.
    #[func]
    fn get_max_acceleration(&self) -> f32 {
        inspect(self, |cx, member| {
            let power = member
                .rig(cx)
                .map(|rig| rig.ship.get(cx).power())
                .unwrap_or_default();
            let mass = || {
                let body = body_above(&self.base())?.try_cast::<RigidBody3D>().ok();
                body.map(|it| it.get_mass())
            };
            member.read_as::<Rocket, _>(cx, |it| {
                let mass = if it.settings.thrust_force > 0.0 {
                    mass()?
                } else {
                    1.0
                };
                (it.is_working() && it.is_lit() && it.fuel_left() > 0.0)
                    .then(|| it.settings.acceleration_of(mass, power))
            })?
        })
    }

    /// The rocket's tuning by property name, as a preset for [method set_settings].
    #[func]
    fn get_settings(&self) -> VarDictionary {
        get_settings(self)
    }

    /// Applies a preset, which may be partial. An unknown key or a bad value is an error, and
    /// changes nothing.
    #[func(gd_self)]
    fn set_settings(this: Gd<Self>, settings: AnyDictionary) -> Error {
        set_settings(&this, &settings)
    }
}

/// An engine's behaviour: it lands on its body's wheels, and keeps the body awake while it burns.
#[derive(Default)]
struct Burns;

impl Behaviour for Burns {
    fn joined(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        Lands.joined(cx, member, rig);
        rig.companion::<Wakefulness>(cx);
    }

    /// An engine may light during a step, after its companion's turn.
    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        if let Some(rig) = member.rig(cx) {
            cx.queue(move |cx| {
                if let Some(wakefulness) = rig.find_companion::<Wakefulness>(cx) {
                    wakefulness.review(cx, &rig);
                }
            });
        }
        signal(cx, member.id, what);
    }
}

/// Whether the body is barred from sleeping. GodotPhysics3D lets a slow body sleep however hard it
/// is pushed. Only the server is told, so the node keeps its own `can_sleep`.
#[derive(Default)]
struct Wakefulness(Cell<bool>);

impl Wakefulness {
    fn review(&self, cx: &Context, rig: &Rig) {
        let slow = rig.probe.get(cx).last.velocity.length_squared() < CLEARLY_MOVING.powi(2);
        let burns = || {
            let ship = rig.ship.get(cx);
            (ship.rack::<Rocket>().all().iter()).any(|it| it.runs() && it.is_burning())
        };
        self.hold(rig, slow && burns());
    }

    /// The bar is renewed on each step, since writing the node's `can_sleep` lifts it.
    fn hold(&self, rig: &Rig, awake: bool) {
        if (self.0.replace(awake) || awake)
            && let Some(body) = rig.rigid()
        {
            let can_sleep = (!awake && body.is_able_to_sleep()).to_variant();
            PhysicsServer3D::singleton().body_set_state(
                body.get_rid(),
                BodyState::CAN_SLEEP,
                &can_sleep,
            );
        }
    }
}

impl Companion for Wakefulness {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, _: f32) -> bool {
        self.review(cx, rig);
        self.0.get()
    }

    fn release(&self, _: &Context, rig: &Rc<Rig>) {
        self.hold(rig, false);
    }
}
