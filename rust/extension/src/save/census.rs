//! A ship's Pintle nodes, each under a path that is the same in every copy of the ship.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use super::records::{self, Saved};
use crate::damage::condition;
use crate::damage::section::Section;
use crate::rig::Rig;

/// Nodes by path.
pub type Ids = BTreeMap<String, InstanceId>;

pub struct Census {
    pub ids: Ids,
    /// In the order in which damage is restored.
    pub sections: Vec<(String, Section)>,
    /// All the rest.
    pub members: Vec<(String, Rc<dyn Saved>)>,
}

impl Census {
    /// None while only some of the ship is in the tree.
    pub fn take(rig: &Rig) -> Option<Self> {
        let mut paths = paths(rig)?;
        let ids = paths.iter().map(|(id, path)| (path.clone(), *id)).collect();
        let sections = condition::sections(rig).into_iter();
        let sections = sections.filter_map(|it| Some((paths.remove(&it.link().id()?)?, it)));
        let sections = sections.collect();
        let members = records::members(rig).into_iter();
        let members = members.filter_map(|it| Some((paths.remove(&it.link().id()?)?, it)));
        Some(Self {
            ids,
            sections,
            members: members.collect(),
        })
    }

    /// Each node's class, by path.
    pub fn classes(&self) -> BTreeMap<&str, &str> {
        let sections = self.sections.iter().map(|(path, section)| match section {
            Section::Part(_) => (path.as_str(), "ShipPart"),
            Section::Hull(_) => (path.as_str(), "ModularShip"),
        });
        let members = self.members.iter();
        sections
            .chain(members.map(|(path, member)| (path.as_str(), member.capture().class())))
            .collect()
    }
}

/// Godot names a node that has no name after a global counter, as `@ShipPart@712`. In a path, the
/// count is among its like siblings instead.
fn paths(rig: &Rig) -> Option<HashMap<InstanceId, String>> {
    let mut paths = HashMap::new();
    let mut pending = vec![(rig.body()?.clone().upcast::<Node>(), String::new())];
    while let Some((parent, prefix)) = pending.pop() {
        let mut unnamed: HashMap<String, usize> = HashMap::new();
        for child in parent.get_children().iter_shared() {
            if child.clone().try_cast::<PhysicsBody3D>().is_ok() {
                continue;
            }
            if !child.is_inside_tree() {
                return None;
            }
            let mut name = child.get_name().to_string();
            if name.starts_with('@') {
                let class = child.get_class().to_string();
                let count = unnamed.entry(class.clone()).or_default();
                *count += 1;
                name = format!("@{class}@{count}");
            }
            if rig.crew.everyone.includes(child.instance_id()) {
                paths.insert(child.instance_id(), format!("{prefix}{name}"));
            }
            if child.get_child_count() > 0 {
                pending.push((child, format!("{prefix}{name}/")));
            }
        }
    }
    Some(paths)
}
