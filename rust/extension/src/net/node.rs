//! The ShipReplicator class.

use std::rc::Rc;

use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::devices::replicator::Replicator;

use super::{Link, handover};
use crate::nodes::{Registered, add_property, call, inspect, ship_node};
use crate::runtime::{Behaviour, Context, Guarded, Member, Rig};

ship_node! {
    /// Shares the [PhysicsBody3D] above with the other peers of a multiplayer game.
    ///
    /// The body's multiplayer authority simulates the ship. On every other peer it is a frozen
    /// replica that follows smoothly, with the same forces, drives, weapons, health and lost parts.
    /// The body needs the same path on every peer.
    pub struct ShipReplicator(Replicator, Sharing);
}

impl Registered for ShipReplicator {
    fn add_own_properties() {
        add_property::<Self>(
            &PropertyInfo::new_export::<PackedStringArray>("named_values"),
            "The game's own numbers and booleans to send. A name such as `throttle` is a property \
             or metadata of this node or the nearest ancestor that has it. `Wing:flap` is one of \
             the node at that path from the body. Every peer needs the same list.",
            |cx, member| {
                Some(
                    member
                        .behaviour::<Sharing>()?
                        .named_values
                        .get(cx)
                        .to_variant(),
                )
            },
            |cx, member, value| {
                let names = value
                    .try_to_relaxed()
                    .map_err(|_| "must be an array of strings")?;
                member
                    .behaviour::<Sharing>()
                    .map(|it| it.named_values.replace(cx, names));
                Ok(())
            },
        );
    }
}

#[godot_api]
impl ShipReplicator {
    /// The body's multiplayer authority has become [param peer_id]. It is emitted on every peer.
    #[signal]
    fn authority_changed(peer_id: i64);

    /// A hit on this peer did nothing, because another peer simulates the ship. [param target] is
    /// the [ShipPart] or [ModularShip] that was struck. Report it to the authority from here.
    #[signal]
    fn hit_ignored(target: Gd<Node3D>, amount: f64, source: Variant);

    /// Makes [param peer_id] the multiplayer authority of the body and all beneath it, on every
    /// peer, including those that join later. The ship flies on at the same velocity. Only the
    /// present authority and the server may call this.
    #[func(gd_self)]
    fn hand_over(this: Gd<Self>, peer_id: i64) -> Error {
        let outcome = call(&this, |cx, member| {
            let (error, cause) = handover::hand_over(cx, member, peer_id).err()?;
            member.refuse(cx, format_args!("hand_over: {cause}"));
            Some(error)
        });
        outcome.map_or(Error::ERR_UNAVAILABLE, |error| error.unwrap_or(Error::OK))
    }

    /// Whether the body is a replica on this peer, as of the last physics step or handover.
    #[func]
    fn is_replica(&self) -> bool {
        inspect(self, |cx, member| {
            Some(member.rig(cx)?.find_companion::<Link>(cx)?.is_following(cx))
        })
    }
}

/// A replicator's behaviour.
#[derive(Default)]
pub(super) struct Sharing {
    pub named_values: Guarded<PackedStringArray>,
}

impl Behaviour for Sharing {
    fn joined(&self, cx: &Context, _: &Member, rig: &Rc<Rig>) {
        rig.companion::<Link>(cx);
    }

    fn left(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        rig.companion::<Link>(cx).dismiss(cx, rig, member.id);
    }
}
