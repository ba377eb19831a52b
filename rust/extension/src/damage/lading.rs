//! Laying the propellant's mass on top of a body's own.
//!
//! The body's own figures are kept in its metadata, beside a mark of those written over them.
//! `duplicate()` and `PackedScene.pack()` carry both along, so a copy does not take its propellant
//! for its own mass. A figure that does not match the mark is one that the game has written since.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::RigidBody3D;
use godot::classes::rigid_body_3d::CenterOfMassMode;
use godot::prelude::*;
use pintle_core::damage::MassSum;
use pintle_core::devices::tank::{MassFigures, Tank};
use pintle_core::ship::Id;

use super::{Upkeep, mass};
use crate::engine::{ToCore, find, unchecked, vector3};
use crate::runtime::{Behaviour, Companion, Context, Member, Rig};

const OWN: &str = "_pintle_unladen";
const MARK: &str = "_pintle_laden";

/// A number for each figure. Unlike an array, a vector is stored with no allocation.
fn mark(figures: &MassFigures) -> Vector3 {
    let blend = |it: Vec3| it.dot(Vec3::new(0.59, 0.31, 0.17));
    let center = figures.center.map_or(0.0, blend);
    Vector3::new(figures.mass, blend(figures.inertia), center)
}

/// What a body's node would state without its tanks.
pub fn own_figures(body: &Gd<RigidBody3D>) -> Option<MassFigures> {
    let present = unchecked::read_mass(body)?;
    let entry = |name| body.has_meta(name).then(|| body.get_meta(name));
    let kept = || {
        let own: VarArray = entry(OWN)?.try_to().ok()?;
        let (then, now) = (entry(MARK)?.try_to::<Vector3>().ok()?, mark(&present));
        // A scene file may round them.
        let same = |a: f32, b: f32| (a - b).abs() <= 1e-6 * a.abs();
        let vector = |index| Some(own.get(index)?.try_to::<Vector3>().ok()?.to_core());
        let mut figures = present;
        if same(then.x, now.x) {
            figures.mass = own.get(0)?.try_to().ok().filter(|&it: &f32| it > 0.0)?;
        }
        if same(then.y, now.y) {
            figures.inertia = vector(1)?;
        }
        if same(then.z, now.z) && present.center.is_some() {
            figures.center = vector(2);
        }
        Some(figures)
    };
    kept().or(Some(present))
}

/// The same for one property of any object, if tanks have taken that over.
pub(super) fn own_value(target: Id, property: &str) -> Option<Variant> {
    let place = mass::PROPERTIES.iter().position(|&it| it == property)?;
    let own = own_figures(&find::<RigidBody3D>(target).filter(|it| it.has_meta(OWN))?)?;
    values(&own).into_iter().nth(place)
}

/// In the order of [`mass::PROPERTIES`].
fn values(figures: &MassFigures) -> [Variant; 4] {
    let mode = match figures.center {
        Some(_) => CenterOfMassMode::CUSTOM,
        None => CenterOfMassMode::AUTO,
    };
    [
        figures.mass.to_variant(),
        vector3(figures.inertia).to_variant(),
        mode.to_variant(),
        vector3(figures.center.unwrap_or_default()).to_variant(),
    ]
}

/// What serves a ship that has tanks.
pub(super) struct Lading {
    /// The ship without its propellant, and the figures that were last written.
    laid: Cell<Option<(MassSum, MassFigures)>>,
    mark: StringName,
}

impl Default for Lading {
    fn default() -> Self {
        Self {
            laid: Cell::new(None),
            mark: MARK.into(),
        }
    }
}

impl Lading {
    /// Weighs the ship afresh, and returns its centre of mass. Once the last tank has gone, the body
    /// gets its own figures back.
    pub fn load(&self, cx: &mut Context, rig: &Rig) -> Option<Vec3> {
        let mut body = rig.rigid()?;
        let has_tanks = !rig.ship.get(cx).rack::<Tank>().is_empty();
        let own = own_figures(&body).filter(|_| has_tanks || body.has_meta(OWN))?;
        rig.place_devices(cx);
        let dry = rig.ship.get(cx).unladen(&own);
        let laden = rig.ship.get_mut(cx).laden(&dry).filter(|_| has_tanks);
        self.laid.set(laden.map(|it| (dry, it)));
        let center = own.center.map(vector3);
        let kept = laden.map(|_| {
            varray![
                own.mass,
                vector3(own.inertia),
                &center.map_or_else(Variant::nil, |it| it.to_variant())
            ]
        });
        body.set_meta(OWN, &kept.map_or_else(Variant::nil, |it| it.to_variant()));
        body.set_meta(
            MARK,
            &laden.map_or_else(Variant::nil, |it| mark(&it).to_variant()),
        );
        let figures = laden.unwrap_or(own);
        for (property, value) in mass::PROPERTIES.into_iter().zip(values(&figures)) {
            // A change of mode is announced, and a handler may free the body.
            cx.outside(|| rig.rigid().map(|mut it| it.set(property, &value)));
        }
        figures.center.or(dry.is_finite().then(|| dry.center()))
    }

    /// Follows the tanks. It returns `None` if the ship has to be weighed afresh.
    #[inline]
    fn follow(&self, cx: &Context, rig: &Rig) -> Option<()> {
        let Some((dry, old)) = self.laid.get() else {
            return Some(());
        };
        let body = rig.body()?;
        let rigid = (body.rigid.as_ref()).filter(|it| unchecked::read_mass(it) == Some(old))?;
        rig.place_devices(cx);
        let new = rig.ship.get_mut(cx).laden(&dry)?;
        if new == old {
            return Some(());
        }
        self.laid.set(Some((dry, new)));
        unchecked::write_mass(rigid, (&old, &new), (&self.mark, &mark(&new).to_variant()));
        // The engine keeps the velocity of the centre of mass, wherever in the hull that moves.
        let (shift, probe) = (new.center? - old.center?, rig.probe.get(cx));
        if shift != Vec3::ZERO && probe.has_stepped() && body.dynamic().is_some() {
            let state = unchecked::read_state(body.rid)?;
            let gain = state.spin.cross(state.transform.basis * vector3(shift));
            if state.velocity + gain != state.velocity {
                unchecked::set_velocity(rigid, state.velocity + gain);
            }
        }
        Some(())
    }
}

fn weigh(cx: &mut Context, rig: &Rig) {
    let upkeep = rig.companion::<Upkeep>(cx);
    mass::weigh(cx, rig, &upkeep);
}

impl Companion for Lading {
    fn before_step(&self, cx: &mut Context, rig: &Rc<Rig>, _: f32) -> bool {
        if self.follow(cx, rig).is_none() {
            weigh(cx, rig);
        }
        false
    }
}

/// The behaviour of a PropellantTank.
#[derive(Default)]
pub struct Weighs;

impl Behaviour for Weighs {
    fn joined(&self, cx: &Context, member: &Member, rig: &Rc<Rig>) {
        rig.companion::<Lading>(cx);
        rig.companion::<Upkeep>(cx).greet(member, rig);
    }

    /// The body's mass is right as soon as a script's write returns. A ship that has yet to be
    /// weighed is left until it is whole.
    fn changed(&self, cx: &Context, member: &Member, name: &str) {
        let laden = |rig: &Rc<Rig>| rig.companion::<Lading>(cx).laid.get().is_some();
        if let Some(rig) = member.rig(cx).filter(laden)
            && matches!(name, "amount" | "capacity" | "initial_amount")
        {
            cx.queue(move |cx| weigh(cx, &rig));
        }
    }
}
