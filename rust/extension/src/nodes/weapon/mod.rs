//! The ShipWeapon class.

mod airspace;
mod level;
mod listeners;
mod tracers;
mod traffic;
mod view;

use std::rc::Rc;

use godot::prelude::*;
use pintle_core::devices::weapon::Weapon;
use pintle_core::ship::Happening;

use super::{Registered, call, inspect, look, on_main_thread, ship_node};
use crate::engine::ToCore;
use crate::runtime::{Behaviour, Context, Member, Rig};
use airspace::{Airspaces, Fired};

ship_node! {
    /// A gun on the [PhysicsBody3D] above, which fires from this node's origin along its −Z.
    ///
    /// Shots are drawn for you, pass through their own ship and never skip a thin target. They
    /// damage the [ShipPart] or [ModularShip] that they hit; for anything else, use [signal hit].
    /// On a peer that does not simulate the body, shots are shown but do nothing.
    pub struct ShipWeapon(Weapon, Firing), switchable;
}

impl Registered for ShipWeapon {}

#[godot_api]
impl ShipWeapon {
    /// A shot has left.
    #[signal]
    fn fired();

    /// A shot has hit [param collider] at [param point], in world space, and has dealt its damage.
    /// If the weapon has been freed since it fired, what was connected then is still called.
    #[signal]
    fn hit(collider: Option<Gd<Object>>, point: Vector3);

    /// Fires one shot in the next physics step, if the weapon is active and has reloaded by then.
    #[func(gd_self)]
    fn fire(this: Gd<Self>) {
        call(&this, |cx, member| {
            member.adjust_as::<Weapon>(cx, |it| {
                it.state.pulled = it.is_working() && member.is_in_play()
            });
            member.follow(cx, "pulled");
        });
    }

    /// How far the reload has come, from 0 (just fired) to 1 (ready).
    #[func]
    fn get_charge(&self) -> f64 {
        look(self, |it| 1.0 - it.state.reload)
    }

    /// Where this weapon's projectiles are, in world space, oldest first. Use it to draw your own.
    #[func]
    fn get_shots(&self) -> PackedVector3Array {
        inspect(self, |cx, member| {
            Some(cx.service::<Airspaces>().positions(cx, member.id))
        })
    }

    /// Moves every shot in flight by [param offset], in world space. Call it when you shift the
    /// origin body by body. Shots follow by themselves when one node that holds all bodies is moved.
    #[func]
    fn shift_shots(offset: Vector3) {
        on_main_thread("ShipWeapon", |cx| match offset.is_finite() {
            true => cx.service::<Airspaces>().shift(cx, offset.to_core()),
            false => cx.error(format!(
                "ShipWeapon.shift_shots: offset must be a finite vector, not {offset}. \
                 Nothing was changed."
            )),
        });
    }
}

/// A weapon's behaviour: launching its shots.
#[derive(Default)]
struct Firing;

impl Behaviour for Firing {
    fn left(&self, cx: &Context, member: &Member, _: &Rc<Rig>) {
        cx.service::<Airspaces>().bequeath(cx, member.id);
    }

    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        if let (Happening::Shot(shot), Some(rig)) = (what, member.rig(cx)) {
            let (weapon, body) = (member.id, rig.id);
            // A turret that tracks a target does so on this peer, among ships as they are.
            let is_pilots =
                || member.read_as::<Weapon, _>(cx, |it| !it.automatic && it.quarry.is_none());
            let rewind = Some(rig.rewind.get()).filter(|&it| it > 0.0 && is_pilots() == Some(true));
            let fired = Fired {
                shot,
                weapon,
                body,
                rewind: rewind.unwrap_or_default(),
            };
            cx.service::<Airspaces>().launch(cx, &rig, fired);
            cx.queue(move |cx| cx.emit(weapon, "fired", &[]));
        }
    }
}
