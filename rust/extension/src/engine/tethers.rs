//! Finding the bodies that joints tie to a craft.
//!
//! Godot lists no body's joints, and announces no new one. But a working `Joint3D` listens to the
//! `tree_exiting` of both its bodies, and connections can be listed from either end.

use godot::classes::physics_server_3d::{BodyMode, BodyParameter};
use godot::classes::{Joint3D, PhysicsBody3D, PhysicsServer3D};
use godot::prelude::*;
use pintle_core::ship::Id;

use super::{ToCore, find, id_of};

/// How long a survey holds, in s.
const SHELF_LIFE: f32 = 0.1;

/// A body of more than this many times the craft's mass is what the craft is moored to.
const HEAVIEST: f32 = 10.0;

/// A survey stops at this many bodies.
const MOST: usize = 256;

/// A craft's cargo: the loose bodies that are jointed to it, or to each other and then to it.
#[derive(Default)]
pub struct Tethers {
    /// The craft, and then its cargo.
    bodies: Vec<Id>,
    /// Since the last survey, in s.
    age: f32,
}

impl Tethers {
    pub fn age(&mut self, dt: f32) {
        self.age += dt;
    }

    /// Whether `other` is cargo. One that a pad has only just met may have only just been tied on.
    pub fn hold(&mut self, craft: &Gd<PhysicsBody3D>, other: Id, just_met: bool) -> bool {
        let doubtful = just_met && self.age > 0.0 && !self.bodies.contains(&other);
        if doubtful || self.age > SHELF_LIFE || self.bodies.is_empty() {
            self.survey(craft);
        }
        self.bodies.contains(&other)
    }

    fn survey(&mut self, craft: &Gd<PhysicsBody3D>) {
        self.age = 0.0;
        self.bodies.clear();
        self.bodies.push(id_of(craft));
        let heaviest = HEAVIEST * loose_mass(craft).unwrap_or(0.0);
        let mut index = 0;
        while let Some(&id) = self.bodies.get(index).filter(|_| index < MOST) {
            index += 1;
            let Some(body) = find::<PhysicsBody3D>(id) else {
                continue;
            };
            for listener in body
                .get_signal_connection_list("tree_exiting")
                .iter_shared()
            {
                let Some(joint) = joint_of(&listener) else {
                    continue;
                };
                let ends = joint.get_incoming_connections();
                for end in ends.iter_shared().filter_map(|it| end_of(&it)) {
                    if !self.bodies.contains(&id_of(&end))
                        && loose_mass(&end).is_some_and(|mass| mass <= heaviest)
                    {
                        self.bodies.push(id_of(&end));
                    }
                }
            }
        }
    }
}

fn joint_of(connection: &VarDictionary) -> Option<Gd<Joint3D>> {
    let callable = connection.get("callable")?.try_to::<Callable>().ok()?;
    // The engine's own connections are custom callables, and those of a joint's script are not.
    find(
        callable
            .object_id()
            .filter(|_| callable.is_custom())?
            .to_core(),
    )
}

fn end_of(connection: &VarDictionary) -> Option<Gd<PhysicsBody3D>> {
    let signal = connection.get("signal")?.try_to::<Signal>().ok()?;
    find(
        signal
            .object_id()
            .filter(|_| signal.name() == "tree_exiting")?
            .to_core(),
    )
}

/// In kg, if forces move the body.
fn loose_mass(body: &Gd<PhysicsBody3D>) -> Option<f32> {
    let (server, rid) = (PhysicsServer3D::singleton(), body.get_rid());
    matches!(
        server.body_get_mode(rid),
        BodyMode::RIGID | BodyMode::RIGID_LINEAR
    )
    .then(|| {
        server
            .body_get_param(rid, BodyParameter::MASS)
            .try_to()
            .ok()
    })?
}
