//! Making and breaking the link between two ports. Each of the two holds all of it, as it sees it.

use godot::global::Error;
use godot::prelude::*;
use pintle_core::damage::FASTEST_PUSH;
use pintle_core::devices::dock::{Dock, Seating};
use pintle_core::property::{SETTING, Value};
use pintle_core::ship::{Argument, Happening, Id};

use super::Docks;
use super::cluster::{Cluster, reachable};
use super::port::{Port, note_paths};
use crate::engine::{find, id_of};
use crate::runtime::{Context, Member, signal};

/// Ports that a script docks are drawn together from this many m. From further, the ship jumps.
const REACH: f32 = 2.0;

/// What a port has to do with another.
#[derive(Clone, Copy)]
enum Link {
    None,
    Docked(Id, Seating),
    /// It has been let go, and is yet to be pushed off at this many m/s.
    Leaving(Id, f32),
}

/// Docks two ports, as `ShipDock.dock` does.
pub fn dock(cx: &Context, own: Id, other: Id) -> Result<(), Error> {
    let docks = cx.service::<Docks>();
    let ports = docks.port(cx, own).zip(docks.port(cx, other));
    let (own, other) = ports.ok_or(Error::ERR_UNAVAILABLE)?;
    // A partner that has been lost since the last step is let go first.
    docks.check(cx, &own);
    docks.check(cx, &other);
    if own.partner(cx) == Some(other.id) {
        return Ok(());
    }
    docks.admit(cx, &own, &other)?;
    if !own.is_local() {
        return Err(Error::ERR_UNAUTHORIZED);
    }
    docks.link(cx, &own, &other, measure(cx, &own, &other));
    Ok(())
}

/// How `other` is held to begin with.
fn measure(cx: &Context, own: &Port, other: &Port) -> Seating {
    let reach = own.read(cx, |it| it.capture.distance).max(REACH);
    let seating = own.seating_of(other).filter(|it| it.is_within(reach));
    seating.unwrap_or_default()
}

/// Lets a port's partner go, as `ShipDock.release` does. A refusal is logged.
pub fn release(cx: &Context, member: &Member, speed: f64) {
    let docks = cx.service::<Docks>();
    let port = docks.port(cx, member.id);
    let speed = (SETTING.within(0.0, FASTEST_PUSH)).quantity(&Value::Double(speed));
    let partner = member.read_as::<Dock, _>(cx, |it| it.partner).flatten();
    match (speed, partner) {
        (Err(cause), _) => member.refuse(cx, format_args!("release: speed {cause}")),
        (_, None) => {}
        _ if port.is_some_and(|it| !it.is_local()) => {
            member.refuse(
                cx,
                "it cannot release, since another peer is its body's authority",
            );
        }
        (Ok(speed), Some(partner)) => docks.let_go(cx, member.id, partner, speed as f32),
    }
}

impl Docks {
    /// Why two ports cannot dock, if so.
    pub(super) fn admit(&self, cx: &Context, own: &Port, other: &Port) -> Result<(), Error> {
        let both = [own, other];
        if own.rig.id == other.rig.id {
            Err(Error::ERR_INVALID_PARAMETER)
        } else if both.iter().any(|it| it.partner(cx).is_some()) {
            Err(Error::ERR_ALREADY_IN_USE)
        } else if !both.iter().all(|it| it.read(cx, |it| it.is_working()))
            || own.space().is_none_or(|it| Some(it) != other.space())
        {
            Err(Error::ERR_UNAVAILABLE)
        } else if own.is_local() != other.is_local() {
            Err(Error::ERR_UNAUTHORIZED)
        } else if (reachable(cx, self, &own.rig).0.iter()).any(|it| it.id == other.rig.id) {
            Err(Error::ERR_CYCLIC_LINK)
        } else {
            Ok(())
        }
    }

    pub(super) fn link(&self, cx: &Context, own: &Port, other: &Port, seating: Seating) {
        self.tell(cx, own.id, Link::Docked(other.id, seating));
        self.tell(cx, other.id, Link::Docked(own.id, seating.reversed()));
        self.overlaps.allow(cx, &own.rig, &other.rig);
    }

    fn let_go(&self, cx: &Context, own: Id, other: Id, speed: f32) {
        self.tell(cx, own, Link::Leaving(other, speed));
        if self.peek(cx, other, |it| it.partner) == Some(own) {
            self.tell(cx, other, Link::Leaving(own, speed));
        }
    }

    /// Looks at a port that may be out of the tree.
    fn peek(&self, cx: &Context, id: Id, look: fn(&Dock) -> Option<Id>) -> Option<Id> {
        self.member(cx, id)?.read_as::<Dock, _>(cx, |it| look(it))?
    }

    fn member(&self, cx: &Context, id: Id) -> Option<std::rc::Rc<Member>> {
        (self.port(cx, id)).map_or_else(|| Member::find(id), |it| it.rig.member(cx, id))
    }

    /// Gives one port its side of a link, and queues its signals.
    fn tell(&self, cx: &Context, id: Id, link: Link) -> Option<()> {
        let (member, before) = (self.member(cx, id)?, self.peek(cx, id, |it| it.partner));
        let (partner, seating, former, speed) = match link {
            Link::None => Default::default(),
            Link::Docked(partner, seating) => (Some(partner), seating, None, 0.0),
            Link::Leaving(former, speed) => (None, Seating::default(), Some(former), speed),
        };
        member.adjust_as::<Dock>(cx, |port| {
            port.partner = partner;
            // What a save or a peer has just said of this port is taken up in its own turn.
            if !port.unlinked {
                (port.seating, port.former, port.release_speed) = (seating, former, speed);
                note_paths(port);
            }
        });
        if let Some(port) = self.port(cx, id).filter(|_| before.or(partner).is_some()) {
            self.dissolve(cx, &port.rig);
        }
        if before != partner && before.is_some() {
            signal(cx, id, Happening::Signal("released", Argument::None));
        }
        if before != partner && partner.is_some() {
            signal(
                cx,
                id,
                Happening::Signal("docked", Argument::Object(partner)),
            );
        }
        Some(())
    }

    /// Ends a link that cannot last, or is over.
    pub(super) fn check(&self, cx: &Context, port: &Port) {
        let (partner, former) = port.read(cx, |it| (it.partner, it.former));
        let other = partner.or(former).and_then(|it| self.port(cx, it));
        if let Some(partner) = partner {
            let sound = other.filter(|other| {
                other.partner(cx) == Some(port.id)
                    && other.rig.id != port.rig.id
                    && other.space() == port.space()
                    && other.is_local() == port.is_local()
                    && [port, other]
                        .iter()
                        .all(|it| it.read(cx, |it| it.is_working()))
            });
            let Some(other) = sound else {
                return self.let_go(cx, port.id, partner, 0.0);
            };
            let stale = self
                .cluster(cx, port.rig.id)
                .is_some_and(|it| !it.is_current(port));
            if stale {
                self.dissolve(cx, &port.rig);
            }
            if !port.is_local() {
                // The ships may be handed over to this peer as they lie.
                let seating = measure(cx, port, &other);
                port.adjust(cx, |it| it.seating = seating);
            }
        } else if former.is_some() {
            let lingers = other.is_some_and(|other| {
                let capture = port
                    .read(cx, |it| it.capture)
                    .with(other.read(cx, |it| it.capture));
                port.read(cx, |it| it.release_speed > 0.0)
                    || self.overlaps.has(cx, port.rig.id, other.rig.id)
                    || port
                        .seating_of(&other)
                        .is_some_and(|it| !capture.is_clear_of(&it))
            });
            if !lingers {
                self.tell(cx, port.id, Link::None);
            }
        }
    }

    /// Takes up the paths that a save or another peer has given a port. It takes no port from a
    /// third ship: if that is restored too, the later of the two makes the link.
    pub(super) fn relink(&self, cx: &Context, port: &Port) {
        let Some(told) = port.read(cx, |it| it.unlinked.then(|| it.device.clone())) else {
            return;
        };
        port.adjust(cx, |it| it.unlinked = false);
        let at = |path: &str, known: Option<Id>| {
            let path = Some(path).filter(|it| !it.is_empty())?;
            let found = find::<Node>(port.id)?.get_node_or_null(path);
            self.port(cx, found.map(|it| id_of(&it)).or(known)?)
        };
        let wanted = at(&told.partner_path, told.partner);
        if let Some(other) = wanted.as_ref().filter(|it| Some(it.id) == told.partner) {
            return self.link(cx, port, other, told.seating);
        }
        self.tell(cx, port.id, Link::None);
        if let Some(other) = told
            .partner
            .filter(|&it| self.peek(cx, it, |it| it.partner) == Some(port.id))
        {
            self.tell(cx, other, Link::None);
        }
        if let Some(other) = wanted.filter(|it| self.admit(cx, port, it).is_ok()) {
            self.link(cx, port, &other, told.seating);
        } else if let Some(other) = at(&told.former_path, told.former) {
            self.tell(cx, port.id, Link::Leaving(other.id, told.release_speed));
            self.overlaps.allow(cx, &port.rig, &other.rig);
        }
    }

    /// Gives the push of a release, if one is due.
    pub(super) fn push_off(&self, cx: &Context, port: &Port) -> Option<()> {
        let (former, speed) = port.read(cx, |it| (it.former, it.release_speed));
        let former = former.filter(|_| speed > 0.0)?;
        port.adjust(cx, |it| it.release_speed = 0.0);
        let other = self.port(cx, former)?;
        if other.read(cx, |it| it.former) == Some(port.id) {
            other.adjust(cx, |it| it.release_speed = 0.0);
        }
        let near = port.space()? == other.space()? && port.is_local() && other.is_local();
        let way = -port.frame().filter(|_| near)?.rotation.z_axis;
        let sides = [port, &other].map(|it| Cluster::around(cx, self, &it.rig));
        sides[0].push_off(cx, &sides[1], way * speed)
    }
}
