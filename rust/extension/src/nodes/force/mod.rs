//! The ForceNode class.

mod listing;
mod named;

use std::rc::Rc;

use godot::classes::PhysicsBody3D;
use godot::prelude::*;
use pintle_core::devices::force::{Force, Space};
use pintle_core::ship::Happening;

pub(super) use named::sample;

use super::{Registered, call, on_main_thread, ship_node};
use crate::engine::{describe, object_argument};
use crate::runtime::{Behaviour, Context, Member, Rig};
use listing::Listing;
use named::NamedValues;

ship_node! {
    /// A force and a torque on the [RigidBody3D] above, applied by every physics step.
    ///
    /// Use it for a thruster, a fan or the wind on a sail. It acts where the node stands, at any
    /// depth beneath the body, and a body can carry any number.
    pub struct ForceNode(Force, Following), switchable;
}

impl Registered for ForceNode {}

#[godot_api]
impl ForceNode {
    /// In this node's own frame, which moves and turns with the body.
    #[constant]
    const SPACE_LOCAL: i64 = Space::Local as i64;
    /// In the world's frame.
    #[constant]
    const SPACE_WORLD: i64 = Space::World as i64;

    /// The factor now on the force, for flames and sound: [member force_scale] times the named
    /// value, or 0 while the node is inactive or dry. If it is [member allocated], that is multiplied by
    /// its throttle as of the last step, and by the ship's engine power and boost.
    #[func(gd_self)]
    fn get_output(this: Gd<Self>) -> f32 {
        let output = call(&this, |cx, member| {
            let name = member.read_as::<Force, _>(cx, |it| it.scale_value.clone())?;
            let followed = if name.is_empty() {
                1.0
            } else {
                named::read(cx, member.id, &name)
            };
            let thrust = member.rig(cx)?.ship.get(cx).power().thrust;
            member.read_as::<Force, _>(cx, |it| {
                it.is_working().then(|| it.output(followed, thrust))
            })?
        });
        output.flatten().unwrap_or_default()
    }

    /// What acts on `body`, a [PhysicsBody3D], in world axes: `{applied, force, torque, forces}`.
    ///
    /// `force` (N) and `torque` (N·m, about the centre of mass) are the sums. `forces` holds a
    /// `{node, force, torque, point}` for each active ForceNode at its current value, and for each
    /// other Pintle node as of the last step. `applied` is false for a body that is static,
    /// kinematic, frozen or simulated by another peer.
    #[func]
    fn get_forces(body: Variant) -> VarDictionary {
        let listing = on_main_thread("ForceNode", |cx| {
            let body =
                object_argument::<PhysicsBody3D>(&body).and_then(|it| it.ok_or("is null".into()));
            let refuse =
                |cause: &String| cx.error(format!("ForceNode.get_forces: the body {cause}."));
            let body = body.inspect_err(refuse).ok()?;
            Listing::of(cx, &body)
        });
        listing.flatten().unwrap_or_default().to_dictionary()
    }
}

/// A force's behaviour: following a named value.
#[derive(Default)]
struct Following;

impl Behaviour for Following {
    fn joined(&self, cx: &Context, member: &Member, _: &Rc<Rig>) {
        self.changed(cx, member, "scale_value");
    }

    fn changed(&self, cx: &Context, member: &Member, name: &str) {
        let is_named = || member.read_as::<Force, _>(cx, |it| !it.scale_value.is_empty());
        if let Some(rig) = member.rig(cx).filter(|_| name == "scale_value")
            && (is_named() == Some(true) || rig.find_companion::<NamedValues>(cx).is_some())
        {
            NamedValues::invalidate(cx, &rig);
        }
    }

    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        if what == Happening::Unapplied {
            let node = describe(member.id);
            cx.warn(format!(
                "{node} is not applied: its body is static, kinematic or frozen."
            ));
        }
    }
}
