//! Finding a save's nodes on a ship and its pieces, and cutting or joining until the two agree.

use std::rc::Rc;

use fnv::{FnvHashMap, FnvHashSet};
use godot::classes::{Engine, RigidBody3D};
use godot::prelude::*;
use pintle_core::devices::replicator::Replicator;
use pintle_core::formats::save::{self, Candidate, Save};
use pintle_core::formats::template::Excerpt;
use pintle_core::ship::{Device, Id};

use super::Failure;
use crate::damage::separation::{self, Clearance, Cut, Family, NamedValues, Piece};
use crate::engine::{find, upward};
use crate::runtime::{Context, Member, Rig};
use crate::scan::Layout;

/// What a save has found, before anything is changed.
pub struct Plan<'a> {
    ship: Rc<Rig>,
    /// Each device with its path in the save.
    pub pairs: Vec<(Id, String)>,
    pub warnings: Vec<String>,
    /// The parts that are to be pieces, each after those above it.
    wanted: Vec<(Id, &'a str, Option<&'a save::Piece>)>,
    /// The pieces that there are now.
    present: Vec<Cut>,
}

/// A device of the ship or of one of its pieces.
struct Listed {
    id: Id,
    class: &'static str,
    path: String,
}

fn list(cx: &Context, family: &Family, rig: &Rc<Rig>, all: &mut Vec<Listed>) {
    let scan = match (rig.body(), find(rig.id)) {
        (None, Some(body)) => Rc::new(rig.companion::<Layout>(cx).read(cx, &body)),
        _ => crate::scan::current(cx, rig),
    };
    let saved = scan
        .devices
        .iter()
        .filter(|it| it.class != Replicator::CLASS);
    all.extend(saved.map(|it| Listed {
        id: it.id,
        class: it.class,
        path: family.path(cx, rig.id, it.id, &it.path),
    }));
}

/// Each device with its path in the save, and the warnings.
type Pairing = (Vec<(Id, String)>, Vec<String>);

fn pair(save: &Save, devices: &[Listed]) -> Result<Pairing, Failure> {
    let candidates = devices.iter().map(|it| Candidate {
        id: it.id,
        path: &it.path,
        class: it.class,
    });
    let matches = save.match_ship(&candidates.collect::<Vec<_>>())?;
    let pairs = matches.pairs.iter().map(|&(id, path)| (id, path.into()));
    Ok((pairs.collect(), matches.warnings))
}

fn is_beneath(path: &str, part: &str) -> bool {
    (path.strip_prefix(part)).is_some_and(|rest| rest.starts_with('/'))
}

impl<'a> Plan<'a> {
    pub fn new(cx: &Context, ship: &Rc<Rig>, save: &'a Save) -> Result<Self, Failure> {
        let family = Family::of(cx, ship.id).unwrap_or_default();
        let cuts = family.cuts_from(cx, ship.id).into_iter();
        let (present, freed): (Vec<_>, Vec<_>) = cuts.partition(|it| it.body().is_some());
        let mut devices = Vec::new();
        list(cx, &family, ship, &mut devices);
        for piece in present.iter().filter_map(|it| Rig::find(cx, it.piece)) {
            list(cx, &family, &piece, &mut devices);
        }
        devices.retain(|it| present.iter().all(|cut| cut.hull != it.id));

        // Neither a piece's ModularShip nor what has been freed with a piece is there to be found.
        let mut absent = family.freed_paths(cx);
        absent.extend(save.pieces.keys().map(|it| save::Piece::hull_path(it)));
        for device in &devices {
            absent.remove(&device.path);
        }
        let sought = save.without(|path| absent.contains(path));
        let (mut pairs, mut warnings) = pair(&sought, &devices)?;
        let found: FnvHashMap<_, _> = pairs.iter().map(|it| (it.1.as_str(), it.0)).collect();
        let own = family.origin(cx, ship.id).map(|it| it.part);
        let wanted: Vec<_> = (save.pieces.iter())
            .filter_map(|(path, it)| Some((*found.get(path.as_str())?, path.as_str(), it.as_ref())))
            .filter(|it| Some(it.0) != own)
            .collect();

        // The save has nothing for what is on a piece that it has as freed.
        if wanted.iter().any(|it| it.2.is_none()) {
            let path_of = |id| Some(devices.iter().find(|it| it.id == id)?.path.clone());
            let tops = (wanted.iter()).filter_map(|it| Some((path_of(it.0)?, it.2.is_none())));
            let tops: Vec<_> = tops.collect();
            let matched: FnvHashSet<_> = pairs.iter().map(|it| it.0).collect();
            devices.retain(|it| {
                let nearest = tops.iter().rfind(|top| is_beneath(&it.path, &top.0));
                matched.contains(&it.id) || nearest.is_none_or(|top| !top.1)
            });
            (pairs, warnings) = pair(&sought, &devices)?;
            pairs.retain(|(id, _)| !wanted.iter().any(|it| it.0 == *id && it.2.is_none()));
        }
        let missed = freed
            .iter()
            .filter(|it| save.pieces.get(&it.path) != Some(&None));
        warnings.extend(missed.map(|it| stays_gone(&it.path)));
        Ok(Self {
            ship: Rc::clone(ship),
            pairs,
            warnings,
            wanted,
            present,
        })
    }

    fn unwanted(&self) -> impl Iterator<Item = &Cut> {
        (self.present.iter()).filter(|cut| self.wanted.iter().all(|it| it.0 != cut.part))
    }

    /// Whether it has nodes to move, and Godot may forbid that just now.
    pub fn must_wait(&self, cx: &Context) -> bool {
        let wanted = self.wanted.iter().map(|it| it.0);
        let new = wanted.filter(|&part| self.present.iter().all(|it| it.part != part));
        let shelved =
            (self.present.iter()).filter(|it| it.body().is_some_and(|it| !it.is_inside_tree()));
        let moving: Vec<_> = new
            .chain(self.unwanted().chain(shelved).map(|it| it.part))
            .collect();
        let busy = Family::of(cx, self.ship.id).is_some_and(|it| it.busy.get());
        // A node that is not ready yet is going through its children.
        let is_loading = || {
            upward(find(self.ship.id))
                .take(2)
                .any(|it| !it.is_node_ready())
        };
        let is_locked = || {
            Engine::singleton().is_in_physics_frame()
                && moving.iter().any(|&it| separation::moves_colliders(it))
        };
        busy || !moving.is_empty() && (is_loading() || is_locked())
    }

    /// Leaves the ship with the save's pieces and no others. It returns each body with its record,
    /// or `None` if one of them could not be put into the tree.
    pub fn carry_out(&mut self, cx: &mut Context) -> Option<Vec<(Rc<Rig>, &'a save::Piece)>> {
        for cut in &self.present {
            self.bring_back(cx, cut);
        }
        if let Some(family) = Family::of(cx, self.ship.id) {
            for cut in self.unwanted().cloned().collect::<Vec<_>>() {
                if separation::rejoin(cx, &family, &cut).is_none() {
                    separation::discard(cx, &cut);
                    self.warnings.push(stays_gone(&cut.path));
                }
            }
        }
        let mut cuts = Vec::new();
        for &(part, path, saved) in &self.wanted {
            cuts.push((self.piece_of(cx, part, saved)?, path, saved));
        }
        let mut pieces = Vec::new();
        for (cut, path, saved) in &cuts {
            let Some((rig, saved)) = Rig::find(cx, cut.piece).zip(*saved) else {
                separation::discard(cx, cut);
                continue;
            };
            let body = |path: &String| match cuts.iter().find(|it| it.1 == path) {
                Some((cut, ..)) => Some(cut.piece),
                None => path.is_empty().then_some(self.ship.id),
            };
            let inside: Vec<_> = saved.inside.iter().filter_map(body).collect();
            cx.service::<Clearance>().spare(cx, rig.id, &inside);
            let values = saved
                .values
                .iter()
                .map(|(name, &it)| (name.clone(), it.into()));
            NamedValues(values.collect()).give(cx, &rig);
            self.pairs.push((cut.hull, save::Piece::hull_path(path)));
            pieces.push((rig, saved));
        }
        Some(pieces)
    }

    /// Puts a piece that the game has taken out of the tree beside the ship.
    fn bring_back(&self, cx: &mut Context, cut: &Cut) -> Option<()> {
        let piece = cut.body().filter(|it| it.get_parent().is_none())?;
        let mut parent = self.ship.body()?.node.get_parent()?;
        cx.outside(|| parent.add_child(&piece));
        Some(())
    }

    /// The cut of a part, which is made if need be.
    fn piece_of(&self, cx: &mut Context, part: Id, saved: Option<&save::Piece>) -> Option<Cut> {
        let known = |cx: &Context| Family::around(cx, part)?.0.cut_of(cx, part);
        known(cx).or_else(|| {
            let source = Member::find(part)?.rig(cx)?;
            let piece = Piece::new(cx, &source, part)?;
            if let Some((saved, mut body)) = saved.zip(find::<RigidBody3D>(piece.body)) {
                body.set_mass(saved.mass.into());
                if !saved.name.is_empty() {
                    body.set_name(&saved.name);
                }
            }
            separation::cut(cx, &source, part, piece)?;
            if saved.is_some() {
                separation::announce(cx, &source, piece.body);
            }
            known(cx)
        })
    }
}

fn stays_gone(path: &str) -> String {
    let path = Excerpt(path);
    format!("ShipPart \"{path}\" stays gone, since its piece or its place has been freed")
}
