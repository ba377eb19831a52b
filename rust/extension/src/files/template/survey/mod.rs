//! Reads a ship's nodes into a blueprint, as they would be if nothing had happened to it.

mod properties;
mod sample;
mod undamaged;

use std::fmt::Display;
use std::rc::Rc;

use fnv::FnvHashMap;
use godot::classes::{CollisionObject3D, CollisionShape3D, PhysicsBody3D};
use godot::prelude::*;
use pintle_core::formats::template::{
    self, Blueprint, Class, Event, Excerpt, Kind, MAX_DEPTH, Role, SCENE, Source, Warnings,
};
use pintle_core::ship::Id;

use super::imports::Imports;
use crate::damage::effect::effects_of;
use crate::damage::separation::subtree;
use crate::engine::{find, id_of, is};
use crate::runtime::{Context, Member, Rig, member_of};
use crate::scan::{self, Layout};
use sample::Sample;
use undamaged::Whole;

struct Survey<'a> {
    cx: &'a mut Context,
    whole: Whole,
    blueprint: Blueprint,
    /// Each of the blueprint's nodes, with its path.
    nodes: Vec<(Id, String)>,
    /// What has become of each resource so far.
    sources: FnvHashMap<Id, Option<Source>>,
    imports: Imports,
    /// By the name of a class, or the path of a scene.
    samples: FnvHashMap<String, Rc<Sample>>,
    warnings: &'a mut Warnings,
}

/// The design of `body`. A getter is a user's code, so nodes are held by their ids throughout.
pub fn survey(cx: &mut Context, body: Id, warnings: &mut Warnings) -> Blueprint {
    let mut survey = Survey {
        whole: Whole::of(cx, body),
        cx,
        blueprint: Blueprint::default(),
        nodes: Vec::new(),
        sources: FnvHashMap::default(),
        imports: Imports::default(),
        samples: FnvHashMap::default(),
        warnings,
    };
    survey.add(body, None, 0);
    let ids = survey.nodes.iter().map(|it| it.0);
    let indices: FnvHashMap<_, _> = ids.zip(0..).collect();
    for (index, (id, path)) in survey.nodes.clone().into_iter().enumerate() {
        survey.add_effects(id, index, &path, &indices);
    }
    survey.report_freed(body, &indices);
    survey.blueprint
}

impl Survey<'_> {
    #[track_caller]
    fn warn(&mut self, place: &str, cause: impl Display) {
        self.warnings
            .add(0, format_args!("{}: {cause}", Excerpt(place)));
    }

    fn add(&mut self, id: Id, parent: Option<usize>, depth: usize) -> Option<()> {
        // One level too many is kept, so that the ship is refused and not cut short.
        let node = find::<Node>(id)
            .filter(|it| depth <= MAX_DEPTH + 1 && (depth == 0 || !it.is_queued_for_deletion()))?;
        let (name, class_name) = (
            self.whole.name(self.cx, &node),
            node.get_class().to_string(),
        );
        let path = match parent.and_then(|it| self.nodes.get(it)) {
            None => ".".to_owned(),
            Some((_, above)) if above == "." => name.clone(),
            Some((_, above)) => format!("{above}/{name}"),
        };
        let is_root = parent.is_none();
        if !is_root && is::<PhysicsBody3D>(&node) {
            self.warn(
                &path,
                "another body is left out, with all that is beneath it",
            );
            return None;
        }
        let scene = Some(node.get_scene_file_path().to_string());
        let scene = scene.filter(|it| it.starts_with("res://") && !is_root && is_sealed(&node));
        let own = Class::named(if scene.is_some() { SCENE } else { &class_name });
        let stand_in = match is_root {
            true => "RigidBody3D",
            false if is::<Node3D>(&node) => "Node3D",
            false => "Node",
        };
        let class = own.or(Class::named(stand_in))?;
        // The shapes of an area would become the ship's.
        let keeps_shapes = is_root || !is::<CollisionObject3D>(&node);
        let mut description = template::Node::new(Kind::Stated(class), parent);
        description.name = match name.is_empty() || name.starts_with('@') {
            true if is_root => "Ship".to_owned(),
            true => String::new(),
            false => name,
        };
        if class.role == Role::Placed {
            description.transform = self.whole.transform(self.cx, id).unwrap_or_default();
        }
        if own.is_some() || is_root {
            description.values = self.node_values(id, class, scene.as_deref(), &path);
        }
        if own.is_none() {
            self.warn(&path, format_args!("this {class_name} is left out"));
        }
        let index = self.nodes.len();
        self.blueprint.nodes.push(description);
        self.nodes.push((id, path));
        for child in self
            .whole
            .children(self.cx, id)
            .into_iter()
            .filter(|_| scene.is_none())
        {
            if keeps_shapes || find::<CollisionShape3D>(child).is_none() {
                self.add(child, Some(index), depth + 1);
            }
        }
        if own.is_none() && !is_root && self.nodes.len() == index + 1 {
            self.blueprint.nodes.pop();
            self.nodes.pop();
        }
        Some(())
    }

    fn add_effects(
        &mut self,
        id: Id,
        part: usize,
        path: &str,
        indices: &FnvHashMap<Id, usize>,
    ) -> Option<()> {
        for (_, effect) in effects_of(self.cx, &*Member::find(id)?) {
            if effect.get_script().is_some() {
                self.warn(path, "the script of an effect is left out");
            }
            let effect = effect.bind();
            let aimed =
                (!effect.target.is_empty()).then(|| self.whole.target(self.cx, id, &effect));
            let target = aimed.map(|it| indices.get(&it?).copied());
            let mut event = Event {
                part,
                target: target.flatten(),
                property: effect.property.to_string(),
                operation: effect.kind,
                value: effect.value,
                gradual: effect.gradual,
                message: effect.message.to_string(),
            };
            if target == Some(None) {
                let target = effect.target.to_string();
                let target = Excerpt(&target);
                self.warn(
                    path,
                    format_args!(
                        "an effect on \"{target}\" is left out: that is not in the design"
                    ),
                );
                (event.property, event.operation) = Default::default();
                if event.message.is_empty() {
                    continue;
                }
            }
            self.blueprint.events.push(event);
        }
        Some(())
    }

    /// Warns of the parts that a save of this ship knows and its design does not.
    fn report_freed(&mut self, body: Id, indices: &FnvHashMap<Id, usize>) -> Option<()> {
        let rig = Rig::find(self.cx, body)?;
        let scan = match rig.body() {
            Some(_) => scan::current(self.cx, &rig),
            None => rig.find_companion::<Layout>(self.cx)?.last(self.cx),
        };
        let gone = self.whole.freed_pieces(self.cx);
        for path in &gone {
            self.warn(path, "this part is left out: its piece has been freed");
        }
        for (id, path) in scan
            .missing
            .iter()
            .filter(|it| !indices.contains_key(&it.0))
        {
            if scan.lost.contains(id) {
                self.warn(
                    path,
                    "this part is left out: it was destroyed and has been freed",
                );
            } else if path
                .rsplit('/')
                .next()
                .is_some_and(|it| it.starts_with('@'))
            {
                self.warn(path, "this part had no name and is gone, so a save may mistake its siblings; name your parts");
            }
        }
        Some(())
    }
}

/// Whether an instance of a scene can be carried only as a whole: it has more than a template can
/// say, such as a flame's script, and nothing that flies or collides.
fn is_sealed(root: &Gd<Node>) -> bool {
    let all = subtree(id_of(root));
    let counts = |it: &Gd<Node>| member_of(it).is_some() || is::<CollisionShape3D>(it);
    let is_foreign = |it: &Gd<Node>| {
        it.get_script().is_some() || Class::named(&it.get_class().to_string()).is_none()
    };
    !all.iter().any(counts) && all.iter().any(is_foreign)
}
