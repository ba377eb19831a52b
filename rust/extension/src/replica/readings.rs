//! Reading a ship's nodes, and making a replica's nodes match. Both can run a user's code.

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::replica::{Entry, Name, Reading, ease_aim};

use super::shared::Shared;
use crate::damage::condition::{self, Condition};
use crate::damage::notes;
use crate::damage::section::Section;
use crate::later;
use crate::member::{Link, Member, upward};
use crate::rig::Rig;

/// Gives the authority's reading for a node, if it differs from the node's own.
pub type Told<'a> = &'a dyn Fn(Name, &Reading) -> Option<Reading>;

/// How a replica takes on what it is told.
#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// It happened before this peer was looking, or comes from a save, so no debris flies and no
    /// shot is fired.
    Arrival,
    Play,
}

/// Calls a function for each kind of node. Seats come first, as they set the drives' `piloted`.
macro_rules! for_each_role {
    ($function:ident($($argument:expr),*)) => {
        $function::<crate::pilot::Seat>($($argument),*);
        $function::<crate::force::Force>($($argument),*);
        $function::<crate::hover::Hover>($($argument),*);
        $function::<crate::pad::Pad>($($argument),*);
        $function::<crate::rocket::Rocket>($($argument),*);
        $function::<crate::thruster::Thruster>($($argument),*);
        $function::<crate::turret::Turret>($($argument),*);
        $function::<crate::weapon::Weapon>($($argument),*);
    };
}

/// Adds the readings of every node.
pub fn capture(rig: &Rig, entries: &mut Vec<Entry>) {
    entries.extend(
        sections(rig)
            .into_iter()
            .map(|(name, it)| (name, condition_of(&it))),
    );
    entries.push(era_of(rig));
    for_each_role!(capture_role(rig, entries));
}

/// Makes every node match, and sends the signals that follow.
pub fn impose(rig: &Rc<Rig>, told: Told, mut manner: Manner) {
    let (name, own_era) = era_of(rig);
    if let Some(Reading::Era(era)) = told(name, &own_era) {
        condition::enter_era(rig, era);
        manner = Manner::Arrival;
    }
    // Health comes first, so that what its effects change is found to match already.
    let changes = sections(rig).into_iter().filter_map(|(name, section)| {
        let Reading::Condition {
            health,
            gone,
            systems,
        } = told(name, &condition_of(&section))?
        else {
            return None;
        };
        Some((
            section,
            Condition {
                health,
                gone,
                systems,
            },
        ))
    });
    let changes: Vec<_> = changes.collect();
    if !changes.is_empty() {
        condition::impose(rig, changes, manner == Manner::Play);
        later::flush();
    }
    for_each_role!(impose_role(rig, told));
    for weapon in rig.crew.weapons.all().iter() {
        let state = &mut weapon.role.borrow_mut().state;
        let shown = manner == Manner::Play && weapon.link.runs();
        if !shown && std::mem::take(&mut state.pulled) {
            state.shots = state.shots.wrapping_add(1);
        }
    }
    later::flush();
}

/// Turns each turret toward the authority's aim for `dt` seconds, or with `None` all the way.
pub fn turn_turrets(rig: &Rig, told: Told, dt: Option<f32>) {
    for (name, turret) in members::<crate::turret::Turret>(rig) {
        let aim = turret.role.borrow().state.aim;
        if let Some(Reading::Turret(wanted)) = told(name, &Reading::Turret(aim)) {
            turret.role.borrow_mut().state.aim = dt.map_or(wanted, |dt| ease_aim(aim, wanted, dt));
        }
    }
}

fn capture_role<R: Shared>(rig: &Rig, entries: &mut Vec<Entry>) {
    for (name, member) in members::<R>(rig) {
        entries.extend(read(&member).map(|reading| (name, reading)));
    }
}

fn impose_role<R: Shared>(rig: &Rig, told: Told) {
    for (name, member) in members::<R>(rig) {
        for wanted in read(&member).filter_map(|own| told(name, &own)) {
            if let Reading::Enabled(enabled) = wanted {
                member.link.enabled.set(enabled);
                R::changed(&member, "enabled");
            } else {
                member.role.borrow_mut().write(wanted);
                member.role.borrow_mut().clamp();
                R::changed(&member, R::PROPERTY);
            }
            member.link.wake();
        }
    }
}

fn read<R: Shared>(member: &Member<R>) -> impl Iterator<Item = Reading> {
    let own = member.role.borrow().read();
    let own = own
        .into_iter()
        .map(|reading| without_effects(&member.link, reading));
    own.chain([Reading::Enabled(member.link.enabled.get())])
}

/// The body's own entry, which tells a restore from a hit.
fn era_of(rig: &Rig) -> Entry {
    (Name::of(""), Reading::Era(condition::era(rig)))
}

fn condition_of(section: &Section) -> Reading {
    let Condition {
        health,
        gone,
        systems,
    } = section.condition();
    without_effects(
        section.link(),
        Reading::Condition {
            health,
            gone,
            systems,
        },
    )
}

/// A replica's own parts apply their effects, and would do so twice to a value that includes them.
fn without_effects(link: &Link, mut reading: Reading) -> Reading {
    let bases = || {
        let noted = link.id().map(notes::noted).unwrap_or_default();
        noted.into_iter().filter_map(|property| {
            let base: f64 = notes::base(link.id()?, &property).try_to().ok()?;
            Some((property, base))
        })
    };
    match &mut reading {
        Reading::Force { settings, .. } => {
            for (property, base) in bases() {
                let (field, axis) = property.split_once(':').unwrap_or((&property, ""));
                let number = match (field, ["x", "y", "z"].iter().position(|&it| it == axis)) {
                    ("force_scale", _) => &mut settings.scale,
                    ("force", Some(axis)) => &mut settings.force[axis],
                    ("torque", Some(axis)) => &mut settings.torque[axis],
                    ("point", Some(axis)) => &mut settings.point[axis],
                    _ => continue,
                };
                *number = base as f32;
            }
        }
        Reading::Pad { settings } => {
            for (property, base) in bases() {
                let number = match property.as_str() {
                    "hover_height" => &mut settings.hover_height,
                    "sheet_rate" => &mut settings.sheet_rate,
                    "sheet_speed" => &mut settings.sheet_speed,
                    "reach_variation" => &mut settings.reach_variation,
                    _ => continue,
                };
                *number = base as f32;
            }
        }
        Reading::Condition {
            systems: Some(systems),
            ..
        } => {
            for (property, base) in bases() {
                match property.as_str() {
                    "engine_power" => systems.power.engines = base,
                    "shield_power" => systems.power.shields = base,
                    "weapon_power" => systems.power.weapons = base,
                    _ => {}
                }
            }
        }
        _ => {}
    }
    reading
}

/// The members of one kind, but for those that each peer simulates for itself.
fn members<R: Shared>(rig: &Rig) -> Vec<(Name, Rc<Member<R>>)> {
    let members = R::roster(rig).all();
    let shared = members.iter().filter(|it| !it.link.on_all_peers.get());
    shared
        .filter_map(|it| Some((name_of(&it.link, rig)?, Rc::clone(it))))
        .collect()
}

/// Each comes before those that are attached to it, since that is how nodes enter the tree.
fn sections(rig: &Rig) -> Vec<(Name, Section)> {
    let structure = &rig.crew.structure;
    if structure
        .hull()
        .is_some_and(|hull| hull.link.on_all_peers.get())
    {
        return Vec::new();
    }
    let (hulls, parts) = (structure.ships.all(), structure.parts.all());
    let hulls = hulls.iter().cloned().map(Section::Hull);
    let sections = hulls.chain(parts.iter().cloned().map(Section::Part));
    sections
        .filter_map(|it| Some((name_of(it.link(), rig)?, it)))
        .collect()
}

/// A node goes by its path from the body. A name that Godot made up differs from peer to peer, so
/// the node's index stands in for it.
fn name_of(link: &Link, rig: &Rig) -> Option<Name> {
    if link.name.get().is_none() {
        let nodes = upward(Some(link.node()?.upcast::<Node>()));
        let steps = nodes.take_while(|node| node.instance_id() != rig.body_id());
        let steps = steps.map(|node| match node.get_name().to_string() {
            name if name.starts_with('@') => format!("@{}/", node.get_index()),
            name => name + "/",
        });
        link.name.set(Some(Name::of(&steps.collect::<String>())));
    }
    link.name.get()
}
