//! A checked template, as the nodes to make.

use glam::{Affine3A, Vec2, Vec3};

use super::classes::Class;
use super::problem::Warnings;
use crate::damage::Operation;

/// A ship that is ready to build.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blueprint {
    /// The body comes first, and every other node after its parent.
    pub nodes: Vec<Node>,
    /// The meshes, shapes and materials that it describes, each after those that it uses.
    pub resources: Vec<Resource>,
    /// What happens when parts are destroyed.
    pub events: Vec<Event>,
    /// What was ignored or looks unintended.
    pub warnings: Warnings,
}

/// One node of a ship. Nodes refer to each other by their index in [`Blueprint::nodes`].
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// What to make.
    pub kind: Kind,
    /// A valid node name that no sibling has, or empty for one that Godot makes up.
    pub name: String,
    /// The parent; the body has none.
    pub parent: Option<usize>,
    /// The nearest part above, or else the body.
    pub carrier: usize,
    /// Relative to the parent.
    pub transform: Affine3A,
    /// Red, green and blue in sRGB, for a shape that is shown or a model with no material.
    pub color: Vec3,
    /// The properties to set.
    pub values: Vec<(&'static str, Value)>,
    /// Where the template describes it.
    pub line: usize,
}

impl Node {
    /// A node with no name and nothing set, at the origin of `parent`.
    pub fn new(kind: Kind, parent: Option<usize>) -> Self {
        Self {
            kind,
            name: String::new(),
            parent,
            carrier: 0,
            transform: Affine3A::IDENTITY,
            color: Vec3::ONE,
            values: Vec::new(),
            line: 0,
        }
    }

    /// What it sets `property` to.
    pub fn value(&self, property: &str) -> Option<&Value> {
        lookup(&self.values, property)
    }

    /// A node with nothing set that stands at the origin of `parent`, on this node's carrier.
    pub(super) fn child(&self, parent: usize, kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            parent: Some(parent),
            transform: Affine3A::IDENTITY,
            values: Vec::new(),
            ..*self
        }
    }
}

/// A resource that is made from its properties.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// What to make.
    pub class: &'static Class,
    /// The properties to set.
    pub values: Vec<(&'static str, Value)>,
    /// Where the template describes it.
    pub line: usize,
}

pub(super) fn lookup<'a>(values: &'a [(&str, Value)], property: &str) -> Option<&'a Value> {
    values.iter().find(|it| it.0 == property).map(|it| &it.1)
}

/// Where a property's resource comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// By its index in [`Blueprint::resources`].
    Listed(usize),
    /// One of the game's files, which the game has yet to allow, or a mesh in its model folder.
    File {
        /// With `res://` for the former. `::` and an id lead to a resource inside the file.
        path: String,
        /// What it has to be.
        class: &'static str,
    },
}

/// The sorts of node.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The rigid body.
    Body,
    /// The ModularShip.
    Hull,
    /// The ThrusterDrive.
    Drive,
    /// A ShipPart.
    Part,
    /// A plain node that holds others.
    Group,
    /// A ForceNode.
    Engine,
    /// A RocketEngine.
    Rocket,
    /// A PropellantTank.
    Tank,
    /// A ShipAutopilot.
    Autopilot,
    /// A ShipDock.
    Dock,
    /// A ShipWeapon.
    Weapon,
    /// A ShipTurret.
    Turret,
    /// A collision shape.
    Shape(Shape),
    /// A mesh, by its path inside the game's model folder.
    Model(String),
    /// A node of the node form, which has nothing but what is stated.
    Stated(&'static Class),
}

impl Kind {
    /// The name of the class that it stands for.
    pub fn class(&self) -> &'static str {
        match self {
            Self::Body => "RigidBody3D",
            Self::Hull => "ModularShip",
            Self::Drive => "ThrusterDrive",
            Self::Part => "ShipPart",
            Self::Group => "Node3D",
            Self::Engine => "ForceNode",
            Self::Rocket => "RocketEngine",
            Self::Tank => "PropellantTank",
            Self::Autopilot => "ShipAutopilot",
            Self::Dock => "ShipDock",
            Self::Weapon => "ShipWeapon",
            Self::Turret => "ShipTurret",
            Self::Shape(_) => "CollisionShape3D",
            Self::Model(_) => "MeshInstance3D",
            Self::Stated(class) => class.name,
        }
    }
}

/// A collision shape, in m. Those that have an axis stand along Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A box.
    Box {
        /// From side to side.
        size: Vec3,
    },
    /// A sphere.
    Sphere {
        /// From the centre.
        radius: f32,
    },
    /// A cylinder.
    Cylinder {
        /// From the axis.
        radius: f32,
        /// From end to end.
        height: f32,
    },
    /// A cylinder with round ends.
    Capsule {
        /// From the axis.
        radius: f32,
        /// From tip to tip.
        height: f32,
    },
}

/// The value of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A quantity, with angles in radians.
    Number(f64),
    /// A whole number, or a member of an enum.
    Integer(i64),
    /// On or off.
    Switch(bool),
    /// A vector.
    Vector(Vec3),
    /// Two quantities.
    Pair(Vec2),
    /// Red, green and blue in sRGB, and alpha.
    Color([f32; 4]),
    /// Plain text.
    Text(String),
    /// The corners of a shape.
    Points(Vec<Vec3>),
    /// Values by name.
    Table(Vec<(String, Value)>),
    /// A mesh, shape, material, texture or scene.
    Resource(Source),
}

/// A change that a part's destruction makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The part whose loss causes it.
    pub part: usize,
    /// The node that it changes. With none, that is whichever ModularShip the part belongs to.
    pub target: Option<usize>,
    /// A numeric property of the target. It is empty for one that only destroys or announces.
    pub property: String,
    /// How the property changes.
    pub operation: Operation,
    /// The operand, in the property's unit.
    pub value: f64,
    /// Whether it fades in as the part's health falls.
    pub gradual: bool,
    /// Plain text to announce.
    pub message: String,
}
