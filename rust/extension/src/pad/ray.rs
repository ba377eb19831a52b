//! Finding the ground beneath a pad, and pressing on it.

use glam::Vec3;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D, PhysicsBody3D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D,
    PhysicsServer3D, StaticBody3D,
};
use godot::prelude::*;
use pintle_core::pad::Contact;

use crate::vectors::{ToCore, vector3};

/// What a pad's ray has met.
#[derive(Clone, Copy)]
pub struct Hit {
    pub point: Vec3,
    pub contact: Contact,
    /// None for a body that was made in the physics server and has no node.
    pub collider: Option<InstanceId>,
    /// The collider's body, if it is of a class that moves.
    mover: Option<Rid>,
    /// From the mover's origin to `point`.
    offset: Vec3,
}

impl Hit {
    /// Gives loose ground the reaction to a push of so many N.
    pub fn press(&self, push: f32) {
        if let Some(body) = self.mover.filter(|_| self.contact.give > 0.0 && push > 0.0) {
            let (force, at) = (vector3(self.contact.press(push)), vector3(self.offset));
            PhysicsServer3D::singleton()
                .body_apply_force_ex(body, force)
                .position(at)
                .done();
        }
    }

    fn read_motion(&mut self, body: Rid) {
        let mut server = PhysicsServer3D::singleton();
        let Some(state) = server.body_get_direct_state(body) else {
            return;
        };
        let contact = &mut self.contact;
        self.offset = self.point - state.get_transform().origin.to_core();
        contact.velocity = state
            .get_velocity_at_local_position(vector3(self.offset))
            .to_core();
        contact.spin = state.get_angular_velocity().to_core();
        if matches!(
            server.body_get_mode(body),
            BodyMode::RIGID | BodyMode::RIGID_LINEAR
        ) {
            let arm = (self.offset - state.get_center_of_mass().to_core()).cross(contact.normal);
            let swing = state.get_inverse_inertia_tensor().to_core() * arm;
            contact.give = state.get_inverse_mass() + arm.dot(swing);
        }
    }
}

/// One body's ray query. It and the keys of its result are made once, since making them costs
/// more than the cast.
pub struct Ray {
    query: Gd<PhysicsRayQueryParameters3D>,
    mask: u32,
    position: Variant,
    normal: Variant,
    collider: Variant,
}

impl Ray {
    /// A ray that passes through `body`.
    pub fn new(body: &Gd<PhysicsBody3D>) -> Self {
        let mut query = PhysicsRayQueryParameters3D::new_gd();
        query.set_exclude(&array![body.get_rid()]);
        Self {
            mask: query.get_collision_mask(),
            query,
            position: "position".to_variant(),
            normal: "normal".to_variant(),
            collider: "collider_id".to_variant(),
        }
    }

    /// Looks from `from` along `path`. The pad's `last` hit saves looking up the same collider again.
    pub fn cast(
        &mut self,
        space: &mut Gd<PhysicsDirectSpaceState3D>,
        (from, path): (Vec3, Vec3),
        mask: u32,
        last: Option<&Hit>,
    ) -> Option<Hit> {
        if std::mem::replace(&mut self.mask, mask) != mask {
            self.query.set_collision_mask(mask);
        }
        self.query.set_from(vector3(from));
        self.query.set_to(vector3(from + path));
        let found = space.intersect_ray(&self.query);
        let vector = |key: &Variant| Some(found.get(key)?.try_to::<Vector3>().ok()?.to_core());
        let point = vector(&self.position)?;
        let collider = found.get(&self.collider)?.try_to().ok();
        let mut hit = Hit {
            point,
            contact: Contact {
                distance: point.distance(from),
                normal: vector(&self.normal)?.try_normalize()?,
                ..Contact::default()
            },
            collider,
            mover: match last {
                Some(last) if last.collider == collider => last.mover,
                _ => collider.and_then(mover),
            },
            offset: Vec3::ZERO,
        };
        if let Some(body) = hit.mover {
            hit.read_motion(body);
        }
        Some(hit)
    }
}

fn mover(collider: InstanceId) -> Option<Rid> {
    let body = Gd::<PhysicsBody3D>::try_from_instance_id(collider).ok()?;
    let moves = match body.clone().try_cast::<StaticBody3D>() {
        Ok(fixed) => fixed.try_cast::<AnimatableBody3D>().is_ok(),
        Err(_) => true,
    };
    moves.then(|| body.get_rid())
}
