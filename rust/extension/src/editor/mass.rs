//! The mass, centre of mass and inertia that a body will have in play.

use glam::{Mat3, Vec3};
use godot::classes::physics_server_3d::BodyParameter;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::classes::{PhysicsServer3D, RigidBody3D, Shape3D};
use godot::prelude::*;
use pintle_core::damage::{MassSum, Solid};
use pintle_core::design::MassProperties;

use super::plan::Part;
use crate::damage::solid;
use crate::vectors::ToCore;

/// One of the shapes that a body will have.
#[derive(PartialEq)]
pub struct Shape {
    resource: Gd<Shape3D>,
    /// Tells that the resource has been edited.
    fingerprint: u32,
    solid: Solid,
    /// In the body's space.
    transform: Transform3D,
    /// The index of its part. `None` is the hull.
    pub part: Option<usize>,
}

impl Shape {
    /// `None` for a shape that is scaled to nothing, which the engines cannot take.
    pub fn new(resource: Gd<Shape3D>, transform: Transform3D, part: Option<usize>) -> Option<Self> {
        let data = PhysicsServer3D::singleton().shape_get_data(resource.get_rid());
        (transform.is_finite() && transform.basis.determinant().is_normal()).then(|| Self {
            fingerprint: data.hash_u32(),
            solid: solid(&resource),
            resource,
            transform,
            part,
        })
    }

    fn placed(&self) -> Solid {
        self.solid.placed(&self.transform.to_core())
    }
}

/// Everything but the parts' masses that a body's mass properties follow from.
#[derive(Default, PartialEq)]
pub struct Load {
    pub shapes: Vec<Shape>,
    /// The ModularShip's, in kg.
    pub hull_mass: f64,
    /// The body cannot tip over.
    pub is_kept_level: bool,
    mass: f32,
    center: Option<Vector3>,
    inertia: Vector3,
    space: Option<Rid>,
}

impl Load {
    pub fn read_body(&mut self, body: &Gd<RigidBody3D>) {
        let is_custom = body.get_center_of_mass_mode() == CenterOfMassMode::CUSTOM;
        self.center = is_custom.then(|| body.get_center_of_mass());
        self.mass = body.get_mass();
        self.inertia = body.get_inertia();
        self.space = body.get_world_3d().map(|world| world.get_space());
        let locks = ["axis_lock_angular_x", "axis_lock_angular_z"];
        self.is_kept_level = body.is_lock_rotation_enabled()
            || locks.iter().all(|&lock| body.get(lock).booleanize());
    }

    /// The radius of a ball about the body's origin that holds its shapes, in m.
    pub fn reach(&self) -> f32 {
        let reaches = self.shapes.iter().map(|it| it.placed().reach(Vec3::ZERO));
        reaches.fold(0.0, f32::max)
    }

    /// The body with only those of `parts` that are `aboard`. Call it during the physics step.
    pub fn weigh(&self, parts: &[Part], aboard: impl Fn(usize) -> bool) -> MassProperties {
        if self.hull_mass > 0.0 {
            let sum = self.add_up(parts, &aboard);
            if sum.is_finite() {
                return sum.into();
            }
        }
        let shapes = self.shapes.iter();
        let shapes: Vec<_> = shapes.filter(|it| it.part.is_none_or(&aboard)).collect();
        self.ask_engine(&shapes).unwrap_or_else(|| {
            let lumps = shapes.iter().map(|it| (it.solid, it.transform.to_core()));
            MassProperties::lumped(
                self.mass,
                &lumps.collect::<Vec<_>>(),
                self.center.map(ToCore::to_core),
                self.inertia.to_core(),
            )
        })
    }

    /// As a ModularShip with a `hull_mass` does.
    fn add_up(&self, parts: &[Part], aboard: impl Fn(usize) -> bool) -> MassSum {
        let mut solids = vec![Vec::new(); parts.len() + 1];
        for shape in &self.shapes {
            solids[shape.part.unwrap_or(parts.len())].push(shape.placed());
        }
        let mut sum = MassSum::default();
        for (at, solids) in solids.iter().enumerate() {
            let (mass, stand_in) = match parts.get(at) {
                Some(_) if !aboard(at) => continue,
                Some(part) => (part.settings.mass, Solid::point(part.mount.origin)),
                None => (self.hull_mass, Solid::cuboid(Vec3::ZERO, Vec3::ONE)),
            };
            match solids.is_empty() {
                true => sum.add(mass, &[stand_in]),
                false => sum.add(mass, solids),
            }
        }
        sum
    }

    /// Asks about a scratch body, since the user's lacks its parts' shapes until play starts.
    ///
    /// GodotPhysics3D has no answer: it weighs a body in a step, and the editor never steps.
    fn ask_engine(&self, shapes: &[&Shape]) -> Option<MassProperties> {
        let (mut server, space) = (PhysicsServer3D::singleton(), self.space?);
        let body = server.body_create();
        server.body_set_space(body, space);
        // A body that has not been weighed reads as 1 kg, with an inertia that looks just as real.
        server.body_set_param(body, BodyParameter::MASS, &2.0.to_variant());
        let state = server.body_get_direct_state(body);
        if state.is_none_or(|state| state.get_inverse_mass() == 1.0) {
            server.free_rid(body);
            return None;
        }
        // Outside a space, Jolt puts the shapes together once and not after each.
        server.body_set_space(body, Rid::Invalid);
        for shape in shapes {
            server
                .body_add_shape_ex(body, shape.resource.get_rid())
                .transform(shape.transform)
                .done();
        }
        server.body_set_param(body, BodyParameter::MASS, &self.mass.to_variant());
        if self.inertia != Vector3::ZERO {
            server.body_set_param(body, BodyParameter::INERTIA, &self.inertia.to_variant());
        }
        if let Some(center) = self.center {
            server.body_set_param(body, BodyParameter::CENTER_OF_MASS, &center.to_variant());
        }
        server.body_set_space(body, space);
        let answer = server
            .body_get_direct_state(body)
            .map(|state| MassProperties {
                mass: self.mass,
                center: state.get_center_of_mass_local().to_core(),
                inverse_inertia: state.get_inverse_inertia_tensor().to_core(),
            });
        server.free_rid(body);
        answer.filter(|it| it.inverse_inertia != Mat3::ZERO && it.inverse_inertia.is_finite())
    }
}
