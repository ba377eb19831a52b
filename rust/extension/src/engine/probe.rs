//! Reading a body, including the ticks on which the engine's own figures are wrong.

use glam::{Mat3, Vec3};
use godot::classes::physics_server_3d::AreaParameter;
use godot::classes::rigid_body_3d::DampMode;
use godot::classes::{PhysicsServer3D, RigidBody3D};
use godot::prelude::*;
use pintle_core::body::{BodySnapshot, Vertical};

use super::sleep::PARKED_GRAVITY_SCALE;
use super::unchecked::{self, NodeFigures, StateFigures};
use super::{Body, ToCore, center, is_jolt};

/// What the engine works out during a step, and so cannot report before a body's first.
#[derive(Clone, Copy)]
pub struct Surroundings {
    /// Gravity before the body's `gravity_scale`, in m/s².
    pub field: Vec3,
    /// In 1/s.
    pub linear_damp: f32,
    /// In 1/s.
    pub angular_damp: f32,
}

/// How the engine treats a body in this step.
pub struct Activity {
    pub dynamic: bool,
    pub asleep: bool,
}

/// What is remembered of a body between ticks.
#[derive(Clone, Default)]
pub struct Probe {
    /// The last snapshot, for getters: the engine's state cannot be read outside the physics step.
    pub last: BodySnapshot,
    /// The centre of mass along the body's unscaled axes, in m.
    pub center: Vec3,
    /// Which way is up.
    pub vertical: Vertical,
    /// As of the last step.
    pub surroundings: Option<Surroundings>,
    /// The node's `gravity_scale` during the last step.
    gravity_scale: f32,
    stepped: bool,
    /// The body has been restored since the last tick, so the last step was of another moment.
    pub restored: bool,
    /// A force applied before the centre of mass was known, and the centre that was assumed.
    unsettled: Option<(Vec3, Vec3)>,
}

impl Probe {
    /// Whether the engine has stepped the body since it entered the tree or was unfrozen.
    pub fn has_stepped(&self) -> bool {
        self.stepped
    }

    pub fn note_step(&mut self) {
        self.stepped = true;
    }

    /// Drops what only held for the place that the body is leaving.
    pub fn forget(&mut self) {
        (self.stepped, self.surroundings, self.unsettled) = (false, None, None);
    }

    /// Takes in a restored body's figures in place of the last step's.
    pub fn start_over(
        &mut self,
        last: BodySnapshot,
        center: Vec3,
        surroundings: Option<Surroundings>,
    ) {
        *self = Self {
            last,
            center,
            vertical: Vertical {
                up: last.up,
                spin: Vec3::ZERO,
            },
            surroundings,
            restored: true,
            ..Self::default()
        };
    }

    /// The centre of mass along the body's unscaled axes, with what has been set on the node since.
    pub fn center_now(&self, body: &Body) -> Vec3 {
        let node = body.rigid.as_ref().and_then(unchecked::read_node);
        (node.and_then(|node| node.custom_center)).map_or(self.center, ToCore::to_core)
    }

    /// The last snapshot, moved to where the body's node is now.
    pub fn at_node(&self, body: &Body) -> BodySnapshot {
        let pose = body.node.get_global_transform().to_core();
        BodySnapshot {
            pose,
            center_of_mass: pose.rotation * self.center_now(body),
            ..self.last
        }
    }

    /// The same, with the mass and the inertia that have been set on the node since.
    pub fn weighed_at_node(&self, body: &Body) -> Option<BodySnapshot> {
        let (rigid, last, mut now) = (body.rigid.as_ref()?, &self.last, self.at_node(body));
        now.mass = rigid.get_mass();
        let own = rigid.get_inertia().to_core();
        let local = if own.min_element() > 0.0 && !self.stepped {
            Mat3::from_diagonal(own.recip())
        } else if last.inverse_inertia == Mat3::ZERO && !self.stepped {
            Mat3::IDENTITY / now.mass
        } else if own == Vec3::ZERO {
            last.local_inverse_inertia() / (now.mass / last.mass)
        } else {
            last.local_inverse_inertia()
        };
        now.inverse_inertia = now.pose.rotation * local * now.pose.rotation.transpose();
        Some(now)
    }

    /// Brings `last` up to date. That is done in place, since a copy costs as much as an engine call.
    pub fn read(&mut self, body: &Body, parked: bool, dt: f32) -> Activity {
        let restored = std::mem::take(&mut self.restored).then_some(self.center);
        let node = body.rigid.as_ref().and_then(unchecked::read_node);
        let Some((rigid, node)) = body
            .rigid
            .as_ref()
            .zip(node)
            .filter(|(_, node)| !node.frozen)
        else {
            self.stepped = false;
            self.last = BodySnapshot {
                velocity: Vec3::ZERO,
                spin: Vec3::ZERO,
                ..self.at_node(body)
            };
            return Activity {
                dynamic: false,
                asleep: false,
            };
        };
        // With physics on its own thread there is no state on the tick of `add_child`.
        let state = unchecked::read_state(body.rid);
        let former_inertia = restored.map(|_| self.last.local_inverse_inertia());
        match &state {
            Some(state) => self.follow(rigid, &node, state),
            None => {
                self.last = BodySnapshot {
                    velocity: rigid.get_linear_velocity().to_core(),
                    spin: rigid.get_angular_velocity().to_core(),
                    mass: node.mass,
                    inverse_inertia: Mat3::ZERO,
                    ..self.at_node(body)
                }
            }
        }

        // Only Jolt reports a new centre of mass and inertia at once, and not after a step.
        if let Some((center, inverse_inertia)) = restored.zip(former_inertia)
            && self.surroundings.is_some()
            && (state.is_none() || !is_jolt())
        {
            let rotation = self.last.pose.rotation;
            self.center = node.custom_center.map_or(center, ToCore::to_core);
            self.last.center_of_mass = rotation * self.center;
            self.last.inverse_inertia = rotation * inverse_inertia * rotation.transpose();
        }

        let surroundings = match state.as_ref().filter(|_| self.stepped) {
            Some(state) => self.felt(&node, state, parked),
            None => self.surroundings.unwrap_or_else(|| expected(rigid)),
        };
        self.surroundings = Some(surroundings);
        self.gravity_scale = node.gravity_scale;
        let gravity = surroundings.field * self.gravity_scale;
        self.vertical.follow(gravity, dt);

        let last = &mut self.last;
        last.gravity = gravity;
        // The engine's gravity is a step old, and the step to come is centred half a step on.
        last.up = self.vertical.ahead(0.5 * dt);
        last.up_spin = self.vertical.spin;
        last.linear_damp = surroundings.linear_damp;
        last.angular_damp = surroundings.angular_damp;
        Activity {
            dynamic: true,
            asleep: state.is_some_and(|state| state.asleep),
        }
    }

    /// The torque that the previous step missed for want of the true centre of mass.
    ///
    /// GodotPhysics3D reports the origin until it has stepped the body. Left uncorrected, that one
    /// tick would set a balanced ship spinning for good.
    pub fn settle_torque(&mut self, off_center: Vec3) -> Vec3 {
        let owed = self.unsettled.take().map(|(force, assumed)| {
            (self.last.pose.rotation * (assumed - self.center)).cross(force)
        });
        if !self.stepped {
            self.unsettled = Some((off_center, self.center));
        }
        owed.unwrap_or_default()
    }

    /// Takes in the body's place, motion and mass.
    fn follow(&mut self, rigid: &Gd<RigidBody3D>, node: &NodeFigures, state: &StateFigures) {
        let last = &mut self.last;
        last.pose = state.transform.to_core();
        self.center = node.custom_center.map_or_else(
            || center::refine(rigid, &last.pose, state.center_of_mass_local, self.center),
            ToCore::to_core,
        );
        last.center_of_mass = last.pose.rotation * self.center;
        last.velocity = state.velocity.to_core();
        last.spin = state.spin.to_core();
        last.mass = node.mass;
        last.inverse_inertia = state.inverse_inertia.to_core();

        // After a change of mass, GodotPhysics3D reports the old mass and inertia for one more tick.
        let growth = node.mass * state.inverse_mass;
        if growth > 0.0 && (growth - 1.0).abs() > 1e-4 && rigid.get_inertia() == Vector3::ZERO {
            last.inverse_inertia /= growth;
        }
    }

    fn felt(&self, node: &NodeFigures, state: &StateFigures, parked: bool) -> Surroundings {
        let gravity = state.gravity.to_core();
        // Setting `gravity_scale` on a parked body replaces the parked scale until the next tick.
        let scale = match parked {
            // It has slept since its last step.
            true if gravity.abs_diff_eq(self.last.gravity, 1e-4) => self.gravity_scale,
            true if gravity.length() < 1e5 * PARKED_GRAVITY_SCALE => PARKED_GRAVITY_SCALE,
            true => node.gravity_scale,
            false => self.gravity_scale,
        };
        let field = Some(gravity / scale).filter(|field| field.is_finite());
        Surroundings {
            field: field
                .or(self.surroundings.map(|known| known.field))
                .unwrap_or_default(),
            linear_damp: state.linear_damp,
            angular_damp: state.angular_damp,
        }
    }
}

/// The surroundings that the body will have unless it is inside an area.
fn expected(rigid: &Gd<RigidBody3D>) -> Surroundings {
    let space = rigid.get_world_3d().map(|world| world.get_space());
    let parameter = |name| {
        space
            .map(|space| PhysicsServer3D::singleton().area_get_param(space, name))
            .unwrap_or_default()
    };
    let number = |name| parameter(name).try_to_relaxed::<f32>().unwrap_or_default();
    let damp = |own, mode, name| {
        own + if mode == DampMode::COMBINE {
            number(name)
        } else {
            0.0
        }
    };
    let direction = parameter(AreaParameter::GRAVITY_VECTOR)
        .try_to::<Vector3>()
        .unwrap_or_default();
    Surroundings {
        field: direction.to_core() * number(AreaParameter::GRAVITY),
        linear_damp: damp(
            rigid.get_linear_damp(),
            rigid.get_linear_damp_mode(),
            AreaParameter::LINEAR_DAMP,
        ),
        angular_damp: damp(
            rigid.get_angular_damp(),
            rigid.get_angular_damp_mode(),
            AreaParameter::ANGULAR_DAMP,
        ),
    }
}
