//! The ShipTurret class.

use std::cell::Cell;
use std::rc::Rc;

use glam::{Mat3, Vec3};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use pintle_core::body::Pose;
use pintle_core::devices::turret::{Aim, Turret};
use pintle_core::property::Value;
use pintle_core::ship::{Happening, Id};

use super::view::set_together;
use super::{Registered, add_property, look, ship_node};
use crate::engine::unchecked::{Watched, turn_quietly};
use crate::engine::{ToCore, basis, find, id_of, object_argument};
use crate::runtime::{Behaviour, Context, Member, Rig, signal};

ship_node! {
    /// Turns itself toward enemies and fires the [ShipWeapon]s beneath it, on any [PhysicsBody3D].
    ///
    /// Place it at the pivot, with +Y up and the barrels along −Z: that is its rest, from which
    /// the limits count. Everything beneath it turns along. It leads moving targets, and holds
    /// fire while its own ship, a teammate or an obstacle is in the way. For a player's turret,
    /// switch [member auto_fire] off and call [method aim_at].
    pub struct ShipTurret(Turret, Swivel), switchable;
}

impl Registered for ShipTurret {
    fn add_own_properties() {
        add_property::<Self>(
            &PropertyInfo::new_export::<Option<Gd<Node3D>>>("target"),
            "The node to attack, whatever its team. Once it is freed or destroyed, or if it is \
             `null`, the turret chooses for itself.",
            |cx, member| {
                Some(find::<Node3D>(member.read_as::<Turret, _>(cx, |it| it.target)??).to_variant())
            },
            |cx, member, value| {
                let target = object_argument::<Node3D>(value)?;
                member.adjust_as::<Turret>(cx, |it| it.target = target.as_ref().map(id_of));
                member.follow(cx, "target");
                Ok(())
            },
        );
        add_property::<Self>(
            &PropertyInfo {
                usage: PropertyUsageFlags::STORAGE,
                ..PropertyInfo::new_var::<Vector2>("posed_aim")
            },
            "The yaw and pitch that the node's transform now holds, in rad. It is stored so that a \
             copy of an aiming turret finds its rest again. Do not write it.",
            |_, member| {
                let Aim { yaw, pitch } = member.behaviour::<Swivel>()?.posed.get();
                Some(Vector2::new(yaw, pitch).to_variant())
            },
            |cx, member, value| {
                let aim = value.try_to::<Vector2>().ok().filter(|it| it.is_finite());
                let Vector2 { x: yaw, y: pitch } = aim.ok_or("must be a finite vector")?;
                member
                    .behaviour::<Swivel>()
                    .inspect(|it| it.pose(cx, member, Aim { yaw, pitch }));
                member.follow(cx, "posed_aim");
                Ok(())
            },
        );
    }
}

#[godot_api]
impl ShipTurret {
    /// The result of [method get_current_target] has changed.
    #[signal]
    fn target_changed(target: Option<Gd<Node3D>>);

    /// Lays the weapons on a [param point] of the world, allowing for the ship's own motion, until
    /// [member aiming] is set to `false`. It comes before any target. With [member auto_fire], the
    /// turret fires once it is there.
    #[func(gd_self)]
    fn aim_at(this: Gd<Self>, point: Vector3) {
        set_together(
            &this,
            [
                ("aim_point", Value::Vector(point.to_core())),
                ("aiming", Value::Switch(true)),
            ],
        );
    }

    /// What the turret is tracking, or `null`. A ship that it chose is given as its body.
    #[func]
    fn get_current_target(&self) -> Option<Gd<Node3D>> {
        find(look(self, |it| Some(it.track?.target))?)
    }
}

/// A turret's behaviour: keeping the node turned to its aim.
#[derive(Default)]
struct Swivel {
    /// The aim that the node's transform holds.
    posed: Cell<Aim>,
    /// The last basis written, and the rest and the scale that it came from. Working those out
    /// afresh on every turn would let rounding build up.
    written: Cell<Option<(Basis, Mat3, Mat3)>>,
    /// The node, and how many more turns it may make before it is measured again.
    unmeasured: Cell<Option<(Watched, u8)>>,
}

/// The core turns a turret's mounts along with its node. They are measured after this many turns,
/// so that rounding does not build up.
const UNMEASURED_TURNS: u8 = 60;

impl Behaviour for Swivel {
    fn joined(&self, cx: &Context, member: &Member, _: &Rc<Rig>) {
        self.pose(cx, member, self.posed.get());
    }

    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        match (what, member.id) {
            (Happening::Changed("aim"), id) if member.is_in_play() => {
                // A signal that is waiting must find the node as it was.
                if cx.has_jobs() || self.follow_mount(cx, member).is_none() {
                    cx.queue(move |cx| _ = Self::turn(cx, id));
                }
            }
            (what, id) => signal(cx, id, what),
        }
    }
}

impl Swivel {
    fn pose(&self, cx: &Context, member: &Member, aim: Aim) {
        self.posed.set(aim);
        member.adjust_as::<Turret>(cx, |it| it.posed = aim);
    }

    /// Turns the node to an aim that the mounts have already, unless anything else has turned it.
    fn follow_mount(&self, cx: &Context, member: &Member) -> Option<()> {
        let aim = member
            .read_as::<Turret, _>(cx, |it| (it.posed == it.state.aim).then_some(it.posed))??;
        let ((written, rest, scale), (node, left)) =
            self.written.get().zip(self.unmeasured.get())?;
        self.unmeasured.set(Some((node, left.checked_sub(1)?)));
        let turned = basis(rest * aim.rotation() * scale);
        turn_quietly(node, written, turned).then(|| {
            self.written.set(Some((turned, rest, scale)));
            self.posed.set(aim);
        })
    }

    fn turn(cx: &mut Context, id: Id) -> Option<()> {
        let member = Member::find(id)?;
        let aim = member.read_as::<Turret, _>(cx, |it| it.state.aim)?;
        let swivel = member.behaviour::<Self>()?;
        if swivel.follow_mount(cx, &member).is_some() {
            return Some(());
        }
        let mut node = member.node()?;
        let (present, watched) = (node.get_basis(), Watched::new(node.clone()));
        swivel.unmeasured.set(Some((watched, UNMEASURED_TURNS)));
        let (rest, scale) = match swivel.written.get() {
            Some((written, rest, scale)) if written == present => (rest, scale),
            _ => {
                let pose = Pose::new(present.to_core(), Vec3::ZERO);
                let rest = pose.rotation * swivel.posed.get().rotation().transpose();
                (rest, Mat3::from_diagonal(pose.scale()))
            }
        };
        let turned = basis(rest * aim.rotation() * scale);
        swivel.written.set(Some((turned, rest, scale)));
        swivel.pose(cx, &member, aim);
        cx.outside(|| node.set_basis(turned));
        Some(())
    }
}
