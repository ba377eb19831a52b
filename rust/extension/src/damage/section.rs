//! What a part or a hull has on Godot's side.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{Engine, Shape3D};
use godot::prelude::*;
use pintle_core::devices::hull::Hull;
use pintle_core::devices::part::Part;
use pintle_core::property::Value;
use pintle_core::ship::{Happening, Id};

use super::Upkeep;
use super::commit::{commit, on_ship};
use super::effect::Effects;
use crate::engine::{body_above, find};
use crate::runtime::{Behaviour, Context, Guarded, Member, Rig, signal};
use crate::scan::Layout;

/// The behaviour of a ShipPart or a ModularShip.
#[derive(Default)]
pub struct Section {
    pub shape: Guarded<Option<Gd<Shape3D>>>,
    pub effects: Guarded<Effects>,
    /// What `health_changed` and `shield_changed` last said, if they have spoken.
    announced: [Cell<Option<f64>>; 2],
    /// The ModularShip that is connected to `damage_forwarded`.
    receiver: Cell<Option<Id>>,
}

/// A property that has a `_changed` signal.
#[derive(Clone, Copy)]
pub(super) enum Level {
    Health,
    Shield,
}

impl Level {
    /// Queues the signal. It gives the level as of its turn, since an earlier handler may have
    /// changed that again.
    pub fn announce(self, cx: &Context, id: Id) {
        cx.queue(move |cx| {
            if let Some((signal, level)) = Member::find(id).and_then(|it| self.news(cx, &it)) {
                cx.emit(id, signal, vslice![level]);
            }
        });
    }

    fn news(self, cx: &Context, member: &Member) -> Option<(&'static str, f64)> {
        let (name, signal, at_first) = match self {
            Self::Health => ("health", "health_changed", Part::default().health.max),
            Self::Shield => ("shield", "shield_changed", 0.0),
        };
        let level = member.read(cx, |it| it.read(it.find(name)?.0).number())??;
        let said = member.behaviour::<Section>()?.announced[self as usize].replace(Some(level));
        (said.unwrap_or(at_first) != level).then_some((signal, level))
    }
}

impl Behaviour for Section {
    /// On a new ship it arranges that, by the time the body is ready, a copy of a battered ship is
    /// whole and the mass is right.
    fn joined(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        rig.companion::<Layout>(cx)
            .lost
            .get_mut(cx)
            .remove(&member.id);
        rig.companion::<Upkeep>(cx).greet(member, rig);
    }

    fn left(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        if member.read_as::<Part, _>(cx, |part| part.gone) == Some(true) {
            rig.companion::<Layout>(cx)
                .lost
                .get_mut(cx)
                .insert(member.id);
        }
        rig.companion::<Upkeep>(cx).bid_farewell(cx, member);
    }

    fn changed(&self, cx: &Context, member: &Member, name: &str) {
        match (name, member.rig(cx)) {
            ("shape" | "hull_mass", Some(rig)) => rig.reshape(cx),
            ("mass" | "collision_damage", Some(rig)) => Upkeep::request(cx, &rig),
            ("max_health" | "initial_health" | "effects", Some(rig)) => {
                commit(cx, &rig, Variant::nil(), |change, _| {
                    change.reconsider(member.id)
                });
            }
            ("max_health" | "initial_health", None) => Level::Health.announce(cx, member.id),
            _ => {}
        }
    }

    /// Any peer may write `health`, so that a `MultiplayerSynchronizer` can.
    fn intercept(&self, cx: &Context, member: &Member, name: &str, value: &Value) -> bool {
        let Some(health) = value.number().filter(|_| name == "health") else {
            return false;
        };
        if !Engine::singleton().is_editor_hint() {
            on_ship(cx, member, |rig| {
                commit(cx, rig, Variant::nil(), |change, _| {
                    change.set_health(member.id, health)
                });
            });
        }
        true
    }

    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        match what {
            Happening::Changed("shield") => Level::Shield.announce(cx, member.id),
            Happening::ShieldHit(amount) => {
                let id = member.id;
                cx.queue(move |cx| cx.emit(id, "shield_hit", vslice![amount, Variant::nil()]));
            }
            Happening::Changed("separating") => {
                member.rig(cx).inspect(|rig| Upkeep::request(cx, rig));
            }
            _ => signal(cx, member.id, what),
        }
    }

    fn shape(&self, cx: &Context) -> Option<Gd<Shape3D>> {
        self.shape.get(cx).clone()
    }
}

/// Connects a part's `damage_forwarded` to `hull`, and to no other ModularShip.
pub(super) fn wire(part: &Member, hull: Option<Id>) -> Option<()> {
    let former = part.behaviour::<Section>()?.receiver.replace(hull);
    let mut node = (former != hull).then(|| part.node())??;
    let receiver = |id: Option<Id>| Some(find::<Object>(id?)?.callable("apply_forwarded_damage"));
    if let Some(old) = receiver(former).filter(|it| node.is_connected("damage_forwarded", it)) {
        node.disconnect("damage_forwarded", &old);
    }
    let new = receiver(hull).filter(|it| !node.is_connected("damage_forwarded", it))?;
    node.connect("damage_forwarded", &new);
    Some(())
}

/// The node beneath which everything attached to a part or hull lies: for a hull, the body.
pub fn root_of(cx: &Context, section: &Member) -> Option<Gd<Node>> {
    let node = section.node()?.upcast::<Node>();
    let leads = match section.rig(cx) {
        Some(rig) => rig
            .ship
            .get(cx)
            .hull()
            .is_some_and(|it| it.fitting.id == section.id),
        None => section.read_as::<Hull, _>(cx, |_| ()).is_some(),
    };
    Some(body_above(&node).filter(|_| leads).map_or(node, Gd::upcast))
}
