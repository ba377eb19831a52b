//! The ShipWeapon class.

mod airspace;
mod batch;
mod firing;
mod hurtboxes;
mod impact;
mod level;
mod listeners;
mod projectile;
mod sparks;
mod tracers;
mod traffic;
mod view;

use godot::classes::RigidBody3D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::devices::weapon::Weapon;

use super::{Registered, add_property, call, inspect, look, on_main_thread, ship_node};
use crate::engine::{ToCore, find, id_of, object_argument};
use airspace::Airspaces;
use firing::Firing;
pub(super) use projectile::Projectiles;

ship_node! {
    /// A gun on the [PhysicsBody3D] above, which fires from this node's origin along its −Z.
    ///
    /// Shots are drawn for you, pass through their own ship and never skip a thin target. They
    /// damage the [ShipPart] or [ModularShip] that they hit; for anything else, use [signal struck].
    /// With a [member projectile_scene] it launches missiles or mines instead.
    /// On a peer that does not simulate the body, shots are shown but do nothing.
    pub struct ShipWeapon(Weapon, Firing), switchable;
}

impl Registered for ShipWeapon {
    fn add_own_properties() {
        add_property::<Self>(
            &PropertyInfo::new_var::<i64>("ammo"),
            "The rounds in the magazine, up to [member max_ammo]. It starts full, and is not saved \
             with the scene. Setting it ends a reload.",
            |cx, member| member.read_as::<Weapon, _>(cx, |it| it.ammo().to_variant()),
            |cx, member, value| {
                let rounds = value
                    .try_to_relaxed()
                    .map_err(|_| "must be a whole number")?;
                member.adjust_as::<Weapon>(cx, |it| it.state.supply.set_ammo(rounds));
                member.follow(cx, "rounds");
                Ok(())
            },
        );
        add_property::<Self>(
            &PropertyInfo::new_export::<Option<Gd<PackedScene>>>("projectile_scene"),
            "A scene to launch in place of each shot, whose root is a [RigidBody3D]. With a drive and \
             a [ShipAutopilot] it is a missile, and with neither a mine or a shell. It needs no \
             script: it takes the ship's team, deals this weapon's damage where it hits, and is freed.",
            |cx, member| {
                Some(
                    member
                        .behaviour::<Firing>()?
                        .magazine
                        .scene
                        .get(cx)
                        .to_variant(),
                )
            },
            |cx, member, value| {
                let (scene, id) = (object_argument::<PackedScene>(value)?, member.id);
                let launcher = scene.as_ref().map(projectile::launcher_of);
                member.adjust_as::<Weapon>(cx, |it| it.launcher = launcher);
                if let Some(Firing { magazine, .. }) = member.behaviour() {
                    let former = magazine.scene.replace(cx, scene.clone());
                    magazine
                        .reported
                        .set(magazine.reported.get() && former == scene);
                }
                member.follow(cx, "projectile_scene");
                cx.queue(move |cx| cx.emit(id, "property_list_changed", &[]));
                Ok(())
            },
        );
        add_property::<Self>(
            &PropertyInfo::new_export::<Option<Gd<Node3D>>>("target"),
            "What its missiles go for. With none, they take the target of its [ShipTurret], else \
             the one that a [ShipAutopilot] attacks, else the enemy within [member max_range] and \
             45° that is nearest the line of fire.",
            |cx, member| {
                Some(find::<Node3D>(member.read_as::<Weapon, _>(cx, |it| it.target)??).to_variant())
            },
            |cx, member, value| {
                let target = object_argument::<Node3D>(value)?;
                member.adjust_as::<Weapon>(cx, |it| it.target = target.as_ref().map(id_of));
                Ok(())
            },
        );
    }
}

#[godot_api]
impl ShipWeapon {
    /// It has fired, once however many [member shots_per_fire] leave.
    #[signal]
    fn fired();

    /// A shot has hit [param collider] at [param point], in world space, and has dealt its damage.
    /// If the weapon has been freed since it fired, what was connected then is still called.
    #[signal]
    fn hit(collider: Option<Gd<Object>>, point: Vector3);

    /// A shot or a projectile has ended on something, or its blast has reached something. Unlike
    /// [signal hit], it is also emitted where no harm is done, and for a replica's shots, so effects
    /// can go by it. If the weapon has been freed since it fired, what was connected is still called.
    ///
    /// [param hit] has `collider` and its [ShipPart] as `part`, either of which may be `null`; `point`,
    /// `normal` and `direction`, in world space; `damage`, before any resistance, and `damage_type`;
    /// `source`, the body that fired; and `direct`, which is false for what only the blast has reached.
    #[signal]
    fn struck(hit: VarDictionary);

    /// A [member projectile_scene] has entered the level, with its team and its order. It is emitted
    /// on every peer, and for each that a restore puts back.
    #[signal]
    fn launched(projectile: Gd<RigidBody3D>);

    /// [method is_reloading] has become false.
    #[signal]
    fn reloaded();

    /// [method is_overheated] has become true.
    #[signal]
    fn overheated();

    /// Fires once in the next physics step, if the weapon is active and ready by then. Several calls
    /// in one frame are a burst: it fires that many times, at its [member fire_rate].
    #[func(gd_self)]
    fn fire(this: Gd<Self>) {
        call(&this, |cx, member| {
            member.behaviour::<Firing>().map(|it| it.pull(cx, member))
        });
    }

    /// Whether it is active and could fire at once: it is charged, has ammunition, and is neither
    /// reloading nor overheated.
    #[func]
    fn can_fire(&self) -> bool {
        look(self, |it| it.is_working() && it.wait() < 1e-4) && self.member.is_in_play()
    }

    /// Starts to fill a magazine that is not full, with the next physics step. That takes
    /// [member reload_time], and does nothing if that is 0. An empty one starts by itself.
    #[func(gd_self)]
    fn reload(this: Gd<Self>) {
        call(&this, |cx, member| {
            member.adjust_as::<Weapon>(cx, |it| it.state.supply.reload_asked = member.is_in_play());
            member.follow(cx, "reload_asked");
        });
    }

    /// Whether the magazine is being filled.
    #[func]
    fn is_reloading(&self) -> bool {
        look(self, |it| it.state.supply.is_reloading())
    }

    /// How far that has come, from 0 to 1. It is 1 while it is not.
    #[func]
    fn get_reload_progress(&self) -> f64 {
        look(self, |it| it.reload_progress())
    }

    /// Whether it holds fire until its [member heat] is 0.
    #[func]
    fn is_overheated(&self) -> bool {
        look(self, |it| it.is_overheated())
    }

    /// How far the wait between two shots has come, from 0 (just fired) to 1 (ready).
    #[func]
    fn get_charge(&self) -> f64 {
        look(self, |it| 1.0 - it.state.reload)
    }

    /// What a missile would go for if it left now, or `null`. See [member target].
    #[func]
    fn get_current_target(&self) -> Option<Gd<Node3D>> {
        inspect(self, |cx, member| {
            Some(find(projectile::choose_target(cx, member)?))
        })
    }

    /// The bodies that it has launched and that are not yet spent, oldest first.
    #[func]
    fn get_projectiles(&self) -> Array<Gd<RigidBody3D>> {
        inspect(self, |cx, member| {
            Some(
                cx.service::<Projectiles>()
                    .of(cx, member.id)
                    .into_iter()
                    .collect(),
            )
        })
    }

    /// Where this weapon's shots are, in world space, oldest first. Use it to draw your own.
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
