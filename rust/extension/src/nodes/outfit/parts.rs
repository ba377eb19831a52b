//! A part for each mesh of a model.
//!
//! The model is not touched, since an import would undo that. A part holds its mesh by name alone.

use fnv::{FnvHashMap, FnvHashSet};
use glam::Vec3;
use godot::builtin::math::ApproxEq;
use godot::classes::{ConvexPolygonShape3D, PhysicsBody3D};
use godot::prelude::*;
use pintle_core::damage::LARGEST;
use pintle_core::devices::hull::Hull;
use pintle_core::devices::part::{DestroyMode, Part};
use pintle_core::ship::{Device, Id, Ship};

use super::meshes::{self, Piece};
use super::plan::check_open;
use super::share::Share;
use super::standing::{self, Standing};
use super::{Plan, blocked_from_within};
use crate::damage::effect::bases;
use crate::damage::separation::carried;
use crate::engine::{body_above, describe, find, id_of, upward, vector3};
use crate::runtime::{Context, member_of};
use crate::scan::{MADE_FROM_MESH, Scan};

/// The node on the body that holds the parts.
const GROUP: &str = "Parts";

/// On the hull, the body's mass as it was last shared out.
const SHARED_MASS: &str = "metadata/_pintle_shared_mass";

/// The mass that a `hull`'s body had when that was last shared among parts, in kg.
pub fn shared_mass(hull: Id) -> Option<f64> {
    find::<Node>(hull)?.get(SHARED_MASS).try_to_relaxed().ok()
}

/// The parts for `model`, or why there can be none.
pub fn plan_parts(cx: &mut Context, model: &Gd<Node3D>) -> Result<Plan, String> {
    let (node, name) = (model.clone().upcast::<Node>(), model.get_name());
    let body = (node.clone().try_cast().ok().or_else(|| body_above(&node))).ok_or(format!(
        "\"{name}\" has no physics body above it. Move it beneath a RigidBody3D"
    ))?;
    let within = || upward(Some(node.clone())).take_while(|it| id_of(it) != id_of(&body));
    if let Some(holder) = within().find(|it| member_of(it).is_some()) {
        return Err(format!(
            "\"{name}\" belongs to {}. Choose a model that is beneath none of Pintle's nodes",
            describe(id_of(&holder))
        ));
    }
    check_open(id_of(&body))?;
    let frame = within().nth(1).map(|it| carried(id_of(&it), id_of(&body)));
    let pieces = meshes::read(node.clone(), frame.unwrap_or_default());
    if pieces.is_empty() {
        return Err(format!("\"{name}\" has no visible mesh"));
    } else if pieces.iter().any(|it| it.convex.volume() > LARGEST) {
        return Err(format!("\"{name}\" is too large. Check its scale"));
    }
    let scan = Scan::read(cx, &body, &Scan::default(), &FnvHashSet::default());
    let ship = scan.copy_ship(cx, &body);
    let mass = bases::base(cx, id_of(&body), "mass").try_to().ok();
    let mut job = Job {
        plan: Plan::beside(&node, &body.clone().upcast()),
        shaped: (scan.colliders.iter())
            .filter(|it| Some(it.node) != it.part)
            .filter_map(|it| it.part.or_else(|| scan.namesake(it.node)))
            .collect(),
        body: &body,
        scan: &scan,
        taken: FnvHashSet::default(),
        frames: FnvHashMap::default(),
        numbered: 0,
    };
    job.run(&pieces, &ship, mass);
    job.plan.warning = blocked_from_within(&body);
    Ok(job.plan)
}

struct Job<'a> {
    plan: Plan,
    body: &'a Gd<PhysicsBody3D>,
    scan: &'a Scan,
    /// The parts that have a collision node, and so need no shape of their own.
    shaped: FnvHashSet<Id>,
    /// The names that new nodes have, with their parents.
    taken: FnvHashSet<(Id, String)>,
    /// Where the nodes that the plan makes or moves will stand on the body.
    frames: FnvHashMap<Id, Transform3D>,
    /// The last number that was tried for a mesh with no name.
    numbered: usize,
}

impl Job<'_> {
    fn run(&mut self, pieces: &[Piece], ship: &Ship, mass: Option<f64>) -> Option<()> {
        let standings = standing::of(pieces, self.scan, id_of(self.body));
        let bare = pieces.iter().zip(&standings);
        let bare = bare.filter(|it| *it.1 == Standing::Bare);
        let volume: f64 = bare.map(|it| it.0.convex.volume()).sum();
        let shapes = standing::shapes_of(pieces, self.body);
        let mut share = Share::of(volume, self.body, ship, self.scan, |it| {
            shapes.contains_key(&it)
        });
        if let Some(kept) = share.hull.filter(|_| volume > 0.0) {
            self.fit_hull(ship, (kept, mass), pieces.len());
        } else if let Some(mass) = mass {
            share.density *= self
                .reweigh(ship, mass, share.density * volume)
                .unwrap_or(1.0);
        }
        let solid: FnvHashSet<_> = shapes.into_values().collect();
        let (mut parts, mut group) = (Vec::new(), None);
        for (piece, standing) in pieces.iter().zip(standings) {
            let part = match standing {
                Standing::Taken(part) => part,
                Standing::Made(part) => self.renew(piece, part),
                Standing::Bare => {
                    let holder = piece.parent.and_then(|it| parts.get(it).copied());
                    if holder.is_none() && group.is_none() {
                        group = self.group();
                    }
                    let mass = share.density * piece.convex.volume();
                    let is_solid = solid.contains(&id_of(&piece.node));
                    self.add(piece, holder.or(group)?, mass, is_solid)?
                }
            };
            parts.push(part);
        }
        let mut seen = FnvHashSet::default();
        parts.retain(|&it| seen.insert(it));
        self.plan.outcome = parts;
        Some(())
    }

    /// Gives the hull what it has `kept` of the body's `mass`. A part forwards as much damage as it
    /// takes, so a hull of the default health is given enough to outlast half of the `parts`.
    fn fit_hull(&mut self, ship: &Ship, (kept, mass): (f64, Option<f64>), parts: usize) {
        let usual = Hull::default().health.max;
        let health = usual * (1 + parts.div_ceil(2)) as f64;
        let is_usual = ship.hull().is_none_or(|it| it.health.max == usual);
        let values = [
            ("hull_mass", Some(kept)),
            (SHARED_MASS, mass),
            ("max_health", is_usual.then_some(health)),
        ];
        let values = values
            .into_iter()
            .filter_map(|(name, it)| Some((name, it?.to_variant())));
        if let Some(hull) = ship.hull() {
            values.for_each(|(name, value)| self.plan.set(hull.fitting.id, name, value));
        } else if let Some(mut hull) = self.plan.make(Hull::CLASS, Hull::CLASS, id_of(self.body)) {
            values.for_each(|(name, value)| hull.set(name, &value));
        }
    }

    /// If the body has been given a new `mass` since it was shared out, scales the hull and the parts
    /// to that, with `added` kg of new ones. It returns the factor.
    fn reweigh(&mut self, ship: &Ship, mass: f64, added: f64) -> Option<f64> {
        let (hull, parts) = (ship.hull()?, ship.rack::<Part>().all());
        shared_mass(hull.fitting.id).filter(|&it| it as f32 != mass as f32)?;
        let whole = hull.mass + added + parts.iter().map(|it| it.mass).sum::<f64>();
        let factor = Some(mass / whole).filter(|it| it.is_normal() && hull.mass > 0.0)?;
        (self.plan).set(
            hull.fitting.id,
            "hull_mass",
            (hull.mass * factor).to_variant(),
        );
        (self.plan).set(hull.fitting.id, SHARED_MASS, mass.to_variant());
        for part in parts {
            (self.plan).set(part.fitting.id, "mass", (part.mass * factor).to_variant());
        }
        Some(factor)
    }

    fn group(&mut self) -> Option<Id> {
        let is_ours = |it: &Gd<Node>| {
            let name = it.get_name().to_string();
            name.trim_end_matches(|it: char| it.is_ascii_digit()) == GROUP
                && it.get_class() == "Node3D"
                && it
                    .get_children()
                    .iter_shared()
                    .any(|it| it.is_class(Part::CLASS))
        };
        let known = self.body.get_children().iter_shared().find(is_ours);
        (known.as_ref().map(id_of)).or_else(|| self.add_plain(GROUP, id_of(self.body)))
    }

    fn add_plain(&mut self, name: &str, parent: Id) -> Option<Id> {
        let id = id_of(&self.plan.make("Node3D", name, parent)?);
        self.frames.insert(id, self.frame(parent));
        Some(id)
    }

    /// Where a node will stand on the body.
    fn frame(&self, node: Id) -> Transform3D {
        let moved = upward(find(node)).find_map(|it| self.frames.get_key_value(&id_of(&it)));
        match moved {
            Some((&above, &frame)) => frame * carried(node, above),
            None => carried(node, id_of(self.body)),
        }
    }

    /// Notes that a part is to stand in the middle of its mesh, in the body's axes. It returns that
    /// transform in the space of `parent`, and the points of its shape.
    fn place(&mut self, piece: &Piece, part: Id, parent: Id) -> (Transform3D, PackedVector3Array) {
        let (low, high) = piece.convex.bounds();
        let center = low.midpoint(high);
        let (frame, above) = (
            Transform3D::IDENTITY.translated(vector3(center)),
            self.frame(parent),
        );
        self.frames.insert(part, frame);
        let points = piece.convex.outline().map(|it: Vec3| vector3(it - center));
        (within(above, frame), points.collect())
    }

    fn add(&mut self, piece: &Piece, mut parent: Id, mass: f64, is_solid: bool) -> Option<Id> {
        let mut name = piece.node.get_name().to_string();
        if name.contains('@') {
            // Godot has named it after a counter, and no other node can be given such a name.
            name = self.unused_name();
            (self.plan).set(
                id_of(&piece.node),
                "name",
                StringName::from(&name).to_variant(),
            );
        }
        let is_there = find::<Node>(parent).is_some_and(|it| it.has_node(&name));
        if !self.taken.insert((parent, name.clone())) || is_there {
            let above = piece.node.get_parent()?.get_name().to_string();
            parent = self.add_plain(&format!("{}{GROUP}", above.replace('@', "")), parent)?;
        }
        let mut part = self.plan.make(Part::CLASS, &name, parent)?;
        let (transform, points) = self.place(piece, id_of(&part), parent);
        part.set_transform(transform);
        part.set_meta(MADE_FROM_MESH, &true.to_variant());
        part.set("mass", &mass.to_variant());
        part.set("destroy_mode", &(DestroyMode::Detach as i64).to_variant());
        if !is_solid {
            part.set("shape", &convex_shape(&points));
        }
        Some(id_of(&part))
    }

    fn unused_name(&mut self) -> String {
        loop {
            self.numbered += 1;
            let name = format!("Mesh{}", self.numbered);
            if self.body.find_child_ex(&name).owned(false).done().is_none() {
                return name;
            }
        }
    }

    /// Has a part follow its mesh, unless the user has given it a shape of another kind.
    fn renew(&mut self, piece: &Piece, part: Id) -> Id {
        let Some((node, parent)) =
            find::<Node3D>(part).and_then(|it| Some((it.clone(), it.get_parent()?)))
        else {
            return part;
        };
        let shape = node.get("shape");
        let known = shape.try_to::<Gd<ConvexPolygonShape3D>>().ok();
        if known.is_none() && (!shape.is_nil() || self.shaped.contains(&part)) {
            return part;
        }
        let (transform, points) = self.place(piece, part, id_of(&parent));
        // A scene file rounds both.
        let close = |a: &Vector3, b: &Vector3| a.distance_to(*b) < 1e-4 * (1.0 + a.length());
        let stands = node.get_transform();
        if !(close(&stands.origin, &transform.origin) && stands.basis.approx_eq(&transform.basis)) {
            self.plan.set(part, "transform", transform.to_variant());
        }
        let is_same = known.map(|it| it.get_points()).is_some_and(|known| {
            let pairs = known.as_slice().iter().zip(points.as_slice());
            known.len() == points.len() && pairs.into_iter().all(|(a, b)| close(a, b))
        });
        if !is_same {
            self.plan.set(part, "shape", convex_shape(&points));
        }
        part
    }
}

/// `frame` in the space of `parent`, unless that is scaled to nothing.
pub(super) fn within(parent: Transform3D, frame: Transform3D) -> Transform3D {
    match parent.basis.determinant().is_normal() {
        true => parent.affine_inverse() * frame,
        false => Transform3D::IDENTITY,
    }
}

fn convex_shape(points: &PackedVector3Array) -> Variant {
    let mut shape = ConvexPolygonShape3D::new_gd();
    shape.set_points(points);
    shape.to_variant()
}
