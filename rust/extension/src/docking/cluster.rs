//! The ships that ports join into one.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use pintle_core::body::{Assembly, BodySnapshot, Component, Pose};
use pintle_core::devices::dock::{Dock, Role, port_frame};

use super::port::{Port, note_paths};
use super::{Docks, figures};
use crate::engine::Pins;
use crate::runtime::{Context, Guarded, Rig, Weld, Welded};

/// The least and the most that pins lie from the centre of the body that they hold, in m.
const SPREAD: (f32, f32) = (0.05, 1000.0);

/// How a ship hangs on an earlier one of its cluster.
pub(super) struct Joint {
    /// That one's number.
    holder: usize,
    /// That one's, and then its own.
    ports: [Port; 2],
    /// With the place of the ship on its holder that they were made for.
    pins: Guarded<Option<(Pose, Pins)>>,
}

/// `first` and all the ships that are docked with it, and the joint of each of those.
pub(super) fn reachable(
    cx: &Context,
    docks: &Docks,
    first: &Rc<Rig>,
) -> (Vec<Rc<Rig>>, Vec<Joint>) {
    let (mut rigs, mut joints, mut holder) = (vec![Rc::clone(first)], Vec::new(), 0);
    while let Some(rig) = rigs.get(holder).cloned() {
        for port in rig.ship.get(cx).rack::<Dock>().all() {
            let other = port.partner.and_then(|it| docks.port(cx, it));
            let other = other
                .filter(|it| it.rig.body().is_some() && rigs.iter().all(|rig| rig.id != it.rig.id));
            if let Some((own, other)) = docks.port(cx, port.fitting.id).zip(other) {
                rigs.push(Rc::clone(&other.rig));
                let (ports, pins) = ([own, other], Guarded::default());
                joints.push(Joint {
                    holder,
                    ports,
                    pins,
                });
            }
        }
        holder += 1;
    }
    (rigs, joints)
}

fn mass(rig: &Rig) -> f32 {
    rig.rigid().map_or(0.0, |it| it.get_mass())
}

/// Whether one ship counts for more than another: by its mass, or else by coming first in the tree.
fn outweighs(own: &Rig, other: &Rig) -> bool {
    let bodies = own.body().zip(other.body());
    let is_earlier = || bodies.is_some_and(|(own, other)| other.node.is_greater_than(&own.node));
    mass(own) > mass(other) || mass(own) == mass(other) && is_earlier()
}

pub(super) struct Cluster {
    /// The others go by the first: one that forces cannot move, or else the heaviest.
    pub rigs: Vec<Rc<Rig>>,
    /// For each but the first.
    joints: Vec<Joint>,
    /// Whether forces move each.
    loose: Vec<bool>,
    weld: Rc<Weld>,
    /// The bodies as they were read. The list is kept for its capacity.
    read: Guarded<Vec<BodySnapshot>>,
    /// The physics frame in which they were last held.
    held: Cell<Option<u64>>,
}

impl Cluster {
    /// That of one ship. It does nothing until it [joins](Self::join) them.
    pub fn around(cx: &Context, docks: &Docks, rig: &Rc<Rig>) -> Self {
        let first = reachable(cx, docks, rig).0.into_iter().reduce(|best, it| {
            match [&best, &it].map(|it| figures::is_loose(it)) {
                [true, false] => it,
                [true, true] if outweighs(&it, &best) => it,
                _ => best,
            }
        });
        let (rigs, joints) = reachable(cx, docks, first.as_ref().unwrap_or(rig));
        let body = |it: &Rc<Rig>| (it.id, it.body().map_or(Rid::Invalid, |it| it.rid));
        Self {
            loose: rigs.iter().map(|it| figures::is_loose(it)).collect(),
            weld: Rc::new(Weld {
                bodies: rigs.iter().map(body).collect(),
                kinematic: rigs.iter().any(|it| figures::is_kinematic(it)),
                assembly: Guarded::default(),
            }),
            rigs,
            joints,
            read: Guarded::default(),
            held: Cell::new(None),
        }
    }

    /// Has the ships count as one from here on.
    pub fn join(&self, cx: &Context, docks: &Docks) {
        for (index, rig) in self.rigs.iter().enumerate() {
            rig.weld
                .replace(cx, Some(Welded(Rc::clone(&self.weld), index)));
            rig.wake(cx);
        }
        for Joint { ports, .. } in &self.joints {
            docks.overlaps.allow(cx, &ports[0].rig, &ports[1].rig);
            ports.iter().for_each(|it| it.adjust(cx, note_paths));
        }
        cx.query()
            .group(self.weld.bodies.iter().map(|it| it.1), true);
    }

    /// Undoes that at once, since a body may be about to be freed.
    pub fn part(&self, cx: &Context) {
        for rig in &self.rigs {
            rig.weld.replace(cx, None);
            rig.ship.get_mut(cx).rack_mut::<Dock>().shared = Role::Alone;
            rig.wake(cx);
        }
        self.joints
            .iter()
            .for_each(|it| _ = it.pins.replace(cx, None));
        cx.query()
            .group(self.weld.bodies.iter().map(|it| it.1), false);
    }

    /// Whether forces move it.
    pub fn is_loose(&self) -> bool {
        self.loose.iter().all(|&it| it)
    }

    /// Whether a port's body is to the engine what it was when the cluster was made.
    pub fn is_current(&self, port: &Port) -> bool {
        let known = self
            .rigs
            .iter()
            .zip(&self.loose)
            .find(|it| it.0.id == port.rig.id);
        known.is_some_and(|(rig, &loose)| figures::is_loose(rig) == loose)
            && port.space().is_some()
            && port.is_local()
    }

    /// Whether it has to be held before one of its ships steps. That may have lost mass just now.
    pub fn is_due(&self, cx: &Context, rig: &Rig, frame: u64) -> bool {
        let index = rig.weld.get(cx).as_ref().map_or(0, |it| it.1);
        let known = self.weld.assembly.get(cx).components.get(index).copied();
        self.held.get() != Some(frame)
            || known.is_some_and(|it| it.loose && it.body.mass != mass(rig))
    }

    /// Puts the ships in their places, and gives them one motion.
    pub fn hold(&self, cx: &Context, frame: u64, dt: f32) {
        if self.held.replace(Some(frame)) != Some(frame) {
            self.joints.iter().for_each(|it| it.draw_in(cx, dt));
        }
        let assembly = &mut *self.weld.assembly.get_mut(cx);
        if self.settle(cx, assembly).is_none() {
            return assembly.components.clear();
        }
        self.write(cx, assembly);
        for (index, rig) in self.rigs.iter().enumerate() {
            rig.ship.get_mut(cx).rack_mut::<Dock>().shared = match assembly.leader == Some(index) {
                true => Role::Leading {
                    tumbling: assembly.components[index].body.gyroscopic_torque(dt),
                },
                false => Role::Carried,
            };
        }
        for (index, joint) in self.joints.iter().enumerate() {
            let [holder, held] = [joint.holder, index + 1];
            let bodies = [holder, held].map(|it| self.weld.bodies[it].1);
            joint.pin(
                cx,
                bodies,
                [holder, held].map(|it| &assembly.components[it]),
            );
        }
    }

    /// Pushes another cluster off at `velocity`, and this one back.
    pub fn push_off(&self, cx: &Context, other: &Self, velocity: Vec3) -> Option<()> {
        let [mut own, mut its] = [Assembly::default(), Assembly::default()];
        (self.rigs.first()?.id != other.rigs.first()?.id).then_some(())?;
        self.settle(cx, &mut own).zip(other.settle(cx, &mut its))?;
        own.push_off(&mut its, velocity);
        self.write(cx, &own);
        other.write(cx, &its);
        Some(())
    }

    /// Reads the bodies into `assembly`, and settles that.
    fn settle(&self, cx: &Context, assembly: &mut Assembly) -> Option<()> {
        let (components, mut read) = (&mut assembly.components, self.read.get_mut(cx));
        components.clear();
        for rig in &self.rigs {
            rig.place_devices(cx);
            components.push(figures::read(cx, rig)?);
        }
        for (index, joint) in self.joints.iter().enumerate() {
            let place = joint.place(
                cx,
                components.get(joint.holder)?,
                components.get(index + 1)?,
            );
            components.get_mut(index + 1)?.place = place;
        }
        read.clear();
        read.extend(components.iter().map(|it| it.body));
        let able = (self.rigs.iter().enumerate())
            .filter(|it| self.is_loose() && it.1.ship.get(cx).can_lead());
        let pushes = |it: &Rig| it.ship.get(cx).has_thrust();
        let leader = able.reduce(|best, it| match (pushes(it.1), pushes(best.1)) {
            (true, false) => it,
            (own, other) if own == other && outweighs(it.1, best.1) => it,
            _ => best,
        });
        assembly.leader = leader.map(|it| it.0);
        assembly.settle();
        Some(())
    }

    fn write(&self, cx: &Context, assembly: &Assembly) {
        let read = self.read.get(cx);
        for ((rig, was), now) in self.rigs.iter().zip(&*read).zip(&assembly.components) {
            if now.loose {
                figures::write(rig, was, &now.body);
            }
        }
    }
}

impl Joint {
    fn draw_in(&self, cx: &Context, dt: f32) {
        if let Some(seating) = self.ports[0].read(cx, |it| it.seating.drawn_in(dt)) {
            self.ports[0].adjust(cx, |it| it.seating = seating);
            self.ports[1].adjust(cx, |it| it.seating = seating.reversed());
        }
    }

    /// Where the ship belongs, given the place of its holder.
    fn place(&self, cx: &Context, holder: &Component, held: &Component) -> Pose {
        let mount = |port: &Port, on: &Component| {
            port_frame(&port.read(cx, |it| it.fitting.mount), on.body.pose.scale())
        };
        let seating = self.ports[0].read(cx, |it| it.seating);
        let port = seating.partner(&holder.place.carry(&mount(&self.ports[0], holder)));
        port.carry(&Pose::IDENTITY.seen_from(&mount(&self.ports[1], held)))
    }

    /// Makes the pins, unless they are in place. The solvers settle soonest if they lie around the
    /// lighter body, at its radius of gyration.
    fn pin(&self, cx: &Context, bodies: [Rid; 2], [holder, held]: [&Component; 2]) {
        let (place, mut pins) = (held.place.seen_from(&holder.place), self.pins.get_mut(cx));
        let fits = |known: &Pose| {
            known.origin.abs_diff_eq(place.origin, 1e-5)
                && known.rotation.abs_diff_eq(place.rotation, 1e-5)
        };
        if pins.as_ref().is_some_and(|it| fits(&it.0)) || !(holder.loose || held.loose) {
            return;
        }
        let is_lighter = held.loose && (!holder.loose || held.body.mass <= holder.body.mass);
        let Component {
            body, place: frame, ..
        } = if is_lighter { held } else { holder };
        let give = body.mass * body.inverse_inertia.diagonal().element_sum();
        let radius = Some((3.0 / give).sqrt())
            .filter(|it| it.is_finite())
            .unwrap_or(1.0);
        let center = body.pose.rotation.transpose() * body.center_of_mass;
        let points = Vec3::AXES.map(|axis| {
            let point =
                frame.point(center + (axis - 1.0 / 3.0) * 1.5 * radius.clamp(SPREAD.0, SPREAD.1));
            [holder, held].map(|it| it.place.local_point(point) / it.body.pose.scale())
        });
        let sound = points.as_flattened().iter().all(|it| it.is_finite());
        *pins = sound.then(|| (place, Pins::new(bodies, points)));
    }
}
