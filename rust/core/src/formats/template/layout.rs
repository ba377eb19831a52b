//! Turns the tree of elements into the tree of nodes.

use std::collections::{BTreeMap, HashMap};

use glam::{Affine3A, Vec3};

use super::blueprint::{Blueprint, Kind, Node, Value};
use super::crowding::Crowding;
use super::fields::{AMOUNT, POSITIVE};
use super::problem::{Excerpt, Problem, Warnings};
use super::xml::{Attribute, Element};
use super::{MAX_DEPTH, MAX_PARTS, events, leaves, names, properties, propulsion};

/// The indices of the nodes that every ship starts with.
pub const BODY: usize = 0;
pub const HULL: usize = 1;
pub const DRIVE: usize = 2;

/// The hull's mass, in kg, where none is given.
const DEFAULT_MASS: f64 = 1000.0;
const DEFAULT_COLOR: Vec3 = Vec3::new(0.62, 0.66, 0.72);

/// A node that others can be attached to.
#[derive(Clone, Copy)]
struct Mount {
    node: usize,
    /// The part that this is or belongs to, or else the body.
    carrier: usize,
    /// In the body's frame.
    pose: Affine3A,
    /// In the body's frame.
    carrier_pose: Affine3A,
    color: Vec3,
    depth: usize,
    /// Whether a turret moves it, which rules out whatever is fixed to the body.
    turns: bool,
}

/// An entry of `<parts>`, which takes its place in the ship from its first StaticEntity.
#[derive(Clone, Copy)]
enum Listed<'a> {
    Waiting(&'a Element),
    Placed(Mount),
}

#[derive(Default)]
struct Layout<'a> {
    nodes: Vec<Node>,
    /// Each part, engine, weapon and turret with its element, for what needs the whole ship.
    systems: Vec<(usize, &'a Element)>,
    listed: HashMap<&'a str, Listed<'a>>,
    part_lines: HashMap<&'a str, usize>,
    part_count: usize,
    /// The mass of the hull and of each part, in kg, by carrier.
    masses: BTreeMap<usize, f64>,
    crowding: Crowding,
    warnings: Warnings,
}

/// The ship that `root` describes. Its warnings are added to those so far.
pub fn lay_out(root: &Element, warnings: Warnings) -> Result<Blueprint, Problem> {
    if !is_ship(root) {
        let complaint =
            "is not a ship; the root must be <ModularSpaceShip>, <BigShip> or <RigidBody3D>";
        return Err(root.refuse(complaint));
    }
    let mut layout = Layout {
        warnings,
        ..Layout::default()
    };
    let body = layout.add_body(root)?;

    let listed: Vec<_> = root.items("parts", "shippart").collect();
    for &part in &listed {
        let nameless = || part.refuse("needs a name, to match it to its StaticEntity");
        let name = layout.declare_part(part)?.ok_or_else(nameless)?;
        layout.listed.insert(name, Listed::Waiting(part));
    }
    layout.add_contents(root, body)?;
    for part in listed {
        layout.place_unmatched(part, body)?;
    }
    layout.finish(root)
}

/// Whether `element` is the root of a ship in the short form.
pub fn is_ship(element: &Element) -> bool {
    matches!(
        element.tag.as_str(),
        "modularspaceship" | "bigship" | "spaceship"
    )
}

impl<'a> Layout<'a> {
    fn add_body(&mut self, root: &'a Element) -> Result<Mount, Problem> {
        let color = root
            .optional("color", Attribute::color)?
            .unwrap_or(DEFAULT_COLOR);
        let body = Node {
            kind: Kind::Body,
            name: root.given_name()?.unwrap_or("Ship").to_owned(),
            parent: None,
            carrier: BODY,
            transform: root.pose()?.unwrap_or_default(),
            color,
            values: properties::read(root, &Kind::Body, &mut self.warnings)?,
            line: root.line,
        };
        let mut hull = body.child(BODY, Kind::Hull, "ModularShip");
        hull.values = properties::read(root, &Kind::Hull, &mut self.warnings)?;
        let mut drive = body.child(BODY, Kind::Drive, "ThrusterDrive");
        drive.values = properties::read(root, &Kind::Drive, &mut self.warnings)?;
        self.nodes = vec![body, hull, drive];
        self.masses.insert(
            BODY,
            root.number("mass", &POSITIVE)?.unwrap_or(DEFAULT_MASS),
        );
        Ok(Mount {
            node: BODY,
            carrier: BODY,
            pose: Affine3A::IDENTITY,
            carrier_pose: Affine3A::IDENTITY,
            color,
            depth: 0,
            turns: false,
        })
    }

    /// Adds what is in the lists of `element`, which has become `mount`.
    fn add_contents(&mut self, element: &'a Element, mount: Mount) -> Result<(), Problem> {
        for list in &element.children {
            let add = match list.tag.as_str() {
                "attached" | "engines" | "tanks" | "weapons" | "turrets" | "docks" => Self::attach,
                "collisionshapes" => Self::add_shape,
                _ => continue,
            };
            list.mark_read();
            for item in &list.children {
                add(self, item, mount)?;
            }
        }
        Ok(())
    }

    fn attach(&mut self, element: &'a Element, parent: Mount) -> Result<(), Problem> {
        let (kind, name) = match element.tag.as_str() {
            "shippart" => (
                Kind::Part,
                self.declare_part(element)?.unwrap_or("ShipPart"),
            ),
            "staticentity" => (Kind::Group, "StaticEntity"),
            "engine" | "multistateengine" => (Kind::Engine, "Engine"),
            "rocketengine" => (Kind::Rocket, "RocketEngine"),
            "tank" | "propellanttank" => (Kind::Tank, "Tank"),
            "autopilot" | "shipautopilot" => (Kind::Autopilot, "Autopilot"),
            "dock" | "shipdock" => (Kind::Dock, "Dock"),
            "weapon" | "shipweapon" => (Kind::Weapon, "Weapon"),
            "turret" | "shipturret" => (Kind::Turret, "Turret"),
            "model" => return self.add_model(element, parent),
            _ => return Ok(()),
        };
        if parent.turns && !matches!(kind, Kind::Weapon) {
            return Err(
                element.refuse("cannot be on a turret, which carries only weapons and models")
            );
        }
        let pose = parent.pose * element.pose()?.unwrap_or_default();
        let parent = match kind {
            Kind::Group => self
                .part_of_entity(element, parent, pose)?
                .unwrap_or(parent),
            _ => parent,
        };
        let mount = self.add(element, kind, name, parent, pose)?;
        self.add_contents(element, mount)
    }

    /// The listed part that has the name of `entity`, which stands at `pose` on `parent`.
    fn part_of_entity(
        &mut self,
        entity: &'a Element,
        parent: Mount,
        pose: Affine3A,
    ) -> Result<Option<Mount>, Problem> {
        let name = entity.given_name()?.unwrap_or_default();
        Ok(match self.listed.get(name).copied() {
            Some(Listed::Waiting(part)) => Some(self.place(part, name, parent, pose)?),
            Some(Listed::Placed(mount)) => Some(mount),
            None => None,
        })
    }

    fn place(
        &mut self,
        part: &'a Element,
        name: &'a str,
        parent: Mount,
        pose: Affine3A,
    ) -> Result<Mount, Problem> {
        let mount = self.add(part, Kind::Part, name, parent, part.pose()?.unwrap_or(pose))?;
        self.listed.insert(name, Listed::Placed(mount));
        self.add_contents(part, mount)?;
        Ok(mount)
    }

    fn place_unmatched(&mut self, part: &'a Element, body: Mount) -> Result<(), Problem> {
        let name = part.given_name()?.unwrap_or_default();
        if let Some(Listed::Waiting(_)) = self.listed.get(name) {
            let mount = self.place(part, name, body, body.pose)?;
            if mount.node + 1 == self.nodes.len() {
                let cause =
                    format_args!("no StaticEntity is named \"{name}\", so that part is empty");
                self.warnings.add(part.line, cause);
            }
        }
        Ok(())
    }

    /// Counts a part and returns its name, which no other part may have.
    fn declare_part(&mut self, part: &'a Element) -> Result<Option<&'a str>, Problem> {
        let name = part.given_name()?;
        if let Some(first) = name.and_then(|name| self.part_lines.insert(name, part.line)) {
            let (first, second) = (first.min(part.line), first.max(part.line));
            let name = Excerpt(name.unwrap_or_default());
            return Err(Problem::new(
                second,
                format!("duplicate part \"{name}\"; the first is on line {first}"),
            ));
        }
        self.part_count += 1;
        if self.part_count > MAX_PARTS {
            return Err(part.refuse(format_args!("is past the limit of {MAX_PARTS} parts")));
        }
        Ok(name)
    }

    fn add_model(&mut self, element: &'a Element, parent: Mount) -> Result<(), Problem> {
        let transform = element.scaled_pose()?;
        let kind = Kind::Model(leaves::mesh_path(element.required("mesh")?)?);
        self.push(element, kind, "Model", parent, transform)
            .map(drop)
    }

    fn add_shape(&mut self, element: &'a Element, parent: Mount) -> Result<(), Problem> {
        let Some(shape) = leaves::shape(element)? else {
            return Ok(());
        };
        if parent.turns {
            return Err(
                element.refuse("cannot be on a turret; give it to the part that holds the turret")
            );
        }
        // Godot ignores a shape that is not a direct child of its body, unless a part adopts it.
        let carrier = Mount {
            node: parent.carrier,
            ..parent
        };
        let mut transform = element.pose()?.unwrap_or_default();
        self.crowding
            .add(element, shape, (parent.pose * transform).translation)?;
        if parent.node != parent.carrier {
            transform = parent.carrier_pose.inverse() * parent.pose * transform;
        }
        self.push(
            element,
            Kind::Shape(shape),
            "CollisionShape3D",
            carrier,
            transform,
        )
        .map(drop)
    }

    /// Adds a node that can hold others, at `pose` in the body's frame.
    fn add(
        &mut self,
        element: &'a Element,
        kind: Kind,
        name: &str,
        parent: Mount,
        pose: Affine3A,
    ) -> Result<Mount, Problem> {
        if parent.depth == MAX_DEPTH {
            return Err(element.refuse(format_args!(
                "is nested too deeply; the limit is {MAX_DEPTH} attachments"
            )));
        }
        let mut mount = Mount {
            node: self.nodes.len(),
            pose,
            depth: parent.depth + 1,
            turns: parent.turns || kind == Kind::Turret,
            ..parent
        };
        if kind == Kind::Part {
            (mount.carrier, mount.carrier_pose) = (mount.node, pose);
        }
        if !matches!(
            kind,
            Kind::Group | Kind::Rocket | Kind::Tank | Kind::Autopilot
        ) {
            self.systems.push((mount.node, element));
        }
        *self.masses.entry(mount.carrier).or_default() +=
            element.number("mass", &AMOUNT)?.unwrap_or(0.0);
        mount.color = self.push(element, kind, name, parent, parent.pose.inverse() * pose)?;
        Ok(mount)
    }

    /// Adds a node, called `name` unless it has one of its own, and returns its colour.
    fn push(
        &mut self,
        element: &Element,
        kind: Kind,
        name: &str,
        parent: Mount,
        transform: Affine3A,
    ) -> Result<Vec3, Problem> {
        element.mark_read();
        let color = element
            .optional("color", Attribute::color)?
            .unwrap_or(parent.color);
        self.nodes.push(Node {
            values: properties::read(element, &kind, &mut self.warnings)?,
            kind,
            name: element.given_name()?.unwrap_or(name).to_owned(),
            parent: Some(parent.node),
            carrier: parent.carrier,
            transform,
            color,
            line: element.line,
        });
        Ok(color)
    }

    fn finish(mut self, root: &Element) -> Result<Blueprint, Problem> {
        self.crowding.check_overlaps()?;
        let mass = self.masses.values().sum();
        for (index, node) in self.nodes.iter_mut().enumerate() {
            let (property, value) = match index {
                BODY => ("mass", Some(&mass)),
                HULL => ("hull_mass", self.masses.get(&BODY)),
                _ => ("mass", self.masses.get(&index)),
            };
            node.values
                .extend(value.map(|&mass| (property, Value::Number(mass))));
        }
        if !self
            .nodes
            .iter()
            .any(|node| matches!(node.kind, Kind::Shape(_)))
        {
            self.warnings.add(
                root.line,
                "the ship has no collision shapes, so nothing can hit it",
            );
        }
        propulsion::fit(
            root,
            mass,
            &self.systems,
            &mut self.nodes,
            &mut self.warnings,
        )?;
        let events = events::read(&self.systems, &self.nodes, &mut self.warnings)?;
        names::settle(&mut self.nodes);
        Ok(Blueprint {
            nodes: self.nodes,
            resources: Vec::new(),
            events,
            warnings: self.warnings,
        })
    }
}
