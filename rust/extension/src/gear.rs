//! A `VehicleBody3D`'s wheels as landing gear: braked, unsteered and undriven.

use glam::Vec3;
use godot::classes::{VehicleBody3D, VehicleWheel3D};
use godot::prelude::*;
use pintle_core::body::BodySnapshot;
use pintle_core::gear::{self, Anchor, SKID_DISTANCE};

use crate::rig::Tick;
use crate::vectors::ToCore;

/// A wheel's brake, steering and engine force.
type Controls = [f32; 3];

/// The spot where a ship stands.
struct Spot {
    ground: InstanceId,
    /// In the ground's own space, so that the spot moves with a platform.
    local: Vec3,
    /// Where that was in the world at the last step.
    world: Vec3,
}

/// The wheels that a rig holds, and where.
#[derive(Default)]
pub struct Gear {
    /// With the controls that each wheel had before.
    held: Vec<(Gd<VehicleWheel3D>, Controls)>,
    spot: Option<Spot>,
}

impl Gear {
    /// Whether the wheels carried the ship on the last step.
    pub fn is_standing(&self) -> bool {
        self.spot.is_some()
    }

    /// Gives the wheels their own controls back.
    pub fn release(&mut self) {
        self.spot = None;
        for (mut wheel, controls) in self
            .held
            .drain(..)
            .filter(|(wheel, _)| wheel.is_instance_valid())
        {
            set_controls(&mut wheel, controls);
        }
    }

    /// Brakes every wheel, and returns the ground that they touch with its mean normal.
    fn brake(&mut self, vehicle: &Gd<VehicleBody3D>, impulse: f32) -> Option<(Gd<Node3D>, Vec3)> {
        self.held.retain(|(wheel, _)| wheel.is_instance_valid());
        let (mut ground, mut normal) = (None, Vec3::ZERO);
        for child in vehicle.get_children().iter_shared() {
            let Ok(mut wheel) = child.try_cast::<VehicleWheel3D>() else {
                continue;
            };
            if self.held.iter().all(|(held, _)| *held != wheel) {
                self.held.push((
                    wheel.clone(),
                    [
                        wheel.get_brake(),
                        wheel.get_steering(),
                        wheel.get_engine_force(),
                    ],
                ));
            }
            set_controls(&mut wheel, [impulse, 0.0, 0.0]);
            if wheel.is_in_contact() {
                normal += wheel.get_contact_normal().to_core();
                ground = ground.or_else(|| ground_under(&wheel));
            }
        }
        ground.zip(normal.try_normalize())
    }

    fn anchor(
        &mut self,
        ground: &Gd<Node3D>,
        normal: Vec3,
        body: &BodySnapshot,
        dt: f32,
    ) -> Anchor {
        let frame = ground.get_global_transform().to_core();
        let here = body.world_center();
        let kept = self
            .spot
            .take()
            .filter(|spot| spot.ground == ground.instance_id());
        let velocity = kept.as_ref().map_or(body.velocity, |spot| {
            (frame.point(spot.local) - spot.world) / dt
        });
        let local = kept
            .map(|spot| spot.local)
            .filter(|&local| frame.point(local).distance(here) < SKID_DISTANCE)
            .unwrap_or_else(|| frame.local_point(here));
        let world = frame.point(local);
        self.spot = Some(Spot {
            ground: ground.instance_id(),
            local,
            world,
        });
        Anchor {
            offset: world - here,
            velocity,
            normal,
        }
    }
}

/// Holds the wheels of a vehicle that carries a drive, powered or not.
pub fn step(tick: &mut Tick) {
    let rig = tick.rig;
    let Some(vehicle) = rig.vehicle() else {
        return;
    };
    let mut gear = rig.crew.gear.borrow_mut();
    let (hovers, rockets) = (rig.crew.hovers.all(), rig.crew.rockets.all());
    let Some(drive) = hovers
        .first()
        .map(|hover| &hover.link)
        .or(rockets.first().map(|rocket| &rocket.link))
    else {
        return gear.release();
    };
    let contact = gear.brake(vehicle, gear::brake_impulse(tick.body.mass, tick.dt));
    // A floating ship holds itself still, and must be free to drive off.
    match contact.filter(|_| tick.dynamic && tick.is_local(drive) && !tick.is_weightless()) {
        Some((ground, normal)) => {
            let anchor = gear.anchor(&ground, normal, &tick.body, tick.dt);
            tick.push(drive, gear::hold(&anchor, &tick.body, tick.dt).into());
        }
        None => gear.spot = None,
    }
}

/// The wheel's own `get_contact_body` keeps a bare pointer, which dangles once the ground is freed.
fn ground_under(wheel: &Gd<VehicleWheel3D>) -> Option<Gd<Node3D>> {
    let (point, normal) = (wheel.get_contact_point(), wheel.get_contact_normal());
    let vehicle = wheel.get_parent()?.try_cast::<VehicleBody3D>().ok()?;
    let query = godot::classes::PhysicsRayQueryParameters3D::create_ex(
        point + normal * 0.05,
        point - normal * 0.25,
    )
    .collision_mask(vehicle.get_collision_mask())
    .exclude(&array![vehicle.get_rid()])
    .done()?;
    let hit = wheel
        .get_world_3d()?
        .get_direct_space_state()?
        .intersect_ray(&query);
    hit.get("collider")?.try_to().ok()
}

fn set_controls(wheel: &mut Gd<VehicleWheel3D>, [brake, steering, engine_force]: Controls) {
    wheel.set_brake(brake);
    wheel.set_steering(steering);
    wheel.set_engine_force(engine_force);
}
