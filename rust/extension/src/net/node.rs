//! The ShipReplicator class.

use std::collections::BTreeMap;
use std::rc::Rc;

use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::devices::replicator::Replicator;

use super::{Dispatch, Link, handover};
use crate::nodes::{Registered, add_property, call, from_variant, inspect, ship_node};
use crate::runtime::{Behaviour, Context, Guarded, Member, Rig};

ship_node! {
    /// Shares the [PhysicsBody3D] above with the other peers of a multiplayer game.
    ///
    /// The body's multiplayer authority simulates the ship. On every other peer it is a replica
    /// that follows smoothly, with the same forces, drives, weapons, health, lost parts and pieces.
    /// The peer that is its [member pilot_peer] flies it by its inputs, and predicts it.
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
        add_property::<Self>(
            &PropertyInfo::new_export::<VarDictionary>("value_rates"),
            "How many times a second each of [member named_values] is checked, by its name. \
             The rest go by [member value_rate]. Reading it gives a copy, so assign it whole.",
            |cx, member| {
                let mut rates = VarDictionary::new();
                for (name, rate) in member.behaviour::<Sharing>()?.value_rates.get(cx).iter() {
                    rates.set(&name.to_variant(), &rate.to_variant());
                }
                Some(rates.to_variant())
            },
            |cx, member, value| {
                let rates = rates(value).ok_or("must give each name a rate in Hz")?;
                (member.behaviour::<Sharing>()).map(|it| it.value_rates.replace(cx, rates));
                Ok(())
            },
        );
    }
}

fn rates(value: &Variant) -> Option<Vec<(String, f32)>> {
    let entry = |(name, rate): (Variant, Variant)| {
        let name = name.try_to_relaxed::<GString>().ok()?.to_string();
        let rate = from_variant(&rate).number().filter(|it| it.is_finite())?;
        (rate >= 0.0).then(|| (name.trim().to_owned(), rate.clamp(0.1, 1000.0) as f32))
    };
    let rates = value.try_to::<AnyDictionary>().ok()?;
    rates.iter_shared().map(entry).collect()
}

#[godot_api]
impl ShipReplicator {
    /// The body's multiplayer authority has become [param peer_id]. It is emitted on every peer.
    #[signal]
    fn authority_changed(peer_id: i64);

    /// [member pilot_peer] has become [param peer_id]. It is emitted on every peer.
    #[signal]
    fn pilot_changed(peer_id: i64);

    /// A hit on this peer did nothing, because another peer simulates the ship. [param target] is
    /// the [ShipPart] or [ModularShip] that was struck. See [member accept_hits].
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

    /// Sets whether this peer, while it is the authority, sends the ship to [param peer_id]. With
    /// 0 it sets that for all peers that have no setting of their own. The pilot is always sent it.
    #[func(gd_self)]
    fn set_visibility_for(this: Gd<Self>, peer_id: i64, visible: bool) {
        call(&this, |cx, member| {
            match (i32::try_from(peer_id), member.behaviour::<Sharing>()) {
                (Ok(peer @ 0..), Some(it)) => _ = it.visibility.get_mut(cx).insert(peer, visible),
                _ => member.refuse(
                    cx,
                    format_args!("set_visibility_for: {peer_id} is no peer id"),
                ),
            }
        });
    }

    /// Whether this peer is the [member pilot_peer], and flies the ship ahead of its authority.
    #[func]
    fn is_predicted(&self) -> bool {
        inspect(self, |cx, member| Some(member.rig(cx)?.predicted.get()))
    }

    /// How far the authority's last word moved the predicted ship, in m. It is 0 if the two agreed.
    #[func]
    fn get_prediction_error(&self) -> f32 {
        inspect(self, |cx, member| {
            let link = member.rig(cx)?.find_companion::<Link>(cx)?;
            link.predictor.get(cx).as_ref().map(|it| it.error)
        })
    }

    /// Whether another peer simulates the body, as of the last physics step or handover. That is
    /// so for a predicted ship too.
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
    pub value_rates: Guarded<Vec<(String, f32)>>,
    /// By peer, with 0 for the rest.
    pub visibility: Guarded<BTreeMap<i32, bool>>,
}

impl Sharing {
    /// Whether the game lets `peer` see the ship.
    pub fn shows(&self, cx: &Context, peer: i32) -> bool {
        let visibility = self.visibility.get(cx);
        (visibility.get(&peer).or(visibility.get(&0))).is_none_or(|it| *it)
    }
}

impl Behaviour for Sharing {
    fn joined(&self, cx: &Context, _: &Member, rig: &Rc<Rig>) {
        rig.companion::<Link>(cx);
        rig.companion::<Dispatch>(cx);
    }

    fn left(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        rig.companion::<Link>(cx).dismiss(cx, rig, member.id);
    }
}
