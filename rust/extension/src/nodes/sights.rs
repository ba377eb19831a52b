//! What a reticle or a radar asks: which ship is the player's, who is near, and where to aim.
//!
//! These are called once a drawn frame, so they read the nodes and never the physics space.

use glam::Vec3;
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsBody3D, PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::devices::replicator::Replicator;
use pintle_core::devices::seat::Seat;
use pintle_core::devices::turret::Motion;
use pintle_core::devices::weapon::Weapon;

use super::weapon::Projectiles;
use super::{ModularShip, PilotSeat, ShipWeapon, call, inspect, on_main_thread};
use crate::engine::{
    Standing, ToCore, body_above, find, id_of, is_authority, object_argument, outline, vector3,
};
use crate::runtime::{Context, Rig, bullseye, rigs_around};

#[godot_api(secondary)]
impl ModularShip {
    /// The living ships within [param radius] m of [param observer], a [Node3D], nearest first. Its
    /// own ship is among them. Ships of other worlds, and those that a pool has disabled, are not.
    #[func]
    fn find_ships(observer: Variant, radius: f64) -> Array<Gd<ModularShip>> {
        let found = on_main_thread("ModularShip", |cx| {
            let observer = placed(cx, "ModularShip.find_ships: the observer", &observer)?;
            if radius.is_nan() {
                cx.error("ModularShip.find_ships: radius must be a number, not NaN.".into());
            }
            let living = |rig: &Rig| {
                let ship = rig.ship.get(cx);
                Some(ship.hull().filter(|_| !ship.is_destroyed())?.fitting.id)
            };
            let mut near = rigs_around(cx, &observer, |rig| living(rig).is_some());
            near.retain(|it| f64::from(it.0) <= radius);
            near.sort_by(|a, b| a.0.total_cmp(&b.0));
            Some(near.iter().filter_map(|it| find(living(&it.1)?)).collect())
        });
        found.flatten().unwrap_or_default()
    }

    /// Whether it is a [member ShipWeapon.projectile_scene] that a weapon has launched.
    #[func]
    fn is_projectile(&self) -> bool {
        inspect(self, |cx, hull| {
            let launcher = (cx.service::<Projectiles>()).launcher_of(cx, hull.rig(cx)?.id);
            Some(launcher.is_some())
        })
    }

    /// The box around the collision shapes that the body has left, in the body's space.
    #[func]
    fn get_bounds(&self) -> Aabb {
        inspect(self, |_, _| {
            let shapes = outline(&body_above(&self.base())?);
            let corner = vector3(shapes.center - shapes.half);
            Some(Aabb::new(corner, vector3(shapes.half * 2.0)))
        })
    }
}

#[godot_api(secondary)]
impl PilotSeat {
    /// The occupied seat in which this peer's player sits, or `null`. Of several in the world of
    /// [param observer], a [Node3D] such as a camera, it is the nearest that is enabled.
    #[func]
    fn find_player(observer: Variant) -> Option<Gd<PilotSeat>> {
        on_main_thread("PilotSeat", |cx| {
            let observer = placed(cx, "PilotSeat.find_player: the observer", &observer)?;
            let seated = |rig: &Rig| !rig.ship.get(cx).rack::<Seat>().is_empty();
            let near = rigs_around(cx, &observer, seated);
            let own = near.iter().filter(|it| is_flown_here(cx, &it.1));
            let seats = own.filter_map(|(distance, rig)| {
                let ship = rig.ship.get(cx);
                let first =
                    |on| (ship.rack::<Seat>()).first(|it| it.occupied && it.switches.enabled == on);
                let seat = first(true).or_else(|| first(false))?;
                Some((!seat.switches.enabled, distance.to_bits(), seat.fitting.id))
            });
            find(seats.min()?.2)
        })?
    }
}

#[godot_api(secondary)]
impl ShipWeapon {
    /// The point of the world to point this weapon at, to hit a [param target] that holds its
    /// velocity. It allows for the ship's own motion, and does not go by [member max_range].
    ///
    /// It is [constant Vector3.INF] if the [Node3D] outruns the shot, or either is outside the tree.
    #[func(gd_self)]
    fn get_lead_point(this: Gd<Self>, target: Variant) -> Vector3 {
        let point = call(&this, |cx, member| {
            let target = placed(cx, "ShipWeapon.get_lead_point: the target", &target)?;
            let (rig, node) = member.rig(cx).zip(member.node())?;
            let (speed, mount) =
                member.read_as::<Weapon, _>(cx, |it| (it.lead_speed(), it.fitting.mount))?;
            let (velocity, spin) = velocities(&rig.body()?.node);
            let muzzle = Motion {
                position: node.get_global_position().to_core(),
                velocity: velocity + spin.cross(rig.probe.get(cx).last.lever(mount.origin)),
            };
            let point = muzzle.position + muzzle.lead(motion_of(cx, &target), speed)?;
            point.is_finite().then(|| vector3(point))
        });
        point.flatten().unwrap_or(Vector3::INF)
    }
}

/// A node that is in the tree. Anything but a node is an error, which begins with `what`.
fn placed(cx: &Context, what: &str, value: &Variant) -> Option<Gd<Node3D>> {
    let node = object_argument::<Node3D>(value).and_then(|it| it.ok_or_else(|| "is null".into()));
    let node = node.inspect_err(|cause| cx.error(format!("{what} {cause}.")));
    node.ok().filter(|it| it.is_inside_tree())
}

/// Whether this peer is the ship's pilot, or its authority while it has no other.
fn is_flown_here(cx: &Context, rig: &Rig) -> bool {
    let ship = rig.ship.get(cx);
    let replicator = ship.rack::<Replicator>().all().first();
    let pilot = replicator.filter(|it| it.enabled && it.pilot_peer != 0);
    rig.body()
        .is_some_and(|body| match (Standing::of(&body.node), pilot) {
            (Standing::Peer(own), Some(it)) => it.pilot_peer == i64::from(own),
            (standing, _) => standing.simulates(&body.node),
        })
}

/// That of the point which a turret would aim at.
fn motion_of(cx: &Context, target: &Gd<Node3D>) -> Motion {
    let itself = target.clone().try_cast::<PhysicsBody3D>().ok();
    let body = itself.clone().or_else(|| body_above(target));
    let rig = body.as_ref().and_then(|it| Rig::find(cx, id_of(it)));
    Motion {
        position: bullseye(target, itself.as_ref(), rig.as_deref()).to_core(),
        velocity: body.map_or(Vec3::ZERO, |it| velocities(&it).0),
    }
}

/// A body's velocity and spin. A replica's node holds the authority's, and of a body that a script
/// moves only the server knows them.
fn velocities(body: &Gd<PhysicsBody3D>) -> (Vec3, Vec3) {
    let rigid = body.clone().try_cast::<RigidBody3D>().ok();
    match rigid.filter(|it| !it.is_freeze_enabled() || !is_authority(body)) {
        Some(it) => (
            it.get_linear_velocity().to_core(),
            it.get_angular_velocity().to_core(),
        ),
        None => {
            let read = |state| {
                let value = PhysicsServer3D::singleton().body_get_state(body.get_rid(), state);
                value.try_to::<Vector3>().unwrap_or_default().to_core()
            };
            (
                read(BodyState::LINEAR_VELOCITY),
                read(BodyState::ANGULAR_VELOCITY),
            )
        }
    }
}
