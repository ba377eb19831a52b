//! A `VehicleBody3D`'s wheels as landing gear: braked, unsteered and undriven.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{PhysicsRayQueryParameters3D, PhysicsServer3D, VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;
use pintle_core::devices::gear::{Foothold, brake_impulse};

use crate::engine::{ToCore, callback, id_of, space_of};
use crate::runtime::{Behaviour, Companion, Context, Guarded, Member, Rig, observe};

/// What a wheel is told to do.
#[derive(Clone, Copy, Default)]
struct Controls {
    brake: f32,
    steering: f32,
    engine_force: f32,
}

/// A wheel that serves as a leg, with what it gets back afterwards.
struct Leg {
    wheel: Gd<VehicleWheel3D>,
    own: Controls,
    /// Its `use_as_traction` has been switched off.
    drove: bool,
    /// Its `use_as_steering` has been switched off.
    steered: bool,
}

/// The behaviour of a drive that lands on its body's wheels.
#[derive(Default)]
pub struct Lands;

impl Behaviour for Lands {
    fn joined(&self, cx: &Context, _: &Member, rig: &Rc<Rig>) {
        if vehicle(rig).is_some() {
            rig.companion::<Wheels>(cx);
        }
    }
}

fn vehicle(rig: &Rig) -> Option<Gd<VehicleBody3D>> {
    rig.rigid()?.try_cast().ok()
}

/// The wheels that a ship holds.
#[derive(Default)]
struct Wheels {
    legs: Guarded<Vec<Leg>>,
    /// What each is held at.
    braked: Cell<Controls>,
    /// The body's force integration callback is this ship's.
    hooked: Cell<bool>,
}

impl Companion for Wheels {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        match vehicle(rig).filter(|_| rig.ship.get(cx).gear_keeper().is_some()) {
            Some(vehicle) => {
                self.braked.set(Controls {
                    brake: brake_impulse(vehicle.get_mass(), dt),
                    ..Controls::default()
                });
                self.hook(rig, true);
                let foothold = self.take_over(cx, &vehicle);
                rig.ship.get_mut(cx).gear.get_or_insert_default().foothold = foothold;
            }
            None => self.release(cx, rig),
        }
        false
    }

    fn release(&self, cx: &Context, rig: &Rc<Rig>) {
        rig.ship.get_mut(cx).gear = None;
        self.hook(rig, false);
        let mut legs = self.legs.get_mut(cx);
        for mut leg in legs.drain(..).filter(|it| it.wheel.is_instance_valid()) {
            leg.own.give(&mut leg.wheel);
            if leg.drove {
                leg.wheel.set_use_as_traction(true);
            }
            if leg.steered {
                leg.wheel.set_use_as_steering(true);
            }
        }
    }
}

impl Wheels {
    /// Godot works the wheels after the step, by when any script may have written to them again.
    /// The force integration callback comes just before that.
    fn hook(&self, rig: &Rig, on: bool) {
        let Some(body) = rig.body().filter(|_| self.hooked.replace(on) != on) else {
            return;
        };
        let id = rig.id;
        let brake = move |_: &[&Variant]| {
            observe(|cx| {
                Rig::find(cx, id)?
                    .find_companion::<Self>(cx)
                    .map(|it| it.brake(cx))
            });
        };
        let hook = match on {
            true => callback(brake),
            false => Callable::invalid(),
        };
        PhysicsServer3D::singleton().body_set_force_integration_callback(body.rid, &hook);
    }

    fn brake(&self, cx: &Context) {
        let mut legs = self.legs.get_mut(cx);
        legs.retain(|leg| leg.wheel.is_instance_valid());
        for leg in legs.iter_mut() {
            self.braked.get().give(&mut leg.wheel);
        }
    }

    /// Makes every wheel a leg, and returns the ground that they touch.
    fn take_over(&self, cx: &Context, vehicle: &Gd<VehicleBody3D>) -> Option<Foothold> {
        let children = vehicle.get_children();
        let wheels = children.iter_shared().filter_map(|it| it.try_cast().ok());
        let mut legs = self.legs.get_mut(cx);
        legs.retain(|leg| leg.wheel.is_instance_valid());
        // That one method runs later still, so there the body's controls must reach no wheel.
        let cut_off = vehicle.has_method("_integrate_forces");
        let (mut ground, mut normal) = (None, Vec3::ZERO);
        for mut wheel in wheels {
            if legs.iter().all(|leg| leg.wheel != wheel) {
                legs.push(Leg::of(&wheel));
            }
            self.braked.get().give(&mut wheel);
            if wheel.is_in_contact() {
                normal += wheel.get_contact_normal().to_core();
                ground = ground.or_else(|| ground_under(&wheel, vehicle));
            }
        }
        if cut_off {
            legs.iter_mut().for_each(Leg::cut_off);
        }
        let (ground, normal) = ground.zip(normal.try_normalize())?;
        let frame = ground.get_global_transform().to_core();
        Some(Foothold {
            ground: id_of(&ground),
            frame,
            normal,
        })
    }
}

impl Leg {
    fn of(wheel: &Gd<VehicleWheel3D>) -> Self {
        Self {
            wheel: wheel.clone(),
            own: Controls {
                brake: wheel.get_brake(),
                steering: wheel.get_steering(),
                engine_force: wheel.get_engine_force(),
            },
            drove: false,
            steered: false,
        }
    }

    fn cut_off(&mut self) {
        self.drove |= self.wheel.is_used_as_traction();
        self.steered |= self.wheel.is_used_as_steering();
        self.wheel.set_use_as_traction(false);
        self.wheel.set_use_as_steering(false);
    }
}

/// The wheel's own `get_contact_body` keeps a bare pointer, which dangles once the ground is freed.
fn ground_under(wheel: &Gd<VehicleWheel3D>, vehicle: &Gd<VehicleBody3D>) -> Option<Gd<Node3D>> {
    let (point, normal) = (wheel.get_contact_point(), wheel.get_contact_normal());
    let query =
        PhysicsRayQueryParameters3D::create_ex(point + normal * 0.05, point - normal * 0.25)
            .collision_mask(vehicle.get_collision_mask())
            .exclude(&array![vehicle.get_rid()])
            .done()?;
    space_of(wheel)?
        .intersect_ray(&query)
        .get("collider")?
        .try_to()
        .ok()
}

impl Controls {
    fn give(self, wheel: &mut Gd<VehicleWheel3D>) {
        wheel.set_brake(self.brake);
        wheel.set_steering(self.steering);
        wheel.set_engine_force(self.engine_force);
    }
}
