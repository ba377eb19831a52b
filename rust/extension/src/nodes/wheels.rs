//! A `VehicleBody3D`'s wheels as landing gear: braked, unsteered and undriven.

use std::rc::Rc;

use glam::Vec3;
use godot::classes::{PhysicsRayQueryParameters3D, VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;
use pintle_core::devices::gear::{Foothold, brake_impulse};

use crate::engine::{ToCore, id_of, space_of};
use crate::runtime::{Behaviour, Companion, Context, Guarded, Member, Rig};

/// A wheel's brake, steering and engine force.
type Controls = [f32; 3];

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

/// The wheels that a ship holds, with the controls that each had before.
#[derive(Default)]
struct Wheels(Guarded<Vec<(Gd<VehicleWheel3D>, Controls)>>);

impl Companion for Wheels {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        match vehicle(rig).filter(|_| rig.ship.get(cx).gear_keeper().is_some()) {
            Some(vehicle) => {
                let foothold = self.brake(cx, &vehicle, brake_impulse(vehicle.get_mass(), dt));
                rig.ship.get_mut(cx).gear.get_or_insert_default().foothold = foothold;
            }
            None => self.release(cx, rig),
        }
        false
    }

    fn release(&self, cx: &Context, rig: &Rc<Rig>) {
        rig.ship.get_mut(cx).gear = None;
        for (mut wheel, controls) in self.0.get_mut(cx).drain(..) {
            if wheel.is_instance_valid() {
                set_controls(&mut wheel, controls);
            }
        }
    }
}

impl Wheels {
    /// Brakes every wheel, and returns the ground that they touch.
    fn brake(&self, cx: &Context, vehicle: &Gd<VehicleBody3D>, impulse: f32) -> Option<Foothold> {
        let mut held = self.0.get_mut(cx);
        held.retain(|(wheel, _)| wheel.is_instance_valid());
        let (mut ground, mut normal) = (None, Vec3::ZERO);
        let children = vehicle.get_children();
        for mut wheel in children
            .iter_shared()
            .filter_map(|it| it.try_cast::<VehicleWheel3D>().ok())
        {
            if held.iter().all(|(held, _)| *held != wheel) {
                let own = [
                    wheel.get_brake(),
                    wheel.get_steering(),
                    wheel.get_engine_force(),
                ];
                held.push((wheel.clone(), own));
            }
            set_controls(&mut wheel, [impulse, 0.0, 0.0]);
            if wheel.is_in_contact() {
                normal += wheel.get_contact_normal().to_core();
                ground = ground.or_else(|| ground_under(&wheel, vehicle));
            }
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

fn set_controls(wheel: &mut Gd<VehicleWheel3D>, [brake, steering, engine_force]: Controls) {
    wheel.set_brake(brake);
    wheel.set_steering(steering);
    wheel.set_engine_force(engine_force);
}
