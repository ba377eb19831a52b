//! A ship as it stands in the editor, read into plain data.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use godot::classes::{
    CollisionObject3D, CollisionShape3D, PhysicsBody3D, ProjectSettings, RigidBody3D, Shape3D,
};
use godot::prelude::*;
use pintle_core::body::{BodySnapshot, Pose};
use pintle_core::damage::{DestroyMode, Modifier, owner_names};
use pintle_core::design::{Balance, MassProperties};
use pintle_core::force::ForceSettings;
use pintle_core::hover::LiftMode;
use pintle_core::pad::{PadSettings, Support};
use pintle_core::power::DrivePower;

use super::mass::{Load, Shape};
use crate::damage::section::children_last_first;
use crate::damage::{ModularShip, ShipPart};
use crate::force::node::ForceNode;
use crate::hover::node::HoverDrive;
use crate::member::{ShipNode, member_of};
use crate::pad::node::HoverPad;
use crate::rocket::node::RocketEngine;
use crate::thruster::node::ThrusterDrive;
use crate::vectors::ToCore;

/// What is on one body. Its lists are in tree order, and leave out what is not enabled.
#[derive(Default, PartialEq)]
pub struct Plan {
    /// Every Pintle node, enabled or not.
    pub members: Vec<InstanceId>,
    /// The body in the world.
    pub pose: Pose,
    /// The project's default, times the body's `gravity_scale`, in m/s².
    pub gravity: Vec3,
    pub load: Load,
    /// From the body's origin to its farthest shape, in m.
    pub reach: f32,
    /// Only a RigidBody3D has them.
    pub mass: Option<MassProperties>,
    pub hull: Option<InstanceId>,
    pub power: DrivePower,
    pub parts: Vec<Part>,
    /// Those that have a shape.
    pub solid_parts: HashSet<InstanceId>,
    /// The allocated ForceNodes.
    pub thrusters: Vec<Placed<ForceSettings>>,
    /// The ThrusterDrives, enabled or not, with their `gyro_acceleration`.
    pub drives: Vec<Placed<f32>>,
    pub pads: Vec<Placed<PadSettings>>,
    pub balance: Option<Balance>,
    /// The rockets' `thrust`, added up.
    pub rocket_thrust: Option<f32>,
    /// That of the HoverDrive that flies.
    pub lift_mode: Option<LiftMode>,
}

/// A node's settings and its place.
#[derive(PartialEq)]
pub struct Placed<T> {
    pub id: InstanceId,
    pub name: StringName,
    /// The index of the part that it is beneath.
    pub part: Option<usize>,
    /// In the body's space.
    pub mount: Pose,
    pub settings: T,
}

pub type Part = Placed<PartPlan>;

#[derive(PartialEq)]
pub struct PartPlan {
    /// In kg.
    pub mass: f64,
    /// It stays aboard as a wreck.
    pub stays: bool,
    pub effects: Vec<Effect>,
}

/// A PartEffect whose target exists.
#[derive(PartialEq)]
pub struct Effect {
    pub target: InstanceId,
    pub property: GString,
    pub modifier: Modifier,
}

/// A node that is being read.
struct Spot {
    node: Gd<Node>,
    /// In the body's space, unless the node is no Node3D.
    transform: Option<Transform3D>,
    /// The same for parts and their shapes, which take no notice of `top_level` or plain nodes.
    carried: Transform3D,
    part: Option<usize>,
}

impl Spot {
    /// The nodes directly beneath this one, as a stack takes them.
    fn children(&self, body: &Gd<PhysicsBody3D>) -> impl Iterator<Item = Self> {
        children_last_first(&self.node).map(move |node| {
            let local = node.clone().try_cast::<Node3D>();
            Self {
                transform: place_on(body, &node, self.transform),
                carried: local.map_or(self.carried, |it| self.carried * it.get_transform()),
                part: self.part,
                node,
            }
        })
    }

    fn holding<T>(&self, settings: T) -> Placed<T> {
        Placed {
            id: self.node.instance_id(),
            name: self.node.get_name(),
            part: self.part,
            mount: self.transform.unwrap_or_default().to_core(),
            settings,
        }
    }
}

impl Plan {
    /// Reads `body`. It is weighed only if its load differs from the one that is `known`.
    pub fn read(body: &Gd<PhysicsBody3D>, known: Option<&Self>) -> Self {
        let mut plan = Self {
            pose: body.get_global_transform().to_core(),
            ..Self::default()
        };
        plan.explore(body);
        plan.link_effects();
        plan.add_own_shapes(body);
        plan.reach = plan.load.reach();
        let owners = plan.load.shapes.iter().filter_map(|shape| shape.part);
        plan.solid_parts = owners.map(|part| plan.parts[part].id).collect();
        if let Ok(rigid) = body.clone().try_cast::<RigidBody3D>() {
            plan.gravity = default_gravity() * rigid.get_gravity_scale();
            plan.load.read_body(&rigid);
            let known = known.filter(|it| it.load == plan.load && it.parts == plan.parts);
            plan.mass = known
                .and_then(|known| known.mass)
                .or_else(|| Some(plan.load.weigh(&plan.parts, |_| true)));
        }
        plan.balance = plan.balance();
        plan
    }

    /// The body at rest, in world axes.
    pub fn snapshot(&self) -> Option<BodySnapshot> {
        Some(self.mass?.at(self.pose))
    }

    fn balance(&self) -> Option<Balance> {
        let body = self.snapshot().filter(|_| !self.pads.is_empty())?;
        let support = |pad: &Placed<_>| Support::new(pad.settings, &pad.mount, &body);
        Some(Balance::of(
            &mut self.pads.iter().map(support).collect::<Vec<_>>(),
        ))
    }

    fn explore(&mut self, body: &Gd<PhysicsBody3D>) {
        let root = Spot {
            node: body.clone().upcast(),
            transform: Some(Transform3D::IDENTITY),
            carried: Transform3D::IDENTITY,
            part: None,
        };
        let mut pending: Vec<_> = root.children(body).collect();
        while let Some(mut spot) = pending.pop() {
            self.visit(&mut spot);
            pending.extend(spot.children(body));
        }
    }

    fn visit(&mut self, spot: &mut Spot) {
        if super::review::is_enlisted(spot.node.instance_id()) {
            self.members.push(spot.node.instance_id());
        }
        match_class! { spot.node.clone(),
            collision @ CollisionShape3D => {
                let parent = collision.get_parent();
                let is_loose = parent.is_some_and(|it| it.try_cast::<CollisionObject3D>().is_err());
                if spot.part.is_some() && is_loose && !collision.is_disabled() {
                    self.adopt(collision.get_shape(), spot);
                }
            },
            part @ ShipPart => {
                let member = member_of(&part);
                let role = member.role.borrow();
                let placed = spot.holding(PartPlan {
                    mass: role.settings.mass,
                    stays: role.settings.destroy_mode == DestroyMode::Keep,
                    effects: Vec::new(),
                });
                self.parts.push(Placed { mount: spot.carried.to_core(), ..placed });
                spot.part = Some(self.parts.len() - 1);
                self.adopt(role.shape.clone(), spot);
            },
            ship @ ModularShip => if self.hull.is_none() {
                let member = member_of(&ship);
                let role = member.role.borrow();
                self.hull = Some(ship.instance_id());
                self.load.hull_mass = role.hull_mass;
                self.power = role.systems.drive_power();
            },
            force @ ForceNode => {
                let settings = if_enabled(&force, |it| it.allocated.then_some(it.settings));
                self.thrusters.extend(settings.flatten().map(|it| spot.holding(it)));
            },
            drive @ ThrusterDrive => {
                let gyro = member_of(&drive).role.borrow().settings.gyro_acceleration;
                self.drives.push(spot.holding(gyro));
            },
            pad @ HoverPad => self.pads.extend(if_enabled(&pad, |it| spot.holding(it.settings))),
            rocket @ RocketEngine => if let Some(thrust) = if_enabled(&rocket, |it| it.settings.thrust) {
                *self.rocket_thrust.get_or_insert_default() += thrust;
            },
            hover @ HoverDrive => self.lift_mode = self.lift_mode.or(if_enabled(&hover, |it| it.lift_mode)),
        }
    }

    fn adopt(&mut self, shape: Option<Gd<Shape3D>>, spot: &Spot) {
        let shape = shape.and_then(|shape| Shape::new(shape, spot.carried, spot.part));
        self.load.shapes.extend(shape);
    }

    /// Adds the body's own shapes, each to the part that it is named after.
    fn add_own_shapes(&mut self, body: &Gd<PhysicsBody3D>) {
        let parts = self.parts.iter().enumerate().rev();
        let by_name: HashMap<_, _> = parts.map(|(at, it)| (it.name.to_string(), at)).collect();
        for &owner in body.get_shape_owners().as_slice() {
            let owner = owner as u32;
            let node = body.shape_owner_get_owner(owner);
            let name = node.and_then(|node| Some(node.try_cast::<Node>().ok()?.get_name()));
            let name = name.unwrap_or_default().to_string();
            let part = owner_names(&name).find_map(|name| by_name.get(name).copied());
            if !body.is_shape_owner_disabled(owner) {
                let transform = body.shape_owner_get_transform(owner);
                let shapes = (0..body.shape_owner_get_shape_count(owner))
                    .filter_map(|index| body.shape_owner_get_shape(owner, index))
                    .filter_map(|shape| Shape::new(shape, transform, part));
                self.load.shapes.extend(shapes);
            }
        }
    }

    fn link_effects(&mut self) {
        for part in &mut self.parts {
            let Ok(node) = Gd::<ShipPart>::try_from_instance_id(part.id) else {
                continue;
            };
            let effects = member_of(&node).role.borrow().effects.list.clone();
            for effect in effects.iter_shared().flatten() {
                let effect = effect.bind();
                let target = effect_target(&node, &effect.target, self.hull);
                part.settings.effects.extend(target.map(|target| Effect {
                    target: target.instance_id(),
                    property: effect.property.clone(),
                    modifier: Modifier {
                        operation: effect.kind,
                        value: effect.value,
                        strength: 1.0,
                    },
                }));
            }
        }
    }
}

/// The node that an effect of `part` acts on.
pub fn effect_target(
    part: &Gd<ShipPart>,
    path: &NodePath,
    hull: Option<InstanceId>,
) -> Option<Gd<Node>> {
    match path.is_empty() {
        true => Gd::try_from_instance_id(hull?).ok(),
        false => part.get_node_or_null(path),
    }
}

fn if_enabled<N: ShipNode, T>(node: &Gd<N>, read: impl FnOnce(&N::Role) -> T) -> Option<T> {
    let member = member_of(node);
    let enabled = member.link.enabled.get();
    enabled.then(|| read(&member.role.borrow()))
}

fn default_gravity() -> Vec3 {
    let setting = |name| ProjectSettings::singleton().get_setting(name);
    let direction = setting("physics/3d/default_gravity_vector").try_to::<Vector3>();
    let strength = setting("physics/3d/default_gravity").try_to_relaxed::<f32>();
    direction.unwrap_or_default().to_core() * strength.unwrap_or_default()
}

/// Where `node` stands in the space of `body`, given where its parent does.
///
/// It multiplies local transforms where it can, since global ones lose precision far from the origin.
fn place_on(
    body: &Gd<PhysicsBody3D>,
    node: &Gd<Node>,
    parent: Option<Transform3D>,
) -> Option<Transform3D> {
    let node = node.clone().try_cast::<Node3D>().ok()?;
    if let Some(parent) = parent.filter(|_| !node.is_set_as_top_level()) {
        return Some(parent * node.get_transform());
    }
    let body = body.get_global_transform();
    body.basis
        .determinant()
        .is_normal()
        .then(|| body.affine_inverse() * node.get_global_transform())
}
