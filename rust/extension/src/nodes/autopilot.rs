//! The ShipAutopilot class.

use glam::Vec3;
use godot::classes::Path3D;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use pintle_core::devices::autopilot::{Autopilot, Order};
use pintle_core::property::{Field, Value};
use pintle_core::ship::{Happening, Id};

use super::view::set_together;
use super::{Registered, ShipDock, add_property, call, look, ship_node};
use crate::engine::{ToCore, find, id_of, object_argument, path_between, upward};
use crate::runtime::{Behaviour, Context, Member, signal};

ship_node! {
    /// Flies the body above to an order, with whichever drive that has.
    ///
    /// It plans from what the drive can do now, so it needs no tuning, and adapts to damage and
    /// cargo. Give an order by its method, or set [member order] in the inspector. While it has one
    /// it holds the flight controls, and a [PilotSeat] keeps fire and boost.
    pub struct ShipAutopilot(Autopilot, Linking), switchable;
}

impl Registered for ShipAutopilot {
    fn add_own_properties() {
        add_property::<Self>(
            &PropertyInfo::new_export::<Option<Gd<Node3D>>>("target"),
            "What to follow, attack or intercept, or the [Path3D] to fly. An order to go or land \
             takes its [member destination] from this node, if there is one.",
            |cx, member| {
                let target = member.read_as::<Autopilot, _>(cx, |it| it.target)??;
                Some(find::<Node3D>(target).to_variant())
            },
            |cx, member, value| {
                let target = object_argument::<Node3D>(value)?;
                member.adjust_as::<Autopilot>(cx, |it| it.set_target(target.as_ref().map(id_of)));
                member.follow(cx, "target");
                Ok(())
            },
        );
    }
}

#[godot_api]
impl ShipAutopilot {
    /// No order: the controls are the seat's or a script's.
    #[constant]
    const ORDER_NONE: i64 = Order::None as i64;
    /// See [method hold].
    #[constant]
    const ORDER_HOLD: i64 = Order::Hold as i64;
    /// See [method go_to].
    #[constant]
    const ORDER_GO_TO: i64 = Order::GoTo as i64;
    /// See [method follow].
    #[constant]
    const ORDER_FOLLOW: i64 = Order::Follow as i64;
    /// See [method follow_path].
    #[constant]
    const ORDER_FOLLOW_PATH: i64 = Order::FollowPath as i64;
    /// See [method attack].
    #[constant]
    const ORDER_ATTACK: i64 = Order::Attack as i64;
    /// See [method intercept].
    #[constant]
    const ORDER_INTERCEPT: i64 = Order::Intercept as i64;
    /// See [method land].
    #[constant]
    const ORDER_LAND: i64 = Order::Land as i64;
    /// See [method dock].
    #[constant]
    const ORDER_DOCK: i64 = Order::Dock as i64;

    /// The ship is where it was told to be: stopped at its goal, in its slot, at the end of its
    /// path, on the ground, or touching what it intercepts.
    #[signal]
    fn arrived();

    /// The order cannot be carried out, for the [param reason] given. The ship now holds.
    #[signal]
    fn failed(reason: GString);

    /// Flies the body's origin to a point of the world, and stays there.
    #[func(gd_self)]
    fn go_to(this: Gd<Self>, position: Vector3) {
        give(
            &this,
            Order::GoTo,
            ("go_to", "position"),
            Ok(None),
            position,
        );
    }

    /// Holds the slot at [param offset] in the frame of [param target], a [Node3D], and heads as that does.
    #[func(gd_self)]
    fn follow(this: Gd<Self>, target: Variant, #[opt(default = Vector3::ZERO)] offset: Vector3) {
        give(
            &this,
            Order::Follow,
            ("follow", "offset"),
            needed::<Node3D>(&target),
            offset,
        );
    }

    /// Joins a [Path3D] at its nearest point, and flies it as fast as its curves allow: to its end,
    /// or for ever if it is closed. The X of [param offset] is how far to keep to its right, and Y above.
    #[func(gd_self)]
    fn follow_path(this: Gd<Self>, path: Variant, #[opt(default = Vector3::ZERO)] offset: Vector3) {
        give(
            &this,
            Order::FollowPath,
            ("follow_path", "offset"),
            needed::<Path3D>(&path),
            offset,
        );
    }

    /// Makes firing runs at a [Node3D]. The fixed guns fire when they would hit.
    #[func(gd_self)]
    fn attack(this: Gd<Self>, target: Variant) {
        give(
            &this,
            Order::Attack,
            ("attack", ""),
            needed::<Node3D>(&target),
            Vector3::ZERO,
        );
    }

    /// Flies into a [Node3D], as a missile does.
    #[func(gd_self)]
    fn intercept(this: Gd<Self>, target: Variant) {
        give(
            &this,
            Order::Intercept,
            ("intercept", ""),
            needed::<Node3D>(&target),
            Vector3::ZERO,
        );
    }

    /// Touches down upright on the ground at a point of the world, and stays there.
    #[func(gd_self)]
    fn land(this: Gd<Self>, position: Vector3) {
        give(&this, Order::Land, ("land", "position"), Ok(None), position);
    }

    /// Flies the ship's first free [ShipDock] onto [param port], a [ShipDock] of another ship, and
    /// docks. The order ends when either lets go.
    #[func(gd_self)]
    fn dock(this: Gd<Self>, port: Variant) {
        let port = needed::<ShipDock>(&port);
        give(&this, Order::Dock, ("dock", ""), port, Vector3::ZERO);
    }

    /// Stops, and stays there.
    #[func(gd_self)]
    fn hold(this: Gd<Self>) {
        give(&this, Order::Hold, ("hold", ""), Ok(None), Vector3::ZERO);
    }

    /// Drops the order and the direction to face, and gives the controls back, centred.
    #[func(gd_self)]
    fn cancel(this: Gd<Self>) {
        call(&this, |cx, member| {
            member.adjust_as::<Autopilot>(cx, |it| it.facing = Vec3::ZERO)
        })
        .inspect(|()| give(&this, Order::None, ("cancel", ""), Ok(None), Vector3::ZERO));
    }

    /// Points the nose along a direction of the world, and keeps it there wherever the order allows.
    /// With no order, only the controls that turn the ship are taken. [constant Vector3.ZERO] cancels it.
    #[func(gd_self)]
    fn face(this: Gd<Self>, direction: Vector3) {
        set_together(
            &this,
            [("face_direction", Value::Vector(direction.to_core()))],
        );
    }

    /// Whether the ship is where it was told to be. See [signal arrived].
    #[func]
    fn has_arrived(&self) -> bool {
        look(self, |it| it.arrived)
    }

    /// How far along its path the ship is, in m. It goes on growing with each lap.
    #[func]
    fn get_path_progress(&self) -> f64 {
        look(self, |it| it.voyage.progress)
    }
}

/// A target that an order cannot do without, or the rest of a sentence about it.
fn needed<T: Inherits<Object>>(value: &Variant) -> Result<Option<Id>, String> {
    let target = object_argument::<T>(value)?.ok_or("is null")?;
    Ok(Some(id_of(&target)))
}

/// Gives a whole order, or changes nothing. The names are of the method and of its `point`.
fn give(
    this: &Gd<ShipAutopilot>,
    order: Order,
    (method, argument): (&str, &str),
    target: Result<Option<Id>, String>,
    point: Vector3,
) {
    call(this, |cx, member| {
        let admit = |it: &dyn pintle_core::ship::AnyDevice| {
            let (index, property) = it.find("destination")?;
            Some(
                it.field(index)?
                    .admit(Value::Vector(point.to_core()), property),
            )
        };
        match (target, member.read(cx, admit)??) {
            (Err(cause), _) => member.refuse(cx, format_args!("{method}: the target {cause}")),
            (_, Err(cause)) => member.refuse(cx, format_args!("{method}: {argument} {cause}")),
            (Ok(target), Ok(point)) => {
                member.adjust_as::<Autopilot>(cx, |it| {
                    it.order = order;
                    it.destination.store(point);
                    it.set_target(target);
                });
                member.follow(cx, "order");
            }
        }
        Some(())
    });
}

/// An autopilot's behaviour: keeping the path to its target true for a save.
#[derive(Default)]
struct Linking;

impl Behaviour for Linking {
    /// A ship that is being freed along with its target has not failed.
    fn hear(&self, cx: &Context, member: &Member, what: Happening) {
        let is_going = || upward(find(member.id)).any(|it| it.is_queued_for_deletion());
        if !(matches!(what, Happening::Signal("failed", _)) && is_going()) {
            signal(cx, member.id, what);
        }
    }

    fn before_save(&self, cx: &Context, member: &Member) {
        member.adjust_as::<Autopilot>(cx, |it| {
            let target = it.target.filter(|_| !it.unlinked);
            if let Some(path) = target.and_then(|target| path_between(member.id, target)) {
                it.target_path = path;
            }
        });
    }
}
