//! A checked template, as the nodes to make.

use glam::{Affine3A, Vec3};

use super::problem::Warnings;
use crate::damage::Operation;

/// A ship that is ready to build.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    /// The body comes first, and every other node after its parent.
    pub nodes: Vec<Node>,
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
    /// A valid node name that no sibling has.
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// A quantity, with angles in radians.
    Number(f64),
    /// A whole number, or a member of an enum.
    Integer(i64),
    /// On or off.
    Switch(bool),
    /// A vector.
    Vector(Vec3),
    /// Red, green and blue in sRGB.
    Color(Vec3),
}

/// A change that a part's destruction makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The part whose loss causes it.
    pub part: usize,
    /// The node that it changes.
    pub target: usize,
    /// A numeric property of the target. It is empty for [`Operation::Destroy`].
    pub property: &'static str,
    /// How the property changes.
    pub operation: Operation,
    /// The operand, in the property's unit.
    pub value: f64,
    /// Whether it fades in as the part's health falls.
    pub gradual: bool,
    /// Plain text to announce.
    pub message: String,
}
