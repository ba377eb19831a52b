//! The mass, centre of mass and inertia that a body will have in play.

use glam::Mat3;
use godot::classes::physics_server_3d::BodyParameter;
use godot::classes::{Engine, PhysicsServer3D, RigidBody3D, SceneTree, Shape3D};
use godot::prelude::*;
use pintle_core::design::MassProperties;
use pintle_core::devices::part::Part;
use pintle_core::devices::tank::{MassFigures, Tank};
use pintle_core::ship::{Id, Ship};

use crate::damage::lading;
use crate::engine::{ToCore, is_out_of_reach, solid, vector3};
use crate::scan::Scan;

/// One of the shapes that a body will have.
#[derive(PartialEq)]
struct Shape {
    resource: Gd<Shape3D>,
    /// Tells that the resource has been edited.
    fingerprint: u32,
    /// In the body's space.
    transform: Transform3D,
    /// `None` is the hull.
    part: Option<Id>,
}

/// What the engine weighs a body by.
#[derive(PartialEq)]
pub struct Load {
    /// The body cannot tip over.
    pub is_kept_level: bool,
    shapes: Vec<Shape>,
    /// Without propellant, in kg.
    pub mass: f32,
    center: Option<Vector3>,
    inertia: Vector3,
    space: Option<Rid>,
}

impl Load {
    pub fn read(body: &Gd<RigidBody3D>, scan: &Scan) -> Self {
        let shapes = scan.colliders.iter().flat_map(|collider| {
            collider.placed().map(|(resource, transform)| Shape {
                fingerprint: PhysicsServer3D::singleton()
                    .shape_get_data(resource.get_rid())
                    .hash_u32(),
                resource,
                transform,
                part: collider.part,
            })
        });
        let locks = ["axis_lock_angular_x", "axis_lock_angular_z"];
        let own = lading::own_figures(body).unwrap_or_default();
        Self {
            is_kept_level: body.is_lock_rotation_enabled()
                || locks.iter().all(|&it| body.get(it).booleanize()),
            // The engines cannot take a shape that is scaled to nothing.
            shapes: shapes
                .filter(|it| it.transform.basis.determinant().is_normal())
                .collect(),
            mass: own.mass,
            center: own.center.map(vector3),
            inertia: vector3(own.inertia),
            space: space_for(body),
        }
    }

    /// The body with what `ship` still has aboard.
    pub fn weigh(&self, ship: &Ship) -> MassProperties {
        if let Some(sum) = ship.mass().filter(|sum| sum.is_finite()) {
            return sum.into();
        }
        let mut laden = ship.unladen(&MassFigures {
            mass: self.mass,
            inertia: self.inertia.to_core(),
            center: self.center.map(ToCore::to_core),
        });
        laden.add_tanks(ship.tanks_aboard());
        if !ship.rack::<Tank>().is_empty() && laden.is_finite() {
            return laden.into();
        }
        let is_gone = |it: &&Shape| {
            it.part
                .and_then(|it| ship.get::<Part>(it))
                .is_some_and(|it| it.gone)
        };
        let shapes: Vec<_> = self.shapes.iter().filter(|it| !is_gone(it)).collect();
        self.ask_engine(&shapes).unwrap_or_else(|| {
            let lumps: Vec<_> = shapes
                .iter()
                .map(|it| (solid(&it.resource), it.transform.to_core()))
                .collect();
            MassProperties::lumped(
                self.mass,
                &lumps,
                self.center.map(ToCore::to_core),
                self.inertia.to_core(),
            )
        })
    }

    /// Asks about a scratch body, since the user's lacks its parts' shapes until play starts.
    ///
    /// GodotPhysics3D has no answer: it weighs a body in a step, and the editor never steps.
    fn ask_engine(&self, shapes: &[&Shape]) -> Option<MassProperties> {
        let space = self.space.filter(|_| !is_out_of_reach())?;
        let mut server = PhysicsServer3D::singleton();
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

/// The body's own space, or the main one if it is outside the tree.
fn space_for(body: &Gd<RigidBody3D>) -> Option<Rid> {
    let world = if body.is_inside_tree() {
        body.get_world_3d()
    } else {
        let tree = Engine::singleton().get_main_loop()?.try_cast::<SceneTree>();
        tree.ok()?.get_root()?.find_world_3d()
    };
    Some(world?.get_space())
}
