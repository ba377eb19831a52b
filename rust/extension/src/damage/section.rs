//! What parts and hulls have in common, and how they are attached to each other.

use std::rc::Rc;

use godot::classes::{Engine, PhysicsBody3D};
use godot::prelude::*;
use pintle_core::damage::{Armour, Health, Target};

use super::part::ShipPart;
use super::ship::ModularShip;
use super::{PartRef, ShipRef};
use crate::member::{Link, body_above, member_of, upward};
use crate::rig::is_authority;
use crate::{later, replica};

/// The health of a part or a hull.
pub struct Vitals {
    pub health: Health,
    pub armour: Armour,
    /// Its destruction has been carried out.
    pub down: bool,
    /// What `health_changed` last said.
    announced: f64,
}

impl Vitals {
    pub fn new(armour: Armour) -> Self {
        let health = Health::default();
        Self {
            health,
            armour,
            down: false,
            announced: health.level(),
        }
    }

    pub fn clamp(&mut self) {
        self.health.clamp();
        self.armour.clamp();
    }
}

/// A part or a hull.
#[derive(Clone)]
pub enum Section {
    Part(PartRef),
    Hull(ShipRef),
}

/// The nodes beneath `root` in tree order, other bodies aside. `visit` says whether to go beneath one.
pub fn walk(root: &Gd<Node>, mut visit: impl FnMut(&Gd<Node>) -> bool) {
    let mut pending: Vec<_> = children_last_first(root).collect();
    while let Some(node) = pending.pop() {
        if visit(&node) {
            pending.extend(children_last_first(&node));
        }
    }
}

/// A node's children, other bodies aside, as a stack takes them.
pub fn children_last_first(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> {
    (0..node.get_child_count())
        .rev()
        .filter_map(|index| node.get_child(index))
        .filter(|child| !is_body(child))
}

fn is_body(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<PhysicsBody3D>().is_ok()
}

/// The data of `node`, if it is a part.
pub fn as_part(node: &Gd<Node>) -> Option<PartRef> {
    Some(member_of(&node.clone().try_cast::<ShipPart>().ok()?))
}

impl Section {
    /// The section that `node` is, if it is one.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        as_part(node).map(Self::Part).or_else(|| {
            let ship = node.clone().try_cast::<ModularShip>().ok()?;
            Some(Self::Hull(member_of(&ship)))
        })
    }

    pub fn link(&self) -> &Link {
        match self {
            Self::Part(part) => &part.link,
            Self::Hull(ship) => &ship.link,
        }
    }

    pub fn vitals<T>(&self, access: impl FnOnce(&mut Vitals) -> T) -> T {
        match self {
            Self::Part(part) => access(&mut part.role.borrow_mut().vitals),
            Self::Hull(ship) => access(&mut ship.role.borrow_mut().vitals),
        }
    }

    pub fn health(&self) -> f64 {
        self.vitals(|vitals| vitals.health.level())
    }

    pub fn is_destroyed(&self) -> bool {
        self.health() == 0.0
    }

    /// The hull that this is, or is part of.
    pub fn hull(&self) -> Option<ShipRef> {
        match self {
            Self::Part(part) => part.link.rig()?.crew.structure.hull(),
            Self::Hull(ship) => Some(Rc::clone(ship)),
        }
    }

    /// What this is attached to.
    pub fn parent(&self) -> Option<Self> {
        let Self::Part(part) = self else {
            return None;
        };
        upward(part.link.node()?.get_parent())
            .take_while(|node| !is_body(node))
            .find_map(|node| as_part(&node).map(Self::Part))
            .or_else(|| self.hull().map(Self::Hull))
    }

    /// The node beneath which everything attached to this lies: for a hull, the body.
    pub fn root(&self) -> Option<Gd<Node>> {
        let node = self.link().node()?.upcast();
        match self {
            Self::Hull(ship) if !ship.is_spare() => {
                Some(body_above(&node).map_or(node, Gd::upcast))
            }
            _ => Some(node),
        }
    }

    /// Returns the parts that are attached directly to this, and shows `other` the nodes between.
    pub fn children(&self, mut other: impl FnMut(&Gd<Node>)) -> Vec<PartRef> {
        let mut parts = Vec::new();
        if let Some(root) = self.root() {
            walk(&root, |node| {
                let part = as_part(node);
                let between = part.is_none();
                if between {
                    other(node);
                }
                parts.extend(part);
                between
            });
        }
        parts
    }

    /// Whether this peer may damage and repair it. It can run a user's code.
    pub fn is_local(&self) -> bool {
        let rig = self.link().rig().inspect(replica::catch_up);
        let everywhere = self.hull().is_some_and(|ship| ship.link.on_all_peers.get());
        !Engine::singleton().is_editor_hint()
            && (everywhere || rig.is_none_or(|rig| rig.body().is_none_or(is_authority)))
    }

    /// Queues `health_changed`. It gives the health as of its turn, since an earlier handler may
    /// have changed it again.
    pub fn announce_health(&self) {
        let section = self.clone();
        later::run(move || {
            let health = section.health();
            if section.vitals(|vitals| std::mem::replace(&mut vitals.announced, health)) != health
                && let Some(mut node) = section.link().node()
            {
                node.emit_signal("health_changed", &[health.to_variant()]);
            }
        });
    }
}

impl Target for Section {
    fn armour(&self) -> Armour {
        self.vitals(|vitals| vitals.armour)
    }

    fn living_children(&self) -> Vec<Self> {
        let children = self.children(|_| {}).into_iter().map(Self::Part);
        children.filter(|child| !child.is_destroyed()).collect()
    }

    fn lose(&self, amount: f64) -> f64 {
        self.vitals(|vitals| vitals.health.lose(amount))
    }
}

/// Gives a class the methods that parts and hulls share. `$variant` is its kind of [`Section`].
macro_rules! damageable {
    ($class:ident, $variant:ident) => {
        $crate::member::ship_node!(@names $class, health);

        #[godot_api(secondary)]
        impl $class {
            #[func]
            fn get_health(&self) -> f64 {
                self.member.role.borrow().vitals.health.level()
            }

            #[func(gd_self)]
            fn set_health(this: impl $crate::member::This<$class>, value: f64) {
                Section::$variant(this.member()).write_health(value);
            }

            /// Deals a hit of [param amount]. Like every method that damages or repairs, it does
            /// nothing on a peer that is not the body's multiplayer authority.
            #[func(gd_self)]
            fn apply_damage(this: Gd<Self>, amount: f64) {
                Section::$variant(member_of(&this)).apply_damage(amount, Variant::nil());
            }

            /// Deals a hit of [param amount]. The signals pass on [param source], which can be anything.
            #[func(gd_self)]
            fn apply_damage_from(this: Gd<Self>, amount: f64, source: Variant) {
                Section::$variant(member_of(&this)).apply_damage(amount, source);
            }

            /// Gives back [param amount] of health. That revives what is destroyed, unless it is
            /// attached to something that is destroyed too. Each part needs its own repair.
            #[func(gd_self)]
            fn repair(this: Gd<Self>, amount: f64) {
                Section::$variant(member_of(&this)).repair(amount);
            }

            /// Destroys this and every part attached to it, whatever the shield and health.
            #[func(gd_self)]
            fn destroy(this: Gd<Self>) {
                Section::$variant(member_of(&this)).destroy();
            }

            /// Whether [member health] is 0.
            #[func]
            fn is_destroyed(&self) -> bool {
                self.get_health() == 0.0
            }

            /// Reads the ship's shapes again before the next step. Call it after you rename a shape
            /// or a model. A [CollisionShape3D] that is moved, swapped or disabled is noticed
            /// without this, though in a large fleet only after some steps.
            #[func]
            fn refresh_shapes(&self) {
                if let Some(rig) = self.member.link.rig() {
                    $crate::damage::reshape(&rig);
                }
            }
        }
    };
}
pub(super) use damageable;
