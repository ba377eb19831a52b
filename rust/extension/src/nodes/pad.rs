//! The HoverPad class.

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::devices::pad::{Pad, PadMode, Sheet};
use pintle_core::ship::{Ground, Happening};

use super::{Registered, look, ship_node};
use crate::engine::{Belts, GroundRay, find, vector3};
use crate::runtime::{Behaviour, Companion, Context, Member, Rig, Service, signal};

ship_node! {
    /// Holds the [RigidBody3D] above at a height over the ground that lies along this node's −Y.
    ///
    /// Put one under each corner and set [member hover_height]. The pads share the weight by their
    /// positions, at any mass, follow platforms and conveyors, and press on loose ground. To drive the
    /// craft, add a [HoverDrive] with [constant HoverDrive.LIFT_PADS].
    pub struct HoverPad(Pad, Sensing), switchable;
}

impl Registered for HoverPad {}

#[godot_api]
impl HoverPad {
    /// Pushes with the average of the sheets: a steady ride, and a body that can sleep.
    #[constant]
    const MODE_SMOOTH: i64 = PadMode::Smooth as i64;
    /// Pushes only as sheets hit the ground, so the body bobs.
    #[constant]
    const MODE_SHEETS: i64 = PadMode::Sheets as i64;

    /// A sheet has hit the ground, in either mode. The point and the normal are in world space.
    #[signal]
    fn sheet_hit(point: Vector3, normal: Vector3);

    /// Whether there was ground within 1.5 times [member hover_height] in the last step.
    #[func]
    fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// The distance to the ground along this node's −Y, in m, or `INF` while not grounded.
    #[func]
    fn get_ground_distance(&self) -> f32 {
        self.ground()
            .map_or(f32::INFINITY, |hit| hit.contact.distance)
    }

    /// The ground's normal in world axes, or zero while not grounded.
    #[func]
    fn get_ground_normal(&self) -> Vector3 {
        self.ground()
            .map_or(Vector3::ZERO, |hit| vector3(hit.contact.normal))
    }

    /// The ground, or `null` while not grounded. As with a [RayCast3D], it may be a [GridMap] or
    /// a [CSGShape3D] as well as a body.
    #[func]
    fn get_collider(&self) -> Option<Gd<Object>> {
        find(self.ground()?.collider?)
    }

    /// The sheets in flight, oldest first. Each is `{distance, reach}`: how far along this node's
    /// −Y it has travelled and where it will expire, both in m.
    #[func]
    fn get_sheets(&self) -> Array<VarDictionary> {
        let entry = |it: &Sheet| vdict! { "distance" => it.distance, "reach" => it.reach };
        let shown = |_: &&Sheet| self.member.is_in_play();
        look(self, |it| {
            it.sheets
                .in_flight
                .iter()
                .filter(shown)
                .map(entry)
                .collect()
        })
    }
}

impl HoverPad {
    fn ground(&self) -> Option<Ground> {
        look(self, |it| it.ground())
    }
}

/// A pad's behaviour.
#[derive(Default)]
struct Sensing;

impl Behaviour for Sensing {
    fn joined(&self, cx: &Context, _: &Member, rig: &Rc<Rig>) {
        rig.companion::<RaySupply>(cx);
    }

    /// Queueing a signal allocates, so it is skipped while nobody listens.
    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        if cx.is_heard(member.id, "sheet_hit") {
            signal(cx, member.id, what);
        }
    }
}

/// Makes sure that a ship has a ray for its pads.
#[derive(Default)]
struct RaySupply;

impl Companion for RaySupply {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, dt: f32) -> bool {
        if let Some(ray) = rig
            .ground_ray
            .get_mut(cx)
            .as_mut()
            .filter(|it| it.is_usable())
        {
            ray.age(dt);
            return false;
        }
        let belts = cx.service::<Belts>();
        let ray = cx.outside(|| GroundRay::near(rig.body()?, belts));
        // Users' code may have moved the body to another viewport, which stops the rig.
        rig.ground_ray.replace(cx, ray.filter(|_| rig.is_ticking()));
        false
    }
}

impl Service for Belts {
    fn step(&self, _: &mut Context, _: f32) {
        self.forget();
    }
}
